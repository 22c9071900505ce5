//! Finds and deletes what crashes and closed tabs leave behind, and checks what every commit must keep true.

use std::collections::HashSet;

use skep_error::Result;
use skep_hdfs::Uri;
use skep_store::{BlockId, Committed};

use crate::Session;
use crate::warehouse::{Kind, Room, Warehouse};

/// While others may be using the warehouse, a temporary table counts as abandoned once it is unchanged for so long.
const ABANDONED_AFTER_MILLIS: i64 = 7 * 24 * 3_600_000;

/// What `hdfs fsck` reports.
pub struct Audit {
    pub stored: HashSet<BlockId>,
    /// How many of those only Undo holds.
    pub kept_for_undo: usize,
    /// How many nothing here holds. They may be another tab's Undo history or unfinished work.
    pub orphans: usize,
    /// The stored keys of the records that lack the directory, database or table that they belong to.
    pub stray_records: Vec<String>,
}

impl Warehouse {
    /// Deletes every block that no file holds, which ends Undo. Returns whether there were any.
    pub async fn make_room(&mut self) -> bool {
        self.room = Room::Short;
        let had_history = self.history.blocks().next().is_some();
        if had_history {
            self.forget_history_from(0).await;
        }
        self.sweep(true).await.unwrap_or(false) || had_history
    }

    /// Their directories have been deleted from outside this session. They must not pass for empty tables.
    pub fn forget_deleted_temporary_tables(&mut self) {
        let is_there = |location: &str| location.parse().is_ok_and(|directory| self.files.exists(&directory));
        let tables = self.metastore.temporary_tables();
        let deleted: Vec<_> =
            tables.filter(|table| table.owns_files() && !is_there(&table.location)).cloned().collect();
        deleted.iter().for_each(|table| self.metastore.remove_table(table));
        self.metastore.session_journal().settle();
    }

    fn orphans_among(&self, mut blocks: Vec<BlockId>) -> Vec<BlockId> {
        let kept: HashSet<_> = self.history.blocks().collect();
        blocks.retain(|block| !self.files.is_referenced(*block) && !kept.contains(block));
        blocks
    }

    /// Deletes the blocks that crashes have left behind, and returns whether there were any.
    ///
    /// It does so in a commit. If one of them is in fact another tab's unfinished work, that tab is then overtaken and
    /// starts again, rather than committing a file with no bytes.
    pub async fn sweep(&mut self, at_any_cost: bool) -> Result<bool> {
        let mut orphans = self.orphans_among(self.host.store.list_blocks().await?);
        if !orphans.is_empty() && !at_any_cost && !self.host.store.is_alone().await {
            orphans.retain(|&block| !self.files.writers().is_recent(block));
        }
        Ok(!orphans.is_empty() && self.store(&[], &orphans).await? == Committed::Done)
    }
}

impl Session {
    /// Deletes the files of the temporary tables of sessions that never ended. This one must have none yet.
    pub(crate) async fn drop_abandoned_tables(&mut self) -> Result<()> {
        let mut abandoned = self.files().glob(&Uri::hdfs("/tmp/hive/*/_tmp_space.db/*"))?;
        if !abandoned.is_empty() && !self.host.store.is_alone().await {
            let cutoff = self.host.clock.now_millis() as i64 - ABANDONED_AFTER_MILLIS;
            abandoned.retain(|directory| directory.attributes.modified < cutoff);
        }
        if abandoned.is_empty() {
            return Ok(());
        }
        let delete = async |session: &mut Self| {
            abandoned.iter().try_for_each(|directory| Ok(session.warehouse.files.delete(&directory.uri).map(drop)?))
        };
        self.transact(Kind::Final, delete).await.map(drop)
    }

    pub async fn audit(&mut self) -> Result<Audit> {
        self.refresh().await?;
        let stored = self.host.store.list_blocks().await?;
        Ok(Audit {
            stored: stored.iter().copied().collect(),
            kept_for_undo: self.warehouse.history.blocks().count(),
            orphans: self.warehouse.orphans_among(stored).len(),
            stray_records: [self.metastore().stray_records(), self.files().stray_records()].concat(),
        })
    }
}
