//! The values of `$name` and `${name..}`.

use skep_error::text;

use super::expand::{Field, MAX_WORD_BYTES};
use super::{Flow, Interpreter, Stop, failed};
use crate::syntax::Word;

/// Trimming and replacing by a pattern try every cut of the value.
const MAX_PATTERN_SUBJECT_BYTES: usize = 4096;

impl Interpreter<'_, '_> {
    fn lookup(&self, name: &str) -> Option<String> {
        let arguments = &self.state.arguments;
        match name {
            "?" => Some(self.state.status.to_string()),
            "#" => Some((arguments.len() - 1).to_string()),
            "@" | "*" => Some(arguments[1..].join(" ")),
            _ => name
                .parse()
                .map_or_else(|_| self.state.get(name).map(String::from), |at: usize| arguments.get(at).cloned()),
        }
    }

    pub(super) async fn parameter(&mut self, name: &str, operator: &str, operands: &[Word]) -> Flow<String> {
        let value = self.lookup(name);
        let is_missing = value.as_ref().is_none_or(|value| value.is_empty() && operator.starts_with(':'));
        let (value, first) = (value.unwrap_or_default(), operands.first().map_or(&[][..], Vec::as_slice));
        Ok(match operator {
            ":-" | "-" if is_missing => self.text(first).await?,
            ":=" | "=" if is_missing => {
                let value = self.text(first).await?;
                self.state.set(name, &value);
                value
            }
            ":+" | "+" if !is_missing => self.text(first).await?,
            _ if is_missing && (operator.ends_with('?') || operator.is_empty() && self.state.options.contains('u')) => {
                let message = Some(self.text(first).await?).filter(|message| !message.is_empty());
                self.warn(&format!(
                    "{}: {name}: {}",
                    self.state.arguments[0],
                    message.as_deref().unwrap_or("unbound variable")
                ));
                return Err(Stop::Exit(1));
            }
            "length" => value.chars().count().to_string(),
            "^^" => value.to_uppercase(),
            ",," => value.to_lowercase(),
            ":" if is_missing && matches!(name, "hiveconf" | "hivevar" | "env" | "system") => {
                self.notice(&text!(
                    "The shell replaced ${{{name}:..}} with nothing before Hive saw it. Use single quotes, or write \\${{.",
                    "${{{name}:..}} 在交给 Hive 之前就被 shell 替换成了空串。请改用单引号，或者写成 \\${{。"
                ));
                value
            }
            ":" => self.substring(&value, operands).await?,
            "#" | "##" | "%" | "%%" | "/" | "//" => {
                let pattern = self.joined(first).await?;
                let replacement = self.text(operands.get(1).map_or(&[], Vec::as_slice)).await?;
                edited(&value, operator, &pattern, &replacement)?
            }
            _ => value,
        })
    }

    async fn substring(&mut self, value: &str, bounds: &[Word]) -> Flow<String> {
        let length = value.chars().count() as i64;
        let start = match self.number(&bounds[0]).await? {
            start @ ..0 => length.saturating_add(start).max(0),
            start => start.min(length),
        };
        let count = match bounds.get(1) {
            Some(count) => self.number(count).await?,
            None => length,
        };
        let count = if count < 0 { (length - start).saturating_add(count).max(0) } else { count.min(length) };
        Ok(value.chars().skip(start as usize).take(count as usize).collect())
    }
}

fn edited(value: &str, operator: &str, pattern: &Field, replacement: &str) -> Flow<String> {
    let text = pattern.text.as_str();
    if pattern.is_literal() {
        let count = if operator == "//" { value.matches(text).count() } else { 1 };
        return Ok(match operator {
            "#" | "##" => value.strip_prefix(text).unwrap_or(value).into(),
            "%" | "%%" => value.strip_suffix(text).unwrap_or(value).into(),
            _ if text.is_empty() => value.into(),
            _ if count.saturating_mul(replacement.len()) > MAX_WORD_BYTES => {
                return Err(failed("a word or variable holds at most 64 MiB"));
            }
            _ => value.replacen(text, replacement, count),
        });
    }
    if value.len() > MAX_PATTERN_SUBJECT_BYTES / if operator.starts_with('/') { 8 } else { 1 } {
        return Err(failed(format!("the value is too long for {operator} with a wildcard; use sed")));
    }
    let matches = pattern.matcher();
    let mut cuts: Vec<_> = (0..=value.len()).filter(|&at| value.is_char_boundary(at)).collect();
    if matches!(operator, "##" | "%") {
        cuts.reverse();
    }
    Ok(match operator {
        "#" | "##" => cuts.iter().find(|&&at| matches(&value[..at])).map_or(value, |&at| &value[at..]).into(),
        "%" | "%%" => cuts.iter().find(|&&at| matches(&value[at..])).map_or(value, |&at| &value[..at]).into(),
        _ => {
            let (mut out, mut copied) = (String::new(), 0);
            for &start in &cuts {
                let may_replace = start >= copied && (operator == "//" || copied == 0);
                let longest = cuts
                    .iter()
                    .rev()
                    .take_while(|&&end| may_replace && end > start)
                    .find(|&&end| matches(&value[start..end]));
                if let Some(&end) = longest {
                    out.extend([&value[copied..start], replacement]);
                    copied = end;
                }
            }
            out + &value[copied..]
        }
    })
}
