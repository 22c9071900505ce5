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
        (self.hdfs.summaries, self.local.summaries) = Default::default();
    }

    /// To be called once another session's commits have been restored to the journals, before those are settled.
    pub fn absorb_changes(&mut self) {
        self.take_in(&self.count_changes());
    }

    /// The stored keys of the records that have no directory, or a length other than that of their blocks.
    pub fn stray_records(&self) -> Vec<String> {
        let mut stray = Vec::new();
        for (kind, tree) in [("hdfs", &self.hdfs), ("file", &self.local)] {
            for (path, node) in tree.records.iter().filter(|_| tree.host.is_none()) {
                let parent = &path[..path.rfind('/').unwrap_or(0).max(1).min(path.len())];
                let length: u64 = node.held_blocks().iter().map(|block| u64::from(block.length)).sum();
                if length != node.length || !tree.records.get(parent).is_some_and(|parent| parent.is_directory()) {
                    stray.push(format!("{kind}:{path}"));
                }
            }
        }
        stray
    }

    /// Whether `stored_key` is that of a file or directory whose time alone the running statement has changed.
    pub fn is_only_touched(&self, stored_key: &str) -> bool {
        let (tree, path) = match stored_key.split_once(':') {
            Some(("hdfs", path)) => (&self.hdfs, path),
            Some(("file", path)) => (&self.local, path),
            _ => return false,
        };
        let change = tree.records.changes_with_prefix(path).next();
        change
            .and_then(|change| change.before.zip(change.after))
            .is_some_and(|(old, new)| old.is_same_but_for_time(new))
    }

    /// Whether a committed file holds `block`.
    pub fn is_referenced(&self, block: BlockId) -> bool {
        self.references.contains_key(&block)
    }

    fn count_changes(&self) -> Prepared {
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
        prepared
    }

    /// Copies into the store the blocks that it needs from the host's disk, and stages the changes to that disk.
    pub async fn prepare(&self) -> Result<Prepared> {
        let mut prepared = self.count_changes();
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

    fn take_in(&mut self, prepared: &Prepared) {
        for tree in [&mut self.hdfs, &mut self.local] {
            tree.summaries.commit(&tree.records);
        }
        for (&id, &count) in &prepared.counts {
            match count {
                0 => self.references.remove(&id),
                _ => self.references.insert(id, count),
            };
        }
    }

    /// To be called once the store has committed, and before their owner settles the journals.
    pub fn finish(&mut self, prepared: &Prepared) -> Result<()> {
        self.take_in(prepared);
        self.fresh.clear();
        self.local.forget_host_changes();
        self.local.host.as_ref().map_or(Ok(()), |host| host.publish())
    }

    /// Drops what a statement that will not commit has stored or staged. The journals are rolled back by their owner.
    pub async fn abandon(&mut self, ran_to_its_end: bool) -> Result<()> {
        let mut blocks = std::mem::take(&mut self.fresh);
        self.local.forget_host_changes();
        if let Some(host) = &self.local.host {
            host.discard();
        }
        if self.writers.issued() == 0 {
            return Ok(());
        }
        if !ran_to_its_end {
            // A task that failed reported none of its blocks, so the store is asked.
            blocks = self.store.list_blocks().await?;
        }
        blocks.retain(|&id| self.writers.is_current(id) && !self.is_referenced(id));
        self.store.delete_blocks(&blocks).await
    }
}
