//! The lengths of char and varchar, which count code points.

use crate::HiveType;

#[inline]
pub fn starts_character(byte: u8) -> bool {
    byte & 0xc0 != 0x80
}

/// The spaces that a `char(length)` is stored without.
pub fn padding(text: &[u8], length: u32) -> usize {
    (length as usize).saturating_sub(text.iter().filter(|&&byte| starts_character(byte)).count())
}

/// How many bytes of `text` a column of type `ty` keeps.
#[inline]
pub fn kept_length(text: &[u8], ty: &HiveType) -> usize {
    let cut = |length: u32| {
        let mut starts = (0..text.len()).filter(|&at| starts_character(text[at]));
        if text.len() <= length as usize { text.len() } else { starts.nth(length as usize).unwrap_or(text.len()) }
    };
    match *ty {
        HiveType::Varchar(length) => cut(length),
        HiveType::Char(length) => text[..cut(length)].iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1),
        _ => text.len(),
    }
}
