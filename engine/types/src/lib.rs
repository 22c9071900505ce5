//! Hive's types, single values, and columns of them.

mod batch;
pub mod bytes;
pub mod cast;
pub mod chars;
pub mod coercion;
mod column;
pub mod decimal;
pub mod hash;
mod hive_type;
mod key_table;
pub mod lanes;
mod maps;
pub mod parse;
pub mod print;
pub mod reshape;
mod row_id;
mod sort;
mod storage_format;
pub mod temporal;
mod value;
pub mod writable;

pub use batch::{BATCH_ROWS, Batch, set_rows};
pub use column::wire::{ColumnReader, ColumnWriter};
pub use column::{Column, Comparison, Data, Layout, Lists, NULL_ROW, Ranges, Strings, StringsBuilder, nulls_at};
pub use hive_type::{Field, HiveType};
pub use key_table::KeyTable;
pub use maps::distinct_entries;
pub use row_id::RowId;
pub use sort::{Direction, sorted_rows};
pub use storage_format::StorageFormat;
pub use value::Value;
