//! The side of a join that is held in memory, indexed by key.

use skep_error::Result;
use skep_evaluator::Evaluator;
use skep_functions::Context;
use skep_plan::operator::Join;
use skep_types::{Batch, Column, NULL_ROW};

use super::grouping::rows_by_class;
use super::key_index::{Hits, KeyIndex, clear_nulls};
use super::{concat, ids};

pub struct HeldTable {
    pub batch: Batch,
    pub keys: Batch,
    /// The least and the greatest of each key that is an integer.
    pub key_ends: Vec<Option<(i64, i64)>>,
    index: KeyIndex,
    /// The keys in which a NULL matches nothing.
    strict_keys: Vec<usize>,
    /// The rows of each key, and where each key's start. Both are empty if the join asks only whether a key is there.
    rows: Vec<u32>,
    starts: Vec<u32>,
    /// No key has more than one row that matters.
    pub is_unique: bool,
    pub byte_size: usize,
}

impl HeldTable {
    pub fn new(join: &Join, batches: Vec<Batch>, context: &Context) -> Result<Self> {
        let batch = concat(&batches, &join.held_schema);
        drop(batches);
        let exprs = join.keys.iter().map(|key| &key.held);
        let keys = Batch::new(Evaluator::new(exprs, &ids(&join.held_schema), context)?.evaluate(&batch)?, batch.rows);
        let strict_keys: Vec<usize> = (0..join.keys.len()).filter(|&at| !join.keys[at].null_safe).collect();
        let key_ends: Vec<_> = keys.columns.iter().map(Column::long_ends).collect();
        let (index, classes) = KeyIndex::new(join, &keys, &key_ends);
        let (mut rows, mut starts) = (Vec::new(), Vec::new());
        if join.kind.emits_right() || join.residual.is_some() {
            let mut classes = classes.unwrap_or_else(|| index.classes(&keys));
            strict_keys.iter().for_each(|&at| clear_nulls(&keys.columns[at], &mut classes));
            (rows, starts) = rows_by_class(&classes, index.class_count());
        }
        let is_unique = starts.windows(2).all(|ends| ends[1] - ends[0] <= 1);
        let byte_size = batch.byte_size() + index.byte_size() + 4 * (rows.len() + starts.len());
        Ok(Self { batch, keys, key_ends, index, strict_keys, rows, starts, is_unique, byte_size })
    }

    /// The rows of `keys` that have a match.
    pub fn find(&self, keys: &Batch) -> Hits {
        self.index.find(keys, Column::any_null(&keys.project(&self.strict_keys).columns))
    }

    #[inline]
    pub fn matches(&self, class: u32) -> &[u32] {
        &self.rows[self.starts[class as usize] as usize..self.starts[class as usize + 1] as usize]
    }

    /// Turns each class into its first row, if there are rows.
    pub fn first_matches(&self, mut classes: Vec<u32>) -> Vec<u32> {
        if self.starts.len() == self.rows.len() + 1 && self.is_unique {
            classes.iter_mut().for_each(|class| *class = self.rows[*class as usize]);
        } else {
            let first = |class: u32| self.starts.get(class as usize).map_or(NULL_ROW, |&at| self.rows[at as usize]);
            classes.iter_mut().for_each(|class| *class = first(*class));
        }
        classes
    }
}
