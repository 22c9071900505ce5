//! The encodings of integers: runs mixed with packed bits, for levels and dictionary indexes, and packed deltas.

use crate::columnar::Damage;
use crate::columnar::input::{Input, write_varint};

pub const PLAIN: i32 = 0;
pub const PLAIN_DICTIONARY: i32 = 2;
pub const RUNS: i32 = 3;
pub const DELTAS: i32 = 5;
pub const DELTA_LENGTHS: i32 = 6;
pub const DELTA_PREFIXES: i32 = 7;
pub const RUNS_DICTIONARY: i32 = 8;

/// The bits that the numbers up to `max` need.
pub fn width_of(max: u32) -> usize {
    (u32::BITS - max.leading_zeros()) as usize
}

/// The number at `index` among those packed to `width` bits, the lowest bit first.
#[inline]
fn unpack(bytes: &[u8], index: usize, width: usize) -> u64 {
    let (bit, mask) = (index * width, !u64::MAX.unbounded_shl(width as u32));
    let rest = bytes.get(bit / 8..).unwrap_or_default();
    match rest.first_chunk() {
        Some(&word) if width <= 56 => u64::from_le_bytes(word) >> (bit % 8) & mask,
        _ => (rest.iter().take(9).rev().fold(0, |word, &byte| word << 8 | u128::from(byte)) >> (bit % 8)) as u64 & mask,
    }
}

pub fn read_runs(input: &mut Input, width: usize, count: usize) -> Result<Vec<u32>, Damage> {
    let mut values = Vec::new();
    while values.len() < count {
        let (header, left) = (input.varint()? as u32 as usize, count - values.len());
        if width > 32 {
            return Err("its indexes are too wide".into());
        } else if header & 1 == 0 {
            let value = unpack(input.take(width.div_ceil(8))?, 0, width) as u32;
            values.resize(values.len() + left.min(header >> 1), value);
        } else {
            let packed = left.min((header >> 1).saturating_mul(8));
            let bytes = input.take((packed * width).div_ceil(8))?;
            values.extend((0..packed).map(|index| unpack(bytes, index, width) as u32));
        }
    }
    Ok(values)
}

pub fn write_runs(values: &[u32], width: usize, out: &mut Vec<u8>) {
    const MIN_RUN: usize = 16;
    let starts_run = |rest: &[u32]| rest.get(..MIN_RUN).is_some_and(|head| head.iter().all(|&value| value == head[0]));
    let mut rest = values;
    while let [first, ..] = *rest {
        let mut length = rest.iter().take_while(|&&value| value == first).count();
        if length >= MIN_RUN.min(rest.len()) {
            write_varint(length as u128 * 2, out);
            out.extend_from_slice(&first.to_le_bytes()[..width.div_ceil(8)]);
        } else {
            // Packed values come in eights.
            length = (8..rest.len()).step_by(8).find(|&at| starts_run(&rest[at..])).unwrap_or(rest.len());
            write_varint(length.div_ceil(8) as u128 * 2 + 1, out);
            let (mut waiting, mut bits) = (0u64, 0);
            for at in 0..length.next_multiple_of(8) {
                (waiting, bits) = (waiting | u64::from(rest.get(at).copied().unwrap_or(0)) << bits, bits + width);
                while bits >= 8 {
                    out.push(waiting as u8);
                    (waiting, bits) = (waiting >> 8, bits - 8);
                }
            }
        }
        rest = &rest[length..];
    }
}

/// A first value, then blocks of steps. Each block has a least step, and parts that are packed to their own widths.
pub fn read_deltas(input: &mut Input, count: usize) -> Result<Vec<i64>, Damage> {
    let [block, parts, total] = [input.varint()?, input.varint()?, input.varint()?].map(|number| number as usize);
    let part_size = block.checked_div(parts).filter(|size| (1..=1 << 16).contains(size) && total == count);
    let (part_size, mut last) = (part_size.ok_or("a page of deltas is malformed")?, input.signed_varint()? as i64);
    let mut values = vec![last; count.min(1)];
    while values.len() < count {
        let least = input.signed_varint()? as i64;
        for width in input.take(parts)?.to_vec() {
            let (width, steps) = (usize::from(width).min(64), part_size.min(count - values.len()));
            let bytes = input.take(if steps == 0 { 0 } else { part_size * width / 8 })?;
            for index in 0..steps {
                last = last.wrapping_add(least).wrapping_add(unpack(bytes, index, width) as i64);
                values.push(last);
            }
        }
    }
    Ok(values)
}
