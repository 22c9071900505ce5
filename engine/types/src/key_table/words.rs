//! Turns each row's key into the same number of machine words, so that hashing and comparing need no dispatch on type.
//! Numbers and short strings are their own word, and anything else is interned first.

use std::borrow::Cow;

use crate::bytes::first_word;
use crate::value::double_key;
use crate::{Column, Data, HiveType, Layout, Ranges, Strings, Value};

const INTERNED: u64 = 0xFF << 56;

pub struct Shape {
    /// Whether each column takes two words.
    wide: Vec<bool>,
    /// The words of the values, in which a NULL is zero.
    pub value_words: usize,
    /// With the NULL flags after them, once a key has needed those.
    pub width: usize,
}

impl Shape {
    pub fn new(types: &mut dyn Iterator<Item = &HiveType>) -> Self {
        let wide: Vec<bool> = types.map(|ty| ty.layout() == Layout::Wide).collect();
        let value_words = wide.iter().map(|&wide| 1 + usize::from(wide)).sum::<usize>().max(1);
        Self { wide, value_words, width: value_words }
    }

    pub fn has_null_flags(&self) -> bool {
        self.width > self.value_words
    }

    /// Gives `keys` in the new shape.
    pub fn add_null_flags(&mut self, keys: &[i64]) -> Vec<i64> {
        self.width = self.value_words + self.wide.len().div_ceil(64);
        let mut wider = vec![0; keys.len() / self.value_words * self.width];
        for (new, old) in wider.chunks_exact_mut(self.width).zip(keys.chunks_exact(self.value_words)) {
            new[..old.len()].copy_from_slice(old);
        }
        wider
    }

    /// The keys of all rows, end to end.
    pub fn encode<'a>(
        &self,
        columns: &'a [Column],
        rows: usize,
        intern: &mut dyn FnMut(&[u8]) -> u32,
    ) -> Cow<'a, [i64]> {
        let width = self.width;
        if let (1, [Column { data: Data::Long(values), .. }]) = (width, columns) {
            return Cow::Borrowed(values);
        }
        let (mut keys, mut at) = (vec![0; rows * width], 0);
        for (index, (column, &wide)) in columns.iter().zip(&self.wide).enumerate() {
            let each = keys.chunks_exact_mut(width);
            match &column.data {
                _ if wide => each.zip(&column.wides()).for_each(|(key, &value)| {
                    (key[at], key[at + 1]) = (value as i64, (value >> 64) as i64);
                }),
                Data::Boolean(bits) => each.zip(bits).for_each(|(key, value)| key[at] = value.into()),
                Data::Long(values) => each.zip(values).for_each(|(key, &value)| key[at] = value),
                Data::Wide(values) => each.zip(values).for_each(|(key, &value)| key[at] = value as i64),
                Data::Double(values) => each.zip(values).for_each(|(key, &value)| key[at] = double_key(value) as i64),
                Data::Bytes(strings) => encode_strings(strings, each, at, intern),
                Data::List(_) | Data::Struct(_) => {
                    let mut bytes = Vec::new();
                    for (row, key) in each.enumerate() {
                        bytes.clear();
                        flatten(&column.value(row), &mut bytes);
                        key[at] = intern(&bytes).into();
                    }
                }
            }
            let end = at + 1 + usize::from(wide);
            if let Some(nulls) = column.nulls.as_ref().filter(|_| self.has_null_flags()) {
                for row in (!nulls.inner()).set_indices() {
                    let key = &mut keys[row * width..][..width];
                    (key[at], key[end - 1]) = (0, 0);
                    key[self.value_words + index / 64] |= 1 << (index % 64);
                }
            }
            at = end;
        }
        Cow::Owned(keys)
    }
}

/// Rows from a dictionary or from a join's held side repeat the very same range, and then the last answer for it stands.
fn encode_strings(
    Strings { ranges, bytes }: &Strings,
    keys: std::slice::ChunksExactMut<i64>,
    at: usize,
    intern: &mut dyn FnMut(&[u8]) -> u32,
) {
    let (bytes, mut recent) = (bytes.as_slice(), [(0, 0); 256]);
    for (key, range) in keys.zip(ranges.iter()) {
        let length = range.len() as u64;
        let word = if length < 8 {
            first_word(bytes, range) | length << 56
        } else {
            let packed = Ranges::pack(range.clone());
            let (last, id) = &mut recent[(range.start as u32).wrapping_mul(0x9E37_79B1) as usize >> 24];
            if *last != packed {
                (*last, *id) = (packed, intern(&bytes[range]));
            }
            INTERNED | u64::from(*id)
        };
        key[at] = word as i64;
    }
}

/// Bytes that are equal exactly when two values of one type are.
fn flatten(value: &Value, out: &mut Vec<u8>) {
    out.push(u8::from(value.is_null()));
    match value {
        Value::Null => {}
        Value::Boolean(value) => out.push(u8::from(*value)),
        Value::Integer(value) => out.extend(value.to_le_bytes()),
        Value::Double(value) => out.extend(double_key(*value).to_le_bytes()),
        Value::Bytes(bytes) => out.extend(bytes.len().to_le_bytes().iter().chain(bytes)),
        Value::List(children) | Value::Struct(children) => {
            out.extend(children.len().to_le_bytes());
            children.iter().for_each(|child| flatten(child, out));
        }
    }
}
