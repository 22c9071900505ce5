//! `ngrams` and `context_ngrams`: the commonest runs of words, estimated by forgetting rare ones along the way.

use std::collections::BTreeMap;

use skep_error::{Error, Result};
use skep_java::StableSort;
use skep_types::{Column, Data, HiveType, Value};

use super::per_group::{Summary, aggregate};
use super::{rejection, struct_of};
use crate::{Aggregate, Binder, Call, Function};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["ngrams"],
        usage: "ngrams(words or sentences, n, k[, precision])",
        help: [
            "The k commonest runs of n words, with their estimated counts.",
            "出现最多的 k 个连续 n 词片段及其估计次数。",
        ],
        examples: &[("ngrams(array('a', 'b', 'a', 'b'), 2, 1)", r#"[{"ngram":["a","b"],"estfrequency":2.0}]"#)],
        binder: Binder::Aggregate(|call| bind(call, false)),
    },
    Function {
        names: &["context_ngrams"],
        usage: "context_ngrams(words or sentences, pattern, k[, precision])",
        help: [
            "The k commonest ways in which the NULLs of a pattern of words are filled.",
            "词序列模式中 NULL 位置上出现最多的 k 种填法。",
        ],
        examples: &[(
            "context_ngrams(array('a', 'b', 'a', 'b'), array('a', null), 1)",
            r#"[{"ngram":["b"],"estfrequency":2.0}]"#,
        )],
        binder: Binder::Aggregate(|call| bind(call, true)),
    },
];

fn words_type() -> HiveType {
    HiveType::array(HiveType::String)
}

fn result_type() -> HiveType {
    HiveType::array(struct_of([("ngram", words_type()), ("estfrequency", HiveType::Double)]))
}

fn bind(call: &Call, has_pattern: bool) -> Result<Aggregate> {
    let types = call.types();
    if !(3..=4).contains(&types.len()) {
        return Err(rejection(call, "Please specify either three or four arguments."));
    }
    let text = if types[0] == words_type() { words_type() } else { HiveType::array(words_type()) };
    let second = if has_pattern { words_type() } else { HiveType::Int };
    let parameters = [text, second, HiveType::Int, HiveType::Int][..types.len()].to_vec();
    for (at, (ty, parameter)) in types.iter().zip(&parameters).enumerate() {
        let is_number = parameter.is_integer() && ty.is_integer();
        if ty != parameter && !is_number && *ty != HiveType::array(HiveType::Void) {
            let expected = if parameter.is_integer() { "integers" } else { "arrays of strings" };
            return Err(rejection(
                call,
                format!("Only {expected} are accepted but {ty} was passed as parameter {}.", at + 1),
            ));
        }
    }
    Ok(aggregate(parameters, result_type(), |mut counts: Counts| {
        counts.keep(counts.wanted);
        (!counts.counts.is_empty()).then(|| counts.commonest_first())
    }))
}

#[derive(Clone, Default)]
struct Counts {
    /// How many the result has.
    wanted: usize,
    /// How many are remembered when there come to be twice as many.
    remembered: usize,
    counts: BTreeMap<Vec<Value>, u64>,
}

impl Counts {
    fn keep(&mut self, count: usize) {
        let mut entries: Vec<_> = std::mem::take(&mut self.counts).into_iter().collect();
        entries.stable_sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        self.counts.extend(entries.into_iter().take(count));
    }

    fn count(&mut self, ngram: Vec<Value>, times: u64) {
        *self.counts.entry(ngram).or_default() += times;
        if self.counts.len() > self.remembered.saturating_mul(2) {
            self.keep(self.remembered);
        }
    }

    fn commonest_first(&self) -> Value {
        let mut entries: Vec<_> = self.counts.iter().collect();
        entries.stable_sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
        let entry = |(ngram, &count): (&Vec<Value>, &u64)| {
            Value::Struct(vec![Value::List(ngram.clone()), Value::Double(count as f64)])
        };
        Value::List(entries.into_iter().map(entry).collect())
    }
}

impl Summary for Counts {
    fn add(&mut self, arguments: &[Column], row: usize) -> Result<()> {
        const FEWEST_REMEMBERED: usize = 1000;
        let positive = |at: usize| {
            let number = arguments.get(at).map_or(1, |column| column.longs()[row]);
            let refusal =
                || Error::runtime(format!("Parameter {} must be at least 1, but you supplied {number}", at + 1));
            usize::try_from(number).ok().filter(|&number| number > 0).ok_or_else(refusal)
        };
        self.wanted = positive(2)?;
        self.remembered = self.wanted.saturating_mul(positive(3)?.max(FEWEST_REMEMBERED / self.wanted));
        let (text, pattern) = (arguments[0].value(row), arguments[1].value(row));
        let length = if matches!(pattern, Value::List(_)) { pattern.children().len() } else { positive(1)? };
        let is_blank = |at: usize| pattern.children().get(at).is_none_or(Value::is_null);
        if !(0..length).any(is_blank) {
            return Err(Error::runtime(
                "The context array needs at least one null to indicate what should be counted.",
            ));
        }
        let is_nested = matches!(arguments[0].lists().items.data, Data::List(_));
        for sentence in if is_nested { text.children() } else { std::slice::from_ref(&text) } {
            for run in sentence.children().windows(length).rev() {
                if (0..length).all(|at| is_blank(at) || run[at] == pattern.children()[at]) {
                    self.count((0..length).filter(|&at| is_blank(at)).map(|at| run[at].clone()).collect(), 1);
                }
            }
        }
        Ok(())
    }

    fn merge(&mut self, state: &Value) {
        let [Value::Integer(wanted @ 1..), Value::Integer(remembered), entries] = state.children() else { return };
        (self.wanted, self.remembered) = (*wanted as usize, *remembered as usize);
        for entry in entries.children() {
            if let [Value::List(ngram), Value::Double(count)] = entry.children() {
                self.count(ngram.clone(), *count as u64);
            }
        }
    }

    fn state(&self) -> Value {
        let [wanted, remembered] = [self.wanted, self.remembered].map(|count| Value::long(count as i64));
        Value::Struct(vec![wanted, remembered, self.commonest_first()])
    }

    fn state_type() -> HiveType {
        struct_of([("k", HiveType::BigInt), ("limit", HiveType::BigInt), ("ngrams", result_type())])
    }
}
