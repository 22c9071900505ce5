//! DESCRIBE.

mod column;
mod constraints;
mod extended;
mod formatted;

use std::borrow::Cow;

use skep_error::Result;
use skep_metastore::statistics::{self, BASIC};
use skep_metastore::{Column, Table};
use skep_parser::ast::{Describe, DescribeStyle, Ident, TableOrPartition};
use skep_settings::keys;

pub use extended::partition_record;

use crate::directories::shown;
use crate::listing::{padded, padded_block};
use crate::table::serde::described_columns;
use crate::{Context, Listing, function, java_text, partition};

const COLUMNS: [&str; 3] = ["col_name", "data_type", "comment"];

pub fn describe(cx: &mut Context, statement: &Describe) -> Result<Listing> {
    match statement {
        Describe::Database { name, extended } => database(cx, name, *extended),
        Describe::Function { name, extended } => Ok(function::describe(cx, name, *extended)),
        Describe::Table { target, column, style } => table(cx, target, column, *style),
    }
}

fn database(cx: &Context, name: &Ident, extended: bool) -> Result<Listing> {
    let database = cx.database_or_current(Some(name))?;

    let parameters = (extended && !database.parameters.is_empty()).then(|| java_text::hash_map(&database.parameters));
    let fields = [
        database.name.clone(),
        java_text::escape(database.comment.as_deref().unwrap_or_default()),
        shown(&database.location),
        database.owner.name().into(),
        database.owner.kind().into(),
        parameters.unwrap_or_default(),
    ];
    Ok(Listing::new(
        &["db_name", "comment", "location", "owner_name", "owner_type", "parameters"],
        vec![fields.join("\t")],
    ))
}

fn table(cx: &Context, target: &TableOrPartition, path: &[Ident], style: DescribeStyle) -> Result<Listing> {
    cx.database_or_current(target.table.database.as_ref())?;
    let table = cx.table(&target.table)?;
    let partition = target.partition.as_ref().map(|spec| partition::find(cx, &table, spec)).transpose()?;
    let partition = partition.as_deref();
    if !path.is_empty() {
        return column::describe(&table, partition, path, style);
    }

    let storage = partition.map_or(&table.storage, |partition| partition.storage(&table));
    let mut lines = Vec::new();
    if style == DescribeStyle::Formatted {
        lines.push(heading());
    }
    lines.extend(described_columns(storage).iter().map(column_line));
    if style != DescribeStyle::Formatted {
        lines.extend(table.partition_columns.iter().map(column_line));
    }
    if table.is_partitioned() && cx.settings.get(keys::DISPLAY_PARTITION_COLUMNS_SEPARATELY) {
        lines.extend(["\n# Partition Information".into(), heading()]);
        lines.extend(table.partition_columns.iter().map(column_line));
    }
    match (style, partition) {
        (DescribeStyle::Plain, _) => return Ok(Listing::new(&COLUMNS, lines)),
        (DescribeStyle::Formatted, Some(partition)) => lines.extend(formatted::partition(&table, partition)),
        (DescribeStyle::Formatted, None) => lines.extend(formatted::table(&with_totals(cx, &table))),
        (DescribeStyle::Extended, Some(partition)) => {
            lines.push(format!("\nDetailed Partition Information\t{}\t", partition_record(&table, partition)));
        }
        (DescribeStyle::Extended, None) => {
            lines.push(format!("\nDetailed Table Information\t{}\t", extended::table_record(&with_totals(cx, &table))));
        }
    }
    let describe_constraints =
        if style == DescribeStyle::Formatted { constraints::formatted } else { constraints::extended };
    lines.extend(describe_constraints(cx.metastore, &table));
    Ok(Listing::new(&COLUMNS, lines))
}

fn heading() -> String {
    format!("# {}", padded(&COLUMNS))
}

fn column_line(column: &Column) -> String {
    padded_block(&[&column.name, &column.ty.to_string()], column.comment.as_deref().unwrap_or_default())
}

/// A partitioned table shows the sums of its partitions' statistics.
fn with_totals<'a>(cx: &Context, table: &'a Table) -> Cow<'a, Table> {
    if !table.is_partitioned() {
        return Cow::Borrowed(table);
    }
    let mut totals = table.clone();
    let partitions = || cx.metastore.partitions(table).map(|partition| &partition.parameters);
    for key in BASIC {
        let sum =
            partitions().filter_map(|parameters| statistics::figure(parameters, key)).fold(0, u64::saturating_add);
        statistics::set_figure(&mut totals.parameters, key, sum);
    }
    statistics::set_figure(&mut totals.parameters, "numPartitions", partitions().count() as u64);
    if partitions().all(statistics::are_accurate) {
        statistics::mark_accurate(&mut totals.parameters);
    }
    Cow::Owned(totals)
}
