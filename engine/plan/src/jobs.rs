//! The plan that runs, and that EXPLAIN and the page show.

use skep_types::Value;

use crate::operator::{HeldSide, Join, Operator, OperatorId, OperatorKind, ScratchId};
use crate::{Columns, Scan};

#[derive(Clone, Debug)]
pub struct Plan {
    pub columns: Columns,
    pub operators: Vec<Operator>,
    /// Each comes after the jobs that it depends on.
    pub jobs: Vec<Job>,
    /// `None` if the statement writes files.
    pub fetch: Option<Fetch>,
    /// Whether jobs that do not depend on each other may run at once.
    pub overlaps_jobs: bool,
}

/// The rows for the user.
#[derive(Clone, Copy, Debug)]
pub struct Fetch {
    pub scratch: ScratchId,
    /// What is left of the outermost LIMIT, when several tasks each apply it.
    pub offset: u64,
    pub limit: Option<u64>,
}

#[derive(Clone, Debug)]
pub struct Job {
    pub kind: JobKind,
    /// Positions of earlier jobs.
    pub depends_on: Vec<usize>,
    pub inputs: Vec<MapInput>,
    pub reduce: Option<Reduce>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    MapReduce,
    /// Reads the small side of a map join. Hive does not count it as a job.
    Local,
    /// The whole of a query that only filters and projects. Hive does not count it either.
    Fetch,
}

#[derive(Clone, Debug)]
pub struct MapInput {
    pub source: Source,
    /// A `TableScan`.
    pub root: OperatorId,
    /// Each bucket is a split of its own.
    pub by_bucket: bool,
}

#[derive(Clone, Debug)]
pub enum Source {
    /// With its partitions filled in.
    Table(Scan),
    Values(Vec<Vec<Value>>),
    Scratch(ScratchId),
}

#[derive(Clone, Debug)]
pub struct Reduce {
    /// The `ReduceOutput` of each tag. Tag 0 streams into `roots`; joins hold the others.
    pub inputs: Vec<OperatorId>,
    pub roots: Vec<OperatorId>,
    /// `None` leaves the number to the settings and the size of the input.
    pub reducers: Option<u32>,
    pub order: ReduceOrder,
}

/// Who needs a reducer's rows in key order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReduceOrder {
    /// The user can see it, or which reducer got which rows. Each reducer is one task.
    Observed,
    /// Only its own operators. Any cut of the rows by key will do.
    Needed,
    /// Nobody. Small inputs are still sorted, so that ties further on fall as they do in Hive.
    Unobserved,
}

impl Plan {
    /// The operators that rows can reach from `roots`, each before its children.
    pub fn downstream(&self, roots: &[OperatorId]) -> Vec<&Operator> {
        let mut reached = std::collections::BTreeSet::new();
        let mut pending = roots.to_vec();
        while let Some(id) = pending.pop() {
            if reached.insert(id) {
                pending.extend(&self.operators[id].children);
            }
        }
        reached.into_iter().map(|id| &self.operators[id]).collect()
    }

    /// As input, or as the held side of a map join.
    pub fn scratch_read_by(&self, job: &Job) -> Vec<ScratchId> {
        let inputs =
            job.inputs.iter().filter_map(|input| if let Source::Scratch(id) = input.source { Some(id) } else { None });
        let held = self.downstream(&job.roots()).into_iter().filter_map(|operator| match operator.kind {
            OperatorKind::Join(Join { held: HeldSide::Broadcast(id), .. }) => Some(id),
            _ => None,
        });
        inputs.chain(held).collect()
    }
}

/// What EXPLAIN and the log call the job at this position.
pub fn stage_name(job: usize) -> String {
    format!("Stage-{}", job + 1)
}

impl Job {
    /// The first operators of both phases.
    pub fn roots(&self) -> Vec<OperatorId> {
        let reduce_roots = self.reduce.iter().flat_map(|reduce| reduce.roots.iter().copied());
        self.inputs.iter().map(|input| input.root).chain(reduce_roots).collect()
    }
}
