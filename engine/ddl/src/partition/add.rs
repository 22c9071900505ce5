//! ADD PARTITION.

use std::collections::BTreeSet;

use skep_error::{Error, Result, text};
use skep_java::Pattern;
use skep_metastore::{Partition, PartitionSpec, Table, statistics};
use skep_parser::ast::{self, Quoted};
use skep_settings::{Settings, keys};

use crate::directories::{self, stored};
use crate::{Context, describe, failure, refusal};

pub fn add(
    cx: &mut Context,
    table: &Table,
    partitions: &[(ast::PartitionSpec, Option<Quoted>)],
    if_not_exists: bool,
) -> Result<()> {
    let mut named = BTreeSet::new();
    for (spec, location) in partitions {
        let values =
            new_values(cx, table, &super::resolve(cx, table, spec, true)?).map_err(|error| error.about(spec.span))?;
        check_values(cx.settings, &values).map_err(|message| refusal("MetaException", message).about(spec.span))?;
        let mut partition = Partition::new(table, values, cx.now());
        let described = || describe::partition_record(table, &partition);
        if !named.insert(partition.values.clone()) {
            let message = format!("java.io.IOException: Duplicate partitions in the list: {}", described());
            return Err(refusal("MetaException", message).about(spec.span));
        }
        if cx.metastore.partition(table, &partition.values).is_some() {
            if if_not_exists {
                continue;
            }
            let error = refusal("AlreadyExistsException", format!("Partition already exists: {}", described()));
            return Err(error.about(spec.span).with_hint(text!(
                "ADD IF NOT EXISTS PARTITION leaves it as it is.",
                "使用 ADD IF NOT EXISTS PARTITION 可在分区已存在时跳过。"
            )));
        }
        match location {
            Some(path) if table.is_view() => {
                return Err(Error::semantic("LOCATION clause illegal for view partition").about(path.span));
            }
            Some(path) => {
                partition.location = stored(&directories::resolve(path, &directories::uri(&table.location)?)?)
            }
            // Hive takes it for empty, even if files were put there first.
            None if cx.settings.get(keys::STATS_AUTOGATHER) => {
                statistics::mark_empty(&mut partition.parameters, &table.storage.columns);
            }
            None => {}
        }
        register(cx, table, partition)?;
    }
    Ok(())
}

/// Adds a partition to the metastore, and makes its directory.
pub(super) fn register(cx: &mut Context, table: &Table, mut partition: Partition) -> Result<()> {
    if !table.is_view() {
        let is_new = cx.make_directory(&partition.location)?;
        let uncounted = !partition.parameters.contains_key(statistics::NUM_FILES);
        if !is_new && uncounted && cx.settings.get(keys::STATS_AUTOGATHER) {
            cx.count_files(&partition.location, &mut partition.parameters)?;
        }
    }
    cx.metastore.put_partition(table, partition);
    Ok(())
}

/// The values of a partition that a user may make.
pub(super) fn new_values(cx: &Context, table: &Table, spec: &PartitionSpec) -> Result<Vec<String>> {
    let default_name = cx.settings.get(keys::DEFAULT_PARTITION_NAME);
    let value = |column: &skep_metastore::Column| match spec.value(&column.name) {
        None | Some("") => {
            Err(failure(format!("partition spec is invalid; field {} does not exist or is empty", column.name)))
        }
        Some(value) if value.contains(&default_name) => Err(Error::coded(
            10111,
            format!(
                "Partition value contains a reserved substring (User value: {value} Reserved substring: {default_name})"
            ),
        )),
        Some(value) => Ok(value.to_owned()),
    };
    table.partition_columns.iter().map(value).collect()
}

/// Checks a new partition's values against the pattern that may be set for them. The error is the metastore's message.
pub fn check_values(settings: &Settings, values: &[String]) -> Result<(), String> {
    let whitelist = settings.get(keys::PARTITION_NAME_WHITELIST);
    if whitelist.is_empty() {
        return Ok(());
    }
    let mut pattern = Pattern::whole(&whitelist).map_err(|error| error.to_string())?;
    match values.iter().find(|value| pattern.is_match(value) != Ok(true)) {
        Some(value) => Err(format!(
            "Partition value '{value}' contains a character not matched by whitelist pattern '{whitelist}'.  \
             (configure with metastore.partition.name.whitelist.pattern)"
        )),
        None => Ok(()),
    }
}
