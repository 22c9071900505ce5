//! What one worker keeps from task to task.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use arrow_buffer::Buffer;
use skep_error::Result;
use skep_plan::operator::OperatorId;
use skep_plan::task::TaskSpec;
use skep_store::BlockId;

use crate::Task;
use crate::operators::HeldTable;

pub struct Worker {
    budget: usize,
    cached_bytes: usize,
    /// Each with the tick of its last use.
    blocks: HashMap<BlockId, (Buffer, u64)>,
    by_last_use: BTreeMap<u64, BlockId>,
    tick: u64,
    statement: u64,
    /// The hash tables of the current statement's map joins, which all its tasks share.
    pub(crate) held_tables: HashMap<OperatorId, Rc<HeldTable>>,
}

impl Worker {
    /// It caches up to `budget` bytes of blocks, and drops those used longest ago.
    pub fn new(budget: usize) -> Self {
        let (blocks, by_last_use, held_tables) = Default::default();
        Self { budget, cached_bytes: 0, blocks, by_last_use, tick: 0, statement: 0, held_tables }
    }

    pub fn start(&mut self, spec: TaskSpec) -> Result<Task> {
        if self.statement != spec.program.statement {
            self.statement = spec.program.statement;
            self.held_tables.clear();
        }
        Task::new(spec)
    }

    pub fn holds(&self, id: BlockId) -> bool {
        self.blocks.contains_key(&id)
    }

    /// The block stays at least until the next one is provided, whatever the budget.
    pub fn provide(&mut self, id: BlockId, bytes: Buffer) {
        self.forget(&[id]);
        while self.cached_bytes + bytes.len() > self.budget
            && let Some(&oldest) = self.by_last_use.values().next()
        {
            self.forget(&[oldest]);
        }
        self.tick += 1;
        self.cached_bytes += bytes.len();
        self.blocks.insert(id, (bytes, self.tick));
        self.by_last_use.insert(self.tick, id);
    }

    pub fn forget(&mut self, ids: &[BlockId]) {
        for (bytes, tick) in ids.iter().filter_map(|id| self.blocks.remove(id)) {
            self.cached_bytes -= bytes.len();
            self.by_last_use.remove(&tick);
        }
    }

    /// Moves the bytes of `ids` into `gathered`, as far as they are here. The error is the first that is not.
    pub(crate) fn gather(&mut self, ids: &[BlockId], gathered: &mut Vec<Buffer>) -> Result<Vec<Buffer>, BlockId> {
        for &id in &ids[gathered.len()..] {
            let bytes = self.blocks.get(&id).ok_or(id)?.0.clone();
            self.provide(id, bytes.clone());
            gathered.push(bytes);
        }
        Ok(std::mem::take(gathered))
    }
}
