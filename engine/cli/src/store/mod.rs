//! The native store: records in a log and blocks in files, both in one folder that several processes may share.

mod blocks;
mod log;
mod neighbours;

use std::cell::{Cell, RefCell};
use std::io;
use std::path::Path;
use std::sync::Arc;

use async_trait::async_trait;
use skep_error::{Error, Result};
use skep_store::{BlockId, Buffer, Commit, Committed, MemoryStore, Snapshot, Store, Update};

pub use blocks::{Blocks, Loan, locked};
use log::RecordLog;
use neighbours::Neighbours;

pub struct NativeStore {
    records: Backing,
    pub blocks: Arc<Blocks>,
    /// How many sessions of this process it has been given to.
    pub sessions: Cell<usize>,
}

enum Backing {
    Memory(MemoryStore),
    Log(Box<RefCell<RecordLog>>, Neighbours),
}

impl NativeStore {
    /// A store in the folder `home`, or in memory if there is none.
    pub fn open(home: Option<&Path>) -> Result<Self> {
        let records = match home {
            Some(home) => {
                let open = || Ok(Backing::Log(Box::new(RecordLog::open(home)?.into()), Neighbours::join(home)?));
                open().map_err(|cause| io_error(home, &cause))?
            }
            None => Backing::Memory(MemoryStore::default()),
        };
        Ok(Self {
            records,
            sessions: Cell::new(0),
            blocks: Arc::new(Blocks::new(home.map(|home| home.join("blocks")))),
        })
    }
}

#[async_trait(?Send)]
impl Store for NativeStore {
    async fn load(&self) -> Result<Snapshot> {
        match &self.records {
            Backing::Memory(memory) => memory.load().await,
            Backing::Log(log, _) => log.borrow_mut().load(),
        }
    }

    async fn generation(&self) -> Result<u64> {
        match &self.records {
            Backing::Memory(memory) => memory.generation().await,
            Backing::Log(log, _) => log.borrow_mut().generation(),
        }
    }

    fn updates(&self, from: u64, to: u64) -> Option<Vec<Update>> {
        let Backing::Log(log, _) = &self.records else { return None };
        log.borrow().updates(from, to)
    }

    async fn commit(&self, commit: Commit<'_>) -> Result<Committed> {
        self.blocks.sync()?;
        let committed = match &self.records {
            Backing::Memory(memory) => memory.commit(commit).await?,
            Backing::Log(log, _) => log.borrow_mut().commit(commit)?,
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

    async fn is_alone(&self) -> bool {
        let Backing::Log(log, neighbours) = &self.records else { return false };
        self.sessions.get() <= 1 && log.borrow_mut().exclusively(|| neighbours.is_alone()).unwrap_or(false)
    }

    fn claim_turn(&self, claims: bool) {
        if let Backing::Log(_, neighbours) = &self.records {
            neighbours.claim_turn(claims);
        }
    }

    async fn must_wait(&self) -> bool {
        matches!(&self.records, Backing::Log(_, neighbours) if neighbours.must_wait())
    }
}

pub fn io_error(path: &Path, cause: &io::Error) -> Error {
    Error::system(format!("{}: {cause}", path.display()))
}

/// Makes a folder's list of names durable. Only Unix has the means, or the need.
fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { std::fs::File::open(folder)?.sync_all() } else { Ok(()) }
}
