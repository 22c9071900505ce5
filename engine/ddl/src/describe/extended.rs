//! Records as Thrift prints them, for DESCRIBE EXTENDED.

use skep_metastore::{Column, Partition, Storage, Table};

use crate::directories::shown;
use crate::java_text::{escape, hash_map, join, list};

pub fn table_record(table: &Table) -> String {
    let view = table.view.as_ref();
    let record = format!(
        "Table(tableName:{}, dbName:{}, owner:{}, createTime:{}, lastAccessTime:0, retention:0, sd:{}, partitionKeys:{}, \
         parameters:{}, viewOriginalText:{}, viewExpandedText:{}, tableType:{}, rewriteEnabled:{}, catName:hive, ownerType:{})",
        table.name,
        table.database,
        table.owner.name(),
        table.created,
        descriptor(table, &table.storage, &table.location),
        fields(table.partition_columns.iter()),
        hash_map(&table.parameters),
        view.map_or("null", |view| &view.original_text),
        view.map_or("null", |view| &view.expanded_text),
        table.kind.hive_name(),
        view.is_some_and(|view| view.rewrite_enabled),
        table.owner.kind(),
    );
    escape(&record)
}

pub fn partition_record(table: &Table, partition: &Partition) -> String {
    let record = format!(
        "Partition(values:{}, dbName:{}, tableName:{}, createTime:{}, lastAccessTime:0, sd:{}, parameters:{}, catName:hive)",
        list(&partition.values),
        table.database,
        table.name,
        partition.created,
        descriptor(table, partition.storage(table), &partition.location),
        hash_map(&partition.parameters),
    );
    record.replace('\t', "\\t").replace('\n', "\\n")
}

fn fields<'a>(columns: impl Iterator<Item = &'a Column>) -> String {
    list(columns.map(|Column { name, ty, comment }| {
        format!("FieldSchema(name:{name}, type:{ty}, comment:{})", comment.as_deref().unwrap_or("null"))
    }))
}

fn descriptor(table: &Table, storage: &Storage, location: &str) -> String {
    let format = &storage.format;
    let skew = storage.skew.clone().unwrap_or_default();
    format!(
        "StorageDescriptor(cols:{}, location:{}, inputFormat:{}, outputFormat:{}, compressed:false, numBuckets:{}, \
         serdeInfo:SerDeInfo(name:null, serializationLib:{}, parameters:{}), bucketCols:{}, sortCols:{}, parameters:{{}}, \
         skewedInfo:SkewedInfo(skewedColNames:{}, skewedColValues:{}, skewedColValueLocationMaps:{}), storedAsSubDirectories:{})",
        fields(storage.columns.iter().chain(&table.partition_columns)),
        shown(location),
        format.input_format,
        format.output_format,
        bucket_count(storage),
        if format.serde.is_empty() { "null" } else { &format.serde },
        hash_map(&format.properties),
        list(storage.bucketing.iter().flat_map(|bucketing| &bucketing.columns)),
        sort_orders(storage),
        list(&skew.columns),
        list(skew.values.iter().map(list)),
        skewed_locations(storage),
        skew.stored_as_directories,
    )
}

pub fn bucket_count(storage: &Storage) -> String {
    storage.bucketing.as_ref().map_or("-1".into(), |bucketing| bucketing.count.to_string())
}

pub fn sort_orders(storage: &Storage) -> String {
    let sorts = storage.bucketing.iter().flat_map(|bucketing| &bucketing.sorted_by);
    list(sorts.map(|sort| format!("Order(col:{}, order:{})", sort.name, u8::from(sort.ascending))))
}

pub fn skewed_locations(storage: &Storage) -> String {
    let locations = storage.skew.iter().flat_map(|skew| &skew.locations);
    format!("{{{}}}", join(locations.map(|(key, location)| format!("{}={}", list(key), shown(location))), ", "))
}
