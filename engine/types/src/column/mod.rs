//! Columns: a closed set of layouts over Arrow's buffers. Cloning one copies no data.

mod compare;
mod concat;
mod gather;
mod ranges;
mod values;
pub(crate) mod wire;

use arrow_buffer::{BooleanBuffer, NullBuffer, ScalarBuffer};

pub use compare::Comparison;
pub use gather::NULL_ROW;
pub use ranges::{Lists, Ranges, Strings, StringsBuilder};

use crate::HiveType;

/// Values without their [`HiveType`], which is passed beside them.
#[derive(Clone, Debug)]
pub struct Column {
    /// Under a NULL it holds something safe to read, but arbitrary.
    pub data: Data,
    /// A set bit is a row that is not NULL. `None` if no row is.
    pub nulls: Option<NullBuffer>,
}

#[derive(Clone, Debug)]
pub enum Data {
    /// Boolean, and void.
    Boolean(BooleanBuffer),
    /// Integers, date (days since 1970), year-month interval (months), and unscaled decimals: always up to
    /// precision 18, and above that in any batch whose values happen to fit.
    Long(ScalarBuffer<i64>),
    /// Timestamps (nanoseconds since 1970), day-time interval (nanoseconds), and the other decimals.
    Wide(ScalarBuffer<i128>),
    /// Double, and float after rounding to `f32`.
    Double(ScalarBuffer<f64>),
    /// String, varchar, char without its padding, and binary. Not always UTF-8.
    Bytes(Strings),
    /// Array, and map as a list of (key, value) structs in insertion order.
    List(Lists),
    /// Struct, and union as a `Long` tag followed by one column for each option. Never empty.
    Struct(Vec<Column>),
}

/// Which variant of [`Data`] a type uses. A `Wide` decimal may also come as `Long`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Boolean,
    Long,
    Wide,
    Double,
    Bytes,
    List,
    Struct,
}

impl HiveType {
    pub fn layout(&self) -> Layout {
        match self {
            Self::Void | Self::Boolean => Layout::Boolean,
            Self::TinyInt | Self::SmallInt | Self::Int | Self::BigInt => Layout::Long,
            Self::Date | Self::IntervalYearMonth | Self::Decimal { precision: ..=18, .. } => Layout::Long,
            Self::Decimal { .. } | Self::Timestamp | Self::TimestampLocal(_) | Self::IntervalDayTime => Layout::Wide,
            Self::Float | Self::Double => Layout::Double,
            Self::String | Self::Varchar(_) | Self::Char(_) | Self::Binary => Layout::Bytes,
            Self::Array(_) | Self::Map(..) => Layout::List,
            Self::Struct(_) | Self::Union(_) => Layout::Struct,
        }
    }

    /// The types of the child columns: one for a list layout, one for each member of a struct layout.
    pub fn child_types(&self) -> Vec<HiveType> {
        match self {
            Self::Array(item) => vec![(**item).clone()],
            Self::Map(key, value) => {
                let field = |name, ty: &HiveType| crate::Field::new(name, ty.clone());
                vec![Self::Struct(vec![field("key", key), field("value", value)])]
            }
            Self::Struct(fields) => fields.iter().map(|field| field.ty.clone()).collect(),
            Self::Union(options) => [&[Self::TinyInt], &options[..]].concat(),
            _ => Vec::new(),
        }
    }
}

impl Column {
    pub fn new(data: Data, nulls: Option<NullBuffer>) -> Self {
        Self { data, nulls: nulls.filter(|nulls| nulls.null_count() > 0) }
    }

    pub fn len(&self) -> usize {
        match &self.data {
            Data::Boolean(bits) => bits.len(),
            Data::Long(values) => values.len(),
            Data::Wide(values) => values.len(),
            Data::Double(values) => values.len(),
            Data::Bytes(strings) => strings.ranges.len(),
            Data::List(lists) => lists.ranges.len(),
            Data::Struct(members) => members[0].len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn is_null(&self, row: usize) -> bool {
        self.nulls.as_ref().is_some_and(|nulls| nulls.is_null(row))
    }

    /// A set bit for each row that is not NULL.
    pub fn validity(&self) -> BooleanBuffer {
        self.nulls.as_ref().map_or_else(|| BooleanBuffer::new_set(self.len()), |nulls| nulls.inner().clone())
    }

    /// The least and the greatest value, of a column of `i64`. They are the wrong way round if all are NULL.
    pub fn long_ends(&self) -> Option<(i64, i64)> {
        let Data::Long(values) = &self.data else { return None };
        Some(match &self.nulls {
            None => crate::lanes::ends(values.iter().copied()),
            Some(nulls) => crate::lanes::ends(nulls.valid_indices().map(|row| values[row])),
        })
    }

    /// Also NULL wherever `nulls` is.
    pub fn with_nulls(self, nulls: Option<&NullBuffer>) -> Self {
        Self::new(self.data, NullBuffer::union(self.nulls.as_ref(), nulls))
    }

    /// The rows in which any of `columns` is NULL.
    pub fn any_null(columns: &[Column]) -> Option<NullBuffer> {
        columns.iter().fold(None, |nulls, column| NullBuffer::union(nulls.as_ref(), column.nulls.as_ref()))
    }

    /// The rows of a boolean column that are TRUE, rather than FALSE or NULL.
    pub fn trues(&self) -> BooleanBuffer {
        self.nulls.as_ref().map_or_else(|| self.booleans().clone(), |nulls| self.booleans() & nulls.inner())
    }

    /// Either integer layout as `i128`, which copies a `Long` one.
    pub fn wides(&self) -> ScalarBuffer<i128> {
        match &self.data {
            Data::Wide(values) => values.clone(),
            _ => self.longs().iter().map(|&value| i128::from(value)).collect(),
        }
    }

    /// One row of either integer layout.
    #[inline]
    pub fn wide_at(&self, row: usize) -> i128 {
        match &self.data {
            Data::Wide(values) => values[row],
            _ => self.longs()[row].into(),
        }
    }

    /// Roughly the memory that the rows need, not counting what they share a buffer with.
    pub fn byte_size(&self) -> usize {
        match &self.data {
            Data::Boolean(bits) => bits.len() / 8,
            Data::Long(_) | Data::Double(_) => self.len() * 8,
            Data::Wide(_) => self.len() * 16,
            Data::Bytes(strings) => self.len() * 8 + strings.ranges.total_length(),
            Data::List(Lists { ranges, items }) => {
                let item_size = items.byte_size().div_ceil(items.len().max(1));
                item_size.saturating_mul(ranges.total_length()).saturating_add(self.len() * 8)
            }
            Data::Struct(members) => members.iter().map(Self::byte_size).sum(),
        }
    }
}

/// Typed access. The binder has checked the types, so another layout is a bug in the engine.
macro_rules! accessors {
    ($($name:ident: $variant:ident -> $target:ty),*) => {
        impl Column {$(
            #[inline]
            #[track_caller]
            pub fn $name(&self) -> &$target {
                let Data::$variant(inner) = &self.data else { panic!("the column is not {}", stringify!($variant)) };
                inner
            }
        )*}
    };
}
accessors!(booleans: Boolean -> BooleanBuffer, longs: Long -> [i64], doubles: Double -> [f64]);
accessors!(strings: Bytes -> Strings, lists: List -> Lists, members: Struct -> [Column]);

/// `Column::from(vec![1_i64, 2])`, and `collect()` from options.
macro_rules! conversions {
    ($($native:ty => $variant:ident),*) => {$(
        impl From<Vec<$native>> for Column {
            fn from(values: Vec<$native>) -> Self {
                Self::new(Data::$variant(values.into()), None)
            }
        }

        impl FromIterator<Option<$native>> for Column {
            fn from_iter<I: IntoIterator<Item = Option<$native>>>(options: I) -> Self {
                let mut null_rows = Vec::new();
                let values: Vec<$native> = (options.into_iter().enumerate())
                    .map(|(row, option)| option.unwrap_or_else(|| { null_rows.push(row); Default::default() }))
                    .collect();
                let nulls = nulls_at(&null_rows, values.len());
                Self::new(Data::$variant(values.into()), nulls)
            }
        }
    )*};
}
conversions!(bool => Boolean, i64 => Long, i128 => Wide, f64 => Double);

impl From<BooleanBuffer> for Column {
    fn from(bits: BooleanBuffer) -> Self {
        Self::new(Data::Boolean(bits), None)
    }
}

/// The null buffer of `rows` rows in which `null_rows` are NULL. Listing them keeps the common row free of bit work.
pub fn nulls_at(null_rows: &[usize], rows: usize) -> Option<NullBuffer> {
    if null_rows.is_empty() {
        return None;
    }
    let mut bits = arrow_buffer::BooleanBufferBuilder::new(rows);
    bits.append_n(rows, true);
    null_rows.iter().for_each(|&row| bits.set_bit(row, false));
    Some(NullBuffer::new(bits.finish()))
}
