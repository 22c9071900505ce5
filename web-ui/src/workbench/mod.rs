//! The whole app: the warehouse on the left, scripts above, and their output below. On a phone, one at a time.

mod cluster;
pub mod dialogs;
pub mod header;
mod library;
pub mod output;
mod scripts;
mod share;
pub mod storage;
pub mod workspace;

pub use dialogs::footer;
use gloo_events::EventListener;
pub use scripts::script_name;
use skep_protocol::Location;
use yew::prelude::*;

use crate::dom;
use crate::env::{Env, Shared};
use crate::page::{Page, Props, overlays, preparing, stopped, trouble, use_page};
use crate::state::{Action, EngineStatus, Pane, Subject};
use crate::warehouse::{FileTree, TableTree};
use crate::widgets::{Icon, Splitter, Tab, tabs};

#[component]
pub fn Workbench(Props { footing }: &Props) -> Html {
    let Page { state, env, theme } = use_page(footing);
    use_effect_with(
        (),
        with!([env] move |()| {
            share::open_from_address(&env);
            let listener = EventListener::new(&dom::window(), "hashchange", move |_| share::open_from_address(&env));
            move || drop(listener)
        }),
    );

    let no_reads = use_memo((), |()| Shared::default());
    let reads = state.statement().map_or(&*no_reads, |statement| &statement.reads).clone();
    let shown = if let Some(Subject::File(file)) = &state.subject { Some(file.clone()) } else { None };
    let ondragover = |event: DragEvent| {
        if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
            event.prevent_default();
        }
    };
    let ondrop = with!([env] move |event: DragEvent| {
        let list = event.data_transfer().and_then(|data| data.files());
        let files = dom::files(list.clone());
        let is_script = |file: &web_sys::File| [".hql", ".sql"].iter().any(|end| file.name().to_ascii_lowercase().ends_with(end));
        if files.is_empty() {
            return;
        }
        event.prevent_default();
        if files.iter().all(is_script) {
            env.open_scripts(files);
        } else if env.engine.is_sandbox() {
            env.upload(list, Location::home());
        }
    });
    let (sidebar, editor) = (state.saved.sidebar_width, state.saved.editor_height);
    let page = (env.place.root.client_width(), env.place.root.client_height());
    let pane = ["warehouse", "editor", "output"][state.pane as usize];
    html! {
        <ContextProvider<Env> context={env.clone()}>
            <div class="workbench" data-pane={pane} ~style={format!("--sidebar:{sidebar}px;--editor:{editor}px")} {ondragover} {ondrop}>
                {header::header(&env, &state, theme)}
                {trouble(&env, footing)}
                if footing.is_preparing { {preparing(&env)} }
                if let EngineStatus::Failed(failure) = &state.engine {
                    {stopped(&env, failure)}
                } else {
                    <main>
                        <div class="sidebar"><TableTree />if env.engine.is_sandbox() { <FileTree {reads} {shown} /> }</div>
                        <Splitter label={t!(env, "Width of the warehouse pane", "仓库面板的宽度")} upright=true size={sidebar}
                            least=180 most={page.0 / 2} on_resize={env.actions.reform(Action::ResizeSidebar)} />
                        <div class="stack">
                            <scripts::Scripts saved={state.saved.clone()} last={state.statements.last().cloned()} />
                            <Splitter label={t!(env, "Height of the editor", "编辑器的高度")} upright=false size={editor}
                                least=96 most={page.1 - 200} on_resize={env.actions.reform(Action::ResizeEditor)} />
                            {output::output(&env, &state)}
                        </div>
                        {pane_tabs(&env, state.pane)}
                    </main>
                }
                {overlays(&env, &state)}
            </div>
        </ContextProvider<Env>>
    }
}

fn pane_tabs(env: &Env, shown: Pane) -> Html {
    let tab =
        |pane, icon, label| Tab { icon: Some(icon), ..Tab::new(label, shown == pane, env.on(Action::ShowPane(pane))) };
    let panes = vec![
        tab(Pane::Warehouse, Icon::Database, t!(env, "Warehouse", "仓库")),
        tab(Pane::Editor, Icon::Code, t!(env, "Editor", "编辑器")),
        tab(Pane::Output, Icon::Table, t!(env, "Output", "输出")),
    ];
    tabs("panes", t!(env, "Panes", "窗格"), panes)
}
