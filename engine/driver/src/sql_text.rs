//! Writes names and values into the statements that Skep composes.

use skep_metastore::{PartitionSpec, Table};

/// In backticks only if it needs them.
pub fn identifier(name: &str) -> String {
    let is_word = name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if is_word && !skep_parser::is_reserved(name) { name.to_owned() } else { format!("`{}`", name.replace('`', "``")) }
}

pub fn table_name(table: &Table) -> String {
    format!("{}.{}", identifier(&table.database), identifier(&table.name))
}

/// It survives variable substitution and the splitting of scripts too.
pub fn literal(value: &str) -> String {
    let mut quoted = String::from("'");
    for letter in value.chars() {
        match letter {
            '\\' | '\'' => quoted.extend(['\\', letter]),
            '\t' => quoted.push_str("\\t"),
            _ if letter.is_ascii_control() || letter == ';' || (letter == '{' && quoted.ends_with('$')) => {
                quoted.push_str(&format!("\\{:03o}", u32::from(letter)));
            }
            _ => quoted.push(letter),
        }
    }
    quoted + "'"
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
