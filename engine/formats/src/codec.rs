//! Hadoop's compression codecs. For each, compressed streams joined end to end are again one stream.

use std::io::{self, Read};

use skep_error::{Error, Result};
use skep_types::StorageFormat;

use crate::properties::Properties;
use crate::raw_codec::{DEFLATE_LEVEL, RawCodec};

/// Set on a [`StorageFormat`] to a codec's class name, it makes the encoder compress.
pub const CODEC_PROPERTY: &str = "mapreduce.output.fileoutputformat.compress.codec";

/// A file is expanded in one piece, in a worker whose address space is 4 GB.
pub const MAX_EXPANDED_BYTES: usize = 1 << 30;
/// Fits the 256 KB buffer that Hadoop reads Snappy and LZ4 chunks into, even if compression enlarges it.
const CHUNK_BYTES: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Codec {
    Zlib,
    Gzip,
    Bzip2,
    Snappy,
    Lz4,
}

impl Codec {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Zlib => ".deflate",
            Self::Gzip => ".gz",
            Self::Bzip2 => ".bz2",
            Self::Snappy => ".snappy",
            Self::Lz4 => ".lz4",
        }
    }

    /// Hadoop goes by a file's name and never by its content.
    pub fn of_file(name: &str) -> Option<Self> {
        [Self::Zlib, Self::Gzip, Self::Bzip2, Self::Snappy, Self::Lz4]
            .into_iter()
            .find(|codec| name.ends_with(codec.extension()))
    }

    pub fn of_class(class: &str) -> Result<Self> {
        Ok(match class.strip_prefix("org.apache.hadoop.io.compress.") {
            Some("DefaultCodec" | "DeflateCodec") => Self::Zlib,
            Some("GzipCodec") => Self::Gzip,
            Some("BZip2Codec") => Self::Bzip2,
            Some("SnappyCodec") => Self::Snappy,
            Some("Lz4Codec") => Self::Lz4,
            _ => return Err(Error::unsupported(format_args!("the compression codec {class}"))),
        })
    }

    pub(crate) fn class(self) -> String {
        let name = match self {
            Self::Zlib => "Default",
            Self::Gzip => "Gzip",
            Self::Bzip2 => "BZip2",
            Self::Snappy => "Snappy",
            Self::Lz4 => "Lz4",
        };
        format!("org.apache.hadoop.io.compress.{name}Codec")
    }

    pub(crate) fn for_output(format: &StorageFormat) -> Result<Option<Self>> {
        format.property(CODEC_PROPERTY).map(Self::of_class).transpose()
    }

    /// Appends one complete stream.
    pub fn compress(self, plain: &[u8], out: &mut Vec<u8>) -> io::Result<()> {
        match self {
            Self::Zlib => flate2::bufread::ZlibEncoder::new(plain, DEFLATE_LEVEL).read_to_end(out).map(drop),
            Self::Gzip => flate2::bufread::GzEncoder::new(plain, DEFLATE_LEVEL).read_to_end(out).map(drop),
            Self::Bzip2 => bzip2::bufread::BzEncoder::new(plain, bzip2::Compression::best()).read_to_end(out).map(drop),
            Self::Snappy | Self::Lz4 => plain.chunks(CHUNK_BYTES).try_for_each(|chunk| {
                let packed = self.raw().compress(chunk)?;
                out.extend([chunk.len(), packed.len()].into_iter().flat_map(|length| (length as u32).to_be_bytes()));
                out.extend(packed);
                Ok(())
            }),
        }
    }

    pub fn decompress(self, mut packed: &[u8]) -> io::Result<Vec<u8>> {
        let mut plain = Vec::new();
        while !packed.is_empty() {
            match self {
                Self::Zlib => read_stream(&mut flate2::bufread::ZlibDecoder::new(&mut packed), &mut plain)?,
                Self::Gzip => read_stream(&mut flate2::bufread::GzDecoder::new(&mut packed), &mut plain)?,
                Self::Bzip2 => read_stream(&mut bzip2::bufread::BzDecoder::new(&mut packed), &mut plain)?,
                Self::Snappy | Self::Lz4 => self.read_block(&mut packed, &mut plain)?,
            }
        }
        Ok(plain)
    }

    /// What the chunks of a block are compressed with.
    fn raw(self) -> RawCodec {
        if self == Self::Snappy { RawCodec::Snappy } else { RawCodec::Lz4 }
    }

    /// A block is its plain length, then chunks that each begin with their compressed length.
    fn read_block(self, packed: &mut &[u8], plain: &mut Vec<u8>) -> io::Result<()> {
        let end = plain.len().saturating_add(read_length(packed)?);
        while plain.len() < end {
            let length = read_length(packed)?;
            let chunk = packed.split_off(..length).ok_or(io::ErrorKind::UnexpectedEof)?;
            self.raw().expand(chunk, within_limit(end)? - plain.len(), plain)?;
        }
        Ok(())
    }
}

pub(crate) fn crc32(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_be_bytes()
}

fn read_length(packed: &mut &[u8]) -> io::Result<usize> {
    let mut bytes = [0; 4];
    packed.read_exact(&mut bytes).map(|()| u32::from_be_bytes(bytes) as usize)
}

pub(crate) fn read_stream(stream: &mut dyn Read, plain: &mut Vec<u8>) -> io::Result<()> {
    const STEP_BYTES: usize = 4 << 20;
    loop {
        // Doubling once more would ask for 2 GB, which no 32-bit allocator gives.
        if plain.capacity() >= MAX_EXPANDED_BYTES / 2 && plain.capacity() - plain.len() <= STEP_BYTES {
            plain.reserve_exact(MAX_EXPANDED_BYTES + 2 * STEP_BYTES - plain.len());
        }
        let read = stream.take(STEP_BYTES as u64).read_to_end(plain)?;
        within_limit(plain.len())?;
        skep_java::interrupt::check().map_err(io::Error::other)?;
        if read < STEP_BYTES {
            return Ok(());
        }
    }
}

fn within_limit(length: usize) -> io::Result<usize> {
    if length <= MAX_EXPANDED_BYTES { Ok(length) } else { Err(io::Error::other("it expands to more than 1 GB")) }
}
