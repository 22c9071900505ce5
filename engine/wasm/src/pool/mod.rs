//! The coordinator's task workers. Blocks pass through here as JavaScript buffers, and never enter its wasm memory.

mod attempt;
mod process;
mod queue;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use async_trait::async_trait;
use futures::channel::oneshot;
use js_sys::Uint8Array;
use skep_error::{Error, Result, text};
use skep_plan::task::{TaskInput, TaskReport, TaskSpec};
use skep_scheduler::Workers;
use skep_store::{BlockId, Buffer, missing_block};
use wasm_bindgen_futures::spawn_local;

use crate::scripts::Sandbox;
use crate::spares::InUse;
use crate::storage::BrowserStore;
use attempt::Ending;
pub use process::{Process, Program};
use queue::{Queue, Subject};

/// For the block caches of all workers together.
const CACHE_BYTES: usize = 512 << 20;
/// Wasm memory never shrinks, so a worker that has outgrown its cache by this much is replaced once it is idle.
const RECYCLE_BYTES: u64 = 384 << 20;

pub struct Pool {
    this: Weak<Self>,
    program: Program,
    store: Rc<dyn BrowserStore>,
    processes: RefCell<Vec<Option<Rc<Process>>>>,
    sandbox: Rc<Sandbox>,
    queue: RefCell<Queue<oneshot::Sender<Seat>>>,
    dispatch_is_due: Cell<bool>,
    cancellations: Cell<u64>,
    /// Each block with the buffer that it shares with the rest of its parcel.
    scratch: RefCell<HashMap<BlockId, (Uint8Array, Rc<InUse>)>>,
}

/// The right to run one task on a worker, until it is dropped.
struct Seat {
    pool: Rc<Pool>,
    worker: usize,
}

impl Pool {
    pub fn new(program: Program, store: Rc<dyn BrowserStore>, first: Rc<Process>, workers: usize) -> Rc<Self> {
        let mut processes = vec![None; workers];
        processes[0] = Some(first);
        Rc::new_cyclic(|this| Self {
            this: this.clone(),
            program,
            store,
            processes: processes.into(),
            sandbox: Rc::default(),
            queue: RefCell::new(Queue::new(workers)),
            dispatch_is_due: Cell::new(false),
            cancellations: Cell::new(0),
            scratch: RefCell::default(),
        })
    }

    /// One of so many `workers`.
    pub fn start_process(program: &Program, workers: usize) -> Result<Rc<Process>> {
        Process::start(program, CACHE_BYTES / workers)
    }

    fn shared(&self) -> Rc<Self> {
        self.this.upgrade().expect("a pool lives in an Rc")
    }

    fn process(&self, worker: usize) -> Result<Rc<Process>> {
        if let Some(process) = self.processes.borrow()[worker].clone().filter(|process| process.is_alive()) {
            return Ok(process);
        }
        let process = Self::start_process(&self.program, self.capacity())?;
        self.processes.borrow_mut()[worker] = Some(process.clone());
        Ok(process)
    }

    /// Waits for the caller to yield, so that all the tasks of a phase are queued before any is placed.
    fn dispatch_soon(&self) {
        if self.dispatch_is_due.replace(true) {
            return;
        }
        let pool = self.shared();
        spawn_local(async move {
            pool.dispatch_is_due.set(false);
            let next = || pool.queue.borrow_mut().assign();
            while let Some((worker, waiting)) = next() {
                // If the task is no longer wanted, the seat is dropped and so freed.
                let _ = waiting.send(Seat { pool: pool.clone(), worker });
            }
        });
    }

    async fn attempt(&self, spec: TaskSpec) -> Result<Ending> {
        let cancellations = self.cancellations.get();
        let (sender, seat) = oneshot::channel();
        self.queue.borrow_mut().push(sender, subject(&spec));
        self.dispatch_soon();
        let seat =
            seat.await.ok().filter(|_| self.cancellations.get() == cancellations).ok_or_else(Error::cancelled)?;

        let process = match spec.program.context.scripts.is_empty() {
            true => self.process(seat.worker)?,
            false => self.sandbox.process(seat.worker, &spec.program),
        };
        Ok(match attempt::run(self, &process, spec).await? {
            Ending::Done(outcome, memory_bytes) => {
                if memory_bytes > (CACHE_BYTES / self.capacity()) as u64 + RECYCLE_BYTES && process.is_idle() {
                    process.terminate("it had grown too large");
                }
                Ending::Done(outcome.map(|report| TaskReport { worker: seat.worker, ..report }), memory_bytes)
            }
            died => died,
        })
    }
}

/// Its first piece of a file.
fn subject(spec: &TaskSpec) -> Option<Subject> {
    let TaskInput::Files { pieces, .. } = &spec.input else { return None };
    let (block, starts) = pieces.first().and_then(|piece| Some((piece.blocks.first()?.id, &piece.starts)))?;
    let words = [block.writer, block.number.into(), starts.as_ref().map_or(0, |starts| starts.start as u64)];
    Some(Subject {
        key: words.into_iter().fold(0, skep_types::bytes::mix),
        is_decoded_once: spec.program.caches_columns,
    })
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.pool.queue.borrow_mut().finished(self.worker);
        self.pool.dispatch_soon();
    }
}

#[async_trait(?Send)]
impl Workers for Pool {
    fn capacity(&self) -> usize {
        self.processes.borrow().len()
    }

    /// A task whose worker dies gets one more try, since another task may have been the cause.
    async fn run(&self, spec: TaskSpec) -> Result<TaskReport> {
        let mut ending = self.attempt(spec.clone()).await?;
        if let Ending::Died(_) = ending {
            ending = self.attempt(spec).await?;
        }
        match ending {
            Ending::Done(outcome, _) => outcome,
            Ending::Died(cause) => {
                Err(Error::runtime(format!("A task's worker failed twice: {cause}")).with_hint(text!(
                    "It ran out of memory, or this is a bug in Skep. Nothing was changed, and the session goes on.",
                    "可能是内存不足，也可能是 Skep 的缺陷。数据未被改动，会话可以继续。"
                )))
            }
        }
    }

    async fn read_scratch(&self, id: BlockId) -> Result<Buffer> {
        self.scratch.borrow().get(&id).map(|(bytes, _)| bytes.to_vec().into()).ok_or_else(|| missing_block(id))
    }

    fn release_scratch(&self, ids: &[BlockId]) {
        for id in ids {
            self.scratch.borrow_mut().remove(id);
        }
    }

    fn cancel(&self) {
        self.cancellations.set(self.cancellations.get() + 1);
        self.queue.borrow_mut().clear();
        self.processes.borrow().iter().flatten().for_each(|process| process.hang_up());
        self.sandbox.cancel();
    }

    fn take_script_log(&self) -> Vec<String> {
        self.sandbox.log.take()
    }
}
