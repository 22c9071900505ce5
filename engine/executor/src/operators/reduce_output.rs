//! The map side of a shuffle: decides which reducer gets each row.

use std::collections::BTreeMap;

use skep_error::Result;
use skep_evaluator::Evaluator;
use skep_java::Random;
use skep_plan::operator::{self as plan, Partitioning, Schema};
use skep_plan::task::{Channel, Routing};
use skep_types::hash::{RowHash, bucket_of};
use skep_types::{BATCH_ROWS, Batch, Column, Direction, sorted_rows};

use super::grouping::{run_starts, runs, split_by_class};
use super::{Operator, Setup, concat, position, sort_order, spill_order};
use crate::outbox::{Outbox, Stream};

/// Up to this many rows from one mapper, ties leave in the order that Hadoop's sort gives them.
const TIE_ORDER_ROWS: usize = 10_000;
/// Above this, keeping only the top rows saves too little to pay for sorting them twice.
const MAX_TOP: u64 = 100_000;
/// The seed of Hive's scatter.
const SCATTER_SEED: i64 = 12345;

pub struct ReduceOutput {
    plan: plan::ReduceOutput,
    schema: Schema,
    columns: Evaluator,
    routing: Routing,
    scatter: Random,
    top: Option<usize>,
    /// Zero in a task that sees only part of a mapper's rows, which keep their order.
    tie_order_rows: usize,
    /// Rows held back for `top` or for the order of ties, and the part of each.
    waiting: Vec<Batch>,
    waiting_parts: Vec<u32>,
    streams: BTreeMap<usize, Stream>,
}

impl ReduceOutput {
    pub fn new(plan: &plan::ReduceOutput, setup: &Setup) -> Result<Self> {
        Ok(Self {
            plan: plan.clone(),
            schema: setup.output.clone(),
            columns: setup.evaluator(&plan.expressions)?,
            routing: setup.spec.program.routing,
            scatter: Random::new(SCATTER_SEED),
            top: plan.top.filter(|&top| top <= MAX_TOP).map(|top| top as usize),
            tie_order_rows: if setup.spec.is_partial { 0 } else { TIE_ORDER_ROWS },
            waiting: Vec::new(),
            waiting_parts: Vec::new(),
            streams: BTreeMap::new(),
        })
    }

    fn part_count(&self) -> u32 {
        let (Routing::Reducers(count) | Routing::Parts(count)) = self.routing;
        count
    }

    fn parts(&mut self, batch: &Batch) -> Vec<u32> {
        let count = self.part_count();
        let hashes = match &self.plan.partitioning {
            _ if count == 1 => return vec![0; batch.rows],
            Partitioning::Random => (0..batch.rows).map(|_| self.scatter.next_bits(32) as i32).collect(),
            Partitioning::Hash { columns, murmur } => {
                let positions: Vec<usize> = columns.iter().map(|&id| position(&self.schema, id)).collect();
                let types = positions.iter().map(|&at| &self.schema[at].1);
                let hash = if *murmur { RowHash::Murmur3 } else { RowHash::HashCode };
                hash.rows(&batch.project(&positions).columns, types, batch.rows)
            }
        };
        match self.routing {
            Routing::Reducers(_) => hashes.into_iter().map(|hash| bucket_of(hash, count)).collect(),
            // Hive's hash of a number is the number, so it is mixed first.
            Routing::Parts(_) => {
                let part = |hash: i32| (u64::from((hash as u32).wrapping_mul(0x9E37_79B1)) * u64::from(count)) >> 32;
                hashes.into_iter().map(|hash| part(hash) as u32).collect()
            }
        }
    }

    fn send(&mut self, batch: &Batch, parts: &[u32], outbox: &mut Outbox) {
        let tag = self.plan.tag;
        for (part, rows) in split_by_class(batch, parts, self.part_count() as usize) {
            let new = || Stream::new(Channel::Shuffle { tag, part: part as u32 });
            self.streams.entry(part).or_insert_with(new).write_batch(&rows, outbox);
        }
    }

    fn take_waiting(&mut self) -> (Batch, Vec<u32>) {
        (concat(&std::mem::take(&mut self.waiting), &self.schema), std::mem::take(&mut self.waiting_parts))
    }

    fn wait(&mut self, batch: Batch, parts: &[u32]) {
        self.waiting.push(batch);
        self.waiting_parts.extend(parts);
    }

    fn take_top(&mut self, top: usize) -> (Batch, Vec<u32>) {
        let (batch, parts) = self.take_waiting();
        let mut order = sort_order(&batch, &self.schema, &self.plan.sort);
        order.truncate(top);
        (batch.gather(&order), order.iter().map(|&row| parts[row as usize]).collect())
    }

    fn take_in_spill_order(&mut self) -> (Batch, Vec<u32>) {
        let (batch, parts) = self.take_waiting();
        let part_column = Column::from(parts.iter().map(|&part| i64::from(part)).collect::<Vec<_>>());
        let sort =
            self.plan.sort.iter().map(|&(id, direction)| (&batch.columns[position(&self.schema, id)], direction));
        let keys: Vec<_> = [(&part_column, Direction::ASCENDING)].into_iter().chain(sort).collect();
        let sorted = sorted_rows(&keys, batch.rows);
        let in_order: Vec<Column> = keys.iter().map(|(key, _)| key.gather(&sorted)).collect();
        let mut ranks = vec![0; batch.rows];
        for (&row, ties) in sorted.iter().zip(runs(&run_starts(&in_order, batch.rows))) {
            ranks[row as usize] = ties.start;
        }
        let order = spill_order::rows_by_rank(&ranks);
        (batch.gather(&order), order.iter().map(|&row| parts[row as usize]).collect())
    }
}

impl Operator for ReduceOutput {
    fn push(&mut self, batch: Batch, outbox: &mut Outbox) -> Result<Option<Batch>> {
        let batch = Batch::new(self.columns.evaluate(&batch)?, batch.rows);
        let parts = self.parts(&batch);
        if !self.streams.is_empty() {
            self.send(&batch, &parts, outbox);
            return Ok(None);
        }
        self.wait(batch, &parts);
        match self.top {
            Some(top) if self.waiting_parts.len() > 2 * top + BATCH_ROWS => {
                let (batch, parts) = self.take_top(top);
                self.wait(batch, &parts);
            }
            None if self.waiting_parts.len() > self.tie_order_rows => {
                let (batch, parts) = self.take_waiting();
                self.send(&batch, &parts, outbox);
            }
            _ => {}
        }
        Ok(None)
    }

    fn finish(&mut self, outbox: &mut Outbox) -> Result<Option<Batch>> {
        let (batch, parts) = match self.top {
            Some(top) => self.take_top(top),
            None => self.take_in_spill_order(),
        };
        self.send(&batch, &parts, outbox);
        std::mem::take(&mut self.streams).into_values().for_each(|stream| stream.close(outbox));
        Ok(None)
    }
}
