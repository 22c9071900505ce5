//! What a worker is asked to do, and what it answers.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skep_error::{Error, Result, text};
use skep_functions::Context;
use skep_store::{Block, BlockId};
use skep_types::{Direction, Field, StorageFormat, Value};

use crate::operator::{HeldSide, Operator, OperatorId, Schema, ScratchId};
use crate::{ColumnId, Versioned};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TaskSpec {
    /// Names the blocks that it writes.
    pub writer: u64,
    /// Of the mapper or reducer that it is part of.
    pub number: usize,
    pub program: Arc<Program>,
    pub input: TaskInput,
    /// The blocks of each side that its joins hold.
    pub held: Vec<(HeldSide, Vec<BlockId>)>,
    /// It is one of several tasks of a mapper.
    pub is_partial: bool,
}

/// What the tasks of one phase share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    /// Differs for each statement. A worker keeps a map join's hash table until it changes.
    pub statement: u64,
    pub context: Context,
    /// Each before its children.
    pub operators: Vec<Operator>,
    pub roots: Vec<OperatorId>,
    /// Of the rows that enter the roots.
    pub schema: Schema,
    pub routing: Routing,
    /// `hive.exec.max.dynamic.partitions.pernode`
    pub max_partitions: usize,
    pub caches_columns: bool,
    /// The most scratch and shuffle data that the statement may hold, in bytes.
    pub memory_limit: u64,
}

impl Program {
    pub fn check_memory(&self, bytes: u64) -> Result<()> {
        if bytes <= self.memory_limit {
            return Ok(());
        }
        let message =
            format!("The query's results and shuffled rows need more than {} bytes of memory", self.memory_limit);
        Err(Error::system(message).with_hint(text!(
            "Look for a join with no condition, select fewer rows or columns, or raise skep.memory.limit.",
            "请检查是否有缺少条件的连接，减少查询的行或列，或调大 skep.memory.limit。"
        )))
    }
}

/// How a `ReduceOutput` spreads its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Routing {
    /// Over this many reducers, exactly as Hive does.
    Reducers(u32),
    /// Over this many parts, evenly.
    Parts(u32),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum TaskInput {
    /// Stopping after so many rows, for TABLESAMPLE.
    Files {
        pieces: Vec<Piece>,
        row_limit: Option<u64>,
    },
    Values(Vec<Vec<Value>>),
    /// Encoded batches, sorted first if there are keys.
    Scratch {
        blocks: Vec<BlockId>,
        sort: Vec<(ColumnId, Direction)>,
    },
}

/// Whole lines of a file, or a whole file if its format cannot be cut.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Piece {
    pub uri: String,
    pub format: Arc<StorageFormat>,
    pub fields: Arc<Vec<Field>>,
    pub partition_values: Vec<Value>,
    /// Consecutive blocks, which begin at the start of a line.
    pub blocks: Vec<BlockId>,
    /// Where they begin in the file.
    pub offset: u64,
    /// Which of their lines, stripes or row groups to read, by the byte that each starts at. `None` reads all.
    pub starts: Option<std::ops::Range<usize>>,
    /// How many bytes that is.
    pub length: u64,
    pub versioned: Option<Versioned>,
}

impl Piece {
    /// The blocks of each file that is needed to read it, its own first.
    pub fn files(&self) -> impl Iterator<Item = &Vec<BlockId>> {
        [&self.blocks].into_iter().chain(self.versioned.iter().flat_map(Versioned::other_files))
    }
}

impl TaskSpec {
    /// Every block that the task may ask for, in the order that it would.
    pub fn blocks(&self) -> Vec<BlockId> {
        let mut blocks: Vec<BlockId> = self.held.iter().flat_map(|(_, blocks)| blocks).copied().collect();
        match &self.input {
            TaskInput::Files { pieces, .. } => blocks.extend(pieces.iter().flat_map(Piece::files).flatten()),
            TaskInput::Values(_) => {}
            TaskInput::Scratch { blocks: scratch, .. } => blocks.extend(scratch),
        }
        blocks
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TaskReport {
    pub outputs: Vec<Output>,
    pub counters: Vec<(OperatorId, Counters)>,
    pub bytes_read: u64,
    /// Stripes and row groups, by their statistics.
    pub skipped_parts: u64,
    /// Which worker ran it, from zero. The host fills this in, and the times, in milliseconds since 1970.
    pub worker: usize,
    pub started: f64,
    pub finished: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counters {
    pub rows_in: u64,
    pub rows_out: u64,
}

/// The blocks that one task wrote to one place.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Output {
    pub channel: Channel,
    pub blocks: Vec<Block>,
    pub rows: u64,
    /// Hive's `rawDataSize`, for files.
    pub raw_bytes: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Channel {
    Scratch(ScratchId),
    Shuffle {
        tag: usize,
        part: u32,
    },
    /// With the value of each dynamic partition key as text, or `None` for NULL.
    File {
        sink: usize,
        partition: Vec<Option<String>>,
    },
}
