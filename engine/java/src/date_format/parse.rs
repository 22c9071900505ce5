//! Lenient parsing: fields out of range carry over, and text after the last field is ignored.

use super::{DateFormat, MILLIS_PER_DAY, MONTHS, Part, WEEKDAYS, week_start};
use crate::calendar::{days_from_hybrid, weekday};

/// The zone names that are read, with their offsets in minutes.
const ZONES: [(&str, i64); 20] = [
    ("UTC", 0),
    ("PST", -480),
    ("PDT", -420),
    ("MST", -420),
    ("MDT", -360),
    ("CST", -360),
    ("CDT", -300),
    ("EST", -300),
    ("EDT", -240),
    ("HST", -600),
    ("WET", 0),
    ("BST", 60),
    ("CET", 60),
    ("CEST", 120),
    ("EET", 120),
    ("MSK", 180),
    ("HKT", 480),
    ("SGT", 480),
    ("JST", 540),
    ("KST", 540),
];

/// The value read for each pattern letter, and its rank: where fields disagree, the later one wins.
struct Fields {
    read: [(i32, u32); 58],
    count: u32,
}

impl DateFormat {
    /// Milliseconds since 1970. A two-digit year is put at most 80 years before `this_year`.
    pub fn parse(&self, text: &[u8], this_year: i64) -> Option<i64> {
        self.read(text, this_year, false)
    }

    /// As Joda-Time reads the pattern: it must match all of the text, and `S` is a fraction rather than a count.
    pub fn parse_as_joda(&self, text: &[u8], this_year: i64) -> Option<i64> {
        self.read(text, this_year, true)
    }

    fn read(&self, text: &[u8], this_year: i64, as_joda: bool) -> Option<i64> {
        let (mut fields, mut rest) = (Fields { read: [(0, 0); 58], count: 0 }, text);
        for (index, &part) in self.parts.iter().enumerate() {
            let (letter, count) = match part {
                Part::Byte(byte) => {
                    rest = rest.strip_prefix(&[byte])?;
                    continue;
                }
                Part::Field { letter, count } => (letter, count),
            };
            // With no separator after it, a number has only as many characters as its letter.
            let abuts = matches!(self.parts.get(index + 1), Some(Part::Field { .. }));
            let blanks = rest.iter().take_while(|&&byte| byte == b' ' || byte == b'\t').count();
            let digits = if abuts { rest.get(blanks..count) } else { rest.get(blanks..) };
            rest = &rest[blanks..];
            let (letter, (value, length)) = match letter {
                b'G' => (letter, name(rest, &["BC", "AD"])?),
                b'a' => (letter, name(rest, &["AM", "PM"])?),
                b'E' => (b'u', name(rest, &WEEKDAYS).map(|(index, length)| (index + 1, length))?),
                b'M' | b'L' if count >= 3 => (b'M', name(rest, &MONTHS).map(|(index, length)| (index + 1, length))?),
                b'z' | b'Z' => (b'Z', zone(rest)?),
                b'X' => (b'Z', iso_offset(rest, count)?),
                _ => {
                    let (value, length) = number(digits?)?;
                    let first_year = this_year - 80;
                    let (letter, value) = match letter {
                        b'y' | b'Y' if count <= 2 && length == 2 && rest[0] != b'-' => {
                            (letter, first_year + (value - first_year).rem_euclid(100))
                        }
                        b'S' if as_joda => (letter, value.checked_mul(1000)? / 10_i64.checked_pow(length as u32)?),
                        b'L' => (b'M', value),
                        b'k' => (b'H', if value == 24 { 0 } else { value }),
                        b'h' => (b'K', if value == 12 { 0 } else { value }),
                        _ => (letter, value),
                    };
                    (letter, (value, length))
                }
            };
            fields.set(letter, value);
            rest = &rest[length..];
        }
        let matches = if as_joda { rest.is_empty() } else { rest.len() < text.len() };
        matches.then(|| fields.days().wrapping_mul(MILLIS_PER_DAY).wrapping_add(fields.time()))
    }
}

impl Fields {
    fn set(&mut self, letter: u8, value: i64) {
        self.count += 1;
        self.read[usize::from(letter - b'A')] = (value as i32, self.count);
    }

    fn rank(&self, letter: u8) -> u32 {
        self.read[usize::from(letter - b'A')].1
    }

    /// The rank of two fields that only mean something together.
    fn joint_rank(&self, first: u8, second: u8) -> u32 {
        let (first, second) = (self.rank(first), self.rank(second));
        if first == 0 || second == 0 { 0 } else { first.max(second) }
    }

    fn get(&self, letter: u8, default: i64) -> i64 {
        if self.rank(letter) == 0 { default } else { self.read[usize::from(letter - b'A')].0.into() }
    }

    fn days(&self) -> i64 {
        let by_week_year = self.rank(b'Y') > self.rank(b'y');
        let year = self.get(if by_week_year { b'Y' } else { b'y' }, 1970);
        let year = if self.get(b'G', 1) == 0 { 1 - year } else { year };
        let mut ranks = [b'w', b'F', b'W'].map(|letter| (self.joint_rank(letter, b'u'), letter));
        if self.rank(b'd') + self.rank(b'D') == 0 && ranks.iter().all(|&(rank, _)| rank == 0) {
            ranks = [(self.rank(b'w'), b'w'), (self.rank(b'F').max(self.rank(b'u')), b'F'), (self.rank(b'W'), b'W')];
        }
        let candidates = ranks.into_iter().chain([b'D', b'd'].map(|letter| (self.rank(letter), letter)));
        let deciding = candidates.max_by_key(|&(rank, _)| rank).map_or(b'd', |(_, letter)| letter);

        let (month, day_of_week) = (self.get(b'M', 1), self.get(b'u', 7).rem_euclid(7));
        let in_week = |first_day, letter| week_start(first_day) + 7 * (self.get(letter, 1) - 1) + day_of_week;
        match if by_week_year { b'w' } else { deciding } {
            b'w' => in_week(days_from_hybrid(year, 1, 1), b'w'),
            b'W' => in_week(days_from_hybrid(year, month, 1), b'W'),
            b'F' => {
                let first = days_from_hybrid(year, month, 1);
                first + (day_of_week - weekday(first)).rem_euclid(7) + 7 * (self.get(b'F', 1) - 1)
            }
            b'D' => days_from_hybrid(year, 1, self.get(b'D', 1)),
            _ => days_from_hybrid(year, month, self.get(b'd', 1)),
        }
    }

    fn time(&self) -> i64 {
        let by_half_day = self.rank(b'H') == 0 || self.joint_rank(b'K', b'a') > self.rank(b'H');
        let hour = if by_half_day { self.get(b'K', 0) + 12 * self.get(b'a', 0) } else { self.get(b'H', 0) };
        ((hour * 60 + self.get(b'm', 0) - self.get(b'Z', 0)) * 60 + self.get(b's', 0)) * 1000 + self.get(b'S', 0)
    }
}

/// Each reader gives a value and the length of its text.
type Read = Option<(i64, usize)>;

fn number(text: &[u8]) -> Read {
    let sign = usize::from(text.first() == Some(&b'-'));
    let digits = &text[sign..][..text[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count()];
    let value = digits.iter().fold(0i64, |sum, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into()));
    (!digits.is_empty()).then_some((if sign == 1 { -value } else { value }, sign + digits.len()))
}

fn starts_with_word(text: &[u8], word: &str) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
}

/// The index of the name that `text` starts with, in full or cut to three letters.
fn name(text: &[u8], names: &[&str]) -> Read {
    names.iter().zip(0..).find_map(|(name, index)| {
        let found = [name, &name[..name.len().min(3)]].into_iter().find(|word| starts_with_word(text, word))?;
        Some((index, found.len()))
    })
}

fn zone(text: &[u8]) -> Read {
    match text {
        [b'+' | b'-', ..] => offset(text, 2, ""),
        [_, _, _, signed @ ..] if starts_with_word(text, "GMT") => {
            let Some(b'+' | b'-') = signed.first() else { return Some((0, 3)) };
            offset(signed, 2, ":").or_else(|| offset(signed, 1, ":")).map(|(minutes, length)| (minutes, length + 3))
        }
        _ => ZONES.iter().find(|(name, _)| starts_with_word(text, name)).map(|(name, minutes)| (*minutes, name.len())),
    }
}

fn iso_offset(text: &[u8], count: usize) -> Read {
    match (text, count) {
        ([b'Z', ..], _) => Some((0, 1)),
        (_, 1) => offset(&[text.get(..3)?, b"00"].concat(), 2, "").map(|(minutes, _)| (minutes, 3)),
        _ => offset(text, 2, if count == 3 { ":" } else { "" }),
    }
}

/// Minutes, from a sign, hours, the separator and two digits.
fn offset(text: &[u8], hour_digits: usize, separator: &str) -> Read {
    let below = |digits: &[u8], limit| {
        number(digits).filter(|&(value, length)| length == digits.len() && (0..limit).contains(&value))
    };
    let (hours, _) = below(text.get(1..=hour_digits)?, 24)?;
    let (minutes, _) = below(text[1 + hour_digits..].strip_prefix(separator.as_bytes())?.get(..2)?, 60)?;
    let sign = [(b'+', 1), (b'-', -1)].into_iter().find(|&(byte, _)| byte == text[0])?.1;
    Some((sign * (hours * 60 + minutes), 3 + hour_digits + separator.len()))
}
