//! LIKE, matched without a regular expression and without backtracking.

use arrow_buffer::BooleanBuffer;
use memchr::memmem::Finder;
use skep_error::Result;
use skep_types::HiveType::{Boolean, String, Void};
use skep_types::chars::starts_character;
use skep_types::{Column, Value};

use super::{prefix_length, suffix_start};
use crate::check::Group;
use crate::rows::{Compiled, Parameters};
use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["like"],
        usage: "text LIKE pattern",
        help: [
            "Whether the whole text fits a pattern in which % is any text and _ is one character.",
            "整个字符串是否符合模式：% 代表任意个字符，_ 代表一个字符。",
        ],
        examples: &[("'龙井茶' LIKE '_井%'", "true"), (r"'50%' LIKE '%\%'", "true")],
        binder: Binder::Scalar(like),
    },
    Function {
        names: &["likeany"],
        usage: "text LIKE ANY (pattern, ...)",
        help: ["Whether the text is LIKE at least one of the patterns.", "是否至少符合其中一个 LIKE 模式。"],
        examples: &[("'tea' LIKE ANY ('c%', 't%')", "true")],
        binder: Binder::Scalar(|call| like_several(call, true)),
    },
    Function {
        names: &["likeall"],
        usage: "text LIKE ALL (pattern, ...)",
        help: ["Whether the text is LIKE every one of the patterns.", "是否符合所有 LIKE 模式。"],
        examples: &[("'tea' LIKE ALL ('c%', 't%')", "false")],
        binder: Binder::Scalar(|call| like_several(call, false)),
    },
];

/// What stands between two `%`.
struct Piece {
    /// A byte to match, or `None` for any one character.
    steps: Vec<Option<u8>>,
    characters: usize,
    /// Present if there is no `_`.
    literal: Option<Finder<'static>>,
}

impl Piece {
    fn new(steps: Vec<Option<u8>>) -> Self {
        let literal = steps.iter().copied().collect::<Option<Vec<u8>>>().map(|bytes| Finder::new(&bytes).into_owned());
        Self { characters: steps.iter().filter(|step| step.is_none_or(starts_character)).count(), steps, literal }
    }

    /// What follows the piece, if the text starts with it.
    fn strip_from<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        self.steps.iter().try_fold(text, |rest, step| match (step, rest.first()?) {
            (Some(byte), first) => (byte == first).then(|| &rest[1..]),
            (None, _) => Some(&rest[prefix_length(rest, 1)..]),
        })
    }

    /// What follows the first occurrence of the piece.
    fn skip_past<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        match &self.literal {
            Some(finder) => finder.find(text).map(|at| &text[at + self.steps.len()..]),
            None => {
                // After an interrupt the answer is not used.
                let starts =
                    (0..text.len()).take_while(|at| at % 1024 != 1023 || skep_java::interrupt::check().is_ok());
                starts.filter(|&at| starts_character(text[at])).find_map(|at| self.strip_from(&text[at..]))
            }
        }
    }

    fn ends(&self, text: &[u8]) -> bool {
        match &self.literal {
            Some(finder) => text.ends_with(finder.needle()),
            None => suffix_start(text, self.characters).is_some_and(|at| self.strip_from(&text[at..]).is_some()),
        }
    }
}

struct Pattern {
    first: Piece,
    others: Vec<Piece>,
}

impl Pattern {
    fn new(mut pattern: &[u8]) -> Self {
        let (mut pieces, mut steps) = (Vec::new(), Vec::new());
        while let [byte, rest @ ..] = pattern {
            pattern = rest;
            match (byte, rest) {
                (b'\\', [escaped @ (b'%' | b'_'), rest @ ..]) => {
                    steps.push(Some(*escaped));
                    pattern = rest;
                }
                (b'%', _) => pieces.push(Piece::new(std::mem::take(&mut steps))),
                (b'_', _) => steps.push(None),
                _ => steps.push(Some(*byte)),
            }
        }
        pieces.push(Piece::new(steps));
        Self { first: pieces.remove(0), others: pieces }
    }

    fn matches(&self, text: &[u8]) -> bool {
        let Some(rest) = self.first.strip_from(text) else { return false };
        let Some((last, middle)) = self.others.split_last() else { return rest.is_empty() };
        middle.iter().try_fold(rest, |rest, piece| piece.skip_past(rest)).is_some_and(|rest| last.ends(rest))
    }
}

fn like(call: &Call) -> Result<Scalar> {
    let parameters = call.overload("UDFLike", &[&[String, String]])?;
    if let Some(Value::Bytes(pattern)) = &call.arguments[1].constant {
        let pattern = Pattern::new(pattern);
        return Ok(Scalar::new(parameters, Boolean, move |columns, rows| {
            let texts = columns[0].strings();
            let matches = BooleanBuffer::collect_bool(rows, |row| pattern.matches(texts.get(row)));
            Ok(Column::from(matches).with_nulls(columns[0].nulls.as_ref()))
        }));
    }
    let mut pattern = Compiled::new();
    Ok(Scalar::by_row(parameters, Boolean, move |row| {
        Ok(Some(pattern.get(row.bytes(1), || Ok(Pattern::new(row.bytes(1))))?.matches(row.bytes(0))))
    }))
}

/// The first pattern whose answer is `decisive` gives the result.
fn like_several(call: &Call, decisive: bool) -> Result<Scalar> {
    let (word, patterns) = (&call.name[4..], call.count().saturating_sub(1));
    let message = format!("The like {word} operator requires at least one pattern for matching, got {patterns}");
    call.expect_count_or(2..=usize::MAX, message)?;
    (0..call.count()).try_for_each(|index| call.expect_group(index, &[Group::Text, Group::Void]))?;
    if call.types().contains(&Void) {
        return Ok(Scalar::constant(call.types(), Boolean, Value::Null));
    }
    let mut patterns: Vec<_> = (0..patterns).map(|_| Compiled::new()).collect();
    Ok(Scalar::by_row(Parameters::strict_in_first(1, vec![String; call.count()]), Boolean, move |row| {
        for (pattern, at) in patterns.iter_mut().zip(1..) {
            if row.is_null(at) {
                return Ok(None);
            }
            if pattern.get(row.bytes(at), || Ok(Pattern::new(row.bytes(at))))?.matches(row.bytes(0)) == decisive {
                return Ok(Some(decisive));
            }
        }
        Ok(Some(!decisive))
    }))
}
