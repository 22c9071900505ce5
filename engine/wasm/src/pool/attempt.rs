//! One try at a task on a worker: sends it the blocks that it wants, and keeps those that it writes.

use std::rc::Rc;

use futures::StreamExt;
use futures::stream::FuturesOrdered;
use js_sys::Uint8Array;
use skep_error::{Error, Result};
use skep_plan::operator::HeldSide;
use skep_plan::task::{TaskInput, TaskReport, TaskSpec};
use skep_scheduler::Workers;
use skep_store::BlockId;
use wasm_bindgen_futures::spawn_local;

use super::process::News;
use super::{Pool, Process};
use crate::spares::InUse;
use crate::storage::BrowserStore;
use crate::wire::{Notice, Order, PARCEL_BYTES, Parcel, TaskId};

/// A block of a file that is smaller than this is worth copying into a parcel with others.
const SMALL_BLOCK_BYTES: u32 = 64 << 10;

pub enum Ending {
    /// With the size of the worker's memory.
    Done(Result<TaskReport>, u64),
    Died(String),
}

/// Dropping it before it is done stops the task, and frees the scratch blocks that it wrote.
struct Attempt<'a> {
    pool: &'a Pool,
    process: &'a Rc<Process>,
    task: TaskId,
    scratch: Vec<BlockId>,
}

pub async fn run(pool: &Pool, process: &Rc<Process>, spec: TaskSpec) -> Result<Ending> {
    let cancellations = pool.cancellations.get();
    let first_blocks = first_scratch(pool, process, &spec);
    let (task, mut news) = process.run(spec, first_blocks);
    let mut attempt = Attempt { pool, process, task, scratch: Vec::new() };
    while let Some(news) = news.next().await.filter(|_| pool.cancellations.get() == cancellations) {
        match news {
            News::Notice(Notice::Want(blocks), _) => attempt.send(blocks),
            News::Notice(Notice::Output { durable: true }, Parcel { contents, bytes }) => {
                pool.store.put_buffer(contents[0].0, bytes.expect("an output comes with its bytes")).await?;
            }
            News::Notice(Notice::Output { durable: false }, parcel) => attempt.keep(&parcel),
            News::Notice(Notice::Done { outcome, memory_bytes }, parcel) => {
                if outcome.is_ok() {
                    attempt.keep(&parcel);
                    attempt.scratch.clear();
                }
                return Ok(Ending::Done(outcome, memory_bytes));
            }
            News::Died(cause) => return Ok(Ending::Died(cause)),
        }
    }
    Err(Error::cancelled())
}

/// The scratch that the task is sure to ask for first, which saves it the asking.
fn first_scratch(pool: &Pool, process: &Process, spec: &TaskSpec) -> Parcel {
    // A worker keeps the tables of a map join from one task of a phase to the next.
    let held =
        spec.held.iter().filter(|(side, _)| matches!(side, HeldSide::Shuffled(_)) || !process.has_run(&spec.program));
    let input = if let TaskInput::Scratch { blocks, .. } = &spec.input { &blocks[..] } else { &[] };
    let (scratch, mut size) = (pool.scratch.borrow(), 0);
    let blocks =
        held.flat_map(|(_, blocks)| blocks).chain(input).filter_map(|id| Some((*id, scratch.get(id)?.0.clone())));
    let fits = |(_, bytes): &(BlockId, Uint8Array)| {
        size += bytes.length() as usize;
        size <= 4 * PARCEL_BYTES
    };
    Parcel::copy_of(&blocks.take_while(fits).collect::<Vec<_>>())
}

impl Attempt<'_> {
    fn send(&self, mut ids: Vec<BlockId>) {
        let mut sender = Sender { process: self.process.clone(), task: self.task, blocks: Vec::new(), size: 0 };
        let scratch = self.pool.scratch.borrow();
        ids.retain(|id| scratch.get(id).map(|(bytes, _)| sender.add(*id, bytes.clone())).is_none());
        sender.flush();
        if !ids.is_empty() {
            spawn_local(sender.send_stored(self.pool.store.clone(), ids));
        }
    }

    fn keep(&mut self, parcel: &Parcel) {
        let Some(buffer) = parcel.bytes.clone().map(InUse).map(Rc::new) else { return };
        self.pool.scratch.borrow_mut().extend(parcel.views().map(|(id, bytes)| (id, (bytes, buffer.clone()))));
        self.scratch.extend(parcel.contents.iter().map(|(id, _)| id));
    }
}

impl Drop for Attempt<'_> {
    fn drop(&mut self) {
        self.process.stop(self.task);
        self.pool.release_scratch(&self.scratch);
    }
}

/// Copies blocks into parcels for a task.
struct Sender {
    process: Rc<Process>,
    task: TaskId,
    blocks: Vec<(BlockId, Uint8Array)>,
    size: usize,
}

impl Sender {
    fn add(&mut self, id: BlockId, bytes: Uint8Array) {
        self.size += bytes.length() as usize;
        self.blocks.push((id, bytes));
        if self.size >= PARCEL_BYTES {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if !self.blocks.is_empty() {
            self.process.order(self.task, &Order::Read, Parcel::copy_of(&std::mem::take(&mut self.blocks)));
            self.size = 0;
        }
    }

    async fn send_stored(mut self, store: Rc<dyn BrowserStore>, ids: Vec<BlockId>) {
        let mut reads: FuturesOrdered<_> = ids.iter().map(|&id| store.get_buffer(id)).collect();
        for &id in &ids {
            match reads.next().await.expect("there is a read for each id") {
                Ok(bytes) if bytes.byte_length() < SMALL_BLOCK_BYTES => self.add(id, Uint8Array::new(&bytes)),
                Ok(bytes) => self.process.order(self.task, &Order::Read, Parcel::of_one(id, bytes)),
                Err(error) => return self.process.order(self.task, &Order::Fail(error), Parcel::default()),
            }
        }
        self.flush();
    }
}
