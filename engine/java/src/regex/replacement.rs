//! The replacement text of `Matcher.replaceAll`, with its `$1`, `${name}` and backslashes.

use skep_error::{Error, Result, text};

use super::Pattern;

pub struct Replacement {
    /// Each piece of fixed text, and the group that follows it.
    parts: Vec<(String, Option<usize>)>,
    groups_needed: usize,
    /// Java notices a bad replacement only when there is a match to replace.
    fault: Option<Error>,
}

impl Replacement {
    pub fn new(text: &str, pattern: &Pattern) -> Self {
        let mut parts = Vec::new();
        let fault = read_parts(text, pattern, &mut parts).err();
        let groups_needed = parts.iter().filter_map(|(_, group)| *group).max().unwrap_or(0) + 1;
        Self { parts, groups_needed, fault }
    }
}

fn read_parts(mut rest: &str, pattern: &Pattern, parts: &mut Vec<(String, Option<usize>)>) -> Result<()> {
    while let Some(at) = rest.find(['$', '\\']) {
        let (mut fixed, after) = (rest[..at].to_owned(), &rest[at + 1..]);
        let (group, length) = if rest[at..].starts_with('$') {
            group_reference(after, pattern).map(|(group, length)| (Some(group), length))?
        } else {
            let escaped = after.chars().next().ok_or_else(|| illegal("character to be escaped is missing"))?;
            fixed.push(escaped);
            (None, escaped.len_utf8())
        };
        parts.push((fixed, group));
        rest = &after[length..];
    }
    parts.push((rest.to_owned(), None));
    Ok(())
}

/// The group named at the start of `text`, which follows a `$`, and the length of the reference.
fn group_reference(text: &str, pattern: &Pattern) -> Result<(usize, usize)> {
    if let Some(braced) = text.strip_prefix('{') {
        let (name, _) =
            braced.split_once('}').ok_or_else(|| illegal("named capturing group is missing trailing '}'"))?;
        let known = pattern.names.iter().find(|(known, _)| known == name);
        return Ok((known.ok_or_else(|| illegal(&format!("No group with name {{{name}}}")))?.1, name.len() + 2));
    }
    let mut digits = text.chars().map_while(|c| c.to_digit(10)).map(|digit| digit as usize);
    let detail = if text.is_empty() { ": group index is missing" } else { "" };
    let (mut group, mut length) =
        (digits.next().ok_or_else(|| illegal(&format!("Illegal group reference{detail}")))?, 1);
    if group > pattern.group_count() {
        return Err(Error::exception("IndexOutOfBoundsException", format!("No group {group}")));
    }
    while let Some(longer) = digits.next().map(|digit| group * 10 + digit).filter(|&it| it <= pattern.group_count()) {
        (group, length) = (longer, length + 1);
    }
    Ok((group, length))
}

fn illegal(message: &str) -> Error {
    Error::exception("IllegalArgumentException", message).with_hint(text!(
        "In a replacement, $1 is the first group. Write \\\\$ for a dollar sign and \\\\\\\\ for a backslash.",
        "替换文本中的 $1 表示第一个分组。美元符号要写成 \\\\$，反斜杠要写成 \\\\\\\\。"
    ))
}

impl Pattern {
    /// Gives `write` the pieces of `text` with every match replaced. `replacement` must be made for this pattern.
    pub fn replace_all(
        &mut self,
        text: &str,
        replacement: &Replacement,
        write: &mut dyn FnMut(&str) -> Result<()>,
    ) -> Result<()> {
        let (mut from, mut copied) = (0, 0);
        while let Some(found) = self.next_match(text, &mut from, replacement.groups_needed)? {
            if let Some(fault) = &replacement.fault {
                return Err(fault.clone());
            }
            write(&text[copied..found.start])?;
            for (fixed, group) in &replacement.parts {
                write(fixed)?;
                if let Some(range) = group.and_then(|group| self.group(group)) {
                    write(&text[range])?;
                }
            }
            copied = found.end;
        }
        write(&text[copied..])
    }
}
