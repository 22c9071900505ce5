//! A task as a resumable state machine.

use std::rc::Rc;

use skep_error::Result;
use skep_functions::Context;
use skep_plan::operator::{HeldSide, OperatorKind};
use skep_plan::task::{TaskReport, TaskSpec};
use skep_store::BlockId;
use skep_types::Batch;

use crate::Worker;
use crate::input::{Input, Read};
use crate::operators::HeldTable;
use crate::outbox::Outbox;
use crate::pipeline::Pipeline;

pub enum Step {
    /// Call [`Worker::provide`] before the next step.
    NeedBlock(BlockId),
    /// A `durable` block belongs to a new file. The others are scratch, which only this statement reads.
    Output {
        block: BlockId,
        bytes: Vec<u8>,
        durable: bool,
    },
    Yield,
    Done(TaskReport),
}

pub struct Task {
    spec: TaskSpec,
    context: Context,
    /// The hash table of each join so far, in operator order.
    held: Vec<Rc<HeldTable>>,
    next_table: NextTable,
    /// Built once the joins have their tables.
    pipeline: Option<Pipeline>,
    input: Input,
    outbox: Outbox,
}

/// The rows so far of a join's held side.
#[derive(Default)]
struct NextTable {
    blocks_read: usize,
    batches: Vec<Batch>,
    /// What building its table will take.
    bytes: u64,
}

/// How many batches move one operator further in a step. Each takes some tens of microseconds.
const MOVES_PER_STEP: usize = 32;
const INDEX_BYTES_PER_ROW: u64 = 48;

impl Task {
    pub(crate) fn new(spec: TaskSpec) -> Result<Self> {
        let context = Context { seed: spec.writer, ..spec.program.context.clone() };
        let outbox = Outbox::new(spec.writer);
        Ok(Self {
            spec,
            context,
            held: Vec::new(),
            next_table: NextTable::default(),
            pipeline: None,
            input: Input::default(),
            outbox,
        })
    }

    pub fn step(&mut self, worker: &mut Worker) -> Result<Step> {
        let Some(pipeline) = &mut self.pipeline else { return self.prepare(worker) };
        for _ in 0..MOVES_PER_STEP {
            self.spec
                .program
                .check_memory(self.outbox.scratch_bytes.max(pipeline.held_bytes() + self.input.held_bytes()))?;
            if let Some(output) = self.outbox.next_step() {
                return Ok(output);
            }
            if pipeline.advance(&mut self.outbox)? {
                continue;
            }
            if pipeline.is_closed() {
                let Input { bytes_read, skipped_parts, skipped_rows, .. } = self.input;
                let (outputs, counters) = (self.outbox.take_outputs(), pipeline.counters(skipped_rows));
                return Ok(Step::Done(TaskReport {
                    outputs,
                    counters,
                    bytes_read,
                    skipped_parts,
                    ..TaskReport::default()
                }));
            }
            match if pipeline.is_satisfied() { Read::End } else { self.input.read(&self.spec, &self.held, worker)? } {
                Read::Batch(batch) => pipeline.feed(batch),
                Read::NeedBlock(id) => return Ok(Step::NeedBlock(id)),
                Read::End => pipeline.close(),
            }
        }
        Ok(Step::Yield)
    }

    /// Builds the next join's hash table, or when there is none left, the pipeline.
    fn prepare(&mut self, worker: &mut Worker) -> Result<Step> {
        let mut joins = self.spec.program.operators.iter().filter_map(|operator| match &operator.kind {
            OperatorKind::Join(join) => Some((operator.id, join)),
            _ => None,
        });
        let Some((id, join)) = joins.nth(self.held.len()) else {
            self.pipeline = Some(Pipeline::new(&self.spec, &self.context, &self.held)?);
            return Ok(Step::Yield);
        };
        if let Some(table) = worker.held_tables.get(&id) {
            self.held.push(table.clone());
            return Ok(Step::Yield);
        }
        let ids = self.spec.held.iter().find(|(side, _)| *side == join.held).map_or(&[][..], |(_, ids)| ids);
        let NextTable { blocks_read, batches, bytes } = &mut self.next_table;
        for &block in &ids[*blocks_read..] {
            let Some(block) = worker.take(block) else { return Ok(Step::NeedBlock(block)) };
            *blocks_read += 1;
            for batch in Batch::decode(block) {
                *bytes += 2 * batch.byte_size() as u64 + INDEX_BYTES_PER_ROW * batch.rows as u64;
                batches.push(batch);
            }
            self.spec
                .program
                .check_memory(*bytes + self.held.iter().map(|table| table.byte_size as u64).sum::<u64>())?;
        }
        let table = Rc::new(HeldTable::new(join, std::mem::take(&mut self.next_table).batches, &self.context)?);
        if matches!(join.held, HeldSide::Broadcast(_)) && join.by_bucket.is_none() {
            worker.held_tables.insert(id, table.clone());
        }
        self.held.push(table);
        Ok(Step::Yield)
    }
}
