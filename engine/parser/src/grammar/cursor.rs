//! Looking at tokens and taking them. A `phrase` is keywords and symbols, in lower case, with spaces between.

use skep_error::{Error, Result, Span, text};

use super::{MAX_DEPTH, Parser};
use crate::tokens::{Kind, Token};

impl<'a> Parser<'a> {
    pub(super) fn token(&self, ahead: usize) -> Token {
        self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    pub(super) fn kind(&self) -> Kind {
        self.token(0).kind
    }

    pub(super) fn span(&self) -> Span {
        self.token(0).span
    }

    /// A token's text in lower case. Quotes are part of it, so only a keyword matches a keyword.
    pub(super) fn word_at(&self, ahead: usize) -> &'a str {
        self.token(ahead).span.text(self.lower)
    }

    pub(super) fn word(&self) -> &'a str {
        self.word_at(0)
    }

    pub(super) fn advance(&mut self) -> Span {
        let span = self.span();
        self.at = (self.at + 1).min(self.tokens.len() - 1);
        span
    }

    /// Takes a token and gives `meaning`.
    pub(super) fn taken<T>(&mut self, meaning: T) -> T {
        self.advance();
        meaning
    }

    /// From `start` to the last token taken.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.at.saturating_sub(1)].span)
    }

    pub(super) fn is(&self, phrase: &str) -> bool {
        phrase.split(' ').enumerate().all(|(ahead, word)| self.word_at(ahead) == word)
    }

    /// Takes the phrase if all of it is next.
    pub(super) fn eat(&mut self, phrase: &str) -> bool {
        let found = self.is(phrase);
        if found {
            self.at += phrase.split(' ').count();
        }
        found
    }

    pub(super) fn expect(&mut self, phrase: &str) -> Result<()> {
        let mut words = phrase.split(' ').peekable();
        while let Some(word) = words.next() {
            if !self.eat(word) {
                return Err(self.expected_before(word, words.peek().copied()));
            }
        }
        Ok(())
    }

    /// Takes the phrase if its first word is next, and then insists on the rest.
    pub(super) fn begins(&mut self, phrase: &str) -> Result<bool> {
        let found = phrase.split(' ').next() == Some(self.word());
        if found {
            self.expect(phrase)?;
        }
        Ok(found)
    }

    /// Reads `rule` after the phrase, if that [`begins`](Self::begins) here.
    pub(super) fn after<T>(&mut self, phrase: &str, rule: fn(&mut Self) -> Result<T>) -> Result<Option<T>> {
        if self.begins(phrase)? { rule(self).map(Some) } else { Ok(None) }
    }

    /// One or more, with commas between.
    pub(super) fn list<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub(super) fn parenthesized<T>(&mut self, rule: fn(&mut Self) -> Result<T>) -> Result<T> {
        self.expect("(")?;
        let inner = rule(self)?;
        self.expect(")")?;
        Ok(inner)
    }

    pub(super) fn parenthesized_list<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.expect("(")?;
        let items = self.list(item)?;
        self.expect(")")?;
        Ok(items)
    }

    /// Reads `rule` under the name that Hive's messages give it.
    pub(super) fn within<T>(&mut self, name: &'static str, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.rule, name);
        let tree = rule(self)?;
        self.rule = outer;
        Ok(tree)
    }

    /// Reads `rule` some levels further down the tree.
    pub(super) fn nested<T>(&mut self, levels: usize, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += levels;
        self.reach(self.depth)?;
        let tree = rule(self)?;
        self.depth -= levels;
        Ok(tree)
    }

    /// Notes that the tree gets this deep.
    pub(super) fn reach(&mut self, level: usize) -> Result<()> {
        self.peak = self.peak.max(level);
        if level <= MAX_DEPTH {
            return Ok(());
        }
        Err(Error::unsupported(format!("nesting deeper than {MAX_DEPTH} levels")).about(self.span()).with_hint(text!(
            "Each pair of parentheses or arithmetic operator adds a level, and a subquery four. \
             Lists of AND, OR, UNION and VALUES may be any length.",
            "每对括号或每个算术运算符算一层，每个子查询算四层。AND、OR、UNION 和 VALUES 的个数不受限制。"
        )))
    }
}
