//! The values of a page, between their physical type and Hive's.

use arrow_buffer::{BooleanBuffer, Buffer};
use skep_types::temporal::{self, NANOS_PER_DAY, Zone};
use skep_types::{Column, Data, HiveType, Ranges, Strings, StringsBuilder, cast, decimal};

use super::encodings::{self, read_deltas};
use super::schema::{Leaf, Physical};
use crate::codec::MAX_EXPANDED_BYTES;
use crate::columnar::Damage;
use crate::columnar::input::Input;
use crate::cursor::read_big_integer;

/// The Julian day of 1970-01-01. An `Int96` is nanoseconds into a day, and then that day.
const JULIAN_EPOCH: i128 = 2_440_588;

/// Reads `count` values that are not dictionary indexes.
pub fn read(input: &mut Input, encoding: i32, count: usize, leaf: &Leaf, zone: &Zone) -> Result<Column, Damage> {
    Ok(match (encoding, leaf.physical) {
        (encodings::PLAIN, Physical::Boolean) => {
            BooleanBuffer::new(input.take_shared(count.div_ceil(8))?, 0, count).into()
        }
        (encodings::RUNS, Physical::Boolean) => {
            input.take(4)?;
            encodings::read_runs(input, 1, count)?.into_iter().map(|bit| Some(bit == 1)).collect()
        }
        (encodings::PLAIN, Physical::Int32) => from_integers(
            input.take_chunks(count)?.iter().map(|&bytes| i32::from_le_bytes(bytes).into()).collect(),
            leaf,
        ),
        (encodings::PLAIN, Physical::Int64) => {
            from_integers(input.take_chunks(count)?.iter().map(|&bytes| i64::from_le_bytes(bytes)).collect(), leaf)
        }
        (encodings::DELTAS, Physical::Int32 | Physical::Int64) => from_integers(read_deltas(input, count)?, leaf),
        (encodings::PLAIN, Physical::Float | Physical::Double) => input.take_floats(count, &leaf.ty)?,
        (encodings::PLAIN, Physical::Int96) => {
            let instant = |&[nanos @ .., a, b, c, d]: &[u8; 12]| {
                let days = i128::from(i32::from_le_bytes([a, b, c, d])) - JULIAN_EPOCH;
                Some(zone.to_local(days * NANOS_PER_DAY + i128::from(i64::from_le_bytes(nanos))))
            };
            input.take_chunks(count)?.iter().map(instant).collect()
        }
        (
            encodings::PLAIN | encodings::DELTA_LENGTHS | encodings::DELTA_PREFIXES,
            Physical::Bytes | Physical::FixedBytes,
        ) => {
            let strings = read_strings(input, encoding, count, leaf)?;
            let HiveType::Decimal { precision, .. } = leaf.ty else { return Ok(strings) };
            cast::decimal_column(
                strings.strings().iter().map(|bytes| decimal::within(read_big_integer(bytes)?, precision)),
            )
        }
        _ => return Err(format!("Skep does not support its encoding number {encoding}").into()),
    })
}

fn from_integers(mut values: Vec<i64>, leaf: &Leaf) -> Column {
    let unused = cast::unused_bits(&leaf.ty).max(if leaf.physical == Physical::Int32 { 32 } else { 0 });
    values.iter_mut().for_each(|value| *value = cast::wrap_integer(*value, unused));
    let range = match leaf.ty {
        HiveType::Timestamp => {
            let nanos = |value| temporal::valid_timestamp(i128::from(value) * i128::from(leaf.nanos_per_unit));
            return values.into_iter().map(nanos).collect();
        }
        HiveType::Decimal { precision: precision @ ..=18, .. } => {
            let largest = decimal::pow10(precision) as i64 - 1;
            -largest..=largest
        }
        // Hive has no unsigned types, and reads what would need the sign bit as NULL.
        _ if leaf.is_unsigned => 0..=i64::MAX,
        _ => return values.into(),
    };
    values.into_iter().map(|value| range.contains(&value).then_some(value)).collect()
}

fn read_strings(input: &mut Input, encoding: i32, count: usize, leaf: &Leaf) -> Result<Column, Damage> {
    let shared = if encoding == encodings::DELTA_PREFIXES { read_deltas(input, count)? } else { Vec::new() };
    let lengths = if encoding == encodings::PLAIN { Vec::new() } else { read_deltas(input, count)? };
    let (bytes, mut ranges): (Buffer, _) = (input.bytes().clone(), Vec::new());
    for row in 0..count {
        let length = match lengths.get(row) {
            Some(&length) => length as usize,
            None if leaf.physical == Physical::FixedBytes => leaf.length,
            None => input.length()?,
        };
        input.take(length)?;
        ranges.push(Ranges::pack(input.position() - length..input.position()));
    }
    let strings = Strings { ranges: Ranges::from_packed(ranges), bytes };
    if shared.is_empty() {
        return Ok(Column::new(Data::Bytes(strings), None));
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
    Ok(builder.finish())
}

/// Appends values that are not NULL in the plain encoding.
pub fn write(column: &Column, leaf: &Leaf, out: &mut Vec<u8>) {
    if leaf.physical == Physical::Boolean {
        return out.extend_from_slice(&column.booleans().sliced()[..column.len().div_ceil(8)]);
    }
    for row in 0..column.len() {
        match leaf.physical {
            Physical::Int32 => out.extend((column.longs()[row] as i32).to_le_bytes()),
            Physical::Int64 => out.extend(column.longs()[row].to_le_bytes()),
            Physical::Float => out.extend((column.doubles()[row] as f32).to_le_bytes()),
            Physical::Double => out.extend(column.doubles()[row].to_le_bytes()),
            Physical::Int96 => {
                out.extend((column.wide_at(row).rem_euclid(NANOS_PER_DAY) as i64).to_le_bytes());
                out.extend(((column.wide_at(row).div_euclid(NANOS_PER_DAY) + JULIAN_EPOCH) as i32).to_le_bytes());
            }
            Physical::FixedBytes => out.extend_from_slice(&column.wide_at(row).to_be_bytes()[16 - leaf.length..]),
            Physical::Bytes | Physical::Boolean => {
                let bytes = column.strings().get(row);
                out.extend((bytes.len() as u32).to_le_bytes());
                out.extend_from_slice(bytes);
            }
        }
    }
}
