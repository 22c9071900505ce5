//! Columns as bytes, for the trip between workers of one build. Never stored.

use arrow_buffer::{ArrowNativeType, BooleanBuffer, Buffer, NullBuffer, ScalarBuffer, ToByteSlice};

use super::{Column, Data, Lists, Ranges, Strings};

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
        Data::Long(values) => write_values(out, b'l', values),
        Data::Wide(values) => write_values(out, b'w', values),
        Data::Double(values) => write_values(out, b'd', values),
        Data::Bytes(strings) => {
            write_lengths(out, b's', &strings.ranges);
            strings.iter().for_each(|value| out.extend_from_slice(value));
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

fn write_lengths(out: &mut Vec<u8>, tag: u8, ranges: &Ranges) {
    write_values(out, tag, &ranges.iter().map(|range| range.len() as u32).collect::<Vec<_>>());
}

pub struct Reader {
    bytes: Buffer,
    at: usize,
}

impl Reader {
    pub fn new(bytes: Buffer) -> Self {
        Self { bytes, at: 0 }
    }

    pub fn is_done(&self) -> bool {
        self.at == self.bytes.len()
    }

    pub fn count(&mut self) -> usize {
        self.values::<u32>(1)[0] as usize
    }

    pub fn column(&mut self, rows: usize) -> Column {
        let nulls = (self.take(1)[0] == 1).then(|| NullBuffer::new(self.bits(rows)));
        let data = match self.take(1)[0] {
            b'b' => Data::Boolean(self.bits(rows)),
            b'l' => Data::Long(self.values(rows)),
            b'w' => Data::Wide(self.values(rows)),
            b'd' => Data::Double(self.values(rows)),
            b's' => {
                let ranges = self.ranges(rows);
                Data::Bytes(Strings { bytes: self.take(ranges.total_length()), ranges })
            }
            b'[' => {
                let ranges = self.ranges(rows);
                let items = self.column(ranges.total_length());
                Data::List(Lists::new(ranges, items))
            }
            _ => Data::Struct((0..self.count()).map(|_| self.column(rows)).collect()),
        };
        Column::new(data, nulls)
    }

    fn take(&mut self, length: usize) -> Buffer {
        self.at += length;
        self.bytes.slice_with_length(self.at - length, length)
    }

    fn bits(&mut self, rows: usize) -> BooleanBuffer {
        BooleanBuffer::new(self.take(rows.div_ceil(8)), 0, rows)
    }

    /// Copies, since the bytes need not be aligned for `T`.
    fn values<T: ArrowNativeType>(&mut self, rows: usize) -> ScalarBuffer<T> {
        Buffer::from_slice_ref(self.take(rows * size_of::<T>()).as_slice()).into()
    }

    fn ranges(&mut self, rows: usize) -> Ranges {
        Ranges::from_lengths(self.values::<u32>(rows).iter().map(|&length| length as usize))
    }
}
