//! Text as words: splitting it into them, and how alike two are.

use skep_error::{Error, Result};
use skep_types::HiveType::{self, Int, String};
use skep_types::{Column, Value};

use crate::check::Group;
use crate::{Binder, Call, Function, Scalar};

/// The most that the lengths of the two strings of `levenshtein` may multiply to.
const MAX_COMPARISONS: usize = 100_000_000;

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["sentences"],
        usage: "sentences(text[, language, country])",
        help: [
            "An array of sentences, each an array of words. Chinese is cut only at punctuation.",
            "拆成句子数组，每个句子是单词数组；中文只在标点处切开，不做分词。",
        ],
        examples: &[(r#"sentences("Tea? Yes, it's hot.")"#, r#"[["Tea"],["Yes","it's","hot"]]"#)],
        binder: Binder::Scalar(sentences),
    },
    Function {
        names: &["levenshtein"],
        usage: "levenshtein(a, b)",
        help: [
            "How many characters must be inserted, deleted or changed to turn a into b.",
            "编辑距离：把 a 变成 b 最少要插入、删除或替换几个字符。",
        ],
        examples: &[("levenshtein('table', 'cables')", "2")],
        binder: Binder::Scalar(levenshtein),
    },
    Function {
        names: &["soundex"],
        usage: "soundex(name)",
        help: ["A four-character code for how an English name sounds.", "表示英文名字发音的四字符 Soundex 编码。"],
        examples: &[("soundex('Rupert')", "R163")],
        binder: Binder::Scalar(soundex),
    },
];

fn sentences(call: &Call) -> Result<Scalar> {
    call.expect_count_or(1..=3, "The function sentences takes between 1 and 3 arguments.")?;
    call.expect_all_primitive()?;
    let returns = HiveType::array(HiveType::array(String));
    Ok(Scalar::new(vec![String; call.count()], returns.clone(), move |columns, _| {
        let split = |text: &[u8]| split_sentences(&Vec::from_iter(std::string::String::from_utf8_lossy(text).chars()));
        let values = Vec::from_iter(columns[0].strings().iter().map(split));
        Ok(Column::from_values(&returns, &values).with_nulls(columns[0].nulls.as_ref()))
    }))
}

/// Follows the English rules of `java.text.BreakIterator`.
fn split_sentences(mut text: &[char]) -> Value {
    let mut sentences = Vec::new();
    while !text.is_empty() {
        let (mut sentence, rest) = text.split_at(sentence_length(text));
        let mut words = Vec::new();
        while let Some(first) = sentence.first() {
            let (word, after) = sentence.split_at(word_length(sentence));
            words.extend(first.is_alphanumeric().then(|| Value::text(std::string::String::from_iter(word))));
            sentence = after;
        }
        sentences.push(Value::List(words));
        text = rest;
    }
    Value::List(sentences)
}

fn sentence_length(text: &[char]) -> usize {
    let skip =
        |from: usize, skipped: &dyn Fn(char) -> bool| from + text[from..].iter().take_while(|&&c| skipped(c)).count();
    let is_final = |c: char| "!?。！？".contains(c);
    let mut at = 0;
    loop {
        let stop = skip(at, &|c| c != '.' && !is_final(c));
        let closed = skip(stop, &|c| is_final(c) || ".\"')]}”’）」".contains(c));
        at = skip(closed, &char::is_whitespace);
        // A full stop may belong to an abbreviation or a number.
        let starts_sentence = |c: &char| at > closed && !c.is_lowercase() && !c.is_numeric();
        if text[stop..closed].iter().copied().any(is_final) || text.get(at).is_none_or(starts_sentence) {
            return at;
        }
    }
}

/// The length of the word or number at the start, or 1 for any other character.
fn word_length(text: &[char]) -> usize {
    let is_ideograph = |c: char| matches!(c, '\u{4e00}'..='\u{9fff}' | '\u{3040}'..='\u{30ff}');
    let is_letter = |c: char| c.is_alphabetic() && !is_ideograph(c);
    let continues = |at: usize| match (text[at - 1], text[at], text.get(at + 1).copied().unwrap_or(' ')) {
        (before, c, _) if is_ideograph(before) || is_ideograph(c) => is_ideograph(before) && is_ideograph(c),
        ('#' | '$' | '£' | '¥' | '€' | '.', c, _) if at == 1 => c.is_numeric(),
        ('%' | '&', ..) => false,
        (before, c, _) if c.is_alphanumeric() => at > 1 || before.is_alphanumeric(),
        (before, c, after) if is_letter(before) => "-_'\".".contains(c) && is_letter(after),
        (before, c, after) => before.is_numeric() && ("%&".contains(c) || (",'\".".contains(c) && after.is_numeric())),
    };
    (1..text.len()).find(|&at| !continues(at)).unwrap_or(text.len())
}

fn levenshtein(call: &Call) -> Result<Scalar> {
    call.expect_count(2..=2)?;
    (0..2).try_for_each(|index| call.expect_group(index, &[Group::Text, Group::Void]))?;
    // The distances from the part of `a` read so far to each prefix of `b`.
    let mut distances: Vec<i64> = Vec::new();
    Ok(Scalar::by_row([String, String], Int, move |row| {
        let (a, b) = (row.text(0), row.text(1));
        distances.clear();
        distances.extend(0..=b.chars().count() as i64);
        if a.chars().count().saturating_mul(distances.len() - 1) > MAX_COMPARISONS {
            return Err(Error::unsupported(format_args!(
                "levenshtein of lengths whose product is above {MAX_COMPARISONS}"
            )));
        }
        skep_java::interrupt::check()?;
        for from in a.chars() {
            let mut diagonal = distances[0];
            distances[0] += 1;
            for (at, to) in b.chars().enumerate() {
                let best = (diagonal + i64::from(from != to)).min(distances[at] + 1).min(distances[at + 1] + 1);
                diagonal = std::mem::replace(&mut distances[at + 1], best);
            }
        }
        Ok(distances.last().copied())
    }))
}

fn soundex(call: &Call) -> Result<Scalar> {
    call.expect_count(1..=1)?;
    call.expect_group(0, &[Group::Text])?;
    Ok(Scalar::writing([String], String, |row, out| {
        let code = |letter: char| letter.is_ascii().then(|| b"01230120022455012623010202"[letter as usize - 65]);
        let text = row.text(0);
        let mut letters = text.chars().filter(|c| c.is_alphabetic()).map(|c| c.to_ascii_uppercase());
        let Some(first) = letters.next() else { return Some(()) };
        let (mut previous, end) = (code(first)?, out.len() + 4);
        out.push(first as u8);
        // H and W do not even separate two consonants.
        let mut letters = letters.filter(|letter| !matches!(letter, 'H' | 'W'));
        while out.len() < end
            && let Some(letter) = letters.next()
        {
            let digit = code(letter)?;
            out.extend((digit != b'0' && digit != previous).then_some(digit));
            previous = digit;
        }
        out.resize(end, b'0');
        Some(())
    }))
}
