//! `cat`, `head`, `tail`, `wc` and `uniq`.

use skep_error::Result;

use crate::{Filter, Input, Options, all_lines, misuse, put_line};

pub(crate) fn cat(arguments: &[String]) -> Result<Filter> {
    let options = Options::parse("n A v E T", arguments)?;
    let numbers = options.has("n");
    let [controls, ends, tabs] = ["v", "E", "T"].map(|flag| options.has(flag) || options.has("A"));
    Filter::new(options.operands, move |inputs, out| {
        if !(numbers || controls || ends || tabs) {
            inputs.iter().for_each(|input| out.extend_from_slice(input.bytes));
            return Ok(0);
        }
        let lines = inputs.iter().flat_map(|input| input.bytes.split_inclusive(|&byte| byte == b'\n'));
        for (index, line) in lines.enumerate() {
            crate::checkpoint(out)?;
            if numbers {
                out.extend(format!("{:6}\t", index + 1).bytes());
            }
            for &byte in line {
                match byte {
                    b'\n' if ends => out.extend(b"$\n"),
                    b'\t' if tabs => out.extend(b"^I"),
                    _ if controls && !matches!(byte, b'\n' | b'\t') => show_control(byte, out),
                    _ => out.push(byte),
                }
            }
        }
        Ok(0)
    })
}

fn show_control(byte: u8, out: &mut Vec<u8>) {
    if !byte.is_ascii() {
        out.extend(b"M-");
    }
    match byte & 0x7f {
        control if control.is_ascii_control() => out.extend([b'^', control ^ 0x40]),
        plain => out.push(plain),
    }
}

pub(crate) fn head(arguments: &[String]) -> Result<Filter> {
    one_end(arguments, |sign, count, total| 0..if sign == "-" { total.saturating_sub(count) } else { count.min(total) })
}

pub(crate) fn tail(arguments: &[String]) -> Result<Filter> {
    one_end(arguments, |sign, count, total| match sign {
        "+" => count.saturating_sub(1).min(total)..total,
        _ => total.saturating_sub(count)..total,
    })
}

/// `choose` gets the count's sign, the count, and how many lines or bytes there are.
fn one_end(arguments: &[String], choose: fn(&str, usize, usize) -> std::ops::Range<usize>) -> Result<Filter> {
    let mut arguments = arguments.to_vec();
    for index in 0..arguments.len() {
        let is_value = index > 0 && matches!(arguments[index - 1].as_str(), "-n" | "-c");
        if !is_value && arguments[index].strip_prefix('-').is_some_and(|count| count.parse::<u64>().is_ok()) {
            arguments[index].insert(1, 'n');
        }
    }
    let options = Options::parse("n,lines: c,bytes: q", &arguments)?;
    let (in_bytes, is_quiet) = (options.has("c"), options.has("q"));
    let written = options.value("c").or(options.value("n")).unwrap_or("10".into());
    let digits = written.trim_start_matches(['+', '-']);
    let count: usize = digits.parse().map_err(|_| misuse(format!("invalid number of lines: '{written}'")))?;
    let sign = written[..written.len() - digits.len()].to_owned();
    Filter::new(options.operands, move |inputs, out| {
        for (index, Input { name, bytes }) in inputs.iter().enumerate() {
            if inputs.len() > 1 && !is_quiet {
                let gap = if index > 0 { "\n" } else { "" };
                out.extend(format!("{gap}==> {} <==\n", name.unwrap_or("standard input")).bytes());
            }
            if in_bytes {
                out.extend_from_slice(&bytes[choose(&sign, count, bytes.len())]);
                continue;
            }
            let lines = bytes.split_inclusive(|&byte| byte == b'\n');
            let range = choose(&sign, count, lines.clone().count());
            lines.take(range.end).skip(range.start).for_each(|line| out.extend_from_slice(line));
        }
        Ok(0)
    })
}

pub(crate) fn wc(arguments: &[String]) -> Result<Filter> {
    let options = Options::parse("l,lines w,words m,chars c,bytes", arguments)?;
    let mut flags: Vec<_> = ["l", "w", "m", "c"].into_iter().filter(|flag| options.has(flag)).collect();
    if flags.is_empty() {
        flags = vec!["l", "w", "c"];
    }
    let measure = |flag: &str, bytes: &[u8]| match flag {
        "l" => bytes.iter().filter(|&&byte| byte == b'\n').count(),
        "w" => bytes.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count(),
        "m" => bytes.utf8_chunks().map(|chunk| chunk.valid().chars().count()).sum(),
        _ => bytes.len(),
    };
    Filter::new(options.operands, move |inputs, out| {
        let width = match inputs {
            [_] if flags.len() == 1 => 1,
            _ if inputs.iter().any(|input| input.name.is_none()) => 7,
            _ => inputs.iter().map(|input| input.bytes.len()).sum::<usize>().to_string().len(),
        };
        let mut print = |counts: &[usize], name: Option<&str>| {
            let cells = counts.iter().map(|count| format!("{count:width$}")).chain(name.map(String::from));
            put_line(cells.collect::<Vec<_>>().join(" ").as_bytes(), out);
        };
        let mut totals = vec![0; flags.len()];
        for input in inputs {
            let counts: Vec<_> = flags.iter().map(|flag| measure(flag, input.bytes)).collect();
            totals.iter_mut().zip(&counts).for_each(|(total, count)| *total += count);
            print(&counts, input.name);
        }
        if inputs.len() > 1 {
            print(&totals, Some("total"));
        }
        Ok(0)
    })
}

pub(crate) fn uniq(arguments: &[String]) -> Result<Filter> {
    let options = Options::parse("c,count d u i", arguments)?;
    if options.operands.len() > 1 {
        return Err(misuse("give one file, and use > for the output"));
    }
    let [counts, repeated, single, folds] = ["c", "d", "u", "i"].map(|flag| options.has(flag));
    Filter::new(options.operands, move |inputs, out| {
        let lines: Vec<_> = all_lines(inputs).collect();
        for run in lines.chunk_by(|a, b| if folds { a.eq_ignore_ascii_case(b) } else { a == b }) {
            if repeated && run.len() == 1 || single && run.len() > 1 {
                continue;
            }
            if counts {
                out.extend(format!("{:7} ", run.len()).bytes());
            }
            put_line(run[0], out);
        }
        Ok(0)
    })
}
