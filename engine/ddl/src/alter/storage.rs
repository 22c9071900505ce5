//! The changes to columns, format, layout and location, which apply alike to a table and to its partitions.

use skep_error::{Error, Result, text};
use skep_hdfs::Disk;
use skep_metastore::{Parameters, Storage, Table, statistics};
use skep_parser::ast::{self, Constant, Quoted, TableChange};
use skep_settings::keys;

use super::columns;
use crate::directories::{self, stored};
use crate::table::{format, layout, serde};
use crate::{Context, failure, partition};

pub fn alter(cx: &mut Context, old: &Table, spec: Option<&ast::PartitionSpec>, change: &TableChange) -> Result<()> {
    let cascade = match change {
        TableChange::AddColumns { cascade, .. } | TableChange::UpdateColumns { cascade } => *cascade,
        TableChange::ChangeColumn(change) => change.cascade,
        _ => false,
    };
    if cascade && !old.is_partitioned() {
        return Err(Error::coded(10410, "Alter table with non-partitioned table does not support cascade"));
    }
    if let Some(spec) = spec {
        return alter_partitions(cx, old, spec, change);
    }

    let mut table = old.clone();
    table.storage = changed_storage(cx, old, &old.storage, change)?;
    relocate(cx, change, &mut table.location, &mut table.parameters, !old.is_partitioned())?;
    columns::follow_change(cx, old, &mut table, change)?;
    let saved = table.clone();
    super::save(cx, table)?;

    let is_changed = old.storage.columns != saved.storage.columns;
    for partition in cx.metastore.partitions(&saved).filter(|_| cascade && is_changed).cloned().collect::<Vec<_>>() {
        let mut partition = (*partition).clone();
        let storage = Storage { columns: saved.storage.columns.clone(), ..partition.storage(&saved).clone() };
        partition.set_storage(&saved, storage);
        cx.metastore.put_partition(&saved, partition);
    }
    if !cascade && is_changed && cx.metastore.partitions(&saved).next().is_some() {
        cx.notices.push(text!(
            "The partitions that already exist keep their old columns. End the statement with CASCADE to change them too.",
            "已有的分区仍保留原来的列。在语句末尾加上 CASCADE 才会同时修改它们。"
        ));
    }
    Ok(())
}

fn alter_partitions(cx: &mut Context, table: &Table, spec: &ast::PartitionSpec, change: &TableChange) -> Result<()> {
    let partitions = if matches!(change, TableChange::SetLocation(_)) {
        vec![partition::find(cx, table, spec)?]
    } else {
        let values = partition::resolve(cx, table, spec, false)?;
        if values.values(table).is_none() && !cx.settings.get(keys::DYNAMIC_PARTITION) {
            let message = "Dynamic partition is disabled. Either enable it by setting hive.exec.dynamic.partition=true \
                           or specify partition column values";
            return Err(Error::coded(10095, message).about(spec.span));
        }
        partition::select(cx, table, Some(spec))?
    };
    for partition in partitions {
        let mut partition = (*partition).clone();
        partition.set_storage(table, changed_storage(cx, table, partition.storage(table), change)?);
        relocate(cx, change, &mut partition.location, &mut partition.parameters, true)?;
        cx.stamp(&mut partition.parameters);
        cx.metastore.put_partition(table, partition);
    }
    Ok(())
}

/// SET LOCATION moves no files and makes no directory.
fn relocate(
    cx: &Context,
    change: &TableChange,
    location: &mut String,
    parameters: &mut Parameters,
    holds_files: bool,
) -> Result<()> {
    let TableChange::SetLocation(path) = change else { return Ok(()) };
    *location = stored(&directories::resolve_absolute(path, false)?);
    statistics::mark_stale(parameters);
    if holds_files && cx.settings.get(keys::STATS_AUTOGATHER) {
        cx.count_files(location, parameters)?;
    }
    Ok(())
}

/// Whether the files are ORC and are read by the table's columns, which rules out several changes.
pub fn evolves_as_orc(cx: &Context, table: &Table, storage: &Storage) -> bool {
    format::is_orc(&storage.format) && (table.is_transactional() || cx.settings.get(keys::SCHEMA_EVOLUTION))
}

fn changed_storage(cx: &Context, table: &Table, old: &Storage, change: &TableChange) -> Result<Storage> {
    let name = table.full_name();
    let mut storage = old.clone();
    match change {
        TableChange::AddColumns { .. } | TableChange::ChangeColumn(_)
            if serde::external_schema(&table.effective_format(old)).is_some() =>
        {
            return Err(failure(
                "Not allowed to alter schema of Avro stored table having external schema. Consider removing \
                 avro.schema.literal or avro.schema.url from table properties.",
            ));
        }
        TableChange::AddColumns { columns, replace, .. } => columns::add(cx, table, &mut storage, columns, *replace)?,
        TableChange::ChangeColumn(change) => columns::change(cx, table, &mut storage, change)?,
        TableChange::UpdateColumns { .. } if serde::has_metastore_schema(&old.format.serde) => {
            let (name, serde) = (&table.name, &old.format.serde);
            return Err(failure(format!("{name} has serde {serde} for which schema is already handled by HMS.")));
        }
        TableChange::SetFileFormat(file_format) => {
            format::set_file_format(cx.settings, &mut storage.format, file_format)?;
            if evolves_as_orc(cx, table, old) && !format::is_orc(&storage.format) {
                return Err(failure(format!("Changing file format (from ORC) is not supported for table {name}")));
            }
        }
        TableChange::SetSerde { class, .. } if evolves_as_orc(cx, table, old) && class != serde::ORC => {
            return Err(failure(format!(
                "Changing SerDe (from OrcSerde) is not supported for table {name}. File format may be incompatible"
            )));
        }
        TableChange::SetSerde { class, properties } => {
            storage.format.serde = class.clone();
            storage.format.properties.extend(properties.iter().cloned());
        }
        TableChange::SetSerdeProperties(properties) => storage.format.properties.extend(properties.iter().cloned()),
        _ => change_layout(cx, &name, &mut storage, change)?,
    }
    serde::initialize(table, &mut storage)?;
    Ok(storage)
}

fn change_layout(cx: &Context, name: &str, storage: &mut Storage, change: &TableChange) -> Result<()> {
    let not_skewed = || Error::coded(10196, format!("This operation is only valid on skewed table. {name}"));
    match change {
        TableChange::Cluster(buckets) => {
            storage.bucketing = layout::bucketing(buckets, &storage.columns).map_err(|error| match error.code() {
                Some(_) => failure("Invalid column reference").with_hint(error.hint().cloned()),
                None => error,
            })?;
        }
        TableChange::NotClustered => storage.bucketing = None,
        TableChange::NotSorted => storage.bucketing.iter_mut().for_each(|bucketing| bucketing.sorted_by.clear()),
        TableChange::SetBucketCount(count) => {
            storage.bucketing.as_mut().ok_or_else(|| Error::coded(10145, "Table is not bucketized."))?.count =
                layout::bucket_count(*count)?;
            storage.bucketing.take_if(|bucketing| bucketing.count == 0);
        }
        TableChange::Skew(skew) => storage.skew = Some(layout::skew(skew, &storage.columns)?),
        TableChange::NotSkewed => storage.skew = None,
        TableChange::NotStoredAsDirectories => {
            storage.skew.as_mut().ok_or_else(not_skewed)?.stored_as_directories = false
        }
        TableChange::SetSkewedLocations(locations) => {
            let located = |(key, path): &(Vec<Constant>, Quoted)| {
                Ok((layout::skewed_key(key), stored(&directories::resolve(path, &cx.files.base(Disk::Hdfs))?)))
            };
            let skew = storage.skew.as_mut().ok_or_else(not_skewed)?;
            for (key, location) in locations.iter().map(located).collect::<Result<Vec<_>>>()? {
                skew.locations.retain(|(other, _)| *other != key);
                skew.locations.push((key, location));
            }
        }
        _ => {}
    }
    Ok(())
}
