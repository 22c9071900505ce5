//! The import wizard: a file, the table that it would make, and the HiveQL that makes it.

mod options;
mod preview;

use skep_protocol::{FileLayout, ImportChoices, Location, Reply, Request};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::env::{Env, use_env};
use crate::hooks::{use_answer, use_local};
use crate::state::{Action, Dialog, Subject};
use crate::widgets::{Button, Icon, Modal, pending};
use crate::workbench::footer;

/// The first step, when no file has been named.
pub fn file_dialog(env: &Env) -> Html {
    let onchange = with!([env] move |event: Event| {
        let files = event.target_unchecked_into::<HtmlInputElement>().files();
        env.upload_then(files, Location::home(), |file| Action::ShowDialog(Some(Dialog::Import(Some(file)))));
    });
    html! {
        <Modal title={t!(env, "Make a table from a file", "从文件建表")}>
            <label class="field">
                {t!(env, "A CSV, TSV, JSON, ORC, Parquet or Avro file. It is uploaded to /root.", "CSV、TSV、JSON、ORC、Parquet 或 Avro 文件，将上传到 /root。")}
                <input type="file" disabled={env.busy} {onchange} />
            </label>
        </Modal>
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub file: Location,
}

#[component]
pub fn Wizard(Props { file }: &Props) -> Html {
    let env = use_env();
    let local = use_local::<ImportChoices>();
    let choices = local.get().clone();
    let request = Request::DraftImport { file: file.clone(), choices: choices.clone() };
    let answer = use_answer(Some(request.clone()));
    let title = t!(env, "Make a table from {}", "从 {} 建表", file.name());
    let Some(Reply::ImportDraft(draft)) = answer.reply() else {
        return html! { <Modal {title} wide=true>{pending(&env, &answer)}</Modal> };
    };

    let is_ready = draft.problem.is_none() && answer.request() == Some(&request) && !env.busy;
    let start = with!([env, file, choices] move |_| spawn_local(import(env.clone(), file.clone(), choices.clone())));
    let confirm = Button::new(t!(env, "Create table", "建表"), start).look("primary").disabled(!is_ready);
    let remark =
        |class, icon: Icon, words| html! { <p class={classes!("remark", class)}>{icon.html()}{env.say(words)}</p> };
    html! {
        <Modal {title} wide=true footer={footer(&env, confirm)}>
            {options::options(&env, draft, &local)}
            <div role="status">
                {for draft.problem.iter().map(|problem| remark("bad", Icon::Alert, problem))}
                {for draft.notes.iter().map(|note| remark("", Icon::Eye, note))}
            </div>
            if !draft.columns.is_empty() {
                {preview::preview(&env, draft, &local)}
                <p class="muted">{t!(
                    env,
                    "Hive reads only plain delimited lines, so the rows are first written to a clean copy. Then this runs:",
                    "Hive 只能读取纯分隔符文本，因此会先把数据写成一份规整的副本，然后运行："
                )}</p>
            }
            if !draft.columns.is_empty() || draft.layout == FileLayout::SelfDescribing {
                <pre class="code" role="group" aria-label="HiveQL" tabindex="0">{draft.script.trim_end().to_owned()}</pre>
            }
        </Modal>
    }
}

/// Writes the clean copy and runs the script, whose statements appear in the Log. Then shows the table.
async fn import(env: Env, file: Location, choices: ImportChoices) {
    let (script, table) = match env.perform(Request::PrepareImport { file, choices }, None, Callback::noop()).await {
        Ok(Reply::ImportPrepared { script, table }) => (script, table),
        other => return other.err().into_iter().for_each(|failure| env.complain(failure)),
    };
    if env.run_unseen(script).await {
        env.dispatch(Action::ShowDialog(None));
        env.dispatch(Action::Inspect(Some(Subject::Table(table))));
    }
}
