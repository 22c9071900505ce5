//! Text files, which hold one row a line. This module deals with the file, and a SerDe with each line.

mod lines;

use arrow_buffer::Buffer;
use skep_error::{Error, Result, text};
use skep_java::Charset;
use skep_types::{Batch, Column, Field, StorageFormat};

pub use self::lines::Lines;

use crate::properties::Properties;
use crate::{Codec, Decoder, Encoder, Source, csv, delimited, json, regex};

const HEADER_LINES: &str = "skip.header.line.count";
const FOOTER_LINES: &str = "skip.footer.line.count";
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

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

pub fn serde_error(message: impl std::fmt::Display) -> Error {
    Error::runtime(format!("org.apache.hadoop.hive.serde2.SerDeException: {message}"))
}

enum SerDe {
    LazySimple,
    /// Writes nested values as JSON, for the scripts of TRANSFORM.
    DelimitedJson,
    MultiDelimit,
    OpenCsv,
    Json,
    Regex,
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
            _ => return Err(Error::unsupported(format_args!("text files with the SerDe {}", format.serde))),
        })
    }

    fn parser(&self, format: &StorageFormat, fields: &[Field], wanted: &[usize]) -> Result<Box<dyn LineParser>> {
        Ok(match self {
            Self::LazySimple | Self::DelimitedJson => Box::new(delimited::Parser::new(format, fields, wanted)?),
            Self::MultiDelimit => Box::new(delimited::MultiParser::new(format, fields, wanted)?),
            Self::Json => Box::new(json::Parser::new(format, fields, wanted)?),
            Self::Regex => Box::new(regex::Parser::new(format, fields, wanted)?),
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

pub fn is_splittable(format: &StorageFormat, name: &str) -> bool {
    // Only the part at the start of the file skips the header, so all of the header must be in that part.
    const MAX_HEADER_LINES: usize = 16;
    Codec::of_file(name).is_none()
        && format.count(FOOTER_LINES).is_ok_and(|lines| lines == 0)
        && format.count(HEADER_LINES).is_ok_and(|lines| lines <= MAX_HEADER_LINES)
}

pub struct TextDecoder {
    parser: Box<dyn LineParser>,
    charset: Option<Charset>,
    lines: Lines,
    /// Where `lines` begins in the file.
    offset: u64,
    /// The lines of the last batch.
    last: Lines,
}

impl TextDecoder {
    pub fn new(format: &StorageFormat, fields: &[Field], wanted: &[usize], source: Source) -> Result<Self> {
        let serde = SerDe::of(format)?;
        let mut lines = Lines::new(expanded(&source)?);
        if source.offset == 0 {
            lines.skip_prefix(BYTE_ORDER_MARK);
            lines.by_ref().take(format.count(HEADER_LINES)?).for_each(drop);
        }
        lines.drop_last(format.count(FOOTER_LINES)?);
        if let Some(starts) = source.starts {
            lines.keep_starting_in(starts);
        }
        let (parser, charset) = (serde.parser(format, fields, wanted)?, serde.charset(format)?);
        Ok(Self { parser, charset, last: lines.clone(), lines, offset: source.offset })
    }
}

fn expanded(source: &Source) -> Result<Buffer> {
    let Some(codec) = Codec::of_file(source.name) else { return Ok(source.bytes.clone()) };
    codec.decompress(&source.bytes).map(Buffer::from).map_err(|cause| {
        let ending = codec.extension();
        Error::runtime(format!("Cannot decompress {}: {cause}", source.name)).with_hint(text!(
            "Hive expands any file whose name ends in {ending}. If this one is plain text, rename it.",
            "文件名以 {ending} 结尾时，Hive 会按压缩文件读取。如果它其实是纯文本，请改名。"
        ))
    })
}

impl Decoder for TextDecoder {
    fn next_batch(&mut self) -> Result<Option<Batch>> {
        if self.lines.is_empty() {
            return Ok(None);
        }
        self.last = self.lines.clone();
        let batch = match &self.charset {
            Some(charset) => self
                .parser
                .parse(&mut Lines::new(charset.decode(self.lines.take_batch()).0.into_owned().into_bytes().into()))?,
            None => self.parser.parse(&mut self.lines)?,
        };
        self.last.end = self.lines.position;
        Ok(Some(batch))
    }

    fn row_offsets(&mut self) -> Column {
        let marked = self.offset == 0 && self.last.bytes.starts_with(BYTE_ORDER_MARK);
        let offset = |start| if marked && start == BYTE_ORDER_MARK.len() { 0 } else { self.offset + start as u64 };
        self.last.clone().map(|line| offset(line.start) as i64).collect::<Vec<_>>().into()
    }
}

pub struct TextEncoder {
    writer: Box<dyn LineWriter>,
    charset: Option<Charset>,
    codec: Option<Codec>,
    /// Only LazySimpleSerDe reports `rawDataSize`.
    counts_raw_size: bool,
    /// Lines that wait to be compressed together.
    pending: Vec<u8>,
}

impl TextEncoder {
    pub fn new(format: &StorageFormat, fields: &[Field]) -> Result<Self> {
        let serde = SerDe::of(format)?;
        let (writer, charset) = (serde.writer(format, fields)?, serde.charset(format)?);
        let counts_raw_size = matches!(serde, SerDe::LazySimple);
        Ok(Self { writer, charset, counts_raw_size, codec: Codec::for_output(format)?, pending: Vec::new() })
    }

    fn compress_pending(&mut self, out: &mut Vec<u8>) -> Result<()> {
        let Some(codec) = self.codec else { return Ok(()) };
        let compressed = codec.compress(&std::mem::take(&mut self.pending), out);
        compressed.map_err(|cause| Error::runtime(format!("Cannot compress the output: {cause}")))
    }
}

impl Encoder for TextEncoder {
    fn write(&mut self, batch: &Batch, out: &mut Vec<u8>) -> Result<u64> {
        const STREAM_BYTES: usize = 2 << 20;
        if self.pending.len() >= STREAM_BYTES {
            self.compress_pending(out)?;
        }
        let plain = if self.codec.is_some() { &mut self.pending } else { out };
        let start = plain.len();
        for row in 0..batch.rows {
            self.writer.write_row(&batch.columns, row, plain)?;
            plain.push(b'\n');
        }
        let raw_size = plain.len() - start - batch.rows;
        if let Some(charset) = &self.charset {
            let utf8 = plain.split_off(start);
            charset.encode(&String::from_utf8_lossy(&utf8), plain);
        }
        Ok(if self.counts_raw_size { raw_size as u64 } else { 0 })
    }

    fn finish(&mut self, out: &mut Vec<u8>) -> Result<()> {
        self.compress_pending(out)
    }
}
