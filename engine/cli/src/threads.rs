//! The native pool of task workers.

use std::cell::Cell;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use async_trait::async_trait;
use futures::channel::oneshot;
use skep_driver::{Cancel, Clock};
use skep_error::{Error, Result};
use skep_executor::{Step, Worker};
use skep_plan::task::{TaskReport, TaskSpec};
use skep_scheduler::Workers;
use skep_store::{BlockId, Buffer, missing_block};

use crate::host::SystemClock;
use crate::store::{Blocks, locked};

/// For each thread.
const CACHE_BYTES: usize = 256 << 20;
const STACK_BYTES: usize = 8 << 20;

pub struct Threads {
    shared: Arc<Shared>,
    queue: mpsc::Sender<Order>,
    capacity: usize,
    started: Cell<usize>,
    unfinished: Cell<usize>,
}

struct Shared {
    orders: Mutex<mpsc::Receiver<Order>>,
    blocks: Arc<Blocks>,
    scratch: Mutex<HashMap<BlockId, Buffer>>,
    /// How many times the scheduler has cancelled. A task that was ordered before the last time is cancelled.
    cancels: AtomicU64,
    user_cancel: Cancel,
}

struct Order {
    task: TaskSpec,
    cancels: u64,
    reply: oneshot::Sender<Result<TaskReport>>,
}

impl Threads {
    /// Starts no thread until there is a task for it.
    pub fn new(blocks: Arc<Blocks>, user_cancel: Cancel) -> Self {
        let (queue, orders) = mpsc::channel();
        let shared =
            Shared { orders: orders.into(), blocks, scratch: Mutex::default(), cancels: 0.into(), user_cancel };
        let capacity = thread::available_parallelism().map_or(1, usize::from);
        Self { shared: Arc::new(shared), queue, capacity, started: 0.into(), unfinished: 0.into() }
    }
}

#[async_trait(?Send)]
impl Workers for Threads {
    fn capacity(&self) -> usize {
        self.capacity
    }

    async fn run(&self, task: TaskSpec) -> Result<TaskReport> {
        let number = self.started.get();
        if number < self.capacity && number <= self.unfinished.get() {
            let shared = self.shared.clone();
            let spawned = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || shared.serve(number));
            spawned.map_err(|cause| Error::system(format!("Could not start a thread: {cause}")))?;
            self.started.set(number + 1);
        }
        let (reply, answer) = oneshot::channel();
        let order = Order { task, cancels: self.shared.cancels.load(Ordering::Relaxed), reply };
        self.queue.send(order).expect("the pool holds the receiver");
        self.unfinished.update(|count| count + 1);
        let result = answer.await.expect("each order is answered");
        self.unfinished.update(|count| count - 1);
        result
    }

    async fn read_scratch(&self, block: BlockId) -> Result<Buffer> {
        locked(&self.shared.scratch).get(&block).cloned().ok_or_else(|| missing_block(block))
    }

    fn release_scratch(&self, blocks: &[BlockId]) {
        let mut scratch = locked(&self.shared.scratch);
        for block in blocks {
            scratch.remove(block);
        }
    }

    fn cancel(&self) {
        self.shared.cancels.fetch_add(1, Ordering::Relaxed);
    }
}

impl Shared {
    fn serve(&self, number: usize) {
        self.user_cancel.interrupt_this_thread();
        let mut worker = Worker::new(CACHE_BYTES);
        loop {
            let Ok(Order { task, cancels, reply }) = locked(&self.orders).recv() else { return };
            let (writer, started) = (task.writer, SystemClock.now_millis());
            let result = catch_unwind(AssertUnwindSafe(|| self.run(task, cancels, &mut worker))).unwrap_or_else(|_| {
                worker = Worker::new(CACHE_BYTES);
                Err(Error::system("A worker crashed, which is a bug in Skep. Nothing was changed"))
            });
            if result.is_err() {
                locked(&self.scratch).retain(|block, _| block.writer != writer);
            }
            let finished = SystemClock.now_millis();
            drop(reply.send(result.map(|report| TaskReport { worker: number, started, finished, ..report })));
        }
    }

    fn run(&self, spec: TaskSpec, cancels: u64, worker: &mut Worker) -> Result<TaskReport> {
        let mut task = worker.start(spec)?;
        while self.cancels.load(Ordering::Relaxed) == cancels && !self.user_cancel.is_requested() {
            match task.step(worker)? {
                Step::NeedBlock(block) => {
                    let scratch = locked(&self.scratch).get(&block).cloned();
                    worker.provide(block, scratch.map_or_else(|| self.blocks.get(block), Ok)?);
                }
                Step::Output { block, bytes, durable: true } => self.blocks.put(block, bytes.into())?,
                Step::Output { block, bytes, .. } => drop(locked(&self.scratch).insert(block, bytes.into())),
                Step::Yield => {}
                Step::Done(report) => return Ok(report),
            }
        }
        Err(Error::cancelled())
    }
}
