//! What one worker keeps from task to task.

use std::collections::HashMap;
use std::rc::Rc;

use arrow_buffer::Buffer;
use skep_error::Result;
use skep_plan::operator::{OperatorId, OperatorKind};
use skep_plan::task::{TaskInput, TaskSpec};
use skep_store::BlockId;

use crate::Task;
use crate::cache::{Cache, Item, Key};
use crate::input::blocks_ahead;
use crate::operators::HeldTable;

pub struct Worker {
    pub(crate) cache: Cache,
    statement: u64,
    /// The hash tables of the current job's map joins, which all its tasks share.
    pub(crate) held_tables: HashMap<OperatorId, Rc<HeldTable>>,
}

impl Worker {
    /// It caches up to `budget` bytes of blocks and decoded columns.
    pub fn new(budget: usize) -> Self {
        Self { cache: Cache::new(budget), statement: 0, held_tables: HashMap::new() }
    }

    pub fn start(&mut self, spec: TaskSpec) -> Result<Task> {
        if self.statement != spec.program.statement {
            self.statement = spec.program.statement;
            self.held_tables.clear();
        }
        self.held_tables.retain(|id, _| spec.program.operators.iter().any(|operator| operator.id == *id));
        Task::new(spec)
    }

    /// The blocks that the task would ask for if it ran now, in that order, as far as that is known.
    pub fn lacks(&self, spec: &TaskSpec) -> Vec<BlockId> {
        let program = &spec.program;
        let is_built = |side| {
            let mut built = program.operators.iter().filter(|operator| self.held_tables.contains_key(&operator.id));
            self.statement == program.statement
                && built.any(|operator| matches!(&operator.kind, OperatorKind::Join(join) if join.held == side))
        };
        let mut blocks: Vec<BlockId> =
            spec.held.iter().filter(|(side, _)| !is_built(*side)).flat_map(|(_, blocks)| blocks).copied().collect();
        match &spec.input {
            TaskInput::Files { pieces, .. } => {
                blocks.extend(pieces.iter().flat_map(|piece| blocks_ahead(piece, program, &self.cache)));
            }
            TaskInput::Values(_) => {}
            TaskInput::Scratch { blocks: scratch, .. } => blocks.extend(scratch),
        }
        blocks.retain(|&id| !self.holds(id));
        blocks
    }

    pub fn holds(&self, id: BlockId) -> bool {
        self.cache.contains(Key::Block(id))
    }

    /// The block stays at least until the task's next step.
    pub fn provide(&mut self, id: BlockId, bytes: Buffer) {
        self.cache.put(Key::Block(id), Item::Block(bytes));
    }

    /// For scratch, which is read once and so is not kept.
    pub(crate) fn take(&mut self, id: BlockId) -> Option<Buffer> {
        self.cache.block(id).inspect(|_| self.cache.remove(Key::Block(id)))
    }

    /// Moves the bytes of `ids` into `gathered`, as far as they are here. The error is the first that is not.
    pub(crate) fn gather(&mut self, ids: &[BlockId], gathered: &mut Vec<Buffer>) -> Result<Vec<Buffer>, BlockId> {
        for &id in &ids[gathered.len()..] {
            gathered.push(self.cache.block(id).ok_or(id)?);
        }
        Ok(std::mem::take(gathered))
    }
}
