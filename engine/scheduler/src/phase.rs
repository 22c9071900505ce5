//! Runs the tasks of one phase of a job, and takes in what they wrote.

use futures::StreamExt;
use futures::stream::FuturesOrdered;
use skep_error::{Error, Result};
use skep_plan::jobs::JobKind;
use skep_plan::task::{Channel, Program, TaskReport, TaskSpec};

use crate::log;
use crate::run::{Event, Run};
use crate::shuffle::Shuffle;

const LOG_INTERVAL_MILLIS: i64 = 1000;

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
    /// All tasks are queued at once, unless the first few may be enough for a LIMIT.
    pub async fn phase(
        &mut self,
        job: usize,
        is_reduce: bool,
        tasks: Vec<TaskSpec>,
        shuffle: Option<&mut Shuffle>,
    ) -> Result<()> {
        let workers = self.environment.workers;
        let logged_at = (self.environment.local_time)();
        let mut phase = Phase { job, is_reduce, shuffle, done: 0, total: tasks.len(), logged_at, rows_fetched: 0 };
        self.show_progress(&mut phase, false);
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

    fn show_progress(&mut self, phase: &mut Phase, has_ended: bool) {
        self.relay_script_log();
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
