//! Reading one column of one stripe, a batch at a time.

use arrow_buffer::Buffer;
use skep_types::temporal::{NANOS_PER_SECOND, Zone};
use skep_types::{Column, Data, HiveType, Lists, Ranges, Strings, cast, decimal};

use super::compression::Compression;
use super::file::Stripe;
use super::read_runs::{Coding, Runs};
use super::{TIMESTAMP_EPOCH, proto, schema};
use crate::columnar::input::Input;
use crate::columnar::{Damage, spread};

pub struct ColumnReader {
    ty: HiveType,
    present: Option<Runs>,
    values: Values,
    children: Vec<ColumnReader>,
}

/// The streams that hold the values which are not NULL.
enum Values {
    Integers(Runs),
    Floats(Input),
    Strings { lengths: Runs, bytes: Input },
    Dictionary { indexes: Runs, entries: Column },
    Decimals { unscaled: Input, scales: Runs, precision: u8, scale: u8 },
    Timestamps { seconds: Runs, nanos: Runs, zone: Zone },
    Lists { lengths: Runs },
    Structs,
    Unions { tags: Runs },
}

impl ColumnReader {
    pub fn new(stripe: &Stripe, compression: Compression, id: usize, ty: &HiveType) -> Result<Self, Damage> {
        let encoding = stripe.footer.columns.get(id).ok_or("a stripe lacks a column")?;
        let stream = |kind| compression.read(stripe.streams.get(&(id, kind)).cloned().unwrap_or_default());
        let runs = |kind, coding| stream(kind).map(|bytes: Buffer| Runs::new(bytes, coding));
        let integers =
            |kind, signed| runs(kind, Coding::Integers { signed, version_2: encoding.kind() & proto::RUNS_V2 != 0 });
        let values = match *ty {
            HiveType::Boolean => Values::Integers(runs(proto::DATA, Coding::Bits)?),
            HiveType::TinyInt => Values::Integers(runs(proto::DATA, Coding::Bytes)?),
            HiveType::Float | HiveType::Double => Values::Floats(Input::new(stream(proto::DATA)?)),
            HiveType::Decimal { precision, scale } => {
                let (unscaled, scales) = (Input::new(stream(proto::DATA)?), integers(proto::SECONDARY, true)?);
                Values::Decimals { unscaled, scales, precision, scale }
            }
            HiveType::Timestamp | HiveType::TimestampLocal(_) => {
                let zone =
                    Zone::or_utc(if *ty == HiveType::Timestamp { stripe.footer.writer_timezone() } else { "UTC" });
                Values::Timestamps {
                    seconds: integers(proto::DATA, true)?,
                    nanos: integers(proto::SECONDARY, false)?,
                    zone,
                }
            }
            HiveType::Array(_) | HiveType::Map(..) => Values::Lists { lengths: integers(proto::LENGTH, false)? },
            HiveType::Struct(_) => Values::Structs,
            HiveType::Union(_) => Values::Unions { tags: runs(proto::DATA, Coding::Bytes)? },
            _ if !ty.is_text() && *ty != HiveType::Binary => Values::Integers(integers(proto::DATA, true)?),
            _ if encoding.kind() & proto::DICTIONARY != 0 => {
                let (mut lengths, mut bytes) =
                    (integers(proto::LENGTH, false)?, Input::new(stream(proto::DICTIONARY_DATA)?));
                let entries = strings(&mut lengths, &mut bytes, encoding.dictionary_size() as usize, ty)?;
                Values::Dictionary { indexes: integers(proto::DATA, false)?, entries }
            }
            _ => Values::Strings { lengths: integers(proto::LENGTH, false)?, bytes: Input::new(stream(proto::DATA)?) },
        };
        let has_nulls = stripe.streams.get(&(id, proto::PRESENT)).is_some_and(|stream| !stream.is_empty());
        let present = has_nulls.then(|| runs(proto::PRESENT, Coding::Bits)).transpose()?;
        let (mut children, mut next_id) = (Vec::new(), id + 1);
        for child in schema::children(ty) {
            children.push(Self::new(stripe, compression, next_id, child)?);
            next_id += schema::column_count(child);
        }
        Ok(Self { ty: ty.clone(), present, values, children })
    }

    pub fn read(&mut self, rows: usize) -> Result<Column, Damage> {
        let Some(present) = &mut self.present else { return self.read_values(rows) };
        let present = present.take(rows)?;
        let dense = self.read_values(present.iter().sum::<i64>() as usize)?;
        Ok(spread(dense, present.iter().map(|&bit| bit == 1)))
    }

    fn read_values(&mut self, count: usize) -> Result<Column, Damage> {
        let Self { ty, values, children, .. } = self;
        let mut read_children =
            |count| children.iter_mut().map(|child| child.read(count)).collect::<Result<Vec<_>, _>>();
        Ok(match values {
            Values::Integers(bits) if *ty == HiveType::Boolean => {
                bits.take(count)?.iter().map(|&bit| Some(bit == 1)).collect()
            }
            Values::Integers(runs) => {
                let unused = if *ty == HiveType::Date { 32 } else { cast::unused_bits(ty) };
                runs.take(count)?.into_iter().map(|value| cast::wrap_integer(value, unused)).collect::<Vec<_>>().into()
            }
            Values::Floats(input) => input.take_floats(count, ty)?,
            Values::Strings { lengths, bytes } => strings(lengths, bytes, count, ty)?,
            Values::Dictionary { indexes, entries } => {
                let indexes = indexes.take(count)?;
                if indexes.iter().any(|&index| index as u64 >= entries.len() as u64) {
                    return Err("a string is not in its dictionary".into());
                }
                entries.gather(&indexes.into_iter().map(|index| index as u32).collect::<Vec<_>>())
            }
            Values::Decimals { unscaled, scales, precision, scale } => {
                let scales = scales.take(count)?;
                let values: Vec<i128> = scales.iter().map(|_| unscaled.signed_varint()).collect::<Result<_, _>>()?;
                let rescaled = |(value, stored): (i128, i64)| {
                    decimal::within(decimal::shift(value, i32::from(*scale) - i32::from(stored as i16))?, *precision)
                };
                cast::decimal_column(values.into_iter().zip(scales).map(rescaled))
            }
            Values::Timestamps { seconds, nanos, zone } => {
                let epoch = zone.to_instant(i128::from(TIMESTAMP_EPOCH) * NANOS_PER_SECOND);
                let pairs = seconds.take(count)?.into_iter().zip(nanos.take(count)?);
                pairs.map(|(seconds, nanos)| Some(zone.to_local(instant(epoch, seconds, nanos)?))).collect()
            }
            Values::Lists { lengths } => {
                let (ranges, total) = ranges(lengths, count)?;
                let mut items = read_children(total)?;
                let items = if items.len() == 1 { items.remove(0) } else { Column::new(Data::Struct(items), None) };
                Column::new(Data::List(Lists::new(ranges, items)), None)
            }
            Values::Structs => Column::new(Data::Struct(read_children(count)?), None),
            Values::Unions { tags } => {
                let tags = tags.take(count)?;
                if tags.iter().any(|&tag| tag as u64 >= children.len() as u64) {
                    return Err("a union has a tag out of range".into());
                }
                let mut members = vec![Column::from(tags.clone())];
                for (option, child) in (0..).zip(children) {
                    let chosen = tags.iter().map(|&tag| tag == option);
                    members.push(spread(child.read(chosen.clone().filter(|&chosen| chosen).count())?, chosen));
                }
                Column::new(Data::Struct(members), None)
            }
        })
    }
}

/// Consecutive ranges of the next `count` lengths, and where the last ends.
fn ranges(lengths: &mut Runs, count: usize) -> Result<(Ranges, usize), Damage> {
    let lengths = lengths.take(count)?;
    let total = lengths.iter().fold(0u64, |total, &length| total.saturating_add(length as u64));
    if total > crate::codec::MAX_EXPANDED_BYTES as u64 {
        return Err("a string or a list is impossibly long".into());
    }
    Ok((Ranges::from_lengths(lengths.into_iter().map(|length| length as usize)), total as usize))
}

fn strings(lengths: &mut Runs, bytes: &mut Input, count: usize, ty: &HiveType) -> Result<Column, Damage> {
    let (ranges, total) = ranges(lengths, count)?;
    let column = Column::new(Data::Bytes(Strings { ranges, bytes: bytes.take_shared(total)? }), None);
    Ok(if matches!(ty, HiveType::Char(_)) { cast::truncate_text(&column, ty) } else { column })
}

/// The low three bits of `packed_nanos` count the zeros that were dropped from its end.
fn instant(epoch: i128, seconds: i64, packed_nanos: i64) -> Option<i128> {
    let zeros = (packed_nanos & 7) as u8;
    let nanos = i128::from(packed_nanos >> 3) * decimal::pow10(zeros + u8::from(zeros > 0));
    let whole = epoch + i128::from(seconds) * NANOS_PER_SECOND;
    // Before 1970, writers round the milliseconds toward zero to get the seconds, yet keep the fraction positive.
    let borrowed = if whole < 0 && nanos > 999_999 { NANOS_PER_SECOND } else { 0 };
    skep_types::temporal::valid_timestamp(whole - borrowed + nanos)
}
