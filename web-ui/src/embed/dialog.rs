//! "Embed this": writes the HTML that puts the open script into a course page.

use js_sys::Array;
use skep_protocol::{Disk, Location, Reply, Request};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::bridge::{self, object};
use crate::env::{Env, Shared, use_env};
use crate::hooks::{Local, use_local};
use crate::state::{Action, Saved};
use crate::widgets::{Button, Icon, Modal, choice};
use crate::workbench::script_name;
use crate::{dom, figures};

/// Of all the files that a snippet carries.
const MOST_BYTES: u32 = 200 << 10;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub saved: Shared<Saved>,
}

#[derive(Default)]
struct Choices {
    is_frame: bool,
    is_workbench: bool,
    /// Among the other scripts, from 1.
    setup: usize,
    skep_address: Option<String>,
    page_address: String,
}

/// The local files that the scripts load.
#[derive(Default)]
struct Files {
    /// Pairs of a path and its text.
    carried: Array,
    left_out: Vec<String>,
}

#[component]
pub fn EmbedDialog(Props { saved }: &Props) -> Html {
    let env = use_env();
    let (local, files) = (use_local::<Choices>(), use_local::<Files>());
    let choices = local.get();
    let script = saved.script();
    let others: Vec<_> = saved.scripts.iter().filter(|other| other.id != script.id).collect();
    let setup = others.get(choices.setup.wrapping_sub(1)).map_or("", |other| &other.text);
    use_effect_with(
        format!("{setup}\n{}", script.text),
        with!([env, files] move |scripts: &String| wasm_bindgen_futures::spawn_local(gather(env, scripts.clone(), files))),
    );

    let skep_address = choices.skep_address.clone().unwrap_or_else(bridge::site_address);
    let snippet = bridge::write_snippet(&object(&[
        ("isFrame", &choices.is_frame.into()),
        ("isWorkbench", &choices.is_workbench.into()),
        ("name", &script_name(&env, &script).as_str().into()),
        ("text", &script.text.as_str().into()),
        ("setup", &setup.into()),
        ("files", &files.get().carried),
        ("skepAddress", &skep_address.as_str().into()),
        ("pageAddress", &choices.page_address.as_str().into()),
    ]));
    let forms = vec![
        t!(env, "A script tag", "script 标签"),
        t!(env, "An iframe, for sites that forbid scripts", "iframe（用于禁止脚本的网站）"),
    ];
    let views = vec![t!(env, "One cell", "一个代码单元"), t!(env, "The whole workbench", "整个工作台")];
    let mut setups = vec![t!(env, "None", "无")];
    setups.extend(others.iter().map(|other| script_name(&env, other)));
    let field = |label: AttrValue, value: String, change: fn(&mut Choices, String)| {
        let oninput = local.on(move |choices, event: InputEvent| change(choices, dom::value(&event)));
        html! { <label class="field">{label}<input type="url" spellcheck="false" {value} {oninput} /></label> }
    };
    let (left_out, limit) = (files.get().left_out.join(", "), figures::size(MOST_BYTES.into()));
    let copy = with!([env, snippet] move |_| {
        env.copy(&snippet);
        env.dispatch(Action::ShowDialog(None));
    });
    let footer = Button::new(t!(env, "Copy the HTML", "复制 HTML"), copy).icon(Icon::Copy).look("primary").html();
    html! {
        <Modal title={t!(env, "Embed this script", "嵌入这个脚本")} wide=true {footer}>
            <p>{t!(env, "Paste this into a course page. Students get the script and the local files that it loads, but not your tables: make those in a set-up script.",
                "把下面的 HTML 粘贴到课程网页中。学生会得到这个脚本和它加载的本地文件，但不含你的表：请用初始化脚本建表。")}</p>
            <div class="choices">
                {choice(t!(env, "As", "方式"), forms, choices.is_frame.into(), local.on(|choices, at| choices.is_frame = at == 1))}
                {choice(t!(env, "Show", "显示"), views, choices.is_workbench.into(), local.on(|choices, at| choices.is_workbench = at == 1))}
                {choice(t!(env, "Set-up script", "初始化脚本"), setups, choices.setup, local.on(|choices, at| choices.setup = at))}
            </div>
            {field(t!(env, "The address at which students can reach Skep", "学生可以访问的 Skep 地址"), skep_address,
                |choices, typed| choices.skep_address = Some(typed))}
            if choices.is_frame {
                {field(t!(env, "Your course site, if it is to get the frame's height and results", "你的课程网站（填写后它才能收到高度和运行结果）"),
                    choices.page_address.clone(), |choices, typed| choices.page_address = typed)}
            }
            if !left_out.is_empty() {
                <div class="banner" role="note">{Icon::Alert.html()}<p>{t!(env,
                    "Left out: {left_out}. A snippet carries up to {limit} of UTF-8 text. Put other files beside your page, and name them in the data attribute.",
                    "未包含：{left_out}。代码片段最多携带 {limit} 的 UTF-8 文本。请把其他文件放在网页旁边，并写入 data 属性。")}</p></div>
            }
            <textarea class="code snippet" readonly=true aria-label="HTML" value={snippet} />
        </Modal>
    }
}

async fn gather(env: Env, scripts: String, files: Local<Files>) {
    let (mut found, mut room) = (Files::default(), MOST_BYTES);
    for path in loaded_paths(&scripts) {
        let request = Request::Preview { file: Location::new(Disk::Local, &path), limit: room };
        let text = match env.engine.ask(&request).await {
            Ok(Reply::Preview(file)) if file.head.len() as u64 == file.bytes => String::from_utf8(file.head).ok(),
            _ => None,
        };
        match text {
            Some(text) => {
                room -= text.len() as u32;
                found.carried.push(&Array::of2(&JsValue::from(path), &JsValue::from(text)));
            }
            None => found.left_out.push(path),
        }
    }
    files.update(|files| *files = found);
}

/// Each path after LOCAL INPATH, once. The sample's files need no carrying.
fn loaded_paths(scripts: &str) -> Vec<String> {
    let pieces: Vec<_> = scripts.split(['\'', '"']).collect();
    let mut paths = Vec::new();
    for pair in pieces.windows(2) {
        let mut words = pair[0].split_whitespace().rev();
        if ["inpath", "local"].iter().all(|wanted| words.next().is_some_and(|word| word.eq_ignore_ascii_case(wanted))) {
            let path = pair[1].trim_start_matches("file://").trim_start_matches("./");
            let path = if path.starts_with('/') { path.into() } else { Location::home().child(path).path };
            if !paths.contains(&path) && !path.starts_with("/root/sample/") {
                paths.push(path);
            }
        }
    }
    paths
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_local_loads_are_carried() {
        let scripts =
            "-- it's late\nload data LOCAL\nINPATH 'a b.csv' into table t; load data inpath '/h' into table t;
            load data local inpath \"file:///tmp/c\" into table t; load data local inpath '/root/a b.csv' into table u";
        assert_eq!(super::loaded_paths(scripts), ["/root/a b.csv", "/tmp/c"]);
    }
}
