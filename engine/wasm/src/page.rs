//! What the page and the coordinator say to each other. The other end is www/loader/connection.ts.

use js_sys::{Array, ArrayBuffer, Uint8Array};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::preserve;
use skep_error::{Class, Error, Language};
use wasm_bindgen::JsValue;

use crate::js::{object, pair, scope};

pub type CallId = u32;

#[derive(Deserialize)]
pub struct Greeting {
    #[serde(with = "preserve")]
    pub module: JsValue,
    /// The script of a worker.
    #[serde(with = "preserve")]
    pub source: web_sys::Blob,
    pub storage: Storage,
    pub name: String,
    pub workers: usize,
    pub history: bool,
    /// What the coordinator before this one saved of its session. Empty if there was none.
    #[serde(with = "preserve")]
    pub state: js_sys::Map,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Storage {
    Memory,
    IndexedDb,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Message {
    Call(CallId, Call),
    Cancel(CallId),
    Memory(#[serde(with = "preserve")] JsValue),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Call {
    Open,
    Close,
    Run {
        script: String,
    },
    Shell {
        line: String,
    },
    WriteFile {
        path: String,
        /// A `Blob` or an `ArrayBuffer`.
        #[serde(with = "preserve")]
        data: JsValue,
    },
    ReadFile {
        path: String,
    },
    ExportWorkspace {
        scripts: Option<String>,
    },
    ImportWorkspace {
        #[serde(with = "preserve")]
        data: JsValue,
    },
    Request {
        #[serde(with = "preserve")]
        bytes: Uint8Array,
    },
}

pub fn decode<T: DeserializeOwned>(message: JsValue) -> T {
    serde_wasm_bindgen::from_value(message).expect("the loader checks what it sends")
}

pub fn post(kind: &str, content: JsValue, moved: Option<&ArrayBuffer>) {
    post_moving(kind, content, &moved.into_iter().collect());
}

pub fn post_moving(kind: &str, content: JsValue, moved: &Array) {
    scope().post_message_with_transfer(&object(&[(kind, &content)]), moved).expect("messages are plain data");
}

pub fn post_event(call: CallId, event: JsValue) {
    post("event", pair(call, event), None);
}

pub fn post_reply(call: CallId, reply: JsValue) {
    let moved = wasm_bindgen::JsCast::dyn_ref::<Uint8Array>(&reply).map(Uint8Array::buffer);
    post("reply", pair(call, reply), moved.as_ref());
}

pub fn post_failure(call: CallId, error: &Error) {
    let hint = error.hint().map(|hint| format!(". {}", hint.get(Language::En))).unwrap_or_default();
    post("failure", pair(call, failure(format!("{}{hint}", error.message()), error)), None);
}

/// The API's `Failure`.
pub fn failure(message: String, error: &Error) -> JsValue {
    let cancelled = *error.class() == Class::Cancelled;
    object(&[("message", &message.into()), ("code", &error.code().into()), ("cancelled", &cancelled.into())])
}
