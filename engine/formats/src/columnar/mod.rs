//! What ORC and Parquet share. Their files carry a schema, and are cut into stripes or row groups with statistics.

pub mod evolve;
pub mod input;

use skep_error::{Error, text};
use skep_types::{Batch, Column, Data, Field, HiveType, KeyTable, NULL_ROW, Value, set_rows};

/// The cause of an unreadable file. Its name is added by [`unreadable`].
pub type Damage = std::borrow::Cow<'static, str>;

/// The deepest schema that is read.
pub const MAX_DEPTH: usize = 100;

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

    pub(crate) fn excludes(&self, min: &Value, max: &Value) -> bool {
        *max < self.min || (!self.max.is_null() && *min > self.max)
    }
}

/// What the file viewer shows of a file.
#[derive(Clone, Debug)]
pub struct Description {
    pub format: crate::StorageFormat,
    pub compression: String,
    pub fields: Vec<Field>,
    /// Its stripes or row groups.
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub offset: u64,
    pub rows: u64,
    /// The stored size of each field.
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

/// The distinct values and each row's position among them, unless 80% of the first values are distinct.
pub fn dictionary(column: &Column, ty: &HiveType) -> Option<(Column, Vec<u32>)> {
    let numbered = |rows| KeyTable::new([ty]).insert(&[column.slice(0, rows)], rows);
    let sample = column.len().min(10_000);
    let (indexes, first_rows) = (numbered(sample).1.len() * 5 < sample * 4).then(|| numbered(column.len()))?;
    Some((column.gather(&first_rows), indexes))
}

/// The rows of the least and the greatest value in a column without NULLs.
pub fn extremes(column: &Column) -> Option<(usize, usize)> {
    let by_value = |a: &usize, b: &usize| match &column.data {
        Data::Long(values) => values[*a].cmp(&values[*b]),
        _ => column.compare_rows(*a, column, *b),
    };
    (0..column.len()).min_by(by_value).zip((0..column.len()).max_by(by_value))
}

/// The rows that are not NULL, which are all that these formats store.
pub fn without_nulls(column: &Column) -> Column {
    column.nulls.as_ref().map_or_else(|| column.clone(), |nulls| column.gather(&set_rows(nulls.inner())))
}

/// Puts the values of `dense` at the places that are present, and NULL at the others.
pub fn spread(dense: Column, present: impl ExactSizeIterator<Item = bool>) -> Column {
    if present.len() == dense.len() {
        return dense;
    }
    let mut next = 0..;
    dense.gather(&present.map(|present| present.then(|| next.next()).flatten().unwrap_or(NULL_ROW)).collect::<Vec<_>>())
}

/// A char column with its spaces, as files keep it. Any other column is unchanged.
pub fn padded(column: Column, ty: &HiveType) -> Column {
    if !matches!(ty, HiveType::Char(_)) {
        return column;
    }
    let mut builder = skep_types::StringsBuilder::default();
    for row in 0..column.len() {
        skep_types::print::write_primitive(&column, ty, row, &mut builder.bytes);
        builder.end_row();
    }
    builder.finish().with_nulls(column.nulls.as_ref())
}
