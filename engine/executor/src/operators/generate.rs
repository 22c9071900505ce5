//! Table functions, alone or as a lateral view.

use skep_error::Result;
use skep_evaluator::{Evaluator, bind_table, cast_arguments};
use skep_functions::{Generated, Table};
use skep_plan::TableCall;
use skep_types::{Batch, NULL_ROW};

use super::{Operator, Setup, position};
use crate::outbox::Outbox;

pub struct Generate {
    arguments: Evaluator,
    function: Table,
    outer: bool,
    output: Vec<Origin>,
    /// What stands beside the rows that the function makes when it is closed.
    last_input: Batch,
}

enum Origin {
    Input(usize),
    Function(usize),
}

impl Generate {
    pub fn new(call: &TableCall, setup: &Setup) -> Result<Self> {
        let function = bind_table(&call.name, &call.arguments, setup.context)?;
        let arguments = setup.evaluator(&cast_arguments(&call.arguments, &function.parameters, setup.context)?)?;
        let origin = |&(id, _): &_| match call.columns.iter().position(|made| *made == id) {
            Some(at) => Origin::Function(at),
            None => Origin::Input(position(setup.input, id)),
        };
        let output = setup.output.iter().map(origin).collect();
        let last_input = Batch::all_null(setup.input.iter().map(|(_, ty)| ty), 1);
        Ok(Self { arguments, function, outer: call.outer, output, last_input })
    }

    fn beside(&self, input: &Batch, made: &Generated) -> Batch {
        let column = |origin: &Origin| match *origin {
            Origin::Input(at) => input.columns[at].gather(&made.sources),
            Origin::Function(at) => made.columns[at].clone(),
        };
        Batch::new(self.output.iter().map(column).collect(), made.sources.len())
    }
}

impl Operator for Generate {
    fn push(&mut self, batch: Batch, _: &mut Outbox) -> Result<Option<Batch>> {
        let mut made = (self.function.kernel)(&self.arguments.evaluate(&batch)?, batch.rows)?;
        if self.outer {
            made = with_null_rows(made, batch.rows as u32);
        }
        self.last_input = batch.slice(batch.rows - 1, 1);
        Ok(Some(self.beside(&batch, &made)))
    }

    fn finish(&mut self, _: &mut Outbox) -> Result<Option<Batch>> {
        let made = self.function.close.take().map(|close| close()).transpose()?;
        Ok(made.map(|made| self.beside(&self.last_input, &made)))
    }
}

/// Adds a row of NULLs for each input row that made none.
fn with_null_rows(made: Generated, input_rows: u32) -> Generated {
    let mut pairs: Vec<(u32, u32)> = Vec::new();
    let mut rows = made.sources.iter().copied().zip(0..).peekable();
    for source in 0..input_rows {
        if rows.peek().is_none_or(|(next, _)| *next != source) {
            pairs.push((source, NULL_ROW));
        }
        pairs.extend(std::iter::from_fn(|| rows.next_if(|(next, _)| *next == source)));
    }
    let (sources, rows): (Vec<u32>, Vec<u32>) = pairs.into_iter().unzip();
    Generated { sources, columns: made.columns.iter().map(|column| column.gather(&rows)).collect() }
}
