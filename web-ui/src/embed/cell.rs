//! What `<skep-cell>` and `<skep-lesson>` show.

use yew::prelude::*;

use crate::bridge::Embedder;
use crate::cell::Cell;
use crate::env::Env;
use crate::lesson::{Reading, reset_button, use_progress};
use crate::page::{Page, Props, overlays, preparing, stopped, trouble, use_page};
use crate::saving::storage_badge;
use crate::state::{EngineStatus, State};

/// The progress of a page's cells, which is that of a lesson with no exercises.
const CELLS: &str = "cells";

#[component]
pub fn EmbeddedCell(Props { footing }: &Props) -> Html {
    let Page { state, env, .. } = use_page(footing);
    let progress = use_progress(&env, CELLS);
    let embedder = embedder(&env);
    let (original, text, on_change) = progress.editing(embedder.key(), &embedder.text());
    let reset = reset_button(&env, with!([env] move |_| env.place.tell("reset", &[])));
    let status = html! {
        <span class="warehouse-status">
            if footing.is_preparing { {preparing(&env)} }
            {warning(&env, &state)}
            {reset.disabled(footing.is_preparing).html()}
        </span>
    };
    let cell = html! {
        <>
            <Cell key={footing.round} {original} {text} {on_change} panels={footing.panels.clone()} {status} />
            {trouble(&env, footing)}
        </>
    };
    frame(&env, &state, cell)
}

#[component]
pub fn EmbeddedLesson(Props { footing }: &Props) -> Html {
    let Page { state, env, .. } = use_page(footing);
    let embedder = embedder(&env);
    let (name, markdown) = &*use_memo((), |()| (AttrValue::from(embedder.key()), AttrValue::from(embedder.text())));
    let lesson = html! {
        <div class="course">
            <article>{warning(&env, &state)}<Reading {name} {markdown} panels={footing.panels.clone()} /></article>
        </div>
    };
    frame(&env, &state, lesson)
}

fn embedder(env: &Env) -> &Embedder {
    env.place.embedder.as_ref().expect("only an element shows this")
}

fn frame(env: &Env, state: &State, content: Html) -> Html {
    html! {
        <ContextProvider<Env> context={env.clone()}>
            {content}
            if let EngineStatus::Failed(failure) = &state.engine { {stopped(env, failure)} }
            {overlays(env, state)}
        </ContextProvider<Env>>
    }
}

/// Thirty cells need not each say that all is well.
fn warning(env: &Env, state: &State) -> Html {
    let is_well = matches!(state.engine, EngineStatus::Starting | EngineStatus::Saving);
    html! { if !is_well { {storage_badge(env, state)} } }
}
