//! What the Tab key offers.

use skep_driver::Session;
use skep_hdfs::{Disk, Uri};
use skep_java::StableSort;

use crate::consoles::{BEELINE_COMMANDS, Program};
use crate::{Shell, commands};

const MAX_CANDIDATES: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// The byte at which the word to replace begins.
    pub start: usize,
    /// Sorted. A directory ends with `/`.
    pub candidates: Vec<String>,
}

impl Shell {
    /// `line` is what stands before the cursor.
    pub fn complete(&self, session: &Session, line: &str) -> Completion {
        let (start, mut candidates) = match self.programs.last() {
            Some(Program::Console(console)) => match line.trim_start().strip_prefix('!') {
                Some(name) if console.is_beeline() && !name.contains(' ') => {
                    (line.len() - name.len(), BEELINE_COMMANDS.split(' ').map(String::from).collect())
                }
                Some(command) => {
                    let (start, candidates) = self.in_command(session, command);
                    (line.len() - command.len() + start, candidates)
                }
                None => self.in_statement(session, line, console.database()),
            },
            _ => self.in_command(session, line),
        };
        candidates.retain(|candidate| candidate.starts_with(&line[start..]));
        candidates.stable_sort();
        candidates.dedup();
        candidates.truncate(MAX_CANDIDATES);
        Completion { start, candidates }
    }

    fn in_command(&self, session: &Session, line: &str) -> (usize, Vec<String>) {
        let start = word_start(line, &|letter| " \t;|&<>()'\"`".contains(letter));
        let (word, before) =
            (&line[start..], &line[word_start(&line[..start], &|letter| ";|&(`".contains(letter))..start]);
        let candidates = match before.split_whitespace().collect::<Vec<_>>().as_slice() {
            _ if word.starts_with('$') && !word.contains('/') => {
                self.state.variables.keys().map(|name| format!("${name}")).collect()
            }
            [] if !word.contains('/') => {
                commands::names().map(String::from).chain(self.state.functions.keys().cloned()).collect()
            }
            ["hadoop"] => vec!["fs".into()],
            ["hdfs"] => vec!["dfs".into()],
            ["hadoop" | "hdfs", _, arguments @ ..] => self.in_dfs(session, arguments, word),
            _ => self.paths(session, word, Disk::Local),
        };
        (start, candidates)
    }

    fn in_dfs(&self, session: &Session, arguments: &[&str], word: &str) -> Vec<String> {
        let is_first_path = arguments.iter().all(|argument| argument.starts_with('-'));
        let is_local = match arguments.first().copied() {
            None => return skep_dfs::subcommands().map(String::from).collect(),
            Some("-put" | "-copyFromLocal" | "-moveFromLocal" | "-appendToFile") => is_first_path,
            Some("-get" | "-copyToLocal" | "-getmerge") => !is_first_path,
            Some(_) => false,
        };
        self.paths(session, word, if is_local { Disk::Local } else { Disk::Hdfs })
    }

    fn in_statement(&self, session: &Session, line: &str, database: &str) -> (usize, Vec<String>) {
        let start = word_start(line, &|letter| " \t'\"".contains(letter));
        let lower = line[..start].to_ascii_lowercase();
        let candidates = match lower.split_whitespace().collect::<Vec<_>>().as_slice() {
            ["dfs", ..] => {
                self.in_dfs(session, &line[..start].split_whitespace().skip(1).collect::<Vec<_>>(), &line[start..])
            }
            ["set" | "reset"] => skep_settings::known_keys().map(|(key, _)| key.into()).collect(),
            ["source"] | ["add", _, ..] | [.., "local", "inpath" | "directory", "'" | "\""] => {
                self.paths(session, &line[start..], Disk::Local)
            }
            [.., "'" | "\""] => self.paths(session, &line[start..], Disk::Hdfs),
            _ => {
                let start = word_start(line, &|letter| !letter.is_alphanumeric() && letter != '_');
                return (start, names(session, line, start, database));
            }
        };
        (start, candidates)
    }

    fn paths(&self, session: &Session, word: &str, disk: Disk) -> Vec<String> {
        let (typed, name) = word.split_at(word_start(word, &|letter| letter == '/'));
        let folder = match typed.split_once('/') {
            Some(("~", rest)) => format!("{}/{rest}", self.state.home().path()),
            Some((first, rest)) if first.starts_with('$') => {
                format!("{}/{rest}", self.state.get(&first[1..]).unwrap_or_default())
            }
            _ => format!("{typed}."),
        };
        let base = if disk == Disk::Local {
            self.state.directory.clone()
        } else {
            Uri::hdfs("/user").join(self.state.hadoop_user())
        };
        let entries = Uri::resolve(&folder, &base).and_then(|uri| session.files().list(&uri)).unwrap_or_default();
        let shown = entries.iter().filter(|entry| name.starts_with('.') || !entry.uri.name().starts_with('.'));
        shown
            .map(|entry| format!("{typed}{}{}", entry.uri.name(), if entry.is_directory() { "/" } else { "" }))
            .collect()
    }
}

fn word_start(line: &str, separates: &dyn Fn(char) -> bool) -> usize {
    line.trim_end_matches(|letter| !separates(letter)).len()
}

/// Keywords, functions, databases, tables and their columns.
fn names(session: &Session, line: &str, start: usize, database: &str) -> Vec<String> {
    let metastore = session.metastore();
    let qualifier = line[..start]
        .strip_suffix('.')
        .map(|before| before[word_start(before, &|letter| letter == ' ')..].to_lowercase());
    if let Some(qualifier) = qualifier.filter(|name| metastore.database(name).is_some()) {
        return metastore.tables(&qualifier).iter().map(|table| table.name.clone()).collect();
    }
    let mut names: Vec<String> = metastore.databases().map(|database| database.name.clone()).collect();
    for table in metastore.tables(database) {
        names.push(table.name.clone());
        names.extend(table.storage.columns.iter().chain(&table.partition_columns).map(|column| column.name.clone()));
    }
    names.extend(session.client.catalog.functions.names().map(String::from));
    let functions = skep_functions::all().flat_map(|function| function.names);
    let words = skep_parser::KEYWORDS.into_iter().flatten().chain(functions);
    let is_upper = line[start..].starts_with(char::is_uppercase);
    names.extend(words.map(|word| if is_upper { word.to_uppercase() } else { (*word).into() }));
    names
}
