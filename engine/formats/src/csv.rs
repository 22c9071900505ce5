//! OpenCSVSerde. Its dialect is not RFC 4180: a row never spans lines, a backslash escapes even outside quotes, and a
//! quote in the middle of a field may stay. So no CSV library reads it the same way.

use skep_error::{Error, Result};
use skep_types::{BATCH_ROWS, Batch, Column, Field, HiveType, StorageFormat, StringsBuilder, cast, print};

use crate::properties::Properties;
use crate::text::{LineParser, LineWriter, Lines};

#[derive(Clone, Copy)]
struct Dialect {
    separator: char,
    quote: char,
    escape: char,
}

impl Dialect {
    fn new(format: &StorageFormat) -> Self {
        let first = |key, default| format.property(key).and_then(|value| value.chars().next()).unwrap_or(default);
        Self {
            separator: first("separatorChar", ','),
            quote: first("quoteChar", '"'),
            escape: first("escapeChar", '"'),
        }
    }

    /// Calls `each` with the fields of a line. A last field whose quote is never closed is dropped.
    fn split(self, line: &str, field: &mut String, each: &mut dyn FnMut(&str)) {
        let Self { separator, quote, escape } = self;
        let (mut quoted, mut begun, mut previous) = (false, false, separator);
        let mut characters = line.chars().enumerate().peekable();
        field.clear();
        while let Some((at, mut character)) = characters.next() {
            let next = characters.peek().map(|&(_, next)| next);
            if character == escape || character == quote {
                match next
                    .filter(|&next| (quoted || begun) && (next == quote || (next == escape && character == escape)))
                {
                    Some(literal) => {
                        field.push(literal);
                        characters.next();
                        begun ^= character == quote;
                        character = literal;
                    }
                    None if character == quote => {
                        if at > 2 && previous != separator && next.is_some_and(|next| next != separator) {
                            if !field.is_empty() && field.trim().is_empty() { field.clear() } else { field.push(quote) }
                        }
                        (quoted, begun) = (!quoted, !begun);
                    }
                    None => {}
                }
            } else if character == separator && !quoted {
                each(field);
                field.clear();
                begun = false;
            } else {
                field.push(character);
                begun = true;
            }
            previous = character;
        }
        if !quoted && !line.is_empty() {
            each(field);
        }
    }
}

pub struct Parser {
    dialect: Dialect,
    wanted: Vec<(usize, HiveType)>,
}

impl Parser {
    pub fn new(format: &StorageFormat, fields: &[Field], wanted: &[usize]) -> Result<Self> {
        let mut dialect = Dialect::new(format);
        // The default stands for a doubled quote when writing, and for a backslash when reading.
        if dialect.escape == '"' {
            dialect.escape = '\\';
        }
        if dialect.separator == dialect.quote || dialect.escape == dialect.separator || dialect.escape == dialect.quote
        {
            return Err(Error::runtime("The separator, quote, and escape characters must be different!"));
        }
        Ok(Self { dialect, wanted: crate::wanted_types(fields, wanted) })
    }
}

impl LineParser for Parser {
    fn parse(&mut self, lines: &mut Lines) -> Result<Batch> {
        let width = self.wanted.iter().map(|(at, _)| at + 1).max().unwrap_or(0);
        let mut builders: Vec<StringsBuilder> = (0..width).map(|_| StringsBuilder::default()).collect();
        let (bytes, mut field, mut rows) = (lines.bytes.clone(), String::new(), 0);
        for line in lines.take(BATCH_ROWS) {
            let mut unfilled = builders.iter_mut();
            let mut add = |text: &str| unfilled.next().into_iter().for_each(|builder| builder.push(text.as_bytes()));
            self.dialect.split(&String::from_utf8_lossy(&bytes[line]), &mut field, &mut add);
            unfilled.for_each(StringsBuilder::push_null);
            rows += 1;
        }
        let texts: Vec<Column> = builders.into_iter().map(StringsBuilder::finish).collect();
        let columns = self.wanted.iter().map(|(at, ty)| cast::cast(&texts[*at], &HiveType::String, ty));
        Ok(Batch::new(columns.collect::<Result<_>>()?, rows))
    }
}

pub struct Writer {
    dialect: Dialect,
    types: Vec<HiveType>,
    cell: Vec<u8>,
}

impl Writer {
    pub fn new(format: &StorageFormat, fields: &[Field]) -> Self {
        let types = crate::types_of(fields);
        Self { dialect: Dialect::new(format), types, cell: Vec::new() }
    }
}

impl LineWriter for Writer {
    /// Every value is quoted, and NULL is nothing at all.
    fn write_row(&mut self, columns: &[Column], row: usize, out: &mut Vec<u8>) -> Result<()> {
        let Dialect { separator, quote, escape } = self.dialect;
        let mut push = |character: char| out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
        for (at, (column, ty)) in columns.iter().zip(&self.types).enumerate() {
            if at > 0 {
                push(separator);
            }
            if column.is_null(row) {
                continue;
            }
            self.cell.clear();
            print::write_cell(column, ty, row, &mut self.cell);
            push(quote);
            for character in String::from_utf8_lossy(&self.cell).chars() {
                if character == quote || character == escape {
                    push(escape);
                }
                push(character);
            }
            push(quote);
        }
        Ok(())
    }
}
