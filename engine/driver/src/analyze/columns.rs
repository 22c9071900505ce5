//! Column statistics, from one aggregating query.

use std::collections::BTreeMap;

use skep_error::{Error, Result};
use skep_metastore::statistics::{self, ColumnStatistics};
use skep_metastore::{Column, Table};
use skep_parser::ast::{Ident, TableOrPartition};
use skep_parser::quote::identifier;
use skep_types::HiveType;

use super::Subject;
use crate::execution::Execution;

impl Execution<'_, '_> {
    /// Those that are named, or else all; but only the ones of primitive types.
    pub(super) fn columns_to_analyze(&mut self, table: &Table, names: &[Ident]) -> Result<Vec<Column>> {
        let all = &table.storage.columns;
        let find = |name: &Ident| {
            let error = match table.storage.column_index(&name.name) {
                Some(index) => return Ok(all[index].clone()),
                None if table.partition_columns.iter().any(|column| column.name == name.name) => {
                    let advice = format!("Try removing column '{}' from column list", name.written);
                    Error::coded(30012, format!("Column statistics are not supported for partition columns [{advice}]"))
                }
                None => {
                    let known = all.iter().map(|column| column.name.as_str()).collect::<Vec<_>>().join(", ");
                    Error::coded(
                        10002,
                        format!("Invalid column reference '{}' (possible columns are [{known}])", name.written),
                    )
                }
            };
            Err(error.about(name.span))
        };
        let wanted = if names.is_empty() { all.clone() } else { names.iter().map(find).collect::<Result<_>>()? };
        let (primitive, complex): (Vec<_>, Vec<_>) = wanted.into_iter().partition(|column| column.ty.is_primitive());
        for Column { name, ty, .. } in complex {
            self.log(format!("WARNING: Only primitive type arguments are accepted but {ty} is passed for {name}."));
        }
        if primitive.is_empty() {
            return Err(Error::coded(30009, "Encountered parse error while parsing rewritten query"));
        }
        Ok(primitive)
    }

    /// How many rows the subject has, and the statistics of `columns`.
    pub(super) async fn measure(
        &mut self,
        subject: Subject<'_>,
        columns: &[Column],
    ) -> Result<(u64, BTreeMap<String, ColumnStatistics>)> {
        let aggregates: Vec<_> =
            ["count(*)".to_owned()].into_iter().chain(columns.iter().flat_map(aggregates)).collect();
        let cells = self.aggregate(subject, &aggregates).await?;
        let rows = number(&cells[0]);
        let found = columns
            .iter()
            .zip(cells[1..].as_chunks().0)
            .map(|(column, cells)| (column.name.clone(), read(column, rows, cells)));
        Ok((rows, found.collect()))
    }

    /// Computes the statistics of a column that an INSERT has only marked as gathered.
    pub async fn fill_in_column_statistics(&mut self, target: &TableOrPartition, column: &str) -> Result<()> {
        // DESCRIBE has its own words for what is wrong with the target.
        let Ok((table, spec)) = self.target(target) else { return Ok(()) };
        let partition =
            spec.values(&table).and_then(|values| self.session.metastore().partition(&table, &values).cloned());
        let (parameters, known) = match &partition {
            Some(partition) => (&partition.parameters, &partition.column_statistics),
            None => (&table.parameters, &table.column_statistics),
        };
        let is_marked = statistics::accurate_columns(parameters).iter().any(|name| name == column);
        let is_written = statistics::figure(parameters, statistics::NUM_FILES).is_some_and(|files| files > 0);
        let columns: Vec<_> =
            table.storage.columns.iter().filter(|it| it.name == column && it.ty.is_primitive()).cloned().collect();
        if is_marked && is_written && !known.contains_key(column) && !columns.is_empty() {
            let subject = Subject { table: &table, partition: partition.as_deref() };
            let (_, mut found) = self.measure(subject, &columns).await?;
            self.update_statistics(subject, &mut |_, known| known.append(&mut found));
        }
        Ok(())
    }
}

/// The values, the distinct values, and two figures that depend on the type.
fn aggregates(column: &Column) -> [String; 4] {
    let name = identifier(&column.name);
    let (first, second) = match column.ty {
        HiveType::Boolean => (format!("count(if({name}, 1, NULL))"), format!("count(if(NOT {name}, 1, NULL))")),
        _ if has_length(&column.ty) => (format!("sum(length({name}))"), format!("max(length({name}))")),
        HiveType::Float => (format!("min(double({name}))"), format!("max(double({name}))")),
        HiveType::Timestamp => (format!("min(bigint({name}))"), format!("max(bigint({name}))")),
        _ => (format!("string(min({name}))"), format!("string(max({name}))")),
    };
    [format!("count({name})"), format!("count(DISTINCT {name})"), first, second]
}

fn read(column: &Column, rows: u64, [values, distinct, first, second]: &[Option<String>; 4]) -> ColumnStatistics {
    let counted = ColumnStatistics { nulls: rows - number(values), ..ColumnStatistics::default() };
    let distinct = Some(number(distinct)).filter(|_| column.ty != HiveType::Binary);
    match column.ty {
        HiveType::Boolean => ColumnStatistics { trues: Some(number(first)), falses: Some(number(second)), ..counted },
        _ if has_length(&column.ty) => {
            let average_length = Some(number(first) as f64 / rows.max(1) as f64);
            ColumnStatistics { distinct, average_length, max_length: Some(number(second)), ..counted }
        }
        _ => ColumnStatistics { distinct, min: first.clone(), max: second.clone(), ..counted },
    }
}

fn has_length(ty: &HiveType) -> bool {
    matches!(ty, HiveType::String | HiveType::Varchar(_) | HiveType::Char(_) | HiveType::Binary)
}

fn number(cell: &Option<String>) -> u64 {
    cell.as_ref().and_then(|text| text.parse().ok()).unwrap_or(0)
}
