//! The server's databases and tables, for the tree and for completion.
//!
//! A warehouse may have thousands of tables, so columns are asked for only when a table is opened or named in a script.

use std::collections::{BTreeMap, HashSet};

use skep_error::Language;
use skep_metastore::{Column, Database, Metastore, Principal, Storage, Table};
use skep_protocol::{Catalog, ColumnView, Completions, DatabaseView, TableKind, TableName, TableView};
use skep_thrift::messages::{GetSchemas, GetTables};
use skep_types::StorageFormat;
use skep_views::Names;

use crate::connection::{Cancel, Trouble};
use crate::session::Session;
use crate::{Bridge, describe, lock};

/// For one completion.
const MOST_DESCRIBED: usize = 8;

/// What the server last said.
#[derive(Default)]
pub struct Known {
    pub catalog: Catalog,
    /// Those that the tree had open, unless a statement has run since.
    opened: Option<Vec<TableName>>,
}

impl Known {
    pub fn outdate(&mut self) {
        self.opened = None;
    }

    fn table(&mut self, TableName { database, name }: &TableName) -> Option<&mut TableView> {
        let database = self.catalog.databases.iter_mut().find(|one| one.name == *database)?;
        database.tables.iter_mut().find(|table| table.name == *name)
    }
}

impl Bridge {
    pub(crate) fn catalog(&self, opened: Vec<TableName>, cancel: &Cancel) -> Result<Catalog, Trouble> {
        self.with_session(cancel, |session| {
            // Opening or closing a table is no reason to list them all again.
            let is_toggle = lock(&self.known).opened.as_ref().is_some_and(|before| *before != opened);
            if !is_toggle {
                let catalog = list(session, cancel)?;
                lock(&self.known).catalog = catalog;
            }
            self.add_columns(session, &opened, cancel)?;
            let mut known = lock(&self.known);
            known.opened = Some(opened);
            Ok(known.catalog.clone())
        })
    }

    fn add_columns(&self, session: &mut Session, tables: &[TableName], cancel: &Cancel) -> Result<(), Trouble> {
        for name in tables {
            if lock(&self.known).table(name).is_none_or(|table| !table.columns.is_empty()) {
                continue;
            }
            match describe::columns(session, name, cancel) {
                Ok(columns) => {
                    if let Some(table) = lock(&self.known).table(name) {
                        (table.columns, table.partition_columns) = columns;
                    }
                }
                // One table that the user may not see must not hide the others. Its own view gives the reason.
                Err(Trouble::Refused(_)) => {}
                Err(trouble) => return Err(trouble),
            }
        }
        Ok(())
    }

    /// It makes do with what is known if a statement is running, or the connection is lost.
    pub(crate) fn complete(&self, script: &str, cursor: u32, language: Language, cancel: &Cancel) -> Completions {
        let script_words = script.to_lowercase();
        let words: HashSet<_> = script_words.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
        let is_near =
            |catalog: &Catalog, database: &str| database == catalog.current_database || words.contains(database);

        let catalog = lock(&self.known).catalog.clone();
        let near = catalog.databases.iter().filter(|database| is_near(&catalog, &database.name));
        let named = near.flat_map(|database| {
            let wanted =
                database.tables.iter().filter(|table| table.columns.is_empty() && words.contains(&*table.name));
            wanted.map(|table| TableName { database: database.name.clone(), name: table.name.clone() })
        });
        if let Some(mut session) = self.idle_session() {
            self.add_columns(&mut session, &named.take(MOST_DESCRIBED).collect::<Vec<_>>(), cancel).ok();
        }

        let (catalog, mut metastore) = (&lock(&self.known).catalog, Metastore::default());
        for database in &catalog.databases {
            mirror(&mut metastore, database, is_near(catalog, &database.name));
        }
        let names = Names { metastore: &metastore, database: &catalog.current_database, session: None };
        skep_views::complete(names, script, cursor, language)
    }
}

fn list(session: &mut Session, cancel: &Cancel) -> Result<Catalog, Trouble> {
    let current_database = session.database.clone();
    let line = session.line()?;
    let (handle, all) = (line.session.clone(), || Some("%".to_owned()));
    let schemas = line.list(GetSchemas { session: handle.clone(), schema: all() }, cancel)?;
    let mut databases: BTreeMap<_, _> =
        schemas.into_iter().filter_map(|row| Some((row.into_iter().next()?, Vec::new()))).collect();

    for row in line.list(GetTables { session: handle, schema: all(), table: all(), types: None }, cancel)? {
        let [_, database, name, kind, ..] = row.as_slice() else { continue };
        let kind = match kind.as_str() {
            "VIEW" | "VIRTUAL_VIEW" => TableKind::View,
            // By default Hive lists these too as a TABLE, and only their own view tells.
            "EXTERNAL_TABLE" => TableKind::External,
            _ => TableKind::Managed,
        };
        let table = TableView { name: name.clone(), kind, columns: Vec::new(), partition_columns: Vec::new() };
        databases.entry(database.clone()).or_default().push(table);
    }
    let view = |(name, mut tables): (String, Vec<TableView>)| {
        tables.sort_by(|one, other| one.name.cmp(&other.name));
        // A temporary table may have a permanent one's name.
        tables.dedup_by(|one, other| one.name == other.name);
        DatabaseView { name, tables }
    };
    Ok(Catalog { current_database, databases: databases.into_iter().map(view).collect() })
}

/// Completion reads a metastore, and of that only names, types and comments.
fn mirror(metastore: &mut Metastore, DatabaseView { name, tables }: &DatabaseView, with_tables: bool) {
    let (owner, location, parameters) = (Principal::User(String::new()), String::new(), BTreeMap::new());
    metastore.put_database(Database {
        id: 0,
        name: name.clone(),
        comment: None,
        location,
        owner: owner.clone(),
        parameters,
    });
    let column = |ColumnView { name, hive_type, comment }: &ColumnView| {
        Some(Column { name: name.clone(), ty: skep_parser::parse_type(hive_type).ok()?, comment: comment.clone() })
    };
    for table in tables.iter().filter(|_| with_tables) {
        let columns = table.columns.iter().chain(&table.partition_columns).filter_map(column).collect();
        let storage = Storage::new(columns, StorageFormat::text());
        metastore.put_table(Table::new(name, &table.name, storage, owner.clone(), 0));
    }
}
