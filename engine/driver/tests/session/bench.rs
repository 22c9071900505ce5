//! A session on a store that the test controls, with tasks run in line and a clock that stands still.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use async_trait::async_trait;
use futures::executor::block_on;
use skep_driver::{Cancel, Client, Clock, Host, Outcome, Session};
use skep_error::Result;
use skep_executor::{Step, Worker};
use skep_hdfs::Uri;
use skep_plan::task::{TaskReport, TaskSpec};
use skep_scheduler::Workers;
use skep_store::{BlockId, Buffer, Store, missing_block};

use crate::faulty::FaultyStore;

pub struct Bench {
    pub store: Rc<FaultyStore>,
    pub session: Session,
}

/// Every record and file as text, without the ids of blocks.
pub type Picture = BTreeMap<String, String>;

impl Bench {
    pub fn new(keeps_history: bool) -> Self {
        Self::open(Rc::default(), 0, keeps_history)
    }

    pub fn open(store: Rc<FaultyStore>, hour: u32, keeps_history: bool) -> Self {
        let host = Host {
            store: store.clone(),
            workers: Rc::new(InlineWorkers { store: store.clone(), scratch: RefCell::default() }),
            clock: Rc::new(StoppedClock(hour)),
            disk: None,
            seed: u64::from(hour) << 32,
            cancel: Cancel::default(),
            keeps_history,
        };
        Self { store, session: block_on(Session::open(host, Client::new("root"))).unwrap() }
    }

    /// Another session on the same store, a day later.
    pub fn reopened(&self) -> Self {
        Self::open(self.store.clone(), 24, false)
    }

    pub fn run(&mut self, statement: &str) -> Outcome {
        block_on(self.session.execute(statement, &mut |_| {}))
    }

    #[track_caller]
    pub fn ok(&mut self, statement: &str) -> Outcome {
        let outcome = self.run(statement);
        assert_eq!(outcome.error, None, "{statement}");
        outcome
    }

    pub fn write(&mut self, path: &str, text: &str) {
        let write =
            self.session.change_files(async |files| Ok(files.write(&Uri::local(path), text.as_bytes()).await?));
        block_on(write).unwrap();
    }

    /// The files as this session sees them, and the metastore as it is stored and as this session sees it.
    pub fn picture(&self) -> Picture {
        let (files, metastore) = (self.session.files(), self.session.metastore());
        let stored = block_on(self.store.inner.load()).unwrap().records.into_iter();
        let mut picture: Picture =
            stored.filter(|(key, _)| !key.starts_with("hdfs:") && !key.starts_with("file:")).collect();
        for table in metastore.permanent_tables().chain(metastore.temporary_tables()) {
            let partitions: Vec<_> = metastore.partitions(table).collect();
            picture.insert(table.full_name(), format!("{table:?} {partitions:?}"));
        }
        for status in [Uri::hdfs("/"), Uri::local("/")].iter().flat_map(|root| files.walk(root).unwrap()) {
            let bytes = status.is_file().then(|| block_on(files.read(&status.uri)).unwrap());
            let text = bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
            picture.insert(status.uri.to_string(), format!("{:?} {text:?}", status.attributes));
        }
        picture
    }

    /// The stored blocks that no file holds.
    pub fn orphans(&self) -> BTreeSet<BlockId> {
        let files = self.session.files();
        let statuses = [Uri::hdfs("/"), Uri::local("/")].map(|root| files.walk(&root).unwrap()).concat();
        let held = statuses.iter().flat_map(|status| status.held_blocks()).map(|block| block.id).collect();
        &BTreeSet::from_iter(block_on(self.store.inner.list_blocks()).unwrap()) - &held
    }
}

struct StoppedClock(u32);

#[async_trait(?Send)]
impl Clock for StoppedClock {
    fn now_millis(&self) -> f64 {
        1.7e12 + f64::from(self.0) * 3.6e6
    }
}

struct InlineWorkers {
    store: Rc<FaultyStore>,
    scratch: RefCell<HashMap<BlockId, Buffer>>,
}

#[async_trait(?Send)]
impl Workers for InlineWorkers {
    fn capacity(&self) -> usize {
        1
    }

    async fn run(&self, spec: TaskSpec) -> Result<TaskReport> {
        let mut worker = Worker::new(1 << 28);
        let mut task = worker.start(spec)?;
        loop {
            match task.step(&mut worker)? {
                Step::NeedBlock(id) => match self.read_scratch(id).await {
                    Ok(bytes) => worker.provide(id, bytes),
                    Err(_) => worker.provide(id, self.store.get_block(id).await?),
                },
                Step::Output { block, bytes, durable: true } => {
                    self.store.put_block(block, Buffer::from_vec(bytes)).await?
                }
                Step::Output { block, bytes, .. } => {
                    drop(self.scratch.borrow_mut().insert(block, Buffer::from_vec(bytes)))
                }
                Step::Yield => {}
                Step::Done(report) => return Ok(report),
            }
        }
    }

    async fn read_scratch(&self, block: BlockId) -> Result<Buffer> {
        self.scratch.borrow().get(&block).cloned().ok_or_else(|| missing_block(block))
    }

    fn release_scratch(&self, blocks: &[BlockId]) {
        self.scratch.borrow_mut().retain(|id, _| !blocks.contains(id));
    }

    /// No task is ever left running when this could be called.
    fn cancel(&self) {}
}
