//! A task worker: steps one task at a time, and fetches blocks ahead of it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use js_sys::{ArrayBuffer, Date, WebAssembly};
use skep_error::Result;
use skep_executor::{Step, Task, Worker};
use skep_plan::task::{TaskReport, TaskSpec};
use skep_store::{BLOCK_BYTES, BlockId};
use wasm_bindgen::JsCast;

use crate::js::{NextTurn, export_bytes, import_bytes, on_message, scope};
use crate::wire::{Notice, Order, TaskId, pack, unpack};

/// How long to compute before looking for messages.
const TURN_MILLIS: f64 = 3.0;
const PREFETCH_BYTES: usize = 2 * BLOCK_BYTES;
const MOST_PREFETCHED_BLOCKS: usize = 256;

struct TaskWorker {
    executor: Worker,
    /// Only the first runs. The others are here to have their blocks fetched.
    assignments: VecDeque<Assignment>,
    next_turn: NextTurn,
}

struct Assignment {
    id: TaskId,
    /// Until the task starts.
    spec: Option<TaskSpec>,
    task: Option<Task>,
    started: f64,
    /// The block that the task cannot go on without.
    needed: Option<BlockId>,
    not_asked_for: VecDeque<BlockId>,
    /// In the order of use, with their bytes once those have arrived.
    asked_for: VecDeque<(BlockId, Option<ArrayBuffer>)>,
    /// How many blocks to keep asked for. Their sizes are unknown, so it follows the size of the last.
    window: usize,
}

enum Progress {
    Made,
    Waiting,
    Done(TaskReport),
}

pub fn serve(cache_bytes: usize) {
    let worker = Rc::new_cyclic(|this: &Weak<RefCell<TaskWorker>>| {
        let this = this.clone();
        let next_turn = NextTurn::new(move || this.upgrade().expect("the listener owns it").borrow_mut().take_turn());
        RefCell::new(TaskWorker { executor: Worker::new(cache_bytes), assignments: VecDeque::new(), next_turn })
    });
    on_message(&scope(), move |packed| {
        let (order, block) = unpack(packed);
        worker.borrow_mut().obey(order, block);
    })
    .forget();
}

fn notify(task: TaskId, notice: Notice, block: Option<ArrayBuffer>) {
    let packed = pack(&(task, notice), block);
    scope().post_message_with_transfer(&packed, &packed).expect("buffers can be transferred");
}

fn finish(task: TaskId, outcome: Result<TaskReport>) {
    let memory: ArrayBuffer = wasm_bindgen::memory().unchecked_into::<WebAssembly::Memory>().buffer().unchecked_into();
    notify(task, Notice::Done { outcome, memory_bytes: memory.byte_length().into() }, None);
}

impl TaskWorker {
    fn obey(&mut self, order: Order, block: Option<ArrayBuffer>) {
        match order {
            Order::Run(id, spec) => {
                let mut assignment = Assignment::new(id, spec, &self.executor);
                assignment.prefetch(&self.executor);
                self.assignments.push_back(assignment);
            }
            Order::Block(task, id) => {
                let assignment = self.assignments.iter_mut().find(|assignment| assignment.id == task);
                if let Some((assignment, bytes)) = assignment.zip(block) {
                    assignment.receive(id, bytes);
                }
            }
            Order::Fail(task, error) => {
                if let Some(at) = self.assignments.iter().position(|assignment| assignment.id == task) {
                    self.assignments.remove(at);
                    finish(task, Err(error));
                }
            }
            Order::Forget(blocks) => return self.executor.forget(&blocks),
        }
        self.next_turn.request();
    }

    fn take_turn(&mut self) {
        let end = Date::now() + TURN_MILLIS;
        while let Some(assignment) = self.assignments.front_mut() {
            let outcome = match assignment.step(&mut self.executor) {
                Ok(Progress::Made) if Date::now() < end => continue,
                Ok(Progress::Made) => return self.next_turn.request(),
                Ok(Progress::Waiting) => return,
                Ok(Progress::Done(report)) => Ok(report),
                Err(error) => Err(error),
            };
            finish(assignment.id, outcome);
            self.assignments.pop_front();
        }
    }
}

impl Assignment {
    fn new(id: TaskId, spec: TaskSpec, executor: &Worker) -> Self {
        Self {
            id,
            not_asked_for: executor.lacks(&spec).into(),
            spec: Some(spec),
            task: None,
            started: 0.0,
            needed: None,
            asked_for: VecDeque::new(),
            window: PREFETCH_BYTES / BLOCK_BYTES,
        }
    }

    fn step(&mut self, executor: &mut Worker) -> Result<Progress> {
        if let Some(spec) = self.spec.take() {
            self.started = Date::now();
            self.task = Some(executor.start(spec)?);
        }
        if let Some(id) = self.needed {
            let Some(bytes) = self.take_block(id) else { return Ok(Progress::Waiting) };
            self.needed = None;
            executor.provide(id, import_bytes(&bytes));
            self.prefetch(executor);
        }
        match self.task.as_mut().expect("it was started above").step(executor)? {
            Step::NeedBlock(id) => self.needed = Some(id),
            Step::Output { block, bytes, durable } => {
                notify(self.id, Notice::Output { block, durable }, Some(export_bytes(&bytes)));
            }
            Step::Yield => {}
            Step::Done(report) => {
                return Ok(Progress::Done(TaskReport { started: self.started, finished: Date::now(), ..report }));
            }
        }
        Ok(Progress::Made)
    }

    fn prefetch(&mut self, executor: &Worker) {
        let mut wanted = Vec::new();
        while self.asked_for.len() < self.window
            && let Some(id) = self.not_asked_for.pop_front()
        {
            if !executor.holds(id) && self.position(id).is_none() {
                self.asked_for.push_back((id, None));
                wanted.push(id);
            }
        }
        if !wanted.is_empty() {
            notify(self.id, Notice::Want(wanted), None);
        }
    }

    fn receive(&mut self, id: BlockId, bytes: ArrayBuffer) {
        self.window = (PREFETCH_BYTES / (bytes.byte_length() as usize).max(1)).clamp(1, MOST_PREFETCHED_BLOCKS);
        if let Some(at) = self.position(id) {
            self.asked_for[at].1 = Some(bytes);
        }
    }

    /// The bytes, if they are here. If they are not even on their way, asks for them.
    fn take_block(&mut self, id: BlockId) -> Option<ArrayBuffer> {
        let Some(at) = self.position(id) else {
            self.asked_for.push_front((id, None));
            notify(self.id, Notice::Want(vec![id]), None);
            return None;
        };
        let bytes = self.asked_for[at].1.take()?;
        // The task has passed over any that come before it.
        self.asked_for.drain(..=at);
        Some(bytes)
    }

    fn position(&self, id: BlockId) -> Option<usize> {
        self.asked_for.iter().position(|(asked, _)| *asked == id)
    }
}
