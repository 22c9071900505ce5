//! What the metastore knows.

use serde::{Deserialize, Serialize};

use crate::{ColumnView, Location};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TableName {
    pub database: String,
    pub name: String,
}

impl TableName {
    /// As a statement must write it.
    pub fn quoted(&self) -> String {
        format!("{}.{}", quote_name(&self.database), quote_name(&self.name))
    }
}

pub fn quote_name(name: &str) -> String {
    format!("`{}`", name.replace('`', "``"))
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
    /// A server knows it only from statistics, which it may lack.
    pub size: Option<Size>,
    pub buckets: Option<Buckets>,
    /// Directories that look like partitions, which MSCK REPAIR would add.
    pub unregistered: u32,
    pub properties: Vec<(String, String)>,
    /// What SHOW CREATE TABLE prints.
    pub ddl: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buckets {
    pub columns: Vec<String>,
    /// The size of each bucket, over all partitions.
    pub bytes: Vec<u64>,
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
    /// A server gives only names.
    pub directory: Option<(Location, Size)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    pub files: u32,
    pub bytes: u64,
}
