//! The value of a string literal.

/// `literal` is one or more quoted strings with nothing between them, such as `'it''s'`, which gives `its`.
pub(crate) fn unescape(literal: &str) -> String {
    let inner = &literal[1..literal.len() - 1];
    if !inner.contains(['\\', '\'', '"']) {
        return inner.to_owned();
    }
    // In UTF-16, so that two `\u` escapes can make one character.
    let mut value: Vec<u16> = Vec::with_capacity(literal.len());
    let mut enclosure = None;
    let mut characters = literal.chars();
    while let Some(character) = characters.next() {
        match character {
            _ if enclosure.is_none() => enclosure = Some(character),
            _ if enclosure == Some(character) => enclosure = None,
            '\\' => {
                let rest = characters.as_str();
                if let Some((unit, length)) = numeric_escape(rest) {
                    value.push(unit);
                    characters = rest[length..].chars();
                    continue;
                }
                let escaped = match characters.next().unwrap_or('\\') {
                    '0' => '\0',
                    'b' => '\u{8}',
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    'Z' => '\u{1a}',
                    // These keep their backslash, for LIKE.
                    wildcard @ ('%' | '_') => {
                        value.push(b'\\'.into());
                        wildcard
                    }
                    other => other,
                };
                value.extend_from_slice(escaped.encode_utf16(&mut [0; 2]));
            }
            _ => value.extend_from_slice(character.encode_utf16(&mut [0; 2])),
        }
    }
    char::decode_utf16(value).map(|character| character.unwrap_or('?')).collect()
}

/// `uXXXX`, or three octal digits up to 177: the code and how many bytes spell it.
fn numeric_escape(rest: &str) -> Option<(u16, usize)> {
    let (digits, radix, length) = match rest.as_bytes().first()? {
        b'u' => (rest.get(1..5)?, 16, 5),
        b'0' | b'1' => (rest.get(..3)?, 8, 3),
        _ => return None,
    };
    let code = digits.chars().try_fold(0, |code, digit| Some(code * radix + digit.to_digit(radix)?))?;
    Some((code as u16, length))
}
