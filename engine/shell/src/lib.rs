//! The terminal: a small POSIX shell over the local disk, with `hive`, `beeline` and `hadoop fs`.
//!
//! It runs no program of the host's. It never waits for input either: the host gives it lines, and asks for the next
//! prompt, so the session is free for other work in between.

mod commands;
mod completion;
mod consoles;
mod interpreter;
mod shell;
mod syntax;

use skep_driver::Session;
use skep_hdfs::Uri;

pub use completion::Completion;
pub use consoles::{Flag, HIVE_USAGE, parse_flags};
pub use interpreter::CLEAR_SCREEN;
pub use shell::{Prompt, Shell};

#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    Stdout(&'a [u8]),
    Stderr(&'a [u8]),
    /// Open a file, which may not exist yet, in an editor.
    Edit(&'a Uri),
    Clear,
}

pub type Output<'a> = dyn FnMut(Event<'_>) + 'a;

/// Gives the session a shell for Hive's `!command`.
pub fn attach(session: &mut Session) {
    session.shell = Some(|session, command| Box::pin(async move { Shell::new(session).run(session, command).await }));
}
