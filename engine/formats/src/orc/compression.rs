//! Compressed streams: chunks, each after three bytes that give its length and whether it was left as it is.

use arrow_buffer::Buffer;

use crate::columnar::Damage;
use crate::raw_codec::RawCodec;

/// By their number in a file.
pub const CODEC_NAMES: [&str; 6] = ["NONE", "ZLIB", "SNAPPY", "LZO", "LZ4", "ZSTD"];
const DEFAULT_CHUNK_BYTES: usize = 256 << 10;
/// A chunk's length has 23 bits.
const MAX_CHUNK_BYTES: usize = (1 << 23) - 1;

#[derive(Clone, Copy)]
pub struct Compression {
    /// A position in [`CODEC_NAMES`].
    pub number: usize,
    pub codec: Option<RawCodec>,
    pub chunk_bytes: usize,
}

impl Compression {
    /// `None` for a codec that is not built in.
    pub fn new(name: &str, chunk_bytes: u64) -> Option<Self> {
        let number = CODEC_NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))?;
        let codec = match CODEC_NAMES[number] {
            "NONE" => None,
            "ZLIB" => Some(RawCodec::Deflate),
            "SNAPPY" => Some(RawCodec::Snappy),
            "LZ4" => Some(RawCodec::Lz4),
            "ZSTD" => Some(RawCodec::Zstd),
            _ => return None,
        };
        let chunk_bytes =
            if chunk_bytes == 0 { DEFAULT_CHUNK_BYTES } else { chunk_bytes.min(MAX_CHUNK_BYTES as u64) as usize };
        Some(Self { number, codec, chunk_bytes })
    }

    /// Appends the stream, and gives its stored length.
    pub fn write(self, plain: &[u8], out: &mut Vec<u8>) -> u64 {
        let start = out.len();
        match self.codec {
            None => out.extend_from_slice(plain),
            Some(codec) => plain.chunks(self.chunk_bytes).for_each(|chunk| {
                let packed = pack(codec, chunk);
                let stored = packed.as_deref().unwrap_or(chunk);
                out.extend_from_slice(&(stored.len() << 1 | usize::from(packed.is_none())).to_le_bytes()[..3]);
                out.extend_from_slice(stored);
            }),
        }
        (out.len() - start) as u64
    }

    pub fn read(self, stored: Buffer) -> Result<Buffer, Damage> {
        let Some(codec) = self.codec else { return Ok(stored) };
        let (mut rest, mut plain) = (stored.as_slice(), Vec::new());
        while let Some((&[low, middle, high], after)) = rest.split_first_chunk() {
            let header = u32::from_le_bytes([low, middle, high, 0]) as usize;
            let (chunk, after) = after.split_at_checked(header >> 1).ok_or("a compressed chunk is cut short")?;
            if header & 1 == 0 {
                codec.expand(chunk, self.chunk_bytes, &mut plain).map_err(|cause| cause.to_string())?;
            } else if chunk.len() + 3 == stored.len() {
                return Ok(stored.slice(3));
            } else {
                plain.extend_from_slice(chunk);
            }
            if plain.len() > crate::codec::MAX_EXPANDED_BYTES {
                return Err("a stream expands to more than 1 GB".into());
            }
            rest = after;
        }
        plain.shrink_to_fit();
        Ok(plain.into())
    }
}

/// `None` if the chunk is better left as it is. Expanding takes several times as long as decoding, so a long chunk must
/// shrink by a fifth, as a sample of it foretells.
fn pack(codec: RawCodec, chunk: &[u8]) -> Option<Vec<u8>> {
    const SAMPLE_BYTES: usize = 8 << 10;
    const TOO_SHORT_TO_SHRINK: usize = 8;
    let is_long = chunk.len() >= 4 * SAMPLE_BYTES;
    let shrunk = |plain: &[u8]| {
        let most = if is_long { plain.len() / 5 * 4 } else { plain.len() };
        codec.compress(plain).ok().filter(|packed| packed.len() < most)
    };
    if is_long {
        shrunk(&chunk[chunk.len() / 2..][..SAMPLE_BYTES])?;
    }
    (chunk.len() > TOO_SHORT_TO_SHRINK).then(|| shrunk(chunk))?
}
