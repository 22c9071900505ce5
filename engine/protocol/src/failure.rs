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

    /// The same range in bytes of `source`, cut short where `source` ends.
    pub fn span(self, source: &str) -> Span {
        Span::new(byte_offset(source, self.from), byte_offset(source, self.to.max(self.from)))
    }
}

pub fn byte_offset(text: &str, utf16_position: u32) -> usize {
    let mut units = 0;
    let mut characters = text.char_indices();
    let reached = characters.find(|(_, character)| {
        let reached = units >= utf16_position;
        units += character.len_utf16() as u32;
        reached
    });
    reached.map_or(text.len(), |(offset, _)| offset)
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
    pub fix: Option<Fix>,
    pub cancelled: bool,
}

/// An edit of the script that removes a mistake.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    pub label: Text,
    /// In order, and not overlapping.
    pub replacements: Vec<(TextRange, String)>,
}

impl Fix {
    pub fn apply(&self, script: &str) -> String {
        let mut fixed = String::with_capacity(script.len());
        let (mut rest, mut position) = (script, 0);
        for (range, replacement) in &self.replacements {
            let replaced = TextRange { from: range.from - position, to: range.to - position }.span(rest);
            fixed.push_str(&rest[..replaced.start]);
            fixed.push_str(replacement);
            (rest, position) = (&rest[replaced.end..], range.to);
        }
        fixed + rest
    }
}

impl Failure {
    pub fn new(line: &str) -> Self {
        Self { line: line.to_owned(), range: None, hint: None, fix: None, cancelled: false }
    }

    /// An error in `statement`, which begins at the UTF-16 position `origin` of its script.
    pub fn in_statement(error: &Error, statement: &str, origin: u32) -> Self {
        Self {
            line: error.hive_line(statement),
            range: error.span().map(|span| TextRange::of(span, statement, origin)),
            hint: error.hint().cloned(),
            fix: None,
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

    #[test]
    fn a_fix_replaces_each_of_its_ranges() {
        let replace = |from, to, text: &str| (TextRange { from, to }, text.to_owned());
        let fix = Fix { label: skep_error::text!("", ""), replacements: vec![replace(4, 5, ","), replace(6, 7, ";")] };
        assert_eq!(fix.apply("'🐝'，1；"), "'🐝',1;");
    }
}
