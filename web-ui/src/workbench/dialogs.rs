//! The dialogs that name, delete and edit things.

use skep_protocol::{Disk, FileEdit, Location, Reply, Request};
use yew::prelude::*;

use super::library::Library;
use super::share::ShareDialog;
use crate::editor::{EditorHandle, TextEditor};
use crate::env::{Env, use_env};
use crate::hooks::{use_answer, use_local};
use crate::state::{Action, Dialog, Naming, State};
use crate::widgets::{Button, Icon, Modal, empty, pending};
use crate::{dom, figures};

const LARGEST_EDITED: u32 = 2 << 20;

pub fn dialog(env: &Env, dialog: &Dialog, state: &State) -> Html {
    match dialog.clone() {
        Dialog::Name(naming) => html! { <NameDialog {naming} /> },
        Dialog::Delete(target) => delete_dialog(env, target),
        Dialog::EditFile { file, is_new } => html! { <FileEditor {file} {is_new} /> },
        Dialog::ImportWorkspace => html! { <super::workspace::ImportDialog /> },
        Dialog::ExportForCluster => html! { <super::cluster::ClusterDialog /> },
        Dialog::Import(None) => crate::wizard::file_dialog(env),
        Dialog::Import(Some(file)) => html! { <crate::wizard::Wizard {file} /> },
        Dialog::Reset => super::workspace::reset_dialog(env),
        Dialog::Saving { is_kept } => crate::saving::dialog(env, state, is_kept),
        Dialog::Library => html! { <Library saved={state.saved.clone()} /> },
        Dialog::Shared(text) => super::share::offer_dialog(env, text),
        Dialog::Embed => html! { <crate::embed::dialog::EmbedDialog saved={state.saved.clone()} /> },
        Dialog::Share => html! { <ShareDialog text={state.saved.script().text} /> },
    }
}

/// Cancel, and the button that does the dialog's work.
pub fn footer(env: &Env, confirm: Button) -> Html {
    html! { <>{Button::new(t!(env, "Cancel", "取消"), env.on(Action::ShowDialog(None))).html()}{confirm.html()}</> }
}

fn delete_dialog(env: &Env, target: Location) -> Html {
    let title = t!(env, "Delete {}?", "删除 {}？", target.name());
    let words = t!(env, "{} will be deleted, with everything in it.", "将删除 {} 及其中的全部内容。", target.path);
    let delete = with!([env] move |_| env.edit(FileEdit::Delete(target.clone()), Some(Action::Inspect(None))));
    html! { <Modal {title} footer={footer(env, Button::new(t!(env, "Delete", "删除"), delete).look("danger"))}><p>{words}</p></Modal> }
}

#[derive(Properties, PartialEq)]
struct NameProps {
    naming: Naming,
}

#[component]
fn NameDialog(NameProps { naming }: &NameProps) -> Html {
    let env = use_env();
    let typed = use_local::<Option<String>>();
    let (title, old_name) = match naming {
        Naming::NewFile(directory) => (t!(env, "New file in {}", "在 {} 中新建文件", directory.path), ""),
        Naming::NewDirectory(directory) => (t!(env, "New directory in {}", "在 {} 中新建目录", directory.path), ""),
        Naming::File(file) => (t!(env, "Rename", "重命名"), file.name()),
        Naming::Script(_, name) => (t!(env, "Rename", "重命名"), &**name),
    };
    let value = typed.get().clone().unwrap_or_else(|| old_name.to_owned());
    let name = value.trim().to_owned();
    let usable = !matches!(&*name, "" | "." | "..") && !name.contains('/');
    let submit = Callback::from(with!([env, naming] move |()| match naming.clone() {
        _ if !usable => {}
        Naming::NewFile(directory) => {
            let file = directory.child(&name);
            env.edit(FileEdit::Create(file.clone()), Some(Action::ShowDialog(Some(Dialog::EditFile { file, is_new: true }))));
        }
        Naming::NewDirectory(directory) => env.edit(FileEdit::MakeDirectory(directory.child(&name)), None),
        Naming::File(from) => env.edit(FileEdit::Rename { from, name: name.clone() }, Some(Action::Inspect(None))),
        Naming::Script(id, _) => {
            env.dispatch(Action::RenameScript { id, name: name.clone() });
            env.dispatch(Action::ShowDialog(None));
        }
    }));
    let footer =
        footer(&env, Button::new(t!(env, "OK", "确定"), submit.reform(|_| ())).look("primary").disabled(!usable));
    let onsubmit = submit.reform(|event: SubmitEvent| event.prevent_default());
    let oninput = typed.on(|typed, event: InputEvent| *typed = Some(dom::value(&event)));
    html! {
        <Modal {title} {footer}>
            <form {onsubmit}>
                <label class="field">
                    {t!(env, "Name", "名称")}<input type="text" spellcheck="false" {value} {oninput} />
                </label>
            </form>
        </Modal>
    }
}

#[derive(Properties, PartialEq)]
struct FileProps {
    file: Location,
    /// There is nothing to read, and perhaps no file until it is saved.
    is_new: bool,
}

/// What a new `.js` file starts with.
fn function_template(env: &Env, file: &Location) -> AttrValue {
    let (advice, path) = (t!(env, "Save this file, then run:", "保存此文件，然后执行："), &file.path);
    let scheme = if file.disk == Disk::Hdfs { "hdfs://" } else { "" };
    format!(
        "// {advice}
//   ADD FILE {scheme}{path};
//   CREATE TEMPORARY FUNCTION shout AS 'Shout';
//   SELECT shout('tea');
class Shout {{
  static parameters = ['string'];
  static returns = 'string';

  evaluate(text) {{
    if (text === null) return null;
    return text.toUpperCase() + '!';
  }}
}}
"
    )
    .into()
}

#[component]
fn FileEditor(FileProps { file, is_new }: &FileProps) -> Html {
    let env = use_env();
    let handle = (*use_memo((), |()| EditorHandle::default())).clone();
    let edited = use_local::<Option<AttrValue>>();
    let answer = use_answer((!is_new).then(|| Request::Preview { file: file.clone(), limit: LARGEST_EDITED }));
    use_effect_with(answer.reply().is_some(), with!([handle] move |_: &bool| handle.focus(None)));
    let title = AttrValue::from(file.path.clone());
    let stored = match answer.reply() {
        _ if *is_new => Some(""),
        Some(Reply::Preview(preview)) => {
            str::from_utf8(&preview.head).ok().filter(|text| text.len() as u64 == preview.bytes)
        }
        _ => return html! { <Modal {title} wide=true>{pending(&env, &answer)}</Modal> },
    };
    let Some(stored) = stored else {
        let limit = figures::size(LARGEST_EDITED.into());
        let advice =
            t!(env, "The editor takes UTF-8 text of up to {limit}.", "编辑器只支持不超过 {limit} 的 UTF-8 文本。");
        let refusal = t!(env, "This file cannot be edited here", "无法在这里编辑此文件");
        return html! { <Modal {title} wide=true>{empty(Icon::File, refusal, advice)}</Modal> };
    };

    let start =
        if *is_new && file.name().ends_with(".js") { function_template(&env, file) } else { stored.to_owned().into() };
    let text = edited.get().clone().unwrap_or_else(|| start.clone());
    let save = Callback::from(with!([env, file, text] move |_: bool| {
        env.edit(FileEdit::Write { file: file.clone(), text: text.to_string() }, None);
    }));
    let confirm =
        Button::new(t!(env, "Save", "保存"), save.reform(|_| false)).look("primary").title("Ctrl+Enter".into());
    let on_change = edited.on(|edited, text: String| *edited = Some(text.into()));
    html! {
        <Modal {title} wide=true guarded={text != start} footer={footer(&env, confirm)}>
            <TextEditor {handle} label={t!(env, "File editor", "文件编辑器")} {text} {on_change} on_submit={save} />
        </Modal>
    }
}
