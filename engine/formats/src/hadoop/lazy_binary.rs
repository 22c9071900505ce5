//! LazyBinarySerDe, and its columnar variant, which is RCFile's default.
//!
//! A row or struct has a byte of presence bits before every eight members. A list or map has its count and all of its
//! presence bits first. Values that vary in length begin with that length, except when they are a whole cell.

use std::io;
use std::ops::Range;

use skep_error::Result;
use skep_types::temporal::NANOS_PER_SECOND;
use skep_types::writable::{reverse_nanos, write_timestamp, write_vlong};
use skep_types::{BATCH_ROWS, Batch, Column, Field, HiveType, Layout, chars, decimal};

use super::write_int;
use crate::builder::Builder;
use crate::cursor::{Cursor, invalid, read_big_integer, write_big_integer};
use crate::text::{LineParser, LineWriter, Lines, serde_error};

/// A cell of no bytes is NULL, so this byte, which is not UTF-8, stands for the empty string.
const EMPTY_STRING: &[u8] = b"\xbf";

/// The SerDe for whole rows.
pub struct Rows {
    /// The columns as far as the last one that is needed.
    fields: Vec<Field>,
    wanted: Vec<usize>,
}

impl Rows {
    pub fn new(fields: &[Field], wanted: &[usize]) -> Self {
        Self { fields: fields[..wanted.iter().max().map_or(0, |last| last + 1)].to_vec(), wanted: wanted.to_vec() }
    }
}

impl LineParser for Rows {
    fn parse(&mut self, lines: &mut Lines) -> Result<Batch> {
        let (bytes, mut rows) = (lines.bytes.clone(), 0);
        let mut builders: Vec<Builder> = self.fields.iter().map(|field| Builder::new(&field.ty)).collect();
        for line in lines.take(BATCH_ROWS) {
            read_members(&mut Cursor(&bytes[line]), &mut builders)
                .map_err(|cause| serde_error(format_args!("A row is not in LazyBinarySerDe's format: {cause}")))?;
            rows += 1;
        }
        Ok(Batch::new(builders.into_iter().map(Builder::finish).collect(), rows).project(&self.wanted))
    }
}

impl LineWriter for Rows {
    fn write_row(&mut self, columns: &[Column], row: usize, out: &mut Vec<u8>) -> Result<()> {
        write_members(columns, &self.fields, row, out);
        Ok(())
    }
}

/// One column of an RCFile.
pub fn read_cells(bytes: &[u8], cells: &[Range<usize>], ty: &HiveType) -> io::Result<Column> {
    let mut builder = Builder::new(ty);
    for cell in cells {
        match &bytes[cell.clone()] {
            [] => builder.push_null(),
            EMPTY_STRING if *ty == HiveType::String => builder.push_bytes(b""),
            cell => read_bare(&mut Cursor(cell), &mut builder)?,
        }
    }
    Ok(builder.finish())
}

/// Members that are missing at the end, as after ADD COLUMNS, are NULL.
fn read_members(cursor: &mut Cursor, members: &mut [Builder]) -> io::Result<()> {
    for eight in members.chunks_mut(8) {
        let present = if cursor.is_empty() { 0 } else { cursor.byte()? };
        eight.iter_mut().enumerate().try_for_each(|(at, member)| read_if(present >> at & 1 == 1, cursor, member))?;
    }
    Ok(())
}

fn read_if(is_present: bool, cursor: &mut Cursor, builder: &mut Builder) -> io::Result<()> {
    let length = match builder.ty.layout() {
        _ if !is_present => {
            builder.push_null();
            return Ok(());
        }
        Layout::Bytes => cursor.vsize()?,
        Layout::List | Layout::Struct => cursor.int_size()?,
        _ => return read_bare(cursor, builder),
    };
    read_bare(&mut Cursor(cursor.take(length)?), builder)
}

/// A value without its length. One that would have had a length takes all of the cursor.
fn read_bare(cursor: &mut Cursor, builder: &mut Builder) -> io::Result<()> {
    match builder.ty {
        HiveType::Void => builder.push_null(),
        HiveType::Boolean | HiveType::TinyInt => builder.push_integer((cursor.byte()? as i8).into()),
        HiveType::SmallInt => builder.push_integer(i16::from_be_bytes(cursor.array()?).into()),
        HiveType::Int | HiveType::Date | HiveType::IntervalYearMonth => {
            builder.push_integer((cursor.vlong()? as i32).into())
        }
        HiveType::BigInt => builder.push_integer(cursor.vlong()?.into()),
        HiveType::Float => builder.push_double(f32::from_be_bytes(cursor.array()?).into()),
        HiveType::Double => builder.push_double(f64::from_be_bytes(cursor.array()?)),
        HiveType::Decimal { precision, scale } => {
            let from = u8::try_from(cursor.vlong()?).ok().filter(|&from| from <= HiveType::MAX_PRECISION);
            let digits = read_big_integer(cursor.text()?).and_then(|it| decimal::within(it, HiveType::MAX_PRECISION));
            builder.push_optional(digits.zip(from).and_then(|(it, from)| decimal::rescale(it, from, precision, scale)));
        }
        HiveType::String | HiveType::Varchar(_) | HiveType::Char(_) | HiveType::Binary => builder.push_bytes(cursor.0),
        HiveType::Timestamp | HiveType::TimestampLocal(_) => builder.push_optional(read_timestamp(cursor)?),
        HiveType::IntervalDayTime => {
            builder.push_integer(i128::from(cursor.vlong()?) * NANOS_PER_SECOND + i128::from(cursor.vlong()? as i32));
        }
        HiveType::Array(_) | HiveType::Map(..) => read_items(cursor, builder)?,
        HiveType::Struct(_) => read_members(cursor, &mut builder.children).map(|()| builder.end_nested())?,
        HiveType::Union(ref options) => match cursor.byte()?.into() {
            tag if tag < options.len() => read_if(!cursor.is_empty(), cursor, builder.push_tag(tag))?,
            tag => return invalid(format!("a union has the tag {tag}")),
        },
    }
    Ok(())
}

fn read_items(cursor: &mut Cursor, list: &mut Builder) -> io::Result<()> {
    let is_map = matches!(list.ty, HiveType::Map(..));
    let count = cursor.vsize()?.saturating_mul(1 + usize::from(is_map));
    let (bits, items) = (cursor.take(count.div_ceil(8))?, &mut list.children[0]);
    for at in 0..count {
        let builder = if is_map { &mut items.children[at % 2] } else { &mut *items };
        read_if(bits[at / 8] >> (at % 8) & 1 == 1, cursor, builder)?;
        if is_map && at % 2 == 1 {
            items.end_nested();
        }
    }
    list.end_nested();
    Ok(())
}

/// The inverse of [`write_timestamp`].
fn read_timestamp(cursor: &mut Cursor) -> io::Result<Option<i128>> {
    let first = cursor.int()?;
    let fraction = if first < 0 { cursor.vlong()? } else { 0 };
    let high = if fraction < 0 { cursor.vlong()? } else { 0 };
    let seconds = i128::from(high) << 31 | i128::from(first & i32::MAX);
    let nanos =
        seconds.checked_mul(NANOS_PER_SECOND).map(|whole| whole + i128::from(reverse_nanos(fraction.max(!fraction))));
    Ok(nanos.and_then(skep_types::temporal::valid_timestamp))
}

/// One cell of an RCFile.
pub fn write_cell(column: &Column, ty: &HiveType, row: usize, out: &mut Vec<u8>) -> Result<()> {
    match ty {
        _ if column.is_null(row) => {}
        HiveType::String if column.strings().get(row).is_empty() => out.extend_from_slice(EMPTY_STRING),
        HiveType::Binary if column.strings().get(row).is_empty() => {
            return Err(serde_error("LazyBinaryColumnarSerde cannot serialize a non-null zero length binary field."));
        }
        _ => write_bare(column, ty, row, out),
    }
    Ok(())
}

fn write_members(columns: &[Column], fields: &[Field], row: usize, out: &mut Vec<u8>) {
    for (columns, fields) in columns.chunks(8).zip(fields.chunks(8)) {
        write_bits(columns.iter().map(|column| !column.is_null(row)), out);
        columns.iter().zip(fields).for_each(|(column, field)| write_value(column, &field.ty, row, out));
    }
}

fn write_bits(bits: impl Iterator<Item = bool>, out: &mut Vec<u8>) {
    let start = out.len();
    for (at, bit) in bits.enumerate() {
        out.resize(start + at / 8 + 1, 0);
        out[start + at / 8] |= u8::from(bit) << (at % 8);
    }
}

fn padding(text: &[u8], ty: &HiveType) -> usize {
    if let HiveType::Char(length) = *ty { chars::padding(text, length) } else { 0 }
}

/// Nothing for a NULL, and otherwise the value after its length, if it has one.
fn write_value(column: &Column, ty: &HiveType, row: usize, out: &mut Vec<u8>) {
    let start = out.len();
    match ty.layout() {
        _ if column.is_null(row) => return,
        Layout::Bytes => {
            let text = column.strings().get(row);
            write_vlong((text.len() + padding(text, ty)) as i64, out);
        }
        Layout::List | Layout::Struct => write_int(0, out),
        _ => {}
    }
    write_bare(column, ty, row, out);
    if !ty.is_primitive() {
        let length = (out.len() - start - 4) as u32;
        out[start..start + 4].copy_from_slice(&length.to_be_bytes());
    }
}

fn write_bare(column: &Column, ty: &HiveType, row: usize, out: &mut Vec<u8>) {
    match ty {
        HiveType::Void | HiveType::Boolean => out.push(column.booleans().value(row).into()),
        HiveType::TinyInt => out.push(column.longs()[row] as u8),
        HiveType::SmallInt => out.extend((column.longs()[row] as i16).to_be_bytes()),
        HiveType::Int | HiveType::BigInt | HiveType::Date | HiveType::IntervalYearMonth => {
            write_vlong(column.longs()[row], out)
        }
        HiveType::Float => out.extend((column.doubles()[row] as f32).to_be_bytes()),
        HiveType::Double => out.extend(column.doubles()[row].to_be_bytes()),
        HiveType::Decimal { scale, .. } => {
            let (digits, scale) = decimal::normalize(column.wide_at(row), *scale);
            write_vlong(scale.into(), out);
            write_big_integer(digits, write_vlong, out);
        }
        HiveType::String | HiveType::Varchar(_) | HiveType::Char(_) | HiveType::Binary => {
            let text = column.strings().get(row);
            skep_types::bytes::append(out, text);
            out.resize(out.len() + padding(text, ty), b' ');
        }
        HiveType::Timestamp | HiveType::TimestampLocal(_) => write_timestamp(column.wide_at(row), out),
        HiveType::IntervalDayTime => {
            let nanos = column.wide_at(row);
            [nanos / NANOS_PER_SECOND, nanos % NANOS_PER_SECOND]
                .into_iter()
                .for_each(|part| write_vlong(part as i64, out));
        }
        HiveType::Array(item) => write_items(column, &[(&column.lists().items, item)], row, out),
        HiveType::Map(key, value) => {
            let pair = column.lists().items.members();
            write_items(column, &[(&pair[0], key), (&pair[1], value)], row, out);
        }
        HiveType::Struct(fields) => write_members(column.members(), fields, row, out),
        HiveType::Union(options) => {
            let tag = column.members()[0].longs()[row] as usize;
            out.push(tag as u8);
            write_value(&column.members()[tag + 1], &options[tag], row, out);
        }
    }
}

/// `parts` are the items of an array, or the keys and the values of a map.
fn write_items(list: &Column, parts: &[(&Column, &HiveType)], row: usize, out: &mut Vec<u8>) {
    let items = list.lists().ranges.get(row);
    write_vlong(items.len() as i64, out);
    let cells = items.flat_map(|item| parts.iter().map(move |&(column, ty)| (column, ty, item)));
    write_bits(cells.clone().map(|(column, _, item)| !column.is_null(item)), out);
    cells.for_each(|(column, ty, item)| write_value(column, ty, item, out));
}
