//! An export's `_metadata` file, in Hive's own form, so that exports move between Skep and a cluster.
//!
//! The numbers are the field ids of the metastore's Thrift structs.

use serde_json::{Value, json};
use skep_hdfs::Uri;
use skep_metastore::{Bucketing, Column, Partition, Principal, Skew, SortColumn, Storage, Table, TableKind};
use skep_types::StorageFormat;

use super::thrift::{Fields, boolean, integer, items, items_of, list, map, nested, record, string, strings_of, texts};

pub const FILE_NAME: &str = "_metadata";

pub fn write(table: &Table, partitions: &[std::rc::Rc<Partition>]) -> String {
    let partitions: Vec<_> = partitions.iter().map(|partition| write_partition(table, partition).to_string()).collect();
    format!(
        r#"{{"version":"0.2","table":{},"partitions":{}}}"#,
        json!(write_table(table).to_string()),
        json!(partitions)
    )
}

fn write_table(table: &Table) -> Value {
    let (owner, owner_type) = match &table.owner {
        Principal::User(name) => (name, 1),
        Principal::Role(name) => (name, 2),
        Principal::Group(name) => (name, 3),
    };
    record(vec![
        (1, string(&table.name)),
        (2, string(&table.database)),
        (3, string(owner)),
        (4, integer(table.created)),
        (5, integer(0)),
        (6, integer(0)),
        (7, write_storage(&table.storage, &table.location)),
        (8, write_columns(&table.partition_columns)),
        (9, map(&table.parameters)),
        (10, table.view.as_ref().map_or(Value::Null, |view| string(&view.original_text))),
        (11, table.view.as_ref().map_or(Value::Null, |view| string(&view.expanded_text))),
        (12, string(table.kind.hive_name())),
        (15, boolean(false)),
        (17, string("hive")),
        (18, integer(owner_type)),
    ])
}

fn write_partition(table: &Table, partition: &Partition) -> Value {
    record(vec![
        (1, list("str", texts(&partition.values))),
        (2, string(&table.database)),
        (3, string(&table.name)),
        (4, integer(partition.created)),
        (5, integer(0)),
        (6, write_storage(partition.storage(table), &partition.location)),
        (7, map(&partition.parameters)),
        (9, string("hive")),
    ])
}

fn write_storage(Storage { columns, format, bucketing, skew }: &Storage, location: &str) -> Value {
    let order = |column: &SortColumn| record(vec![(1, string(&column.name)), (2, integer(column.ascending.into()))]);
    let skew = skew.clone().unwrap_or_default();
    let skewed = record(vec![
        (1, list("str", texts(&skew.columns))),
        (2, list("lst", skew.values.iter().map(|key| items("str", texts(key))).collect())),
        (3, json!({ "map": ["lst", "str", 0, {}] })),
    ]);
    nested(record(vec![
        (1, write_columns(columns)),
        (2, location.parse::<Uri>().map_or(Value::Null, |uri| string(&uri.to_string()))),
        (3, string(&format.input_format)),
        (4, string(&format.output_format)),
        (5, boolean(false)),
        (6, integer(bucketing.as_ref().map_or(-1, |bucketing| bucketing.count.into()))),
        (7, nested(record(vec![(2, string(&format.serde)), (3, map(&format.properties))]))),
        (8, list("str", bucketing.iter().flat_map(|bucketing| texts(&bucketing.columns)).collect())),
        (9, list("rec", bucketing.iter().flat_map(|bucketing| &bucketing.sorted_by).map(order).collect())),
        (10, map(&Default::default())),
        (11, nested(skewed)),
        (12, boolean(skew.stored_as_directories)),
    ]))
}

fn write_columns(columns: &[Column]) -> Value {
    let write = |column: &Column| {
        let comment = column.comment.as_deref().map_or(Value::Null, string);
        record(vec![(1, string(&column.name)), (2, string(&column.ty.to_string())), (3, comment)])
    };
    list("rec", columns.iter().map(write).collect())
}

/// The table and its partitions, with no ids or locations. `None` if `json` is not an export's metadata.
pub fn read(json: &[u8], owner: Principal, now: i64) -> Option<(Table, Vec<Partition>)> {
    let document: Value = serde_json::from_slice(json).ok()?;
    let inner = |text: &Value| serde_json::from_str::<Value>(text.as_str()?).ok();
    let stored = inner(&document["table"])?;
    let fields = Fields(&stored);
    let mut table = Table::new(&fields.string(2)?, &fields.string(1)?, read_storage(fields.nested(7))?, owner, now);
    table.partition_columns = read_columns(fields.list(8))?;
    table.parameters = fields.map(9);
    if fields.string(11).is_some() {
        table.kind = TableKind::View;
    }

    let partitions = document["partitions"].as_array()?.iter().map(|text| {
        let stored = inner(text)?;
        let (fields, columns) = (Fields(&stored), table.partition_columns.len());
        let values = Some(strings_of(fields.list(1))).filter(|values| values.len() == columns && columns > 0)?;
        let mut partition = Partition::new(&table, values, now);
        partition.parameters.extend(fields.map(7));
        partition.own_storage = Some(Box::new(read_storage(fields.nested(6))?));
        Some(partition)
    });
    let partitions = partitions.collect::<Option<_>>()?;
    Some((table, partitions))
}

fn read_storage(fields: Fields) -> Option<Storage> {
    let format = StorageFormat {
        serde: fields.nested(7).string(2).unwrap_or_default(),
        input_format: fields.string(3)?,
        output_format: fields.string(4)?,
        properties: fields.nested(7).map(3),
    };
    let mut storage = Storage::new(read_columns(fields.list(1))?, format);

    let order = |order| Some(SortColumn { name: Fields(order).string(1)?, ascending: Fields(order).integer(2)? == 1 });
    let (columns, sorted_by) =
        (strings_of(fields.list(8)), fields.list(9).iter().map(order).collect::<Option<Vec<_>>>()?);
    if !columns
        .iter()
        .chain(sorted_by.iter().map(|column| &column.name))
        .all(|name| storage.column_index(name).is_some())
    {
        return None;
    }
    let count = u32::try_from(fields.integer(6)?).ok().filter(|&count| count > 0 && !columns.is_empty());
    storage.bucketing = count.map(|count| Bucketing { count, columns, sorted_by });

    let skewed = fields.nested(11);
    let values = skewed.list(2).iter().map(|key| strings_of(items_of(key))).collect();
    let skew = Skew {
        columns: strings_of(skewed.list(1)),
        values,
        stored_as_directories: fields.boolean(12),
        locations: Vec::new(),
    };
    storage.skew = Some(skew).filter(|skew| !skew.columns.is_empty());
    Some(storage)
}

fn read_columns(stored: &[Value]) -> Option<Vec<Column>> {
    let read = |fields: Fields| {
        let ty = skep_parser::parse_type(&fields.string(2)?).ok()?;
        Some(Column { name: fields.string(1)?.to_lowercase(), ty, comment: fields.string(3) })
    };
    stored.iter().map(Fields).map(read).collect()
}
