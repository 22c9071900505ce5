//! Places in a statement's text.

use serde::{Deserialize, Serialize};

/// A range of bytes in the statement, after variable substitution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

/// As Hive counts: lines from 1, and columns in UTF-16 units from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// The text covered, or nothing if the span is not of this `source`.
    pub fn text(self, source: &str) -> &str {
        source.get(self.start..self.end).unwrap_or_default()
    }

    pub fn position(self, source: &str) -> Position {
        let before = &source[..source.floor_char_boundary(self.start)];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        Position { line: before.matches('\n').count() + 1, column: before[line_start..].encode_utf16().count() }
    }

    /// The line that the span starts on, cut to fit a terminal, above a row of carets.
    pub(crate) fn excerpt(self, source: &str) -> String {
        const CONTEXT_BYTES: usize = 60;
        let start = source.floor_char_boundary(self.start);
        let line_start = source[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = source[start..].find(['\r', '\n']).map_or(source.len(), |at| start + at);
        let from = source.ceil_char_boundary(line_start.max(start.saturating_sub(CONTEXT_BYTES)));
        let to = source.floor_char_boundary(line_end.min(start + CONTEXT_BYTES));
        let end = source.floor_char_boundary(self.end.clamp(start, to));

        let gutter = self.position(source).line.to_string();
        let shown = source[from..to].replace('\t', " ");
        let (indent, carets) = (" ".repeat(width(&source[from..start])), "^".repeat(width(&source[start..end]).max(1)));
        format!("  {gutter} | {shown}\n  {} | {indent}{carets}", " ".repeat(gutter.len()))
    }
}

fn width(text: &str) -> usize {
    unicode_width::UnicodeWidthStr::width(text)
}
