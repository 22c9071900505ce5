//! What the compiler is given, and what it gives back.

use std::collections::BTreeMap;
use std::rc::Rc;

use skep_functions::Context;
use skep_metastore::{Metastore, Privilege, Table};
use skep_parser::ast::{CreateMacro, Quoted};
use skep_plan::logical::Query;
use skep_settings::Settings;
use skep_types::Field;

#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub metastore: &'a Metastore,
    pub settings: &'a Settings,
    /// Names the current database, too.
    pub context: &'a Context,
    pub macros: &'a BTreeMap<String, CreateMacro>,
    /// The statement is only being checked as it is typed, which nobody can cancel. Nothing slow may be computed.
    pub is_draft: bool,
}

#[derive(Clone, Debug)]
pub struct Compiled {
    pub query: Query,
    /// One for each of the query's sinks.
    pub destinations: Vec<Destination>,
    pub reads: Vec<Read>,
    /// Lines that Hive logs while it compiles.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum Destination {
    /// The user, or a table that CREATE TABLE AS has yet to make.
    Rows(Vec<ResultColumn>),
    Table(TableWrite),
    Directory {
        local: bool,
        path: Quoted,
    },
}

#[derive(Clone, Debug)]
pub struct ResultColumn {
    /// As a printed header has it, such as `t.id`.
    pub header: String,
    /// As a new table or view would have it, such as `id`.
    pub field: Field,
}

#[derive(Clone, Debug)]
pub struct TableWrite {
    pub table: Rc<Table>,
    /// The values of the leading partition columns. The others are dynamic.
    pub static_values: Vec<String>,
    pub overwrite: bool,
    pub if_not_exists: bool,
    /// What it needs, besides DELETE to overwrite.
    pub privilege: Privilege,
}

impl TableWrite {
    /// An insert whose partitions, if the table has any, are all dynamic.
    pub fn new(table: Rc<Table>, overwrite: bool) -> Self {
        Self { table, static_values: Vec::new(), overwrite, if_not_exists: false, privilege: Privilege::Insert }
    }
}

/// A table or view that a statement reads.
#[derive(Clone, Debug)]
pub struct Read {
    pub table: Rc<Table>,
    /// Named by the statement itself. What is read only through a view needs no privilege.
    pub direct: bool,
}

#[derive(Clone, Debug)]
pub struct ViewDescription {
    /// As the query names them, before a column list does.
    pub fields: Vec<Field>,
    pub expanded_text: String,
    pub reads: Vec<Read>,
}
