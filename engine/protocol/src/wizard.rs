//! The import wizard: what the user has chosen, and the table that would come of it.

use serde::{Deserialize, Serialize};

use crate::{Location, Text};

/// Whatever is `None` is worked out from the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportChoices {
    pub table: Option<String>,
    /// A character set's name. Without one, the file is UTF-8 or begins with a byte order mark.
    pub encoding: Option<String>,
    pub layout: Option<FileLayout>,
    /// Lines above the table, such as a title.
    pub skipped_lines: Option<u32>,
    pub has_header: Option<bool>,
    pub decimal_comma: Option<bool>,
    /// Whether 01/02/2024 is in February.
    pub day_first: Option<bool>,
    /// By position. A later entry overrides an earlier one.
    pub names: Vec<(usize, String)>,
    pub types: Vec<(usize, CellType)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FileLayout {
    Delimited(u8),
    /// One object for each row: on lines, or in an array.
    Json,
    /// ORC, Parquet or Avro: the file names its own columns, and is loaded as it is.
    SelfDescribing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CellType {
    Boolean,
    Int,
    Bigint,
    Double,
    Decimal,
    Date,
    Timestamp,
    String,
}

impl CellType {
    /// From the most particular to the one that fits anything.
    pub const ALL: [Self; 8] = [
        Self::Boolean,
        Self::Int,
        Self::Bigint,
        Self::Double,
        Self::Decimal,
        Self::Date,
        Self::Timestamp,
        Self::String,
    ];

    pub fn name(self) -> &'static str {
        ["boolean", "int", "bigint", "double", "decimal", "date", "timestamp", "string"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportDraft {
    pub table: String,
    pub layout: FileLayout,
    pub skipped_lines: u32,
    pub has_header: bool,
    pub decimal_comma: bool,
    /// `None` if the file does not show which.
    pub day_first: Option<bool>,
    pub columns: Vec<ImportColumn>,
    /// The first rows, as they would be stored.
    pub rows: Vec<Vec<Option<String>>>,
    /// What was assumed or left out.
    pub notes: Vec<Text>,
    /// Why it cannot be imported like this.
    pub problem: Option<Text>,
    /// Where the rows are written, in the form that the script loads.
    pub clean_copy: Location,
    pub script: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportColumn {
    /// As the file has it.
    pub heading: String,
    pub name: String,
    pub cell_type: CellType,
    /// The digits after the point, if it is a decimal.
    pub scale: usize,
}
