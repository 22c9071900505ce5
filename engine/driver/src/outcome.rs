//! What a statement gives back, and what it reports on the way.

use std::rc::Rc;

use skep_error::{Error, Language, Text};
use skep_metastore::Metastore;
use skep_scheduler::Profile;
use skep_types::{Batch, Field, HiveType, print};

use crate::{Planned, Progress, Receipt};

/// In the order that Hive's console shows them.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// A line for standard error. A failure is not among them: it is in the [`Outcome`].
    Log(&'a str),
    /// The same, about something that went wrong without failing the statement. A silent console shows it too.
    Complaint(&'a str),
    Notice(&'a Text),
    /// What goes to standard output. SOURCE has one for each of its statements.
    Output(&'a Output),
    /// Before the first job starts.
    Planned(&'a Rc<Planned>),
    Progress(Progress<'a>),
}

pub type Observer<'a> = dyn FnMut(Event<'_>) + 'a;

/// Follows every statement of a session, whoever runs it. The statements of a SOURCE come between its start and its end.
pub trait Watcher {
    fn started(&self, statement: &str);
    fn heard(&self, event: Event<'_>);
    fn finished(&self, outcome: &Outcome, metastore: &Metastore);
}

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// After variable substitution: the text that the error's span is of.
    pub statement: String,
    pub output: Output,
    pub log: Vec<String>,
    /// What Skep has to say that Hive would not.
    pub notices: Vec<Text>,
    pub error: Option<Error>,
    /// What was committed, if anything was.
    pub receipt: Option<Rc<Receipt>>,
    /// Of a query, or of one that was only explained.
    pub planned: Option<Rc<Planned>>,
    /// What its jobs did, if they ran to the end.
    pub profile: Option<Profile>,
    /// It was `quit` or `exit`.
    pub quits: bool,
    pub milliseconds: f64,
}

impl Outcome {
    /// Hive's `FAILED:` line, then the place and the hint.
    pub fn error_report(&self, language: Language) -> Option<String> {
        self.error.as_ref().map(|error| error.report(&self.statement, language))
    }

    /// All of standard error: the log, the notices and the error.
    pub fn stderr(&self, language: Language) -> String {
        let notices = self.notices.iter().map(|notice| notice_line(notice, language));
        self.log.iter().cloned().chain(notices).chain(self.error_report(language)).map(|line| line + "\n").collect()
    }
}

/// A notice as the console shows it.
pub fn notice_line(notice: &Text, language: Language) -> String {
    format!("Skep: {}", notice.get(language))
}

/// A statement's rows.
#[derive(Clone, Debug, Default)]
pub struct Output {
    /// A statement that writes rows has their columns and no batches, as Hive prints a header for it.
    pub columns: Vec<Field>,
    pub batches: Vec<Batch>,
    /// Whether the text begins with the columns' names.
    pub header: bool,
    /// Whether a line end inside a value is printed as `\n` or `\r`.
    pub escapes_line_ends: bool,
    /// What to print in place of the rows, where the console does not just put tabs between them.
    pub text: Option<Vec<u8>>,
}

impl Output {
    pub fn rows(columns: Vec<Field>, batches: Vec<Batch>) -> Self {
        Self { columns, batches, ..Self::default() }
    }

    /// One string column, with a row for each line.
    pub fn lines<'a>(column: &str, lines: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let values: skep_types::Column = lines.into_iter().map(Some).collect();
        let rows = values.len();
        Self::rows(vec![Field::new(column, HiveType::String)], vec![Batch::new(vec![values], rows)])
    }

    /// Bytes that are printed exactly as they are, and whose lines are the rows.
    pub fn verbatim(column: &str, text: Vec<u8>) -> Self {
        let lines = text.split_inclusive(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\n").unwrap_or(line));
        let rows = Self::lines(column, lines);
        Self { text: Some(text), ..rows }
    }

    pub fn row_count(&self) -> usize {
        self.batches.iter().map(|batch| batch.rows).sum()
    }

    /// What `hive` prints, a batch at a time.
    pub fn chunks(&self) -> impl Iterator<Item = Vec<u8>> {
        let header = (self.header && !self.columns.is_empty()).then(|| {
            let names: Vec<_> = self.columns.iter().map(|column| column.name.as_str()).collect();
            (names.join("\t") + "\n").into_bytes()
        });
        let batches = self.batches.iter().filter(|_| self.text.is_none());
        header.into_iter().chain(self.text.clone()).chain(batches.map(|batch| self.print(batch)))
    }

    pub fn stdout(&self) -> String {
        let bytes = self.chunks().collect::<Vec<_>>().concat();
        String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    }

    fn print(&self, batch: &Batch) -> Vec<u8> {
        let mut text = Vec::new();
        for row in 0..batch.rows {
            let start = text.len();
            for (index, (column, field)) in batch.columns.iter().zip(&self.columns).enumerate() {
                if index > 0 {
                    text.push(b'\t');
                }
                print::write_cell(column, &field.ty, row, &mut text);
            }
            if self.escapes_line_ends {
                for byte in text.split_off(start) {
                    if matches!(byte, b'\n' | b'\r') { text.extend(byte.escape_ascii()) } else { text.push(byte) }
                }
            }
            text.push(b'\n');
        }
        text
    }
}
