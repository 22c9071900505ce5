//! What a statement works on, and the look-ups that all statements share.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use skep_error::{Error, Result, Text, did_you_mean, text};
use skep_functions::scripts::Scripts;
use skep_hdfs::FileSystems;
use skep_metastore::{DEFAULT_DATABASE, Database, Metastore, Parameters, Principal, Table};
use skep_parser::ast::{CreateMacro, Expr, Ident, TableName};
use skep_settings::{Settings, keys};

use skep_types::{Field, HiveType};

use crate::access::RoleChoice;
use crate::sys;

pub(crate) const LAST_DDL_TIME: &str = "transient_lastDdlTime";

/// What statements change for the session alone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Session {
    /// The current database, which may since have been dropped.
    pub database: String,
    /// Whether it is a connection of Beeline or JDBC, rather than a console.
    pub is_remote: bool,
    #[serde(skip)]
    pub macros: BTreeMap<String, CreateMacro>,
    /// From CREATE TEMPORARY FUNCTION.
    pub functions: Scripts,
    /// The statement that made each of `macros`, which is what is saved of them.
    pub(crate) macro_sources: BTreeMap<String, String>,
    /// The last SET ROLE, with the user who ran it.
    pub(crate) role: Option<(String, RoleChoice)>,
}

impl Default for Session {
    fn default() -> Self {
        Self {
            database: DEFAULT_DATABASE.into(),
            is_remote: false,
            macros: BTreeMap::new(),
            macro_sources: BTreeMap::new(),
            functions: Scripts::default(),
            role: None,
        }
    }
}

/// What the compiler makes of an expression over some columns.
pub struct Examined {
    pub ty: HiveType,
    pub columns_used: BTreeSet<usize>,
}

pub struct Context<'a> {
    pub metastore: &'a mut Metastore,
    /// Its actor gives the user and the time.
    pub files: &'a mut FileSystems,
    pub settings: &'a Settings,
    pub session: &'a mut Session,
    /// The text that was parsed.
    pub source: &'a str,
    /// Compiles the body of a macro or a constraint. The compiler sits above this crate, so the driver lends it.
    pub examine: fn(&Context, &Expr, &[Field]) -> Result<Examined>,
    /// What Hive prints on standard error.
    pub log: Vec<String>,
    /// Skep's own remarks on a statement that succeeded.
    pub notices: Vec<Text>,
}

impl Context<'_> {
    pub(crate) fn user(&self) -> &str {
        &self.files.actor().user
    }

    pub(crate) fn principal(&self) -> Principal {
        Principal::User(self.user().into())
    }

    /// In seconds.
    pub(crate) fn now(&self) -> i64 {
        self.files.actor().now_millis / 1000
    }

    /// Records who altered a table or a partition, and when.
    pub(crate) fn stamp(&self, parameters: &mut Parameters) {
        parameters.insert("last_modified_by".into(), self.user().into());
        for key in ["last_modified_time", LAST_DDL_TIME] {
            parameters.insert(key.into(), self.now().to_string());
        }
    }

    /// Whether dropping what is not there succeeds.
    pub(crate) fn tolerates_missing(&self, if_exists: bool) -> bool {
        if_exists || self.settings.get(keys::DROP_IGNORE_NONEXISTENT)
    }

    /// The names of the database and the table. Hive splits at a dot even inside backticks.
    pub fn qualify(&self, name: &TableName) -> (String, String) {
        let (database, table) = match (&name.database, name.name.name.split_once('.')) {
            (Some(database), _) => (database.name.as_str(), name.name.name.as_str()),
            (None, Some(both)) => both,
            (None, None) => (self.session.database.as_str(), name.name.name.as_str()),
        };
        (database.into(), table.into())
    }

    pub fn database(&self, name: &str) -> Result<Rc<Database>> {
        let system = || name.eq_ignore_ascii_case(sys::NAME).then(|| Rc::new(sys::database()));
        self.metastore.database(name).cloned().or_else(system).ok_or_else(|| {
            let known = self.metastore.databases().map(|database| database.name.as_str());
            let hint = did_you_mean(name, known)
                .unwrap_or_else(|| text!("SHOW DATABASES lists them.", "可用 SHOW DATABASES 查看现有的数据库。"));
            Error::coded(10072, format!("Database does not exist: {name}")).with_hint(hint)
        })
    }

    /// The database that is named, or else the current one.
    pub(crate) fn database_or_current(&self, name: Option<&Ident>) -> Result<Rc<Database>> {
        match name {
            Some(name) => self.database(&name.written).map_err(|error| error.about(name.span)),
            None => self.database(&self.session.database),
        }
    }

    pub fn find_table(&self, name: &TableName) -> Option<Rc<Table>> {
        let (database, table) = self.qualify(name);
        if database == sys::NAME && self.metastore.database(sys::NAME).is_none() {
            return sys::definitions().find(|system| system.name == table).map(Rc::new);
        }
        self.metastore.table(&database, &table).cloned()
    }

    /// In order of name.
    pub(crate) fn tables(&self, database: &Database) -> Vec<Rc<Table>> {
        match database.id {
            0 => sys::definitions().map(Rc::new).collect(),
            _ => self.metastore.tables(&database.name).into_iter().cloned().collect(),
        }
    }

    pub fn table(&self, name: &TableName) -> Result<Rc<Table>> {
        self.find_table(name).ok_or_else(|| self.table_not_found(name, &name.to_string()))
    }

    /// As [`Context::table`], for the statements whose error names the database.
    pub(crate) fn qualified_table(&self, name: &TableName) -> Result<Rc<Table>> {
        let database = name.database.as_ref().map_or(&self.session.database, |database| &database.written);
        self.find_table(name).ok_or_else(|| self.table_not_found(name, &format!("{database}.{}", name.name.written)))
    }

    fn table_not_found(&self, name: &TableName, shown: &str) -> Error {
        let (database, table) = self.qualify(name);
        let hint = match self.metastore.permanent_tables().find(|other| other.name == table) {
            Some(other) => Some(text!("Did you mean {}?", "是不是 {}？", other.full_name())),
            None => did_you_mean(&table, self.metastore.tables(&database).iter().map(|other| other.name.as_str())),
        };
        Error::coded(10001, format!("Table not found {shown}")).about(name.span()).with_hint(hint)
    }
}
