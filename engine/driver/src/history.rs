//! The latest commits, with the blocks that they let go of, so that they can be undone.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use skep_store::{BlockId, Write};

const MAX_STEPS: usize = 100;
/// Of the deleted data and the records that are kept.
const MAX_BYTES: u64 = 128 << 20;

#[derive(Serialize, Deserialize)]
pub struct UndoStep {
    /// That of its [`Receipt`](crate::Receipt).
    pub id: u64,
    pub(crate) writes: Vec<Write>,
    /// No file holds these any more, but they are still in the store.
    pub(crate) blocks: Vec<BlockId>,
    pub(crate) bytes: u64,
}

pub(crate) struct History {
    enabled: bool,
    last_id: u64,
    /// Oldest first, with no gaps up to the present.
    steps: VecDeque<UndoStep>,
}

impl History {
    pub fn new(enabled: bool) -> Self {
        Self { enabled, last_id: 0, steps: VecDeque::new() }
    }

    pub fn resume(&mut self, last_id: u64, steps: Vec<UndoStep>) {
        (self.last_id, self.steps) = (last_id, steps.into());
    }

    pub fn last_id(&self) -> u64 {
        self.last_id
    }

    pub fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    pub fn has_room_for(&self, bytes: u64) -> bool {
        self.enabled && bytes <= MAX_BYTES
    }

    pub fn steps(&self) -> impl DoubleEndedIterator<Item = &UndoStep> {
        self.steps.iter()
    }

    /// Adds a step, and returns the blocks of the old ones that make way for it.
    pub fn push(&mut self, step: UndoStep) -> Vec<BlockId> {
        self.steps.push_back(step);
        let mut expired = Vec::new();
        while self.steps.len() > MAX_STEPS || self.steps().map(|step| step.bytes).sum::<u64>() > MAX_BYTES {
            expired.extend(self.steps.pop_front().into_iter().flat_map(|step| step.blocks));
        }
        expired
    }

    /// Removes the step `first` and all after it, and returns their blocks.
    pub fn remove_from(&mut self, first: u64) -> Vec<BlockId> {
        let kept = self.steps.partition_point(|step| step.id < first);
        self.steps.drain(kept..).flat_map(|step| step.blocks).collect()
    }

    pub fn blocks(&self) -> impl Iterator<Item = BlockId> {
        self.steps().flat_map(|step| &step.blocks).copied()
    }
}
