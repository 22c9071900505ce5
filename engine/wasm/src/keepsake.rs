//! The session as the page keeps it for the next coordinator: a map of named parts, of which only changes are sent.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Array, ArrayBuffer, Map};
use serde::de::DeserializeOwned;
use skep_driver::{Client, HistoryMark, Host, Session};
use skep_error::Result;
use skep_protocol::encode;
use skep_shell::Shell;
use wasm_bindgen::{JsCast, JsValue};

use crate::js::{export_bytes, import_bytes, pair};
use crate::page;

const USER: &str = "root";

/// Besides these, each step of the history is a part, named by its id.
#[derive(Clone, Copy)]
pub enum Part {
    Client,
    History,
    /// That of `shell()`.
    Shell,
    Terminal,
}

impl Part {
    fn name(self) -> JsValue {
        ["client", "history", "shell", "terminal"][self as usize].into()
    }
}

/// What the page has.
#[derive(Default)]
pub struct Keepsake {
    parts: RefCell<[Vec<u8>; 4]>,
    steps: RefCell<Vec<u64>>,
}

fn read<T: DeserializeOwned>(saved: &Map, name: &JsValue) -> Option<T> {
    postcard::from_bytes(&import_bytes(saved.get(name).dyn_ref::<ArrayBuffer>()?)).ok()
}

pub fn saved_shell(saved: &Map, part: Part) -> Option<Shell> {
    read(saved, &part.name())
}

impl Keepsake {
    /// Opens a session, or carries on with the one that was `saved`. From then on it keeps the page up to date.
    pub async fn open_session(self: &Rc<Self>, host: Host, saved: &Map) -> Result<Session> {
        let mut session = match read::<Client>(saved, &Part::Client.name()) {
            None => Session::open(host, Client::new(USER)).await?,
            Some(mut client) => {
                // It may have been saved while a shell had it under another name.
                client.user = USER.into();
                let (mark, ids): (HistoryMark, Vec<u64>) = read(saved, &Part::History.name()).unwrap_or_default();
                let steps = ids.iter().map(|&id| read(saved, &(id as f64).into())).collect::<Option<_>>();
                self.steps.replace(ids);
                Session::resume(host, client, mark, steps.unwrap_or_default()).await?
            }
        };
        let this = self.clone();
        session.keeper = Some(Rc::new(move |session| this.keep_session(session)));
        Ok(session)
    }

    pub fn keep_session(&self, session: &Session) {
        let changes = Array::new();
        if let Some(client) = session.saved_client() {
            self.note(Part::Client, encode(&client), &changes);
        }
        if session.host().keeps_history {
            let ids: Vec<u64> = session.undoable().collect();
            self.note(Part::History, encode(&(session.history_mark(), &ids)), &changes);
            let mut kept = self.steps.borrow_mut();
            for gone in kept.iter().filter(|id| ids.binary_search(id).is_err()) {
                changes.push(&pair(*gone as f64, JsValue::UNDEFINED));
            }
            for step in session.undo_steps().filter(|step| kept.binary_search(&step.id).is_err()) {
                changes.push(&pair(step.id as f64, export_bytes(&encode(step))));
            }
            *kept = ids;
        }
        send(changes);
    }

    pub fn keep_shell(&self, part: Part, shell: &Shell) {
        let changes = Array::new();
        self.note(part, encode(shell), &changes);
        send(changes);
    }

    fn note(&self, part: Part, bytes: Vec<u8>, changes: &Array) {
        let kept = &mut self.parts.borrow_mut()[part as usize];
        if *kept != bytes {
            changes.push(&pair(part.name(), export_bytes(&bytes)));
            *kept = bytes;
        }
    }
}

fn send(changes: Array) {
    if changes.length() > 0 {
        page::post("state", changes.into(), None);
    }
}
