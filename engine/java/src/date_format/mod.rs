//! `java.text.SimpleDateFormat` in English and UTC, as Hive uses it.

mod parse;

use skep_error::{Error, Result, text};

use crate::calendar::{days_from_hybrid, hybrid_from_days, weekday};

const MILLIS_PER_DAY: i64 = 86_400_000;
const LETTERS: &[u8] = b"GyYMLwWDdFEuaHkKhmsSzZX";
const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
pub const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

#[derive(Clone, Copy, Debug)]
enum Part {
    Byte(u8),
    Field { letter: u8, count: usize },
}

#[derive(Clone, Debug)]
pub struct DateFormat {
    parts: Vec<Part>,
}

impl DateFormat {
    pub fn new(pattern: &[u8]) -> Result<Self> {
        let (mut parts, mut quoted, mut rest) = (Vec::new(), false, pattern);
        while let [byte, after @ ..] = rest {
            rest = after;
            match *byte {
                b'\'' if after.first() == Some(&b'\'') => {
                    parts.push(Part::Byte(b'\''));
                    rest = &after[1..];
                }
                b'\'' => quoted = !quoted,
                letter if letter.is_ascii_alphabetic() && !quoted => {
                    let count = 1 + after.iter().take_while(|&&next| next == letter).count();
                    if !LETTERS.contains(&letter) {
                        return Err(illegal(format!("Illegal pattern character '{}'", char::from(letter))));
                    }
                    if letter == b'X' && count > 3 {
                        return Err(illegal(format!("invalid ISO 8601 format: length={count}")));
                    }
                    parts.push(Part::Field { letter, count });
                    rest = &after[count - 1..];
                }
                other => parts.push(Part::Byte(other)),
            }
        }
        if quoted { Err(illegal("Unterminated quote".into())) } else { Ok(Self { parts }) }
    }

    /// Appends the time that is `millis` after 1970 began.
    pub fn format(&self, millis: i64, out: &mut Vec<u8>) {
        let (days, time) = (millis.div_euclid(MILLIS_PER_DAY), millis.rem_euclid(MILLIS_PER_DAY));
        let ((year, month, day), hour) = (hybrid_from_days(days), time / 3_600_000);
        for &part in &self.parts {
            let (letter, count) = match part {
                Part::Byte(byte) => {
                    out.push(byte);
                    continue;
                }
                Part::Field { letter, count } => (letter, count),
            };
            let shortened = |name: &'static str| if count < 4 { &name[..3] } else { name };
            let year_of_era =
                |year: i64| (if year > 0 { year } else { 1 - year }) % if count == 2 { 100 } else { i64::MAX };
            let mut number = |value: i64| write_padded(value, count, out);
            let mut name = "";
            match letter {
                b'G' => name = if year > 0 { "AD" } else { "BC" },
                b'y' => number(year_of_era(year)),
                b'Y' => number(year_of_era(week_of_year(days).0)),
                b'M' | b'L' if count >= 3 => name = shortened(MONTHS[month as usize - 1]),
                b'M' | b'L' => number(month),
                b'w' => number(week_of_year(days).1),
                b'W' => number((days - week_start(days - day + 1)) / 7 + 1),
                b'D' => number(days - days_from_hybrid(year, 1, 1) + 1),
                b'd' => number(day),
                b'F' => number((day + 6) / 7),
                b'E' => name = shortened(WEEKDAYS[weekday(days) as usize - 1]),
                b'u' => number(weekday(days)),
                b'a' => name = if hour < 12 { "AM" } else { "PM" },
                b'H' => number(hour),
                b'k' => number((hour + 23) % 24 + 1),
                b'K' => number(hour % 12),
                b'h' => number((hour + 11) % 12 + 1),
                b'm' => number(time / 60_000 % 60),
                b's' => number(time / 1000 % 60),
                b'S' => number(time % 1000),
                b'z' => name = if count < 4 { "UTC" } else { "Coordinated Universal Time" },
                b'Z' => name = "+0000",
                _ => name = "Z",
            }
            out.extend_from_slice(name.as_bytes());
        }
    }
}

fn write_padded(value: i64, width: usize, out: &mut Vec<u8>) {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(value);
    out.resize(out.len() + width.saturating_sub(digits.len()), b'0');
    out.extend_from_slice(digits.as_bytes());
}

/// The Sunday on or before a day.
fn week_start(days: i64) -> i64 {
    days - weekday(days) % 7
}

/// The year that a day's week belongs to, and its number. Week 1 is the one with the first of January.
fn week_of_year(days: i64) -> (i64, i64) {
    let (year, ..) = hybrid_from_days(week_start(days) + 6);
    (year, (days - week_start(days_from_hybrid(year, 1, 1))) / 7 + 1)
}

fn illegal(message: String) -> Error {
    Error::exception("IllegalArgumentException", message).with_hint(text!(
        "Date patterns look like 'yyyy-MM-dd HH:mm:ss'. Other letters must stand between single quotes.",
        "日期格式形如 'yyyy-MM-dd HH:mm:ss'，其他字母必须放在单引号里。"
    ))
}
