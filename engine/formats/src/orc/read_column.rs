//! Reading one column of one stripe, a batch at a time.

use arrow_buffer::BooleanBuffer;
use skep_types::temporal::{NANOS_PER_SECOND, Zone};
use skep_types::{Column, Data, HiveType, Ranges, Strings, cast, decimal, lanes};

use super::file::Stripe;
use super::read_runs::{Bits, Coding, Runs};
use super::{TIMESTAMP_EPOCH, proto, read_decimals, schema};
use crate::columnar::dictionary::Dictionary;
use crate::columnar::input::Input;
use crate::columnar::{Damage, MAX_BATCH_ITEMS, TOO_MANY_ITEMS, lists, spread};

pub struct ColumnReader {
    ty: HiveType,
    present: Option<Bits>,
    values: Values,
    children: Vec<ColumnReader>,
}

/// The streams that hold the values which are not NULL.
enum Values {
    Booleans(Bits),
    Integers(Runs),
    Floats(Input),
    Strings { lengths: Runs, bytes: Input },
    Dictionary { indexes: Runs, entries: Dictionary },
    Decimals { unscaled: Input, scales: Runs, precision: u8, scale: u8 },
    Timestamps { seconds: Runs, nanos: Runs, zone: Zone },
    Lists { lengths: Runs },
    Structs,
    Unions { tags: Runs },
}

impl ColumnReader {
    pub fn new(stripe: &Stripe, id: usize, ty: &HiveType) -> Result<Self, Damage> {
        let encoding = stripe.footer.columns.get(id).ok_or("a stripe lacks a column")?;
        let stream = |kind| stripe.stream(id, kind);
        let runs = |kind, coding| stream(kind).map(|bytes| Runs::new(bytes, coding));
        let integers =
            |kind, signed| runs(kind, Coding::Integers { signed, version_2: encoding.kind() & proto::RUNS_V2 != 0 });
        let values = match *ty {
            HiveType::Boolean => Values::Booleans(Bits::new(stream(proto::DATA)?)),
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
                // All but one of its entries take at least a byte.
                let count = Some(encoding.dictionary_size() as usize).filter(|&count| count <= bytes.rest().len() + 1);
                let entries =
                    Dictionary::new(strings(&mut lengths, &mut bytes, count.ok_or("a dictionary is cut short")?, ty)?);
                Values::Dictionary { indexes: integers(proto::DATA, false)?, entries }
            }
            _ => Values::Strings { lengths: integers(proto::LENGTH, false)?, bytes: Input::new(stream(proto::DATA)?) },
        };
        let present = Some(stream(proto::PRESENT)?).filter(|stream| !stream.is_empty()).map(Bits::new);
        let (mut children, mut next_id) = (Vec::new(), id + 1);
        for child in schema::children(ty) {
            children.push(Self::new(stripe, next_id, child)?);
            next_id += schema::column_count(child);
        }
        Ok(Self { ty: ty.clone(), present, values, children })
    }

    pub fn read(&mut self, rows: usize) -> Result<Column, Damage> {
        let Some(present) = &mut self.present else { return self.read_values(rows) };
        let present = present.take(rows)?;
        Ok(spread(self.read_values(present.count_set_bits())?, &present))
    }

    fn read_values(&mut self, count: usize) -> Result<Column, Damage> {
        let Self { ty, values, children, .. } = self;
        let mut read_children =
            |count| children.iter_mut().map(|child| child.read(count)).collect::<Result<Vec<_>, _>>();
        Ok(match values {
            Values::Booleans(bits) => bits.take(count)?.into(),
            Values::Integers(runs) => {
                let (mut values, unused) =
                    (runs.take(count)?, if *ty == HiveType::Date { 32 } else { cast::unused_bits(ty) });
                lanes::wrap(&mut values, unused);
                values.into()
            }
            Values::Floats(input) => input.take_floats(count, ty)?,
            Values::Strings { lengths, bytes } => strings(lengths, bytes, count, ty)?,
            Values::Dictionary { indexes, entries } => entries.look_up(indexes.take(count)?)?,
            Values::Decimals { unscaled, scales, precision, scale } => {
                read_decimals::read(unscaled, scales, count, *precision, *scale)?
            }
            Values::Timestamps { seconds, nanos, zone } => {
                let epoch = zone.to_instant(i128::from(TIMESTAMP_EPOCH) * NANOS_PER_SECOND);
                let pairs = seconds.take(count)?.into_iter().zip(nanos.take(count)?);
                pairs.map(|(seconds, nanos)| Some(zone.to_local(instant(epoch, seconds, nanos)?))).collect()
            }
            Values::Lists { lengths } => {
                let (ranges, total) = ranges(lengths, count)?;
                let mut items =
                    read_children(Some(total).filter(|&total| total <= MAX_BATCH_ITEMS).ok_or(TOO_MANY_ITEMS)?)?;
                let items = if items.len() == 1 { items.remove(0) } else { Column::new(Data::Struct(items), None) };
                lists(ranges, items, ty)
            }
            Values::Structs => Column::new(Data::Struct(read_children(count)?), None),
            Values::Unions { tags } => {
                let tags = tags.take(count)?;
                if tags.iter().any(|&tag| tag as u64 >= children.len() as u64) {
                    return Err("a union has a tag out of range".into());
                }
                let mut members = vec![Column::from(tags.clone())];
                for (option, child) in (0..).zip(children) {
                    let chosen = BooleanBuffer::collect_bool(count, |row| tags[row] == option);
                    members.push(spread(child.read(chosen.count_set_bits())?, &chosen));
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
