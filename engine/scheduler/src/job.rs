//! The steps of one job: its map tasks, then its reduce tasks.

use std::cmp::Reverse;

use skep_error::{Class, Error, Result};
use skep_java::StableSort;
use skep_plan::jobs::{Job, JobKind, stage_name};
use skep_plan::task::Routing;

use crate::phase::Phase;
use crate::run::Run;
use crate::shuffle::{MAX_REDUCERS, Shuffle};
use crate::tasks::Mapper;
use crate::{JobProfile, ShuffleTrace, log, trace};

impl<'a> Run<'a> {
    pub fn start_job(&mut self, at: usize) -> Result<Phase<'a>> {
        let plan = self.plan;
        let job = &plan.jobs[at];
        let mut mappers: Vec<Mapper> = job.inputs.iter().flat_map(|input| self.mappers(input)).collect();
        if job.kind == JobKind::MapReduce {
            // Hadoop starts the largest splits first, and numbers its mappers so.
            mappers.stable_sort_by_key(|mapper| (mapper.bucket, Reverse(mapper.bytes)));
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
        self.finished.profile.jobs[at] =
            JobProfile { mappers: mappers.len(), reducers, reducer_rows, ..JobProfile::default() };
        self.announce(at, mappers.len(), shuffle.as_ref());
        if let Some(shuffle) = shuffle.as_mut().filter(|_| self.environment.traces_rows) {
            shuffle.splits = mappers.iter().map(|mapper| trace::split_of(&mapper.tasks)).collect();
        }
        let tasks = self.map_tasks(mappers, shuffle.as_ref().map_or(Routing::Reducers(1), |shuffle| shuffle.routing));
        Ok(self.begin(at, false, tasks, shuffle))
    }

    /// Follows a phase whose started tasks have all ended. `None` once the job is done.
    pub async fn continue_job(&mut self, mut phase: Phase<'a>) -> Result<Option<Phase<'a>>> {
        if self.start_tasks(&mut phase) {
            return Ok(Some(phase));
        }
        self.show_progress(&mut phase, true);
        let Some(mut shuffle) = phase.shuffle else { return Ok(None) };
        if phase.is_reduce {
            self.release(&shuffle.block_ids());
            return Ok(None);
        }
        if self.environment.traces_rows {
            let profile = &mut self.finished.profile.jobs[phase.job];
            let rows = trace::read(self.environment.workers, &shuffle.sent, profile.reducer_rows.iter().sum()).await?;
            profile.trace = rows.map(|rows| ShuffleTrace { splits: std::mem::take(&mut shuffle.splits), rows });
        }
        let tasks = self.reduce_tasks(&self.plan.jobs[phase.job], &shuffle);
        Ok(Some(self.begin(phase.job, true, tasks, Some(shuffle))))
    }

    fn announce(&mut self, at: usize, mappers: usize, shuffle: Option<&Shuffle>) {
        let jobs = &self.plan.jobs;
        match jobs[at].kind {
            JobKind::Fetch => {}
            JobKind::Local => self.log_job(at, "Starting to launch local task to process map join"),
            JobKind::MapReduce => {
                let number = jobs[..=at].iter().filter(|job| job.kind == JobKind::MapReduce).count();
                self.log_job(at, format!("Launching Job {number} out of {}", log::job_count(self.plan)));
                match shuffle {
                    Some(shuffle) => [shuffle.reason.as_str()]
                        .into_iter()
                        .chain(log::REDUCER_ADVICE)
                        .for_each(|line| self.log_job(at, line)),
                    None => self.log_job(at, "Number of reduce tasks is set to 0 since there's no reduce operator"),
                }
                let (stage, reducers) = (stage_name(at), shuffle.map_or(0, |shuffle| shuffle.reducers));
                self.log_job(at, format!(
                    "Hadoop job information for {stage}: number of mappers: {mappers}; number of reducers: {reducers}"
                ));
                self.log_job(at, log::progress((self.environment.local_time)(), at, 0, 0));
            }
        }
    }
}

/// Hive words a failure differently when no job ran.
pub fn in_job(error: Error, job: &Job) -> Error {
    let is_runtime = matches!(error.class(), Class::Execution { .. });
    if is_runtime && job.kind == JobKind::Fetch { error.with_class(Class::Fetch) } else { error }
}
