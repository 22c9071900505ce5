//! Strings and lists, whose rows are ranges of one shared buffer or child column.

use std::ops::Range;
use std::sync::Arc;

use arrow_buffer::{Buffer, ScalarBuffer};

use super::{Column, Data, nulls_at};

/// One range a row. They may overlap, leave gaps and come in any order.
#[derive(Clone, Debug)]
pub struct Ranges(pub(super) ScalarBuffer<u64>);

impl Ranges {
    /// One range as [`from_packed`](Self::from_packed) takes it. Zero is the empty range.
    #[inline]
    pub fn pack(range: Range<usize>) -> u64 {
        range.start as u64 | (range.end as u64) << 32
    }

    #[inline]
    pub(super) fn unpack(packed: u64) -> Range<usize> {
        packed as u32 as usize..(packed >> 32) as usize
    }

    pub fn from_packed(packed: Vec<u64>) -> Self {
        Self(packed.into())
    }

    /// Ranges that follow one another from zero.
    pub fn from_lengths(lengths: impl IntoIterator<Item = usize>) -> Self {
        let mut end = 0;
        Self::from_packed(lengths.into_iter().map(|length| Self::pack_next(&mut end, length)).collect())
    }

    /// The packed range that starts at `end`, which moves past it.
    #[inline]
    pub(super) fn pack_next(end: &mut usize, length: usize) -> u64 {
        *end += length;
        Self::pack(*end - length..*end)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn get(&self, row: usize) -> Range<usize> {
        Self::unpack(self.0[row])
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Range<usize>> + '_ {
        self.0.iter().map(|&packed| Self::unpack(packed))
    }

    pub fn total_length(&self) -> usize {
        let total: u64 =
            self.0.iter().map(|&packed| u64::from(((packed >> 32) as u32).wrapping_sub(packed as u32))).sum();
        total.try_into().unwrap_or(usize::MAX)
    }
}

impl FromIterator<Range<usize>> for Ranges {
    fn from_iter<I: IntoIterator<Item = Range<usize>>>(ranges: I) -> Self {
        Self::from_packed(ranges.into_iter().map(Self::pack).collect())
    }
}

#[derive(Clone, Debug)]
pub struct Strings {
    pub ranges: Ranges,
    pub bytes: Buffer,
}

impl Strings {
    #[inline]
    pub fn get(&self, row: usize) -> &[u8] {
        &self.bytes[self.ranges.get(row)]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        let bytes = self.bytes.as_slice();
        self.ranges.iter().map(move |range| &bytes[range])
    }

    /// Appends the bytes of all rows. Neighbours that touch are copied together.
    pub(super) fn append_to(&self, out: &mut Vec<u8>) {
        let (bytes, mut run) = (self.bytes.as_slice(), 0..0);
        out.reserve(self.ranges.total_length());
        for range in self.ranges.iter() {
            if range.start != run.end {
                crate::bytes::append(out, &bytes[run]);
                run = range.clone();
            }
            run.end = range.end;
        }
        out.extend_from_slice(&bytes[run]);
    }
}

#[derive(Clone, Debug)]
pub struct Lists {
    pub ranges: Ranges,
    pub items: Arc<Column>,
}

impl Lists {
    pub fn new(ranges: Ranges, items: Column) -> Self {
        Self { ranges, items: Arc::new(items) }
    }

    /// The same lists over a child column that holds just their items, in order.
    pub fn flattened(&self) -> Self {
        let rows: Vec<u32> = self.ranges.iter().flatten().map(|item| item as u32).collect();
        Self::new(Ranges::from_lengths(self.ranges.iter().map(|range| range.len())), self.items.gather(&rows))
    }
}

/// Append a row's bytes to `bytes`, then call `end_row` or `push_null`.
#[derive(Default)]
pub struct StringsBuilder {
    pub bytes: Vec<u8>,
    row_start: usize,
    ranges: Vec<u64>,
    null_rows: Vec<usize>,
}

impl StringsBuilder {
    pub fn with_capacity(rows: usize, bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes), ranges: Vec::with_capacity(rows), ..Self::default() }
    }

    #[inline]
    pub fn end_row(&mut self) {
        self.ranges.push(Ranges::pack(self.row_start..self.bytes.len()));
        self.row_start = self.bytes.len();
    }

    #[inline]
    pub fn push(&mut self, value: &[u8]) {
        crate::bytes::append(&mut self.bytes, value);
        self.end_row();
    }

    /// Drops whatever was appended for this row.
    pub fn push_null(&mut self) {
        self.bytes.truncate(self.row_start);
        self.null_rows.push(self.ranges.len());
        self.end_row();
    }

    pub fn finish(self) -> Column {
        assert!(u32::try_from(self.bytes.len()).is_ok(), "a string column holds less than 4 GB");
        let nulls = nulls_at(&self.null_rows, self.ranges.len());
        Column::new(Data::Bytes(Strings { ranges: Ranges::from_packed(self.ranges), bytes: self.bytes.into() }), nulls)
    }
}

impl<'a> FromIterator<Option<&'a [u8]>> for Column {
    fn from_iter<I: IntoIterator<Item = Option<&'a [u8]>>>(options: I) -> Self {
        let mut builder = StringsBuilder::default();
        for option in options {
            match option {
                Some(bytes) => builder.push(bytes),
                None => builder.push_null(),
            }
        }
        builder.finish()
    }
}
