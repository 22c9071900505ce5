//! Writes tables and partitions into the statements that Skep composes.

use skep_metastore::{PartitionSpec, Table};
use skep_parser::quote::{identifier, literal};

pub fn table_name(table: &Table) -> String {
    format!("{}.{}", identifier(&table.database), identifier(&table.name))
}

/// With a space before it, and the columns that `spec` has no value for as dynamic. Empty for a plain table.
pub fn partition_clause(table: &Table, spec: &PartitionSpec) -> String {
    let entries = table.partition_columns.iter().map(|column| match spec.value(&column.name) {
        Some(value) => format!("{}={}", identifier(&column.name), literal(value)),
        None => identifier(&column.name),
    });
    if table.is_partitioned() {
        format!(" PARTITION ({})", entries.collect::<Vec<_>>().join(", "))
    } else {
        String::new()
    }
}
