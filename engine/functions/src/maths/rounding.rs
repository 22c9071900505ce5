//! Rounding. A double is rounded by the digits that it prints with, so `round(1.005D, 2)` is 1.01.

use std::cmp::Ordering;

use skep_error::Result;
use skep_java::Figures;
use skep_types::HiveType::{self, BigInt, Decimal, Double, Float, Int, Void};
use skep_types::cast::{unused_bits, wrap_integer};
use skep_types::{Value, decimal};

use super::expect_number;
use crate::check::category;
use crate::dates::truncation::trunc_date;
use crate::rows::Row;
use crate::{Binder, Call, Function, Scalar};

/// No double has a digit further from the point.
const FURTHEST_PLACE: i64 = 400;

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["round"],
        usage: "round(number[, places])",
        help: [
            "Rounds a half away from zero. Negative places round to tens, hundreds and so on.",
            "四舍五入；places 为负数时舍入到十位、百位等。",
        ],
        examples: &[("round(2.345, 2)", "2.35"), ("round(1250, -2)", "1300")],
        binder: Binder::Scalar(|call| round(call, Figures::rounded_half_up)),
    },
    Function {
        names: &["bround"],
        usage: "bround(number[, places])",
        help: ["Like round, but a half goes to the even neighbour.", "银行家舍入：恰好一半时舍入到偶数。"],
        examples: &[("bround(2.345, 2)", "2.34")],
        binder: Binder::Scalar(|call| round(call, |figures, kept| figures.rounded(kept, || Ordering::Equal))),
    },
    Function {
        names: &["floor"],
        usage: "floor(number)",
        help: ["The largest whole number that is not above it.", "向下取整。"],
        examples: &[("floor(-2.5)", "-3")],
        binder: Binder::Scalar(|call| to_whole(call, "GenericUDFFloor", 1)),
    },
    Function {
        names: &["ceil", "ceiling"],
        usage: "ceil(number)",
        help: ["The smallest whole number that is not below it.", "向上取整。"],
        examples: &[("ceil(2.1)", "3")],
        binder: Binder::Scalar(|call| to_whole(call, "GenericUDFCeil", -1)),
    },
    Function {
        names: &["trunc"],
        usage: "trunc(date, 'MM' or 'Q' or 'YYYY'), trunc(number[, places])",
        help: [
            "The first day of the month, quarter or year; or a number with the later digits dropped.",
            "取所在月、季度或年的第一天；对数字则直接截去多余的位数。",
        ],
        examples: &[("trunc('2024-05-17', 'MM')", "2024-05-01"), ("trunc(2.349, 2)", "2.34")],
        binder: Binder::Scalar(trunc),
    },
];

/// Keeps this many significant digits.
type Rounding = fn(Figures, i32) -> Figures;

fn round(call: &Call, rounding: Rounding) -> Result<Scalar> {
    call.expect_count_or(1..=2, format!("ROUND requires one or two argument, got {}", call.count()))?;
    if let Some(index) = (0..call.count()).find(|&index| !call.ty(index).is_primitive()) {
        let subject = ["input", "second argument"][index];
        return Err(
            call.wrong_type(index, format!("ROUND {subject} only takes primitive types, got {}", call.ty(index)))
        );
    }
    if call.arguments.get(1).is_some_and(|places| !places.ty.is_integer() && places.ty != Void) {
        return Err(call.wrong_type(1, "ROUND second argument only takes numeric type"));
    }
    let returns = match *call.ty(0) {
        Void => return Ok(Scalar::constant(call.types(), Void, Value::Null)),
        Decimal { precision, scale } => {
            let places = call.arguments.get(1).map_or(Some(&Value::Null), |places| places.constant.as_ref());
            let places =
                places.ok_or_else(|| call.wrong_type(1, "ROUND scale argument for decimal must be constant"))?;
            let (places, most) = (places.as_long().unwrap_or(0), HiveType::MAX_PRECISION);
            // Rounding up can add a digit before the point.
            let (whole, kept) =
                (precision - scale + u8::from(places < scale.into()), places.clamp(0, most.into()) as u8);
            HiveType::decimal((whole + kept).min(most), kept)
        }
        ref ty if ty.is_numeric() => ty.clone(),
        ref ty if ty.is_text() => Double,
        ref ty => {
            let message =
                format!("Only numeric or string group data types are allowed for ROUND function. Got {}", category(ty));
            return Err(call.wrong_type(0, message));
        }
    };
    Ok(rounded(call, returns, rounding, true))
}

fn trunc(call: &Call) -> Result<Scalar> {
    match &call.types()[..] {
        [date, unit] if (date.is_text() || date.is_temporal()) && unit.is_text() => return Ok(trunc_date(call)),
        [number] if number.is_numeric() => {}
        [number, places] if number.is_numeric() && places.is_integer() => {}
        types => {
            return Err(call.wrong_arguments(match types {
                [number, places] if number.is_numeric() && places.is_numeric() => {
                    format!("TRUNC input only takes integer values, got {}", call.arguments[1].token)
                }
                [first, second] => {
                    format!("Got wrong argument types : first argument type : {first}, second argument type : {second}")
                }
                [only] => {
                    format!("Only primitive type arguments are accepted, when arguments length is one, got {only}")
                }
                _ => format!("TRUNC requires one or two argument, got {}", types.len()),
            }));
        }
    }
    let returns = if call.ty(0).is_decimal() { HiveType::decimal(38, 18) } else { call.ty(0).clone() };
    Ok(rounded(call, returns, Figures::truncated, false))
}

/// The nearest number with so many places, unless the value is about halfway and so its exact digits must decide.
fn clearly_nearest(value: f64, places: i64) -> Option<f64> {
    let unit = decimal::pow10(u8::try_from(places).ok().filter(|&places| places <= 15)?) as i64 as f64;
    let (scaled, nearest) = (value * unit, (value * unit).round_ties_even());
    (scaled.abs() < 1e11 && (scaled - nearest).abs() < 0.499).then(|| nearest / unit)
}

/// Where `rounding` is `to_nearest`, it is needed only for ties.
fn rounded(call: &Call, returns: HiveType, rounding: Rounding, to_nearest: bool) -> Scalar {
    let number = if call.ty(0).is_text() { Double } else { call.ty(0).clone() };
    let parameters = [number.clone(), Int][..call.count()].to_vec();
    let places = |row: Row| if row.has(1) { row.long(1).clamp(-FURTHEST_PLACE, FURTHEST_PLACE) } else { 0 };
    let apply = move |figures: Figures, row: Row| rounding(figures, figures.point + places(row) as i32);
    let exact = move |row: Row, from: u8, to: u8| {
        if to_nearest && places(row) == to.into() && to < from {
            // A tie is the only value that rounds differently from the one just inside it.
            let [nearest, inside] = [0, row.wide(0).signum()]
                .map(|step| decimal::shift(row.wide(0) - step, i32::from(to) - i32::from(from)));
            if nearest == inside {
                return nearest;
            }
        }
        Some(apply(Figures::of_decimal(row.wide(0), from.into()), row).to_unscaled(to.into())? * row.wide(0).signum())
    };
    match (number, returns.clone()) {
        (Decimal { scale: from, .. }, Decimal { precision, scale }) => {
            Scalar::by_row(parameters, returns, move |row| decimal::within(exact(row, from, scale)?, precision))
        }
        (number @ (Float | Double), _) => Scalar::by_row(parameters, returns, move |row| {
            let value = row.double(0);
            if !value.is_finite() {
                return Some(value);
            }
            // Adding zero turns -0.0 into 0.0.
            let quick = to_nearest.then(|| clearly_nearest(value, places(row))).flatten();
            let value =
                quick.unwrap_or_else(|| apply(Figures::of_double(value), row).to_double()).copysign(value) + 0.0;
            Some(if number == Float { f64::from(value as f32) } else { value })
        }),
        (integer, _) => {
            let unused = unused_bits(&integer);
            Scalar::by_row(parameters, returns, move |row| Some(wrap_integer(exact(row, 0, 0)? as i64, unused)))
        }
    }
}

/// The floor if `sign` is 1, and the ceiling if it is -1.
fn to_whole(call: &Call, class: &str, sign: i8) -> Result<Scalar> {
    if call.count() != 1 {
        return Err(call.wrong_arguments(format!("{class} requires one argument.")));
    }
    expect_number(call, 0, class)?;
    Ok(match *call.ty(0) {
        Decimal { precision, scale } => {
            let returns = HiveType::decimal((precision - scale + 1).min(HiveType::MAX_PRECISION), 0);
            let (sign, unit) = (i128::from(sign), decimal::pow10(scale));
            Scalar::by_row(call.types(), returns, move |row| Some((row.wide(0) * sign).div_euclid(unit) * sign))
        }
        ref ty if ty.is_integer() => Scalar::identity(BigInt),
        _ => Scalar::by_row([Double], BigInt, move |row| {
            Some(((row.double(0) * f64::from(sign)).floor() * f64::from(sign)) as i64)
        }),
    })
}
