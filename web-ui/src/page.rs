//! What the workbench and a lesson both stand on: the state, the engine, the language and theme, dialogs and notices.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use skep_protocol::{Failure, Language};
use yew::prelude::*;

use crate::dom;
use crate::engine::Engine;
use crate::env::{Env, Shared};
use crate::state::{Action, EngineStatus, Notice, State, Theme};
use crate::widgets::{Button, Icon, failure_view};
use crate::workbench::{dialogs, storage};

pub struct Page {
    pub state: UseReducerHandle<State>,
    pub env: Env,
    pub theme: Theme,
}

#[hook]
pub fn use_page(open: &dyn Fn() -> Engine) -> Page {
    let engine = (*use_memo((), |()| open())).clone();
    let state = use_reducer(|| State { saved: Shared::new(storage::load()), ..State::default() });
    let actions = use_callback((), with!([state] move |action, _: &()| state.dispatch(action)));
    let language = state.saved.language.unwrap_or_else(storage::browser_language);
    let theme = state.saved.theme.unwrap_or_else(storage::browser_theme);
    let (revision, busy, notice) = (state.revision, state.work.is_some(), state.notice.clone());
    let env = Env { engine, language, revision, busy, notice, actions };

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
    Page { state, env, theme }
}

/// Returns what undoes it.
fn start(env: Env) -> impl FnOnce() {
    let adopt = with!([env] move |_: &Event| env.dispatch(Action::Adopt(Shared::new(storage::load()))));
    let listeners = [
        EventListener::new(&dom::window(), "storage", adopt),
        // Another tab may have changed the warehouse.
        EventListener::new(&dom::window(), "focus", with!([env] move |_| env.dispatch(Action::WarehouseChanged))),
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

/// The open dialog, or else the notice.
pub fn overlays(env: &Env, state: &State) -> Html {
    let notice = state.notice.as_deref().filter(|_| state.dialog.is_none());
    html! {
        <>
            // Yew pairs children from the last, so one that comes and goes must hold its place with `if`.
            if let Some(dialog) = &state.dialog { {dialogs::dialog(env, dialog, state)} }
            <div class="notices" role="status">{notice.map(|notice| toast(env, notice))}</div>
        </>
    }
}

pub fn stopped(env: &Env, failure: &Failure) -> Html {
    let reload = Button::new(t!(env, "Reload", "重新加载"), |_| _ = dom::window().location().reload());
    html! {
        <main class="empty">
            <strong>{t!(env, "The engine could not start", "引擎无法启动")}</strong>
            {failure_view(env, failure, Html::default())}
            {reload.look("primary").html()}
        </main>
    }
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
