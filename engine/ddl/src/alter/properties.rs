//! SET and UNSET TBLPROPERTIES, and UPDATE STATISTICS.

use skep_error::{Error, Result, did_you_mean};
use skep_metastore::statistics::{self, ColumnStatistics, NUM_ROWS, RAW_DATA_SIZE};
use skep_metastore::{Parameters, Table};
use skep_parser::ast::{self, Ident, Properties};

use crate::table::{constraints, unknown_column_hint};
use crate::{Context, failure, partition};

pub fn set(table: &mut Table, properties: &Properties) -> Result<()> {
    let given = |wanted: &str| properties.iter().rfind(|(key, _)| key == wanted).map(|(_, value)| value);
    let is_true = |value: &String| value.eq_ignore_ascii_case("true");
    if given("external").is_some_and(|value| value == "true")
        && table.constraints.iter().any(|constraint| constraint.enabled)
    {
        return Err(constraints::invalid(format!(
            "Table: {} has constraints enabled.Please remove those constraints to change this property.",
            table.full_name()
        )));
    }
    if table.is_transactional() && given("transactional").is_some_and(|value| !is_true(value)) {
        return Err(failure(match given("transactional_properties") {
            Some(_) => "Cannot convert an ACID table to non-ACID",
            None => "Cannot change 'transactional' without 'transactional_properties'",
        }));
    }
    let (was_transactional, had_row_ids) = (table.is_transactional(), table.has_row_ids());
    set_parameters(&mut table.parameters, properties)?;
    if was_transactional && had_row_ids != table.has_row_ids() {
        return Err(failure("Cannot convert a table between ACID and insert-only"));
    }
    // Hive leaves room below the first write id for what was there before.
    if !was_transactional && table.has_row_ids() {
        table.last_write_id = 10_000_000;
    }
    Ok(())
}

/// Figures that a user gives are not trusted.
fn set_parameters(parameters: &mut Parameters, properties: &Properties) -> Result<()> {
    for (key, value) in properties {
        if [NUM_ROWS, RAW_DATA_SIZE].contains(&key.as_str()) {
            value.parse::<i64>().map_err(|_| Error::semantic(format!("AlterTable {key} failed with value {value}")))?;
            statistics::mark_stale(parameters);
        }
        parameters.insert(key.clone(), value.clone());
    }
    Ok(())
}

pub fn unset(table: &mut Table, keys: &[String], if_exists: bool) -> Result<()> {
    if let Some(key) = keys.iter().find(|key| !if_exists && !table.parameters.contains_key(*key)) {
        let message = format!(
            "Please use the following syntax if not sure whether the property existed or not:\n\
             ALTER TABLE tableName UNSET TBLPROPERTIES IF EXISTS (key1, key2, ...)\n \
             The following property {key} does not exist in {}",
            table.name
        );
        return Err(
            Error::coded(10215, message).with_hint(did_you_mean(key, table.parameters.keys().map(String::as_str)))
        );
    }
    if table.is_transactional() && keys.iter().any(|key| key.starts_with("transactional")) {
        return Err(failure("Cannot convert an ACID table to non-ACID"));
    }
    table.parameters.retain(|key, _| !keys.contains(key));
    Ok(())
}

pub fn update_statistics(
    cx: &mut Context,
    table: &Table,
    spec: Option<&ast::PartitionSpec>,
    column: Option<&Ident>,
    values: &Properties,
) -> Result<()> {
    let column =
        column.map(|column| column_statistics(table, column, values).map(|found| (&column.name, found))).transpose()?;
    if let Some((key, _)) =
        values.iter().find(|(key, _)| column.is_none() && ![NUM_ROWS, RAW_DATA_SIZE].contains(&key.as_str()))
    {
        return Err(Error::semantic(format!(
            "AlterTable UpdateStats {key} failed because the only valid keys are {NUM_ROWS} and {RAW_DATA_SIZE}"
        )));
    }
    let update = |parameters: &mut Parameters, by_column: &mut statistics::ByColumn| match &column {
        Some((name, found)) => {
            statistics::record_column(parameters, by_column, name, found.clone());
            Ok(())
        }
        None => set_parameters(parameters, values),
    };
    if spec.is_none() {
        let mut table = table.clone();
        update(&mut table.parameters, &mut table.column_statistics)?;
        return super::save(cx, table);
    }
    for partition in partition::select(cx, table, spec)? {
        let mut partition = (*partition).clone();
        update(&mut partition.parameters, &mut partition.column_statistics)?;
        cx.metastore.put_partition(table, partition);
    }
    Ok(())
}

fn column_statistics(table: &Table, column: &Ident, values: &Properties) -> Result<ColumnStatistics> {
    if table.storage.column_index(&column.name).is_none() {
        let hint = unknown_column_hint(&column.name, &table.storage.columns);
        return Err(Error::semantic("column type not found").about(column.span).with_hint(hint));
    }
    let failed = |message: String| Error::execution("ColumnStatsUpdateTask", 1, message);
    let mut found = ColumnStatistics::default();
    for (key, value) in values {
        let malformed = || failed(format!("For input string: \"{value}\""));
        let count = || value.parse::<u64>().map_err(|_| malformed());
        match key.as_str() {
            "numNulls" => found.nulls = count()?,
            "numDVs" => found.distinct = Some(count()?),
            "lowValue" => found.min = Some(value.clone()),
            "highValue" => found.max = Some(value.clone()),
            "avgColLen" => {
                found.average_length = Some(value.parse().ok().filter(|n: &f64| n.is_finite()).ok_or_else(malformed)?)
            }
            "maxColLen" => found.max_length = Some(count()?),
            "numTrues" => found.trues = Some(count()?),
            "numFalses" => found.falses = Some(count()?),
            _ => return Err(failed("Unknown stat".into())),
        }
    }
    Ok(found)
}
