//! Names and the small pieces that many statements share.

use std::fmt;

use skep_error::Span;

use super::Expr;

/// An identifier, without its backticks.
#[derive(Clone, Debug, PartialEq)]
pub struct Ident {
    /// In lower case, as Hive compares and stores names.
    pub name: String,
    /// In the case that was typed, for messages, user names and regex columns.
    pub written: String,
    /// Whether it stood in backticks.
    pub quoted: bool,
    pub span: Span,
}

impl Ident {
    pub fn new(written: impl Into<String>, span: Span) -> Self {
        let written = written.into();
        Self { name: written.to_lowercase(), written, quoted: false, span }
    }
}

/// `[database.]name`, of a table, a view or a function.
#[derive(Clone, Debug, PartialEq)]
pub struct TableName {
    pub database: Option<Ident>,
    pub name: Ident,
}

impl TableName {
    pub fn span(&self) -> Span {
        self.database.as_ref().unwrap_or(&self.name).span.to(self.name.span)
    }
}

/// As it was typed, less any backticks.
impl fmt::Display for TableName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.database {
            Some(database) => write!(out, "{}.{}", database.written, self.name.written),
            None => out.write_str(&self.name.written),
        }
    }
}

/// A string literal whose position matters, such as a path.
#[derive(Clone, Debug, PartialEq)]
pub struct Quoted {
    pub value: String,
    pub span: Span,
}

/// `('key'='value', ..)`, in the order written.
pub type Properties = Vec<(String, String)>;

/// `PARTITION (year=2024, month)`.
#[derive(Clone, Debug, PartialEq)]
pub struct PartitionSpec {
    pub values: Vec<PartitionValue>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PartitionValue {
    pub column: Ident,
    /// Absent for a dynamic partition column.
    pub value: Option<Constant>,
}

/// A literal in a partition spec or a skew list.
#[derive(Clone, Debug, PartialEq)]
pub struct Constant {
    /// What Hive takes as its text: a string's value, or a number as it was typed (`01` stays `01`).
    pub text: String,
    /// An `ExprKind::Literal`, or a call of `current_date` or `current_timestamp`.
    pub expr: Expr,
}

/// `name [PARTITION (..)]`.
#[derive(Clone, Debug, PartialEq)]
pub struct TableOrPartition {
    pub table: TableName,
    pub partition: Option<PartitionSpec>,
}
