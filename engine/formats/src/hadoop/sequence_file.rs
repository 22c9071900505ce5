//! SequenceFile: a key and a value for each row. Hive ignores the key, and gives the value to a SerDe as a line.

use std::io;

use arrow_buffer::Buffer;
use skep_error::Result;
use skep_types::writable::write_vlong;
use skep_types::{BATCH_ROWS, Batch, Column, Field, StorageFormat};

use super::{CUT, Framing, packed, write_int, write_sync, write_text};
use crate::columnar::{Damage, Description, Part, unreadable};
use crate::cursor::{Cursor, Unread, invalid};
use crate::markers::{self, Preamble};
use crate::properties::Properties;
use crate::text::{LinePrinter, LineReader, Records, in_file};
use crate::{Codec, Decoder, Encoder, Source};

/// Set on a [`StorageFormat`] to `RECORD`, `BLOCK` or `NONE`, it says what a SequenceFile compresses at a time.
pub const COMPRESSION_TYPE_PROPERTY: &str = "mapreduce.output.fileoutputformat.compress.type";

pub const KIND: &str = "SequenceFile";
const MAGIC: &[u8] = b"SEQ\x06";
const TEXT: &[u8] = b"org.apache.hadoop.io.Text";
const BYTES: &[u8] = b"org.apache.hadoop.io.BytesWritable";
/// Hive's key: a `BytesWritable` of no bytes.
const EMPTY_KEY: [u8; 4] = [0; 4];
const SYNC_INTERVAL_BYTES: usize = 100 << 10;
const BLOCK_BYTES: usize = 1_000_000;

/// The pairs of a file.
#[derive(Default)]
struct Pairs {
    file: Unread,
    key_class: Vec<u8>,
    value_class: Vec<u8>,
    framing: Framing,
    has_blocks: bool,
    /// Of the current block: the keys' lengths, the keys, the values' lengths and the values.
    block: [Unread; 4],
    /// Where the last record, or its block, begins.
    offset: i64,
}

impl Pairs {
    fn open(source: &Source) -> Result<Self, Damage> {
        let (pairs, file) = markers::open(source, CUT, |cursor| {
            if !cursor.eat(MAGIC) {
                return invalid("it does not begin with SEQ");
            }
            let (key_class, value_class) = (cursor.text()?.to_vec(), cursor.text()?.to_vec());
            let [is_compressed, has_blocks] = cursor.array()?.map(|flag| flag != 0);
            let framing = Framing::read(cursor, is_compressed)?;
            let marker = framing.marker;
            Ok((Self { key_class, value_class, has_blocks, framing, ..Self::default() }, marker))
        })?;
        Ok(Self { file, ..pairs })
    }

    /// A key and a value, still as their classes wrote them.
    fn next(&mut self) -> io::Result<Option<(Buffer, Buffer)>> {
        while self.block[0].is_empty() {
            self.offset = self.file.offset();
            self.file.read(|cursor| self.framing.skip_sync(cursor))?;
            if self.file.is_empty() {
                return Ok(None);
            }
            if !self.has_blocks {
                let (length, key_length) = self.file.read(|cursor| Ok((cursor.int_size()?, cursor.int_size()?)))?;
                let key = self.file.take(key_length)?;
                return Ok(Some((key, self.framing.expand(self.file.take(length.wrapping_sub(key_length))?)?)));
            }
            self.file.read(|cursor| cursor.vsize())?;
            for part in &mut self.block {
                let length = self.file.read(|cursor| cursor.vsize())?;
                *part = Unread::new(self.framing.expand(self.file.take(length)?)?);
            }
        }
        let [key_lengths, keys, value_lengths, values] = &mut self.block;
        let key = keys.take(key_lengths.read(|cursor| cursor.vsize())?)?;
        Ok(Some((key, values.take(value_lengths.read(|cursor| cursor.vsize())?)?)))
    }
}

/// The bytes inside a `Text` or a `BytesWritable`.
fn content<'a>(class: &[u8], written: &'a [u8]) -> io::Result<&'a [u8]> {
    let mut cursor = Cursor(written);
    match class {
        TEXT => cursor.text(),
        BYTES => cursor.int_size().and_then(|length| cursor.take(length)),
        _ => invalid(format!(
            "its values are of the class {}, not Text or BytesWritable",
            String::from_utf8_lossy(class)
        )),
    }
}

/// Its parts are its compressed blocks, or else the whole file.
pub fn describe(bytes: Buffer) -> Result<Description, Damage> {
    let (mut pairs, mut parts) = (Pairs::open(&Source::whole("", bytes))?, Vec::<Part>::new());
    while pairs.next().map_err(|cause| cause.to_string())?.is_some() {
        if parts.last().is_none_or(|part| pairs.has_blocks && part.offset != pairs.offset as u64) {
            parts.push(Part { offset: pairs.offset as u64, rows: 0, bytes: 0, field_bytes: Vec::new() });
        }
        let last = parts.len() - 1;
        (parts[last].rows, parts[last].bytes) = (parts[last].rows + 1, pairs.file.offset() as u64 - parts[last].offset);
    }
    let mut format = StorageFormat::text();
    format.input_format = "org.apache.hadoop.mapred.SequenceFileInputFormat".into();
    format.properties.insert("serialization.last.column.takes.rest".into(), "true".into());
    Ok(pairs.framing.describe(format, ["value".into()].into_iter(), parts))
}

/// What `dfs -text` prints, if the file is a SequenceFile: each key, a tab and the value.
pub fn sequence_file_text(bytes: &[u8]) -> Option<io::Result<Vec<u8>>> {
    let print = || {
        let (mut pairs, mut out) = (Pairs::open(&Source::whole("", bytes.into())).or_else(invalid)?, Vec::new());
        while let Some((key, value)) = pairs.next()? {
            for (class, written, end) in [(&pairs.key_class, key, b'\t'), (&pairs.value_class, value, b'\n')] {
                out.extend(to_string(class, &written)?);
                out.push(end);
            }
        }
        Ok(out)
    };
    bytes.starts_with(MAGIC).then(print)
}

fn to_string(class: &[u8], written: &[u8]) -> io::Result<Vec<u8>> {
    let text = match class.strip_prefix(b"org.apache.hadoop.io.") {
        Some(b"NullWritable") => "(null)".into(),
        Some(b"IntWritable") => Cursor(written).int()?.to_string(),
        Some(b"LongWritable") => i64::from_be_bytes(Cursor(written).array()?).to_string(),
        Some(b"BytesWritable") => {
            Vec::from_iter(content(class, written)?.iter().map(|byte| format!("{byte:02x}"))).join(" ")
        }
        _ => return content(class, written).map(Vec::from),
    };
    Ok(text.into_bytes())
}

pub struct SequenceDecoder {
    name: String,
    pairs: Pairs,
    reader: LineReader,
    /// Those of the last batch.
    offsets: Vec<i64>,
}

impl SequenceDecoder {
    pub fn new(format: &StorageFormat, fields: &[Field], wanted: &[usize], source: Source) -> Result<Self> {
        let pairs = Pairs::open(&source).map_err(|cause| unreadable(KIND, source.name, &cause))?;
        Ok(Self {
            name: source.name.into(),
            pairs,
            reader: LineReader::new(format, fields, wanted)?,
            offsets: Vec::new(),
        })
    }

    fn next_records(&mut self) -> io::Result<Records> {
        const ENOUGH_BYTES: usize = 64 << 20;
        let mut records = Records::default();
        self.offsets.clear();
        while self.offsets.len() < BATCH_ROWS
            && records.byte_size() < ENOUGH_BYTES
            && let Some((_, value)) = self.pairs.next()?
        {
            records.push(content(&self.pairs.value_class, &value)?);
            self.offsets.push(self.pairs.offset);
        }
        Ok(records)
    }
}

impl Decoder for SequenceDecoder {
    fn next_batch(&mut self) -> Result<Option<Batch>> {
        let records = self.next_records().map_err(|cause| unreadable(KIND, &self.name, &cause.to_string().into()))?;
        let batch = (!self.offsets.is_empty()).then(|| self.reader.parse(&mut records.into_lines()));
        batch.transpose().map_err(|error| in_file(error, &self.name))
    }

    fn row_offsets(&mut self) -> Column {
        self.offsets.clone().into()
    }
}

pub struct SequenceEncoder {
    lines: LinePrinter,
    codec: Option<Codec>,
    /// The parts of the open block, as in [`Pairs`], if whole blocks are compressed.
    block: Option<[Vec<u8>; 4]>,
    preamble: Preamble,
    since_sync: usize,
}

impl SequenceEncoder {
    pub fn new(format: &StorageFormat, fields: &[Field]) -> Result<Self> {
        let (lines, unit) = (LinePrinter::new(format, fields)?, format.property(COMPRESSION_TYPE_PROPERTY));
        let codec = Codec::for_output(format)?.filter(|_| unit != Some("NONE"));
        let block = (codec.is_some() && unit == Some("BLOCK")).then(Default::default);
        let mut header = MAGIC.to_vec();
        write_text(BYTES, &mut header);
        write_text(if lines.is_binary { BYTES } else { TEXT }, &mut header);
        header.extend([codec.is_some(), block.is_some()].map(u8::from));
        Ok(Self { lines, codec, block, since_sync: 0, preamble: Framing::preamble(header, codec, &[]) })
    }

    fn write_record(&mut self, value: &[u8], out: &mut Vec<u8>) -> Result<()> {
        let compressed = self.codec.map(|codec| packed(Some(codec), value.to_vec())).transpose()?;
        let value = compressed.as_deref().unwrap_or(value);
        if self.since_sync >= SYNC_INTERVAL_BYTES {
            write_sync(&self.preamble, out);
            self.since_sync = 0;
        }
        let start = out.len();
        write_int(EMPTY_KEY.len() + value.len(), out);
        write_int(EMPTY_KEY.len(), out);
        out.extend(EMPTY_KEY);
        out.extend_from_slice(value);
        self.since_sync += out.len() - start;
        Ok(())
    }

    fn flush_block(&mut self, out: &mut Vec<u8>) -> Result<()> {
        let Some(parts) = self.block.as_mut().filter(|parts| !parts[0].is_empty()).map(std::mem::take) else {
            return Ok(());
        };
        write_sync(&self.preamble, out);
        write_vlong(parts[0].len() as i64, out);
        parts.into_iter().try_for_each(|part| packed(self.codec, part).map(|part| write_text(&part, out)))
    }
}

impl Encoder for SequenceEncoder {
    fn write(&mut self, batch: &Batch, out: &mut Vec<u8>) -> Result<u64> {
        self.since_sync += self.preamble.write(Some(batch), out);
        let (mut line, mut value, mut raw_size) = (Vec::new(), Vec::new(), 0);
        for row in 0..batch.rows {
            line.clear();
            value.clear();
            raw_size += self.lines.write_row(&batch.columns, row, &mut line)?;
            if self.lines.is_binary {
                write_int(line.len(), &mut value)
            } else {
                write_vlong(line.len() as i64, &mut value)
            }
            value.extend_from_slice(&line);
            let Some([key_lengths, keys, value_lengths, values]) = &mut self.block else {
                self.write_record(&value, out)?;
                continue;
            };
            key_lengths.push(EMPTY_KEY.len() as u8);
            keys.extend(EMPTY_KEY);
            write_vlong(value.len() as i64, value_lengths);
            values.extend_from_slice(&value);
            if keys.len() + values.len() >= BLOCK_BYTES {
                self.flush_block(out)?;
            }
        }
        Ok(raw_size)
    }

    fn finish(&mut self, out: &mut Vec<u8>) -> Result<()> {
        self.preamble.write(None, out);
        self.flush_block(out)
    }
}
