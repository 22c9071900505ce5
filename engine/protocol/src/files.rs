//! Directories and files of HDFS and the local disk.

use serde::{Deserialize, Serialize};

use crate::{ResultSummary, TableName};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Disk {
    Hdfs,
    Local,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Location {
    pub disk: Disk,
    /// Absolute, with no scheme.
    pub path: String,
}

impl Location {
    pub fn new(disk: Disk, path: impl Into<String>) -> Self {
        Self { disk, path: path.into() }
    }

    pub fn home() -> Self {
        Self::new(Disk::Local, "/root")
    }

    /// Where Hive keeps its tables unless told otherwise.
    pub fn warehouse() -> Self {
        Self::new(Disk::Hdfs, "/user/hive/warehouse")
    }

    pub fn child(&self, name: &str) -> Self {
        Self::new(self.disk, format!("{}/{name}", self.path.trim_end_matches('/')))
    }

    pub fn parent(&self) -> Option<Self> {
        let (parent, name) = self.path.rsplit_once('/')?;
        (!name.is_empty()).then(|| Self::new(self.disk, if parent.is_empty() { "/" } else { parent }))
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FileEdit {
    Write {
        file: Location,
        text: String,
    },
    /// An empty file, where there is nothing yet.
    Create(Location),
    MakeDirectory(Location),
    Rename {
        from: Location,
        name: String,
    },
    Delete(Location),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub directory: Location,
    /// In name order, up to the limit that was asked for.
    pub entries: Vec<Entry>,
    pub total: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    pub is_directory: bool,
    /// For a directory, of all the files under it.
    pub bytes: u64,
    /// Milliseconds since 1970.
    pub modified: i64,
    /// The table of which this looks like a partition, though the metastore has no such partition.
    pub unregistered_in: Option<TableName>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preview {
    pub bytes: u64,
    /// The file's first bytes.
    pub head: Vec<u8>,
    pub block_sizes: Vec<u64>,
    /// What each mapper would read of it, as things are set now.
    pub split_sizes: Vec<u64>,
    /// It is compressed, or in one of the binary formats.
    pub is_packed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decoded {
    Text { bytes: u64, head: Vec<u8> },
    Table(PackedTable),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackedTable {
    pub format: String,
    pub compression: String,
    pub column_bytes: Vec<u64>,
    pub parts: Vec<FilePart>,
    pub first_rows: ResultSummary,
}

/// A stripe or a row group.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FilePart {
    pub offset: u64,
    pub rows: u64,
    pub bytes: u64,
}

/// What a statement read of one table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableRead {
    pub table: TableName,
    /// Its HDFS directory.
    pub directory: String,
    /// The HDFS paths of the partitions and files that were not pruned, sorted.
    pub files: Vec<String>,
    /// Milliseconds since 1970. What is newer was not there to be read.
    pub at: i64,
    pub partitions_read: u32,
    pub partitions: u32,
}
