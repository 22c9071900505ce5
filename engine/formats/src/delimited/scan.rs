//! Finding the fields of many lines, 64 bytes at a time.

use std::ops::Range;

use skep_types::BATCH_ROWS;
use wide::u8x16;

use super::cells::Cells;
use crate::text::Lines;

const WINDOW: usize = 64;
/// A little over a batch, so that the columns of [`Bounds`] do not all compete for one set of the CPU's cache.
const STRIDE: usize = BATCH_ROWS + 16;

/// For each field, and once more after the last, the place where it starts in each row.
///
/// A field ends one byte before the next starts. Those that a line lacks start where the next does.
pub struct Bounds(Vec<[u32; STRIDE]>);

impl Bounds {
    pub fn new(fields: usize) -> Self {
        Self(vec![[0; STRIDE]; fields + 1])
    }

    pub fn field(&self, at: usize, rows: usize) -> Cells<'_> {
        Cells { starts: &self.0[at][..rows], limits: &self.0[at + 1][..rows] }
    }

    /// Takes a batch of lines, ignoring escapes. Gives their number.
    pub fn scan(&mut self, lines: &mut Lines, separator: u8, takes_rest: bool) -> usize {
        let (bytes, mut start, end) = (lines.bytes.as_slice(), lines.position, lines.end);
        let Some((first, others)) = self.0.split_first_mut() else { return 0 };
        let separated = others.len().saturating_sub(takes_rest.into());
        let separator = u8x16::splat(separator);
        let mut row = 0;
        while row < BATCH_ROWS && start < end {
            first[row] = start as u32;
            let (mut base, mut found) = (start, 0);
            let line_end = 'line: loop {
                if found == separated {
                    loop {
                        let line_ends = mask(&window(bytes, base), is_line_end);
                        if line_ends != 0 {
                            break 'line base + line_ends.trailing_zeros() as usize;
                        }
                        base += WINDOW;
                    }
                }
                let window = window(bytes, base);
                let line_ends = mask(&window, is_line_end);
                let mut separators =
                    mask(&window, |lane| lane.simd_eq(separator)) & line_ends.wrapping_sub(1) & !line_ends;
                for starts in &mut others[found..separated] {
                    if separators == 0 {
                        break;
                    }
                    starts[row] = base as u32 + separators.trailing_zeros() + 1;
                    separators &= separators - 1;
                    found += 1;
                }
                if line_ends != 0 {
                    break base + line_ends.trailing_zeros() as usize;
                }
                base += WINDOW;
            };
            others[found..].iter_mut().for_each(|starts| starts[row] = line_end as u32 + 1);
            start = Lines::after(bytes, line_end);
            row += 1;
        }
        lines.position = start;
        row
    }

    /// Replaces one row. With `rest_end`, the last field reaches that far.
    pub fn set_row(
        &mut self,
        row: usize,
        start: usize,
        mut fields: impl Iterator<Item = Range<usize>>,
        rest_end: Option<usize>,
    ) {
        let mut next = start;
        for starts in &mut self.0 {
            starts[row] = next as u32;
            next = fields.next().map_or(next, |field| field.end + 1);
        }
        if let (Some(limits), Some(end)) = (self.0.last_mut(), rest_end) {
            limits[row] = end as u32 + 1;
        }
    }
}

/// The bytes from `base` on. Those past the end of the buffer read as line ends.
#[inline(always)]
fn window(bytes: &[u8], base: usize) -> [u8x16; 4] {
    let lanes = |window: &[u8; WINDOW]| {
        let (lanes, _) = window.as_chunks();
        [
            u8x16::from_array(lanes[0]),
            u8x16::from_array(lanes[1]),
            u8x16::from_array(lanes[2]),
            u8x16::from_array(lanes[3]),
        ]
    };
    match bytes[base..].first_chunk() {
        Some(window) => lanes(window),
        None => lanes(&padded(&bytes[base..])),
    }
}

#[cold]
fn padded(tail: &[u8]) -> [u8; WINDOW] {
    let mut window = [b'\n'; WINDOW];
    window[..tail.len()].copy_from_slice(tail);
    window
}

#[inline(always)]
fn is_line_end(lane: u8x16) -> u8x16 {
    lane.simd_eq(u8x16::splat(b'\n')) | lane.simd_eq(u8x16::splat(b'\r'))
}

/// One bit for each byte that passes the test.
#[inline(always)]
fn mask(window: &[u8x16; 4], test: impl Fn(u8x16) -> u8x16) -> u64 {
    let bits = |lane: usize| u64::from(test(window[lane]).to_bitmask()) << (16 * lane);
    bits(0) | bits(1) | bits(2) | bits(3)
}
