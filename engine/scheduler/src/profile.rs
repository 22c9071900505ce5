//! What really happened when a plan ran.

use skep_plan::operator::{Destination, Operator, OperatorKind};
use skep_plan::task::{Channel, TaskReport};

use crate::ShuffleTrace;

#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// One for each of the plan's operators.
    pub operators: Vec<OperatorProfile>,
    /// One for each job.
    pub jobs: Vec<JobProfile>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct OperatorProfile {
    pub rows_in: u64,
    pub rows_out: u64,
    /// Read from files, shuffled or written.
    pub bytes: u64,
    /// The stripes and row groups that a scan left out, by their statistics.
    pub skipped_parts: u64,
}

#[derive(Clone, Debug, Default)]
pub struct JobProfile {
    pub mappers: usize,
    pub reducers: u32,
    /// How many rows each reducer got.
    pub reducer_rows: Vec<u64>,
    /// Of files.
    pub bytes_read: u64,
    pub bytes_written: u64,
    pub tasks: Vec<TaskProfile>,
    /// Where that was asked for, and the shuffle was small.
    pub trace: Option<ShuffleTrace>,
}

#[derive(Clone, Copy, Debug)]
pub struct TaskProfile {
    pub is_reduce: bool,
    /// The mapper or reducer that it is part of.
    pub number: usize,
    pub worker: usize,
    /// In milliseconds since 1970.
    pub started: f64,
    pub finished: f64,
}

impl Profile {
    /// `operators` are those that the task ran.
    pub(crate) fn record(
        &mut self,
        job: usize,
        operators: &[Operator],
        report: &TaskReport,
        is_reduce: bool,
        number: usize,
    ) {
        let job = &mut self.jobs[job];
        for (id, counters) in &report.counters {
            self.operators[*id].rows_in += counters.rows_in;
            self.operators[*id].rows_out += counters.rows_out;
        }
        self.operators[operators[0].id].bytes += report.bytes_read;
        self.operators[operators[0].id].skipped_parts += report.skipped_parts;
        for output in &report.outputs {
            let bytes: u64 = output.blocks.iter().map(|block| u64::from(block.length)).sum();
            let writer = operators.iter().find(|operator| writes_to(&operator.kind, &output.channel));
            writer.into_iter().for_each(|writer| self.operators[writer.id].bytes += bytes);
            job.bytes_written += if matches!(output.channel, Channel::File { .. }) { bytes } else { 0 };
        }
        let &TaskReport { worker, started, finished, bytes_read, .. } = report;
        job.bytes_read += bytes_read;
        job.tasks.push(TaskProfile { is_reduce, number, worker, started, finished });
    }
}

fn writes_to(operator: &OperatorKind, channel: &Channel) -> bool {
    match (operator, channel) {
        (OperatorKind::ReduceOutput(shuffle), Channel::Shuffle { tag, .. }) => shuffle.tag == *tag,
        (OperatorKind::FileOutput(Destination::Scratch(id) | Destination::HashTable(id)), Channel::Scratch(to)) => {
            id == to
        }
        (OperatorKind::FileOutput(Destination::Files { sink, .. }), Channel::File { sink: to, .. }) => sink == to,
        _ => false,
    }
}
