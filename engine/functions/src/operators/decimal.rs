//! Operators on decimals. A batch whose values are small enough runs in `i64`, whatever its declared precision.

use arrow_buffer::i256;
use skep_types::decimal::{self, pow10, widen};
use skep_types::{Column, Data, HiveType, Value, cast, coercion};

use super::Operator;
use super::numeric::pairwise;
use crate::{Argument, Call, Scalar};

/// Precision and scale.
type Shape = (u8, u8);

/// An integer constant counts as a decimal of just its digits.
fn shape(argument: &Argument) -> Shape {
    match argument.constant {
        Some(Value::Integer(value)) if argument.ty.is_integer() => (decimal::digits(value), 0),
        _ => coercion::decimal_shape(&argument.ty),
    }
}

/// Past 38 digits, the fraction gives way to the whole part, but keeps at least six places.
pub fn result_type(operator: Operator, (left, left_scale): Shape, (right, right_scale): Shape) -> HiveType {
    const MIN_SCALE: u8 = 6;
    let (left_whole, right_whole) = (left - left_scale, right - right_scale);
    let (whole, scale) = match operator {
        Operator::Plus | Operator::Minus => (left_whole.max(right_whole) + 1, left_scale.max(right_scale)),
        Operator::Multiply => (left_whole + right_whole + 1, left_scale + right_scale),
        Operator::Divide => (left_whole + right_scale, MIN_SCALE.max(left_scale + right + 1)),
        Operator::Modulo => (left_whole.min(right_whole), left_scale.max(right_scale)),
    };
    match whole + scale {
        precision @ ..=HiveType::MAX_PRECISION => HiveType::decimal(precision, scale),
        _ => {
            let room = HiveType::MAX_PRECISION.saturating_sub(whole);
            HiveType::decimal(HiveType::MAX_PRECISION, room.max(scale.min(MIN_SCALE)))
        }
    }
}

pub fn bind(call: &Call, operator: Operator) -> Scalar {
    let (left, right) = (shape(&call.arguments[0]), shape(&call.arguments[1]));
    let returns = result_type(operator, left, right);
    let kernel =
        Kernel { operator, left_scale: left.1, right_scale: right.1, result: coercion::decimal_shape(&returns) };
    let parameters = [left, right].map(|(precision, scale)| HiveType::decimal(precision, scale));
    Scalar::new(parameters, returns, move |arguments, rows| {
        let (left, right) = (&arguments[0], &arguments[1]);
        let general = || cast::decimal_column((0..rows).map(|row| kernel.exact(left.wide_at(row), right.wide_at(row))));
        Ok(kernel.narrow(left, right).unwrap_or_else(general).with_nulls(Column::any_null(arguments).as_ref()))
    })
}

struct Kernel {
    operator: Operator,
    left_scale: u8,
    right_scale: u8,
    result: Shape,
}

impl Kernel {
    /// The scale of a sum, product or remainder before any rounding.
    fn exact_scale(&self) -> u8 {
        match self.operator {
            Operator::Multiply => self.left_scale + self.right_scale,
            _ => self.left_scale.max(self.right_scale),
        }
    }

    /// `None` if a row might overflow an `i64` or need rounding.
    fn narrow(&self, left: &Column, right: &Column) -> Option<Column> {
        let (precision, scale) = self.result;
        let (Data::Long(left), Data::Long(right)) = (&left.data, &right.data) else { return None };
        if scale != self.exact_scale() {
            return None;
        }
        // No value's magnitude is above this.
        let bound = |values: &[i64]| i128::from(decimal::magnitude_bits(values)) + 1;
        let fits = |largest: &dyn Fn() -> i128| precision <= 18 || largest() <= i64::MAX.into();
        let values = match self.operator {
            Operator::Multiply if fits(&|| bound(left) * bound(right)) => pairwise(left, right, i64::wrapping_mul),
            Operator::Plus | Operator::Minus => {
                let factor = |from: u8| i64::try_from(pow10(scale - from)).ok();
                let (left_factor, right_factor) = (factor(self.left_scale)?, factor(self.right_scale)?);
                if !fits(&|| bound(left) * i128::from(left_factor) + bound(right) * i128::from(right_factor)) {
                    return None;
                }
                let right_factor = if self.operator == Operator::Minus { -right_factor } else { right_factor };
                pairwise(left, right, |a, b| a.wrapping_mul(left_factor).wrapping_add(b.wrapping_mul(right_factor)))
            }
            _ => return None,
        };
        Some(values.into())
    }

    fn exact(&self, left: i128, right: i128) -> Option<i128> {
        let (precision, scale) = self.result;
        let aligned = || {
            let common = self.exact_scale();
            (widen(left, common - self.left_scale), widen(right, common - self.right_scale))
        };
        let unrounded = match self.operator {
            Operator::Plus => Some(aligned()).and_then(|(a, b)| a.checked_add(b))?,
            Operator::Minus => Some(aligned()).and_then(|(a, b)| a.checked_sub(b))?,
            Operator::Modulo => Some(aligned()).and_then(|(a, b)| a.checked_rem(b))?,
            Operator::Multiply => i256::from_i128(left).wrapping_mul(i256::from_i128(right)),
            Operator::Divide => {
                let places = i32::from(scale + self.right_scale) - i32::from(self.left_scale);
                return decimal::within(decimal::divide(i256::from_i128(left), right, places)?, precision);
            }
        };
        decimal::within(decimal::divide(unrounded, 1, i32::from(scale) - i32::from(self.exact_scale()))?, precision)
    }
}
