//! Encoding the columns of one stripe.

use skep_types::temporal::NANOS_PER_SECOND;
use skep_types::{Column, Data, Direction, HiveType, sorted_rows};

use super::compression::Compression;
use super::statistics::Summary;
use super::{TIMESTAMP_EPOCH, proto, schema, write_runs};
use crate::columnar::input::{write_floats, write_varint, zigzag};
use crate::columnar::{dictionary, without_nulls};

pub struct StripeWriter<'a> {
    pub compression: Compression,
    pub out: &'a mut Vec<u8>,
    pub footer: proto::StripeFooter,
    /// One for each column id so far.
    pub summaries: Vec<Summary>,
}

impl StripeWriter<'_> {
    /// Adds a stream to the latest column.
    fn stream(&mut self, kind: u32, plain: &[u8]) {
        let (column, length) = (self.summaries.len() as u32 - 1, self.compression.write(plain, self.out));
        self.footer.streams.push(proto::Stream { kind: Some(kind), column: Some(column), length: Some(length) });
    }

    fn encoding(&mut self) -> &mut proto::ColumnEncoding {
        &mut self.footer.columns[self.summaries.len() - 1]
    }

    fn integers(&mut self, kind: u32, values: &[i64], signed: bool) {
        *self.encoding().kind.get_or_insert(0) |= proto::RUNS_V2;
        self.stream(kind, &write_runs::integers(values, signed));
    }

    fn lengths(&mut self, ranges: &skep_types::Ranges) {
        self.integers(proto::LENGTH, &ranges.iter().map(|range| range.len() as i64).collect::<Vec<_>>(), false);
    }

    fn small_integers(&mut self, values: &[i64]) {
        self.stream(proto::DATA, &write_runs::bytes(&values.iter().map(|&value| value as u8).collect::<Vec<_>>()));
    }

    pub fn write(&mut self, column: &Column, ty: &HiveType) {
        let dense = padded(without_nulls(column), ty);
        self.summaries.push(Summary::new(&dense, ty, column.len()));
        self.footer.columns.push(proto::ColumnEncoding { kind: Some(0), dictionary_size: None });
        if let Some(nulls) = &column.nulls {
            self.stream(proto::PRESENT, &write_runs::bits(nulls.inner()));
        }
        match (&dense.data, ty) {
            (_, HiveType::Decimal { scale, .. }) => {
                let mut unscaled = Vec::new();
                (0..dense.len()).for_each(|row| write_varint(zigzag(dense.wide_at(row)), &mut unscaled));
                self.stream(proto::DATA, &unscaled);
                self.integers(proto::SECONDARY, &vec![(*scale).into(); dense.len()], true);
            }
            (Data::Boolean(bits), _) => self.stream(proto::DATA, &write_runs::bits(bits)),
            (Data::Long(values), HiveType::TinyInt) => self.small_integers(values),
            (Data::Long(values), _) => self.integers(proto::DATA, values, true),
            (Data::Double(values), _) => {
                let mut bytes = Vec::new();
                write_floats(values, ty, &mut bytes);
                self.stream(proto::DATA, &bytes);
            }
            (Data::Wide(instants), _) => {
                let (seconds, nanos): (Vec<i64>, Vec<i64>) =
                    instants.iter().map(|&instant| split_timestamp(instant)).unzip();
                self.integers(proto::DATA, &seconds, true);
                self.integers(proto::SECONDARY, &nanos, false);
            }
            (Data::Bytes(_), HiveType::Binary) => self.strings(proto::DATA, &dense),
            (Data::Bytes(_), _) => self.text(&dense),
            (Data::List(lists), _) => {
                self.lengths(&lists.ranges);
                let items = lists.flattened().items;
                self.children(
                    if let HiveType::Map(..) = ty { items.members() } else { std::slice::from_ref(&*items) },
                    ty,
                );
            }
            (Data::Struct(members), HiveType::Union(_)) => {
                let tags = members[0].longs();
                self.small_integers(tags);
                let rows_of =
                    |option| (0..tags.len() as u32).filter(|&row| tags[row as usize] == option).collect::<Vec<_>>();
                let chosen = (0..).zip(&members[1..]).map(|(option, member)| member.gather(&rows_of(option)));
                self.children(&chosen.collect::<Vec<_>>(), ty);
            }
            (Data::Struct(members), _) => self.children(members, ty),
        }
    }

    fn children(&mut self, columns: &[Column], parent: &HiveType) {
        columns.iter().zip(schema::children(parent)).for_each(|(column, ty)| self.write(column, ty));
    }

    fn strings(&mut self, kind: u32, column: &Column) {
        let mut bytes = Vec::with_capacity(column.strings().ranges.total_length());
        column.strings().iter().for_each(|text| skep_types::bytes::append(&mut bytes, text));
        self.stream(kind, &bytes);
        self.lengths(&column.strings().ranges);
    }

    /// With a sorted dictionary, if one pays.
    fn text(&mut self, column: &Column) {
        let Some((entries, ids)) = dictionary::build(column, &HiveType::String) else {
            return self.strings(proto::DATA, column);
        };
        let order = sorted_rows(&[(&entries, Direction::ASCENDING)], entries.len());
        let mut ranks = vec![0; order.len()];
        (0..).zip(&order).for_each(|(rank, &id)| ranks[id as usize] = rank);
        *self.encoding() =
            proto::ColumnEncoding { kind: Some(proto::DICTIONARY), dictionary_size: Some(order.len() as u32) };
        self.integers(proto::DATA, &ids.iter().map(|&id| ranks[id as usize]).collect::<Vec<_>>(), false);
        self.strings(proto::DICTIONARY_DATA, &entries.gather(&order));
    }
}

/// The inverse of what `read_column` does. The format cannot hold the last second before 1970: it reads as the first
/// second after, in Hive too.
fn split_timestamp(instant: i128) -> (i64, i64) {
    let (mut seconds, mut nanos) =
        (instant.div_euclid(NANOS_PER_SECOND) as i64, instant.rem_euclid(NANOS_PER_SECOND) as i64);
    if seconds < 0 && nanos > 999_999 {
        seconds += 1;
    }
    let zeros = (2..=8).take_while(|&zeros| nanos != 0 && nanos % 10i64.pow(zeros) == 0).last().unwrap_or(0);
    nanos = (nanos / 10i64.pow(zeros)) << 3 | i64::from(zeros.saturating_sub(1));
    (seconds - TIMESTAMP_EPOCH, nanos)
}

/// A char column with its spaces, as ORC keeps it. Any other column is unchanged.
fn padded(column: Column, ty: &HiveType) -> Column {
    if !matches!(ty, HiveType::Char(_)) {
        return column;
    }
    let mut builder = skep_types::StringsBuilder::default();
    for row in 0..column.len() {
        skep_types::print::write_primitive(&column, ty, row, &mut builder.bytes);
        builder.end_row();
    }
    builder.finish().with_nulls(column.nulls.as_ref())
}
