//! Aggregate functions. All but `count` and the collectors give NULL for a group with no values.

mod collect;
mod extreme;
mod histogram;
mod moments;
mod ngrams;
mod per_group;
mod percentile;
mod statistics;
mod sum;

use skep_error::{Error, Result};
use skep_types::{Column, Field, HiveType};

pub use self::sum::Averaging;
use crate::{Call, Function};

pub const FAMILIES: &[&[Function]] = &[
    sum::FUNCTIONS,
    extreme::FUNCTIONS,
    collect::FUNCTIONS,
    moments::FUNCTIONS,
    percentile::FUNCTIONS,
    histogram::FUNCTIONS,
    ngrams::FUNCTIONS,
    statistics::FUNCTIONS,
];

/// Unlike a scalar function's, an aggregate's refusal has no code.
fn rejection(call: &Call, message: impl Into<String>) -> Error {
    Error::exception("UDFArgumentTypeException", message).about(call.span)
}

fn only_argument<'a>(call: &'a Call) -> Result<&'a HiveType> {
    match call.arguments {
        [argument] => Ok(&argument.ty),
        _ => Err(rejection(call, "Exactly one argument is expected.")),
    }
}

/// Checks for a number, or for what Hive reads as one: a timestamp and, if `allows_text`, a string.
fn require_number(call: &Call, ty: &HiveType, allows_text: bool) -> Result<()> {
    let accepted = match ty {
        _ if ty.is_numeric() || *ty == HiveType::Timestamp || (allows_text && ty.is_text()) => return Ok(()),
        _ if !ty.is_primitive() => "primitive",
        _ if allows_text => "numeric or string",
        _ => "numeric",
    };
    Err(rejection(call, format!("Only {accepted} type arguments are accepted but {ty} is passed.")))
}

fn struct_of<const N: usize>(fields: [(&str, HiveType); N]) -> HiveType {
    HiveType::Struct(fields.into_iter().map(|(name, ty)| Field::new(name, ty)).collect())
}

/// Calls `visit` with the group and the number of each row in which `column` is not NULL.
#[inline(always)]
fn for_each_value(groups: &[u32], column: &Column, mut visit: impl FnMut(usize, usize)) {
    match &column.nulls {
        None => groups.iter().enumerate().for_each(|(row, &group)| visit(group as usize, row)),
        Some(nulls) => nulls.valid_indices().for_each(|row| visit(groups[row] as usize, row)),
    }
}

/// Empties `values`, and gives exactly one for each group.
fn take_all<T: Clone + Default>(values: &mut Vec<T>, group_count: usize) -> Vec<T> {
    values.resize(group_count, T::default());
    std::mem::take(values)
}
