//! The binary forms that Hadoop and Hive give to integers and timestamps, in files and when they hash them.

use crate::temporal::NANOS_PER_SECOND;

/// Hadoop's variable-length integer.
pub fn write_vlong(number: i64, out: &mut Vec<u8>) {
    if (-112..=127).contains(&number) {
        return out.push(number as u8);
    }
    let magnitude = number.max(!number);
    let length = magnitude.ilog2() as usize / 8 + 1;
    out.push((if number < 0 { -120 } else { -112 } - length as i8) as u8);
    out.extend_from_slice(&magnitude.to_be_bytes()[8 - length..]);
}

/// 31 bits of seconds, then if need be the fraction's digits reversed and the other seconds.
pub fn write_timestamp(nanos: i128, out: &mut Vec<u8>) {
    let (seconds, fraction) = (nanos.div_euclid(NANOS_PER_SECOND) as i64, nanos.rem_euclid(NANOS_PER_SECOND) as i64);
    let tail: &[i64] = match (seconds >> 31, reverse_nanos(fraction)) {
        (0, 0) => &[],
        (0, reversed) => &[reversed],
        (high, reversed) => &[!reversed, high],
    };
    out.extend((seconds as u32 | u32::from(!tail.is_empty()) << 31).to_be_bytes());
    tail.iter().for_each(|&number| write_vlong(number, out));
}

/// The nine digits backwards, which makes a round fraction a small number.
pub fn reverse_nanos(nanos: i64) -> i64 {
    (0..9).fold(0, |sum, place| sum * 10 + nanos / 10i64.pow(place) % 10)
}
