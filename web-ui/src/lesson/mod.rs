//! The course: `?lesson=` is its index, and `?lesson=NAME` one lesson, in a warehouse of its own.

mod exercise;
mod index;
mod progress;
mod reading;
mod shelf;

use skep_protocol::Failure;
use yew::prelude::*;

pub use self::progress::use_progress;
pub use self::reading::{Reading, reset_button};
use self::shelf::Entry;
use crate::env::{Env, Shared};
use crate::page::{Footing, Page, overlays, stopped, use_page};
use crate::state::EngineStatus;
use crate::widgets::{Icon, empty, failure_view, loading};
use crate::workbench::header::{bar, link};
use crate::{bridge, dom};

/// The lesson that the address names, which is empty for the index.
pub fn asked_for() -> Option<String> {
    let query = dom::window().location().search().ok()?;
    let name = query.split(['?', '&']).find_map(|pair| pair.strip_prefix("lesson="))?;
    Some(js_sys::decode_uri_component(name).map_or_else(|_| name.into(), String::from))
}

fn address(name: &str) -> AttrValue {
    format!("?lesson={}", String::from(js_sys::encode_uri_component(name))).into()
}

fn prose(env: &Env, markdown: &str) -> Html {
    let base = env.place.embedder.as_ref().map(|embedder| embedder.base());
    html! { <div class="prose">{Html::from_html_unchecked(bridge::markdown_to_html(markdown, base).into())}</div> }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub footing: Footing,
    pub name: String,
}

#[component]
pub fn Course(Props { footing, name }: &Props) -> Html {
    let Page { state, env, theme } = use_page(footing);
    let lessons = use_state(|| None::<Result<Shared<Vec<Entry>>, Failure>>);
    use_effect_with(
        (),
        with!([env, lessons] move |()| {
            wasm_bindgen_futures::spawn_local(async move { lessons.set(Some(shelf::load(&env.place).await.map(Shared::new))) });
        }),
    );

    let content = match &*lessons {
        None => loading(t!(env, "Loading…", "正在加载…")),
        Some(Err(failure)) => failure_view(&env, failure, Html::default()),
        Some(Ok(lessons)) if name.is_empty() => html! { <index::Index lessons={lessons.clone()} /> },
        Some(Ok(lessons)) => match lessons.iter().position(|lesson| lesson.name == *name) {
            Some(at) => {
                let next = lessons.get(at + 1).filter(|next| !next.is_own()).map(|next| address(&next.name));
                html! { <Reading name={name.clone()} markdown={lessons[at].markdown.clone()} panels={footing.panels.clone()} {next} /> }
            }
            None => empty(
                Icon::Book,
                t!(env, "There is no such lesson", "没有这一课"),
                t!(env, "Choose one under Course.", "请在“课程”中选择。"),
            ),
        },
    };
    let links = html! {
        <>
            {link(&env, Icon::Book, t!(env, "Course", "课程"), &address(""))}
            {link(&env, Icon::Code, t!(env, "Workbench", "工作台"), "")}
        </>
    };
    html! {
        <ContextProvider<Env> context={env.clone()}>
            <div class="workbench course">
                {bar(&env, &state, theme, links, Html::default())}
                if let EngineStatus::Failed(failure) = &state.engine {
                    {stopped(&env, failure)}
                } else {
                    <main><article>{content}</article></main>
                }
                {overlays(&env, &state)}
            </div>
        </ContextProvider<Env>>
    }
}
