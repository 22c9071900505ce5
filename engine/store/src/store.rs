//! The seam between the engine and a host's durable storage.

use arrow_buffer::Buffer;
use async_trait::async_trait;
use skep_error::{Error, Result, text};

use crate::{BlockId, Update, Write};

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

    /// What the commits after `from`, up to `to`, did, in order. A store that does not know must be loaded again.
    fn updates(&self, _from: u64, _to: u64) -> Option<Vec<Update>> {
        None
    }

    /// Makes all of `commit` durable, or none of it. One that only deletes must work on a full store.
    async fn commit(&self, commit: Commit<'_>) -> Result<Committed>;

    /// The block must be durable by the time that the next commit is.
    async fn put_block(&self, id: BlockId, bytes: Buffer) -> Result<()>;

    /// Fails with [`missing_block`] if there is none.
    async fn get_block(&self, id: BlockId) -> Result<Buffer>;

    async fn list_blocks(&self) -> Result<Vec<BlockId>>;

    /// For blocks that no record refers to. Ids that are not there are ignored.
    async fn delete_blocks(&self, ids: &[BlockId]) -> Result<()>;

    /// Whether it is certain that no other tab or process has this store open.
    async fn is_alone(&self) -> bool {
        false
    }

    /// Asks the others to hold their commits back, or lets them go on. This is for fairness: safety needs only the
    /// generation.
    fn claim_turn(&self, _claims: bool) {}

    /// Whether another has claimed the turn. If so, it answers only after a pause.
    async fn must_wait(&self) -> bool {
        false
    }
}

const MISSING_BLOCK: &str = "Could not obtain block";

pub fn missing_block(id: BlockId) -> Error {
    Error::system(format!("{MISSING_BLOCK} {id}")).with_hint(text!(
        "If another tab or process has just deleted the file, try again. Otherwise hdfs fsck / names the damaged files.",
        "如果该文件刚被另一个标签页或进程删除，请重试；否则可用 hdfs fsck / 找出损坏的文件。"
    ))
}

pub fn is_missing_block(error: &Error) -> bool {
    error.message().contains(MISSING_BLOCK)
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
    error.message().contains(STORAGE_FULL)
}
