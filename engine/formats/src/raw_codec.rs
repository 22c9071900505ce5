//! Compression without framing, as ORC's chunks, Parquet's pages and Hadoop's blocks hold it.

use std::io::{self, Read};

use flate2::{Decompress, FlushDecompress, Status};
use ruzstd::decoding::FrameDecoder;
use ruzstd::decoding::errors::FrameDecoderError;

use crate::cursor::invalid;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RawCodec {
    Deflate,
    Snappy,
    Lz4,
    /// Only read.
    Zstd,
}

/// Higher levels take twice as long, for files a tenth smaller.
pub const DEFLATE_LEVEL: flate2::Compression = flate2::Compression::new(2);

impl RawCodec {
    pub fn compress(self, plain: &[u8]) -> io::Result<Vec<u8>> {
        match self {
            Self::Deflate => {
                let mut packed = Vec::new();
                flate2::bufread::DeflateEncoder::new(plain, DEFLATE_LEVEL).read_to_end(&mut packed).map(|_| packed)
            }
            Self::Snappy => snap::raw::Encoder::new().compress_vec(plain).or_else(|_| invalid("it is too large")),
            Self::Lz4 => Ok(lz4_flex::block::compress(plain)),
            Self::Zstd => invalid("Skep does not write Zstandard"),
        }
    }

    /// Appends at most `most` bytes. That number may be false, so no more is reserved than `packed` could fill.
    pub fn expand(self, packed: &[u8], most: usize, plain: &mut Vec<u8>) -> io::Result<()> {
        let (start, room) = (plain.len(), |ratio: usize| most.min(packed.len().saturating_mul(ratio)));
        let length = match self {
            Self::Deflate => {
                plain.reserve(room(1032) + 1);
                let status = Decompress::new(false).decompress_vec(packed, plain, FlushDecompress::Finish);
                matches!(status, Ok(Status::StreamEnd)).then(|| plain.len() - start)
            }
            Self::Snappy => snap::raw::decompress_len(packed).ok().and_then(|length| {
                plain.resize(start + length.min(room(32)), 0);
                snap::raw::Decoder::new().decompress(packed, &mut plain[start..]).ok()
            }),
            Self::Lz4 => {
                plain.resize(start + room(256), 0);
                lz4_flex::block::decompress_into(packed, &mut plain[start..]).ok()
            }
            Self::Zstd => {
                let mut ratio = 32;
                loop {
                    plain.resize(start + room(ratio), 0);
                    match FrameDecoder::new().decode_all(packed, &mut plain[start..]) {
                        Err(FrameDecoderError::TargetTooSmall) if room(ratio) < most => ratio = ratio.saturating_mul(8),
                        outcome => break outcome.ok(),
                    }
                }
            }
        };
        match length {
            Some(length) if length <= most => plain.truncate(start + length),
            _ => return invalid("its compressed data is damaged"),
        }
        Ok(())
    }
}
