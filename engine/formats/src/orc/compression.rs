//! Compressed streams: chunks, each after three bytes that give its length and whether it was left as it is.

use std::io::{self, Read};

use arrow_buffer::Buffer;

use crate::columnar::Damage;

/// By their number in a file.
pub const CODEC_NAMES: [&str; 6] = ["NONE", "ZLIB", "SNAPPY", "LZO", "LZ4", "ZSTD"];
pub const DEFAULT_CHUNK_BYTES: usize = 256 << 10;
/// A chunk's length has 23 bits.
const MAX_CHUNK_BYTES: usize = (1 << 23) - 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Codec {
    None = 0,
    Zlib = 1,
    Snappy = 2,
    Lz4 = 4,
}

#[derive(Clone, Copy)]
pub struct Compression {
    pub codec: Codec,
    pub chunk_bytes: usize,
}

impl Compression {
    /// `None` for a codec that is not built in.
    pub fn new(name: &str, chunk_bytes: u64) -> Option<Self> {
        let codecs = [Codec::None, Codec::Zlib, Codec::Snappy, Codec::Lz4];
        let codec = codecs.into_iter().find(|&codec| CODEC_NAMES[codec as usize].eq_ignore_ascii_case(name))?;
        let chunk_bytes =
            if chunk_bytes == 0 { DEFAULT_CHUNK_BYTES } else { chunk_bytes.min(MAX_CHUNK_BYTES as u64) as usize };
        Some(Self { codec, chunk_bytes })
    }

    /// Appends the stream, and gives its stored length.
    pub fn write(self, plain: &[u8], out: &mut Vec<u8>) -> u64 {
        let start = out.len();
        if self.codec == Codec::None {
            out.extend_from_slice(plain);
        } else {
            for chunk in plain.chunks(self.chunk_bytes) {
                let packed = self.pack(chunk).filter(|packed| packed.len() < chunk.len());
                let stored = packed.as_deref().unwrap_or(chunk);
                out.extend_from_slice(&(stored.len() << 1 | usize::from(packed.is_none())).to_le_bytes()[..3]);
                out.extend_from_slice(stored);
            }
        }
        (out.len() - start) as u64
    }

    fn pack(self, chunk: &[u8]) -> Option<Vec<u8>> {
        match self.codec {
            Codec::Snappy => snap::raw::Encoder::new().compress_vec(chunk).ok(),
            Codec::Lz4 => Some(lz4_flex::block::compress(chunk)),
            Codec::Zlib | Codec::None => {
                let (mut encoder, mut packed) =
                    (flate2::bufread::DeflateEncoder::new(chunk, flate2::Compression::new(2)), Vec::new());
                encoder.read_to_end(&mut packed).ok().map(|_| packed)
            }
        }
    }

    pub fn read(self, stored: Buffer) -> Result<Buffer, Damage> {
        if self.codec == Codec::None {
            return Ok(stored);
        }
        let (mut rest, mut plain) = (stored.as_slice(), Vec::new());
        while let Some((&[low, middle, high], after)) = rest.split_first_chunk() {
            let header = u32::from_le_bytes([low, middle, high, 0]) as usize;
            let (chunk, after) = after.split_at_checked(header >> 1).ok_or("a compressed chunk is cut short")?;
            if header & 1 == 1 {
                plain.extend_from_slice(chunk);
            } else {
                self.unpack(chunk, &mut plain).map_err(|cause| format!("a chunk does not decompress: {cause}"))?;
            }
            if plain.len() > crate::codec::MAX_EXPANDED_BYTES {
                return Err("a stream expands to more than 1 GB".into());
            }
            rest = after;
        }
        Ok(plain.into())
    }

    fn unpack(self, chunk: &[u8], plain: &mut Vec<u8>) -> io::Result<()> {
        let start = plain.len();
        let length = match self.codec {
            Codec::Snappy => {
                plain.resize(start + snap::raw::decompress_len(chunk)?.min(self.chunk_bytes), 0);
                snap::raw::Decoder::new().decompress(chunk, &mut plain[start..])?
            }
            Codec::Lz4 => {
                plain.resize(start + self.chunk_bytes, 0);
                let unpacked = lz4_flex::block::decompress_into(chunk, &mut plain[start..]);
                unpacked.map_err(|cause| io::Error::other(cause.to_string()))?
            }
            Codec::Zlib | Codec::None => {
                flate2::bufread::DeflateDecoder::new(chunk).take(MAX_CHUNK_BYTES as u64).read_to_end(plain)?
            }
        };
        plain.truncate(start + length);
        Ok(())
    }
}
