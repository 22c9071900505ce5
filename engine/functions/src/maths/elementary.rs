//! Powers, logarithms, angles, signs and random numbers. `libm` gives the same last digit on every platform.

use std::f64::consts::{E, LN_2, PI};

use skep_error::Result;
use skep_java::Random;
use skep_types::HiveType::{self, BigInt, Decimal, Double, Float, Int, String};
use skep_types::Value;

use super::{expect_number, exponential};
use crate::check::{Group, category};
use crate::rows::Parameters;
use crate::{Binder, Call, Function, Scalar};

const ANY_DECIMAL: HiveType = Decimal { precision: 38, scale: 18 };

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["abs"],
        usage: "abs(number)",
        help: ["The number without its sign.", "绝对值。"],
        examples: &[("abs(-3.5)", "3.5")],
        binder: Binder::Scalar(abs),
    },
    Function {
        names: &["sign"],
        usage: "sign(number)",
        help: ["-1, 0 or 1.", "符号：-1、0 或 1。"],
        examples: &[("sign(-7)", "-1.0")],
        binder: Binder::Scalar(sign),
    },
    Function {
        names: &["pow", "power"],
        usage: "pow(base, exponent)",
        help: ["The base raised to a power, as a double.", "乘方，结果是 double。"],
        examples: &[("pow(2, 10)", "1024.0")],
        binder: Binder::Scalar(pow),
    },
    Function {
        names: &["sqrt"],
        usage: "sqrt(number)",
        help: ["The square root; NULL for a negative number.", "平方根；负数返回 NULL。"],
        examples: &[("sqrt(2)", "1.4142135623730951")],
        binder: Binder::Scalar(|call| unary(call, "UDFSqrt", |x| (x >= 0.0 || x.is_nan()).then(|| x.sqrt()))),
    },
    Function {
        names: &["cbrt"],
        usage: "cbrt(number)",
        help: ["The cube root.", "立方根。"],
        examples: &[("cbrt(27)", "3.0")],
        binder: Binder::Scalar(cbrt),
    },
    Function {
        names: &["exp"],
        usage: "exp(number)",
        help: ["e raised to this power.", "e 的若干次方。"],
        examples: &[("exp(2)", "7.38905609893065")],
        binder: Binder::Scalar(|call| unary(call, "UDFExp", |x| Some(exponential::exp(x)))),
    },
    Function {
        names: &["ln"],
        usage: "ln(number)",
        help: ["The natural logarithm; NULL unless the number is positive.", "自然对数；不是正数时返回 NULL。"],
        examples: &[("ln(10)", "2.302585092994046")],
        binder: Binder::Scalar(|call| unary(call, "UDFLn", ln)),
    },
    Function {
        names: &["log"],
        usage: "log([base, ]number)",
        help: ["The logarithm to a base above 1, by default e.", "以 base 为底的对数；底数须大于 1，默认是 e。"],
        examples: &[("log(2, 32)", "5.0")],
        binder: Binder::Scalar(log),
    },
    Function {
        names: &["log2"],
        usage: "log2(number)",
        help: ["The logarithm to base 2.", "以 2 为底的对数。"],
        examples: &[("log2(8)", "3.0")],
        binder: Binder::Scalar(|call| unary(call, "UDFLog2", |x| Some(ln(x)? / LN_2))),
    },
    Function {
        names: &["log10"],
        usage: "log10(number)",
        help: ["The logarithm to base 10.", "以 10 为底的对数。"],
        examples: &[("log10(1000)", "3.0")],
        binder: Binder::Scalar(|call| unary(call, "UDFLog10", |x| (x > 0.0 || x.is_nan()).then(|| libm::log10(x)))),
    },
    Function {
        names: &["sin"],
        usage: "sin(radians)",
        help: ["The sine.", "正弦。"],
        examples: &[("sin(pi() / 2)", "1.0")],
        binder: Binder::Scalar(|call| unary(call, "UDFSin", |x| Some(libm::sin(x)))),
    },
    Function {
        names: &["cos"],
        usage: "cos(radians)",
        help: ["The cosine.", "余弦。"],
        examples: &[("cos(pi())", "-1.0")],
        binder: Binder::Scalar(|call| unary(call, "UDFCos", |x| Some(libm::cos(x)))),
    },
    Function {
        names: &["tan"],
        usage: "tan(radians)",
        help: ["The tangent.", "正切。"],
        examples: &[("tan(1)", "1.5574077246549023")],
        binder: Binder::Scalar(|call| unary(call, "UDFTan", |x| Some(libm::tan(x)))),
    },
    Function {
        names: &["asin"],
        usage: "asin(number)",
        help: ["The arc sine in radians; NULL outside -1 to 1.", "反正弦（弧度）；超出 -1 到 1 时返回 NULL。"],
        examples: &[("asin(1)", "1.5707963267948966")],
        binder: Binder::Scalar(|call| unary(call, "UDFAsin", |x| within_one(x).map(libm::asin))),
    },
    Function {
        names: &["acos"],
        usage: "acos(number)",
        help: ["The arc cosine in radians; NULL outside -1 to 1.", "反余弦（弧度）；超出 -1 到 1 时返回 NULL。"],
        examples: &[("acos(-1)", "3.141592653589793")],
        binder: Binder::Scalar(|call| unary(call, "UDFAcos", |x| within_one(x).map(libm::acos))),
    },
    Function {
        names: &["atan"],
        usage: "atan(number)",
        help: ["The arc tangent in radians.", "反正切（弧度）。"],
        examples: &[("atan(1)", "0.7853981633974483")],
        binder: Binder::Scalar(|call| unary(call, "UDFAtan", |x| Some(libm::atan(x)))),
    },
    Function {
        names: &["degrees"],
        usage: "degrees(radians)",
        help: ["An angle in degrees.", "弧度转成角度。"],
        examples: &[("degrees(pi())", "180.0")],
        binder: Binder::Scalar(|call| unary(call, "UDFDegrees", |x| Some(x * 180.0 / PI))),
    },
    Function {
        names: &["radians"],
        usage: "radians(degrees)",
        help: ["An angle in radians.", "角度转成弧度。"],
        examples: &[("radians(90)", "1.5707963267948966")],
        binder: Binder::Scalar(|call| unary(call, "UDFRadians", |x| Some(x / 180.0 * PI))),
    },
    Function {
        names: &["pi"],
        usage: "pi()",
        help: ["The number π.", "圆周率 π。"],
        examples: &[("pi()", "3.141592653589793")],
        binder: Binder::Scalar(|call| Ok(Scalar::constant(call.overload("UDFPI", &[&[]])?, Double, Value::Double(PI)))),
    },
    Function {
        names: &["e"],
        usage: "e()",
        help: ["The base of natural logarithms.", "自然对数的底 e。"],
        examples: &[("e()", "2.718281828459045")],
        binder: Binder::Scalar(|call| Ok(Scalar::constant(call.overload("UDFE", &[&[]])?, Double, Value::Double(E)))),
    },
    Function {
        names: &["rand"],
        usage: "rand([seed])",
        help: [
            "A random double from 0 up to 1, new for each row. A seed fixes the sequence.",
            "0 到 1 之间的随机数，每行不同；给定种子时序列固定。",
        ],
        examples: &[("rand(42)", "0.7275636800328681")],
        binder: Binder::Scalar(rand),
    },
];

fn unary(call: &Call, class: &str, function: fn(f64) -> Option<f64>) -> Result<Scalar> {
    call.overload(class, &[&[Double], &[ANY_DECIMAL]])?;
    Ok(Scalar::by_row([Double], Double, move |row| function(row.double(0))))
}

fn ln(x: f64) -> Option<f64> {
    (x > 0.0 || x.is_nan()).then(|| exponential::ln(x))
}

fn within_one(x: f64) -> Option<f64> {
    (x.abs() <= 1.0 || x.is_nan()).then_some(x)
}

fn log(call: &Call) -> Result<Scalar> {
    call.overload("UDFLog", &[&[Double], &[ANY_DECIMAL], &[Double, Double], &[ANY_DECIMAL, ANY_DECIMAL]])?;
    Ok(Scalar::by_row(vec![Double; call.count()], Double, |row| match row.double(0) {
        number if !row.has(1) => ln(number),
        ..=1.0 => None,
        base => Some(ln(row.double(1))? / ln(base)?),
    }))
}

fn cbrt(call: &Call) -> Result<Scalar> {
    call.expect_count(1..=1)?;
    call.expect_group(0, &[Group::Numeric, Group::Void])?;
    Ok(Scalar::by_row([Double], Double, |row| Some(libm::cbrt(row.double(0)))))
}

fn pow(call: &Call) -> Result<Scalar> {
    if call.count() != 2 {
        return Err(call.wrong_arguments("GenericUDFPower requires two arguments."));
    }
    (0..2).try_for_each(|index| expect_number(call, index, "GenericUDFPower"))?;
    Ok(Scalar::by_row([Double, Double], Double, |row| {
        let (base, exponent) = (row.double(0), row.double(1));
        // Here Java departs from C.
        Some(if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { libm::pow(base, exponent) })
    }))
}

fn abs(call: &Call) -> Result<Scalar> {
    call.expect_count_or(1..=1, format!("ABS() requires 1 argument, got {}", call.count()))?;
    Ok(match call.ty(0) {
        BigInt => Scalar::by_row([BigInt], BigInt, |row| Some(row.long(0).wrapping_abs())),
        ty if ty.is_integer() => Scalar::by_row([Int], Int, |row| Some(i64::from((row.long(0) as i32).wrapping_abs()))),
        Float | Double | String => Scalar::by_row([Double], Double, |row| Some(row.double(0).abs())),
        ty @ Decimal { .. } => Scalar::by_row(call.types(), ty.clone(), |row| Some(row.wide(0).abs())),
        ty if ty.is_primitive() => {
            let message =
                format!("ABS only takes SHORT/BYTE/INT/LONG/DOUBLE/FLOAT/STRING/DECIMAL types, got {}", category(ty));
            return Err(call.wrong_arguments(message));
        }
        ty => return Err(call.wrong_arguments(format!("ABS only takes primitive types, got {ty}"))),
    })
}

fn sign(call: &Call) -> Result<Scalar> {
    if call.overload("UDFSign", &[&[ANY_DECIMAL], &[Double], &[BigInt]])? == [ANY_DECIMAL] && !call.ty(0).is_integer() {
        return Ok(Scalar::by_row([Double], Int, |row| Some(signum(row.double(0)) as i64)));
    }
    Ok(Scalar::by_row([Double], Double, |row| Some(signum(row.double(0)))))
}

/// As in Hive, NaN counts as negative.
fn signum(x: f64) -> f64 {
    x.partial_cmp(&0.0).map_or(-1.0, |order| f64::from(order as i8))
}

fn rand(call: &Call) -> Result<Scalar> {
    let parameters = Parameters::strict_in_first(0, call.overload("UDFRand", &[&[], &[BigInt]])?);
    let (mut random, task_seed) = (None, call.context.seed);
    let scalar = Scalar::by_row(parameters, Double, move |row| {
        let seeded = || match row.has(0) {
            true => Random::new(if row.is_null(0) { 0 } else { row.long(0) }),
            false => Random::scrambled(task_seed),
        };
        Some(random.get_or_insert_with(seeded).next_double())
    });
    Ok(scalar.volatile())
}
