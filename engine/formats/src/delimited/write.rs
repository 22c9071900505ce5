//! Writing delimited rows.

use std::ops::Range;

use arrow_buffer::Buffer;
use base64::prelude::{BASE64_STANDARD, Engine};
use skep_error::Result;
use skep_types::{Column, Field, HiveType, StorageFormat, print};

use super::cells::{Cells, Converter};
use super::options::Options;
use crate::text::LineWriter;

pub struct Writer {
    options: Options,
    delimiter: Vec<u8>,
    types: Vec<HiveType>,
    nested_json: bool,
}

impl Writer {
    pub fn new(format: &StorageFormat, fields: &[Field]) -> Result<Self> {
        let options = Options::new(format, fields)?;
        Ok(Self { delimiter: vec![options.separators[0]], options, types: crate::types_of(fields), nested_json: false })
    }

    /// For MultiDelimitSerDe.
    pub fn with_long_delimiter(self, format: &StorageFormat) -> Result<Self> {
        Ok(Self { delimiter: super::multi::delimiter(format)?.into(), ..self })
    }

    pub fn with_nested_json(self) -> Self {
        Self { nested_json: true, ..self }
    }

    /// The inverse of [`write_cell`](Self::write_cell) at level 1, for an RCFile's column.
    pub fn read_cells(&self, bytes: &Buffer, cells: &[Range<usize>], ty: &HiveType) -> Column {
        let (starts, limits): (Vec<u32>, Vec<u32>) =
            cells.iter().map(|cell| (cell.start as u32, cell.end as u32 + 1)).unzip();
        let converter = Converter { options: &self.options, bytes, escape: self.options.escape };
        converter.column(Cells { starts: &starts, limits: &limits }, ty, 1)
    }

    /// `level` is that of the separator inside the cell.
    pub fn write_cell(&self, column: &Column, ty: &HiveType, row: usize, level: usize, out: &mut Vec<u8>) {
        let separate =
            |needed: bool, level: usize, out: &mut Vec<u8>| out.extend(needed.then(|| self.options.separators[level]));
        match ty {
            _ if column.is_null(row) => out.extend_from_slice(&self.options.null),
            HiveType::Binary if !self.nested_json => {
                out.extend_from_slice(BASE64_STANDARD.encode(column.strings().get(row)).as_bytes())
            }
            _ if ty.is_primitive() || self.nested_json => {
                let start = out.len();
                print::write_primitive(column, ty, row, out);
                if let Some(escape) = self.options.escape.filter(|_| ty.is_text() || !ty.is_primitive()) {
                    self.escape_from(start, escape, out);
                }
            }
            HiveType::Map(key, value) => {
                let pair = column.lists().items.members();
                for (at, entry) in column.lists().ranges.get(row).enumerate() {
                    separate(at > 0, level, out);
                    self.write_cell(&pair[0], key, entry, level + 2, out);
                    separate(true, level + 1, out);
                    self.write_cell(&pair[1], value, entry, level + 2, out);
                }
            }
            HiveType::Struct(fields) => {
                for (at, (member, field)) in column.members().iter().zip(fields).enumerate() {
                    separate(at > 0, level, out);
                    self.write_cell(member, &field.ty, row, level + 1, out);
                }
            }
            HiveType::Union(options) => {
                let tag = column.members()[0].longs()[row] as usize;
                out.extend_from_slice(tag.to_string().as_bytes());
                separate(true, level, out);
                self.write_cell(&column.members()[tag + 1], &options[tag], row, level + 1, out);
            }
            HiveType::Array(item_type) => {
                for (at, item) in column.lists().ranges.get(row).enumerate() {
                    separate(at > 0, level, out);
                    self.write_cell(&column.lists().items, item_type, item, level + 1, out);
                }
            }
            _ => unreachable!("{ty} is primitive"),
        }
    }

    /// Escapes the text that `out` has from `start` on.
    fn escape_from(&self, start: usize, escape: u8, out: &mut Vec<u8>) {
        let escaped = |byte: u8| match byte {
            b'\n' if self.options.escapes_line_ends => Some(b'n'),
            b'\r' if self.options.escapes_line_ends => Some(b'r'),
            _ => (byte == escape || self.options.separators.contains(&byte)).then_some(byte),
        };
        let Some(first) = out[start..].iter().position(|&byte| escaped(byte).is_some()) else { return };
        for byte in out.split_off(start + first) {
            match escaped(byte) {
                Some(letter) => out.extend([escape, letter]),
                None => out.push(byte),
            }
        }
    }
}

impl LineWriter for Writer {
    fn write_row(&mut self, columns: &[Column], row: usize, out: &mut Vec<u8>) -> Result<()> {
        for (at, (column, ty)) in columns.iter().zip(&self.types).enumerate() {
            if at > 0 {
                self.delimiter.iter().for_each(|&byte| out.push(byte));
            }
            self.write_cell(column, ty, row, 1, out);
        }
        Ok(())
    }
}
