//! Cutting a script into statements.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptStatement {
    /// The script's `range`, with any `\;` outside quotes made `;`. Comments inside it stay, so positions carry over.
    pub text: String,
    /// From its first word to its last, without the `;`.
    pub range: Range<usize>,
    /// False for a last statement that no `;` ends.
    pub terminated: bool,
}

/// Cuts at each `;` outside quotes and comments, and leaves out pieces that hold only comments.
///
/// A `;` that ends a comment after code on the same line ends the statement too, as it does in Hive.
pub fn split_script(script: &str) -> Vec<ScriptStatement> {
    let mut statements = Vec::new();
    let mut at = if script.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
    while at < script.len() {
        match script.as_bytes()[at..] {
            [b'-', b'-', ..] => at = line_end(script, at),
            [byte, ..] if byte == b';' || byte.is_ascii_whitespace() => at += 1,
            _ => statements.push(next_statement(script, &mut at)),
        }
    }
    statements
}

fn next_statement(script: &str, at: &mut usize) -> ScriptStatement {
    let (bytes, start) = (script.as_bytes(), *at);
    // `--` begins an option there.
    let has_comments = bytes[start] != b'!';
    let (mut text, mut copied, mut end, mut terminated) = (String::new(), start, start, false);
    while *at < bytes.len() && !terminated {
        match bytes[*at..] {
            [b';', ..] => terminated = true,
            [b'-', b'-', ..] if has_comments => {
                let comment = &script[*at..line_end(script, *at)];
                terminated = comment.trim_ascii_end().ends_with(';') && !script[end..*at].contains('\n');
                *at += comment.len();
            }
            [byte, ..] if byte.is_ascii_whitespace() => *at += 1,
            [b'\\', b';', ..] => {
                text.push_str(&script[copied..*at]);
                (copied, end, *at) = (*at + 1, *at + 2, *at + 2);
            }
            _ => {
                *at = piece_end(bytes, *at);
                end = *at;
            }
        }
    }
    ScriptStatement { text: text + &script[copied..end], range: start..end, terminated }
}

/// The statement without its `--` comments, trimmed: what commands such as SET and `dfs` read.
pub fn strip_comments(statement: &str) -> String {
    let (mut kept, mut copied, mut at) = (String::new(), 0, 0);
    while at < statement.len() {
        match statement.as_bytes()[at..] {
            [b'-', b'-', ..] => {
                kept.push_str(&statement[copied..at]);
                at = line_end(statement, at);
                copied = at;
            }
            // In a shell command, `--` begins an option.
            [b'!', ..] if kept.trim_ascii().is_empty() && statement[copied..at].trim_ascii().is_empty() => break,
            _ => at = piece_end(statement.as_bytes(), at),
        }
    }
    (kept + &statement[copied..]).trim_ascii().to_owned()
}

fn line_end(text: &str, from: usize) -> usize {
    text[from..].find('\n').map_or(text.len(), |length| from + length)
}

/// The end of the quoted text that begins at `start`, or else of that one byte.
fn piece_end(bytes: &[u8], start: usize) -> usize {
    let quote = bytes[start];
    let mut at = start + 1;
    match quote {
        b'\\' if matches!(bytes.get(at), Some(b'\'' | b'"' | b'\\')) => at + 1,
        b'\'' | b'"' | b'`' => {
            while at < bytes.len() && bytes[at] != quote {
                at += if bytes[at] == b'\\' && quote != b'`' { 2 } else { 1 };
            }
            bytes.len().min(at + 1)
        }
        _ => at,
    }
}
