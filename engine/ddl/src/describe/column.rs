//! DESCRIBE of one column, or of a part of one.

use skep_error::Result;
use skep_java::float::double_to_string;
use skep_metastore::statistics::{ACCURATE, ColumnStatistics};
use skep_metastore::{Column, Partition, Table};
use skep_parser::ast::{DescribeStyle, Ident};
use skep_types::{Field, HiveType};

use crate::listing::padded;
use crate::table::serde::FROM_DESERIALIZER;
use crate::table::unknown_column_hint;
use crate::{Listing, failure, java_text};

const FORMATTED_COLUMNS: [&str; 12] = [
    "col_name",
    "data_type",
    "min",
    "max",
    "num_nulls",
    "distinct_count",
    "avg_col_len",
    "max_col_len",
    "num_trues",
    "num_falses",
    "bitvector",
    "comment",
];

pub fn describe(table: &Table, partition: Option<&Partition>, path: &[Ident], style: DescribeStyle) -> Result<Listing> {
    let storage = partition.map_or(&table.storage, |partition| partition.storage(table));
    let row = HiveType::Struct(storage.columns.iter().chain(&table.partition_columns).map(Column::field).collect());
    let found = path.iter().try_fold(Field::new("", row), |outer, step| {
        member(&outer.ty, &step.name).map(|ty| Field::new(&step.name, ty)).ok_or_else(|| {
            let hint = outer.name.is_empty().then(|| unknown_column_hint(&step.name, &storage.columns));
            failure(format!("Error in getting fields from serde.Invalid Field {}", step.name))
                .about(step.span)
                .with_hint(hint)
        })
    })?;
    let fields = if let HiveType::Struct(members) = found.ty { members } else { vec![found] };

    let accuracy = table.parameter(ACCURATE).filter(|_| partition.is_none());
    let accuracy = accuracy.map(|value| padded(&[ACCURATE, &java_text::escape(value)]));
    if style != DescribeStyle::Formatted {
        let lines = fields.iter().map(|field| padded(&[&field.name, &field.ty.to_string(), FROM_DESERIALIZER]));
        return Ok(Listing::new(&super::COLUMNS, lines.chain(accuracy).collect()));
    }

    // Hive turns this table on its side: a row for each figure, and a column for each field.
    let by_column = partition.map_or(&table.column_statistics, |partition| &partition.column_statistics);
    let statistics = by_column.get(&path[0].name).filter(|_| path.len() == 1);
    let cells: Vec<_> = fields.iter().map(|field| cells(field, statistics)).collect();
    let lines = FORMATTED_COLUMNS.iter().enumerate().map(|(index, &label)| {
        let label = if label == "bitvector" { "bitVector" } else { label };
        padded(&[label].into_iter().chain(cells.iter().map(|cells| cells[index].as_str())).collect::<Vec<_>>())
    });
    Ok(Listing::new(&FORMATTED_COLUMNS, lines.chain(accuracy).collect()))
}

fn member(ty: &HiveType, name: &str) -> Option<HiveType> {
    match (ty, name) {
        (HiveType::Struct(fields), _) => {
            Some(fields.iter().find(|field| field.name.eq_ignore_ascii_case(name))?.ty.clone())
        }
        (HiveType::Array(inner), "$elem$")
        | (HiveType::Map(inner, _), "$key$")
        | (HiveType::Map(_, inner), "$value$") => Some((**inner).clone()),
        _ => None,
    }
}

fn cells(field: &Field, statistics: Option<&ColumnStatistics>) -> [String; 12] {
    let found = statistics.cloned().unwrap_or_default();
    let count = |count: Option<u64>| count.map(|count| count.to_string());
    [
        Some(field.name.clone()),
        Some(field.ty.to_string()),
        found.min,
        found.max,
        count(statistics.map(|found| found.nulls)),
        count(found.distinct),
        found.average_length.map(double_to_string),
        count(found.max_length),
        count(found.trues),
        count(found.falses),
        None,
        Some(FROM_DESERIALIZER.into()),
    ]
    .map(Option::unwrap_or_default)
}
