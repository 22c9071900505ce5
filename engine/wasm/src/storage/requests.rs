//! IndexedDB's requests and transactions as futures, and its exceptions as errors.

use js_sys::{Array, Promise};
use skep_error::{Error, Result, text};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{IdbDatabase, IdbRequest, IdbTransaction};

use crate::js::{field, object};

#[wasm_bindgen]
extern "C" {
    /// web-sys leaves out the overload of `transaction` that takes a durability.
    type Database;

    #[wasm_bindgen(method, catch)]
    fn transaction(this: &Database, stores: &Array, mode: &str, options: &JsValue) -> Result<IdbTransaction, JsValue>;
}

#[derive(Clone, Copy)]
pub enum Mode {
    Read,
    Write,
}

pub fn begin(database: &IdbDatabase, stores: &[&str], mode: Mode) -> Result<IdbTransaction, JsValue> {
    let stores = stores.iter().copied().map(JsValue::from_str).collect();
    let mode = if matches!(mode, Mode::Read) { "readonly" } else { "readwrite" };
    database.unchecked_ref::<Database>().transaction(&stores, mode, &object(&[("durability", &"strict".into())]))
}

pub async fn result_of(request: &IdbRequest) -> Result<JsValue, JsValue> {
    let settled = Promise::new(&mut |resolve, reject| {
        request.set_onsuccess(Some(&resolve));
        request.set_onerror(Some(&reject));
    });
    match JsFuture::from(settled).await {
        Ok(_) => request.result(),
        Err(_) => Err(request.error()?.into()),
    }
}

/// Over quota, every request succeeds and then the transaction aborts; so only this says that data was saved.
pub async fn completion_of(transaction: &IdbTransaction) -> Result<(), JsValue> {
    let settled = Promise::new(&mut |resolve, reject| {
        transaction.set_oncomplete(Some(&resolve));
        transaction.set_onabort(Some(&reject));
    });
    JsFuture::from(settled).await.map(drop).map_err(|_| transaction.error().into())
}

pub fn storage_error(exception: JsValue) -> Error {
    let [name, message] = ["name", "message"].map(|key| field(&exception, key).as_string().unwrap_or_default());
    if name == "QuotaExceededError" {
        return skep_store::storage_full();
    }
    Error::system(format!("The browser's storage failed: {name} {message}")).with_hint(text!(
        "The browser may be blocking this site's storage. Allow the site to save data, and reload the page.",
        "浏览器可能禁用了本站的存储。请允许本站保存数据，然后刷新页面。"
    ))
}
