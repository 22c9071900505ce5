//! One primitive value read from text, for the SerDes that go value by value and use Java's stricter parsers.

use skep_error::Result;
use skep_java::DateFormat;
use skep_types::temporal::{self, NANOS_PER_MILLI, Zone};
use skep_types::{HiveType, StorageFormat, Value, chars, decimal, parse};

use crate::properties::Properties;

/// Reads timestamps in the patterns that `timestamp.formats` lists, and then in the usual form.
pub struct Timestamps {
    patterns: Vec<DateFormat>,
    takes_millis: bool,
}

impl Timestamps {
    pub fn new(format: &StorageFormat) -> Result<Self> {
        // A comma in a pattern is escaped with a backslash.
        let list = format.property("timestamp.formats").unwrap_or_default().replace("\\,", "\0");
        let (millis, patterns): (Vec<&str>, Vec<&str>) =
            list.split(',').filter(|pattern| !pattern.is_empty()).partition(|name| name.eq_ignore_ascii_case("millis"));
        let patterns = patterns.iter().map(|pattern| DateFormat::new(pattern.replace('\0', ",").as_bytes()));
        Ok(Self { patterns: patterns.collect::<Result<_>>()?, takes_millis: !millis.is_empty() })
    }

    pub fn parse(&self, text: &[u8]) -> Option<i128> {
        // Two-digit years fall in 1940 to 2039.
        const PIVOT_YEAR: i64 = 2020;
        let by_pattern = || self.patterns.iter().find_map(|pattern| pattern.parse_as_joda(text, PIVOT_YEAR));
        let millis = self.takes_millis.then(|| parse::integer(text)).flatten().or_else(by_pattern);
        millis.map(|millis| i128::from(millis) * NANOS_PER_MILLI).or_else(|| temporal::parse_timestamp(text))
    }
}

/// `None` if the text is not a `ty`. Any text but `true` is the boolean false.
pub fn parse_value(text: &[u8], ty: &HiveType, timestamps: &Timestamps) -> Option<Value> {
    Some(match ty {
        HiveType::Boolean => Value::Boolean(text.eq_ignore_ascii_case(b"true")),
        _ if ty.is_integer() => Value::long(
            str::from_utf8(text).ok()?.parse().ok().filter(|value| parse::integer_range(ty).contains(value))?,
        ),
        HiveType::Float => Value::Double(skep_java::float::parse_float(text)?.into()),
        HiveType::Double => Value::Double(parse::double(text)?),
        HiveType::Decimal { precision, scale } => {
            Value::Integer(decimal::parse(parse::trim(text), *precision, *scale)?)
        }
        _ if ty.is_text() || *ty == HiveType::Binary => Value::Bytes(text[..chars::kept_length(text, ty)].to_vec()),
        HiveType::Date => Value::long(temporal::parse_date(text)?),
        HiveType::Timestamp => Value::Integer(timestamps.parse(text)?),
        HiveType::TimestampLocal(zone) => Value::Integer(temporal::parse_instant(text, &Zone::or_utc(zone))?),
        _ => return None,
    })
}
