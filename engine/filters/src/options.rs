//! A utility's options.

use getopts::{Fail, HasArg, Matches, Occur};
use skep_error::Result;

use crate::misuse;

pub struct Options {
    matches: Matches,
    /// The arguments that are not options.
    pub operands: Vec<String>,
}

impl Options {
    /// `accepted` has a word for each option: a letter, a long name or both around a comma, then `:` if it takes a
    /// value or `?` if it may. For example, `"r n,lines: color?"`.
    pub fn parse(accepted: &str, arguments: &[String]) -> Result<Self> {
        let mut parser = getopts::Options::new();
        for option in accepted.split_whitespace() {
            let names = option.trim_end_matches([':', '?']);
            let value = match &option[names.len()..] {
                ":" => HasArg::Yes,
                "?" => HasArg::Maybe,
                _ => HasArg::No,
            };
            let (short, long) =
                names.split_once(',').unwrap_or(if names.len() == 1 { (names, "") } else { ("", names) });
            parser.opt(short, long, "", "", value, Occur::Multi);
        }
        let mut matches = parser.parse(arguments).map_err(|failure| match failure {
            Fail::UnrecognizedOption(name) => misuse(format!("invalid option -- '{name}'")),
            Fail::ArgumentMissing(name) => misuse(format!("option requires an argument -- '{name}'")),
            other => misuse(other.to_string()),
        })?;
        Ok(Self { operands: std::mem::take(&mut matches.free), matches })
    }

    pub fn has(&self, name: &str) -> bool {
        self.matches.opt_defined(name) && self.matches.opt_present(name)
    }

    pub fn values(&self, name: &str) -> Vec<String> {
        self.matches.opt_strs(name)
    }

    /// The last one given.
    pub fn value(&self, name: &str) -> Option<String> {
        self.values(name).pop()
    }

    pub fn count(&self, name: &str) -> Result<Option<usize>> {
        let parse = |text: String| text.parse().map_err(|_| misuse(format!("invalid number: '{text}'")));
        self.value(name).map(parse).transpose()
    }

    /// The values of the option or, failing that, the first operand: a `grep` pattern or a `sed` script.
    pub(crate) fn values_or_operand(&mut self, name: &str) -> Vec<String> {
        match self.values(name) {
            values if values.is_empty() && !self.operands.is_empty() => vec![self.operands.remove(0)],
            values => values,
        }
    }
}
