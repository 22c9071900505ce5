//! `date`, with the forms of GNU's `-d` that load scripts use.

use jiff::civil::{Date, Time};
use jiff::{Span, Timestamp, Zoned};
use skep_filters::Options;
use skep_types::temporal::Zone;

use crate::interpreter::{Flow, Interpreter, failed};

impl Interpreter<'_, '_> {
    pub fn zone(&self) -> Zone {
        self.state.get("TZ").and_then(Zone::named).unwrap_or_else(|| self.session.client.zone())
    }

    fn now_millis(&self) -> i64 {
        self.session.host().clock.now_millis() as i64
    }

    pub fn format_time(&self, millis: i64, format: &str) -> String {
        jiff::fmt::strtime::format(format, &zoned(millis, &self.zone())).unwrap_or_default()
    }

    /// The present, as `hive.log` writes it.
    pub fn timestamp(&self) -> String {
        self.format_time(self.now_millis(), "%FT%T,%3f")
    }

    pub(super) fn date(&mut self, arguments: &[String]) -> Flow {
        let options = Options::parse("d,date: u,utc I", arguments)?;
        let now = zoned(self.now_millis(), &if options.has("u") { Zone::utc() } else { self.zone() });
        let time = match options.value("d") {
            Some(text) => read(&text, now).ok_or_else(|| failed(format!("invalid date '{text}'")))?,
            None => now,
        };
        let format = match options.operands.as_slice() {
            [] if options.has("I") => "%F",
            [] => "%a %b %e %T %Z %Y",
            [format] => format
                .strip_prefix('+')
                .ok_or_else(|| failed(format!("invalid date '{format}' (a format begins with +)")))?,
            [_, extra, ..] => return Err(failed(format!("extra operand '{extra}'"))),
        };
        let text =
            jiff::fmt::strtime::format(format, &time).map_err(|_| failed(format!("invalid format '{format}'")))?;
        self.say(&text)
    }
}

fn zoned(millis: i64, zone: &Zone) -> Zoned {
    Timestamp::from_millisecond(millis).unwrap_or_default().to_zoned(zone.rules().clone())
}

/// `@seconds`, or any of a date, a time of day and steps such as `-1 day`, `2 months ago` or `yesterday`.
fn read(text: &str, now: Zoned) -> Option<Zoned> {
    if let Some(seconds) = text.strip_prefix('@') {
        return Some(Timestamp::from_second(seconds.parse().ok()?).ok()?.to_zoned(now.time_zone().clone()));
    }
    let text = spaced(&text.to_ascii_lowercase());
    let mut words = text.split_whitespace().peekable();
    let (mut date, mut time, mut months, mut days, mut seconds) = (None, None, 0_i64, 0_i64, 0_i64);
    while let Some(word) = words.next() {
        let is_count = words.peek().is_some_and(|next| unit(next).is_some());
        let (count, step) = match word {
            "now" | "today" => continue,
            "yesterday" => (-1, "day"),
            "tomorrow" => (1, "day"),
            "last" => (-1, words.next()?),
            "next" => (1, words.next()?),
            "-" | "+" => (format!("{word}{}", words.next()?).parse().ok()?, words.next()?),
            _ if unit(word).is_some() => (1, word),
            _ if is_count && word.len() < 8 && word.parse::<i32>().is_ok() => {
                (word.parse::<i32>().ok()?, words.next()?)
            }
            _ if word.contains(':') => {
                time = Some(time_of_day(word)?);
                continue;
            }
            _ => {
                date = Some(calendar_date(word)?);
                continue;
            }
        };
        let count = i64::from(count) * if words.next_if_eq(&"ago").is_some() { -1 } else { 1 };
        let [in_months, in_days, in_seconds] = unit(step)?.map(|size| size * count);
        (months, days, seconds) =
            (months.checked_add(in_months)?, days.checked_add(in_days)?, seconds.checked_add(in_seconds)?);
    }
    let time = time.unwrap_or(if date.is_some() || text.trim().is_empty() { Time::midnight() } else { now.time() });
    let date = date.unwrap_or(now.date());
    // As in GNU's date, a month after 31 January runs on into March.
    let month = date.first_of_month().checked_add(Span::new().try_months(months).ok()?).ok()?;
    let date = month.checked_add(Span::new().try_days(days.checked_add(i64::from(date.day()) - 1)?).ok()?).ok()?;
    date.to_datetime(time)
        .to_zoned(now.time_zone().clone())
        .ok()?
        .checked_add(Span::new().try_seconds(seconds).ok()?)
        .ok()
}

/// Parts `-1day` into two words.
fn spaced(text: &str) -> String {
    let mut out = String::new();
    for letter in text.chars() {
        if letter.is_ascii_alphabetic() && out.ends_with(|last: char| last.is_ascii_digit()) {
            out.push(' ');
        }
        out.push(letter);
    }
    out
}

/// Its size in months, days and seconds.
fn unit(word: &str) -> Option<[i64; 3]> {
    Some(match word.strip_suffix('s').unwrap_or(word) {
        "year" => [12, 0, 0],
        "month" => [1, 0, 0],
        "week" => [0, 7, 0],
        "day" => [0, 1, 0],
        "hour" => [0, 0, 3600],
        "minute" | "min" => [0, 0, 60],
        "second" | "sec" => [0, 0, 1],
        _ => return None,
    })
}

/// `2024-06-01`, `2024/6/1` or `20240601`.
fn calendar_date(word: &str) -> Option<Date> {
    let parts = match word.split(['-', '/']).collect::<Vec<_>>()[..] {
        [year, month, day] => [year, month, day],
        _ if word.len() == 8 => [word.get(..4)?, word.get(4..6)?, word.get(6..)?],
        _ => return None,
    };
    Date::new(parts[0].parse().ok()?, parts[1].parse().ok()?, parts[2].parse().ok()?).ok()
}

fn time_of_day(word: &str) -> Option<Time> {
    let mut parts = word.splitn(3, ':').map(|part| part.parse().ok());
    Time::new(parts.next()??, parts.next()??, parts.next().unwrap_or(Some(0))?, 0).ok()
}
