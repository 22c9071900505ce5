//! `java.text.DecimalFormat` with English symbols, for patterns such as `#,##0.00`.

use std::cmp::Ordering;

use skep_error::{Error, Result};

use crate::figures::Figures;

#[derive(Clone, Debug, Default)]
pub struct DecimalFormat {
    /// The text before and after a positive number, then a negative one.
    affixes: [(String, String); 2],
    least_whole: i32,
    most_whole: i32,
    least_fraction: i32,
    most_fraction: i32,
    group: i32,
    always_point: bool,
    /// Zero unless the pattern is scientific.
    exponent_digits: usize,
    /// 2 for per cent and 3 for per mille.
    shift: i32,
}

impl DecimalFormat {
    /// Thousands separators and a fixed number of places.
    pub fn with_places(places: i32) -> Self {
        let affixes = [Default::default(), ("-".into(), String::new())];
        Self { affixes, least_whole: 1, least_fraction: places, most_fraction: places, group: 3, ..Self::default() }
    }

    pub fn new(pattern: &str) -> Result<Self> {
        let illegal = |what: &str| Error::exception("IllegalArgumentException", format!("{what} \"{pattern}\""));
        let (mut format, mut rest) = (Self::default(), pattern);
        let (prefix, number, suffix) = format.read_subpattern(&mut rest);
        format.read_number(&number).map_err(illegal)?;
        let negative = format.read_subpattern(&mut rest);
        if !rest.is_empty() {
            return Err(illegal("Unquoted special character ';' in pattern"));
        }
        let differs = !negative.1.is_empty() && (&negative.0, &negative.2) != (&prefix, &suffix);
        let negative = if differs { (negative.0, negative.2) } else { (format!("-{prefix}"), suffix.clone()) };
        Ok(Self { affixes: [(prefix, suffix), negative], ..format })
    }

    /// The prefix, the number's symbols and the suffix, up to a semicolon.
    fn read_subpattern(&mut self, rest: &mut &str) -> (String, String, String) {
        let (mut prefix, mut number, mut suffix) = (String::new(), String::new(), String::new());
        let (mut chars, mut quoted) = (rest.chars(), false);
        while let Some(c) = chars.next() {
            let affix = if number.is_empty() { &mut prefix } else { &mut suffix };
            match c {
                '\'' if chars.as_str().starts_with('\'') => affix.extend(chars.next()),
                '\'' => quoted = !quoted,
                _ if quoted => affix.push(c),
                ';' => break,
                'E' if !number.is_empty() && affix.is_empty() => number.push(c),
                '#' | '0' | ',' | '.' => number.push(c),
                '%' | '‰' => {
                    self.shift = if c == '%' { 2 } else { 3 };
                    affix.push(c);
                }
                _ => affix.push(c),
            }
        }
        *rest = chars.as_str();
        (prefix, number, suffix)
    }

    fn read_number(&mut self, symbols: &str) -> Result<(), &'static str> {
        let (mantissa, exponent) = symbols.split_once('E').map_or((symbols, None), |(a, b)| (a, Some(b)));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let count = |text: &str, symbol: char| text.matches(symbol).count() as i32;
        if fraction.contains('.') {
            return Err("Multiple decimal separators in pattern");
        }
        if mantissa.replace([',', '.'], "").trim_matches('#').contains('#') {
            return Err("Unexpected '0' in pattern");
        }
        if exponent.is_some_and(|zeros| zeros.is_empty() || zeros.contains(|c| c != '0')) {
            return Err("Malformed exponential pattern");
        }
        if whole.replace(',', "").contains("0#")
            || whole.ends_with(',')
            || fraction.contains(',')
            || fraction.contains("#0")
        {
            return Err("Malformed pattern");
        }
        (self.least_whole, self.least_fraction) = (count(whole, '0'), count(fraction, '0'));
        (self.most_whole, self.most_fraction) = (self.least_whole + count(whole, '#'), fraction.len() as i32);
        // With no zero anywhere, the digit next to the point counts as one.
        if !mantissa.contains('0') && mantissa.contains('.') {
            if self.most_whole > 0 { self.least_whole = 1 } else { self.least_fraction = self.most_fraction.min(1) }
        }
        self.group = whole.rsplit_once(',').map_or(0, |(_, last)| last.len() as i32);
        self.always_point = mantissa.starts_with('.') || mantissa.ends_with('.');
        self.exponent_digits = exponent.map_or(0, str::len);
        Ok(())
    }

    pub fn format_double(&self, value: f64, out: &mut String) {
        let value = value * f64::from(10i32.pow(self.shift as u32));
        if value.is_nan() {
            return out.push(char::REPLACEMENT_CHARACTER);
        }
        let figures = value.is_finite().then(|| Figures::of_double(value));
        self.write(value.is_sign_negative(), figures, out, &|| {
            // The printed digits end in a 5. The binary value's own digits tell on which side of it the value lies.
            let exact = format!("{:.40e}", value.abs()).replace('.', "");
            let printed = (0..=40).map(|index| Figures::of_double(value).digit(index));
            exact.chars().take(41).cmp(printed)
        });
    }

    /// Formats `unscaled / 10^scale`.
    pub fn format_decimal(&self, unscaled: i128, scale: i32, out: &mut String) {
        self.write(unscaled < 0, Some(Figures::of_decimal(unscaled, scale - self.shift)), out, &|| Ordering::Equal);
    }

    fn write(&self, negative: bool, figures: Option<Figures>, out: &mut String, tie: &dyn Fn() -> Ordering) {
        let (prefix, suffix) = &self.affixes[usize::from(negative)];
        out.push_str(prefix);
        match figures {
            None => out.push('∞'),
            Some(figures) if self.exponent_digits > 0 => {
                self.write_scientific(figures.rounded(self.most_whole + self.most_fraction, tie), out);
            }
            Some(figures) => {
                let figures = figures.rounded(figures.point + self.most_fraction, tie);
                let places = (figures.count() - figures.point).max(self.least_fraction);
                let whole = figures.point.max(self.least_whole).max((places == 0).into());
                self.write_digits(figures, whole, self.group, places, out);
            }
        }
        out.push_str(suffix);
    }

    fn write_scientific(&self, mut figures: Figures, out: &mut String) {
        // With optional digits before the point, the exponent is a multiple of their number.
        let engineering = self.most_whole > 1 && self.most_whole > self.least_whole;
        let least_whole = if engineering { 1 } else { self.least_whole };
        let whole = match figures.count() {
            1.. if engineering => (figures.point - 1).rem_euclid(self.most_whole) + 1,
            _ => least_whole,
        };
        let exponent = if figures.count() == 0 { 0 } else { figures.point - whole };
        figures.point = whole;
        let places = figures.count().max(self.least_whole + self.least_fraction) - whole;
        self.write_digits(figures, whole, 0, places.max(0), out);
        let sign = if exponent < 0 { "-" } else { "" };
        let digits = exponent.abs().to_string();
        out.extend(["E", sign, &"0".repeat(self.exponent_digits.saturating_sub(digits.len())), &digits]);
    }

    fn write_digits(&self, figures: Figures, whole: i32, group: i32, places: i32, out: &mut String) {
        figures.write_whole(whole, group, out);
        if places > 0 || self.always_point {
            out.push('.');
        }
        figures.write_fraction(places, out);
    }
}
