//! Whether work is being saved: the badge, what a click on it explains, and the news that changes it.

use skep_protocol::Failure;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::bridge;
use crate::env::Env;
use crate::place::to_json;
use crate::state::{Action, Dialog, EngineStatus, State};
use crate::widgets::{Button, Icon, Modal};
use crate::workbench::workspace;

/// Takes in the API's `StorageNews`.
pub fn hear(env: &Env, news: &str) {
    env.dispatch(match news {
        "saved" => Action::EngineIs(EngineStatus::Saving),
        "full" | "failing" => Action::EngineIs(EngineStatus::Refused { is_full: news == "full" }),
        _ => Action::WarehouseChanged,
    });
    if news == "cleared" {
        env.complain(Failure::new(&t!(
            env,
            "The browser has cleared this site's storage, and the tables and files are gone. If you have exported a workspace, import it.",
            "浏览器清除了本站的存储，表和文件已丢失。如果导出过工作区，可以导入恢复。"
        )));
    }
}

/// A class, and a few words.
fn status(env: &Env, state: &State) -> (&'static str, AttrValue) {
    let trouble = match &state.engine {
        EngineStatus::Starting => return ("starting", t!(env, "Starting…", "正在启动…")),
        EngineStatus::Saving if !state.are_scripts_unsaved => return ("saving", t!(env, "Saved", "已保存")),
        EngineStatus::Saving => t!(env, "Scripts not saved", "脚本未保存"),
        EngineStatus::Refused { is_full: true } => t!(env, "Storage is full", "存储已满"),
        EngineStatus::Refused { is_full: false } => t!(env, "Storage is failing", "存储出错"),
        EngineStatus::NotSaving(_) => t!(env, "Not saved: memory only", "未保存：仅在内存中"),
        EngineStatus::Failed(_) => t!(env, "Stopped", "已停止"),
    };
    ("unsaved", trouble)
}

pub fn storage_badge(env: &Env, state: &State) -> Html {
    let (class, words) = status(env, state);
    let onclick = with!([env] move |_| spawn_local(with!([env] async move {
        let is_kept = bridge::is_storage_kept().await.is_truthy();
        env.dispatch(Action::ShowDialog(Some(Dialog::Saving { is_kept })));
    })));
    let disabled = matches!(state.engine, EngineStatus::Starting | EngineStatus::Failed(_));
    html! { <button type="button" class={classes!("storage", class)} {onclick} {disabled}><span>{words}</span></button> }
}

pub fn dialog(env: &Env, state: &State, is_kept: bool) -> Html {
    let words = match &state.engine {
        EngineStatus::Refused { is_full: true } => t!(
            env,
            "The last change did not fit, and was not made. All that came before it is saved. Drop tables or delete files to make room.",
            "空间不足，上一次改动没有生效，此前的内容都已保存。请删除不再需要的表或文件以腾出空间。"
        ),
        EngineStatus::Refused { .. } => t!(
            env,
            "The browser refused the last change, so it was not made. Allow this site to save data, and reload the page.",
            "浏览器拒绝了上一次改动，因此它没有生效。请允许本站保存数据，然后刷新页面。"
        ),
        EngineStatus::NotSaving(_) => {
            t!(env, "Tables and files will be gone when this page is closed.", "关闭此页面后，表和文件都会丢失。")
        }
        _ if state.are_scripts_unsaved => scripts_too_large(env),
        _ if is_kept => t!(
            env,
            "Your work is saved in this browser only, which has agreed to keep it until you clear this site's data.",
            "你的内容只保存在此浏览器中。浏览器已同意保留，除非你清除本站数据。"
        ),
        _ => t!(
            env,
            "Your work is saved in this browser only, which may delete it when the disk runs low or a private window closes.",
            "你的内容只保存在此浏览器中。磁盘空间不足或无痕窗口关闭时，浏览器可能会将其删除。"
        ),
    };
    let export = with!([env] {
        let saved = state.saved.clone();
        move |_| {
            env.dispatch(Action::ShowDialog(None));
            workspace::export(env.clone(), to_json(&*saved));
        }
    });
    let export = Button::new(t!(env, "Export workspace", "导出工作区"), export).icon(Icon::Download).disabled(env.busy);
    html! {
        <Modal title={status(env, state).1} footer={export.look("primary").html()}>
            <p>{words}</p>
            if let EngineStatus::NotSaving(why) = &state.engine { <p class="muted">{why.line.clone()}</p> }
        </Modal>
    }
}

pub fn scripts_too_large(env: &Env) -> AttrValue {
    t!(
        env,
        "Your scripts are too large for the browser to save. Download or delete the longest.",
        "脚本太大，浏览器无法保存。请下载或删除最长的脚本。"
    )
}
