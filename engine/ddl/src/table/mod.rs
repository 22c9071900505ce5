//! Making and removing tables, and the rules that a table's definition must keep.

pub mod constraints;
mod create;
mod drop;
pub mod format;
pub mod layout;
mod rules;
pub mod serde;

pub use create::{blank, create, default_location, register_table, table_for_query};
pub use drop::{columns_to_truncate, drop, drop_temporary_tables, remove, truncate};
pub use rules::{
    check_columns, check_width, columns, duplicate_column, is_valid_name, name_hint, query_columns, settle_kind,
    unknown_column_hint,
};
