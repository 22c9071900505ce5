//! Lines typed into the terminal, with `hive` and `beeline` among them.

use skep_error::Language;
use skep_protocol::{Request, Typed};

use crate::sandbox::Sandbox;

const LINES_PER_SEED: usize = 5;

/// Runs of lines from the terminal's tests.
pub fn seeds() -> Vec<Vec<u8>> {
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    let scripts: Vec<_> = crate::contents("tests/terminal", ".sh").into_iter().map(text).collect();
    let transcripts: Vec<_> = crate::contents("tests/terminal", ".txt").into_iter().map(text).collect();
    let typed = transcripts
        .iter()
        .flat_map(|transcript| transcript.lines())
        .filter_map(|line| line.split_once("]# ").or_else(|| line.split_once("> ")).map(|(_, typed)| typed));
    let lines: Vec<_> = scripts.iter().flat_map(|script| script.lines()).chain(typed).collect();
    lines.windows(LINES_PER_SEED).map(|lines| lines.join("\n").into_bytes()).collect()
}

pub fn check(input: &[u8]) {
    let (lines, mut sandbox) = (String::from_utf8_lossy(input).into_owned(), Sandbox::new());
    sandbox.ask(Request::CompleteCommand { line: lines.lines().last().unwrap_or_default().into() }).unwrap();
    for typed in [Typed::Line(lines), Typed::EndOfInput] {
        sandbox.ask(Request::Terminal { typed, language: Language::En }).unwrap();
    }
    sandbox.assert_intact();
}
