//! LazySimpleSerDe: `ROW FORMAT DELIMITED`, and the default.
//!
//! Reading takes two passes over a batch of lines. `scan` notes where each field starts, as far as the last one that
//! is wanted. Then `cells` converts one column at a time, in a loop that knows its type.

mod cells;
mod options;
mod scan;
mod word;
mod write;

use skep_error::Result;
use skep_types::{BATCH_ROWS, Batch, Field, HiveType, StorageFormat};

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
            wanted: wanted.iter().map(|&at| (at, fields[at].ty.clone())).collect(),
            takes_rest: options.last_takes_rest && scanned == fields.len(),
            bounds: Bounds::new(scanned),
            options,
        })
    }
}

impl LineParser for Parser {
    fn parse(&mut self, lines: &mut Lines) -> Result<Batch> {
        let (separator, start) = (self.options.separators[0], lines.position);
        let rows = self.bounds.scan(lines, separator, self.takes_rest);
        // Most files that may have escapes have none, and the fast scan was right.
        let escape =
            self.options.escape.filter(|&byte| memchr::memchr(byte, &lines.bytes[start..lines.position]).is_some());
        let converter = Converter { options: &self.options, bytes: &lines.bytes, escape };
        if escape.is_some() {
            let again = Lines { position: start, ..lines.clone() };
            for (row, line) in again.take(BATCH_ROWS).enumerate() {
                self.bounds.set_row(
                    row,
                    line.start,
                    converter.split(line.clone(), 0),
                    self.takes_rest.then_some(line.end),
                );
            }
        }
        let column = |(at, ty): &(usize, HiveType)| converter.column(self.bounds.field(*at, rows), ty, 1);
        Ok(Batch::new(self.wanted.iter().map(column).collect(), rows))
    }
}
