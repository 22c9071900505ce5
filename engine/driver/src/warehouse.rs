//! The metastore and the file systems as of one generation of the store, and the transaction that moves them on.

use std::rc::Rc;

use skep_error::{Error, Result, text};
use skep_hdfs::{Actor, FileSystems};
use skep_metastore::Metastore;
use skep_store::{BlockId, Commit, Committed, Journal, Store, Write, Writers, is_missing_block, is_storage_full};

use crate::history::History;
use crate::{Host, Receipt, UndoStep};

/// How often a statement is run before it gives way to another tab or process for good.
const MAX_ATTEMPTS: usize = 50;
/// How long a commit is held back for another tab or process, which may have been stopped.
const MAX_WAIT_MILLIS: f64 = 60_000.0;

pub(crate) struct Warehouse {
    pub metastore: Metastore,
    pub files: FileSystems,
    pub history: History,
    pub host: Host,
    pub generation: u64,
    /// The records are whole, and those of `generation`.
    is_loaded: bool,
    pub room: Room,
}

/// Unless there is enough, what is deleted is freed at once rather than kept for Undo.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Room {
    Enough,
    /// The store has been found full.
    Short,
    /// Some has been freed since, and the next write will show whether that was enough.
    Freed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Can be undone, if the history has room for it.
    Change,
    /// Takes back the latest steps of the history, and leaves the earlier ones valid.
    Undo,
    /// Ends the history.
    Final,
}

/// How a commit ended, when the store did not fail.
pub(crate) enum Ending {
    /// With a receipt, if anything changed.
    Done(Option<Rc<Receipt>>),
    /// Another tab or process committed first.
    Overtaken,
    /// The store was full, and has more room now.
    MadeRoom,
}

impl Warehouse {
    pub fn new(host: &Host, actor: Actor) -> Self {
        let writers = Rc::new(Writers::new(host.seed, actor.now_millis));
        Self {
            metastore: Metastore::default(),
            files: FileSystems::new(host.store.clone(), writers, host.disk.clone(), actor),
            history: History::new(host.keeps_history),
            host: host.clone(),
            generation: 0,
            is_loaded: false,
            room: Room::Enough,
        }
    }

    pub fn stored_journals(&mut self) -> Vec<&mut dyn Journal> {
        self.metastore.journals().into_iter().chain(self.files.journals()).collect()
    }

    /// Does `action` to every journal, the session's own included.
    fn each_journal(&mut self, action: fn(&mut dyn Journal)) {
        self.stored_journals().into_iter().for_each(action);
        action(self.metastore.session_journal());
    }

    /// Sets or removes the record with a stored key. One of a kind that only a later Skep knows is left alone.
    pub fn restore(&mut self, key: &str, json: Option<&str>) -> Result<()> {
        for journal in self.stored_journals() {
            if journal.restore(key, json)? {
                return Ok(());
            }
        }
        self.metastore.session_journal().restore(key, json).map(drop)
    }

    /// Catches up with what other tabs and processes have committed.
    pub async fn refresh(&mut self) -> Result<()> {
        let known = self.generation;
        // After a failure, such as the browser's clearing its storage, nothing that was read before is trusted.
        if !(std::mem::take(&mut self.is_loaded) && self.follow().await?) {
            self.load().await?;
        }
        self.is_loaded = true;
        if self.generation != known {
            self.forget_deleted_temporary_tables();
            self.forget_history_from(0).await;
        }
        Ok(())
    }

    /// Returns whether it could catch up without reading every record.
    async fn follow(&mut self) -> Result<bool> {
        let latest = self.host.store.generation().await?;
        if latest == self.generation {
            return Ok(true);
        }
        let Some(updates) = self.host.store.updates(self.generation, latest) else { return Ok(false) };
        updates.iter().try_for_each(|(key, json)| self.restore(key, json.as_deref()))?;
        self.files.absorb_changes();
        self.each_journal(|journal| journal.settle());
        self.generation = latest;
        Ok(true)
    }

    async fn load(&mut self) -> Result<()> {
        let snapshot = self.host.store.load().await?;
        snapshot.check_format()?;
        self.stored_journals().into_iter().try_for_each(|journal| journal.load(&snapshot.records))?;
        self.files.count_references();
        self.generation = snapshot.generation;
        Ok(())
    }

    /// Gives up undoing the step `first` and those after it, and frees the space that they held.
    pub async fn forget_history_from(&mut self, first: u64) {
        let mut blocks = self.history.remove_from(first);
        blocks.retain(|&block| !self.files.is_referenced(block));
        self.delete_quietly(&blocks).await;
    }

    /// A block that cannot be deleted now is left for [`sweep`](Self::sweep).
    pub async fn delete_quietly(&self, blocks: &[BlockId]) {
        if !blocks.is_empty() {
            self.host.store.delete_blocks(blocks).await.ok();
        }
    }

    /// Commits the changes of work that succeeded. Unless that is done, they are rolled back.
    pub async fn end(&mut self, work: Result<Kind, &Error>) -> Result<Ending> {
        let ending = match work {
            Ok(kind) => self.commit(kind).await,
            Err(error) => Err(error.clone()),
        };
        if matches!(ending, Ok(Ending::Done(_))) {
            return ending;
        }
        self.each_journal(|journal| journal.rollback());
        self.files.abandon(work.is_ok()).await.ok();
        match &ending {
            Err(error) if is_storage_full(error) && self.make_room().await => Ok(Ending::MadeRoom),
            // Another tab has deleted a file that the work was reading.
            Err(error) if is_missing_block(error) && self.is_behind().await => Ok(Ending::Overtaken),
            _ => ending,
        }
    }

    async fn is_behind(&self) -> bool {
        self.host.store.generation().await.is_ok_and(|latest| latest != self.generation)
    }

    async fn commit(&mut self, kind: Kind) -> Result<Ending> {
        let mut writes: Vec<Write> = self.stored_journals().into_iter().flat_map(|journal| journal.writes()).collect();
        let prepared = self.files.prepare().await?;
        let length = |json: &Option<String>| json.as_ref().map_or(0, String::len) as u64;
        let bytes =
            prepared.released_bytes + writes.iter().map(|it| length(&it.before) + length(&it.after)).sum::<u64>();
        let only_deletes = self.only_deletes(&writes);
        let is_short = self.room == Room::Short || (self.room == Room::Freed && only_deletes);
        let mut frees_room = is_short && !prepared.released.is_empty();
        let mut undoable =
            kind == Kind::Change && !prepared.changes_host && self.history.has_room_for(bytes) && !frees_room;
        if !writes.is_empty() {
            self.wait_for_turn().await?;
            let mut stored = self.store(&writes, if undoable { &[] } else { &prepared.released }).await;
            if stored.as_ref().is_err_and(is_storage_full) && only_deletes {
                // With no room at all a store still takes deletions, so the times of their directories are given up.
                writes.retain(|write| write.after.is_none());
                (undoable, frees_room) = (false, true);
                stored = self.store(&writes, &prepared.released).await;
            }
            if stored? == Committed::Conflict {
                return Ok(Ending::Overtaken);
            }
        }

        writes.extend(self.metastore.session_journal().writes());
        let changed = !writes.is_empty() || prepared.changes_host;
        let receipt = changed.then(|| Rc::new(Receipt::new(self.history.next_id(), &writes, self)));
        let published = self.files.finish(&prepared);
        self.each_journal(|journal| journal.settle());
        if frees_room {
            self.room = Room::Freed;
        } else if changed && !is_short {
            self.room = Room::Enough;
        }
        self.delete_quietly(&prepared.unused).await;
        match &receipt {
            Some(receipt) if undoable => {
                let expired = self.history.push(UndoStep { id: receipt.id, writes, blocks: prepared.released, bytes });
                self.delete_quietly(&expired).await;
            }
            Some(_) if kind != Kind::Undo => self.forget_history_from(0).await,
            _ => {}
        }
        published.map(|()| Ending::Done(receipt))
    }

    fn only_deletes(&self, writes: &[Write]) -> bool {
        writes.iter().any(|write| write.after.is_none())
            && writes.iter().all(|write| write.after.is_none() || self.files.is_only_touched(&write.key))
    }

    /// Commits on top of the generation that was read, and moves on to the next.
    pub async fn store(&mut self, writes: &[Write], dead_blocks: &[BlockId]) -> Result<Committed> {
        let committed = self.host.store.commit(Commit { base: self.generation, writes, dead_blocks }).await?;
        self.generation += u64::from(committed == Committed::Done);
        Ok(committed)
    }

    async fn wait_for_turn(&self) -> Result<()> {
        let Host { store, clock, .. } = &self.host;
        let deadline = clock.now_millis() + MAX_WAIT_MILLIS;
        while store.must_wait().await && clock.now_millis() < deadline {
            self.host.checkpoint().await?;
        }
        Ok(())
    }

    pub fn attempts(&self) -> Attempts {
        Attempts { store: self.host.store.clone(), made: 0 }
    }
}

/// Counts the runs of one piece of work. From the second on, other tabs and processes hold their commits back, or a
/// stream of quick statements there would overtake a slow one here for ever.
pub(crate) struct Attempts {
    store: Rc<dyn Store>,
    made: usize,
}

impl Attempts {
    pub fn begin_next(&mut self) -> Result<()> {
        self.made += 1;
        if self.made == 2 {
            self.store.claim_turn(true);
        }
        if self.made <= MAX_ATTEMPTS {
            return Ok(());
        }
        Err(Error::system("Another tab or process keeps changing this warehouse").with_hint(text!(
            "Nothing was changed here. Try again when the other one has finished.",
            "这里没有任何改动。请等对方结束后再试。"
        )))
    }
}

impl Drop for Attempts {
    fn drop(&mut self) {
        if self.made >= 2 {
            self.store.claim_turn(false);
        }
    }
}
