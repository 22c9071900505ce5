//! The seam between the engine and a host's durable storage.

use arrow_buffer::Buffer;
use async_trait::async_trait;
use skep_error::{Error, Result, text};

use crate::{BlockId, Write};

/// Raised whenever an older Skep would misread what this one writes.
pub const FORMAT_VERSION: u32 = 1;

/// Every record, as of one generation. The default is a store that has never been committed to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    pub format: u32,
    /// How many commits there have been.
    pub generation: u64,
    /// Keys and their JSON values, in any order.
    pub records: Vec<(String, String)>,
}

impl Snapshot {
    /// Refuses what a newer Skep wrote.
    pub fn check_format(&self) -> Result<()> {
        let found = self.format;
        if found <= FORMAT_VERSION {
            return Ok(());
        }
        Err(Error::system(format!("This warehouse is in format {found}, and this Skep reads up to {FORMAT_VERSION}"))
            .with_hint(text!(
                "A newer Skep saved it. Nothing was changed: open it with that version.",
                "它由更新版本的 Skep 保存。数据未被改动，请用新版本打开。"
            )))
    }
}

/// One statement's changes.
#[derive(Clone, Copy, Debug)]
pub struct Commit<'a> {
    /// The generation that the changes were made on.
    pub base: u64,
    /// Put each `after` under its key, or delete the key if there is none.
    pub writes: &'a [Write],
    pub dead_blocks: &'a [BlockId],
}

#[must_use]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Committed {
    /// The generation is now `base + 1`, and the format is [`FORMAT_VERSION`].
    Done,
    /// The generation was not `base`, because another tab or process committed first. Nothing was changed.
    Conflict,
}

#[async_trait(?Send)]
pub trait Store {
    /// Reads every record in one consistent view, and writes nothing.
    async fn load(&self) -> Result<Snapshot>;

    /// Asked before each statement, so it must be cheap.
    async fn generation(&self) -> Result<u64>;

    /// Makes all of `commit` durable, or none of it.
    async fn commit(&self, commit: Commit<'_>) -> Result<Committed>;

    /// The block must be durable by the time that the next commit is.
    async fn put_block(&self, id: BlockId, bytes: Buffer) -> Result<()>;

    /// Fails with [`missing_block`] if there is none.
    async fn get_block(&self, id: BlockId) -> Result<Buffer>;

    async fn list_blocks(&self) -> Result<Vec<BlockId>>;

    /// For blocks that no record refers to. Ids that are not there are ignored.
    async fn delete_blocks(&self, ids: &[BlockId]) -> Result<()>;
}

pub fn missing_block(id: BlockId) -> Error {
    Error::system(format!("Could not obtain block {id}")).with_hint(text!(
        "Another tab or process may have just deleted the file. Run the statement again.",
        "该文件可能刚被另一个标签页或进程删除。请重新执行这条语句。"
    ))
}

const STORAGE_FULL: &str = "The browser's storage for this site is full";

/// What a store fails with when it is over its quota, so that the driver can make room.
pub fn storage_full() -> Error {
    Error::system(STORAGE_FULL).with_hint(text!(
        "Nothing was changed. Drop tables or delete files that you no longer need, and try again.",
        "数据未被改动。请删除不再需要的表或文件，然后重试。"
    ))
}

pub fn is_storage_full(error: &Error) -> bool {
    error.message() == STORAGE_FULL
}
