//! A store that fails when it is told to.

use std::cell::{Cell, RefCell};

use async_trait::async_trait;
use skep_error::{Error, Result};
use skep_store::{BlockId, Buffer, Commit, Committed, MemoryStore, Recent, Snapshot, Store, Update};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// One operation fails.
    Once,
    /// One operation fails and so do all after it, as when the process dies.
    Crash,
    /// Another tab commits just before the operation.
    Rival,
}

#[derive(Default)]
pub struct FaultyStore {
    pub inner: MemoryStore,
    /// How many operations go well before the fault.
    plan: Cell<Option<(usize, Fault)>>,
    has_struck: Cell<bool>,
    /// The most blocks that it holds.
    pub quota: Cell<Option<usize>>,
    /// It takes nothing but deletions.
    pub is_brimful: Cell<bool>,
    pub is_alone: Cell<bool>,
    recent: RefCell<Recent>,
}

impl FaultyStore {
    pub fn strike_after(&self, operations: usize, fault: Fault) {
        self.plan.set(Some((operations, fault)));
    }

    /// Returns whether the fault was reached.
    pub fn heal(&self) -> bool {
        self.plan.set(None);
        self.has_struck.take()
    }

    async fn pass(&self) -> Result<&MemoryStore> {
        match self.plan.take() {
            None => {}
            Some((0, fault)) => {
                self.has_struck.set(true);
                self.plan.set((fault == Fault::Crash).then_some((0, fault)));
                if fault != Fault::Rival {
                    return Err(Error::system("injected fault"));
                }
                let base = self.inner.generation().await?;
                assert_eq!(self.inner.commit(Commit { base, writes: &[], dead_blocks: &[] }).await?, Committed::Done);
            }
            Some((left, fault)) => self.plan.set(Some((left - 1, fault))),
        }
        Ok(&self.inner)
    }
}

#[async_trait(?Send)]
impl Store for FaultyStore {
    async fn load(&self) -> Result<Snapshot> {
        self.pass().await?.load().await
    }

    async fn generation(&self) -> Result<u64> {
        self.pass().await?.generation().await
    }

    async fn commit(&self, commit: Commit<'_>) -> Result<Committed> {
        if self.is_brimful.get() && commit.writes.iter().any(|write| write.after.is_some()) {
            return Err(skep_store::storage_full());
        }
        let committed = self.pass().await?.commit(commit).await?;
        if committed == Committed::Done {
            let updates = commit.writes.iter().map(|write| (write.key.clone(), write.after.clone()));
            self.recent.borrow_mut().push(commit.base + 1, updates.collect());
        }
        Ok(committed)
    }

    fn updates(&self, from: u64, to: u64) -> Option<Vec<Update>> {
        self.recent.borrow().between(from, to)
    }

    async fn is_alone(&self) -> bool {
        self.is_alone.get()
    }

    async fn put_block(&self, id: BlockId, bytes: Buffer) -> Result<()> {
        let held = self.inner.list_blocks().await?.len();
        if self.is_brimful.get() || self.quota.get().is_some_and(|quota| held >= quota) {
            return Err(skep_store::storage_full());
        }
        self.pass().await?.put_block(id, bytes).await
    }

    async fn get_block(&self, id: BlockId) -> Result<Buffer> {
        self.pass().await?.get_block(id).await
    }

    async fn list_blocks(&self) -> Result<Vec<BlockId>> {
        self.pass().await?.list_blocks().await
    }

    async fn delete_blocks(&self, ids: &[BlockId]) -> Result<()> {
        self.pass().await?.delete_blocks(ids).await
    }
}
