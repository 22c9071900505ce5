//! Turning the text of fields into a column. Whatever does not parse is NULL.

use std::ops::Range;

use arrow_buffer::{Buffer, NullBuffer};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use skep_types::temporal::{self, Zone};
use skep_types::{Column, Data, HiveType, Ranges, Strings, StringsBuilder, cast, chars, nulls_at};

use super::options::Options;

/// Hive does not try to read anything shorter as a date or a timestamp.
pub const SHORTEST_DATE: usize = "yyyy-m-d".len();

/// The fields of one column. Each runs from its start to one byte before its limit, and is missing if they are equal.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    pub starts: &'a [u32],
    pub limits: &'a [u32],
}

pub struct Converter<'a> {
    pub options: &'a Options,
    pub bytes: &'a Buffer,
    /// The escape byte, if it occurs in these rows.
    pub escape: Option<u8>,
}

impl Converter<'_> {
    /// The parts of `range` between the separators of one level of nesting.
    pub fn split(&self, range: Range<usize>, level: usize) -> impl Iterator<Item = Range<usize>> {
        let (bytes, separator, escape) = (&self.bytes[..range.end], self.options.separators[level], self.escape);
        let mut start = range.start;
        std::iter::from_fn(move || {
            let mut end = start;
            while end < bytes.len() && bytes[end] != separator {
                end += if Some(bytes[end]) == escape && end + 1 < bytes.len() { 2 } else { 1 };
            }
            let part = (start <= bytes.len()).then_some(start..end);
            start = end + 1;
            part
        })
    }

    /// A cell's range, unless it is missing or is the text for NULL.
    #[inline]
    fn cell(&self, start: u32, limit: u32) -> Option<Range<usize>> {
        (limit > start)
            .then(|| start as usize..limit as usize - 1)
            .filter(|cell| self.bytes[cell.clone()] != self.options.null)
    }

    pub fn present(&self, cells: Cells) -> impl Iterator<Item = Option<Range<usize>>> {
        cells.starts.iter().zip(cells.limits).map(|(&start, &limit)| self.cell(start, limit))
    }

    /// Converts cells in two passes. `quick` gets each start and length, and deals with the common case in a loop
    /// that makes no calls; it must leave missing cells, and must not take the text for NULL. `general` gets the rest.
    #[inline(always)]
    pub fn fill(
        &self,
        cells: Cells,
        quick: impl Fn(usize, usize) -> Option<i64>,
        general: &dyn Fn(Range<usize>) -> Option<i64>,
    ) -> (Vec<i64>, Option<NullBuffer>) {
        const LEFT: i64 = i64::MIN;
        let (mut values, mut any_left) = (vec![0; cells.starts.len()], false);
        for ((value, &start), &limit) in values.iter_mut().zip(cells.starts).zip(cells.limits) {
            *value = quick(start as usize, (limit.wrapping_sub(start) as usize).wrapping_sub(1)).unwrap_or_else(|| {
                any_left = true;
                LEFT
            });
        }
        let mut null_rows = Vec::new();
        if any_left {
            for (row, value) in values.iter_mut().enumerate().filter(|(_, value)| **value == LEFT) {
                let converted = self.cell(cells.starts[row], cells.limits[row]).and_then(general);
                null_rows.extend(converted.is_none().then_some(row));
                *value = converted.unwrap_or(0);
            }
        }
        let nulls = nulls_at(&null_rows, values.len());
        (values, nulls)
    }

    /// For the types that are too rare to deserve a loop of their own.
    pub fn parsed<T>(&self, cells: Cells, parse: &dyn Fn(&[u8]) -> Option<T>) -> Column
    where
        Column: FromIterator<Option<T>>,
    {
        self.present(cells).map(|cell| parse(&self.bytes[cell?])).collect()
    }

    /// `level` is that of the separator inside these cells.
    pub fn column(&self, cells: Cells, ty: &HiveType, level: usize) -> Column {
        match ty {
            HiveType::Void => Column::all_null(ty, cells.starts.len()),
            HiveType::Boolean => self.parsed(cells, &|text| boolean(text, self.options.short_booleans)),
            HiveType::TinyInt | HiveType::SmallInt | HiveType::Int | HiveType::BigInt => self.integers(cells, ty),
            HiveType::Float => self.parsed(cells, &|text| skep_java::float::parse_float(text).map(f64::from)),
            HiveType::Double => self.doubles(cells),
            HiveType::Decimal { precision, scale } => self.decimals(cells, *precision, *scale),
            HiveType::String | HiveType::Varchar(_) | HiveType::Char(_) => self.strings(cells, ty),
            HiveType::Binary => self.built(cells, &|text, out| binary(text, out)),
            HiveType::Date => self.dates(cells),
            HiveType::Timestamp => {
                self.parsed(cells, &|text| self.options.timestamps.parse(text).filter(|_| text.len() >= SHORTEST_DATE))
            }
            HiveType::TimestampLocal(zone) => {
                let zone = Zone::or_utc(zone);
                self.parsed(cells, &|text| temporal::parse_instant(text, &zone))
            }
            HiveType::IntervalYearMonth => self.parsed(cells, &temporal::parse_year_month),
            HiveType::IntervalDayTime => self.parsed(cells, &temporal::parse_day_time),
            HiveType::Array(item) => self.arrays(cells, item, level),
            HiveType::Map(key, value) => self.maps(cells, key, value, level),
            HiveType::Struct(_) => self.structs(cells, &ty.child_types(), level),
            HiveType::Union(options) => self.unions(cells, options, level),
        }
    }

    #[inline(never)]
    fn strings(&self, cells: Cells, ty: &HiveType) -> Column {
        if let Some(escape) = self.escape {
            let unescaped = self.built(cells, &|text, out| unescape(text, escape, out));
            return cast::truncate_text(&unescaped, ty);
        }
        let (longest, strips) = match *ty {
            HiveType::Char(length) => (length as usize, true),
            HiveType::Varchar(length) => (length as usize, false),
            _ => (self.bytes.len(), false),
        };
        let (bytes, null) = (self.bytes.as_slice(), self.options.null.as_slice());
        let (null_length, null_first) = (null.len(), null.first().copied());
        let quick = |start: usize, length: usize| {
            // `&` rather than `&&`, as lengths vary in ways that the CPU cannot predict.
            let may_be_null =
                (length == null_length) & (null_first.is_none() | (bytes.get(start).copied() == null_first));
            let is_plain =
                length <= longest && !may_be_null && !(strips && bytes[start..start + length].ends_with(b" "));
            is_plain.then(|| Ranges::pack(start..start + length) as i64)
        };
        let kept = |cell: Range<usize>| {
            Some(Ranges::pack(cell.start..cell.start + chars::kept_length(&bytes[cell], ty)) as i64)
        };
        let (ranges, nulls) = self.fill(cells, quick, &kept);
        let ranges = Ranges::from_packed(ranges.into_iter().map(|range| range as u64).collect());
        Column::new(Data::Bytes(Strings { ranges, bytes: self.bytes.clone() }), nulls)
    }

    fn built(&self, cells: Cells, write: &dyn Fn(&[u8], &mut Vec<u8>)) -> Column {
        let mut builder = StringsBuilder::default();
        for cell in self.present(cells) {
            match cell {
                Some(range) => {
                    write(&self.bytes[range], &mut builder.bytes);
                    builder.end_row();
                }
                None => builder.push_null(),
            }
        }
        builder.finish()
    }
}

fn boolean(text: &[u8], short_forms: bool) -> Option<bool> {
    match text {
        [b'1' | b't' | b'T'] if short_forms => Some(true),
        [b'0' | b'f' | b'F'] if short_forms => Some(false),
        _ if text.eq_ignore_ascii_case(b"true") => Some(true),
        _ => text.eq_ignore_ascii_case(b"false").then_some(false),
    }
}

fn unescape(text: &[u8], escape: u8, out: &mut Vec<u8>) {
    let mut bytes = text.iter().copied();
    while let Some(byte) = bytes.next() {
        out.push(match (byte == escape).then(|| bytes.next()).flatten() {
            Some(b'n') => b'\n',
            Some(b'r') => b'\r',
            escaped => escaped.unwrap_or(byte),
        });
    }
}

/// Text that could be Base64 is decoded, and any other is taken as it is.
fn binary(text: &[u8], out: &mut Vec<u8>) {
    const LENIENT: GeneralPurposeConfig = GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let plausible = text.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+/-_= \t".contains(byte));
    let digits = text.iter().take_while(|&&byte| byte != b'=').filter(|byte| !byte.is_ascii_whitespace());
    let mut digits: Vec<u8> = digits
        .map(|&byte| match byte {
            b'-' => b'+',
            b'_' => b'/',
            _ => byte,
        })
        .collect();
    digits.truncate(digits.len() - usize::from(digits.len() % 4 == 1));
    let decoded = GeneralPurpose::new(&base64::alphabet::STANDARD, LENIENT).decode(digits).unwrap_or_default();
    out.extend_from_slice(if plausible && !decoded.is_empty() { &decoded } else { text });
}
