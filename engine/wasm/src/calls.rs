//! What each call of the JavaScript API does to the session.

use std::rc::Rc;

use js_sys::{ArrayBuffer, Uint8Array};
use serde::Serialize;
use skep_driver::{Client, Host, Outcome, Session};
use skep_error::{Error, Result};
use skep_protocol::{decode, encode};
use skep_shell::{CLEAR_SCREEN, Event, Shell};
use skep_views::Views;
use wasm_bindgen::{JsCast, JsValue};

use crate::js::{export_bytes, import_bytes, object};
use crate::page::{self, Call, CallId};
use crate::{files, rows};

pub struct Api {
    session: Session,
    views: Rc<Views>,
    /// That of `shell()`. The workbench's terminal has its own.
    shell: Shell,
    /// The session's client, as the page last heard of it.
    saved_state: Vec<u8>,
}

/// The reply to a call that needs no session, and so need not wait for its turn.
pub fn answer_alone(views: &Views, call: &Call) -> Option<JsValue> {
    let Call::Request { bytes } = call else { return None };
    views.answer_alone(&decode(&bytes.to_vec()).ok()?).map(|answer| encoded(&answer))
}

fn encoded(message: &impl Serialize) -> JsValue {
    Uint8Array::from(encode(message).as_slice()).into()
}

impl Api {
    pub async fn open(host: Host, state: &JsValue, views: Rc<Views>) -> Result<Self> {
        let restore = |state| postcard::from_bytes(&import_bytes(state)).expect("this module wrote the state");
        let client = state.dyn_ref::<ArrayBuffer>().map_or_else(|| Client::new("root"), restore);
        let mut session = Session::open(host, client).await?;
        skep_shell::attach(&mut session);
        Ok(Self { shell: Shell::new(&session), session, views, saved_state: Vec::new() })
    }

    pub async fn answer(&mut self, id: CallId, call: Call) -> Result<JsValue> {
        let nothing = |()| JsValue::UNDEFINED;
        let reply = match call {
            Call::Open => Ok(JsValue::UNDEFINED),
            Call::Close => self.session.end_client().await.map(nothing),
            Call::Run { script } => {
                self.run(id, &script).await;
                Ok(JsValue::UNDEFINED)
            }
            Call::Shell { line } => Ok(self.shell(&line).await),
            Call::WriteFile { path, data } => {
                let report = |bytes: f64| page::post_event(id, bytes.into());
                files::write(&mut self.session, &path, &data, &report).await.map(nothing)
            }
            Call::ReadFile { path } => files::read(&mut self.session, &path).await.map(JsValue::from),
            Call::Request { bytes } => {
                let emit = Rc::new(move |event| page::post_event(id, encoded(&event)));
                Ok(encoded(&self.views.answer(&mut self.session, decode(&bytes.to_vec())?, emit).await))
            }
        };
        self.save_state();
        reply
    }

    /// Each result is sent as soon as it is there, so that a crash later in the script does not lose it.
    async fn run(&mut self, id: CallId, script: &str) {
        for statement in skep_parser::split_script(script) {
            let outcome = self.session.execute(&statement.text, &mut |_| {}).await;
            self.save_state();
            page::post_event(id, self.result(&outcome));
            if outcome.error.is_some() || outcome.quits {
                break;
            }
        }
    }

    async fn shell(&mut self, line: &str) -> JsValue {
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let mut keep = |event: Event| match event {
            Event::Stdout(bytes) => stdout.extend_from_slice(bytes),
            Event::Stderr(bytes) => stderr.extend_from_slice(bytes),
            Event::Clear => stdout.extend_from_slice(CLEAR_SCREEN),
            Event::Edit(_) => stderr.extend_from_slice(b"There is no editor here; use writeFile or a here-document\n"),
        };
        let status = self.shell.run(&mut self.session, line, &mut keep).await;
        let text = |bytes| JsValue::from_str(&String::from_utf8_lossy(bytes));
        object(&[("stdout", &text(&stdout)), ("stderr", &text(&stderr)), ("status", &status.into())])
    }

    fn result(&self, outcome: &Outcome) -> JsValue {
        let (output, language) = (&outcome.output, self.session.client.language());
        let failure = |error: &Error| page::failure(error.report(&outcome.statement, language), error);
        object(&[
            ("columns", &rows::columns(&output.columns)),
            ("rows", &rows::rows(&output.columns, &output.batches)),
            ("stdout", &output.stdout().into()),
            ("log", &outcome.stderr(language).into()),
            ("error", &outcome.error.as_ref().map_or(JsValue::NULL, failure)),
        ])
    }

    fn save_state(&mut self) {
        let state = postcard::to_allocvec(&self.session.client).expect("a client is plain data");
        if state != self.saved_state {
            page::post("state", export_bytes(&state).into(), None);
            self.saved_state = state;
        }
    }
}
