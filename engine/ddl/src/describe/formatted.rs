//! The sections of DESCRIBE FORMATTED that follow the columns.

use skep_metastore::{Parameters, Partition, Storage, Table};

use super::extended::{bucket_count, sort_orders};
use crate::directories::shown;
use crate::java_text::{self, date, list};
use crate::listing::{padded, padded_block};

pub fn field(label: &str, value: &str) -> String {
    padded_block(&[label], value)
}

fn yes_or_no(flag: bool) -> &'static str {
    if flag { "Yes" } else { "No" }
}

pub fn table(table: &Table) -> Vec<String> {
    let mut lines = vec![
        "\n# Detailed Table Information".into(),
        field("Database:", &table.database),
        field("OwnerType:", table.owner.kind()),
        field("Owner:", table.owner.name()),
        field("CreateTime:", &date(table.created)),
        field("LastAccessTime:", "UNKNOWN"),
        field("Retention:", "0"),
    ];
    lines.extend((!table.is_view()).then(|| field("Location:", &shown(&table.location))));
    lines.push(field("Table Type:", table.kind.hive_name()));
    lines.extend(parameters("Table Parameters:", &table.parameters, escape_lines));
    lines.extend(storage(&table.storage));
    if let Some(view) = &table.view {
        lines.extend([
            "\n# View Information".into(),
            field("View Original Text:", &view.original_text.replace('\t', " ")),
            field("View Expanded Text:", &view.expanded_text.replace('\t', " ")),
            field("View Rewrite Enabled:", yes_or_no(view.rewrite_enabled)),
        ]);
    }
    lines
}

pub fn partition(table: &Table, partition: &Partition) -> Vec<String> {
    let mut lines = vec![
        "\n# Detailed Partition Information".into(),
        field("Partition Value:", &list(&partition.values)),
        field("Database:", &table.database),
        field("Table:", &table.name),
        field("CreateTime:", &date(partition.created)),
        field("LastAccessTime:", "UNKNOWN"),
        field("Location:", &shown(&partition.location)),
    ];
    lines.extend(parameters("Partition Parameters:", &partition.parameters, escape_lines));
    if !table.is_view() {
        lines.extend(storage(partition.storage(table)));
    }
    lines
}

fn escape_lines(value: &str) -> String {
    java_text::join(value.lines().map(java_text::escape), "\n")
}

fn parameters(heading: &str, parameters: &Parameters, escape: fn(&str) -> String) -> Vec<String> {
    let entries =
        parameters.iter().map(|(key, value)| format!("\t{}", field(key, &escape(value)).replace('\n', "\n\t")));
    (!parameters.is_empty()).then(|| heading.to_owned()).into_iter().chain(entries).collect()
}

fn storage(storage: &Storage) -> Vec<String> {
    let format = &storage.format;
    let mut lines = vec![
        "\n# Storage Information".into(),
        field("SerDe Library:", if format.serde.is_empty() { "null" } else { &format.serde }),
        field("InputFormat:", &format.input_format),
        field("OutputFormat:", &format.output_format),
        field("Compressed:", "No"),
        field("Num Buckets:", &bucket_count(storage)),
        field("Bucket Columns:", &list(storage.bucketing.iter().flat_map(|bucketing| &bucketing.columns))),
        field("Sort Columns:", &sort_orders(storage)),
    ];
    if let Some(skew) = &storage.skew {
        lines.extend(skew.stored_as_directories.then(|| field("Stored As SubDirectories:", "Yes")));
        lines.push(field("Skewed Columns:", &list(&skew.columns)));
        lines.push(field("Skewed Values:", &list(skew.values.iter().map(list))));
        if !skew.locations.is_empty() {
            lines.push(padded(&["Skewed Value to Path:", &super::extended::skewed_locations(storage)]));
        }
    }
    lines.extend(parameters("Storage Desc Params:", &format.properties, java_text::escape_to_ascii));
    lines
}
