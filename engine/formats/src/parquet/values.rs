//! The values of a page, between their physical type and Hive's.

use arrow_buffer::{BooleanBuffer, Buffer};
use skep_types::bytes::append;
use skep_types::temporal::{self, NANOS_PER_DAY, Zone};
use skep_types::{Column, Data, HiveType, Ranges, Strings, StringsBuilder, cast, decimal, lanes};

use super::encodings::{self, Runs, read_deltas};
use super::schema::{Leaf, Physical};
use crate::codec::MAX_EXPANDED_BYTES;
use crate::columnar::bits::unpack;
use crate::columnar::dictionary::Dictionary;
use crate::columnar::input::{CUT_SHORT, Input, write_floats};
use crate::columnar::{Damage, decimals_within};
use crate::cursor::read_big_integer;

/// The Julian day of 1970-01-01. An `Int96` is nanoseconds into a day, and then that day.
const JULIAN_EPOCH: i128 = 2_440_588;

/// What is left of a page's values.
pub enum Values {
    Plain(Input),
    Indexes(Runs),
    Booleans(Runs),
    /// Of the encodings that cannot be read from the middle.
    Decoded(Column),
}

impl Default for Values {
    fn default() -> Self {
        Self::Plain(Input::default())
    }
}

impl Values {
    /// There are at most `entries` of them.
    pub fn new(bytes: Buffer, encoding: i32, entries: usize, leaf: &Leaf, zone: &Zone) -> Result<Self, Damage> {
        let mut input = Input::new(bytes.clone());
        Ok(match (encoding, leaf.physical) {
            _ if bytes.is_empty() => Self::default(),
            (encodings::PLAIN, Physical::Boolean) => {
                Self::Decoded(read_plain(&mut input, entries.min(bytes.len().saturating_mul(8)), leaf, zone)?)
            }
            (encodings::PLAIN, _) => Self::Plain(input),
            (encodings::PLAIN_DICTIONARY | encodings::RUNS_DICTIONARY, _) => {
                Self::Indexes(Runs::new(bytes.slice(1), bytes[0].into())?)
            }
            (encodings::RUNS, Physical::Boolean) => {
                let length = input.length()?;
                Self::Booleans(Runs::new(input.take_shared(length)?, 1)?)
            }
            (encodings::DELTAS, Physical::Int32 | Physical::Int64) => {
                let mut values = read_deltas(&mut input, entries)?;
                if leaf.physical == Physical::Int32 {
                    lanes::wrap(&mut values, 32);
                }
                Self::Decoded(from_integers(values, leaf))
            }
            (encodings::DELTA_LENGTHS | encodings::DELTA_PREFIXES, Physical::Bytes | Physical::FixedBytes) => {
                Self::Decoded(from_strings(read_delta_strings(&mut input, encoding, entries)?, leaf))
            }
            // The first bytes of all the values, then their second bytes, and so on.
            (encodings::SPLIT_BYTES, _) if leaf.length > 0 => {
                let count = bytes.len() / leaf.length;
                let joined = (0..count * leaf.length).map(|at| bytes[at % leaf.length * count + at / leaf.length]);
                Self::Plain(Input::new(joined.collect::<Vec<u8>>().into()))
            }
            _ => return Err(format!("Skep does not support its encoding number {encoding}").into()),
        })
    }

    pub fn take(&mut self, count: usize, leaf: &Leaf, zone: &Zone, dictionary: &Dictionary) -> Result<Column, Damage> {
        match self {
            Self::Plain(input) => read_plain(input, count, leaf, zone),
            Self::Indexes(runs) => dictionary.look_up(runs.take(count)?),
            Self::Booleans(runs) => {
                runs.take(count).map(|bits| BooleanBuffer::collect_bool(count, |at| bits[at] == 1).into())
            }
            Self::Decoded(column) => {
                let rest = column.slice(count.min(column.len()), column.len().checked_sub(count).ok_or(CUT_SHORT)?);
                Ok(std::mem::replace(column, rest).slice(0, count))
            }
        }
    }
}

pub fn read_plain(input: &mut Input, count: usize, leaf: &Leaf, zone: &Zone) -> Result<Column, Damage> {
    Ok(match (leaf.physical, &leaf.ty) {
        (Physical::Boolean, _) => BooleanBuffer::new(input.take_shared(count.div_ceil(8))?, 0, count).into(),
        (Physical::Int32, _) => {
            from_integers(lanes::collect(input.take_chunks(count)?, |bytes| i32::from_le_bytes(bytes).into()), leaf)
        }
        (Physical::Int64, _) => from_integers(lanes::collect(input.take_chunks(count)?, i64::from_le_bytes), leaf),
        (Physical::Float | Physical::Double, ty) => input.take_floats(count, ty)?,
        (Physical::Int96, _) => {
            let instant =
                |&[nanos @ .., a, b, c, d]: &[u8; 12]| {
                    let days = i128::from(i32::from_le_bytes([a, b, c, d])) - JULIAN_EPOCH;
                    Some(zone.to_local(temporal::valid_timestamp(
                        days * NANOS_PER_DAY + i128::from(i64::from_le_bytes(nanos)),
                    )?))
                };
            input.take_chunks(count)?.iter().map(instant).collect()
        }
        (Physical::FixedBytes, &HiveType::Decimal { precision, .. }) if (1..=8).contains(&leaf.length) => {
            let (mut values, unused) = (Vec::new(), 64 - 8 * leaf.length as u32);
            unpack::<true>(input.take(count.saturating_mul(leaf.length))?, 8 * leaf.length, count, &mut values);
            lanes::wrap(&mut values, unused);
            decimals_within(values, precision)
        }
        (Physical::FixedBytes, _) => {
            let bytes = input.take_shared(count.saturating_mul(leaf.length))?;
            from_strings(Strings { ranges: Ranges::from_lengths(std::iter::repeat_n(leaf.length, count)), bytes }, leaf)
        }
        (Physical::Bytes, _) => from_strings(read_plain_strings(input, count).ok_or(CUT_SHORT)?, leaf),
    })
}

fn from_integers(mut values: Vec<i64>, leaf: &Leaf) -> Column {
    if let HiveType::TinyInt | HiveType::SmallInt = leaf.ty {
        lanes::wrap(&mut values, cast::unused_bits(&leaf.ty));
    }
    match leaf.ty {
        HiveType::Timestamp => {
            let nanos = |value| temporal::valid_timestamp(i128::from(value) * i128::from(leaf.nanos_per_unit));
            values.into_iter().map(nanos).collect()
        }
        HiveType::Decimal { precision, .. } => decimals_within(values, precision),
        // Hive has no unsigned types, and reads what would need the sign bit as NULL.
        _ if leaf.is_unsigned => values.into_iter().map(|value| (value >= 0).then_some(value)).collect(),
        _ => values.into(),
    }
}

fn from_strings(strings: Strings, leaf: &Leaf) -> Column {
    let HiveType::Decimal { precision, .. } = leaf.ty else { return Column::new(Data::Bytes(strings), None) };
    cast::decimal_column(strings.iter().map(|bytes| decimal::within(read_big_integer(bytes)?, precision)))
}

/// Each after four bytes of length.
fn read_plain_strings(input: &mut Input, count: usize) -> Option<Strings> {
    let (bytes, mut end) = (input.rest(), 0usize);
    let mut ranges = vec![0; Some(count).filter(|&count| count <= bytes.len() / 4)?];
    for range in &mut ranges {
        let length = u32::from_le_bytes(*bytes.get(end..)?.first_chunk()?) as usize;
        let start = end + 4;
        end = start.checked_add(length)?;
        *range = Ranges::pack(start..end);
    }
    Some(Strings { ranges: Ranges::from_packed(ranges), bytes: input.take_shared(end).ok()? })
}

fn read_delta_strings(input: &mut Input, encoding: i32, most: usize) -> Result<Strings, Damage> {
    let shared = if encoding == encodings::DELTA_PREFIXES { read_deltas(input, most)? } else { Vec::new() };
    let lengths = read_deltas(input, most)?;
    let bytes =
        input.take_shared(lengths.iter().fold(0, |total: usize, &length| total.saturating_add(length as usize)))?;
    let strings = Strings { ranges: Ranges::from_lengths(lengths.into_iter().map(|length| length as usize)), bytes };
    if shared.is_empty() {
        return Ok(strings);
    }
    // Each string begins with so many bytes of the one before.
    let (mut builder, mut last) = (StringsBuilder::default(), Vec::new());
    for (shared, suffix) in shared.into_iter().zip(strings.iter()) {
        last.truncate(shared as usize);
        last.extend_from_slice(suffix);
        builder.push(&last);
        if builder.bytes.len() > MAX_EXPANDED_BYTES {
            return Err("a page expands to more than 1 GB".into());
        }
    }
    Ok(builder.finish().strings().clone())
}

/// Appends values that are not NULL in the plain encoding.
pub fn write(column: &Column, leaf: &Leaf, out: &mut Vec<u8>) {
    match leaf.physical {
        Physical::Boolean => out.extend_from_slice(&column.booleans().sliced()[..column.len().div_ceil(8)]),
        Physical::Int32 => {
            column.longs().iter().for_each(|&value| out.extend_from_slice(&(value as i32).to_le_bytes()))
        }
        Physical::Int64 => column.longs().iter().for_each(|value| out.extend_from_slice(&value.to_le_bytes())),
        Physical::Float | Physical::Double => write_floats(column.doubles(), &leaf.ty, out),
        Physical::Int96 => column.wides().iter().for_each(|instant| {
            out.extend((instant.rem_euclid(NANOS_PER_DAY) as i64).to_le_bytes());
            out.extend(((instant.div_euclid(NANOS_PER_DAY) + JULIAN_EPOCH) as i32).to_le_bytes());
        }),
        Physical::FixedBytes => {
            (0..column.len()).for_each(|row| append(out, &column.wide_at(row).to_be_bytes()[16 - leaf.length..]))
        }
        Physical::Bytes => column.strings().iter().for_each(|bytes| {
            out.extend_from_slice(&(bytes.len() as u32).to_le_bytes());
            append(out, bytes);
        }),
    }
}
