//! What a plan knows about the files that it reads and writes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skep_store::{Block, BlockId, BucketMark};
use skep_types::{Direction, Field, RowId, StorageFormat, Value};

use crate::ColumnId;

#[derive(Clone, Debug, PartialEq)]
pub struct Scan {
    pub database: String,
    pub table: String,
    pub alias: String,
    pub columns: Vec<(ColumnId, ScanColumn)>,
    pub sample: Option<Sample>,
    /// The partitions that are left after pruning. The compiler leaves it `None`.
    pub partitions: Option<Vec<Partition>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScanColumn {
    /// By position among the table's stored columns.
    Stored(usize),
    /// By position among the table's partition keys.
    Partition(usize),
    /// `INPUT__FILE__NAME`
    FileName,
    /// `BLOCK__OFFSET__INSIDE__FILE`
    Offset,
    /// `ROW__ID`, in a table whose rows can change.
    RowId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sample {
    /// From each split.
    Rows(u64),
    Percent(f64),
    Bytes(u64),
    /// A filter above the scan does the work, with Murmur3 or not.
    Bucket {
        murmur: bool,
    },
}

/// One directory of a table. A table without partitions has one, with no name or values.
#[derive(Clone, Debug, PartialEq)]
pub struct Partition {
    /// Such as `year=2024/month=01`.
    pub name: String,
    pub location: String,
    /// Of the partition keys' types.
    pub values: Vec<Value>,
    pub format: Arc<StorageFormat>,
    /// The stored columns, which may differ from the table's if that was altered later.
    pub fields: Arc<Vec<Field>>,
    pub files: Vec<DataFile>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DataFile {
    /// With its scheme, as `INPUT__FILE__NAME` shows it.
    pub uri: String,
    pub blocks: Vec<Block>,
    pub bucket: Option<BucketMark>,
    /// In a table whose rows can change.
    pub versioned: Option<Versioned>,
}

/// What it takes, besides a file, to know its rows' ids and which of them are gone. Other files are given as blocks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Versioned {
    /// For a file of plain rows. A file of events has the ids in it.
    pub numbering: Option<Numbering>,
    /// The files of delete events. In a task, `None` means the same as for the piece before.
    pub deletes: Option<Arc<Vec<Vec<BlockId>>>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Numbering {
    pub first: RowId,
    /// The files whose rows are numbered before this one's.
    pub earlier: Vec<Vec<BlockId>>,
}

impl Versioned {
    /// The files of deletes, then the earlier files.
    pub fn other_files(&self) -> impl Iterator<Item = &Vec<BlockId>> {
        self.deletes.iter().flat_map(|files| files.iter()).chain(self.numbering.iter().flat_map(|it| &it.earlier))
    }
}

impl DataFile {
    pub fn length(&self) -> u64 {
        self.blocks.iter().map(|block| u64::from(block.length)).sum()
    }
}

/// How a sink's rows become files. Its columns are the `fields`, of exactly their types, then the dynamic partitions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileLayout {
    /// `database.table` or a directory, for EXPLAIN.
    pub name: String,
    pub format: StorageFormat,
    pub fields: Vec<Field>,
    pub dynamic_partitions: usize,
    pub buckets: Option<Buckets>,
    pub transaction: Option<Transaction>,
}

/// A write to a transactional table. The compiler leaves its numbers to the driver.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transaction {
    pub effect: Effect,
    pub write_id: i64,
    /// Tells apart a statement's sinks that have the same table and effect.
    pub statement: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    /// Of an insert-only table.
    PlainRows,
    Inserts,
    /// From a table with these fields. The one field written is `ROW__ID`, and the last dynamic key its file's number.
    Deletes(Vec<Field>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Buckets {
    pub count: u32,
    /// Positions among the fields.
    pub columns: Vec<usize>,
    pub sorted_by: Vec<(usize, Direction)>,
    /// Whether this statement hashes with Murmur3 rather than Java's `hashCode`.
    pub murmur: bool,
}
