//! Some rows of several columns: the unit that operators pass to one another.

use arrow_buffer::{BooleanBuffer, Buffer};

use crate::column::wire;
use crate::{Column, HiveType};

/// The size that producers aim for: enough to pay for a call, and small enough to stay in the CPU's cache.
pub const BATCH_ROWS: usize = 4096;

#[derive(Clone, Debug)]
pub struct Batch {
    pub columns: Vec<Column>,
    /// Kept apart from the columns, as `count(*)` needs none.
    pub rows: usize,
}

impl Batch {
    pub fn new(columns: Vec<Column>, rows: usize) -> Self {
        debug_assert!(columns.iter().all(|column| column.len() == rows));
        Self { columns, rows }
    }

    pub fn all_null<'a>(types: impl IntoIterator<Item = &'a HiveType>, rows: usize) -> Self {
        Self::new(types.into_iter().map(|ty| Column::all_null(ty, rows)).collect(), rows)
    }

    pub fn gather(&self, rows: &[u32]) -> Self {
        Self::new(self.columns.iter().map(|column| column.gather(rows)).collect(), rows.len())
    }

    pub fn filter(&self, keep: &BooleanBuffer) -> Self {
        if keep.count_set_bits() == self.rows { self.clone() } else { self.gather(&set_rows(keep)) }
    }

    pub fn slice(&self, start: usize, rows: usize) -> Self {
        Self::new(self.columns.iter().map(|column| column.slice(start, rows)).collect(), rows)
    }

    /// Its part of a LIMIT that has yet to `skip` some rows and has some `left` to take. Both are counted down.
    pub fn limit(&self, skip: &mut u64, left: &mut u64) -> Self {
        let skipped = (*skip).min(self.rows as u64);
        let taken = (*left).min(self.rows as u64 - skipped);
        *skip -= skipped;
        *left -= taken;
        self.slice(skipped as usize, taken as usize)
    }

    /// The columns at `positions`.
    pub fn project(&self, positions: &[usize]) -> Self {
        Self::new(positions.iter().map(|&at| self.columns[at].clone()).collect(), self.rows)
    }

    /// One or more batches of one schema, as one that shares no memory with them.
    pub fn concat(batches: &[Batch]) -> Self {
        let column = |at| Column::concat(&batches.iter().map(|batch| &batch.columns[at]).collect::<Vec<_>>());
        Self::new((0..batches[0].columns.len()).map(column).collect(), batches.iter().map(|batch| batch.rows).sum())
    }

    pub fn byte_size(&self) -> usize {
        self.columns.iter().fold(0, |total, column| total.saturating_add(column.byte_size()))
    }

    /// Appends the batch to a block that [`decode`](Self::decode) will read.
    pub fn encode(&self, out: &mut Vec<u8>) {
        wire::write_count(out, self.rows);
        wire::write_count(out, self.columns.len());
        self.columns.iter().for_each(|column| wire::write_column(out, column));
    }

    pub fn decode(block: Buffer) -> impl Iterator<Item = Batch> {
        let mut reader = wire::ColumnReader::new(block);
        std::iter::from_fn(move || {
            (!reader.is_done()).then(|| {
                let rows = reader.length();
                Self::new((0..reader.length()).map(|_| reader.column(rows)).collect(), rows)
            })
        })
    }
}

/// The positions of the set bits.
pub fn set_rows(bits: &BooleanBuffer) -> Vec<u32> {
    let mut rows = Vec::with_capacity(bits.count_set_bits());
    for (mut word, first) in bits.bit_chunks().iter_padded().zip((0..).step_by(64)) {
        rows.extend((0..word.count_ones()).map(|_| {
            let row = first + word.trailing_zeros();
            word &= word - 1;
            row
        }));
    }
    rows
}
