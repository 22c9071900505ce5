//! Which jobs of a plan may start, and what the end of each one frees.

use skep_plan::jobs::Plan;
use skep_plan::operator::ScratchId;

pub struct Agenda<'a> {
    plan: &'a Plan,
    jobs: Vec<Entry>,
    /// All the jobs before it are done.
    current: usize,
    /// For each scratch, how many reads of it are not over.
    readers: Vec<usize>,
}

#[derive(Default)]
struct Entry {
    has_started: bool,
    is_done: bool,
    reads: Vec<ScratchId>,
    /// The log tells of one job after another, so the lines of a job that runs early wait here.
    lines: Vec<String>,
}

impl<'a> Agenda<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let jobs: Vec<Entry> =
            plan.jobs.iter().map(|job| Entry { reads: plan.scratch_read_by(job), ..Entry::default() }).collect();
        let reads = || jobs.iter().flat_map(|job| &job.reads);
        let mut readers = vec![0; reads().max().map_or(0, |last| last + 1)];
        reads().for_each(|&id| readers[id] += 1);
        Self { plan, jobs, current: 0, readers }
    }

    /// The first job that has not started and has all that it reads.
    pub fn take_ready(&mut self) -> Option<usize> {
        let is_ready = |&at: &usize| {
            !self.jobs[at].has_started && self.plan.jobs[at].depends_on.iter().all(|&need| self.jobs[need].is_done)
        };
        (self.current..self.jobs.len()).find(is_ready).inspect(|&at| self.jobs[at].has_started = true)
    }

    /// Gives the line back if its turn has come.
    pub fn in_turn(&mut self, job: usize, line: String) -> Option<String> {
        if job == self.current {
            return Some(line);
        }
        self.jobs[job].lines.push(line);
        None
    }

    /// Gives the scratch that no job needs any more, and the lines whose turn has come.
    pub fn finish(&mut self, job: usize) -> (Vec<ScratchId>, Vec<String>) {
        self.jobs[job].is_done = true;
        let mut spent = std::mem::take(&mut self.jobs[job].reads);
        spent.retain(|&id| {
            self.readers[id] -= 1;
            self.readers[id] == 0
        });
        let mut lines = Vec::new();
        while self.jobs.get(self.current).is_some_and(|job| job.is_done) {
            self.current += 1;
            lines.extend(self.jobs.get_mut(self.current).into_iter().flat_map(|job| job.lines.drain(..)));
        }
        (spent, lines)
    }

    /// After a failure.
    pub fn take_lines(&mut self) -> Vec<String> {
        self.jobs.iter_mut().flat_map(|job| job.lines.drain(..)).collect()
    }
}
