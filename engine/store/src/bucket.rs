//! What a file remembers about the bucket that it was written as.

use serde::{Deserialize, Serialize};

/// A table's CLUSTERED BY can be altered, and files can be copied in, so only this is trusted when buckets are pruned
/// or joined.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BucketMark {
    pub number: u32,
    pub count: u32,
    /// Otherwise Java's `hashCode` chose the rows.
    pub murmur: bool,
    /// The position and the name of the type of each column that was hashed.
    pub keys: Vec<(usize, String)>,
    /// The rows ascend by those columns.
    pub sorted: bool,
}
