//! Results, which stay in the engine and reach the page one window at a time.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Location, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ResultId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResultSummary {
    pub id: ResultId,
    pub columns: Vec<ColumnView>,
    /// Of each column's first values, in the cells of a fixed-width font.
    pub widths: Vec<u32>,
    pub rows: u32,
    /// The rows are lines that a command printed, laid out for a fixed-width font.
    pub preformatted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ColumnView {
    pub name: String,
    /// As DESCRIBE prints it.
    pub hive_type: String,
    pub comment: Option<String>,
}

impl ColumnView {
    pub fn is_numeric(&self) -> bool {
        let name = self.hive_type.split('(').next().unwrap_or_default();
        matches!(name, "tinyint" | "smallint" | "int" | "bigint" | "float" | "double" | "decimal")
    }

    pub fn is_nested(&self) -> bool {
        self.hive_type.contains('<')
    }
}

/// Which rows of a result to show, and in what order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrangement {
    /// Keeps the rows in which some cell contains this, whatever the case.
    pub filter: String,
    pub sort: Option<Sort>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sort {
    pub column: u32,
    pub descending: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExportFormat {
    Csv,
    Tsv,
    Json,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    pub rows: Range<u32>,
    pub columns: Range<u32>,
}

/// The part of a result inside a [`Window`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rows {
    /// How many rows pass the filter.
    pub total: u32,
    /// Row by row, as Hive prints them. `None` is NULL.
    pub cells: Vec<Vec<Option<String>>>,
}

/// Why a cell is NULL.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NullCause {
    pub cause: Text,
    /// A statement that would put it right.
    pub fix: Option<String>,
    /// None if the query made the NULL.
    pub line: Option<SourceLine>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceLine {
    pub file: Location,
    pub number: u64,
    pub bytes: Vec<u8>,
    /// How many lines fit the row as well as this one, itself included.
    pub alike: u64,
}
