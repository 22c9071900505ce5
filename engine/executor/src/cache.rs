//! A worker's memory of blocks, and of the columns decoded from them. Blocks never change, so nothing goes stale.

use std::collections::HashMap;
use std::rc::Rc;

use arrow_buffer::Buffer;
use skep_formats::Memo;
use skep_formats::acid::Deleted;
use skep_java::Random;
use skep_store::BlockId;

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
    Block(Buffer),
    Column(PackedColumn),
    Memo(Memo),
    Deleted(Rc<Deleted>),
}

/// What a `ColumnWriter` made.
#[derive(Clone)]
pub struct PackedColumn {
    pub bytes: Buffer,
    pub rows: usize,
    pub ends: Option<(i64, i64)>,
}

impl Item {
    fn size(&self) -> usize {
        match self {
            Self::Block(bytes) | Self::Column(PackedColumn { bytes, .. }) => bytes.len(),
            Self::Memo(memo) => memo.bytes,
            Self::Deleted(deleted) => size_of_val(deleted.ids()),
        }
    }
}

/// Blocks make way for all else, which is smaller and costs more to get again, down to this part of the budget.
const LEAST_SHARE_OF_BLOCKS: usize = 8;

/// Evicts at random. Evicting the oldest would keep nothing that is wanted when a table a little too large for the budget
/// is scanned again and again.
pub struct Cache {
    budget: usize,
    blocks: Shelf,
    others: Shelf,
    random: Random,
}

#[derive(Default)]
struct Shelf {
    items: Vec<(Key, Item)>,
    positions: HashMap<Key, usize>,
    bytes: usize,
}

impl Shelf {
    fn remove(&mut self, key: Key) {
        let Some(at) = self.positions.remove(&key) else { return };
        self.bytes -= self.items.swap_remove(at).1.size();
        self.positions.extend(self.items.get(at).map(|(moved, _)| (*moved, at)));
    }
}

impl Cache {
    pub fn new(budget: usize) -> Self {
        Self { budget, blocks: Shelf::default(), others: Shelf::default(), random: Random::new(0) }
    }

    pub fn contains(&self, key: Key) -> bool {
        self.peek(key).is_some()
    }

    pub fn peek(&self, key: Key) -> Option<&Item> {
        let shelf = if matches!(key, Key::Block(_)) { &self.blocks } else { &self.others };
        shelf.positions.get(&key).map(|&at| &shelf.items[at].1)
    }

    pub fn block(&self, id: BlockId) -> Option<Buffer> {
        if let Item::Block(bytes) = self.peek(Key::Block(id))? { Some(bytes.clone()) } else { None }
    }

    pub fn column(&self, key: Key) -> Option<&PackedColumn> {
        if let Item::Column(column) = self.peek(key)? { Some(column) } else { None }
    }

    /// The item stays at least until the next one is put, whatever the budget.
    pub fn put(&mut self, key: Key, item: Item) {
        self.remove(key);
        while self.blocks.bytes + self.others.bytes + item.size() > self.budget {
            let spares_blocks = self.blocks.bytes <= self.budget / LEAST_SHARE_OF_BLOCKS && self.others.bytes > 0;
            let shelf = if spares_blocks { &mut self.others } else { &mut self.blocks };
            let Some(at) = (self.random.next_bits(31) as usize).checked_rem(shelf.items.len()) else { break };
            shelf.remove(shelf.items[at].0);
        }
        let shelf = self.shelf(key);
        shelf.bytes += item.size();
        shelf.positions.insert(key, shelf.items.len());
        shelf.items.push((key, item));
    }

    pub fn remove(&mut self, key: Key) {
        self.shelf(key).remove(key);
    }

    fn shelf(&mut self, key: Key) -> &mut Shelf {
        if matches!(key, Key::Block(_)) { &mut self.blocks } else { &mut self.others }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn block(number: u32) -> Key {
        Key::Block(BlockId { writer: 1, number })
    }

    fn bytes(length: usize) -> Item {
        Item::Block(vec![0_u8; length].into())
    }

    #[test]
    fn a_repeated_scan_of_a_little_too_much_finds_most_of_it() {
        let mut cache = Cache::new(1000);
        let mut scan = || {
            let is_hit = |&number: &u32| {
                let was_there = cache.contains(block(number));
                cache.put(block(number), bytes(10));
                was_there
            };
            (0..110).filter(is_hit).count()
        };
        assert_eq!(scan(), 0);
        assert!((70..=100).contains(&scan()));
    }

    #[test]
    fn blocks_make_way_for_columns_but_keep_a_share() {
        let mut cache = Cache::new(800);
        (0..80).for_each(|number| cache.put(block(number), bytes(10)));
        (0..60).for_each(|field| cache.put(Key::Column(0, field), bytes(10)));
        assert_eq!((cache.blocks.bytes, cache.others.bytes), (200, 600));
        (60..200).for_each(|field| cache.put(Key::Column(0, field), bytes(10)));
        assert_eq!((cache.blocks.bytes, cache.others.bytes), (100, 700));
    }
}
