//! MultiDelimitSerDe, whose fields are separated by a string rather than a byte.

use memchr::memmem::Finder;
use skep_error::Result;
use skep_types::{BATCH_ROWS, Batch, Field, StorageFormat};

use super::Parser;
use crate::properties::Properties;
use crate::text::{LineParser, Lines, serde_error};

pub fn delimiter(format: &StorageFormat) -> Result<&str> {
    let missing = || serde_error("This table does not have serde property \"field.delim\"!");
    format.property("field.delim").filter(|delimiter| !delimiter.is_empty()).ok_or_else(missing)
}

pub struct MultiParser {
    parser: Parser,
    delimiter: Finder<'static>,
}

impl MultiParser {
    pub fn new(format: &StorageFormat, fields: &[Field], wanted: &[usize]) -> Result<Self> {
        let mut parser = Parser::new(format, fields, wanted)?;
        parser.takes_rest = wanted.iter().any(|at| at + 1 == fields.len());
        Ok(Self { parser, delimiter: Finder::new(delimiter(format)?).into_owned() })
    }
}

impl LineParser for MultiParser {
    /// As in Hive, each delimiter becomes a Ctrl-A, which shows if a line has more fields than the table.
    fn parse(&mut self, lines: &mut Lines) -> Result<Batch> {
        let (bytes, mut narrowed, mut fields, mut rows) = (lines.bytes.clone(), Vec::new(), Vec::new(), 0);
        for line in lines.take(BATCH_ROWS) {
            let (line, line_start, mut start) = (&bytes[line], narrowed.len(), 0);
            for end in self.delimiter.find_iter(line).chain([line.len()]) {
                fields.push(narrowed.len()..narrowed.len() + end - start);
                narrowed.extend_from_slice(&line[start..end]);
                narrowed.push(1);
                start = end + self.delimiter.needle().len();
            }
            let rest_end = self.parser.takes_rest.then_some(narrowed.len() - 1);
            self.parser.bounds.set_row(rows, line_start, fields.drain(..), rest_end);
            rows += 1;
        }
        Ok(self.parser.convert(&narrowed.into(), self.parser.options.escape, rows))
    }
}
