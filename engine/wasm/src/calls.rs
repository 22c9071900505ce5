//! What each call of the JavaScript API does to the session.

use std::rc::Rc;

use js_sys::{Array, Map, Uint8Array};
use serde::Serialize;
use skep_driver::{Captured, Host, Outcome, Session};
use skep_error::{Error, Result};
use skep_protocol::{Request, decode, encode};
use skep_shell::Shell;
use skep_views::Views;
use wasm_bindgen::JsValue;

use crate::js::{export_bytes, object, pair};
use crate::keepsake::{Keepsake, Part, saved_shell};
use crate::page::{self, Call, CallId};
use crate::{files, rows};

pub struct Api {
    session: Session,
    views: Rc<Views>,
    /// That of `shell()`. The workbench's terminal has its own.
    shell: Shell,
    keepsake: Rc<Keepsake>,
}

/// The reply to a call that needs no session, and so need not wait for its turn.
pub fn answer_alone(views: &Views, call: &Call) -> Option<JsValue> {
    let Call::Request { bytes } = call else { return None };
    views.answer_alone(&decode(&bytes.to_vec()).ok()?).map(|answer| encoded(&answer))
}

/// Its path and its data, if it is one.
pub fn small_upload(call: &Call) -> Option<(&str, &JsValue)> {
    let Call::WriteFile { path, data } = call else { return None };
    files::is_small(data).then_some((path, data))
}

fn encoded(message: &impl Serialize) -> JsValue {
    Uint8Array::from(encode(message).as_slice()).into()
}

impl Api {
    pub async fn open(host: Host, saved: &Map, views: Rc<Views>) -> Result<Self> {
        let keepsake = Rc::new(Keepsake::default());
        let mut session = keepsake.open_session(host, saved).await?;
        skep_shell::attach(&mut session);
        views.terminal().set(saved_shell(saved, Part::Terminal));
        let shell = saved_shell(saved, Part::Shell).unwrap_or_else(|| Shell::new(&session));
        Ok(Self { session, views, shell, keepsake })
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
            Call::ExportWorkspace { scripts } => files::export_workspace(&mut self.session, scripts).await,
            Call::ImportWorkspace { data } => files::import_workspace(&mut self.session, &data).await,
            Call::Request { bytes } => self.request(id, decode(&bytes.to_vec())?).await,
        };
        self.keepsake.keep_session(&self.session);
        reply
    }

    /// Answers small uploads with one commit. Returns whether it could; if not, nothing has changed.
    pub async fn upload_together(&mut self, calls: &[(CallId, Call)]) -> bool {
        let uploads: Vec<_> = calls.iter().filter_map(|(_, call)| small_upload(call)).collect();
        if files::write_together(&mut self.session, &uploads).await.is_err() {
            return false;
        }
        for ((id, _), (_, data)) in calls.iter().zip(uploads) {
            page::post_event(*id, files::size_of(data).into());
            page::post_reply(*id, JsValue::UNDEFINED);
        }
        true
    }

    async fn request(&mut self, id: CallId, request: Request) -> Result<JsValue> {
        let is_typed = matches!(request, Request::Terminal { .. });
        let emit = Rc::new(move |event| page::post_event(id, encoded(&event)));
        let answer = self.views.answer(&mut self.session, request, emit).await;
        if is_typed && let Some(terminal) = self.views.terminal().take() {
            self.keepsake.keep_shell(Part::Terminal, &terminal);
            self.views.terminal().set(Some(terminal));
        }
        Ok(encoded(&answer))
    }

    /// Each result is sent as soon as it is there, so that a crash later in the script does not lose it.
    async fn run(&mut self, id: CallId, script: &str) {
        for statement in skep_parser::split_script(script) {
            let outcome = self.session.execute(&statement.text, &mut |_| {}).await;
            self.post_result(id, &outcome);
            if outcome.error.is_some() || outcome.quits {
                break;
            }
        }
    }

    async fn shell(&mut self, line: &str) -> JsValue {
        let Captured { stdout, stderr, status } = self.shell.run(&mut self.session, line).await;
        self.keepsake.keep_shell(Part::Shell, &self.shell);
        let text = |bytes| JsValue::from_str(&String::from_utf8_lossy(bytes));
        object(&[("stdout", &text(&stdout)), ("stderr", &text(&stderr)), ("status", &status.into())])
    }

    /// Text goes as bytes, which can be moved. Strings would be copied twice.
    fn post_result(&self, id: CallId, outcome: &Outcome) {
        let (output, language) = (&outcome.output, self.session.client.language());
        let failure = |error: &Error| page::failure(error.report(&outcome.statement, language), error);
        let moved = Array::new();
        let export = |bytes: &[u8]| {
            let buffer = export_bytes(bytes);
            moved.push(&buffer);
            buffer
        };
        let result = object(&[
            ("columns", &rows::columns(&output.columns)),
            ("rows", &rows::rows(&output.columns, &output.batches, &export)),
            ("stdout", &output.chunks().map(|chunk| export(&chunk)).collect::<Array>()),
            ("log", &outcome.stderr(language).into()),
            ("error", &outcome.error.as_ref().map_or(JsValue::NULL, failure)),
        ]);
        page::post_moving("event", pair(id, result), &moved);
    }
}
