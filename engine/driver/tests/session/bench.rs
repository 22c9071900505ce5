//! A session on a store that the test controls, with tasks run in line and a clock that stands still.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use futures::executor::block_on;
use skep_driver::{Client, Host, Outcome, Session};
use skep_hdfs::Uri;
use skep_store::{BlockId, Store};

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
        let host = Host { keeps_history, ..skep_inline::host(store.clone(), hour, u64::MAX) };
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

    pub fn exported(&mut self) -> Vec<u8> {
        let mut zip = Vec::new();
        block_on(self.session.export_workspace(None, &mut zip)).unwrap();
        zip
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
