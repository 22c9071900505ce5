//! The statistics that a file keeps for each column, in each stripe and overall.

use skep_types::temporal::NANOS_PER_MILLI;
use skep_types::{Column, Data, HiveType, Value, chars, decimal};

use super::proto;
use crate::columnar::{Bound, extremes};

/// The first writer whose statistics for decimals are right. Those for strings are right from version 1.
pub const WRITER_VERSION: u32 = 7;

#[derive(Clone)]
pub struct Summary {
    ty: HiveType,
    values: u64,
    has_null: bool,
    range: Option<(Value, Value)>,
    /// Of the lengths of strings, or of booleans as numbers.
    total: i64,
}

impl Summary {
    /// `dense` is what is left of `rows` rows without their NULLs.
    pub fn new(dense: &Column, ty: &HiveType, rows: usize) -> Self {
        let range = ty.is_primitive().then(|| extremes(dense)).flatten();
        let total = match &dense.data {
            Data::Boolean(bits) => bits.count_set_bits(),
            Data::Bytes(strings) => strings.ranges.total_length(),
            _ => 0,
        };
        let range = range.map(|(min, max)| (dense.value(min), dense.value(max)));
        Self { ty: ty.clone(), values: dense.len() as u64, has_null: dense.len() < rows, range, total: total as i64 }
    }

    pub fn merge(&mut self, other: &Self) {
        self.values += other.values;
        self.has_null |= other.has_null;
        self.total += other.total;
        let ranges = self.range.take().into_iter().chain(other.range.clone());
        self.range = ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    }

    pub fn to_proto(&self) -> proto::ColumnStatistics {
        let mut out = proto::ColumnStatistics::default();
        (out.number_of_values, out.has_null) = (Some(self.values), Some(self.has_null));
        let (min, max) = self.range.clone().unwrap_or((Value::Null, Value::Null));
        let integers = Some(proto::IntegerRange { minimum: min.as_long(), maximum: max.as_long() });
        match self.ty {
            HiveType::Boolean => out.booleans = Some(proto::Counts { trues: vec![self.total as u64] }),
            HiveType::Date => out.dates = integers,
            HiveType::Binary => out.binary = Some(proto::Total { length: Some(self.total) }),
            HiveType::Timestamp => {
                let [minimum, maximum] =
                    [min, max].map(|end| i64::try_from(end.as_wide()?.div_euclid(NANOS_PER_MILLI)).ok());
                out.timestamps = Some(proto::TimestampRange { minimum, maximum });
            }
            HiveType::Decimal { scale, .. } => {
                let [minimum, maximum] = [min, max].map(|end| {
                    let mut text = Vec::new();
                    decimal::write_trimmed(end.as_wide()?, scale, &mut text);
                    Some(text)
                });
                out.decimals = Some(proto::DecimalRange { minimum, maximum });
            }
            _ if self.ty.is_integer() => out.integers = integers,
            _ if self.ty.is_floating() => {
                out.doubles = Some(proto::DoubleRange { minimum: min.as_double(), maximum: max.as_double() });
            }
            _ if self.ty.is_text() => {
                let [minimum, maximum] = [min, max].map(|end| end.as_bytes().map(<[u8]>::to_vec));
                out.strings = Some(proto::TextRange { minimum, maximum, total_length: Some(self.total) });
            }
            _ => {}
        }
        out
    }
}

/// The least and greatest value, where a [`Bound`] may rely on them.
pub fn range(statistics: &proto::ColumnStatistics, ty: &HiveType, writer_version: u32) -> Option<(Value, Value)> {
    match *ty {
        _ if !Bound::applies_to(ty) => None,
        HiveType::Decimal { precision, scale } => {
            let range = statistics.decimals.as_ref().filter(|_| writer_version >= WRITER_VERSION)?;
            let end = |text| decimal::parse(text, precision, scale).map(Value::Integer);
            end(range.minimum()).zip(end(range.maximum()))
        }
        _ if ty.is_text() => {
            let range = statistics.strings.clone().filter(|_| writer_version >= 1)?;
            Some((Value::Bytes(range.minimum?), Value::Bytes(range.maximum?)))
        }
        _ => {
            let range = statistics.integers.as_ref().or(statistics.dates.as_ref())?;
            Some((Value::long(range.minimum?), Value::long(range.maximum?)))
        }
    }
}

/// Hive's `rawDataSize` for ORC is what the values would take as Java objects.
pub fn raw_size(column: &Column, ty: &HiveType) -> u64 {
    const STRING_OBJECT: usize = 84;
    let dense = crate::columnar::without_nulls(column);
    let count = dense.len();
    let size = match (&dense.data, ty) {
        (Data::List(lists), _) => return raw_size(&lists.flattened().items, &ty.child_types()[0]),
        (Data::Struct(members), _) => {
            let members = members.iter().zip(ty.child_types()).skip(matches!(ty, HiveType::Union(_)).into());
            return members.map(|(member, ty)| raw_size(member, &ty)).sum();
        }
        (Data::Bytes(strings), HiveType::Binary) => strings.ranges.total_length(),
        (Data::Bytes(strings), _) => {
            let padding = |text| if let HiveType::Char(length) = ty { chars::padding(text, *length) } else { 0 };
            let total = strings.iter().map(|text| text.len() + padding(text)).sum::<usize>();
            (total / count.max(1) + STRING_OBJECT) * count
        }
        (_, HiveType::BigInt | HiveType::Double) => 8 * count,
        (_, HiveType::Timestamp) => 40 * count,
        (_, HiveType::Date) => 56 * count,
        (_, HiveType::Decimal { .. }) => 112 * count,
        _ => 4 * count,
    };
    size as u64
}
