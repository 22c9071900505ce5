//! Exporting the whole workspace, and the two dialogs that replace it.

use skep_protocol::{Failure, Request};
use wasm_bindgen_futures::spawn_local;
use web_sys::{AbortSignal, File, HtmlInputElement};
use yew::prelude::*;

use super::dialogs::footer;
use super::storage;
use crate::env::{Env, use_env};
use crate::hooks::use_local;
use crate::place::from_json;
use crate::preparation::{store_version, stored_version};
use crate::state::{Action, Saved, Work, WorkKind};
use crate::widgets::{Button, Modal};

pub fn reset_dialog(env: &Env) -> Html {
    let reset = with!([env] move |_| {
        spawn_local(with!([env] async move {
            match env.engine.ask(&Request::ResetWorkspace).await {
                Ok(_) => {
                    if env.place.embedder.is_none() {
                        env.engine.write_sample().await.map_err(|failure| env.complain(failure)).ok();
                    }
                    env.place.tell("reset", &[]);
                    let scripts = storage::first_visit(&env.place, env.language).scripts;
                    env.dispatch(Action::ReplaceWorkspace { scripts, reset: true });
                }
                Err(failure) => env.complain(failure),
            }
        }));
    });
    let confirm = Button::new(t!(env, "Delete everything", "全部删除"), reset).look("danger");
    let warning = t!(
        env,
        "All tables, files, scripts and history in this browser will be deleted. To keep a copy, export the workspace first.",
        "此浏览器中的所有表、文件、脚本和历史记录都将被删除。如需保留，请先导出工作区。"
    );
    html! {
        <Modal title={t!(env, "Reset everything?", "全部重置？")} footer={footer(env, confirm)}>
            <p>{warning}</p>
        </Modal>
    }
}

#[component]
pub fn ImportDialog() -> Html {
    let env = use_env();
    let chosen = use_local::<Option<File>>();
    let onchange = chosen.on(|chosen, event: Event| {
        *chosen = event.target_unchecked_into::<HtmlInputElement>().files().and_then(|files| files.get(0))
    });
    let start = chosen.on(with!([env] move |chosen: &mut Option<File>, _| {
        let Some(file) = chosen.take() else { return };
        spawn_local(with!([env] async move { import(&env, file).await.unwrap_or_else(|failure| env.complain(failure)) }));
    }));
    let confirm =
        Button::new(t!(env, "Replace and import", "替换并导入"), start).look("danger").disabled(chosen.get().is_none());
    let warning = t!(
        env,
        "Its tables and files replace all of yours. Its scripts are added to yours.",
        "导入的表和文件会替换现有的全部内容，脚本则会追加到现有脚本中。"
    );
    let label = t!(env, "A zip that Skep exported", "Skep 导出的 zip 文件");
    html! {
        <Modal title={t!(env, "Import workspace", "导入工作区")} footer={footer(&env, confirm)}>
            <p>{warning}</p>
            <label class="field">{label}<input type="file" accept=".zip" {onchange} /></label>
        </Modal>
    }
}

async fn import(env: &Env, file: File) -> Result<(), Failure> {
    let version = stored_version(&env.engine).await;
    crate::bridge::ask_to_keep_storage();
    let imported =
        env.engine.import_workspace(&file, &begin(env, t!(env, "Importing the workspace", "正在导入工作区"))).await;
    env.dispatch(Action::EndWork);
    let saved: Option<Saved> = imported?.as_deref().and_then(from_json);
    // Or an embedding page would take what was imported for outdated, and replace it at the next visit.
    if let Some(version) = version {
        store_version(&env.engine, version).await?;
    }
    env.dispatch(Action::ReplaceWorkspace {
        scripts: saved.map(|saved| saved.scripts).unwrap_or_default(),
        reset: false,
    });
    env.notify(t!(env, "Workspace imported", "工作区已导入"));
    Ok(())
}

pub fn export(env: Env, scripts: String) {
    spawn_local(async move {
        let cancel = begin(&env, t!(env, "Exporting the workspace", "正在导出工作区"));
        let zip = env.engine.export_workspace(&scripts, &cancel).await;
        env.dispatch(Action::EndWork);
        zip.map_or_else(|failure| env.complain(failure), |zip| crate::bridge::download("skep-workspace.zip", &zip));
    });
}

/// Shows the progress bar, and gives the signal of its Cancel button.
fn begin(env: &Env, words: AttrValue) -> AbortSignal {
    let cancel = crate::commands::new_controller();
    let signal = cancel.signal();
    env.dispatch(Action::SetWork(Work { cancel: Some(cancel), kind: WorkKind::Transfer(words) }));
    signal
}
