//! What a plan knows about the files that it reads and writes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use skep_store::{Block, BucketMark};
use skep_types::{Direction, Field, StorageFormat, Value};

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
