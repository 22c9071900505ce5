//! The page's end of the channel to the engine, which runs in workers.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, Shared};
use gloo_timers::callback::Timeout;
use js_sys::{Object, Uint8Array};
use skep_protocol::{Answer, Disk, Event, Failure, Location, Reply, Request, Text, decode, encode};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, AbortSignal, Blob};
use yew::{AttrValue, Callback};

use crate::bridge::{self, Skep, object};

/// Events are gathered for this long, so that a script of thousands of statements redraws the page only now and then.
const EVENT_MILLISECONDS: u32 = 60;
const UPLOADS_AT_ONCE: usize = 1000;

/// Calls made before the engine has started wait for it.
#[derive(Clone)]
pub struct Engine(Shared<LocalBoxFuture<'static, Result<Started, Failure>>>, Option<AttrValue>);

#[derive(Clone)]
struct Started {
    skep: Skep,
    storage_trouble: Option<Failure>,
}

impl PartialEq for Engine {
    /// A component never changes its engine.
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Engine {
    /// Puts the sample in a warehouse that is empty. On a page that `skep serve --connect` served, it is that server.
    pub fn with_sample(name: String) -> Self {
        Self(start_workbench(name).boxed_local().shared(), bridge::connected_server().map(AttrValue::from))
    }

    /// The address of the HiveServer2 that runs the statements, unless they run here in the sandbox.
    pub fn server(&self) -> Option<&AttrValue> {
        self.1.as_ref()
    }

    pub fn is_sandbox(&self) -> bool {
        self.1.is_none()
    }

    /// Unless it `is_lasting`, the warehouse is in memory.
    pub fn named(name: String, is_lasting: bool) -> Self {
        Self(start(name, is_lasting).boxed_local().shared(), None)
    }

    pub async fn close(&self) {
        if let Ok(skep) = self.skep().await {
            skep.close().await.ok();
        }
    }

    async fn skep(&self) -> Result<Skep, Failure> {
        Ok(self.0.clone().await?.skep)
    }

    /// Why the warehouse will not outlive the tab, if it will not.
    pub async fn storage_trouble(&self) -> Result<Option<Failure>, Failure> {
        Ok(self.0.clone().await?.storage_trouble)
    }

    pub async fn ask(&self, request: &Request) -> Answer {
        send(&self.skep().await?, request, &Object::new()).await
    }

    /// Like [`Self::ask`], for a request that takes time.
    pub async fn follow(&self, request: &Request, cancel: &AbortSignal, on_event: Box<dyn Fn(Event)>) -> Answer {
        let waiting = Rc::new(RefCell::new(Vec::new()));
        let deliver = Callback::from(with!([waiting] move |()| waiting.take().into_iter().for_each(&on_event)));
        let hear = Closure::<dyn Fn(Vec<u8>)>::new(with!([deliver] move |bytes: Vec<u8>| {
            if waiting.borrow().is_empty() {
                Timeout::new(EVENT_MILLISECONDS, with!([deliver] move || deliver.emit(()))).forget();
            }
            waiting.borrow_mut().extend(decode::<Event>(&bytes));
        }));
        let answer =
            send(&self.skep().await?, request, &object(&[("onEvent", hear.as_ref()), ("signal", cancel)])).await;
        deliver.emit(());
        answer
    }

    /// In order, and small files many at a time. `on_bytes` hears how many of all their bytes are done.
    pub async fn upload(
        &self,
        files: &[(Location, Blob)],
        cancel: &AbortController,
        on_bytes: Callback<f64>,
    ) -> Answer {
        let (skep, done) = (self.skep().await?, Rc::new(Cell::new(0.0)));
        let on_bytes = Closure::<dyn Fn(f64)>::new(with!([done] move |bytes: f64| on_bytes.emit(done.get() + bytes)));
        let options = object(&[("onProgress", on_bytes.as_ref()), ("signal", &cancel.signal())]);
        let mut answer = Ok(Reply::Done);
        for files in files.chunks(UPLOADS_AT_ONCE) {
            let start = |(file, data): &(Location, Blob)| JsFuture::from(skep.write_file(&uri(file), data, &options));
            for (upload, (_, data)) in files.iter().map(start).collect::<Vec<_>>().into_iter().zip(files) {
                if let Err(error) = upload.await {
                    answer = answer.and(Err(thrown(error)));
                    cancel.abort();
                }
                done.set(done.get() + data.size());
            }
            answer.as_ref().map_err(Failure::clone)?;
        }
        answer
    }

    /// `listener` hears the API's `StorageNews`.
    pub async fn watch_storage(&self, listener: Box<dyn Fn(String)>, until: &AbortSignal) {
        if let Ok(skep) = self.skep().await {
            bridge::watch_storage(&skep, Closure::wrap(listener).into_js_value(), until);
        }
    }

    /// A zip, as a `Blob`.
    pub async fn export_workspace(&self, scripts: &str, cancel: &AbortSignal) -> Result<JsValue, Failure> {
        let options = object(&[("scripts", &scripts.into()), ("signal", cancel)]);
        self.skep().await?.export_workspace(&options).await.map_err(thrown)
    }

    /// Gives the scripts that were exported.
    pub async fn import_workspace(&self, zip: &Blob, cancel: &AbortSignal) -> Result<Option<String>, Failure> {
        let options = object(&[("signal", cancel)]);
        Ok(self.skep().await?.import_workspace(zip, &options).await.map_err(thrown)?.as_string())
    }

    /// The file's bytes, as a `Uint8Array`.
    pub async fn read(&self, file: &Location) -> Result<JsValue, Failure> {
        self.skep().await?.read_file(&uri(file)).await.map_err(thrown)
    }

    pub async fn write_sample(&self) -> Answer {
        write_sample(&self.skep().await?).await
    }
}

async fn start(name: String, is_lasting: bool) -> Result<Started, Failure> {
    let open = async |storage: &str| {
        let options =
            object(&[("storage", &storage.into()), ("name", &name.as_str().into()), ("history", &JsValue::TRUE)]);
        bridge::open_watched(&options).await.map_err(thrown)
    };
    let saved =
        if is_lasting { open("indexeddb").await } else { Err(Failure::new("This page does not keep its tables")) };
    let (skep, storage_trouble): (Skep, _) = match saved {
        Ok(skep) => (skep.unchecked_into(), None),
        Err(trouble) => (open("memory").await?.unchecked_into(), Some(trouble)),
    };
    Ok(Started { skep, storage_trouble })
}

async fn start_workbench(name: String) -> Result<Started, Failure> {
    if bridge::connected_server().is_some() {
        return Ok(Started { skep: bridge::open_bridge(), storage_trouble: None });
    }
    let Started { skep, storage_trouble } = start(name, true).await?;
    let directories = vec![(Location::home(), 1), (Location::warehouse(), 1)];
    if let Reply::Listings(listings) = send(&skep, &Request::List { directories }, &Object::new()).await?
        && listings.iter().all(|listing| listing.total == 0)
    {
        // Where storage is full, the page says so by itself.
        write_sample(&skep).await.ok();
    }
    Ok(Started { skep, storage_trouble })
}

async fn write_sample(skep: &Skep) -> Answer {
    let files = bridge::from_js::<Vec<(String, String)>>(bridge::sample_files()).unwrap_or_default();
    let writes = files.iter().map(|(path, text)| skep.write_file(path, &text.into(), &Object::new()));
    JsFuture::from(js_sys::Promise::all(&writes.collect::<js_sys::Array>())).await.map_err(thrown)?;
    Ok(Reply::Done)
}

async fn send(skep: &Skep, request: &Request, options: &Object) -> Answer {
    let answer = skep.request(encode(request).into(), options).await.map_err(thrown)?;
    decode(&answer.unchecked_into::<Uint8Array>().to_vec())?
}

fn uri(file: &Location) -> String {
    match file.disk {
        Disk::Hdfs => format!("hdfs://{}", file.path),
        Disk::Local => file.path.clone(),
    }
}

pub fn thrown(error: JsValue) -> Failure {
    let error: js_sys::Error = error.unchecked_into();
    let line = error.message().as_string().unwrap_or_default();
    let hint = (error.name() == "NetworkError").then(|| Text {
        en: "Start it again in your terminal, and open the link that it prints. Your scripts are saved.".into(),
        zh: "请在终端中重新启动它，并打开它输出的链接。你的脚本已保存。".into(),
    });
    Failure { cancelled: error.name() == "AbortError", hint, ..Failure::new(&line) }
}
