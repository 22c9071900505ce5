//! Finds wrong names and types in a script that has not run, wherever its earlier statements cannot change the answer.

use std::collections::BTreeSet;

use skep_driver::Session;
use skep_error::Error;
use skep_parser::Command;
use skep_parser::ast::{Ddl, Statement, TableChange};
use skep_settings::Settings;

use super::scan::words;

/// Compiling is far dearer than parsing, and this runs at every pause in the typing.
const MOST_COMPILED_BYTES: usize = 50_000;

/// The session as the statements so far would leave it.
pub struct Foresight<'a> {
    session: &'a Session,
    database: String,
    settings: Settings,
    /// The tables, views, databases and functions that those statements make, change or drop.
    changed: BTreeSet<String>,
    /// Zero too after a statement that could do anything.
    bytes_left: usize,
}

impl<'a> Foresight<'a> {
    pub fn new(session: &'a Session) -> Self {
        let (database, settings) = (session.client.catalog.database.clone(), session.client.settings.clone());
        Self { session, database, settings, changed: BTreeSet::new(), bytes_left: MOST_COMPILED_BYTES }
    }

    pub fn follow_command(&mut self, command: Command) {
        match command {
            Command::Set(assignment) => {
                // A SET that would fail changes nothing.
                assignment.split_once('=').map(|(name, value)| self.settings.set(name.trim(), value.trim()));
            }
            Command::Reset(_) | Command::Source(_) | Command::Shell(_) => self.bytes_left = 0,
            _ => {}
        }
    }

    /// For a statement that could not be read, because of a mistake or a variable: any name in it may have changed.
    pub fn follow_unread(&mut self, text: &str) {
        let mut names = names(text);
        match names.next().as_deref() {
            Some("select" | "insert" | "with" | "from" | "load" | "show" | "desc" | "describe" | "explain") => {}
            _ if text.contains("${") => self.bytes_left = 0,
            _ => self.changed.extend(names),
        }
    }

    /// The error that `statement` would get for certain, if any.
    pub fn follow(&mut self, statement: &Statement, text: &str) -> Option<Error> {
        let is_settled =
            !self.changed.contains(&self.database) && !names(text).any(|name| self.changed.contains(&name));
        let mut error = None;
        if is_settled && text.len() <= self.bytes_left {
            self.bytes_left -= text.len();
            error = self.session.check(statement, &self.database, &self.settings).err();
        }
        let changed = match statement {
            Statement::CreateTableAs { table, .. } => &table.name.name,
            Statement::CreateView(view) => &view.name.name,
            Statement::Ddl(ddl) => {
                self.follow_ddl(ddl);
                return error;
            }
            Statement::Import(_) => {
                self.bytes_left = 0;
                return error;
            }
            _ => return error,
        };
        self.changed.insert(changed.name.clone());
        error
    }

    fn follow_ddl(&mut self, ddl: &Ddl) {
        let changed = match ddl {
            Ddl::Use(database) => return self.database.clone_from(&database.name),
            Ddl::CreateDatabase(database) => &database.name,
            Ddl::DropDatabase { name, .. } | Ddl::DropMacro { name, .. } => name,
            Ddl::CreateTable(table) => &table.name.name,
            Ddl::Drop { name, .. } | Ddl::DropFunction { name, .. } => &name.name,
            Ddl::CreateFunction(function) => &function.name.name,
            Ddl::CreateMacro(definition) => &definition.name,
            Ddl::AlterTable(alter) => {
                if let TableChange::Rename(new) = &alter.change {
                    self.changed.insert(new.name.name.clone());
                }
                &alter.table.name
            }
            _ => return,
        };
        self.changed.insert(changed.name.clone());
    }
}

fn names(text: &str) -> impl Iterator<Item = String> {
    words(text).into_iter().map(|word| text[word].to_lowercase())
}
