//! Hive's types, single values, and columns of them.

mod hive_type;
mod storage_format;

pub use hive_type::{Field, HiveType};
pub use storage_format::StorageFormat;
