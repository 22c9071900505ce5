//! Decimals as unscaled integers. Rounding is half away from zero, and `None` is Hive's NULL on overflow.

use std::cmp::Ordering;

use arrow_buffer::i256;
use skep_java::float::Digits;
use wide::i64x2;

use crate::HiveType;
use crate::bytes::append;

const POWERS: [i128; 39] = {
    let mut powers = [1; 39];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = powers[exponent - 1] * 10;
        exponent += 1;
    }
    powers
};

/// Ten to a power of at most 38.
#[inline]
pub const fn pow10(exponent: u8) -> i128 {
    POWERS[exponent as usize]
}

/// The value, if it has at most `precision` digits.
#[inline]
pub fn within(value: i128, precision: u8) -> Option<i128> {
    (value.unsigned_abs() < pow10(precision) as u128).then_some(value)
}

/// The bits that are in use: no value's magnitude is above this plus one.
pub fn magnitude_bits(values: &[i64]) -> i64 {
    let (chunks, rest) = values.as_chunks::<4>();
    let bits = |value: i64x2| value ^ value.simd_lt(i64x2::ZERO);
    let of_four = |&[a, b, c, d]: &[i64; 4]| bits(i64x2::from_array([a, b])) | bits(i64x2::from_array([c, d]));
    let [low, high] = chunks.iter().fold(i64x2::ZERO, |all, chunk| all | of_four(chunk)).to_array();
    rest.iter().fold(low | high, |all, value| all | (value ^ value >> 63))
}

/// The number of digits; 1 for zero.
pub fn digits(value: i128) -> u8 {
    value.unsigned_abs().max(1).ilog10() as u8 + 1
}

/// `value * 10^places`, rounded.
pub fn shift(value: i128, places: i32) -> Option<i128> {
    match POWERS.get(places.unsigned_abs() as usize) {
        _ if places == 0 || value == 0 => Some(value),
        // Wasm has no wider multiplication or division than 64 bits, and checking a wide product is slower still.
        Some(&power) if let (Ok(value), Ok(power)) = (i64::try_from(value), i64::try_from(power)) => {
            Some(match places {
                1.. => i128::from(value) * i128::from(power),
                _ => (value / power + if (value % power).abs() >= power / 2 { value.signum() } else { 0 }).into(),
            })
        }
        Some(&power) if places > 0 => value.checked_mul(power),
        Some(&power) => Some(value / power + if (value % power).abs() >= power / 2 { value.signum() } else { 0 }),
        None => (places < 0).then_some(0),
    }
}

/// Converts a value of scale `from` to `decimal(precision, scale)`.
pub fn rescale(value: i128, from: u8, precision: u8, scale: u8) -> Option<i128> {
    within(shift(value, i32::from(scale) - i32::from(from))?, precision)
}

/// Drops the zeros at the end of the fraction, as Hive does with every decimal value. Gives the value and its scale.
pub fn normalize(mut value: i128, mut scale: u8) -> (i128, u8) {
    while scale > 0 && value % 10 == 0 {
        (value, scale) = (value / 10, scale - 1);
    }
    (value, scale)
}

/// `value * 10^places` exactly, for at most 38 places.
pub fn widen(value: i128, places: u8) -> i256 {
    i256::from_i128(value).wrapping_mul(i256::from_i128(pow10(places)))
}

/// `numerator * 10^places / denominator`, rounded. `None` for a zero denominator too.
pub fn divide(numerator: i256, denominator: i128, places: i32) -> Option<i128> {
    if denominator == 1
        && let Some(narrow) = numerator.to_i128()
    {
        return shift(narrow, places);
    }
    if let Some(quotient) = numerator.to_i128().and_then(|numerator| divide_narrow(numerator, denominator, places)) {
        return Some(quotient);
    }
    let times_power = |value: i256, exponent: i32| {
        let exponent = u8::try_from(exponent.max(0)).ok()?;
        let first = exponent.min(HiveType::MAX_PRECISION);
        value.checked_mul(widen(*POWERS.get(usize::from(exponent - first))?, first))?.checked_abs()
    };
    let (dividend, divisor) = (times_power(numerator, places)?, times_power(i256::from_i128(denominator), -places)?);
    let quotient = dividend.checked_add(divisor >> 1u8)?.checked_div(divisor)?.to_i128()?;
    Some(if numerator.is_negative() == (denominator < 0) { quotient } else { -quotient })
}

/// The same by long division, nine places at a time. `None` unless all of it fits machine words.
fn divide_narrow(numerator: i128, denominator: i128, places: i32) -> Option<i128> {
    const STEP: u8 = 9;
    let (dividend, divisor) =
        (u64::try_from(numerator.unsigned_abs()).ok()?, u64::try_from(denominator.unsigned_abs()).ok()?);
    let (whole, mut left) = (dividend.checked_div(divisor)?, u8::try_from(places).ok()?);
    if divisor >= 1 << 34 || whole.checked_ilog10().map_or(0, |digits| digits + 1) + u32::from(left) > 38 {
        return None;
    }
    let (mut quotient, mut remainder) = (i128::from(whole), dividend % divisor);
    while left > 0 {
        let power = pow10(left.min(STEP)) as u64;
        remainder *= power;
        (quotient, remainder) = (quotient * i128::from(power) + i128::from(remainder / divisor), remainder % divisor);
        left = left.saturating_sub(STEP);
    }
    quotient += i128::from(remainder * 2 >= divisor);
    Some(if (numerator < 0) == (denominator < 0) { quotient } else { -quotient })
}

/// Compares two values of any scales exactly.
pub fn compare(left: i128, left_scale: u8, right: i128, right_scale: u8) -> Ordering {
    let scale = left_scale.max(right_scale);
    widen(left, scale - left_scale).cmp(&widen(right, scale - right_scale))
}

/// The nearest double.
#[inline]
pub fn to_double(value: i128, scale: u8) -> f64 {
    // Both operands are exact as doubles here, so the one division rounds correctly.
    if value.unsigned_abs() < 1 << 53 && scale <= 18 {
        return value as i64 as f64 / pow10(scale) as i64 as f64;
    }
    format!("{value}e-{scale}").parse().unwrap_or(f64::NAN)
}

/// The nearest float.
pub fn to_float(value: i128, scale: u8) -> f32 {
    format!("{value}e-{scale}").parse().unwrap_or(f32::NAN)
}

/// The decimal that a double prints as.
pub fn from_double(value: f64, precision: u8, scale: u8) -> Option<i128> {
    value.is_finite().then(|| from_digits(Digits::of_double(value), value < 0.0, precision, scale))?
}

/// The decimal that a float prints as.
pub fn from_float(value: f32, precision: u8, scale: u8) -> Option<i128> {
    value.is_finite().then(|| from_digits(Digits::of_float(value), value < 0.0, precision, scale))?
}

fn from_digits(digits: Digits, negative: bool, precision: u8, scale: u8) -> Option<i128> {
    let magnitude = within(shift(digits.significand.into(), digits.exponent + i32::from(scale))?, precision)?;
    Some(if negative { -magnitude } else { magnitude })
}

/// Reads `[sign] digits [. digits] [e exponent]` as a `decimal(precision, scale)`.
pub fn parse(text: &[u8], precision: u8, scale: u8) -> Option<i128> {
    Literal::read(text)?.unscaled(precision, scale)
}

/// Reads a number with as many of its digits as a decimal can hold. Gives the normalized value and its scale.
pub fn parse_exact(text: &[u8]) -> Option<(i128, u8)> {
    let literal = Literal::read(text)?;
    let whole = digits(literal.unscaled(HiveType::MAX_PRECISION, 0)?);
    let widest = HiveType::MAX_PRECISION - whole;
    (widest..=widest + 1)
        .rev()
        .find_map(|scale| Some(normalize(literal.unscaled(HiveType::MAX_PRECISION, scale)?, scale)))
}

struct Literal<'a> {
    negative: bool,
    whole: &'a [u8],
    fraction: &'a [u8],
    exponent: i64,
}

impl<'a> Literal<'a> {
    fn read(text: &'a [u8]) -> Option<Self> {
        const MAX_EXPONENT: u64 = 99;
        let (negative, text) = crate::parse::sign(text);
        let (whole, rest) = crate::parse::leading_digits(text);
        let (fraction, rest) = rest.strip_prefix(b".").map_or((&[][..], rest), crate::parse::leading_digits);
        let exponent: i64 = match rest {
            [] => 0,
            [b'e' | b'E', exponent @ ..] => str::from_utf8(exponent).ok()?.parse().ok()?,
            _ => return None,
        };
        let valid = whole.len() + fraction.len() > 0 && exponent.unsigned_abs() <= MAX_EXPONENT;
        valid.then_some(Self { negative, whole, fraction, exponent })
    }

    fn unscaled(&self, precision: u8, scale: u8) -> Option<i128> {
        let Ok(kept) = usize::try_from(self.whole.len() as i64 + self.exponent + i64::from(scale)) else {
            return Some(0);
        };
        let mut digits = self.whole.iter().chain(self.fraction).map(|digit| digit - b'0').chain(std::iter::repeat(0));
        let truncated = digits.by_ref().take(kept).try_fold(0, |sum: i128, digit| {
            (sum < pow10(HiveType::MAX_PRECISION - 1)).then(|| sum * 10 + i128::from(digit))
        })?;
        let magnitude = within(truncated + i128::from(digits.next() >= Some(5)), precision)?;
        Some(if self.negative { -magnitude } else { magnitude })
    }
}

/// Appends the value with all `scale` digits of its fraction, as a column prints.
pub fn write(value: i128, scale: u8, out: &mut Vec<u8>) {
    let mut buffer = itoa::Buffer::new();
    let text = match u64::try_from(value.unsigned_abs()) {
        Ok(narrow) => buffer.format(narrow),
        Err(_) => buffer.format(value.unsigned_abs()),
    };
    let (whole, fraction) = text.as_bytes().split_at(text.len().saturating_sub(scale.into()));
    if value < 0 {
        out.push(b'-');
    }
    append(out, if whole.is_empty() { b"0" } else { whole });
    if scale > 0 {
        out.push(b'.');
        (fraction.len()..scale.into()).for_each(|_| out.push(b'0'));
        append(out, fraction);
    }
}

/// Appends the value without zeros at the end of its fraction, as a cast to string does.
pub fn write_trimmed(value: i128, scale: u8, out: &mut Vec<u8>) {
    let (value, scale) = normalize(value, scale);
    write(value, scale, out);
}
