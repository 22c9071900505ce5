//! A plan as the page draws it: stages of operators, tied to the lines of EXPLAIN.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use skep_error::Text;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlanView {
    /// Each comes after those that it depends on.
    pub stages: Vec<StageView>,
    pub explain: String,
    /// From the syntax tree, through each rewrite, to the last logical plan.
    pub steps: Vec<PlanStep>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanStep {
    pub title: Text,
    /// One or two sentences on what the step does.
    pub purpose: Text,
    /// The plan after it, as an indented tree.
    pub tree: String,
    /// It changes the tree of the step before.
    pub rewrite: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StageView {
    /// Such as `Stage-1`.
    pub name: String,
    /// EXPLAIN's heading, such as `Map Reduce`.
    pub kind: String,
    /// Hive counts it among a query's jobs, which local work and fetches are not.
    pub is_job: bool,
    pub depends_on: Vec<String>,
    /// Each comes after its inputs.
    pub operators: Vec<OperatorView>,
    /// Empty until it has run.
    pub tasks: Vec<TaskView>,
    /// How many rows each of Hive's reducers received.
    pub reducer_rows: Vec<u64>,
    /// Of a job that shuffled only a few rows.
    pub journeys: Option<Journeys>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Journeys {
    /// The files of each mapper. None, if it read the rows of an earlier stage.
    pub splits: Vec<Vec<String>>,
    /// In the order that mappers sent them.
    pub records: Vec<Record>,
    pub reducers: Vec<ReducerView>,
}

/// One shuffled row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub mapper: u32,
    pub reducer: u32,
    pub key: String,
    pub value: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReducerView {
    /// Positions among the records, in the order that it saw them.
    pub received: Vec<u32>,
    /// `None` if its rows go to a later stage.
    pub files: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaskView {
    pub phase: Phase,
    pub worker: u32,
    /// Milliseconds after the plan's first task began.
    pub started: f64,
    pub finished: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Map,
    Reduce,
    /// Outside any job: fetching rows or moving files.
    Client,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OperatorView {
    /// Unique in the plan.
    pub id: u32,
    /// EXPLAIN's name, such as `Group By Operator`.
    pub name: String,
    pub phase: Phase,
    /// The operators whose rows it reads, which may be in an earlier phase or stage.
    pub inputs: Vec<u32>,
    /// The few words that say most about it, such as a scan's table.
    pub gist: String,
    /// EXPLAIN's `key: value` lines.
    pub details: Vec<(String, String)>,
    /// Its own lines of [`PlanView::explain`], counted from 0.
    pub lines: Range<u32>,
    pub counters: Option<Counters>,
}

/// What an operator did, summed over its tasks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counters {
    pub rows: u64,
    /// For operators that read, shuffle or write.
    pub bytes: Option<u64>,
    /// Stripes and row groups that a scan ruled out by their statistics.
    pub skipped_parts: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StageProgress {
    pub stage: String,
    pub map_percent: u8,
    pub reduce_percent: u8,
    /// So far, by operator id.
    pub counters: Vec<Counters>,
}
