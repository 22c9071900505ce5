//! `cut` and `tr`.

use std::ops::RangeInclusive;

use skep_error::Result;

use crate::{Filter, Options, all_lines, misuse, put_line, unescape};

pub(crate) fn cut(arguments: &[String]) -> Result<Filter> {
    let options = Options::parse("d,delimiter: f,fields: c,characters: b,bytes: s complement", arguments)?;
    let unit = ["f", "c", "b"].into_iter().find(|unit| options.has(unit));
    let unit = unit.ok_or_else(|| misuse("you must specify a list of bytes, characters, or fields"))?;
    let list = options.value(unit).unwrap_or_default();
    let ranges = list.split(',').map(positions).collect::<Option<Vec<_>>>();
    let ranges = ranges.ok_or_else(|| misuse(format!("invalid list '{list}': positions are numbered from 1")))?;
    let delimiter = match options.value("d").unwrap_or("\t".into()).as_bytes() {
        &[delimiter] => delimiter,
        _ => return Err(misuse("the delimiter must be a single character")),
    };
    let (only_delimited, complement) = (options.has("s"), options.has("complement"));
    let is_kept =
        move |(index, _): &(usize, &[u8])| ranges.iter().any(|range| range.contains(&(index + 1))) != complement;
    Filter::new(options.operands, move |inputs, out| {
        for line in all_lines(inputs) {
            crate::checkpoint(out)?;
            if unit != "f" {
                let pieces = line.chunk_by(|_, next| unit == "c" && next & 0xc0 == 0x80);
                pieces.enumerate().filter(&is_kept).for_each(|(_, piece)| out.extend_from_slice(piece));
                out.push(b'\n');
            } else if line.contains(&delimiter) {
                for (order, (_, field)) in
                    line.split(|&byte| byte == delimiter).enumerate().filter(&is_kept).enumerate()
                {
                    out.extend((order > 0).then_some(delimiter));
                    out.extend_from_slice(field);
                }
                out.push(b'\n');
            } else if !only_delimited {
                put_line(line, out);
            }
        }
        Ok(0)
    })
}

/// `3`, `2-4`, `-4` or `2-`.
fn positions(text: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let bound = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    Some(bound(first, 1)?..=bound(last, usize::MAX)?)
        .filter(|range| !text.is_empty() && *range.start() > 0 && !range.is_empty())
}

pub(crate) fn tr(arguments: &[String]) -> Result<Filter> {
    let options = Options::parse("d s", arguments)?;
    let (deletes, squeezes) = (options.has("d"), options.has("s"));
    let (from, to) = match options.operands.as_slice() {
        [from] if deletes || squeezes => (members(from), Vec::new()),
        [from, to] if !to.is_empty() => (members(from), members(to)),
        _ => return Err(misuse("give two sets of characters, or one with -d or -s")),
    };
    let mut table: [Option<u8>; 256] = std::array::from_fn(|byte| Some(byte as u8));
    for (index, &byte) in from.iter().enumerate() {
        table[usize::from(byte)] = (!deletes).then(|| *to.get(index).or(to.last()).unwrap_or(&byte));
    }
    let squeezed = if to.is_empty() { from } else { to };
    Filter::new(Vec::new(), move |inputs, out| {
        for byte in inputs.iter().flat_map(|input| input.bytes).filter_map(|&byte| table[usize::from(byte)]) {
            if !(squeezes && out.last() == Some(&byte) && squeezed.contains(&byte)) {
                out.push(byte);
            }
        }
        Ok(0)
    })
}

fn members(set: &str) -> Vec<u8> {
    let classes = [
        ("[:lower:]", "a-z"),
        ("[:upper:]", "A-Z"),
        ("[:digit:]", "0-9"),
        ("[:alpha:]", "A-Za-z"),
        ("[:alnum:]", "0-9A-Za-z"),
        ("[:blank:]", "\t "),
        ("[:space:]", "\t-\r "),
    ];
    let bytes = unescape(&classes.iter().fold(set.to_owned(), |set, (class, range)| set.replace(class, range)), false);
    let (mut members, mut rest) = (Vec::new(), bytes.as_slice());
    loop {
        let (range, after) = match rest {
            [first, b'-', last, after @ ..] => (*first..=*last, after),
            [only, after @ ..] => (*only..=*only, after),
            [] => return members,
        };
        members.extend(range);
        rest = after;
    }
}
