//! Reading the wanted columns of the wanted stripes.

use std::collections::VecDeque;

use skep_error::Result;
use skep_types::{BATCH_ROWS, Batch, Column, Field, HiveType, StorageFormat, StringsBuilder, cast, print};

use super::file::File;
use super::read_column::ColumnReader;
use super::{MAGIC, proto, statistics};
use crate::columnar::{Bound, Damage, evolve, unreadable};
use crate::properties::Properties;
use crate::{Decoder, Source};

pub struct OrcDecoder {
    name: String,
    file: File,
    /// For each column, its field in the file if it has one, and its type in the table.
    wanted: Vec<(Option<usize>, HiveType)>,
    stripes: VecDeque<proto::StripeInformation>,
    skipped: usize,
    readers: Vec<Option<ColumnReader>>,
    rows_left: u64,
    /// The last batch's stripe and number of rows.
    last: (u64, usize),
}

impl OrcDecoder {
    pub fn new(format: &StorageFormat, fields: &[Field], wanted: &[usize], source: Source) -> Result<Self> {
        Self::open(format, fields, wanted, &source).map_err(|cause| unreadable(MAGIC, source.name, &cause))
    }

    fn open(format: &StorageFormat, fields: &[Field], wanted: &[usize], source: &Source) -> Result<Self, Damage> {
        let file = File::open(source.bytes.clone())?;
        let stored = |at: usize| match format.flag("orc.force.positional.evolution") {
            true => (at < file.fields.len()).then_some(at),
            false => evolve::find(&file.fields, &fields[at].name, at),
        };
        let statistics = if source.bounds.is_empty() { Vec::new() } else { file.stripe_statistics()? };
        let excludes = |bound: &Bound, stripe: usize| {
            let at = stored(bound.field).filter(|&at| file.fields[at].ty == fields[bound.field].ty)?;
            let column = statistics.get(stripe)?.columns.get(file.ids[at])?;
            let (min, max) = statistics::range(column, &file.fields[at].ty, file.writer_version)?;
            Some(bound.excludes(&min, &max))
        };
        let in_source = file.stripes.iter().enumerate().filter(|(_, stripe)| source.includes(stripe.offset()));
        let (skipped, kept): (Vec<_>, Vec<_>) =
            in_source.partition(|&(at, _)| source.bounds.iter().any(|bound| excludes(bound, at) == Some(true)));
        Ok(Self {
            name: source.name.into(),
            wanted: wanted.iter().map(|&at| (stored(at), fields[at].ty.clone())).collect(),
            stripes: kept.into_iter().map(|(_, stripe)| stripe.clone()).collect(),
            skipped: skipped.len(),
            file,
            readers: Vec::new(),
            rows_left: 0,
            last: (0, 0),
        })
    }

    fn read(&mut self) -> Result<Option<Batch>, Damage> {
        let Self { file, wanted, readers, .. } = self;
        while self.rows_left == 0 {
            let Some(information) = self.stripes.pop_front() else { return Ok(None) };
            let stripe = file.stripe(&information)?;
            let reader = |at: usize| ColumnReader::new(&stripe, file.compression, file.ids[at], &file.fields[at].ty);
            *readers = wanted.iter().map(|(at, _)| at.map(reader).transpose()).collect::<Result<_, _>>()?;
            (self.rows_left, self.last.0) = (information.number_of_rows(), information.offset());
        }
        let rows = self.rows_left.min(BATCH_ROWS as u64) as usize;
        self.rows_left -= rows as u64;
        self.last.1 = rows;
        let column = |((at, ty), reader): (&(Option<usize>, HiveType), &mut Option<ColumnReader>)| match at
            .zip(reader.as_mut())
        {
            Some((at, reader)) => evolve::convert(&reader.read(rows)?, &file.fields[at].ty, ty, convert),
            None => Ok(Column::all_null(ty, rows)),
        };
        Ok(Some(Batch::new(wanted.iter().zip(readers).map(column).collect::<Result<_, _>>()?, rows)))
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
        (HiveType::Timestamp, _) if to.is_text() => as_text(&|row, out| {
            print::write_primitive(column, from, row, out);
            if column.wide_at(row) % skep_types::temporal::NANOS_PER_SECOND == 0 {
                out.extend_from_slice(b".0");
            }
        }),
        _ => evolve::checked_cast(column, from, to),
    }
}
