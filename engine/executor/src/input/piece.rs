//! Reads one piece of a file, from its bytes or from cached columns, and adds what is not in the file: partition keys
//! and virtual columns.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use skep_error::Result;
use skep_formats::{Bound, Decoder};
use skep_plan::ScanColumn;
use skep_plan::operator::OperatorKind;
use skep_plan::task::{Piece, Program};
use skep_types::cast::evolve;
use skep_types::{Batch, Column, ColumnReader, ColumnWriter, HiveType, Value};

use crate::cache::{Cache, Item, Key, PackedColumn};

/// A smaller piece is decoded about as quickly as it is looked up.
const MIN_CACHED_BYTES: u64 = 32 << 10;
/// A piece that packs to more than this would push much else out.
const MAX_CACHED_BYTES: usize = 64 << 20;

pub struct PieceReader {
    rows: Rows,
    columns: Vec<Origin>,
}

enum Rows {
    /// With the columns that the cache lacks, each by its position, packed so far.
    Decoded(Box<dyn Decoder>, Vec<(usize, Key, ColumnWriter)>),
    /// With the rest of each column's last batch, as they need not have been cut alike.
    Cached(Vec<(ColumnReader, Option<Column>)>),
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

pub fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

pub fn scan_columns(program: &Program) -> &[ScanColumn] {
    let OperatorKind::TableScan { columns } = &program.operators[0].kind else {
        unreachable!("files feed a TableScan")
    };
    columns
}

/// The positions of the fields to decode.
pub fn wanted_fields(piece: &Piece, program: &Program) -> Vec<usize> {
    let field = |column: &ScanColumn| if let ScanColumn::Stored(field) = *column { Some(field) } else { None };
    scan_columns(program).iter().filter_map(field).filter(|&field| field < piece.fields.len()).collect()
}

/// `None` if what the task reads of the piece is not plain columns.
pub fn cache_keys(piece: &Piece, program: &Program) -> Option<Vec<Key>> {
    let wanted = wanted_fields(piece, program);
    if !program.caches_columns
        || wanted.is_empty()
        || piece.length < MIN_CACHED_BYTES
        || piece.versioned.is_some()
        || scan_columns(program).contains(&ScanColumn::Offset)
    {
        return None;
    }
    let Piece { uri, format, fields, offset, starts, .. } = piece;
    let blocks = piece.block_ids();
    let piece =
        fingerprint((uri, &format.serde, &format.input_format, &format.properties, fields, blocks, offset, starts));
    Some(wanted.into_iter().map(|field| Key::Column(piece, field)).collect())
}

/// The piece's number of rows, if it is cached and none of them is within all of `bounds`.
pub fn excluded_rows(piece: &Piece, program: &Program, bounds: &[Bound], cache: &Cache) -> Option<usize> {
    let columns = cache_keys(piece, program)?.into_iter().map(|key| cache.column(key)).collect::<Option<Vec<_>>>()?;
    let is_excluded = |(field, column): &(usize, &PackedColumn)| {
        let ends = column.ends.map(|(least, most)| (Value::long(least), Value::long(most)));
        ends.is_some_and(|(least, most)| bounds.iter().any(|it| it.field == *field && it.excludes(&least, &most)))
    };
    wanted_fields(piece, program).into_iter().zip(columns).find(is_excluded).map(|(_, column)| column.rows)
}

impl PieceReader {
    pub fn cached(piece: &Piece, program: &Program, cache: &Cache) -> Option<Self> {
        let column = |key| Some((ColumnReader::new(cache.column(key)?.bytes.clone()), None));
        let columns = cache_keys(piece, program)?.into_iter().map(column).collect::<Option<_>>()?;
        Some(Self::new(Rows::Cached(columns), piece, program))
    }

    /// `decoder` reads the [`wanted_fields`].
    pub fn decoding(decoder: Box<dyn Decoder>, piece: &Piece, program: &Program, cache: &Cache) -> Self {
        let lacked =
            cache_keys(piece, program).into_iter().flatten().enumerate().filter(|(_, key)| !cache.contains(*key));
        let writers = lacked.map(|(at, key)| (at, key, ColumnWriter::default())).collect();
        Self::new(Rows::Decoded(decoder, writers), piece, program)
    }

    fn new(rows: Rows, piece: &Piece, program: &Program) -> Self {
        let mut decoded = 0;
        let origin = |(column, (_, ty)): (&ScanColumn, &(_, HiveType))| {
            let constant = |value: &Value| Origin::Constant(Column::from_values(ty, [value]));
            match *column {
                ScanColumn::Stored(field) if field < piece.fields.len() => {
                    decoded += 1;
                    Origin::Decoded { at: decoded - 1, from: piece.fields[field].ty.clone(), to: ty.clone() }
                }
                ScanColumn::Stored(_) => constant(&Value::Null),
                ScanColumn::Partition(key) => constant(&piece.partition_values[key]),
                ScanColumn::FileName => constant(&Value::text(&piece.uri)),
                ScanColumn::Offset => Origin::Offset,
                ScanColumn::RowId => Origin::RowId,
            }
        };
        Self { rows, columns: scan_columns(program).iter().zip(&program.schema).map(origin).collect() }
    }

    pub fn next_batch(&mut self) -> Result<Option<Batch>> {
        let Some(decoded) = self.rows.next_batch()? else { return Ok(None) };
        let column = |origin: &Origin| match (origin, &mut self.rows) {
            (Origin::Decoded { at, from, to }, _) => evolve(&decoded.columns[*at], from, to),
            (Origin::Constant(value), _) => Ok(value.gather(&vec![0; decoded.rows])),
            (Origin::RowId, _) => Ok(decoded.columns[decoded.columns.len() - 1].clone()),
            (Origin::Offset, Rows::Decoded(decoder, _)) => Ok(decoder.row_offsets()),
            (Origin::Offset, Rows::Cached(..)) => unreachable!("a scan of offsets is not cached"),
        };
        Ok(Some(Batch::new(self.columns.iter().map(column).collect::<Result<_>>()?, decoded.rows)))
    }

    /// After the last batch: caches the columns if they are whole. Gives how many parts of the file were skipped.
    pub fn close(self, cache: &mut Cache) -> usize {
        let Rows::Decoded(decoder, writers) = self.rows else { return 0 };
        for (_, key, ColumnWriter { bytes, rows, ends, .. }) in
            writers.into_iter().filter(|_| decoder.skipped_parts() == 0)
        {
            // A copy goes where it fits best. Shrunk in place, it would split a gap that a block could have used.
            cache.put(key, Item::Column(PackedColumn { bytes: bytes.to_vec().into(), rows, ends }));
        }
        decoder.skipped_parts()
    }
}

impl Rows {
    fn next_batch(&mut self) -> Result<Option<Batch>> {
        match self {
            Self::Decoded(decoder, writers) => {
                let Some(batch) = decoder.next_batch()? else { return Ok(None) };
                let packed = writers
                    .iter()
                    .map(|(at, _, writer)| writer.bytes.len().saturating_add(batch.columns[*at].byte_size()));
                if decoder.skipped_parts() > 0 || packed.fold(0, usize::saturating_add) > MAX_CACHED_BYTES {
                    writers.clear();
                }
                writers.iter_mut().for_each(|(at, _, writer)| writer.write(&batch.columns[*at]));
                Ok(Some(batch))
            }
            Self::Cached(readers) => {
                let next = readers.iter_mut().map(|(reader, rest)| rest.take().or_else(|| reader.next()));
                let Some(mut columns) = next.collect::<Option<Vec<Column>>>() else { return Ok(None) };
                let rows = columns.iter().map(Column::len).min().unwrap_or(0);
                for (column, (_, rest)) in columns.iter_mut().zip(readers).filter(|(column, _)| column.len() > rows) {
                    (*rest, *column) = (Some(column.slice(rows, column.len() - rows)), column.slice(0, rows));
                }
                Ok(Some(Batch::new(columns, rows)))
            }
        }
    }
}
