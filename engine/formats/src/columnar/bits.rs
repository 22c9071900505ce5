//! Numbers packed to a few bits each. ORC puts the highest bit first, and Parquet the lowest.

/// Eight numbers take at most 64 bytes, and the last is read as a whole word.
const WINDOW: usize = 72;

/// Appends `count` numbers of `width` bits. What `bytes` lacks reads as zero, and more than enough is faster.
pub fn unpack<const HIGH_FIRST: bool>(bytes: &[u8], width: usize, count: usize, out: &mut Vec<i64>) {
    let start = out.len();
    // In wasm, filling memory is a call out of the module.
    if count <= 64 {
        super::lanes::repeat(0, count.next_multiple_of(8), out)
    } else {
        out.resize(start + count.next_multiple_of(8), 0)
    }
    let groups = out[start..].as_chunks_mut().0;
    match width {
        0 => {}
        1..=8 => unpack_groups::<HIGH_FIRST, 8>(bytes, width, groups),
        9..=16 => unpack_groups::<HIGH_FIRST, 4>(bytes, width, groups),
        17..=30 => unpack_groups::<HIGH_FIRST, 2>(bytes, width, groups),
        31..=57 | 64 => unpack_groups::<HIGH_FIRST, 1>(bytes, width, groups),
        // Such a number may touch nine bytes. Only Parquet's deltas have them.
        _ => {
            for (bit, number) in (0..).step_by(width).zip(groups.as_flattened_mut()) {
                let word = u128::from_le_bytes(padded(bytes, bit / 8));
                *number = (word >> (bit % 8)) as i64 & !(-1 << width);
            }
        }
    }
    out.truncate(start + count);
}

/// A group of eight numbers is `width` whole bytes. One load gives `PER_WORD` of them.
fn unpack_groups<const HIGH_FIRST: bool, const PER_WORD: usize>(bytes: &[u8], width: usize, groups: &mut [[i64; 8]]) {
    let mask = u64::MAX >> (64 - width);
    let mut last_window: [u8; WINDOW];
    for (at, group) in groups.iter_mut().enumerate() {
        let window = match bytes.get(at * width..at * width + WINDOW).and_then(<[u8]>::first_chunk) {
            Some(window) => window,
            None => {
                last_window = padded(bytes, at * width);
                &last_window
            }
        };
        for (at, numbers) in group.as_chunks_mut::<PER_WORD>().0.iter_mut().enumerate() {
            let bit = at * PER_WORD * width;
            let word = window[bit / 8 % 64..].first_chunk().copied().unwrap_or_default();
            let mut word =
                if HIGH_FIRST { u64::from_be_bytes(word) << (bit % 8) } else { u64::from_le_bytes(word) >> (bit % 8) };
            for number in numbers {
                if HIGH_FIRST {
                    word = word.rotate_left(width as u32);
                }
                *number = (word & mask) as i64;
                if !HIGH_FIRST {
                    word = word.wrapping_shr(width as u32);
                }
            }
        }
    }
}

/// The `N` bytes from `start` on, with zeros for those past the end.
#[cold]
pub fn padded<const N: usize>(bytes: &[u8], start: usize) -> [u8; N] {
    let (rest, mut window) = (bytes.get(start..).unwrap_or_default(), [0; N]);
    let length = rest.len().min(N);
    window[..length].copy_from_slice(&rest[..length]);
    window
}

/// Appends the numbers, and zeros to the end of the last byte. A width above 32 must be whole bytes.
pub fn pack<const HIGH_FIRST: bool>(numbers: impl ExactSizeIterator<Item = u64>, width: usize, out: &mut Vec<u8>) {
    let (start, length) = (out.len(), (numbers.len() * width).div_ceil(8));
    out.resize(start + length + 8, 0);
    let (room, mut at, mut waiting, mut bits) = (&mut out[start..], 0, 0u64, 0);
    for number in numbers {
        // Storing a whole word each time needs no branch.
        let word = if HIGH_FIRST {
            waiting = waiting.wrapping_shl(width as u32) & u64::from(width < 64).wrapping_neg() | number;
            waiting.wrapping_shl((64 - bits - width) as u32).to_be_bytes()
        } else {
            waiting |= number << bits;
            waiting.to_le_bytes()
        };
        room[at..at + 8].copy_from_slice(&word);
        bits += width;
        at += bits / 8;
        if !HIGH_FIRST {
            waiting = waiting.unbounded_shr((bits / 8 * 8) as u32);
        }
        bits %= 8;
    }
    out.truncate(start + length);
}

#[cfg(test)]
mod tests {
    fn round_trip<const HIGH_FIRST: bool>(width: usize) {
        for count in [0, 1, 7, 8, 9, 203] {
            let numbers =
                Vec::from_iter((1..=count).map(|n: u64| n.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - width)));
            let (mut packed, mut unpacked) = (Vec::new(), Vec::new());
            super::pack::<HIGH_FIRST>(numbers.iter().copied(), width, &mut packed);
            super::unpack::<HIGH_FIRST>(&packed, width, numbers.len(), &mut unpacked);
            assert!(unpacked.iter().map(|&number| number as u64).eq(numbers), "{count} of {width} bits");
        }
    }

    #[test]
    fn every_width_reads_back() {
        for width in (1..=32).chain([40, 48, 56, 64]) {
            round_trip::<true>(width);
            round_trip::<false>(width);
        }
    }
}
