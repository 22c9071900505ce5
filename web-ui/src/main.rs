//! The workbench. `state` is what the page remembers and `commands` what it asks of the engine; each panel is a
//! component that needs only its properties and the shared `Env`.

#[macro_use]
mod env;

mod bridge;
mod changes;
mod commands;
mod dom;
mod editor;
mod engine;
mod figures;
mod hooks;
mod log;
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
    yew::Renderer::<workbench::Workbench>::with_root(root).render();
}
