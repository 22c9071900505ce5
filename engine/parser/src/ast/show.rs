//! SHOW and DESCRIBE.

use super::{Ident, PartitionSpec, TableName, TableOrPartition};

/// A `pattern` is Hive's: `*` for anything, and `|` between choices.
#[derive(Clone, Debug, PartialEq)]
pub enum Show {
    Databases {
        pattern: Option<String>,
    },
    Tables {
        database: Option<Ident>,
        pattern: Option<String>,
    },
    Views {
        database: Option<Ident>,
        pattern: Option<String>,
    },
    MaterializedViews {
        database: Option<Ident>,
        pattern: Option<String>,
    },
    Columns {
        table: TableName,
        database: Option<Ident>,
        pattern: Option<String>,
    },
    /// Without LIKE, the pattern is a regex.
    Functions {
        pattern: Option<String>,
        like: bool,
    },
    Partitions(TableOrPartition),
    CreateDatabase(Ident),
    CreateTable(TableName),
    /// `SHOW TABLE EXTENDED [IN database] LIKE pattern [PARTITION (..)]`
    TableExtended {
        database: Option<Ident>,
        pattern: String,
        partition: Option<PartitionSpec>,
    },
    Properties {
        table: TableName,
        key: Option<String>,
    },
    Locks {
        database: Option<Ident>,
        target: Option<TableOrPartition>,
        extended: bool,
    },
    Compactions,
    Transactions,
    Conf(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Describe {
    Database {
        name: Ident,
        extended: bool,
    },
    /// `name` may be an operator.
    Function {
        name: String,
        extended: bool,
    },
    Table {
        target: TableOrPartition,
        /// A column and the way into it, such as `tags`, `$elem$`, `name`. Empty for the whole table.
        column: Vec<Ident>,
        style: DescribeStyle,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DescribeStyle {
    Plain,
    Extended,
    Formatted,
}
