//! Makes the tasks of a job's mappers and reducers.

use std::sync::Arc;

use skep_plan::jobs::{Job, MapInput, Source};
use skep_plan::operator::{Destination, HeldSide, Join, Operator, OperatorId, OperatorKind, Schema};
use skep_plan::task::{Program, Routing, TaskInput, TaskSpec};
use skep_plan::{Op, Sample};
use skep_settings::keys;
use skep_store::{BLOCK_BYTES, BlockId};

use crate::run::Run;
use crate::scripts::called_by;
use crate::shuffle::Shuffle;
use crate::splits::{Split, bucket_splits, pack, share_deletes, splits, weighed, weight_of};

/// A task is closed once it has this much input, so a full block makes a task of its own.
const TASK_BYTES: u64 = BLOCK_BYTES as u64 * 3 / 4;

/// A table that would make more tasks than this gets larger ones, up to a point: each costs messages, and emits its own
/// partial groups.
const ENOUGH_TASKS: u64 = 24;
const MOST_BLOCKS_PER_TASK: u64 = 8;

/// One of Hive's mappers.
pub struct Mapper<'a> {
    input: &'a MapInput,
    pub bytes: u64,
    pub bucket: Option<u32>,
    pub tasks: Vec<TaskInput>,
}

impl Run<'_> {
    /// Smaller with `skep.block.size`, which lets tests spread a few rows over many tasks.
    pub fn task_bytes(&self) -> u64 {
        TASK_BYTES.min(self.environment.settings.get(keys::BLOCK_SIZE).max(1) as u64)
    }

    pub fn mappers<'p>(&self, input: &'p MapInput) -> Vec<Mapper<'p>> {
        let operators = self.plan.downstream(&[input.root]);
        let scripts = called_by(operators.iter().copied(), &self.environment.context.scripts);
        let needs_whole_split =
            operators.into_iter().any(needs_whole_split) || scripts.0.iter().any(|script| script.has_memory());
        let task_bytes = if needs_whole_split { u64::MAX } else { self.task_bytes() };
        match &input.source {
            Source::Values(rows) => {
                vec![Mapper { input, bytes: 1, bucket: None, tasks: vec![TaskInput::Values(rows.clone())] }]
            }
            Source::Scratch(id) => {
                let blocks =
                    || self.scratch.get(id).into_iter().flatten().map(|block| (block.id, self.held[&block.id]));
                let tasks = pack(blocks(), task_bytes)
                    .into_iter()
                    .map(|blocks| TaskInput::Scratch { blocks, sort: Vec::new() });
                vec![Mapper {
                    input,
                    bucket: None,
                    bytes: blocks().map(|(_, length)| length).sum(),
                    tasks: tasks.collect(),
                }]
            }
            Source::Table(scan) => {
                let row_limit = if let Some(Sample::Rows(rows)) = scan.sample { Some(rows) } else { None };
                let task_bytes = if row_limit.is_some() { u64::MAX } else { task_bytes };
                let max_bytes =
                    u64::try_from(self.environment.settings.get(keys::SPLIT_MAX_SIZE)).ok().filter(|&bytes| bytes > 0);
                let weight: u64 = scan.partitions.iter().flatten().map(weight_of).sum();
                let factor = (weight / ENOUGH_TASKS / BLOCK_BYTES as u64).clamp(1, MOST_BLOCKS_PER_TASK);
                let mapper = |bucket, split: Split| Mapper {
                    bucket,
                    input,
                    bytes: split.iter().map(|piece| piece.length).sum(),
                    tasks: (pack(weighed(split, task_bytes), task_bytes.saturating_mul(factor)).into_iter())
                        .map(|pieces| TaskInput::Files { pieces: share_deletes(pieces), row_limit })
                        .collect(),
                };
                if input.by_bucket {
                    return bucket_splits(scan)
                        .into_iter()
                        .map(|(bucket, split)| mapper(Some(bucket), split))
                        .collect();
                }
                splits(scan, max_bytes.unwrap_or(u64::MAX)).into_iter().map(|split| mapper(None, split)).collect()
            }
        }
    }

    pub fn map_tasks(&mut self, mappers: Vec<Mapper>, routing: Routing) -> Vec<TaskSpec> {
        let mut tasks = Vec::new();
        for (number, Mapper { input, bucket, tasks: inputs, .. }) in mappers.into_iter().enumerate() {
            let program = self.program(&[input.root], &self.plan.operators[input.root].output, routing);
            let is_partial = inputs.len() > 1;
            for input in inputs {
                let task = TaskSpec { is_partial, ..self.task(&program, number, input, Vec::new(), bucket) };
                self.buckets.extend(bucket.map(|bucket| (task.writer, bucket)));
                tasks.push(task);
            }
        }
        tasks
    }

    pub fn reduce_tasks(&self, job: &Job, shuffle: &Shuffle) -> Vec<TaskSpec> {
        let Some(reduce) = &job.reduce else { return Vec::new() };
        let streamed = &self.plan.operators[reduce.inputs[0]];
        let sort = match &streamed.kind {
            OperatorKind::ReduceOutput(output) if shuffle.is_sorted => output.sort.clone(),
            _ => Vec::new(),
        };
        let program = self.program(&reduce.roots, &streamed.output, shuffle.routing);
        let task = |(number, mut by_tag): (usize, Vec<Vec<BlockId>>)| {
            let input = TaskInput::Scratch { blocks: by_tag.remove(0), sort: sort.clone() };
            self.task(&program, number, input, (1..).map(HeldSide::Shuffled).zip(by_tag).collect(), None)
        };
        shuffle.tasks(reduce.inputs.len(), &self.held).into_iter().map(task).collect()
    }

    fn program(&self, roots: &[OperatorId], schema: &Schema, routing: Routing) -> Arc<Program> {
        let max_partitions = self.environment.settings.get(keys::MAX_DYNAMIC_PARTITIONS_PER_NODE);
        let mut context = self.environment.context.clone();
        context.scripts = called_by(self.plan.downstream(roots), &context.scripts);
        Arc::new(Program {
            statement: self.statement,
            context,
            operators: self.plan.downstream(roots).into_iter().cloned().collect(),
            roots: roots.to_vec(),
            schema: schema.clone(),
            routing,
            caches_columns: self.environment.settings.get(keys::CACHE_COLUMNS),
            memory_limit: self.environment.settings.get(keys::MEMORY_LIMIT).max(0) as u64,
            max_partitions: max_partitions.clamp(0, i32::MAX.into()) as usize,
        })
    }

    fn task(
        &self,
        program: &Arc<Program>,
        number: usize,
        input: TaskInput,
        mut held: Vec<(HeldSide, Vec<BlockId>)>,
        bucket: Option<u32>,
    ) -> TaskSpec {
        for operator in &program.operators {
            if let OperatorKind::Join(Join { held: side @ HeldSide::Broadcast(id), by_bucket, .. }) = operator.kind {
                let class = |bucket: Option<u32>| Some(bucket? % by_bucket?.modulus);
                let can_match = |block: &BlockId| class(self.buckets.get(&block.writer).copied()) == class(bucket);
                held.push((
                    side,
                    self.scratch.get(&id).into_iter().flatten().map(|block| block.id).filter(can_match).collect(),
                ));
            }
        }
        TaskSpec {
            writer: self.environment.writers.next(),
            number,
            program: program.clone(),
            input,
            held,
            is_partial: false,
        }
    }
}

/// Whether the operator must see a mapper's rows in one task: to draw one seeded sequence, write one file or run
/// a command such as `sort`.
fn needs_whole_split(operator: &Operator) -> bool {
    let is_seeded =
        |expr: &skep_plan::Expr| matches!(expr.op, Op::Call { volatile: true, .. }) && !expr.arguments.is_empty();
    match &operator.kind {
        OperatorKind::FileOutput(Destination::Files { layout, .. }) => !skep_formats::can_concatenate(&layout.format),
        OperatorKind::Script(call) if !call.is_line_by_line => true,
        kind => kind.expressions().into_iter().any(|expr| expr.contains(&is_seeded)),
    }
}
