//! Runs the shell's language over a session.

mod arithmetic;
mod control;
mod expand;
mod files;
mod parameter;
mod simple;
mod state;
mod streams;

use skep_driver::Session;
use skep_error::{Class, Error, Text};
use skep_hdfs::FsError;

pub(crate) use files::{Place, describe};
pub(crate) use state::State;
pub use streams::CLEAR_SCREEN;
pub(crate) use streams::{Buffer, Io, Sink, Source, check_size};

use crate::Output;
use crate::consoles::Program;

/// Of compound commands, expansions, functions and scripts together.
const MAX_DEPTH: usize = 100;

/// Why a command did not run to its end.
pub(crate) enum Stop {
    /// One command fails, with a message that follows its name. The script goes on.
    Failed(Error),
    Exit(u8),
    Return(u8),
    /// How many loops to leave.
    Break(usize),
    Continue(usize),
    /// Cancelled, or over a limit: everything ends.
    Abort(Error),
}

/// Usually an exit status.
pub(crate) type Flow<T = u8> = Result<T, Stop>;

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        if *error.class() == Class::Cancelled { Self::Abort(error) } else { Self::Failed(error) }
    }
}

impl From<FsError> for Stop {
    fn from(error: FsError) -> Self {
        Error::from(error).into()
    }
}

pub(crate) fn failed(message: impl Into<String>) -> Stop {
    Stop::Failed(Error::command(message))
}

pub(crate) struct Interpreter<'a, 'o> {
    pub session: &'a mut Session,
    pub state: &'a mut State,
    /// The programs waiting for the user's next line, innermost last.
    pub programs: &'a mut Vec<Program>,
    pub output: &'a mut Output<'o>,
    pub io: Io,
    pub depth: usize,
    /// In the words of the commands that are running, each inside the one before.
    pub word_bytes: usize,
}

impl Interpreter<'_, '_> {
    pub fn print(&mut self, text: impl AsRef<[u8]>) -> Flow<()> {
        self.io.stdout.write(text.as_ref(), self.output)
    }

    pub fn print_line(&mut self, line: &str) -> Flow<()> {
        self.print(format!("{line}\n"))
    }

    /// Writes a line to standard error. One that is full drops it.
    pub fn warn(&mut self, line: &str) {
        self.io.stderr.write(format!("{line}\n").as_bytes(), self.output).ok();
    }

    /// Says what a real system would not.
    pub fn notice(&mut self, notice: &Text) {
        self.warn(&skep_driver::notice_line(notice, self.session.client.language()));
    }

    /// Turns a failure into its message, after `who`, and the status 1.
    pub fn reported(&mut self, who: &str, flow: Flow) -> Flow {
        let Err(Stop::Failed(error)) = flow else { return flow };
        self.warn(&format!("{who}: {}", error.message()));
        if let Some(hint) = error.hint() {
            self.notice(hint);
        }
        Ok(1)
    }

    pub async fn checkpoint(&self) -> Flow<()> {
        self.session.host().checkpoint().await.map_err(Stop::Abort)
    }
}
