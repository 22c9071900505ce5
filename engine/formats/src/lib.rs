//! File formats: bytes to columns and back. Nothing here does I/O.

pub mod acid;
mod avro;
mod builder;
mod codec;
mod columnar;
mod csv;
mod cursor;
mod delimited;
mod file_bytes;
mod hadoop;
mod json;
mod markers;
mod orc;
mod parquet;
mod properties;
mod raw_codec;
mod regex;
mod single;
mod text;

use std::ops::Range;

use arrow_buffer::Buffer;
use skep_error::{Error, Result};
use skep_types::{Batch, Column, Field, HiveType, StorageFormat};

pub use avro::{AVRO_CODEC_PROPERTY, SCHEMA_PROPERTY as AVRO_SCHEMA_PROPERTY, avro_columns, avro_schema};
pub use codec::{CODEC_PROPERTY, Codec};
pub use columnar::{Bound, Description, Part};
pub use file_bytes::{FileBytes, Memo};
pub use hadoop::{COMPRESSION_TYPE_PROPERTY, sequence_file_text};

/// What a decoder reads: a whole file or, if it [`is_splittable`], some of its whole lines.
#[derive(Clone)]
pub struct Source<'a> {
    /// The file's path. Its ending says whether it is compressed, and errors name it.
    pub name: &'a str,
    pub bytes: FileBytes,
    /// Where `bytes` begins in the file.
    pub offset: u64,
    /// Only the lines, stripes, row groups or runs of records that start within this part of `bytes`.
    pub starts: Option<Range<usize>>,
    /// Stripes and row groups with no row inside all of these may be skipped. Other rows still come.
    pub bounds: &'a [Bound],
}

impl<'a> Source<'a> {
    pub fn whole(name: &'a str, bytes: Buffer) -> Self {
        Self { name, bytes: bytes.into(), offset: 0, starts: None, bounds: &[] }
    }

    fn owned(&self) -> Range<u64> {
        self.starts.as_ref().map_or(0..u64::MAX, |starts| starts.start as u64..starts.end as u64)
    }
}

pub trait Decoder {
    /// The next rows, at most [`BATCH_ROWS`](skep_types::BATCH_ROWS) and never none.
    fn next_batch(&mut self) -> Result<Option<Batch>>;

    /// `BLOCK__OFFSET__INSIDE__FILE` for the rows of the last batch.
    fn row_offsets(&mut self) -> Column;

    /// How many stripes or row groups are left out because of [`Source::bounds`].
    fn skipped_parts(&self) -> usize {
        0
    }

    /// The parts of the file that it knows it has yet to read.
    fn reads_ahead(&self) -> Vec<Range<u64>> {
        Vec::new()
    }
}

pub trait Encoder {
    /// Appends whatever of the file is ready to `out`. Gives the rows' share of Hive's `rawDataSize`.
    fn write(&mut self, batch: &Batch, out: &mut Vec<u8>) -> Result<u64>;

    /// Appends the rest of the file.
    fn finish(&mut self, out: &mut Vec<u8>) -> Result<()>;
}

/// Reads the columns at the positions `wanted` of `fields`, in that order.
pub fn decoder(format: &StorageFormat, fields: &[Field], wanted: &[usize], source: Source) -> Result<Box<dyn Decoder>> {
    Ok(match Container::of(format)? {
        Container::Text => Box::new(text::TextDecoder::new(format, fields, wanted, source)?),
        _ if source.bytes.length() == 0 => Box::new(NoRows),
        Container::Parquet => Box::new(parquet::ParquetDecoder::new(format, fields, wanted, source)?),
        Container::Orc => Box::new(orc::OrcDecoder::new(format, fields, wanted, source, None)?),
        Container::Sequence => Box::new(hadoop::SequenceDecoder::new(format, fields, wanted, source)?),
        Container::Rc => Box::new(hadoop::RcDecoder::new(format, fields, wanted, source)?),
        Container::Avro => Box::new(avro::AvroDecoder::new(format, fields, wanted, source)?),
    })
}

/// Writes batches that have one column for each of `fields`.
pub fn encoder(format: &StorageFormat, fields: &[Field]) -> Result<Box<dyn Encoder>> {
    Ok(match Container::of(format)? {
        Container::Text => Box::new(text::TextEncoder::new(format, fields)?),
        Container::Parquet => Box::new(parquet::ParquetEncoder::new(format, fields)?),
        Container::Orc => Box::new(orc::OrcEncoder::new(format, fields)?),
        Container::Sequence => Box::new(hadoop::SequenceEncoder::new(format, fields)?),
        Container::Rc => Box::new(hadoop::RcEncoder::new(format, fields)?),
        Container::Avro => Box::new(avro::AvroEncoder::new(format, fields)?),
    })
}

/// The schema and layout of a file of any binary format. `None` for a file that does not begin as those do.
pub fn describe(name: &str, bytes: Buffer) -> Result<Option<Description>> {
    let (format, description) = match bytes.as_slice() {
        [b'O', b'R', b'C', ..] => (orc::MAGIC, orc::describe(&bytes.into())),
        [b'P', b'A', b'R', b'1', ..] => (parquet::KIND, parquet::describe(&bytes.into())),
        [b'O', b'b', b'j', 1, ..] => (avro::KIND, avro::describe(bytes)),
        head if hadoop::is_rc_file(head) => (hadoop::RC_FILE, hadoop::describe_rc_file(bytes)),
        [b'S', b'E', b'Q', 6, ..] => (hadoop::SEQUENCE_FILE, hadoop::describe_sequence_file(bytes)),
        _ => return Ok(None),
    };
    description.map(Some).map_err(|cause| columnar::unreadable(format, name, &cause))
}

/// Whether the file `name` can be read in parts that are cut at line ends.
pub fn is_splittable(format: &StorageFormat, name: &str) -> bool {
    is_text(format) && text::is_splittable(format, name)
}

/// Whether [`Source::starts`] picks parts out of a whole file, which is then read only where they are.
pub fn has_parts(format: &StorageFormat) -> bool {
    !matches!(Container::of(format), Ok(Container::Text) | Err(_))
}

/// Whether those parts are stripes or row groups, which a footer lists.
pub fn has_stripes(format: &StorageFormat) -> bool {
    ["OrcInputFormat", "ParquetInputFormat"].iter().any(|name| format.input_format.ends_with(name))
}

/// Whether the outputs of several encoders, joined end to end, are one valid file.
pub fn can_concatenate(format: &StorageFormat) -> bool {
    is_text(format)
}

/// What Hive adds to the name of a file that it writes, such as `.gz`.
pub fn extension(format: &StorageFormat) -> &'static str {
    Codec::for_output(format).ok().flatten().filter(|_| is_text(format)).map_or("", Codec::extension)
}

/// An empty file is valid in every format.
struct NoRows;

impl Decoder for NoRows {
    fn next_batch(&mut self) -> Result<Option<Batch>> {
        Ok(None)
    }

    fn row_offsets(&mut self) -> Column {
        Vec::<i64>::new().into()
    }
}

fn types_of(fields: &[Field]) -> Vec<HiveType> {
    fields.iter().map(|field| field.ty.clone()).collect()
}

fn wanted_types(fields: &[Field], wanted: &[usize]) -> Vec<(usize, HiveType)> {
    wanted.iter().map(|&at| (at, fields[at].ty.clone())).collect()
}

fn is_text(format: &StorageFormat) -> bool {
    matches!(Container::of(format), Ok(Container::Text))
}

/// The kind of file, which a table's InputFormat names.
#[derive(Clone, Copy)]
enum Container {
    Text,
    Orc,
    Parquet,
    Sequence,
    Rc,
    Avro,
}

impl Container {
    fn of(format: &StorageFormat) -> Result<Self> {
        match format.input_format.rsplit('.').next().unwrap_or_default() {
            "TextInputFormat" => Ok(Self::Text),
            "OrcInputFormat" => Ok(Self::Orc),
            "MapredParquetInputFormat" => Ok(Self::Parquet),
            "SequenceFileInputFormat" => Ok(Self::Sequence),
            "RCFileInputFormat" => Ok(Self::Rc),
            "AvroContainerInputFormat" => Ok(Self::Avro),
            name => Err(Error::unsupported(format_args!("files of {name}"))),
        }
    }
}
