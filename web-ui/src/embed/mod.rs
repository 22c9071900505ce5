//! Skep inside the elements of another page. www/embed reads their attributes, and calls the two classes here.

mod cell;
pub mod dialog;
pub mod report;

use js_sys::{Array, Promise};
use skep_protocol::Language;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::AppHandle;

pub use self::cell::{EmbeddedCell, EmbeddedLesson};
use crate::app::{App, Props, View};
use crate::bridge::{Embedder, Look, TeacherData};
use crate::engine::Engine;
use crate::env::Shared;
use crate::page::Footing;
use crate::place::Place;
use crate::preparation::{Data, Source, prepare};
use crate::state::{Panel, Theme};

/// One engine and its warehouse, which the elements of a page share.
#[wasm_bindgen]
pub struct Warehouse {
    engine: Engine,
    name: String,
}

#[wasm_bindgen]
impl Warehouse {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, is_lasting: bool) -> Self {
        // Whatever a page asks for, it cannot name the user's own warehouse or a lesson's.
        let name = format!("embed {name}");
        Self { engine: Engine::named(name.clone(), is_lasting), name }
    }

    /// Rejects with the words of a failure.
    pub fn prepare(&self, given: &TeacherData, is_forced: bool) -> Promise {
        let file = |pair: JsValue| {
            let pair: Array = pair.unchecked_into();
            (pair.get(0).as_string().unwrap_or_default(), pair.get(1).unchecked_into())
        };
        let source = Source::Files(given.files().iter().map(file).collect());
        let (engine, data) = (self.engine.clone(), Data { version: given.version(), setup: given.setup(), source });
        wasm_bindgen_futures::future_to_promise(async move {
            prepare(&engine, data, is_forced).await.map(|()| JsValue::NULL).map_err(|failure| failure.line.into())
        })
    }

    pub fn show(&self, root: Element, embedder: Embedder, look: &Look) -> Shown {
        let view = match embedder.kind().as_str() {
            "workbench" => View::Workbench,
            "lesson" => View::Lesson,
            _ => View::Cell,
        };
        let place = Shared::new(Place {
            root: root.clone(),
            keys: embedder.keeps_text().then(|| format!("skep.{}.", self.name)),
            scripts_key: (view == View::Workbench).then(|| format!("workbench {}", embedder.key())),
            embedder: Some(embedder),
        });
        let props = Props { view, footing: Footing::new(self.engine.clone(), place) };
        Shown { app: yew::Renderer::with_root_and_props(root, styled(&props, look)).render(), props }
    }

    pub fn close(self) {
        wasm_bindgen_futures::spawn_local(async move { self.engine.close().await });
    }
}

/// What one element shows.
#[wasm_bindgen]
pub struct Shown {
    app: AppHandle<App>,
    props: Props,
}

#[wasm_bindgen]
impl Shown {
    pub fn update(&mut self, look: &Look) {
        self.app.update(styled(&self.props, look));
    }

    pub fn remove(self) {
        self.app.destroy();
    }
}

fn styled(props: &Props, look: &Look) -> Props {
    let panel = |name: JsValue| match name.as_string().unwrap_or_default().as_str() {
        "plan" => Panel::Plan,
        "tree" => Panel::Files,
        "partitions" => Panel::Partitions,
        "changes" => Panel::Changes,
        "log" => Panel::Log,
        _ => Panel::Results,
    };
    let footing = Footing {
        language: if look.is_chinese() { Language::Zh } else { Language::En },
        theme: if look.is_dark() { Theme::Dark } else { Theme::Light },
        panels: look.panels().iter().map(panel).collect(),
        revision: look.revision(),
        round: look.round(),
        is_preparing: look.is_preparing(),
        trouble: look.trouble().map(Into::into),
        ..props.footing.clone()
    };
    Props { view: props.view.clone(), footing }
}
