//! Where the table is in a file: its delimiter, the title above it and its header.

use std::collections::{BTreeMap, BTreeSet};

use skep_java::StableSort;
use skep_protocol::{CellType, FileLayout};

use crate::rows::{Row, Rows};
use crate::values::{self, Style};

/// Where two do equally well the earlier wins, since a file of semicolons may also have a decimal comma on every line.
const DELIMITERS: [u8; 5] = [1, b'\t', b';', b'|', b','];
const ROWS_TRIED: usize = 200;

pub fn layout(text: &str) -> FileLayout {
    // Past the first line too, so that a stray line above JSON is reported and the rest not read as CSV.
    let mut starts = std::iter::once(text).chain(text.lines().take(3));
    if starts.any(|start| {
        let inside = start.trim_start().trim_start_matches('[').trim_start().strip_prefix('{');
        inside.is_some_and(|rest| rest.trim_start().starts_with(['"', '}']))
    }) {
        return FileLayout::Json;
    }
    let scored = DELIMITERS.iter().rev().map(|&delimiter| (agreement(text, delimiter), delimiter));
    FileLayout::Delimited(
        scored.max_by_key(|(score, _)| *score).filter(|(score, _)| *score > 0).map_or(b',', |(_, it)| it),
    )
}

/// How many rows have the commonest number of cells above one. It counts only if that is many of them.
fn agreement(text: &str, delimiter: u8) -> usize {
    let (mut rows, mut row) = (Rows::new(text, FileLayout::Delimited(delimiter)), Row::default());
    let mut counts = BTreeMap::<usize, usize>::new();
    for _ in 0..ROWS_TRIED {
        if rows.next(&mut row) != Ok(true) {
            break;
        }
        // A quote in mid-cell suggests that this delimiter has cut through another's quoted cell.
        let is_cut = row.cells.iter().any(|cell| cell.matches('"').count() % 2 == 1 && cell.contains(['\t', ';', ',']));
        *counts.entry(if is_cut { 1 } else { row.cells.len() }).or_default() += 1;
    }
    let best = counts.range(2..).map(|(_, rows)| *rows).max().unwrap_or(0);
    if 4 * best >= counts.values().sum() { best } else { 0 }
}

/// The lines before the first row that fills more than half of the table's width.
pub fn title_lines(rows: &[Row]) -> u32 {
    let mut widths: Vec<_> = rows.iter().take(ROWS_TRIED).map(Row::filled).collect();
    widths.stable_sort();
    // Not the very widest, which may be a damaged row.
    let width = widths.get(widths.len() * 9 / 10).copied().unwrap_or(0);
    let first = rows.iter().position(|row| 2 * row.filled() > width && !row.cell(0).starts_with("sep="));
    first.filter(|&first| first > 0).map_or(0, |first| rows[first].line - 1)
}

/// A header's cells are all different, and none is a number, a date or the like.
pub fn is_header(row: &Row) -> bool {
    let cells: Vec<_> = (0..row.width()).map(|column| row.cell(column)).filter(|cell| !cell.is_empty()).collect();
    let styles = [true, false].map(|decimal_comma| Style { decimal_comma, day_first: Some(decimal_comma) });
    let is_value = |cell: &&str| {
        let types = [CellType::Boolean, CellType::Double, CellType::Timestamp];
        styles.iter().any(|style| types.iter().any(|&ty| values::convert(cell, ty, 0, *style, &mut String::new())))
    };
    !cells.iter().any(is_value) && 2 * cells.iter().collect::<BTreeSet<_>>().len() > cells.len()
}
