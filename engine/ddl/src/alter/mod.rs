//! ALTER TABLE and ALTER VIEW.

mod columns;
mod properties;
mod rename;
mod storage;

use skep_error::{Error, Result, text};
use skep_metastore::{Table, TableKind};
use skep_parser::ast::{self, AlterTable, TableChange};

use crate::table::{self, constraints};
use crate::{Context, access, failure, partition, refusal};

pub fn alter(cx: &mut Context, statement: &AlterTable) -> Result<()> {
    let old = cx.qualified_table(&statement.table)?;
    check_kind(statement.kind, &old).map_err(|error| error.about(statement.table.span()))?;
    let spec = statement.partition.as_ref();
    let mut table = (*old).clone();
    match &statement.change {
        TableChange::AddPartitions { partitions, if_not_exists } => {
            return partition::add(cx, &old, partitions, *if_not_exists);
        }
        TableChange::DropPartitions { filters, if_exists, purge: _ } => {
            return partition::drop(cx, &old, filters, *if_exists);
        }
        TableChange::RenamePartition(renamed) => return partition::rename(cx, &old, spec, renamed),
        TableChange::ExchangePartition { partition, source } => {
            return partition::exchange(cx, &old, partition, source);
        }
        TableChange::Touch(specs) if !specs.is_empty() => return partition::touch(cx, &old, specs),
        TableChange::Rename(name) => return rename::rename(cx, &old, name),
        TableChange::UpdateStatistics { column, values } => {
            return properties::update_statistics(cx, &old, spec, column.as_ref(), values);
        }
        TableChange::Archive(_) | TableChange::Unarchive(_) => return Err(no_archives()),
        TableChange::Concatenate | TableChange::Compact { .. } => unreachable!("the driver merges files"),

        TableChange::Touch(_) => {}
        TableChange::SetOwner(owner) => table.owner = access::principal(owner),
        TableChange::SetProperties(properties) => {
            properties::set(&mut table, properties)?;
            if table::serde::external_schema(&table.effective_format(&old.storage)).is_some() {
                table::serde::initialize(&table.clone(), &mut table.storage)?;
            }
        }
        TableChange::UnsetProperties { keys, if_exists } => properties::unset(&mut table, keys, *if_exists)?,
        TableChange::ChangePartitionColumn(column) => columns::change_partition_column(cx, &mut table, column)?,
        TableChange::SetRewrite(enabled) => crate::view::set_rewrite(cx, &mut table, *enabled)?,
        TableChange::AddConstraint(definition) => {
            let definitions = std::slice::from_ref(&**definition);
            constraints::check_definitions(cx, &table, definitions)?;
            constraints::add(cx, &mut table, definitions)?;
        }
        TableChange::DropConstraint(name) => {
            table.constraints.retain(|constraint| constraint.name != name.name);
            if table.constraints.len() == old.constraints.len() {
                let (constraint, owner) = (&name.name, old.full_name());
                let message = format!("The constraint: {constraint} does not exist for the associated table: {owner}");
                return Err(refusal("InvalidObjectException", message).about(name.span));
            }
        }
        change => return storage::alter(cx, &old, spec, change),
    }
    save(cx, table)
}

/// Checks and stores an altered table.
fn save(cx: &mut Context, mut table: Table) -> Result<()> {
    table::settle_kind(cx, &mut table).map_err(unable)?;
    cx.stamp(&mut table.parameters);
    cx.metastore.put_table(table);
    Ok(())
}

fn unable(reason: String) -> Error {
    failure(format!("Unable to alter table. {reason}"))
}

fn check_kind(written: ast::TableKind, table: &Table) -> Result<()> {
    match (written, table.kind) {
        (ast::TableKind::Table, TableKind::View) => {
            Err(Error::coded(10131, "To alter a view you need to use the ALTER VIEW command."))
        }
        (ast::TableKind::View | ast::TableKind::MaterializedView, TableKind::Managed | TableKind::External) => {
            Err(Error::coded(10132, "To alter a base table you need to use the ALTER TABLE command."))
        }
        _ => Ok(()),
    }
}

fn no_archives() -> Error {
    let message = "Archiving methods are currently disabled. Please see the Hive wiki for more information about enabling archiving";
    Error::coded(10107, message).with_hint(text!(
        "Skep has no Hadoop archives. To get fewer files, rewrite the partition with INSERT OVERWRITE.",
        "Skep 不支持 Hadoop 归档。若想减少文件数，可用 INSERT OVERWRITE 重写该分区。"
    ))
}
