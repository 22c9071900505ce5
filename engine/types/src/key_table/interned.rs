//! Numbers for the strings that are too long to be a word of a key.

use std::ops::Range;

use super::slots::Slots;
use crate::{NULL_ROW, bytes};

#[derive(Default)]
pub struct Interned {
    bytes: Vec<u8>,
    ranges: Vec<Range<usize>>,
    ids: Slots,
}

impl Interned {
    pub fn byte_size(&self) -> usize {
        self.bytes.len() + self.ranges.len() * 16 + self.ids.byte_size()
    }

    fn search(&self, hash: u32, value: &[u8]) -> (u32, usize) {
        let is_value = |range: &Range<usize>| bytes::equal(&self.bytes[range.clone()], value);
        self.ids.search(hash, |id| self.ranges.get(id as usize).is_some_and(is_value))
    }

    pub fn find(&self, value: &[u8]) -> u32 {
        self.search(bytes::finish(bytes::hash(value)), value).0
    }

    pub fn insert(&mut self, value: &[u8]) -> u32 {
        self.ids.reserve(1);
        let hash = bytes::finish(bytes::hash(value));
        let (id, at) = self.search(hash, value);
        if id != NULL_ROW {
            return id;
        }
        self.ranges.push(self.bytes.len()..self.bytes.len() + value.len());
        bytes::append(&mut self.bytes, value);
        self.ids.add(hash, at)
    }
}
