//! Dates and times as people write them.

use std::fmt::Write;

use skep_types::temporal::CivilDate;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

pub struct Moment<'a> {
    date: CivilDate,
    /// Hours, minutes, seconds and the fraction's digits.
    time: Option<(u32, u32, u32, &'a str)>,
}

/// `day_first` is needed only where both numbers before the year could be the month.
pub fn parse(cell: &str, day_first: Option<bool>) -> Option<Moment<'_>> {
    let (date, time) = match cell.find(':') {
        Some(colon) => {
            let date = cell[..colon].trim_end_matches(|letter: char| letter.is_ascii_digit());
            (date.strip_suffix('T').unwrap_or(date), Some(parse_time(&cell[date.len()..])?))
        }
        None => (cell, None),
    };
    let mut parts = date.split(['-', '/', '.', ' ', ',', '年', '月', '日']).filter(|part| !part.is_empty());
    let (first, second, third) = (parts.next()?, parts.next()?, parts.next().filter(|_| parts.next().is_none())?);
    let (year, month, day) = match (month_named(first), month_named(second)) {
        _ if first.len() == 4 && number(first).is_some() => {
            (first, month_named(second).or(number(second))?, number(third)?)
        }
        (Some(month), _) => (third, month, number(second)?),
        (_, Some(month)) => (third, month, number(first)?),
        // Dots are used only where the day comes first.
        _ => match (number(first)?, number(second)?, day_first.or(date.contains('.').then_some(true))) {
            (day, month, Some(true)) | (month, day, Some(false)) => (third, month, day),
            (day, month, None) => (third, month, Some(day).filter(|_| day == month)?),
        },
    };
    let date =
        CivilDate { year: number(year).filter(|_| year.len() == 4)?.into(), month: month.into(), day: day.into() };
    ((1..=12).contains(&month) && CivilDate::from_days(date.to_days()) == date).then_some(Moment { date, time })
}

fn parse_time(text: &str) -> Option<(u32, u32, u32, &str)> {
    let clock = text.trim_end_matches(|letter: char| !letter.is_ascii_digit());
    let (clock_face, fraction) = clock.split_once('.').unwrap_or((clock, ""));
    let mut parts = clock_face.splitn(3, ':').map(number);
    let (hour, minute, second) = (parts.next()??, parts.next()??, parts.next().unwrap_or(Some(0))?);
    let hour = match text[clock.len()..].trim().to_ascii_lowercase().as_str() {
        "" => hour,
        "am" if hour <= 12 => hour % 12,
        "pm" if hour <= 12 => hour % 12 + 12,
        _ => return None,
    };
    let is_valid = hour < 24 && minute < 60 && second < 60 && (fraction.is_empty() || number(fraction).is_some());
    is_valid.then_some((hour, minute, second, fraction))
}

fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| text.len() <= 9 && !text.starts_with('+'))
}

fn month_named(word: &str) -> Option<u32> {
    let begins =
        |name: &&str| word.len() >= 3 && name.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    MONTHS.iter().position(begins).map(|index| index as u32 + 1)
}

impl Moment<'_> {
    pub fn has_time(&self) -> bool {
        self.time.is_some_and(|time| time != (0, 0, 0, ""))
    }

    pub fn write(&self, with_time: bool, out: &mut String) {
        let (CivilDate { year, month, day }, (hour, minute, second, fraction)) =
            (self.date, self.time.unwrap_or_default());
        write!(out, "{year:04}-{month:02}-{day:02}").ok();
        if with_time {
            write!(out, " {hour:02}:{minute:02}:{second:02}{}{fraction}", if fraction.is_empty() { "" } else { "." })
                .ok();
        }
    }
}
