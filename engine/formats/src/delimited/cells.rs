//! Turning the text of fields into a column. Whatever does not parse is NULL.

use std::ops::Range;

use arrow_buffer::{ArrowNativeType, Buffer, NullBuffer, ScalarBuffer};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use skep_types::temporal::{self, Zone};
use skep_types::{
    Column, Data, HiveType, KeyTable, Lists, Ranges, Strings, StringsBuilder, cast, chars, decimal, nulls_at, parse,
};

use super::options::Options;
use super::word;

/// The fields of one column. Each runs from its start to one byte before its limit, and is missing if they are equal.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    pub starts: &'a [u32],
    pub limits: &'a [u32],
}

/// [`Cells`] found inside other cells.
#[derive(Clone, Default)]
struct Parts {
    starts: Vec<u32>,
    limits: Vec<u32>,
}

impl Parts {
    fn push(&mut self, part: Option<Range<usize>>) {
        let (start, limit) = part.map_or((0, 0), |part| (part.start, part.end + 1));
        self.starts.push(start as u32);
        self.limits.push(limit as u32);
    }

    fn cells(&self) -> Cells<'_> {
        Cells { starts: &self.starts, limits: &self.limits }
    }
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

    /// The range of each cell that is there and is not the text for NULL.
    #[inline(always)]
    fn present(&self, cells: Cells) -> impl ExactSizeIterator<Item = Option<Range<usize>>> {
        let (bytes, null) = (self.bytes.as_slice(), self.options.null.as_slice());
        let first = null.first().copied();
        cells.starts.iter().zip(cells.limits).map(move |(&start, &limit)| {
            let range = start as usize..(limit as usize).wrapping_sub(1);
            // The first byte is tested first, as lengths vary in ways that the CPU cannot predict.
            let may_be_null = first.is_none() || bytes.get(range.start).copied() == first;
            (limit > start && !(may_be_null && bytes[range.clone()] == *null)).then_some(range)
        })
    }

    #[inline(always)]
    fn values<T: ArrowNativeType>(
        &self,
        cells: Cells,
        data: fn(ScalarBuffer<T>) -> Data,
        convert: impl Fn(&[u8], Range<usize>) -> Option<T>,
    ) -> Column {
        let (values, nulls) = self.fill(cells, convert);
        Column::new(data(values.into()), nulls)
    }

    #[inline(always)]
    fn fill<T: ArrowNativeType>(
        &self,
        cells: Cells,
        convert: impl Fn(&[u8], Range<usize>) -> Option<T>,
    ) -> (Vec<T>, Option<NullBuffer>) {
        let (bytes, mut null_rows) = (self.bytes.as_slice(), Vec::new());
        let mut values = vec![T::default(); cells.starts.len()];
        for (row, (slot, cell)) in values.iter_mut().zip(self.present(cells)).enumerate() {
            match cell.and_then(|range| convert(bytes, range)) {
                Some(value) => *slot = value,
                None => null_rows.push(row),
            }
        }
        let nulls = nulls_at(&null_rows, values.len());
        (values, nulls)
    }

    /// For the types that are too rare to deserve a loop of their own.
    fn parsed<T>(&self, cells: Cells, parse: &dyn Fn(&[u8]) -> Option<T>) -> Column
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
            HiveType::Timestamp => self.parsed(cells, &|text| self.options.timestamps.parse(text)),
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
    fn integers(&self, cells: Cells, ty: &HiveType) -> Column {
        let (min, max) = parse::integer_range(ty).into_inner();
        self.values(cells, Data::Long, |bytes, range| {
            let value = word::whole(bytes, range.start, range.len()).or_else(|| parse::integer(&bytes[range]));
            value.filter(|&value| min <= value && value <= max)
        })
    }

    #[inline(never)]
    fn doubles(&self, cells: Cells) -> Column {
        const POWERS: [f64; 8] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];
        self.values(cells, Data::Double, |bytes, range| match word::fractional(bytes, range.start, range.len()) {
            // With a point there are at most 15 digits, so both operands are exact and the result rounds once.
            Some((unscaled, scale)) => Some(unscaled as f64 / POWERS[scale % 8]),
            None => parse::double(&bytes[range]),
        })
    }

    #[inline(never)]
    fn decimals(&self, cells: Cells, precision: u8, scale: u8) -> Column {
        // For each scale that the text may have: the factor, and the bound below which the product fits.
        let room = precision.min(18);
        let scalings: [(i64, i64); 8] = std::array::from_fn(|found| match scale.checked_sub(found as u8) {
            Some(places) if places <= room => (decimal::pow10(places) as i64, decimal::pow10(room - places) as i64),
            _ => (0, 0),
        });
        let too_wide = std::cell::Cell::new(false);
        let column = self.values(cells, Data::Long, |bytes, range| {
            let negative = bytes.get(range.start) == Some(&b'-') && !range.is_empty();
            let (start, length) = (range.start + usize::from(negative), range.len() - usize::from(negative));
            if let Some((unscaled, found)) = word::fractional(bytes, start, length) {
                let (factor, bound) = scalings[found % 8];
                if unscaled < bound {
                    return Some(unscaled * if negative { -factor } else { factor });
                }
            }
            decimal::parse(&bytes[range], precision, scale)?.try_into().map_err(|_| too_wide.set(true)).ok()
        });
        if too_wide.get() { self.parsed(cells, &|text| decimal::parse(text, precision, scale)) } else { column }
    }

    #[inline(never)]
    fn dates(&self, cells: Cells) -> Column {
        const SHORTEST: usize = "yyyy-m-d".len();
        self.values(cells, Data::Long, |bytes, range| {
            let text = &bytes[range];
            word::date(text).or_else(|| temporal::parse_date(text).filter(|_| text.len() >= SHORTEST))
        })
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
            _ => (usize::MAX, false),
        };
        let (ranges, nulls) = self.fill(cells, |bytes, mut range| {
            if range.len() > longest || (strips && bytes[..range.end].last() == Some(&b' ')) {
                range.end = range.start + chars::kept_length(&bytes[range.clone()], ty);
            }
            Some(Ranges::pack(range))
        });
        Column::new(Data::Bytes(Strings { ranges: Ranges::from_packed(ranges), bytes: self.bytes.clone() }), nulls)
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

    fn nested(&self, cells: Cells, data: Data) -> Column {
        Column::new(data, Some(self.present(cells).map(|cell| cell.is_some()).collect()))
    }

    /// Calls `each` with the items of every cell, and gives their ranges. An empty cell has no items.
    fn items(&self, cells: Cells, level: usize, each: &mut dyn FnMut(Range<usize>)) -> Ranges {
        let mut count = |cell: Range<usize>| self.split(cell, level).map(&mut *each).count();
        Ranges::from_lengths(self.present(cells).map(|cell| cell.filter(|cell| !cell.is_empty()).map_or(0, &mut count)))
    }

    fn arrays(&self, cells: Cells, item_type: &HiveType, level: usize) -> Column {
        let mut items = Parts::default();
        let ranges = self.items(cells, level, &mut |item| items.push(Some(item)));
        self.nested(cells, Data::List(Lists::new(ranges, self.column(items.cells(), item_type, level + 1))))
    }

    /// The text before the first separator, and that after it if there is one.
    fn halves(&self, range: Range<usize>, level: usize) -> (Range<usize>, Option<Range<usize>>) {
        let end = self.split(range.clone(), level).next().map_or(range.end, |first| first.end);
        (range.start..end, (end < range.end).then_some(end + 1..range.end))
    }

    /// Entries whose key is NULL, or came before in the same map, are dropped.
    fn maps(&self, cells: Cells, key_type: &HiveType, value_type: &HiveType, level: usize) -> Column {
        let (mut keys, mut values) = (Parts::default(), Parts::default());
        let ranges = self.items(cells, level, &mut |entry| {
            let (key, value) = self.halves(entry, level + 1);
            keys.push(Some(key));
            values.push(value);
        });
        let pair = [self.column(keys.cells(), key_type, level + 2), self.column(values.cells(), value_type, level + 2)];
        let (ids, distinct) = KeyTable::new([key_type]).insert(&pair[..1], pair[0].len());
        let (mut last_seen_in, mut kept) = (vec![usize::MAX; distinct.len()], Vec::new());
        let ranges = (ranges.iter().enumerate())
            .map(|(row, entries)| {
                let start = kept.len();
                let is_new = |&entry: &usize| std::mem::replace(&mut last_seen_in[ids[entry] as usize], row) != row;
                kept.extend(entries.filter(is_new).filter(|&entry| !pair[0].is_null(entry)).map(|entry| entry as u32));
                start..kept.len()
            })
            .collect();
        self.nested(cells, Data::List(Lists::new(ranges, Column::new(Data::Struct(pair.into()), None).gather(&kept))))
    }

    fn structs(&self, cells: Cells, types: &[HiveType], level: usize) -> Column {
        let mut members = vec![Parts::default(); types.len()];
        for cell in self.present(cells) {
            let rest_end = cell.as_ref().map(|cell| cell.end).filter(|_| self.options.last_takes_rest);
            let mut parts = cell.into_iter().flat_map(|cell| self.split(cell, level));
            for (at, member) in members.iter_mut().enumerate() {
                let rest_end = rest_end.filter(|_| at + 1 == types.len());
                member.push(parts.next().map(|part| part.start..rest_end.unwrap_or(part.end)));
            }
        }
        let members = members.iter().zip(types).map(|(member, ty)| self.column(member.cells(), ty, level + 1));
        self.nested(cells, Data::Struct(members.collect()))
    }

    fn unions(&self, cells: Cells, types: &[HiveType], level: usize) -> Column {
        let mut options = vec![Parts::default(); types.len()];
        let tags: Column = (self.present(cells))
            .map(|cell| {
                let (tag, value) = cell.map_or((0..0, None), |cell| self.halves(cell, level));
                let tag = parse::integer(&self.bytes[tag]).filter(|tag| (0..types.len() as i64).contains(tag));
                for (at, option) in options.iter_mut().enumerate() {
                    option.push(value.clone().filter(|_| tag == Some(at as i64)));
                }
                tag
            })
            .collect();
        let nulls = tags.nulls.clone();
        let options = options.iter().zip(types).map(|(option, ty)| self.column(option.cells(), ty, level + 1));
        Column::new(Data::Struct([tags].into_iter().chain(options).collect()), nulls)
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
