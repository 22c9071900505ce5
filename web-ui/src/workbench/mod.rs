//! The whole app: the warehouse on the left, scripts above, and their output below. On a phone, one at a time.

mod dialogs;
mod header;
mod library;
mod output;
mod scripts;
mod share;
mod storage;
mod workspace;

pub use dialogs::footer;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use skep_protocol::{Language, Location};
use yew::prelude::*;

use crate::dom;
use crate::engine::Engine;
use crate::env::{Env, Shared};
use crate::state::{Action, EngineStatus, Notice, Pane, State, Subject, Theme};
use crate::warehouse::{FileTree, TableTree};
use crate::widgets::{Button, Icon, Splitter, Tab, failure_view, tabs};

#[component]
pub fn Workbench() -> Html {
    let state = use_reducer(|| State { saved: Shared::new(storage::load()), ..State::default() });
    let engine = use_memo((), |()| Engine::open());
    let actions = use_callback((), with!([state] move |action, _: &()| state.dispatch(action)));
    let language = state.saved.language.unwrap_or_else(storage::browser_language);
    let theme = state.saved.theme.unwrap_or_else(storage::browser_theme);
    let env = Env {
        engine: (*engine).clone(),
        language,
        revision: state.revision,
        busy: state.work.is_some(),
        notice: state.notice.clone(),
        actions,
    };

    use_effect_with((), with!([env] move |()| start(env)));
    use_effect_with(state.saved.clone(), with!([env] move |saved: &Shared<_>| storage::save(&env, saved)));
    use_effect_with((language, theme), |&(language, theme)| {
        let Some(root) = dom::document().document_element() else { return };
        root.set_attribute("lang", if language == Language::Zh { "zh-Hans" } else { "en" }).ok();
        root.set_attribute("data-theme", if theme == Theme::Dark { "dark" } else { "light" }).ok();
    });
    use_effect_with(
        state.notice.clone(),
        with!([env] move |notice: &Option<Shared<Notice>>| {
            let passing = matches!(notice.as_deref(), Some(Notice::Done(_)));
            let timer = passing.then(|| Timeout::new(4000, move || env.dispatch(Action::Notify(None))));
            move || drop(timer)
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
        // The editor takes a text file's contents for itself.
        if !event.default_prevented() {
            event.prevent_default();
            env.upload(event.data_transfer().and_then(|data| data.files()), Location::home());
        }
    });
    let (sidebar, editor) = (state.saved.sidebar_width, state.saved.editor_height);
    let page = dom::document().document_element().map_or((0, 0), |root| (root.client_width(), root.client_height()));
    let pane = ["warehouse", "editor", "output"][state.pane as usize];
    html! {
        <ContextProvider<Env> context={env.clone()}>
            <div class="workbench" data-pane={pane} style={format!("--sidebar:{sidebar}px;--editor:{editor}px")} {ondragover} {ondrop}>
                {header::header(&env, &state, theme)}
                if let EngineStatus::Failed(failure) = &state.engine {
                    {stopped(&env, failure)}
                } else {
                    <main>
                        <div class="sidebar"><TableTree /><FileTree {reads} {shown} /></div>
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
                // Yew pairs children from the last, so one that comes and goes must hold its place with `if`.
                if let Some(dialog) = &state.dialog { {dialogs::dialog(&env, dialog, &state)} }
                <div class="notices" role="status">{state.notice.as_deref().filter(|_| state.dialog.is_none()).map(|notice| toast(&env, notice))}</div>
            </div>
        </ContextProvider<Env>>
    }
}

/// Returns what undoes it.
fn start(env: Env) -> impl FnOnce() {
    share::open_from_address(&env);
    let listeners = [
        // Another tab may have changed the warehouse.
        EventListener::new(&dom::window(), "focus", with!([env] move |_| env.dispatch(Action::WarehouseChanged))),
        EventListener::new(&dom::window(), "hashchange", with!([env] move |_| share::open_from_address(&env))),
        EventListener::new(
            &dom::window(),
            "storage",
            with!([env] move |_| env.dispatch(Action::Adopt(Shared::new(storage::load())))),
        ),
    ];
    wasm_bindgen_futures::spawn_local(async move {
        env.dispatch(Action::EngineIs(match env.engine.storage_trouble().await {
            Ok(None) => EngineStatus::Saving,
            Ok(Some(trouble)) => EngineStatus::NotSaving(trouble),
            Err(failure) => EngineStatus::Failed(failure),
        }));
    });
    move || drop(listeners)
}

fn stopped(env: &Env, failure: &skep_protocol::Failure) -> Html {
    let reload = Button::new(t!(env, "Reload", "重新加载"), |_| _ = dom::window().location().reload());
    html! {
        <main class="empty">
            <strong>{t!(env, "The engine could not start", "引擎无法启动")}</strong>
            {failure_view(env, failure, Html::default())}
            {reload.look("primary").html()}
        </main>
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

fn toast(env: &Env, notice: &Notice) -> Html {
    match notice {
        Notice::Done(words) => html! { <div class="toast">{Icon::Check.html()}{words}</div> },
        Notice::Failed(failure) => html! {
            <div class="toast failed">
                {failure_view(env, failure, Html::default())}
                {Button::new(t!(env, "Dismiss", "关闭提示"), env.on(Action::Notify(None))).only(Icon::Close).html()}
            </div>
        },
    }
}
