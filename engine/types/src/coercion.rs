//! Which types Hive converts unasked, and the type in which two values meet. Comparisons, UNION and CASE each have
//! their own rule.

use crate::{Field, HiveType};

/// The order in which numbers widen.
fn numeric_rank(ty: &HiveType) -> Option<u8> {
    Some(match ty {
        HiveType::TinyInt => 0,
        HiveType::SmallInt => 1,
        HiveType::Int => 2,
        HiveType::BigInt => 3,
        HiveType::Decimal { .. } => 4,
        HiveType::Float => 5,
        HiveType::Double => 6,
        _ => return None,
    })
}

fn temporal_rank(ty: &HiveType) -> Option<u8> {
    Some(match ty {
        HiveType::Date => 0,
        HiveType::Timestamp => 1,
        HiveType::TimestampLocal(_) => 2,
        _ => return None,
    })
}

/// The precision and scale that Hive gives a type when it is used as a decimal.
pub fn decimal_shape(ty: &HiveType) -> (u8, u8) {
    match *ty {
        HiveType::Decimal { precision, scale } => (precision, scale),
        HiveType::Void => (1, 0),
        HiveType::TinyInt => (3, 0),
        HiveType::SmallInt => (5, 0),
        HiveType::Int => (10, 0),
        HiveType::BigInt => (19, 0),
        HiveType::Float => (7, 7),
        HiveType::Double => (15, 15),
        _ => (HiveType::MAX_PRECISION, 18),
    }
}

/// Whether a function that takes `to` also accepts `from`. Lengths and precisions are not considered.
pub fn converts_implicitly(from: &HiveType, to: &HiveType) -> bool {
    if !from.is_primitive() || !to.is_primitive() {
        return from == to;
    }
    *from == HiveType::Void
        || std::mem::discriminant(from) == std::mem::discriminant(to)
        || (from.is_text() && *to == HiveType::Double)
        || (to.is_text() && (from.is_text() || from.is_numeric() || from.is_temporal()))
        || numeric_rank(from).zip(numeric_rank(to)).is_some_and(|(from, to)| from <= to)
}

/// The type in which `=`, `<` and join keys compare two values. Where this is `None` for two primitive types, Hive's
/// operators still try them as doubles. Two decimals should be compared as they are, with `decimal::compare`.
pub fn comparison_type(left: &HiveType, right: &HiveType) -> Option<HiveType> {
    let mixed = |first: &HiveType, second: &HiveType| match first {
        _ if first.is_temporal() && second.is_text() => Some(first.clone()),
        HiveType::Timestamp if second.is_numeric() => Some(HiveType::Double),
        _ if first.is_text() && second.is_numeric() => Some(HiveType::Double),
        _ => None,
    };
    within_family(left, right).or_else(|| mixed(left, right)).or_else(|| mixed(right, left))
}

/// The type of a column of UNION, INTERSECT or EXCEPT. Numbers, text and dates do not mix.
pub fn union_type(left: &HiveType, right: &HiveType) -> Option<HiveType> {
    match (left, right) {
        (decimal @ HiveType::Decimal { .. }, integer) | (integer, decimal @ HiveType::Decimal { .. })
            if integer.is_integer() =>
        {
            Some(decimal.clone())
        }
        _ if temporal_rank(left).zip(temporal_rank(right)).is_some_and(|(a, b)| a != b) => Some(HiveType::Timestamp),
        _ => within_family(left, right),
    }
}

/// The type of CASE, IF, COALESCE or `array()` over two values. Text wins over numbers and dates.
pub fn common_type(left: &HiveType, right: &HiveType) -> Option<HiveType> {
    let text_of = |text: &HiveType, other: &HiveType| {
        let converts = text.is_text() && (other.is_numeric() || other.is_temporal());
        converts.then(|| text.clone())
    };
    match (left, right) {
        (HiveType::Struct(left), HiveType::Struct(right)) if left.len() == right.len() => {
            let common_field = |(a, b): (&Field, &Field)| {
                let ty = common_type(&a.ty, &b.ty).filter(|_| a.name.eq_ignore_ascii_case(&b.name))?;
                Some(Field::new(&a.name, ty))
            };
            left.iter().zip(right).map(common_field).collect::<Option<_>>().map(HiveType::Struct)
        }
        _ => within_family(left, right).or_else(|| text_of(left, right)).or_else(|| text_of(right, left)),
    }
}

/// The wider of two numbers, two texts or two dates.
fn within_family(left: &HiveType, right: &HiveType) -> Option<HiveType> {
    let wider = |rank: fn(&HiveType) -> Option<u8>| Some(if rank(left)? >= rank(right)? { left } else { right });
    Some(match (left, right) {
        _ if left == right => left.clone(),
        (HiveType::Void, other) | (other, HiveType::Void) => other.clone(),
        (HiveType::Char(a), HiveType::Char(b)) => HiveType::Char(*a.max(b)),
        (HiveType::Varchar(a), HiveType::Varchar(b)) => HiveType::Varchar(*a.max(b)),
        _ if left.is_text() && right.is_text() => HiveType::String,
        _ => match wider(numeric_rank).or_else(|| wider(temporal_rank))? {
            HiveType::Decimal { .. } => covering_decimal(decimal_shape(left), decimal_shape(right)),
            other => other.clone(),
        },
    })
}

/// Keeps every digit before the point, then as many after it as fit.
fn covering_decimal((left, left_scale): (u8, u8), (right, right_scale): (u8, u8)) -> HiveType {
    let whole = (left - left_scale).max(right - right_scale);
    let scale = left_scale.max(right_scale).min(HiveType::MAX_PRECISION - whole);
    HiveType::decimal(whole + scale, scale)
}
