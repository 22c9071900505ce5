//! The bar at the top: whether work is being saved, and what applies to the whole workspace.

use skep_protocol::Language;
use yew::prelude::*;

use crate::bridge;
use crate::env::Env;
use crate::place::to_json;
use crate::saving::storage_badge;
use crate::state::{Action, Dialog, State, Theme, WELCOME};
use crate::widgets::{Button, Icon, menu, span};

pub fn header(env: &Env, state: &State, theme: Theme) -> Html {
    if !env.engine.is_sandbox() {
        return bar(env, state, theme, Html::default(), Html::default());
    }
    let saved = state.saved.clone();
    let export = with!([env] move |_| {
        super::workspace::export(env.clone(), to_json(&*saved));
    });
    let ask = |label, icon, dialog| {
        Button::new(label, env.on(Action::ShowDialog(Some(dialog)))).icon(icon).disabled(env.busy)
    };
    let items = vec![
        Button::new(t!(env, "Open the sample", "打开示例"), with!([env] move |_| open_sample(env.clone())))
            .icon(Icon::Hive),
        ask(t!(env, "Embed this", "嵌入到网页"), Icon::Code, Dialog::Embed),
        Button::new(t!(env, "Export workspace", "导出工作区"), export).icon(Icon::Download).disabled(env.busy),
        ask(t!(env, "Export for a cluster", "导出到集群"), Icon::Database, Dialog::ExportForCluster),
        ask(t!(env, "Import workspace", "导入工作区"), Icon::Upload, Dialog::ImportWorkspace),
        ask(t!(env, "Reset everything", "全部重置"), Icon::Trash, Dialog::Reset),
    ];
    let links = html! {
        <>
            {link(env, Icon::Book, t!(env, "Course", "课程"), "?lesson=")}
            {Button::new(t!(env, "Share", "分享"), env.on(Action::ShowDialog(Some(Dialog::Share)))).icon(Icon::Link).look("quiet shrinks").html()}
        </>
    };
    bar(env, state, theme, links, menu(t!(env, "Workspace", "工作区"), Icon::More, items))
}

/// To a part of Skep's own page. It looks like a quiet button, and does not take the user away from an embedding page.
pub fn link(env: &Env, icon: Icon, label: AttrValue, query: &str) -> Html {
    let (href, target) = (bridge::site_address() + query, env.place.embedder.as_ref().map(|_| "_blank"));
    html! { <a class="button quiet shrinks" {href} {target}>{icon.html()}<span class="label">{label}</span></a> }
}

/// The part that a lesson has too.
pub fn bar(env: &Env, state: &State, theme: Theme, links: Html, menu: Html) -> Html {
    let (other_language, its_name) =
        if env.language == Language::En { (Language::Zh, "中文") } else { (Language::En, "English") };
    let (other_theme, icon, label) = match theme {
        Theme::Light => (Theme::Dark, Icon::Moon, t!(env, "Dark theme", "深色主题")),
        Theme::Dark => (Theme::Light, Icon::Sun, t!(env, "Light theme", "浅色主题")),
    };
    html! {
        <header>
            <h1>{Icon::Hive.html()}{"Skep"}</h1>
            if let Some(address) = env.engine.server() {
                {server_badge(env, address)}
            } else {
                {span("version", "Apache Hive 3.1.3")}
                {storage_badge(env, state)}
            }
            {links}
            {Button::new(its_name.into(), env.on(Action::SetLanguage(other_language))).look("quiet").html()}
            {Button::new(label, env.on(Action::SetTheme(other_theme))).only(icon).html()}
            {menu}
        </header>
    }
}

fn server_badge(env: &Env, address: &str) -> Html {
    let warning = t!(env, "Statements run there, and cannot be undone", "语句在该服务器上运行，无法撤销");
    html! {
        <span class="server">
            <strong>{t!(env, "Server {address}", "服务器 {address}")}</strong>{span("version", warning)}
        </span>
    }
}

fn open_sample(env: Env) {
    wasm_bindgen_futures::spawn_local(async move {
        if let Err(failure) = env.engine.write_sample().await {
            return env.complain(failure);
        }
        let (name, text) = WELCOME[env.language as usize];
        env.dispatch(Action::WarehouseChanged);
        env.dispatch(Action::NewScript { name: name.into(), text: text.into() });
    });
}
