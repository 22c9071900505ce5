//! Decoding runs of bytes, bits or integers.

use arrow_buffer::{BooleanBuffer, Buffer};
use skep_types::lanes;

use super::{BIT_WIDTHS, width_code};
use crate::columnar::Damage;
use crate::columnar::input::{CUT_SHORT, Input};

fn unpack(input: &mut Input, count: usize, width: u32, out: &mut Vec<i64>) -> Result<(), Damage> {
    input.unpack::<true>(width as usize, count, out)
}

/// The next run of bytes, or of one byte repeated.
fn byte_run(input: &mut Input) -> Result<impl Iterator<Item = u8>, Damage> {
    let (bytes, repeats) = match input.byte()? as i8 {
        repeats @ 0.. => (input.take(1)?, repeats as usize + 2),
        literals => (input.take(literals.unsigned_abs().into())?, 0),
    };
    Ok(bytes.iter().copied().chain(std::iter::repeat_n(bytes[0], repeats)))
}

/// Runs of bytes of which each bit is a value, the highest first.
pub struct Bits {
    input: Input,
    /// Decoded, with the lowest bit first, and how many of those bits have been taken.
    spare: Vec<u8>,
    taken: usize,
}

impl Bits {
    pub fn new(bytes: Buffer) -> Self {
        Self { input: Input::new(bytes), spare: Vec::new(), taken: 0 }
    }

    pub fn take(&mut self, count: usize) -> Result<BooleanBuffer, Damage> {
        let (start, end) = (self.taken, self.taken.checked_add(count).ok_or(CUT_SHORT)?);
        while self.spare.len() < end.div_ceil(8) {
            self.spare.extend(byte_run(&mut self.input)?.map(u8::reverse_bits));
        }
        let rest = self.spare[end / 8..].to_vec();
        self.taken = end % 8;
        Ok(BooleanBuffer::new(std::mem::replace(&mut self.spare, rest).into(), start, count))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coding {
    /// Runs of signed bytes.
    Bytes,
    Integers {
        signed: bool,
        version_2: bool,
    },
}

pub struct Runs {
    input: Input,
    coding: Coding,
    /// Decoded, but not asked for yet.
    spare: Vec<i64>,
}

fn unzigzag(value: i64) -> i64 {
    (value as u64 >> 1) as i64 ^ -(value & 1)
}

impl Runs {
    pub fn new(bytes: Buffer, coding: Coding) -> Self {
        Self { input: Input::new(bytes), coding, spare: Vec::new() }
    }

    /// Memory grows only as runs are decoded, so a false `count` fails before it costs much.
    pub fn take(&mut self, count: usize) -> Result<Vec<i64>, Damage> {
        let mut values = Vec::with_capacity(count.min(1 << 16) + 520);
        values.append(&mut self.spare);
        while values.len() < count {
            match self.coding {
                Coding::Bytes => values.extend(byte_run(&mut self.input)?.map(|byte| i64::from(byte as i8))),
                Coding::Integers { signed, version_2: false } => self.run_version_1(signed, &mut values)?,
                Coding::Integers { signed, version_2: true } => self.run_version_2(signed, &mut values)?,
            }
        }
        self.spare.extend_from_slice(&values[count..]);
        values.truncate(count);
        Ok(values)
    }

    /// Passes over `count` signed values, if they are full runs of `value`, as a decimal's scales mostly are.
    pub fn skip_repeats(&mut self, value: u8, count: usize) -> bool {
        // Steps, 512 values, the first value and a step of zero.
        let run = [0xc1, 0xff, 2 * value, 0];
        let runs = self.input.rest().as_chunks::<4>().0.get(..count / 512);
        self.coding == (Coding::Integers { signed: true, version_2: true })
            && self.spare.is_empty()
            && count.is_multiple_of(512)
            && runs.is_some_and(|runs| runs.iter().all(|other| *other == run))
            && self.input.take(count / 512 * run.len()).is_ok()
    }

    fn number(&mut self, signed: bool) -> Result<i64, Damage> {
        self.input.varint().map(|value| if signed { unzigzag(value as i64) } else { value as i64 })
    }

    fn run_version_1(&mut self, signed: bool, out: &mut Vec<i64>) -> Result<(), Damage> {
        let header = i64::from(self.input.byte()? as i8);
        if header < 0 {
            return (header..0).try_for_each(|_| self.number(signed).map(|value| out.push(value)));
        }
        let (step, first) = (i64::from(self.input.byte()? as i8), self.number(signed)?);
        out.extend((0..header + 3).map(|index| first.wrapping_add(index * step)));
        Ok(())
    }

    fn run_version_2(&mut self, signed: bool, out: &mut Vec<i64>) -> Result<(), Damage> {
        let header = usize::from(self.input.byte()?);
        let start = out.len();
        if header >> 6 == 0 {
            let value = self.input.take((header >> 3) + 1)?.iter().fold(0, |value, &byte| value << 8 | i64::from(byte));
            lanes::repeat(if signed { unzigzag(value) } else { value }, (header & 7) + 3, out);
            return Ok(());
        }
        let (code, count) = (header >> 1 & 31, ((header & 1) << 8 | usize::from(self.input.byte()?)) + 1);
        match header >> 6 {
            1 => {
                unpack(&mut self.input, count, BIT_WIDTHS[code], out)?;
                if signed {
                    lanes::map(&mut out[start..], lanes::unzigzag);
                }
                Ok(())
            }
            2 => self.patched_run(count, BIT_WIDTHS[code], out),
            _ => self.delta_run(signed, count, code, out),
        }
    }

    /// A first value and step. Then either that step repeats, or the sizes of the others follow.
    fn delta_run(&mut self, signed: bool, count: usize, code: usize, out: &mut Vec<i64>) -> Result<(), Damage> {
        let (first, step) = (self.number(signed)?, self.number(true)?);
        if code == 0 && step == 0 {
            lanes::repeat(first, count, out);
            return Ok(());
        }
        let fixed = if code == 0 { count } else { count.min(2) };
        out.extend((0..fixed as i64).map(|index| first.wrapping_add(step.wrapping_mul(index))));
        let (start, mut last) = (out.len(), first.wrapping_add(step));
        unpack(&mut self.input, count - fixed, BIT_WIDTHS[code], out)?;
        for value in &mut out[start..] {
            last = if step < 0 { last.wrapping_sub(*value) } else { last.wrapping_add(*value) };
            *value = last;
        }
        Ok(())
    }

    /// Narrow offsets from a base, then the high bits of the few that do not fit.
    fn patched_run(&mut self, count: usize, width: u32, out: &mut Vec<i64>) -> Result<(), Damage> {
        const BAD_PATCH: &str = "a run of integers has a patch out of range";
        let (third, fourth) = (usize::from(self.input.byte()?), usize::from(self.input.byte()?));
        let (patch_width, gap_width) = (BIT_WIDTHS[third & 31], (fourth >> 5) as u32 + 1);
        let base = self.input.take((third >> 5) + 1)?;
        let magnitude = base[1..].iter().fold(i64::from(base[0] & 0x7f), |value, &byte| value << 8 | i64::from(byte));
        let base = if base[0] < 0x80 { magnitude } else { -magnitude };

        let (mut at, mut patches) = (out.len(), Vec::new());
        let start = at;
        unpack(&mut self.input, count, width, out)?;
        unpack(
            &mut self.input,
            fourth & 31,
            *BIT_WIDTHS.get(width_code(patch_width + gap_width)).ok_or(BAD_PATCH)?,
            &mut patches,
        )?;
        for patch in patches {
            at += (patch as u64 >> patch_width) as u8 as usize;
            *out.get_mut(at).ok_or(BAD_PATCH)? |= (patch & !(-1 << patch_width)).wrapping_shl(width);
        }
        out[start..].iter_mut().for_each(|value| *value = value.wrapping_add(base));
        Ok(())
    }
}
