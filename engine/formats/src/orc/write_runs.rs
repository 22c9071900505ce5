//! Encoding bytes, bits and integers as runs. Of version 2's four kinds of integer run, the patched one is not used.

use super::{BIT_WIDTHS, width_code};
use crate::columnar::input::{write_varint, zigzag};

const MAX_RUN: usize = 512;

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
    // A shorter progression saves less than the header that it costs the values after it.
    const MIN_PROGRESSION: usize = 12;
    let stored = |value: i64| if signed { zigzag(value.into()) as u64 } else { value as u64 };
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
                let next = window.windows(MIN_PROGRESSION).position(|part| progression(part).0 == MIN_PROGRESSION);
                let run = &window[..next.unwrap_or(window.len())];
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

/// As steps if the values only rise, or else as they are.
fn irregular(run: &[i64], stored: &impl Fn(i64) -> u64, out: &mut Vec<u8>) {
    let steps: Option<Vec<u64>> =
        run.windows(2).map(|pair| u64::try_from(pair[1].checked_sub(pair[0])?).ok()).collect();
    match steps.as_deref() {
        Some([first, others @ ..]) if others.len() >= 4 => {
            // Code 0 would mean that the first step repeats.
            let code = code_for(others).max(1);
            header(3, code, run.len(), out);
            write_varint(stored(run[0]).into(), out);
            write_varint(zigzag((*first).into()), out);
            pack(others, BIT_WIDTHS[code], out);
        }
        _ => {
            let values: Vec<u64> = run.iter().map(|&value| stored(value)).collect();
            let code = code_for(&values);
            header(1, code, run.len(), out);
            pack(&values, BIT_WIDTHS[code], out);
        }
    }
}

fn code_for(values: &[u64]) -> usize {
    width_code(values.iter().fold(1, |bits, value| bits | value).ilog2() + 1)
}

fn header(kind: usize, code: usize, length: usize, out: &mut Vec<u8>) {
    out.extend(((kind << 14 | code << 9 | (length - 1)) as u16).to_be_bytes());
}

fn pack(values: &[u64], width: u32, out: &mut Vec<u8>) {
    // Widths above 32 are whole bytes, so for them nothing is ever left waiting.
    let (mut waiting, mut bits) = (0u64, 0);
    for &value in values {
        (waiting, bits) = (waiting.unbounded_shl(width) | value, bits + width);
        while bits >= 8 {
            bits -= 8;
            out.push((waiting >> bits) as u8);
        }
    }
    out.extend((bits > 0).then(|| (waiting << (8 - bits)) as u8));
}
