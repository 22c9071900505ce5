//! The hashes of a row that choose its reducer and its bucket.

use serde::{Deserialize, Serialize};
use skep_java::hash::{bytes_hash, combine, long_hash, murmur3};

use crate::temporal::NANOS_PER_SECOND;
use crate::{Column, Data, HiveType, bytes, decimal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum RowHash {
    /// Java's `hashCode`: `hash()`, reducers, and bucketing version 1.
    HashCode,
    /// `murmur_hash()` and bucketing version 2.
    Murmur3,
}

/// The bucket or reducer, out of `count`, that a hash belongs to.
#[inline]
pub fn bucket_of(hash: i32, count: u32) -> u32 {
    (hash & i32::MAX) as u32 % count
}

/// One of `count` parts for each row, evenly, where nobody can see which. Much quicker than Hive's hashes.
pub fn spread(columns: &[Column], types: &[&HiveType], rows: usize, count: u32) -> Vec<u32> {
    // Not the start of a key table's hashes, or each part's keys would crowd one stretch of its table.
    let mut hashes = vec![0x2545_F491_4F6C_DD1D; rows];
    for (column, ty) in columns.iter().zip(types) {
        let each = hashes.iter_mut().enumerate();
        let add = |hash: &mut u64, row, word| *hash = bytes::mix(*hash, if column.is_null(row) { 0 } else { word });
        match &column.data {
            Data::Long(values) => each.zip(values).for_each(|((row, hash), &value)| add(hash, row, value as u64)),
            // The low word alone, as the same decimal may come in either layout.
            Data::Wide(values) => each.for_each(|(row, hash)| add(hash, row, values[row] as u64)),
            Data::Bytes(strings) => each.for_each(|(row, hash)| add(hash, row, bytes::hash(strings.get(row)))),
            _ => each.for_each(|(row, hash)| add(hash, row, RowHash::HashCode.cell(column, ty, row) as u64)),
        }
    }
    hashes.into_iter().map(|hash| ((u64::from(bytes::finish(hash)) * u64::from(count)) >> 32) as u32).collect()
}

impl RowHash {
    /// One hash for each row of `columns`.
    pub fn rows<'a>(self, columns: &[Column], types: impl IntoIterator<Item = &'a HiveType>, rows: usize) -> Vec<i32> {
        let mut hashes = vec![0; rows];
        for (column, ty) in columns.iter().zip(types) {
            hashes.iter_mut().enumerate().for_each(|(row, hash)| *hash = combine(*hash, self.cell(column, ty, row)));
        }
        hashes
    }

    pub fn cell(self, column: &Column, ty: &HiveType, row: usize) -> i32 {
        let member = |at: usize, ty| self.cell(&column.members()[at], ty, row);
        match ty {
            _ if column.is_null(row) => 0,
            HiveType::Array(item_type) => {
                let lists = column.lists();
                lists.ranges.get(row).map(|item| self.cell(&lists.items, item_type, item)).fold(0, combine)
            }
            HiveType::Map(key, value) => {
                let pair = column.lists().items.members();
                let entry = |item| self.cell(&pair[0], key, item) ^ self.cell(&pair[1], value, item);
                column.lists().ranges.get(row).map(entry).fold(0, i32::wrapping_add)
            }
            HiveType::Struct(fields) => {
                fields.iter().enumerate().map(|(at, field)| member(at, &field.ty)).fold(0, combine)
            }
            HiveType::Union(options) => {
                let tag = column.members()[0].longs()[row] as usize;
                member(tag + 1, &options[tag])
            }
            _ if self == Self::HashCode => hash_code(column, ty, row),
            _ => murmur(column, ty, row),
        }
    }
}

fn double_bits(value: f64) -> i64 {
    if value.is_nan() { f64::NAN } else { value }.to_bits() as i64
}

fn hash_code(column: &Column, ty: &HiveType, row: usize) -> i32 {
    match ty {
        HiveType::Void | HiveType::Boolean => column.booleans().value(row).into(),
        HiveType::BigInt => long_hash(column.longs()[row]),
        HiveType::Float => (f64::from_bits(double_bits(column.doubles()[row]) as u64) as f32).to_bits() as i32,
        HiveType::Double => long_hash(double_bits(column.doubles()[row])),
        HiveType::String => bytes_hash(0, column.strings().get(row)),
        HiveType::Varchar(_) | HiveType::Char(_) | HiveType::Binary => bytes_hash(1, column.strings().get(row)),
        HiveType::Decimal { scale, .. } => {
            let (value, scale) = decimal::normalize(column.wide_at(row), *scale);
            let words = (0..4).rev().map(|word| (value.unsigned_abs() >> (word * 32)) as i32);
            combine(words.fold(0, combine).wrapping_mul(value.signum() as i32), scale.into())
        }
        HiveType::Timestamp | HiveType::TimestampLocal(_) => {
            let nanos = column.wide_at(row);
            long_hash((nanos.div_euclid(NANOS_PER_SECOND) << 30 | nanos.rem_euclid(NANOS_PER_SECOND)) as i64)
        }
        HiveType::IntervalDayTime => {
            let nanos = column.wide_at(row);
            let parts = [long_hash((nanos / NANOS_PER_SECOND) as i64), (nanos % NANOS_PER_SECOND) as i32];
            parts.into_iter().fold(17, |hash: i32, part| hash.wrapping_mul(37).wrapping_add(part))
        }
        _ => column.longs()[row] as i32,
    }
}

fn murmur(column: &Column, ty: &HiveType, row: usize) -> i32 {
    match ty {
        HiveType::Void | HiveType::Boolean | HiveType::TinyInt => hash_code(column, ty, row),
        HiveType::SmallInt => murmur3(&(column.longs()[row] as i16).to_be_bytes()),
        HiveType::BigInt => murmur3(&column.longs()[row].to_be_bytes()),
        // Hive turns the bits back into a number of the same type, and hashes that number's bits.
        HiveType::Float => murmur3(&(hash_code(column, ty, row) as f32).to_be_bytes()),
        HiveType::Double => murmur3(&(double_bits(column.doubles()[row]) as f64).to_be_bytes()),
        HiveType::String | HiveType::Varchar(_) | HiveType::Char(_) | HiveType::Binary => {
            murmur3(column.strings().get(row))
        }
        HiveType::Decimal { scale, .. } => {
            // The shortest two's complement form, as Java's `BigInteger` gives it.
            let (value, _) = decimal::normalize(column.wide_at(row), *scale);
            let sign_bits = (value ^ value >> 127).leading_zeros() as usize;
            murmur3(&value.to_be_bytes()[(sign_bits - 1) / 8..])
        }
        HiveType::Timestamp | HiveType::TimestampLocal(_) => {
            let mut bytes = Vec::new();
            crate::writable::write_timestamp(column.wide_at(row), &mut bytes);
            murmur3(&bytes)
        }
        _ => murmur3(&hash_code(column, ty, row).to_be_bytes()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Value;
    use crate::cast::cast_value;

    #[test]
    fn hashes_are_those_of_hive() {
        let recorded = [
            (HiveType::BigInt, "-1", 0, -237_789_309),
            (HiveType::SmallInt, "1", 1, 1_484_957_954),
            (HiveType::Int, "1", 1, 1_321_152_925),
            (HiveType::Double, "1.5", 1_073_217_536, 76_905_473),
            (HiveType::Float, "1.5", 1_069_547_520, -1_009_260_869),
            (HiveType::String, "é", -1978, -527_561_221),
            (HiveType::Char(3), "é", -1017, -527_561_221),
            (HiveType::Date, "2020-01-01", 18262, 1_563_350_716),
            (HiveType::Timestamp, "2020-01-01 00:00:00.5", 172_989_760, 519_136_114),
            (HiveType::decimal(5, 2), "1.5", 466, 864_210_675),
            (HiveType::IntervalYearMonth, "1-2", 14, -2_020_042_701),
            (HiveType::IntervalDayTime, "1 2:3:4.5", 503_493_281, 1_242_996_595),
        ];
        for (ty, text, hash_code, murmur) in recorded {
            let column = Column::from_values(&ty, [&cast_value(&Value::text(text), &HiveType::String, &ty).unwrap()]);
            let hashes = [RowHash::HashCode, RowHash::Murmur3].map(|hash| hash.cell(&column, &ty, 0));
            assert_eq!(hashes, [hash_code, murmur], "{ty}");
        }
    }
}
