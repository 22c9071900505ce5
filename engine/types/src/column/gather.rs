//! Picking rows out of a column. The bytes of strings and the items of lists stay where they are.

use arrow_buffer::{ArrowNativeType, BooleanBuffer, NullBuffer, ScalarBuffer};

use super::{Column, Data, Lists, Ranges, Strings};

/// A row number that gathers as NULL.
pub const NULL_ROW: u32 = u32::MAX;

impl Column {
    /// The given rows in the given order. They may repeat, or be [`NULL_ROW`].
    pub fn gather(&self, rows: &[u32]) -> Column {
        let mut adds_nulls = false;
        let seen = &mut adds_nulls;
        let data = match &self.data {
            Data::Boolean(bits) => Data::Boolean(gather_bits(bits, rows)),
            Data::Long(values) => Data::Long(gather_values(values, rows, seen)),
            Data::Wide(values) => Data::Wide(gather_values(values, rows, seen)),
            Data::Double(values) => Data::Double(gather_values(values, rows, seen)),
            Data::Bytes(Strings { ranges, bytes }) => {
                Data::Bytes(Strings { ranges: Ranges(gather_values(&ranges.0, rows, seen)), bytes: bytes.clone() })
            }
            Data::List(Lists { ranges, items }) => {
                Data::List(Lists { ranges: Ranges(gather_values(&ranges.0, rows, seen)), items: items.clone() })
            }
            Data::Struct(members) => Data::Struct(members.iter().map(|member| member.gather(rows)).collect()),
        };
        adds_nulls |= matches!(data, Data::Boolean(_) | Data::Struct(_)) && rows.contains(&NULL_ROW);
        let validity = match &self.nulls {
            Some(nulls) => Some(gather_bits(nulls.inner(), rows)),
            None => adds_nulls.then(|| BooleanBuffer::collect_bool(rows.len(), |i| rows[i] != NULL_ROW)),
        };
        Column::new(data, validity.map(NullBuffer::new))
    }

    pub fn slice(&self, start: usize, length: usize) -> Column {
        let data = match &self.data {
            Data::Boolean(bits) => Data::Boolean(bits.slice(start, length)),
            Data::Long(values) => Data::Long(values.slice(start, length)),
            Data::Wide(values) => Data::Wide(values.slice(start, length)),
            Data::Double(values) => Data::Double(values.slice(start, length)),
            Data::Bytes(Strings { ranges, bytes }) => {
                Data::Bytes(Strings { ranges: Ranges(ranges.0.slice(start, length)), bytes: bytes.clone() })
            }
            Data::List(Lists { ranges, items }) => {
                Data::List(Lists { ranges: Ranges(ranges.0.slice(start, length)), items: items.clone() })
            }
            Data::Struct(members) => Data::Struct(members.iter().map(|member| member.slice(start, length)).collect()),
        };
        Column::new(data, self.nulls.as_ref().map(|nulls| nulls.slice(start, length)))
    }
}

fn gather_values<T: ArrowNativeType>(values: &[T], rows: &[u32], adds_nulls: &mut bool) -> ScalarBuffer<T> {
    let mut is_past_end = false;
    let value = |&row: &u32| {
        values.get(row as usize).copied().unwrap_or_else(|| {
            is_past_end = true;
            T::default()
        })
    };
    let gathered: Vec<T> = rows.iter().map(value).collect();
    *adds_nulls = is_past_end;
    gathered.into()
}

fn gather_bits(bits: &BooleanBuffer, rows: &[u32]) -> BooleanBuffer {
    BooleanBuffer::collect_bool(rows.len(), |i| rows[i] != NULL_ROW && bits.value(rows[i] as usize))
}
