//! `Double.toString`, `Float.toString` and their parsers, as in Java 8.

use num_bigint::BigUint;

/// Appends `Double.toString(value)`.
pub fn write_double(value: f64, out: &mut Vec<u8>) {
    write(value, || Digits::of_double(value), out);
}

/// Appends `Float.toString(value)`.
pub fn write_float(value: f32, out: &mut Vec<u8>) {
    write(value.into(), || Digits::of_float(value), out);
}

pub fn double_to_string(value: f64) -> String {
    let mut out = Vec::new();
    write_double(value, &mut out);
    out.into_iter().map(char::from).collect()
}

pub fn float_to_string(value: f32) -> String {
    let mut out = Vec::new();
    write_float(value, &mut out);
    out.into_iter().map(char::from).collect()
}

fn write(value: f64, digits: impl FnOnce() -> Digits, out: &mut Vec<u8>) {
    if value.is_nan() {
        return out.extend_from_slice(b"NaN");
    }
    if value.is_sign_negative() {
        out.push(b'-');
    }
    if value.is_infinite() {
        return out.extend_from_slice(b"Infinity");
    }
    let Digits { significand, exponent } = digits();
    let mut buffer = itoa::Buffer::new();
    let text = buffer.format(significand).as_bytes();
    let point = text.len() as i32 + exponent;
    let mut write_parts = |whole: &[u8], zeros: i32, fraction: &[u8]| {
        out.extend_from_slice(whole);
        out.resize(out.len() + zeros.max(0) as usize, b'0');
        out.push(b'.');
        out.resize(out.len() + (-zeros).max(0) as usize, b'0');
        out.extend_from_slice(if fraction.is_empty() { b"0" } else { fraction });
    };
    match point {
        -2..=0 => write_parts(b"0", point, text),
        1..=7 => {
            let (whole, fraction) = text.split_at(text.len().min(point as usize));
            write_parts(whole, exponent.max(0), fraction);
        }
        _ => {
            write_parts(&text[..1], 0, &text[1..]);
            out.push(b'E');
            out.extend_from_slice(itoa::Buffer::new().format(point - 1).as_bytes());
        }
    }
}

/// The magnitude that Java prints for a finite number: `significand * 10^exponent`, with no trailing zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digits {
    pub significand: u64,
    pub exponent: i32,
}

impl Digits {
    pub fn of_double(value: f64) -> Self {
        let (biased, fraction) = ((value.to_bits() >> 52) as i32 & 0x7ff, value.to_bits() & ((1 << 52) - 1));
        Self::unusual(fraction | u64::from(biased > 0) << 52, biased.max(1) - 1075, 53)
            .unwrap_or_else(|| Self::read(zmij::Buffer::new().format_finite(value.abs())))
    }

    pub fn of_float(value: f32) -> Self {
        let (biased, fraction) = ((value.to_bits() >> 23) as i32 & 0xff, u64::from(value.to_bits() & ((1 << 23) - 1)));
        Self::unusual(fraction | u64::from(biased > 0) << 23, biased.max(1) - 150, 24)
            .unwrap_or_else(|| Self::read(zmij::Buffer::new().format_finite(value.abs())))
    }

    fn trimmed(mut significand: u64, mut exponent: i32) -> Self {
        while significand != 0 && significand.is_multiple_of(10) {
            significand /= 10;
            exponent += 1;
        }
        Self { significand, exponent }
    }

    fn read(shortest: &str) -> Self {
        let (number, power) = shortest.split_once('e').unwrap_or((shortest, "0"));
        let places = number.find('.').map_or(0, |point| number.len() - point - 1);
        let significand = number.bytes().filter(u8::is_ascii_digit).fold(0, |sum, c| sum * 10 + u64::from(c - b'0'));
        Self::trimmed(significand, power.parse().unwrap_or(0) - places as i32)
    }

    /// The digits of `mantissa * 2^power` in the cases where Java 8's may not be the shortest.
    fn unusual(mantissa: u64, power: i32, width: i32) -> Option<Self> {
        if mantissa == 0 {
            return Some(Self { significand: 0, exponent: 0 });
        }
        let bits = mantissa.ilog2() as i32 + 1;
        let magnitude = bits + power;
        if magnitude > 63 || bits < width || (mantissa.is_power_of_two() && magnitude < -8) {
            return Some(Self::generated(mantissa, power));
        }
        // A whole number that fits a long is printed in full, less the digits below a quarter of its spacing.
        (power >= 0).then(|| {
            let dropped = ((1u64 << power) / 4).max(1).ilog10();
            let unit = 10u64.pow(dropped);
            Self::trimmed(((mantissa << power) + unit / 2) / unit, dropped as i32)
        })
    }

    /// At least two digits, then more until the rest is within half the gap to the nearer neighbouring number.
    fn generated(mantissa: u64, power: i32) -> Self {
        let scaled = |number: u64, twos: i32, tens: i32| {
            (BigUint::from(number) << twos.max(0) as u32) * BigUint::from(10u8).pow(tens.max(0) as u32)
        };
        let mut exponent = ((mantissa as f64).log10() + f64::from(power) * std::f64::consts::LOG10_2).floor() as i32;
        let unit = scaled(4, -power, exponent);
        let mut rest = scaled(mantissa * 4, power, -exponent);
        let mut margin = scaled(if mantissa.is_power_of_two() { 1 } else { 2 }, power, -exponent);
        let mut significand = 0;
        loop {
            while rest >= unit {
                rest -= &unit;
                significand += 1;
            }
            let (low, high) = (rest < margin, &rest + &margin > unit);
            if significand >= 10 && (low || high) {
                let up = high && (!low || &rest * 2u8 + significand % 2 > unit);
                return Self::trimmed(significand + u64::from(up), exponent);
            }
            (rest, margin, significand, exponent) = (rest * 10u8, margin * 10u8, significand * 10, exponent - 1);
        }
    }
}

/// `Double.parseDouble`.
pub fn parse_double(text: &[u8]) -> Option<f64> {
    parse(text, |number| number.parse().ok())
}

/// `Float.parseFloat`.
pub fn parse_float(text: &[u8]) -> Option<f32> {
    parse(text, |number| number.parse::<f32>().ok().map(f64::from)).map(|value| value as f32)
}

fn parse(text: &[u8], decimal: fn(&str) -> Option<f64>) -> Option<f64> {
    let text = str::from_utf8(text).ok()?.trim_matches(|c| c <= ' ');
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let number = unsigned.strip_suffix(['d', 'D', 'f', 'F']).unwrap_or(unsigned);
    let magnitude = match unsigned.as_bytes() {
        b"NaN" => return Some(f64::NAN),
        b"Infinity" => f64::INFINITY,
        [b'0', b'x' | b'X', ..] => parse_hexadecimal(&number[2..])?,
        [b'0'..=b'9' | b'.', ..] => decimal(number)?,
        _ => return None,
    };
    Some(if text.starts_with('-') { -magnitude } else { magnitude })
}

fn parse_hexadecimal(text: &str) -> Option<f64> {
    let (number, power) = text.split_once(['p', 'P'])?;
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let mut digits = whole.chars().chain(fraction.chars()).peekable();
    digits.peek()?;
    let mantissa = digits.try_fold(0.0, |sum, c| Some(sum * 16.0 + f64::from(c.to_digit(16)?)))?;
    let power = f64::from(power.parse::<i32>().ok()?) - 4.0 * fraction.len() as f64;
    Some(if mantissa == 0.0 { 0.0 } else { mantissa * (power / 2.0).floor().exp2() * (power / 2.0).ceil().exp2() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_print_as_in_java_8() {
        let doubles = [
            "0.0",
            "-0.0",
            "1.0",
            "100.0",
            "0.001",
            "9.9E-4",
            "1234567.5",
            "1.0E7",
            "1.9999999999999998E23",
            "4.9E-324",
            "1.7976931348623157E308",
            "9.223372036854776E18",
            "-Infinity",
            "NaN",
        ];
        for text in doubles {
            assert_eq!(double_to_string(parse_double(text.as_bytes()).unwrap()), text);
        }
        for text in ["0.1", "1.07374182E9", "2.14748365E9", "3.4028235E38", "1.4E-45"] {
            assert_eq!(float_to_string(parse_float(text.as_bytes()).unwrap()), text);
        }
    }

    #[test]
    fn only_javas_spellings_are_numbers() {
        assert_eq!([" 1.5d ", "0x1.8p0", "+.15e1"].map(|text| parse_double(text.as_bytes())), [Some(1.5); 3]);
        assert_eq!(["", "inf", "nan", "--1", "1e", ".", "0x"].map(|text| parse_double(text.as_bytes())), [None; 7]);
    }
}
