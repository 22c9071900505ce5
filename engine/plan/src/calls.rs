//! Calls that are not scalar, and sort keys. As in a scalar call, arguments are as written, not cast.

use serde::{Deserialize, Serialize};
use skep_types::{Direction, HiveType, StorageFormat};

use crate::{ColumnId, Expr};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SortKey {
    pub expr: Expr,
    pub direction: Direction,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AggregateCall {
    pub name: String,
    /// Empty for `count(*)`.
    pub arguments: Vec<Expr>,
    pub distinct: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GroupingSets {
    /// As `GROUPING__ID` has them: a set bit is a key that is left out, and the last key is the lowest bit.
    pub sets: Vec<u64>,
    /// A bigint column that holds the set of each output row.
    pub id: ColumnId,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableCall {
    pub name: String,
    pub arguments: Vec<Expr>,
    /// One for each column that the function returns.
    pub columns: Vec<ColumnId>,
    /// LATERAL VIEW OUTER: an input row that makes no rows makes one of NULLs.
    pub outer: bool,
}

/// TRANSFORM: the arguments are written as lines for a text utility, and the lines that it prints are the columns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScriptCall {
    pub command: String,
    /// Whether the command treats each line alone, so that it can be run on a batch at a time.
    pub is_line_by_line: bool,
    pub arguments: Vec<Expr>,
    pub input_format: StorageFormat,
    pub output_format: StorageFormat,
    pub columns: Vec<(ColumnId, HiveType)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowCall {
    pub function: WindowFunction,
    pub arguments: Vec<Expr>,
    /// With Hive's default filled in. Ranking functions and `Shift` ignore it.
    pub frame: Frame,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WindowFunction {
    /// These three and `Ntile` give an int.
    RowNumber,
    Rank,
    DenseRank,
    /// These two give a double.
    PercentRank,
    CumeDist,
    Ntile(u32),
    /// `lead` by that many rows, or `lag` if negative. The arguments are the value and a default of the same type.
    Shift(i64),
    FirstValue {
        skip_nulls: bool,
    },
    LastValue {
        skip_nulls: bool,
    },
    Aggregate {
        name: String,
        distinct: bool,
    },
}

/// A bound is `None` if unbounded, zero for the current row, and negative if preceding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    pub unit: FrameUnit,
    pub start: Option<i64>,
    pub end: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FrameUnit {
    Rows,
    Range,
}
