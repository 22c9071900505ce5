//! Window functions, over rows that arrive sorted by partition and then by order.

mod aggregate;
mod frames;

use std::ops::Range;

use skep_error::Result;
use skep_evaluator::Evaluator;
use skep_functions::Context;
use skep_plan::operator::Schema;
use skep_plan::{ColumnId, WindowCall, WindowFunction};
use skep_types::{Batch, Column, Direction, NULL_ROW};

use super::grouping::{run_starts, runs};
use super::{Operator, Setup, ids, position};
use crate::outbox::Outbox;
use frames::Layout;

/// Whole partitions are computed once this many rows are waiting.
const CHUNK_ROWS: usize = 1 << 16;
/// For a row's partition, peers, frame and partial results.
const WORKING_BYTES_PER_ROW: usize = 64;

pub struct Window {
    schema: Schema,
    context: Context,
    partition_by: Vec<usize>,
    order_by: Vec<(usize, Direction)>,
    calls: Vec<WindowCall>,
    waiting: Vec<Batch>,
    waiting_rows: usize,
    waiting_bytes: usize,
}

impl Window {
    pub fn new(
        partition_by: &[ColumnId],
        order_by: &[(ColumnId, Direction)],
        calls: &[WindowCall],
        setup: &Setup,
    ) -> Self {
        Self {
            schema: setup.input.clone(),
            context: setup.context.clone(),
            partition_by: partition_by.iter().map(|&id| position(setup.input, id)).collect(),
            order_by: order_by.iter().map(|&(id, direction)| (position(setup.input, id), direction)).collect(),
            calls: calls.to_vec(),
            waiting: Vec::new(),
            waiting_rows: 0,
            waiting_bytes: 0,
        }
    }

    fn compute_waiting(&mut self) -> Result<Option<Batch>> {
        if self.waiting.is_empty() {
            return Ok(None);
        }
        let mut batch = Batch::concat(&std::mem::take(&mut self.waiting));
        (self.waiting_rows, self.waiting_bytes) = (0, 0);
        let order: Vec<usize> = self.order_by.iter().map(|&(at, _)| at).collect();
        let partition_starts = run_starts(&batch.project(&self.partition_by).columns, batch.rows);
        let peer_starts = &partition_starts | &run_starts(&batch.project(&order).columns, batch.rows);
        let layout = Layout {
            partitions: runs(&partition_starts),
            peers: runs(&peer_starts),
            key: self.order_by.first().map(|&(at, direction)| (&batch.columns[at], &self.schema[at].1, direction)),
        };
        let results: Vec<Column> =
            self.calls.iter().map(|call| self.compute(call, &batch, &layout)).collect::<Result<_>>()?;
        batch.columns.extend(results);
        Ok(Some(batch))
    }

    fn compute(&self, call: &WindowCall, batch: &Batch, layout: &Layout) -> Result<Column> {
        let arguments = || Evaluator::new(&call.arguments, &ids(&self.schema), &self.context)?.evaluate(batch);
        // Each row's place in its partition, its peers' places, and the partition's size.
        let places =
            (0..).zip(layout.partitions.iter().zip(&layout.peers)).map(|(row, (partition, peers)): (u32, _)| {
                let place = |row: u32| i64::from(row - partition.start);
                (place(row), place(peers.start)..place(peers.end), place(partition.end))
            });
        Ok(match &call.function {
            WindowFunction::RowNumber => places.map(|(row, ..)| Some(row + 1)).collect(),
            WindowFunction::Rank => places.map(|(_, peers, _)| Some(peers.start + 1)).collect(),
            WindowFunction::DenseRank => {
                let mut rank = 0;
                let next = |(row, peers, _): (i64, Range<i64>, i64)| {
                    rank = if row == 0 { 1 } else { rank + i64::from(row == peers.start) };
                    Some(rank)
                };
                places.map(next).collect()
            }
            WindowFunction::PercentRank => {
                places.map(|(_, peers, size)| Some(peers.start as f64 / (size - 1).max(1) as f64)).collect()
            }
            WindowFunction::CumeDist => places.map(|(_, peers, size)| Some(peers.end as f64 / size as f64)).collect(),
            &WindowFunction::Ntile(tiles) => places.map(|(row, _, size)| Some(tile(row, size, tiles.into()))).collect(),
            &WindowFunction::Shift(by) => {
                let source = |(row, partition): (i64, &Range<u32>)| match u32::try_from(row.saturating_add(by)) {
                    Ok(shifted) if partition.contains(&shifted) => shifted,
                    _ => (batch.rows as i64 + row) as u32,
                };
                let values_then_defaults = Column::concat(&arguments()?.iter().collect::<Vec<_>>());
                values_then_defaults.gather(&(0..).zip(&layout.partitions).map(source).collect::<Vec<_>>())
            }
            &WindowFunction::FirstValue { skip_nulls } => {
                edge_values(&arguments()?[0], &layout.frames(call.frame), skip_nulls, <[u32]>::first)
            }
            &WindowFunction::LastValue { skip_nulls } => {
                edge_values(&arguments()?[0], &layout.frames(call.frame), skip_nulls, <[u32]>::last)
            }
            WindowFunction::Aggregate { name, distinct } => {
                let function = skep_evaluator::bind_aggregate(name, &call.arguments, &self.context)?;
                let arguments = skep_evaluator::cast_arguments(&call.arguments, &function.parameters, &self.context)?;
                let arguments = Evaluator::new(&arguments, &ids(&self.schema), &self.context)?.evaluate(batch)?;
                aggregate::over_frames(
                    function,
                    *distinct,
                    &Batch::new(arguments, batch.rows),
                    &layout.frames(call.frame),
                )?
            }
        })
    }
}

impl Operator for Window {
    fn push(&mut self, mut batch: Batch, _: &mut Outbox) -> Result<Option<Batch>> {
        let mut computed = None;
        if self.waiting_rows >= CHUNK_ROWS
            && let Some(start) = run_starts(&batch.project(&self.partition_by).columns, batch.rows).set_indices().nth(1)
        {
            self.waiting.push(batch.slice(0, start));
            computed = self.compute_waiting()?;
            batch = batch.slice(start, batch.rows - start);
        }
        self.waiting_rows += batch.rows;
        self.waiting_bytes = self.waiting_bytes.saturating_add(batch.byte_size());
        self.waiting.push(batch);
        Ok(computed)
    }

    fn finish(&mut self, _: &mut Outbox) -> Result<Option<Batch>> {
        self.compute_waiting()
    }

    fn held_bytes(&self) -> usize {
        let working = self.waiting_rows.saturating_mul(WORKING_BYTES_PER_ROW + 16 * self.calls.len());
        self.waiting_bytes.saturating_add(working)
    }
}

/// The first tiles get one row more, when the rows do not divide evenly.
fn tile(row: i64, size: i64, tiles: i64) -> i64 {
    let (small, large_tiles) = (size / tiles, size % tiles);
    let in_large = large_tiles * (small + 1);
    1 + if row < in_large { row / (small + 1) } else { large_tiles + (row - in_large) / small }
}

fn edge_values(values: &Column, frames: &[Range<u32>], skip_nulls: bool, edge: fn(&[u32]) -> Option<&u32>) -> Column {
    let candidates: Vec<u32> =
        (0..values.len() as u32).filter(|&row| !(skip_nulls && values.is_null(row as usize))).collect();
    let at =
        |row: u32| if skip_nulls { candidates.partition_point(|&candidate| candidate < row) } else { row as usize };
    let source = |frame: &Range<u32>| edge(&candidates[at(frame.start)..at(frame.end)]).copied().unwrap_or(NULL_ROW);
    values.gather(&frames.iter().map(source).collect::<Vec<_>>())
}
