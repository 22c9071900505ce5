//! Functions of arrays, maps, structs and unions.

pub mod build;
pub mod read;
pub mod sort;
pub mod unions;

use std::ops::Range;

use skep_error::Result;
use skep_types::Column;

use crate::rows::check_size;

/// The items of each row of a list column; none for a NULL.
pub fn item_ranges(column: &Column) -> impl Iterator<Item = Range<usize>> {
    column.lists().ranges.iter().enumerate().map(|(row, range)| if column.is_null(row) { 0..0 } else { range })
}

/// Refuses to make `count` cells, if that is too many. Rows can share one long list, so its size says little.
pub fn check_cells(count: usize) -> Result<()> {
    check_size(count.saturating_mul(8))
}

/// The first row of each column, then the second row of each, and so on.
pub fn interleave(columns: &[&Column], rows: usize) -> Result<Column> {
    check_size(columns.iter().fold(0, |sum, column| sum.saturating_add(column.byte_size())))?;
    let order = (0..rows).flat_map(|row| (0..columns.len()).map(move |at| (at * rows + row) as u32));
    Ok(Column::concat(columns).gather(&Vec::from_iter(order)))
}
