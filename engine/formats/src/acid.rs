//! The files of a transactional table: ORC whose rows are events, each an insert or a delete of one `ROW__ID`.

use std::ops::Range;
use std::rc::Rc;

use arrow_buffer::BooleanBuffer;
use skep_error::Result;
use skep_types::{Batch, Column, Data, Field, HiveType, RowId, StorageFormat, Value, set_rows};

use crate::orc::{Annotations, Envelope, OrcDecoder, OrcEncoder};
use crate::{Decoder, Encoder, NoRows, Source};

const INSERT: i64 = 0;
const DELETE: i64 = 2;

/// Positions among the [`event_fields`].
const ID_COLUMNS: [usize; 3] = [1, 2, 3];
const ROW_COLUMN: usize = 5;

fn event_fields(fields: &[Field]) -> Vec<Field> {
    vec![
        Field::new("operation", HiveType::Int),
        Field::new("originalTransaction", HiveType::BigInt),
        Field::new("bucket", HiveType::Int),
        Field::new("rowId", HiveType::BigInt),
        Field::new("currentTransaction", HiveType::BigInt),
        Field::new("row", HiveType::Struct(fields.to_vec())),
    ]
}

fn struct_of(members: Vec<Column>) -> Column {
    Column::new(Data::Struct(members), None)
}

/// The ids of the rows that are gone.
#[derive(Default)]
pub struct Deleted(Vec<RowId>);

impl Deleted {
    /// From the files of `delete_delta` directories.
    pub fn read(format: &StorageFormat, files: Vec<Source>) -> Result<Self> {
        let mut ids = Vec::new();
        for source in files {
            let mut events = decoder(format, &[], &[], source, Reading { gives_ids: true, ..Reading::default() })?;
            while let Some(Batch { columns, rows }) = events.next_batch()? {
                ids.extend((0..rows).map(|row| RowId::at(&columns[0], row)));
            }
        }
        ids.sort_unstable();
        ids.dedup();
        Ok(Self(ids))
    }

    /// In ascending order.
    pub fn ids(&self) -> &[RowId] {
        &self.0
    }

    /// The rows of a column of ids that are not gone, unless that is all of them.
    fn live_rows(&self, ids: &Column) -> Option<Vec<u32>> {
        // A file's ids ascend, so the next that is gone is nearly always the one after the last.
        let (gone, mut next) = (&self.0[..], 0);
        let is_live = |row| {
            let id = RowId::at(ids, row);
            let is_placed = |at: usize| gone.get(at).is_none_or(|after| id <= *after) && (at == 0 || gone[at - 1] < id);
            if !is_placed(next) {
                next = gone.partition_point(|other| *other < id);
            }
            let is_gone = gone.get(next) == Some(&id);
            next += usize::from(is_gone);
            !is_gone
        };
        let live = (!gone.is_empty()).then(|| BooleanBuffer::collect_bool(ids.len(), is_live))?;
        (live.count_set_bits() < live.len()).then(|| set_rows(&live))
    }
}

pub fn count_rows(format: &StorageFormat, source: Source) -> Result<i64> {
    let (mut decoder, mut rows) = (crate::decoder(format, &[], &[], source)?, 0);
    while let Some(batch) = decoder.next_batch()? {
        rows += batch.rows as i64;
    }
    Ok(rows)
}

#[derive(Clone, Default)]
pub struct Reading {
    /// A file that was loaded, or that is older than the table's transactions, holds plain rows. They are numbered
    /// from this id.
    pub implied: Option<RowId>,
    pub deleted: Rc<Deleted>,
    /// Whether `ROW__ID` comes as one more column.
    pub gives_ids: bool,
}

/// As [`decoder`](crate::decoder), less the deleted rows.
pub fn decoder(
    format: &StorageFormat,
    fields: &[Field],
    wanted: &[usize],
    source: Source,
    reading: Reading,
) -> Result<Box<dyn Decoder>> {
    if source.bytes.length() == 0 {
        return Ok(Box::new(NoRows));
    }
    let (needs_ids, events) = (reading.gives_ids || !reading.deleted.0.is_empty(), event_fields(&[]));
    let envelope = Envelope { fields: &events[..ROW_COLUMN], wanted: if needs_ids { &ID_COLUMNS } else { &[] } };
    let file = OrcDecoder::new(format, fields, wanted, source, reading.implied.is_none().then_some(envelope))?;
    Ok(if needs_ids { Box::new(LiveRows { file, reading, kept: None }) } else { Box::new(file) })
}

struct LiveRows {
    file: OrcDecoder,
    reading: Reading,
    /// Which rows of the file's last batch were given out, if not all.
    kept: Option<Vec<u32>>,
}

impl Decoder for LiveRows {
    fn next_batch(&mut self) -> Result<Option<Batch>> {
        while let Some(mut batch) = self.file.next_batch()? {
            let ids = match self.reading.implied {
                Some(first) => RowId { row: first.row + self.file.first_row() as i64, ..first }.take(batch.rows),
                None => struct_of(batch.columns.split_off(batch.columns.len() - ID_COLUMNS.len())),
            };
            self.kept = self.reading.deleted.live_rows(&ids);
            batch.columns.extend(self.reading.gives_ids.then_some(ids));
            match &self.kept {
                None => return Ok(Some(batch)),
                Some(kept) if !kept.is_empty() => return Ok(Some(batch.gather(kept))),
                Some(_) => {}
            }
        }
        Ok(None)
    }

    fn row_offsets(&mut self) -> Column {
        let offsets = self.file.row_offsets();
        self.kept.as_ref().map_or(offsets.clone(), |kept| offsets.gather(kept))
    }

    fn skipped_parts(&self) -> usize {
        self.file.skipped_parts()
    }

    fn reads_ahead(&self) -> Vec<Range<u64>> {
        self.file.reads_ahead()
    }
}

/// What the batches given to an [`encoder`] are. Their ids must ascend.
#[derive(Clone, Copy, Debug)]
pub enum Events {
    /// New rows, to be numbered from this id.
    Inserts(RowId),
    /// Rows with their `ROW__ID` as one more column, which compaction moves.
    Moves,
    /// Only `ROW__ID`, of the rows that the write with this id deletes.
    Deletes(i64),
}

pub fn encoder(format: &StorageFormat, fields: &[Field], events: Events) -> Result<Box<dyn Encoder>> {
    let file = OrcEncoder::new(format, &event_fields(fields))?.annotated(Box::new(annotator()));
    Ok(Box::new(EventWriter { file, row_type: HiveType::Struct(fields.to_vec()), events }))
}

/// What Hive's reader expects in the footer: the last id of each stripe, and how many events there are of each kind.
fn annotator() -> impl FnMut(&Batch) -> Annotations {
    let (mut last_ids, mut inserts, mut deletes) = (String::new(), 0, 0);
    move |stripe| {
        let [write_id, bucket, row] = ID_COLUMNS.map(|at| stripe.columns[at].longs()[stripe.rows - 1]);
        last_ids += &format!("{write_id},{bucket},{row};");
        *(if stripe.columns[0].longs()[0] == DELETE { &mut deletes } else { &mut inserts }) += stripe.rows;
        vec![
            ("hive.acid.key.index", last_ids.clone()),
            ("hive.acid.stats", format!("{inserts},0,{deletes}")),
            ("hive.acid.version", "2".into()),
        ]
    }
}

struct EventWriter {
    file: OrcEncoder,
    row_type: HiveType,
    events: Events,
}

impl Encoder for EventWriter {
    fn write(&mut self, batch: &Batch, out: &mut Vec<u8>) -> Result<u64> {
        let (mut values, rows) = (batch.columns.clone(), batch.rows);
        let constant = |value: i64| Column::repeat(&HiveType::BigInt, &Value::long(value), rows);
        let ids = match &mut self.events {
            Events::Inserts(next) => next.take(rows),
            Events::Moves | Events::Deletes(_) => values.pop().expect("the last column is ROW__ID"),
        };
        let (operation, writer, row) = match self.events {
            Events::Deletes(write_id) => (DELETE, constant(write_id), Column::all_null(&self.row_type, rows)),
            _ => (INSERT, ids.members()[0].clone(), struct_of(values)),
        };
        let columns = [constant(operation)].into_iter().chain(ids.members().iter().cloned()).chain([writer, row]);
        self.file.write(&Batch::new(columns.collect(), rows), out)
    }

    fn finish(&mut self, out: &mut Vec<u8>) -> Result<()> {
        self.file.finish(out)
    }
}
