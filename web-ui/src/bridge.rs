//! The JavaScript that the page calls: the engine's loader (`Skep`) and `www/page` (`SkepPage`).

use js_sys::{Object, Reflect};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Skep;

    #[wasm_bindgen(catch, static_method_of = Skep)]
    pub async fn open(options: &Object) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub async fn request(this: &Skep, bytes: Box<[u8]>, options: &Object) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = exportWorkspace)]
    pub async fn export_workspace(this: &Skep, options: &Object) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = importWorkspace)]
    pub async fn import_workspace(this: &Skep, zip: &web_sys::Blob, options: &Object) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = writeFile)]
    pub async fn write_file(this: &Skep, path: &str, data: &JsValue, options: &Object) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = readFile)]
    pub async fn read_file(this: &Skep, path: &str) -> Result<JsValue, JsValue>;
}

#[wasm_bindgen(js_namespace = SkepPage)]
extern "C" {
    pub fn download(name: &str, bytes: &JsValue);
    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str) -> bool;
    #[wasm_bindgen(js_name = askToKeepStorage)]
    pub fn ask_to_keep_storage();
    #[wasm_bindgen(js_name = sampleFiles)]
    pub fn sample_files() -> JsValue;

    #[wasm_bindgen(catch, js_name = loadCourse)]
    pub async fn load_course() -> Result<JsValue, JsValue>;
    /// Only once the course has loaded.
    #[wasm_bindgen(js_name = markdownToHtml)]
    pub fn markdown_to_html(markdown: &str) -> String;

    pub type Editor;

    #[wasm_bindgen(constructor)]
    pub fn new(parent: &web_sys::Element, on_change: JsValue, on_submit: JsValue, complete: JsValue) -> Editor;
    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, id: u32, text: &str);
    #[wasm_bindgen(method, js_name = setWording)]
    pub fn set_wording(this: &Editor, label: &str, hint: &str);
    #[wasm_bindgen(method, js_name = setKeywords)]
    pub fn set_keywords(this: &Editor, keywords: JsValue);
    #[wasm_bindgen(method)]
    pub fn underline(this: &Editor, underlines: JsValue);
    #[wasm_bindgen(method)]
    pub fn selection(this: &Editor) -> JsValue;
    #[wasm_bindgen(method)]
    pub fn focus(this: &Editor, position: Option<u32>);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &Editor);
}

pub fn object(fields: &[(&str, &JsValue)]) -> Object {
    let object = Object::new();
    for (name, value) in fields {
        Reflect::set(&object, &JsValue::from_str(name), value).expect("a plain object takes any property");
    }
    object
}

pub fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_or_default()
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Option<T> {
    serde_wasm_bindgen::from_value(value).ok()
}
