//! Comparing columns of one type.

use std::cmp::Ordering;

use arrow_buffer::BooleanBuffer;
use serde::{Deserialize, Serialize};
use wide::i64x2;

use super::{Column, Data, Ranges, Strings};
use crate::bytes::{self, first_word};
use crate::value::double_key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Comparison {
    Equal,
    NotEqual,
    /// `<=>`, for which NULL is a value.
    NullSafeEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::NotEqual => "<>",
            Self::NullSafeEqual => "<=>",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
        }
    }
}

impl Column {
    /// Orders two cells as [`Value`](crate::Value)s are ordered.
    pub fn compare_rows(&self, row: usize, other: &Column, other_row: usize) -> Ordering {
        if self.is_null(row) || other.is_null(other_row) {
            return other.is_null(other_row).cmp(&self.is_null(row));
        }
        match &self.data {
            Data::Boolean(bits) => bits.value(row).cmp(&other.booleans().value(other_row)),
            Data::Long(_) | Data::Wide(_) => self.wide_at(row).cmp(&other.wide_at(other_row)),
            Data::Double(values) => double_key(values[row]).cmp(&double_key(other.doubles()[other_row])),
            Data::Bytes(strings) => bytes::compare(strings.get(row), other.strings().get(other_row)),
            Data::List(lists) => {
                let (ours, theirs) = (lists.ranges.get(row), other.lists().ranges.get(other_row));
                let by_length = ours.len().cmp(&theirs.len());
                let mut items = ours.zip(theirs).map(|(a, b)| lists.items.compare_rows(a, &other.lists().items, b));
                items.find(|order| order.is_ne()).unwrap_or(by_length)
            }
            Data::Struct(members) => {
                let mut members = members.iter().zip(other.members()).map(|(a, b)| a.compare_rows(row, b, other_row));
                members.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
            }
        }
    }

    /// The boolean column `self <comparison> other`.
    pub fn compare(&self, comparison: Comparison, other: &Column) -> Column {
        let bits = match comparison {
            Comparison::Equal => test::<true>(self, other),
            Comparison::NotEqual => !&test::<true>(self, other),
            Comparison::Less => test::<false>(self, other),
            Comparison::GreaterOrEqual => !&test::<false>(self, other),
            Comparison::Greater => test::<false>(other, self),
            Comparison::LessOrEqual => !&test::<false>(other, self),
            Comparison::NullSafeEqual => {
                let both_null = !&(&self.validity() | &other.validity());
                return (&self.compare(Comparison::Equal, other).trues() | &both_null).into();
            }
        };
        Column::from(bits).with_nulls(self.nulls.as_ref()).with_nulls(other.nulls.as_ref())
    }
}

/// Row by row, `a == b` if `EQUAL`, or else `a < b`.
fn test<const EQUAL: bool>(a: &Column, b: &Column) -> BooleanBuffer {
    let holds = |order: Ordering| if EQUAL { order.is_eq() } else { order.is_lt() };
    match (&a.data, &b.data) {
        (Data::Long(a), Data::Long(b)) => test_longs::<EQUAL>(a, b),
        // Adding zero turns -0.0 into 0.0, which Hive's operators take as equal.
        (Data::Double(a), Data::Double(b)) => {
            pairwise(a, b, |a, b| holds(double_key(a + 0.0).cmp(&double_key(b + 0.0))))
        }
        (Data::Long(_) | Data::Wide(_), _) => pairwise(&a.wides(), &b.wides(), |a, b| holds(a.cmp(&b))),
        (Data::Bytes(a), Data::Bytes(b)) => {
            let (a_bytes, b_bytes) = (a.bytes.as_slice(), b.bytes.as_slice());
            BooleanBuffer::collect_bool(a.ranges.len(), |row| {
                let (a, b) = (&a_bytes[a.ranges.get(row)], &b_bytes[b.ranges.get(row)]);
                if EQUAL { bytes::equal(a, b) } else { bytes::compare(a, b).is_lt() }
            })
        }
        _ => BooleanBuffer::collect_bool(a.len(), |row| holds(a.compare_rows(row, b, row))),
    }
}

fn test_longs<const EQUAL: bool>(a: &[i64], b: &[i64]) -> BooleanBuffer {
    let eight = |(a, b): (&[i64; 8], &[i64; 8])| {
        let two = |at: usize| {
            let (a, b) = (i64x2::from_array([a[at], a[at + 1]]), i64x2::from_array([b[at], b[at + 1]]));
            if EQUAL { a.simd_eq(b) } else { a.simd_lt(b) }.to_bitmask() << at
        };
        (two(0) | two(2) | two(4) | two(6)) as u8
    };
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks(), b.as_chunks());
    let padded = |rest: &[i64]| std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0));
    let mut bits = Vec::with_capacity(a_chunks.len() + 1);
    bits.extend(a_chunks.iter().zip(b_chunks).map(eight));
    bits.push(eight((&padded(a_rest), &padded(b_rest))));
    BooleanBuffer::new(bits.into(), 0, a.len())
}

impl Strings {
    /// The rows that are `constant`. Nearly all are told by their length and first word, with no branch.
    pub fn equal_to(&self, constant: &[u8]) -> BooleanBuffer {
        let (bytes, length) = (self.bytes.as_slice(), constant.len());
        let start = first_word(constant, 0..length);
        let may_be = |packed| {
            let range = Ranges::unpack(packed);
            (range.end.wrapping_sub(range.start) == length) & (first_word(bytes, range) == start)
        };
        let word = |ranges: &[u64]| {
            let mut word = ranges.iter().rev().fold(0, |word, &packed| word << 1 | u64::from(may_be(packed)));
            let mut unchecked = if length > 8 { word } else { 0 };
            while unchecked != 0 {
                let bit = unchecked.trailing_zeros();
                word ^= u64::from(!bytes::equal(&bytes[Ranges::unpack(ranges[bit as usize])], constant)) << bit;
                unchecked &= unchecked - 1;
            }
            word
        };
        BooleanBuffer::new(self.ranges.0.chunks(64).map(word).collect::<Vec<_>>().into(), 0, self.ranges.len())
    }
}

#[inline]
fn pairwise<T: Copy>(a: &[T], b: &[T], test: impl Fn(T, T) -> bool) -> BooleanBuffer {
    let word = |(a, b): (&[T], &[T])| {
        a.iter().zip(b).enumerate().fold(0_u64, |word, (bit, (&a, &b))| word | u64::from(test(a, b)) << bit)
    };
    let words: Vec<u64> = a.chunks(64).zip(b.chunks(64)).map(word).collect();
    BooleanBuffer::new(words.into(), 0, a.len())
}
