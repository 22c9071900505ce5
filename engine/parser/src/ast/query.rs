//! Queries and INSERT.

use skep_error::Span;

use super::{
    ColumnDef, Expr, FileFormat, FromClause, Ident, LateralView, NamedWindow, Quoted, RowFormat, TableOrPartition,
};

/// Something that gives rows, whether it begins with SELECT or with FROM.
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    /// Hive allows these only at the top of a statement, a view or a CTAS.
    pub with: Vec<Cte>,
    pub body: QueryBody,
    /// For a `Select` body these see its columns and its FROM. Otherwise they see only the body's output.
    pub ordering: Ordering,
    pub span: Span,
}

/// `name AS (query)`
#[derive(Clone, Debug, PartialEq)]
pub struct Cte {
    pub name: Ident,
    pub query: Query,
}

#[derive(Clone, Debug, PartialEq)]
pub enum QueryBody {
    Select(Box<Select>),
    /// Operators have equal precedence and apply from left to right. `rest` is empty only for a query in
    /// parentheses with more clauses after it.
    Set {
        first: Box<Query>,
        rest: Vec<SetOperand>,
    },
    /// The rows of `INSERT .. VALUES`. They may differ in length.
    Values(Vec<Vec<Expr>>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct SetOperand {
    pub operator: SetOperator,
    /// ALL, rather than DISTINCT.
    pub all: bool,
    pub query: Query,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetOperator {
    Union,
    Intersect,
    /// EXCEPT or MINUS.
    Except,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Select {
    pub hints: Vec<Hint>,
    pub distinct: bool,
    /// The inputs of `transform`, if there is one.
    pub items: Vec<SelectItem>,
    pub transform: Option<Box<Transform>>,
    /// Absent in `SELECT 1`, and in the branches of an [`Insert`] that has a shared FROM.
    pub from: Option<FromClause>,
    /// In FROM-first form, a LATERAL VIEW may follow the select list; it applies to this branch alone.
    pub lateral_view: Option<LateralView>,
    pub filter: Option<Expr>,
    pub group_by: Option<GroupBy>,
    pub having: Option<Expr>,
    pub windows: Vec<NamedWindow>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SelectItem {
    pub expr: Expr,
    /// Several in `explode(m) AS (k, v)`.
    pub aliases: Vec<Ident>,
}

/// One item of `/*+ MAPJOIN(a, b), STREAMTABLE(c) */`.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub name: Ident,
    pub arguments: Vec<Ident>,
}

/// `SELECT TRANSFORM (..) USING 'command' AS ..`, or its MAP and REDUCE spellings.
#[derive(Clone, Debug, PartialEq)]
pub struct Transform {
    pub input_format: Option<RowFormat>,
    pub record_writer: Option<String>,
    pub command: Quoted,
    /// Empty without AS. A column with no type is a string.
    pub columns: Vec<ColumnDef>,
    pub output_format: Option<RowFormat>,
    pub record_reader: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GroupBy {
    /// Empty in `GROUP BY ()`.
    pub keys: Vec<Expr>,
    pub grouping: Grouping,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Grouping {
    Plain,
    /// `WITH ROLLUP` or `ROLLUP (..)`
    Rollup,
    Cube,
    /// `GROUPING SETS (..)`
    Sets(Vec<Vec<Expr>>),
}

/// The clauses that end a query. The grammar allows any mix; Hive refuses some later.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ordering {
    pub order_by: Vec<SortKey>,
    pub cluster_by: Vec<Expr>,
    pub distribute_by: Vec<Expr>,
    pub sort_by: Vec<SortKey>,
    pub limit: Option<Limit>,
}

impl Ordering {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SortKey {
    pub expr: Expr,
    pub descending: bool,
    /// As written, or else Hive's default: first when ascending.
    pub nulls_first: bool,
}

/// `LIMIT [offset,] count` or `LIMIT count OFFSET offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub offset: u64,
    pub count: u64,
    pub span: Span,
}

/// `[WITH ..] INSERT .. query`, or `[WITH ..] FROM .. INSERT .. SELECT .. [INSERT .. SELECT ..]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Insert {
    pub with: Vec<Cte>,
    /// In FROM-first form, the source of every branch; each branch is then a `Select` with no FROM.
    pub from: Option<FromClause>,
    pub branches: Vec<InsertBranch>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct InsertBranch {
    pub destination: Destination,
    pub query: Query,
    /// Of the INSERT clause.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Table {
        target: TableOrPartition,
        overwrite: bool,
        if_not_exists: bool,
        columns: Vec<Ident>,
    },
    Directory {
        local: bool,
        path: Quoted,
        row_format: Option<RowFormat>,
        file_format: Option<FileFormat>,
    },
    /// A bare SELECT among the branches of a multi-insert.
    Console,
}
