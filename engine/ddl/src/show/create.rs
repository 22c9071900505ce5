//! SHOW CREATE TABLE and SHOW CREATE DATABASE, down to the spaces that Hive leaves at the ends of lines.

use skep_metastore::statistics;
use skep_metastore::{Bucketing, Column, Database, Parameters, Skew, Table, TableKind};

use crate::directories::shown;
use crate::java_text::{join, quote};
use crate::table::serde::described_columns;

pub fn database(database: &Database) -> String {
    let mut lines = vec![format!("CREATE DATABASE `{}`", database.name)];
    lines.extend(database.comment.as_deref().map(|comment| format!("COMMENT\n  {}", quote(comment))));
    lines.push(format!("LOCATION\n  {}", quote(&shown(&database.location))));
    if !database.parameters.is_empty() {
        lines.push(format!("WITH DBPROPERTIES (\n{})", properties(&database.parameters)));
    }
    lines.join("\n")
}

/// What SHOW CREATE TABLE prints when it is given the table's name alone.
pub fn create_table_statement(of: &Table) -> String {
    table(of, &of.name)
}

pub fn table(table: &Table, name: &str) -> String {
    if let Some(view) = table.view.as_ref().filter(|_| table.is_view()) {
        return format!("CREATE VIEW `{name}` AS {}", view.expanded_text);
    }
    let temporary = if table.temporary { "TEMPORARY " } else { "" };
    let external = if table.kind == TableKind::External { "EXTERNAL " } else { "" };
    let storage = &table.storage;
    let mut lines =
        vec![format!("CREATE {temporary}{external}TABLE `{name}`(\n{})", columns(&described_columns(storage)))];
    lines.extend(table.parameter("comment").map(|comment| format!("COMMENT {}", quote(comment))));
    if table.is_partitioned() {
        lines.push(format!("PARTITIONED BY ( \n{})", columns(&table.partition_columns)));
    }
    lines.extend(storage.bucketing.as_ref().map(buckets));
    lines.extend(storage.skew.as_ref().map(skew));

    let format = &storage.format;
    lines.push(format!("ROW FORMAT SERDE \n  {} ", quote(&format.serde)));
    let mut serde_properties = format.properties.clone();
    serde_properties.retain(|key, value| (key.as_str(), value.as_str()) != ("serialization.format", "1"));
    if !serde_properties.is_empty() {
        lines.push(format!("WITH SERDEPROPERTIES ( \n{}) ", properties(&serde_properties)));
    }
    lines.push(format!("STORED AS INPUTFORMAT \n  {} ", quote(&format.input_format)));
    lines.push(format!("OUTPUTFORMAT \n  {}", quote(&format.output_format)));
    lines.push(format!("LOCATION\n  {}", quote(&shown(&table.location))));

    let implied = ["comment", "EXTERNAL", "SORTBUCKETCOLSPREFIX", statistics::ACCURATE];
    let is_implied = |key: &str| {
        (implied.contains(&key) && (key != "EXTERNAL" || !external.is_empty())) || statistics::BASIC.contains(&key)
    };
    let mut table_properties = table.parameters.clone();
    table_properties.retain(|key, _| !is_implied(key));
    lines.push(format!("TBLPROPERTIES (\n{})", properties(&table_properties)));
    lines.join("\n")
}

fn columns(columns: &[Column]) -> String {
    let line = |Column { name, ty, comment }: &Column| {
        let comment = comment.as_deref().map(|comment| format!(" COMMENT {}", quote(comment)));
        format!("  `{}` {ty}{}", name.replace('`', "``"), comment.unwrap_or_default())
    };
    join(columns.iter().map(line), ", \n")
}

fn properties(parameters: &Parameters) -> String {
    join(parameters.iter().map(|(key, value)| format!("  {}={}", quote(key), quote(value))), ", \n")
}

fn buckets(Bucketing { count, columns, sorted_by }: &Bucketing) -> String {
    let mut text = format!("CLUSTERED BY ( \n  {}) \n", columns.join(", \n  "));
    if !sorted_by.is_empty() {
        let order =
            sorted_by.iter().map(|sort| format!("  {} {}", sort.name, if sort.ascending { "ASC" } else { "DESC" }));
        text += &format!("SORTED BY ( \n{}) \n", join(order, ", \n"));
    }
    text + &format!("INTO {count} BUCKETS")
}

fn skew(skew: &Skew) -> String {
    let keys = skew.values.iter().map(|key| format!("({})", join(key.iter().map(|value| quote(value)), ",")));
    let directories = if skew.stored_as_directories { "\n  STORED AS DIRECTORIES" } else { "" };
    format!("SKEWED BY ({})\n  ON ({}){directories}", skew.columns.join(","), join(keys, ","))
}
