//! Hive's operators, which rows are pushed through from parent to children.

use serde::{Deserialize, Serialize};
use skep_types::{Direction, HiveType};

use crate::logical::JoinKind;
use crate::{AggregateCall, ColumnId, Expr, FileLayout, GroupingSets, ScanColumn, ScriptCall, TableCall, WindowCall};

/// A position in [`Plan::operators`](crate::jobs::Plan::operators).
pub type OperatorId = usize;

/// Rows that one job leaves in memory for a later job, or for the user.
pub type ScratchId = usize;

/// The columns of a batch, in order.
pub type Schema = Vec<(ColumnId, HiveType)>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Operator {
    pub id: OperatorId,
    pub kind: OperatorKind,
    pub output: Schema,
    /// Several, under the source of a multi-insert.
    pub children: Vec<OperatorId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum OperatorKind {
    /// The root of a map phase. For a table, `columns` says where each output column comes from.
    TableScan {
        columns: Vec<ScanColumn>,
    },
    /// It emits the output columns, which may be fewer than it gets.
    Filter {
        predicate: Expr,
    },
    /// One expression for each output column.
    Select {
        expressions: Vec<Expr>,
    },
    GroupBy(GroupBy),
    ReduceOutput(ReduceOutput),
    Join(Join),
    /// Hive's PTF. Its input is sorted by `partition_by` and `order_by`, and it appends one column for each call.
    Window {
        partition_by: Vec<ColumnId>,
        order_by: Vec<(ColumnId, Direction)>,
        calls: Vec<WindowCall>,
    },
    /// Hive's UDTF. It emits the output columns, from its input or the call.
    Generate {
        call: TableCall,
        lateral: bool,
    },
    Script(ScriptCall),
    /// Passes on the rows of any of its parents, which all have its schema.
    Union,
    /// Counts the rows of one task.
    Limit {
        offset: u64,
        count: u64,
    },
    FileOutput(Destination),
}

impl OperatorKind {
    /// The expressions that it computes for each row.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Filter { predicate } => vec![predicate],
            Self::Select { expressions } | Self::ReduceOutput(ReduceOutput { expressions, .. }) => {
                expressions.iter().collect()
            }
            Self::GroupBy(GroupBy { keys, calls, .. }) => {
                keys.iter().chain(calls.iter().flat_map(|(call, _)| &call.arguments)).collect()
            }
            Self::Join(Join { keys, residual, .. }) => keys.iter().map(|key| &key.streamed).chain(residual).collect(),
            Self::Window { calls, .. } => calls.iter().flat_map(|call| &call.arguments).collect(),
            Self::Script(call) => call.arguments.iter().collect(),
            Self::Generate { call, .. } => call.arguments.iter().collect(),
            Self::TableScan { .. } | Self::Union | Self::Limit { .. } | Self::FileOutput(_) => Vec::new(),
        }
    }
}

/// Emits the keys, the grouping id, and one column for each call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupBy {
    pub keys: Vec<Expr>,
    pub grouping: Option<GroupingSets>,
    /// Each call with the column of partial results that it merges, or `None` if it reads its arguments.
    pub calls: Vec<(AggregateCall, Option<ColumnId>)>,
    pub mode: GroupMode,
    /// The grouping set of no keys, if there is one. Its row is emitted even when no row arrives.
    pub total_set: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GroupMode {
    /// In a mapper. It emits partial results, and may emit one group several times.
    Hash,
    /// In a reducer that sees only some rows of each group. It emits partial results.
    Partials,
    /// In a reducer that sees all of each group.
    Final,
}

/// Sends its output columns, one for each expression, to the job's reducers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReduceOutput {
    /// Which of the reducer's inputs this is.
    pub tag: usize,
    pub expressions: Vec<Expr>,
    pub partitioning: Partitioning,
    pub sort: Vec<(ColumnId, Direction)>,
    /// Only this many of the first rows in sort order can matter.
    pub top: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Partitioning {
    Hash {
        columns: Vec<ColumnId>,
        murmur: bool,
    },
    /// Hive's seeded scatter.
    Random,
}

/// Matches the rows that stream through it against a side that it holds in a hash table. The streamed side is the
/// left one of `kind`. It emits the output columns, from either side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Join {
    pub kind: JoinKind,
    pub held: HeldSide,
    pub held_schema: Schema,
    pub keys: Vec<JoinKey>,
    /// What a pair of rows must also satisfy.
    pub residual: Option<Expr>,
    pub by_bucket: Option<BucketJoin>,
}

/// A map join in which each mapper reads one bucket, and holds only the buckets of the other side that can match it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BucketJoin {
    /// Buckets match if their numbers are equal modulo this.
    pub modulus: u32,
    /// Both sides are sorted by the keys, so it walks them together and builds no hash table.
    pub merges: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HeldSide {
    /// A map join: every task has all of it.
    Broadcast(ScratchId),
    /// A common join: the reducer's input with this tag.
    Shuffled(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JoinKey {
    pub streamed: Expr,
    pub held: Expr,
    pub null_safe: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Destination {
    Scratch(ScratchId),
    /// Scratch that a map join will hold.
    HashTable(ScratchId),
    /// The files of the query's sink with this index.
    Files {
        sink: usize,
        layout: Box<FileLayout>,
    },
}
