//! The native store: records in a log and blocks in files, both in one folder that several processes may share.

mod blocks;
mod log;

use std::cell::RefCell;
use std::io;
use std::path::Path;
use std::sync::Arc;

use async_trait::async_trait;
use skep_error::{Error, Result};
use skep_store::{BlockId, Buffer, Commit, Committed, MemoryStore, Snapshot, Store};

pub use blocks::{Blocks, Loan, locked};
use log::RecordLog;

pub struct NativeStore {
    records: Backing,
    pub blocks: Arc<Blocks>,
}

enum Backing {
    Memory(MemoryStore),
    Log(RefCell<RecordLog>),
}

impl NativeStore {
    /// A store in the folder `home`, or in memory if there is none.
    pub fn open(home: Option<&Path>) -> Result<Self> {
        let records = match home {
            Some(home) => Backing::Log(RecordLog::open(home).map_err(|cause| io_error(home, &cause))?.into()),
            None => Backing::Memory(MemoryStore::default()),
        };
        Ok(Self { records, blocks: Arc::new(Blocks::new(home.map(|home| home.join("blocks")))) })
    }
}

#[async_trait(?Send)]
impl Store for NativeStore {
    async fn load(&self) -> Result<Snapshot> {
        match &self.records {
            Backing::Memory(memory) => memory.load().await,
            Backing::Log(log) => log.borrow_mut().load(),
        }
    }

    async fn generation(&self) -> Result<u64> {
        match &self.records {
            Backing::Memory(memory) => memory.generation().await,
            Backing::Log(log) => log.borrow_mut().generation(),
        }
    }

    async fn commit(&self, commit: Commit<'_>) -> Result<Committed> {
        self.blocks.sync()?;
        let committed = match &self.records {
            Backing::Memory(memory) => memory.commit(commit).await?,
            Backing::Log(log) => log.borrow_mut().commit(commit)?,
        };
        if committed == Committed::Done {
            // The commit stands either way: a block that stays behind is swept up later.
            self.blocks.delete(commit.dead_blocks).ok();
        }
        Ok(committed)
    }

    async fn put_block(&self, id: BlockId, bytes: Buffer) -> Result<()> {
        self.blocks.put(id, bytes)
    }

    async fn get_block(&self, id: BlockId) -> Result<Buffer> {
        self.blocks.get(id)
    }

    async fn list_blocks(&self) -> Result<Vec<BlockId>> {
        self.blocks.list()
    }

    async fn delete_blocks(&self, ids: &[BlockId]) -> Result<()> {
        self.blocks.delete(ids)
    }
}

pub fn io_error(path: &Path, cause: &io::Error) -> Error {
    Error::system(format!("{}: {cause}", path.display()))
}

/// Makes a folder's list of names durable. Only Unix has the means, or the need.
fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { std::fs::File::open(folder)?.sync_all() } else { Ok(()) }
}
