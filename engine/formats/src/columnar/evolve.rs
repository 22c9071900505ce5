//! Reading a file whose schema is not the table's. Fields are matched by name, and those that it lacks are NULL.

use arrow_buffer::NullBuffer;
use skep_types::reshape::{Mismatch, Rules};
use skep_types::{Column, Field, HiveType, cast, parse};

use super::Damage;

/// Converts between two different primitive types, if the format allows that.
pub type Conversion = fn(&Column, &HiveType, &HiveType) -> Option<Column>;

/// The position in `stored` of the table's field `name`, which is at `position`. Old versions of Hive named the fields
/// in files `_col0`, `_col1` and so on.
pub fn find(stored: &[Field], name: &str, position: usize) -> Option<usize> {
    let is_numbered = |field: &Field| field.name.strip_prefix("_col").is_some_and(|rest| rest.parse::<u32>().is_ok());
    let by_position = || (position < stored.len() && stored.iter().all(is_numbered)).then_some(position);
    stored.iter().position(|field| field.name.eq_ignore_ascii_case(name)).or_else(by_position)
}

pub fn convert(column: &Column, from: &HiveType, to: &HiveType, primitive: Conversion) -> Result<Column, Damage> {
    let members = |stored: &[Field], fields: &[Field]| {
        Some(fields.iter().enumerate().map(|(at, field)| find(stored, &field.name, at)).collect())
    };
    Rules { members, primitive }
        .convert(column, from, to)
        .map_err(|Mismatch { from, to }| format!("a column of type {from} in the file cannot be read as {to}").into())
}

/// As a cast, except that a number too large for an integer type becomes NULL rather than wrapping.
pub fn checked_cast(column: &Column, from: &HiveType, to: &HiveType) -> Option<Column> {
    if !to.is_integer() {
        return cast::cast(column, from, to).ok();
    }
    let (longs, range) = (cast::cast(column, from, &HiveType::BigInt).ok()?, parse::integer_range(to));
    let saturated =
        |row: usize| from.is_floating() && !(i64::MIN as f64..i64::MAX as f64).contains(&column.doubles()[row]);
    let fits: NullBuffer = (0..longs.len()).map(|row| range.contains(&longs.longs()[row]) && !saturated(row)).collect();
    Some(longs.with_nulls(Some(&fits)))
}
