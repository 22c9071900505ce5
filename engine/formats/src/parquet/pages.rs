//! Reading the pages of one chunk, so many rows at a time. A page is expanded whole, but decoded only as it is read.

use arrow_buffer::Buffer;
use skep_types::Column;
use skep_types::temporal::Zone;

use super::encodings::{self, Runs, width_of};
use super::schema::Leaf;
use super::thrift::{Thrift, chunk, page};
use super::values::{self, Values};
use crate::Codec;
use crate::codec::MAX_EXPANDED_BYTES;
use crate::columnar::dictionary::Dictionary;
use crate::columnar::input::Input;
use crate::columnar::{Damage, MAX_BATCH_ITEMS, TOO_MANY_ITEMS};
use crate::raw_codec::RawCodec;

/// By their number in a file.
pub const CODEC_NAMES: [&str; 8] = ["UNCOMPRESSED", "SNAPPY", "GZIP", "LZO", "BROTLI", "LZ4", "ZSTD", "LZ4_RAW"];

/// Values of one primitive column, with an entry in the levels for each of them and for each NULL or empty list.
#[derive(Clone)]
pub struct Levels {
    /// Outside any list, empty if nothing is NULL.
    pub definitions: Vec<u32>,
    /// Empty outside any list.
    pub repetitions: Vec<u32>,
    pub values: Column,
}

impl Levels {
    pub fn entries(&self) -> usize {
        self.definitions.len().max(self.values.len())
    }
}

pub struct ChunkReader {
    leaf: Leaf,
    zone: Zone,
    codec: &'static str,
    pages: Input,
    /// Entries in the pages that are still to be opened.
    entries_left: usize,
    /// Until a page needs it.
    dictionary_page: Option<StoredPage>,
    dictionary: Dictionary,
    page: Page,
}

struct StoredPage {
    /// The field of its header that `details` is.
    kind: u8,
    details: Thrift,
    entries: usize,
    bytes: Buffer,
    plain_bytes: usize,
}

#[derive(Default)]
struct Page {
    entries_left: usize,
    repetitions: Runs,
    definitions: Runs,
    values: Values,
}

impl ChunkReader {
    pub fn new(pages: Buffer, metadata: &Thrift, leaf: &Leaf, zone: &Zone) -> Result<Self, Damage> {
        Ok(Self {
            leaf: leaf.clone(),
            zone: zone.clone(),
            codec: CODEC_NAMES.get(metadata.size(chunk::CODEC)?).ok_or("its codec is unknown")?,
            pages: Input::new(pages),
            entries_left: metadata.size(chunk::VALUES)?,
            dictionary_page: None,
            dictionary: Dictionary::new(Column::all_null(&leaf.ty, 0)),
            page: Page::default(),
        })
    }

    /// How many rows can be read without joining two pages, which copies them.
    pub fn rows_in_page(&mut self) -> Result<usize, Damage> {
        if self.leaf.max_repetition > 0 {
            return Ok(usize::MAX);
        }
        self.open_page(&mut 0)?;
        Ok(self.page.entries_left)
    }

    /// Only for a column outside any list. Pages that hold nothing else are not expanded.
    pub fn skip(&mut self, mut rows: usize) -> Result<(), Damage> {
        self.open_page(&mut rows)?;
        while rows > 0 {
            let step = rows.min(skep_types::BATCH_ROWS);
            self.read(step)?;
            rows -= step;
        }
        Ok(())
    }

    pub fn read(&mut self, mut rows: usize) -> Result<Levels, Damage> {
        let (mut definitions, mut repetitions, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        let (max, is_flat, all_rows) = (self.leaf.max_definition, self.leaf.max_repetition == 0, rows);
        // A row with a list may go on in the next page, so it has ended only when another begins.
        while rows > 0 || !is_flat {
            self.open_page(&mut 0)?;
            let page = &mut self.page;
            let entries =
                if is_flat { rows.min(page.entries_left) } else { page.take_rows(&mut rows, &mut repetitions)? };
            if entries == 0 {
                break;
            }
            page.entries_left -= entries;
            rows -= if is_flat { entries } else { 0 };
            let mut count = entries;
            if max > 0 && !(is_flat && entries == all_rows && page.definitions.skip_repeats(max.into(), entries)?) {
                let levels = page.definitions.take(entries)?;
                count = levels.iter().filter(|&&level| level == i64::from(max)).count();
                if levels.iter().fold(false, |any, &level| any | (level > i64::from(max))) {
                    return Err("a page has a level out of range".into());
                }
                definitions.extend(levels.iter().map(|&level| level as u32));
            }
            if count > 0 {
                parts.push(page.values.take(count, &self.leaf, &self.zone, &self.dictionary)?);
            }
        }
        if rows > 0 {
            return Err("a column has fewer rows than its row group".into());
        }
        let values = match parts.len() {
            0 => Column::all_null(&self.leaf.ty, 0),
            1 => parts.remove(0),
            _ => Column::concat(&parts.iter().collect::<Vec<_>>()),
        };
        Ok(Levels { definitions, repetitions, values })
    }

    /// Goes on to a page with entries left, if there is one. It passes over whole pages within `unwanted` entries, and
    /// counts that down.
    fn open_page(&mut self, unwanted: &mut usize) -> Result<(), Damage> {
        while self.page.entries_left == 0 && self.entries_left > 0 {
            let Some(stored) = StoredPage::read(&mut self.pages)? else { continue };
            if stored.kind == page::DICTIONARY {
                self.dictionary_page = Some(stored);
                continue;
            }
            self.entries_left =
                self.entries_left.checked_sub(stored.entries).ok_or("a page has more values than its column")?;
            match unwanted.checked_sub(stored.entries) {
                Some(left) => *unwanted = left,
                None => self.page = self.data_page(stored)?,
            }
        }
        Ok(())
    }

    fn data_page(&mut self, stored: StoredPage) -> Result<Page, Damage> {
        let (StoredPage { kind, details, entries, bytes, plain_bytes }, leaf) = (stored, &self.leaf);
        let is_version_2 = kind == page::DATA_V2;
        let mut input = Input::new(if is_version_2 { bytes } else { expand(self.codec, bytes, plain_bytes)? });
        let mut levels = |max: u32, length_field: u8| {
            let length = match max {
                _ if is_version_2 => details.size(length_field)?,
                0 => 0,
                _ => input.length()?,
            };
            Runs::new(input.take_shared(length)?, width_of(max))
        };
        let repetitions = levels(leaf.max_repetition, page::V2_REPETITION_BYTES)?;
        let definitions = levels(leaf.max_definition, page::V2_DEFINITION_BYTES)?;
        let mut rest = input.bytes().slice(input.position());
        if is_version_2 && details.number(page::V2_IS_COMPRESSED) != Some(0) {
            rest = expand(self.codec, rest, plain_bytes.saturating_sub(input.position()))?;
        }
        let encoding = details.size(if is_version_2 { page::V2_ENCODING } else { page::ENCODING })? as i32;
        if matches!(encoding, encodings::PLAIN_DICTIONARY | encodings::RUNS_DICTIONARY)
            && let Some(StoredPage { bytes, plain_bytes, entries, .. }) = self.dictionary_page.take()
        {
            let mut input = Input::new(expand(self.codec, bytes, plain_bytes)?);
            self.dictionary = Dictionary::new(values::read_plain(&mut input, entries, leaf, &self.zone)?);
        }
        let values = Values::new(rest, encoding, entries, leaf, &self.zone)?;
        Ok(Page { entries_left: entries, repetitions, definitions, values })
    }
}

impl StoredPage {
    /// `None` for a kind of page that holds no values.
    fn read(pages: &mut Input) -> Result<Option<Self>, Damage> {
        let header = Thrift::read_struct(pages)?;
        let (bytes, plain_bytes) =
            (pages.take_shared(header.size(page::STORED_BYTES)?)?, header.size(page::PLAIN_BYTES)?);
        let kinds = [page::DATA, page::DATA_V2, page::DICTIONARY];
        let Some(kind) = kinds.into_iter().find(|&kind| header.field(kind).is_present()) else { return Ok(None) };
        let details = header.field(kind).clone();
        Ok(Some(Self { kind, entries: details.size(page::VALUES)?, details, bytes, plain_bytes }))
    }
}

impl Page {
    /// Takes the repetition levels of up to `rows` rows, which it counts down. Gives how many it took.
    fn take_rows(&mut self, rows: &mut usize, out: &mut Vec<u32>) -> Result<usize, Damage> {
        const STEP: usize = 1024;
        let mut taken = 0;
        while taken < self.entries_left {
            let levels = self.repetitions.take(STEP.min(self.entries_left - taken))?;
            let is_wanted = |&&level: &&i64| rows.checked_sub((level == 0).into()).map(|left| *rows = left).is_some();
            let (wanted, further) = levels.split_at(levels.iter().take_while(is_wanted).count());
            out.extend(wanted.iter().map(|&level| level as u32));
            taken += wanted.len();
            if out.len() > MAX_BATCH_ITEMS {
                return Err(TOO_MANY_ITEMS.into());
            } else if !further.is_empty() {
                self.repetitions.put_back(further);
                break;
            }
        }
        Ok(taken)
    }
}

fn expand(codec: &str, stored: Buffer, length: usize) -> Result<Buffer, Damage> {
    let raw = |codec: RawCodec| {
        let mut plain = Vec::new();
        codec.expand(&stored, length.min(MAX_EXPANDED_BYTES), &mut plain).map(|()| plain)
    };
    let plain = match codec {
        _ if codec == CODEC_NAMES[0] || stored.is_empty() => return Ok(stored),
        "SNAPPY" => raw(RawCodec::Snappy),
        "GZIP" => Codec::Gzip.decompress(&stored),
        "LZ4" => Codec::Lz4.decompress(&stored),
        "LZ4_RAW" => raw(RawCodec::Lz4),
        "ZSTD" => raw(RawCodec::Zstd),
        _ => return Err(format!("it is compressed with {codec}, which Skep does not support").into()),
    };
    plain.ok().filter(|plain| plain.len() == length).map(Buffer::from).ok_or("a page does not decompress".into())
}
