//! A grid's cursor and the block of cells that it selects.

use skep_protocol::Window;

use super::geometry::Cell;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cursor {
    pub cell: Cell,
    /// The opposite corner of the selection.
    anchor: Cell,
    /// It is on the heading of `cell`'s column.
    pub in_header: bool,
}

impl Cursor {
    pub fn move_to(&mut self, cell: Cell, extend: bool) {
        *self = Self { cell, anchor: if extend { self.anchor } else { cell }, in_header: false };
    }

    pub fn move_to_first_row(&mut self) {
        self.cell.row = 0;
        self.anchor = self.cell;
    }

    pub fn selection(&self) -> Window {
        let between = |one: u32, other: u32| one.min(other)..one.max(other) + 1;
        Window { rows: between(self.cell.row, self.anchor.row), columns: between(self.cell.column, self.anchor.column) }
    }

    /// Where a key leads, in a grid that ends at `last`. `None` if the key is not for moving.
    pub fn after(mut self, key: &str, control: bool, shift: bool, last: Cell, page: u32) -> Option<Self> {
        let Cell { row, column } = self.cell;
        let mut in_header = false;
        let (row, column) = match key {
            "a" if control => return Some(Self { cell: Cell::default(), anchor: last, in_header }),
            "Home" if control => (0, 0),
            "End" if control => (last.row, last.column),
            "ArrowDown" if self.in_header => (0, column),
            "ArrowDown" => (row + 1, column),
            "ArrowUp" => {
                in_header = self.in_header || (row == 0 && !shift);
                (row.saturating_sub(1), column)
            }
            "PageDown" => (row.saturating_add(page), column),
            "PageUp" => (row.saturating_sub(page), column),
            sideways => {
                in_header = self.in_header;
                match sideways {
                    "ArrowLeft" => (row, column.saturating_sub(1)),
                    "ArrowRight" => (row, column + 1),
                    "Home" => (row, 0),
                    "End" => (row, last.column),
                    _ => return None,
                }
            }
        };
        self.move_to(Cell { row: row.min(last.row), column: column.min(last.column) }, shift);
        Some(Self { in_header, ..self })
    }
}
