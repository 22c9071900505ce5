//! The text of DESCRIBE FUNCTION.

use skep_error::Language;

use crate::{Function, find};

/// The lines for a lower-case name, if there is such a function. EXTENDED adds its synonyms and examples.
pub fn describe(name: &str, extended: bool, language: Language) -> Option<Vec<String>> {
    let Function { names, usage, help, examples, .. } = find(name)?;
    let pick = |texts: [&'static str; 2]| texts[usize::from(language == Language::Zh)];
    let mut lines = vec![format!("{usage} - {}", pick(*help))];
    if !extended {
        return Some(lines);
    }
    let synonyms: Vec<&str> = names.iter().copied().filter(|other| *other != name).collect();
    if !synonyms.is_empty() {
        lines.push(format!("{}{}", pick(["Synonyms: ", "同义函数："]), synonyms.join(", ")));
    }
    if !examples.is_empty() {
        lines.push(pick(["Example:", "示例："]).into());
    }
    for (query, result) in *examples {
        lines.push(format!("  > SELECT {query};"));
        lines.extend(result.lines().map(|line| format!("  {line}")));
    }
    Some(lines)
}
