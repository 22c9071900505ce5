//! Substitution of `${name}`.

use skep_error::{Error, Result};

use crate::keys;
use crate::settings::Settings;

/// Variables that mention each other can double a statement in every round.
const MAX_GROWTH_BYTES: usize = 16 << 20;

impl Settings {
    /// The value of `${name}`.
    pub fn variable(&self, name: &str) -> Option<&str> {
        let (values, name) = match name.split_once(':') {
            Some(("hiveconf", key)) => return self.lookup(key).map(|(value, _)| value),
            Some(("system", key)) => (&self.system, key),
            Some(("env", key)) => (&self.environment, key),
            Some(("hivevar", key)) => (&self.variables, key),
            _ => (&self.variables, name),
        };
        values.get(name).map(String::as_str)
    }

    /// Replaces variables, and those in their values. One that is not defined stays as it is.
    pub fn substitute(&self, text: &str) -> Result<String> {
        let mut current = text.to_owned();
        if !text.contains("${") || !self.get(keys::VARIABLE_SUBSTITUTE) {
            return Ok(current);
        }
        let depth = self.get(keys::VARIABLE_SUBSTITUTE_DEPTH).min(1000);
        for _ in 0..=depth {
            match self.substitute_once(&current, text.len() + MAX_GROWTH_BYTES)? {
                Some(next) => current = next,
                None => return Ok(current),
            }
        }
        let message = format!("Variable substitution depth is deeper than {depth} for expression {text}");
        Err(Error::exception("IllegalStateException", message))
    }

    fn substitute_once(&self, text: &str, max_bytes: usize) -> Result<Option<String>> {
        let (mut result, mut copied) = (String::new(), 0);
        for (start, _) in text.match_indices("${") {
            let rest = &text[start + 2..];
            let Some(length) = rest.find(['}', '$', ' ']).filter(|&at| rest[at..].starts_with('}')) else { continue };
            let Some(value) = self.variable(&rest[..length]) else { continue };
            result.extend([&text[copied..start], value]);
            copied = start + length + 3;
            if result.len() > max_bytes {
                return Err(Error::system("Variable substitution makes the statement more than 16 MiB longer"));
            }
        }
        Ok((copied > 0).then(|| result + &text[copied..]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variables_nest_and_unknown_ones_stay() {
        let mut settings = Settings::new("root", "/root");
        settings.set("hivevar:which", "day").unwrap();
        settings.set("day", "7").unwrap();
        let text = settings.substitute("${hiveconf:${which}} ${day} ${system:user.name}").unwrap();
        assert_eq!(text, "7 ${day} root");
    }

    #[test]
    fn a_variable_that_contains_itself_is_refused() {
        let mut settings = Settings::default();
        settings.set("hivevar:a", "${a}!").unwrap();
        assert!(settings.substitute("${a}").is_err());
    }
}
