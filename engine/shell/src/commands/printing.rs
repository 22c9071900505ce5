//! Commands that only compute a text: `echo`, `printf`, `seq`, `basename` and `dirname`.

use std::fmt::Write;

use skep_filters::unescape;

use crate::interpreter::{Flow, check_size, failed};

const MAX_SEQUENCE: i128 = 10_000_000;
const MAX_WIDTH: usize = 10_000;

pub(super) fn echo(arguments: &[String]) -> Vec<u8> {
    let is_flag =
        |word: &&String| word.len() > 1 && word.starts_with('-') && word[1..].chars().all(|flag| "neE".contains(flag));
    let (flags, words) = arguments.split_at(arguments.iter().take_while(is_flag).count());
    let (flags, text) = (flags.concat(), words.join(" "));
    let mut bytes = if flags.rfind('e') > flags.rfind('E') { unescape(&text, true) } else { text.into_bytes() };
    bytes.extend((!flags.contains('n')).then_some(b'\n'));
    bytes
}

/// The format is used again for as long as values are left.
pub(super) fn printf(arguments: &[String]) -> Flow<Vec<u8>> {
    let (format, values) = arguments.split_first().ok_or_else(|| failed("usage: printf format [arguments]"))?;
    let (mut out, mut values) = (Vec::new(), values.iter());
    loop {
        let (mut rest, left) = (format.as_str(), values.len());
        while let Some((plain, after)) = rest.split_once('%') {
            out.extend(unescape(plain, false));
            let (modifiers, after) =
                after.split_at(after.find(|letter| !"-0123456789.".contains(letter)).unwrap_or(after.len()));
            let conversion = after.chars().next().ok_or_else(|| failed("`%': missing format character"))?;
            let value = if conversion == '%' { "%" } else { values.next().map_or("", String::as_str) };
            out.extend(convert(modifiers, conversion, value)?);
            check_size(out.len())?;
            rest = &after[conversion.len_utf8()..];
        }
        out.extend(unescape(rest, false));
        if values.len() == 0 || values.len() == left {
            return Ok(out);
        }
    }
}

fn convert(modifiers: &str, conversion: char, value: &str) -> Flow<Vec<u8>> {
    let digits = modifiers.trim_start_matches('-');
    let (width, precision) =
        digits.split_once('.').map_or((digits, None), |(width, precision)| (width, Some(precision)));
    let size = |text: &str| text.parse().unwrap_or(0).min(MAX_WIDTH);
    let (zeros, width, precision) =
        (if modifiers.starts_with('0') { size(width) } else { 0 }, size(width), precision.map(size));
    let (number, invalid) = (if value.is_empty() { "0" } else { value }, || failed(format!("{value}: invalid number")));
    let text = match conversion {
        's' | '%' => value.chars().take(precision.unwrap_or(usize::MAX)).collect(),
        'b' => return Ok(unescape(value, true)),
        'd' | 'i' => format!("{:0zeros$}", number.parse::<i64>().map_err(|_| invalid())?),
        'x' => format!("{:0zeros$x}", number.parse::<i64>().map_err(|_| invalid())?),
        'f' => format!("{:0zeros$.*}", precision.unwrap_or(6), number.parse::<f64>().map_err(|_| invalid())?),
        _ => return Err(failed(format!("`{conversion}': invalid format character"))),
    };
    Ok(if modifiers.starts_with('-') { format!("{text:width$}") } else { format!("{text:>width$}") }.into_bytes())
}

pub(super) fn seq(arguments: &[String]) -> Flow<String> {
    let (pads, words) =
        (arguments.first().is_some_and(|first| first == "-w"), arguments.iter().filter(|word| *word != "-w"));
    let parse =
        |word: &String| word.parse::<i64>().map(i128::from).map_err(|_| failed(format!("invalid integer: '{word}'")));
    let (first, step, last) = match *words.clone().map(parse).collect::<Flow<Vec<_>>>()?.as_slice() {
        [last] => (1, 1, last),
        [first, last] => (first, 1, last),
        [first, step, last] if step != 0 => (first, step, last),
        _ => return Err(failed("usage: seq [-w] [FIRST [STEP]] LAST")),
    };
    let count = (last - first + step) / step;
    if count > MAX_SEQUENCE {
        return Err(failed(format!("at most {MAX_SEQUENCE} numbers")));
    }
    let width = words.map(String::len).filter(|_| pads).max().unwrap_or(0).min(MAX_WIDTH);
    check_size((count.max(0) as usize).saturating_mul(width))?;
    let mut out = String::new();
    for index in 0..count {
        skep_java::interrupt::check()?;
        writeln!(out, "{:0width$}", (first + index * step) as i64).ok();
    }
    Ok(out)
}

pub(super) fn path_part(command: &str, arguments: &[String]) -> Flow<String> {
    let typed = arguments.first().ok_or_else(|| failed("missing operand"))?;
    let path = typed.trim_end_matches('/');
    let (folder, name) = path.rsplit_once('/').unwrap_or((if path.is_empty() { typed } else { "." }, path));
    let part = match (command, arguments.get(1)) {
        ("dirname", _) => folder.trim_end_matches('/'),
        (_, Some(suffix)) => name.strip_suffix(suffix).filter(|stem| !stem.is_empty()).unwrap_or(name),
        (_, None) => name,
    };
    Ok(if part.is_empty() && typed.starts_with('/') { "/" } else { part }.into())
}
