//! What the coordinator and a task worker say to each other: `[postcard bytes, a parcel's bytes if any, ..spares]`.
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
use crate::spares;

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
    /// Other bytes may follow the blocks.
    pub bytes: Option<ArrayBuffer>,
}

impl Parcel {
    pub fn of_one(id: BlockId, bytes: ArrayBuffer) -> Self {
        Self { contents: vec![(id, bytes.byte_length())], bytes: Some(bytes) }
    }

    pub fn copy_of(blocks: &[(BlockId, Uint8Array)]) -> Self {
        let contents = blocks.iter().map(|(id, bytes)| (*id, bytes.length())).collect();
        Self::filled(contents, |all, contents| {
            blocks.iter().zip(ranges(contents)).for_each(|((_, bytes), (_, start, _))| all.set(bytes, start));
        })
    }

    /// Copies out of wasm memory.
    pub fn export(contents: Vec<(BlockId, u32)>, bytes: &[u8]) -> Self {
        Self::filled(contents, |all, _| all.copy_from(bytes))
    }

    fn filled(contents: Vec<(BlockId, u32)>, fill: impl FnOnce(Uint8Array, &[(BlockId, u32)])) -> Self {
        let mut parcel = Self { contents, bytes: None };
        parcel.bytes = (!parcel.contents.is_empty()).then(|| spares::take(parcel.length()));
        if let Some(all) = parcel.all() {
            fill(all, &parcel.contents);
        }
        parcel
    }

    fn length(&self) -> u32 {
        self.contents.iter().map(|(_, length)| length).sum()
    }

    fn all(&self) -> Option<Uint8Array> {
        Some(Uint8Array::new_with_byte_offset_and_length(self.bytes.as_ref()?, 0, self.length()))
    }

    /// Without what follows the blocks, which is left over from other parcels.
    pub fn trimmed(self) -> Self {
        let length = self.length();
        let trim = |all: ArrayBuffer| if all.byte_length() == length { all } else { all.slice_with_end(0, length) };
        Self { bytes: self.bytes.map(trim), ..self }
    }

    /// Each block where it lies.
    pub fn views(&self) -> impl Iterator<Item = (BlockId, Uint8Array)> {
        let view = |bytes, (id, start, length)| (id, Uint8Array::new_with_byte_offset_and_length(bytes, start, length));
        self.bytes.iter().flat_map(move |bytes| ranges(&self.contents).map(move |range| view(bytes, range)))
    }

    /// Each block, copied into wasm memory.
    pub fn import(&self) -> impl Iterator<Item = (BlockId, Buffer)> {
        let all = Buffer::from_vec(self.all().map(|all| all.to_vec()).unwrap_or_default());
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
    let mut parcel = Parcel { contents, bytes: None };
    if !parcel.contents.is_empty() {
        let listed: u64 = parcel.contents.iter().map(|&(_, length)| u64::from(length)).sum();
        parcel.bytes =
            Some(packed.get(1).dyn_into::<ArrayBuffer>().ok().filter(|bytes| listed <= bytes.byte_length().into())?);
    }
    Some((task, message, parcel))
}

/// The buffers that follow `parcel` in its message.
pub fn spares_of(packed: &JsValue, parcel: &Parcel) -> impl Iterator<Item = ArrayBuffer> + use<> {
    let items = packed.unchecked_ref::<Array>().to_vec();
    items.into_iter().skip(1 + usize::from(parcel.bytes.is_some())).map(JsCast::unchecked_into)
}
