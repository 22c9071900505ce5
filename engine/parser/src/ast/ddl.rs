//! CREATE, DROP and the other statements about metadata.

use skep_error::Span;
use skep_types::HiveType;

use super::{
    AlterDatabase, AlterTable, Constant, Describe, Expr, Ident, Properties, Query, Quoted, Show, TableName,
    TableOrPartition,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Ddl {
    CreateDatabase(CreateDatabase),
    AlterDatabase {
        name: Ident,
        change: AlterDatabase,
    },
    DropDatabase {
        name: Ident,
        if_exists: bool,
        cascade: bool,
    },
    Use(Ident),
    CreateTable(Box<CreateTable>),
    /// ALTER TABLE, ALTER VIEW and ALTER MATERIALIZED VIEW.
    AlterTable(Box<AlterTable>),
    Drop {
        kind: TableKind,
        name: TableName,
        if_exists: bool,
        purge: bool,
    },
    Truncate {
        target: TableOrPartition,
        columns: Vec<Ident>,
    },
    /// `MSCK [REPAIR] [TABLE name [ADD | DROP | SYNC PARTITIONS]]`. SYNC sets both flags; the default is `add`.
    Msck {
        repair: bool,
        table: Option<TableName>,
        add: bool,
        drop: bool,
    },
    CreateFunction(CreateFunction),
    DropFunction {
        name: TableName,
        temporary: bool,
        if_exists: bool,
    },
    ReloadFunctions,
    CreateMacro(CreateMacro),
    DropMacro {
        name: Ident,
        if_exists: bool,
    },
    Show(Show),
    Describe(Describe),
}

/// The word after ALTER or DROP.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableKind {
    Table,
    View,
    MaterializedView,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CreateDatabase {
    pub name: Ident,
    pub if_not_exists: bool,
    pub comment: Option<String>,
    pub location: Option<Quoted>,
    pub properties: Properties,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CreateTable {
    pub name: TableName,
    pub temporary: bool,
    pub external: bool,
    pub if_not_exists: bool,
    /// With LIKE, only `storage` and `properties` can be given as well.
    pub like: Option<TableName>,
    pub columns: Vec<ColumnDef>,
    /// Those written on a column too, in the order of the text.
    pub constraints: Vec<Constraint>,
    pub comment: Option<String>,
    pub partitioned_by: Vec<ColumnDef>,
    pub buckets: Option<Buckets>,
    pub skew: Option<Skew>,
    pub storage: Storage,
    pub properties: Properties,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ColumnDef {
    pub name: Ident,
    /// Its precision, scale and lengths are in range. Struct members keep the case that was typed.
    pub ty: HiveType,
    pub comment: Option<String>,
}

/// `[ROW FORMAT ..] [STORED AS ..] [LOCATION ..]`
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Storage {
    pub row_format: Option<RowFormat>,
    pub file_format: Option<FileFormat>,
    pub location: Option<Quoted>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RowFormat {
    Delimited(Delimiters),
    Serde { class: String, properties: Properties },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Delimiters {
    pub fields: Option<String>,
    pub escape: Option<String>,
    pub collection_items: Option<String>,
    pub map_keys: Option<String>,
    pub lines: Option<Quoted>,
    pub null: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FileFormat {
    /// `STORED AS ORC`: any identifier.
    Named(Ident),
    /// `STORED AS INPUTFORMAT '..' OUTPUTFORMAT '..'`. Only SET FILEFORMAT gives a `serde`.
    Classes { input: String, output: String, serde: Option<String> },
    /// `STORED BY '..' [WITH SERDEPROPERTIES (..)]`
    Handler { class: String, properties: Properties },
}

/// `CLUSTERED BY (columns) [SORTED BY (..)] INTO count BUCKETS`
#[derive(Clone, Debug, PartialEq)]
pub struct Buckets {
    pub columns: Vec<Ident>,
    pub sorted_by: Vec<SortColumn>,
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SortColumn {
    pub name: Ident,
    pub descending: bool,
    pub nulls_first: bool,
}

/// `SKEWED BY (columns) ON (values) [STORED AS DIRECTORIES]`
#[derive(Clone, Debug, PartialEq)]
pub struct Skew {
    pub columns: Vec<Ident>,
    /// One list for each skewed key.
    pub values: Vec<Vec<Constant>>,
    pub as_directories: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Constraint {
    pub name: Option<Ident>,
    pub kind: ConstraintKind,
    /// Empty for a CHECK that is not on a column.
    pub columns: Vec<Ident>,
    /// ENABLE or ENFORCED, against DISABLE or NOT ENFORCED. `None` where the text says neither; so too the next two.
    pub enable: Option<bool>,
    pub validate: Option<bool>,
    pub rely: Option<bool>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ConstraintKind {
    PrimaryKey,
    Unique,
    NotNull,
    ForeignKey { table: TableName, columns: Vec<Ident> },
    Default(Expr),
    Check(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct CreateView {
    pub name: TableName,
    pub mode: ViewMode,
    pub if_not_exists: bool,
    /// Names, each with its comment.
    pub columns: Vec<(Ident, Option<String>)>,
    pub comment: Option<String>,
    pub partitioned_on: Vec<Ident>,
    pub properties: Properties,
    pub materialized: Option<Materialization>,
    /// Its span is the view's original text.
    pub query: Query,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewMode {
    Create,
    /// `CREATE OR REPLACE VIEW`
    Replace,
    /// `ALTER VIEW .. AS`
    Alter,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Materialization {
    /// False after DISABLE REWRITE.
    pub rewrite: bool,
    pub storage: Storage,
}

/// `CREATE [TEMPORARY] FUNCTION name AS 'class' [USING JAR '..', ..]`
#[derive(Clone, Debug, PartialEq)]
pub struct CreateFunction {
    pub name: TableName,
    pub temporary: bool,
    pub class: Quoted,
    pub resources: Vec<(ResourceKind, Quoted)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResourceKind {
    Jar,
    File,
    Archive,
}

/// `CREATE TEMPORARY MACRO name (parameters) body`
#[derive(Clone, Debug, PartialEq)]
pub struct CreateMacro {
    pub name: Ident,
    pub parameters: Vec<ColumnDef>,
    pub body: Expr,
}
