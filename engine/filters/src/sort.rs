//! `sort`.

use std::cmp::Ordering;

use skep_error::Result;

use crate::{Filter, Options, all_lines, misuse, put_line};

#[derive(Clone, Copy)]
struct Key {
    /// Fields, numbered from 1.
    first: usize,
    last: usize,
    numeric: bool,
    reversed: bool,
    folded: bool,
}

pub(crate) fn sort(arguments: &[String]) -> Result<Filter> {
    let options = Options::parse("n,numeric-sort g r,reverse f u,unique s t: k,key:", arguments)?;
    let numeric = options.has("n") || options.has("g");
    let whole = Key { first: 1, last: usize::MAX, numeric, reversed: options.has("r"), folded: options.has("f") };
    let key =
        |text: &String| Key::parse(text, whole).ok_or_else(|| misuse(format!("invalid field specification '{text}'")));
    let mut keys = options.values("k").iter().map(key).collect::<Result<Vec<_>>>()?;
    if keys.is_empty() {
        keys.push(whole);
    }
    let separator = match options.value("t").as_deref().map(str::as_bytes) {
        None => None,
        Some(&[separator]) => Some(separator),
        Some(_) => return Err(misuse("multi-character tab; for a tab, write -t $'\\t'")),
    };
    let unique = options.has("u");
    let last_resort = (!unique && !options.has("s")).then_some(Key { numeric: false, folded: false, ..whole });
    Filter::new(options.operands, move |inputs, out| {
        let compare = |a: &[u8], b: &[u8]| {
            let mut orders = keys.iter().chain(&last_resort).map(|key| key.compare(a, b, separator));
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        };
        let mut lines = merge_sorted(all_lines(inputs).collect(), &compare)?;
        if unique {
            lines.dedup_by(|a, b| compare(a, b).is_eq());
        }
        lines.iter().for_each(|line| put_line(line, out));
        Ok(0)
    })
}

/// Stable. The standard library's sorts cannot be stopped part way.
fn merge_sorted<'a>(mut lines: Vec<&'a [u8]>, compare: &dyn Fn(&[u8], &[u8]) -> Ordering) -> Result<Vec<&'a [u8]>> {
    let (mut merged, mut width) = (Vec::with_capacity(lines.len()), 1);
    while width < lines.len() {
        for pair in lines.chunks(2 * width) {
            let (mut left, mut right) = pair.split_at(width.min(pair.len()));
            while let ([first, ..], [second, ..]) = (left, right) {
                skep_java::interrupt::check()?;
                let next = if compare(second, first).is_lt() { &mut right } else { &mut left };
                merged.extend(next.split_off_first());
            }
            merged.extend(left.iter().chain(right));
        }
        std::mem::swap(&mut lines, &mut merged);
        merged.clear();
        width *= 2;
    }
    Ok(lines)
}

impl Key {
    /// `2`, `2,2` or `3nr`. A key with no letters has those of `whole`.
    fn parse(text: &str, whole: Key) -> Option<Self> {
        let fields = text.replace(['n', 'g', 'r', 'f'], "");
        let (first, last) = match fields.split_once(',') {
            Some((first, last)) => (first.parse().ok()?, last.parse().ok()?),
            None => (fields.parse().ok()?, usize::MAX),
        };
        let own = Key {
            numeric: text.contains(['n', 'g']),
            reversed: text.contains('r'),
            folded: text.contains('f'),
            ..whole
        };
        (first > 0).then_some(Key { first, last, ..if fields == text { whole } else { own } })
    }

    /// With no separator, a field begins with the blanks before it.
    fn of<'a>(&self, line: &'a [u8], separator: Option<u8>) -> &'a [u8] {
        let is_blank = |byte: u8| matches!(byte, b' ' | b'\t');
        let ends_field = |at: &usize| match separator {
            Some(separator) => line[*at] == separator,
            None => is_blank(line[*at]) && *at > 0 && !is_blank(line[at - 1]),
        };
        let end_of =
            |field: usize| (0..line.len()).filter(ends_field).nth(field.saturating_sub(1)).unwrap_or(line.len());
        let start = if self.first == 1 { 0 } else { end_of(self.first - 1) + usize::from(separator.is_some()) };
        line.get(start..if self.last == usize::MAX { line.len() } else { end_of(self.last) }).unwrap_or_default()
    }

    fn compare(&self, a: &[u8], b: &[u8], separator: Option<u8>) -> Ordering {
        let (a, b) = (self.of(a, separator), self.of(b, separator));
        let order = match self {
            Key { numeric: true, .. } => leading_number(a).total_cmp(&leading_number(b)),
            Key { folded: true, .. } => a.iter().map(u8::to_ascii_uppercase).cmp(b.iter().map(u8::to_ascii_uppercase)),
            _ => a.cmp(b),
        };
        if self.reversed { order.reverse() } else { order }
    }
}

fn leading_number(text: &[u8]) -> f64 {
    let text = text.trim_ascii_start();
    let mut has_point = false;
    let belongs = |(at, byte): &(usize, &u8)| match byte {
        b'-' => *at == 0,
        b'.' => !std::mem::replace(&mut has_point, true),
        _ => byte.is_ascii_digit(),
    };
    let length = text.iter().enumerate().take_while(belongs).count();
    str::from_utf8(&text[..length]).ok().and_then(|number| number.parse().ok()).unwrap_or(0.0) + 0.0
}
