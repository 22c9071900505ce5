//! SHOW TABLE EXTENDED.

use skep_error::{Error, Result};
use skep_hdfs::Status;
use skep_metastore::{Column, Partition, Table};
use skep_parser::ast::{self, Ident};
use skep_types::HiveType;

use super::NamePattern;
use crate::directories::{shown, uri};
use crate::java_text::join;
use crate::{Context, Listing, partition};

pub fn show(
    cx: &Context,
    database: Option<&Ident>,
    pattern: &str,
    spec: Option<&ast::PartitionSpec>,
) -> Result<Listing> {
    let database = cx.database_or_current(database)?;
    let mut lines = Vec::new();
    if let Some(spec) = spec {
        let table = cx.metastore.table(&database.name, pattern);
        let table = table.ok_or_else(|| Error::coded(10001, format!("Table not found {pattern}")))?;
        lines = status(cx, table, Some(&*partition::find(cx, table, spec)?));
    } else {
        let pattern = NamePattern::new(Some(pattern))?;
        for table in cx.tables(&database).iter().filter(|table| pattern.matches(&table.name)) {
            lines.extend(status(cx, table, None));
        }
    }
    Ok(Listing::new(&["tab_name"], lines))
}

fn status(cx: &Context, table: &Table, partition: Option<&Partition>) -> Vec<String> {
    let location = partition.map_or(&table.location, |partition| &partition.location);
    let format = &partition.map_or(&table.storage, |partition| partition.storage(table)).format;
    let partition_columns = if table.is_partitioned() {
        thrift_struct("partition_columns", &table.partition_columns)
    } else {
        String::new()
    };
    let mut lines = vec![
        format!("tableName:{}", table.name),
        format!("owner:{}", table.owner.name()),
        format!("location:{}", shown(location)),
        format!("inputformat:{}", format.input_format),
        format!("outputformat:{}", format.output_format),
        format!("columns:{}", thrift_struct("columns", &table.storage.columns)),
        format!("partitioned:{}", table.is_partitioned()),
        format!("partitionColumns:{partition_columns}"),
    ];
    let mut locations = vec![location];
    if table.is_partitioned() && partition.is_none() {
        locations = cx.metastore.partitions(table).map(|partition| &partition.location).collect();
    }
    if !location.is_empty() && !locations.is_empty() {
        let walk = |location: &&String| cx.files.walk(&uri(location).ok()?).ok();
        let figures = locations.iter().map(walk).collect::<Option<Vec<_>>>().map(|found| figures(&found.concat()));
        let labels =
            ["totalNumberFiles", "totalFileSize", "maxFileSize", "minFileSize", "lastAccessTime", "lastUpdateTime"];
        for (index, label) in labels.iter().enumerate() {
            lines.push(format!("{label}:{}", figures.map_or("unknown".into(), |figures| figures[index].to_string())));
        }
    }
    lines.push(String::new());
    lines
}

/// In the order of their labels. No time of access is kept, so that of the last write stands for it.
fn figures(nodes: &[Status]) -> [u64; 6] {
    let files = || nodes.iter().filter(|node| node.is_file());
    let sizes = || files().map(|file| file.length);
    let modified = |node: &Status| node.attributes.modified.unsigned_abs();
    let extremes = [sizes().max(), sizes().min(), files().map(modified).max(), nodes.iter().map(modified).max()];
    let [largest, smallest, accessed, updated] = extremes.map(Option::unwrap_or_default);
    [files().count() as u64, sizes().sum(), largest, smallest, accessed, updated]
}

fn thrift_struct(name: &str, columns: &[Column]) -> String {
    let members = columns.iter().map(|column| format!("{} {}", thrift_type(&column.ty), column.name));
    format!("struct {name} {{ {}}}", join(members, ", "))
}

fn thrift_type(ty: &HiveType) -> String {
    match ty {
        HiveType::Boolean => "bool".into(),
        HiveType::TinyInt => "byte".into(),
        HiveType::SmallInt => "i16".into(),
        HiveType::Int => "i32".into(),
        HiveType::BigInt => "i64".into(),
        HiveType::Array(item) => format!("list<{}>", thrift_type(item)),
        HiveType::Map(key, value) => format!("map<{},{}>", thrift_type(key), thrift_type(value)),
        HiveType::Struct(fields) => {
            format!(
                "struct<{}>",
                join(fields.iter().map(|field| format!("{}:{}", field.name, thrift_type(&field.ty))), ",")
            )
        }
        HiveType::Union(options) => format!("uniontype<{}>", join(options.iter().map(thrift_type), ",")),
        _ => ty.to_string(),
    }
}
