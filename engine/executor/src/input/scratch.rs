//! Reads the rows that earlier tasks left in scratch blocks, sorted first if a reducer needs that.

use skep_error::Result;
use skep_plan::ColumnId;
use skep_plan::task::Program;
use skep_store::BlockId;
use skep_types::{BATCH_ROWS, Batch, Direction};

use super::Read;
use crate::Worker;
use crate::operators::{concat, sort_order};

/// What sorting takes for a row, besides two copies of it.
const SORT_BYTES_PER_ROW: u64 = 24;

#[derive(Default)]
pub struct ScratchReader {
    opened: usize,
    /// The rest of the current block, or of the sorted rows.
    batches: Option<Box<dyn Iterator<Item = Batch>>>,
    unsorted: Vec<Batch>,
    /// Of the rows that are being sorted.
    rows: usize,
    pub held_bytes: u64,
}

impl ScratchReader {
    pub fn read(
        &mut self,
        blocks: &[BlockId],
        sort: &[(ColumnId, Direction)],
        program: &Program,
        worker: &mut Worker,
    ) -> Result<Read> {
        loop {
            if let Some(batch) = self.batches.as_mut().and_then(Iterator::next) {
                return Ok(Read::Batch(batch));
            }
            if let Some(&id) = blocks.get(self.opened) {
                let Some(block) = worker.take(id) else { return Ok(Read::NeedBlock(id)) };
                self.opened += 1;
                if sort.is_empty() {
                    self.batches = Some(Box::new(Batch::decode(block)));
                    continue;
                }
                for batch in Batch::decode(block) {
                    self.held_bytes += batch.byte_size() as u64;
                    self.rows += batch.rows;
                    self.unsorted.push(batch);
                }
                program.check_memory(2 * self.held_bytes + SORT_BYTES_PER_ROW * self.rows as u64)?;
            } else if self.unsorted.is_empty() {
                return Ok(Read::End);
            } else {
                let all = concat(&std::mem::take(&mut self.unsorted), &program.schema);
                let order = sort_order(&all, &program.schema, sort);
                let batch = move |start: usize| all.gather(&order[start..order.len().min(start + BATCH_ROWS)]);
                self.batches = Some(Box::new((0..self.rows).step_by(BATCH_ROWS).map(batch)));
            }
        }
    }
}
