//! The file systems' part in a statement's transaction, and the counting of references to blocks.

use std::collections::{BTreeMap, BTreeSet};

use skep_error::Result;
use skep_store::{BlockId, Change, Journal};

use crate::tree::Tree;
use crate::{Actor, Disk, FileSystems, HostChanges, Node};

/// What committing the running statement does to blocks.
#[derive(Debug, Default)]
pub struct Prepared {
    /// Held by a file before the statement, and by none after it.
    pub released: Vec<BlockId>,
    /// The size of the `released` blocks.
    pub released_bytes: u64,
    /// Stored by the statement, and held by no file.
    pub unused: Vec<BlockId>,
    /// Whether the statement changes the host's real disk.
    pub changes_host: bool,
    counts: BTreeMap<BlockId, u32>,
}

impl FileSystems {
    pub fn begin(&mut self, actor: Actor) {
        self.writers.begin_statement(actor.now_millis);
        self.actor = actor;
    }

    /// The records that belong in the store.
    pub fn journals(&mut self) -> Vec<&mut dyn Journal> {
        let trees = [&mut self.hdfs, &mut self.local].into_iter().filter(|tree| tree.host.is_none());
        trees.map(|tree| &mut tree.records as &mut dyn Journal).collect()
    }

    fn stored_trees(&self) -> impl Iterator<Item = &Tree> {
        [&self.hdfs, &self.local].into_iter().filter(|tree| tree.host.is_none())
    }

    /// The running statement's changes to a disk, by path. On a host's disk, only what it wrote is among them.
    pub fn changes(&self, disk: Disk) -> impl Iterator<Item = Change<'_, Node>> {
        self.tree(disk).records.changes()
    }

    pub fn host_changes(&self) -> HostChanges {
        if self.local.host.is_some() { self.local.host_changes() } else { HostChanges::default() }
    }

    /// To be called once the journals have been loaded.
    pub fn count_references(&mut self) {
        let mut references = std::mem::take(&mut self.references);
        references.clear();
        for (_, node) in self.stored_trees().flat_map(|tree| tree.records.iter()) {
            for block in node.held_blocks() {
                *references.entry(block.id).or_default() += 1;
            }
        }
        self.references = references;
    }

    /// Whether a committed file holds `block`.
    pub fn is_referenced(&self, block: BlockId) -> bool {
        self.references.contains_key(&block)
    }

    /// Copies into the store the blocks that it needs from the host's disk, and stages the changes to that disk.
    pub async fn prepare(&self) -> Result<Prepared> {
        let mut prepared = Prepared::default();
        let mut lengths = BTreeMap::new();
        for change in self.stored_trees().flat_map(|tree| tree.records.changes()) {
            for (node, step) in [(change.after, 1), (change.before, -1)] {
                for block in node.map_or(&[][..], Node::held_blocks) {
                    let committed = self.references.get(&block.id).copied().unwrap_or(0);
                    let count = prepared.counts.entry(block.id).or_insert(committed);
                    *count = count.saturating_add_signed(step);
                    lengths.insert(block.id, block.length);
                }
            }
        }
        prepared.released = prepared.counts.iter().filter(|(_, count)| **count == 0).map(|(id, _)| *id).collect();
        prepared.released_bytes = prepared.released.iter().map(|id| u64::from(lengths[id])).sum();
        let fresh: BTreeSet<_> = self.fresh.iter().copied().collect();
        prepared.unused = fresh.into_iter().filter(|id| !prepared.counts.contains_key(id)).collect();

        if let Some(host) = &self.local.host {
            for (&id, _) in prepared.counts.iter().filter(|(id, count)| **count > 0 && host.is_lent(**id)) {
                self.store.put_block(id, self.store.get_block(id).await?).await?;
            }
            let changes = self.local.host_changes();
            prepared.changes_host = !changes.removed.is_empty() || !changes.written.is_empty();
            host.stage(changes, &*self.store).await?;
        }
        Ok(prepared)
    }

    /// To be called once the store has committed. The journals are settled by their owner.
    pub fn finish(&mut self, prepared: &Prepared) -> Result<()> {
        for (&id, &count) in &prepared.counts {
            match count {
                0 => self.references.remove(&id),
                _ => self.references.insert(id, count),
            };
        }
        self.fresh.clear();
        self.local.forget_host_changes();
        self.local.host.as_ref().map_or(Ok(()), |host| host.publish())
    }

    /// Drops what a failed statement stored or staged. The journals are rolled back by their owner.
    pub async fn abandon(&mut self) -> Result<()> {
        self.fresh.clear();
        self.local.forget_host_changes();
        if let Some(host) = &self.local.host {
            host.discard();
        }
        if self.writers.issued() == 0 {
            return Ok(());
        }
        // A task that failed reported none of its blocks, so the store is asked.
        let mut blocks = self.store.list_blocks().await?;
        blocks.retain(|&id| self.writers.is_current(id) && !self.is_referenced(id));
        self.store.delete_blocks(&blocks).await
    }
}
