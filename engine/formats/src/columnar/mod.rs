//! What ORC and Parquet share. Their files carry a schema, and are cut into stripes or row groups with statistics.

pub mod bits;
pub mod dictionary;
pub mod evolve;
pub mod input;

use arrow_buffer::BooleanBuffer;
use skep_error::{Error, text};
use skep_types::bytes::first_word;
use skep_types::{
    Batch, Column, Data, Field, HiveType, Lists, NULL_ROW, Ranges, Strings, Value, decimal, distinct_entries, lanes,
    set_rows,
};

/// The cause of an unreadable file. Its name is added by [`unreadable`].
pub type Damage = std::borrow::Cow<'static, str>;

/// The deepest schema that is read.
pub const MAX_DEPTH: usize = 100;

/// Runs let a few bytes stand for any number of values, so the lists in one batch of rows need a limit.
pub const MAX_BATCH_ITEMS: usize = 1 << 25;
pub const TOO_MANY_ITEMS: &str = "the lists in one batch of its rows have more than 33 million items";

pub fn unreadable(format: &str, name: &str, cause: &Damage) -> Error {
    Error::runtime(format!("Cannot read {name} as {format}: {cause}")).with_hint(text!(
        "LOAD DATA only moves a file, and never converts it. To get {format} from text, load a text table and then \
         INSERT .. SELECT from it.",
        "LOAD DATA 只移动文件，不转换格式。要把文本变成 {format}，请先加载到文本表，再用 INSERT .. SELECT 写入。"
    ))
}

/// The query needs only rows whose value in one field is within these ends. A NULL end is open.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Bound {
    pub field: usize,
    pub min: Value,
    pub max: Value,
}

impl Bound {
    /// Whether statistics can be trusted for a type. Writers disagree about NaN, zones and the padding of char.
    pub(crate) fn applies_to(ty: &HiveType) -> bool {
        ty.is_integer() || ty.is_decimal() || matches!(ty, HiveType::String | HiveType::Varchar(_) | HiveType::Date)
    }

    pub fn excludes(&self, min: &Value, max: &Value) -> bool {
        *max < self.min || (!self.max.is_null() && *min > self.max)
    }
}

/// What the file viewer shows of a file.
#[derive(Clone, Debug)]
pub struct Description {
    pub format: crate::StorageFormat,
    pub compression: String,
    pub fields: Vec<Field>,
    /// If not, only a table can say what its columns are, and `fields` are its records or cells as text.
    pub has_schema: bool,
    /// Its stripes or row groups.
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub offset: u64,
    pub rows: u64,
    pub bytes: u64,
    /// The stored size of each field, where fields are stored apart.
    pub field_bytes: Vec<u64>,
}

/// The rows that wait to become one stripe or row group.
pub struct Pending {
    batches: Vec<Batch>,
    bytes: usize,
    limit: usize,
}

impl Pending {
    /// `asked` is the table's own limit in bytes, or zero.
    pub fn new(asked: usize) -> Self {
        // Far below Hive's defaults, so that encoding one is a short step and a file can be shared among tasks.
        const MAX_BYTES: usize = 8 << 20;
        Self { batches: Vec::new(), bytes: 0, limit: if asked == 0 { MAX_BYTES } else { asked.min(MAX_BYTES) } }
    }

    /// Gives the rows so far once there are enough.
    pub fn push(&mut self, batch: &Batch) -> Option<Batch> {
        self.bytes += batch.byte_size();
        // A copy, so that a few strings do not keep their whole block in memory.
        self.batches.extend((batch.rows > 0).then(|| Batch::concat(std::slice::from_ref(batch))));
        if self.bytes >= self.limit { self.take() } else { None }
    }

    pub fn take(&mut self) -> Option<Batch> {
        self.bytes = 0;
        Some(std::mem::take(&mut self.batches))
            .filter(|batches| !batches.is_empty())
            .map(|batches| Batch::concat(&batches))
    }
}

/// The rows of the least and the greatest value in a column without NULLs.
pub fn extremes(column: &Column) -> Option<(usize, usize)> {
    fn of<T: PartialOrd + Copy>(mut values: impl Iterator<Item = T>) -> Option<(usize, usize)> {
        let (mut least, mut greatest) = values.next().map(|first| ((0, first), (0, first)))?;
        for (row, value) in (1..).zip(values) {
            if value < least.1 {
                least = (row, value);
            } else if value > greatest.1 {
                greatest = (row, value);
            }
        }
        Some((least.0, greatest.0))
    }
    let by_value = |a: &usize, b: &usize| column.compare_rows(*a, column, *b);
    match &column.data {
        Data::Long(values) => of(values.iter().copied()),
        Data::Bytes(Strings { ranges, bytes }) => {
            // The first word settles nearly every comparison, and most ties are one short string.
            let rest = |range: &std::ops::Range<usize>| Some(&bytes[range.clone()]).filter(|text| text.len() > 8);
            of(ranges.iter().map(|range| (first_word(bytes, range.clone()).swap_bytes(), rest(&range), range.len())))
        }
        _ => (0..column.len()).min_by(by_value).zip((0..column.len()).max_by(by_value)),
    }
}

/// Unscaled decimals, of which those with more digits than `precision` are NULL.
pub fn decimals_within(values: Vec<i64>, precision: u8) -> Column {
    let limit = u64::try_from(decimal::pow10(precision)).unwrap_or(u64::MAX);
    if lanes::magnitude(&values) + 1 < limit {
        return values.into();
    }
    values.into_iter().map(|value| (value.unsigned_abs() < limit).then_some(value)).collect()
}

/// An array or a map for each range of `items`. Other writers than Hive may repeat a key.
pub fn lists(ranges: Ranges, items: Column, ty: &HiveType) -> Column {
    match ty {
        HiveType::Map(..) => distinct_entries(&ranges, &items.members()[0], &items.members()[1]),
        _ => Column::new(Data::List(Lists::new(ranges, items)), None),
    }
}

/// The rows that are not NULL, which are all that these formats store.
pub fn without_nulls(column: &Column) -> Column {
    column.nulls.as_ref().map_or_else(|| column.clone(), |nulls| column.gather(&set_rows(nulls.inner())))
}

/// Puts the values of `dense` at the places that are present, and NULL at the others.
pub fn spread(dense: Column, present: &BooleanBuffer) -> Column {
    if present.len() == dense.len() {
        return dense;
    }
    let mut rows = vec![NULL_ROW; present.len()];
    present.set_indices().zip(0..).for_each(|(place, row)| rows[place] = row);
    dense.gather(&rows)
}
