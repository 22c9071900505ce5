//! `skep serve`: serves the site on loopback. As a [`Bridge`], it also answers the page's requests from a HiveServer2.
//!
//! The login stays in this process. The page holds only a token, which is good until the process ends.

mod catalog;
mod connection;
mod describe;
mod http;
mod kept;
mod rows;
mod script;
mod session;
mod site;
mod url;

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

use skep_error::{Error, Result, text};
use skep_protocol::{Event, Failure, Reply, Request};

use crate::catalog::Known;
pub use crate::connection::Trouble;
use crate::connection::{Cancel, Limit};
pub use crate::http::serve;
use crate::kept::Kept;
use crate::session::Session;
pub use crate::site::Site;
pub use crate::url::Target;

pub struct Bridge {
    /// `host:port`, which is all that the page is told of the target.
    address: String,
    token: String,
    /// Of each result.
    max_rows: usize,
    /// One for all tabs. Hive cannot run two statements of a session at once.
    session: Mutex<Session>,
    /// The session is taken by one of the user's scripts, which may run for hours.
    is_busy: AtomicBool,
    known: Mutex<Known>,
    kept: Kept,
    /// The requests that are being answered.
    running: Mutex<HashMap<u64, Cancel>>,
    last_request: AtomicU64,
}

impl Bridge {
    /// Logs in, so that a wrong address or password is reported at the terminal.
    pub fn open(target: Target, max_rows: usize) -> Result<Self, Trouble> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|cause| Trouble::Refused(format!("no random numbers: {cause}")))?;
        Ok(Self {
            address: target.address(),
            token: format!("{:032x}", u128::from_le_bytes(secret)),
            max_rows,
            session: Mutex::new(Session::open(target)?),
            is_busy: AtomicBool::new(false),
            known: Mutex::default(),
            kept: Kept::start(),
            running: Mutex::default(),
            last_request: AtomicU64::new(0),
        })
    }

    pub fn token(&self) -> &str {
        &self.token
    }

    /// Cancels what is running, and ends the session.
    pub fn close(&self) {
        lock(&self.running).values().for_each(|cancel| cancel.store(true, Ordering::Relaxed));
        lock(&self.session).close();
    }

    fn begin(&self) -> (u64, Cancel) {
        let (id, cancel) = (self.last_request.fetch_add(1, Ordering::Relaxed), Arc::new(AtomicBool::new(false)));
        lock(&self.running).insert(id, cancel.clone());
        (id, cancel)
    }

    fn cancel(&self, id: u64) {
        lock(&self.running).get(&id).inspect(|cancel| cancel.store(true, Ordering::Relaxed));
    }

    fn end(&self, id: u64) {
        lock(&self.running).remove(&id);
    }

    /// Encoded, this is the protocol's `Answer`.
    fn answer(&self, request: Request, cancel: &Cancel, emit: &dyn Fn(Event)) -> Result<Reply, Box<Failure>> {
        if let Some(answer) = self.kept.answer(&request) {
            return answer.map_err(Box::new);
        }
        // These do not wait for a script: a browser opens only six connections, and Cancel needs one.
        let is_busy = self.is_busy.load(Ordering::Relaxed);
        let reply = match request {
            Request::Catalog { .. } if is_busy => Ok(Reply::Catalog(lock(&self.known).catalog.clone())),
            Request::Table { .. } | Request::Partitions { .. } | Request::Sample { .. } if is_busy => {
                let hint = text!("This can be shown when it has ended.", "语句结束后才能显示这里的内容。");
                return Err(Box::new(Error::command("The session is running a statement").with_hint(hint).into()));
            }
            Request::Run { script, scope } => self.run(&script, scope, cancel, emit).map(|()| Reply::Done),
            // Names and types are for the server to judge: it has functions and tables that are unknown here.
            Request::Check { script } => Ok(Reply::Problems(skep_views::check(&script, None))),
            Request::Complete { script, cursor, language } => {
                Ok(Reply::Completions(self.complete(&script, cursor, language, cancel)))
            }
            Request::Catalog { opened } => self.catalog(opened, cancel).map(Reply::Catalog),
            Request::Table { table } => {
                self.with_session(cancel, |session| describe::detail(session, &table, cancel)).map(Reply::Table)
            }
            Request::Partitions { table, filter, start, count } => self
                .with_session(cancel, |session| describe::partitions(session, &table, cancel))
                .map(|names| Reply::Partitions(describe::page(names, &filter, start, count))),
            Request::Sample { table } => {
                let (query, limit) =
                    (format!("SELECT * FROM {} LIMIT 100", table.quoted()), Limit::rows(self.max_rows));
                let rows = self.with_session(cancel, |session| session.line()?.run(&query, limit, cancel, None));
                rows.map(|rows| Reply::Sample(self.kept.keep(rows.unwrap_or_default())))
            }
            _ => {
                let hint = text!("Run skep serve without --connect for it.", "请去掉 --connect 再运行 skep serve。");
                return Err(Box::new(Error::command("Only the sandbox can do this").with_hint(hint).into()));
            }
        };
        reply.map_err(|trouble| trouble.failure(&self.address).into())
    }

    /// Waits for the session, and connects again if it has been lost.
    fn with_session<T>(
        &self,
        cancel: &Cancel,
        work: impl FnOnce(&mut Session) -> Result<T, Trouble>,
    ) -> Result<T, Trouble> {
        let mut session = self.wait_for_session(cancel)?;
        session.revive(cancel)?;
        work(&mut session)
    }

    fn wait_for_session(&self, cancel: &Cancel) -> Result<MutexGuard<'_, Session>, Trouble> {
        while !cancel.load(Ordering::Relaxed) {
            match self.idle_session() {
                Some(session) => return Ok(session),
                None => std::thread::sleep(Duration::from_millis(10)),
            }
        }
        Err(Trouble::Cancelled)
    }

    fn idle_session(&self) -> Option<MutexGuard<'_, Session>> {
        match self.session.try_lock() {
            Ok(session) => Some(session),
            Err(TryLockError::Poisoned(session)) => Some(session.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        }
    }
}

/// A request that panicked must not take the later ones with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
