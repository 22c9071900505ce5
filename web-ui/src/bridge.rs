//! The JavaScript that the page calls: the engine's loader (`Skep`) and `www/page` (`SkepPage`).

use js_sys::{Array, Object, Reflect};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Skep;

    #[wasm_bindgen(method, catch)]
    pub async fn request(this: &Skep, bytes: Box<[u8]>, options: &Object) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = exportWorkspace)]
    pub async fn export_workspace(this: &Skep, options: &Object) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = importWorkspace)]
    pub async fn import_workspace(this: &Skep, zip: &web_sys::Blob, options: &Object) -> Result<JsValue, JsValue>;
    /// Starts at once. Small files that are started together share a commit.
    #[wasm_bindgen(method, js_name = writeFile)]
    pub fn write_file(this: &Skep, path: &str, data: &JsValue, options: &Object) -> js_sys::Promise;
    #[wasm_bindgen(method, catch, js_name = readFile)]
    pub async fn read_file(this: &Skep, path: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub async fn close(this: &Skep) -> Result<JsValue, JsValue>;
}

// What www/embed hands over. Its ui.d.ts says what each property means.
#[wasm_bindgen]
extern "C" {
    pub type Embedder;

    #[wasm_bindgen(method, getter)]
    pub fn kind(this: &Embedder) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn key(this: &Embedder) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn text(this: &Embedder) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn base(this: &Embedder) -> String;
    #[wasm_bindgen(method, getter = isBare)]
    pub fn is_bare(this: &Embedder) -> bool;
    #[wasm_bindgen(method, getter = keepsText)]
    pub fn keeps_text(this: &Embedder) -> bool;
    #[wasm_bindgen(method)]
    pub fn tell(this: &Embedder, news: &str, details: &Object);

    pub type Look;

    #[wasm_bindgen(method, getter = isChinese)]
    pub fn is_chinese(this: &Look) -> bool;
    #[wasm_bindgen(method, getter = isDark)]
    pub fn is_dark(this: &Look) -> bool;
    #[wasm_bindgen(method, getter)]
    pub fn panels(this: &Look) -> Array;
    #[wasm_bindgen(method, getter)]
    pub fn revision(this: &Look) -> u32;
    #[wasm_bindgen(method, getter)]
    pub fn round(this: &Look) -> u32;
    #[wasm_bindgen(method, getter = isPreparing)]
    pub fn is_preparing(this: &Look) -> bool;
    #[wasm_bindgen(method, getter)]
    pub fn trouble(this: &Look) -> Option<String>;

    pub type TeacherData;

    #[wasm_bindgen(method, getter)]
    pub fn version(this: &TeacherData) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn setup(this: &TeacherData) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn files(this: &TeacherData) -> Array;
}

#[wasm_bindgen(js_namespace = SkepPage)]
extern "C" {
    pub fn download(name: &str, bytes: &JsValue);
    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str) -> bool;
    #[wasm_bindgen(js_name = askToKeepStorage)]
    pub fn ask_to_keep_storage();
    #[wasm_bindgen(js_name = isStorageKept)]
    pub async fn is_storage_kept() -> JsValue;
    #[wasm_bindgen(catch, js_name = openWatched)]
    pub async fn open_watched(options: &Object) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = watchStorage)]
    pub fn watch_storage(skep: &Skep, listener: JsValue, until: &web_sys::AbortSignal);
    #[wasm_bindgen(js_name = sampleFiles)]
    pub fn sample_files() -> JsValue;

    #[wasm_bindgen(js_name = connectedServer)]
    pub fn connected_server() -> Option<String>;
    /// It takes only `request`.
    #[wasm_bindgen(js_name = openBridge)]
    pub fn open_bridge() -> Skep;

    #[wasm_bindgen(catch, js_name = loadCourse)]
    pub async fn load_course() -> Result<JsValue, JsValue>;
    /// Only once the course has loaded.
    #[wasm_bindgen(js_name = markdownToHtml)]
    pub fn markdown_to_html(markdown: &str, base: Option<String>) -> String;

    /// Of Skep's own page, even inside another.
    #[wasm_bindgen(js_name = siteAddress)]
    pub fn site_address() -> String;
    #[wasm_bindgen(js_name = writeSnippet)]
    pub fn write_snippet(wishes: &Object) -> String;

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
