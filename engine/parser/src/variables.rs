//! `${name}` in a statement.

use skep_error::{Error, Result, text};

/// Hive's default `hive.variable.substitute.depth`.
const MAX_ROUNDS: usize = 40;
const MAX_GROWTH_BYTES: usize = 16 << 20;

/// Replaces each `${name}` that `lookup` knows, again and again, so values and names may hold variables too.
///
/// `lookup` gets all that stands between the braces, such as `hivevar:day`.
pub fn substitute(statement: &str, lookup: &dyn Fn(&str) -> Option<String>) -> Result<String> {
    let mut current = statement.to_owned();
    for _ in 0..=MAX_ROUNDS {
        let (mut next, mut copied) = (String::new(), 0);
        for (start, _) in current.match_indices("${") {
            let rest = &current[start + 2..];
            let Some(length) = rest.find(['}', '$', ' ']).filter(|&at| at > 0 && rest[at..].starts_with('}')) else {
                continue;
            };
            let Some(value) = lookup(&rest[..length]) else { continue };
            next.push_str(&current[copied..start]);
            next.push_str(&value);
            copied = start + length + 3;
            if next.len() > statement.len() + MAX_GROWTH_BYTES {
                return Err(too_deep(statement));
            }
        }
        if copied == 0 {
            return Ok(current);
        }
        current = next + &current[copied..];
    }
    Err(too_deep(statement))
}

fn too_deep(statement: &str) -> Error {
    let message = format!("Variable substitution depth is deeper than {MAX_ROUNDS} for expression {statement}");
    Error::exception("IllegalStateException", message).with_hint(text!(
        "A variable refers to itself, or the variables add more than 16 MiB to the statement.",
        "某个变量引用了它自己，或者变量展开后使语句增加了 16 MiB 以上。"
    ))
}
