//! A host for tests: it runs tasks in line, and its clock stands still, so every run is the same.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use async_trait::async_trait;
use skep_driver::{Cancel, Clock, Host};
use skep_error::{Error, Result};
use skep_executor::{Step, Worker};
use skep_plan::task::{TaskReport, TaskSpec};
use skep_scheduler::Workers;
use skep_store::{BlockId, Buffer, Store, missing_block};

/// Sessions that share a store need a different `hour` each.
///
/// After `patience` chances to cancel, whether between a task's steps or at the session's checkpoints, it takes the next.
pub fn host(store: Rc<dyn Store>, hour: u32, patience: u64) -> Host {
    let cancel = Cancel::default();
    let clock = Rc::new(StoppedClock { hour, patience, chances: Cell::new(0), cancel: cancel.clone() });
    let workers = Rc::new(InlineWorkers { store: store.clone(), clock: clock.clone(), scratch: RefCell::default() });
    Host { store, workers, clock, disk: None, seed: u64::from(hour) << 32, cancel, keeps_history: false }
}

struct StoppedClock {
    hour: u32,
    patience: u64,
    chances: Cell<u64>,
    cancel: Cancel,
}

#[async_trait(?Send)]
impl Clock for StoppedClock {
    fn now_millis(&self) -> f64 {
        1.7e12 + f64::from(self.hour) * 3.6e6
    }

    async fn breathe(&self) {
        if self.chances.replace(self.chances.get() + 1) == self.patience {
            self.chances.set(0);
            self.cancel.request();
        }
    }
}

struct InlineWorkers {
    store: Rc<dyn Store>,
    clock: Rc<StoppedClock>,
    scratch: RefCell<HashMap<BlockId, Buffer>>,
}

#[async_trait(?Send)]
impl Workers for InlineWorkers {
    fn capacity(&self) -> usize {
        1
    }

    async fn run(&self, spec: TaskSpec) -> Result<TaskReport> {
        let mut worker = Worker::new(1 << 28);
        let mut task = worker.start(spec)?;
        while !self.clock.cancel.is_requested() {
            match task.step(&mut worker)? {
                Step::NeedBlock(id) => match self.read_scratch(id).await {
                    Ok(bytes) => worker.provide(id, bytes),
                    Err(_) => worker.provide(id, self.store.get_block(id).await?),
                },
                Step::Output { block, bytes, durable: true } => {
                    self.store.put_block(block, Buffer::from_vec(bytes)).await?
                }
                Step::Output { block, bytes, .. } => {
                    drop(self.scratch.borrow_mut().insert(block, Buffer::from_vec(bytes)))
                }
                Step::Yield => {}
                Step::Done(report) => return Ok(report),
            }
            self.clock.breathe().await;
        }
        Err(Error::cancelled())
    }

    async fn read_scratch(&self, block: BlockId) -> Result<Buffer> {
        self.scratch.borrow().get(&block).cloned().ok_or_else(|| missing_block(block))
    }

    fn release_scratch(&self, blocks: &[BlockId]) {
        self.scratch.borrow_mut().retain(|id, _| !blocks.contains(id));
    }

    /// No task is ever left running when this could be called.
    fn cancel(&self) {}
}
