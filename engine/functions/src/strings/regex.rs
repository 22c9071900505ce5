//! Matching, extracting, replacing and splitting with Java's regular expressions.

use std::ops::Range;

use skep_error::{Error, Result, text};
use skep_java::{Pattern, Replacement};
use skep_types::HiveType::{self, Boolean, Int, String};
use skep_types::{Column, Ranges, Value};

use crate::check::Group;
use crate::collections::check_cells;
use crate::rows::{Compiled, Parameters, Row, append, thrown_in};
use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["rlike", "regexp"],
        usage: "text RLIKE regex",
        help: [
            "Whether any part of the text matches a Java regular expression.",
            "字符串中是否有一部分匹配 Java 正则表达式。",
        ],
        examples: &[(r"'room 12' RLIKE '\\d+$'", "true")],
        binder: Binder::Scalar(rlike),
    },
    Function {
        names: &["regexp_extract"],
        usage: "regexp_extract(text, regex[, group])",
        help: [
            "A group of the first match: 1 by default, 0 for the whole match. Empty if nothing matches.",
            "第一处匹配中的某个分组：默认是 1，0 表示整个匹配；没有匹配时返回空串。",
        ],
        examples: &[(r"regexp_extract('id=42;n=7', 'n=(\\d+)', 1)", "7")],
        binder: Binder::Scalar(regexp_extract),
    },
    Function {
        names: &["regexp_replace"],
        usage: "regexp_replace(text, regex, replacement)",
        help: [
            "Replaces every match. In the replacement, $1 is the first group.",
            "替换所有匹配；替换文本中的 $1 表示第一个分组。",
        ],
        examples: &[(r"regexp_replace('15/03', '(\\d+)/(\\d+)', '$2-$1')", "03-15")],
        binder: Binder::Scalar(regexp_replace),
    },
    Function {
        names: &["split"],
        usage: "split(text, regex)",
        help: [
            "An array of the pieces between matches. The separator is a regular expression.",
            "按分隔符拆成数组；分隔符是正则表达式。",
        ],
        examples: &[("split('a,b,,c', ',')", r#"["a","b","","c"]"#), (r"split('a|b', '\\|')", r#"["a","b"]"#)],
        binder: Binder::Scalar(split),
    },
    Function {
        names: &["str_to_map"],
        usage: "str_to_map(text[, between_pairs[, after_key]])",
        help: [
            "Splits text into a map. The separators are regular expressions, by default ',' and ':'.",
            "把字符串拆成 map；两个分隔符都是正则表达式，默认是 ',' 和 ':'。",
        ],
        examples: &[("str_to_map('a=1&b=2', '&', '=')", r#"{"a":"1","b":"2"}"#)],
        binder: Binder::Scalar(str_to_map),
    },
];

fn pattern<'a>(compiled: &'a mut Compiled<Pattern>, source: &[u8]) -> Result<&'a mut Pattern> {
    compiled.get(source, || Pattern::new(&std::string::String::from_utf8_lossy(source)))
}

/// Hive rejects a bad constant pattern even if there are no rows.
fn precompiled(call: &Call) -> Result<Compiled<Pattern>> {
    let mut compiled = Compiled::new();
    if let Some(Value::Bytes(source)) = &call.arguments[1].constant {
        pattern(&mut compiled, source).map_err(|error| error.about(call.arguments[1].span))?;
    }
    Ok(compiled)
}

fn rlike(call: &Call) -> Result<Scalar> {
    call.expect_count(2..=2)?;
    (0..2).try_for_each(|index| call.expect_group(index, &[Group::Text]))?;
    let mut compiled = precompiled(call)?;
    Ok(Scalar::by_row([String, String], Boolean, move |row| {
        Ok(Some(!row.bytes(1).is_empty() && pattern(&mut compiled, row.bytes(1))?.is_match(&row.text(0))?))
    }))
}

fn regexp_extract(call: &Call) -> Result<Scalar> {
    let parameters = call.overload("UDFRegExpExtract", &[&[String, String], &[String, String, Int]])?;
    let mut compiled = Compiled::new();
    let mut extract = move |row: Row, out: &mut Vec<u8>| {
        let (text, pattern) = (row.text(0), pattern(&mut compiled, row.bytes(1))?);
        if !pattern.capture(&text)? {
            return Ok(Some(()));
        }
        let (group, groups) = (if row.has(2) { row.long(2) } else { 1 }, pattern.group_count());
        if !(0..=groups as i64).contains(&group) {
            return Err(Error::exception("IndexOutOfBoundsException", format!("No group {group}")).with_hint(text!(
                "Groups are the parts in parentheses, and this pattern has {groups}. Group 0 is the whole match.",
                "分组是用圆括号括起来的部分，这个模式里有 {groups} 个。分组 0 表示整个匹配。"
            )));
        }
        Ok(pattern.group(group as usize).map(|range| out.extend_from_slice(text[range].as_bytes())))
    };
    Ok(Scalar::writing(parameters, String, move |row, out| {
        extract(row, out).map_err(|error| thrown_in("regexp_extract", error))
    }))
}

fn regexp_replace(call: &Call) -> Result<Scalar> {
    let parameters = call.overload("UDFRegExpReplace", &[&[String, String, String]])?;
    let mut compiled = Compiled::new();
    let mut replace = move |row: Row, out: &mut Vec<u8>| {
        let (pattern, replacement) =
            compiled.get(row.bytes(1), || Ok((Pattern::new(&row.text(1))?, Compiled::new())))?;
        let replacement = replacement.get(row.bytes(2), || Ok(Replacement::new(&row.text(2), pattern)))?;
        pattern.replace_all(&row.text(0), replacement, &mut |piece| append(out, piece)).map(Some)
    };
    Ok(Scalar::writing(parameters, String, move |row, out| {
        replace(row, out).map_err(|error| thrown_in("regexp_replace", error))
    }))
}

fn split(call: &Call) -> Result<Scalar> {
    call.expect_count_or(2..=2, "The function SPLIT(s, regexp) takes exactly 2 arguments.")?;
    call.expect_all_primitive()?;
    let mut compiled = precompiled(call)?;
    Ok(Scalar::listing([String, String], move |row, items| {
        let text = row.text(0);
        let mut push = |piece: Range<usize>| {
            items.push(Some(text[piece].as_bytes()));
            items.check_size()
        };
        pattern(&mut compiled, row.bytes(1))?.split(&text, &mut push).map(Some)
    }))
}

fn str_to_map(call: &Call) -> Result<Scalar> {
    call.expect_count(1..=3)?;
    if !call.types().iter().all(HiveType::is_text) {
        return Err(call.wrong_arguments("All argument should be string/character type"));
    }
    let (mut between_pairs, mut after_key, mut pairs) = (Compiled::new(), Compiled::new(), Vec::new());
    let parameters = Parameters::strict_in_first(0, vec![String; call.count()]);
    // Keys and values in turn.
    let mut flat = Scalar::listing(parameters, move |row, items| {
        let separator =
            |at, default: &'static [u8]| if row.has(at) && !row.is_null(at) { row.bytes(at) } else { default };
        if row.is_null(0) {
            return Ok(Some(()));
        }
        let (text, after_key) = (row.text(0), pattern(&mut after_key, separator(2, b":"))?);
        pairs.clear();
        pattern(&mut between_pairs, separator(1, b","))?
            .split(&text, &mut |pair| check_cells(2 * pairs.len()).map(|()| pairs.push(pair)))?;
        while !text.is_empty() && pairs.pop_if(|pair| pair.start == pair.end).is_some() {}
        for pair in pairs.iter().map(|pair| &text[pair.clone()]) {
            let mut from = 0;
            let mut found = after_key.find(pair, &mut from)?;
            if found == Some(0..0) {
                found = after_key.find(pair, &mut from)?;
            }
            items.push(Some(&pair.as_bytes()[..found.as_ref().map_or(pair.len(), |found| found.start)]));
            items.push(found.map(|found| &pair.as_bytes()[found.end..]));
        }
        Ok(Some(()))
    });
    Ok(Scalar::new(flat.parameters.clone(), HiveType::map(String, String), move |columns, rows| {
        let flat = (flat.kernel)(columns, rows)?;
        let items: &Column = &flat.lists().items;
        let [keys, values] = [0, 1].map(|first| items.gather(&Vec::from_iter((first..items.len() as u32).step_by(2))));
        Ok(skep_types::distinct_entries(
            &Ranges::from_lengths(flat.lists().ranges.iter().map(|range| range.len() / 2)),
            &keys,
            &values,
        ))
    }))
}
