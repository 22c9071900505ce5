//! Making longer strings: joining, padding and repeating.

use skep_error::{Error, Result, text};
use skep_types::HiveType::{self, Binary, Char, Int, String, Varchar, Void};
use skep_types::{Data, Lists};

use super::{character_count, prefix_length, size};
use crate::check::{category, fits_int};
use crate::rows::{Parameters, append, check_size};
use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["concat"],
        usage: "concat(text, ...)",
        help: [
            "Joins its arguments. If any is NULL, so is the result.",
            "依次连接各参数；只要有一个是 NULL，结果就是 NULL。",
        ],
        examples: &[("concat('room ', 12)", "room 12"), ("concat('room ', NULL)", "NULL")],
        binder: Binder::Scalar(concat),
    },
    Function {
        names: &["concat_ws"],
        usage: "concat_ws(separator, text or array, ...)",
        help: [
            "Joins strings and arrays of strings with a separator, skipping NULL arguments.",
            "用分隔符连接字符串或字符串数组，跳过为 NULL 的参数。",
        ],
        examples: &[("concat_ws('-', 'a', NULL, array('b', 'c'))", "a-b-c")],
        binder: Binder::Scalar(concat_ws),
    },
    Function {
        names: &["lpad"],
        usage: "lpad(text, length, pad)",
        help: [
            "Pads on the left up to length, or cuts the text to it.",
            "在左侧用 pad 补足到 length 个字符；超长则截断。",
        ],
        examples: &[("lpad('7', 3, '0')", "007"), ("lpad('12345', 3, '0')", "123")],
        binder: Binder::Scalar(|call| pad(call, true)),
    },
    Function {
        names: &["rpad"],
        usage: "rpad(text, length, pad)",
        help: [
            "Pads on the right up to length, or cuts the text to it.",
            "在右侧用 pad 补足到 length 个字符；超长则截断。",
        ],
        examples: &[("rpad('茶', 4, '.-')", "茶.-.")],
        binder: Binder::Scalar(|call| pad(call, false)),
    },
    Function {
        names: &["repeat"],
        usage: "repeat(text, count)",
        help: ["The text, count times over.", "把字符串重复 count 次。"],
        examples: &[("repeat('ab', 3)", "ababab")],
        binder: Binder::Scalar(repeat),
    },
    Function {
        names: &["space"],
        usage: "space(count)",
        help: ["That many spaces.", "由 count 个空格组成的字符串。"],
        examples: &[("concat('[', space(3), ']')", "[   ]")],
        binder: Binder::Scalar(space),
    },
    Function {
        names: &["elt"],
        usage: "elt(n, text, ...)",
        help: ["The nth of the texts, counting from 1.", "返回后面的第 n 个字符串，从 1 算起。"],
        examples: &[("elt(2, 'green', 'black')", "black")],
        binder: Binder::Scalar(elt),
    },
];

fn concat(call: &Call) -> Result<Scalar> {
    let types = call.types();
    if !types.iter().all(HiveType::is_primitive) {
        return Err(call.wrong_arguments("CONCAT only takes primitive arguments"));
    }
    let declared =
        |ty: &HiveType| if let Char(length) | Varchar(length) = ty { Some(u64::from(*length)) } else { None };
    let returns = match types.iter().map(declared).sum::<Option<u64>>() {
        Some(0) => String,
        Some(length) if types.iter().all(|ty| matches!(ty, Char(_))) => {
            if length <= 255 {
                Char(length as u32)
            } else {
                String
            }
        }
        Some(length @ ..=65535) => Varchar(length as u32),
        _ if types.iter().all(|ty| *ty == Binary) => Binary,
        _ => String,
    };
    Ok(Scalar::writing(vec![String; call.count()], returns, |row, out| {
        (0..row.columns.len()).try_for_each(|at| append(out, row.bytes(at))).map(Some)
    }))
}

fn concat_ws(call: &Call) -> Result<Scalar> {
    let message = "The function CONCAT_WS(separator,[string | array(string)]+) needs at least two arguments.";
    call.expect_count_or(2..=usize::MAX, message)?;
    let is_text = |ty: &HiveType| ty.is_text() || *ty == Void;
    let parameter = |index| match call.ty(index) {
        HiveType::Array(item) if index > 0 && is_text(item) => Ok(HiveType::array(String)),
        ty if is_text(ty) => Ok(String),
        _ => Err(call.must_be(index, &["string or array<string>"]).with_hint(text!(
            "Convert the values first, as in collect_list(CAST(x AS string)).",
            "请先转换成字符串，例如 collect_list(CAST(x AS string))。"
        ))),
    };
    let parameters = (0..call.count()).map(parameter).collect::<Result<_>>()?;
    Ok(Scalar::writing(Parameters::strict_in_first(1, parameters), String, |row, out| {
        let mut separator: &[u8] = b"";
        let mut add = |text: &[u8]| {
            out.extend_from_slice(std::mem::replace(&mut separator, row.bytes(0)));
            append(out, text)
        };
        for column in row.columns[1..].iter().filter(|column| !column.is_null(row.index)) {
            match &column.data {
                Data::List(Lists { ranges, items }) => ranges
                    .get(row.index)
                    .try_for_each(|item| add(if items.is_null(item) { b"null" } else { items.strings().get(item) }))?,
                _ => add(column.strings().get(row.index))?,
            }
        }
        Ok(Some(()))
    }))
}

fn pad(call: &Call, on_left: bool) -> Result<Scalar> {
    let name = call.name;
    if call.count() != 3 {
        return Err(call.wrong_arguments(format!("{name} requires three arguments. Found :{}", call.count())));
    }
    if let Some(index) = (0..3).find(|&index| !call.ty(index).is_primitive()) {
        let message = format!("Only primitive type arguments are accepted but {} is passed.", call.ty(index));
        return Err(call.wrong_type(index, message));
    }
    if !fits_int(call.ty(1)) {
        let message = format!("{name} only takes INT/SHORT/BYTE types as 2-ths argument, got {}", category(call.ty(1)));
        return Err(call.wrong_type(2, message));
    }
    Ok(Scalar::writing([String, Int, String], String, move |row, out| {
        let (text, length, pad) = (row.bytes(0), row.long(1), row.bytes(2));
        let pad_count = character_count(pad);
        if pad_count == 0 {
            return Ok(None);
        }
        if length < 0 {
            return Err(Error::exception(
                "StringIndexOutOfBoundsException",
                format!("String index out of range: {length}"),
            ));
        }
        let (text, missing) =
            (&text[..prefix_length(text, size(length))], size(length).saturating_sub(character_count(text)));
        out.extend_from_slice(if on_left { b"" } else { text });
        append_copies(out, pad, missing / pad_count)?;
        out.extend_from_slice(&pad[..prefix_length(pad, missing % pad_count)]);
        out.extend_from_slice(if on_left { text } else { b"" });
        Ok(Some(()))
    }))
}

fn append_copies(out: &mut Vec<u8>, text: &[u8], copies: usize) -> Result<()> {
    let added = text.len().saturating_mul(copies);
    check_size(out.len().saturating_add(added))?;
    let start = out.len();
    out.reserve(added);
    out.extend_from_slice(&text[..added.min(text.len())]);
    while let missing @ 1.. = start + added - out.len() {
        out.extend_from_within(start..out.len().min(start + missing));
    }
    Ok(())
}

fn repeat(call: &Call) -> Result<Scalar> {
    let parameters = call.overload("UDFRepeat", &[&[String, Int]])?;
    Ok(Scalar::writing(parameters, String, |row, out| append_copies(out, row.bytes(0), size(row.long(1))).map(Some)))
}

fn space(call: &Call) -> Result<Scalar> {
    let parameters = call.overload("UDFSpace", &[&[Int]])?;
    Ok(Scalar::writing(parameters, String, |row, out| append_copies(out, b" ", size(row.long(0))).map(Some)))
}

fn elt(call: &Call) -> Result<Scalar> {
    call.expect_count_or(2..=usize::MAX, "The function ELT(N,str1,str2,str3,...) needs at least two arguments.")?;
    call.expect_all_primitive()?;
    let parameters = [vec![Int], vec![String; call.count() - 1]].concat();
    Ok(Scalar::writing(Parameters::strict_in_first(1, parameters), String, |row, out| {
        let chosen = size(row.long(0));
        (chosen > 0 && row.has(chosen) && !row.is_null(chosen)).then(|| out.extend_from_slice(row.bytes(chosen)))
    }))
}
