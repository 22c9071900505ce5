//! Runs the jobs of one plan, and cleans up after them.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::task::Poll;

use futures::StreamExt;
use skep_error::Result;
use skep_functions::Context;
use skep_plan::jobs::{Fetch, Plan};
use skep_plan::operator::ScratchId;
use skep_settings::Settings;
use skep_store::{Block, BlockId, Writers};
use skep_types::Batch;

use crate::agenda::Agenda;
use crate::job::in_job;
use crate::phase::{Ended, Phase};
use crate::scripts::called_by;
use crate::{Profile, SinkFiles, Workers, log};

pub struct Environment<'a> {
    pub workers: &'a dyn Workers,
    pub writers: &'a Writers,
    pub settings: &'a Settings,
    pub context: &'a Context,
    /// Milliseconds since 1970, as the user's own clock shows them.
    pub local_time: &'a dyn Fn() -> i64,
    pub is_cancelled: &'a dyn Fn() -> bool,
    /// Whether the profile keeps the rows of small shuffles.
    pub traces_rows: bool,
}

pub enum Event<'a> {
    Log(String),
    Progress { job: usize, map_percent: u8, reduce_percent: u8, profile: &'a Profile },
}

#[derive(Default)]
pub struct Finished {
    /// For the user.
    pub rows: Vec<Batch>,
    /// By sink.
    pub files: BTreeMap<usize, SinkFiles>,
    pub profile: Profile,
}

pub(crate) struct Run<'a> {
    pub plan: &'a Plan,
    pub environment: &'a Environment<'a>,
    pub observer: &'a mut dyn FnMut(Event),
    pub statement: u64,
    pub has_failed: &'a Cell<bool>,
    agenda: Agenda<'a>,
    /// The blocks of each scratch, in order.
    pub scratch: BTreeMap<ScratchId, Vec<Block>>,
    /// All scratch and shuffle blocks that the host still holds, with about the size of each one's rows.
    pub held: HashMap<BlockId, u64>,
    pub held_bytes: u64,
    /// The bucket that each task of a bucket map join read, by its writer id.
    pub buckets: BTreeMap<u64, u32>,
    pub finished: Finished,
}

pub async fn run(plan: &Plan, environment: &Environment<'_>, observer: &mut dyn FnMut(Event)) -> Result<Finished> {
    let profile = Profile {
        operators: vec![Default::default(); plan.operators.len()],
        jobs: vec![Default::default(); plan.jobs.len()],
    };
    let has_failed = Cell::new(false);
    let mut run = Run {
        plan,
        environment,
        observer,
        statement: environment.writers.next(),
        has_failed: &has_failed,
        agenda: Agenda::new(plan),
        scratch: BTreeMap::new(),
        held: HashMap::new(),
        held_bytes: 0,
        buckets: BTreeMap::new(),
        finished: Finished { profile, ..Finished::default() },
    };
    let result = run.all_jobs().await;
    run.relay_script_log();
    environment.workers.release_scratch(&Vec::from_iter(run.held.into_keys()));
    result.map(|()| run.finished)
}

/// The next task to end, in the order of its phase, and that phase's position. `None` says that the phase has none left.
async fn next_ended(running: &mut [Phase<'_>]) -> (usize, Option<Ended>) {
    std::future::poll_fn(|context| {
        let polls =
            running.iter_mut().enumerate().map(|(at, phase)| phase.started.poll_next_unpin(context).map(|it| (at, it)));
        polls.into_iter().find(Poll::is_ready).unwrap_or(Poll::Pending)
    })
    .await
}

impl<'a> Run<'a> {
    async fn all_jobs(&mut self) -> Result<()> {
        let plan = self.plan;
        log::opening(plan).into_iter().for_each(|line| self.log(line));
        let mut running = Vec::new();
        if let Err(error) = self.until_done(&mut running).await {
            self.has_failed.set(true);
            self.environment.workers.cancel();
            // The other tasks are still awaited, so that all that they wrote is cleaned up.
            while !running.is_empty() {
                match next_ended(&mut running).await {
                    (at, Some(ended)) => drop(self.absorb(&mut running[at], ended)),
                    (at, None) => drop(running.remove(at)),
                }
            }
            self.agenda.take_lines().into_iter().for_each(|line| self.log(line));
            return Err(error);
        }
        log::closing(plan, &self.finished.profile).into_iter().for_each(|line| self.log(line));
        match plan.fetch {
            Some(fetch) => self.fetch(fetch).await,
            None => Ok(()),
        }
    }

    /// A job starts beside others only to fill workers that would be idle, so few hold their shuffles at once.
    async fn until_done(&mut self, running: &mut Vec<Phase<'a>>) -> Result<()> {
        let (plan, Environment { workers, context, .. }) = (self.plan, self.environment);
        // A worker holds the scripts of one job at a time.
        let overlaps = plan.overlaps_jobs && called_by(&plan.operators, &context.scripts).is_empty();
        loop {
            let tasks: usize = running.iter().map(|phase| phase.started.len()).sum();
            let has_room = running.is_empty() || overlaps && tasks.max(running.len()) <= workers.capacity();
            if has_room && let Some(job) = self.agenda.take_ready() {
                running.push(self.start_job(job)?);
                continue;
            }
            if running.is_empty() {
                return Ok(());
            }
            let (at, ended) = next_ended(running).await;
            let job = running[at].job;
            match ended {
                Some(ended) => self.absorb(&mut running[at], ended).map_err(|error| in_job(error, &plan.jobs[job]))?,
                None => match self.continue_job(running.remove(at)).await? {
                    Some(phase) => running.insert(at, phase),
                    None => self.end_job(job),
                },
            }
        }
    }

    fn end_job(&mut self, job: usize) {
        let (spent, lines) = self.agenda.finish(job);
        let blocks = spent.iter().filter_map(|id| self.scratch.remove(id)).flatten();
        let blocks: Vec<BlockId> = blocks.map(|block| block.id).collect();
        self.release(&blocks);
        lines.into_iter().for_each(|line| self.log(line));
    }

    async fn fetch(&mut self, fetch: Fetch) -> Result<()> {
        let (mut skip, mut left) = (fetch.offset, fetch.limit.unwrap_or(u64::MAX));
        for block in self.scratch.remove(&fetch.scratch).unwrap_or_default() {
            for batch in Batch::decode(self.environment.workers.read_scratch(block.id).await?) {
                self.finished.rows.extend(Some(batch.limit(&mut skip, &mut left)).filter(|batch| batch.rows > 0));
            }
            self.release(&[block.id]);
        }
        Ok(())
    }

    pub fn release(&mut self, blocks: &[BlockId]) {
        self.environment.workers.release_scratch(blocks);
        for block in blocks {
            self.held_bytes -= self.held.remove(block).unwrap_or(0);
        }
    }

    pub fn relay_script_log(&mut self) {
        self.environment.workers.take_script_log().into_iter().for_each(|line| self.log(line));
    }

    pub fn log_job(&mut self, job: usize, line: impl Into<String>) {
        self.agenda.in_turn(job, line.into()).into_iter().for_each(|line| self.log(line));
    }

    fn log(&mut self, line: String) {
        (self.observer)(Event::Log(line));
    }
}
