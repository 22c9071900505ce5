//! A warehouse that lasts for one run of an answer, beside a real one that it cannot see or change.

use std::rc::Rc;

use async_trait::async_trait;
use skep_driver::{Client, Host, Session};
use skep_error::Result;
use skep_store::{BlockId, Buffer, Commit, Committed, MemoryStore, Snapshot, Store};

/// Gives `work` an empty session with no access to the real disk, and frees what it wrote.
pub async fn in_sandbox<T>(beside: &Session, work: impl AsyncFnOnce(&mut Session) -> Result<T>) -> Result<T> {
    let host = beside.host();
    let store = Rc::new(SandboxStore { records: MemoryStore::default(), blocks: host.store.clone() });
    // Far from the ids that the other session hands out, as both write to one store.
    let seed = beside.files().writers().next().wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let host = Host { store, disk: None, seed, keeps_history: false, ..host.clone() };
    let mut session = Session::open(host, Client::new("root")).await?;
    let result = work(&mut session).await;
    session.reset_workspace().await?;
    session.host().store.delete_blocks(&held_blocks(&session)?).await?;
    result
}

/// Those of the few files that an empty workspace starts with.
fn held_blocks(session: &Session) -> Result<Vec<BlockId>> {
    let files = session.files().walk(&skep_hdfs::Uri::local("/"))?;
    Ok(files.iter().flat_map(|file| file.node.held_blocks()).map(|block| block.id).collect())
}

/// The records are its own. The blocks go to the host's store, where its workers read and write them.
struct SandboxStore {
    records: MemoryStore,
    blocks: Rc<dyn Store>,
}

#[async_trait(?Send)]
impl Store for SandboxStore {
    async fn load(&self) -> Result<Snapshot> {
        self.records.load().await
    }

    async fn generation(&self) -> Result<u64> {
        self.records.generation().await
    }

    async fn commit(&self, commit: Commit<'_>) -> Result<Committed> {
        self.blocks.delete_blocks(commit.dead_blocks).await?;
        self.records.commit(commit).await
    }

    async fn put_block(&self, id: BlockId, bytes: Buffer) -> Result<()> {
        self.blocks.put_block(id, bytes).await
    }

    async fn get_block(&self, id: BlockId) -> Result<Buffer> {
        self.blocks.get_block(id).await
    }

    /// None, or the other warehouse's would be reclaimed as orphans.
    async fn list_blocks(&self) -> Result<Vec<BlockId>> {
        Ok(Vec::new())
    }

    async fn delete_blocks(&self, ids: &[BlockId]) -> Result<()> {
        self.blocks.delete_blocks(ids).await
    }
}
