//! `PARTITION (a = 'x', b)`, checked against a table.

use std::fmt;

use skep_error::{Error, Result, text};

use crate::{Partition, Table};

/// Lower-case column names with their values, as they were written. A column without a value is dynamic.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PartitionSpec(Vec<(String, Option<String>)>);

impl FromIterator<(String, Option<String>)> for PartitionSpec {
    /// Of two values for one column, the first is kept.
    fn from_iter<I: IntoIterator<Item = (String, Option<String>)>>(entries: I) -> Self {
        let mut spec = Self::default();
        for (column, value) in entries {
            let column = column.to_lowercase();
            if !spec.columns().any(|seen| seen == column) {
                spec.0.push((column, value));
            }
        }
        spec
    }
}

impl PartitionSpec {
    pub fn entries(&self) -> &[(String, Option<String>)] {
        &self.0
    }

    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(column, _)| column.as_str())
    }

    pub fn value(&self, column: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == column)?.1.as_deref()
    }

    /// The values in the table's order, if every partition column has one.
    pub fn values(&self, table: &Table) -> Option<Vec<String>> {
        table.partition_columns.iter().map(|column| self.value(&column.name).map(str::to_owned)).collect()
    }

    /// Whether `partition` has every value that is given here.
    pub fn matches(&self, table: &Table, partition: &Partition) -> bool {
        let mut pairs = table.partition_columns.iter().zip(&partition.values);
        pairs.all(|(column, value)| self.value(&column.name).is_none_or(|wanted| wanted == value))
    }

    /// Checks that only partition columns are named, and all of them if the spec must be `whole`.
    pub fn validate(&self, table: &Table, whole: bool) -> Result<()> {
        let known: Vec<&str> = table.partition_columns.iter().map(|column| column.name.as_str()).collect();
        let name = table.full_name();
        let message = if known.is_empty() && !self.0.is_empty() {
            format!("{name} table is not partitioned but partition spec exists: {self}")
        } else if !self.columns().all(|column| known.contains(&column)) {
            format!("{name}: Partition spec {self} contains non-partition columns")
        } else if whole && self.0.len() < known.len() {
            format!("{name}: partition spec {self} doesn't contain all ({}) partition columns", known.len())
        } else {
            return Ok(());
        };
        let hint = match known.join(", ") {
            list if list.is_empty() => {
                text!("{name} was created without PARTITIONED BY.", "{name} 建表时没有 PARTITIONED BY，不是分区表。")
            }
            list => text!("{name} is partitioned by ({list}).", "{name} 的分区列是 ({list})。"),
        };
        Err(Error::exception("ValidationFailureSemanticException", message).with_hint(hint))
    }
}

/// As Java prints a map.
impl fmt::Display for PartitionSpec {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.0.iter().map(|(column, value)| format!("{column}={}", value.as_deref().unwrap_or("null")));
        write!(out, "{{{}}}", entries.collect::<Vec<_>>().join(", "))
    }
}
