//! The workbench. `state` is what the page remembers and `commands` what it asks of the engine; each panel is a
//! component that needs only its properties and the shared `Env`.

#[macro_use]
mod env;

mod bridge;
mod cell;
mod changes;
mod commands;
mod dom;
mod editor;
mod engine;
mod figures;
mod hooks;
mod lesson;
mod log;
mod page;
mod plan;
mod results;
mod state;
mod terminal;
mod warehouse;
mod widgets;
mod wizard;
mod workbench;

fn main() {
    let root = dom::document().get_element_by_id("workbench").expect("index.html has a #workbench");
    match lesson::asked_for() {
        Some(name) => drop(yew::Renderer::<lesson::Course>::with_root_and_props(root, lesson::Props { name }).render()),
        None => drop(yew::Renderer::<workbench::Workbench>::with_root(root).render()),
    }
}
