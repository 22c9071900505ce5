//! Hive's semantic analyzer. It resolves names, gives every expression its type, and rejects what Hive rejects.
//!
//! The tree that it makes is plain and unoptimized. Views, CTEs and macros are expanded; subqueries in expressions
//! become joins; INTERSECT and EXCEPT become UNION ALL and GROUP BY; constants are folded.

mod compiled;
mod compiler;
mod expression;
mod insert;
mod query;
mod row_changes;
mod scope;
mod statement;
mod subquery;
mod target;
mod view_text;

pub use compiled::{Compiled, Destination, Environment, Read, ResultColumn, TableWrite, ViewDescription};
pub use row_changes::compile_row_change;
pub use statement::{compile_insert, compile_query, describe_expression, describe_view};
pub use target::table_layout;
