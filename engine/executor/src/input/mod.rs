//! Where a task's rows come from: pieces of files, literal rows, or scratch blocks.

mod bounds;
mod file;
mod piece;
mod scratch;

use std::rc::Rc;

use arrow_buffer::Buffer;
use skep_error::Result;
use skep_formats::FileBytes;
use skep_formats::acid::Reading;
use skep_plan::task::{Piece, Program, TaskInput, TaskSpec};
use skep_store::BlockId;
use skep_types::{BATCH_ROWS, Batch, Column, HiveType};

use crate::Worker;
use crate::operators::HeldTable;
use file::Stop;
pub use file::blocks_ahead;
use piece::PieceReader;
use scratch::ScratchReader;

pub enum Read {
    Batch(Batch),
    NeedBlock(BlockId),
    End,
}

#[derive(Default)]
pub struct Input {
    /// How many pieces or literal rows have been opened.
    opened: usize,
    /// The blocks so far of what is opened next.
    gathered: Vec<Buffer>,
    piece: Option<PieceReader>,
    /// Of the piece that is being opened or read.
    bytes: Option<FileBytes>,
    /// With the deletes of the partition that is being read.
    reading: Reading,
    scratch: ScratchReader,
    rows_read: u64,
    /// Of files only.
    pub bytes_read: u64,
    pub skipped_parts: u64,
    /// Of cached pieces that hold nothing which the task wants.
    pub skipped_rows: u64,
}

impl Input {
    pub fn read(&mut self, spec: &TaskSpec, held: &[Rc<HeldTable>], worker: &mut Worker) -> Result<Read> {
        let program = &spec.program;
        match &spec.input {
            TaskInput::Files { pieces, row_limit } => {
                match self.read_files(pieces, row_limit.unwrap_or(u64::MAX), spec, held, worker) {
                    Ok(batch) => Ok(batch.map_or(Read::End, Read::Batch)),
                    Err(Stop::NeedBlock(id)) => Ok(Read::NeedBlock(id)),
                    Err(Stop::Failed(error)) => Err(error),
                }
            }
            TaskInput::Values(rows) => {
                let rows = &rows[self.opened..rows.len().min(self.opened + BATCH_ROWS)];
                self.opened += rows.len();
                let column =
                    |(at, (_, ty)): (usize, &(_, HiveType))| Column::from_values(ty, rows.iter().map(|row| &row[at]));
                let batch = Batch::new(program.schema.iter().enumerate().map(column).collect(), rows.len());
                Ok(if rows.is_empty() { Read::End } else { Read::Batch(batch) })
            }
            TaskInput::Scratch { blocks, sort } => self.scratch.read(blocks, sort, program, worker),
        }
    }

    pub fn held_bytes(&self) -> u64 {
        self.scratch.held_bytes
    }

    fn read_files(
        &mut self,
        pieces: &[Piece],
        row_limit: u64,
        spec: &TaskSpec,
        held: &[Rc<HeldTable>],
        worker: &mut Worker,
    ) -> Result<Option<Batch>, Stop> {
        while self.rows_read < row_limit {
            if let Some(reader) = &mut self.piece {
                let batch = match &self.bytes {
                    Some(bytes) => {
                        file::with_blocks(&pieces[self.opened - 1], bytes, &worker.cache, || reader.next_batch())?
                    }
                    None => reader.next_batch()?,
                };
                if let Some(batch) = batch {
                    let rows = (row_limit - self.rows_read).min(batch.rows as u64) as usize;
                    self.rows_read += rows as u64;
                    return Ok(Some(if rows == batch.rows { batch } else { batch.slice(0, rows) }));
                }
                self.skipped_parts += self.piece.take().map_or(0, |piece| piece.close(&mut worker.cache)) as u64;
                self.bytes = None;
            }
            let Some(piece) = pieces.get(self.opened) else { break };
            let may_skip = spec.is_partial && self.bytes.is_none();
            match may_skip.then(|| rows_to_skip(piece, &spec.program, held, worker)).flatten() {
                Some(rows) => self.skipped_rows += rows as u64,
                None => self.piece = Some(self.open(piece, &spec.program, worker)?),
            }
            self.opened += 1;
            self.bytes_read += piece.length;
        }
        Ok(None)
    }

    fn open(&mut self, piece: &Piece, program: &Program, worker: &mut Worker) -> Result<PieceReader, Stop> {
        if self.bytes.is_none() {
            if let Some(reader) = PieceReader::cached(piece, program, &worker.cache) {
                return Ok(reader);
            }
            file::read_versions(piece, worker, &mut self.gathered, &mut self.reading)?;
        }
        let bytes = &*self.bytes.get_or_insert_with(|| file::bytes_at_hand(piece, &worker.cache));
        let open = || file::decoder(piece, bytes, program, &self.reading);
        let decoder = file::with_blocks(piece, bytes, &worker.cache, open)?;
        file::remember(piece, bytes, &mut worker.cache);
        Ok(PieceReader::decoding(decoder, piece, program, &worker.cache))
    }
}

fn rows_to_skip(piece: &Piece, program: &Program, held: &[Rc<HeldTable>], worker: &Worker) -> Option<usize> {
    let bounds = [bounds::filter_bounds(piece, program), bounds::join_bounds(piece, program, held)].concat();
    (!bounds.is_empty()).then(|| piece::excluded_rows(piece, program, &bounds, &worker.cache))?
}
