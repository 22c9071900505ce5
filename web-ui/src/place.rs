//! Where Skep is drawn, in its own page or in an element of someone else's, and what it may keep there.

use js_sys::JSON;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;
use web_sys::{Element, Storage};

use crate::bridge::{Embedder, from_js, object, to_js};
use crate::dom;

pub struct Place {
    /// Takes the language and the theme.
    pub root: Element,
    /// Begins each key in the browser's local storage. With `None`, nothing is kept.
    pub keys: Option<String>,
    /// Where the workbench's scripts are kept, if there is one.
    pub scripts_key: Option<String>,
    pub embedder: Option<Embedder>,
}

impl Place {
    pub fn own_page() -> Self {
        let root = dom::document().document_element().expect("a page has a root");
        Self { root, keys: Some(format!("skep.{}", apart())), scripts_key: Some("workbench".into()), embedder: None }
    }

    /// `None` where nothing is to be kept, or the browser blocks it, which the page already reports.
    fn storage(&self, key: &str) -> Option<(Storage, String)> {
        Some((dom::window().local_storage().ok()??, format!("{}{key}", self.keys.as_ref()?)))
    }

    pub fn read_text(&self, key: &str) -> Option<String> {
        self.storage(key).and_then(|(storage, key)| storage.get_item(&key).ok()?)
    }

    /// Fails if there is storage, but no room in it.
    pub fn write_text(&self, key: &str, text: &str) -> Result<(), JsValue> {
        self.storage(key).map_or(Ok(()), |(storage, key)| storage.set_item(&key, text))
    }

    pub fn read<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        from_json(&self.read_text(key)?)
    }

    pub fn write(&self, key: &str, value: &impl Serialize) -> Result<(), JsValue> {
        self.write_text(key, &to_json(value))
    }

    /// Gives news to the element that holds Skep, if one does.
    pub fn tell(&self, news: &str, details: &[(&str, &JsValue)]) {
        if let Some(embedder) = &self.embedder {
            embedder.tell(news, &object(details));
        }
    }
}

/// Begins the names of what Skep's own page keeps. Any site can put that page in a frame and steer the clicks, so there
/// it has warehouses and scripts apart from the user's own.
pub fn apart() -> &'static str {
    let window = dom::window();
    if window.top().ok().flatten().is_some_and(|top| top == window) { "" } else { "framed " }
}

pub fn from_json<T: DeserializeOwned>(text: &str) -> Option<T> {
    from_js(JSON::parse(text).ok()?)
}

pub fn to_json(value: &impl Serialize) -> String {
    JSON::stringify(&to_js(value)).map(String::from).unwrap_or_default()
}
