//! What could be typed at the cursor, judged from the words before it and the tables that the statement names.

use skep_driver::Session;
use skep_error::Language;
use skep_hdfs::Disk;
use skep_metastore::{Metastore, Table};
use skep_parser::is_reserved;
use skep_protocol::{Candidate, CandidateKind, Completions, byte_offset, utf16_length};
use skep_types::HiveType;

use super::scan::{Place, is_word_character, places, words};

const MOST_PATHS: usize = 500;

/// Where candidates come from.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub metastore: &'a Metastore,
    /// The current one.
    pub database: &'a str,
    /// For paths and the values of settings, which are unknown on a server.
    pub session: Option<&'a Session>,
}

impl<'a> Names<'a> {
    pub fn of(session: &'a Session) -> Self {
        Self { metastore: session.metastore(), database: &session.client.catalog.database, session: Some(session) }
    }
}

pub fn complete(names: Names, script: &str, cursor: u32, language: Language) -> Completions {
    let cursor = byte_offset(script, cursor);
    let (mut start, mut end, mut last) = (0, script.len(), Place::Code);
    for (offset, character, place) in places(script) {
        let ends_statement = character == ';' && place == Place::Code;
        if offset < cursor {
            (start, last) = (if ends_statement { offset + 1 } else { start }, place);
        } else if ends_statement {
            end = offset;
            break;
        }
    }
    let statement = script[start..end].to_ascii_lowercase();
    let words = words(&statement).into_iter().map(|word| (word.start, &statement[word])).collect();
    let typing = Typing { names, statement: &statement, words, before: &script[start..cursor], language };
    let (typed, candidates) = typing.candidates(last);
    Completions { from: utf16_length(&script[..cursor - typed.len()]), candidates }
}

fn candidate(kind: CandidateKind, label: &str, detail: impl ToString) -> Candidate {
    Candidate { label: label.to_owned(), kind, detail: detail.to_string(), help: String::new() }
}

struct Typing<'a> {
    names: Names<'a>,
    /// In lower case.
    statement: &'a str,
    /// Each with its offset.
    words: Vec<(usize, &'a str)>,
    /// The statement up to the cursor, as typed.
    before: &'a str,
    language: Language,
}

impl<'a> Typing<'a> {
    /// The end of `before` that is made of such characters.
    fn tail(&self, belongs: &dyn Fn(char) -> bool) -> &'a str {
        &self.before[self.before.trim_end_matches(belongs).len()..]
    }

    /// The text that a candidate would replace, and the candidates.
    fn candidates(&self, place: Place) -> (&'a str, Vec<Candidate>) {
        let word = self.tail(&is_word_character);
        let dotted = self.tail(&|character| is_word_character(character) || character == '.');
        let earlier =
            &self.words[..self.words.partition_point(|(offset, _)| *offset < self.before.len() - dotted.len())];
        let (first, previous) = (earlier.first().map_or("", |word| word.1), earlier.last().map_or("", |word| word.1));
        let path = self.tail(&|character| !character.is_whitespace() && !matches!(character, '\'' | '"'));
        match (place, first) {
            (Place::Quoted, _) | (Place::Code, "dfs" | "source" | "add") if path.contains('/') => {
                let is_local = matches!(first, "source" | "add") || earlier.iter().any(|word| word.1 == "local");
                self.paths(path, if is_local { Disk::Local } else { Disk::Hdfs })
            }
            (Place::Quoted | Place::Quote | Place::Comment, _) | (_, "dfs" | "source") => ("", Vec::new()),
            (_, "set" | "reset") if earlier.len() == 1 => (dotted, self.settings()),
            (_, "set") => ("", Vec::new()),
            _ if word.starts_with(|first: char| first.is_ascii_digit()) => ("", Vec::new()),
            _ if dotted != word => (word, self.members(&dotted[..dotted.len() - word.len() - 1].to_ascii_lowercase())),
            _ => {
                let mut candidates = match previous {
                    "use" | "database" => self.databases(),
                    "from" | "join" | "table" | "into" | "desc" | "describe" | "formatted" | "partitions" | "view" => {
                        [self.tables(self.names.database), self.databases()].concat()
                    }
                    _ => [self.columns_in_scope(), self.functions()].concat(),
                };
                let in_capitals = !word.starts_with(|first: char| first.is_ascii_lowercase());
                let spell = |keyword: &str| if in_capitals { keyword.to_ascii_uppercase() } else { keyword.to_owned() };
                candidates
                    .extend(super::keywords().map(|keyword| candidate(CandidateKind::Keyword, &spell(keyword), "")));
                (word, candidates)
            }
        }
    }

    fn paths(&self, typed: &'a str, disk: Disk) -> (&'a str, Vec<Candidate>) {
        let (directory, name) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
        let Some(files) = self.names.session.map(Session::files) else { return (name, Vec::new()) };
        let children = files.resolve(directory, disk).and_then(|directory| files.list(&directory)).unwrap_or_default();
        let matching = children.iter().filter(|child| child.uri.name().starts_with(name)).take(MOST_PATHS);
        let labels =
            matching.map(|child| format!("{}{}", child.uri.name(), if child.is_directory() { "/" } else { "" }));
        (name, labels.map(|label| candidate(CandidateKind::Path, &label, "")).collect())
    }

    fn settings(&self) -> Vec<Candidate> {
        let value = |key| self.names.session?.client.settings.variable(key);
        skep_settings::known_keys()
            .map(|(key, _)| candidate(CandidateKind::Setting, key, value(key).unwrap_or_default()))
            .collect()
    }

    fn databases(&self) -> Vec<Candidate> {
        self.names
            .metastore
            .databases()
            .map(|database| candidate(CandidateKind::Database, &database.name, ""))
            .collect()
    }

    fn tables(&self, database: &str) -> Vec<Candidate> {
        self.names
            .metastore
            .tables(database)
            .iter()
            .map(|table| candidate(CandidateKind::Table, &table.name, database))
            .collect()
    }

    fn functions(&self) -> Vec<Candidate> {
        let named = skep_functions::all().flat_map(|function| function.names.iter().map(move |name| (*name, function)));
        let functions =
            named.filter(|(name, _)| name.starts_with(is_word_character)).map(|(name, function)| Candidate {
                help: format!("{}\n{}", function.usage, function.help[usize::from(self.language == Language::Zh)]),
                ..candidate(
                    CandidateKind::Function,
                    name,
                    function.usage.find('(').map_or("", |open| &function.usage[open..]),
                )
            });
        let own = self.names.session.iter().flat_map(|session| &session.client.catalog.functions.0).map(|script| {
            let description = script.class().and_then(|class| class.description.as_deref()).unwrap_or_default();
            let name = script.written_name();
            let help = description.replace("_FUNC_", name);
            Candidate { help, ..candidate(CandidateKind::Function, name, &script.file.name) }
        });
        functions.chain(own).collect()
    }

    /// The tables that the statement names, each with the name that qualifies its columns.
    fn sources(&self) -> Vec<(&'a str, &'a Table)> {
        let joins = |at: usize| {
            self.statement[self.words[at].0 + self.words[at].1.len()..self.words[at + 1].0]
                .trim_matches([' ', '\t', '\n', '`'])
        };
        let word_after = |at: usize| self.words.get(at + 1).filter(|_| joins(at).is_empty()).map(|word| word.1);
        let source = |(at, (_, name)): (usize, &(usize, &'a str))| {
            let before = at.checked_sub(1)?;
            let database = if joins(before) == "." { self.words[before].1 } else { self.names.database };
            let table = self.names.metastore.table(database, name)?;
            let alias = if word_after(at) == Some("as") { word_after(at + 1) } else { word_after(at) };
            Some((
                alias
                    .filter(|alias| {
                        !is_reserved(alias) && !matches!(*alias, "limit" | "sort" | "cluster" | "distribute")
                    })
                    .unwrap_or(name),
                &**table,
            ))
        };
        self.words.iter().enumerate().filter_map(source).collect()
    }

    fn columns_in_scope(&self) -> Vec<Candidate> {
        let sources = self.sources();
        let mut candidates: Vec<_> = sources.iter().flat_map(|(_, table)| columns(table)).collect();
        candidates
            .extend(sources.iter().map(|(alias, table)| candidate(CandidateKind::Table, alias, table.full_name())));
        let aliases = self
            .words
            .windows(2)
            .filter(|pair| pair[0].1 == "as" && pair[1].0 + pair[1].1.len() != self.before.len())
            .map(|pair| pair[1].1);
        let of_columns = aliases.filter(|alias| !is_reserved(alias) && sources.iter().all(|(name, _)| name != alias));
        candidates.extend(of_columns.map(|alias| candidate(CandidateKind::Column, alias, "")));
        candidates
    }

    /// What can follow `path.`: a database's tables, a table's columns, or a struct's fields.
    fn members(&self, path: &str) -> Vec<Candidate> {
        let sources = self.sources();
        let mut parts = path.split('.').peekable();
        let named = sources.iter().find(|(alias, _)| Some(alias) == parts.peek());
        let tables: Vec<&Table> = match named {
            Some((_, table)) if !path.contains('.') => return columns(table).collect(),
            Some((_, table)) => parts.next().map(|_| *table).into_iter().collect(),
            None => sources.iter().map(|(_, table)| *table).collect(),
        };
        let name = parts.next();
        let column = tables.iter().flat_map(|table| table.all_columns()).find(|column| Some(&*column.name) == name);
        let fields_of = |ty: &'a HiveType| if let HiveType::Struct(fields) = ty { Some(fields) } else { None };
        let fields = column.and_then(|column| fields_of(&column.ty)).and_then(|fields| {
            parts.try_fold(fields, |fields, part| {
                fields_of(&fields.iter().find(|field| field.name.eq_ignore_ascii_case(part))?.ty)
            })
        });
        match fields {
            Some(fields) => {
                fields.iter().map(|field| candidate(CandidateKind::Column, &field.name, &field.ty)).collect()
            }
            None => self.tables(path),
        }
    }
}

fn columns(table: &Table) -> impl Iterator<Item = Candidate> {
    table.all_columns().map(|column| Candidate {
        help: column.comment.clone().unwrap_or_default(),
        ..candidate(CandidateKind::Column, &column.name, &column.ty)
    })
}
