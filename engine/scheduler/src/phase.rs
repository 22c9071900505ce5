//! Starts the tasks of one phase of a job, and takes in what they wrote.

use std::sync::Arc;

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use futures::stream::FuturesOrdered;
use skep_error::{Error, Result};
use skep_plan::jobs::JobKind;
use skep_plan::task::{Channel, Program, TaskReport, TaskSpec};

use crate::log;
use crate::run::{Event, Run};
use crate::shuffle::Shuffle;

const LOG_INTERVAL_MILLIS: i64 = 1000;

/// A task that has ended, with the number of its mapper or reducer.
pub type Ended = (usize, Arc<Program>, Result<TaskReport>);

/// Where a job has got to.
pub struct Phase<'a> {
    pub job: usize,
    pub is_reduce: bool,
    /// What its mappers fill, or its reducers read.
    pub shuffle: Option<Shuffle>,
    pub started: FuturesOrdered<LocalBoxFuture<'a, Ended>>,
    unstarted: std::vec::IntoIter<TaskSpec>,
    done: usize,
    total: usize,
    logged_at: i64,
    /// How many more rows the user's LIMIT has room for, if they come from this phase.
    rows_wanted: Option<u64>,
}

impl<'a> Run<'a> {
    pub fn begin(&mut self, job: usize, is_reduce: bool, tasks: Vec<TaskSpec>, shuffle: Option<Shuffle>) -> Phase<'a> {
        let is_last = job + 1 == self.plan.jobs.len() && (is_reduce || shuffle.is_none());
        let fetch = self.plan.fetch.filter(|_| is_last);
        let mut phase = Phase {
            job,
            is_reduce,
            shuffle,
            started: FuturesOrdered::new(),
            done: 0,
            total: tasks.len(),
            unstarted: tasks.into_iter(),
            logged_at: (self.environment.local_time)(),
            rows_wanted: fetch.and_then(|fetch| Some(fetch.limit?.saturating_add(fetch.offset))),
        };
        self.show_progress(&mut phase, false);
        self.start_tasks(&mut phase);
        phase
    }

    /// All at once, unless the first few may be enough for a LIMIT. Gives whether any was still needed.
    pub fn start_tasks(&self, phase: &mut Phase<'a>) -> bool {
        let environment = self.environment;
        let wave = match phase.rows_wanted {
            None => usize::MAX,
            Some(0) => 0,
            Some(_) => (phase.done * environment.workers.capacity()).max(1),
        };
        for task in phase.unstarted.by_ref().take(wave) {
            let has_failed = self.has_failed;
            let run = async move {
                // The host can only cancel the tasks that it has been given.
                let is_unwanted = has_failed.get() || (environment.is_cancelled)();
                let (number, program) = (task.number, task.program.clone());
                let report = if is_unwanted { Err(Error::cancelled()) } else { environment.workers.run(task).await };
                (number, program, report)
            };
            phase.started.push_back(run.boxed_local());
        }
        !phase.started.is_empty()
    }

    pub fn absorb(&mut self, phase: &mut Phase, (number, program, report): Ended) -> Result<()> {
        let (report, profile) = (report?, &mut self.finished.profile);
        profile.record(phase.job, &program.operators, &report, phase.is_reduce, number);
        for output in &report.outputs {
            match (&output.channel, &mut phase.shuffle) {
                (Channel::File { sink, partition }, _) => {
                    let files = self.finished.files.entry(*sink).or_default();
                    files.add(partition.clone(), number, phase.is_reduce, output);
                    continue;
                }
                (&Channel::Shuffle { tag, part }, Some(shuffle)) => {
                    profile.jobs[phase.job].reducer_rows[shuffle.add(number, tag, part, &output.blocks)] += output.rows;
                }
                (Channel::Shuffle { .. }, None) => unreachable!("only the mappers of a job with reducers shuffle"),
                (Channel::Scratch(id), _) => {
                    self.scratch.entry(*id).or_default().extend(&output.blocks);
                    phase.rows_wanted = phase.rows_wanted.map(|rows| rows.saturating_sub(output.rows));
                }
            }
            for block in &output.blocks {
                let share = output.raw_bytes / output.blocks.len() as u64;
                self.held.insert(block.id, share);
                self.held_bytes += share;
            }
        }
        phase.done += 1;
        if phase.done < phase.total {
            self.show_progress(phase, false);
        }
        program.check_memory(self.held_bytes)
    }

    pub fn show_progress(&mut self, phase: &mut Phase, has_ended: bool) {
        self.relay_script_log();
        let percent = (phase.done * 100).checked_div(phase.total).filter(|_| !has_ended).unwrap_or(100) as u8;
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
            self.log_job(phase.job, log::progress(now, phase.job, map_percent, reduce_percent));
        }
    }
}
