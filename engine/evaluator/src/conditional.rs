//! AND, OR, CASE and COALESCE, which compute each argument only for the rows that still need it.

use std::collections::BTreeSet;

use arrow_buffer::{BooleanBuffer, NullBuffer};
use skep_error::Result;
use skep_functions::Context;
use skep_plan::{ColumnId, Expr, Op};
use skep_types::{Batch, Column, HiveType, NULL_ROW, set_rows};

use crate::Evaluator;

/// An argument that can be computed for some rows alone.
struct Branch {
    evaluator: Evaluator,
    /// The positions of the input columns that it reads.
    reads: Vec<usize>,
    /// It calls no function, so it is quick and cannot fail.
    is_plain: bool,
}

impl Branch {
    fn all(exprs: &[Expr], input: &[ColumnId], context: &Context) -> Result<Vec<Self>> {
        let new = |(index, expr): (u64, &Expr)| {
            let mut columns = BTreeSet::new();
            expr.add_columns_to(&mut columns);
            let (reads, ids): (Vec<usize>, Vec<ColumnId>) =
                input.iter().enumerate().filter(|(_, id)| columns.contains(id)).unzip();
            let context = Context { seed: context.seed ^ index << 32, ..context.clone() };
            let is_plain = !expr.contains(&|expr| matches!(expr.op, Op::Call { .. }));
            Ok(Self { evaluator: Evaluator::new([expr], &ids, &context)?, reads, is_plain })
        };
        (0..).zip(exprs).map(new).collect()
    }

    /// One value for each of `rows`, which ascend.
    fn evaluate(&mut self, batch: &Batch, rows: &[u32]) -> Result<Column> {
        let input = batch.project(&self.reads);
        self.evaluator.evaluate_one(&if rows.len() == batch.rows { input } else { input.gather(rows) })
    }

    /// For a condition: a value for every row, of which only the `wanted` are right.
    fn test(&mut self, batch: &Batch, wanted: &BooleanBuffer) -> Result<Column> {
        let count = wanted.count_set_bits();
        if count == batch.rows || self.is_plain && count > batch.rows / 4 {
            return self.evaluator.evaluate_one(&batch.project(&self.reads));
        }
        let rows = set_rows(wanted);
        let spread = |bits: &BooleanBuffer| {
            let mut words = vec![0_u64; batch.rows.div_ceil(64)];
            set_rows(bits)
                .into_iter()
                .map(|at| rows[at as usize])
                .for_each(|row| words[row as usize / 64] |= 1 << (row % 64));
            BooleanBuffer::new(words.into(), 0, batch.rows)
        };
        let column = self.evaluate(batch, &rows)?;
        let nulls = column.nulls.as_ref().map(|nulls| spread(nulls.inner()).into());
        Ok(Column::from(spread(column.booleans())).with_nulls(nulls.as_ref()))
    }
}

pub struct Connective {
    is_or: bool,
    terms: Vec<Branch>,
}

impl Connective {
    pub fn new(expr: &Expr, input: &[ColumnId], context: &Context) -> Result<Self> {
        Ok(Self { is_or: expr.op == Op::Or, terms: Branch::all(&expr.arguments, input, context)? })
    }

    pub fn evaluate(&mut self, batch: &Batch) -> Result<Column> {
        // A row is settled by its first TRUE under OR, or FALSE under AND. Otherwise any NULL makes it NULL.
        let (mut open, mut nulls) = (BooleanBuffer::new_set(batch.rows), None);
        for term in &mut self.terms {
            let column = term.test(batch, &open)?;
            open &= &match (self.is_or, &column.nulls) {
                (true, _) => !&column.trues(),
                (false, Some(nulls)) => column.booleans() | &!nulls.inner(),
                (false, None) => column.booleans().clone(),
            };
            nulls = NullBuffer::union(nulls.as_ref(), column.nulls.as_ref());
            if open.count_set_bits() == 0 {
                break;
            }
        }
        let nulls = nulls.map(|nulls| (&!&open | nulls.inner()).into());
        Ok(Column::from(if self.is_or { !&open } else { open }).with_nulls(nulls.as_ref()))
    }
}

pub struct Choice {
    is_coalesce: bool,
    branches: Vec<Branch>,
    ty: HiveType,
}

impl Choice {
    pub fn new(expr: &Expr, input: &[ColumnId], context: &Context) -> Result<Self> {
        let branches = Branch::all(&expr.arguments, input, context)?;
        Ok(Self { is_coalesce: expr.op == Op::Coalesce, branches, ty: expr.ty.clone() })
    }

    pub fn evaluate(&mut self, batch: &Batch) -> Result<Column> {
        // The results, end to end, and where among them each row's is.
        let mut parts = vec![Column::all_null(&self.ty, 0)];
        let mut sources = vec![NULL_ROW; batch.rows];
        let mut length = 0;
        let mut open = BooleanBuffer::new_set(batch.rows);
        for branch in self.branches.chunks_mut(if self.is_coalesce { 1 } else { 2 }) {
            let rows = match branch {
                [condition, _] => set_rows(&(&condition.test(batch, &open)?.trues() & &open)),
                _ => set_rows(&open),
            };
            if rows.is_empty() {
                continue;
            }
            let part = branch[branch.len() - 1].evaluate(batch, &rows)?;
            let is_answer = |at: &usize| !(self.is_coalesce && part.is_null(*at));
            if rows.len() == batch.rows && (!self.is_coalesce || part.nulls.is_none()) {
                return Ok(part);
            }
            (0..rows.len()).filter(is_answer).for_each(|at| sources[rows[at] as usize] = (length + at) as u32);
            length += part.len();
            parts.push(part);
            open = BooleanBuffer::collect_bool(batch.rows, |row| sources[row] == NULL_ROW);
            if open.count_set_bits() == 0 {
                break;
            }
        }
        Ok(Column::concat(&parts.iter().collect::<Vec<_>>()).gather(&sources))
    }
}
