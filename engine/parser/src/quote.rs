//! Writes names and strings so that they are read back as they were.

use crate::tokens::{Kind, tokenize};
use crate::unescape::unescape;

pub enum Token<'a> {
    /// Its value.
    String(String),
    /// As it was written.
    Other(&'a str),
}

/// For writing HiveQL anew. Whatever lies between two tokens, comments and hints included, becomes one space.
pub fn tokens(sql: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut end) = (Vec::new(), 0);
    for token in tokenize(sql).list.iter().filter(|token| !matches!(token.kind, Kind::Hint | Kind::End)) {
        if token.span.start > end && end > 0 {
            tokens.push(Token::Other(" "));
        }
        let text = token.span.text(sql);
        tokens.push(if token.kind == Kind::String { Token::String(unescape(text)) } else { Token::Other(text) });
        end = token.span.end;
    }
    tokens
}

/// In backticks only if it needs them.
pub fn identifier(name: &str) -> String {
    let is_word = name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if is_word && !crate::is_reserved(name) { name.to_owned() } else { format!("`{}`", name.replace('`', "``")) }
}

/// It survives variable substitution and the splitting of scripts too.
pub fn literal(value: &str) -> String {
    let mut quoted = String::from("'");
    for letter in value.chars() {
        match letter {
            '\\' | '\'' => quoted.extend(['\\', letter]),
            '\t' => quoted.push_str("\\t"),
            _ if letter.is_ascii_control() || letter == ';' || (letter == '{' && quoted.ends_with('$')) => {
                quoted.push_str(&format!("\\{:03o}", u32::from(letter)));
            }
            _ => quoted.push(letter),
        }
    }
    quoted + "'"
}
