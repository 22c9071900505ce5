//! Java's `hashCode`s, the order in which a `HashMap` iterates, and Hive's Murmur3.

use crate::sort::{permute, sorted_positions};

/// `String.hashCode`.
pub fn string_hash(text: &str) -> i32 {
    text.encode_utf16().fold(0, |hash, unit| combine(hash, unit.into()))
}

/// One step of Java's usual `31 * hash + next`.
#[inline]
pub fn combine(hash: i32, next: i32) -> i32 {
    hash.wrapping_mul(31).wrapping_add(next)
}

/// Folds signed bytes into `start`: 1 for Hadoop's `Text.hashCode`, 0 for Hive's hash of a string.
#[inline]
pub fn bytes_hash(start: i32, bytes: &[u8]) -> i32 {
    bytes.iter().fold(start, |hash, &byte| combine(hash, (byte as i8).into()))
}

/// `Long.hashCode`.
#[inline]
pub fn long_hash(value: i64) -> i32 {
    (value ^ (value >> 32)) as i32
}

/// The table size of `new HashMap()`.
pub const DEFAULT_CAPACITY: usize = 16;

/// Puts distinct entries, given in insertion order, in the order of a `new HashMap(capacity)` that holds them.
pub fn sort_as_hash_map<T>(entries: &mut [T], capacity: usize, hash_code: impl Fn(&T) -> i32) {
    let mut slots = capacity.next_power_of_two();
    while entries.len() > slots * 3 / 4 {
        slots *= 2;
    }
    let slot = |entry| {
        let hash = hash_code(entry) as u32;
        (hash ^ (hash >> 16)) as usize & (slots - 1)
    };
    let slots: Vec<usize> = entries.iter().map(slot).collect();
    permute(sorted_positions(entries.len(), &|a, b| slots[a as usize].cmp(&slots[b as usize])), &mut |a, b| {
        entries.swap(a, b)
    });
}

/// Hive's 32-bit Murmur3. It has its own seed, and differs from the standard in reading the last bytes as signed.
#[inline]
pub fn murmur3(bytes: &[u8]) -> i32 {
    const SEED: u32 = 104_729;
    let scramble = |word: u32| word.wrapping_mul(0xcc9e_2d51).rotate_left(15).wrapping_mul(0x1b87_3593);
    let (words, tail) = bytes.as_chunks();
    let mut hash = words.iter().fold(SEED, |hash, &word| {
        (hash ^ scramble(u32::from_le_bytes(word))).rotate_left(13).wrapping_mul(5).wrapping_add(0xe654_6b64)
    });
    hash ^= scramble(tail.iter().rev().fold(0, |word, &byte| (word << 8) ^ (byte as i8 as u32)));
    hash ^= bytes.len() as u32;
    hash = (hash ^ (hash >> 16)).wrapping_mul(0x85eb_ca6b);
    hash = (hash ^ (hash >> 13)).wrapping_mul(0xc2b2_ae35);
    (hash ^ (hash >> 16)) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_come_out_in_slot_order() {
        assert_eq!(string_hash("hello"), 99_162_322);
        let mut keys = ["b", "q", "a", "p"];
        sort_as_hash_map(&mut keys, DEFAULT_CAPACITY, |key| string_hash(key));
        assert_eq!(keys, ["p", "q", "a", "b"]);
    }
}
