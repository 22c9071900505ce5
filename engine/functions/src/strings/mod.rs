//! Functions of strings. Lengths and positions count characters, that is, the bytes that start one in UTF-8.

pub mod format;
pub mod joining;
pub mod letters;
pub mod like;
pub mod mask;
pub mod parts;
pub mod regex;
pub mod search;
pub mod words;

use skep_types::chars::starts_character;

fn character_count(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| starts_character(byte)).count()
}

/// The length in bytes of the first `count` characters, or of all if there are fewer.
fn prefix_length(text: &[u8], count: usize) -> usize {
    let head = &text[..count.min(text.len())];
    if head.is_ascii() {
        return head.len();
    }
    (0..text.len()).filter(|&at| starts_character(text[at])).nth(count).unwrap_or(text.len())
}

/// Where the last `count` characters start, if there are that many.
fn suffix_start(text: &[u8], count: usize) -> Option<usize> {
    let Some(skipped) = count.checked_sub(1) else { return Some(text.len()) };
    (0..text.len()).rev().filter(|&at| starts_character(text[at])).nth(skipped)
}

/// A count from the user, for which negative means none.
fn size(count: i64) -> usize {
    count.max(0).try_into().unwrap_or(usize::MAX)
}

fn push_char(out: &mut Vec<u8>, c: char) {
    out.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
}
