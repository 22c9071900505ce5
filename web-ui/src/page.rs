//! What the workbench, a lesson and a cell all stand on: the state, the engine, the language and theme, dialogs and notices.

use std::rc::Rc;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use skep_protocol::{Failure, Language};
use yew::prelude::*;

use crate::dom;
use crate::engine::Engine;
use crate::env::{Env, Shared};
use crate::place::Place;
use crate::state::{Action, EngineStatus, Notice, Panel, State, Theme};
use crate::widgets::{Button, Icon, failure_view};
use crate::workbench::dialogs;
use crate::workbench::storage::{self, Keeper};

/// What the surroundings decide.
#[derive(Clone, PartialEq)]
pub struct Footing {
    pub engine: Engine,
    pub place: Shared<Place>,
    /// These two hold until the user chooses others.
    pub language: Language,
    pub theme: Theme,
    /// Those of a cell.
    pub panels: Vec<Panel>,
    /// Goes up when another element may have changed the warehouse.
    pub revision: u32,
    /// Goes up when the student starts over, so that cells forget their output.
    pub round: u32,
    /// The teacher's data is on its way into the warehouse.
    pub is_preparing: bool,
    /// Why it did not get there.
    pub trouble: Option<AttrValue>,
}

impl Footing {
    pub fn new(engine: Engine, place: Shared<Place>) -> Self {
        let (language, theme) = (storage::browser_language(), storage::browser_theme());
        let panels = vec![Panel::Results, Panel::Plan, Panel::Changes, Panel::Files, Panel::Log];
        Self { engine, place, language, theme, panels, revision: 0, round: 0, is_preparing: false, trouble: None }
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub footing: Footing,
}

pub struct Page {
    pub state: UseReducerHandle<State>,
    pub env: Env,
    pub theme: Theme,
}

#[hook]
pub fn use_page(footing: &Footing) -> Page {
    let Footing { engine, place, .. } = footing.clone();
    let keeper = use_memo((), |()| Keeper::default());
    let state = use_reducer(|| State { saved: Shared::new(keeper.load(&place, footing.language)), ..State::default() });
    let actions = use_callback((), with!([state] move |action, _: &()| state.dispatch(action)));
    let language = state.saved.language.unwrap_or(footing.language);
    let theme = state.saved.theme.unwrap_or(footing.theme);
    let (revision, notice) = (state.revision + footing.revision, state.notice.clone());
    let busy = state.work.is_some() || footing.is_preparing;
    let env = Env { engine, place: place.clone(), language, revision, busy, notice, actions };

    use_effect_with(language, with!([env, keeper] move |_: &Language| start(env, keeper)));
    use_effect_with(state.saved.clone(), with!([env] move |saved: &Shared<_>| keeper.save(&env, saved)));
    use_effect_with(state.revision, with!([place] move |_: &u32| place.tell("change", &[])));
    use_effect_with((language, theme), move |&(language, theme)| {
        place.root.set_attribute("lang", if language == Language::Zh { "zh-Hans" } else { "en" }).ok();
        place.root.set_attribute("data-theme", if theme == Theme::Dark { "dark" } else { "light" }).ok();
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
fn start(env: Env, keeper: Rc<Keeper>) -> impl FnOnce() {
    let listeners = [
        EventListener::new(&dom::window(), "storage", with!([env, keeper] move |_| keeper.catch_up(&env))),
        // A tab that was frozen may have missed the news of another.
        EventListener::new(&dom::window(), "focus", with!([env] move |_| env.dispatch(Action::WarehouseChanged))),
    ];
    let watching = crate::commands::new_controller();
    let until = watching.signal();
    wasm_bindgen_futures::spawn_local(async move {
        env.dispatch(Action::EngineIs(match env.engine.storage_trouble().await {
            Ok(None) => EngineStatus::Saving,
            Ok(Some(trouble)) => EngineStatus::NotSaving(trouble),
            Err(failure) => EngineStatus::Failed(failure),
        }));
        let hear = with!([env] move |news: String| {
            if news == "cleared" {
                keeper.catch_up(&env);
            }
            crate::saving::hear(&env, &news);
        });
        env.engine.watch_storage(Box::new(hear), &until).await;
    });
    move || {
        watching.abort();
        drop(listeners);
    }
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

pub fn preparing(env: &Env) -> Html {
    html! { <p class="preparing" role="status"><span class="spinner" />{t!(env, "Preparing the data…", "正在准备数据…")}</p> }
}

/// Why the teacher's data is not in the warehouse.
pub fn trouble(env: &Env, footing: &Footing) -> Html {
    html! { if let Some(words) = &footing.trouble { {failure_view(env, &Failure::new(words), Html::default())} } }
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
