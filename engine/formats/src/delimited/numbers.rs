//! Columns of numbers and dates, where reading text spends most of its time.

use std::cell::Cell;
use std::ops::Range;

use skep_types::{Column, Data, HiveType, decimal, parse, temporal};

use super::cells::{Cells, Converter, SHORTEST_DATE};
use super::word::{self, FixedPoint};

impl Converter<'_> {
    /// The bytes for the quick passes: none if the text for NULL could pass for a number or a date.
    fn quick_bytes(&self) -> &[u8] {
        if matches!(self.options.null[..], [b'0'..=b'9' | b'.', ..]) { &[] } else { self.bytes }
    }

    /// The decimal places of the first number, which the others probably share.
    fn likely_places(&self, cells: Cells) -> usize {
        let first = self.present(cells).flatten().find_map(|cell| word::fractional(self.bytes, cell.start, cell.len()));
        first.map_or(0, |(_, places)| places.min(6))
    }

    /// A cell's sign, unscaled magnitude and scale, if it is short and plain.
    fn short_number(&self, cell: &Range<usize>) -> Option<(bool, i64, usize)> {
        let negative = self.bytes[cell.clone()].starts_with(b"-");
        let digits = cell.start + usize::from(negative)..cell.end;
        word::fractional(self.bytes, digits.start, digits.len()).map(|(unscaled, places)| (negative, unscaled, places))
    }

    #[inline(never)]
    pub(super) fn integers(&self, cells: Cells, ty: &HiveType) -> Column {
        let (bytes, range) = (self.quick_bytes(), parse::integer_range(ty));
        let max = *range.end();
        let quick = |start, length| word::whole(bytes, start, length).filter(|&value| value <= max);
        let (values, nulls) =
            self.fill(cells, quick, &|cell| parse::integer(&self.bytes[cell]).filter(|value| range.contains(value)));
        Column::new(Data::Long(values.into()), nulls)
    }

    #[inline(never)]
    pub(super) fn doubles(&self, cells: Cells) -> Column {
        // With a point there are at most 15 digits, so both operands are exact and the quotient rounds only once.
        let scaled =
            |unscaled: i64, places: usize| unscaled as f64 / [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7][places % 8];
        let (bytes, places) = (self.quick_bytes(), self.likely_places(cells));
        let reader = FixedPoint::new(places);
        let quick = |start, length| Some(scaled(reader.read(bytes, start, length)?, places).to_bits() as i64);
        let (bits, nulls) = self.fill(cells, quick, &|cell| {
            let value = match self.short_number(&cell) {
                Some((negative, unscaled, places)) => scaled(unscaled, places) * if negative { -1.0 } else { 1.0 },
                None => parse::double(&self.bytes[cell])?,
            };
            Some(value.to_bits() as i64)
        });
        Column::new(
            Data::Double(bits.into_iter().map(|bits| f64::from_bits(bits as u64)).collect::<Vec<_>>().into()),
            nulls,
        )
    }

    #[inline(never)]
    pub(super) fn decimals(&self, cells: Cells, precision: u8, scale: u8) -> Column {
        // For text with so many places: the factor, and the bound below which the product fits.
        let room = precision.min(18);
        let scaling = |places: usize| match scale.checked_sub(places as u8) {
            Some(added) if added <= room => (decimal::pow10(added) as i64, decimal::pow10(room - added) as i64),
            _ => (0, 0),
        };
        let (bytes, places) = (self.quick_bytes(), self.likely_places(cells));
        let (reader, (factor, bound), too_wide) = (FixedPoint::new(places), scaling(places), Cell::new(false));
        let quick = |start, length| {
            reader.read(bytes, start, length).filter(|&value| value < bound).map(|value| value * factor)
        };
        let (values, nulls) = self.fill(cells, quick, &|cell| match self.short_number(&cell) {
            Some((negative, unscaled, places)) if unscaled < scaling(places).1 => {
                Some(unscaled * scaling(places).0 * if negative { -1 } else { 1 })
            }
            _ => decimal::parse(&self.bytes[cell], precision, scale)?.try_into().map_err(|_| too_wide.set(true)).ok(),
        });
        if too_wide.get() {
            return self.parsed(cells, &|text| decimal::parse(text, precision, scale));
        }
        Column::new(Data::Long(values.into()), nulls)
    }

    #[inline(never)]
    pub(super) fn dates(&self, cells: Cells) -> Column {
        const FULL: usize = "yyyy-mm-dd".len();

        let bytes = self.quick_bytes();
        let quick = |start, length| word::date(bytes.get(start..start + FULL).filter(|_| length == FULL)?);
        let general = |cell: Range<usize>| {
            temporal::parse_date(&self.bytes[cell.clone()]).filter(|_| cell.len() >= SHORTEST_DATE)
        };
        let (values, nulls) = self.fill(cells, quick, &general);
        Column::new(Data::Long(values.into()), nulls)
    }
}
