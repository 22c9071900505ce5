//! The session: takes a statement, has the right part of the engine run it, and commits what it changed.

mod analyze;
mod avro_schema;
mod client;
mod commands;
mod dfs;
mod escape;
mod execution;
mod exim;
mod history;
mod host;
mod load;
mod misread;
mod outcome;
mod query;
mod receipt;
mod scripts;
mod session;
mod sql_text;
mod statement;
mod target;
mod transactional;
mod transactions;
mod warehouse;
mod workspace;
mod write;

pub use client::Client;
pub use escape::{Captured, ShellEscape};
pub use host::{Cancel, Clock, Host};
pub use misread::{Finding, NullOrigin, SourceLine};
pub use outcome::{Event, Observer, Outcome, Output, Watcher, notice_line};
pub use query::{Planned, Progress};
pub use receipt::{Action, EntryChange, EntryKind, FileChange, Receipt};
pub use session::Session;
