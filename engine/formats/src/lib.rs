//! File formats: bytes to columns and back. Nothing here does I/O.

mod codec;
mod csv;
mod delimited;
mod json;
mod properties;
mod regex;
mod single;
mod text;

use std::ops::Range;

use arrow_buffer::Buffer;
use skep_error::{Error, Result};
use skep_types::{Batch, Column, Field, HiveType, StorageFormat};

pub use codec::{CODEC_PROPERTY, Codec};

/// What a decoder reads: a whole file or, if it [`is_splittable`], some of its whole lines.
#[derive(Clone)]
pub struct Source<'a> {
    /// The file's path. Its ending says whether it is compressed, and errors name it.
    pub name: &'a str,
    pub bytes: Buffer,
    /// Where `bytes` begins in the file.
    pub offset: u64,
    /// Only the lines that start within this part of `bytes`.
    pub starts: Option<Range<usize>>,
}

impl<'a> Source<'a> {
    pub fn whole(name: &'a str, bytes: Buffer) -> Self {
        Self { name, bytes, offset: 0, starts: None }
    }
}

pub trait Decoder {
    /// The next rows, at most [`BATCH_ROWS`](skep_types::BATCH_ROWS) and never none.
    fn next_batch(&mut self) -> Result<Option<Batch>>;

    /// `BLOCK__OFFSET__INSIDE__FILE` for the rows of the last batch.
    fn row_offsets(&mut self) -> Column;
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
    })
}

/// Writes batches that have one column for each of `fields`.
pub fn encoder(format: &StorageFormat, fields: &[Field]) -> Result<Box<dyn Encoder>> {
    Ok(match Container::of(format)? {
        Container::Text => Box::new(text::TextEncoder::new(format, fields)?),
    })
}

/// Whether the file `name` can be read in parts that are cut at line ends.
pub fn is_splittable(format: &StorageFormat, name: &str) -> bool {
    is_text(format) && text::is_splittable(format, name)
}

/// Whether the outputs of several encoders, joined end to end, are one valid file.
pub fn can_concatenate(format: &StorageFormat) -> bool {
    is_text(format)
}

/// What Hive adds to the name of a file that it writes, such as `.gz`.
pub fn extension(format: &StorageFormat) -> &'static str {
    Codec::for_output(format).ok().flatten().filter(|_| is_text(format)).map_or("", Codec::extension)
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
}

impl Container {
    fn of(format: &StorageFormat) -> Result<Self> {
        match format.input_format.rsplit('.').next().unwrap_or_default() {
            "TextInputFormat" => Ok(Self::Text),
            name => Err(Error::unsupported(format_args!("files of {name}"))),
        }
    }
}
