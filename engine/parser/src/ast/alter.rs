//! ALTER DATABASE, TABLE and VIEW.

use skep_error::Span;

use super::{
    BinaryOp, Buckets, ColumnDef, Constant, Constraint, FileFormat, Ident, PartitionSpec, Principal, Properties,
    Quoted, Skew, TableKind, TableName,
};

#[derive(Clone, Debug, PartialEq)]
pub enum AlterDatabase {
    SetProperties(Properties),
    SetOwner(Principal),
    SetLocation(Quoted),
}

#[derive(Clone, Debug, PartialEq)]
pub struct AlterTable {
    pub kind: TableKind,
    pub table: TableName,
    /// `ALTER TABLE t PARTITION (..) change`
    pub partition: Option<PartitionSpec>,
    pub change: TableChange,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TableChange {
    Rename(TableName),
    SetProperties(Properties),
    UnsetProperties {
        keys: Vec<String>,
        if_exists: bool,
    },
    SetOwner(Principal),
    /// ADD COLUMNS, or REPLACE COLUMNS.
    AddColumns {
        columns: Vec<ColumnDef>,
        replace: bool,
        cascade: bool,
    },
    ChangeColumn(Box<ChangeColumn>),
    /// `UPDATE COLUMNS`, from the SerDe's schema.
    UpdateColumns {
        cascade: bool,
    },
    /// `PARTITION COLUMN (name type)`
    ChangePartitionColumn(ColumnDef),
    AddPartitions {
        partitions: Vec<(PartitionSpec, Option<Quoted>)>,
        if_not_exists: bool,
    },
    DropPartitions {
        filters: Vec<PartitionFilter>,
        if_exists: bool,
        purge: bool,
    },
    /// `RENAME TO PARTITION (..)`
    RenamePartition(PartitionSpec),
    /// `EXCHANGE PARTITION (..) WITH TABLE source`
    ExchangePartition {
        partition: PartitionSpec,
        source: TableName,
    },
    SetLocation(Quoted),
    SetFileFormat(FileFormat),
    SetSerde {
        class: String,
        properties: Properties,
    },
    SetSerdeProperties(Properties),
    Cluster(Buckets),
    NotClustered,
    NotSorted,
    /// `INTO n BUCKETS`
    SetBucketCount(u32),
    Skew(Skew),
    NotSkewed,
    NotStoredAsDirectories,
    SetSkewedLocations(Vec<(Vec<Constant>, Quoted)>),
    AddConstraint(Box<Constraint>),
    DropConstraint(Ident),
    /// `UPDATE STATISTICS [FOR COLUMN column] SET (..)`
    UpdateStatistics {
        column: Option<Ident>,
        values: Properties,
    },
    Touch(Vec<PartitionSpec>),
    Archive(Vec<PartitionSpec>),
    Unarchive(Vec<PartitionSpec>),
    Concatenate,
    /// `COMPACT 'major' [AND WAIT] [WITH OVERWRITE TBLPROPERTIES (..)]`
    Compact {
        kind: Quoted,
        wait: bool,
        properties: Properties,
    },
    /// ENABLE or DISABLE REWRITE, of a materialized view.
    SetRewrite(bool),
}

/// `CHANGE [COLUMN] old new type [constraint] [COMMENT ..] [FIRST | AFTER other] [CASCADE]`
#[derive(Clone, Debug, PartialEq)]
pub struct ChangeColumn {
    pub old: Ident,
    pub column: ColumnDef,
    pub constraint: Option<Constraint>,
    pub position: Option<ColumnPosition>,
    pub cascade: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ColumnPosition {
    First,
    After(Ident),
}

/// `PARTITION (year < 2020, month = 1)` after DROP: all must hold.
#[derive(Clone, Debug, PartialEq)]
pub struct PartitionFilter {
    pub comparisons: Vec<(Ident, BinaryOp, Constant)>,
    pub span: Span,
}
