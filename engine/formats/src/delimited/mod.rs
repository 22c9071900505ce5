//! LazySimpleSerDe: `ROW FORMAT DELIMITED`, and the default.
//!
//! Reading takes two passes over a batch of lines. `scan` notes where each field starts, as far as the last one that
//! is wanted. Then `cells` converts one column at a time, in a loop that knows its type.

mod cells;
mod multi;
mod nested;
mod numbers;
mod options;
mod scan;
mod word;
mod write;

use arrow_buffer::Buffer;
use skep_error::Result;
use skep_types::{BATCH_ROWS, Batch, Field, HiveType, StorageFormat};

pub use self::multi::MultiParser;
pub use self::write::Writer;

use self::cells::Converter;
use self::options::Options;
use self::scan::Bounds;
use crate::text::{LineParser, Lines};

pub struct Parser {
    options: Options,
    wanted: Vec<(usize, HiveType)>,
    /// The last field that is scanned runs to the end of the line.
    takes_rest: bool,
    bounds: Bounds,
}

impl Parser {
    pub fn new(format: &StorageFormat, fields: &[Field], wanted: &[usize]) -> Result<Self> {
        let options = Options::new(format, fields)?;
        let scanned = wanted.iter().max().map_or(0, |last| last + 1);
        Ok(Self {
            wanted: crate::wanted_types(fields, wanted),
            takes_rest: options.last_takes_rest && scanned == fields.len(),
            bounds: Bounds::new(scanned),
            options,
        })
    }

    /// The wanted columns of the first `rows` rows of `bounds`.
    fn convert(&self, bytes: &Buffer, escape: Option<u8>, rows: usize) -> Batch {
        let converter = Converter { options: &self.options, bytes, escape };
        let column = |(at, ty): &(usize, HiveType)| converter.column(self.bounds.field(*at, rows), ty, 1);
        Batch::new(self.wanted.iter().map(column).collect(), rows)
    }
}

impl LineParser for Parser {
    fn parse(&mut self, lines: &mut Lines) -> Result<Batch> {
        let start = lines.position;
        let rows = match lines.are_records {
            true => lines.take(BATCH_ROWS).count(),
            false => self.bounds.scan(lines, self.options.separators[0], self.takes_rest),
        };
        // Most files that may have escapes have none, and then the fast scan was right.
        let scanned = &lines.bytes[start..lines.position];
        let escape = self.options.escape.filter(|&byte| memchr::memchr(byte, scanned).is_some());
        if escape.is_some() || lines.are_records {
            let converter = Converter { options: &self.options, bytes: &lines.bytes, escape };
            for (row, line) in (Lines { position: start, ..lines.clone() }).take(rows).enumerate() {
                let rest_end = self.takes_rest.then_some(line.end);
                self.bounds.set_row(row, line.start, converter.split(line, 0), rest_end);
            }
        }
        Ok(self.convert(&lines.bytes, escape, rows))
    }
}
