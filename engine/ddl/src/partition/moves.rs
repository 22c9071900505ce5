//! RENAME TO PARTITION, EXCHANGE PARTITION and TOUCH.

use skep_error::{Error, Result};
use skep_metastore::{Column, Partition, Table};
use skep_parser::ast::{self, TableName};

use super::add::new_values;
use super::spec::not_found;
use super::{check_values, resolve};
use crate::directories::uri;
use crate::{Context, failure, java_text, refusal};

pub fn rename(
    cx: &mut Context,
    table: &Table,
    from: Option<&ast::PartitionSpec>,
    to: &ast::PartitionSpec,
) -> Result<()> {
    let unable = |reason: String| failure(format!("Unable to rename partition. {reason}")).about(to.span);
    let from =
        from.ok_or_else(|| Error::semantic("RENAME TO PARTITION needs the PARTITION to rename").about(to.span))?;
    // One that was made with hive.typecheck.on.insert off has its values as they were written.
    let text = |ast::PartitionValue { column, value }: &ast::PartitionValue| {
        (column.name.clone(), value.as_ref().map(|constant| constant.text.clone()))
    };
    let written: skep_metastore::PartitionSpec = from.values.iter().map(text).collect();
    let exists = written.values(table).is_some_and(|values| cx.metastore.partition(table, &values).is_some());
    let old_spec =
        if exists && written.validate(table, true).is_ok() { written } else { resolve(cx, table, from, true)? };
    let values = new_values(cx, table, &resolve(cx, table, to, true)?).map_err(|error| error.about(to.span))?;
    let old_values = old_spec.values(table).unwrap_or_default();
    let Some(old) = cx.metastore.partition(table, &old_values).cloned() else {
        let name = skep_metastore::partition_name(&table.partition_columns, &old_values);
        let error = failure(format!("Rename partition: source partition [{name}] does not exist."));
        return Err(error.about(from.span).with_hint(not_found(table, &old_spec).hint().cloned()));
    };
    check_values(cx.settings, &values).map_err(unable)?;
    if cx.metastore.partition(table, &values).is_some() {
        return Err(unable(format!("Partition already exists:{}.{}", table.full_name(), java_text::list(&values))));
    }

    let mut renamed = Partition { values, ..(*old).clone() };
    if table.owns_files() {
        renamed.location = Partition::new(table, renamed.values.clone(), 0).location;
        let (source, target) = (uri(&old.location)?, uri(&renamed.location)?);
        if source != target {
            if cx.files.exists(&target) {
                return Err(unable(format!(
                    "New location for this table {} already exists : {target}",
                    table.full_name()
                )));
            }
            cx.move_directory(&source, &target)?;
        }
    }
    cx.metastore.remove_partition(table, &old.values);
    cx.metastore.put_partition(table, renamed);
    Ok(())
}

/// Moves the partitions of `source` that match `spec` into `table`.
pub fn exchange(cx: &mut Context, table: &Table, spec: &ast::PartitionSpec, source_name: &TableName) -> Result<()> {
    let source = cx.table(source_name)?;
    let same = |ours: &[Column], theirs: &[Column]| ours.iter().map(Column::field).eq(theirs.iter().map(Column::field));
    if !same(&table.storage.columns, &source.storage.columns)
        || !same(&table.partition_columns, &source.partition_columns)
    {
        let message = "Tables have incompatible schemas and their partitions  cannot be exchanged.";
        return Err(Error::coded(10235, message).about(source_name.span()));
    }
    if table.is_transactional() || source.is_transactional() {
        let message = "Exchange partition is not allowed with transactional tables. Alternatively, shall use load data or \
                       insert overwrite to move partitions.";
        return Err(Error::coded(10236, message));
    }
    let values = resolve(cx, &source, spec, false)?;
    let partitions = cx.metastore.matching_partitions(&source, &values);
    if partitions.is_empty() {
        return Err(not_found(&source, &values).about(spec.span));
    }
    let leading = table.partition_columns.iter().take_while(|column| values.value(&column.name).is_some());
    if leading.count() < values.entries().len() {
        let message = "Partition values specified are not continuous. A subpartition value is specified without \
                       specifying the parent partition's value";
        return Err(Error::coded(10234, format!("{message} {values}")).about(spec.span));
    }
    let taken = cx.metastore.matching_partitions(table, &values);
    if !taken.is_empty() {
        let names = taken.iter().map(|partition| format!("{}({})", table.name, partition.name(table)));
        return Err(
            Error::coded(10118, format!("Partition already exists {}", java_text::list(names))).about(spec.span)
        );
    }

    for partition in partitions {
        let mut moved = (*partition).clone();
        moved.location = Partition::new(table, partition.values.clone(), 0).location;
        moved.set_storage(table, partition.storage(&source).clone());
        let target = uri(&moved.location)?;
        if cx.files.exists(&target) {
            let cause = "java.io.IOException Cannot rename the source path. The destination path already exists.";
            return Err(refusal("MetaException", format!("Got exception: {cause}")));
        }
        cx.move_directory(&uri(&partition.location)?, &target)?;
        cx.metastore.remove_partition(&source, &partition.values);
        cx.metastore.put_partition(table, moved);
    }
    Ok(())
}

pub fn touch(cx: &mut Context, table: &Table, specs: &[ast::PartitionSpec]) -> Result<()> {
    for spec in specs {
        let values = resolve(cx, table, spec, true)?.values(table).unwrap_or_default();
        let found = cx.metastore.partition(table, &values);
        let mut partition =
            (**found.ok_or_else(|| failure("Specified partition does not exist").about(spec.span))?).clone();
        cx.stamp(&mut partition.parameters);
        cx.metastore.put_partition(table, partition);
    }
    Ok(())
}
