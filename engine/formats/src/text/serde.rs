//! The SerDes that take a row at a time, whether it is a line of text or a SequenceFile's value.

use skep_error::{Error, Result};
use skep_java::Charset;
use skep_types::{Batch, Column, Field, StorageFormat};

use super::{Lines, Records};
use crate::hadoop::lazy_binary;
use crate::properties::Properties;
use crate::{csv, delimited, json, regex};

/// The reading half of a SerDe.
pub trait LineParser {
    /// Takes at most a batch of rows from `lines`.
    fn parse(&mut self, lines: &mut Lines) -> Result<Batch>;
}

/// The writing half of a SerDe.
pub trait LineWriter {
    /// Appends one row, without a line end.
    fn write_row(&mut self, columns: &[Column], row: usize, out: &mut Vec<u8>) -> Result<()>;
}

const SERDE_EXCEPTION: &str = "org.apache.hadoop.hive.serde2.SerDeException";

pub fn serde_error(message: impl std::fmt::Display) -> Error {
    Error::runtime(format!("{SERDE_EXCEPTION}: {message}"))
}

/// Adds to a [`serde_error`] the file whose row caused it.
pub fn in_file(error: Error, name: &str) -> Error {
    if name.is_empty() || !error.message().starts_with(SERDE_EXCEPTION) {
        return error;
    }
    Error::runtime(format!("{} (in {name})", error.message())).with_hint(error.hint().cloned())
}

enum SerDe {
    LazySimple,
    /// Writes nested values as JSON, for the scripts of TRANSFORM.
    DelimitedJson,
    MultiDelimit,
    OpenCsv,
    Json,
    Regex,
    LazyBinary,
}

impl SerDe {
    fn of(format: &StorageFormat) -> Result<Self> {
        Ok(match format.serde.strip_prefix("org.apache.hadoop.hive.").unwrap_or(&format.serde) {
            "serde2.lazy.LazySimpleSerDe" | "serde2.MetadataTypedColumnsetSerDe" => Self::LazySimple,
            "serde2.DelimitedJSONSerDe" => Self::DelimitedJson,
            "serde2.OpenCSVSerde" => Self::OpenCsv,
            "contrib.serde2.MultiDelimitSerDe" => Self::MultiDelimit,
            "serde2.JsonSerDe" | "org.apache.hive.hcatalog.data.JsonSerDe" => Self::Json,
            "serde2.RegexSerDe" | "contrib.serde2.RegexSerDe" => Self::Regex,
            "serde2.lazybinary.LazyBinarySerDe" => Self::LazyBinary,
            _ => {
                return Err(Error::unsupported(format_args!(
                    "text files or SequenceFiles with the SerDe {}",
                    format.serde
                )));
            }
        })
    }

    fn parser(&self, format: &StorageFormat, fields: &[Field], wanted: &[usize]) -> Result<Box<dyn LineParser>> {
        Ok(match self {
            Self::LazySimple | Self::DelimitedJson => Box::new(delimited::Parser::new(format, fields, wanted)?),
            Self::MultiDelimit => Box::new(delimited::MultiParser::new(format, fields, wanted)?),
            Self::Json => Box::new(json::Parser::new(format, fields, wanted)?),
            Self::Regex => Box::new(regex::Parser::new(format, fields, wanted)?),
            Self::LazyBinary => Box::new(lazy_binary::Rows::new(fields, wanted)),
            Self::OpenCsv => Box::new(csv::Parser::new(format, fields, wanted)?),
        })
    }

    fn writer(&self, format: &StorageFormat, fields: &[Field]) -> Result<Box<dyn LineWriter>> {
        Ok(match self {
            Self::LazySimple => Box::new(delimited::Writer::new(format, fields)?),
            Self::DelimitedJson => Box::new(delimited::Writer::new(format, fields)?.with_nested_json()),
            Self::MultiDelimit => Box::new(delimited::Writer::new(format, fields)?.with_long_delimiter(format)?),
            Self::Json => Box::new(json::Writer(fields.to_vec())),
            Self::Regex => Box::new(regex::Writer::new(format, fields)),
            Self::LazyBinary => Box::new(lazy_binary::Rows::new(fields, &Vec::from_iter(0..fields.len()))),
            Self::OpenCsv => Box::new(csv::Writer::new(format, fields)),
        })
    }

    /// The others ignore `serialization.encoding`.
    fn charset(&self, format: &StorageFormat) -> Result<Option<Charset>> {
        let name =
            format.property("serialization.encoding").filter(|_| matches!(self, Self::LazySimple | Self::MultiDelimit));
        let Some(name) = name else { return Ok(None) };
        match Charset::named(name).filter(|charset| charset.is_ascii_compatible()) {
            Some(charset) => Ok((charset != Charset::UTF_8).then_some(charset)),
            None => Err(Error::unsupported(format_args!("the character set {name}"))),
        }
    }
}

/// A table's SerDe and character set, for reading.
pub struct LineReader {
    parser: Box<dyn LineParser>,
    charset: Option<Charset>,
}

impl LineReader {
    pub fn new(format: &StorageFormat, fields: &[Field], wanted: &[usize]) -> Result<Self> {
        let serde = SerDe::of(format)?;
        Ok(Self { parser: serde.parser(format, fields, wanted)?, charset: serde.charset(format)? })
    }

    /// Takes at most a batch of rows from `lines`.
    pub fn parse(&mut self, lines: &mut Lines) -> Result<Batch> {
        let Some(charset) = self.charset else { return self.parser.parse(lines) };
        if !lines.are_records {
            return self
                .parser
                .parse(&mut Lines::new(charset.decode(lines.take_batch()).0.into_owned().into_bytes().into()));
        }
        let (bytes, mut decoded) = (lines.bytes.clone(), Records::default());
        lines.for_each(|record| decoded.push(charset.decode(&bytes[record]).0.as_bytes()));
        self.parser.parse(&mut decoded.into_lines())
    }
}

/// A table's SerDe and character set, for writing.
pub struct LinePrinter {
    pub is_binary: bool,
    writer: Box<dyn LineWriter>,
    charset: Option<Charset>,
    /// The other SerDes do not report `rawDataSize`.
    counts_raw_size: bool,
}

impl LinePrinter {
    pub fn new(format: &StorageFormat, fields: &[Field]) -> Result<Self> {
        let serde = SerDe::of(format)?;
        Ok(Self {
            is_binary: matches!(serde, SerDe::LazyBinary),
            writer: serde.writer(format, fields)?,
            charset: serde.charset(format)?,
            counts_raw_size: matches!(serde, SerDe::LazySimple | SerDe::LazyBinary),
        })
    }

    /// Appends one row, without a line end. Gives its share of `rawDataSize`.
    pub fn write_row(&mut self, columns: &[Column], row: usize, out: &mut Vec<u8>) -> Result<u64> {
        let start = out.len();
        self.writer.write_row(columns, row, out)?;
        let raw_size = if self.counts_raw_size { out.len() - start } else { 0 };
        if let Some(charset) = self.charset.filter(|_| !out[start..].is_ascii()) {
            let utf8 = out.split_off(start);
            charset.encode(&String::from_utf8_lossy(&utf8), out);
        }
        Ok(raw_size as u64)
    }
}
