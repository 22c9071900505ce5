//! Tells an embedding page how a run ended.

use js_sys::Array;
use skep_protocol::{Arrangement, Failure, Reply, Request, ResultSummary, Window};
use wasm_bindgen::JsValue;

use crate::bridge::object;
use crate::env::Env;

const MOST_ROWS: u32 = 1000;

/// `result` is that of the last statement that had one.
pub async fn ran(env: &Env, script: &str, result: Option<ResultSummary>, failure: Option<Failure>) {
    if env.place.embedder.is_none() {
        return;
    }
    let (columns, rows) = (Array::new(), Array::new());
    let result = result.filter(|_| failure.is_none());
    if let Some(result) = &result {
        for column in &result.columns {
            columns
                .push(&object(&[("name", &column.name.as_str().into()), ("type", &column.hive_type.as_str().into())]));
        }
        let window = Window { rows: 0..result.rows.min(MOST_ROWS), columns: 0..columns.length() };
        let request = Request::Rows { result: result.id, arrangement: Arrangement::default(), window };
        if let Ok(Reply::Rows(found)) = env.engine.ask(&request).await {
            for row in found.cells {
                rows.push(&row.into_iter().map(|cell| cell.map_or(JsValue::NULL, JsValue::from)).collect::<Array>());
            }
        }
    }
    let details = [
        ("script", &script.into()),
        ("columns", columns.as_ref()),
        ("rows", rows.as_ref()),
        ("rowCount", &result.map_or(0, |result| result.rows).into()),
        ("error", &failure.map_or(JsValue::NULL, |failure| failure.line.into())),
    ];
    env.place.tell("result", &details);
}
