//! Requests, their replies, and the events in between.

use serde::{Deserialize, Serialize};
use skep_error::{Error, Result};

use crate::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Runs statements up to the first that fails. Each is reported by events, its failure included.
    Run { script: String },
    /// Answered by [`Reply::Rows`].
    Rows { result: ResultId, window: Window },
    /// Frees results that the page no longer shows.
    Release { results: Vec<ResultId> },
    /// Answered by [`Reply::Listing`].
    List { directory: Location, limit: u32 },
    /// Answered by [`Reply::Preview`].
    Preview { file: Location },
    /// Creates or replaces a file, and makes its parents.
    WriteFile { file: Location, bytes: Vec<u8> },
    /// Answered by [`Reply::Catalog`].
    Catalog,
    /// Answered by [`Reply::Table`].
    Table { table: TableName },
    /// Answered by [`Reply::Partitions`], with those whose names contain `filter`.
    Partitions { table: TableName, filter: String, start: u32, count: u32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Done,
    Rows(Rows),
    Listing(Listing),
    Preview(Preview),
    Catalog(Catalog),
    Table(Box<TableDetail>),
    Partitions(PartitionPage),
}

/// The last message about a request.
pub type Answer = Result<Reply, Failure>;

/// Everything between `Started` and `Finished` is about that statement.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Started {
        statement: String,
        range: TextRange,
    },
    /// A line of what `hive` prints on standard error.
    Log(String),
    /// The plan that is about to run. It has no counters yet.
    Planned(PlanView),
    Progress(StageProgress),
    Finished(Box<Outcome>),
}

/// How one statement ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub milliseconds: f64,
    pub result: Option<ResultSummary>,
    /// The plan that ran, with its counters, or the one that EXPLAIN described.
    pub plan: Option<PlanView>,
    pub failure: Option<Failure>,
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("messages hold only sized, serialisable data")
}

pub fn decode<'a, Message: Deserialize<'a>>(bytes: &'a [u8]) -> Result<Message> {
    postcard::from_bytes(bytes).map_err(|_| Error::system("The page and the engine are different versions; reload"))
}
