//! A warehouse in IndexedDB.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use async_trait::async_trait;
use gloo_events::EventListener;
use js_sys::{ArrayBuffer, Date};
use skep_error::Result;
use skep_store::{
    BLOCK_BYTES, BlockId, Buffer, Commit, Committed, FORMAT_VERSION, Snapshot, Store, Update, is_storage_full,
    missing_block,
};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{IdbObjectStore, IdbRequest, IdbTransaction};

use super::database::{BLOCKS, Database, HEAD, Head, META, RECORDS, SPARES};
use super::peers::Peers;
use super::requests::{Mode, completion_of, result_of, storage_error};
use super::{BrowserStore, block_ids, block_key, strings};
use crate::js::{export_bytes, import_bytes, object};

pub struct IndexedDbStore {
    database: Database,
    peers: Peers,
    unsaved: RefCell<Unsaved>,
    /// Of the last read. Reads that are asked for together share its transaction, which is four times as quick.
    reading: Cell<Option<IdbObjectStore>>,
}

/// Small blocks wait here to share a transaction, and so a flush to disk, with others or with the commit.
#[derive(Default)]
struct Unsaved {
    blocks: HashMap<BlockId, ArrayBuffer>,
    bytes: usize,
}

/// A value to put under a key of an object store, or none to delete the key.
#[derive(Clone)]
struct Change {
    store: &'static str,
    key: JsValue,
    value: Option<JsValue>,
}

impl Change {
    fn of_block(id: BlockId, bytes: Option<&ArrayBuffer>) -> Self {
        Self { store: BLOCKS, key: block_key(id), value: bytes.map(JsValue::from) }
    }

    fn of_spare(number: u32, is_there: bool) -> Self {
        Self { store: META, key: format!("spare/{number:02}").into(), value: is_there.then(|| number.into()) }
    }
}

/// How a transaction treats the generation.
#[derive(Clone, Copy)]
enum Step {
    /// Writes a head that is so many generations further, and every spare that is missing.
    Write(u64),
    SpendSpare,
}

impl IndexedDbStore {
    pub async fn open(name: &str) -> Result<Self> {
        let name = format!("skep/{name}");
        let database = Database::open(name.clone()).await?;
        let peers = Peers::join(name).map_err(storage_error)?;
        Ok(Self { database, peers, unsaved: RefCell::default(), reading: Cell::default() })
    }

    async fn begin_writing(&self, stores: &[&str]) -> Result<IdbTransaction> {
        // A read that starts from now on must wait for this transaction, to find its blocks.
        self.reading.take();
        self.database.begin(stores, Mode::Write).await
    }

    async fn change_blocks(&self, changes: Vec<Change>) -> Result<()> {
        let transaction = self.begin_writing(&[BLOCKS]).await?;
        let issued = issue(&transaction, &changes);
        let completed = completion_of(&transaction).await;
        issued.and(completed).map_err(storage_error).inspect_err(|error| self.database.report(Some(error)))
    }

    async fn change_if_at(&self, base: u64, mut changes: Vec<Change>, step: Step) -> Result<Committed> {
        let transaction = self.begin_writing(&[META, RECORDS, BLOCKS]).await?;
        let request = Head::request(&transaction).map_err(storage_error)?;
        let outcome = Rc::new(Cell::new(Ok(None)));
        // A trap inside an event handler aborts the transaction. Anywhere else it would commit the puts made so far.
        let _on_head = EventListener::once(&request, "success", {
            let (transaction, request, outcome) = (transaction.clone(), request.clone(), outcome.clone());
            move |_| {
                let head = request.result().map(Head::from_result).ok();
                if let Some(head) = head.filter(|head| head.generation == base && head.format <= FORMAT_VERSION) {
                    let next = step.take(head, &mut changes);
                    outcome.set(issue(&transaction, &changes).map(|()| Some(next)));
                }
            }
        });
        let completed = completion_of(&transaction).await;
        let next = outcome.replace(Ok(None)).and_then(|next| completed.map(|()| next)).map_err(storage_error);
        let Some(next) = next.inspect_err(|error| self.database.report(Some(error)))? else {
            return Ok(Committed::Conflict);
        };
        self.database.head.set(next);
        if matches!(step, Step::Write(_)) {
            self.database.report(None);
        }
        Ok(Committed::Done)
    }

    async fn request_block(&self, id: BlockId) -> Result<IdbRequest> {
        let key = block_key(id);
        // This throws once the transaction takes no more requests.
        let shared = self.reading.take().and_then(|blocks| Some((blocks.get(&key).ok()?, blocks)));
        let (request, blocks) = match shared {
            Some(shared) => shared,
            None => {
                let blocks = self.blocks().await?;
                (blocks.get(&key).map_err(storage_error)?, blocks)
            }
        };
        self.reading.set(Some(blocks));
        Ok(request)
    }

    async fn blocks(&self) -> Result<IdbObjectStore> {
        self.database.begin(&[BLOCKS], Mode::Read).await?.object_store(BLOCKS).map_err(storage_error)
    }
}

impl Step {
    /// Adds what it takes to `changes`, and gives the head after them.
    fn take(self, head: Head, changes: &mut Vec<Change>) -> Head {
        let spent = head.spent.unwrap_or(SPARES);
        let Self::Write(further) = self else {
            changes.push(Change::of_spare(spent, false));
            return Head { generation: head.generation + 1, spent: Some(spent + 1), ..head };
        };
        let created = if head.generation == 0 { Date::now() } else { head.created };
        let next = Head { format: FORMAT_VERSION, generation: head.generation + further, created, spent: Some(0) };
        let generation = (next.generation as f64).into();
        let value =
            object(&[("format", &next.format.into()), ("generation", &generation), ("created", &created.into())]);
        changes.push(Change { store: META, key: HEAD.into(), value: Some(value) });
        changes.extend((0..spent).map(|number| Change::of_spare(number, true)));
        next
    }
}

/// Makes all the requests, or aborts.
fn issue(transaction: &IdbTransaction, changes: &[Change]) -> Result<(), JsValue> {
    let issue_all = || {
        for run in changes.chunk_by(|a, b| a.store == b.store) {
            let store = transaction.object_store(run[0].store)?;
            for Change { key, value, .. } in run {
                value.as_ref().map_or_else(|| store.delete(key), |value| store.put_with_key(value, key))?;
            }
        }
        Ok(())
    };
    issue_all().or_else(|exception| transaction.abort().and(Err(exception)))
}

async fn snapshot(transaction: &IdbTransaction) -> Result<(Head, Vec<(String, String)>), JsValue> {
    let (head, records) = (Head::request(transaction)?, transaction.object_store(RECORDS)?);
    let (keys, values) = (records.get_all_keys()?, records.get_all()?);
    completion_of(transaction).await?;
    Ok((Head::from_result(head.result()?), strings(keys.result()?).zip(strings(values.result()?)).collect()))
}

impl Unsaved {
    fn changes(&self) -> Vec<Change> {
        self.blocks.iter().map(|(id, bytes)| Change::of_block(*id, Some(bytes))).collect()
    }

    fn remove(&mut self, id: BlockId) -> bool {
        self.blocks.remove(&id).inspect(|bytes| self.bytes -= bytes.byte_length() as usize).is_some()
    }

    /// Forgets those of `ids` that are here, and gives the deletions of the others.
    fn delete(&mut self, ids: &[BlockId]) -> Vec<Change> {
        ids.iter().filter(|id| !self.remove(**id)).map(|id| Change::of_block(*id, None)).collect()
    }
}

#[async_trait(?Send)]
impl Store for IndexedDbStore {
    async fn load(&self) -> Result<Snapshot> {
        if self.database.was_cleared.take() {
            self.unsaved.take();
            self.peers.heard.recent.take();
        }
        let transaction = self.database.begin(&[META, RECORDS], Mode::Read).await?;
        let (head, records) = snapshot(&transaction).await.map_err(storage_error)?;
        self.database.head.set(head);
        Ok(Snapshot { format: head.format, generation: head.generation, records })
    }

    async fn generation(&self) -> Result<u64> {
        Ok(self.database.read_head().await?.generation)
    }

    fn updates(&self, from: u64, to: u64) -> Option<Vec<Update>> {
        self.peers.heard.recent.borrow().between(from, to).filter(|_| self.database.head.get().format <= FORMAT_VERSION)
    }

    async fn commit(&self, Commit { base, writes, dead_blocks }: Commit<'_>) -> Result<Committed> {
        let mut changes = self.unsaved.borrow_mut().delete(dead_blocks);
        changes.extend(self.unsaved.borrow().changes());
        changes.extend(writes.iter().map(|write| Change {
            store: RECORDS,
            key: write.key.as_str().into(),
            value: write.after.as_ref().map(JsValue::from),
        }));
        let has_spare = self.database.head.get().spent.is_some_and(|spent| spent + 1 < SPARES);
        let deletions = (has_spare && changes.iter().all(|change| change.value.is_none())).then(|| changes.clone());

        let mut outcome = self.change_if_at(base, changes, Step::Write(1)).await;
        if let Some(deletions) = deletions.filter(|_| outcome.as_ref().is_err_and(is_storage_full)) {
            outcome = self.change_if_at(base, deletions, Step::SpendSpare).await;
            // This finds out whether there is room now.
            self.change_if_at(base + 1, Vec::new(), Step::Write(0)).await.ok();
        }
        if outcome == Ok(Committed::Done) {
            self.unsaved.take();
            self.peers.announce(base + 1, writes);
        }
        outcome
    }

    async fn put_block(&self, id: BlockId, bytes: Buffer) -> Result<()> {
        self.put_buffer(id, export_bytes(&bytes)).await
    }

    async fn get_block(&self, id: BlockId) -> Result<Buffer> {
        Ok(import_bytes(&self.get_buffer(id).await?))
    }

    async fn list_blocks(&self) -> Result<Vec<BlockId>> {
        let request = self.blocks().await?.get_all_keys().map_err(storage_error)?;
        let mut ids = block_ids(result_of(&request).await.map_err(storage_error)?);
        ids.extend(self.unsaved.borrow().blocks.keys());
        Ok(ids)
    }

    async fn delete_blocks(&self, ids: &[BlockId]) -> Result<()> {
        let changes = self.unsaved.borrow_mut().delete(ids);
        if changes.is_empty() { Ok(()) } else { self.change_blocks(changes).await }
    }

    async fn is_alone(&self) -> bool {
        self.peers.is_alone().await
    }

    fn claim_turn(&self, claims: bool) {
        self.peers.claim_turn(claims);
    }

    async fn must_wait(&self) -> bool {
        self.peers.must_wait().await
    }
}

#[async_trait(?Send)]
impl BrowserStore for IndexedDbStore {
    async fn get_buffer(&self, id: BlockId) -> Result<ArrayBuffer> {
        if let Some(bytes) = self.unsaved.borrow().blocks.get(&id) {
            return Ok(bytes.slice(0));
        }
        let found = result_of(&self.request_block(id).await?).await.map_err(storage_error)?;
        found.dyn_into().map_err(|_| missing_block(id))
    }

    async fn put_buffer(&self, id: BlockId, bytes: ArrayBuffer) -> Result<()> {
        {
            let mut unsaved = self.unsaved.borrow_mut();
            unsaved.remove(id);
            unsaved.bytes += bytes.byte_length() as usize;
            unsaved.blocks.insert(id, bytes);
            if unsaved.bytes < BLOCK_BYTES / 2 {
                return Ok(());
            }
        }
        self.change_blocks(self.unsaved.take().changes()).await
    }
}
