//! `java.util.regex`: patterns in Java's dialect, and its rules for splitting and replacing.

mod class;
mod engine;
mod escape;
mod replacement;
mod translate;

use std::ops::Range;

use skep_error::Result;

use engine::Engine;
pub use replacement::Replacement;
use translate::{Dollar, translate};

/// A compiled pattern, with the groups of its last match. Matching allocates only when it has to backtrack.
pub struct Pattern {
    source: String,
    whole: bool,
    engine: Engine,
    /// Java's `$` also matches before a final line break. That needs backtracking, so it gets an engine of its own.
    line_break_engine: Option<Engine>,
    has_dollar: bool,
    names: Vec<(String, usize)>,
    groups: Vec<Option<Range<usize>>>,
}

impl Pattern {
    /// A pattern that matches anywhere, as with `Matcher.find`.
    pub fn new(source: &str) -> Result<Self> {
        Self::compile(source, false)
    }

    /// A pattern that must match the whole text, as with `Matcher.matches`.
    pub fn whole(source: &str) -> Result<Self> {
        Self::compile(source, true)
    }

    fn compile(source: &str, whole: bool) -> Result<Self> {
        let translation = translate(source, Dollar::AtEnd)?;
        Ok(Self {
            source: source.to_owned(),
            whole,
            engine: Engine::new(&translation, whole)?,
            line_break_engine: None,
            has_dollar: translation.has_dollar,
            groups: vec![None; translation.group_count + 1],
            names: translation.names,
        })
    }

    /// The number of groups, besides group 0.
    pub fn group_count(&self) -> usize {
        self.groups.len() - 1
    }

    pub fn is_match(&mut self, text: &str) -> Result<bool> {
        self.search(text, 0, 0)
    }

    /// Finds the first match, whose groups [`Self::group`] then gives.
    pub fn capture(&mut self, text: &str) -> Result<bool> {
        self.search(text, 0, self.groups.len())
    }

    /// Where a group of the last match is, unless it took no part.
    pub fn group(&self, index: usize) -> Option<Range<usize>> {
        self.groups.get(index)?.clone()
    }

    /// Calls `piece` for each part of `String.split(pattern, -1)`, which keeps empty parts at the end.
    pub fn split(&mut self, text: &str, piece: &mut dyn FnMut(Range<usize>) -> Result<()>) -> Result<()> {
        let (mut from, mut start) = (0, 0);
        while let Some(found) = self.next_match(text, &mut from, 1)? {
            if found.end > 0 {
                piece(start..found.start)?;
                start = found.end;
            }
        }
        piece(start..text.len())
    }

    /// `Matcher.find` from `from`, which moves on to where the next search starts.
    pub fn find(&mut self, text: &str, from: &mut usize) -> Result<Option<Range<usize>>> {
        self.next_match(text, from, 1)
    }

    /// Like [`Self::find`], but also fills in the groups.
    pub fn capture_next(&mut self, text: &str, from: &mut usize) -> Result<Option<Range<usize>>> {
        self.next_match(text, from, self.groups.len())
    }

    fn next_match(&mut self, text: &str, from: &mut usize, groups: usize) -> Result<Option<Range<usize>>> {
        if *from > text.len() || !self.search(text, *from, groups)? {
            return Ok(None);
        }
        Ok(self.group(0).inspect(|found| {
            let skipped = if found.is_empty() { text[found.end..].chars().next().map_or(1, char::len_utf8) } else { 0 };
            *from = found.end + skipped;
        }))
    }

    /// Fills in the first `groups` groups.
    fn search(&mut self, text: &str, from: usize, groups: usize) -> Result<bool> {
        let engine = if self.has_dollar && text.ends_with(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']) {
            match &mut self.line_break_engine {
                Some(engine) => engine,
                none => none.insert(Engine::new(&translate(&self.source, Dollar::BeforeLineBreak)?, self.whole)?),
            }
        } else {
            &mut self.engine
        };
        engine.search(text, from, &mut self.groups[..groups])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first(pattern: &str, text: &str) -> Option<String> {
        let found = Pattern::new(pattern).unwrap().find(text, &mut 0).unwrap();
        found.map(|range| text[range].to_owned())
    }

    #[test]
    fn the_dialect_is_javas() {
        for (pattern, text, found) in [
            (r"\w+", "茶tea_1", Some("tea_1")),
            (r"(?i)É", "é", None),
            (r"(?iu)É[A-C]", "éb", Some("éb")),
            (r"[\u4e00-\u9fa5]+", "a茶叶b", Some("茶叶")),
            (r"\p{IsHan}\p{Punct}\P{L}", "茶!1", Some("茶!1")),
            (r"a$", "a\r\n", Some("a")),
            (r"(?m)^b$", "a\rb\nc", Some("b")),
            (r"\Qa.b\E+", "a.bb", Some("a.bb")),
            (r"[a-z&&[^ab]]+", "abcd", Some("cd")),
            (r"[]<-]+", "a]<-", Some("]<-")),
            (r"(?<=a{1,2})(\d)\1", "a11", Some("11")),
            (r"a++a", "aaa", None),
            (r"\<\0101\x42\cJ", "<AB\n", Some("<AB\n")),
            (r"(?x) a b # c", "ab", Some("ab")),
            (r"[\ud800\udc00-\udbff\udfff\ud800-\udfff]", "a😀", Some("😀")),
        ] {
            assert_eq!(first(pattern, text).as_deref(), found, "{pattern}");
        }
    }

    #[test]
    fn runaway_patterns_are_stopped() {
        assert!(Pattern::new(r"^(a+)+\1b(?!c)$").unwrap().is_match(&format!("{}bc", "a".repeat(60))).is_err());
        assert!(Pattern::new("((a{999}){999}){999}").is_err());
        assert!(Pattern::new(&"[".repeat(100_000)).is_err());
    }
}
