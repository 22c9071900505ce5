//! An open-addressing table of ids, whose keys its owner keeps.

use crate::NULL_ROW;

/// Even a few keys get this many, so that a search nearly always ends at its first slot.
const MIN_SLOTS: usize = 256;

/// Each slot is zero, or a hash in the high half and an id plus one in the low. So growing needs no keys, and a slot
/// with another key is passed without a look at it.
pub struct Slots {
    slots: Vec<u64>,
    /// What is left of a hash after this shift is its first slot.
    shift: u32,
    pub len: usize,
}

impl Default for Slots {
    fn default() -> Self {
        Self { slots: vec![0; MIN_SLOTS], shift: 32 - MIN_SLOTS.ilog2(), len: 0 }
    }
}

impl Slots {
    pub fn byte_size(&self) -> usize {
        self.slots.len() * 8
    }

    /// Makes room for `extra` calls of [`add`](Self::add). At most half the slots are ever used.
    #[inline]
    pub fn reserve(&mut self, extra: usize) {
        if (self.len + extra) * 2 > self.slots.len() {
            self.grow(((self.len + extra) * 2).next_power_of_two());
        }
    }

    #[inline(never)]
    fn grow(&mut self, count: usize) {
        let old = std::mem::replace(&mut self.slots, vec![0; count]);
        self.shift = 32 - count.ilog2();
        for slot in old.into_iter().filter(|&slot| slot != 0) {
            let (_, at) = self.search((slot >> 32) as u32, |_| false);
            self.slots[at] = slot;
        }
    }

    /// The key's id and slot, or [`NULL_ROW`] and the slot where it belongs. `is_key` is also asked about `NULL_ROW`, and
    /// may answer anything: that saves a branch that the CPU could not predict.
    #[inline(always)]
    pub fn search(&self, hash: u32, is_key: impl Fn(u32) -> bool) -> (u32, usize) {
        const { assert!(NULL_ROW == 0_u32.wrapping_sub(1)) };
        let mut at = (hash >> self.shift) as usize;
        loop {
            let slot = self.slots[at];
            let id = (slot as u32).wrapping_sub(1);
            if (slot == 0) | ((slot >> 32) as u32 == hash) && (slot == 0) | is_key(id) {
                return (id, at);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    /// Gives the next id to the key for which a search ended at the empty slot `at`.
    #[inline(always)]
    pub fn add(&mut self, hash: u32, at: usize) -> u32 {
        self.len += 1;
        self.slots[at] = u64::from(hash) << 32 | self.len as u64;
        self.len as u32 - 1
    }
}
