//! Counting, recasing and reordering the characters of one string.

use skep_error::Result;
use skep_types::HiveType::{self, BigInt, Binary, Char, Double, Int, String, Varchar};

use super::{character_count, push_char};
use crate::check::{Group, category};
use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["length"],
        usage: "length(text)",
        help: ["The number of characters, or of bytes in a binary value.", "字符个数；对 binary 值是字节数。"],
        examples: &[("length('蜂蜜 tea')", "6")],
        binder: Binder::Scalar(|call| measure(call, "LENGTH", call.types() == [Binary])),
    },
    Function {
        names: &["character_length", "char_length"],
        usage: "character_length(text)",
        help: ["The number of characters, in a binary value too.", "字符个数，对 binary 值也按字符计。"],
        examples: &[("char_length('蜂蜜')", "2")],
        binder: Binder::Scalar(|call| measure(call, "CHARACTER_LENGTH", false)),
    },
    Function {
        names: &["octet_length"],
        usage: "octet_length(text)",
        help: ["The number of bytes.", "字节数。"],
        examples: &[("octet_length('蜂蜜')", "6")],
        binder: Binder::Scalar(|call| measure(call, "OCTET_LENGTH", true)),
    },
    Function {
        names: &["upper", "ucase"],
        usage: "upper(text)",
        help: ["The text in capitals.", "转成大写。"],
        examples: &[("upper('Café')", "CAFÉ")],
        binder: Binder::Scalar(|call| recase(call, "UPPER", <[u8]>::make_ascii_uppercase, str::to_uppercase)),
    },
    Function {
        names: &["lower", "lcase"],
        usage: "lower(text)",
        help: ["The text in small letters.", "转成小写。"],
        examples: &[("lower('HiveQL')", "hiveql")],
        binder: Binder::Scalar(|call| recase(call, "LOWER", <[u8]>::make_ascii_lowercase, str::to_lowercase)),
    },
    Function {
        names: &["initcap"],
        usage: "initcap(text)",
        help: ["Starts each word with a capital, and makes the other letters small.", "每个单词首字母大写，其余小写。"],
        examples: &[("initcap('green TEA')", "Green Tea")],
        binder: Binder::Scalar(initcap),
    },
    Function {
        names: &["reverse"],
        usage: "reverse(text)",
        help: ["The characters from last to first.", "把字符倒过来排列。"],
        examples: &[("reverse('蜂蜜ab')", "ba蜜蜂")],
        binder: Binder::Scalar(reverse),
    },
    Function {
        names: &["ascii"],
        usage: "ascii(text)",
        help: ["The code of the first byte, or 0 for an empty string.", "第一个字节的编码；空串返回 0。"],
        examples: &[("ascii('Bee')", "66")],
        binder: Binder::Scalar(ascii),
    },
    Function {
        names: &["chr"],
        usage: "chr(code)",
        help: ["The character with this code, modulo 256.", "编码对 256 取余后对应的字符。"],
        examples: &[("chr(66)", "B")],
        binder: Binder::Scalar(chr),
    },
];

fn expect_one(call: &Call, name: &str) -> Result<()> {
    call.expect_count_or(1..=1, format!("{name} requires 1 argument, got {}", call.count()))?;
    match call.ty(0) {
        ty if ty.is_primitive() => Ok(()),
        ty => Err(call.wrong_arguments(format!("{name} only takes primitive types, got {ty}"))),
    }
}

fn measure(call: &Call, name: &str, in_bytes: bool) -> Result<Scalar> {
    expect_one(call, name)?;
    if !call.ty(0).is_text() && *call.ty(0) != Binary {
        let found = category(call.ty(0));
        let message = format!(" {name}() only takes STRING/CHAR/VARCHAR/BINARY types as first argument, got {found}");
        return Err(call.wrong_arguments(message));
    }
    let length = if in_bytes { <[u8]>::len } else { character_count };
    Ok(Scalar::by_row(call.types(), Int, move |row| Some(length(row.bytes(0)) as i64)))
}

fn recase(call: &Call, name: &str, ascii: fn(&mut [u8]), general: fn(&str) -> std::string::String) -> Result<Scalar> {
    expect_one(call, name)?;
    let returns: HiveType = if let Char(_) | Varchar(_) = call.ty(0) { call.ty(0).clone() } else { String };
    Ok(Scalar::writing([String], returns, move |row, out| {
        let start = out.len();
        if row.bytes(0).is_ascii() {
            out.extend_from_slice(row.bytes(0));
            ascii(&mut out[start..]);
        } else {
            out.extend_from_slice(general(&row.text(0)).as_bytes());
        }
        Some(())
    }))
}

fn initcap(call: &Call) -> Result<Scalar> {
    call.expect_count(1..=1)?;
    call.expect_group(0, &[Group::Text])?;
    Ok(Scalar::writing([String], String, |row, out| {
        let mut starts_word = true;
        for c in row.text(0).chars() {
            if starts_word {
                let mut capital = c.to_uppercase();
                push_char(out, capital.next().filter(|_| capital.len() == 0).unwrap_or(c));
            } else {
                c.to_lowercase().for_each(|c| push_char(out, c));
            }
            starts_word = c.is_whitespace();
        }
        Some(())
    }))
}

fn reverse(call: &Call) -> Result<Scalar> {
    Ok(Scalar::writing(call.overload("UDFReverse", &[&[String]])?, String, |row, out| {
        let characters = row.bytes(0).chunk_by(|_, &next| !skep_types::chars::starts_character(next));
        characters.rev().for_each(|character| out.extend_from_slice(character));
        Some(())
    }))
}

fn ascii(call: &Call) -> Result<Scalar> {
    let parameters = call.overload("UDFAscii", &[&[String]])?;
    Ok(Scalar::by_row(parameters, Int, |row| Some(row.bytes(0).first().map_or(0, |&byte| i64::from(byte as i8)))))
}

fn chr(call: &Call) -> Result<Scalar> {
    let parameters = call.overload("UDFChr", &[&[BigInt], &[Double]])?;
    let is_double = parameters == [Double];
    Ok(Scalar::writing(parameters, String, move |row, out| {
        let code = if is_double { row.double(0).floor() as i64 } else { row.long(0) };
        if code >= 0 {
            push_char(out, char::from(code as u8));
        }
        Some(())
    }))
}
