//! Numbers read from bytes, by the rules that casts and text files share. `None` is NULL.

use std::ops::RangeInclusive;

use crate::{HiveType, decimal};

/// The values of an integer type; those of bigint for any other.
pub fn integer_range(ty: &HiveType) -> RangeInclusive<i64> {
    match ty {
        HiveType::TinyInt => i8::MIN.into()..=i8::MAX.into(),
        HiveType::SmallInt => i16::MIN.into()..=i16::MAX.into(),
        HiveType::Int => i32::MIN.into()..=i32::MAX.into(),
        _ => i64::MIN..=i64::MAX,
    }
}

/// Drops spaces and control characters from both ends, as Java's `trim` does.
pub fn trim(text: &[u8]) -> &[u8] {
    let start = text.iter().position(|&byte| byte > b' ').unwrap_or(text.len());
    let end = text.iter().rposition(|&byte| byte > b' ').map_or(start, |last| last + 1);
    &text[start..end]
}

/// Whether the text begins with a minus, and what follows its sign.
#[inline]
pub(crate) fn sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] => (false, rest),
        _ => (false, text),
    }
}

#[inline]
pub(crate) fn leading_digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().position(|byte| !byte.is_ascii_digit()).unwrap_or(text.len()))
}

/// A whole number. A fraction is allowed and dropped; spaces and exponents are not.
#[inline]
pub fn integer(text: &[u8]) -> Option<i64> {
    let (negative, text) = sign(text);
    let (whole, rest) = leading_digits(text);
    let valid = match rest {
        [] => !whole.is_empty(),
        [b'.', fraction @ ..] => text.len() > 1 && fraction.iter().all(u8::is_ascii_digit),
        _ => false,
    };
    let magnitude =
        whole.iter().try_fold(0u64, |sum, digit| sum.checked_mul(10)?.checked_add((digit - b'0').into()))?;
    (if negative { 0i64.checked_sub_unsigned(magnitude) } else { i64::try_from(magnitude).ok() }).filter(|_| valid)
}

/// A number in any of Java's spellings.
#[inline]
pub fn double(text: &[u8]) -> Option<f64> {
    let (negative, unsigned) = sign(text);
    match short_decimal(unsigned) {
        Some((unscaled, scale)) => Some(decimal::to_double(unscaled.into(), scale) * if negative { -1.0 } else { 1.0 }),
        None => skep_java::float::parse_double(text),
    }
}

/// Digits with at most one point, few enough to be exact in a double. Gives the unscaled value and its scale.
#[inline]
fn short_decimal(text: &[u8]) -> Option<(u64, u8)> {
    if !matches!(text, [b'0'..=b'9', ..]) || text.len() > 15 {
        return None;
    }
    let (mut unscaled, mut scale) = (0, None);
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b'0'..=b'9' => unscaled = unscaled * 10 + u64::from(byte - b'0'),
            b'.' if scale.is_none() => scale = Some((text.len() - at - 1) as u8),
            _ => return None,
        }
    }
    Some((unscaled, scale.unwrap_or(0)))
}
