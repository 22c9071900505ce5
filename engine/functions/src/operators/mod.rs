//! The arithmetic and bit operators.

mod decimal;
mod numeric;
mod temporal;

use skep_error::{Error, Result};
use skep_types::HiveType;
use skep_types::coercion::common_type;

pub(crate) use self::decimal::result_type as decimal_result_type;
use crate::rows::Row;
use crate::{Binder, Call, Function, Scalar};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Plus,
    Minus,
    Multiply,
    Divide,
    Modulo,
}

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["+"],
        usage: "a + b",
        help: [
            "Adds two numbers, or an interval to a date, timestamp or interval.",
            "两数相加，或给日期、时间戳、时间间隔加上一个间隔。",
        ],
        examples: &[("1 + 2, '1' + 2, date '2020-01-31' + interval 1 month", "3\t3.0\t2020-02-29")],
        binder: Binder::Scalar(|call| arithmetic(call, Operator::Plus)),
    },
    Function {
        names: &["-"],
        usage: "a - b",
        help: ["Subtracts numbers, dates, timestamps or intervals.", "数字、日期、时间戳或时间间隔相减。"],
        examples: &[("5 - 1.5, date '2020-01-31' - date '2020-02-01'", "3.5\t-1 00:00:00.000000000")],
        binder: Binder::Scalar(|call| match call.arguments {
            [_] => numeric::negative(call),
            _ => arithmetic(call, Operator::Minus),
        }),
    },
    Function {
        names: &["*"],
        usage: "a * b",
        help: ["Multiplies. Integers wrap around when they overflow.", "乘法。整数溢出时会回绕。"],
        examples: &[("3 * 1.5, 65536 * 65536", "4.5\t0")],
        binder: Binder::Scalar(|call| arithmetic(call, Operator::Multiply)),
    },
    Function {
        names: &["/"],
        usage: "a / b",
        help: [
            "Divides. Two integers give a double, and dividing by zero gives NULL.",
            "除法。两个整数相除得到 double，除以零得到 NULL。",
        ],
        examples: &[("7 / 2, 1.0 / 3, 1 / 0", "3.5\t0.333333\tNULL")],
        binder: Binder::Scalar(|call| arithmetic(call, Operator::Divide)),
    },
    Function {
        names: &["%", "mod"],
        usage: "a % b",
        help: ["The remainder of a / b, which has the sign of a.", "a / b 的余数，符号与 a 相同。"],
        examples: &[("7 % 2, -7 % 2, 7 % 0", "1\t-1\tNULL")],
        binder: Binder::Scalar(|call| arithmetic(call, Operator::Modulo)),
    },
    Function {
        names: &["pmod"],
        usage: "pmod(a, b)",
        help: ["The remainder of a / b, with the sign of b.", "a / b 的余数，符号与 b 相同。"],
        examples: &[("pmod(-7, 3)", "2")],
        binder: Binder::Scalar(positive_modulo),
    },
    Function {
        names: &["div"],
        usage: "a div b",
        help: ["Divides two integers and drops the fraction.", "整数除法，舍去小数部分。"],
        examples: &[("7 div 2, -7 div 2", "3\t-3")],
        binder: Binder::Scalar(numeric::whole_division),
    },
    Function {
        names: &["negative"],
        usage: "negative(a)",
        help: ["The same as -a.", "等同于 -a。"],
        examples: &[("negative(3), negative('3')", "-3\t-3.0")],
        binder: Binder::Scalar(numeric::negative),
    },
    Function {
        names: &["positive"],
        usage: "positive(a)",
        help: ["The same as +a, which is a itself.", "等同于 +a，即 a 本身。"],
        examples: &[("positive(-3)", "-3")],
        binder: Binder::Scalar(numeric::positive),
    },
    Function {
        names: &["&"],
        usage: "a & b",
        help: ["The bits that are set in both integers.", "两个整数按位与。"],
        examples: &[("6 & 3", "2")],
        binder: Binder::Scalar(|call| numeric::bitwise(call, "UDFOPBitAnd", |a, b| a & b)),
    },
    Function {
        names: &["|"],
        usage: "a | b",
        help: ["The bits that are set in either integer.", "两个整数按位或。"],
        examples: &[("6 | 3", "7")],
        binder: Binder::Scalar(|call| numeric::bitwise(call, "UDFOPBitOr", |a, b| a | b)),
    },
    Function {
        names: &["^"],
        usage: "a ^ b",
        help: [
            "The bits that are set in just one of two integers. For powers, use pow.",
            "两个整数按位异或。求幂请用 pow。",
        ],
        examples: &[("6 ^ 3", "5")],
        binder: Binder::Scalar(|call| numeric::bitwise(call, "UDFOPBitXor", |a, b| a ^ b)),
    },
    Function {
        names: &["~"],
        usage: "~a",
        help: ["Flips every bit of an integer.", "整数按位取反。"],
        examples: &[("~6", "-7")],
        binder: Binder::Scalar(numeric::complement),
    },
];

fn arithmetic(call: &Call, operator: Operator) -> Result<Scalar> {
    let [left, right] = call.arguments else {
        return Err(call.wrong_arguments(format!("{} requires two arguments.", call.name)));
    };
    let is_time = |ty: &HiveType| ty.is_temporal() || temporal::is_interval(ty);
    match operator {
        Operator::Plus | Operator::Minus if is_time(&left.ty) || is_time(&right.ty) => temporal::bind(call, operator),
        _ => numeric::bind(call, operator),
    }
}

fn positive_modulo(call: &Call) -> Result<Scalar> {
    let ty = match arithmetic(call, Operator::Modulo)?.returns {
        // The result can be as long as `b`, however short `a` is.
        ty @ HiveType::Decimal { .. } => common_type(call.ty(0), call.ty(1)).unwrap_or(ty),
        ty => ty,
    };
    let parameters = [ty.clone(), ty.clone()];
    let exact = |row: Row| {
        let (remainder, divisor) = (row.wide(0).checked_rem(row.wide(1))?, row.wide(1));
        Some(if remainder.signum() == -divisor.signum() { remainder + divisor } else { remainder })
    };
    let inexact = |row: Row, round: fn(f64) -> f64| {
        let divisor = row.double(1);
        (divisor != 0.0).then(|| round(row.double(0) % divisor + divisor) % divisor)
    };
    Ok(match ty {
        HiveType::Float => Scalar::by_row(parameters, ty, move |row| inexact(row, |sum| f64::from(sum as f32))),
        HiveType::Double => Scalar::by_row(parameters, ty, move |row| inexact(row, |sum| sum)),
        HiveType::Decimal { .. } => Scalar::by_row(parameters, ty, exact),
        _ => Scalar::by_row(parameters, ty, move |row| Some(exact(row)? as i64)),
    })
}

/// `class` is the name of Hive's class for the operator, below `ql.udf`.
fn no_method(call: &Call, class: &str) -> Error {
    let types = call.types().iter().map(HiveType::to_string).collect::<Vec<_>>().join(", ");
    call.wrong_arguments(format!("No matching method for class org.apache.hadoop.hive.ql.udf.{class} with ({types})"))
}
