//! Hiding personal data in strings, integers and dates. Values of other types become NULL.

use std::iter::repeat_n;
use std::ops::Range;

use skep_error::Result;
use skep_java::calendar::{civil_from_days, days_from_civil};
use skep_types::cast::{unused_bits, wrap_integer};
use skep_types::{HiveType, Value, chars, parse};

use super::{push_char, size};
use crate::binary::digests::write_sha256;
use crate::rows::Parameters;
use crate::{Argument, Binder, Call, Function, Scalar};

/// As a mask, it leaves that kind of character or that part of a date as it is.
const KEEP: i64 = -1;

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["mask"],
        usage: "mask(value[, upper, lower, digit, other])",
        help: [
            "Replaces capitals by X, small letters by x and digits by n, or by the given characters.",
            "把大写字母换成 X，小写字母换成 x，数字换成 n，也可以自己指定字符。",
        ],
        examples: &[("mask('Tea-42')", "Xxx-nn")],
        binder: Binder::Scalar(|call| mask(call, 1, |_, length| 0..length)),
    },
    Function {
        names: &["mask_first_n"],
        usage: "mask_first_n(value[, n])",
        help: ["Masks the first n characters, by default 4.", "遮盖前 n 个字符，默认是 4 个。"],
        examples: &[("mask_first_n('13512345678', 3)", "nnn12345678")],
        binder: Binder::Scalar(|call| mask(call, 2, |n, _| 0..n)),
    },
    Function {
        names: &["mask_last_n"],
        usage: "mask_last_n(value[, n])",
        help: ["Masks the last n characters, by default 4.", "遮盖最后 n 个字符，默认是 4 个。"],
        examples: &[("mask_last_n('13512345678')", "1351234nnnn")],
        binder: Binder::Scalar(|call| mask(call, 2, |n, length| length.saturating_sub(n)..length)),
    },
    Function {
        names: &["mask_show_first_n"],
        usage: "mask_show_first_n(value[, n])",
        help: ["Masks all but the first n characters, by default 4.", "只保留前 n 个字符，默认是 4 个，其余遮盖。"],
        examples: &[("mask_show_first_n('13512345678', 3)", "135nnnnnnnn")],
        binder: Binder::Scalar(|call| mask(call, 2, |n, length| n..length)),
    },
    Function {
        names: &["mask_show_last_n"],
        usage: "mask_show_last_n(value[, n])",
        help: ["Masks all but the last n characters, by default 4.", "只保留最后 n 个字符，默认是 4 个，其余遮盖。"],
        examples: &[("mask_show_last_n('13512345678')", "nnnnnnn5678")],
        binder: Binder::Scalar(|call| mask(call, 2, |n, length| 0..length.saturating_sub(n))),
    },
    Function {
        names: &["mask_hash"],
        usage: "mask_hash(text)",
        help: [
            "The SHA-256 digest, so that masked columns can still be joined.",
            "SHA-256 摘要；脱敏后的列仍可用于连接。",
        ],
        examples: &[("substr(mask_hash('tea'), 1, 16)", "a9f74d1ec36ebdeb")],
        binder: Binder::Scalar(mask_hash),
    },
];

/// The parameters and the result's type.
fn signature(call: &Call) -> Result<(Parameters, HiveType)> {
    call.expect_count_or(1..=usize::MAX, format!("{} requires at least 1 argument", call.name))?;
    call.expect_primitive(0)?;
    let returns = match call.ty(0) {
        HiveType::Char(_) => HiveType::Char(255),
        HiveType::Varchar(_) => HiveType::Varchar(65535),
        HiveType::Decimal { .. } => HiveType::decimal(38, 18),
        ty => ty.clone(),
    };
    Ok((Parameters::strict_in_first(1, call.types()), returns))
}

/// The spaces that are masked along with a char.
fn padding(text: &[u8], ty: &HiveType) -> usize {
    if let HiveType::Char(length) = *ty { chars::padding(text, length) } else { 0 }
}

/// The masks start at argument `first`. `hidden` gives the masked positions, from n and the value's length.
fn mask(call: &Call, first: usize, hidden: fn(usize, usize) -> Range<usize>) -> Result<Scalar> {
    let (parameters, returns) = signature(call)?;
    // An option that is not constant counts as missing.
    let option = |index: usize, read_text: fn(&[u8]) -> Option<i64>| match call.arguments.get(index)? {
        Argument { constant: Some(Value::Bytes(text)), .. } => read_text(text),
        Argument { constant, ty, .. } => constant.as_ref()?.as_long().filter(|_| ty.is_integer()),
    };
    let number = |index, allowed: Range<i64>, default| {
        option(index, parse::integer).filter(|it| allowed.contains(it)).unwrap_or(default)
    };
    let (ty, n) = (call.ty(0).clone(), size(option(1, parse::integer).unwrap_or(4)));
    if ty.is_integer() {
        let (digit, unused) = (number(first + 4, 0..10, 1), unused_bits(&ty));
        return Ok(Scalar::by_row(parameters, returns, move |row| {
            let (value, magnitude) = (row.long(0), row.long(0).unsigned_abs());
            let length = magnitude.checked_ilog10().map_or(0, |log| log as usize + 1);
            let own = |at: usize| (magnitude / 10u64.pow((length - 1 - at) as u32) % 10) as i64;
            let digits = (0..length).map(|at| if hidden(n, length).contains(&at) { digit } else { own(at) });
            let masked = digits.fold(0i64, |sum, digit| sum.wrapping_mul(10).wrapping_add(digit));
            Some(wrap_integer(masked.wrapping_mul(value.signum()), unused))
        }));
    }
    if ty == HiveType::Date {
        let (day, month) = (number(first + 5, KEEP..32, 1), number(first + 6, KEEP..12, 0));
        let year = number(first + 7, -9999..10_000, 0);
        return Ok(Scalar::by_row(parameters, returns, move |row| {
            let own = civil_from_days(row.long(0));
            let pick = |mask: i64, masked: i64, own| if mask == KEEP { own } else { masked };
            Some(days_from_civil(pick(year, year, own.0), pick(month, month + 1, own.1), pick(day, day.max(1), own.2)))
        }));
    }
    if !ty.is_text() {
        return Ok(Scalar::constant(call.types(), returns, Value::Null));
    }
    let first_character = |text: &[u8]| String::from_utf8_lossy(text).chars().next().map(|c| c as i64);
    let [upper, lower, digit, other] = [(0, Some('X')), (1, Some('x')), (2, Some('n')), (3, None)]
        .map(|(at, default)| option(first + at, first_character).map_or(default, |code| char::from_u32(code as u32)));
    Ok(Scalar::writing(parameters, returns, move |row, out| {
        let text = row.text(0);
        let characters = text.chars().chain(repeat_n(' ', padding(row.bytes(0), &ty)));
        let hidden = hidden(n, characters.clone().count());
        for (at, c) in characters.enumerate() {
            let mask = match c {
                _ if !hidden.contains(&at) => None,
                _ if c.is_uppercase() => upper,
                _ if c.is_lowercase() => lower,
                _ if c.is_numeric() => digit,
                _ => other,
            };
            push_char(out, mask.unwrap_or(c));
        }
        Some(())
    }))
}

fn mask_hash(call: &Call) -> Result<Scalar> {
    let ((parameters, returns), ty) = (signature(call)?, call.ty(0).clone());
    if !ty.is_text() {
        return Ok(Scalar::constant(call.types(), returns, Value::Null));
    }
    let mut padded = Vec::new();
    Ok(Scalar::writing(parameters, returns, move |row, out| {
        row.bytes(0).clone_into(&mut padded);
        padded.resize(padded.len() + padding(row.bytes(0), &ty), b' ');
        write_sha256(&padded, out);
        Some(())
    }))
}
