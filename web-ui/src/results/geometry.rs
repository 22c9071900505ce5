//! Which cells of a grid are on screen, and where. All lengths are CSS pixels.

use std::ops::Range;

use skep_protocol::Window;

/// Matches `--row` in results.css, as `HEADER_HEIGHT` matches `--header`.
pub const ROW_HEIGHT: u32 = 26;
pub const HEADER_HEIGHT: u32 = 42;
/// Browsers cannot scroll an element much taller, so past this the scrollbar moves faster than the rows.
const TALLEST: u64 = 8_000_000;
/// Windows grow to multiples of these, so that most scroll events need no new rows.
const ROW_STEP: u32 = 16;
const COLUMN_STEP: u32 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    pub row: u32,
    pub column: u32,
}

/// The part of the grid's box that shows cells: below the header and right of the row numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewport {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

pub struct Geometry {
    rows: u32,
    /// The left edge of each column, and then the right edge of the last.
    edges: Vec<u32>,
    viewport: Viewport,
}

impl Geometry {
    pub fn new(rows: u32, widths: &[u32], viewport: Viewport) -> Self {
        let mut edges = vec![0];
        widths.iter().for_each(|width| edges.push(edges[edges.len() - 1] + width));
        Self { rows, edges, viewport }
    }

    pub fn left(&self, column: u32) -> u32 {
        self.edges[column as usize]
    }

    pub fn width(&self) -> u32 {
        self.edges[self.edges.len() - 1]
    }

    pub fn height(&self) -> u32 {
        row_top(self.rows).min(TALLEST) as u32
    }

    pub fn rows_per_page(&self) -> u32 {
        (self.viewport.height / ROW_HEIGHT).max(1)
    }

    /// How far the scrollbar can go, and how far the rows can.
    fn travel(&self) -> (u64, u64) {
        let beyond = |height: u64| height.saturating_sub(self.viewport.height.into()).max(1);
        (beyond(self.height().into()), beyond(row_top(self.rows)))
    }

    /// The top of the viewport, among rows at their full height.
    fn true_top(&self) -> u64 {
        let (bar, rows) = self.travel();
        u64::from(self.viewport.top).min(bar) * rows / bar
    }

    /// Where to draw `row`, from the top of the scrolled body.
    pub fn top(&self, row: u32) -> i64 {
        u64::from(self.viewport.top).min(self.travel().0) as i64 + row_top(row) as i64 - self.true_top() as i64
    }

    pub fn window(&self) -> Window {
        let first_row = (self.true_top() / u64::from(ROW_HEIGHT)) as u32;
        let column_at = |x: u32| self.edges.partition_point(|edge| *edge <= x) as u32 - 1;
        let columns = column_at(self.viewport.left)..column_at(self.viewport.left + self.viewport.width) + 1;
        Window {
            rows: widen(first_row..first_row + self.rows_per_page() + 2, ROW_STEP, self.rows),
            columns: widen(columns, COLUMN_STEP, self.edges.len() as u32 - 1),
        }
    }

    /// The nearest scroll position, left and top, at which all of a cell shows.
    pub fn revealing(&self, row: Option<u32>, column: u32) -> (u32, u32) {
        let Viewport { left, top, width, height } = self.viewport;
        let left = left.max(self.left(column + 1).saturating_sub(width)).min(self.left(column));
        let Some(row) = row else { return (left, top) };
        let (bar, rows) = self.travel();
        let lowest = (row_top(row + 1).saturating_sub(height.into()) * bar).div_ceil(rows);
        (left, u64::from(top).max(lowest).min(row_top(row) * bar / rows) as u32)
    }
}

fn row_top(row: u32) -> u64 {
    u64::from(row) * u64::from(ROW_HEIGHT)
}

fn widen(range: Range<u32>, step: u32, limit: u32) -> Range<u32> {
    let end = (range.end + step / 2).next_multiple_of(step).min(limit);
    (range.start.saturating_sub(step / 2) / step * step).min(end)..end
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scrolled(rows: u32, (left, top): (u32, u32)) -> Geometry {
        Geometry::new(rows, &[100; 200], Viewport { left, top, width: 1000, height: 400 })
    }

    #[test]
    fn any_cell_can_be_brought_into_a_small_window() {
        for rows in [1, 15, 1000, 1_000_000, 20_000_000] {
            for (row, column) in [(0, 0), (rows / 3, 57), (rows - 1, 199)] {
                let geometry = scrolled(rows, scrolled(rows, (0, 0)).revealing(Some(row), column));
                let Window { rows, columns } = geometry.window();
                assert!(rows.contains(&row) && rows.len() <= 64, "{row} in {rows:?}");
                assert!(columns.contains(&column) && columns.len() <= 20, "{column} in {columns:?}");
                let on_screen = geometry.top(row) - i64::from(geometry.viewport.top);
                assert!((0..=400 - i64::from(ROW_HEIGHT)).contains(&on_screen), "row {row} is at {on_screen}");
            }
        }
    }

    #[test]
    fn a_result_that_shrank_under_the_scrollbar_still_shows() {
        assert_eq!(scrolled(3, (0, 90_000)).window().rows, 0..3);
        assert_eq!(scrolled(0, (0, 90_000)).window().rows, 0..0);
    }
}
