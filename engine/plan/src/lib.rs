//! What a query becomes on its way to running, as plain data.
//!
//! `SELECT town, sum(mm) FROM rain GROUP BY town` is compiled to a [`logical`] tree:
//!
//! ```text
//! Project town, _c1 <- Aggregate keys: town, calls: sum(mm) <- Scan rain
//! ```
//!
//! The optimizer rewrites it and cuts it into [`jobs`] of Hive's [`operator`]s:
//!
//! ```text
//! map:    TableScan -> GroupBy (hash) -> ReduceOutput
//! reduce: GroupBy (mergepartial) -> FileOutput
//! ```
//!
//! The scheduler then cuts each phase of each job into [`task`]s.

mod calls;
mod columns;
pub mod explain;
mod expr;
pub mod jobs;
pub mod logical;
pub mod operator;
mod table;
pub mod task;

pub use calls::{
    AggregateCall, Frame, FrameUnit, GroupingSets, ScriptCall, SortKey, TableCall, WindowCall, WindowFunction,
};
pub use columns::{ColumnId, Columns};
pub use expr::{Expr, Op};
pub use table::{
    Buckets, DataFile, Effect, FileLayout, Numbering, Partition, Sample, Scan, ScanColumn, Transaction, Versioned,
};
