//! What the tabs that share a warehouse tell each other. None of it is needed for safety, and any of it may be lost.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures::channel::oneshot;
use gloo_events::EventListener;
use gloo_timers::callback::{Interval, Timeout};
use js_sys::{Array, Date};
use serde::{Deserialize, Serialize};
use skep_store::{Recent, Update, Write};
use wasm_bindgen::prelude::*;
use web_sys::EventTarget;

use super::{News, tell_page};
use crate::js::{export_bytes, field, import_bytes, on_message};

/// A claim lapses unless it is repeated, as its tab may have been closed.
const CLAIM_MILLIS: f64 = 3000.0;
const REPEAT_MILLIS: u32 = 250;
const PAUSE_MILLIS: u32 = 5;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    #[wasm_bindgen(extends = EventTarget)]
    type BroadcastChannel;

    #[wasm_bindgen(constructor, catch)]
    fn new(name: &str) -> Result<BroadcastChannel, JsValue>;
    #[wasm_bindgen(method, js_name = postMessage)]
    fn post_message(this: &BroadcastChannel, message: &JsValue);

    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"], js_name = query)]
    async fn query_locks() -> Result<JsValue, JsValue>;
}

#[derive(Serialize, Deserialize)]
enum Word {
    /// The new generation, and what led to it unless that is a lot.
    Committed(u64, Option<Vec<Update>>),
    Claim(bool),
}

pub struct Peers {
    name: String,
    channel: BroadcastChannel,
    pub heard: Rc<Heard>,
    /// Repeats this tab's claim while it has one.
    claim: RefCell<Option<Interval>>,
    _listener: EventListener,
}

#[derive(Default)]
pub struct Heard {
    pub recent: RefCell<Recent>,
    claimed_until: Cell<f64>,
}

impl Peers {
    pub fn join(name: String) -> Result<Self, JsValue> {
        let (channel, heard) = (BroadcastChannel::new(&name)?, Rc::new(Heard::default()));
        let hearing = heard.clone();
        let listener = on_message(&channel, move |message| {
            match message.dyn_ref().and_then(|bytes| postcard::from_bytes(&import_bytes(bytes)).ok()) {
                Some(Word::Committed(generation, updates)) => {
                    updates.into_iter().for_each(|updates| hearing.recent.borrow_mut().push(generation, updates));
                    tell_page(News::Changed);
                }
                Some(Word::Claim(true)) => hearing.claimed_until.set(Date::now() + CLAIM_MILLIS),
                Some(Word::Claim(false)) => hearing.claimed_until.set(0.0),
                None => {}
            }
        });
        Ok(Self { name, channel, heard, claim: RefCell::default(), _listener: listener })
    }

    pub fn announce(&self, generation: u64, writes: &[Write]) {
        let updates = writes.iter().map(|write| (write.key.clone(), write.after.clone()));
        say(&self.channel, &Word::Committed(generation, Recent::has_room_for(writes.len()).then(|| updates.collect())));
    }

    pub fn claim_turn(&self, claims: bool) {
        say(&self.channel, &Word::Claim(claims));
        let channel = self.channel.clone();
        self.claim.replace(claims.then(|| Interval::new(REPEAT_MILLIS, move || say(&channel, &Word::Claim(true)))));
    }

    pub async fn must_wait(&self) -> bool {
        let must_wait = self.claim.borrow().is_none() && Date::now() < self.heard.claimed_until.get();
        if must_wait {
            let (wake, woken) = oneshot::channel::<()>();
            let _timer = Timeout::new(PAUSE_MILLIS, move || drop(wake));
            woken.await.ok();
        }
        must_wait
    }

    /// Each session's page shares a Web Lock of the warehouse's name. Plain-HTTP pages have none, and cannot tell.
    pub async fn is_alone(&self) -> bool {
        query_locks().await.is_ok_and(|locks| {
            let held = field(&locks, "held").unchecked_into::<Array>().into_iter();
            held.filter(|lock| field(lock, "name").as_string().as_ref() == Some(&self.name)).count() == 1
        })
    }
}

fn say(channel: &BroadcastChannel, word: &Word) {
    channel.post_message(&export_bytes(&skep_protocol::encode(word)));
}
