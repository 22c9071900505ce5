//! Text as Hive's Java code prints it.

use skep_java::calendar::civil_from_days;
use skep_java::hash::{sort_as_hash_map, string_hash};
use skep_metastore::Parameters;

pub fn join(parts: impl IntoIterator<Item = impl Into<String>>, separator: &str) -> String {
    parts.into_iter().map(Into::into).collect::<Vec<String>>().join(separator)
}

/// `[a, b]`
pub fn list(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    format!("[{}]", join(items, ", "))
}

/// `{a=1, b=2}`, in the order of a `HashMap` that Thrift has filled.
pub fn hash_map(parameters: &Parameters) -> String {
    let mut entries: Vec<_> = parameters.iter().collect();
    sort_as_hash_map(&mut entries, parameters.len() * 4 / 3 + 1, |(key, _)| string_hash(key));
    format!("{{{}}}", join(entries.iter().map(|(key, value)| format!("{key}={value}")), ", "))
}

/// `Date.toString` of a time in seconds.
pub fn date(seconds: i64) -> String {
    const WEEKDAYS: [&str; 7] = ["Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed"];
    const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let (days, time) = (seconds.div_euclid(86_400), seconds.rem_euclid(86_400));
    let (year, month, day) = civil_from_days(days);
    let (weekday, month) = (WEEKDAYS[days.rem_euclid(7) as usize], MONTHS[month as usize - 1]);
    format!("{weekday} {month} {day:02} {:02}:{:02}:{:02} UTC {year}", time / 3600, time / 60 % 60, time % 60)
}

/// Puts a backslash before each of `special`, and spells out the control characters that have a letter.
fn escape_with(text: &str, special: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match "\u{8}\t\n\u{c}\r".find(character) {
            Some(index) => escaped.extend(['\\', char::from(b"btnfr"[index])]),
            None if special.contains(character) => escaped.extend(['\\', character]),
            None => escaped.push(character),
        }
    }
    escaped
}

/// As inside a Java string, with other characters left as they are.
pub fn escape(text: &str) -> String {
    escape_with(text, "\"\\")
}

/// As inside a Java string of printable ASCII.
pub fn escape_to_ascii(text: &str) -> String {
    let unit = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ b' '..=0x7f) => char::from(byte).into(),
        _ => format!("\\u{unit:04X}"),
    };
    escape(text).encode_utf16().map(unit).collect()
}

/// A string literal of HiveQL.
pub fn quote(text: &str) -> String {
    format!("'{}'", escape_with(text, "';\\"))
}
