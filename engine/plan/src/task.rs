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
    /// The most bytes that the statement's scratch may take, and the most that one task may hold.
    pub memory_limit: u64,
}

impl Program {
    pub fn check_memory(&self, bytes: u64) -> Result<()> {
        if bytes <= self.memory_limit {
            return Ok(());
        }
        let message =
            format!("The query's results, sorts, joins or groups need more than {} bytes of memory", self.memory_limit);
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

/// Whole lines of a text file, or else a whole file, of which `starts` may pick some parts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Piece {
    pub uri: String,
    pub format: Arc<StorageFormat>,
    pub fields: Arc<Vec<Field>>,
    pub partition_values: Vec<Value>,
    /// Consecutive blocks, which begin at the start of a line.
    pub blocks: Arc<[Block]>,
    /// Where they begin in the file.
    pub offset: u64,
    /// Which of their lines, stripes, row groups or records to read, by the byte that each starts at. `None` reads all.
    pub starts: Option<std::ops::Range<usize>>,
    /// How many bytes that is.
    pub length: u64,
    pub versioned: Option<Versioned>,
}

impl Piece {
    pub fn block_ids(&self) -> Vec<BlockId> {
        self.blocks.iter().map(|block| block.id).collect()
    }

    /// The positions of the blocks that `starts` lies in.
    pub fn owned_blocks(&self) -> impl Iterator<Item = usize> {
        let (starts, mut end) = (self.starts.clone().unwrap_or(0..usize::MAX), 0);
        (0..self.blocks.len()).filter(move |&at| {
            let start = end;
            end += self.blocks[at].length as usize;
            start < starts.end && starts.start < end
        })
    }
}

impl TaskSpec {
    /// The blocks that the task will mostly read, in that order. It may ask for others of the same files.
    pub fn blocks(&self) -> Vec<BlockId> {
        let mut blocks: Vec<BlockId> = self.held.iter().flat_map(|(_, blocks)| blocks).copied().collect();
        match &self.input {
            TaskInput::Files { pieces, .. } => {
                for piece in pieces {
                    blocks.extend(piece.versioned.iter().flat_map(Versioned::other_files).flatten());
                    blocks.extend(piece.owned_blocks().map(|at| piece.blocks[at].id));
                }
            }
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
    /// For files, Hive's `rawDataSize`. For scratch, the memory that the rows take once they are decoded.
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
