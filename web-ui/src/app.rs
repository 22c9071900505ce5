//! The root of whatever is drawn: the workbench, the course, or an embedded cell or lesson.

use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use crate::embed::{EmbeddedCell, EmbeddedLesson};
use crate::engine::Engine;
use crate::env::Shared;
use crate::lesson::{self, Course};
use crate::page::Footing;
use crate::place::{Place, apart};
use crate::workbench::Workbench;

#[derive(Clone, PartialEq)]
pub enum View {
    Workbench,
    /// With the lesson's name, which is empty for the index.
    Course(String),
    Cell,
    Lesson,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub view: View,
    pub footing: Footing,
}

#[component]
pub fn App(Props { view, footing }: &Props) -> Html {
    let footing = footing.clone();
    match view {
        View::Workbench => html! { <Workbench {footing} /> },
        View::Course(name) => html! { <Course {footing} name={name.clone()} /> },
        View::Cell => html! { <EmbeddedCell {footing} /> },
        View::Lesson => html! { <EmbeddedLesson {footing} /> },
    }
}

/// Draws Skep's own page.
#[wasm_bindgen(js_name = showPage)]
pub fn show_page(root: Element) {
    let (view, engine) = match lesson::asked_for() {
        Some(name) => (View::Course(name.clone()), Engine::named(format!("{}lesson {name}", apart()), true)),
        None => (View::Workbench, Engine::with_sample(format!("{}default", apart()))),
    };
    let footing = Footing::new(engine, Shared::new(Place::own_page()));
    yew::Renderer::<App>::with_root_and_props(root, Props { view, footing }).render();
}
