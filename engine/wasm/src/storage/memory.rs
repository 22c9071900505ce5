//! A warehouse in the page's memory (www/loader/memory.ts), where a crash of the coordinator does not lose it.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use async_trait::async_trait;
use futures::channel::oneshot;
use js_sys::{Array, ArrayBuffer};
use skep_error::Result;
use skep_store::{BlockId, Buffer, Commit, Committed, FORMAT_VERSION, Snapshot, Store, missing_block};
use wasm_bindgen::{JsCast, JsValue};

use super::{BrowserStore, block_ids, block_key, strings};
use crate::js::{export_bytes, import_bytes, object, pair};
use crate::page;

/// The page answers questions in the order in which they were asked.
#[derive(Default)]
pub struct PageAnswers(RefCell<VecDeque<oneshot::Sender<JsValue>>>);

impl PageAnswers {
    pub fn deliver(&self, answer: JsValue) {
        let waiting = self.0.borrow_mut().pop_front().expect("the page answers only when asked");
        // Whoever asked may have been cancelled.
        let _ = waiting.send(answer);
    }
}

pub struct MemoryStore {
    answers: Rc<PageAnswers>,
    /// Nobody else writes to this warehouse, so the page need not be asked.
    generation: Cell<u64>,
}

impl MemoryStore {
    pub fn new(answers: Rc<PageAnswers>) -> Self {
        Self { answers, generation: Cell::new(0) }
    }

    async fn ask(&self, verb: &str, argument: JsValue) -> JsValue {
        let (sender, answer) = oneshot::channel();
        self.answers.0.borrow_mut().push_back(sender);
        order(verb, argument, None);
        answer.await.expect("a question waits until it is answered")
    }
}

fn order(verb: &str, argument: JsValue, moved: Option<&ArrayBuffer>) {
    page::post("memory", object(&[(verb, &argument)]), moved);
}

#[async_trait(?Send)]
impl Store for MemoryStore {
    async fn load(&self) -> Result<Snapshot> {
        let answer: Array = self.ask("list", "records".into()).await.unchecked_into();
        self.generation.set(answer.get(0).as_f64().unwrap_or_default() as u64);
        let records = strings(answer.get(1)).zip(strings(answer.get(2))).collect();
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
        let writes = commit.writes.iter().map(|write| pair(&write.key, write.after.as_deref()));
        order("commit", writes.collect::<Array>().into(), None);
        self.delete_blocks(commit.dead_blocks).await?;
        Ok(Committed::Done)
    }

    async fn put_block(&self, id: BlockId, bytes: Buffer) -> Result<()> {
        self.put_buffer(id, export_bytes(&bytes)).await
    }

    async fn get_block(&self, id: BlockId) -> Result<Buffer> {
        Ok(import_bytes(&self.get_buffer(id).await?))
    }

    async fn list_blocks(&self) -> Result<Vec<BlockId>> {
        Ok(block_ids(self.ask("list", "blocks".into()).await))
    }

    async fn delete_blocks(&self, ids: &[BlockId]) -> Result<()> {
        if !ids.is_empty() {
            order("delete", ids.iter().copied().map(block_key).collect::<Array>().into(), None);
        }
        Ok(())
    }

    async fn is_alone(&self) -> bool {
        true
    }
}

#[async_trait(?Send)]
impl BrowserStore for MemoryStore {
    async fn get_buffer(&self, id: BlockId) -> Result<ArrayBuffer> {
        self.ask("get", block_key(id)).await.dyn_into().map_err(|_| missing_block(id))
    }

    async fn put_buffer(&self, id: BlockId, bytes: ArrayBuffer) -> Result<()> {
        order("put", pair(block_key(id), &bytes), Some(&bytes));
        Ok(())
    }
}
