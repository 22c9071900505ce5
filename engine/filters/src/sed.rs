//! `sed`, with its commands `s`, `d`, `p` and `q`.

use std::borrow::Cow;

use skep_error::{Error, Result};
use skep_java::Pattern;

use crate::posix_regex::{Syntax, compile, translate};
use crate::{Filter, Options, all_lines, misuse, put_line, unescape};

/// No substitution may make a line longer.
const MAX_LINE_BYTES: usize = 64 << 20;

enum Address {
    Line(usize),
    Last,
    Matching(Box<Pattern>),
}

enum Action {
    Delete,
    Print,
    Quit,
    Substitute(Box<Substitution>),
}

struct Substitution {
    pattern: Pattern,
    /// Bytes, each run followed by a group of the match.
    replacement: Vec<(Vec<u8>, Option<usize>)>,
    /// Which match to replace, from 1; with `global`, the later ones too.
    occurrence: usize,
    global: bool,
    prints: bool,
}

struct Command {
    first: Option<Address>,
    last: Option<Address>,
    negated: bool,
    action: Action,
    in_range: bool,
}

pub(crate) fn sed(arguments: &[String]) -> Result<Filter> {
    let mut options = Options::parse("n,quiet E r i,in-place e,expression:", arguments)?;
    let syntax = if options.has("E") || options.has("r") { Syntax::Extended } else { Syntax::Basic };
    let scripts = options.values_or_operand("e");
    if scripts.is_empty() {
        return Err(misuse("give a script, such as 's/old/new/g'"));
    }
    let mut commands = Script { rest: &scripts.join("\n"), syntax }.commands()?;
    let (is_quiet, in_place) = (options.has("n"), options.has("i"));
    let filter = Filter::new(options.operands, move |inputs, out| {
        commands.iter_mut().for_each(|command| command.in_range = false);
        let mut lines = all_lines(inputs).zip(1..).peekable();
        while let Some((line, number)) = lines.next() {
            let (mut line, is_last) = (Cow::Borrowed(line), lines.peek().is_none());
            let (mut prints, mut quits) = (!is_quiet, false);
            for command in &mut commands {
                crate::checkpoint(out)?;
                if command.selects(&line, number, is_last)? == command.negated {
                    continue;
                }
                match &mut command.action {
                    Action::Print => put_line(&line, out),
                    Action::Substitute(substitution) => {
                        let Some(changed) = substitution.apply(&String::from_utf8_lossy(&line))? else { continue };
                        line = Cow::Owned(changed);
                        if substitution.prints {
                            put_line(&line, out);
                        }
                    }
                    ending => {
                        quits = matches!(ending, Action::Quit);
                        prints &= quits;
                        break;
                    }
                }
            }
            if prints {
                put_line(&line, out);
            }
            if quits {
                break;
            }
        }
        Ok(0)
    });
    Ok(Filter { in_place, ..filter? })
}

impl Address {
    fn matches(&mut self, line: &[u8], number: usize, is_last: bool) -> Result<bool> {
        match self {
            Self::Line(wanted) => Ok(number == *wanted),
            Self::Last => Ok(is_last),
            Self::Matching(pattern) => pattern.is_match(&String::from_utf8_lossy(line)),
        }
    }
}

impl Command {
    fn selects(&mut self, line: &[u8], number: usize, is_last: bool) -> Result<bool> {
        let Some(first) = &mut self.first else { return Ok(true) };
        let was_in_range = self.in_range;
        if !was_in_range && !first.matches(line, number, is_last)? {
            return Ok(false);
        }
        self.in_range = match &mut self.last {
            None => false,
            Some(Address::Line(last)) => number < *last,
            Some(last) => !was_in_range || !last.matches(line, number, is_last)?,
        };
        Ok(true)
    }
}

impl Substitution {
    /// `None` if nothing was replaced.
    fn apply(&mut self, line: &str) -> Result<Option<Vec<u8>>> {
        let (mut out, mut from, mut copied, mut count, mut last_end) = (Vec::new(), 0, 0, 0, None);
        while (self.global || count < self.occurrence)
            && let Some(found) = self.pattern.capture_next(line, &mut from)?
        {
            // Unlike Java, sed takes no empty match right after another match.
            if last_end.replace(found.end) == Some(found.end) {
                continue;
            }
            count += 1;
            if count < self.occurrence {
                continue;
            }
            out.extend(line[copied..found.start].bytes());
            for (bytes, group) in &self.replacement {
                out.extend(bytes);
                out.extend(group.and_then(|group| self.pattern.group(group)).map_or("", |range| &line[range]).bytes());
                if out.len() > MAX_LINE_BYTES {
                    return Err(misuse("a line would be longer than 64 MiB"));
                }
            }
            copied = found.end;
        }
        out.extend(line[copied..].bytes());
        Ok((count >= self.occurrence).then_some(out))
    }
}

struct Script<'a> {
    rest: &'a str,
    syntax: Syntax,
}

impl Script<'_> {
    fn commands(mut self) -> Result<Vec<Command>> {
        let mut commands = Vec::new();
        loop {
            self.rest = self.rest.trim_start_matches([' ', '\t', '\n', ';']);
            if self.rest.is_empty() {
                return Ok(commands);
            }
            let first = self.address()?;
            let last = if self.eat(',') { self.address()? } else { None };
            self.rest = self.rest.trim_start();
            let negated = self.eat('!');
            let action = match self.next() {
                Some('d') => Action::Delete,
                Some('p') => Action::Print,
                Some('q') => Action::Quit,
                Some('s') => Action::Substitute(Box::new(self.substitution()?)),
                Some(other) => {
                    return Err(misuse(format!("unknown command: `{other}' (Skep's sed has s, d, p and q)")));
                }
                None => return Err(misuse("missing command")),
            };
            if !self.rest.trim_start_matches(' ').chars().next().is_none_or(|next| matches!(next, ';' | '\n')) {
                return Err(misuse(format!("extra characters after command: `{}'", self.rest)));
            }
            commands.push(Command { first, last, negated, action, in_range: false });
        }
    }

    fn next(&mut self) -> Option<char> {
        let letter = self.rest.chars().next()?;
        self.rest = &self.rest[letter.len_utf8()..];
        Some(letter)
    }

    fn eat(&mut self, letter: char) -> bool {
        self.rest.starts_with(letter) && self.next().is_some()
    }

    fn number(&mut self) -> Option<usize> {
        let digits;
        (digits, self.rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        digits.parse().ok()
    }

    fn address(&mut self) -> Result<Option<Address>> {
        if self.eat('/') {
            let source = self.until('/')?;
            return Ok(Some(Address::Matching(Box::new(compile(&translate(&source, self.syntax), self.eat('I'))?))));
        }
        Ok(if self.eat('$') { Some(Address::Last) } else { self.number().map(Address::Line) })
    }

    fn until(&mut self, delimiter: char) -> Result<String> {
        let mut text = String::new();
        loop {
            match self.next().ok_or_else(unterminated)? {
                letter if letter == delimiter => return Ok(text),
                '\\' if self.eat(delimiter) => text.push(delimiter),
                '\\' => text.extend(['\\', self.next().ok_or_else(unterminated)?]),
                letter => text.push(letter),
            }
        }
    }

    fn substitution(&mut self) -> Result<Substitution> {
        let delimiter = self.next().ok_or_else(unterminated)?;
        let (source, template) = (self.until(delimiter)?, self.until(delimiter)?);
        let (mut occurrence, mut global, mut prints, mut ignores_case) = (1, false, false, false);
        loop {
            match self.number() {
                Some(number) => occurrence = number.max(1),
                None if self.eat('g') => global = true,
                None if self.eat('p') => prints = true,
                None if self.eat('i') || self.eat('I') => ignores_case = true,
                None => break,
            }
        }
        let (pattern, replacement) = (compile(&translate(&source, self.syntax), ignores_case)?, replacement(&template));
        if let Some(group) =
            replacement.iter().filter_map(|(_, group)| *group).find(|&group| group > pattern.group_count())
        {
            return Err(misuse(format!("invalid reference \\{group} on `s' command's RHS")));
        }
        Ok(Substitution { pattern, replacement, occurrence, global, prints })
    }
}

fn unterminated() -> Error {
    misuse("unterminated `s' command or address")
}

fn replacement(template: &str) -> Vec<(Vec<u8>, Option<usize>)> {
    let (mut pieces, mut text, mut letters) = (Vec::new(), String::new(), template.chars());
    while let Some(letter) = letters.next() {
        match (letter, (letter == '\\').then(|| letters.next()).flatten()) {
            ('&', _) => pieces.push((unescape(&std::mem::take(&mut text), false), Some(0))),
            (_, Some(digit @ '0'..='9')) => {
                pieces.push((unescape(&std::mem::take(&mut text), false), Some(digit as usize - '0' as usize)));
            }
            (_, Some(escape @ ('n' | 't' | 'r' | 'x' | '\\'))) => text.extend(['\\', escape]),
            (_, escaped) => text.push(escaped.unwrap_or(letter)),
        }
    }
    pieces.push((unescape(&text, false), None));
    pieces
}
