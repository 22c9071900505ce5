//! Columns as bytes, for the trip between workers and for their caches. Only the same build reads them: they are never
//! stored. Integers take the fewest bytes that hold their distance from the smallest.

use arrow_buffer::{ArrowNativeType, BooleanBuffer, Buffer, NullBuffer, ScalarBuffer, ToByteSlice};

use super::{Column, Data, Lists, Ranges, Strings};
use crate::{HiveType, KeyTable, lanes};

/// A dictionary pays if each of its strings is used this often.
const MIN_USES: usize = 4;

pub fn write_count(out: &mut Vec<u8>, count: usize) {
    out.extend_from_slice(&(count as u32).to_le_bytes());
}

pub fn write_column(out: &mut Vec<u8>, column: &Column) {
    out.push(u8::from(column.nulls.is_some()));
    if let Some(nulls) = &column.nulls {
        write_bits(out, nulls.inner());
    }
    match &column.data {
        Data::Boolean(bits) => {
            out.push(b'b');
            write_bits(out, bits);
        }
        Data::Long(values) => write_integers(out, b'l', values),
        Data::Wide(values) => write_values(out, b'w', values),
        Data::Double(values) => write_values(out, b'd', values),
        Data::Bytes(strings) => {
            write_lengths(out, b's', &strings.ranges);
            strings.append_to(out);
        }
        Data::List(lists) => {
            write_lengths(out, b'[', &lists.ranges);
            write_column(out, &lists.flattened().items);
        }
        Data::Struct(members) => {
            out.push(b'{');
            write_count(out, members.len());
            members.iter().for_each(|member| write_column(out, member));
        }
    }
}

fn write_bits(out: &mut Vec<u8>, bits: &BooleanBuffer) {
    out.extend_from_slice(&bits.sliced()[..bits.len().div_ceil(8)]);
}

fn write_values<T: ArrowNativeType>(out: &mut Vec<u8>, tag: u8, values: &[T]) {
    out.push(tag);
    out.extend_from_slice(values.to_byte_slice());
}

fn write_integers(out: &mut Vec<u8>, tag: u8, values: &[i64]) {
    fn write<const BYTES: usize>(out: &mut Vec<u8>, values: &[i64], least: i64) {
        let start = out.len();
        out.resize(start + values.len() * BYTES, 0);
        for (bytes, value) in out[start..].as_chunks_mut::<BYTES>().0.iter_mut().zip(values) {
            bytes.copy_from_slice(&value.wrapping_sub(least).to_le_bytes()[..BYTES]);
        }
    }
    let (least, most) = lanes::ends(values.iter().copied());
    let width = most.abs_diff(least).checked_ilog2().map_or(1, |bit| (bit / 8 + 1).next_power_of_two());
    out.extend([tag, width as u8]);
    out.extend(least.to_le_bytes());
    match width {
        1 => write::<1>(out, values, least),
        2 => write::<2>(out, values, least),
        4 => write::<4>(out, values, least),
        _ => write::<8>(out, values, least),
    }
}

fn write_lengths(out: &mut Vec<u8>, tag: u8, ranges: &Ranges) {
    write_integers(out, tag, &ranges.iter().map(|range| range.len() as i64).collect::<Vec<_>>());
}

/// Packs the batches of one column that will be read many times, with dictionaries for strings that repeat.
pub struct ColumnWriter {
    pub bytes: Vec<u8>,
    pub rows: usize,
    /// As [`Column::long_ends`], of all the batches.
    pub ends: Option<(i64, i64)>,
    /// A batch of it had too many different strings, so later ones are not tried.
    is_varied: bool,
}

impl Default for ColumnWriter {
    fn default() -> Self {
        Self { bytes: Vec::new(), rows: 0, ends: Some((i64::MAX, i64::MIN)), is_varied: false }
    }
}

impl ColumnWriter {
    pub fn write(&mut self, column: &Column) {
        self.rows += column.len();
        self.ends = self.ends.zip(column.long_ends()).map(|(a, b)| (a.0.min(b.0), a.1.max(b.1)));
        let out = &mut self.bytes;
        write_count(out, column.len());
        if matches!(column.data, Data::Bytes(_)) && !self.is_varied {
            let (codes, firsts) = KeyTable::new([&HiveType::Binary]).insert(std::slice::from_ref(column), column.len());
            self.is_varied = firsts.len() * MIN_USES > codes.len();
            if !self.is_varied {
                out.push(0);
                write_integers(out, b'#', &codes.into_iter().map(i64::from).collect::<Vec<_>>());
                write_count(out, firsts.len());
                return write_column(out, &column.gather(&firsts));
            }
        }
        write_column(out, column);
    }
}

/// As an iterator, it gives what a [`ColumnWriter`] was given.
pub struct ColumnReader {
    bytes: Buffer,
    at: usize,
}

impl Iterator for ColumnReader {
    type Item = Column;

    fn next(&mut self) -> Option<Column> {
        let rows = (!self.is_done()).then(|| self.length())?;
        Some(self.column(rows))
    }
}

impl ColumnReader {
    pub fn new(bytes: Buffer) -> Self {
        Self { bytes, at: 0 }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.at == self.bytes.len()
    }

    pub(crate) fn length(&mut self) -> usize {
        u32::from_le_bytes(self.array()) as usize
    }

    pub(crate) fn column(&mut self, rows: usize) -> Column {
        let nulls = (self.array() == [1]).then(|| NullBuffer::new(self.bits(rows)));
        let data = match &self.array() {
            b"b" => Data::Boolean(self.bits(rows)),
            b"l" => Data::Long(self.integers(rows, |value| value).into()),
            b"w" => Data::Wide(self.values(rows)),
            b"d" => Data::Double(self.values(rows)),
            b"s" => {
                let (ranges, length) = self.ranges(rows);
                // With what follows them, so that the last can be read a word at a time too.
                let bytes = self.bytes.slice_with_length(self.at, (length + 8).min(self.bytes.len() - self.at));
                self.at += length;
                Data::Bytes(Strings { bytes, ranges })
            }
            b"#" => {
                let (codes, count) = (self.integers(rows, |code| code as u32), self.length());
                return self.column(count).gather(&codes);
            }
            b"[" => {
                let (ranges, length) = self.ranges(rows);
                Data::List(Lists::new(ranges, self.column(length)))
            }
            _ => Data::Struct((0..self.length()).map(|_| self.column(rows)).collect()),
        };
        Column::new(data, nulls)
    }

    fn take(&mut self, length: usize) -> &[u8] {
        self.at += length;
        &self.bytes[self.at - length..self.at]
    }

    fn array<const N: usize>(&mut self) -> [u8; N] {
        self.take(N).try_into().expect("it has that length")
    }

    fn bits(&mut self, rows: usize) -> BooleanBuffer {
        BooleanBuffer::new(Buffer::from_slice_ref(self.take(rows.div_ceil(8))), 0, rows)
    }

    /// Copies, since the bytes need not be aligned for `T`.
    fn values<T: ArrowNativeType>(&mut self, rows: usize) -> ScalarBuffer<T> {
        Buffer::from_slice_ref(self.take(rows * size_of::<T>())).into()
    }

    fn integers<T>(&mut self, rows: usize, mut convert: impl FnMut(i64) -> T) -> Vec<T> {
        let ([width], least) = (self.array(), i64::from_le_bytes(self.array()));
        let bytes = self.take(rows * usize::from(width));
        let mut value = |distance: i64| convert(least.wrapping_add(distance));
        match width {
            1 => lanes::collect(bytes, |byte| value(byte.into())),
            2 => lanes::collect(bytes.as_chunks().0, |bytes| value(u16::from_le_bytes(bytes).into())),
            4 => lanes::collect(bytes.as_chunks().0, |bytes| value(u32::from_le_bytes(bytes).into())),
            _ => bytes.as_chunks().0.iter().map(|&bytes| value(i64::from_le_bytes(bytes))).collect(),
        }
    }

    /// With their total length.
    fn ranges(&mut self, rows: usize) -> (Ranges, usize) {
        let mut end = 0;
        let packed = self.integers(rows, move |length| Ranges::pack_next(&mut end, length as usize));
        let length = packed.last().map_or(0, |&last| Ranges::unpack(last).end);
        (Ranges::from_packed(packed), length)
    }
}
