//! What a statement did to the metastore and the files.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Changes {
    pub commit: u64,
    /// The first of the metastore's, then the first of the files'.
    pub listed: Vec<Change>,
    pub total: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub thing: Thing,
    pub name: String,
    pub verb: Verb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Thing {
    Database,
    Table,
    Partition,
    Role,
    Grants,
    Directory,
    File { bytes: u64 },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verb {
    Added,
    Changed,
    Moved { from: String },
    Deleted,
}
