//! The records of databases and tables.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skep_types::{Field, HiveType, StorageFormat};

use crate::statistics::ByColumn;
use crate::{Constraint, ConstraintKind, Principal};

/// TBLPROPERTIES and their like, Hive's own among them.
pub type Parameters = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Database {
    /// Given by the metastore, in order of creation; 0 until then.
    pub id: u64,
    pub name: String,
    pub comment: Option<String>,
    pub location: String,
    pub owner: Principal,
    pub parameters: Parameters,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TableKind {
    Managed,
    External,
    View,
    MaterializedView,
}

impl TableKind {
    pub fn hive_name(self) -> &'static str {
        match self {
            Self::Managed => "MANAGED_TABLE",
            Self::External => "EXTERNAL_TABLE",
            Self::View => "VIRTUAL_VIEW",
            Self::MaterializedView => "MATERIALIZED_VIEW",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// Given by the metastore, in order of creation; 0 until then. It survives a rename.
    pub id: u64,
    pub database: String,
    pub name: String,
    pub kind: TableKind,
    /// Lasts for the session, and hides a permanent table of the same name.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub temporary: bool,
    pub owner: Principal,
    pub created: i64,
    /// Empty for a view.
    pub location: String,
    pub storage: Storage,
    pub partition_columns: Vec<Column>,
    /// The comment and the statistics are here too, as in Hive.
    pub parameters: Parameters,
    /// The query of a view or a materialized view.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub view: Option<View>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub constraints: Vec<Constraint>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub column_statistics: ByColumn,
    /// Of a transactional table.
    #[serde(default)]
    pub last_write_id: i64,
    /// The latest few.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub compactions: Vec<Compaction>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Compaction {
    pub id: u64,
    /// Its name.
    pub partition: Option<String>,
    pub major: bool,
    /// In milliseconds since the epoch.
    pub started: i64,
    pub milliseconds: i64,
}

/// Hive's storage descriptor, less the location: how to read the files of a table or a partition.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Storage {
    /// Without the partition columns.
    pub columns: Vec<Column>,
    /// A view's has an empty SerDe.
    pub format: StorageFormat,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bucketing: Option<Bucketing>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skew: Option<Skew>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    #[serde(rename = "type")]
    pub ty: HiveType,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bucketing {
    /// At least one.
    pub count: u32,
    pub columns: Vec<String>,
    pub sorted_by: Vec<SortColumn>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SortColumn {
    pub name: String,
    pub ascending: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skew {
    pub columns: Vec<String>,
    /// Each has one value per column.
    pub values: Vec<Vec<String>>,
    pub stored_as_directories: bool,
    /// From SET SKEWED LOCATION.
    pub locations: Vec<(Vec<String>, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub original_text: String,
    /// With every name qualified and every `*` spelled out. This is what a query of the view compiles.
    pub expanded_text: String,
    pub rewrite_enabled: bool,
    /// The ids of the tables that a materialized view reads.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<u64>,
}

impl Column {
    pub fn new(name: impl Into<String>, ty: HiveType) -> Self {
        Self { name: name.into(), ty, comment: None }
    }

    pub fn field(&self) -> Field {
        Field::new(&self.name, self.ty.clone())
    }
}

impl Storage {
    pub fn new(columns: Vec<Column>, format: StorageFormat) -> Self {
        Self { columns, format, bucketing: None, skew: None }
    }

    pub fn fields(&self) -> Vec<Field> {
        self.columns.iter().map(Column::field).collect()
    }

    pub fn column_index(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name.eq_ignore_ascii_case(name))
    }
}

impl Table {
    /// A managed table with no partitions, parameters or location.
    pub fn new(database: &str, name: &str, storage: Storage, owner: Principal, created: i64) -> Self {
        Self {
            id: 0,
            database: database.to_lowercase(),
            name: name.to_lowercase(),
            kind: TableKind::Managed,
            temporary: false,
            owner,
            created,
            location: String::new(),
            storage,
            partition_columns: Vec::new(),
            parameters: Parameters::new(),
            view: None,
            constraints: Vec::new(),
            column_statistics: BTreeMap::new(),
            last_write_id: 0,
            compactions: Vec::new(),
        }
    }

    /// `database.name`
    pub fn full_name(&self) -> String {
        format!("{}.{}", self.database, self.name)
    }

    /// True of a plain view only: a materialized view has files, and is read like a table.
    pub fn is_view(&self) -> bool {
        self.kind == TableKind::View
    }

    /// Whether dropping or renaming it takes its files along.
    pub fn owns_files(&self) -> bool {
        matches!(self.kind, TableKind::Managed | TableKind::MaterializedView)
    }

    pub fn is_partitioned(&self) -> bool {
        !self.partition_columns.is_empty()
    }

    /// The columns of `SELECT *`.
    pub fn all_columns(&self) -> impl Iterator<Item = &Column> {
        self.storage.columns.iter().chain(&self.partition_columns)
    }

    pub fn parameter(&self, key: &str) -> Option<&str> {
        self.parameters.get(key).map(String::as_str)
    }

    pub fn is_transactional(&self) -> bool {
        let flag = self.parameter("transactional").or_else(|| self.parameter("TRANSACTIONAL"));
        flag.is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    pub fn is_insert_only(&self) -> bool {
        let properties = self.parameter("transactional_properties");
        self.is_transactional() && properties.is_some_and(|value| value.eq_ignore_ascii_case("insert_only"))
    }

    /// Whether its rows can be updated and deleted.
    pub fn has_row_ids(&self) -> bool {
        self.is_transactional() && !self.is_insert_only()
    }

    /// The text of a column's DEFAULT.
    pub fn default_value(&self, column: &str) -> Option<&str> {
        self.constraints.iter().find_map(|constraint| match &constraint.kind {
            ConstraintKind::Default(text) if constraint.enabled && constraint.columns == [column] => {
                Some(text.as_str())
            }
            _ => None,
        })
    }

    /// 2 for Murmur3, or 1 for the older hash.
    pub fn bucketing_version(&self) -> u8 {
        if self.parameter("bucketing_version") == Some("2") { 2 } else { 1 }
    }

    /// The format of `storage`, which is this table's or one of its partitions', with the table's properties laid over
    /// the SerDe's: what a reader or a writer is given. A SerDe property that a partition lacks is the table's.
    pub fn effective_format(&self, storage: &Storage) -> StorageFormat {
        let layers = [&self.storage.format.properties, &storage.format.properties, &self.parameters];
        let properties = layers.into_iter().flat_map(Clone::clone).collect();
        StorageFormat { properties, ..storage.format.clone() }
    }
}
