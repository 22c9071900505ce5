//! The running form of each of the plan's operators.

mod file_output;
mod generate;
mod group_by;
mod grouping;
mod held_table;
mod join;
mod key_index;
mod reduce_output;
mod row_by_row;
mod script;
mod spill_order;
mod user_program;
mod window;

use std::rc::Rc;

use skep_error::Result;
use skep_evaluator::Evaluator;
use skep_functions::Context;
use skep_plan::operator::{Destination, OperatorKind, Schema};
use skep_plan::task::TaskSpec;
use skep_plan::{ColumnId, Expr};
use skep_types::{Batch, Column, Direction, sorted_rows};

pub use held_table::HeldTable;

use crate::outbox::Outbox;

/// After any call that returns a batch, `more` is called until it returns none. Batches that go in have some rows and
/// no more than `BATCH_ROWS`; those that come out may have any number.
pub trait Operator {
    fn push(&mut self, batch: Batch, outbox: &mut Outbox) -> Result<Option<Batch>>;

    fn more(&mut self) -> Result<Option<Batch>> {
        Ok(None)
    }

    /// The input has ended.
    fn finish(&mut self, _outbox: &mut Outbox) -> Result<Option<Batch>> {
        Ok(None)
    }

    /// Roughly the memory that it needs for what it has been given, the copies that finishing takes included.
    fn held_bytes(&self) -> usize {
        0
    }

    /// It will emit nothing more, whatever is pushed.
    fn is_satisfied(&self) -> bool {
        false
    }
}

/// What an operator is built from, besides its own part of the plan.
pub struct Setup<'a> {
    pub spec: &'a TaskSpec,
    pub context: &'a Context,
    pub input: &'a Schema,
    pub output: &'a Schema,
}

impl Setup<'_> {
    /// Over the operator's input.
    fn evaluator<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> Result<Evaluator> {
        Evaluator::new(exprs, &ids(self.input), self.context)
    }
}

/// `held` has the tables of this and later joins.
pub fn build(
    kind: &OperatorKind,
    setup: &Setup,
    held: &mut std::slice::Iter<Rc<HeldTable>>,
) -> Result<Box<dyn Operator>> {
    Ok(match kind {
        OperatorKind::TableScan { .. } | OperatorKind::Union => Box::new(row_by_row::Forward),
        OperatorKind::Filter { predicate } => {
            let output = setup.output.iter().map(|&(id, _)| position(setup.input, id)).collect();
            Box::new(row_by_row::Filter { predicate: setup.evaluator([predicate])?, output })
        }
        OperatorKind::Select { expressions } => Box::new(row_by_row::Select(setup.evaluator(expressions)?)),
        &OperatorKind::Limit { offset, count } => Box::new(row_by_row::Limit { skip: offset, left: count }),
        OperatorKind::GroupBy(plan) => Box::new(group_by::GroupBy::new(plan, setup)?),
        OperatorKind::ReduceOutput(plan) => Box::new(reduce_output::ReduceOutput::new(plan, setup)?),
        OperatorKind::Join(plan) => {
            Box::new(join::Join::new(plan, held.next().expect("each join has a table").clone(), setup)?)
        }
        OperatorKind::Window { partition_by, order_by, calls } => {
            Box::new(window::Window::new(partition_by, order_by, calls, setup))
        }
        OperatorKind::Script(call) => Box::new(script::Script::new(call, setup)?),
        OperatorKind::Generate { call, .. } => Box::new(generate::Generate::new(call, setup)?),
        &OperatorKind::FileOutput(Destination::Scratch(id) | Destination::HashTable(id)) => {
            Box::new(file_output::ScratchOutput::new(id))
        }
        OperatorKind::FileOutput(Destination::Files { sink, layout }) => {
            Box::new(file_output::FileOutput::new(*sink, layout, setup)?)
        }
    })
}

fn ids(schema: &Schema) -> Vec<ColumnId> {
    schema.iter().map(|(id, _)| *id).collect()
}

fn position(schema: &Schema, id: ColumnId) -> usize {
    schema.iter().position(|(column, _)| *column == id).expect("the plan supplies each column that it reads")
}

/// The order of a batch's rows by some of its columns.
pub fn sort_order(batch: &Batch, schema: &Schema, keys: &[(ColumnId, Direction)]) -> Vec<u32> {
    let keys: Vec<(&Column, Direction)> =
        keys.iter().map(|&(id, direction)| (&batch.columns[position(schema, id)], direction)).collect();
    sorted_rows(&keys, batch.rows)
}

/// Like [`Batch::concat`], but there may be no batches.
pub fn concat(batches: &[Batch], schema: &Schema) -> Batch {
    if batches.is_empty() { Batch::all_null(schema.iter().map(|(_, ty)| ty), 0) } else { Batch::concat(batches) }
}
