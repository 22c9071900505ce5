//! What the editor asks as the user types: mistakes, their fixes, and completions.

mod complete;
mod foresight;
mod repair;
mod scan;

use std::ops::Range;

pub use complete::{Names, complete};
use foresight::Foresight;
use skep_driver::Session;
use skep_error::{Error, Span, suggested_name, text};
use skep_parser::{Command, KEYWORDS, ScriptStatement, parse, split_script, strip_comments};
use skep_protocol::{Failure, Fix, TextRange, utf16_length};

const MOST_PROBLEMS: usize = 20;
/// Longer scripts are generated rather than typed, and are checked only by running them.
const LONGEST_CHECKED: usize = 500_000;

pub fn keywords() -> impl Iterator<Item = &'static str> {
    KEYWORDS.into_iter().flatten().copied()
}

/// Turns byte offsets, given in order, into UTF-16 positions in one pass over the text.
pub struct Positions<'a> {
    text: &'a str,
    offset: usize,
    position: u32,
}

impl<'a> Positions<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, position: 0 }
    }

    pub fn range(&mut self, bytes: &Range<usize>) -> TextRange {
        let [from, to] = [bytes.start, bytes.end].map(|offset| {
            self.position += utf16_length(&self.text[self.offset..offset]);
            self.offset = offset;
            self.position
        });
        TextRange { from, to }
    }
}

/// Without a session, it finds only mistakes of syntax.
pub fn check(script: &str, session: Option<&Session>) -> Vec<Failure> {
    if script.len() > LONGEST_CHECKED {
        return Vec::new();
    }
    let (mut positions, mut foresight) = (Positions::new(script), session.map(Foresight::new));
    let problems = split_script(script).into_iter().filter_map(|statement| {
        let error = mistake(&statement, foresight.as_mut())?;
        // The last statement is still being typed, and is not wrong just for stopping short.
        let stops_short = error.span().is_none_or(|span| span.start >= statement.text.len()) && !statement.terminated;
        let is_wrong = !stops_short || repair::punctuation(&statement.text).is_some();
        is_wrong.then(|| failure(&error, &statement.text, Some(positions.range(&statement.range).from)))
    });
    let mut problems: Vec<Failure> = problems.take(MOST_PROBLEMS).collect();
    if let Some(first) = problems.first_mut() {
        first.fix = repair::prompts(script).or_else(|| repair::punctuation(script)).or(first.fix.take());
    }
    problems
}

fn mistake(
    ScriptStatement { text, terminated, .. }: &ScriptStatement,
    foresight: Option<&mut Foresight>,
) -> Option<Error> {
    let stripped = strip_comments(text);
    let command = Command::recognize(&stripped);
    let parsed = (command == Command::Sql && !text.contains("${")).then(|| parse(text));
    match (&parsed, foresight) {
        (Some(Ok(statement)), Some(foresight)) => {
            // Until FROM and its table are typed, every column is unknown.
            let has_source = || scan::words(text).into_iter().any(|word| text[word].eq_ignore_ascii_case("from"));
            let is_whole =
                |error: &Error| *terminated || has_source() && error.span().is_some_and(|span| span.end < text.len());
            return foresight.follow(statement, &stripped).filter(is_whole);
        }
        (_, Some(foresight)) if command == Command::Sql => foresight.follow_unread(&stripped),
        (_, Some(foresight)) => foresight.follow_command(command),
        (_, None) => {}
    }
    parsed?.err()
}

/// `origin` is where the statement begins in the script, if it is there.
pub fn failure(error: &Error, statement: &str, origin: Option<u32>) -> Failure {
    let failure = Failure::in_statement(error, statement, origin.unwrap_or(0));
    match origin {
        Some(origin) => Failure { fix: near_miss(error, statement, origin), ..failure },
        None => Failure { range: None, ..failure },
    }
}

/// Replaces the mistyped word with the name that the error's hint suggests. A parse error may lie just past that word.
fn near_miss(error: &Error, statement: &str, origin: u32) -> Option<Fix> {
    let meant = suggested_name(error.hint()?)?;
    let last_part = meant.rsplit('.').next()?;
    let place = error.span().unwrap_or(Span::new(0, statement.len()));
    let words = scan::words(statement);
    let first = words.partition_point(|word| word.end <= place.start);
    let inside = words[first..].iter().take_while(|word| word.start < place.end);
    let is_slip = |word: &&Range<usize>| {
        let written = &statement[(*word).clone()];
        !written.eq_ignore_ascii_case(last_part) && skep_error::nearest(written, [last_part]).is_some()
    };
    let slip = inside.chain(words[..first].iter().rev().take(2)).find(is_slip)?;
    let range = TextRange::of(Span::new(slip.start, slip.end), statement, origin);
    Some(Fix {
        label: text!("Change to {last_part}", "改为 {last_part}"),
        replacements: vec![(range, last_part.to_owned())],
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fixed(script: &str) -> String {
        check(script, None)
            .first()
            .and_then(|problem| problem.fix.as_ref())
            .map_or("no fix".into(), |fix| fix.apply(script))
    }

    #[test]
    fn punctuation_is_fixed_only_outside_strings_and_comments() {
        assert_eq!(fixed("-- 好，\nselect '甲，乙'，count（1） from t；"), "-- 好，\nselect '甲，乙',count(1) from t;");
        assert_eq!(fixed("select ‘甲，乙’, “it's”\u{a0}from t;"), "select '甲，乙', \"it's\" from t;");
    }

    #[test]
    fn a_full_width_semicolon_is_not_taken_for_an_unfinished_statement() {
        assert_eq!(fixed("select * from t where a = ‘甲’；"), "select * from t where a = '甲';");
    }

    #[test]
    fn pasted_prompts_go_but_a_comparison_stays() {
        assert_eq!(
            fixed("hive (shop)> select a\n     > from t;\nselect a\n > 1;"),
            "select a\nfrom t;\nselect a\n > 1;"
        );
        assert_eq!(fixed("0: jdbc:hive2://h:10000> select a\n. . . . .> from t;"), "select a\nfrom t;");
    }

    #[test]
    fn a_mistyped_keyword_is_offered() {
        assert_eq!(fixed("select '茶';\nselct 1;"), "select '茶';\nSELECT 1;");
    }

    #[test]
    fn an_unfinished_last_statement_is_left_alone() {
        assert_eq!((check("select a from", None).len(), check("select a from;", None).len()), (0, 1));
    }
}
