//! Immutable runs of bytes. A file is a list of them, and so is the output of a task.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use skep_error::Error;

/// The most that a block of a file holds. These are the store's blocks, not the 128 MB ones that HDFS reports.
pub const BLOCK_BYTES: usize = 4 << 20;

/// Never reused, so any copy of a block's bytes stays valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BlockId {
    /// One of [`Writers`](crate::Writers) for each upload or task, which can then name its blocks by itself.
    pub writer: u64,
    pub number: u32,
}

impl fmt::Display for BlockId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:016x}-{}", self.writer, self.number)
    }
}

impl FromStr for BlockId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.split_once('-')
            .and_then(|(writer, number)| {
                Some(Self { writer: u64::from_str_radix(writer, 16).ok()?, number: number.parse().ok()? })
            })
            .ok_or_else(|| Error::system(format!("'{text}' does not name a block")))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block {
    pub id: BlockId,
    pub length: u32,
    /// The last byte is `\n`, so a text reader needs nothing from the next block.
    pub ends_line: bool,
}

impl Block {
    pub fn describing(id: BlockId, bytes: &[u8]) -> Self {
        let length = u32::try_from(bytes.len()).expect("blocks are cut far below 4 GB");
        Self { id, length, ends_line: bytes.last() == Some(&b'\n') }
    }
}

/// How many of `bytes` make the next block: all if they fit, or else up to the last line end that does.
pub fn block_end(bytes: &[u8]) -> usize {
    if bytes.len() <= BLOCK_BYTES {
        return bytes.len();
    }
    memchr::memrchr(b'\n', &bytes[..BLOCK_BYTES]).map_or(BLOCK_BYTES, |at| at + 1)
}
