//! Connects Skep's shell to the process's streams, with line editing where a person is typing.

use std::io::{self, BufRead, IsTerminal, Write};

use futures::executor::block_on;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Config, Context, Editor};
use skep_driver::{Reader, Session};
use skep_error::{Error, Result};
use skep_shell::{Completion, Event, Prompt, Shell};

/// The status of a process ended by Ctrl-C.
pub const INTERRUPTED: i32 = 130;

struct Completer<'a> {
    shell: &'a Shell,
    session: &'a Session,
}

enum Typed {
    Line(String),
    Interrupt,
    End,
}

/// Runs `command` until it ends or, with none, the shell itself. Gives the exit status.
pub fn run(mut session: Session, command: Option<&[String]>, echoes: bool) -> Result<u8> {
    let cancel = session.host().cancel.clone();
    let on_interrupt = move || if cancel.is_requested() { std::process::exit(INTERRUPTED) } else { cancel.request() };
    ctrlc::set_handler(on_interrupt).map_err(|cause| Error::system(cause.to_string()))?;

    let (mut shell, is_person) = (Shell::new(&session), io::stdin().is_terminal());
    if !is_person && !echoes {
        shell.keep_no_history();
    }
    let mut status = command.map_or(0, |command| block_on(shell.start(&mut session, command, &mut show)));
    let mut lines_read = 0;
    while if command.is_some() { shell.is_in_program() } else { !shell.has_exited() } {
        let cancel = &session.host().cancel;
        let typed = if is_person {
            cancel.clear();
            edit_line(Completer { shell: &shell, session: &session }).map_err(unreadable)?
        } else if cancel.is_requested() {
            Typed::End
        } else {
            lines_read += 1;
            read_line(lines_read, echoes.then(|| shell.prompt()))?
        };
        match typed {
            Typed::Line(line) => status = block_on(shell.feed(&mut session, &line, &mut show)),
            Typed::Interrupt => shell.interrupt(),
            Typed::End => status = block_on(shell.end_input(&mut session, &mut show)),
        }
    }
    Ok(status)
}

/// A reader that has gone away, such as `head`, is no reason to stop a script that also writes tables.
fn show(event: Event) {
    let _ = match event {
        Event::Stdout(bytes) => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
        Event::Stderr(bytes) => io::stderr().write_all(bytes),
        Event::Clear => io::stdout().write_all(skep_shell::CLEAR_SCREEN),
        // The shell offers no editor for a real disk.
        Event::Edit(_) => Ok(()),
    };
}

fn unreadable(cause: impl ToString) -> Error {
    Error::system(cause.to_string())
}

fn read_line(number: usize, echoed: Option<Prompt>) -> Result<Typed> {
    let mut bytes = Vec::new();
    if io::stdin().lock().read_until(b'\n', &mut bytes).map_err(unreadable)? == 0 {
        return Ok(Typed::End);
    }
    let line = Reader::Shell.decode_from_line("standard input", number, &bytes)?.trim_end_matches('\n').to_owned();
    if let Some(Prompt { text, secret }) = echoed {
        show(Event::Stdout(format!("{text}{}\n", if secret { "" } else { &line }).as_bytes()));
    }
    Ok(Typed::Line(line))
}

fn edit_line(completer: Completer) -> rustyline::Result<Typed> {
    let (Prompt { text, secret }, history) = (completer.shell.prompt(), completer.shell.history());
    if secret {
        return Ok(Typed::Line(rpassword::prompt_password(text)?));
    }
    let config =
        Config::builder().completion_type(CompletionType::List).max_history_size(history.len().max(1))?.build();
    let mut editor = Editor::with_history(config.clone(), MemHistory::with_config(&config))?;
    editor.set_helper(Some(completer));
    for entry in history {
        editor.add_history_entry(entry)?;
    }
    match editor.readline(&text) {
        Err(ReadlineError::Interrupted) => Ok(Typed::Interrupt),
        Err(ReadlineError::Eof) => Ok(Typed::End),
        line => line.map(Typed::Line),
    }
}

impl rustyline::completion::Completer for Completer<'_> {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let Completion { start, candidates } = self.shell.complete(self.session, &line[..cursor]);
        Ok((start, candidates))
    }
}

impl rustyline::hint::Hinter for Completer<'_> {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Completer<'_> {}

impl rustyline::validate::Validator for Completer<'_> {}

impl rustyline::Helper for Completer<'_> {}
