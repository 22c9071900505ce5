//! The browser host. One module runs in two roles: a coordinator that owns the session, and its task workers.
//!
//! www/loader/worker.ts calls the function for the role, with the message that started the worker.

mod calls;
mod coordinator;
mod files;
mod host;
mod js;
mod keepsake;
mod page;
mod pool;
mod rows;
mod scripts;
mod spares;
mod storage;
mod task_worker;
mod wire;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn coordinate(greeting: JsValue) {
    js::throw_on_panic();
    coordinator::serve(page::decode(greeting));
}

#[wasm_bindgen]
pub fn work(greeting: JsValue) {
    js::throw_on_panic();
    if !js::field(&greeting, "scripts").is_undefined() {
        scripts::install();
    }
    task_worker::serve(js::field(&greeting, "cacheBytes").as_f64().unwrap_or_default() as usize);
}
