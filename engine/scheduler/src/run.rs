//! Runs the jobs of one plan in turn, and cleans up after them.

use std::collections::{BTreeMap, HashMap};

use skep_error::Result;
use skep_functions::Context;
use skep_plan::jobs::{Fetch, Plan};
use skep_plan::operator::ScratchId;
use skep_settings::Settings;
use skep_store::{Block, BlockId, Writers};
use skep_types::Batch;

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
    let profile = Profile { operators: vec![Default::default(); plan.operators.len()], jobs: Vec::new() };
    let mut run = Run {
        plan,
        environment,
        observer,
        statement: environment.writers.next(),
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

impl Run<'_> {
    async fn all_jobs(&mut self) -> Result<()> {
        let plan = self.plan;
        log::opening(plan).into_iter().for_each(|line| self.log(line));
        let reads = plan
            .jobs
            .iter()
            .enumerate()
            .flat_map(|(at, job)| plan.scratch_read_by(job).into_iter().map(move |id| (id, at)));
        let last_readers: BTreeMap<ScratchId, usize> = reads.collect();
        for at in 0..plan.jobs.len() {
            self.job(at).await?;
            for (id, _) in last_readers.iter().filter(|(_, reader)| **reader == at) {
                let blocks = self.scratch.remove(id).unwrap_or_default();
                self.release(&blocks.iter().map(|block| block.id).collect::<Vec<_>>());
            }
        }
        log::closing(plan, &self.finished.profile).into_iter().for_each(|line| self.log(line));
        match plan.fetch {
            Some(fetch) => self.fetch(fetch).await,
            None => Ok(()),
        }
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

    pub fn log(&mut self, line: impl Into<String>) {
        (self.observer)(Event::Log(line.into()));
    }
}
