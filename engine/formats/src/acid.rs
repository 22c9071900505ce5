//! The files of a transactional table: ORC whose rows are events, each an insert or a delete of one `ROW__ID`.

use std::collections::HashSet;
use std::rc::Rc;

use arrow_buffer::BooleanBuffer;
use skep_error::Result;
use skep_types::{Batch, Column, Data, Field, HiveType, RowId, StorageFormat, Value, set_rows};

use crate::orc::{Annotations, OrcEncoder};
use crate::{Decoder, Encoder, Source};

const INSERT: i64 = 0;
const DELETE: i64 = 2;

/// Positions among the [`event_fields`].
const ID_COLUMNS: [usize; 3] = [1, 2, 3];
const ROW_COLUMN: usize = 5;

pub type Deleted = HashSet<RowId>;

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

/// Adds the ids in a file of a `delete_delta` directory to `deleted`.
pub fn read_deletes(format: &StorageFormat, fields: &[Field], source: Source, deleted: &mut Deleted) -> Result<()> {
    let mut events = crate::decoder(format, &event_fields(fields), &ID_COLUMNS, source)?;
    while let Some(Batch { columns, rows }) = events.next_batch()? {
        let ids = struct_of(columns);
        deleted.extend((0..rows).map(|row| RowId::at(&ids, row)));
    }
    Ok(())
}

pub fn count_rows(format: &StorageFormat, fields: &[Field], source: Source) -> Result<i64> {
    let (mut decoder, mut rows) = (crate::decoder(format, fields, &[], source)?, 0);
    while let Some(batch) = decoder.next_batch()? {
        rows += batch.rows as i64;
    }
    Ok(rows)
}

/// As [`decoder`](crate::decoder), less the `deleted` rows, and with `ROW__ID` as one more column. A file that was
/// loaded, or that is older than the table's transactions, holds plain rows: they are numbered from `implied`.
pub fn decoder(
    format: &StorageFormat,
    fields: &[Field],
    wanted: &[usize],
    source: Source,
    implied: Option<RowId>,
    deleted: Rc<Deleted>,
) -> Result<Box<dyn Decoder>> {
    // Bounds are on the table's columns, and skipping rows would upset their numbering.
    let source = Source { bounds: &[], ..source };
    let file = match implied {
        Some(_) => crate::decoder(format, fields, wanted, source)?,
        None => {
            let row = (!wanted.is_empty()).then_some(ROW_COLUMN);
            crate::decoder(
                format,
                &event_fields(fields),
                &ID_COLUMNS.into_iter().chain(row).collect::<Vec<_>>(),
                source,
            )?
        }
    };
    Ok(Box::new(LiveRows { file, wanted: wanted.to_vec(), implied, deleted, kept: None }))
}

struct LiveRows {
    file: Box<dyn Decoder>,
    wanted: Vec<usize>,
    implied: Option<RowId>,
    deleted: Rc<Deleted>,
    /// Which rows of the file's last batch were given out, if not all.
    kept: Option<Vec<u32>>,
}

impl Decoder for LiveRows {
    fn next_batch(&mut self) -> Result<Option<Batch>> {
        while let Some(Batch { mut columns, rows }) = self.file.next_batch()? {
            let ids = match &mut self.implied {
                Some(next) => next.take(rows),
                None => {
                    let row = columns.split_off(ID_COLUMNS.len());
                    let values = self.wanted.iter().map(|&at| row[0].members()[at].clone()).collect();
                    struct_of(std::mem::replace(&mut columns, values))
                }
            };
            let is_live = |row| !self.deleted.contains(&RowId::at(&ids, row));
            self.kept = (!self.deleted.is_empty()).then(|| set_rows(&BooleanBuffer::collect_bool(rows, is_live)));
            columns.push(ids);
            let batch = Batch::new(columns, rows);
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
