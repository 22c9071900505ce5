//! The coordinator's task workers. Blocks pass through here as JavaScript buffers, and never enter its wasm memory.

mod process;
mod queue;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use async_trait::async_trait;
use futures::StreamExt;
use futures::channel::oneshot;
use js_sys::ArrayBuffer;
use skep_error::{Error, Result, text};
use skep_plan::task::{TaskReport, TaskSpec};
use skep_scheduler::Workers;
use skep_store::{BlockId, Buffer, missing_block};
use wasm_bindgen_futures::spawn_local;

use crate::js::import_bytes;
use crate::scripts::Sandbox;
use crate::storage::BrowserStore;
use crate::wire::{Notice, Order, TaskId};
use process::News;
pub use process::{Process, Program};
use queue::Queue;

/// For the block caches of all workers together.
const CACHE_BYTES: usize = 1 << 30;
const MOST_CACHE_BYTES_PER_WORKER: usize = 512 << 20;
/// Wasm memory never shrinks, so a worker that has outgrown its cache by this much is replaced once it is idle.
const RECYCLE_BYTES: u64 = 768 << 20;

pub struct Pool {
    this: Weak<Self>,
    program: Program,
    store: Rc<dyn BrowserStore>,
    processes: RefCell<Vec<Option<Rc<Process>>>>,
    sandbox: Rc<Sandbox>,
    queue: RefCell<Queue<oneshot::Sender<Seat>>>,
    dispatch_is_due: Cell<bool>,
    cancellations: Cell<u64>,
    scratch: RefCell<HashMap<BlockId, ArrayBuffer>>,
}

/// The right to run one task on a worker, until it is dropped.
struct Seat {
    pool: Rc<Pool>,
    worker: usize,
}

/// A task on a worker. Dropping it before it is done stops it, and frees the scratch blocks that it wrote.
struct Attempt<'a> {
    pool: &'a Pool,
    process: Rc<Process>,
    task: TaskId,
    scratch: Vec<BlockId>,
}

enum Ending {
    Done(TaskReport),
    Died(String),
}

impl Pool {
    pub fn new(program: Program, store: Rc<dyn BrowserStore>, workers: usize) -> Rc<Self> {
        Rc::new_cyclic(|this| Self {
            this: this.clone(),
            program,
            store,
            processes: RefCell::new(vec![None; workers]),
            sandbox: Rc::default(),
            queue: RefCell::new(Queue::new(workers)),
            dispatch_is_due: Cell::new(false),
            cancellations: Cell::new(0),
            scratch: RefCell::default(),
        })
    }

    /// Starts the first worker, which even the smallest query needs.
    pub fn warm_up(&self) -> Result<()> {
        self.process(0).map(drop)
    }

    fn shared(&self) -> Rc<Self> {
        self.this.upgrade().expect("a pool lives in an Rc")
    }

    fn cache_bytes(&self) -> usize {
        (CACHE_BYTES / self.capacity()).min(MOST_CACHE_BYTES_PER_WORKER)
    }

    fn process(&self, worker: usize) -> Result<Rc<Process>> {
        if let Some(process) = self.processes.borrow()[worker].clone().filter(|process| process.is_alive()) {
            return Ok(process);
        }
        let process = Process::start(&self.program, self.cache_bytes())?;
        self.queue.borrow_mut().blocks_held_by(worker).clear();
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
        self.queue.borrow_mut().push(sender, &spec.blocks());
        self.dispatch_soon();
        let seat =
            seat.await.ok().filter(|_| self.cancellations.get() == cancellations).ok_or_else(Error::cancelled)?;

        let process = match spec.program.context.scripts.is_empty() {
            true => self.process(seat.worker)?,
            false => self.sandbox.process(seat.worker, &spec.program),
        };
        let (task, mut news) = process.run(spec);
        let mut attempt = Attempt { pool: self, process, task, scratch: Vec::new() };
        while let Some(news) = news.next().await.filter(|_| self.cancellations.get() == cancellations) {
            match news {
                News::Notice(Notice::Want(blocks), _) => {
                    blocks.into_iter().for_each(|id| attempt.send(seat.worker, id))
                }
                News::Notice(Notice::Output { block, durable }, bytes) => {
                    attempt.keep(block, bytes.expect("an output comes with its bytes"), durable).await?;
                }
                News::Notice(Notice::Done { outcome, memory_bytes }, _) => {
                    if memory_bytes > self.cache_bytes() as u64 + RECYCLE_BYTES && attempt.process.is_idle() {
                        attempt.process.terminate("it had grown too large");
                    }
                    let report = outcome?;
                    attempt.scratch.clear();
                    return Ok(Ending::Done(TaskReport { worker: seat.worker, ..report }));
                }
                News::Died(cause) => return Ok(Ending::Died(cause)),
            }
        }
        Err(Error::cancelled())
    }
}

impl Attempt<'_> {
    fn send(&self, worker: usize, id: BlockId) {
        let Self { pool, task, .. } = *self;
        pool.queue.borrow_mut().blocks_held_by(worker).insert(id);
        if let Some(bytes) = pool.scratch.borrow().get(&id) {
            // A copy, as other tasks may read it too.
            return self.process.order(&Order::Block(task, id), Some(bytes.slice(0)));
        }
        let (store, process) = (pool.store.clone(), self.process.clone());
        spawn_local(async move {
            match store.get_buffer(id).await {
                Ok(bytes) => process.order(&Order::Block(task, id), Some(bytes)),
                Err(error) => process.order(&Order::Fail(task, error), None),
            }
        });
    }

    async fn keep(&mut self, id: BlockId, bytes: ArrayBuffer, durable: bool) -> Result<()> {
        if durable {
            return self.pool.store.put_buffer(id, bytes).await;
        }
        self.pool.scratch.borrow_mut().insert(id, bytes);
        self.scratch.push(id);
        Ok(())
    }
}

impl Drop for Attempt<'_> {
    fn drop(&mut self) {
        self.process.stop(self.task);
        self.pool.release_scratch(&self.scratch);
    }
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
            Ending::Done(report) => Ok(report),
            Ending::Died(cause) => {
                Err(Error::runtime(format!("A task's worker failed twice: {cause}")).with_hint(text!(
                    "It ran out of memory, or this is a bug in Skep. Nothing was changed, and the session goes on.",
                    "可能是内存不足，也可能是 Skep 的缺陷。数据未被改动，会话可以继续。"
                )))
            }
        }
    }

    async fn read_scratch(&self, id: BlockId) -> Result<Buffer> {
        self.scratch.borrow().get(&id).map(import_bytes).ok_or_else(|| missing_block(id))
    }

    fn release_scratch(&self, ids: &[BlockId]) {
        for id in ids {
            self.scratch.borrow_mut().remove(id);
        }
        let mut queue = self.queue.borrow_mut();
        for (worker, process) in self.processes.borrow().iter().enumerate() {
            let held = queue.blocks_held_by(worker);
            let stale: Vec<BlockId> = ids.iter().copied().filter(|id| held.remove(id)).collect();
            if let Some(process) = process.as_ref().filter(|_| !stale.is_empty()) {
                process.order(&Order::Forget(stale), None);
            }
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
