//! What the user can ask of the engine. Each command reports back through actions.

use std::cell::Cell;
use std::rc::Rc;

use js_sys::Uint8Array;
use skep_protocol::{Answer, Event, Failure, FileEdit, Location, Reply, Request, Scope, TextRange};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{AbortController, Blob, File, FileList};
use yew::{AttrValue, Callback};

use crate::engine::thrown;
use crate::env::{Env, Shared};
use crate::state::{Action, Notice, Source, Subject, Work, WorkKind};
use crate::{bridge, dom, figures};

const LARGEST_OPENED: u64 = 16 << 20;
const PROGRESS_MILLISECONDS: f64 = 60.0;

impl Env {
    pub fn notify(&self, words: AttrValue) {
        self.dispatch(Action::Notify(Some(Shared::new(Notice::Done(words)))));
    }

    pub fn complain(&self, failure: Failure) {
        if !failure.cancelled {
            self.dispatch(Action::Notify(Some(Shared::new(Notice::Failed(failure)))));
        }
    }

    pub fn copy(&self, text: &str) {
        match bridge::copy_text(text) {
            true => self.notify(t!(self, "Copied", "已复制")),
            false => self.complain(Failure::new(&t!(self, "The browser refused to copy", "浏览器不允许复制"))),
        }
    }

    /// Sends a request, and hands on its reply or shows its failure.
    pub fn ask_then(&self, request: Request, then: Callback<Reply>) {
        let env = self.clone();
        spawn_local(async move {
            match env.engine.ask(&request).await {
                Ok(reply) => then.emit(reply),
                Err(failure) => env.complain(failure),
            }
        });
    }

    /// Sends a request that runs statements, with progress and cancel.
    pub async fn perform(&self, request: Request, source: Option<Source>, listener: Callback<Event>) -> Answer {
        let cancel = new_controller();
        // Firefox asks the user, so merely opening the terminal is no cause.
        if !matches!(request, Request::Terminal { typed: skep_protocol::Typed::Nothing, .. }) {
            bridge::ask_to_keep_storage();
        }
        self.dispatch(Action::BeginScript { source, cancel: Some(cancel.clone()) });
        let answer = self.engine.follow(&request, &cancel.signal(), Box::new(move |event| listener.emit(event))).await;
        self.dispatch(Action::EndWork);
        answer
    }

    /// Runs a script of the editor, and adds the part that ran to the history.
    pub fn run(&self, source: Source, scope: Scope) {
        if self.busy {
            return;
        }
        let env = self.clone();
        spawn_local(async move {
            let ran = Rc::new(Cell::new(None::<TextRange>));
            let (result, failure) = (Rc::new(Cell::new(None)), Rc::new(Cell::new(None)));
            let listener = env.actions.reform(with!([ran, result, failure] move |event| {
                if let Event::Finished(outcome) = &event {
                    result.set(outcome.result.clone().or(result.take()));
                    failure.set(outcome.failure.clone());
                }
                if let Event::Started { range: Some(range), .. } = event {
                    ran.set(Some(TextRange { from: ran.get().unwrap_or(range).from, to: range.to }));
                }
                Action::Heard(event)
            }));
            let request = Request::Run { script: source.text.to_string(), scope };
            match (env.perform(request, Some(source.clone()), listener).await, ran.get()) {
                (Err(failure), _) => env.complain(failure),
                (_, None) => env.notify(t!(env, "There is no statement to run", "没有可运行的语句")),
                (_, Some(ran)) => {
                    let text = ran.span(&source.text).text(&source.text).trim().trim_end_matches(';');
                    env.dispatch(Action::Record { text: format!("{text};"), at: js_sys::Date::now() });
                    crate::embed::report::ran(&env, text, result.take(), failure.take()).await;
                }
            }
        });
    }

    /// Runs statements that a button stands for. They appear in the Log like any others.
    pub fn run_for_user(&self, script: String) {
        let env = self.clone();
        spawn_local(async move {
            env.run_unseen(script).await;
        });
    }

    /// As [`run_for_user`](Self::run_for_user). Returns whether every statement succeeded.
    pub async fn run_unseen(&self, script: String) -> bool {
        let (env, succeeded) = (self, Rc::new(Cell::new(true)));
        let listener = Callback::from(with!([env, succeeded] move |event: Event| {
            if let Event::Finished(outcome) = &event && let Some(failure) = &outcome.failure {
                succeeded.set(false);
                env.complain(failure.clone());
            }
            env.dispatch(Action::Heard(event));
        }));
        let answer = env.perform(Request::Run { script, scope: Scope::All }, None, listener).await;
        answer.map_err(|failure| env.complain(failure)).is_ok() && succeeded.get()
    }

    /// Changes files. If that works, closes the dialog that asked for it and dispatches `then`.
    pub fn edit(&self, edit: FileEdit, then: Option<Action>) {
        let actions = self.actions.clone();
        let done = move |_| {
            let always = [Action::WarehouseChanged, Action::ShowDialog(None)];
            always.into_iter().chain(then.clone()).for_each(|action| actions.emit(action));
        };
        self.ask_then(Request::Edit(edit), done.into());
    }

    /// Uploads files, and then shows the last.
    pub fn upload(&self, files: Option<FileList>, directory: Location) {
        self.upload_then(files, directory, |file| Action::Inspect(Some(Subject::File(file))));
    }

    pub fn upload_then(&self, files: Option<FileList>, directory: Location, then: fn(Location) -> Action) {
        let files = dom::files(files);
        if self.busy && !files.is_empty() {
            let wait = t!(self, "Wait for the running work to end, then upload", "请等当前任务结束后再上传");
            return self.complain(Failure::new(&wait));
        }
        let files: Vec<_> = files.into_iter().map(|file| (directory.child(&file.name()), Blob::from(file))).collect();
        let Some((last, _)) = files.last().cloned() else { return };
        let (name, place) = match files.len() {
            1 => (last.name().to_owned().into(), last.path.clone()),
            count => (t!(self, "{count} files", "{count} 个文件"), directory.path),
        };
        bridge::ask_to_keep_storage();
        let (env, cancel) = (self.clone(), new_controller());
        let (bytes, next_report) = (files.iter().map(|(_, data)| data.size()).sum(), Cell::new(0.0));
        let report = Callback::from(with!([env, cancel] move |bytes_done: f64| {
            if js_sys::Date::now() >= next_report.get() {
                next_report.set(js_sys::Date::now() + PROGRESS_MILLISECONDS);
                let kind = WorkKind::Upload { name: name.clone(), bytes_done, bytes };
                env.dispatch(Action::SetWork(Work { cancel: Some(cancel.clone()), kind }));
            }
        }));
        report.emit(0.0);
        spawn_local(async move {
            let answer = env.engine.upload(&files, &cancel, report).await;
            env.dispatch(Action::EndWork);
            if let Err(failure) = answer {
                return env.complain(failure);
            }
            env.notify(t!(env, "Uploaded to {place}", "已上传到 {place}"));
            env.dispatch(then(last));
        });
    }

    /// Of a script or a lesson on the user's computer.
    pub async fn text_of(&self, file: &File) -> Result<String, Failure> {
        let name = file.name();
        if file.size() > LARGEST_OPENED as f64 {
            let limit = figures::size(LARGEST_OPENED);
            return Err(Failure::new(&t!(self, "{name} is larger than {limit}", "{name} 超过了 {limit}")));
        }
        let bytes = Uint8Array::new(&JsFuture::from(file.array_buffer()).await.map_err(thrown)?).to_vec();
        let Reply::Text(text) = self.engine.ask(&Request::ReadText { name, bytes }).await? else {
            unreachable!("a request has one kind of reply")
        };
        Ok(text)
    }

    /// Opens each file in a tab of the editor, and runs none.
    pub fn open_scripts(&self, files: Vec<File>) {
        let env = self.clone();
        spawn_local(async move {
            for file in files {
                let name = file.name();
                let name = name.strip_suffix(".hql").unwrap_or(&name).to_owned().into();
                match env.text_of(&file).await {
                    Ok(text) => env.dispatch(Action::NewScript { name, text: text.into() }),
                    Err(failure) => env.complain(failure),
                }
            }
        });
    }

    pub fn download_file(&self, file: Location) {
        let env = self.clone();
        spawn_local(async move {
            match env.engine.read(&file).await {
                Ok(bytes) => bridge::download(file.name(), &bytes),
                Err(failure) => env.complain(failure),
            }
        });
    }

    /// Downloads the bytes that `request` is answered with.
    pub fn download_reply(&self, request: Request, name: String) {
        let save = move |reply| {
            if let Reply::Bytes(bytes) = reply {
                download_bytes(&name, &bytes);
            }
        };
        self.ask_then(request, save.into());
    }
}

pub fn download_bytes(name: &str, bytes: &[u8]) {
    bridge::download(name, &Uint8Array::from(bytes));
}

pub fn new_controller() -> AbortController {
    AbortController::new().expect("every supported browser has AbortController")
}
