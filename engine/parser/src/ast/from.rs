//! The FROM clause.

use skep_error::Span;

use super::{Call, Expr, Ident, Properties, Query, SortKey, TableName};

/// Joins apply from left to right; a comma is an inner join with no condition.
#[derive(Clone, Debug, PartialEq)]
pub struct FromClause {
    pub first: Source,
    pub joins: Vec<Join>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Join {
    pub kind: JoinKind,
    pub source: Source,
    pub constraint: JoinConstraint,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JoinKind {
    Inner,
    Cross,
    Left,
    Right,
    Full,
    LeftSemi,
}

#[derive(Clone, Debug, PartialEq)]
pub enum JoinConstraint {
    None,
    On(Expr),
    Using(Vec<Ident>),
}

/// One input of a join, with the lateral views that follow it.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub kind: SourceKind,
    /// Always present for a subquery.
    pub alias: Option<Ident>,
    pub lateral_views: Vec<LateralView>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SourceKind {
    /// A table, a view or a CTE.
    Table {
        name: TableName,
        properties: Properties,
        sample: Option<Sample>,
    },
    Subquery(Box<Query>),
    /// Joins in parentheses.
    Nested(Box<FromClause>),
    /// `TABLE (VALUES (..), ..) AS alias (columns)`
    Values {
        rows: Vec<Vec<Expr>>,
        columns: Vec<Ident>,
    },
    /// A partitioned table function, such as `noop(ON t PARTITION BY a)`.
    Function(Box<TableFunction>),
    /// `UNIQUEJOIN [PRESERVE] a (keys), ..`
    UniqueJoin(Vec<UniqueJoinInput>),
}

/// `LATERAL VIEW [OUTER] function(..) alias [AS columns]`
#[derive(Clone, Debug, PartialEq)]
pub struct LateralView {
    pub outer: bool,
    pub call: Call,
    pub alias: Ident,
    pub columns: Vec<Ident>,
    pub span: Span,
}

/// `TABLESAMPLE (..)`
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub kind: SampleKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SampleKind {
    /// `BUCKET bucket OUT OF out_of [ON expressions]`
    Bucket {
        bucket: u32,
        out_of: u32,
        on: Vec<Expr>,
    },
    Percent(f64),
    Rows(u64),
    /// `100M` and the like, multiplied out.
    Bytes(u64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct TableFunction {
    pub name: Ident,
    pub input: Source,
    pub partition_by: Vec<Expr>,
    pub order_by: Vec<SortKey>,
    /// The expressions of `arg1(..), arg2(..)`.
    pub arguments: Vec<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct UniqueJoinInput {
    pub preserve: bool,
    pub source: Source,
    pub keys: Vec<Expr>,
}
