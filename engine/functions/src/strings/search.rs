//! Finding and replacing plain text.

use std::collections::BTreeMap;

use memchr::memmem::Finder;
use skep_error::Result;
use skep_types::HiveType::{self, Int, String, Void};

use super::{character_count, prefix_length, push_char, size};
use crate::rows::{Compiled, Parameters, Row, append};
use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["instr"],
        usage: "instr(text, part)",
        help: ["Where part first occurs, counting from 1, or 0.", "part 第一次出现的位置，从 1 算起；找不到返回 0。"],
        examples: &[("instr('数据仓库', '仓')", "3")],
        binder: Binder::Scalar(instr),
    },
    Function {
        names: &["locate"],
        usage: "locate(part, text[, start])",
        help: [
            "Where part first occurs at or after start, counting from 1, or 0.",
            "从 start 起 part 第一次出现的位置，从 1 算起；找不到返回 0。",
        ],
        examples: &[("locate('a', 'banana', 3)", "4")],
        binder: Binder::Scalar(locate),
    },
    Function {
        names: &["find_in_set"],
        usage: "find_in_set(item, list)",
        help: [
            "The position of item in a comma-separated list, or 0.",
            "item 在逗号分隔的列表中排第几；找不到返回 0。",
        ],
        examples: &[("find_in_set('c', 'a,b,c')", "3")],
        binder: Binder::Scalar(find_in_set),
    },
    Function {
        names: &["field"],
        usage: "field(value, candidate, ...)",
        help: [
            "The position of the first candidate that equals value and has its type, or 0.",
            "第一个与 value 类型相同且相等的候选值排第几；没有则返回 0。",
        ],
        examples: &[("field('b', 'a', 'b')", "2")],
        binder: Binder::Scalar(field),
    },
    Function {
        names: &["replace"],
        usage: "replace(text, old, new)",
        help: [
            "Replaces every occurrence of old, which is plain text.",
            "把所有 old 换成 new；old 是普通文本，不是正则表达式。",
        ],
        examples: &[("replace('2024.03.15', '.', '-')", "2024-03-15")],
        binder: Binder::Scalar(replace),
    },
    Function {
        names: &["translate"],
        usage: "translate(text, from, to)",
        help: [
            "Replaces each character of from by its partner in to, or drops it if it has none.",
            "把 from 中的每个字符换成 to 中同一位置的字符；没有对应字符则删除。",
        ],
        examples: &[("translate('a-b_c', '_-', '/')", "ab/c")],
        binder: Binder::Scalar(translate),
    },
];

fn finder<'a>(compiled: &'a mut Compiled<Finder<'static>>, needle: &[u8]) -> Result<&'a mut Finder<'static>> {
    compiled.get(needle, || Ok(Finder::new(needle).into_owned()))
}

/// The position of `part` at or after `start`. Both count characters from 1.
fn position(part: &Finder, text: &[u8], start: i64) -> i64 {
    if start < 1 || (start > 1 && size(start - 1) > character_count(text)) {
        return 0;
    }
    if part.needle().is_empty() {
        return 1;
    }
    let rest = &text[prefix_length(text, size(start - 1))..];
    part.find(rest).map_or(0, |at| start + character_count(&rest[..at]) as i64)
}

fn instr(call: &Call) -> Result<Scalar> {
    call.expect_count_or(2..=2, "The function INSTR accepts exactly 2 arguments.")?;
    call.expect_all_primitive()?;
    let mut part = Compiled::new();
    Ok(Scalar::by_row([String, String], Int, move |row| {
        Ok(Some(position(finder(&mut part, row.bytes(1))?, row.bytes(0), 1)))
    }))
}

fn locate(call: &Call) -> Result<Scalar> {
    call.expect_count_or(2..=3, "The function LOCATE accepts exactly 2 or 3 arguments.")?;
    call.expect_all_primitive()?;
    let mut part = Compiled::new();
    let parameters = Parameters::strict_in_first(2, [String, String, Int][..call.count()].to_vec());
    Ok(Scalar::by_row(parameters, Int, move |row| {
        let start = match row.has(2) {
            true if row.is_null(2) => 0,
            true => row.long(2),
            false => 1,
        };
        Ok(Some(position(finder(&mut part, row.bytes(0))?, row.bytes(1), start)))
    }))
}

fn find_in_set(call: &Call) -> Result<Scalar> {
    Ok(Scalar::by_row(call.overload("UDFFindInSet", &[&[String, String]])?, Int, |row| {
        Some(
            row.bytes(1)
                .split(|&byte| byte == b',')
                .position(|item| item == row.bytes(0))
                .map_or(0, |at| at as i64 + 1),
        )
    }))
}

fn field(call: &Call) -> Result<Scalar> {
    if call.count() < 2 {
        return Err(call.wrong_arguments("The function FIELD(str, str1, str2, ...) needs at least two arguments."));
    }
    call.expect_all_primitive()?;
    let is_comparable = |index: &usize| std::mem::discriminant(call.ty(*index)) == std::mem::discriminant(call.ty(0));
    let comparable: Vec<usize> = (0..call.count()).filter(is_comparable).collect();
    let common = |ty: HiveType, &index| skep_types::coercion::common_type(&ty, call.ty(index)).unwrap_or(ty);
    let (mut parameters, common) = (call.types(), comparable.iter().fold(Void, common));
    comparable.iter().for_each(|&index| parameters[index] = common.clone());
    Ok(Scalar::by_row(Parameters::strict_in_first(0, parameters), Int, move |Row { columns, index }| {
        let equals =
            |&&at: &&usize| !columns[0].is_null(index) && columns[0].compare_rows(index, &columns[at], index).is_eq();
        Some(comparable[1..].iter().find(equals).map_or(0, |&at| at as i64))
    }))
}

fn replace(call: &Call) -> Result<Scalar> {
    let mut old = Compiled::new();
    Ok(Scalar::writing(call.overload("UDFReplace", &[&[String, String, String]])?, String, move |row, out| {
        let (text, old, mut copied) = (row.bytes(0), finder(&mut old, row.bytes(1))?, 0);
        let between_characters =
            |&at: &usize| text.get(at).is_none_or(|&byte| skep_types::chars::starts_character(byte));
        for at in old.find_iter(text).filter(between_characters) {
            out.extend_from_slice(&text[copied..at]);
            append(out, row.bytes(2))?;
            copied = at + old.needle().len();
        }
        append(out, &text[copied..]).map(Some)
    }))
}

fn translate(call: &Call) -> Result<Scalar> {
    call.expect_count_or(3..=3, "_FUNC_ expects exactly 3 arguments")?;
    if let Some(index) = (0..3).find(|&index| !call.ty(index).is_text() && *call.ty(index) != Void) {
        let ty = call.ty(index);
        let expected = if ty.is_primitive() { "string, char, or varchar" } else { "string" };
        return Err(call
            .wrong_type(index, format!("A {expected} argument was expected but an argument of type {ty} was given.")));
    }
    let mut tables = Compiled::new();
    Ok(Scalar::writing([String, String, String], String, move |row, out| {
        let table = tables.get(row.bytes(1), || Ok(Compiled::new()))?.get(row.bytes(2), || {
            let (mut table, to) = (BTreeMap::new(), row.text(2));
            let mut partners = to.chars();
            row.text(1).chars().for_each(|c| _ = table.entry(c).or_insert(partners.next()));
            Ok(table)
        })?;
        row.text(0).chars().filter_map(|c| *table.get(&c).unwrap_or(&Some(c))).for_each(|c| push_char(out, c));
        Ok(Some(()))
    }))
}
