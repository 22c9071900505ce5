//! A store that lasts as long as the process or the page.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};

use arrow_buffer::Buffer;
use async_trait::async_trait;
use skep_error::Result;

use crate::{BlockId, Commit, Committed, FORMAT_VERSION, Snapshot, Store, missing_block};

#[derive(Debug, Default)]
pub struct MemoryStore {
    generation: Cell<u64>,
    records: RefCell<BTreeMap<String, String>>,
    blocks: RefCell<HashMap<BlockId, Buffer>>,
}

#[async_trait(?Send)]
impl Store for MemoryStore {
    async fn load(&self) -> Result<Snapshot> {
        let records = self.records.borrow().iter().map(|(key, value)| (key.clone(), value.clone())).collect();
        Ok(Snapshot { format: FORMAT_VERSION, generation: self.generation.get(), records })
    }

    async fn generation(&self) -> Result<u64> {
        Ok(self.generation.get())
    }

    async fn commit(&self, commit: Commit<'_>) -> Result<Committed> {
        if commit.base != self.generation.get() {
            return Ok(Committed::Conflict);
        }
        self.generation.set(commit.base + 1);
        for write in commit.writes {
            write.apply_to(&mut self.records.borrow_mut());
        }
        self.delete_blocks(commit.dead_blocks).await?;
        Ok(Committed::Done)
    }

    async fn put_block(&self, id: BlockId, bytes: Buffer) -> Result<()> {
        self.blocks.borrow_mut().insert(id, bytes);
        Ok(())
    }

    async fn get_block(&self, id: BlockId) -> Result<Buffer> {
        self.blocks.borrow().get(&id).cloned().ok_or_else(|| missing_block(id))
    }

    async fn list_blocks(&self) -> Result<Vec<BlockId>> {
        Ok(self.blocks.borrow().keys().copied().collect())
    }

    async fn delete_blocks(&self, ids: &[BlockId]) -> Result<()> {
        let mut blocks = self.blocks.borrow_mut();
        for id in ids {
            blocks.remove(id);
        }
        Ok(())
    }
}
