//! Operators on integers and floating-point numbers, and the choice among those and decimals.

use arrow_buffer::{BooleanBuffer, NullBuffer};
use skep_error::{Error, Result, text};
use skep_types::cast::{unused_bits, wrap_integer};
use skep_types::{Column, Data, HiveType, coercion};

use super::{Operator, decimal, no_method, temporal};
use crate::{Call, Scalar};

/// The type that an operand counts as. Text is read as a double.
fn operand_type(ty: &HiveType) -> Option<HiveType> {
    match ty {
        _ if ty.is_text() => Some(HiveType::Double),
        _ => (ty.is_numeric() || *ty == HiveType::Void).then(|| ty.clone()),
    }
}

pub fn bind(call: &Call, operator: Operator) -> Result<Scalar> {
    let (left, right) = (&call.arguments[0].ty, &call.arguments[1].ty);
    let common = operand_type(left).zip(operand_type(right)).and_then(|(a, b)| coercion::common_type(&a, &b));
    let common = common.ok_or_else(|| {
        let class = match operator {
            Operator::Plus => "NumericPlus",
            Operator::Minus => "NumericMinus",
            Operator::Multiply => "Multiply",
            Operator::Divide => "Divide",
            Operator::Modulo => "Mod",
        };
        no_method(call, &format!("generic.GenericUDFOP{class}"))
    })?;
    let ty = match common {
        HiveType::Decimal { .. } if ![left, right].contains(&&HiveType::Void) => {
            return Ok(decimal::bind(call, operator));
        }
        HiveType::Decimal { .. } => HiveType::Double,
        _ if operator == Operator::Divide => HiveType::Double,
        _ => common,
    };
    Ok(Scalar::new([ty.clone(), ty.clone()], ty.clone(), move |arguments, _| {
        let result = match &arguments[0].data {
            Data::Long(left) => integers(operator, left, arguments[1].longs(), unused_bits(&ty)),
            Data::Double(left) => doubles(operator, left, arguments[1].doubles(), ty == HiveType::Float),
            _ => arguments[0].clone(),
        };
        Ok(result.with_nulls(Column::any_null(arguments).as_ref()))
    }))
}

#[inline]
pub fn pairwise<T: Copy>(left: &[T], right: &[T], apply: impl Fn(T, T) -> T) -> Vec<T> {
    left.iter().zip(right).map(|(&a, &b)| apply(a, b)).collect()
}

fn integers(operator: Operator, left: &[i64], right: &[i64], unused: u32) -> Column {
    match operator {
        Operator::Plus => pairwise(left, right, |a, b| wrap_integer(a.wrapping_add(b), unused)).into(),
        Operator::Minus => pairwise(left, right, |a, b| wrap_integer(a.wrapping_sub(b), unused)).into(),
        Operator::Multiply => pairwise(left, right, |a, b| wrap_integer(a.wrapping_mul(b), unused)).into(),
        Operator::Divide | Operator::Modulo => {
            let remainders = pairwise(left, right, |a, b| a.checked_rem(b).unwrap_or(0));
            null_unless(remainders.into(), |row| right[row] != 0)
        }
    }
}

/// A float's result is the double's, rounded: a double has more than twice its digits, so rounding twice is exact.
fn doubles(operator: Operator, left: &[f64], right: &[f64], is_float: bool) -> Column {
    let mut values = match operator {
        Operator::Plus => pairwise(left, right, |a, b| a + b),
        Operator::Minus => pairwise(left, right, |a, b| a - b),
        Operator::Multiply => pairwise(left, right, |a, b| a * b),
        Operator::Divide => pairwise(left, right, |a, b| a / b),
        Operator::Modulo => pairwise(left, right, |a, b| a % b),
    };
    if is_float {
        values.iter_mut().for_each(|value| *value = f64::from(*value as f32));
    }
    match operator {
        Operator::Divide | Operator::Modulo => null_unless(values.into(), |row| right[row] != 0.0),
        _ => values.into(),
    }
}

fn null_unless(column: Column, valid: impl Fn(usize) -> bool) -> Column {
    let nulls = NullBuffer::new(BooleanBuffer::collect_bool(column.len(), valid));
    column.with_nulls(Some(&nulls))
}

/// The narrowest integer type that holds all `count` arguments.
fn integer_type(call: &Call, count: usize, class: &str) -> Result<HiveType> {
    let signatures = [HiveType::TinyInt, HiveType::SmallInt, HiveType::Int, HiveType::BigInt].map(|ty| vec![ty; count]);
    Ok(call.overload(class, &signatures.each_ref().map(Vec::as_slice))?.remove(0))
}

pub fn whole_division(call: &Call) -> Result<Scalar> {
    let parameters = call.overload("UDFOPLongDivide", &[&[HiveType::BigInt, HiveType::BigInt]])?;
    let by_zero = match call.arguments.iter().all(|argument| argument.constant.is_some()) {
        true => call.wrong_arguments("/ by zero"),
        false => Error::runtime("java.lang.ArithmeticException: / by zero"),
    };
    let by_zero = by_zero.with_hint(text!(
        "Unlike /, div fails on a zero divisor. Write a div nullif(b, 0) to get NULL.",
        "与 / 不同，div 的除数为零时会报错。写成 a div nullif(b, 0) 可得到 NULL。"
    ));
    Ok(Scalar::new(parameters, HiveType::BigInt, move |arguments, rows| {
        let (left, right) = (arguments[0].longs(), arguments[1].longs());
        let quotients = Column::from(pairwise(left, right, |a, b| if b == 0 { 0 } else { a.wrapping_div(b) }));
        let quotients = quotients.with_nulls(Column::any_null(arguments).as_ref());
        if (0..rows).any(|row| right[row] == 0 && !quotients.is_null(row)) {
            Err(by_zero.clone())
        } else {
            Ok(quotients)
        }
    }))
}

pub fn bitwise(call: &Call, class: &str, apply: fn(i64, i64) -> i64) -> Result<Scalar> {
    let ty = integer_type(call, 2, class)?;
    Ok(Scalar::new([ty.clone(), ty.clone()], ty, move |arguments, _| {
        let bits = pairwise(arguments[0].longs(), arguments[1].longs(), apply);
        Ok(Column::from(bits).with_nulls(Column::any_null(arguments).as_ref()))
    }))
}

pub fn complement(call: &Call) -> Result<Scalar> {
    let ty = integer_type(call, 1, "UDFOPBitNot")?;
    Ok(Scalar::new([ty.clone()], ty, |arguments, _| {
        Ok(Column::new(Data::Long(arguments[0].longs().iter().map(|bits| !bits).collect()), arguments[0].nulls.clone()))
    }))
}

fn signed_type(call: &Call, class: &str) -> Result<HiveType> {
    let [argument] = call.arguments else {
        return Err(call.wrong_arguments(format!("{class} requires one argument.")));
    };
    let ty = &argument.ty;
    operand_type(ty).or_else(|| temporal::is_interval(ty).then(|| ty.clone())).ok_or_else(|| {
        let expectation = "is expected to be a numeric or interval type";
        call.wrong_type(0, format!("The 1st argument of {class}  {expectation}, but {ty} is found"))
    })
}

pub fn positive(call: &Call) -> Result<Scalar> {
    let ty = signed_type(call, "GenericUDFOPPositive")?;
    Ok(Scalar::new([ty.clone()], ty, |arguments, _| Ok(arguments[0].clone())))
}

pub fn negative(call: &Call) -> Result<Scalar> {
    let ty = signed_type(call, "GenericUDFOPNegative")?;
    let (unused, is_decimal) = (unused_bits(&ty), ty.is_decimal());
    Ok(Scalar::new([ty.clone()], ty, move |arguments, _| {
        let column = &arguments[0];
        let negated = match &column.data {
            Data::Long(values) if !(is_decimal && values.contains(&i64::MIN)) => {
                Data::Long(values.iter().map(|value| wrap_integer(value.wrapping_neg(), unused)).collect())
            }
            Data::Long(_) | Data::Wide(_) => {
                Data::Wide(column.wides().iter().map(|value| value.wrapping_neg()).collect())
            }
            Data::Double(values) => Data::Double(values.iter().map(|value| -value).collect()),
            void => void.clone(),
        };
        Ok(Column::new(negated, column.nulls.clone()))
    }))
}
