//! The two places where a browser keeps a warehouse.

mod database;
mod indexeddb;
mod memory;
mod peers;
mod requests;

use async_trait::async_trait;
use js_sys::{Array, ArrayBuffer};
use skep_error::Result;
use skep_store::{BlockId, Store};
use wasm_bindgen::{JsCast, JsValue};

pub use indexeddb::IndexedDbStore;
pub use memory::{MemoryStore, PageAnswers};

/// A store that can also pass blocks to and from task workers without copying them through wasm memory.
#[async_trait(?Send)]
pub trait BrowserStore: Store {
    /// A copy, which the caller may transfer.
    async fn get_buffer(&self, id: BlockId) -> Result<ArrayBuffer>;

    async fn put_buffer(&self, id: BlockId, bytes: ArrayBuffer) -> Result<()>;
}

/// The API's `StorageNews`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum News {
    Changed,
    Full,
    Failing,
    Saved,
    Cleared,
}

fn tell_page(news: News) {
    crate::page::post("storage", ["changed", "full", "failing", "saved", "cleared"][news as usize].into(), None);
}

fn block_key(id: BlockId) -> JsValue {
    id.to_string().into()
}

fn strings(array: JsValue) -> impl Iterator<Item = String> {
    array.unchecked_into::<Array>().into_iter().map(|item| item.as_string().unwrap_or_default())
}

fn block_ids(keys: JsValue) -> Vec<BlockId> {
    strings(keys).filter_map(|key| key.parse().ok()).collect()
}
