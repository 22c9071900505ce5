//! The session: takes a statement, has the right part of the engine run it, and commits what it changed.

mod client;
mod commands;
mod dfs;
mod execution;
mod history;
mod host;
mod outcome;
mod receipt;
mod session;
mod statement;
mod warehouse;
mod write;

pub use client::Client;
pub use host::{Cancel, Clock, Host};
pub use outcome::{Event, Observer, Outcome, Output, notice_line};
pub use receipt::{Action, EntryChange, EntryKind, FileChange, Receipt};
pub use session::Session;
