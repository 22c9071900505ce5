//! Writes names and strings so that they are read back as they were.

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
