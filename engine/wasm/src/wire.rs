//! What the coordinator and a task worker say to each other: `[postcard bytes, a block or nothing]`, both transferred.

use js_sys::{Array, ArrayBuffer};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use skep_error::{Error, Result};
use skep_plan::task::{TaskReport, TaskSpec};
use skep_store::BlockId;
use wasm_bindgen::{JsCast, JsValue};

use crate::js::{export_bytes, import_bytes};

pub type TaskId = u32;

#[derive(Serialize, Deserialize)]
pub enum Order {
    Run(TaskId, TaskSpec),
    /// Comes with the block's bytes.
    Block(TaskId, BlockId),
    /// Ends the task with this error, whether or not it has started.
    Fail(TaskId, Error),
    Forget(Vec<BlockId>),
}

#[derive(Serialize, Deserialize)]
pub enum Notice {
    Want(Vec<BlockId>),
    /// Comes with the block's bytes.
    Output {
        block: BlockId,
        durable: bool,
    },
    /// Always the last word about a task.
    Done {
        outcome: Result<TaskReport>,
        memory_bytes: u64,
    },
}

/// The array is both the message and its transfer list.
pub fn pack(message: &impl Serialize, block: Option<ArrayBuffer>) -> Array {
    let encoded = postcard::to_allocvec(message).expect("tasks and reports are plain data");
    [export_bytes(&encoded)].into_iter().chain(block).collect()
}

pub fn unpack<Message: DeserializeOwned>(packed: JsValue) -> (Message, Option<ArrayBuffer>) {
    let packed: Array = packed.unchecked_into();
    let message = postcard::from_bytes(&import_bytes(packed.get(0).unchecked_ref()));
    (message.expect("both ends run the same module"), packed.get(1).dyn_into().ok())
}
