//! ADD, REPLACE and CHANGE COLUMN.

use std::mem::discriminant;

use skep_error::{Error, Result, text};
use skep_metastore::{Column, Storage, Table, statistics};
use skep_parser::ast::{ChangeColumn, ColumnDef, ColumnPosition, Ident, TableChange};
use skep_settings::keys;
use skep_types::HiveType;

use super::storage::evolves_as_orc;
use super::unable;
use crate::table::{self, constraints, serde};
use crate::{Context, failure, java_text};

pub fn add(cx: &Context, table: &Table, storage: &mut Storage, definitions: &[ColumnDef], replace: bool) -> Result<()> {
    let name = table.full_name();
    if replace {
        if !serde::can_replace_columns(&storage.format.serde) {
            return Err(failure(format!(
                "Replace columns is not supported for table {name}. SerDe may be incompatible."
            )));
        }
        if evolves_as_orc(cx, table, storage) && definitions.len() < storage.columns.len() {
            let message = format!("Replacing columns cannot drop columns for table {name}. SerDe may be incompatible");
            return Err(failure(message));
        }
        storage.columns.clear();
    }
    storage.columns.extend(table::columns(definitions));
    check_names(table, storage)
}

pub fn change(cx: &Context, table: &Table, storage: &mut Storage, change: &ChangeColumn) -> Result<()> {
    let ChangeColumn { old, column, position, .. } = change;
    if storage.skew.as_ref().is_some_and(|skew| skew.columns.contains(&old.name)) {
        let message = "is a skewed column. It's not allowed to rename skewed column or change skewed column type.";
        return Err(Error::semantic(format!("{} {message}", old.name)).about(old.span));
    }
    if position.is_some() && evolves_as_orc(cx, table, storage) {
        let name = table.full_name();
        return Err(failure(format!(
            "Reordering columns is not supported for table {name}. SerDe may be incompatible"
        )));
    }
    let find = |storage: &Storage, ident: &Ident| {
        storage.column_index(&ident.name).ok_or_else(|| {
            let hint = if table.partition_columns.iter().any(|column| column.name == ident.name) {
                text!("A partition column cannot be renamed or moved.", "分区列不能改名，也不能调整位置。")
            } else {
                table::unknown_column_hint(&ident.name, &storage.columns)
            };
            failure(format!("Invalid column reference {}", ident.name)).about(ident.span).with_hint(hint)
        })
    };
    let from = find(storage, old)?;
    let comment = column.comment.clone().or(storage.columns.remove(from).comment);
    let to = match position {
        None => from,
        Some(ColumnPosition::First) => 0,
        Some(ColumnPosition::After(other)) => find(storage, other)? + 1,
    };
    storage.columns.insert(to, Column { name: column.name.name.clone(), ty: column.ty.clone(), comment });
    if let Some(bucketing) = &mut storage.bucketing {
        let sorted = bucketing.sorted_by.iter_mut().map(|sort| &mut sort.name);
        rename_in(&mut bucketing.columns.iter_mut().chain(sorted), change);
    }
    check_names(table, storage)
}

fn rename_in(names: &mut dyn Iterator<Item = &mut String>, change: &ChangeColumn) {
    names.filter(|name| **name == change.old.name).for_each(|name| name.clone_from(&change.column.name.name));
}

fn check_names(table: &Table, storage: &Storage) -> Result<()> {
    table::check_columns(&storage.columns, &|name| failure(format!("Duplicate column name: {name}")))?;
    match table.partition_columns.iter().find(|column| storage.column_index(&column.name).is_some()) {
        Some(column) => Err(failure(format!("Partition column name {} conflicts with table columns.", column.name))),
        None => Ok(()),
    }
}

/// Checks a table's new columns against its old ones, and brings its constraints and statistics into line.
pub fn follow_change(cx: &Context, old: &Table, table: &mut Table, change: &TableChange) -> Result<()> {
    if !matches!(change, TableChange::AddColumns { .. } | TableChange::ChangeColumn(_)) {
        return Ok(());
    }
    if !old.temporary && cx.settings.get(keys::DISALLOW_INCOMPATIBLE_TYPE_CHANGES) {
        check_types(&old.storage.columns, &table.storage.columns)?;
    }
    if let TableChange::ChangeColumn(change) = change {
        rename_in(&mut table.constraints.iter_mut().flat_map(|constraint| &mut constraint.columns), change);
        constraints::check_definitions(cx, table, change.constraint.as_slice())?;
        constraints::add(cx, table, change.constraint.as_slice())?;
    }
    let Table { storage, partition_columns, constraints, column_statistics, parameters, .. } = table;
    let exists = |name: &String| storage.columns.iter().chain(&*partition_columns).any(|column| column.name == *name);
    constraints.retain(|constraint| constraint.columns.iter().all(exists));

    let type_in = |storage: &Storage, name: &str| Some(storage.columns[storage.column_index(name)?].ty.clone());
    let is_unchanged = |name: &String| type_in(storage, name) == type_in(&old.storage, name);
    let mut accurate = statistics::accurate_columns(parameters);
    accurate.retain(|name| is_unchanged(name) || !column_statistics.contains_key(name));
    statistics::set_accurate_columns(parameters, &accurate);
    column_statistics.retain(|name, _| is_unchanged(name));
    Ok(())
}

/// Files are read by position, so each position must be able to hold what it held before.
fn check_types(old: &[Column], new: &[Column]) -> Result<()> {
    let clashes: Vec<_> = old.iter().zip(new).filter(|(old, new)| !can_become(&old.ty, &new.ty)).collect();
    let Some((from, to)) = clashes.first() else { return Ok(()) };
    let names = java_text::join(clashes.iter().map(|(_, new)| &new.name), ",");
    let reason =
        "The following columns have types incompatible with the existing columns in their respective positions";
    Err(unable(format!("{reason} :\n{names}")).with_hint(text!(
        "ALTER changes no files, so {} ({}) would read the data of {} ({}). To allow it, SET {}=false.",
        "ALTER 不会改动数据文件，{}（{}）将读到原来 {}（{}）的数据。若仍要修改，请先执行 SET {}=false。",
        to.name,
        to.ty,
        from.name,
        from.ty,
        keys::DISALLOW_INCOMPATIBLE_TYPE_CHANGES.name()
    )))
}

/// The metastore's rule, which looks at no lengths, precisions or members.
fn can_become(from: &HiveType, to: &HiveType) -> bool {
    use HiveType::{BigInt, Date, Double, Float, Int, SmallInt, Timestamp, TinyInt, Void};
    let widening = [TinyInt, SmallInt, Int, BigInt, HiveType::decimal(10, 0), Float, Double];
    let rank = |ty| widening.iter().position(|step| discriminant(step) == discriminant(ty));
    discriminant(from) == discriminant(to)
        || matches!((rank(from), rank(to)), (Some(narrow), Some(wide)) if narrow < wide)
        || (to.is_text() && (from.is_text() || from.is_numeric() || matches!(from, Date | Timestamp)))
        || (from.is_text() && *to == Double)
        || (*from == Void && to.is_primitive())
}

pub fn change_partition_column(cx: &Context, table: &mut Table, definition: &ColumnDef) -> Result<()> {
    let ColumnDef { name, ty, comment } = definition;
    let Some(index) = table.partition_columns.iter().position(|column| column.name == name.name) else {
        let hint = table::unknown_column_hint(&name.name, &table.partition_columns);
        return Err(Error::coded(10002, format!("Invalid column reference {}", name.name))
            .about(name.span)
            .with_hint(hint));
    };
    let default_name = cx.settings.get(keys::DEFAULT_PARTITION_NAME);
    let mut values = cx.metastore.partitions(table).map(|partition| &partition.values[index]);
    let misfit = values.find(|value| **value != default_name && crate::partition::typed_value(value, ty).is_none());
    if !ty.is_primitive() || misfit.is_some() {
        let reason = format!("Converting from string to {ty} for value: {}", misfit.map_or("", |value| value));
        return Err(failure(format!(
            "Exception while checking type conversion of existing partition values to {ty} : {reason}"
        )));
    }
    let column = &mut table.partition_columns[index];
    column.ty = ty.clone();
    column.comment = comment.clone().or(column.comment.take());
    Ok(())
}
