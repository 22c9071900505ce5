//! The driver's view of a browser.

use std::cell::Cell;
use std::rc::Rc;

use async_trait::async_trait;
use futures::StreamExt;
use futures::channel::mpsc;
use futures::lock::Mutex;
use js_sys::{Date, Math};
use skep_driver::{Cancel, Clock, Host};
use skep_error::Result;
use web_sys::Url;

use crate::js::NextTurn;
use crate::page::{Greeting, Storage};
use crate::pool::{Pool, Program};
use crate::storage::{BrowserStore, IndexedDbStore, MemoryStore, PageAnswers};

/// How long the coordinator may work without looking for messages, such as a cancel.
const BREATH_MILLIS: f64 = 20.0;

pub async fn open(greeting: &Greeting, answers: Rc<PageAnswers>, cancel: Cancel) -> Result<Host> {
    let script = Url::create_object_url_with_blob(&greeting.source).expect("any blob can have a URL");
    let program = Program { module: greeting.module.clone(), script };
    // Even the smallest query needs one, and it can start while the store opens.
    let first = Pool::start_process(&program, greeting.workers)?;
    let store: Rc<dyn BrowserStore> = match greeting.storage {
        Storage::Memory => Rc::new(MemoryStore::new(answers)),
        Storage::IndexedDb => Rc::new(IndexedDbStore::open(&greeting.name).await?),
    };
    let workers = Pool::new(program, store.clone(), first, greeting.workers);
    Ok(Host {
        store,
        workers,
        clock: Rc::new(BrowserClock::new()),
        disk: None,
        seed: (Math::random() * (1_u64 << f64::MANTISSA_DIGITS) as f64) as u64,
        cancel,
        keeps_history: greeting.history,
    })
}

struct BrowserClock {
    last_breath: Cell<f64>,
    next_turn: NextTurn,
    turns: Mutex<mpsc::UnboundedReceiver<()>>,
}

impl BrowserClock {
    fn new() -> Self {
        let (sender, turns) = mpsc::unbounded();
        let next_turn = NextTurn::new(move || sender.unbounded_send(()).expect("the clock owns both ends"));
        Self { last_breath: Cell::new(Date::now()), next_turn, turns: Mutex::new(turns) }
    }
}

#[async_trait(?Send)]
impl Clock for BrowserClock {
    fn now_millis(&self) -> f64 {
        Date::now()
    }

    async fn breathe(&self) {
        if (Date::now() - self.last_breath.get()).abs() < BREATH_MILLIS {
            return;
        }
        let mut turns = self.turns.lock().await;
        self.next_turn.request();
        turns.next().await;
        self.last_breath.set(Date::now());
    }
}
