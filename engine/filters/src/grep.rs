//! `grep`.

use skep_error::Result;

use crate::posix_regex::{Syntax, compile, translate};
use crate::{Filter, Input, Options, lines_of, misuse, put_line};

pub(crate) fn grep(arguments: &[String]) -> Result<Filter> {
    let mut options = Options::parse("E F P i v c n w x o q l h H a e: m: A: B: C: color?", arguments)?;
    let syntaxes = [("E", Syntax::Extended), ("F", Syntax::Fixed), ("P", Syntax::Perl)];
    let syntax = syntaxes.iter().find(|(flag, _)| options.has(flag)).map_or(Syntax::Basic, |(_, syntax)| *syntax);
    let sources: Vec<_> = options.values_or_operand("e").iter().map(|source| translate(source, syntax)).collect();
    let java = match sources.join("|") {
        _ if sources.is_empty() => return Err(misuse("give a pattern: grep [OPTION]... PATTERN [FILE]...")),
        any if options.has("x") => format!("^(?:{any})$"),
        any if options.has("w") => format!(r"(?<!\w)(?:{any})(?!\w)"),
        any => any,
    };
    let mut pattern = compile(&java, options.has("i"))?;
    let (limit, around) = (options.count("m")?.unwrap_or(usize::MAX), options.count("C")?);
    let (before, after) = (options.count("B")?.or(around).unwrap_or(0), options.count("A")?.or(around).unwrap_or(0));
    let [inverts, numbers, parts] = ["v", "n", "o"].map(|flag| options.has(flag));

    Filter::new(options.operands.clone(), move |inputs, out| {
        let (shows_names, mut status) = (options.has("H") || inputs.len() > 1 && !options.has("h"), 1);
        for Input { name, bytes } in inputs {
            let (name, lines) = (name.unwrap_or("(standard input)"), lines_of(bytes).collect::<Vec<_>>());
            let mut chosen = Vec::new();
            for (index, line) in lines.iter().enumerate() {
                if chosen.len() < limit && pattern.is_match(&String::from_utf8_lossy(line))? != inverts {
                    chosen.push(index);
                    status = 0;
                }
            }
            let label = |mark: char| if shows_names { format!("{name}{mark}") } else { String::new() };
            if options.has("q") || options.has("l") && chosen.is_empty() {
                continue;
            }
            if options.has("l") || options.has("c") {
                let summary = if options.has("l") { name.into() } else { format!("{}{}", label(':'), chosen.len()) };
                put_line(summary.as_bytes(), out);
                continue;
            }
            let mut next = 0;
            for &index in &chosen {
                let first = index.saturating_sub(before).max(next);
                if first > next && next > 0 && before.max(after) > 0 {
                    put_line(b"--", out);
                }
                next = lines.len().min(index.saturating_add(after).saturating_add(1));
                for (shown, line) in (first..).zip(&lines[first..next]) {
                    crate::checkpoint(out)?;
                    let mark = if chosen.binary_search(&shown).is_ok() { ':' } else { '-' };
                    let prefix = if numbers { format!("{}{}{mark}", label(mark), shown + 1) } else { label(mark) };
                    if !parts {
                        out.extend(prefix.bytes());
                        put_line(line, out);
                        continue;
                    }
                    let (text, mut from) = (String::from_utf8_lossy(line), 0);
                    while let Some(found) = pattern.find(&text, &mut from)? {
                        if !found.is_empty() {
                            crate::checkpoint(out)?;
                            put_line(format!("{prefix}{}", &text[found]).as_bytes(), out);
                        }
                    }
                }
            }
        }
        Ok(status)
    })
}
