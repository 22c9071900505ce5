//! The constraints of a table.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Constraint {
    pub name: String,
    pub kind: ConstraintKind,
    /// In key order.
    pub columns: Vec<String>,
    /// Writes must honour it. Keys never are.
    pub enabled: bool,
    pub rely: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ConstraintKind {
    PrimaryKey,
    /// `parent` is a table's id.
    ForeignKey {
        parent: u64,
        parent_columns: Vec<String>,
    },
    Unique,
    NotNull,
    /// The expression as it was written.
    Default(String),
    /// The condition as it was written.
    Check(String),
}
