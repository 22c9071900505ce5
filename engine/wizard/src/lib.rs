//! The import wizard: works out what table a CSV, TSV or JSON file holds, and rewrites its rows as Hive reads them.
//!
//! Hive's text format knows nothing of quotes, title rows or local ways to write numbers and dates. So the wizard makes
//! a clean copy of the file, and a script that loads that. A value that does not fit its column is an error which names
//! its line, never a NULL.

mod clean;
mod columns;
mod dates;
mod draft;
mod numbers;
mod rows;
mod script;
mod shape;
mod values;

use std::borrow::Cow;

pub use clean::CleanCopy;
pub use draft::{Draft, SAMPLE_BYTES};
use skep_java::Charset;
use skep_protocol::ImportChoices;

/// Bytes that are not of the encoding become U+FFFD, which the wizard then reports.
pub fn decode<'a>(bytes: &'a [u8], choices: &ImportChoices) -> Cow<'a, str> {
    choices.encoding.as_deref().and_then(Charset::named).unwrap_or(Charset::UTF_8).decode_file(bytes).0
}
