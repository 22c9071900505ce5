//! Rewrites a Java pattern in Rust's syntax. Flags are applied here, so that the result has none.

use std::fmt::Write;

use skep_error::{Error, Result, text};

use super::escape::Escape;

const LINE_BREAKS: &str = r"\n\r\x{85}\x{2028}\x{2029}";

/// What `$` becomes outside multi-line mode.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dollar {
    /// Right only for text that does not end in a line break.
    AtEnd,
    BeforeLineBreak,
}

#[derive(Default)]
pub struct Translation {
    pub source: String,
    /// The only text that the pattern matches, if it has no operators.
    pub literal: Option<String>,
    pub backtracks: bool,
    pub has_dollar: bool,
    pub group_count: usize,
    pub names: Vec<(String, usize)>,
}

#[derive(Clone, Copy, Default)]
pub struct Flags {
    pub ignore_case: bool,
    pub unicode_case: bool,
    pub unicode_classes: bool,
    unix_lines: bool,
    multi_line: bool,
    dot_all: bool,
    comments: bool,
}

pub struct Translator<'a> {
    pattern: &'a str,
    pub rest: &'a str,
    pub flags: Flags,
    /// Inside `\Q..\E`.
    pub quoting: bool,
    pub out: Translation,
    dollar: Dollar,
    /// The flags to restore when each open group closes.
    outer_flags: Vec<Flags>,
}

pub fn translate(pattern: &str, dollar: Dollar) -> Result<Translation> {
    let out = Translation { literal: Some(String::new()), ..Translation::default() };
    let (flags, outer_flags) = Default::default();
    Translator { pattern, rest: pattern, flags, quoting: false, out, dollar, outer_flags }.run()
}

impl Translator<'_> {
    fn run(mut self) -> Result<Translation> {
        let mut repeatable = false;
        while let Some(c) = self.next_token() {
            let follows_atom = std::mem::replace(&mut repeatable, true);
            match c {
                _ if self.quoting => self.literal(c.into()),
                '\\' => match self.escape()? {
                    Escape::Char(code) => self.literal(code),
                    Escape::Class(class) => self.operator(&class),
                    Escape::Other(c) => self.outside_class_escape(c)?,
                },
                '[' => self.class(0).map(|class| self.operator(&class))?,
                '(' => {
                    self.open_group()?;
                    repeatable = false;
                }
                ')' => {
                    self.flags = self.outer_flags.pop().ok_or_else(|| self.error("Unmatched closing ')'", 2))?;
                    self.operator(")");
                }
                '|' => {
                    self.operator("|");
                    repeatable = false;
                }
                '*' | '+' | '?' if !follows_atom => {
                    return Err(self.error(&format!("Dangling meta character '{c}'"), 1));
                }
                '*' | '+' | '?' | '{' => {
                    self.quantifier(c, follows_atom)?;
                    repeatable = false;
                }
                '.' if self.flags.dot_all => self.operator("(?s:.)"),
                '.' => self.operator(&format!("[^{}]", self.line_breaks())),
                '^' if self.flags.multi_line => {
                    self.backtracking(&format!(r"(?:(?<![^{}]){}(?!\z))", self.line_breaks(), self.not_within_crlf()));
                }
                '^' => self.operator(r"\A"),
                '$' if self.flags.multi_line => {
                    self.backtracking(&format!("(?:(?![^{}]){})", self.line_breaks(), self.not_within_crlf()));
                }
                '$' => self.end_of_text(),
                _ => self.literal(c.into()),
            }
        }
        if self.outer_flags.is_empty() { Ok(self.out) } else { Err(self.error("Unclosed group", 0)) }
    }

    pub fn next_char(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    /// The next character that is not a quoting mark, or white space or a comment under `(?x)`.
    pub fn next_token(&mut self) -> Option<char> {
        loop {
            if self.eat(if self.quoting { r"\E" } else { r"\Q" }) {
                self.quoting = !self.quoting;
                continue;
            }
            match self.next_char()? {
                c if self.quoting || !self.flags.comments => return Some(c),
                '#' => self.rest = self.rest.trim_start_matches(|c| c != '\n' && c != '\r'),
                ' ' | '\t'..='\r' => {}
                c => return Some(c),
            }
        }
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    /// Java's complaint about the character `back` places before the cursor.
    pub fn error(&self, description: &str, back: usize) -> Error {
        let read = self.pattern[..self.pattern.len() - self.rest.len()].chars().count();
        let place = read.checked_sub(back).map(|index| format!(" near index {index}")).unwrap_or_default();
        Error::exception("PatternSyntaxException", format!("{description}{place}")).with_hint(text!(
            "The pattern is a regular expression. To match one of . | * + ? ( ) [ {{ ^ $ itself, put \\\\ before it.",
            "这里的模式是正则表达式。要匹配 . | * + ? ( ) [ {{ ^ $ 本身，请在前面加 \\\\。"
        ))
    }

    fn operator(&mut self, source: &str) {
        self.out.literal = None;
        self.out.source.push_str(source);
    }

    fn backtracking(&mut self, source: &str) {
        self.out.backtracks = true;
        self.operator(source);
    }

    fn literal(&mut self, code: u32) {
        match char::from_u32(code) {
            Some(c) if !(self.flags.ignore_case && c.is_alphabetic()) => {
                self.out.literal.iter_mut().for_each(|literal| literal.push(c));
                let _ = write!(self.out.source, r"\x{{{code:x}}}");
            }
            _ => self.operator(&format!("[{}]", self.range(code, code))),
        }
    }

    fn line_breaks(&self) -> &'static str {
        if self.flags.unix_lines { r"\n" } else { LINE_BREAKS }
    }

    fn not_within_crlf(&self) -> &'static str {
        if self.flags.unix_lines { "" } else { r"(?!(?<=\r)\n)" }
    }

    fn end_of_text(&mut self) {
        self.out.has_dollar = true;
        if self.dollar == Dollar::AtEnd {
            return self.operator(r"\z");
        }
        let crlf = if self.flags.unix_lines { "" } else { r"\r\n|" };
        self.backtracking(&format!(r"(?:(?=(?:{crlf}[{}])?\z){})", self.line_breaks(), self.not_within_crlf()));
    }

    fn outside_class_escape(&mut self, c: char) -> Result<()> {
        match c {
            'A' | 'z' | 'b' | 'B' => self.operator(&format!(r"\{c}")),
            'Z' => self.end_of_text(),
            'G' => self.backtracking(r"\G"),
            'R' => self.operator(&format!(r"(?:\r\n|[\x0b\x0c{LINE_BREAKS}])")),
            '1'..='9' => {
                let mut group = c as usize - '0' as usize;
                while let Some(digit) = self.rest.chars().next().and_then(|c| c.to_digit(10))
                    && group * 10 + digit as usize <= self.out.group_count
                {
                    group = group * 10 + digit as usize;
                    self.next_char();
                }
                self.back_reference(group);
            }
            'k' if self.eat("<") => {
                let name = self.group_name()?;
                let group = self.out.names.iter().find(|(known, _)| *known == name).map(|&(_, group)| group);
                let unknown = || self.error(&format!("(named capturing group <{name}> does not exit"), 1);
                self.back_reference(group.ok_or_else(unknown)?);
            }
            _ => return Err(self.error("Illegal/unsupported escape sequence", 1)),
        }
        Ok(())
    }

    fn back_reference(&mut self, group: usize) {
        let flags = if self.flags.ignore_case { "i" } else { "" };
        let reference = if group > self.out.group_count { "[a&&b]".into() } else { format!(r"(?{flags}:\{group})") };
        self.backtracking(&reference);
    }

    fn quantifier(&mut self, first: char, follows_atom: bool) -> Result<()> {
        let mut quantifier = String::from(first);
        if first == '{' {
            let least = self.count().ok_or_else(|| self.error("Illegal repetition", 2))?;
            let most = if self.eat(",") { self.count() } else { Some(least) };
            if !self.eat("}") {
                return Err(self.error("Unclosed counted closure", 0));
            }
            if most.is_some_and(|most| most < least) {
                return Err(self.error("Illegal repetition range", 1));
            }
            quantifier = format!("{{{least},{}}}", most.map(|most| most.to_string()).unwrap_or_default());
        }
        if self.eat("?") {
            quantifier.push('?');
        } else if self.eat("+") {
            quantifier.push('+');
            self.out.backtracks = true;
        }
        // With nothing before it, a count repeats the empty string.
        if follows_atom {
            self.operator(&quantifier);
        }
        Ok(())
    }

    fn count(&mut self) -> Option<u32> {
        let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let count = self.rest[..self.rest.len() - rest.len()].parse().ok()?;
        self.rest = rest;
        Some(count)
    }

    fn open_group(&mut self) -> Result<()> {
        self.outer_flags.push(self.flags);
        if let Some(kind) = ["?=", "?!", "?>", "?<=", "?<!"].into_iter().find(|kind| self.eat(kind)) {
            self.backtracking(&format!("({kind}"));
            return Ok(());
        }
        if self.eat("?<") {
            let name = self.group_name()?;
            if self.out.names.iter().any(|(known, _)| *known == name) {
                return Err(self.error(&format!("Named capturing group <{name}> is already defined"), 1));
            }
            self.out.names.push((name, self.out.group_count + 1));
        } else if self.eat("?") {
            return self.inline_flags();
        }
        self.out.group_count += 1;
        self.operator("(");
        Ok(())
    }

    fn group_name(&mut self) -> Result<String> {
        let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        let name = self.rest[..self.rest.len() - rest.len()].to_owned();
        if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return Err(self.error("Unknown look-behind group", 0));
        }
        self.rest = rest;
        if self.eat(">") { Ok(name) } else { Err(self.error("named capturing group is missing trailing '>'", 0)) }
    }

    fn inline_flags(&mut self) -> Result<()> {
        let mut on = true;
        loop {
            match self.next_char() {
                Some('-') if on => on = false,
                Some('i') => self.flags.ignore_case = on,
                Some('u') => self.flags.unicode_case = on,
                Some('U') => (self.flags.unicode_classes, self.flags.unicode_case) = (on, on),
                Some('d') => self.flags.unix_lines = on,
                Some('m') => self.flags.multi_line = on,
                Some('s') => self.flags.dot_all = on,
                Some('x') => self.flags.comments = on,
                Some(':') => break self.operator("(?:"),
                Some(')') => break self.outer_flags.truncate(self.outer_flags.len() - 1),
                other => return Err(self.error("Unknown inline modifier", other.is_some().into())),
            }
        }
        Ok(())
    }
}
