//! Short strings, a machine word at a time. In wasm `memcmp` goes byte by byte, and `memcpy` is a call out of the module.

use std::cmp::Ordering;
use std::ops::Range;

/// Up to the first eight bytes of `buffer[range]`, the first lowest, with zeros for those that it lacks.
#[inline(always)]
pub fn first_word(buffer: &[u8], range: Range<usize>) -> u64 {
    let length = range.end.wrapping_sub(range.start);
    // From a table, as a branch on the length could not be predicted.
    const MASKS: [u64; 9] = [0, !0 >> 56, !0 >> 48, !0 >> 40, !0 >> 32, !0 >> 24, !0 >> 16, !0 >> 8, !0];
    let mask = MASKS[length.min(8)];
    match buffer.get(range.start..range.start.wrapping_add(8)).and_then(<[u8]>::first_chunk) {
        Some(word) => u64::from_le_bytes(*word) & mask,
        None => short_word(&buffer[range]),
    }
}

#[inline(never)]
fn short_word(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

#[inline]
pub fn equal(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len()
        && match (a.last_chunk::<8>(), b.last_chunk::<8>()) {
            (Some(a_end), Some(b_end)) => a_end == b_end && a.as_chunks::<8>().0.iter().eq(b.as_chunks::<8>().0),
            _ => a.iter().eq(b),
        }
}

#[inline]
pub fn compare(mut a: &[u8], mut b: &[u8]) -> Ordering {
    while let (Some((a_word, a_rest)), Some((b_word, b_rest))) =
        (a.split_first_chunk::<8>(), b.split_first_chunk::<8>())
    {
        if a_word != b_word {
            return u64::from_be_bytes(*a_word).cmp(&u64::from_be_bytes(*b_word));
        }
        (a, b) = (a_rest, b_rest);
    }
    a.iter().cmp(b)
}

/// Folds a word into a hash, with the 64-bit multiply that wasm has. The last word needs a [`finish`].
#[inline(always)]
pub fn mix(hash: u64, word: u64) -> u64 {
    let mixed = (hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mixed ^ mixed >> 32
}

/// A hash whose top bits depend on all of its words.
#[inline(always)]
pub fn finish(hash: u64) -> u32 {
    (hash.wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 32) as u32
}

/// Not yet [`finish`]ed.
#[inline]
pub fn hash(bytes: &[u8]) -> u64 {
    let last = bytes.last_chunk().map_or_else(|| short_word(bytes), |&word| u64::from_le_bytes(word));
    let words = bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
    words.fold(mix(bytes.len() as u64, last), mix)
}

/// As `extend_from_slice`.
#[inline]
pub fn append(out: &mut Vec<u8>, bytes: &[u8]) {
    match bytes.len() {
        0..4 => bytes.iter().for_each(|&byte| out.push(byte)),
        4..8 => append_in_chunks::<4>(out, bytes),
        8..16 => append_in_chunks::<8>(out, bytes),
        16..=96 => append_in_chunks::<16>(out, bytes),
        _ => out.extend_from_slice(bytes),
    }
}

/// The last chunk overlaps the one before it.
#[inline(always)]
fn append_in_chunks<const N: usize>(out: &mut Vec<u8>, bytes: &[u8]) {
    let last_start = out.len() + bytes.len() - N;
    bytes.as_chunks::<N>().0.iter().for_each(|chunk| out.extend_from_slice(chunk));
    out.truncate(last_start);
    bytes.last_chunk::<N>().into_iter().for_each(|chunk| out.extend_from_slice(chunk));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_the_slice_methods_at_every_length() {
        let text: Vec<u8> = (1..=120).collect();
        for length in 0..text.len() {
            let (bytes, mut out) = (&text[..length], vec![7]);
            append(&mut out, bytes);
            assert_eq!(out, [&[7], bytes].concat());
            assert_eq!(first_word(&out, 1..1 + length), short_word(&bytes[..length.min(8)]));
            assert!(equal(bytes, &out[1..]) && !equal(bytes, &text[..=length]));
            for at in 0..length {
                let mut other = bytes.to_vec();
                other[at] = 0;
                assert!(!equal(bytes, &other) && compare(bytes, &other).is_gt() && hash(bytes) != hash(&other));
            }
        }
    }
}
