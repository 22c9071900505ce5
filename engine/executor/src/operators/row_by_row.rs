//! The operators that hold no rows.

use skep_error::Result;
use skep_evaluator::Evaluator;
use skep_types::Batch;

use super::Operator;
use crate::outbox::Outbox;

/// TableScan and Union, which are there to be counted.
pub struct Forward;

impl Operator for Forward {
    fn push(&mut self, batch: Batch, _: &mut Outbox) -> Result<Option<Batch>> {
        Ok(Some(batch))
    }
}

pub struct Filter {
    pub predicate: Evaluator,
    /// The positions of the columns that are still needed afterwards.
    pub output: Vec<usize>,
}

impl Operator for Filter {
    fn push(&mut self, batch: Batch, _: &mut Outbox) -> Result<Option<Batch>> {
        Ok(Some(batch.project(&self.output).filter(&self.predicate.evaluate_one(&batch)?.trues())))
    }
}

pub struct Select(pub Evaluator);

impl Operator for Select {
    fn push(&mut self, batch: Batch, _: &mut Outbox) -> Result<Option<Batch>> {
        Ok(Some(Batch::new(self.0.evaluate(&batch)?, batch.rows)))
    }
}

pub struct Limit {
    pub skip: u64,
    pub left: u64,
}

impl Operator for Limit {
    fn push(&mut self, batch: Batch, _: &mut Outbox) -> Result<Option<Batch>> {
        Ok(Some(batch.limit(&mut self.skip, &mut self.left)))
    }

    fn is_satisfied(&self) -> bool {
        self.left == 0
    }
}
