//! Requests, their replies, and the events in between.

use serde::{Deserialize, Serialize};
use skep_error::{Error, Result};

use crate::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Runs statements up to the first that fails. Each is reported by events, its failure included.
    Run {
        script: String,
        scope: Scope,
    },

    /// Answered by [`Reply::Prompt`], after events for what the shell prints and for the statements that it runs.
    Terminal {
        typed: Typed,
        language: Language,
    },
    /// Answered by [`Reply::Completions`].
    CompleteCommand {
        line: String,
    },

    /// Answered by [`Reply::Keywords`].
    Keywords,
    /// Answered by [`Reply::Problems`]. Runs nothing.
    Check {
        script: String,
    },
    /// Answered by [`Reply::Completions`].
    Complete {
        script: String,
        cursor: u32,
        language: Language,
    },

    /// Answered by [`Reply::Rows`].
    Rows {
        result: ResultId,
        arrangement: Arrangement,
        window: Window,
    },
    /// Answered by [`Reply::Text`], for the clipboard.
    Copy {
        result: ResultId,
        arrangement: Arrangement,
        window: Window,
    },
    /// Answered by [`Reply::Bytes`].
    Export {
        result: ResultId,
        arrangement: Arrangement,
        format: ExportFormat,
    },

    /// Answered by [`Reply::Listings`]: of each directory that exists, at most so many entries.
    List {
        directories: Vec<(Location, u32)>,
    },
    /// Answered by [`Reply::Preview`], with at most `limit` bytes.
    Preview {
        file: Location,
        limit: u32,
    },
    /// Answered by [`Reply::Decoded`], for a file whose preview says that it is packed.
    Decode {
        file: Location,
        limit: u32,
    },
    /// Answered by [`Reply::Text`]: that of a script or a lesson from the user's computer.
    ReadText {
        name: String,
        bytes: Vec<u8>,
    },
    /// Changes files, and commits.
    Edit(FileEdit),

    /// Answered by [`Reply::NullCause`].
    WhyNull {
        result: ResultId,
        arrangement: Arrangement,
        row: u32,
        column: u32,
    },
    /// Answered by [`Reply::ImportDraft`]. Changes nothing.
    DraftImport {
        file: Location,
        choices: ImportChoices,
    },
    /// Writes the draft's clean copy. Answered by [`Reply::ImportPrepared`].
    PrepareImport {
        file: Location,
        choices: ImportChoices,
    },

    /// Answered by [`Reply::Undoable`].
    Undoable,
    /// Takes back a commit, and all later ones.
    Undo {
        commit: u64,
    },

    ResetWorkspace,
    /// Answered by [`Reply::ClusterExport`].
    ExportForCluster,

    /// Answered by [`Reply::Lesson`]. Runs nothing.
    ReadLesson {
        markdown: String,
        language: Language,
    },
    /// Empties the warehouse, which must be the lesson's own, and gives it the lesson's files and tables.
    PrepareLesson {
        markdown: String,
    },
    /// Runs a teacher's set-up. When it `is_resumed` its tables exist, and only what a new session lacks is run again.
    SetUp {
        script: String,
        is_resumed: bool,
    },
    /// Answered by [`Reply::Mistake`]. Changes nothing.
    CheckAnswer {
        markdown: String,
        exercise: String,
        answer: String,
    },

    /// Answered by [`Reply::Catalog`]. A server may leave out the columns of all tables but those `opened`.
    Catalog {
        opened: Vec<TableName>,
    },
    /// Answered by [`Reply::Table`].
    Table {
        table: TableName,
    },
    /// Answered by [`Reply::Sample`].
    Sample {
        table: TableName,
    },
    /// Answered by [`Reply::Partitions`], with those whose names contain `filter`.
    Partitions {
        table: TableName,
        filter: String,
        start: u32,
        count: u32,
    },
}

/// Which part of a script to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    All,
    Selection(TextRange),
    StatementAt(u32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Done,
    Prompt(Prompt),
    Keywords(Vec<String>),
    Problems(Vec<Failure>),
    Completions(Completions),
    Rows(Rows),
    Bytes(Vec<u8>),
    Text(String),
    Listings(Vec<Listing>),
    Preview(Preview),
    Decoded(Decoded),
    /// `None` if no query returned the cell.
    NullCause(Option<NullCause>),
    ImportDraft(Box<ImportDraft>),
    /// What is left to run, and the table that it makes.
    ImportPrepared {
        script: String,
        table: TableName,
    },
    ClusterExport {
        zip: Vec<u8>,
        /// What was left out, and why.
        notes: Vec<Text>,
    },
    /// Commits, oldest first.
    Undoable(Vec<u64>),
    Lesson(LessonView),
    /// `None` if the answer is right.
    Mistake(Option<Mistake>),
    Catalog(Catalog),
    Table(Box<TableDetail>),
    Sample(ResultSummary),
    Partitions(PartitionPage),
}

/// The last message about a request.
pub type Answer = Result<Reply, Failure>;

/// The first kinds are about the statement that last `Started`, and the rest about the terminal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Started {
        statement: String,
        /// Its place in the script, unless it came from a file or the terminal.
        range: Option<TextRange>,
    },
    /// A line of what `hive` prints on standard error.
    Log(String),
    /// The plan that is about to run. It has no counters yet.
    Planned(PlanView),
    Progress(StageProgress),
    Finished(Box<Outcome>),

    Printed {
        text: String,
        is_stderr: bool,
    },
    Cleared,
    /// The terminal asks for a file to be opened in the page's editor.
    Edit {
        file: Location,
        is_new: bool,
    },
}

/// How one statement ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub milliseconds: f64,
    pub result: Option<ResultSummary>,
    /// The plan that ran, with its counters, or the one that EXPLAIN described.
    pub plan: Option<PlanView>,
    pub reads: Vec<TableRead>,
    pub changes: Option<Changes>,
    /// What Skep has to say that Hive would not.
    pub notices: Vec<Text>,
    pub failure: Option<Failure>,
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("messages hold only sized, serialisable data")
}

pub fn decode<'a, Message: Deserialize<'a>>(bytes: &'a [u8]) -> Result<Message> {
    postcard::from_bytes(bytes).map_err(|_| Error::system("The page and the engine are different versions; reload"))
}
