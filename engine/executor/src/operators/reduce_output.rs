//! The map side of a shuffle: decides which reducer gets each row.

use std::collections::BTreeMap;

use skep_error::Result;
use skep_evaluator::Evaluator;
use skep_java::Random;
use skep_plan::operator::{self as plan, Partitioning, Schema};
use skep_plan::task::{Channel, Routing};
use skep_types::hash::{RowHash, bucket_of, spread};
use skep_types::{BATCH_ROWS, Batch, Column, Comparison, Direction, set_rows, sorted_rows};

use super::grouping::{run_starts, runs, split_by_class};
use super::{Operator, Setup, concat, position, sort_order, spill_order};
use crate::outbox::{Outbox, Stream};

/// Up to this many rows from one mapper, ties leave in the order that Hadoop's sort gives them.
const TIE_ORDER_ROWS: usize = 10_000;
/// Rows are gathered up to this number or size before they are dealt out, so that no part gets tiny batches.
const DEAL_ROWS: usize = 1 << 15;
const DEAL_BYTES: usize = 4 << 20;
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
    /// The first sort key of the last of the top rows so far. A row that is past it cannot be among them.
    cutoff: Option<Column>,
    /// The task sees only part of a mapper's rows, which then keep their order.
    is_partial: bool,
    /// Rows held back, and the part of each.
    waiting: Vec<Batch>,
    waiting_parts: Vec<u32>,
    waiting_bytes: usize,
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
            cutoff: None,
            is_partial: setup.spec.is_partial,
            waiting_bytes: 0,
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
                let types: Vec<_> = positions.iter().map(|&at| &self.schema[at].1).collect();
                let keys = batch.project(&positions).columns;
                if let Routing::Parts(_) = self.routing {
                    return spread(&keys, &types, batch.rows, count);
                }
                if *murmur { RowHash::Murmur3 } else { RowHash::HashCode }.rows(&keys, types, batch.rows)
            }
        };
        hashes.into_iter().map(|hash| bucket_of(hash, count)).collect()
    }

    fn send(&mut self, batch: &Batch, parts: &[u32], outbox: &mut Outbox) {
        let tag = self.plan.tag;
        for (part, rows) in split_by_class(batch, parts, self.part_count() as usize) {
            let new = || Stream::new(Channel::Shuffle { tag, part: part as u32 });
            self.streams.entry(part).or_insert_with(new).write_batch(&rows, outbox);
        }
    }

    fn take_waiting(&mut self) -> (Batch, Vec<u32>) {
        self.waiting_bytes = 0;
        (concat(&std::mem::take(&mut self.waiting), &self.schema), std::mem::take(&mut self.waiting_parts))
    }

    fn wait(&mut self, batch: Batch, parts: &[u32]) {
        self.waiting_bytes = self.waiting_bytes.saturating_add(batch.byte_size());
        self.waiting.push(batch);
        self.waiting_parts.extend(parts);
    }

    fn take_top(&mut self, top: usize) -> (Batch, Vec<u32>) {
        let (batch, parts) = self.take_waiting();
        let mut order = sort_order(&batch, &self.schema, &self.plan.sort);
        order.truncate(top);
        pick(&batch, &parts, &order)
    }

    /// The first sort key's column, and how a row compares with the cutoff if it is past it.
    fn first_key<'a>(&self, batch: &'a Batch) -> (&'a Column, Comparison) {
        let (id, direction) = self.plan.sort[0];
        let past = if direction.descending { Comparison::Less } else { Comparison::Greater };
        (&batch.columns[position(&self.schema, id)], past)
    }

    fn push_for_top(&mut self, top: usize, mut batch: Batch, mut parts: Vec<u32>) {
        if let Some(cutoff) = &self.cutoff {
            let (key, past) = self.first_key(&batch);
            (batch, parts) =
                pick(&batch, &parts, &set_rows(&!&key.compare(past, &cutoff.slice(0, batch.rows)).trues()));
        }
        if batch.rows > 0 {
            // Copied, or a few rows would pin the whole block that they were read from.
            self.wait(Batch::concat(&[batch]), &parts);
        }
        if self.waiting_parts.len() > 2 * top + BATCH_ROWS / 4 {
            let (batch, parts) = self.take_top(top);
            self.cutoff = top.checked_sub(1).map(|last| self.first_key(&batch).0.gather(&[last as u32; BATCH_ROWS]));
            self.wait(batch, &parts);
        }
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
        pick(&batch, &parts, &spill_order::rows_by_rank(&ranks))
    }
}

fn pick(batch: &Batch, parts: &[u32], rows: &[u32]) -> (Batch, Vec<u32>) {
    (batch.gather(rows), rows.iter().map(|&row| parts[row as usize]).collect())
}

impl Operator for ReduceOutput {
    fn push(&mut self, batch: Batch, outbox: &mut Outbox) -> Result<Option<Batch>> {
        let batch = Batch::new(self.columns.evaluate(&batch)?, batch.rows);
        let parts = self.parts(&batch);
        if let Some(top) = self.top {
            self.push_for_top(top, batch, parts);
            return Ok(None);
        }
        self.wait(batch, &parts);
        if self.waiting_parts.len() > DEAL_ROWS || self.waiting_bytes > DEAL_BYTES {
            let (batch, parts) = self.take_waiting();
            self.send(&batch, &parts, outbox);
        }
        Ok(None)
    }

    fn held_bytes(&self) -> usize {
        self.waiting_bytes.saturating_mul(2)
    }

    fn finish(&mut self, outbox: &mut Outbox) -> Result<Option<Batch>> {
        let has_all = !self.is_partial && self.streams.is_empty();
        let (batch, parts) = match self.top {
            Some(top) => self.take_top(top),
            None if has_all && self.waiting_parts.len() <= TIE_ORDER_ROWS => self.take_in_spill_order(),
            None => self.take_waiting(),
        };
        self.send(&batch, &parts, outbox);
        std::mem::take(&mut self.streams).into_values().for_each(|stream| stream.close(outbox));
        Ok(None)
    }
}
