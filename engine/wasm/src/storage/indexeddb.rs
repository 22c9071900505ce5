//! A warehouse in IndexedDB.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use async_trait::async_trait;
use gloo_events::EventListener;
use js_sys::ArrayBuffer;
use skep_error::Result;
use skep_store::{BLOCK_BYTES, BlockId, Buffer, Commit, Committed, FORMAT_VERSION, Snapshot, Store, missing_block};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{IdbDatabase, IdbTransaction};

use super::requests::{begin_reading, begin_writing, completion_of, result_of, storage_error};
use super::{BrowserStore, block_ids, block_key, strings};
use crate::js::{export_bytes, field, import_bytes, object, scope};

const META: &str = "meta";
const RECORDS: &str = "records";
const BLOCKS: &str = "blocks";
/// The one key in `META`. Its value is `{ format, generation }`.
const HEAD: &str = "head";

pub struct IndexedDbStore {
    database: IdbDatabase,
    unsaved: RefCell<Unsaved>,
    _on_version_change: EventListener,
}

/// Small blocks wait here to share a transaction, and so a flush to disk, with others or with the commit.
#[derive(Default)]
struct Unsaved {
    blocks: HashMap<BlockId, ArrayBuffer>,
    bytes: usize,
}

/// A value to put under a key of an object store, or none to delete the key.
struct Change {
    store: &'static str,
    key: JsValue,
    value: Option<JsValue>,
}

impl Change {
    fn of_block(id: BlockId, bytes: Option<&ArrayBuffer>) -> Self {
        Self { store: BLOCKS, key: block_key(id), value: bytes.map(JsValue::from) }
    }
}

impl IndexedDbStore {
    pub async fn open(name: &str) -> Result<Self> {
        let database = open_database(name).await.map_err(storage_error)?;
        // Otherwise this tab would block whoever deletes the database.
        let closing = database.clone();
        let listener = EventListener::new(&database, "versionchange", move |_| closing.close());
        Ok(Self { database, unsaved: RefCell::default(), _on_version_change: listener })
    }

    async fn get(&self, store: &str, key: &JsValue) -> Result<JsValue, JsValue> {
        result_of(&begin_reading(&self.database, &[store])?.object_store(store)?.get(key)?).await
    }

    async fn snapshot(&self) -> Result<Snapshot, JsValue> {
        let transaction = begin_reading(&self.database, &[META, RECORDS])?;
        let head = transaction.object_store(META)?.get(&HEAD.into())?;
        let records = transaction.object_store(RECORDS)?;
        let (keys, values) = (records.get_all_keys()?, records.get_all()?);
        completion_of(&transaction).await?;
        let head = head.result()?;
        Ok(Snapshot {
            format: number(&head, "format") as u32,
            generation: number(&head, "generation"),
            records: strings(keys.result()?).zip(strings(values.result()?)).collect(),
        })
    }

    async fn change_blocks(&self, changes: Vec<Change>) -> Result<(), JsValue> {
        let transaction = begin_writing(&self.database, &[BLOCKS])?;
        let issued = issue(&transaction, &changes);
        let completed = completion_of(&transaction).await;
        issued.and(completed)
    }

    async fn change_if_at(&self, base: u64, changes: Vec<Change>) -> Result<Committed, JsValue> {
        let transaction = begin_writing(&self.database, &[META, RECORDS, BLOCKS])?;
        let head = transaction.object_store(META)?.get(&HEAD.into())?;
        let outcome = Rc::new(Cell::new(Ok(Committed::Conflict)));
        // A trap inside an event handler aborts the transaction. Anywhere else it would commit the puts made so far.
        let _on_head = EventListener::once(&head, "success", {
            let (transaction, head, outcome) = (transaction.clone(), head.clone(), outcome.clone());
            move |_| {
                if head.result().is_ok_and(|head| number(&head, "generation") == base) {
                    outcome.set(issue(&transaction, &changes).map(|()| Committed::Done));
                }
            }
        });
        let completed = completion_of(&transaction).await;
        let committed = outcome.replace(Ok(Committed::Conflict))?;
        completed.map(|()| committed)
    }

    async fn block_keys(&self) -> Result<JsValue, JsValue> {
        result_of(&begin_reading(&self.database, &[BLOCKS])?.object_store(BLOCKS)?.get_all_keys()?).await
    }
}

async fn open_database(name: &str) -> Result<IdbDatabase, JsValue> {
    let factory = scope().indexed_db()?.ok_or_else(|| js_sys::Error::new("there is no IndexedDB"))?;
    let request = factory.open(&format!("skep/{name}"))?;
    let opening = request.clone();
    let _on_first_use = EventListener::once(&request, "upgradeneeded", move |_| {
        let database: IdbDatabase = opening.result().expect("an upgrade has a database").unchecked_into();
        for store in [META, RECORDS, BLOCKS] {
            database.create_object_store(store).expect("a new database has no object stores");
        }
    });
    Ok(result_of(&request).await?.unchecked_into())
}

/// Makes all the requests, or aborts.
fn issue(transaction: &IdbTransaction, changes: &[Change]) -> Result<(), JsValue> {
    let request = |Change { store, key, value }: &Change| {
        let store = transaction.object_store(store)?;
        value.as_ref().map_or_else(|| store.delete(key), |value| store.put_with_key(value, key)).map(drop)
    };
    changes.iter().try_for_each(request).or_else(|exception| transaction.abort().and(Err(exception)))
}

/// Zero in a store that has never been committed to.
fn number(head: &JsValue, name: &str) -> u64 {
    field(head, name).as_f64().unwrap_or_default() as u64
}

impl Unsaved {
    fn changes(&self) -> Vec<Change> {
        self.blocks.iter().map(|(id, bytes)| Change::of_block(*id, Some(bytes))).collect()
    }

    fn remove(&mut self, id: BlockId) -> bool {
        self.blocks.remove(&id).inspect(|bytes| self.bytes -= bytes.byte_length() as usize).is_some()
    }
}

#[async_trait(?Send)]
impl Store for IndexedDbStore {
    async fn load(&self) -> Result<Snapshot> {
        self.snapshot().await.map_err(storage_error)
    }

    async fn generation(&self) -> Result<u64> {
        Ok(number(&self.get(META, &HEAD.into()).await.map_err(storage_error)?, "generation"))
    }

    async fn commit(&self, commit: Commit<'_>) -> Result<Committed> {
        let generation = (commit.base + 1) as f64;
        let head = object(&[("format", &FORMAT_VERSION.into()), ("generation", &generation.into())]);
        let mut changes = self.unsaved.borrow().changes();
        changes.extend(commit.writes.iter().map(|write| Change {
            store: RECORDS,
            key: write.key.as_str().into(),
            value: write.after.as_ref().map(JsValue::from),
        }));
        changes.extend(commit.dead_blocks.iter().map(|id| Change::of_block(*id, None)));
        changes.push(Change { store: META, key: HEAD.into(), value: Some(head) });

        let outcome = self.change_if_at(commit.base, changes).await.map_err(storage_error);
        // After a conflict, the same blocks may be committed again.
        if outcome != Ok(Committed::Conflict) {
            self.unsaved.take();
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
        let mut ids = block_ids(self.block_keys().await.map_err(storage_error)?);
        ids.extend(self.unsaved.borrow().blocks.keys());
        Ok(ids)
    }

    async fn delete_blocks(&self, ids: &[BlockId]) -> Result<()> {
        let saved = ids.iter().filter(|id| !self.unsaved.borrow_mut().remove(**id));
        let changes: Vec<_> = saved.map(|id| Change::of_block(*id, None)).collect();
        if changes.is_empty() {
            return Ok(());
        }
        self.change_blocks(changes).await.map_err(storage_error)
    }
}

#[async_trait(?Send)]
impl BrowserStore for IndexedDbStore {
    async fn get_buffer(&self, id: BlockId) -> Result<ArrayBuffer> {
        if let Some(bytes) = self.unsaved.borrow().blocks.get(&id) {
            return Ok(bytes.slice(0));
        }
        self.get(BLOCKS, &block_key(id)).await.map_err(storage_error)?.dyn_into().map_err(|_| missing_block(id))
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
        // A read that starts now waits for this transaction, so it finds the blocks.
        self.change_blocks(self.unsaved.take().changes()).await.map_err(storage_error)
    }
}
