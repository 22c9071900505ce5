//! A costly expression of one column, computed once for each value while the values are few. Dates and categories are.

use std::collections::BTreeSet;

use skep_error::Result;
use skep_functions::Context;
use skep_plan::{ColumnId, Expr, Op};
use skep_types::{Batch, Column, KeyTable, Layout};

use crate::Evaluator;

/// Smaller batches are computed row by row.
const MIN_ROWS: usize = 256;
const MAX_VALUES: usize = 8192;
/// In one batch. Ten years of dates stay below it.
const MAX_NEW_VALUES: usize = 3072;
const MAX_RESULT_BYTES: usize = 1 << 20;

pub struct Remembered {
    evaluator: Evaluator,
    /// The values so far. `None` once they have proved to be many.
    values: Option<KeyTable>,
    /// One for each of those values.
    results: Column,
}

/// The one column that `expr` reads, if it is worth remembering its results.
pub fn only_input<'a>(expr: &'a Expr, context: &Context) -> Option<&'a Expr> {
    let is_costly = match &expr.op {
        Op::Call { name, .. } => name.starts_with(char::is_alphabetic),
        Op::Cast => [&expr.ty, &expr.arguments[0].ty].iter().any(|ty| ty.layout() == Layout::Bytes),
        _ => false,
    };
    let mut columns = BTreeSet::new();
    is_costly.then(|| expr.add_columns_to(&mut columns))?;
    if columns.len() != 1 || expr.is_volatile() || expr.calls_script(context) {
        return None;
    }
    let mut input = expr;
    while input.as_column().is_none() {
        input = input.arguments.iter().find(|argument| argument.contains(&|inner| inner.as_column().is_some()))?;
    }
    matches!(input.ty.layout(), Layout::Long | Layout::Bytes).then_some(input)
}

impl Remembered {
    /// `input` is the [`only_input`] of `expr`.
    pub fn new(expr: &Expr, input: &Expr, context: &Context) -> Result<Self> {
        let ids: Vec<ColumnId> = input.as_column().into_iter().collect();
        let evaluator = Evaluator::build(&mut [expr].into_iter(), &ids, context, false)?;
        Ok(Self { evaluator, values: Some(KeyTable::new([&input.ty])), results: Column::all_null(&expr.ty, 0) })
    }

    pub fn evaluate(&mut self, input: &Column) -> Result<Column> {
        let batch = Batch::new(vec![input.clone()], input.len());
        let Some(values) = self.values.as_mut().filter(|_| batch.rows >= MIN_ROWS) else {
            return self.evaluator.evaluate_one(&batch);
        };
        let (ids, new_rows) = values.insert(&batch.columns, batch.rows);
        let are_many = values.len() > MAX_VALUES || new_rows.len() > MAX_NEW_VALUES;
        if are_many || !new_rows.is_empty() && self.results.byte_size() > MAX_RESULT_BYTES {
            self.values = None;
            return self.evaluator.evaluate_one(&batch);
        }
        if !new_rows.is_empty() {
            self.results = Column::concat(&[&self.results, &self.evaluator.evaluate_one(&batch.gather(&new_rows))?]);
        }
        Ok(self.results.gather(&ids))
    }
}
