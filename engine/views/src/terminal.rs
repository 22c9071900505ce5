//! The page's terminal: feeds the shell, and passes on what it prints.

use std::rc::Rc;

use skep_driver::Session;
use skep_protocol::{Candidate, CandidateKind, Completions, Event, Language, Prompt, Typed, utf16_length};
use skep_settings::keys;
use skep_shell::Shell;

use crate::files;
use crate::run::Reporter;

/// Of what one command prints, the page gets this many bytes as they come, and this many of the last at the end.
const STREAMED_BYTES: usize = 200_000;
const TAIL_BYTES: usize = 20_000;

pub async fn take(
    shell: &mut Shell,
    session: &mut Session,
    typed: &Typed,
    language: Language,
    reporter: &Rc<Reporter>,
) -> Prompt {
    if session.client.language() != language {
        session
            .client
            .settings
            .set_from_command_line(keys::LANGUAGE.name(), if language == Language::Zh { "zh" } else { "en" });
    }
    let emit = |event| reporter.emit(event);
    let (mut printed, mut tail, mut to_edit) = (0, Vec::new(), None);
    let print =
        |bytes: &[u8], is_stderr| emit(Event::Printed { text: String::from_utf8_lossy(bytes).into_owned(), is_stderr });
    let mut output = |event: skep_shell::Event| match event {
        skep_shell::Event::Stdout(bytes) | skep_shell::Event::Stderr(bytes) => {
            let (now, later) = bytes.split_at(bytes.len().min(STREAMED_BYTES.saturating_sub(printed)));
            if !now.is_empty() {
                print(now, matches!(event, skep_shell::Event::Stderr(_)));
            }
            printed = printed.saturating_add(bytes.len());
            tail.extend_from_slice(&later[later.len().saturating_sub(TAIL_BYTES)..]);
            if tail.len() > 2 * TAIL_BYTES {
                tail.drain(..tail.len() - TAIL_BYTES);
            }
        }
        skep_shell::Event::Edit(file) => to_edit = Some(file.clone()),
        skep_shell::Event::Clear => emit(Event::Cleared),
    };
    session.watcher = Some(reporter.clone());
    match typed {
        Typed::Nothing => {}
        Typed::Line(line) => _ = shell.feed(session, line, &mut output).await,
        Typed::EndOfInput => _ = shell.end_input(session, &mut output).await,
        Typed::Interrupt => shell.interrupt(),
    }
    session.watcher = None;
    if let left_out @ 1.. = printed.saturating_sub(STREAMED_BYTES + tail.len()) {
        print(format!("\n[… {left_out} bytes …]\n").as_bytes(), true);
    }
    if !tail.is_empty() {
        print(&tail, false);
    }
    if let Some(file) = to_edit {
        emit(Event::Edit { file: files::location(&file), is_new: !session.files().exists(&file) });
    }
    let skep_shell::Prompt { text, secret } = shell.prompt();
    Prompt { text, secret, history: shell.history() }
}

pub fn complete(shell: &Shell, session: &Session, line: &str) -> Completions {
    let found = shell.complete(session, line);
    let candidate = |label| Candidate { label, kind: CandidateKind::Path, detail: String::new(), help: String::new() };
    Completions {
        from: utf16_length(&line[..found.start]),
        candidates: found.candidates.into_iter().map(candidate).collect(),
    }
}
