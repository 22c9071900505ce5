//! `exp` and `ln` to the last digit. Java's nearly always give the closest double, and `libm`'s miss it even for
//! `exp(1)` and `ln(3)`.

use std::f64::consts::LN_2;

/// The first part has few enough bits to be multiplied exactly.
const LN_2_PARTS: [f64; 2] = [6.931_471_803_691_238e-1, 1.908_214_929_270_587_7e-10];
/// Within it, e^x is far from the ends of a double's range.
const MODERATE: std::ops::Range<f64> = -700.0..700.0;

pub fn exp(x: f64) -> f64 {
    if !MODERATE.contains(&x) {
        return libm::exp(x);
    }
    let (head, tail, twos) = exp_in_parts(x);
    libm::scalbn(head + tail, twos)
}

/// One step of Newton's method corrects `libm`'s answer.
pub fn ln(x: f64) -> f64 {
    let guess = libm::log(x);
    // Close to 1, the correction would be no more precise than the guess.
    if !MODERATE.contains(&guess) || guess.abs() < 1e-3 {
        return guess;
    }
    let (head, tail, twos) = exp_in_parts(guess);
    guess + (libm::scalbn(x, -twos) - head - tail) / (head + tail)
}

/// e^x as `(head + tail) * 2^twos`, where `head` is exact and `tail` is small.
fn exp_in_parts(x: f64) -> (f64, f64, i32) {
    const STEPS: f64 = (1 << 20) as f64;
    let twos = (x / LN_2).round();
    let reduced = x - twos * LN_2_PARTS[0];
    // With only 20 bits, `coarse` makes the first three terms of the series exact.
    let coarse = (reduced * STEPS).round() / STEPS;
    let fine = reduced - coarse - twos * LN_2_PARTS[1];
    let head = 1.0 + coarse + coarse * coarse / 2.0;
    let rest = coarse * coarse * coarse / 6.0 * (4..=16).rev().fold(1.0, |sum, n| 1.0 + sum * coarse / f64::from(n));
    (head, rest + (head + rest) * fine * (1.0 + fine / 2.0), twos as i32)
}
