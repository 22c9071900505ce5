//! The commonest fields, short numbers and plain dates, read eight bytes at a time with no loop. Each function gives
//! `None` for anything else, and the general parser decides.

const ONES: u64 = 0x0101_0101_0101_0101;
const ZEROS: u64 = ONES * b'0' as u64;

/// Whether each byte is at most 9.
#[inline(always)]
fn all_digits(word: u64) -> bool {
    (word.wrapping_add(ONES * 0x76) | word) & (ONES * 0x80) == 0
}

/// The number made of eight digits, of which the lowest byte is the first.
#[inline(always)]
fn eight_digits(word: u64) -> u64 {
    let pairs = (word.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let quads = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    quads.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// One to eight bytes as digit values, with zeros before them.
#[inline(always)]
fn right_aligned(bytes: &[u8], start: usize, length: usize) -> Option<u64> {
    let word = u64::from_le_bytes(*bytes.get(start..start + 8)?.first_chunk()?);
    (1..=8).contains(&length).then(|| (word ^ ZEROS) << (64 - 8 * length))
}

/// Reads numbers of up to eight bytes that all have the same number of decimal places, as most columns do.
#[derive(Clone, Copy)]
pub struct FixedPoint {
    /// Turns the point's byte to zero.
    point: u64,
    /// Added to a word, it sets the top bit of each byte that is neither a digit nor the point in its place.
    slack: u64,
    before_point: u64,
}

impl FixedPoint {
    /// For 0 to 6 places; with 0 there is no point.
    pub fn new(places: usize) -> Self {
        let unit = if places == 0 { 0 } else { 1 << (56 - 8 * places) };
        Self {
            point: unit * u64::from(b'.' ^ b'0'),
            slack: ONES * 0x76 + unit * 9,
            before_point: unit.saturating_sub(1),
        }
    }

    /// The unscaled value.
    #[inline(always)]
    pub fn read(self, bytes: &[u8], start: usize, length: usize) -> Option<i64> {
        let word = right_aligned(bytes, start, length)? ^ self.point;
        let digits = (word & self.before_point) << 8 | word & !self.before_point;
        ((word.wrapping_add(self.slack) | word) & (ONES * 0x80) == 0).then(|| eight_digits(digits) as i64)
    }
}

/// Up to 16 digits.
#[inline(always)]
pub fn whole(bytes: &[u8], start: usize, length: usize) -> Option<i64> {
    let digits = |start, length| right_aligned(bytes, start, length).filter(|&word| all_digits(word)).map(eight_digits);
    let value = match length {
        ..=8 => digits(start, length)?,
        9..=16 => digits(start, length - 8)? * 100_000_000 + digits(start + length - 8, 8)?,
        _ => return None,
    };
    Some(value as i64)
}

/// Up to 16 bytes of digits, with at most one point among the last eight. Gives the unscaled value and its scale.
#[inline(always)]
pub fn fractional(bytes: &[u8], start: usize, length: usize) -> Option<(i64, usize)> {
    let head = length.saturating_sub(8);
    let word = right_aligned(bytes, start + head, length - head)?;
    // Among digits and a point, only the point has this bit.
    let point = (word >> 4) & ONES;
    let (digits, scale) = if point == 0 {
        (word, 0)
    } else {
        let shift = point.trailing_zeros();
        if (word >> shift) as u8 != b'.' ^ b'0' || length == 1 {
            return None;
        }
        let (before, after) = (word & ((1 << shift) - 1), word & (!0xff << shift));
        (before << 8 | after, 7 - shift as usize / 8)
    };
    let tail = all_digits(digits).then(|| eight_digits(digits) as i64)?;
    if head == 0 {
        return Some((tail, scale));
    }
    let unit = if point == 0 { 100_000_000 } else { 10_000_000 };
    Some((whole(bytes, start, head).filter(|_| head <= 8)? * unit + tail, scale))
}

/// `yyyy-mm-dd`, as days since 1970.
#[inline(always)]
pub fn date(text: &[u8]) -> Option<i64> {
    const DAYS_BEFORE_MONTH: [u32; 12] = [306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275];
    const DASHES: u64 = 0xff00_00ff_0000_0000;
    let (&year_month, &[tens, units]) = text.split_first_chunk::<8>()? else { return None };
    let word = u64::from_le_bytes(year_month) ^ u64::from_le_bytes(*b"0000-00-");
    let day = u64::from(u16::from_le_bytes([tens, units]) ^ ZEROS as u16);
    let digits = word & 0xffff_ffff | (word >> 40) << 32 | day << 48;
    if word & DASHES != 0 || !all_digits(digits) {
        return None;
    }
    let pair = |at: u32| (digits.wrapping_mul(10 << 8 | 1) >> (16 * at + 8)) as u8 as u32;
    let (month, day) = (pair(2), pair(3));
    let days_before = DAYS_BEFORE_MONTH.get(month.wrapping_sub(1) as usize)?;
    // Years count from March, and from 400 years early so that they are never negative.
    let year = pair(0) * 100 + pair(1) + 400 - u32::from(month < 3);
    Some(i64::from(year * 365 + year / 4 - year / 100 + year / 400 + days_before + day) - 865_566)
}

#[cfg(test)]
mod tests {
    use skep_types::{decimal, parse, temporal};

    use super::*;

    #[test]
    fn the_fast_parsers_agree_with_the_general_ones() {
        let mut random = skep_java::Random::new(7);
        let mut accepted = [0; 4];
        for _ in 0..50_000 {
            let mut pick = |count: usize| (random.next_double() * count as f64) as usize;
            let mut text: Vec<u8> = if pick(3) == 0 {
                format!("{:04}-{:02}-{:02}", pick(10_000), pick(14), pick(33)).into()
            } else {
                (0..pick(19)).map(|_| b"0123456789."[pick(11)]).collect()
            };
            if pick(4) == 0 && !text.is_empty() {
                let at = pick(text.len());
                text[at] = pick(256) as u8;
            }
            let line = [b"|", &text[..], b"|1234.567"].concat();
            if let Some(value) = whole(&line, 1, text.len()) {
                assert_eq!(parse::integer(&text), Some(value));
                accepted[0] += 1;
            }
            if let Some((value, scale)) = fractional(&line, 1, text.len()) {
                assert_eq!(decimal::parse(&text, 38, 7), decimal::shift(value.into(), 7 - scale as i32));
                accepted[1] += 1;
            }
            for places in 0..=6 {
                if let Some(value) = FixedPoint::new(places).read(&line, 1, text.len()) {
                    assert_eq!(decimal::parse(&text, 38, 7), decimal::shift(value.into(), 7 - places as i32));
                    accepted[3] += 1;
                }
            }
            if let Some(days) = date(&text) {
                assert_eq!(temporal::parse_date(&text), Some(days));
                accepted[2] += 1;
            }
        }
        assert!(accepted.iter().all(|&count| count > 5000), "{accepted:?}");
    }
}
