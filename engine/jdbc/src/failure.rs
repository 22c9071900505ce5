//! An error as HiveServer2 reports it, with its SQL state and code.

use skep_driver::Outcome;
use skep_error::{Class, Error, Language};
use skep_parser::Command;

/// The code of a failure to compile that has none of its own.
pub const GENERIC_ERROR: u32 = 40_000;

const SYNTAX_OR_ACCESS: &str = "42000";
const NO_SUCH_TABLE: &str = "42S02";
const TASK_FAILED: &str = "08S01";

/// What only the `hive` command puts before an error.
const CONSOLE_PREFIXES: [&str; 2] = ["Failed with exception ", "Query returned non-zero code: 1, cause: "];

/// What DDLTask says when it fails with one of Hive's own errors, whose state it keeps.
const OWN_ERRORS: [&str; 6] = [
    "Database ",
    "Duplicate column name",
    "Invalid column reference",
    "Partition already exists",
    "Partition not found",
    "Table not found",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Also a command such as SET, which runs before the client has a handle for it.
    Compiling,
    Running,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub phase: Phase,
    pub state: Option<&'static str>,
    pub code: i32,
    /// Hive's line, then the place and the hint.
    pub message: String,
}

impl Failure {
    pub fn of(outcome: &Outcome, language: Language) -> Option<Self> {
        outcome.error.as_ref().map(|error| Self::new(error, &outcome.statement, language))
    }

    pub fn new(error: &Error, statement: &str, language: Language) -> Self {
        const COMPILING: &str = "Error while compiling statement: ";
        const PROCESSING: &str = "Error while processing statement: ";
        let (phase, prefix, state, code) = match error.class() {
            Class::Parse | Class::Semantic | Class::Exception(_) | Class::Unsupported => {
                let code = error.code().unwrap_or(GENERIC_ERROR);
                (Phase::Compiling, COMPILING, Some(state_of_code(code)), code as i32)
            }
            Class::Command => {
                let assigns = matches!(Command::recognize(statement), Command::Set(text) if text.contains('='));
                (Phase::Compiling, PROCESSING, assigns.then_some(SYNTAX_OR_ACCESS), 1)
            }
            Class::Execution { return_code, .. } => {
                (Phase::Running, PROCESSING, Some(state_of_task(error.message())), *return_code)
            }
            Class::Fetch => (Phase::Running, "", None, 0),
            Class::System | Class::Cancelled => (Phase::Running, PROCESSING, Some(TASK_FAILED), 1),
        };
        let report = error.report(statement, language);
        let report = CONSOLE_PREFIXES.iter().fold(&*report, |report, prefix| report.trim_start_matches(prefix));
        Self { phase, state, code, message: [prefix, report].concat() }
    }
}

fn state_of_code(code: u32) -> &'static str {
    match code {
        10_001 | 10_073 | 10_074 => NO_SUCH_TABLE,
        10_015 => "21000",
        10_254 | 10_257 | 10_258 => "28000",
        _ => SYNTAX_OR_ACCESS,
    }
}

fn state_of_task(message: &str) -> &'static str {
    match OWN_ERRORS.iter().find(|start| message.starts_with(**start)) {
        Some(start) if start.starts_with("Table") => NO_SUCH_TABLE,
        None if !message.ends_with("is not a partitioned table") => TASK_FAILED,
        _ => SYNTAX_OR_ACCESS,
    }
}
