//! The encodings of integers: runs mixed with packed bits, for levels and dictionary indexes, and packed deltas.

use arrow_buffer::Buffer;
use skep_types::lanes;

use crate::columnar::bits::{pack, unpack};
use crate::columnar::input::{Input, write_varint};
use crate::columnar::{Damage, MAX_BATCH_ITEMS};

pub const PLAIN: i32 = 0;
pub const PLAIN_DICTIONARY: i32 = 2;
pub const RUNS: i32 = 3;
pub const DELTAS: i32 = 5;
pub const DELTA_LENGTHS: i32 = 6;
pub const DELTA_PREFIXES: i32 = 7;
pub const RUNS_DICTIONARY: i32 = 8;
pub const SPLIT_BYTES: i32 = 9;

/// The bits that the numbers up to `max` need.
pub fn width_of(max: u32) -> usize {
    (u32::BITS - max.leading_zeros()) as usize
}

fn little_endian(bytes: &[u8]) -> i64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | i64::from(byte))
}

/// Runs of one number, mixed with runs of packed numbers.
#[derive(Default)]
pub struct Runs {
    input: Input,
    width: usize,
    /// How many numbers are left of the current run, and the one that it repeats unless it is packed.
    left: usize,
    repeated: Option<i64>,
    /// Decoded, but not asked for yet.
    spare: Vec<i64>,
}

impl Runs {
    pub fn new(bytes: Buffer, width: usize) -> Result<Self, Damage> {
        let width = Some(width).filter(|&width| width <= 32).ok_or("its indexes are too wide")?;
        Ok(Self { input: Input::new(bytes), width, ..Self::default() })
    }

    fn open_run(&mut self) -> Result<(), Damage> {
        while self.left == 0 {
            let header = self.input.varint()? as u32 as usize;
            (self.left, self.repeated) = match header & 1 {
                0 => (header >> 1, Some(little_endian(self.input.take(self.width.div_ceil(8))?))),
                _ => ((header >> 1).saturating_mul(8), None),
            };
        }
        Ok(())
    }

    /// Passes over `count` numbers, if they are one run of `number`.
    pub fn skip_repeats(&mut self, number: i64, count: usize) -> Result<bool, Damage> {
        let repeats = self.spare.is_empty() && {
            self.open_run()?;
            self.repeated == Some(number) && self.left >= count
        };
        self.left -= if repeats { count } else { 0 };
        Ok(repeats)
    }

    pub fn take(&mut self, count: usize) -> Result<Vec<i64>, Damage> {
        let mut values = Vec::with_capacity(count.min(1 << 16) + 80);
        values.append(&mut self.spare);
        while values.len() < count {
            if self.left == 0 && self.take_short_runs(count, &mut values)? {
                continue;
            }
            self.open_run()?;
            let wanted = self.left.min(count - values.len());
            let taken = match self.repeated {
                Some(number) => {
                    lanes::repeat(number, wanted, &mut values);
                    wanted
                }
                None => {
                    // They come in eights, though some writers leave off the padding of the last eight.
                    let present = (self.input.rest().len().saturating_mul(8)).checked_div(self.width);
                    let taken =
                        wanted.next_multiple_of(8).min(self.left).min(present.unwrap_or(usize::MAX)).max(wanted);
                    self.input.unpack::<false>(self.width, taken, &mut values)?;
                    taken
                }
            };
            self.left -= taken;
        }
        self.spare.extend_from_slice(&values[count..]);
        values.truncate(count);
        Ok(values)
    }

    /// Some writers never pack, so that nearly every number is a run. Takes those runs that have a header of one byte,
    /// until there are `count` values or a few more. Gives whether there was one.
    fn take_short_runs(&mut self, count: usize, values: &mut Vec<i64>) -> Result<bool, Damage> {
        const NOT_SHORT: u64 = 0x81;
        let (bytes, run_bytes) = (self.input.rest(), 1 + self.width.div_ceil(8));
        let (mask, mut at) = (u64::MAX >> (64 - 8 * run_bytes) >> 8, 0);
        while values.len() < count
            && let Some(run) = bytes.get(at..at + 8).and_then(<[u8]>::first_chunk).map(|&run| u64::from_le_bytes(run))
            && run & NOT_SHORT == 0
        {
            let (length, number) = (usize::from(run as u8 >> 1), (run >> 8 & mask) as i64);
            let end = values.len() + length;
            values.extend_from_slice(&[number; 8]);
            if length > 8 {
                lanes::repeat(number, length - 8, values);
            }
            values.truncate(end);
            at += run_bytes;
        }
        Ok(!self.input.take(at)?.is_empty())
    }

    /// Has the last numbers that were taken come again.
    pub fn put_back(&mut self, numbers: &[i64]) {
        self.spare = [numbers, &self.spare].concat();
    }
}

pub fn write_repeats(value: u32, count: usize, width: usize, out: &mut Vec<u8>) {
    write_varint(count as u128 * 2, out);
    out.extend_from_slice(&value.to_le_bytes()[..width.div_ceil(8)]);
}

pub fn write_runs(values: &[u32], width: usize, out: &mut Vec<u8>) {
    const MIN_RUN: usize = 16;
    let starts_run = |rest: &[u32]| rest.get(..MIN_RUN).is_some_and(|head| head.iter().all(|&value| value == head[0]));
    let mut rest = values;
    while let [first, ..] = *rest {
        let mut length = rest.iter().take_while(|&&value| value == first).count();
        if length >= MIN_RUN.min(rest.len()) {
            write_repeats(first, length, width, out);
        } else {
            // Packed values come in eights.
            length = (8..rest.len()).step_by(8).find(|&at| starts_run(&rest[at..])).unwrap_or(rest.len());
            write_varint(length.div_ceil(8) as u128 * 2 + 1, out);
            let end = out.len() + length.div_ceil(8) * width;
            pack::<false>(rest[..length].iter().map(|&value| value.into()), width, out);
            out.resize(end, 0);
        }
        rest = &rest[length..];
    }
}

/// A first value, then blocks of steps. Each block has a least step, and parts that are packed to their own widths.
pub fn read_deltas(input: &mut Input, most: usize) -> Result<Vec<i64>, Damage> {
    let [block, parts, count] = [input.varint()?, input.varint()?, input.varint()?].map(|number| number as usize);
    let part_size =
        block.checked_div(parts).filter(|size| (1..=1 << 16).contains(size) && count <= most.min(MAX_BATCH_ITEMS));
    let (part_size, mut last) = (part_size.ok_or("a page of deltas is malformed")?, input.signed_varint()? as i64);
    let mut values = vec![last; count.min(1)];
    while values.len() < count {
        let least = input.signed_varint()? as i64;
        for width in input.take(parts)?.to_vec() {
            let (width, steps) = (usize::from(width).min(64), part_size.min(count - values.len()));
            let bytes = input.take(if steps == 0 { 0 } else { part_size * width / 8 })?;
            let start = values.len();
            unpack::<false>(bytes, width, steps, &mut values);
            for value in &mut values[start..] {
                last = last.wrapping_add(least).wrapping_add(*value);
                *value = last;
            }
        }
    }
    Ok(values)
}
