//! What the coordinator and a task worker say to each other: `[postcard bytes, the bytes of a parcel or nothing]`.
//!
//! A message costs as much as some thousands of rows, so blocks travel together, and with whatever else is being said.

use js_sys::{Array, ArrayBuffer, Uint8Array};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use skep_error::{Error, Result};
use skep_plan::task::{TaskReport, TaskSpec};
use skep_store::{BlockId, Buffer};
use wasm_bindgen::{JsCast, JsValue};

use crate::js::{export_bytes, import_bytes};

pub type TaskId = u32;

/// Blocks are gathered into a parcel up to about this size.
pub const PARCEL_BYTES: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
pub enum Order {
    /// Comes with some of the scratch that the task reads.
    Run(TaskSpec),
    /// Comes with blocks that it wanted.
    Read,
    /// Ends the task with this error, whether or not it has started.
    Fail(Error),
}

#[derive(Serialize, Deserialize)]
pub enum Notice {
    Want(Vec<BlockId>),
    /// Comes with scratch blocks, or with one block of a file.
    Output {
        durable: bool,
    },
    /// Always the last word about a task. Comes with the rest of its scratch.
    Done {
        outcome: Result<TaskReport>,
        memory_bytes: u64,
    },
}

/// Blocks end to end, outside wasm memory.
#[derive(Default)]
pub struct Parcel {
    /// Each with its length.
    pub contents: Vec<(BlockId, u32)>,
    pub bytes: Option<ArrayBuffer>,
}

impl Parcel {
    pub fn of_one(id: BlockId, bytes: ArrayBuffer) -> Self {
        Self { contents: vec![(id, bytes.byte_length())], bytes: Some(bytes) }
    }

    pub fn copy_of(blocks: &[(BlockId, Uint8Array)]) -> Self {
        let contents: Vec<_> = blocks.iter().map(|(id, bytes)| (*id, bytes.length())).collect();
        if contents.is_empty() {
            return Self::default();
        }
        let all = Uint8Array::new_with_length(contents.iter().map(|(_, length)| length).sum());
        blocks.iter().zip(ranges(&contents)).for_each(|((_, bytes), (_, start, _))| all.set(bytes, start));
        Self { contents, bytes: Some(all.buffer()) }
    }

    /// Each block where it lies.
    pub fn views(&self) -> impl Iterator<Item = (BlockId, Uint8Array)> {
        let view = |bytes, (id, start, length)| (id, Uint8Array::new_with_byte_offset_and_length(bytes, start, length));
        self.bytes.iter().flat_map(move |bytes| ranges(&self.contents).map(move |range| view(bytes, range)))
    }

    /// Each block, copied into wasm memory.
    pub fn import(&self) -> impl Iterator<Item = (BlockId, Buffer)> {
        let all = self.bytes.as_ref().map(import_bytes).unwrap_or_default();
        ranges(&self.contents)
            .map(move |(id, start, length)| (id, all.slice_with_length(start as usize, length as usize)))
    }
}

fn ranges(contents: &[(BlockId, u32)]) -> impl Iterator<Item = (BlockId, u32, u32)> {
    contents.iter().scan(0, |end, &(id, length)| Some((id, std::mem::replace(end, *end + length), length)))
}

/// The array is both the message and its transfer list.
pub fn pack(task: TaskId, message: &impl Serialize, Parcel { contents, bytes }: Parcel) -> Array {
    let encoded = postcard::to_allocvec(&(task, message, contents)).expect("tasks and reports are plain data");
    [export_bytes(&encoded)].into_iter().chain(bytes).collect()
}

/// `None` if it is not what [`pack`] makes.
pub fn unpack<Message: DeserializeOwned>(packed: &JsValue) -> Option<(TaskId, Message, Parcel)> {
    let packed: &Array = packed.dyn_ref()?;
    let (task, message, contents) = postcard::from_bytes(&import_bytes(packed.get(0).dyn_ref()?)).ok()?;
    let parcel = Parcel { contents, bytes: packed.get(1).dyn_into().ok() };
    let listed: u64 = parcel.contents.iter().map(|&(_, length)| u64::from(length)).sum();
    (listed == parcel.bytes.as_ref().map_or(0, |bytes| bytes.byte_length().into())).then_some((task, message, parcel))
}
