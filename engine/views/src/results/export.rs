//! A result as CSV, TSV or JSON, and a part of one for the clipboard.

use skep_protocol::{ExportFormat, Window};
use skep_types::print::{self, write_joined, write_json_string};
use skep_types::{Column, HiveType};

use super::Kept;

impl Kept {
    pub fn export(&self, format: ExportFormat) -> Vec<u8> {
        match format {
            // Without the byte-order mark, Excel reads UTF-8 in the computer's own code page.
            ExportFormat::Csv => self.delimited("\u{feff}", b',', b"\r\n"),
            ExportFormat::Tsv => self.delimited("", b'\t', b"\n"),
            ExportFormat::Json => self.json(),
        }
    }

    /// NULL is an empty field, and the empty string a quoted one.
    fn delimited(&self, mark: &str, separator: u8, line_end: &[u8]) -> Vec<u8> {
        let mut out = Vec::from(mark);
        for (index, field) in self.fields.iter().enumerate() {
            out.extend((index > 0).then_some(separator));
            print::write_spreadsheet_field(field.name.as_bytes(), &mut out);
        }
        out.extend(line_end);
        self.write_lines(&Window { rows: 0..u32::MAX, columns: 0..u32::MAX }, separator, b"", line_end, &mut out);
        out
    }

    /// Tab-separated lines, which spreadsheets paste as cells. A single cell is for pasting anywhere, and stays as it is.
    pub fn copy(&self, window: &Window) -> String {
        if window.rows.len() == 1 && window.columns.len() == 1 {
            return self.window(window).cells.concat().pop().flatten().unwrap_or("NULL".into());
        }
        let mut out = Vec::new();
        self.write_lines(window, b'\t', b"NULL", b"\n", &mut out);
        out.pop();
        String::from_utf8_lossy(&out).into_owned()
    }

    fn write_lines(
        &self,
        Window { rows, columns }: &Window,
        separator: u8,
        null: &[u8],
        end: &[u8],
        out: &mut Vec<u8>,
    ) {
        let mut text = Vec::new();
        for (batch, row) in self.rows(rows.clone()) {
            let wanted = batch.columns.iter().zip(&self.fields).skip(columns.start as usize).take(columns.len());
            for (index, (column, field)) in wanted.enumerate() {
                out.extend((index > 0).then_some(separator));
                if column.is_null(row) {
                    out.extend(null);
                    continue;
                }
                text.clear();
                print::write_cell(column, &field.ty, row, &mut text);
                let is_number = field.ty.is_numeric() && text.last().is_some_and(u8::is_ascii_digit);
                if is_number { out.extend(&text) } else { print::write_spreadsheet_field(&text, out) }
            }
            out.extend(end);
        }
    }

    /// An array of objects. A repeated column name gets its position added, so that no value is lost.
    fn json(&self) -> Vec<u8> {
        let keys: Vec<String> = (self.fields.iter().enumerate())
            .map(|(index, field)| match self.fields[..index].iter().any(|earlier| earlier.name == field.name) {
                true => format!("{}#{}", field.name, index + 1),
                false => field.name.clone(),
            })
            .collect();
        let mut out = vec![b'['];
        for (index, (batch, row)) in self.rows(0..u32::MAX).enumerate() {
            out.extend(if index == 0 { &b"\n"[..] } else { b",\n" });
            write_joined(*b"{}", 0..keys.len(), &mut out, |at, out| {
                write_key(keys[at].as_bytes(), out);
                write_json(&batch.columns[at], &self.fields[at].ty, row, out);
            });
        }
        out.extend(b"\n]\n");
        out
    }
}

fn write_key(name: &[u8], out: &mut Vec<u8>) {
    write_json_string(name, 0, out);
    out.push(b':');
}

/// Hive's own nested form is not always JSON: it leaves numeric keys, NaN and binary unquoted.
fn write_json(column: &Column, ty: &HiveType, row: usize, out: &mut Vec<u8>) {
    let as_text = |column, ty, row| print::cell_to_string(column, ty, row).into_bytes();
    match ty {
        _ if column.is_null(row) => out.extend(b"null"),
        HiveType::Array(item) => write_joined(*b"[]", column.lists().ranges.get(row), out, |at, out| {
            write_json(&column.lists().items, item, at, out)
        }),
        HiveType::Map(key, value) => write_joined(*b"{}", column.lists().ranges.get(row), out, |at, out| {
            let pair = column.lists().items.members();
            write_key(&as_text(&pair[0], key, at), out);
            write_json(&pair[1], value, at, out);
        }),
        HiveType::Struct(fields) => write_joined(*b"{}", 0..fields.len(), out, |at, out| {
            write_key(fields[at].name.as_bytes(), out);
            write_json(&column.members()[at], &fields[at].ty, row, out);
        }),
        HiveType::Boolean => print::write_primitive(column, ty, row, out),
        _ if ty.is_numeric() && (!ty.is_floating() || column.doubles()[row].is_finite()) => {
            print::write_primitive(column, ty, row, out)
        }
        _ => write_json_string(&as_text(column, ty, row), 0, out),
    }
}
