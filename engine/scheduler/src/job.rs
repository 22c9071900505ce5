//! Runs one job: its map tasks, then its reduce tasks.

use std::cmp::Reverse;
use std::sync::Arc;

use futures::StreamExt;
use futures::stream::FuturesOrdered;
use skep_error::{Class, Error, Result};
use skep_plan::jobs::{Job, JobKind, MapInput, Source, stage_name};
use skep_plan::operator::{Destination, HeldSide, Join, Operator, OperatorId, OperatorKind, Schema};
use skep_plan::task::{Channel, Program, Routing, TaskInput, TaskReport, TaskSpec};
use skep_plan::{Op, Sample};
use skep_settings::keys;
use skep_store::{BLOCK_BYTES, BlockId};

use crate::run::{Event, Run};
use crate::shuffle::{MAX_REDUCERS, Shuffle};
use crate::splits::{Split, bucket_splits, pack, share_deletes, splits, weighed};
use crate::{JobProfile, ShuffleTrace, log, trace};

/// A task is closed once it has this much input, so a full block makes a task of its own.
const TASK_BYTES: u64 = BLOCK_BYTES as u64 * 3 / 4;
const LOG_INTERVAL_MILLIS: i64 = 1000;

/// One of Hive's mappers.
struct Mapper<'a> {
    input: &'a MapInput,
    bytes: u64,
    bucket: Option<u32>,
    tasks: Vec<TaskInput>,
}

/// Where a job has got to.
struct Phase<'a> {
    job: usize,
    is_reduce: bool,
    shuffle: Option<&'a mut Shuffle>,
    done: usize,
    total: usize,
    logged_at: i64,
    rows_fetched: u64,
}

impl Run<'_> {
    pub async fn job(&mut self, at: usize) -> Result<()> {
        let plan = self.plan;
        let job = &plan.jobs[at];
        let mut mappers: Vec<Mapper> = job.inputs.iter().flat_map(|input| self.mappers(input)).collect();
        if job.kind == JobKind::MapReduce {
            // Hadoop starts the largest splits first, and numbers its mappers so.
            mappers.sort_by_key(|mapper| (mapper.bucket, Reverse(mapper.bytes)));
        }
        let input_bytes = mappers.iter().map(|mapper| mapper.bytes).sum();
        let mut shuffle = job
            .reduce
            .as_ref()
            .map(|reduce| Shuffle::new(reduce, input_bytes, self.task_bytes(), self.environment.settings));
        let reducers = shuffle.as_ref().map_or(0, |shuffle| shuffle.reducers);
        if reducers > MAX_REDUCERS {
            return Err(Error::system(format!(
                "A job can have at most {MAX_REDUCERS} reducers, and this one has {reducers}"
            )));
        }
        let reducer_rows = vec![0; reducers as usize];
        self.finished.profile.jobs.push(JobProfile {
            mappers: mappers.len(),
            reducers,
            reducer_rows,
            ..JobProfile::default()
        });
        self.announce(at, mappers.len(), shuffle.as_ref());

        let splits =
            self.environment.traces_rows.then(|| mappers.iter().map(|mapper| trace::split_of(&mapper.tasks)).collect());
        let tasks = self.map_tasks(mappers, shuffle.as_ref().map_or(Routing::Reducers(1), |shuffle| shuffle.routing));
        self.phase(at, false, tasks, shuffle.as_mut()).await.map_err(|error| in_job(error, job))?;
        if let Some(shuffle) = shuffle {
            if let Some(splits) = splits {
                let profile = self.finished.profile.job();
                let rows =
                    trace::read(self.environment.workers, &shuffle.sent, profile.reducer_rows.iter().sum()).await?;
                profile.trace = rows.map(|rows| ShuffleTrace { splits, rows });
            }
            self.phase(at, true, self.reduce_tasks(job, &shuffle), None).await?;
            self.release(&shuffle.block_ids());
        }
        Ok(())
    }

    /// Smaller with `skep.block.size`, which lets tests spread a few rows over many tasks.
    fn task_bytes(&self) -> u64 {
        TASK_BYTES.min(self.environment.settings.get(keys::BLOCK_SIZE).max(1) as u64)
    }

    fn mappers<'p>(&self, input: &'p MapInput) -> Vec<Mapper<'p>> {
        let needs_whole_split = self.plan.downstream(&[input.root]).into_iter().any(needs_whole_split);
        let task_bytes = if needs_whole_split { u64::MAX } else { self.task_bytes() };
        match &input.source {
            Source::Values(rows) => {
                vec![Mapper { input, bytes: 1, bucket: None, tasks: vec![TaskInput::Values(rows.clone())] }]
            }
            Source::Scratch(id) => {
                let blocks =
                    || self.scratch.get(id).into_iter().flatten().map(|block| (block.id, u64::from(block.length)));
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
                let max_bytes =
                    u64::try_from(self.environment.settings.get(keys::SPLIT_MAX_SIZE)).ok().filter(|&bytes| bytes > 0);
                let mapper = |bucket, split: Split| Mapper {
                    bucket,
                    input,
                    bytes: split.iter().map(|piece| piece.length).sum(),
                    tasks: (pack(weighed(split), if row_limit.is_some() { u64::MAX } else { task_bytes }).into_iter())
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

    fn map_tasks(&mut self, mappers: Vec<Mapper>, routing: Routing) -> Vec<TaskSpec> {
        let mut tasks = Vec::new();
        for (number, Mapper { input, bucket, tasks: inputs, .. }) in mappers.into_iter().enumerate() {
            let program = self.program(&[input.root], &self.plan.operators[input.root].output, routing);
            for input in inputs {
                let task = self.task(&program, number, input, Vec::new(), bucket);
                self.buckets.extend(bucket.map(|bucket| (task.writer, bucket)));
                tasks.push(task);
            }
        }
        tasks
    }

    fn reduce_tasks(&self, job: &Job, shuffle: &Shuffle) -> Vec<TaskSpec> {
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
        shuffle.tasks(reduce.inputs.len()).into_iter().map(task).collect()
    }

    fn program(&self, roots: &[OperatorId], schema: &Schema, routing: Routing) -> Arc<Program> {
        let max_partitions = self.environment.settings.get(keys::MAX_DYNAMIC_PARTITIONS_PER_NODE);
        Arc::new(Program {
            statement: self.statement,
            context: self.environment.context.clone(),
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
        TaskSpec { writer: self.environment.writers.next(), number, program: program.clone(), input, held }
    }

    /// All tasks are queued at once, unless the first few may be enough for a LIMIT.
    async fn phase(
        &mut self,
        job: usize,
        is_reduce: bool,
        tasks: Vec<TaskSpec>,
        shuffle: Option<&mut Shuffle>,
    ) -> Result<()> {
        let workers = self.environment.workers;
        let logged_at = (self.environment.local_time)();
        let mut phase = Phase { job, is_reduce, shuffle, done: 0, total: tasks.len(), logged_at, rows_fetched: 0 };
        let is_last = job + 1 == self.plan.jobs.len() && phase.shuffle.is_none();
        let enough =
            self.plan.fetch.and_then(|fetch| Some(fetch.limit?.saturating_add(fetch.offset))).filter(|_| is_last);
        let mut tasks = tasks.into_iter();
        while tasks.len() > 0 && enough.is_none_or(|enough| phase.rows_fetched < enough) {
            if (self.environment.is_cancelled)() {
                return Err(Error::cancelled());
            }
            let wave = if enough.is_some() { (phase.done * workers.capacity()).max(1) } else { usize::MAX };
            let start = |task: TaskSpec| async move { (task.number, task.program.clone(), workers.run(task).await) };
            let mut running: FuturesOrdered<_> = tasks.by_ref().take(wave).map(start).collect();
            let mut failure = None;
            // After a failure the rest are still awaited, so that all that they wrote is cleaned up.
            while let Some((number, program, result)) = running.next().await {
                match result.and_then(|report| self.absorb(&mut phase, number, &program, &report)) {
                    Ok(()) => {}
                    Err(error) if failure.is_none() => {
                        workers.cancel();
                        failure = Some(error);
                    }
                    Err(_) => {}
                }
            }
            failure.map_or(Ok(()), Err)?;
        }
        phase.done = phase.total;
        self.show_progress(&mut phase, true);
        Ok(())
    }

    fn absorb(&mut self, phase: &mut Phase, number: usize, program: &Program, report: &TaskReport) -> Result<()> {
        self.finished.profile.record(&program.operators, report, phase.is_reduce, number);
        for output in &report.outputs {
            match (&output.channel, &mut phase.shuffle) {
                (Channel::File { sink, partition }, _) => {
                    self.finished.files.entry(*sink).or_default().add(
                        partition.clone(),
                        number,
                        phase.is_reduce,
                        output,
                    );
                    continue;
                }
                (&Channel::Shuffle { tag, part }, Some(shuffle)) => {
                    self.finished.profile.job().reducer_rows[shuffle.add(number, tag, part, &output.blocks)] +=
                        output.rows;
                }
                (Channel::Shuffle { .. }, None) => unreachable!("only the mappers of a job with reducers shuffle"),
                (Channel::Scratch(id), _) => {
                    self.scratch.entry(*id).or_default().extend(&output.blocks);
                    phase.rows_fetched += output.rows;
                }
            }
            self.held.extend(output.blocks.iter().map(|block| (block.id, block.length)));
            self.held_bytes += output.blocks.iter().map(|block| u64::from(block.length)).sum::<u64>();
        }
        phase.done += 1;
        if phase.done < phase.total {
            self.show_progress(phase, false);
        }
        program.check_memory(self.held_bytes)
    }

    fn announce(&mut self, at: usize, mappers: usize, shuffle: Option<&Shuffle>) {
        let jobs = &self.plan.jobs;
        match jobs[at].kind {
            JobKind::Fetch => {}
            JobKind::Local => self.log("Starting to launch local task to process map join"),
            JobKind::MapReduce => {
                let number = jobs[..=at].iter().filter(|job| job.kind == JobKind::MapReduce).count();
                self.log(format!("Launching Job {number} out of {}", log::job_count(self.plan)));
                match shuffle {
                    Some(shuffle) => {
                        [shuffle.reason.as_str()].into_iter().chain(log::REDUCER_ADVICE).for_each(|line| self.log(line))
                    }
                    None => self.log("Number of reduce tasks is set to 0 since there's no reduce operator"),
                }
                let (stage, reducers) = (stage_name(at), shuffle.map_or(0, |shuffle| shuffle.reducers));
                self.log(format!(
                    "Hadoop job information for {stage}: number of mappers: {mappers}; number of reducers: {reducers}"
                ));
                self.log(log::progress((self.environment.local_time)(), at, 0, 0));
            }
        }
    }

    fn show_progress(&mut self, phase: &mut Phase, has_ended: bool) {
        let percent = (phase.done * 100).checked_div(phase.total).unwrap_or(100) as u8;
        let (map_percent, reduce_percent) = if phase.is_reduce { (100, percent) } else { (percent, 0) };
        (self.observer)(Event::Progress {
            job: phase.job,
            map_percent,
            reduce_percent,
            profile: &self.finished.profile,
        });
        let now = (self.environment.local_time)();
        if self.plan.jobs[phase.job].kind == JobKind::MapReduce
            && (has_ended || now - phase.logged_at >= LOG_INTERVAL_MILLIS)
        {
            phase.logged_at = now;
            self.log(log::progress(now, phase.job, map_percent, reduce_percent));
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

/// Hive words a failure differently when no job ran.
fn in_job(error: Error, job: &Job) -> Error {
    let is_runtime = matches!(error.class(), Class::Execution { .. });
    if is_runtime && job.kind == JobKind::Fetch { error.with_class(Class::Fetch) } else { error }
}
