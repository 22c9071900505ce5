//! Taking a part of a string. None of these copies any bytes.

use std::ops::Range;

use memchr::memmem;
use skep_error::Result;
use skep_types::HiveType::{Binary, Int, String};

use super::{prefix_length, size, suffix_start};
use crate::check::{Group, category};
use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["substr", "substring"],
        usage: "substr(text, start[, length])",
        help: [
            "The characters from start, which counts from 1, or from the end if it is negative.",
            "从 start 开始截取；位置从 1 算起，负数表示从末尾算起。",
        ],
        examples: &[("substr('2024-03-15', 6, 2)", "03"), ("substr('数据仓库', -2)", "仓库")],
        binder: Binder::Scalar(substr),
    },
    Function {
        names: &["substring_index"],
        usage: "substring_index(text, delimiter, count)",
        help: [
            "All before that many delimiters; if count is negative, all after that many from the end.",
            "第 count 个分隔符之前的部分；count 为负时，取倒数第 count 个分隔符之后的部分。",
        ],
        examples: &[("substring_index('a.b.c', '.', 2)", "a.b"), ("substring_index('a.b.c', '.', -1)", "c")],
        binder: Binder::Scalar(substring_index),
    },
    Function {
        names: &["trim"],
        usage: "trim(text)",
        help: ["Removes spaces from both ends. Tabs and line breaks stay.", "去掉两端的空格，不包括制表符和换行。"],
        examples: &[("trim('  oolong tea ')", "oolong tea")],
        binder: Binder::Scalar(|call| trim(call, true, true)),
    },
    Function {
        names: &["ltrim"],
        usage: "ltrim(text)",
        help: ["Removes spaces from the start.", "去掉开头的空格。"],
        examples: &[("ltrim('  tea')", "tea")],
        binder: Binder::Scalar(|call| trim(call, true, false)),
    },
    Function {
        names: &["rtrim"],
        usage: "rtrim(text)",
        help: ["Removes spaces from the end.", "去掉末尾的空格。"],
        examples: &[("length(rtrim('tea  '))", "3")],
        binder: Binder::Scalar(|call| trim(call, false, true)),
    },
];

fn substr(call: &Call) -> Result<Scalar> {
    let parameters =
        call.overload("UDFSubstr", &[&[String, Int], &[String, Int, Int], &[Binary, Int], &[Binary, Int, Int]])?;
    let returns = parameters[0].clone();
    let in_bytes = returns == Binary;
    Ok(Scalar::slicing(parameters, returns, move |text, row| {
        let prefix =
            |text: &[u8], count: usize| if in_bytes { count.min(text.len()) } else { prefix_length(text, count) };
        let start = match row.long(1) {
            position @ 0.. => Some(prefix(text, size(position - 1))),
            position if in_bytes => text.len().checked_sub(size(position.saturating_neg())),
            position => suffix_start(text, size(position.saturating_neg())),
        };
        let start = start.unwrap_or(text.len());
        start..if row.has(2) { start + prefix(&text[start..], size(row.long(2))) } else { text.len() }
    }))
}

fn substring_index(call: &Call) -> Result<Scalar> {
    call.expect_count(3..=3)?;
    call.expect_group(0, &[Group::Text])?;
    call.expect_group(1, &[Group::Text])?;
    call.expect_group(2, &[Group::Numeric])?;
    call.expect_int(2)?;
    Ok(Scalar::slicing([String, String, Int], String, |text, row| up_to_delimiter(text, row.bytes(1), row.long(2))))
}

fn up_to_delimiter(text: &[u8], delimiter: &[u8], count: i64) -> Range<usize> {
    if delimiter.is_empty() || count == 0 {
        return 0..0;
    }
    // Delimiters may overlap.
    if count > 0 {
        let next = |from: usize, _| Some(from + memmem::find(&text[from..], delimiter)? + 1);
        return 0..(0..count).try_fold(0, next).map_or(text.len(), |after| after - 1);
    }
    let previous = |end: usize, _| Some(memmem::rfind(&text[..end], delimiter)? + delimiter.len() - 1);
    (count..0).try_fold(text.len(), previous).map_or(0, |end| end + 1)..text.len()
}

fn trim(call: &Call, left: bool, right: bool) -> Result<Scalar> {
    let name = call.name;
    let complaint = match call.arguments {
        [only] if only.ty.is_text() => None,
        [only] if only.ty.is_primitive() => {
            Some(format!("takes only STRING/CHAR/VARCHAR types. Found {}", category(&only.ty)))
        }
        [only] => Some(format!("takes only primitive types. found {}", only.ty)),
        _ => Some(format!("requires one value argument. Found :{}", call.count())),
    };
    if let Some(complaint) = complaint {
        return Err(call.wrong_arguments(format!("{name} {complaint}")));
    }
    Ok(Scalar::slicing([String], String, move |text, _| {
        let start = text.iter().take_while(|&&byte| left && byte == b' ').count();
        start..text.len() - text[start..].iter().rev().take_while(|&&byte| right && byte == b' ').count()
    }))
}
