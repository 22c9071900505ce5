//! The decimal digits of a number, and the rounding that Java's number formats do on them.

use std::cmp::Ordering;

use crate::float::Digits;

/// The magnitude `0.DIGITS * 10^point`. Zero has no digits, and other numbers no trailing zeros.
#[derive(Clone, Copy, Debug)]
pub struct Figures {
    digits: u128,
    pub point: i32,
}

impl Figures {
    /// The magnitude of `unscaled / 10^scale`.
    pub fn of_decimal(unscaled: i128, scale: i32) -> Self {
        let mut figures = Self { digits: unscaled.unsigned_abs(), point: 0 };
        figures.point = figures.count() - scale;
        figures.trimmed()
    }

    /// The digits that `Double.toString` gives for a finite number.
    pub fn of_double(value: f64) -> Self {
        let Digits { significand, exponent } = Digits::of_double(value);
        Self::of_decimal(significand.into(), -exponent)
    }

    fn trimmed(mut self) -> Self {
        if self.digits == 0 {
            self.point = 0;
        }
        while self.digits != 0 && self.digits.is_multiple_of(10) {
            self.digits /= 10;
        }
        self
    }

    pub fn count(self) -> i32 {
        self.digits.checked_ilog10().map_or(0, |log| log as i32 + 1)
    }

    /// The digit at `index`, where 0 is the first significant one.
    pub fn digit(self, index: i32) -> char {
        let count = self.count();
        let digit =
            if (0..count).contains(&index) { self.digits / 10u128.pow((count - 1 - index) as u32) % 10 } else { 0 };
        char::from(b'0' + digit as u8)
    }

    /// Rounds to `kept` significant digits. At exactly a half, `tie` says whether the true value is above it; if it
    /// is equal, the last digit is made even.
    pub fn rounded(self, kept: i32, tie: impl FnOnce() -> Ordering) -> Self {
        let Ok(dropped @ 1..) = u32::try_from(self.count().saturating_sub(kept)) else { return self };
        let Some(unit) = 10u128.checked_pow(dropped) else { return Self { digits: 0, point: 0 } };
        let (whole, rest) = (self.digits / unit, self.digits % unit);
        let odd = if whole % 2 == 1 { Ordering::Greater } else { Ordering::Less };
        let up = rest.cmp(&(unit / 2)).then_with(tie).then(odd).is_gt();
        Self::of_decimal((whole + u128::from(up)) as i128, kept - self.point)
    }

    pub fn rounded_half_up(self, kept: i32) -> Self {
        self.rounded(kept, || Ordering::Greater)
    }

    pub fn truncated(self, kept: i32) -> Self {
        let Ok(dropped @ 1..) = u32::try_from(self.count().saturating_sub(kept)) else { return self };
        let whole = 10u128.checked_pow(dropped).map_or(0, |unit| self.digits / unit);
        Self::of_decimal(whole as i128, kept - self.point)
    }

    /// The magnitude times `10^scale`, which must leave no fraction.
    pub fn to_unscaled(self, scale: i32) -> Option<i128> {
        let zeros = if self.digits == 0 { 0 } else { (self.point - self.count() + scale).try_into().ok()? };
        self.digits.checked_mul(10u128.checked_pow(zeros)?)?.try_into().ok()
    }

    /// The nearest double.
    pub fn to_double(self) -> f64 {
        const EXACT_POWERS: u32 = 22;
        let exponent = self.point - self.count();
        // Both operands are exact, so the one operation rounds correctly.
        if self.digits < 1 << 53 && exponent.unsigned_abs() <= EXACT_POWERS {
            let power = 10u128.pow(exponent.unsigned_abs()) as f64;
            return if exponent < 0 { self.digits as f64 / power } else { self.digits as f64 * power };
        }
        format!("{}e{exponent}", self.digits).parse().unwrap_or(f64::NAN)
    }

    /// Appends the last `count` digits before the point, with a comma between groups of `group` digits unless it is 0.
    pub fn write_whole(self, count: i32, group: i32, out: &mut String) {
        for place in (0..count).rev() {
            out.push(self.digit(self.point - 1 - place));
            if group > 0 && place > 0 && place % group == 0 {
                out.push(',');
            }
        }
    }

    /// Appends the first `count` digits after the point.
    pub fn write_fraction(self, count: i32, out: &mut String) {
        out.extend((0..count).map(|place| self.digit(self.point + place)));
    }
}
