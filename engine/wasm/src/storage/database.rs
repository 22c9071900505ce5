//! The connection to a warehouse's IndexedDB database, which the browser may close, clear or fill at any time.

use std::cell::Cell;

use futures::lock::Mutex;
use gloo_events::EventListener;
use js_sys::Array;
use skep_error::{Error, Result, text};
use skep_store::{FORMAT_VERSION, Snapshot, is_storage_full};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{IdbDatabase, IdbRequest, IdbTransaction};

use super::requests::{Mode, begin, result_of, storage_error};
use super::{News, tell_page};
use crate::js::{field, scope};

pub const META: &str = "meta";
pub const RECORDS: &str = "records";
pub const BLOCKS: &str = "blocks";

/// The first key of `META`. Its value is `{ format, generation, created }`.
pub const HEAD: &str = "head";
/// A full store takes no new head, but it takes deletions. So the keys after the head are numbered spares, and deleting
/// the lowest also raises the generation. The last one always stays.
pub const SPARES: u32 = 64;

#[derive(Clone, Copy, Default)]
pub struct Head {
    pub format: u32,
    /// Spent spares included. Zero in a store that has never been committed to.
    pub generation: u64,
    /// Tells a store from the one that takes its place after the browser has cleared it.
    pub created: f64,
    /// How many spares are gone. None if there never were any.
    pub spent: Option<u32>,
}

impl Head {
    pub fn request(transaction: &IdbTransaction) -> Result<IdbRequest, JsValue> {
        transaction.object_store(META)?.get_all_with_key_and_limit(&JsValue::NULL, 2)
    }

    pub fn from_result(values: JsValue) -> Self {
        let values: Array = values.unchecked_into();
        let number = |name| field(&values.get(0), name).as_f64().unwrap_or_default();
        let spent = values.get(1).as_f64().map(|lowest| lowest as u32);
        let generation = number("generation") as u64 + u64::from(spent.unwrap_or(0));
        Self { format: number("format") as u32, generation, created: number("created"), spent }
    }

    async fn read(transaction: &IdbTransaction) -> Result<Self, JsValue> {
        result_of(&Self::request(transaction)?).await.map(Self::from_result)
    }
}

pub struct Database {
    name: String,
    connection: Mutex<Connection>,
    /// As last read or written.
    pub head: Cell<Head>,
    /// Everything fails while this is set, so that nothing is built on records that are gone.
    pub was_cleared: Cell<bool>,
    /// What the page was last told about writing.
    health: Cell<News>,
}

struct Connection {
    database: IdbDatabase,
    _listeners: [EventListener; 2],
}

impl Database {
    pub async fn open(name: String) -> Result<Self> {
        let connection = Connection::open(&name).await?.into();
        Ok(Self { name, connection, head: Cell::default(), was_cleared: false.into(), health: News::Saved.into() })
    }

    /// Connects again if the browser has closed the connection.
    pub async fn begin(&self, stores: &[&str], mode: Mode) -> Result<IdbTransaction> {
        let mut connection = self.connection.lock().await;
        let mut begun = begin(&connection.database, stores, mode);
        if begun.is_err() {
            self.reconnect(&mut connection).await.inspect_err(|error| self.report(Some(error)))?;
            begun = begin(&connection.database, stores, mode);
        }
        if self.was_cleared.get() { Err(cleared()) } else { begun.map_err(storage_error) }
    }

    async fn reconnect(&self, connection: &mut Connection) -> Result<()> {
        let new = Connection::open(&self.name).await?;
        let transaction = begin(&new.database, &[META], Mode::Read).map_err(storage_error)?;
        let (now, before) = (Head::read(&transaction).await.map_err(storage_error)?, self.head.get());
        if before.generation > 0 && (now.generation < before.generation || now.created != before.created) {
            self.was_cleared.set(true);
            tell_page(News::Cleared);
        }
        *connection = new;
        Ok(())
    }

    pub async fn read_head(&self) -> Result<Head> {
        self.head.set(Head::read(&self.begin(&[META], Mode::Read).await?).await.map_err(storage_error)?);
        Ok(self.head.get())
    }

    /// Tells the page when writing starts or stops failing.
    pub fn report(&self, error: Option<&Error>) {
        let health = error.map_or(News::Saved, |error| if is_storage_full(error) { News::Full } else { News::Failing });
        if self.health.replace(health) != health {
            tell_page(health);
        }
    }
}

impl Connection {
    async fn open(name: &str) -> Result<Self> {
        let database = open_database(name).await.map_err(storage_error)?;
        let closing = database.clone();
        // Without closing, this tab would block whoever deletes or upgrades the database.
        let close = move |_: &web_sys::Event| {
            closing.close();
            tell_page(News::Changed);
        };
        let listeners = ["versionchange", "close"].map(|event| EventListener::new(&database, event, close.clone()));
        // Only a later format has a later version, with object stores that may be others.
        let format = database.version() as u32;
        if format > FORMAT_VERSION {
            database.close();
        }
        Snapshot { format, ..Snapshot::default() }.check_format()?;
        Ok(Self { database, _listeners: listeners })
    }
}

async fn open_database(name: &str) -> Result<IdbDatabase, JsValue> {
    let factory = scope().indexed_db()?.ok_or_else(|| js_sys::Error::new("there is no IndexedDB"))?;
    let request = factory.open(name)?;
    let opening = request.clone();
    let _on_first_use = EventListener::once(&request, "upgradeneeded", move |_| {
        // If this fails, so does the request.
        if let Ok(database) = opening.result().map(IdbDatabase::unchecked_from_js) {
            [META, RECORDS, BLOCKS].into_iter().for_each(|store| drop(database.create_object_store(store)));
        }
    });
    Ok(result_of(&request).await?.unchecked_into())
}

fn cleared() -> Error {
    Error::system("The browser has cleared this site's storage, with the tables and files in it").with_hint(text!(
        "The next statement starts in an empty warehouse. If you have exported a workspace, import it.",
        "下一条语句将在空仓库中执行。如果导出过工作区，可以导入恢复。"
    ))
}
