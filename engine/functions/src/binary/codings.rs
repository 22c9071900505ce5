//! Bytes as hexadecimal, as Base64 and in other character sets.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use skep_error::{Error, Result};
use skep_java::Charset;
use skep_types::HiveType::{BigInt, Binary, Int, String, Void};

use super::{CAPITAL_DIGITS, write_hex};
use crate::maths::integers::write_in_base;
use crate::rows::{Compiled, Row, append};
use crate::{Binder, Call, Function, Scalar};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["hex"],
        usage: "hex(integer or text)",
        help: [
            "An integer in base 16, or two digits for each byte of a text.",
            "整数的十六进制表示，或把每个字节写成两位十六进制数。",
        ],
        examples: &[("hex(255)", "FF"), ("hex('茶')", "E88CB6")],
        binder: Binder::Scalar(hex),
    },
    Function {
        names: &["unhex"],
        usage: "unhex(digits)",
        help: ["The bytes that pairs of hexadecimal digits stand for.", "把十六进制数字还原成字节。"],
        examples: &[("unhex('E88CB6')", "茶")],
        binder: Binder::Scalar(unhex),
    },
    Function {
        names: &["base64"],
        usage: "base64(binary)",
        help: ["The bytes in Base64.", "Base64 编码；参数必须是 binary。"],
        examples: &[("base64(binary('tea'))", "dGVh")],
        binder: Binder::Scalar(base64),
    },
    Function {
        names: &["unbase64"],
        usage: "unbase64(text)",
        help: ["The bytes that Base64 text stands for.", "Base64 解码，返回 binary。"],
        examples: &[("unbase64('dGVh')", "tea")],
        binder: Binder::Scalar(unbase64),
    },
    Function {
        names: &["encode"],
        usage: "encode(text, charset)",
        help: ["The bytes of the text in a character set.", "按指定字符集把字符串编码成字节。"],
        examples: &[("hex(encode('茶', 'GBK'))", "B2E8")],
        binder: Binder::Scalar(encode),
    },
    Function {
        names: &["decode"],
        usage: "decode(binary, charset)",
        help: ["The text that bytes in a character set stand for.", "按指定字符集把字节解码成字符串。"],
        examples: &[("decode(unhex('B2E8'), 'GBK')", "茶")],
        binder: Binder::Scalar(decode),
    },
];

fn hex(call: &Call) -> Result<Scalar> {
    let parameters = call.overload("UDFHex", &[&[Int], &[BigInt], &[String], &[Binary]])?;
    let is_integer = parameters[0].is_integer();
    Ok(Scalar::writing(parameters, String, move |row, out| {
        if is_integer {
            write_in_base(row.long(0) as u64, 16, out);
        } else {
            write_hex(row.bytes(0), CAPITAL_DIGITS, out);
        }
        Some(())
    }))
}

fn unhex(call: &Call) -> Result<Scalar> {
    Ok(Scalar::writing(call.overload("UDFUnhex", &[&[String]])?, Binary, |row, out| {
        // If there is an odd digit, it is the first.
        for pair in row.bytes(0).rchunks(2).rev() {
            out.push(pair.iter().try_fold(0, |sum, &digit| Some(sum * 16 + char::from(digit).to_digit(16)? as u8))?);
        }
        Some(())
    }))
}

fn base64(call: &Call) -> Result<Scalar> {
    let parameters = call.overload("UDFBase64", &[&[Binary]])?;
    Ok(Scalar::writing(parameters, String, |row, out| append(out, BASE64.encode(row.bytes(0))).map(Some)))
}

/// Hive skips stray characters, takes the URL alphabet too, and stops at the first padding.
fn unbase64(call: &Call) -> Result<Scalar> {
    let mut digits = Vec::new();
    Ok(Scalar::writing(call.overload("UDFUnbase64", &[&[String]])?, Binary, move |row, out| {
        digits.clear();
        digits.extend(row.bytes(0).iter().take_while(|&&byte| byte != b'=').filter_map(|&byte| match byte {
            b'-' | b'+' => Some(b'+'),
            b'_' | b'/' => Some(b'/'),
            _ => byte.is_ascii_alphanumeric().then_some(byte),
        }));
        BASE64.decode_vec(&digits[..digits.len() - usize::from(digits.len() % 4 == 1)], out).ok()
    }))
}

/// `convert` says whether anything was lost, for which Java throws `exception`.
fn with_charset(
    call: &Call,
    exception: &'static str,
    convert: fn(Charset, Row, &mut Vec<u8>) -> bool,
) -> Result<Scalar> {
    let (title, from, to) = if call.name == "encode" { ("Encode", String, Binary) } else { ("Decode", Binary, String) };
    call.expect_count_or(2..=2, format!("{title}() requires exactly two arguments"))?;
    if if from == Binary { ![Binary, Void].contains(call.ty(0)) } else { !call.ty(0).is_text() } {
        let expected = if from == Binary { "binary" } else { "a string/varchar" };
        return Err(call.wrong_type(0, format!("The first argument to {title}() must be {expected}")));
    }
    if !call.ty(1).is_text() {
        return Err(call.wrong_type(1, format!("The second argument to {title}() must be a string/varchar")));
    }
    let mut charset = Compiled::new();
    Ok(Scalar::writing([from, String], to, move |row, out| {
        let named =
            || Charset::named(&row.text(1)).ok_or_else(|| Error::exception("UnsupportedCharsetException", row.text(1)));
        if convert(*charset.get(row.bytes(1), named)?, row, out) {
            return Err(Error::runtime(format!("java.nio.charset.{exception}: Input length = 1")));
        }
        Ok(Some(()))
    }))
}

fn encode(call: &Call) -> Result<Scalar> {
    with_charset(call, "UnmappableCharacterException", |charset, row, out| charset.encode(&row.text(0), out))
}

fn decode(call: &Call) -> Result<Scalar> {
    with_charset(call, "MalformedInputException", |charset, row, out| {
        let (text, is_malformed) = charset.decode(row.bytes(0));
        out.extend_from_slice(text.as_bytes());
        is_malformed
    })
}
