//! In a script's worker: hands batches to www/scripts/runtime.ts.

use std::sync::Arc;

use js_sys::Array;
use skep_functions::scripts::{Invocation, Running, Script};
use skep_types::Column;
use wasm_bindgen::prelude::*;

use super::columns::{Unreadable, pack, unpack};
use super::failure::Failure;

#[wasm_bindgen]
extern "C" {
    type Instance;

    #[wasm_bindgen(js_name = skepOpenScript)]
    fn open_script(name: &str) -> Instance;

    /// What a script throws is not caught: only the worker's `error` event knows the line of a thrown string.
    #[wasm_bindgen(method)]
    fn call(this: &Instance, receiver: &JsValue, method: &str, rows: usize, inputs: Array, outputs: Array) -> Array;
}

pub fn install() {
    skep_functions::scripts::install(open);
}

fn open(script: Arc<Script>) -> Running {
    let instance = open_script(&script.name);
    Box::new(move |Invocation { method, inputs, input_types, rows, output_types }| {
        let inputs = inputs.iter().zip(input_types).map(|(column, ty)| pack(column, ty)).collect();
        let empty = output_types.iter().map(|ty| pack(&Column::all_null(ty, 0), ty)).collect();
        let outputs = instance.call(&JsValue::NULL, method, rows, inputs, empty);
        let columns = outputs.iter().zip(output_types).map(|(packed, ty)| unpack(&packed, ty));
        columns.collect::<Result<_, _>>().map_err(|Unreadable(text, ty)| {
            let text: String = text.chars().take(200).collect();
            let message = format!("{method}() gave \"{text}\", which is not of type {ty}");
            Failure { message, line: None, method: Some(method.into()), call: None }.in_script(&script)
        })
    })
}
