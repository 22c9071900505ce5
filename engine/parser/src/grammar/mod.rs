//! A recursive-descent parser for Hive 3.1.3's grammar: one method for each rule, grouped by topic.

mod alter;
mod authorization;
mod clauses;
mod columns;
mod create;
mod cursor;
mod expr;
mod failure;
mod from;
mod insert;
mod literal;
mod names;
mod primary;
mod query;
mod show;
mod statement;
mod storage;
mod types;
mod window;

use skep_error::{Error, Result, text};
use skep_types::HiveType;

use crate::ast::{Expr, Query, Statement};
use crate::tokens::{Token, tokenize};

/// How deep the tree of one statement may be. A subquery counts as four levels.
pub const MAX_DEPTH: usize = 256;
const MAX_BYTES: usize = 16 << 20;

pub fn parse(source: &str) -> Result<Statement> {
    parse_all(source, |parser| parser.statement())
}

/// A query alone, such as the text of a view.
pub fn parse_query(source: &str) -> Result<Query> {
    parse_all(source, |parser| parser.query())
}

/// An expression alone, such as a column's stored default.
pub fn parse_expr(source: &str) -> Result<Expr> {
    parse_all(source, |parser| parser.expr())
}

pub fn parse_type(source: &str) -> Result<HiveType> {
    parse_all(source, |parser| parser.column_type())
}

struct Parser<'a> {
    source: &'a str,
    /// `source` with ASCII letters in lower case, to match keywords against.
    lower: &'a str,
    tokens: &'a [Token],
    at: usize,
    /// What Hive's messages call the rule being read, such as "table name".
    rule: &'static str,
    depth: usize,
    /// The deepest level that the expression being read reaches.
    peak: usize,
    /// Whether Hive's parser would have read on past the error, so that a stray character is reported instead.
    recoverable: bool,
}

fn parse_all<T>(source: &str, rule: fn(&mut Parser) -> Result<T>) -> Result<T> {
    if source.len() > MAX_BYTES {
        return Err(Error::unsupported(format!("a statement of more than {} MiB", MAX_BYTES >> 20)).with_hint(text!(
            "Put the rows in a file and LOAD that, or split the statement.",
            "请把数据存成文件再用 LOAD 加载，或把语句拆成几条。"
        )));
    }
    let (tokens, lower) = (tokenize(source), source.to_ascii_lowercase());
    let mut parser =
        Parser { source, lower: &lower, tokens: &tokens.list, at: 0, rule: "", depth: 0, peak: 0, recoverable: false };
    let outcome = rule(&mut parser).and_then(|tree| parser.expect_end().map(|()| tree));
    let lexical: Option<Error> = parser.lexical_error(&tokens);
    match (outcome, lexical) {
        (Ok(tree), None) => Ok(tree),
        (Ok(_), Some(lexical)) => Err(lexical),
        (Err(_), Some(lexical)) if parser.recoverable => Err(lexical),
        (Err(error), Some(lexical)) => Err(error.with_hint(lexical.hint().cloned())),
        (Err(error), None) => Err(parser.explained(error)),
    }
}
