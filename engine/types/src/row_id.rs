//! `ROW__ID`, which names a row of a transactional table for as long as the row lasts.

use serde::{Deserialize, Serialize};

use crate::{Column, Data, Field, HiveType};

/// Unique within a partition. Files hold their rows in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RowId {
    /// Of the write that inserted the row.
    pub write_id: i64,
    /// Packs a version, the file's number and which of the write's inserts made it.
    pub bucket: i64,
    pub row: i64,
}

impl RowId {
    /// File numbers and statement numbers have twelve bits each.
    pub const MAX_NUMBER: u32 = 0xfff;
    pub const FILE_SHIFT: u32 = 16;

    /// That of a file's first row.
    pub fn first(write_id: i64, file: u32, statement: u32) -> Self {
        const VERSION_1: u32 = 1 << 29;
        let bucket = VERSION_1 | (file & Self::MAX_NUMBER) << Self::FILE_SHIFT | statement & Self::MAX_NUMBER;
        Self { write_id, bucket: bucket.into(), row: 0 }
    }

    pub fn file(self) -> u32 {
        (self.bucket >> Self::FILE_SHIFT) as u32 & Self::MAX_NUMBER
    }

    pub fn hive_type() -> HiveType {
        let members = [("writeid", HiveType::BigInt), ("bucketid", HiveType::Int), ("rowid", HiveType::BigInt)];
        HiveType::Struct(members.map(|(name, ty)| Field::new(name, ty)).into())
    }

    /// The ids of the next `rows` rows of a file, starting with this one, which moves past them.
    pub fn take(&mut self, rows: usize) -> Column {
        let first = self.row;
        self.row += rows as i64;
        let members = [vec![self.write_id; rows], vec![self.bucket; rows], (first..self.row).collect()];
        Column::new(Data::Struct(members.map(Column::from).into()), None)
    }

    /// One row of a column of [`RowId::hive_type`].
    pub fn at(ids: &Column, row: usize) -> Self {
        let member = |at: usize| ids.members()[at].longs()[row];
        Self { write_id: member(0), bucket: member(1), row: member(2) }
    }
}
