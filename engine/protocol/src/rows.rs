//! Results, which stay in the engine and reach the page one window at a time.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ResultId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResultSummary {
    pub id: ResultId,
    pub columns: Vec<ColumnView>,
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    pub rows: Range<u32>,
    pub columns: Range<u32>,
}

/// The part of a result inside a [`Window`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rows {
    pub total: u32,
    /// Row by row, as Hive prints them. `None` is NULL.
    pub cells: Vec<Vec<Option<String>>>,
}
