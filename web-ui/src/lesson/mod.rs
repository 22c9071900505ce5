//! The course: `?lesson=` is its index, and `?lesson=NAME` one lesson, in a warehouse of its own.

mod exercise;
mod index;
mod progress;
mod reading;
mod shelf;

use skep_protocol::Failure;
use yew::prelude::*;

use self::shelf::Entry;
use crate::engine::Engine;
use crate::env::{Env, Shared};
use crate::page::{Page, overlays, stopped, use_page};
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

fn prose(markdown: &str) -> Html {
    html! { <div class="prose">{Html::from_html_unchecked(bridge::markdown_to_html(markdown).into())}</div> }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub name: String,
}

#[component]
pub fn Course(Props { name }: &Props) -> Html {
    let open = || Engine::named(format!("lesson {name}"));
    let Page { state, env, theme } = use_page(&open);
    let lessons = use_state(|| None::<Result<Shared<Vec<Entry>>, Failure>>);
    use_effect_with(
        (),
        with!([lessons] move |()| {
            wasm_bindgen_futures::spawn_local(async move { lessons.set(Some(shelf::load().await.map(Shared::new))) });
        }),
    );

    let content = match &*lessons {
        None => loading(t!(env, "Loading…", "正在加载…")),
        Some(Err(failure)) => failure_view(&env, failure, Html::default()),
        Some(Ok(lessons)) if name.is_empty() => html! { <index::Index lessons={lessons.clone()} /> },
        Some(Ok(lessons)) => match lessons.iter().position(|lesson| lesson.name == *name) {
            Some(at) => {
                let next = lessons.get(at + 1).filter(|next| !next.is_own()).map(|next| address(&next.name));
                html! { <reading::Reading name={name.clone()} markdown={lessons[at].markdown.clone()} {next} /> }
            }
            None => empty(
                Icon::Book,
                t!(env, "There is no such lesson", "没有这一课"),
                t!(env, "Choose one under Course.", "请在“课程”中选择。"),
            ),
        },
    };
    let workbench = dom::window().location().pathname().unwrap_or_default();
    let links = html! {
        <>
            {link(Icon::Book, t!(env, "Course", "课程"), address(""))}
            {link(Icon::Code, t!(env, "Workbench", "工作台"), workbench.into())}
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
