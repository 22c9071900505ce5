//! Permission bits as text.

const STICKY: u16 = 0o1000;

/// `rwxr-xr-x`
pub fn mode_text(mode: u16) -> String {
    let letter = |(index, letter): (usize, char)| match (mode >> (8 - index) & 1 == 1, index == 8 && mode & STICKY != 0)
    {
        (true, true) => 't',
        (false, true) => 'T',
        (true, false) => letter,
        (false, false) => '-',
    };
    "rwxrwxrwx".chars().enumerate().map(letter).collect()
}

/// `mode` after a `chmod` to `755` or `u+x,go-w`. `None` if that is malformed.
pub fn changed_mode(change: &str, mode: u16, is_directory: bool) -> Option<u16> {
    if change.starts_with(|first: char| first.is_ascii_digit()) {
        return u16::from_str_radix(change, 8).ok().filter(|&mode| change.len() >= 3 && mode <= STICKY | 0o777);
    }
    change.split(',').try_fold(mode, |mode, clause| {
        let (who, rest) = clause.split_at(clause.find(['+', '-', '='])?);
        let mask = who.chars().try_fold(if who.is_empty() { 0o1777 } else { 0 }, |mask, class| {
            Some(mask | [0o700, 0o070, 0o1007, 0o1777]["ugoa".find(class)?])
        })?;
        let search = if is_directory || mode & 0o111 != 0 { 0o111 } else { 0 };
        let bits = rest[1..]
            .chars()
            .try_fold(0, |bits, right| Some(bits | [0o444, 0o222, 0o111, search, STICKY]["rwxXt".find(right)?]))?;
        Some(match &rest[..1] {
            "+" => mode | bits & mask,
            "-" => mode & !(bits & mask),
            _ => mode & !mask | bits & mask,
        })
    })
}
