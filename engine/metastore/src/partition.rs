//! The record of a partition, and its name, which is also its path below the table.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::{Deserialize, Serialize};

use crate::statistics::ByColumn;
use crate::{Column, Parameters, Storage, Table};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Partition {
    /// Given by the metastore, in order of creation; 0 until then.
    pub id: u64,
    /// One per partition column, unescaped. NULL is the default partition's name.
    pub values: Vec<String>,
    /// Empty for a view's.
    pub location: String,
    pub created: i64,
    pub parameters: Parameters,
    /// Only when it is not the table's. Read it through [`Partition::storage`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_storage: Option<Box<Storage>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub column_statistics: ByColumn,
}

impl Partition {
    /// A partition in its usual place under `table`, stored as the table is.
    pub fn new(table: &Table, values: Vec<String>, now: i64) -> Self {
        let name = partition_name(&table.partition_columns, &values);
        let location =
            if table.is_view() { String::new() } else { format!("{}/{name}", table.location.trim_end_matches('/')) };
        let parameters = Parameters::from([("transient_lastDdlTime".into(), now.to_string())]);
        Self {
            id: 0,
            values,
            location,
            created: now,
            parameters,
            own_storage: None,
            column_statistics: BTreeMap::new(),
        }
    }

    pub fn name(&self, table: &Table) -> String {
        partition_name(&table.partition_columns, &self.values)
    }

    pub fn storage<'a>(&'a self, table: &'a Table) -> &'a Storage {
        self.own_storage.as_deref().unwrap_or(&table.storage)
    }

    pub fn set_storage(&mut self, table: &Table, storage: Storage) {
        self.own_storage = (storage != table.storage).then(|| Box::new(storage));
    }
}

/// Such as `year=2024/city=A%2FB`. With fewer values than columns, it names a parent directory.
pub fn partition_name(columns: &[Column], values: &[String]) -> String {
    let parts = columns.iter().zip(values);
    let parts = parts.map(|(column, value)| format!("{}={}", escape_path_name(&column.name), escape_path_name(value)));
    parts.collect::<Vec<_>>().join("/")
}

pub fn escape_path_name(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_ascii_control() || "\"#%'*/:=?\\{[]^".contains(character) {
            let _ = write!(escaped, "%{:02X}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

pub fn unescape_path_name(escaped: &str) -> String {
    let mut pieces = escaped.split('%');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(code) => text.extend([char::from(code)].into_iter().chain(piece[2..].chars())),
            None => text.extend(["%", piece]),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_cannot_leave_its_directory() {
        assert_eq!(escape_path_name("../a b/茶:100%"), "..%2Fa b%2F茶%3A100%25");
    }

    #[test]
    fn unescaping_undoes_escaping_and_keeps_stray_percent_signs() {
        let all: String = (0..200).filter_map(char::from_u32).collect();
        assert_eq!(unescape_path_name(&escape_path_name(&all)), all);
        assert_eq!(unescape_path_name("5%茶%"), "5%茶%");
    }
}
