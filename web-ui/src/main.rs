//! The workbench. `state` is what the page remembers and `commands` what it asks of the engine; each panel is a
//! component that needs only its properties and the shared `Env`.

#[macro_use]
mod env;

mod app;
mod bridge;
mod cell;
mod changes;
mod commands;
mod dom;
mod editor;
mod embed;
mod engine;
mod figures;
mod hooks;
mod lesson;
mod log;
mod page;
mod place;
mod plan;
mod preparation;
mod results;
mod saving;
mod state;
mod terminal;
mod warehouse;
mod widgets;
mod wizard;
mod workbench;

/// The page calls [`app::show_page`] or [`embed::Warehouse`] when it is ready.
fn main() {}
