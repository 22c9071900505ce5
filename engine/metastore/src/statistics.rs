//! The statistics of a table or a partition, and the parameter that says which of them can be trusted.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Column, Parameters};

pub const NUM_FILES: &str = "numFiles";
pub const NUM_ROWS: &str = "numRows";
pub const RAW_DATA_SIZE: &str = "rawDataSize";
pub const TOTAL_SIZE: &str = "totalSize";
pub const BASIC: [&str; 4] = [NUM_FILES, NUM_ROWS, RAW_DATA_SIZE, TOTAL_SIZE];
pub const ACCURATE: &str = "COLUMN_STATS_ACCURATE";

/// What ANALYZE finds out about a column. Each type has only some of these.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ColumnStatistics {
    pub min: Option<String>,
    pub max: Option<String>,
    pub nulls: u64,
    pub distinct: Option<u64>,
    pub average_length: Option<f64>,
    pub max_length: Option<u64>,
    pub trues: Option<u64>,
    pub falses: Option<u64>,
}

pub type ByColumn = BTreeMap<String, ColumnStatistics>;

/// The value of [`ACCURATE`], whose flags are the string `"true"`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Accuracy {
    #[serde(rename = "BASIC_STATS", skip_serializing_if = "Option::is_none")]
    basic: Option<String>,
    #[serde(rename = "COLUMN_STATS", skip_serializing_if = "BTreeMap::is_empty")]
    columns: BTreeMap<String, String>,
}

fn accuracy(parameters: &Parameters) -> Accuracy {
    parameters.get(ACCURATE).and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
}

fn change_accuracy(parameters: &mut Parameters, change: &dyn Fn(&mut Accuracy)) {
    let mut accuracy = accuracy(parameters);
    change(&mut accuracy);
    match serde_json::to_string(&accuracy) {
        Ok(json) if json != "{}" => parameters.insert(ACCURATE.into(), json),
        _ => parameters.remove(ACCURATE),
    };
}

/// One of the [`BASIC`] figures, whether or not it is up to date.
pub fn figure(parameters: &Parameters, key: &str) -> Option<u64> {
    parameters.get(key)?.parse().ok()
}

pub fn set_figure(parameters: &mut Parameters, key: &str, value: u64) {
    parameters.insert(key.into(), value.to_string());
}

/// Whether Hive would trust the row count.
pub fn are_accurate(parameters: &Parameters) -> bool {
    accuracy(parameters).basic.is_some()
}

pub fn mark_accurate(parameters: &mut Parameters) {
    change_accuracy(parameters, &|accuracy| accuracy.basic = Some("true".into()));
}

/// After a change that counted no rows, such as a LOAD.
pub fn mark_stale(parameters: &mut Parameters) {
    parameters.remove(ACCURATE);
}

pub fn accurate_columns(parameters: &Parameters) -> Vec<String> {
    accuracy(parameters).columns.into_keys().collect()
}

/// Replaces the list of columns whose statistics are up to date.
pub fn set_accurate_columns(parameters: &mut Parameters, columns: &[String]) {
    change_accuracy(parameters, &|accuracy| {
        accuracy.columns = columns.iter().map(|name| (name.clone(), "true".into())).collect();
    });
}

/// Keeps what was found of one column, and marks it as up to date.
pub fn record_column(parameters: &mut Parameters, by_column: &mut ByColumn, name: &str, found: ColumnStatistics) {
    by_column.insert(name.into(), found);
    change_accuracy(parameters, &|accuracy| drop(accuracy.columns.insert(name.into(), "true".into())));
}

/// The statistics of a table or a partition that has just been made.
pub fn mark_empty(parameters: &mut Parameters, columns: &[Column]) {
    for key in BASIC {
        set_figure(parameters, key, 0);
    }
    mark_accurate(parameters);
    set_accurate_columns(parameters, &columns.iter().map(|column| column.name.clone()).collect::<Vec<_>>());
}
