//! Passes over a batch of integers, two at a time. Link-time optimisation for size leaves no loop vectorised in wasm.

use wide::i64x2;

#[inline(always)]
pub fn map(values: &mut [i64], change: impl Fn(i64x2) -> i64x2) {
    let (eights, rest) = values.as_chunks_mut::<8>();
    for eight in eights {
        for pair in eight.as_chunks_mut::<2>().0 {
            *pair = change(i64x2::from_array(*pair)).to_array();
        }
    }
    rest.iter_mut().for_each(|value| *value = change(i64x2::splat(*value)).to_array()[0]);
}

/// The bits that `bits_of` sets for any of the values.
#[inline(always)]
pub fn any_bits(values: &[i64], bits_of: impl Fn(i64x2) -> i64x2) -> i64 {
    let ((eights, rest), mut bits) = (values.as_chunks::<8>(), i64x2::splat(0));
    for eight in eights {
        for pair in eight.as_chunks::<2>().0 {
            bits |= bits_of(i64x2::from_array(*pair));
        }
    }
    let [low, high] = rest.iter().fold(bits, |bits, &value| bits | bits_of(i64x2::splat(value))).to_array();
    low | high
}

/// Shifts zeros in, where `>>` would copy the sign.
#[inline(always)]
pub fn shift_down(pair: i64x2, bits: u32) -> i64x2 {
    (pair.cast_unsigned() >> bits).cast_signed()
}

/// Undoes the zigzag, by which the lowest bit is the sign.
#[inline(always)]
pub fn unzigzag(pair: i64x2) -> i64x2 {
    shift_down(pair, 1) ^ (i64x2::splat(0) - (pair & i64x2::splat(1)))
}

/// Keeps the low bits that an integer type has, as a Java cast does.
pub fn wrap(values: &mut [i64], unused_bits: u32) {
    if unused_bits > 0 {
        let (mask, sign) = (i64x2::splat((u64::MAX >> unused_bits) as i64), i64x2::splat(1 << (63 - unused_bits)));
        map(values, |pair| ((pair & mask) ^ sign) - sign);
    }
}

/// No value is further from zero than one more than this.
pub fn magnitude(values: &[i64]) -> u64 {
    any_bits(values, |pair| pair ^ (i64x2::splat(0) - shift_down(pair, 63))) as u64
}

/// The least and the greatest. They are the wrong way round if there are no values.
#[inline(always)]
pub fn ends(values: impl Iterator<Item = i64>) -> (i64, i64) {
    values.fold((i64::MAX, i64::MIN), |(least, most), value| (least.min(value), most.max(value)))
}

/// Appends `value` so many times.
#[inline]
pub fn repeat(value: i64, count: usize, out: &mut Vec<i64>) {
    let end = out.len() + count;
    (0..count.div_ceil(8)).for_each(|_| out.extend_from_slice(&[value; 8]));
    out.truncate(end);
}

/// As `map` and `collect`, eight at a time.
#[inline(always)]
pub fn collect<From: Copy, To>(items: &[From], mut convert: impl FnMut(From) -> To) -> Vec<To> {
    let (eights, rest) = items.as_chunks::<8>();
    let mut all = Vec::with_capacity(eights.len() + 1);
    all.extend(eights.iter().map(|&[a, b, c, d, e, f, g, h]| {
        [convert(a), convert(b), convert(c), convert(d), convert(e), convert(f), convert(g), convert(h)]
    }));
    let mut all = all.into_flattened();
    all.extend(rest.iter().map(|&item| convert(item)));
    all
}
