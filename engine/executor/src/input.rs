//! Where a task's rows come from: pieces of files, literal rows, or scratch blocks.

use std::collections::VecDeque;
use std::rc::Rc;

use arrow_buffer::Buffer;
use skep_error::Result;
use skep_formats::acid::{self, Deleted};
use skep_formats::{Decoder, Source};
use skep_plan::ScanColumn;
use skep_plan::operator::OperatorKind;
use skep_plan::task::{Piece, Program, TaskInput, TaskSpec};
use skep_store::BlockId;
use skep_types::cast::cast;
use skep_types::{BATCH_ROWS, Batch, Column, HiveType, RowId, Value};

use crate::Worker;
use crate::operators::{concat, sort_order};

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
    bytes_read: u64,
}

impl Input {
    /// From files only.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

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
            self.piece = None;
            let Some(piece) = pieces.get(self.opened) else { break };
            let blocks = match worker.gather(&piece.files().flatten().copied().collect::<Vec<_>>(), &mut self.gathered)
            {
                Ok(blocks) => blocks,
                Err(missing) => return Ok(Read::NeedBlock(missing)),
            };
            let mut blocks = blocks.into_iter();
            let mut files = piece.files().map(|file| joined(blocks.by_ref().take(file.len()).collect()));
            let bytes = files.next().expect("a piece's own file comes first");
            let first_id = self.read_versions(piece, &mut files)?;
            self.opened += 1;
            self.bytes_read += piece.starts.as_ref().map_or(bytes.len(), |starts| starts.len()) as u64;
            self.piece = Some(PieceReader::new(piece, bytes, program, first_id, &self.deleted)?);
        }
        Ok(Read::End)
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

fn joined(mut blocks: Vec<Buffer>) -> Buffer {
    if blocks.len() == 1 {
        blocks.remove(0)
    } else {
        blocks.iter().map(Buffer::as_slice).collect::<Vec<_>>().concat().into()
    }
}

/// Decodes one piece, and adds what is not in the file: partition keys and virtual columns.
struct PieceReader {
    decoder: Box<dyn Decoder>,
    columns: Vec<Origin>,
}

enum Origin {
    /// The types differ if the table was altered after the partition was made.
    Decoded {
        at: usize,
        from: HiveType,
        to: HiveType,
    },
    Constant(Column),
    Offset,
    /// The last column decoded.
    RowId,
}

impl PieceReader {
    fn new(
        piece: &Piece,
        bytes: Buffer,
        program: &Program,
        first_id: Option<RowId>,
        deleted: &Rc<Deleted>,
    ) -> Result<Self> {
        let OperatorKind::TableScan { columns } = &program.operators[0].kind else {
            unreachable!("files feed a TableScan")
        };
        let mut wanted = Vec::new();
        let origin = |(column, (_, ty)): (&ScanColumn, &(_, HiveType))| {
            let constant = |value: &Value| Origin::Constant(Column::from_values(ty, [value]));
            match *column {
                ScanColumn::Stored(field) if field < piece.fields.len() => {
                    wanted.push(field);
                    Origin::Decoded { at: wanted.len() - 1, from: piece.fields[field].ty.clone(), to: ty.clone() }
                }
                ScanColumn::Stored(_) => constant(&Value::Null),
                ScanColumn::Partition(key) => constant(&piece.partition_values[key]),
                ScanColumn::FileName => constant(&Value::text(&piece.uri)),
                ScanColumn::Offset => Origin::Offset,
                ScanColumn::RowId => Origin::RowId,
            }
        };
        let columns = columns.iter().zip(&program.schema).map(origin).collect();
        let source =
            Source { name: &piece.uri, bytes, offset: piece.offset, starts: piece.starts.clone(), bounds: &[] };
        let decoder = match piece.versioned {
            Some(_) => acid::decoder(&piece.format, &piece.fields, &wanted, source, first_id, deleted.clone())?,
            None => skep_formats::decoder(&piece.format, &piece.fields, &wanted, source)?,
        };
        Ok(Self { decoder, columns })
    }

    fn next_batch(&mut self) -> Result<Option<Batch>> {
        let Some(decoded) = self.decoder.next_batch()? else { return Ok(None) };
        let column = |origin: &Origin| match origin {
            Origin::Decoded { at, from, to } if from == to => Ok(decoded.columns[*at].clone()),
            Origin::Decoded { at, from, to } => cast(&decoded.columns[*at], from, to),
            Origin::Constant(value) => Ok(value.gather(&vec![0; decoded.rows])),
            Origin::RowId => Ok(decoded.columns[decoded.columns.len() - 1].clone()),
            Origin::Offset => Ok(self.decoder.row_offsets()),
        };
        Ok(Some(Batch::new(self.columns.iter().map(column).collect::<Result<_>>()?, decoded.rows)))
    }
}
