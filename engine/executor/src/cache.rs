//! A worker's memory of blocks, and of the columns decoded from them. Blocks never change, so nothing goes stale.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use arrow_buffer::Buffer;
use skep_formats::Memo;
use skep_formats::acid::Deleted;
use skep_store::BlockId;
use skep_types::Column;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    Block(BlockId),
    /// A fingerprint of a file's blocks.
    Memo(u64),
    /// A fingerprint of the blocks of a partition's delete events.
    Deleted(u64),
    /// A fingerprint of a piece and of how it is read, and a field's position.
    Column(u64, usize),
}

#[derive(Clone)]
pub enum Item {
    Bytes(Buffer),
    Column(Column),
    Memo(Memo),
    Deleted(Rc<Deleted>),
}

struct Entry {
    item: Item,
    bytes: usize,
    /// Used since eviction last passed it.
    is_recent: bool,
}

/// Evicts by the clock algorithm: oldest first, with a second chance for what has been used again.
pub struct Cache {
    budget: usize,
    bytes: usize,
    entries: HashMap<Key, Entry>,
    /// May also name entries that have been removed.
    queue: VecDeque<Key>,
}

impl Cache {
    pub fn new(budget: usize) -> Self {
        Self { budget, bytes: 0, entries: HashMap::new(), queue: VecDeque::new() }
    }

    pub fn contains(&self, key: Key) -> bool {
        self.entries.contains_key(&key)
    }

    /// Does not count as a use.
    pub fn peek(&self, key: Key) -> Option<&Item> {
        self.entries.get(&key).map(|entry| &entry.item)
    }

    pub fn bytes(&mut self, key: Key) -> Option<Buffer> {
        if let Item::Bytes(bytes) = self.get(key)? { Some(bytes) } else { None }
    }

    pub fn column(&mut self, key: Key) -> Option<Column> {
        if let Item::Column(column) = self.get(key)? { Some(column) } else { None }
    }

    fn get(&mut self, key: Key) -> Option<Item> {
        let entry = self.entries.get_mut(&key)?;
        entry.is_recent = true;
        Some(entry.item.clone())
    }

    /// The item stays at least until the next one is put, whatever the budget.
    pub fn put(&mut self, key: Key, item: Item) {
        let bytes = match &item {
            Item::Bytes(bytes) => bytes.len(),
            Item::Column(column) => column.byte_size(),
            Item::Memo(memo) => memo.bytes,
            Item::Deleted(deleted) => size_of_val(deleted.ids()),
        };
        self.remove(key);
        while self.bytes + bytes > self.budget
            && let Some(oldest) = self.queue.pop_front()
        {
            match self.entries.get_mut(&oldest).map(|entry| std::mem::take(&mut entry.is_recent)) {
                Some(true) => self.queue.push_back(oldest),
                _ => self.remove(oldest),
            }
        }
        if self.queue.len() > 2 * self.entries.len() + 64 {
            self.queue.retain(|key| self.entries.contains_key(key));
        }
        self.bytes += bytes;
        self.entries.insert(key, Entry { item, bytes, is_recent: false });
        self.queue.push_back(key);
    }

    pub fn remove(&mut self, key: Key) {
        self.bytes -= self.entries.remove(&key).map_or(0, |entry| entry.bytes);
    }
}
