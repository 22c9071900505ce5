//! Reading the wanted columns of the wanted stripes.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use skep_error::Result;
use skep_types::temporal::{self, NANOS_PER_DAY, NANOS_PER_SECOND};
use skep_types::{BATCH_ROWS, Batch, Column, Field, HiveType, StorageFormat, StringsBuilder, cast};

use super::file::File;
use super::read_column::ColumnReader;
use super::{MAGIC, schema, statistics};
use crate::columnar::{Bound, Damage, evolve, unreadable};
use crate::properties::Properties;
use crate::{Decoder, FileBytes, Source};

pub struct OrcDecoder {
    name: String,
    bytes: FileBytes,
    file: Rc<File>,
    /// For each column, where the file has it if it does, and its type in the table.
    wanted: Vec<(Option<Stored>, HiveType)>,
    /// The position of each stripe that is still to be opened, and the number of its first row.
    stripes: VecDeque<(usize, u64)>,
    skipped: usize,
    readers: Vec<Option<ColumnReader>>,
    /// The numbers of the rows that the open stripe has left.
    rows_left: Range<u64>,
    /// The last batch's stripe and number of rows.
    last: (u64, usize),
}

/// A column's id and type in the file.
type Stored = (usize, HiveType);

/// In a file of events, the table's columns are the members of the last field.
pub struct Envelope<'a> {
    /// Those before that last one.
    pub fields: &'a [Field],
    /// Which of them to read, after the table's columns.
    pub wanted: &'a [usize],
}

impl OrcDecoder {
    pub fn new(
        format: &StorageFormat,
        fields: &[Field],
        wanted: &[usize],
        source: Source,
        envelope: Option<Envelope>,
    ) -> Result<Self> {
        Self::open(format, fields, wanted, &source, envelope).map_err(|cause| unreadable(MAGIC, source.name, &cause))
    }

    fn open(
        format: &StorageFormat,
        fields: &[Field],
        wanted: &[usize],
        source: &Source,
        envelope: Option<Envelope>,
    ) -> Result<Self, Damage> {
        let file = source.bytes.remembered(File::open)?;
        let (members, ids) = match (&envelope, file.fields.split_last()) {
            (None, _) => (&file.fields, file.ids.clone()),
            (Some(envelope), Some((Field { ty: HiveType::Struct(members), .. }, before)))
                if before.len() == envelope.fields.len() =>
            {
                (members, schema::member_ids(file.ids[before.len()], members))
            }
            _ => return Err("it does not hold the events of a transactional table".into()),
        };
        let by_position = format.flag("orc.force.positional.evolution");
        let stored = |at: usize| {
            let at = if by_position { at } else { evolve::find(members, &fields[at].name, at)? };
            Some((*ids.get(at)?, members[at].ty.clone()))
        };
        let statistics = if source.bounds.is_empty() { &[] } else { file.stripe_statistics()? };
        let excludes = |bound: &Bound, stripe: usize| {
            let (id, ty) = stored(bound.field).filter(|(_, ty)| *ty == fields[bound.field].ty)?;
            let (min, max) = statistics::range(statistics.get(stripe)?.columns.get(id)?, &ty, file.writer_version)?;
            Some(bound.excludes(&min, &max))
        };
        let (mut stripes, mut skipped, mut first_row) = (VecDeque::new(), 0, 0);
        for (at, stripe) in file.stripes.iter().enumerate() {
            match source.owned().contains(&stripe.offset()) {
                true if source.bounds.iter().any(|bound| excludes(bound, at) == Some(true)) => skipped += 1,
                true => stripes.push_back((at, first_row)),
                false => {}
            }
            first_row += stripe.number_of_rows();
        }
        let mut wanted: Vec<_> = wanted.iter().map(|&at| (stored(at), fields[at].ty.clone())).collect();
        if let Some(Envelope { fields, wanted: extra }) = envelope {
            wanted.extend(
                extra.iter().map(|&at| (Some((file.ids[at], file.fields[at].ty.clone())), fields[at].ty.clone())),
            );
        }
        let (name, bytes, readers) = (source.name.into(), source.bytes.clone(), Vec::new());
        Ok(Self { name, bytes, file, wanted, stripes, skipped, readers, rows_left: 0..0, last: (0, 0) })
    }

    /// The number in the file of the last batch's first row.
    pub fn first_row(&self) -> u64 {
        self.rows_left.start - self.last.1 as u64
    }

    fn read(&mut self) -> Result<Option<Batch>, Damage> {
        let Self { bytes, file, wanted, readers, .. } = self;
        while self.rows_left.is_empty() {
            let Some(&(at, first_row)) = self.stripes.front() else { return Ok(None) };
            let information = &file.stripes[at];
            readers.clear();
            if !wanted.is_empty() {
                let stripe = file.stripe(bytes, information)?;
                for (stored, _) in &*wanted {
                    readers.push(stored.as_ref().map(|(id, ty)| ColumnReader::new(&stripe, *id, ty)).transpose()?);
                }
            }
            // Only now, as the call is repeated if a block was missing.
            self.stripes.pop_front();
            (self.rows_left, self.last.0) = (first_row..first_row + information.number_of_rows(), information.offset());
        }
        let rows = (self.rows_left.end - self.rows_left.start).min(BATCH_ROWS as u64) as usize;
        self.rows_left.start += rows as u64;
        self.last.1 = rows;
        let mut columns = Vec::with_capacity(wanted.len());
        for ((stored, ty), reader) in wanted.iter().zip(readers) {
            columns.push(match stored.as_ref().zip(reader.as_mut()) {
                Some(((_, stored), reader)) => evolve::convert(&reader.read(rows)?, stored, ty, convert)?,
                None => Column::all_null(ty, rows),
            });
        }
        Ok(Some(Batch::new(columns, rows)))
    }
}

impl Decoder for OrcDecoder {
    fn next_batch(&mut self) -> Result<Option<Batch>> {
        self.read().map_err(|cause| unreadable(MAGIC, &self.name, &cause))
    }

    fn row_offsets(&mut self) -> Column {
        vec![self.last.0 as i64; self.last.1].into()
    }

    fn skipped_parts(&self) -> usize {
        self.skipped
    }

    /// Only a stripe's own footer says where its columns are, so of a large stripe just that is certain.
    fn reads_ahead(&self) -> Vec<Range<u64>> {
        let range = |&(at, _): &(usize, u64)| {
            let (stripe, footer) = (&self.file.stripes[at], self.file.stripes[at].footer());
            let is_small = stripe.data_length() <= 4 << 20;
            (if is_small { stripe.offset() } else { footer.start })..footer.end
        };
        self.stripes.iter().filter(|_| !self.wanted.is_empty()).map(range).collect()
    }
}

/// ORC's own conversions, which differ from casts in a few places.
fn convert(column: &Column, from: &HiveType, to: &HiveType) -> Option<Column> {
    let by_way_of = |middle: &HiveType| convert(&evolve::checked_cast(column, from, middle)?, middle, to);
    let as_text = |write: &dyn Fn(usize, &mut Vec<u8>)| {
        let mut builder = StringsBuilder::default();
        for row in 0..column.len() {
            write(row, &mut builder.bytes);
            builder.end_row();
        }
        Some(cast::truncate_text(&builder.finish(), to).with_nulls(column.nulls.as_ref()))
    };
    match (from, to) {
        (HiveType::Date, _) if !to.is_text() && !to.is_temporal() => None,
        (HiveType::Float, HiveType::Double) => by_way_of(&HiveType::String),
        (_, HiveType::Boolean) if from.is_text() || from.is_floating() => by_way_of(&HiveType::BigInt),
        (HiveType::Binary, _) if to.is_text() => as_text(&|row, out| {
            let pairs: Vec<String> = column.strings().get(row).iter().map(|byte| format!("{byte:02x}")).collect();
            out.extend_from_slice(pairs.join(" ").as_bytes());
        }),
        (HiveType::Date, _) if to.is_text() => as_text(&|row, out| write_hybrid_date(column.longs()[row], out)),
        (HiveType::Timestamp, _) if to.is_text() => as_text(&|row, out| {
            let (nanos, mut time) = (column.wide_at(row), Vec::new());
            write_hybrid_date(nanos.div_euclid(NANOS_PER_DAY) as i64, out);
            temporal::write_timestamp(nanos.rem_euclid(NANOS_PER_DAY), &mut time);
            out.extend_from_slice(&time["1970-01-01".len()..]);
            if nanos % NANOS_PER_SECOND == 0 {
                out.extend_from_slice(b".0");
            }
        }),
        _ => evolve::checked_cast(column, from, to),
    }
}

/// As `java.sql.Date` prints it, whose calendar is Julian before October 1582.
fn write_hybrid_date(days: i64, out: &mut Vec<u8>) {
    let (year, month, day) = skep_java::calendar::hybrid_from_days(days);
    out.extend_from_slice(format!("{:04}-{month:02}-{day:02}", year.max(1 - year)).as_bytes());
}
