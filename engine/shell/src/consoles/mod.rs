//! Programs that prompt for lines: `hive`, `beeline`, and a few small ones.

mod beeline;
mod connection;
mod flags;
mod hive;

pub(crate) use beeline::BEELINE_COMMANDS;
pub use flags::{Flag, parse as parse_flags};
pub use hive::HIVE_USAGE;

use serde::{Deserialize, Serialize};
use skep_driver::Reader;
use skep_parser::Command;

use crate::Prompt;
use crate::interpreter::{Flow, Interpreter, Source, State, Stop};
use beeline::Beeline;
use connection::Connection;
use hive::Hive;

const MAX_HISTORY: usize = 500;

#[derive(Serialize, Deserialize)]
pub(crate) enum Program {
    /// After `su`: the shell that `exit` goes back to.
    Login(Box<State>),
    /// `cat > file`, with the lines typed so far.
    Typing {
        command: String,
        text: String,
    },
    Console(Box<Console>),
}

/// A running `hive` or `beeline`.
#[derive(Serialize, Deserialize)]
pub(crate) struct Console {
    front: Front,
    /// Beeline may have none.
    connection: Option<Connection>,
    /// The lines of a statement that has no `;` yet.
    unfinished: String,
    pub history: Vec<String>,
    status: u8,
    has_quit: bool,
}

#[derive(Serialize, Deserialize)]
enum Front {
    Hive(Hive),
    Beeline(Beeline),
}

pub(crate) fn remember(history: &mut Vec<String>, entry: &str) {
    let entry = entry.trim_end();
    if !entry.is_empty() && history.last().is_none_or(|last| last != entry) {
        history.push(entry.into());
        history.drain(..history.len().saturating_sub(MAX_HISTORY));
    }
}

impl Console {
    fn new(front: Front, connection: Option<Connection>) -> Box<Self> {
        Box::new(Self { front, connection, unfinished: String::new(), history: Vec::new(), status: 0, has_quit: false })
    }

    pub fn is_beeline(&self) -> bool {
        matches!(self.front, Front::Beeline(_))
    }

    pub fn database(&self) -> &str {
        self.connection.as_ref().map_or("default", |connection| &connection.client.catalog.database)
    }

    pub fn prompt(&self) -> Prompt {
        let continues = !self.unfinished.is_empty();
        match &self.front {
            Front::Hive(_) => Prompt { text: hive::prompt(self.connection.as_ref(), continues), secret: false },
            Front::Beeline(beeline) => beeline.prompt(continues),
        }
    }

    pub fn interrupt(&mut self) {
        self.unfinished.clear();
        if let Front::Beeline(beeline) = &mut self.front {
            beeline.abandon_login();
        }
    }

    /// Takes a line, and runs the statements that it completes.
    async fn line(&mut self, shell: &mut Interpreter<'_, '_>, line: &str) -> Flow<()> {
        if self.is_beeline() && line.trim_start().starts_with('#') && !self.prompt().secret {
            return Ok(());
        }
        if self.unfinished.is_empty() {
            let trimmed = line.trim();
            if self.beeline_line(shell, trimmed).await? || trimmed.is_empty() || trimmed.starts_with("--") {
                return Ok(());
            }
        }
        self.unfinished.extend([line, "\n"]);
        if line.contains(';') && skep_parser::split_script(&self.unfinished).last().is_none_or(|last| last.terminated) {
            self.finish(shell).await?;
        }
        Ok(())
    }

    /// Runs the lines that are waiting, up to the first statement that fails.
    async fn finish(&mut self, shell: &mut Interpreter<'_, '_>) -> Flow<()> {
        let script = std::mem::take(&mut self.unfinished);
        self.script(shell, &script).await
    }

    async fn script(&mut self, shell: &mut Interpreter<'_, '_>, script: &str) -> Flow<()> {
        for statement in skep_parser::split_script(script) {
            let goes_on = match (&self.front, &mut self.connection) {
                (Front::Hive(hive), Some(connection)) => {
                    let outcome = hive.run(shell, connection, &statement.text).await?;
                    (self.status, self.has_quit) = (hive::exit_status(&outcome), outcome.quits);
                    !outcome.quits && (self.status == 0 || connection.ignores_errors())
                }
                (Front::Beeline(beeline), Some(connection)) => {
                    let forces = beeline.forces;
                    // Beeline reads this file itself.
                    match Command::recognize(&skep_parser::strip_comments(&statement.text)) {
                        Command::Source(path) => {
                            let path = connection.client.settings.substitute(path)?;
                            Box::pin(self.beeline_file(shell, &path)).await?;
                        }
                        _ => self.status = beeline.run(shell, connection, &statement.text).await?,
                    }
                    self.status == 0 || forces
                }
                (_, None) => {
                    shell.warn("No current connection");
                    self.status = beeline::FAILED;
                    false
                }
            };
            if !goes_on {
                break;
            }
        }
        Ok(())
    }

    /// Reads a whole text as if it were typed. With `stops`, an error ends it.
    async fn lines(&mut self, shell: &mut Interpreter<'_, '_>, text: &str, stops: bool) -> Flow<()> {
        for line in text.lines() {
            Box::pin(self.line(shell, line)).await?;
            if self.has_quit || stops && self.status != 0 {
                return Ok(());
            }
        }
        self.finish(shell).await
    }

    /// Reads standard input, if the program was given nothing else to do. A terminal's lines come later.
    async fn read_input(mut self: Box<Self>, shell: &mut Interpreter<'_, '_>) -> Flow {
        if matches!(shell.io.stdin, Source::Terminal) {
            if !self.is_beeline() {
                self.history = shell.hive_history().await;
            }
            shell.programs.push(Program::Console(self));
            return Ok(0);
        }
        let flow = match shell.read_piped_script(Reader::Hive) {
            Ok(text) => self.lines(shell, &text, false).await,
            Err(stop) => Err(stop),
        };
        self.end_typing();
        self.close(shell, flow).await
    }

    /// Beeline's status does not tell how typed statements went.
    fn end_typing(&mut self) {
        if self.is_beeline() {
            self.status = 0;
        }
    }

    async fn disconnect(&mut self, shell: &mut Interpreter<'_, '_>) -> Flow<()> {
        if let (Front::Beeline(beeline), Some(_)) = (&mut self.front, &self.connection) {
            beeline.disconnected(shell);
        }
        match self.connection.take() {
            Some(connection) => connection.close(shell).await,
            None => Ok(()),
        }
    }

    /// Ends the program, however its work ended, and gives its exit status.
    async fn close(mut self: Box<Self>, shell: &mut Interpreter<'_, '_>, work: Flow<()>) -> Flow {
        let closed = self.disconnect(shell).await;
        work.and(closed).map(|()| self.status)
    }
}

impl Interpreter<'_, '_> {
    /// Gives a program its next line, or `None` at the end of input. It goes back on the stack unless it ends.
    pub async fn resume(&mut self, program: Program, line: Option<&str>) -> Flow {
        match (program, line) {
            (Program::Typing { command, text }, Some(line)) => {
                self.programs.push(Program::Typing { command, text: text + line + "\n" });
                Ok(0)
            }
            (Program::Typing { command, text }, None) => {
                self.io.stdin = Source::of(text.into_bytes());
                self.run_text(&command).await
            }
            (Program::Console(mut console), None) => {
                let flow = console.finish(self).await;
                console.end_typing();
                console.close(self, flow).await
            }
            (Program::Console(console), Some(line)) => self.typed(console, line).await,
            (Program::Login(_), _) => Err(Stop::Exit(self.state.status)),
        }
    }

    async fn typed(&mut self, mut console: Box<Console>, line: &str) -> Flow {
        let is_kept = self.state.history.is_some() && !console.prompt().secret;
        if is_kept {
            remember(&mut console.history, line);
        }
        let flow = console.line(self, line).await;
        if console.unfinished.is_empty() && !line.trim().is_empty() {
            if is_kept && !console.is_beeline() {
                self.save_hive_history(&console.history).await;
            }
            if let Some(connection) = &mut console.connection {
                connection.save_log(self).await;
            }
        }
        if console.has_quit {
            return console.close(self, flow).await;
        }
        let status = console.status;
        self.programs.push(Program::Console(console));
        flow.map(|()| status)
    }
}
