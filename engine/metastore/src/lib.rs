//! Hive's metastore: what is known about databases, tables, partitions, views and grants.
//!
//! The records here are a stored format. Never rename or retype a field, and give a new one `#[serde(default)]`.
//!
//! Names are kept in lower case. A location is an absolute HDFS path without scheme or trailing slash, or `file:` and
//! an absolute path of the local disk. Times are seconds since the epoch.

mod access;
mod constraint;
mod metastore;
mod partition;
mod partition_spec;
pub mod statistics;
mod table;

pub use access::{ADMIN_ROLE, Grant, Membership, PUBLIC_ROLE, Principal, Privilege, Role, Securable};
pub use constraint::{Constraint, ConstraintKind};
pub use metastore::{DEFAULT_DATABASE, Metastore};
pub use partition::{Partition, escape_path_name, partition_name, unescape_path_name};
pub use partition_spec::PartitionSpec;
pub use table::{
    Bucketing, Column, Compaction, Database, Parameters, Skew, SortColumn, Storage, Table, TableKind, View,
};
