//! JSON as Hive's parser takes it: any character may follow a backslash, strings may hold control characters, and
//! text after the first value is ignored. A document is a flat list of tokens, so rows share one buffer and no depth
//! of nesting needs recursion.

use std::borrow::Cow;

use skep_java::float::{parse_double, write_double};
use skep_types::print::write_json_string;

/// The position of a value's first token.
pub type Node = usize;

#[derive(Clone, Copy)]
struct Token {
    start: usize,
    end: usize,
    /// The token after the whole value that this one begins.
    next: Node,
    is_key: bool,
}

#[derive(Default)]
pub struct Tape {
    tokens: Vec<Token>,
    /// The arrays and objects that are not yet closed.
    open: Vec<Node>,
}

pub struct Document<'a> {
    text: &'a [u8],
    tokens: &'a [Token],
}

/// What the grammar allows next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expect {
    Value,
    Key,
    Colon,
    Comma,
}

impl<'a> Document<'a> {
    pub const ROOT: Node = 0;

    /// `None` unless the text begins with a well-formed array or object.
    pub fn parse(text: &'a [u8], Tape { tokens, open }: &'a mut Tape) -> Option<Self> {
        tokens.clear();
        open.clear();
        let (mut at, mut expect) = (0, Expect::Value);
        loop {
            let (start, byte) = (at, *text.get(at)?);
            let container = open.last().map(|&node| text[tokens[node].start]);
            let is_key = expect == Expect::Key;
            at += 1;
            expect = match (byte, expect) {
                (b' ' | b'\t' | b'\n' | b'\r', _) => continue,
                (b':', Expect::Colon) => Expect::Value,
                (b',', Expect::Comma) if container == Some(b'{') => Expect::Key,
                (b',', Expect::Comma) => Expect::Value,
                (b'{' | b'[', Expect::Value) => {
                    open.push(tokens.len());
                    if byte == b'{' { Expect::Key } else { Expect::Value }
                }
                // In ASCII, each closing bracket is two after its partner.
                (b'}' | b']', _) if container == Some(byte - 2) => {
                    let node = open.pop().filter(|&node| expect == Expect::Comma || node + 1 == tokens.len())?;
                    tokens[node].next = tokens.len() + 1;
                    Expect::Comma
                }
                (b'"', Expect::Key | Expect::Value) => {
                    at = string_end(text, at)?;
                    if is_key { Expect::Colon } else { Expect::Comma }
                }
                (_, Expect::Value) => {
                    at = start + literal_length(&text[start..])?;
                    Expect::Comma
                }
                _ => return None,
            };
            if byte != b':' && byte != b',' {
                tokens.push(Token { start, end: at, next: tokens.len() + 1, is_key });
            }
            if open.is_empty() {
                return container.map(|_| Self { text, tokens });
            }
        }
    }

    fn source(&self, node: Node) -> &'a [u8] {
        &self.text[self.tokens[node].start..self.tokens[node].end]
    }

    pub fn is_array(&self, node: Node) -> bool {
        self.source(node) == b"["
    }

    pub fn is_null(&self, node: Node) -> bool {
        self.source(node) == b"null"
    }

    /// The items of an array, or the keys and values of an object in turn.
    pub fn children(&self, node: Node) -> impl Iterator<Item = Node> {
        let last = self.tokens[node].next - 1;
        let inside = move |child: Node| (child < last).then_some(child);
        std::iter::successors(inside(node + 1), move |&child| inside(self.tokens[child].next))
    }

    /// The last value under `key`, if the node is an object.
    pub fn member(&self, node: Node, key: &[u8]) -> Option<Node> {
        self.children(node)
            .filter(|&child| self.tokens[child].is_key && *self.string(child) == *key)
            .last()
            .map(|key| key + 1)
    }

    fn string(&self, node: Node) -> Cow<'a, [u8]> {
        let quoted = self.source(node);
        let inner = &quoted[1..quoted.len() - 1];
        if inner.contains(&b'\\') {
            unescape(&String::from_utf8_lossy(inner)).into_bytes().into()
        } else {
            inner.into()
        }
    }

    /// Appends a string without its quotes, and anything else as JSON. `None` for null.
    pub fn write_bare(&self, node: Node, out: &mut Vec<u8>) -> Option<()> {
        match self.source(node) {
            b"null" => return None,
            [b'"', ..] => out.extend_from_slice(&self.string(node)),
            _ => self.write(node, out),
        }
        Some(())
    }

    /// Appends the value with no white space, and with fractions as Java prints them.
    pub fn write(&self, node: Node, out: &mut Vec<u8>) {
        let mut separator = None;
        for at in node..self.tokens[node].next {
            let source = self.source(at);
            out.extend(separator.filter(|_| !matches!(source, b"]" | b"}")));
            match source {
                [b'"', ..] => write_json_string(&self.string(at), 0, out),
                b"-0" => out.push(b'0'),
                [b'-' | b'0'..=b'9', rest @ ..] if !rest.iter().all(u8::is_ascii_digit) => {
                    write_double(parse_double(source).unwrap_or(f64::NAN), out);
                }
                _ => out.extend_from_slice(source),
            }
            separator = (!matches!(source, b"[" | b"{")).then_some(if self.tokens[at].is_key { b':' } else { b',' });
        }
    }
}

/// The position after the closing quote.
fn string_end(text: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += text.get(at..)?.iter().position(|&byte| byte == b'"' || byte == b'\\')?;
        match &text[at..] {
            [b'"', ..] => return Some(at + 1),
            [_, b'u', code @ ..] if !code.get(..4)?.iter().all(u8::is_ascii_hexdigit) => return None,
            _ => at += 2,
        }
    }
}

/// The length of the number, `true`, `false` or `null` at the start of the text.
fn literal_length(text: &[u8]) -> Option<usize> {
    if let Some(word) = ["true", "false", "null"].iter().find(|word| text.starts_with(word.as_bytes())) {
        return Some(word.len());
    }
    let digits_from = |at: usize| {
        Some(at + text.get(at..)?.iter().take_while(|it| it.is_ascii_digit()).count()).filter(|&end| end > at)
    };
    let first = usize::from(text[0] == b'-');
    let mut end = if text.get(first) == Some(&b'0') { first + 1 } else { digits_from(first)? };
    if text.get(end) == Some(&b'.') {
        end = digits_from(end + 1)?;
    }
    if let Some(b'e' | b'E') = text.get(end) {
        end = digits_from(end + 1 + usize::from(matches!(text.get(end + 1), Some(b'+' | b'-'))))?;
    }
    Some(end)
}

fn unescape(text: &str) -> String {
    let (mut units, mut rest) = (Vec::new(), text.encode_utf16());
    while let Some(unit) = rest.next() {
        let escaped = if unit == u16::from(b'\\') { rest.next() } else { None };
        units.push(match escaped.map(u8::try_from) {
            Some(Ok(b'b')) => 8,
            Some(Ok(b't')) => 9,
            Some(Ok(b'n')) => 10,
            Some(Ok(b'f')) => 12,
            Some(Ok(b'r')) => 13,
            Some(Ok(b'u')) => {
                let digits = rest.by_ref().take(4).filter_map(|digit| char::from(digit as u8).to_digit(16));
                digits.fold(0, |sum, digit| sum * 16 + digit as u16)
            }
            _ => escaped.unwrap_or(unit),
        });
    }
    String::from_utf16_lossy(&units)
}
