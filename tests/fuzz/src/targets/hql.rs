//! HiveQL, as it is run and as the editor reads it while it is typed.

use skep_error::Language;
use skep_parser::{Command, split_script, strip_comments};
use skep_protocol::{Arrangement, ExportFormat, Request, Sort};

use crate::sandbox::Sandbox;

const LONGEST_SEED: usize = 1500;
/// Parts of the settings without which statements are refused.
const PERMISSIONS: [&str; 3] = ["txn.manager", "support.concurrency", "partition.mode"];

/// Each statement of the script tests, after those that make and fill the tables that it names.
pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for script in crate::contents("tests/scripts", ".hql") {
        let statements = split_script(&String::from_utf8_lossy(&script));
        let texts: Vec<_> = statements.iter().map(|statement| strip_comments(&statement.text)).collect();
        let subjects: Vec<_> = texts.iter().map(|text| subject(text)).collect();
        for (at, text) in texts.iter().enumerate() {
            let mut seed = text.clone();
            for (earlier, subject) in texts[..at].iter().zip(&subjects).rev() {
                let permits = || earlier.starts_with("set ") && PERMISSIONS.iter().any(|key| earlier.contains(key));
                let prepares = || subject.is_some_and(|table| names(&seed).any(|name| name == table));
                if seed.len() <= LONGEST_SEED && (permits() || prepares()) {
                    seed = format!("{earlier};\n{seed}");
                }
            }
            seeds.extend((seed.len() <= LONGEST_SEED).then(|| seed.into_bytes()));
        }
    }
    seeds
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').filter(|name| !name.is_empty())
}

/// What a statement creates or fills.
fn subject(statement: &str) -> Option<&str> {
    let is_preposition = |word: &&str| matches!(*word, "table" | "into" | "view" | "database" | "macro");
    let mut words = names(statement);
    words.next().filter(|verb| matches!(*verb, "create" | "load" | "insert"))?;
    words.skip_while(|word| !is_preposition(word)).find(|word| !is_preposition(word))
}

/// A statement that fails changes nothing, and the rows of one that succeeds can be sorted and exported.
pub fn run(input: &[u8]) {
    let script = String::from_utf8_lossy(input);
    let mut sandbox = Sandbox::for_script(&script);
    for statement in split_script(&script) {
        let before = sandbox.generation();
        let Some(outcome) = sandbox.run(&script[statement.range.clone()]).pop() else { continue };
        let is_sql = Command::recognize(&strip_comments(&statement.text)) == Command::Sql && !script.contains("${");
        if outcome.failure.is_some() && is_sql {
            assert_eq!(sandbox.generation(), before, "a failed statement made a commit");
        }
        if let Some(result) = outcome.result {
            let arrangement = Arrangement { filter: String::new(), sort: Some(Sort { column: 0, descending: true }) };
            sandbox.ask(Request::Export { result: result.id, arrangement, format: ExportFormat::Json }).unwrap();
        }
    }
    sandbox.assert_intact();
}

/// Checking and completing run nothing. This is all that happens to the script in a share link.
pub fn edit(input: &[u8]) {
    let script = String::from_utf8_lossy(input).into_owned();
    let mut sandbox = Sandbox::new();
    let (before, length) = (sandbox.generation(), script.encode_utf16().count() as u32);
    sandbox.ask(Request::Check { script: script.clone() }).unwrap();
    for cursor in [length / 2, length - length / 8, length] {
        sandbox.ask(Request::Complete { script: script.clone(), cursor, language: Language::En }).unwrap();
    }
    assert_eq!(sandbox.generation(), before);
}
