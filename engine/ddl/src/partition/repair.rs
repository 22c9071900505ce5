//! MSCK, which compares a table's partitions with its directories.

use std::collections::BTreeSet;

use skep_error::{Error, Result, Text, text};
use skep_hdfs::FileSystems;
use skep_metastore::{Metastore, Partition, Table, escape_path_name, unescape_path_name};
use skep_parser::ast::TableName;
use skep_settings::keys;

use crate::directories::{in_metastore, stored, uri};
use crate::{Context, Listing, failure, java_text};

#[derive(Clone, Copy)]
pub struct Repairs {
    pub add: bool,
    pub drop: bool,
}

pub fn check(cx: &mut Context, name: Option<&TableName>, repairs: Repairs) -> Result<Listing> {
    let name = name.ok_or_else(|| {
        Error::semantic("empty table creation??")
            .with_hint(text!("Write MSCK REPAIR TABLE and a table's name.", "请写成 MSCK REPAIR TABLE 表名。"))
    })?;
    let table = cx.table(name)?;
    let mut lines = Vec::new();
    if table.is_view() {
        return Ok(Listing::new(&[], lines));
    }
    let root = uri(&table.location)?;
    if !cx.files.exists(&root) {
        return Ok(Listing::new(&[], vec![format!("Tables missing on filesystem:\t{}", table.name)]));
    }

    let mut unknown = unknown_partitions(cx.metastore, cx.files, &table, &|hint| stray(cx, hint))?;
    let mut missing: Vec<_> = cx.metastore.partitions(&table).cloned().collect();
    missing.retain(|partition| !uri(&partition.location).is_ok_and(|directory| cx.files.exists(&directory)));

    let label = |partition: &Partition| format!("{}:{}", table.name, partition.name(&table));
    if repairs.add && !cx.settings.is(keys::MSCK_PATH_VALIDATION, "ignore") {
        let needs_escapes =
            |partition: &mut Partition| partition.values.iter().any(|value| escape_path_name(value) != *value);
        for name in unknown.extract_if(.., needs_escapes).map(|partition| label(&partition)) {
            stray(
                cx,
                text!(
                    "The value of {name} has special characters. Use ADD PARTITION, or SET hive.msck.path.validation=ignore.",
                    "{name} 的分区值含有特殊字符。请使用 ADD PARTITION，或执行 SET hive.msck.path.validation=ignore。"
                ),
            )?;
            lines.push(format!("Repair: Cannot add partition {name} due to invalid characters in the name"));
        }
    }
    for (heading, labels) in [
        ("Partitions not in metastore:", unknown.iter().map(label).collect::<Vec<_>>()),
        ("Partitions missing from filesystem:", missing.iter().map(|partition| label(partition)).collect()),
    ] {
        lines.extend((!labels.is_empty()).then(|| format!("{heading}\t{}", java_text::join(labels, "\t"))));
    }
    for partition in unknown.into_iter().filter(|_| repairs.add) {
        lines.push(format!("Repair: Added partition to metastore {}", label(&partition)));
        super::add::register(cx, &table, partition)?;
    }
    for partition in missing.iter().filter(|_| repairs.drop) {
        lines.push(format!("Repair: Dropped partition from metastore {}.{}", table.database, label(partition)));
        cx.metastore.remove_partition(&table, &partition.values);
    }
    Ok(Listing::new(&[], lines))
}

/// A path that is no partition fails the statement, unless the settings say to pass over it.
fn stray(cx: &Context, hint: Text) -> Result<()> {
    if cx.settings.is(keys::MSCK_PATH_VALIDATION, "throw") { Err(failure("").with_hint(hint)) } else { Ok(()) }
}

/// The partitions that directories of `table` stand for and the metastore lacks. `stray` hears of anything else there.
pub fn unknown_partitions(
    metastore: &Metastore,
    files: &FileSystems,
    table: &Table,
    stray: &dyn Fn(Text) -> Result<()>,
) -> Result<Vec<Partition>> {
    let mut level = vec![(uri(&table.location)?, Vec::new())];
    for column in &table.partition_columns {
        let mut below = Vec::new();
        for (directory, values) in &level {
            let mut children = files.list(directory).map_err(in_metastore)?;
            children.retain(|child| !child.uri.is_hidden());
            if children.is_empty() && !values.is_empty() {
                stray(text!(
                    "{} has no directory {}=VALUE in it. Remove it, or SET hive.msck.path.validation=ignore.",
                    "{} 下没有形如 {}=值 的目录。请删除它，或执行 SET hive.msck.path.validation=ignore。",
                    directory.path(),
                    column.name
                ))?;
            }
            for child in children {
                let named = child.uri.name().split_once('=').filter(|(key, value)| {
                    unescape_path_name(key).eq_ignore_ascii_case(&column.name)
                        && !value.is_empty()
                        && !value.contains('=')
                });
                match named {
                    Some((_, value)) if child.is_directory() => {
                        below.push((child.uri.clone(), [values.clone(), vec![unescape_path_name(value)]].concat()));
                    }
                    _ => stray(text!(
                        "{} is not a directory named {}=VALUE. Move it away, or SET hive.msck.path.validation=ignore.",
                        "{} 不是形如 {}=值 的目录。请把它移走，或执行 SET hive.msck.path.validation=ignore。",
                        child.uri.path(),
                        column.name
                    ))?,
                }
            }
        }
        level = below;
    }
    let known: BTreeSet<&str> = metastore.partitions(table).map(|partition| partition.location.as_str()).collect();
    let found =
        level.into_iter().filter(|(_, values)| !values.is_empty() && metastore.partition(table, values).is_none());
    let found = found.map(|(directory, values)| Partition {
        location: stored(&directory),
        ..Partition::new(table, values, files.actor().now_millis / 1000)
    });
    Ok(found.filter(|partition| !known.contains(partition.location.as_str())).collect())
}
