//! Text files, which hold one row a line. This module deals with the file, and a SerDe with each line.

mod lines;
mod serde;

use arrow_buffer::Buffer;
use skep_error::{Error, Result, text};
use skep_types::{Batch, Column, Field, StorageFormat};

pub use self::lines::{Lines, Records};
pub use self::serde::{LineParser, LinePrinter, LineReader, LineWriter, in_file, serde_error};

use crate::properties::Properties;
use crate::{Codec, Decoder, Encoder, Source};

const HEADER_LINES: &str = "skip.header.line.count";
const FOOTER_LINES: &str = "skip.footer.line.count";
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

pub fn is_splittable(format: &StorageFormat, name: &str) -> bool {
    // Only the part at the start of the file skips the header, so all of the header must be in that part.
    const MAX_HEADER_LINES: usize = 16;
    Codec::of_file(name).is_none()
        && format.count(FOOTER_LINES).is_ok_and(|lines| lines == 0)
        && format.count(HEADER_LINES).is_ok_and(|lines| lines <= MAX_HEADER_LINES)
}

pub struct TextDecoder {
    name: String,
    reader: LineReader,
    lines: Lines,
    /// Where `lines` begins in the file.
    offset: u64,
    /// The lines of the last batch.
    last: Lines,
}

impl TextDecoder {
    pub fn new(format: &StorageFormat, fields: &[Field], wanted: &[usize], source: Source) -> Result<Self> {
        let mut lines = Lines::new(expanded(&source)?);
        if source.offset == 0 {
            lines.skip_prefix(BYTE_ORDER_MARK);
            lines.by_ref().take(format.count(HEADER_LINES)?).for_each(drop);
        }
        lines.drop_last(format.count(FOOTER_LINES)?);
        if let Some(starts) = source.starts {
            lines.keep_starting_in(starts);
        }
        Ok(Self {
            name: source.name.into(),
            reader: LineReader::new(format, fields, wanted)?,
            last: lines.clone(),
            lines,
            offset: source.offset,
        })
    }
}

fn expanded(source: &Source) -> Result<Buffer> {
    let bytes = source.bytes.all().map_err(|cause| Error::runtime(format!("Cannot read {}: {cause}", source.name)))?;
    let Some(codec) = Codec::of_file(source.name) else { return Ok(bytes) };
    codec.decompress(&bytes).map(Buffer::from).map_err(|cause| {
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
        let batch = self.reader.parse(&mut self.lines).map_err(|error| in_file(error, &self.name))?;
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
    printer: LinePrinter,
    codec: Option<Codec>,
    /// Lines that wait to be compressed together.
    pending: Vec<u8>,
}

impl TextEncoder {
    pub fn new(format: &StorageFormat, fields: &[Field]) -> Result<Self> {
        Ok(Self { printer: LinePrinter::new(format, fields)?, codec: Codec::for_output(format)?, pending: Vec::new() })
    }

    fn compress_pending(&mut self, out: &mut Vec<u8>) -> Result<()> {
        let Some(codec) = self.codec else { return Ok(()) };
        let compressed = codec.compress(&std::mem::take(&mut self.pending), out);
        compressed.map_err(crate::cursor::uncompressible)
    }
}

impl Encoder for TextEncoder {
    fn write(&mut self, batch: &Batch, out: &mut Vec<u8>) -> Result<u64> {
        const STREAM_BYTES: usize = 2 << 20;
        if self.pending.len() >= STREAM_BYTES {
            self.compress_pending(out)?;
        }
        let plain = if self.codec.is_some() { &mut self.pending } else { out };
        let mut raw_size = 0;
        for row in 0..batch.rows {
            raw_size += self.printer.write_row(&batch.columns, row, plain)?;
            plain.push(b'\n');
        }
        Ok(raw_size)
    }

    fn finish(&mut self, out: &mut Vec<u8>) -> Result<()> {
        self.compress_pending(out)
    }
}
