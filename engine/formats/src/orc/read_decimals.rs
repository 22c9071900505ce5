//! Decimals: a stream of unscaled values as variable-length integers, and one of their scales.

use skep_types::lanes::{self, shift_down};
use skep_types::{Column, cast, decimal};
use wide::{i64x2, u8x16};

use super::read_runs::Runs;
use crate::columnar::bits::padded;
use crate::columnar::input::Input;
use crate::columnar::{Damage, decimals_within};

pub fn read(unscaled: &mut Input, scales: &mut Runs, count: usize, precision: u8, scale: u8) -> Result<Column, Damage> {
    // Empty if they are all the type's own.
    let scales = if scales.skip_repeats(scale, count) { Vec::new() } else { scales.take(count)? };
    if let Some((mut values, length)) = short_varints(unscaled.rest(), count)
        && rescale(&mut values, &scales, scale).is_some()
    {
        unscaled.take(length)?;
        return Ok(decimals_within(values, precision));
    }
    let values: Vec<i128> = (0..count).map(|_| unscaled.signed_varint()).collect::<Result<_, _>>()?;
    let rescaled = |(row, value): (usize, i128)| {
        let zeros = scales.get(row).map_or(0, |&stored| i32::from(scale) - i32::from(stored as i16));
        decimal::within(decimal::shift(value, zeros)?, precision)
    };
    Ok(cast::decimal_column(values.into_iter().enumerate().map(rescaled)))
}

/// Hive drops the zeros at the end of each value. `None` if putting them back takes more than a multiplication.
fn rescale(values: &mut [i64], scales: &[i64], scale: u8) -> Option<()> {
    if lanes::any_bits(scales, |stored| stored ^ i64x2::splat(scale.into())) != 0 {
        for (value, &stored) in values.iter_mut().zip(scales) {
            let zeros = u8::try_from(i64::from(scale).wrapping_sub(stored)).ok().filter(|&zeros| zeros <= 18)?;
            if value.unsigned_abs() >= decimal::pow10(18 - zeros) as u64 {
                return None;
            }
            *value *= decimal::pow10(zeros) as i64;
        }
    }
    Some(())
}

/// The next `count` numbers and how many bytes they take, if none takes more than eight.
///
/// Where each ends is found for 64 bytes at once, so that no number waits for the one before it.
fn short_varints(bytes: &[u8], count: usize) -> Option<(Vec<i64>, usize)> {
    const WINDOW: usize = 64;
    let (mut words, mut filled, mut position) = (vec![0; count.min(bytes.len()) + WINDOW], 0, 0);
    let mut last_window: [u8; WINDOW + 8];
    let mut extra_bytes = 0;
    while filled < count {
        let window = match bytes.get(position..).filter(|rest| !rest.is_empty())?.first_chunk() {
            Some(window) => window,
            None => {
                last_window = padded(bytes, position);
                &last_window
            }
        };
        let lanes = window.as_chunks::<16>().0.iter().rev();
        let mut ends = !lanes.fold(0, |bits, &lane| bits << 16 | u64::from(u8x16::from_array(lane).to_bitmask()));
        let found = (ends.count_ones() as usize).min(count - filled);
        let room = words.get_mut(filled..filled + found).filter(|_| found > 0)?;
        let mut start = 0;
        if ends == u64::MAX
            && let Some(room) = room.first_chunk_mut::<WINDOW>()
        {
            for (words, bytes) in room.as_chunks_mut::<8>().0.iter_mut().zip(window.as_chunks::<8>().0) {
                *words = bytes.map(i64::from);
            }
            start = found;
        } else {
            for word in room {
                let end = ends.trailing_zeros() as usize;
                let all = u64::from_le_bytes(*window[start % WINDOW..].first_chunk()?);
                let last_bits = !all & 0x8080_8080_8080_8080;
                *word = (all & (last_bits ^ last_bits.wrapping_sub(1))) as i64;
                extra_bytes |= end - start;
                (start, ends) = (end + 1, ends & (ends - 1));
            }
        }
        (filled, position) = (filled + found, position + start);
    }
    words.truncate(count);
    if extra_bytes == 0 {
        lanes::map(&mut words, lanes::unzigzag);
    } else {
        lanes::map(&mut words, |pair| lanes::unzigzag(without_marks(pair)));
    }
    (extra_bytes < 8 && position <= bytes.len()).then_some((words, position))
}

/// Joins the low seven bits of each byte.
#[inline(always)]
fn without_marks(words: i64x2) -> i64x2 {
    let join = |words: i64x2, low: i64, high: i64, gap: u32| {
        words & i64x2::splat(low) | shift_down(words & i64x2::splat(high), gap)
    };
    let twos = join(words, 0x007f_007f_007f_007f, 0x7f00_7f00_7f00_7f00, 1);
    let fours = join(twos, 0x0000_3fff_0000_3fff, 0x3fff_0000_3fff_0000, 2);
    join(fours, 0x0fff_ffff, 0x0fff_ffff_0000_0000, 4)
}
