//! Any aggregate over any frames, by treating each frame as a group.

use std::ops::Range;

use skep_error::Result;
use skep_functions::{Accumulator, Aggregate};
use skep_types::{BATCH_ROWS, Batch, Column};

use crate::operators::group_by::Distinct;

/// Row by row is used up to this many visits of each row, and always for small inputs, where it also adds doubles in
/// the order that Hive does.
const MAX_VISITS: u64 = 16;
const FEW_VISITS: u64 = 1 << 20;

/// One result for each frame.
pub fn over_frames(function: Aggregate, distinct: bool, arguments: &Batch, frames: &[Range<u32>]) -> Result<Column> {
    // Peers, and whole partitions, share their frame.
    let (mut unique, mut group_of_row) = (Vec::new(), Vec::with_capacity(frames.len()));
    for same in frames.chunk_by(|a, b| a == b) {
        group_of_row.resize(group_of_row.len() + same.len(), unique.len() as u32);
        unique.push(same[0].clone());
    }
    let Aggregate { mut accumulator, parameters, .. } = function;
    let visits: u64 = unique.iter().map(|frame| frame.len() as u64).sum();
    if distinct || visits <= FEW_VISITS.max(MAX_VISITS * frames.len() as u64) {
        add_row_by_row(accumulator.as_mut(), distinct.then(|| Distinct::new(&parameters, true)), arguments, &unique)?;
    } else {
        add_by_halves(accumulator.as_mut(), arguments, &unique)?;
    }
    Ok(accumulator.take_results(unique.len())?.gather(&group_of_row))
}

fn add_row_by_row(
    accumulator: &mut dyn Accumulator,
    mut distinct: Option<Distinct>,
    arguments: &Batch,
    frames: &[Range<u32>],
) -> Result<()> {
    let mut visits =
        (0_u32..).zip(frames).flat_map(|(group, frame)| frame.clone().map(move |row| (group, row))).peekable();
    while visits.peek().is_some() {
        let (groups, rows): (Vec<u32>, Vec<u32>) = visits.by_ref().take(BATCH_ROWS).unzip();
        let columns = arguments.gather(&rows).columns;
        match &mut distinct {
            Some(distinct) => distinct.update(accumulator, &groups, frames.len(), &columns)?,
            None => accumulator.update(&groups, frames.len(), &columns)?,
        }
    }
    Ok(())
}

/// A segment tree: level `n` has a partial result for each run of `2^n` rows, and a frame merges at most two runs of
/// each level. So a running total takes O(n log n), not O(n²).
fn add_by_halves(accumulator: &mut dyn Accumulator, arguments: &Batch, frames: &[Range<u32>]) -> Result<()> {
    accumulator.update(&(0..arguments.rows as u32).collect::<Vec<_>>(), arguments.rows, &arguments.columns)?;
    let mut levels = vec![accumulator.take_states(arguments.rows)?];
    let longest = frames.iter().map(Range::len).max().unwrap_or(0);
    while let Some(level) = levels.last().filter(|_| 1 << levels.len() <= longest) {
        let halved = level.len().div_ceil(2);
        accumulator.merge(&(0..level.len() as u32).map(|run| run / 2).collect::<Vec<_>>(), halved, level)?;
        levels.push(accumulator.take_states(halved)?);
    }

    // In row order: the runs at a frame's left end grow, and those at its right end shrink.
    let growing = (0..levels.len()).map(|level| (level, true));
    for (level, at_left) in growing.chain((0..levels.len()).rev().map(|level| (level, false))) {
        let run = |(group, frame): (u32, &Range<u32>)| {
            let (first, end) = (frame.start.div_ceil(1 << level), frame.end >> level);
            let is_odd = if at_left { first % 2 == 1 } else { end % 2 == 1 };
            (first < end && is_odd).then(|| (group, if at_left { first } else { end - 1 }))
        };
        let (groups, runs): (Vec<u32>, Vec<u32>) = (0..).zip(frames).filter_map(run).unzip();
        accumulator.merge(&groups, frames.len(), &levels[level].gather(&runs))?;
    }
    Ok(())
}
