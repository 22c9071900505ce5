//! The side of a join that is held in memory, indexed by key.

use skep_error::Result;
use skep_evaluator::Evaluator;
use skep_functions::Context;
use skep_plan::operator::Join;
use skep_types::{Batch, Column, Data, Direction, KeyTable, Layout, NULL_ROW, sorted_rows};

use super::grouping::{first_where, rows_by_class, run_starts};
use super::{concat, ids};

/// An integer key is its own index if that wastes no more than this many slots for each row, or these few in all.
const MAX_SLOTS_PER_ROW: u64 = 64;
const FEW_SLOTS: u64 = 1 << 18;
const MAX_SLOTS: u64 = 1 << 24;

pub struct HeldTable {
    pub batch: Batch,
    pub keys: Batch,
    index: Index,
    /// The rows of each key, and where each key's start.
    rows: Vec<u32>,
    starts: Vec<u32>,
}

/// Numbers the keys.
enum Index {
    Hash(KeyTable),
    Dense {
        first: i64,
        count: u64,
    },
    /// The distinct keys in order, as structs.
    Sorted(Column),
}

impl Index {
    fn dense(join: &Join, keys: &Batch) -> Option<Self> {
        let [key] = &join.keys[..] else { return None };
        if key.null_safe || key.held.ty.layout() != Layout::Long {
            return None;
        }
        let values = keys.columns[0].longs();
        let (first, last) = (*values.iter().min()?, *values.iter().max()?);
        let span = last.abs_diff(first);
        (span < (keys.rows as u64 * MAX_SLOTS_PER_ROW).clamp(FEW_SLOTS, MAX_SLOTS))
            .then(|| Self::Dense { first, count: span + 1 })
    }

    fn find(&self, keys: &[Column], rows: usize) -> Vec<u32> {
        match *self {
            Self::Hash(ref table) => table.find(keys, rows),
            Self::Sorted(ref distinct) => merge(distinct, &as_struct(keys)),
            Self::Dense { first, count } => {
                let slot = |key: &i64| {
                    Some(key.wrapping_sub(first) as u64)
                        .filter(|&slot| slot < count)
                        .map_or(NULL_ROW, |slot| slot as u32)
                };
                let mut slots: Vec<u32> = keys[0].longs().iter().map(slot).collect();
                clear_nulls(&keys[0], &mut slots);
                slots
            }
        }
    }
}

fn as_struct(keys: &[Column]) -> Column {
    Column::new(Data::Struct(keys.to_vec()), None)
}

/// Walks both lists together. It searches only where `keys` steps back, as it does at the start of another file.
fn merge(distinct: &Column, keys: &Column) -> Vec<u32> {
    let mut at = 0;
    let find = |row| {
        let order = |at| distinct.compare_rows(at, keys, row);
        if row == 0 || keys.compare_rows(row, keys, row - 1).is_lt() {
            at = first_where(0..distinct.len(), |at| order(at).is_ge());
        }
        at = (at..distinct.len()).find(|&at| order(at).is_ge()).unwrap_or(distinct.len());
        if at < distinct.len() && order(at).is_eq() { at as u32 } else { NULL_ROW }
    };
    (0..keys.len()).map(find).collect()
}

/// A NULL matches nothing.
fn clear_nulls(key: &Column, classes: &mut [u32]) {
    if let Some(nulls) = &key.nulls {
        (!nulls.inner()).set_indices().for_each(|row| classes[row] = NULL_ROW);
    }
}

impl HeldTable {
    pub fn new(join: &Join, batches: Vec<Batch>, context: &Context) -> Result<Self> {
        let batch = concat(&batches, &join.held_schema);
        drop(batches);
        let exprs = || join.keys.iter().map(|key| &key.held);
        let keys = Batch::new(Evaluator::new(exprs(), &ids(&join.held_schema), context)?.evaluate(&batch)?, batch.rows);
        let (mut classes, count, index) = match Index::dense(join, &keys) {
            _ if join.by_bucket.is_some_and(|by_bucket| by_bucket.merges) => {
                // The bucket may be several sorted files.
                let ascending: Vec<_> = keys.columns.iter().map(|key| (key, Direction::ASCENDING)).collect();
                let sorted = keys.gather(&sorted_rows(&ascending, keys.rows));
                let distinct = sorted.filter(&run_starts(&sorted.columns, sorted.rows));
                let index = Index::Sorted(as_struct(&distinct.columns));
                (index.find(&keys.columns, keys.rows), distinct.rows, index)
            }
            Some(index @ Index::Dense { count, .. }) => (index.find(&keys.columns, keys.rows), count as usize, index),
            _ => {
                let mut table = KeyTable::new(exprs().map(|expr| &expr.ty));
                (table.insert(&keys.columns, keys.rows).0, table.len(), Index::Hash(table))
            }
        };
        for (column, _) in keys.columns.iter().zip(&join.keys).filter(|(_, key)| !key.null_safe) {
            clear_nulls(column, &mut classes);
        }
        let (rows, starts) = rows_by_class(&classes, count);
        Ok(Self { batch, keys, index, rows, starts })
    }

    /// For each row, what [`matches`](Self::matches) takes.
    pub fn find(&self, keys: &[Column], rows: usize) -> Vec<u32> {
        self.index.find(keys, rows)
    }

    #[inline]
    pub fn matches(&self, found: u32) -> &[u32] {
        if found == NULL_ROW {
            return &[];
        }
        &self.rows[self.starts[found as usize] as usize..self.starts[found as usize + 1] as usize]
    }
}
