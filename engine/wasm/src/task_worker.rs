//! A task worker: steps one task at a time, and fetches blocks ahead of it.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet, VecDeque};
use std::rc::{Rc, Weak};

use js_sys::{ArrayBuffer, Date, WebAssembly};
use skep_error::Result;
use skep_executor::{Step, Task, Worker};
use skep_plan::task::{TaskReport, TaskSpec};
use skep_store::{BLOCK_BYTES, BlockId, Buffer};
use wasm_bindgen::JsCast;

use crate::js::{NextTurn, export_bytes, on_message, scope};
use crate::spares;
use crate::wire::{Notice, Order, PARCEL_BYTES, Parcel, TaskId, pack, unpack};

/// How long to compute before looking for messages.
const TURN_MILLIS: f64 = 3.0;
const PREFETCH_BYTES: usize = 2 * BLOCK_BYTES;
const MOST_PREFETCHED_BLOCKS: usize = 256;
/// Growing wasm memory is slow, and the allocator grows it only by what it needs. Pages cost nothing until they are used.
const FIRST_HEAP_BYTES: usize = 32 << 20;
/// A worker gets more parcels than it sends. The buffers beyond these go back to the coordinator.
const SPARE_BYTES: u32 = 6 << 20;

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
    /// All that it was expected to need, and what it has had.
    lacked: HashSet<BlockId>,
    taken: HashSet<BlockId>,
    not_asked_for: VecDeque<BlockId>,
    /// With their bytes once those have arrived.
    asked_for: HashMap<BlockId, Option<Buffer>>,
    /// How many blocks to keep asked for. Their sizes are unknown, so it follows the size of the last.
    window: usize,
    /// The scratch blocks that it has written and not yet sent, and their bytes.
    unsent: (Vec<(BlockId, u32)>, Vec<u8>),
}

enum Progress {
    Made,
    Waiting,
    Done(TaskReport),
}

pub fn serve(cache_bytes: usize) {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(FIRST_HEAP_BYTES)));
    let worker = Rc::new_cyclic(|this: &Weak<RefCell<TaskWorker>>| {
        let this = this.clone();
        let next_turn = NextTurn::new(move || this.upgrade().expect("the listener owns it").borrow_mut().take_turn());
        RefCell::new(TaskWorker { executor: Worker::new(cache_bytes), assignments: VecDeque::new(), next_turn })
    });
    on_message(&scope(), move |packed| {
        let (task, order, parcel) = unpack(&packed).expect("both ends run the same module");
        worker.borrow_mut().obey(task, order, parcel);
    })
    .forget();
}

fn notify(task: TaskId, notice: &Notice, parcel: Parcel) {
    let mut packed = pack(task, notice, parcel);
    packed.extend(spares::take_beyond(SPARE_BYTES));
    scope().post_message_with_transfer(&packed, &packed).expect("buffers can be transferred");
}

impl TaskWorker {
    fn obey(&mut self, id: TaskId, order: Order, parcel: Parcel) {
        let at = self.assignments.iter().position(|assignment| assignment.id == id);
        match (order, at) {
            (Order::Run(spec), _) => {
                let mut lacked = self.executor.lacks(&spec);
                // What an earlier task brings in will be here, as a block or as a join's table.
                lacked.retain(|block| !self.assignments.iter().any(|earlier| earlier.lacked.contains(block)));
                let mut assignment = Assignment::new(id, spec, lacked);
                assignment.receive(parcel);
                assignment.prefetch(&self.executor);
                self.assignments.push_back(assignment);
            }
            (Order::Read, Some(at)) => self.assignments[at].receive(parcel),
            (Order::Fail(error), Some(at)) => {
                self.assignments.remove(at).into_iter().for_each(|it| it.finish(Err(error.clone())))
            }
            (_, None) => {}
        }
        // An idle worker starts at once. A busy one first reads all its messages, one of which may be a cancel.
        if !self.next_turn.is_requested() {
            self.take_turn();
        }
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
            self.assignments.pop_front().expect("it was just stepped").finish(outcome);
        }
    }
}

impl Assignment {
    fn new(id: TaskId, spec: TaskSpec, lacked: Vec<BlockId>) -> Self {
        Self {
            id,
            lacked: lacked.iter().copied().collect(),
            taken: HashSet::new(),
            not_asked_for: lacked.into(),
            spec: Some(spec),
            task: None,
            started: 0.0,
            needed: None,
            asked_for: HashMap::new(),
            window: PREFETCH_BYTES / BLOCK_BYTES,
            unsent: Default::default(),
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
            executor.provide(id, bytes);
            self.prefetch(executor);
        }
        match self.task.as_mut().expect("it was started above").step(executor)? {
            Step::NeedBlock(id) => self.needed = Some(id),
            Step::Output { block, bytes, durable: true } => {
                notify(self.id, &Notice::Output { durable: true }, Parcel::of_one(block, export_bytes(&bytes)));
            }
            Step::Output { block, bytes, .. } => {
                self.unsent.0.push((block, bytes.len() as u32));
                if self.unsent.1.is_empty() {
                    self.unsent.1 = bytes
                } else {
                    self.unsent.1.extend(bytes)
                }
                if self.unsent.1.len() >= PARCEL_BYTES {
                    notify(self.id, &Notice::Output { durable: false }, self.take_unsent());
                }
            }
            Step::Yield => {}
            Step::Done(report) => {
                return Ok(Progress::Done(TaskReport { started: self.started, finished: Date::now(), ..report }));
            }
        }
        Ok(Progress::Made)
    }

    fn take_unsent(&mut self) -> Parcel {
        let (contents, bytes) = std::mem::take(&mut self.unsent);
        Parcel::export(contents, &bytes)
    }

    fn finish(mut self, outcome: Result<TaskReport>) {
        let memory: ArrayBuffer =
            wasm_bindgen::memory().unchecked_into::<WebAssembly::Memory>().buffer().unchecked_into();
        notify(self.id, &Notice::Done { outcome, memory_bytes: memory.byte_length().into() }, self.take_unsent());
    }

    /// Waits until half the window is free, so that small blocks are asked for many at a time.
    fn prefetch(&mut self, executor: &Worker) {
        self.asked_for.retain(|&id, bytes| bytes.is_none() || !executor.holds(id));
        let mut wanted = Vec::new();
        let is_due = self.asked_for.len() <= self.window / 2;
        while is_due
            && self.asked_for.len() < self.window
            && let Some(id) = self.not_asked_for.pop_front()
        {
            if !self.taken.contains(&id) && !executor.holds(id) && !self.asked_for.contains_key(&id) {
                self.asked_for.insert(id, None);
                wanted.push(id);
            }
        }
        if !wanted.is_empty() {
            notify(self.id, &Notice::Want(wanted), Parcel::default());
        }
    }

    fn receive(&mut self, parcel: Parcel) {
        let Some(largest) = parcel.contents.iter().map(|&(_, length)| length as usize).max() else { return };
        self.window = (PREFETCH_BYTES / largest.max(1)).clamp(2, MOST_PREFETCHED_BLOCKS);
        self.asked_for.extend(parcel.import().map(|(id, bytes)| (id, Some(bytes))));
        parcel.bytes.into_iter().for_each(spares::keep);
    }

    /// The bytes, if they are here. If they are not even on their way, asks for them.
    fn take_block(&mut self, id: BlockId) -> Option<Buffer> {
        let Some(arrival) = self.asked_for.get_mut(&id) else {
            self.asked_for.insert(id, None);
            notify(self.id, &Notice::Want(vec![id]), Parcel::default());
            return None;
        };
        let bytes = arrival.take()?;
        self.asked_for.remove(&id);
        self.taken.insert(id);
        Some(bytes)
    }
}
