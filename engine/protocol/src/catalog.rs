//! What the metastore knows.

use serde::{Deserialize, Serialize};

use crate::{ColumnView, Location};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TableName {
    pub database: String,
    pub name: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Catalog {
    pub current_database: String,
    pub databases: Vec<DatabaseView>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DatabaseView {
    pub name: String,
    pub tables: Vec<TableView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TableKind {
    Managed,
    External,
    Temporary,
    View,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableView {
    pub name: String,
    pub kind: TableKind,
    pub columns: Vec<ColumnView>,
    pub partition_columns: Vec<ColumnView>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableDetail {
    pub table: TableView,
    /// A view has none.
    pub location: Option<Location>,
    pub format: String,
    pub files: u32,
    pub bytes: u64,
    pub partitions: u32,
    pub properties: Vec<(String, String)>,
    /// What SHOW CREATE TABLE prints.
    pub ddl: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartitionPage {
    /// How many pass the filter.
    pub total: u32,
    pub partitions: Vec<PartitionView>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartitionView {
    /// Such as `year=2024/month=01`.
    pub name: String,
    pub location: Location,
    pub files: u32,
    pub bytes: u64,
}
