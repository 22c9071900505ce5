//! ParseExceptions, in the words of the ANTLR parser that Hive uses.

use skep_error::{Class, Error, Result, Span};

use super::Parser;
use crate::hints::{self, Mistake};
use crate::tokens::{Kind, Tokens};

/// Keywords that Hive's messages call by their token's name, as in `KW_END`.
const SHOWN_AS_TOKEN: &[&str] = &[
    "between",
    "cache",
    "column",
    "compute",
    "current",
    "database",
    "end",
    "exists",
    "following",
    "for",
    "grant",
    "if",
    "in",
    "option",
    "preceding",
    "role",
    "rows",
    "statistics",
    "then",
    "view",
    "when",
];

impl Parser<'_> {
    pub(super) fn quoted(&self, ahead: usize) -> String {
        match self.token(ahead) {
            token if token.kind == Kind::End => "'<EOF>'".into(),
            token => format!("'{}'", self.excerpt(token.span)),
        }
    }

    fn quoted_previous(&self) -> String {
        format!("'{}'", self.excerpt(self.tokens[self.at.saturating_sub(1)].span))
    }

    fn excerpt(&self, span: Span) -> &str {
        let text = span.text(self.source);
        text.split('\n').next().unwrap_or(text)
    }

    fn failure(&self, ahead: usize, message: String) -> Error {
        let place = if self.rule.is_empty() || self.recoverable { "" } else { " in " };
        let rule = if place.is_empty() { "" } else { self.rule };
        Error::parse(self.token(ahead).span, format!("{message}{place}{rule}"))
    }

    /// No alternative of the rule `name` begins here.
    pub(super) fn unrecognized(&mut self, name: &'static str) -> Error {
        self.unrecognized_at(0, name)
    }

    /// The same, when it is a later token that rules out every alternative.
    pub(super) fn unrecognized_at(&mut self, ahead: usize, name: &'static str) -> Error {
        self.rule = name;
        let message = format!("cannot recognize input near {} {} {}", self.quoted(0), self.quoted(1), self.quoted(2));
        let error = self.failure(ahead, message);
        self.at = (self.at + ahead).min(self.tokens.len() - 1);
        error
    }

    /// The same, when the token that was just taken began the rule.
    pub(super) fn unrecognized_after(&mut self, name: &'static str) -> Error {
        self.at = self.at.saturating_sub(1);
        self.unrecognized_at(1, name)
    }

    /// A rule that must match at least once did not.
    pub(super) fn none_matched(&self) -> Error {
        self.failure(0, format!("required (...)+ loop did not match anything at input {}", self.quoted(0)))
    }

    pub(super) fn expected(&mut self, word: &str) -> Error {
        self.expected_before(word, None)
    }

    /// `next` is the word that the grammar has after it, where there is only one.
    pub(super) fn expected_before(&mut self, word: &str, next: Option<&str>) -> Error {
        let prefix = if SHOWN_AS_TOKEN.contains(&word) { "KW_" } else { "" };
        let name = format!("{prefix}{}", word.to_uppercase());
        let (kind, is_in_query) = (self.kind(), !self.rule.ends_with("statement") || self.rule == "statement");
        let can_follow = match word {
            ")" if is_in_query => {
                matches!(kind, Kind::End | Kind::Name) && self.word_at(1) != "." || self.is("from") || self.is("order")
            }
            ")" => kind == Kind::End && self.rule == "create table statement",
            "table" | "on" | "view" | "exists" | "join" | "like" | "(" => kind == Kind::Name,
            "by" => matches!(kind, Kind::Name | Kind::String) || self.is("("),
            "inpath" | "=" => kind == Kind::String,
            "of" => kind == Kind::Number,
            "data" => self.is("local") || self.is("inpath"),
            "end" | "]" => kind == Kind::End || self.is("from"),
            "as" => self.is("select") || self.is("("),
            _ => false,
        };
        self.mismatch(&name, self.word_at(1) == word, can_follow || next == Some(self.word()))
    }

    pub(super) fn expected_kind(&mut self, kind: Kind, name: &str) -> Error {
        self.mismatch(
            name,
            self.token(1).kind == kind,
            self.kind() == Kind::End || matches!(self.word(), ")" | "into" | "overwrite"),
        )
    }

    /// ANTLR first tries to drop one token, then to insert one, and only then gives up.
    fn mismatch(&mut self, expected: &str, is_next: bool, can_follow: bool) -> Error {
        let found = self.quoted(0);
        self.recoverable = is_next || can_follow;
        let message = if is_next {
            format!("extraneous input {found} expecting {expected} near '<EOF>'")
        } else if can_follow {
            format!("missing {expected} at {found} near '<EOF>'")
        } else {
            format!("mismatched input {found} expecting {expected} near {}", self.quoted_previous())
        };
        self.failure(0, message)
    }

    pub(super) fn expect_end(&mut self) -> Result<()> {
        if self.kind() == Kind::End {
            return Ok(());
        }
        if self.token(1).kind == Kind::End {
            return Err(self.mismatch("EOF", true, false));
        }
        self.recoverable = true;
        Err(self.failure(0, format!("missing EOF at {} near {}", self.quoted(0), self.quoted_previous())))
    }

    pub(super) fn lexical_error(&self, tokens: &Tokens) -> Option<Error> {
        if let Some(span) = tokens.stray {
            let character = span.text(self.source);
            let error = Error::parse(span, format!("character '{character}' not supported here"));
            return Some(error.with_hint(hints::for_stray(character)));
        }
        let (opening, end) = (tokens.unclosed?, self.source.len());
        let error = Error::parse(Span::new(end, end), "character '<EOF>' not supported here");
        Some(error.with_hint(hints::for_unclosed(opening, self.source)))
    }

    /// Adds the likely cause to a ParseException that has none.
    pub(super) fn explained(&self, error: Error) -> Error {
        if *error.class() != Class::Parse || error.hint().is_some() {
            return error;
        }
        let words: Vec<&str> = self.tokens.iter().map(|token| token.span.text(self.lower)).collect();
        // A list ends before a comma when it is the word after the comma that is wrong.
        let at = self.at + usize::from(self.is(",") && self.word_at(1) != "partition");
        error.with_hint(Mistake { words: &words, at, rule: self.rule }.hint())
    }
}
