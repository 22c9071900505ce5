//! How many reducers a job has, and how their work is cut into tasks.

use std::collections::{BTreeMap, HashMap};

use skep_plan::jobs::{Reduce, ReduceOrder};
use skep_plan::task::Routing;
use skep_settings::{Settings, keys};
use skep_store::{Block, BlockId};

use crate::Route;
use crate::splits::pack;

/// The most parts that one reducer's work is cut into.
const MAX_PARTS: u64 = 16;
/// More reducers than this would only make that many empty files.
pub const MAX_REDUCERS: u32 = 100_000;

pub struct Shuffle {
    pub reducers: u32,
    /// Hive's log line on how that number came about.
    pub reason: String,
    pub routing: Routing,
    pub is_sorted: bool,
    /// In the order of the map tasks.
    pub sent: Vec<(Route, Block)>,
    /// What each mapper reads, if the shuffle is to be traced.
    pub splits: Vec<Vec<(String, u64)>>,
    task_bytes: u64,
    /// By part, then by tag.
    blocks: BTreeMap<(u32, usize), Vec<Block>>,
}

/// The blocks of each tag, for one task of this reducer.
pub type ReduceInput = (usize, Vec<Vec<BlockId>>);

impl Shuffle {
    pub fn new(reduce: &Reduce, input_bytes: u64, task_bytes: u64, settings: &Settings) -> Self {
        let (reducers, reason) = match (reduce.reducers, settings.get(keys::REDUCERS)) {
            (Some(count), _) => (count.into(), "determined at compile time"),
            (None, count @ 1..) => (count as u64, "not specified. Defaulting to jobconf value of"),
            (None, _) => {
                let estimate = input_bytes.div_ceil(settings.get(keys::BYTES_PER_REDUCER).max(1) as u64);
                (
                    estimate.clamp(1, settings.get(keys::REDUCERS_MAX).max(1) as u64),
                    "not specified. Estimated from input data size",
                )
            }
        };
        let is_exact = reduce.order == ReduceOrder::Observed || input_bytes <= task_bytes;
        let reducers = u32::try_from(reducers).unwrap_or(u32::MAX);
        let routing = if is_exact || reducers > 1 || reduce.reducers.is_some() {
            Routing::Reducers(reducers)
        } else {
            Routing::Parts(input_bytes.div_ceil(task_bytes).min(MAX_PARTS) as u32)
        };
        let (reason, is_sorted) =
            (format!("Number of reduce tasks {reason}: {reducers}"), is_exact || reduce.order == ReduceOrder::Needed);
        Self {
            reducers,
            reason,
            routing,
            is_sorted,
            sent: Vec::new(),
            splits: Vec::new(),
            task_bytes,
            blocks: BTreeMap::new(),
        }
    }

    /// Gives the reducer that the part belongs to.
    pub fn add(&mut self, mapper: usize, tag: usize, part: u32, blocks: &[Block]) -> usize {
        self.blocks.entry((part, tag)).or_default().extend(blocks);
        let reducer = if matches!(self.routing, Routing::Reducers(_)) { part as usize } else { 0 };
        self.sent.extend(blocks.iter().map(|block| (Route { mapper, tag, reducer }, *block)));
        reducer
    }

    pub fn block_ids(&self) -> Vec<BlockId> {
        self.blocks.values().flatten().map(|block| block.id).collect()
    }

    /// `sizes` has that of the rows in each block.
    pub fn tasks(&self, tags: usize, sizes: &HashMap<BlockId, u64>) -> Vec<ReduceInput> {
        let blocks = |part, tag| self.blocks.get(&(part, tag)).into_iter().flatten();
        let by_tag = |parts: &[u32]| -> Vec<Vec<BlockId>> {
            (0..tags)
                .map(|tag| parts.iter().flat_map(|&part| blocks(part, tag)).map(|block| block.id).collect())
                .collect()
        };
        match self.routing {
            Routing::Reducers(count) => (0..count).map(|reducer| (reducer as usize, by_tag(&[reducer]))).collect(),
            Routing::Parts(count) => {
                let size = |part| (0..tags).flat_map(|tag| blocks(part, tag)).map(|block| sizes[&block.id]).sum();
                let groups = pack((0..count).map(|part| (part, size(part))), self.task_bytes / 4);
                groups.iter().map(|parts| (0, by_tag(parts))).collect()
            }
        }
    }
}
