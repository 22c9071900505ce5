//! DROP and TRUNCATE.

use std::rc::Rc;

use skep_error::{Error, Result, text};
use skep_metastore::{Parameters, Partition, Table, TableKind, statistics};
use skep_parser::ast::{self, Ident, TableName, TableOrPartition};

use super::constraints;
use crate::context::LAST_DDL_TIME;
use crate::directories::{self, in_metastore};
use crate::{Context, failure, partition, refusal};

pub fn drop(cx: &mut Context, written_kind: ast::TableKind, name: &TableName, if_exists: bool) -> Result<()> {
    let table = match cx.table(name) {
        Err(_) if cx.tolerates_missing(if_exists) => return Ok(()),
        found => found?,
    };
    let (kind, noun) = match table.kind {
        TableKind::Managed | TableKind::External => (ast::TableKind::Table, "base table"),
        TableKind::View => (ast::TableKind::View, "view"),
        TableKind::MaterializedView => (ast::TableKind::MaterializedView, "materialized view"),
    };
    if kind != written_kind {
        let error = failure(format!("Cannot drop a {noun} with DROP {}", keyword(written_kind))).about(name.span());
        let hint = text!("Write DROP {} {name}.", "请使用 DROP {} {name}。", keyword(kind));
        return if if_exists { Ok(()) } else { Err(error.with_hint(hint)) };
    }
    let reads_it =
        |other: &&std::rc::Rc<Table>| other.view.as_ref().is_some_and(|view| view.sources.contains(&table.id));
    if let Some(view) = cx.metastore.permanent_tables().find(reads_it) {
        return Err(refusal("MetaException", "Exception thrown flushing changes to datastore")
            .about(name.span())
            .with_hint(text!(
                "The materialized view {} reads this table. Drop that first.",
                "物化视图 {} 依赖这张表，请先删除它。",
                view.full_name()
            )));
    }
    remove(cx, &table)
}

fn keyword(kind: ast::TableKind) -> &'static str {
    match kind {
        ast::TableKind::Table => "TABLE",
        ast::TableKind::View => "VIEW",
        ast::TableKind::MaterializedView => "MATERIALIZED VIEW",
    }
}

/// Forgets the table, and deletes its files if they are its own.
pub fn remove(cx: &mut Context, table: &Table) -> Result<()> {
    if table.owns_files() {
        let partitions: Vec<_> = cx.metastore.partitions(table).cloned().collect();
        cx.delete_directory(&table.location)?;
        for partition in partitions {
            cx.delete_directory(&partition.location)?;
        }
    }
    cx.metastore.remove_table(table);
    constraints::forget_parent(cx, table);
    Ok(())
}

/// For the end of a session.
pub fn drop_temporary_tables(cx: &mut Context) -> Result<()> {
    let tables: Vec<_> = cx.metastore.temporary_tables().cloned().collect();
    tables.iter().try_for_each(|table| remove(cx, table))
}

pub fn truncate(cx: &mut Context, target: &TableOrPartition, columns: &[Ident]) -> Result<()> {
    let name = &target.table;
    let table = cx.table(name)?;
    crate::check_manager(cx, &table)?;
    if table.kind != TableKind::Managed {
        let hint = (table.kind == TableKind::External).then(|| {
            text!(
                "An external table does not own its files. Delete them with dfs -rm, or first run \
                 ALTER TABLE {name} SET TBLPROPERTIES ('EXTERNAL'='FALSE').",
                "外部表不拥有它的文件。可用 dfs -rm 删除文件，或先执行 \
                 ALTER TABLE {name} SET TBLPROPERTIES ('EXTERNAL'='FALSE')。"
            )
        });
        let error = Error::coded(10146, format!("Cannot truncate non-managed table {name}."));
        return Err(error.about(name.span()).with_hint(hint));
    }
    if let Some(spec) = target.partition.as_ref().filter(|_| !table.is_partitioned()) {
        return Err(Error::coded(10148, format!("Partition spec for non partitioned table {name}.")).about(spec.span));
    }
    if !columns.is_empty() {
        // The driver rewrites the files.
        return columns_to_truncate(cx, &table, target, columns).map(|_| ());
    }
    if !table.is_partitioned() {
        let mut emptied = (*table).clone();
        emptied.column_statistics.clear();
        empty(cx, &table.location, &mut emptied.parameters)?;
        cx.metastore.put_table(emptied);
        return Ok(());
    }
    for partition in partition::select(cx, &table, target.partition.as_ref())? {
        let mut emptied = (*partition).clone();
        emptied.column_statistics.clear();
        empty(cx, &partition.location, &mut emptied.parameters)?;
        cx.metastore.put_partition(&table, emptied);
    }
    Ok(())
}

/// The partition and the positions of the columns that TRUNCATE .. COLUMNS names, if it may set them to NULL.
pub fn columns_to_truncate(
    cx: &Context,
    table: &Table,
    target: &TableOrPartition,
    columns: &[Ident],
) -> Result<(Option<Rc<Partition>>, Vec<usize>)> {
    let refused =
        |reason: String| Error::semantic(format!("org.apache.hadoop.hive.ql.parse.SemanticException: {reason}"));
    let partition = target.partition.as_ref().map(|spec| partition::find(cx, table, spec)).transpose()?;
    if table.is_partitioned() && partition.is_none() {
        let exception = "org.apache.hadoop.hive.ql.metadata.Table$ValidationFailureSemanticException";
        let name = table.full_name();
        return Err(Error::semantic(format!(
            "{exception}: {name} table is partitioned but partition spec is not specified"
        )));
    }
    let storage = partition.as_ref().map_or(&table.storage, |partition| partition.storage(table));
    if table.is_transactional() {
        return Err(refused("Truncating MM table columns not presently supported".into()));
    }
    if !storage.format.input_format.ends_with(".RCFileInputFormat") {
        return Err(refused("Only RCFileFormat supports column truncation.".into()).with_hint(text!(
            "Rewrite the table with INSERT OVERWRITE, selecting NULL for those columns.",
            "可用 INSERT OVERWRITE 重写这张表，把这些列选为 NULL。"
        )));
    }
    let position = |Ident { name, span, .. }: &Ident| {
        let kind = match storage.columns.iter().position(|column| column.name == *name) {
            None => return Err(refused(format!("Invalid column reference {name}")).about(*span)),
            Some(_) if storage.bucketing.as_ref().is_some_and(|it| it.columns.contains(name)) => "bucketed",
            Some(_)
                if storage.skew.as_ref().is_some_and(|it| it.stored_as_directories && it.columns.contains(name)) =>
            {
                "list bucketed"
            }
            Some(position) => return Ok(position),
        };
        Err(refused(format!("A column on which a partition/table is {kind} cannot be truncated. {name}")).about(*span))
    };
    let positions = columns.iter().map(position).collect::<Result<_>>()?;
    Ok((partition, positions))
}

fn empty(cx: &mut Context, location: &str, parameters: &mut Parameters) -> Result<()> {
    cx.files.clear_directory(&directories::uri(location)?).map_err(in_metastore)?;
    statistics::mark_empty(parameters, &[]);
    parameters.insert(LAST_DDL_TIME.into(), cx.now().to_string());
    Ok(())
}
