//! Numbering distinct keys: the hash table behind GROUP BY, DISTINCT, joins and IN.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::value::double_key;
use crate::{Column, Data, HiveType, Layout, NULL_ROW, Value};

/// Gives each distinct key an id, counting from zero in order of first appearance. NULL is a key like any other.
///
/// Every key becomes the same number of machine words: numbers and short strings are their own word, and anything
/// else is interned first. So hashing and comparing need no dispatch on type.
pub struct KeyTable {
    /// Whether each column takes two words.
    wide: Vec<bool>,
    /// Words in a key, the NULL flags at its end included.
    width: usize,
    words: Vec<u64>,
    ids: HashTable<u32>,
    interned: Interned,
}

impl KeyTable {
    pub fn new<'a>(types: impl IntoIterator<Item = &'a HiveType>) -> Self {
        let wide: Vec<bool> = types.into_iter().map(|ty| ty.layout() == Layout::Wide).collect();
        let width = wide.iter().map(|&wide| 1 + usize::from(wide)).sum::<usize>() + wide.len() / 64 + 1;
        Self { wide, width, words: Vec::new(), ids: HashTable::new(), interned: Interned::default() }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    pub fn byte_size(&self) -> usize {
        self.words.len() * 8 + self.ids.len() * 8 + self.interned.bytes.len() + self.interned.ranges.len() * 16
    }

    /// The id of each row's key, and the rows in which new keys first appeared.
    pub fn insert(&mut self, columns: &[Column], rows: usize) -> (Vec<u32>, Vec<u32>) {
        let Self { wide, width, words, ids, interned } = self;
        let width = *width;
        let keys = encode(wide, width, columns, rows, &mut |bytes| interned.insert(bytes));
        let mut new_rows = Vec::new();
        let number = |(row, key): (usize, &[u64])| {
            let hash = hash_words(key);
            if let Some(&id) = ids.find(hash, |&id| is_key(words, id, key)) {
                return id;
            }
            let id = ids.len() as u32;
            words.extend_from_slice(key);
            ids.insert_unique(hash, id, |&id| hash_words(&words[id as usize * width..][..width]));
            new_rows.push(row as u32);
            id
        };
        (keys.chunks_exact(width).enumerate().map(number).collect(), new_rows)
    }

    /// The id of each row's key, or [`NULL_ROW`] if it was never inserted.
    pub fn find(&self, columns: &[Column], rows: usize) -> Vec<u32> {
        let keys = encode(&self.wide, self.width, columns, rows, &mut |bytes| self.interned.find(bytes));
        let find =
            |key| self.ids.find(hash_words(key), |&id| is_key(&self.words, id, key)).copied().unwrap_or(NULL_ROW);
        keys.chunks_exact(self.width).map(find).collect()
    }
}

#[inline]
fn is_key(words: &[u64], id: u32, key: &[u64]) -> bool {
    words[id as usize * key.len()..].iter().zip(key).all(|(a, b)| a == b)
}

/// Mixes with 64-bit multiplies only, which wasm has; both halves are good, as a 32-bit hashbrown reads the low one.
#[inline]
fn hash_words(key: &[u64]) -> u64 {
    key.iter().fold(0, |hash: u64, word| {
        let mixed = (hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        mixed ^ mixed >> 32
    })
}

fn encode(
    wide: &[bool],
    width: usize,
    columns: &[Column],
    rows: usize,
    intern: &mut dyn FnMut(&[u8]) -> u32,
) -> Vec<u64> {
    const INTERNED: u64 = 0xFF << 56;
    let mut keys = vec![0_u64; rows * width];
    let mut at = 0;
    for (index, (column, &wide)) in columns.iter().zip(wide).enumerate() {
        let each = keys.chunks_exact_mut(width);
        match &column.data {
            _ if wide => each.zip(&column.wides()).for_each(|(key, &value)| {
                (key[at], key[at + 1]) = (value as u64, (value >> 64) as u64);
            }),
            Data::Boolean(bits) => each.zip(bits).for_each(|(key, value)| key[at] = value.into()),
            Data::Long(values) => each.zip(values).for_each(|(key, &value)| key[at] = value as u64),
            Data::Wide(values) => each.zip(values).for_each(|(key, &value)| key[at] = value as u64),
            Data::Double(values) => each.zip(values).for_each(|(key, &value)| key[at] = double_key(value)),
            Data::Bytes(strings) => each.zip(strings.iter()).for_each(|(key, bytes)| {
                // The leading 1 marks the length.
                let inline = || bytes.iter().fold(1, |word, &byte| word << 8 | u64::from(byte));
                key[at] = if bytes.len() < 8 { inline() } else { INTERNED | u64::from(intern(bytes)) };
            }),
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
        if let Some(nulls) = &column.nulls {
            for row in (!nulls.inner()).set_indices() {
                let key = &mut keys[row * width..][..width];
                key[at..end].fill(0);
                key[width - 1 - index / 64] |= 1 << (index % 64);
            }
        }
        at = end;
    }
    keys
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

#[derive(Default)]
struct Interned {
    bytes: Vec<u8>,
    ranges: Vec<std::ops::Range<usize>>,
    ids: HashTable<u32>,
}

impl Interned {
    fn hash(value: &[u8]) -> u64 {
        FixedState::default().hash_one(value)
    }

    fn find(&self, value: &[u8]) -> u32 {
        let is_value = |&id: &u32| self.bytes[self.ranges[id as usize].clone()] == *value;
        self.ids.find(Self::hash(value), is_value).copied().unwrap_or(NULL_ROW)
    }

    fn insert(&mut self, value: &[u8]) -> u32 {
        let Self { bytes, ranges, ids } = self;
        let stored = |&id: &u32| &bytes[ranges[id as usize].clone()];
        let next = ranges.len() as u32;
        let id =
            *ids.entry(Self::hash(value), |id| stored(id) == value, |id| Self::hash(stored(id))).or_insert(next).get();
        if id == next {
            ranges.push(bytes.len()..bytes.len() + value.len());
            bytes.extend_from_slice(value);
        }
        id
    }
}
