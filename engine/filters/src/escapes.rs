//! Backslash escapes, as `echo -e`, `printf`, `tr` and `$'..'` read them.

/// With `zero_leads`, as for `echo`, an octal escape is `\0` and up to three more digits.
pub fn unescape(text: &str, zero_leads: bool) -> Vec<u8> {
    let (mut out, mut rest) = (Vec::with_capacity(text.len()), text);
    while let Some((plain, escaped)) = rest.split_once('\\') {
        out.extend_from_slice(plain.as_bytes());
        rest = escaped;
        let (skipped, radix, longest) = match rest.as_bytes().first() {
            Some(b'0') if zero_leads => (0, 8, 4),
            Some(b'0'..=b'7') if !zero_leads => (0, 8, 3),
            Some(b'x') => (1, 16, 2),
            Some(b'u') => (1, 16, 4),
            letter => {
                let known = letter.and_then(|letter| b"abefnrtv\\".iter().position(|known| known == letter));
                out.push(known.map_or(b'\\', |index| b"\x07\x08\x1b\x0c\n\r\t\x0b\\"[index]));
                rest = &rest[usize::from(known.is_some())..];
                continue;
            }
        };
        let end = skipped + rest[skipped..].chars().take(longest).take_while(|digit| digit.is_digit(radix)).count();
        match u32::from_str_radix(&rest[skipped..end], radix) {
            Ok(code) if rest.starts_with('u') => out.extend(char::from_u32(code).unwrap_or('?').to_string().bytes()),
            Ok(code) => out.push(code as u8),
            Err(_) => out.extend([b"\\", &rest.as_bytes()[..end]].concat()),
        }
        rest = &rest[end..];
    }
    out.extend_from_slice(rest.as_bytes());
    out
}
