//! The store of a server's engines. It keeps deleted data for as long as a statement that began earlier may read it.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use async_trait::async_trait;
use skep_error::Result;
use skep_store::{BlockId, Buffer, Commit, Committed, Snapshot, Store, Update};

pub struct SharedStore {
    store: Rc<dyn Store>,
    /// How many statements have begun.
    begun: Cell<u64>,
    /// Blocks that no file holds, each with the last statement that had begun when it was let go. Oldest first.
    doomed: RefCell<VecDeque<(u64, Vec<BlockId>)>>,
}

impl SharedStore {
    pub fn new(store: Rc<dyn Store>) -> Self {
        Self { store, begun: 0.into(), doomed: RefCell::default() }
    }

    /// Gives the statement its number.
    pub fn begin_statement(&self) -> u64 {
        self.begun.update(|count| count + 1);
        self.begun.get()
    }

    /// Deletes what only the statements before `oldest_running` could read.
    pub async fn collect(&self, oldest_running: Option<u64>) {
        let is_free = |(last, _): &mut (u64, _)| oldest_running.is_none_or(|oldest| *last < oldest);
        let next = || self.doomed.borrow_mut().pop_front_if(is_free);
        let blocks: Vec<_> = std::iter::from_fn(next).flat_map(|(_, blocks)| blocks).collect();
        // A block that stays behind is swept up at a later start.
        self.store.delete_blocks(&blocks).await.ok();
    }
}

#[async_trait(?Send)]
impl Store for SharedStore {
    async fn load(&self) -> Result<Snapshot> {
        self.store.load().await
    }

    async fn generation(&self) -> Result<u64> {
        self.store.generation().await
    }

    fn updates(&self, from: u64, to: u64) -> Option<Vec<Update>> {
        self.store.updates(from, to)
    }

    async fn commit(&self, commit: Commit<'_>) -> Result<Committed> {
        let committed = self.store.commit(Commit { dead_blocks: &[], ..commit }).await?;
        if committed == Committed::Done && !commit.dead_blocks.is_empty() {
            self.doomed.borrow_mut().push_back((self.begun.get(), commit.dead_blocks.into()));
        }
        Ok(committed)
    }

    async fn put_block(&self, id: BlockId, bytes: Buffer) -> Result<()> {
        self.store.put_block(id, bytes).await
    }

    async fn get_block(&self, id: BlockId) -> Result<Buffer> {
        self.store.get_block(id).await
    }

    async fn list_blocks(&self) -> Result<Vec<BlockId>> {
        self.store.list_blocks().await
    }

    async fn delete_blocks(&self, ids: &[BlockId]) -> Result<()> {
        self.store.delete_blocks(ids).await
    }

    /// Once there are sessions, an engine that opens must not take their temporary tables for abandoned ones.
    async fn is_alone(&self) -> bool {
        self.begun.get() == 0 && self.store.is_alone().await
    }

    fn claim_turn(&self, claims: bool) {
        self.store.claim_turn(claims);
    }

    async fn must_wait(&self) -> bool {
        self.store.must_wait().await
    }
}
