//! POSIX regular expressions, rewritten in the Java dialect that the engine already has.

use skep_error::Result;
use skep_java::Pattern;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    Fixed,
    Basic,
    Extended,
    Perl,
}

pub fn extended_regex(source: &str) -> Result<Pattern> {
    compile(&translate(source, Syntax::Extended), false)
}

pub(crate) fn compile(java: &str, ignores_case: bool) -> Result<Pattern> {
    // `d` makes only a line feed end a line, so that `.` matches the carriage return of a Windows file.
    Pattern::new(&format!("(?d{}){java}", if ignores_case { "iu" } else { "" }))
}

pub(crate) fn translate(source: &str, syntax: Syntax) -> String {
    const OPERATORS: &str = "(){}|+?";
    let is_basic = syntax == Syntax::Basic;
    let (mut java, mut letters) = (String::new(), source.chars());
    while let Some(letter) = letters.next() {
        let (at_start, rest) = (java.is_empty() || java.ends_with(['(', '|']), letters.as_str());
        match letter {
            _ if syntax == Syntax::Perl => java.push(letter),
            _ if syntax == Syntax::Fixed => push_literal(letter, &mut java),
            '\\' => match letters.next().unwrap_or('\\') {
                operator if is_basic && OPERATORS.contains(operator) => java.push(operator),
                '<' | '>' => java.push_str(r"\b"),
                class if "wWsSbBntrx123456789".contains(class) => java.extend(['\\', class]),
                other => push_literal(other, &mut java),
            },
            '[' => letters = rest[bracket(rest, &mut java)..].chars(),
            '*' if at_start || java == "^" => push_literal(letter, &mut java),
            '^' if is_basic && !at_start => push_literal(letter, &mut java),
            '$' if is_basic && !rest.is_empty() && !rest.starts_with(r"\)") && !rest.starts_with(r"\|") => {
                push_literal(letter, &mut java);
            }
            _ if is_basic && OPERATORS.contains(letter) => push_literal(letter, &mut java),
            _ => java.push(letter),
        }
    }
    java
}

fn push_literal(letter: char, java: &mut String) {
    java.extend(letter.is_ascii_punctuation().then_some('\\'));
    java.push(letter);
}

/// Rewrites the class that `rest` holds after its `[`, and gives its length.
fn bracket(rest: &str, java: &mut String) -> usize {
    let first = usize::from(rest.starts_with('^'));
    java.push_str(&"[^"[..=first]);
    let mut at = first;
    while let Some(letter) = rest[at..].chars().next() {
        if let Some((name, _)) = rest[at..].strip_prefix("[:").and_then(|rest| rest.split_once(":]")) {
            let (initial, others) = name.split_at(name.ceil_char_boundary(1));
            java.push_str(&format!(r"\p{{{}{others}}}", initial.to_uppercase()).replace("Xd", "XD"));
            at += name.len() + "[::]".len();
            continue;
        }
        at += letter.len_utf8();
        match letter {
            ']' if at > first + 1 => {
                java.push(']');
                break;
            }
            '\\' if rest[at..].starts_with(['t', 'n', 'r']) => java.push(letter),
            '-' => java.push(letter),
            _ => push_literal(letter, java),
        }
    }
    at
}
