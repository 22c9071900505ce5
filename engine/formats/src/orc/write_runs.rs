//! Encoding bytes, bits and integers as runs. Of version 2's four kinds of integer run, the patched one is not used.

use super::{BIT_WIDTHS, width_code};
use crate::columnar::bits::pack;
use crate::columnar::input::{write_varint, zigzag};

const MAX_RUN: usize = 512;
/// A shorter progression saves less than the header that it costs the values after it.
const MIN_PROGRESSION: usize = 24;

pub fn bytes(values: &[u8]) -> Vec<u8> {
    let (mut out, mut rest) = (Vec::new(), values);
    while let [first, ..] = *rest {
        let mut length = rest.iter().take(130).take_while(|&&value| value == first).count();
        if length >= 3 {
            out.extend([length as u8 - 3, first]);
        } else {
            let next_run = rest.windows(3).take(128).position(|three| three[0] == three[1] && three[1] == three[2]);
            length = next_run.unwrap_or(rest.len().min(128));
            out.push((length as u8).wrapping_neg());
            out.extend_from_slice(&rest[..length]);
        }
        rest = &rest[length..];
    }
    out
}

pub fn bits(values: &arrow_buffer::BooleanBuffer) -> Vec<u8> {
    bytes(&values.sliced()[..values.len().div_ceil(8)].iter().map(|byte| byte.reverse_bits()).collect::<Vec<_>>())
}

pub fn integers(values: &[i64], signed: bool) -> Vec<u8> {
    let stored = |value: i64| if signed { (value << 1 ^ value >> 63) as u64 } else { value as u64 };
    let (mut out, mut rest) = (Vec::new(), values);
    while !rest.is_empty() {
        let window = &rest[..rest.len().min(MAX_RUN)];
        let length = match progression(window) {
            (length, step) if length >= MIN_PROGRESSION => {
                header(3, 0, length, &mut out);
                write_varint(stored(window[0]).into(), &mut out);
                write_varint(zigzag(step.into()), &mut out);
                length
            }
            _ => {
                let run = &window[..before_progression(window)];
                irregular(run, &stored, &mut out);
                run.len()
            }
        };
        rest = &rest[length..];
    }
    out
}

/// How many values at the start are one step apart, and that step.
#[inline]
fn progression(values: &[i64]) -> (usize, i64) {
    let Some(step) = values.get(1).and_then(|second| second.checked_sub(values[0])) else { return (1, 0) };
    (1 + values.windows(2).take_while(|pair| pair[1].checked_sub(pair[0]) == Some(step)).count(), step)
}

/// How many values come before a progression that is worth a run. Any of twice the least length is found.
fn before_progression(values: &[i64]) -> usize {
    let mut parts = values.chunks_exact(MIN_PROGRESSION);
    let Some(part) = parts.position(|part| progression(part).0 == MIN_PROGRESSION) else { return values.len() };
    let found = part * MIN_PROGRESSION;
    let belongs = |&at: &usize| progression(&values[at..at + 3]).0 == 3;
    found - (0..found).rev().take_while(belongs).count()
}

/// As steps if the values only rise, or else as they are.
fn irregular(run: &[i64], stored: &impl Fn(i64) -> u64, out: &mut Vec<u8>) {
    if run.len() >= 6 && run.is_sorted() && run[run.len() - 1].checked_sub(run[0]).is_some() {
        let steps = run[1..].windows(2).map(|pair| (pair[1] - pair[0]) as u64);
        // Code 0 would mean that the first step repeats.
        let code = code_for(steps.clone()).max(1);
        header(3, code, run.len(), out);
        write_varint(stored(run[0]).into(), out);
        write_varint(zigzag((run[1] - run[0]).into()), out);
        pack::<true>(steps, BIT_WIDTHS[code] as usize, out);
    } else {
        let values = run.iter().map(|&value| stored(value));
        let code = code_for(values.clone());
        header(1, code, run.len(), out);
        pack::<true>(values, BIT_WIDTHS[code] as usize, out);
    }
}

fn code_for(values: impl Iterator<Item = u64>) -> usize {
    width_code(values.fold(1, |bits, value| bits | value).ilog2() + 1)
}

fn header(kind: usize, code: usize, length: usize, out: &mut Vec<u8>) {
    out.extend(((kind << 14 | code << 9 | (length - 1)) as u16).to_be_bytes());
}
