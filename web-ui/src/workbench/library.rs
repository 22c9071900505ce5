//! The dialog that lists saved scripts, and what has been run.

use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::scripts::script_name;
use crate::commands::download_bytes;
use crate::env::{Shared, use_env};
use crate::figures::gist;
use crate::hooks::use_local;
use crate::state::{Action, Dialog, Naming, Saved, Script};
use crate::widgets::{Button, Icon, Modal, span};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub saved: Shared<Saved>,
}

#[component]
pub fn Library(Props { saved }: &Props) -> Html {
    let env = use_env();
    let doomed = use_local::<Option<u32>>();
    let script = |script: &Script| {
        let (id, name, text) = (script.id, script_name(&env, script), script.text.clone());
        let download = with!([name] move |_| download_bytes(&format!("{name}.hql"), text.as_bytes()));
        let rename = Action::ShowDialog(Some(Dialog::Name(Naming::Script(id, name.to_string()))));
        let delete = match *doomed.get() == Some(id) {
            true => {
                Button::new(t!(env, "Delete for good", "确认删除"), env.on(Action::DeleteScript(id))).look("danger")
            }
            false => {
                Button::new(t!(env, "Delete {name}", "删除 {name}"), doomed.on(move |doomed, _| *doomed = Some(id)))
                    .only(Icon::Trash)
            }
        };
        html! {
            <li key={id}>
                {Button::new(name.clone(), env.on(Action::ShowScript(id))).icon(Icon::File).look("quiet").html()}
                {span("status code", gist(&script.text))}
                {Button::new(t!(env, "Rename {name}", "重命名 {name}"), env.on(rename)).only(Icon::Rename).html()}
                {Button::new(t!(env, "Download {name}", "下载 {name}"), download).only(Icon::Download).html()}
                {delete.html()}
            </li>
        }
    };
    let locale = t!(env, "en-GB", "zh-CN");
    let runs = saved.history.iter().map(|run| {
        let open = Action::NewScript { name: AttrValue::default(), text: run.text.clone().into() };
        let time = String::from(js_sys::Date::new(&run.at.into()).to_locale_string(&locale, &JsValue::UNDEFINED));
        html! { <li>{Button::new(gist(&run.text).into(), env.on(open)).look("quiet code").html()}{span("muted", time)}</li> }
    });
    html! {
        <Modal title={t!(env, "Saved scripts and history", "已保存的脚本和历史记录")} wide=true>
            <h3>{t!(env, "Scripts", "脚本")}</h3>
            <ul class="rows">{for saved.scripts.iter().map(script)}</ul>
            <h3>{t!(env, "History", "历史记录")}</h3>
            if saved.history.is_empty() { <p class="muted">{t!(env, "What you run is listed here.", "运行过的语句会列在这里。")}</p> }
            <ul class="rows">{for runs}</ul>
        </Modal>
    }
}
