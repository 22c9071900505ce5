//! Errors as the page shows them.

use serde::{Deserialize, Serialize};
use skep_error::{Class, Error, Span, Text};

/// A range of the script, in UTF-16 units as editors count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TextRange {
    pub from: u32,
    pub to: u32,
}

impl TextRange {
    /// Where the bytes `span` of `source` are, if `source` itself begins at the UTF-16 position `origin`.
    pub fn of(span: Span, source: &str, origin: u32) -> Self {
        let start = source.floor_char_boundary(span.start);
        let end = source.floor_char_boundary(span.end).max(start);
        let from = origin + utf16_length(&source[..start]);
        Self { from, to: from + utf16_length(&source[start..end]) }
    }
}

pub fn utf16_length(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    /// Hive's `FAILED:` line, which is always in English.
    pub line: String,
    pub range: Option<TextRange>,
    pub hint: Option<Text>,
    pub cancelled: bool,
}

impl Failure {
    /// An error in `statement`, which begins at the UTF-16 position `origin` of its script.
    pub fn in_statement(error: &Error, statement: &str, origin: u32) -> Self {
        Self {
            line: error.hive_line(statement),
            range: error.span().map(|span| TextRange::of(span, statement, origin)),
            hint: error.hint().cloned(),
            cancelled: *error.class() == Class::Cancelled,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { line: error.message().to_owned(), range: None, ..Self::in_statement(&error, "", 0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_count_utf16_units() {
        let statement = "select '茶🐝' from plants";
        let start = statement.find("plants").unwrap();
        let error = Error::coded(10001, "Table not found 'plants'").at(Span::new(start, statement.len()));
        assert_eq!(Failure::in_statement(&error, statement, 100).range, Some(TextRange { from: 118, to: 124 }));
    }
}
