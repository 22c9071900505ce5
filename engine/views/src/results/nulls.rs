//! "Why is this NULL?" for one cell of a kept result.

use std::rc::Rc;

use skep_driver::{NullOrigin, Planned, Session};
use skep_error::Result;
use skep_protocol::{NullCause, SourceLine};
use skep_types::{Batch, Value};

use super::Kept;
use crate::files::location;

/// All that tracing a cell needs, so that the result is not borrowed meanwhile.
pub struct NullCell {
    planned: Rc<Planned>,
    values: Vec<Value>,
    column: usize,
    /// How many rows before this one, in the order that they were returned, have the same values.
    twins: u64,
}

impl Kept {
    /// `None` unless a query returned the row.
    pub fn null_cell(&self, shown_row: u32, column: u32) -> Option<NullCell> {
        let (own_batch, own_row) = self.rows(shown_row..shown_row.saturating_add(1)).next()?;
        let values: Vec<Value> = own_batch.columns.iter().map(|column| column.value(own_row)).collect();
        let column = Some(column as usize).filter(|&column| values.get(column).is_some_and(Value::is_null))?;
        let is_twin = |&(batch, row): &(&Batch, usize)| {
            batch.columns[column].is_null(row)
                && batch.columns.iter().zip(&values).all(|(it, value)| it.value(row) == *value)
        };
        let rows = self.batches.iter().flat_map(|batch| (0..batch.rows).map(move |row| (batch, row)));
        let earlier = rows.take_while(|&(batch, row)| !(std::ptr::eq(batch, own_batch) && row == own_row));
        let twins = earlier.filter(is_twin).count() as u64;
        Some(NullCell { planned: self.planned.clone()?, values, column, twins })
    }
}

impl NullCell {
    pub async fn trace(self, session: &Session) -> Result<NullCause> {
        let NullOrigin { finding, line } =
            session.trace_null(&self.planned.plan, &self.values, self.column, self.twins).await?;
        let line = line.map(|line| SourceLine {
            file: location(&line.file),
            number: line.number,
            bytes: line.bytes,
            alike: line.alike,
        });
        Ok(NullCause { cause: finding.cause, fix: finding.fix, line })
    }
}
