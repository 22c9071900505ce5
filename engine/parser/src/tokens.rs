//! Hive's tokens, adapted from those of `sqlparser`'s tokenizer.

use skep_error::Span;
use sqlparser::dialect::Dialect;
use sqlparser::tokenizer::{Location, Token as Raw, Tokenizer, Whitespace};

use crate::is_reserved;

/// `sqlparser`'s tokens are large, so a long statement is read in windows of about this size.
const WINDOW_BYTES: usize = 32 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// An identifier, plain or in backticks, or a keyword that may be one.
    Name,
    Reserved,
    /// With any type suffix.
    Number,
    /// `100M`
    ByteLength,
    /// `0x1F`
    Hex,
    /// A word that begins with `_`.
    Charset,
    String,
    /// `/*+ .. */`
    Hint,
    Symbol,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Default)]
pub(crate) struct Tokens {
    /// The last is `Kind::End`.
    pub list: Vec<Token>,
    /// The first character that is no part of HiveQL. Like Hive, the parser goes on as if it were not there.
    pub stray: Option<Span>,
    /// The opening of a string, name or comment that is never closed.
    pub unclosed: Option<Span>,
}

#[derive(Debug)]
struct HiveLexicon;

impl Dialect for HiveLexicon {
    fn is_identifier_start(&self, character: char) -> bool {
        character.is_ascii_alphabetic() || matches!(character, '_' | '$')
    }

    fn is_identifier_part(&self, character: char) -> bool {
        self.is_identifier_start(character) || character.is_ascii_digit()
    }

    fn is_delimited_identifier_start(&self, character: char) -> bool {
        character == '`'
    }

    fn supports_string_literal_backslash_escape(&self) -> bool {
        true
    }

    fn supports_national_string_literal(&self) -> bool {
        false
    }

    fn supports_numeric_prefix(&self) -> bool {
        true
    }

    fn supports_nested_comments(&self) -> bool {
        true
    }
}

pub(crate) fn tokenize(source: &str) -> Tokens {
    let mut tokens = Tokens::default();
    let (mut at, mut window_bytes) = (0, WINDOW_BYTES);
    let mut raw = Vec::new();
    while at < source.len() {
        let window_end = source.ceil_char_boundary(at + window_bytes);
        let window = &source[at..window_end];
        raw.clear();
        let outcome =
            Tokenizer::new(&HiveLexicon, window).with_unescape(false).tokenize_with_location_into_buf(&mut raw);
        let is_last = window_end == source.len();
        if !is_last {
            // What follows the last separator may go on past the window.
            let separator =
                raw.iter().rposition(|raw| matches!(raw.token, Raw::Comma | Raw::Whitespace(Whitespace::Space)));
            raw.truncate(separator.map_or(0, |index| index + 1));
            window_bytes = if raw.is_empty() { window_bytes * 2 } else { WINDOW_BYTES };
        }
        let mut location = Location::new(1, 1);
        for raw in &raw {
            let start = at;
            at += advance(&source[at..], &mut location, raw.span.end);
            tokens.adapt(&raw.token, Span::new(start, at), source);
        }
        if is_last && outcome.is_err() {
            if source[at..].starts_with('.') {
                tokens.push(Kind::Symbol, Span::new(at, at + 1));
                (at, window_bytes) = (at + 1, 16);
                continue;
            }
            tokens.unclosed = Some(Span::new(at, source.ceil_char_boundary(at + 1)));
            break;
        }
    }
    let end = source.trim_ascii_end().len();
    tokens.push(Kind::End, Span::new(end, end));
    tokens
}

/// How many bytes of `text` lie between `location` and `target`.
fn advance(text: &str, location: &mut Location, target: Location) -> usize {
    for (offset, character) in text.char_indices() {
        if *location == target {
            return offset;
        }
        *location = match character {
            '\n' => Location::new(location.line + 1, 1),
            _ => Location::new(location.line, location.column + 1),
        };
    }
    text.len()
}

impl Tokens {
    fn push(&mut self, kind: Kind, span: Span) {
        self.list.push(Token { kind, span });
    }

    /// Takes in the last token if it is of this kind and touches `span`.
    fn joined(&mut self, kind: Kind, span: Span) -> Span {
        let last = self.list.pop_if(|last| last.kind == kind && last.span.end == span.start);
        last.map_or(span, |last| last.span.to(span))
    }

    fn adapt(&mut self, raw: &Raw, span: Span, source: &str) {
        let text = span.text(source);
        match raw {
            Raw::Whitespace(_) if text.starts_with("/*+") => self.push(Kind::Hint, span),
            Raw::Whitespace(Whitespace::Space) if text != " " => _ = self.stray.get_or_insert(span),
            Raw::Whitespace(_) => {}
            Raw::SingleQuotedString(_) | Raw::DoubleQuotedString(_) => {
                let span = self.joined(Kind::String, span);
                self.push(Kind::String, span);
            }
            Raw::HexStringLiteral(_) => self.push(if text.starts_with('0') { Kind::Hex } else { Kind::Symbol }, span),
            Raw::Word(_) if text.starts_with('`') => self.push(Kind::Name, span),
            Raw::Word(_) | Raw::Number(..) => {
                let span = self.joined(Kind::Number, span);
                self.word(span, source);
            }
            _ if matches!(text, "<=>" | "<=" | ">=" | "<>" | "!=" | "==" | "||") => self.push(Kind::Symbol, span),
            // Other dialects' operators are several tokens to Hive, such as `>>` in a type.
            _ => {
                for (offset, character) in text.char_indices() {
                    let span = Span::new(span.start + offset, span.start + offset + character.len_utf8());
                    if "()[]{},.:;=<>+-*/%&|^~!?".contains(character) {
                        self.push(Kind::Symbol, span);
                    } else {
                        self.stray.get_or_insert(span);
                    }
                }
            }
        }
    }

    fn word(&mut self, span: Span, source: &str) {
        let text = span.text(source);
        let (number, suffix) = text.split_at(number_length(text));
        let is_suffix = |suffixes: &[&str]| suffixes.iter().any(|known| suffix.eq_ignore_ascii_case(known));
        let is_integer = number.bytes().all(|byte| byte.is_ascii_digit());
        let (kind, length) = match text.as_bytes().first() {
            None => return,
            Some(b'.') => (Kind::Symbol, 1),
            Some(b'_') => (Kind::Charset, text.len()),
            Some(b'0'..=b'9') if is_suffix(&["", "d", "bd"]) => (Kind::Number, text.len()),
            Some(b'0'..=b'9') if is_integer && is_suffix(&["y", "s", "l"]) => (Kind::Number, text.len()),
            Some(b'0'..=b'9') if is_integer && is_suffix(&["b", "k", "m", "g"]) => (Kind::ByteLength, text.len()),
            _ if number.contains(['.', '+', '-']) => (Kind::Number, number.len()),
            _ if text.contains(['$', '.']) => (Kind::Symbol, text.len()),
            _ if is_reserved(text) => (Kind::Reserved, text.len()),
            _ => (Kind::Name, text.len()),
        };
        self.push(kind, Span::new(span.start, span.start + length));
        self.word(Span::new(span.start + length, span.end), source);
    }
}

/// The length of the `12.5e-3` that `text` begins with.
pub(crate) fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let digits_end = |from: usize| from + bytes.iter().skip(from).take_while(|byte| byte.is_ascii_digit()).count();
    let mut end = digits_end(0);
    if end == 0 {
        return 0;
    }
    if bytes.get(end) == Some(&b'.') {
        end = digits_end(end + 1);
    }
    if matches!(bytes.get(end), Some(b'e' | b'E')) {
        let exponent = end + 1 + usize::from(matches!(bytes.get(end + 1), Some(b'+' | b'-')));
        if digits_end(exponent) > exponent {
            end = digits_end(exponent);
        }
    }
    end
}
