//! Dates, timestamps and intervals read from text. Files and literals are stricter than casts; in all of them a day,
//! month or hour out of range carries over, as it does in Hive 3.1.

use std::ops::RangeInclusive;

use skep_java::calendar::days_in_month;

use super::{CivilDate, NANOS_PER_DAY, TimeOfDay, Zone, join_timestamp, split_timestamp};
use crate::parse::{leading_digits, sign, trim};

/// The text that is still to be read.
struct Cursor<'a>(&'a [u8]);

impl Cursor<'_> {
    fn take(&mut self, byte: u8) -> Option<()> {
        self.0.strip_prefix(&[byte]).map(|rest| self.0 = rest)
    }

    fn number(&mut self, width: RangeInclusive<usize>) -> Option<i64> {
        let (digits, rest) = leading_digits(self.0);
        self.0 = rest;
        width.contains(&digits.len()).then(|| digits.iter().fold(0, |sum, digit| sum * 10 + i64::from(digit - b'0')))
    }

    fn number_after(&mut self, separator: u8, width: RangeInclusive<usize>) -> Option<i64> {
        self.take(separator)?;
        self.number(width)
    }

    /// Nanoseconds, from an optional point and at most `max_digits` digits.
    fn fraction(&mut self, max_digits: usize) -> Option<i64> {
        if self.take(b'.').is_none() {
            return Some(0);
        }
        let (digits, rest) = leading_digits(self.0);
        self.0 = rest;
        let nanos = (0..9).fold(0, |sum, at| sum * 10 + digits.get(at).map_or(0, |digit| i64::from(digit - b'0')));
        (1..=max_digits).contains(&digits.len()).then_some(nanos)
    }

    fn date(&mut self) -> Option<CivilDate> {
        let era = if self.take(b'-').is_some() { -1 } else { 1 };
        let year = era * self.number(1..=9)?;
        Some(CivilDate { year, month: self.number_after(b'-', 1..=2)?, day: self.number_after(b'-', 1..=2)? })
    }

    fn time(&mut self, width: RangeInclusive<usize>, max_fraction: usize) -> Option<TimeOfDay> {
        let hour = self.number(width.clone())?;
        let (minute, second) = (self.number_after(b':', width.clone())?, self.number_after(b':', width)?);
        Some(TimeOfDay { hour, minute, second, nano: self.fraction(max_fraction)? })
    }

    /// ISO 8601's time, whose seconds are optional.
    fn iso_time(&mut self, max_fraction: usize) -> Option<TimeOfDay> {
        match self.0.len() {
            5 => Some(TimeOfDay {
                hour: self.number(2..=2)?,
                minute: self.number_after(b':', 2..=2)?,
                ..TimeOfDay::default()
            }),
            _ => self.time(2..=2, max_fraction),
        }
    }

    fn end<T>(&self, value: T) -> Option<T> {
        self.0.is_empty().then_some(value)
    }
}

fn on_the_clock(time: &TimeOfDay) -> bool {
    time.hour < 24 && time.minute < 60 && time.second < 60
}

/// A date in a file or a literal: `yyyy-m-d`. Whatever follows a space is ignored.
pub fn parse_date(text: &[u8]) -> Option<i64> {
    let mut cursor = Cursor(trim(text));
    let days = cursor.date()?.to_days();
    (matches!(cursor.0, [] | [b' ', ..]) && i32::try_from(days).is_ok()).then_some(days)
}

/// A timestamp in a file or a literal: `yyyy-m-d h:m:s[.f]`, or ISO 8601 without a zone. A date alone is not one.
pub fn parse_timestamp(text: &[u8]) -> Option<i128> {
    timestamp(text, 9)
}

fn timestamp(text: &[u8], max_fraction: usize) -> Option<i128> {
    let mut cursor = Cursor(trim(text));
    let date = cursor.date()?;
    let time = if cursor.take(b' ').is_some() {
        cursor.time(1..=2, max_fraction)?
    } else {
        cursor.take(b'T').filter(|()| CivilDate::from_days(date.to_days()) == date)?;
        cursor.iso_time(max_fraction).filter(on_the_clock)?
    };
    cursor.end(join_timestamp(date.to_days(), time))
}

/// After a timestamp, an offset's hours may be one digit.
fn zone(text: &[u8]) -> Option<Zone> {
    let name = str::from_utf8(text).ok()?;
    match text {
        [.., b'+' | b'-', b'0'..=b'9', b':', b'0'..=b'9', b'0'..=b'9'] => {
            let (before, hours_on) = name.split_at(name.len() - "h:mm".len());
            Zone::named(&format!("{before}0{hours_on}"))
        }
        _ => Zone::named(name),
    }
}

/// `yyyy-mm-dd [hh:mm:ss[.f]] [zone]`, as a wall-clock time and the zone that it names.
fn zoned(text: &[u8]) -> Option<(i128, Option<Zone>)> {
    let mut cursor = Cursor(text);
    let (year, month) =
        (cursor.number(4..=4)?, cursor.number_after(b'-', 2..=2).filter(|month| (1..=12).contains(month))?);
    let day = cursor.number_after(b'-', 2..=2).filter(|day| (1..=31).contains(day))?.min(days_in_month(year, month));
    let time = match cursor.0 {
        [b' ', b'0'..=b'9', ..] => {
            cursor.take(b' ').and_then(|()| cursor.time(2..=2, usize::MAX)).filter(on_the_clock)?
        }
        _ => TimeOfDay::default(),
    };
    cursor.take(b' ');
    let zone = if cursor.0.is_empty() { None } else { Some(zone(cursor.0)?) };
    Some((join_timestamp(CivilDate { year, month, day }.to_days(), time), zone))
}

/// A `timestamp with local time zone`, which is in `default_zone` unless it names one.
pub fn parse_instant(text: &[u8], default_zone: &Zone) -> Option<i128> {
    let (local, zone) = zoned(text)?;
    Some(zone.as_ref().unwrap_or(default_zone).to_instant(local))
}

/// `CAST(text AS timestamp)`. It also takes a date alone, and drops a zone.
pub fn cast_timestamp(text: &[u8]) -> Option<i128> {
    let with_zone = || Some(trim(text)).filter(|text| text.len() > "yyyy-mm-dd".len()).and_then(zoned);
    timestamp(text, usize::MAX)
        .or_else(|| Some(with_zone()?.0))
        .or_else(|| Some(i128::from(parse_date(text)?) * NANOS_PER_DAY))
}

/// `CAST(text AS date)`. It also takes an ISO 8601 timestamp.
pub fn cast_date(text: &[u8]) -> Option<i64> {
    parse_date(text).or_else(|| Some(split_timestamp(cast_timestamp(text)?).0))
}

/// `[-]years-months`, in months.
pub fn parse_year_month(text: &[u8]) -> Option<i64> {
    let (negative, text) = sign(trim(text));
    let mut cursor = Cursor(text);
    let months = cursor.number(1..=10)? * 12 + cursor.number_after(b'-', 1..=10).filter(|&months| months < 12)?;
    cursor.end(if negative { -months } else { months }).filter(|&months| i32::try_from(months).is_ok())
}

/// `[-]days h:m:s[.f]`, in nanoseconds.
pub fn parse_day_time(text: &[u8]) -> Option<i128> {
    let (negative, text) = sign(trim(text));
    let mut cursor = Cursor(text);
    let days = cursor.number(1..=10).filter(|&days| i32::try_from(days).is_ok())?;
    cursor.take(b' ')?;
    let nanos = join_timestamp(days, cursor.time(1..=10, 9).filter(on_the_clock)?);
    cursor.end(if negative { -nanos } else { nanos })
}
