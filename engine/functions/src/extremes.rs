//! The largest and smallest of one row's values.

use std::cmp::Ordering;

use skep_error::Result;
use skep_types::coercion::comparison_type;
use skep_types::{Column, HiveType};

use crate::collections::interleave;
use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["greatest"],
        usage: "greatest(value, value, ...)",
        help: [
            "The largest of the arguments; NULL if any is NULL.",
            "各参数中的最大值；只要有一个是 NULL，结果就是 NULL。",
        ],
        examples: &[("greatest(3, 9, 4)", "9")],
        binder: Binder::Scalar(|call| extreme(call, Ordering::Greater)),
    },
    Function {
        names: &["least"],
        usage: "least(value, value, ...)",
        help: [
            "The smallest of the arguments; NULL if any is NULL.",
            "各参数中的最小值；只要有一个是 NULL，结果就是 NULL。",
        ],
        examples: &[("least('tea', 'milk')", "milk")],
        binder: Binder::Scalar(|call| extreme(call, Ordering::Less)),
    },
];

fn extreme(call: &Call, better: Ordering) -> Result<Scalar> {
    let (name, types) = (call.name, call.types());
    call.expect_count_or(2..=usize::MAX, format!("{name} requires at least 2 arguments, got {}", call.count()))?;
    if let Some(ty) = types.iter().find(|ty| !ty.is_primitive()) {
        return Err(call.wrong_arguments(format!("{name} only takes primitive types, got {ty}")));
    }
    let ty = match types.iter().try_fold(HiveType::Void, |common, ty| comparison_type(&common, ty)) {
        Some(ty) if !types.contains(&HiveType::Date) || !ty.is_numeric() => ty,
        // A date is no number, so beside one everything is compared as text.
        _ if types.contains(&HiveType::Date) => HiveType::String,
        _ => HiveType::Double,
    };
    Ok(Scalar::new(vec![ty.clone(); call.count()], ty, move |columns, rows| {
        let cells = interleave(&Vec::from_iter(columns), rows)?;
        let best = |row: usize| {
            let pick = |best, next| if cells.compare_rows(next, &cells, best) == better { next } else { best };
            (row * columns.len()..(row + 1) * columns.len()).reduce(pick).unwrap_or_default() as u32
        };
        Ok(cells.gather(&Vec::from_iter((0..rows).map(best))).with_nulls(Column::any_null(columns).as_ref()))
    }))
}
