//! Statements, and those that read or write rows.

use super::{
    Authorization, CreateTable, CreateView, Ddl, Expr, Ident, Insert, PartitionSpec, Query, Quoted, Source, TableName,
    TableOrPartition,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    Query(Box<Query>),
    Insert(Box<Insert>),
    /// `CREATE TABLE .. AS query`
    CreateTableAs {
        table: Box<CreateTable>,
        query: Box<Query>,
    },
    /// Plain or materialized. `ALTER VIEW .. AS` is one too.
    CreateView(Box<CreateView>),
    /// `ALTER MATERIALIZED VIEW .. REBUILD`
    RebuildView(TableName),
    Load(Box<Load>),
    Export(Box<Export>),
    Import(Box<Import>),
    Analyze(Box<Analyze>),
    Update(Box<Update>),
    Delete(Box<Delete>),
    Merge(Box<Merge>),
    Explain(Box<Explain>),
    /// All that needs no query compiled.
    Ddl(Box<Ddl>),
    Authorization(Box<Authorization>),
    Transaction(Transaction),
}

/// `LOAD DATA [LOCAL] INPATH path [OVERWRITE] INTO TABLE target [INPUTFORMAT '..' SERDE '..']`
#[derive(Clone, Debug, PartialEq)]
pub struct Load {
    pub local: bool,
    pub path: Quoted,
    pub overwrite: bool,
    pub target: TableOrPartition,
    /// The input format's class and the SerDe's.
    pub input_format: Option<(String, String)>,
}

/// `EXPORT TABLE source TO path`
#[derive(Clone, Debug, PartialEq)]
pub struct Export {
    pub source: TableOrPartition,
    pub path: Quoted,
}

/// `IMPORT [[EXTERNAL] TABLE target] FROM path [LOCATION location]`
#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    pub external: bool,
    pub target: Option<TableOrPartition>,
    pub path: Quoted,
    pub location: Option<Quoted>,
}

/// `ANALYZE TABLE target COMPUTE STATISTICS ..`
#[derive(Clone, Debug, PartialEq)]
pub struct Analyze {
    pub target: TableOrPartition,
    pub kind: AnalyzeKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum AnalyzeKind {
    Table,
    NoScan,
    /// `FOR COLUMNS`; none named means all.
    Columns(Vec<Ident>),
    /// `CACHE METADATA`
    CacheMetadata,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Update {
    pub table: TableName,
    pub assignments: Vec<Assignment>,
    pub filter: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub column: Ident,
    pub value: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Delete {
    pub table: TableName,
    pub filter: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Merge {
    pub target: TableName,
    pub alias: Option<Ident>,
    pub source: Source,
    pub on: Expr,
    pub clauses: Vec<MergeClause>,
}

/// `WHEN [NOT] MATCHED [AND condition] THEN action`
#[derive(Clone, Debug, PartialEq)]
pub struct MergeClause {
    pub condition: Option<Expr>,
    pub action: MergeAction,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MergeAction {
    Update(Vec<Assignment>),
    Delete,
    /// The action of NOT MATCHED, which comes last.
    Insert(Vec<Expr>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Explain {
    pub options: Vec<ExplainOption>,
    pub statement: Statement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExplainOption {
    Extended,
    Formatted,
    Dependency,
    Logical,
    Authorization,
    Analyze,
    Reoptimization,
    Locks,
    Ast,
    /// With any of its levels of detail.
    Vectorization,
    Rewrite,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Transaction {
    Start,
    Commit,
    Rollback,
    SetAutocommit(bool),
    Abort(Vec<u64>),
    LockTable { table: TableName, partition: Option<PartitionSpec>, exclusive: bool },
    UnlockTable { table: TableName, partition: Option<PartitionSpec> },
    LockDatabase { name: Ident, exclusive: bool },
    UnlockDatabase(Ident),
}
