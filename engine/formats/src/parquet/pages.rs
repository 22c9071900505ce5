//! Reading the pages of one chunk, so many rows at a time.

use arrow_buffer::Buffer;
use skep_types::Column;
use skep_types::temporal::Zone;

use super::encodings::{self, read_runs, width_of};
use super::file::{File, chunk_start};
use super::schema::Leaf;
use super::thrift::{Thrift, chunk, page};
use super::values;
use crate::Codec;
use crate::codec::MAX_EXPANDED_BYTES;
use crate::columnar::Damage;
use crate::columnar::input::Input;

/// By their number in a file.
pub const CODEC_NAMES: [&str; 8] = ["UNCOMPRESSED", "SNAPPY", "GZIP", "LZO", "BROTLI", "LZ4", "ZSTD", "LZ4_RAW"];
/// Runs let a few bytes stand for any number of values, so the count in a page's header needs a limit.
const MAX_PAGE_VALUES: usize = 1 << 25;

/// Values of one primitive column, with an entry in the levels for each of them and for each NULL or empty list.
#[derive(Clone)]
pub struct Levels {
    pub definitions: Vec<u32>,
    /// Empty outside any list.
    pub repetitions: Vec<u32>,
    pub values: Column,
}

pub struct ChunkReader {
    leaf: Leaf,
    zone: Zone,
    codec: &'static str,
    pages: Input,
    /// Entries in the pages that are still to be decoded.
    entries_left: usize,
    dictionary: Column,
    page: Levels,
    /// How many of the page's entries and values have been taken.
    taken: (usize, usize),
}

impl ChunkReader {
    pub fn new(file: &File, metadata: &Thrift, leaf: &Leaf) -> Result<Self, Damage> {
        let mut pages = Input::new(file.bytes.clone());
        pages.take(chunk_start(metadata) as usize)?;
        let empty = Column::all_null(&leaf.ty, 0);
        Ok(Self {
            leaf: leaf.clone(),
            zone: file.zone.clone(),
            codec: CODEC_NAMES.get(metadata.size(chunk::CODEC)?).ok_or("its codec is unknown")?,
            pages,
            entries_left: metadata.size(chunk::VALUES)?,
            dictionary: empty.clone(),
            page: Levels { definitions: Vec::new(), repetitions: Vec::new(), values: empty },
            taken: (0, 0),
        })
    }

    pub fn read(&mut self, mut rows: usize) -> Result<Levels, Damage> {
        let (mut definitions, mut repetitions, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            let (start, page) = (self.taken.0, &self.page);
            // A row may go on in the next page, so it has ended only when another begins.
            let starts_no_further_row = |&at: &usize| {
                let starts_row = page.repetitions.get(at).is_none_or(|&level| level == 0);
                rows.checked_sub(starts_row.into()).map(|left| rows = left).is_some()
            };
            let end = start + (start..page.definitions.len()).take_while(starts_no_further_row).count();
            let count = page.definitions[start..end].iter().filter(|&&level| level == self.leaf.max_definition).count();
            definitions.extend_from_slice(&page.definitions[start..end]);
            repetitions.extend_from_slice(page.repetitions.get(start..end).unwrap_or_default());
            parts.retain(|part: &Column| !part.is_empty());
            parts.push(page.values.slice(self.taken.1, count));
            self.taken = (end, self.taken.1 + count);
            if end < page.definitions.len() || self.entries_left == 0 {
                break;
            }
            self.next_page()?;
        }
        if rows > 0 {
            return Err("a column has fewer rows than its row group".into());
        }
        let values = if parts.len() == 1 { parts.remove(0) } else { Column::concat(&parts.iter().collect::<Vec<_>>()) };
        Ok(Levels { definitions, repetitions, values })
    }

    fn next_page(&mut self) -> Result<(), Damage> {
        let header = Thrift::read_struct(&mut self.pages)?;
        let stored = self.pages.take_shared(header.size(page::STORED_BYTES)?)?;
        let plain_bytes = header.size(page::PLAIN_BYTES)?;
        let kinds = [page::DATA, page::DATA_V2, page::DICTIONARY];
        let Some(kind) = kinds.into_iter().find(|&kind| header.field(kind).is_present()) else { return Ok(()) };
        let (header, leaf) = (header.field(kind), &self.leaf);
        let count =
            Some(header.size(page::VALUES)?).filter(|&count| count <= MAX_PAGE_VALUES).ok_or("a page is too large")?;
        let mut input =
            Input::new(if kind == page::DATA_V2 { stored } else { expand(self.codec, stored, plain_bytes)? });
        if kind == page::DICTIONARY {
            self.dictionary = values::read(&mut input, encodings::PLAIN, count, leaf, &self.zone)?;
            return Ok(());
        }
        self.entries_left = self.entries_left.checked_sub(count).ok_or("a page has more values than its column")?;

        let mut levels = |max: u32, length_field: u8| {
            let length = match kind {
                page::DATA_V2 => header.size(length_field)?,
                _ if max > 0 => input.length()?,
                _ => 0,
            };
            let mut runs = Input::new(input.take_shared(length)?);
            read_runs(&mut runs, width_of(max), if max > 0 { count } else { 0 })
        };
        let repetitions = levels(leaf.max_repetition, page::V2_REPETITION_BYTES)?;
        let mut definitions = levels(leaf.max_definition, page::V2_DEFINITION_BYTES)?;
        definitions.resize(count, 0);
        if definitions.iter().any(|&level| level > leaf.max_definition) {
            return Err("a page has a level out of range".into());
        }
        if kind == page::DATA_V2 && header.number(page::V2_IS_COMPRESSED) != Some(0) {
            let rest = input.bytes().slice(input.position());
            input = Input::new(expand(self.codec, rest, plain_bytes.saturating_sub(input.position()))?);
        }
        let count = definitions.iter().filter(|&&level| level == leaf.max_definition).count();
        let values = match header.size(if kind == page::DATA { page::ENCODING } else { page::V2_ENCODING })? as i32 {
            _ if count == 0 => self.dictionary.slice(0, 0),
            encodings::PLAIN_DICTIONARY | encodings::RUNS_DICTIONARY => {
                let width = input.byte()?.into();
                let indexes = read_runs(&mut input, width, count)?;
                if indexes.iter().any(|&index| index as usize >= self.dictionary.len()) {
                    return Err("a value is not in its dictionary".into());
                }
                self.dictionary.gather(&indexes)
            }
            encoding => values::read(&mut input, encoding, count, leaf, &self.zone)?,
        };
        (self.page, self.taken) = (Levels { definitions, repetitions, values }, (0, 0));
        Ok(())
    }
}

fn expand(codec: &str, stored: Buffer, length: usize) -> Result<Buffer, Damage> {
    let length = length.min(stored.len().saturating_mul(256)).min(MAX_EXPANDED_BYTES);
    let plain = match codec {
        _ if codec == CODEC_NAMES[0] || stored.is_empty() => return Ok(stored),
        "SNAPPY" if snap::raw::decompress_len(&stored).ok() != Some(length) => None,
        "SNAPPY" => snap::raw::Decoder::new().decompress_vec(&stored).ok(),
        "GZIP" => Codec::Gzip.decompress(&stored).ok(),
        "LZ4" => Codec::Lz4.decompress(&stored).ok(),
        "LZ4_RAW" => lz4_flex::block::decompress(&stored, length).ok(),
        _ => return Err(format!("it is compressed with {codec}, which Skep does not support").into()),
    };
    plain.map(Buffer::from).ok_or("a page does not decompress".into())
}
