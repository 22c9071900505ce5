//! The metastore and the file systems as of one generation of the store, and the transaction that moves them on.

use std::rc::Rc;

use skep_error::{Error, Result, text};
use skep_hdfs::{Actor, FileSystems};
use skep_metastore::Metastore;
use skep_store::{BlockId, Commit, Committed, Journal, Store, Write, Writers, is_storage_full};

use crate::history::{History, Step};
use crate::{Host, Receipt};

pub(crate) struct Warehouse {
    pub metastore: Metastore,
    pub files: FileSystems,
    pub history: History,
    store: Rc<dyn Store>,
    /// None until the records have been loaded whole.
    generation: Option<u64>,
    /// The store has been found full, so what is deleted next is not kept for Undo.
    is_short_of_room: bool,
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
            store: host.store.clone(),
            generation: None,
            is_short_of_room: false,
        }
    }

    pub fn generation(&self) -> u64 {
        self.generation.unwrap_or_default()
    }

    fn stored_journals(&mut self) -> Vec<&mut dyn Journal> {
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

    /// Reads the records again if another tab or process has committed.
    pub async fn refresh(&mut self) -> Result<()> {
        if self.generation.is_some() && self.generation == Some(self.store.generation().await?) {
            return Ok(());
        }
        let snapshot = self.store.load().await?;
        snapshot.check_format()?;
        self.generation = None;
        self.stored_journals().into_iter().for_each(|journal| journal.clear());
        for (key, json) in &snapshot.records {
            self.restore(key, Some(json))?;
        }
        self.each_journal(|journal| journal.settle());
        self.files.count_references();
        self.generation = Some(snapshot.generation);
        self.forget_history_from(0).await;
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
            self.store.delete_blocks(blocks).await.ok();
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
        self.files.abandon().await.ok();
        if ending.as_ref().is_err_and(is_storage_full) && self.make_room().await {
            return Ok(Ending::MadeRoom);
        }
        ending
    }

    /// Deletes every block that no file holds, which ends Undo. Returns whether there were any.
    pub async fn make_room(&mut self) -> bool {
        self.is_short_of_room = true;
        let had_history = self.history.holds_blocks();
        if had_history {
            self.forget_history_from(0).await;
        }
        self.sweep(true).await.unwrap_or(false) || had_history
    }

    async fn commit(&mut self, kind: Kind) -> Result<Ending> {
        let mut writes: Vec<Write> = self.stored_journals().into_iter().flat_map(|journal| journal.writes()).collect();
        let prepared = self.files.prepare().await?;
        let frees_room = self.is_short_of_room && !prepared.released.is_empty();
        let can_keep = self.history.has_room_for(prepared.released_bytes) && !frees_room;
        let undoable = kind == Kind::Change && !prepared.changes_host && can_keep;
        if !writes.is_empty() {
            let dead_blocks = if undoable { &[][..] } else { &prepared.released };
            if self.store.commit(Commit { base: self.generation(), writes: &writes, dead_blocks }).await?
                == Committed::Conflict
            {
                return Ok(Ending::Overtaken);
            }
            self.generation = Some(self.generation() + 1);
        }

        writes.extend(self.metastore.session_journal().writes());
        let changed = !writes.is_empty() || prepared.changes_host;
        let receipt = changed.then(|| Rc::new(Receipt::new(self.history.next_id(), &writes, self)));
        self.each_journal(|journal| journal.settle());
        self.is_short_of_room &= !frees_room;
        let published = self.files.finish(&prepared);
        self.delete_quietly(&prepared.unused).await;
        match &receipt {
            Some(receipt) if undoable => {
                let (blocks, bytes) = (prepared.released, prepared.released_bytes);
                let expired = self.history.push(Step { id: receipt.id, writes, blocks, bytes });
                self.delete_quietly(&expired).await;
            }
            Some(_) if kind != Kind::Undo => self.forget_history_from(0).await,
            _ => {}
        }
        published.map(|()| Ending::Done(receipt))
    }

    /// Deletes the blocks that crashes have left behind, and returns whether there were any.
    ///
    /// It does so in a commit. If one of them is in fact another tab's unfinished work, that tab is then overtaken and
    /// starts again, rather than committing a file with no bytes.
    pub async fn sweep(&mut self, even_recent: bool) -> Result<bool> {
        let mut orphans = self.store.list_blocks().await?;
        let is_spared = |block| !even_recent && self.files.writers().is_recent(block);
        orphans.retain(|&block| !self.files.is_referenced(block) && !is_spared(block));
        let commit = Commit { base: self.generation(), writes: &[], dead_blocks: &orphans };
        let is_swept = !orphans.is_empty() && self.store.commit(commit).await? == Committed::Done;
        if is_swept {
            self.generation = Some(commit.base + 1);
        }
        Ok(is_swept)
    }
}

pub(crate) fn always_overtaken() -> Error {
    Error::system("Another tab or process keeps changing this warehouse").with_hint(text!(
        "Nothing was changed here. Try again when the other one has finished.",
        "这里没有任何改动。请等对方结束后再试。"
    ))
}
