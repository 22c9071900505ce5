//! The very rows of a small shuffle, kept so that the page can show where each came from and went.

use skep_error::Result;
use skep_plan::task::{Piece, TaskInput};
use skep_store::Block;
use skep_types::Batch;

use crate::Workers;

/// Larger shuffles are not traced.
const MAX_ROWS: u64 = 300;
const MAX_BYTES: u64 = 256 << 10;

#[derive(Clone, Copy, Debug)]
pub struct Route {
    pub mapper: usize,
    /// Which of the reducer's inputs the rows are for.
    pub tag: usize,
    pub reducer: usize,
}

#[derive(Clone, Debug, Default)]
pub struct ShuffleTrace {
    /// For each mapper, the files that it read, each with the offset at which it began.
    pub splits: Vec<Vec<(String, u64)>>,
    /// In the order that they were sent.
    pub rows: Vec<(Route, Batch)>,
}

pub(crate) fn split_of(tasks: &[TaskInput]) -> Vec<(String, u64)> {
    let pieces =
        tasks.iter().flat_map(|task| if let TaskInput::Files { pieces, .. } = task { &pieces[..] } else { &[] });
    // A split that begins inside a file owns the lines after its first byte.
    let start = |piece: &Piece| {
        (piece.offset + piece.starts.as_ref().map_or(0, |starts| starts.start as u64)).saturating_sub(1)
    };
    let mut files: Vec<_> = pieces.map(|piece| (piece.uri.clone(), start(piece))).collect();
    files.dedup_by(|later, earlier| later.0 == earlier.0);
    files
}

/// `None` if too much was `sent`.
pub(crate) async fn read(
    workers: &dyn Workers,
    sent: &[(Route, Block)],
    rows: u64,
) -> Result<Option<Vec<(Route, Batch)>>> {
    if rows > MAX_ROWS || sent.iter().map(|(_, block)| u64::from(block.length)).sum::<u64>() > MAX_BYTES {
        return Ok(None);
    }
    let mut batches = Vec::new();
    for (route, block) in sent {
        batches.extend(Batch::decode(workers.read_scratch(block.id).await?).map(|batch| (*route, batch)));
    }
    Ok(Some(batches))
}
