//! A fresh session in memory, asked as the page asks it.

use std::cell::RefCell;
use std::rc::Rc;

use futures::executor::block_on;
use skep_driver::{Client, Session};
use skep_hdfs::{FileSystems, Uri};
use skep_protocol::{Event, Failure, Outcome, Reply, Request, Scope};
use skep_store::MemoryStore;
use skep_views::Views;

/// Work that offers this many chances to cancel it is cancelled. One that offers none is a hang, and is reported.
const PATIENCE: u64 = 1000;

pub struct Sandbox {
    pub session: Session,
    views: Views,
}

impl Sandbox {
    pub fn new() -> Self {
        let host = skep_inline::host(Rc::new(MemoryStore::default()), 0, PATIENCE);
        let mut session = block_on(Session::open(host, Client::new("root"))).unwrap();
        skep_shell::attach(&mut session);
        session.client.settings.set("skep.memory.limit", "50000000").unwrap();
        Self { session, views: Views::default() }
    }

    /// With the files of the script tests that `script` names, in `/root/data`.
    pub fn for_script(script: &str) -> Self {
        const FOLDER: &str = "tests/scripts/data";
        thread_local! {
            static PATHS: Vec<std::path::PathBuf> = crate::files(FOLDER, "");
        }
        let (mut sandbox, folder) = (Self::new(), crate::repository().join(FOLDER));
        PATHS.with(|paths| {
            for path in paths {
                let relative = path.strip_prefix(&folder).unwrap().to_string_lossy().replace('\\', "/");
                if relative.split('/').next().is_some_and(|name| script.contains(name)) {
                    sandbox.write(&format!("/root/data/{relative}"), &std::fs::read(path).unwrap()).unwrap();
                }
            }
        });
        sandbox
    }

    pub fn write(&mut self, path: &str, bytes: &[u8]) -> skep_error::Result<()> {
        let write = async |files: &mut FileSystems| Ok(files.write(&Uri::local(path), bytes).await?);
        block_on(self.session.change_files(write))
    }

    pub fn ask(&mut self, request: Request) -> Result<Reply, Box<Failure>> {
        self.ask_and_listen(request, Rc::new(drop))
    }

    fn ask_and_listen(&mut self, request: Request, listener: Rc<dyn Fn(Event)>) -> Result<Reply, Box<Failure>> {
        self.session.host().cancel.clear();
        block_on(self.views.answer(&mut self.session, request, listener)).map_err(Box::new)
    }

    /// How each statement ended, up to the first that failed.
    pub fn run(&mut self, script: &str) -> Vec<Outcome> {
        let outcomes = Rc::new(RefCell::new(Vec::new()));
        let kept = outcomes.clone();
        let keep = move |event| {
            if let Event::Finished(outcome) = event {
                kept.borrow_mut().push(*outcome);
            }
        };
        self.ask_and_listen(Request::Run { script: script.into(), scope: Scope::All }, Rc::new(keep)).unwrap();
        outcomes.take()
    }

    /// Rises with each commit.
    pub fn generation(&self) -> u64 {
        block_on(self.session.host().store.generation()).unwrap()
    }

    /// Whatever has happened, the warehouse opens again and answers.
    pub fn assert_intact(self) {
        let host = skep_inline::host(self.session.host().store.clone(), 1, u64::MAX);
        let mut session = block_on(Session::open(host, Client::new("root"))).unwrap();
        assert_eq!(block_on(session.execute("show databases", &mut |_| {})).error, None);
    }
}
