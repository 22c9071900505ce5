//! Gives a warehouse a teacher's files and tables: on the first visit, when they change, and when the student asks.

use js_sys::Uint8Array;
use skep_protocol::{Disk, Failure, FileEdit, Location, Request};
use wasm_bindgen::JsCast;
use web_sys::Blob;

use crate::commands::new_controller;
use crate::engine::Engine;

/// Holds the version of the data that the warehouse was prepared with, and so lasts exactly as long as that does.
const VERSION_FILE: &str = "/tmp/.lesson";

pub struct Data {
    pub version: String,
    pub setup: String,
    pub source: Source,
}

pub enum Source {
    /// Its Markdown.
    Lesson(String),
    Files(Vec<(String, Blob)>),
}

pub async fn prepare(engine: &Engine, data: Data, is_forced: bool) -> Result<(), Failure> {
    let Data { version, setup, source } = data;
    if !is_forced && stored_version(engine).await.as_ref() == Some(&version) {
        return engine.ask(&Request::SetUp { script: setup, is_resumed: true }).await.map(drop);
    }
    match source {
        Source::Lesson(markdown) => drop(engine.ask(&Request::PrepareLesson { markdown }).await?),
        Source::Files(files) => {
            engine.ask(&Request::ResetWorkspace).await?;
            for (path, bytes) in files {
                let file = Location::new(Disk::Local, path);
                engine.upload(&[(file, bytes)], &new_controller(), yew::Callback::noop()).await?;
            }
            engine.ask(&Request::SetUp { script: setup, is_resumed: false }).await?;
        }
    }
    store_version(engine, version).await
}

pub async fn stored_version(engine: &Engine) -> Option<String> {
    let bytes = engine.read(&Location::new(Disk::Local, VERSION_FILE)).await.ok()?;
    String::from_utf8(bytes.unchecked_into::<Uint8Array>().to_vec()).ok()
}

pub async fn store_version(engine: &Engine, version: String) -> Result<(), Failure> {
    let file = Location::new(Disk::Local, VERSION_FILE);
    engine.ask(&Request::Edit(FileEdit::Write { file, text: version })).await.map(drop)
}
