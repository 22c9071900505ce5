//! `String.format`, for the values that Hive passes to it.

use skep_error::{Error, Result, text};

use crate::DateFormat;
use crate::figures::Figures;

/// The largest width or precision.
const MAX_WIDTH: usize = 1 << 20;

/// A Java object: how it formats, its class's name, its `toString` and its `hashCode`.
pub struct Argument {
    pub kind: Kind,
    pub class: &'static str,
    pub text: String,
    pub hash: i32,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Null,
    Boolean(bool),
    Integer { value: i64, bits: u32 },
    Floating(f64),
    Other,
}

struct Specifier<'a> {
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
    conversion: char,
    /// The letter after `%t`.
    time_field: Option<char>,
}

pub fn format(template: &str, arguments: &[Argument], write: &mut dyn FnMut(&str) -> Result<()>) -> Result<()> {
    let (mut rest, mut next, mut previous) = (template, 0, None);
    while let Some((fixed, after)) = rest.split_once('%') {
        write(fixed)?;
        rest = after;
        let (position, specifier) = Specifier::read(&mut rest)?;
        let body = match specifier.conversion {
            '%' => "%".into(),
            'n' => "\n".into(),
            _ => {
                if !specifier.has('<') {
                    next += usize::from(position.is_none());
                    previous = arguments.get(position.unwrap_or(next).wrapping_sub(1));
                }
                let missing = || format!("Format specifier '%{}'", &after[..after.len() - rest.len()]);
                specifier
                    .convert(previous.ok_or_else(|| Error::exception("MissingFormatArgumentException", missing()))?)?
            }
        };
        let body = if specifier.conversion.is_ascii_uppercase() { body.to_uppercase() } else { body };
        let padding = " ".repeat(specifier.width.saturating_sub(body.encode_utf16().count()));
        write(&if specifier.has('-') { body + &padding } else { padding + &body })?;
    }
    write(rest)
}

fn take_while<'a>(rest: &mut &'a str, allowed: &str) -> &'a str {
    let (taken, after) = rest.split_at(rest.find(|c| !allowed.contains(c)).unwrap_or(rest.len()));
    *rest = after;
    taken
}

fn take_number(rest: &mut &str) -> Result<Option<usize>> {
    match take_while(rest, "0123456789") {
        "" => Ok(None),
        digits => match digits.parse() {
            Ok(number @ ..=MAX_WIDTH) => Ok(Some(number)),
            _ => Err(Error::unsupported(format!("a width or precision above {MAX_WIDTH}"))),
        },
    }
}

fn unknown(conversion: &str) -> Error {
    Error::exception("UnknownFormatConversionException", format!("Conversion = '{conversion}'"))
        .with_hint(text!("Write %% for a per cent sign.", "百分号本身要写成 %%。"))
}

impl<'a> Specifier<'a> {
    /// Reads what follows a `%`. The number is the argument's position, if one is given.
    fn read(rest: &mut &'a str) -> Result<(Option<usize>, Self)> {
        let start = *rest;
        let malformed = || unknown(&start.chars().next().unwrap_or('%').to_string());
        let position = take_number(rest)?.filter(|_| rest.starts_with('$'));
        *rest = if position.is_some() { &rest[1..] } else { start };
        let flags = take_while(rest, "-#+ 0,(<");
        let width = take_number(rest)?;
        let precision = match take_while(rest, ".") {
            "" => None,
            "." => Some(take_number(rest)?.ok_or_else(malformed)?),
            _ => return Err(malformed()),
        };
        let mut chars = rest.chars();
        let conversion = chars.next().filter(|c| c.is_ascii_alphabetic() || *c == '%').ok_or_else(malformed)?;
        let time_field = if matches!(conversion, 't' | 'T') { Some(chars.next().ok_or_else(malformed)?) } else { None };
        *rest = chars.as_str();
        if !"bBhHsScCdoxXeEfgGaAtT%n".contains(conversion) {
            return Err(unknown(&conversion.to_string()));
        }
        if width.is_none() && flags.contains(['-', '0']) {
            let written = &start[..start.len() - rest.len()];
            return Err(Error::exception("MissingFormatWidthException", format!("%{written}")));
        }
        if let Some(precision) = precision.filter(|_| "cCdoxXtT%n".contains(conversion)) {
            return Err(Error::exception("IllegalFormatPrecisionException", precision.to_string()));
        }
        let allowed = match conversion.to_ascii_lowercase() {
            'd' => "-<+ 0,(",
            'o' | 'x' => "-<#0",
            'e' | 'f' | 'g' | 'a' => flags,
            _ => "-<",
        };
        if let Some(flag) = flags.chars().find(|&flag| !allowed.contains(flag)) {
            let message = format!("Conversion = {conversion}, Flags = {flag}");
            return Err(Error::exception("FormatFlagsConversionMismatchException", message));
        }
        Ok((position, Self { flags, width: width.unwrap_or(0), precision, conversion, time_field }))
    }

    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn convert(&self, argument: &Argument) -> Result<String> {
        let cut = |text: &str| text.chars().take(self.precision.unwrap_or(usize::MAX)).collect();
        let conversion = self.conversion.to_ascii_lowercase();
        Ok(match (conversion, argument.kind) {
            ('b', Kind::Null | Kind::Boolean(false)) => cut("false"),
            ('b', _) => cut("true"),
            (_, Kind::Null) => cut("null"),
            ('s', _) => cut(&argument.text),
            ('h', _) => cut(&format!("{:x}", argument.hash)),
            ('c', Kind::Integer { value, bits: ..=32 }) => {
                let illegal =
                    || Error::exception("IllegalFormatCodePointException", format!("Code point = {value:#x}"));
                char::from_u32(value as u32).ok_or_else(illegal)?.into()
            }
            ('d', Kind::Integer { value, .. }) => {
                self.signed(value < 0, "", &self.fixed(Figures::of_decimal(value.into(), 0), 0))
            }
            ('o' | 'x', Kind::Integer { value, bits }) => {
                let value = value as u64 & u64::MAX >> (64 - bits);
                let (mark, digits) =
                    if conversion == 'o' { ("0", format!("{value:o}")) } else { ("0x", format!("{value:x}")) };
                self.signed(false, if self.has('#') { mark } else { "" }, &digits)
            }
            ('e' | 'f' | 'g' | 'a', Kind::Floating(value)) => self.floating(conversion, value),
            ('t', Kind::Integer { value, bits: 64 }) => self.time(value)?,
            _ => {
                let message = format!("{} != {}", self.time_field.unwrap_or(conversion), argument.class);
                return Err(Error::exception("IllegalFormatConversionException", message).with_hint(text!(
                    "%d needs an integer and %f a fraction; %s takes anything. CAST the argument.",
                    "%d 需要整数，%f 需要小数，%s 可用于任何类型。请用 CAST 转换参数。"
                )));
            }
        })
    }

    /// Adds the sign, and zeros up to the width.
    fn signed(&self, negative: bool, mark: &str, digits: &str) -> String {
        let (before, after) = match negative {
            true if self.has('(') => ("(", ")"),
            true => ("-", ""),
            false if self.has('+') => ("+", ""),
            false if self.has(' ') => (" ", ""),
            false => ("", ""),
        };
        let length = before.len() + mark.len() + digits.len() + after.len();
        let zeros = if self.has('0') && !digits.is_empty() { self.width.saturating_sub(length) } else { 0 };
        [before, mark, &"0".repeat(zeros), digits, after].concat()
    }

    fn fixed(&self, figures: Figures, places: i32) -> String {
        let (figures, mut out) = (figures.rounded_half_up(figures.point + places), String::new());
        figures.write_whole(figures.point.max(1), if self.has(',') { 3 } else { 0 }, &mut out);
        if places > 0 || self.has('#') {
            out.push('.');
        }
        figures.write_fraction(places, &mut out);
        out
    }

    fn scientific(&self, figures: Figures, places: i32) -> String {
        let mut figures = figures.rounded_half_up(places + 1);
        let exponent = if figures.count() == 0 { 0 } else { figures.point - 1 };
        figures.point -= exponent;
        format!("{}e{exponent:+03}", self.fixed(figures, places))
    }

    fn floating(&self, conversion: char, value: f64) -> String {
        if value.is_nan() {
            return "NaN".into();
        }
        if value.is_infinite() {
            return self.signed(value < 0.0, "Infinity", "");
        }
        let (figures, precision) = (Figures::of_double(value), self.precision.unwrap_or(6) as i32);
        let (mark, digits) = match conversion {
            'f' => ("", self.fixed(figures, precision)),
            'e' => ("", self.scientific(figures, precision)),
            'g' => {
                let precision = precision.max(1);
                let point = if value == 0.0 { 1 } else { figures.rounded_half_up(precision).point };
                let plain = (-3..=precision).contains(&point);
                (
                    "",
                    if plain {
                        self.fixed(figures, precision - point)
                    } else {
                        self.scientific(figures, precision - 1)
                    },
                )
            }
            _ => ("0x", hexadecimal(value.abs())),
        };
        self.signed(value.is_sign_negative(), mark, &digits)
    }

    fn time(&self, millis: i64) -> Result<String> {
        let field = self.time_field.unwrap_or_default();
        let pattern = match field {
            's' => return Ok((millis / 1000).to_string()),
            'Q' => return Ok(millis.to_string()),
            'H' => "HH",
            'I' => "hh",
            'k' => "H",
            'l' => "h",
            'M' => "mm",
            'S' => "ss",
            'L' => "SSS",
            'B' => "MMMM",
            'b' | 'h' => "MMM",
            'A' => "EEEE",
            'a' => "EEE",
            'Y' => "yyyy",
            'y' => "yy",
            'j' => "DDD",
            'm' => "MM",
            'd' => "dd",
            'e' => "d",
            'R' => "HH:mm",
            'T' => "HH:mm:ss",
            'r' => "hh:mm:ss a",
            'D' => "MM/dd/yy",
            'F' => "yyyy-MM-dd",
            'c' => "EEE MMM dd HH:mm:ss z yyyy",
            _ => return Err(unknown(&format!("t{field}"))),
        };
        let mut out = Vec::new();
        DateFormat::new(pattern.as_bytes())?.format(millis, &mut out);
        Ok(String::from_utf8_lossy(&out).into_owned())
    }
}

/// `Double.toHexString` of a finite magnitude, without its `0x`.
fn hexadecimal(value: f64) -> String {
    let (biased, fraction) = ((value.to_bits() >> 52) as i32, value.to_bits() & ((1 << 52) - 1));
    let digits = format!("{fraction:013x}");
    let digits = &digits[..digits.trim_end_matches('0').len().max(1)];
    format!("{}.{digits}p{}", u8::from(biased > 0), if value == 0.0 { 0 } else { biased.max(1) - 1023 })
}
