//! Numbers and other values laid out by a pattern.

use skep_error::{Error, Result};
use skep_java::DecimalFormat;
use skep_java::formatter::{self, Argument, Kind};
use skep_types::cast::unused_bits;
use skep_types::hash::RowHash;
use skep_types::{Column, HiveType, print};

use crate::rows::{Compiled, Parameters, append};
use crate::{Binder, Call, Function, Scalar};

/// Java prints no more of a double's fraction.
const MAX_PLACES: i64 = 340;

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["format_number"],
        usage: "format_number(number, places or pattern)",
        help: [
            "The number as text with thousands separators, or by a Java pattern. A half rounds to even.",
            "把数字格式化成带千位分隔符的字符串，也可以用 Java 的格式模式；恰好一半时舍入到偶数。",
        ],
        examples: &[("format_number(1234567.891, 2)", "1,234,567.89"), ("format_number(0.256, '0.0%')", "25.6%")],
        binder: Binder::Scalar(format_number),
    },
    Function {
        names: &["printf"],
        usage: "printf(format, value, ...)",
        help: [
            "Fills in a Java format: %s for any value, %d for an integer, %f for a fraction.",
            "按 Java 的格式串输出：%s 用于任意值，%d 用于整数，%f 用于小数。",
        ],
        examples: &[("printf('%s: %05.1f', 'tea', 3.14159)", "tea: 003.1")],
        binder: Binder::Scalar(printf),
    },
];

fn format_number(call: &Call) -> Result<Scalar> {
    call.expect_count_or(2..=2, "The function FORMAT_NUMBER(X, D or F) needs two arguments.")?;
    let (number, scale) = match *call.ty(0) {
        HiveType::Decimal { scale, .. } => (call.ty(0).clone(), scale),
        HiveType::Float | HiveType::Double => (HiveType::Double, 0),
        ref ty if ty.is_integer() || *ty == HiveType::Void => (HiveType::BigInt, 0),
        _ => return Err(call.must_be(0, &["tinyint", "smallint", "int", "bigint", "double", "float", "decimal"])),
    };
    let layout = match call.ty(1) {
        HiveType::String => HiveType::String,
        ty if ty.is_integer() || *ty == HiveType::Void => HiveType::BigInt,
        _ => return Err(call.must_be(1, &["tinyint", "smallint", "int", "bigint", "string"])),
    };
    let (is_double, by_pattern) = (number == HiveType::Double, layout == HiveType::String);
    let (mut compiled, mut text) = (Compiled::new(), String::new());
    Ok(Scalar::writing([number, layout], HiveType::String, move |row, out| {
        let format = if by_pattern {
            compiled.get(row.bytes(1), || DecimalFormat::new(&row.text(1)))?
        } else {
            compiled.get(&row.long(1).to_le_bytes(), || with_places(row.long(1)))?
        };
        text.clear();
        if is_double {
            format.format_double(row.double(0), &mut text);
        } else {
            format.format_decimal(row.wide(0), scale.into(), &mut text);
        }
        append(out, &text).map(Some)
    }))
}

fn with_places(places: i64) -> Result<DecimalFormat> {
    if places < 0 {
        return Err(Error::runtime(format!(
            "Argument 2 of function FORMAT_NUMBER must be >= 0, but \"{places}\" was found"
        )));
    }
    Ok(DecimalFormat::with_places(places.min(MAX_PLACES) as i32))
}

fn printf(call: &Call) -> Result<Scalar> {
    call.expect_count_or(
        1..=usize::MAX,
        "The function PRINTF(String format, Obj... args) needs at least one arguments.",
    )?;
    if !call.ty(0).is_text() && *call.ty(0) != HiveType::Void {
        return Err(call.must_be(0, &["string"]));
    }
    if let Some(index) = (1..call.count()).find(|&index| !call.ty(index).is_primitive()) {
        return Err(call.must_be(index, &["PRIMITIVE"]));
    }
    let mut types: Vec<_> =
        call.types().into_iter().map(|ty| if ty.is_decimal() { HiveType::Double } else { ty }).collect();
    types[0] = HiveType::String;
    Ok(Scalar::writing(Parameters::strict_in_first(1, types.clone()), HiveType::String, move |row, out| {
        let arguments: Vec<_> =
            (1..types.len()).map(|at| java_object(&row.columns[at], &types[at], row.index)).collect();
        formatter::format(&row.text(0), &arguments, &mut |piece| append(out, piece)).map(Some)
    }))
}

fn java_object(column: &Column, ty: &HiveType, row: usize) -> Argument {
    let kind = match ty {
        _ if column.is_null(row) => Kind::Null,
        HiveType::Boolean => Kind::Boolean(column.booleans().value(row)),
        _ if ty.is_integer() => Kind::Integer { value: column.longs()[row], bits: 64 - unused_bits(ty) },
        _ if ty.is_floating() => Kind::Floating(column.doubles()[row]),
        _ => Kind::Other,
    };
    let class = match ty {
        HiveType::Boolean => "java.lang.Boolean",
        HiveType::TinyInt => "java.lang.Byte",
        HiveType::SmallInt => "java.lang.Short",
        HiveType::Int => "java.lang.Integer",
        HiveType::BigInt => "java.lang.Long",
        HiveType::Float => "java.lang.Float",
        HiveType::Double => "java.lang.Double",
        HiveType::Date => "org.apache.hadoop.hive.common.type.Date",
        HiveType::Timestamp => "org.apache.hadoop.hive.common.type.Timestamp",
        _ => "java.lang.String",
    };
    let text = match ty {
        HiveType::Binary => {
            Vec::from_iter(column.strings().get(row).iter().map(|byte| format!("{byte:02x}"))).join(" ")
        }
        _ => print::cell_to_string(column, ty, row),
    };
    let hash = if ty.is_text() { skep_java::hash::string_hash(&text) } else { RowHash::HashCode.cell(column, ty, row) };
    Argument { kind, class, text, hash }
}
