//! Numbering distinct keys: the hash table behind GROUP BY, DISTINCT, joins and IN.

mod interned;
mod slots;
mod words;

use crate::{Column, HiveType, NULL_ROW, bytes};
use interned::Interned;
use slots::Slots;
use words::Shape;

/// Gives each distinct key an id, counting from zero in order of first appearance. NULL is a key like any other.
pub struct KeyTable {
    shape: Shape,
    /// The keys, in the order of their ids.
    words: Vec<i64>,
    ids: Slots,
    interned: Interned,
}

impl KeyTable {
    pub fn new<'a>(types: impl IntoIterator<Item = &'a HiveType>) -> Self {
        let shape = Shape::new(&mut types.into_iter());
        Self { shape, words: Vec::new(), ids: Slots::default(), interned: Interned::default() }
    }

    pub fn len(&self) -> usize {
        self.ids.len
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn byte_size(&self) -> usize {
        self.words.len() * 8 + self.ids.byte_size() + self.interned.byte_size()
    }

    /// The id of each row's key, and the rows in which new keys first appeared.
    pub fn insert(&mut self, columns: &[Column], rows: usize) -> (Vec<u32>, Vec<u32>) {
        if !self.shape.has_null_flags() && columns.iter().any(|column| column.nulls.is_some()) {
            self.words = self.shape.add_null_flags(&self.words);
        }
        let keys = self.shape.encode(columns, rows, &mut |bytes| self.interned.insert(bytes));
        self.ids.reserve(rows);
        // The commonest shapes each get a loop that knows its width.
        match (self.shape.value_words, self.shape.width) {
            (1, 1) => self.insert_words(&keys, 1, 1),
            (2, 2) => self.insert_words(&keys, 2, 2),
            (hashed, width) => self.insert_words(&keys, hashed, width),
        }
    }

    /// The id of each row's key, or [`NULL_ROW`] if it was never inserted.
    pub fn find(&self, columns: &[Column], rows: usize) -> Vec<u32> {
        if self.is_empty() {
            return vec![NULL_ROW; rows];
        }
        let keys = self.shape.encode(columns, rows, &mut |bytes| self.interned.find(bytes));
        let mut ids = match (self.shape.value_words, self.shape.width) {
            (1, 1) => self.find_words(&keys, 1, 1),
            (2, 2) => self.find_words(&keys, 2, 2),
            (hashed, width) => self.find_words(&keys, hashed, width),
        };
        if let Some(nulls) = Column::any_null(columns).filter(|_| !self.shape.has_null_flags()) {
            (!nulls.inner()).set_indices().for_each(|row| ids[row] = NULL_ROW);
        }
        ids
    }

    #[inline(always)]
    fn insert_words(&mut self, keys: &[i64], hashed: usize, width: usize) -> (Vec<u32>, Vec<u32>) {
        let (mut ids, mut new_rows) = (hashes(keys, hashed, width), Vec::with_capacity(keys.len() / width));
        for (row, (hash, key)) in ids.iter_mut().zip(keys.chunks_exact(width)).enumerate() {
            let is_key = |id| id != NULL_ROW && is_key(&self.words, id as usize, key);
            let (mut id, at) = self.ids.search(*hash, is_key);
            if id == NULL_ROW {
                id = self.ids.add(*hash, at);
                key.iter().for_each(|&word| self.words.push(word));
                new_rows.push(row as u32);
            }
            *hash = id;
        }
        (ids, new_rows)
    }

    #[inline(always)]
    fn find_words(&self, keys: &[i64], hashed: usize, width: usize) -> Vec<u32> {
        let (mut ids, last) = (hashes(keys, hashed, width), self.len() as u32 - 1);
        for (hash, key) in ids.iter_mut().zip(keys.chunks_exact(width)) {
            *hash = self.ids.search(*hash, |id| is_key(&self.words, id.min(last) as usize, key)).0;
        }
        ids
    }
}

#[inline(always)]
fn is_key(words: &[i64], id: usize, key: &[i64]) -> bool {
    words[id * key.len()..][..key.len()].iter().zip(key).fold(0, |differences, (a, b)| differences | (a ^ b)) == 0
}

/// A pass of its own, which leaves the searches short enough for the CPU to overlap their cache misses.
#[inline(always)]
fn hashes(keys: &[i64], hashed: usize, width: usize) -> Vec<u32> {
    // NULL flags that are zero leave the hash as it is, so adding them moves no key.
    let hash = |key: &[i64]| {
        let flags = key[hashed..].iter().fold(0, |flags, &word| flags ^ word as u64);
        key[..hashed].iter().fold(flags.rotate_left(40), |hash, &word| bytes::mix(hash, word as u64))
    };
    keys.chunks_exact(width).map(|key| bytes::finish(hash(key))).collect()
}
