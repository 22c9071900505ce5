//! Where a task's rows come from: pieces of files, literal rows, or scratch blocks.

mod bounds;
mod piece;

use std::collections::VecDeque;
use std::rc::Rc;

use arrow_buffer::Buffer;
use skep_error::Result;
use skep_formats::Source;
use skep_formats::acid::{self, Deleted};
use skep_plan::task::{Piece, Program, TaskInput, TaskSpec};
use skep_store::BlockId;
use skep_types::{BATCH_ROWS, Batch, Column, HiveType, RowId};

use crate::Worker;
use crate::cache::{Cache, Item, Key};
use crate::operators::{concat, sort_order};
use bounds::bounds;
use piece::{PieceReader, cache_keys, fingerprint, scan_columns, wanted_fields};

pub enum Read {
    Batch(Batch),
    NeedBlock(BlockId),
    End,
}

#[derive(Default)]
pub struct Input {
    /// How many pieces, literal rows or scratch blocks have been opened.
    opened: usize,
    /// The blocks so far of what is opened next.
    gathered: Vec<Buffer>,
    piece: Option<PieceReader>,
    /// From the partition that is being read.
    deleted: Rc<Deleted>,
    decoded: VecDeque<Batch>,
    rows_read: u64,
    /// Of files only.
    pub bytes_read: u64,
    pub skipped_parts: u64,
}

impl Input {
    pub fn read(&mut self, spec: &TaskSpec, worker: &mut Worker) -> Result<Read> {
        let program = &spec.program;
        match &spec.input {
            TaskInput::Files { pieces, row_limit } => {
                self.read_files(pieces, row_limit.unwrap_or(u64::MAX), program, worker)
            }
            TaskInput::Values(rows) => {
                let rows = &rows[self.opened..rows.len().min(self.opened + BATCH_ROWS)];
                self.opened += rows.len();
                let column =
                    |(at, (_, ty)): (usize, &(_, HiveType))| Column::from_values(ty, rows.iter().map(|row| &row[at]));
                let batch = Batch::new(program.schema.iter().enumerate().map(column).collect(), rows.len());
                Ok(if rows.is_empty() { Read::End } else { Read::Batch(batch) })
            }
            TaskInput::Scratch { blocks, sort } => {
                while self.decoded.is_empty() && self.opened < blocks.len() {
                    let next = if sort.is_empty() { &blocks[self.opened..=self.opened] } else { blocks };
                    match worker.gather(next, &mut self.gathered) {
                        Ok(bytes) => self.decoded.extend(bytes.into_iter().flat_map(Batch::decode)),
                        Err(missing) => return Ok(Read::NeedBlock(missing)),
                    }
                    worker.forget(next);
                    self.opened += next.len();
                    if !sort.is_empty() {
                        let all = concat(&Vec::from(std::mem::take(&mut self.decoded)), &program.schema);
                        self.decoded.push_back(all.gather(&sort_order(&all, &program.schema, sort)));
                    }
                }
                Ok(self.decoded.pop_front().map_or(Read::End, Read::Batch))
            }
        }
    }

    fn read_files(&mut self, pieces: &[Piece], row_limit: u64, program: &Program, worker: &mut Worker) -> Result<Read> {
        while self.rows_read < row_limit {
            if let Some(batch) = self.piece.as_mut().map(PieceReader::next_batch).transpose()?.flatten() {
                let rows = (row_limit - self.rows_read).min(batch.rows as u64);
                self.rows_read += rows;
                return Ok(Read::Batch(if rows as usize == batch.rows {
                    batch
                } else {
                    batch.slice(0, rows as usize)
                }));
            }
            self.skipped_parts += self.piece.take().map_or(0, |piece| piece.close(&mut worker.cache)) as u64;
            let Some(piece) = pieces.get(self.opened) else { break };
            self.piece = PieceReader::cached(piece, program, &mut worker.cache);
            if self.piece.is_none() {
                match self.load(piece, worker) {
                    Ok(files) => self.piece = Some(self.decode(piece, files, program)?),
                    Err(missing) => return Ok(Read::NeedBlock(missing)),
                }
            }
            self.gathered.clear();
            self.opened += 1;
            self.bytes_read += piece.length;
        }
        Ok(Read::End)
    }

    /// The bytes of each of the piece's files, or the first block that is missing.
    fn load(&mut self, piece: &Piece, worker: &mut Worker) -> Result<Vec<Buffer>, BlockId> {
        let key = joined_key(piece);
        if let Some(bytes) = key.and_then(|key| worker.cache.bytes(key)) {
            return Ok(vec![bytes]);
        }
        let ids: Vec<BlockId> = piece.files().flatten().copied().collect();
        let mut blocks = worker.gather(&ids, &mut self.gathered)?.into_iter();
        let files: Vec<Buffer> = piece.files().map(|file| joined(blocks.by_ref().take(file.len()).collect())).collect();
        if let Some(key) = key {
            worker.forget(&ids);
            worker.cache.put(key, Item::Bytes(files[0].clone()));
        }
        Ok(files)
    }

    fn decode(&mut self, piece: &Piece, files: Vec<Buffer>, program: &Program) -> Result<PieceReader> {
        let mut files = files.into_iter();
        let bytes = files.next().expect("a piece's own file comes first");
        let Piece { uri, format, fields, offset, starts, .. } = piece;
        let source = Source { name: uri, bytes, offset: *offset, starts: starts.clone(), bounds: &[] };
        let wanted = wanted_fields(piece, program);
        let decoder = if piece.versioned.is_some() {
            let first_id = self.read_versions(piece, &mut files)?;
            acid::decoder(format, fields, &wanted, source, first_id, self.deleted.clone())?
        } else {
            let bounds = &bounds(piece, program, scan_columns(program));
            skep_formats::decoder(format, fields, &wanted, Source { bounds, ..source })?
        };
        Ok(PieceReader::decoding(decoder, piece, program))
    }

    /// Loads the deletes that apply to `piece` from its other `files`. Gives its first row's id, if that is implied.
    fn read_versions(&mut self, piece: &Piece, files: &mut dyn Iterator<Item = Buffer>) -> Result<Option<RowId>> {
        let Piece { versioned: Some(versioned), format, fields, uri, .. } = piece else { return Ok(None) };
        if let Some(deletes) = &versioned.deletes {
            let (mut deleted, name) = (Deleted::new(), format!("the delete_delta of {uri}"));
            for bytes in files.take(deletes.len()) {
                acid::read_deletes(format, fields, Source::whole(&name, bytes), &mut deleted)?;
            }
            self.deleted = Rc::new(deleted);
        }
        let Some(mut first) = versioned.numbering.as_ref().map(|numbering| numbering.first) else { return Ok(None) };
        for bytes in files.filter(|bytes| !bytes.is_empty()) {
            first.row += acid::count_rows(format, fields, Source::whole(&format!("a file before {uri}"), bytes))?;
        }
        Ok(Some(first))
    }
}

/// Whether reading the piece would take its blocks.
pub fn needs_blocks(piece: &Piece, program: &Program, cache: &Cache) -> bool {
    let has_columns = cache_keys(piece, program).is_some_and(|keys| keys.into_iter().all(|key| cache.contains(key)));
    !has_columns && !joined_key(piece).is_some_and(|key| cache.contains(key))
}

/// The tasks of one ORC or Parquet file each need all of it, so it is worth keeping in one buffer.
fn joined_key(piece: &Piece) -> Option<Key> {
    (piece.blocks.len() > 1 && piece.versioned.is_none()).then(|| Key::Joined(fingerprint(&piece.blocks)))
}

fn joined(mut blocks: Vec<Buffer>) -> Buffer {
    if blocks.len() == 1 {
        blocks.remove(0)
    } else {
        blocks.iter().map(Buffer::as_slice).collect::<Vec<_>>().concat().into()
    }
}
