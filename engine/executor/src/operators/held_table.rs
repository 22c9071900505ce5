//! The side of a join that is held in memory, indexed by key.

use skep_error::Result;
use skep_evaluator::Evaluator;
use skep_functions::Context;
use skep_plan::operator::Join;
use skep_types::{Batch, Column, KeyTable, NULL_ROW};

use super::grouping::rows_by_class;
use super::{concat, ids};

pub struct HeldTable {
    pub batch: Batch,
    pub keys: Batch,
    table: KeyTable,
    /// The rows of each key, and where each key's start.
    rows: Vec<u32>,
    starts: Vec<u32>,
}

impl HeldTable {
    pub fn new(join: &Join, batches: Vec<Batch>, context: &Context) -> Result<Self> {
        let batch = concat(&batches, &join.held_schema);
        drop(batches);
        let exprs = || join.keys.iter().map(|key| &key.held);
        let keys = Batch::new(Evaluator::new(exprs(), &ids(&join.held_schema), context)?.evaluate(&batch)?, batch.rows);
        let mut table = KeyTable::new(exprs().map(|expr| &expr.ty));
        let (mut classes, _) = table.insert(&keys.columns, keys.rows);
        // A NULL matches nothing, so its key is left with no rows.
        for (column, _) in keys.columns.iter().zip(&join.keys).filter(|(_, key)| !key.null_safe) {
            (!&column.validity()).set_indices().for_each(|row| classes[row] = NULL_ROW);
        }
        let (rows, starts) = rows_by_class(&classes, table.len());
        Ok(Self { batch, keys, table, rows, starts })
    }

    /// For each row, what [`matches`](Self::matches) takes.
    pub fn find(&self, keys: &[Column], rows: usize) -> Vec<u32> {
        self.table.find(keys, rows)
    }

    #[inline]
    pub fn matches(&self, found: u32) -> &[u32] {
        if found == NULL_ROW {
            return &[];
        }
        &self.rows[self.starts[found as usize] as usize..self.starts[found as usize + 1] as usize]
    }
}
