//! Rewrites a whole file as lines of values parted by tabs.

use skep_error::{Text, text};

use crate::Draft;
use crate::columns::excerpt;
use crate::rows::{Row, Rows};
use crate::values::{Style, convert, is_null};

const CHUNK_BYTES: usize = 1 << 20;

/// The copy's text, a chunk at a time.
pub struct CleanCopy<'a> {
    draft: &'a Draft,
    rows: Rows<'a>,
}

impl Draft {
    /// `text` is the whole of the file that this draft is of.
    pub fn clean_copy<'a>(&'a self, text: &'a str) -> CleanCopy<'a> {
        CleanCopy { draft: self, rows: Rows::new(text, self.view.layout) }
    }

    /// Gives `emit` each value as Hive spells it, or `None` for NULL.
    pub(crate) fn convert_row(
        &self,
        row: &Row,
        scratch: &mut String,
        emit: &mut dyn FnMut(Option<&str>),
    ) -> Result<(), Text> {
        let (view, line) = (&self.view, row.line);
        let (found, expected) = (row.width(), view.columns.len());
        if found > expected {
            return Err(text!(
                "Line {line} has {found} values, and the table has {expected} columns. A value that holds the delimiter must be in quotes.",
                "第 {line} 行有 {found} 个值，而表只有 {expected} 列。含有分隔符的值必须加引号。"
            ));
        }
        let style = Style { decimal_comma: view.decimal_comma, day_first: view.day_first };
        for (index, column) in view.columns.iter().enumerate() {
            let cell = row.cell(index);
            scratch.clear();
            if is_null(cell, column.cell_type) {
                emit(None);
            } else if convert(cell, column.cell_type, column.scale, style, scratch) {
                emit(Some(scratch));
            } else {
                let (cell, name, ty) = (excerpt(cell), &column.name, column.cell_type.name());
                return Err(text!(
                    "'{cell}' on line {line} cannot be stored as {ty}. Give {name} another type, such as string.",
                    "第 {line} 行的 '{cell}' 无法存为 {ty}。请为 {name} 改选其他类型，例如 string。"
                ));
            }
        }
        Ok(())
    }
}

impl CleanCopy<'_> {
    /// Empty at the end.
    pub fn next_chunk(&mut self) -> Result<String, Text> {
        let (draft, mut chunk, mut scratch, mut row) = (self.draft, String::new(), String::new(), Row::default());
        while chunk.len() < CHUNK_BYTES && self.rows.next(&mut row)? {
            if row.line <= draft.view.skipped_lines || draft.header.as_ref().is_some_and(|header| row.repeats(header)) {
                continue;
            }
            draft.convert_row(&row, &mut scratch, &mut |value| {
                match value {
                    None => chunk.push_str("\\N"),
                    Some(value) if draft.escapes => write_escaped(value, &mut chunk),
                    Some(value) => chunk.push_str(value),
                }
                chunk.push('\t');
            })?;
            chunk.pop();
            chunk.push('\n');
        }
        Ok(chunk)
    }
}

fn write_escaped(value: &str, out: &mut String) {
    for letter in value.chars() {
        match letter {
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' | '\\' => out.extend(['\\', letter]),
            _ => out.push(letter),
        }
    }
}
