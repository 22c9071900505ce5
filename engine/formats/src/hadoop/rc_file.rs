//! RCFile: groups of rows, each stored column by column. A group's key holds the length of every cell, and a SerDe
//! says what is in the cells. Columns that are not wanted are never expanded.

use std::io;
use std::ops::Range;

use arrow_buffer::Buffer;
use skep_error::{Error, Result};
use skep_types::writable::write_vlong;
use skep_types::{BATCH_ROWS, Batch, Column, Field, HiveType, StorageFormat};

use super::{CUT, Framing, lazy_binary, packed, write_int, write_sync, write_text};
use crate::columnar::{Damage, Description, Part, unreadable};
use crate::cursor::{Cursor, Unread, invalid, size};
use crate::markers::{self, Preamble};
use crate::{Codec, Decoder, Encoder, Source, delimited};

pub const KIND: &str = "RCFile";
const MAGIC: &[u8] = b"RCF\x01";
const COLUMN_COUNT: &str = "hive.io.rcfile.column.number";
const GROUP_BYTES: usize = 4 << 20;

/// The reader and writer of ColumnarSerDe's text cells; `None` for LazyBinaryColumnarSerDe.
fn text_cells(format: &StorageFormat, fields: &[Field]) -> Result<Option<delimited::Writer>> {
    match format.serde.strip_prefix("org.apache.hadoop.hive.serde2.columnar.") {
        Some("ColumnarSerDe") => delimited::Writer::new(format, fields).map(Some),
        Some("LazyBinaryColumnarSerDe") => Ok(None),
        _ => Err(Error::unsupported(format_args!("RCFiles with the SerDe {}", format.serde))),
    }
}

pub fn is_rc_file(head: &[u8]) -> bool {
    let mut cursor = Cursor(head);
    cursor.eat(MAGIC) || eat_old_magic(&mut cursor)
}

/// The first RCFiles had a SequenceFile's header.
fn eat_old_magic(cursor: &mut Cursor) -> bool {
    cursor.eat(b"SEQ\x06") && cursor.text().is_ok_and(|class| class.ends_with(b"RCFile$KeyBuffer"))
}

fn open(source: &Source) -> Result<(Framing, Unread), Damage> {
    markers::open(source, CUT, |cursor| read_header(cursor).map(|framing| (framing.clone(), framing.marker)))
}

fn read_header(cursor: &mut Cursor) -> io::Result<Framing> {
    if cursor.eat(MAGIC) {
        let is_compressed = cursor.byte()? != 0;
        return Framing::read(cursor, is_compressed);
    }
    if !eat_old_magic(cursor) {
        return invalid("it does not begin with RCF");
    }
    cursor.text()?;
    let [is_compressed, _] = cursor.array()?;
    Framing::read(cursor, is_compressed != 0)
}

/// A number of rows, and for each column the lengths of its cells and those cells as they are stored.
type Group = (usize, Vec<(Buffer, Buffer)>);

fn next_group(file: &mut Unread, framing: &Framing) -> io::Result<Option<Group>> {
    file.read(|cursor| framing.skip_sync(cursor))?;
    if file.is_empty() {
        return Ok(None);
    }
    let [_, _, stored_key_length] =
        file.read(|cursor| Ok([cursor.int_size()?, cursor.int_size()?, cursor.int_size()?]))?;
    let mut key = Unread::new(framing.expand(file.take(stored_key_length)?)?);
    let (rows, mut columns) = (key.read(|cursor| cursor.vsize())?, Vec::new());
    while !key.is_empty() {
        let [length, _, lengths_size] = key.read(|cursor| Ok([cursor.vsize()?, cursor.vsize()?, cursor.vsize()?]))?;
        columns.push((key.take(lengths_size)?, file.take(length)?));
    }
    let expected = framing.metadata.iter().find(|(name, _)| name == COLUMN_COUNT.as_bytes());
    if expected.is_none_or(|(_, count)| count != columns.len().to_string().as_bytes()) {
        return invalid("a row group does not have the columns that the header counts");
    }
    Ok(Some((rows, columns)))
}

pub fn describe(bytes: Buffer) -> Result<Description, Damage> {
    let ((framing, mut file), mut parts) = (open(&Source::whole("", bytes))?, Vec::new());
    let mut offset = file.offset() as u64;
    while let Some((rows, columns)) = next_group(&mut file, &framing).map_err(|cause| cause.to_string())? {
        let field_bytes = columns.iter().map(|(_, cells)| cells.len() as u64).collect();
        parts.push(Part { offset, rows: rows as u64, bytes: file.offset() as u64 - offset, field_bytes });
        offset = file.offset() as u64;
    }
    let format = StorageFormat {
        serde: "org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe".into(),
        input_format: "org.apache.hadoop.hive.ql.io.RCFileInputFormat".into(),
        ..StorageFormat::text()
    };
    let columns = parts.first().map_or(0, |part| part.field_bytes.len());
    Ok(framing.describe(format, (0..columns).map(|at| format!("_col{at}")), parts))
}

/// What is left of one column of a group.
#[derive(Default)]
struct Stripe {
    /// Run-length encoded: a negative number is the complement of how many more cells have the last length.
    lengths: Unread,
    length: usize,
    repeats: usize,
    cells: Unread,
}

impl Stripe {
    fn next_cell(&mut self) -> io::Result<Range<usize>> {
        if self.repeats == 0 {
            match self.lengths.read(|cursor| cursor.vlong())? {
                length @ 0.. => (self.length, self.repeats) = (size(length)?, 1),
                run => self.repeats = size(!run)?.max(1),
            }
        }
        self.repeats -= 1;
        self.cells.read(|cursor| cursor.take(self.length).map(drop))?;
        Ok(self.cells.position - self.length..self.cells.position)
    }
}

pub struct RcDecoder {
    name: String,
    file: Unread,
    framing: Framing,
    text: Option<delimited::Writer>,
    wanted: Vec<(usize, HiveType)>,
    /// One for each wanted column, unless the file lacks it.
    stripes: Vec<Option<Stripe>>,
    rows_left: usize,
    /// Where the group begins, and the size of the last batch.
    last: (i64, usize),
}

impl RcDecoder {
    pub fn new(format: &StorageFormat, fields: &[Field], wanted: &[usize], source: Source) -> Result<Self> {
        let (framing, file) = open(&source).map_err(|cause| unreadable(KIND, source.name, &cause))?;
        Ok(Self {
            name: source.name.into(),
            file,
            framing,
            text: text_cells(format, fields)?,
            wanted: crate::wanted_types(fields, wanted),
            stripes: Vec::new(),
            rows_left: 0,
            last: (0, 0),
        })
    }

    fn open_group(&mut self, (rows, stored): Group) -> io::Result<()> {
        self.rows_left = rows;
        let stripe = |(lengths, cells): &(Buffer, Buffer)| {
            let cells = Unread::new(self.framing.expand(cells.clone())?);
            Ok(Stripe { lengths: Unread::new(lengths.clone()), cells, ..Stripe::default() })
        };
        self.stripes =
            self.wanted.iter().map(|(at, _)| stored.get(*at).map(stripe).transpose()).collect::<io::Result<_>>()?;
        Ok(())
    }

    fn read_batch(&mut self) -> io::Result<Option<Batch>> {
        while self.rows_left == 0 {
            self.last.0 = self.file.offset();
            let Some(group) = next_group(&mut self.file, &self.framing)? else { return Ok(None) };
            self.open_group(group)?;
        }
        let rows = self.rows_left.min(BATCH_ROWS);
        (self.rows_left, self.last.1) = (self.rows_left - rows, rows);
        let column = |(stripe, (_, ty)): (&mut Option<Stripe>, &(usize, HiveType))| {
            let Some(stripe) = stripe else { return Ok(Column::all_null(ty, rows)) };
            let cells = (0..rows).map(|_| stripe.next_cell()).collect::<io::Result<Vec<_>>>()?;
            match &self.text {
                Some(text) => Ok(text.read_cells(&stripe.cells.bytes, &cells, ty)),
                None => lazy_binary::read_cells(&stripe.cells.bytes, &cells, ty),
            }
        };
        Ok(Some(Batch::new(self.stripes.iter_mut().zip(&self.wanted).map(column).collect::<io::Result<_>>()?, rows)))
    }
}

impl Decoder for RcDecoder {
    fn next_batch(&mut self) -> Result<Option<Batch>> {
        self.read_batch().map_err(|cause| unreadable(KIND, &self.name, &cause.to_string().into()))
    }

    fn row_offsets(&mut self) -> Column {
        vec![self.last.0; self.last.1].into()
    }
}

pub struct RcEncoder {
    text: Option<delimited::Writer>,
    types: Vec<HiveType>,
    codec: Option<Codec>,
    preamble: Preamble,
    /// For each column of the open group, its cells and their lengths.
    group: Vec<(Vec<u8>, Vec<usize>)>,
    has_groups: bool,
}

impl RcEncoder {
    pub fn new(format: &StorageFormat, fields: &[Field]) -> Result<Self> {
        let (text, codec, mut header) = (text_cells(format, fields)?, Codec::for_output(format)?, MAGIC.to_vec());
        header.push(codec.is_some().into());
        let preamble = Framing::preamble(header, codec, &[(COLUMN_COUNT, fields.len().to_string())]);
        let group = vec![Default::default(); fields.len()];
        Ok(Self { text, types: crate::types_of(fields), codec, preamble, group, has_groups: false })
    }

    fn flush(&mut self, out: &mut Vec<u8>) -> Result<()> {
        self.preamble.write(None, out);
        let Some(rows @ 1..) = self.group.first().map(|(_, lengths)| lengths.len()) else { return Ok(()) };
        let (mut key, mut values) = (Vec::new(), Vec::new());
        write_vlong(rows as i64, &mut key);
        for (cells, lengths) in self.group.iter_mut().map(std::mem::take) {
            let (plain_length, mut runs) = (cells.len(), Vec::new());
            for run in lengths.chunk_by(|a, b| a == b) {
                write_vlong(run[0] as i64, &mut runs);
                if run.len() > 1 {
                    write_vlong(!(run.len() as i64 - 1), &mut runs);
                }
            }
            let cells = packed(self.codec, cells)?;
            [cells.len(), plain_length].into_iter().for_each(|length| write_vlong(length as i64, &mut key));
            write_text(&runs, &mut key);
            values.extend(cells);
        }
        if std::mem::replace(&mut self.has_groups, true) {
            write_sync(&self.preamble, out);
        }
        let (key_length, key) = (key.len(), packed(self.codec, key)?);
        [key_length + values.len(), key_length, key.len()].into_iter().for_each(|length| write_int(length, out));
        out.extend(key);
        out.extend(values);
        Ok(())
    }
}

impl Encoder for RcEncoder {
    fn write(&mut self, batch: &Batch, out: &mut Vec<u8>) -> Result<u64> {
        self.preamble.write(Some(batch), out);
        let mut raw_size = 0;
        for (((cells, lengths), column), ty) in self.group.iter_mut().zip(&batch.columns).zip(&self.types) {
            for row in 0..batch.rows {
                let start = cells.len();
                match &self.text {
                    Some(text) => text.write_cell(column, ty, row, 1, cells),
                    None => lazy_binary::write_cell(column, ty, row, cells)?,
                }
                lengths.push(cells.len() - start);
                raw_size += cells.len() - start;
            }
        }
        if self.group.iter().map(|(cells, lengths)| cells.len() + lengths.len()).sum::<usize>() > GROUP_BYTES {
            self.flush(out)?;
        }
        Ok(raw_size as u64)
    }

    fn finish(&mut self, out: &mut Vec<u8>) -> Result<()> {
        self.flush(out)
    }
}
