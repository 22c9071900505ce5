//! Databases, tables and partitions.

use std::rc::Rc;

use skep_driver::{Outcome, Session};
use skep_error::{Error, Result};
use skep_hdfs::Uri;
use skep_metastore::{Column, Table};
use skep_protocol::{
    Buckets, Catalog, ColumnView, DatabaseView, PartitionPage, PartitionView, Size, TableDetail, TableKind, TableName,
    TableView,
};
use skep_types::StorageFormat;

use crate::files::location;

pub fn name(table: &Table) -> TableName {
    TableName { database: table.database.clone(), name: table.name.clone() }
}

fn find<'a>(session: &'a Session, name: &TableName) -> Result<&'a Rc<Table>> {
    let missing = || Error::command(format!("Table not found {}.{}", name.database, name.name));
    session.metastore().table(&name.database, &name.name).ok_or_else(missing)
}

pub fn catalog(session: &Session) -> Catalog {
    let metastore = session.metastore();
    let databases = metastore.databases().map(|database| {
        let tables = metastore.tables(&database.name).into_iter().map(|table| view(table)).collect();
        DatabaseView { name: database.name.clone(), tables }
    });
    Catalog { current_database: session.client.catalog.database.clone(), databases: databases.collect() }
}

fn view(table: &Table) -> TableView {
    let column = |column: &Column| ColumnView {
        name: column.name.clone(),
        hive_type: column.ty.to_string(),
        comment: column.comment.clone(),
    };
    let kind = match table.kind {
        _ if table.temporary => TableKind::Temporary,
        _ if table.is_view() => TableKind::View,
        skep_metastore::TableKind::External => TableKind::External,
        _ => TableKind::Managed,
    };
    let columns = table.storage.columns.iter().map(column).collect();
    TableView {
        name: table.name.clone(),
        kind,
        columns,
        partition_columns: table.partition_columns.iter().map(column).collect(),
    }
}

pub fn detail(session: &Session, name: &TableName) -> Result<TableDetail> {
    let table = find(session, name)?;
    let own = table.location.parse::<Uri>().ok();
    let directories: Vec<Uri> = match table.is_partitioned() {
        true => session.metastore().partitions(table).filter_map(|partition| partition.location.parse().ok()).collect(),
        false => own.iter().cloned().collect(),
    };
    let summaries = directories.iter().filter_map(|directory| session.files().data_summary(directory).ok());
    let (files, bytes) = summaries.fold((0, 0), |total, one| (total.0 + one.0, total.1 + one.1));
    Ok(TableDetail {
        table: view(table),
        location: own.as_ref().map(location),
        format: format_name(&table.storage.format),
        size: (!table.is_view()).then_some(Size { files: files as u32, bytes }),
        buckets: table.storage.bucketing.as_ref().map(|bucketing| Buckets {
            columns: bucketing.columns.clone(),
            bytes: bucket_sizes(session, &directories, bucketing.count),
        }),
        unregistered: unregistered(session, table).len() as u32,
        properties: table
            .parameters
            .iter()
            .chain(&table.storage.format.properties)
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect(),
        ddl: skep_ddl::create_table_statement(table),
    })
}

/// Such as `TEXT` or `ORC`.
pub fn format_name(format: &StorageFormat) -> String {
    let class = format.input_format.rsplit('.').next().unwrap_or_default();
    class
        .trim_end_matches("InputFormat")
        .trim_start_matches("Mapred")
        .trim_end_matches("Container")
        .to_ascii_uppercase()
}

/// A file's bucket is the first number in its name, as in `000002_0` and `bucket_00002`.
fn bucket_sizes(session: &Session, directories: &[Uri], count: u32) -> Vec<u64> {
    let mut sizes = vec![0; count.min(1024) as usize];
    for file in directories.iter().flat_map(|directory| session.files().data_files(directory).unwrap_or_default()) {
        let bucket = file.uri.name().split('_').find_map(|part| part.parse::<usize>().ok());
        if let Some(size) = bucket.and_then(|bucket| sizes.get_mut(bucket)) {
            *size += file.length;
        }
    }
    sizes
}

/// The directories that MSCK REPAIR would make partitions of.
pub fn unregistered(session: &Session, table: &Table) -> Vec<Uri> {
    let unknown = skep_ddl::unknown_partitions(session.metastore(), session.files(), table, &|_| Ok(()));
    unknown.unwrap_or_default().iter().filter_map(|partition| partition.location.parse().ok()).collect()
}

pub async fn sample(session: &mut Session, table: &TableName) -> Result<Outcome> {
    let outcome = session.execute(&format!("SELECT * FROM {} LIMIT 100", table.quoted()), &mut |_| {}).await;
    outcome.error.clone().map_or(Ok(outcome), Err)
}

pub fn partitions(session: &Session, name: &TableName, filter: &str, start: u32, count: u32) -> Result<PartitionPage> {
    let table = find(session, name)?;
    let named = session.metastore().partitions(table).map(|partition| (partition.name(table), partition));
    let matching: Vec<_> = named.filter(|(name, _)| name.contains(filter.trim())).collect();
    let total = matching.len() as u32;
    let page = matching.into_iter().skip(start as usize).take(count as usize).map(|(name, partition)| {
        let directory: Uri = partition.location.parse()?;
        let (files, bytes) = session.files().data_summary(&directory)?;
        Ok(PartitionView { name, directory: Some((location(&directory), Size { files: files as u32, bytes })) })
    });
    Ok(PartitionPage { total, partitions: page.collect::<Result<_>>()? })
}
