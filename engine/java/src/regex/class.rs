//! Character classes in a Java pattern, such as `[a-z&&[^aeiou]]`.

use std::fmt::Write;

use skep_error::{Error, Result};

use super::escape::Escape;
use super::translate::Translator;

const MAX_DEPTH: usize = 32;
/// The last character that has another case.
const LAST_CASED: u32 = 0x1e943;

impl Translator<'_> {
    /// Reads a class whose `[` has been read.
    pub fn class(&mut self, depth: usize) -> Result<String> {
        if depth > MAX_DEPTH {
            return Err(Error::unsupported(format!("character classes nested more than {MAX_DEPTH} deep")));
        }
        let opening = if self.eat("^") { "[^" } else { "[" };
        let mut members = String::new();
        loop {
            let c = self.next_token().ok_or_else(|| self.error("Unclosed character class", 1))?;
            let member = match c {
                _ if self.quoting => self.range(c.into(), c.into()),
                ']' if !members.is_empty() => return Ok(format!("{opening}{}]", members.trim_matches('&'))),
                '[' => self.class(depth + 1)?,
                '&' if self.eat("&") => "&&".into(),
                _ => match self.member(c)? {
                    Escape::Char(first) => self.last_of_range(first).map(|last| self.range(first, last))?,
                    Escape::Class(class) => class,
                    Escape::Other(_) => return Err(self.error("Illegal/unsupported escape sequence", 1)),
                },
            };
            members.push_str(&member);
        }
    }

    fn member(&mut self, c: char) -> Result<Escape> {
        if c == '\\' { self.escape() } else { Ok(Escape::Char(c.into())) }
    }

    fn last_of_range(&mut self, first: u32) -> Result<u32> {
        if self.rest.starts_with("-]") || self.rest.starts_with("-[") || !self.eat("-") {
            return Ok(first);
        }
        match self.next_token().map(|c| self.member(c)).transpose()? {
            Some(Escape::Char(last)) if last >= first => Ok(last),
            _ => Err(self.error("Illegal character range", 1)),
        }
    }

    /// The class members for `first..=last`, with their other cases if case is ignored.
    pub fn range(&self, first: u32, last: u32) -> String {
        // Text never holds half of a surrogate pair.
        let [first, last] =
            [(first, 0xe000), (last, 0xd7ff)].map(|(end, nearest)| char::from_u32(end).map_or(nearest, u32::from));
        if first > last {
            return "[a&&b]".into();
        }
        let mut members = format!(r"\x{{{first:x}}}-\x{{{last:x}}}");
        if self.flags.ignore_case {
            let limit = if self.flags.unicode_case { LAST_CASED } else { 0x7f };
            let cased = (first..=last.min(limit)).filter_map(char::from_u32);
            let others = cased.flat_map(|c| [only(c.to_lowercase()), only(c.to_uppercase())]).flatten();
            for other in others.map(u32::from).filter(|other| !(first..=last).contains(other)) {
                let _ = write!(members, r"\x{{{other:x}}}");
            }
        }
        members
    }
}

fn only(mut chars: impl Iterator<Item = char>) -> Option<char> {
    chars.next().filter(|_| chars.next().is_none())
}
