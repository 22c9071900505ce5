//! Reading a file whose schema is not the table's. Fields are matched by name, and those that it lacks are NULL.

use arrow_buffer::NullBuffer;
use skep_types::{Column, Data, Field, HiveType, Lists, cast, parse};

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
    let mismatch = || Damage::from(format!("a column of type {from} in the file cannot be read as {to}"));
    let data = match (from, to) {
        _ if from == to => return Ok(column.clone()),
        (HiveType::Void, _) => return Ok(Column::all_null(to, column.len())),
        (HiveType::Struct(stored), HiveType::Struct(fields)) => {
            let member = |(position, field): (usize, &Field)| match find(stored, &field.name, position) {
                Some(at) => convert(&column.members()[at], &stored[at].ty, &field.ty, primitive),
                None => Ok(Column::all_null(&field.ty, column.len())),
            };
            Data::Struct(fields.iter().enumerate().map(member).collect::<Result<_, _>>()?)
        }
        (HiveType::Array(_), HiveType::Array(_)) | (HiveType::Map(..), HiveType::Map(..)) => {
            let items = convert(&column.lists().items, &from.child_types()[0], &to.child_types()[0], primitive)?;
            Data::List(Lists::new(column.lists().ranges.clone(), items))
        }
        (HiveType::Union(stored), HiveType::Union(options)) if stored.len() == options.len() => {
            let members = column.members().iter().zip(from.child_types()).zip(to.child_types());
            let members = members.map(|((member, from), to)| convert(member, &from, &to, primitive));
            Data::Struct(members.collect::<Result<_, _>>()?)
        }
        _ if from.is_primitive() && to.is_primitive() => return primitive(column, from, to).ok_or_else(mismatch),
        _ => return Err(mismatch()),
    };
    Ok(Column::new(data, column.nulls.clone()))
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
