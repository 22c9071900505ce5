//! Finding the rows that belong together: runs of equal neighbours, and classes.

use std::ops::Range;

use arrow_buffer::{BooleanBuffer, BooleanBufferBuilder};
use skep_types::{Batch, Column, Comparison};

/// The first row, and each that differs from the one before it.
pub fn run_starts(columns: &[Column], rows: usize) -> BooleanBuffer {
    let Some(pairs) = rows.checked_sub(1) else { return BooleanBuffer::new_unset(0) };
    let repeats =
        |column: &Column| column.slice(0, pairs).compare(Comparison::NullSafeEqual, &column.slice(1, pairs)).trues();
    let all_repeat = columns.iter().map(repeats).fold(BooleanBuffer::new_set(pairs), |all, next| &all & &next);
    let mut starts = BooleanBufferBuilder::new(rows);
    starts.append(true);
    starts.append_buffer(&!&all_repeat);
    starts.finish()
}

/// For each row, the run that it is in.
pub fn runs(starts: &BooleanBuffer) -> Vec<Range<u32>> {
    let ends = starts.set_indices_u32().skip(1).chain([starts.len() as u32]);
    starts.set_indices_u32().zip(ends).flat_map(|(start, end)| (start..end).map(move |_| start..end)).collect()
}

/// The rows of each of `count` classes, in order, as one list and where each class starts in it. The starts end with
/// the list's length. Rows of a class past `count` are left out.
pub fn rows_by_class(classes: &[u32], count: usize) -> (Vec<u32>, Vec<u32>) {
    let members = || (0_u32..).zip(classes).filter(|(_, class)| (**class as usize) < count);
    let mut starts = vec![0_u32; count + 2];
    members().for_each(|(_, &class)| starts[class as usize + 2] += 1);
    (2..starts.len()).for_each(|class| starts[class] += starts[class - 1]);
    let mut rows = vec![0; starts[count + 1] as usize];
    for (row, &class) in members() {
        let next = &mut starts[class as usize + 1];
        rows[*next as usize] = row;
        *next += 1;
    }
    starts.pop();
    (rows, starts)
}

/// A batch cut into one for each class that has rows.
pub fn split_by_class(batch: &Batch, classes: &[u32], count: usize) -> Vec<(usize, Batch)> {
    if classes.iter().all(|&class| class == classes[0]) {
        return classes.first().map(|&class| (class as usize, batch.clone())).into_iter().collect();
    }
    let (rows, starts) = rows_by_class(classes, count);
    let ranges = starts.windows(2).map(|ends| ends[0] as usize..ends[1] as usize).enumerate();
    ranges.filter(|(_, range)| !range.is_empty()).map(|(class, range)| (class, batch.gather(&rows[range]))).collect()
}

/// The first of `rows` that passes a test which all later ones pass too, or the end.
pub fn first_where(rows: Range<usize>, test: impl Fn(usize) -> bool) -> usize {
    let Range { start: mut low, end: mut high } = rows;
    while low < high {
        let middle = low.midpoint(high);
        if test(middle) { high = middle } else { low = middle + 1 }
    }
    low
}
