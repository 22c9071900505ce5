//! Counts, sizes and times, as people read them.

use yew::AttrValue;

use crate::env::Env;

pub fn count(number: impl Into<u64>) -> String {
    let digits = number.into().to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// In powers of 1024, as Hadoop counts.
pub fn size(bytes: u64) -> String {
    let Some(power) = (1..=3).rev().find(|power| bytes >> (10 * power) > 0) else { return format!("{bytes} B") };
    let tenths = (bytes * 10 + (1 << (10 * power - 1))) >> (10 * power);
    format!("{}.{} {}", tenths / 10, tenths % 10, ["KB", "MB", "GB"][power - 1])
}

pub fn duration(milliseconds: f64) -> String {
    match (milliseconds * 10.0).round() as u64 {
        tenths @ ..100 => format!("{}.{} ms", tenths / 10, tenths % 10),
        tenths @ ..10_000 => format!("{} ms", tenths / 10),
        tenths => format!("{}.{:02} s", tenths / 10_000, tenths % 10_000 / 100),
    }
}

/// `part` of `whole` as a CSS length.
pub fn percent(part: f64, whole: f64) -> String {
    let hundredths = (part / whole * 10_000.0).clamp(0.0, 10_000.0) as u32;
    format!("{}.{:02}%", hundredths / 100, hundredths % 100)
}

/// A count with its noun. Chinese nouns bring their measure word.
pub fn counted(env: &Env, number: u64, english: &str, chinese: &str) -> AttrValue {
    let (ending, number) = (if number == 1 { "" } else { "s" }, count(number));
    t!(env, "{number} {english}{ending}", "{number} {chinese}")
}

pub fn rows(env: &Env, number: impl Into<u64>) -> AttrValue {
    counted(env, number.into(), "row", "行")
}

/// The start of a statement, on one line.
pub fn gist(statement: &str) -> String {
    const LENGTH: usize = 90;
    let lines = statement.lines().filter(|line| !line.trim_start().starts_with("--"));
    let mut characters = lines.flat_map(str::split_whitespace).flat_map(|word| [' '].into_iter().chain(word.chars()));
    let gist: String = characters.by_ref().skip(1).take(LENGTH).collect();
    if characters.next().is_some() { gist + "…" } else { gist }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_rounded_and_grouped() {
        assert_eq!([count(0u32), count(999u32), count(1_234_567u32)], ["0", "999", "1,234,567"]);
        assert_eq!([size(1023), size(1024), size(77_594_624)], ["1023 B", "1.0 KB", "74.0 MB"]);
        assert_eq!([duration(0.42), duration(41.7), duration(1_050.0)], ["0.4 ms", "41 ms", "1.05 s"]);
        assert_eq!([percent(1.0, 3.0), percent(0.0, 0.0)], ["33.33%", "0.00%"]);
    }

    #[test]
    fn a_gist_drops_comments_and_layout() {
        assert_eq!(gist("-- why\nSELECT a,\n    b"), "SELECT a, b");
    }
}
