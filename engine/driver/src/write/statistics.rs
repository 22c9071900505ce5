//! Hive's StatsTask: what a write does to the statistics of a table or a partition.

use std::collections::BTreeMap;

use skep_metastore::statistics::{self, ColumnStatistics, NUM_FILES, NUM_ROWS, RAW_DATA_SIZE, TOTAL_SIZE};
use skep_metastore::{Column, Parameters};

use skep_types::HiveType;

use super::WrittenFile;

/// How files come to a table.
#[derive(Clone, Copy)]
pub(crate) enum Arrival {
    Insert {
        overwrite: bool,
        counted: Counted,
    },
    NewTable(Counted),
    /// The same rows, in fewer files.
    Merge,
    /// The files are moved unread.
    Load {
        overwrite: bool,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Counted {
    pub rows: u64,
    pub raw_bytes: u64,
}

impl Counted {
    pub fn of(files: &[WrittenFile]) -> Self {
        Self {
            rows: files.iter().map(|file| file.rows).sum(),
            raw_bytes: files.iter().map(|file| file.raw_bytes).sum(),
        }
    }
}

/// The statistics in the record of a table or a partition.
pub(super) struct Record<'a> {
    pub parameters: &'a mut Parameters,
    pub columns: &'a [Column],
    pub column_statistics: &'a mut BTreeMap<String, ColumnStatistics>,
    pub is_new: bool,
}

impl Record<'_> {
    /// `summary` is how many files the directory now holds, and their bytes.
    pub fn update(self, arrival: Arrival, (files, bytes): (u64, u64), gather: bool, now: i64) {
        let Self { parameters, columns, column_statistics, is_new } = self;
        if is_new && gather {
            statistics::mark_empty(parameters, columns);
        }
        parameters.insert("transient_lastDdlTime".into(), now.to_string());
        statistics::set_figure(parameters, NUM_FILES, files);
        statistics::set_figure(parameters, TOTAL_SIZE, bytes);
        let (counted, replaces) = match arrival {
            Arrival::Merge => return,
            Arrival::NewTable(counted) if gather => (counted, true),
            Arrival::Insert { overwrite, counted } if gather && (overwrite || statistics::are_accurate(parameters)) => {
                (counted, overwrite)
            }
            _ => return statistics::mark_stale(parameters),
        };
        for (key, added) in [(NUM_ROWS, counted.rows), (RAW_DATA_SIZE, counted.raw_bytes)] {
            let before = statistics::figure(parameters, key).filter(|_| !replaces).unwrap_or(0);
            statistics::set_figure(parameters, key, before.saturating_add(added));
        }
        statistics::mark_accurate(parameters);

        // Hive gathers column statistics on every INSERT. Here a column is only marked, and DESCRIBE computes them.
        column_statistics.clear();
        let gathers_columns = matches!(arrival, Arrival::Insert { .. }) && columns.iter().all(is_gathered);
        if !gathers_columns {
            statistics::set_accurate_columns(parameters, &[]);
        } else if replaces {
            statistics::set_accurate_columns(parameters, &columns.iter().map(|it| it.name.clone()).collect::<Vec<_>>());
        }
    }
}

/// One column of any other type, and Hive gathers nothing for the rest either.
fn is_gathered(column: &Column) -> bool {
    column.ty.is_primitive() && column.ty != HiveType::Date
}
