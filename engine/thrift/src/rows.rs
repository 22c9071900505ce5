//! Result sets on the wire: their schemas, and their rows in columns.

use std::collections::BTreeMap;

use thrift::protocol::{TOutputProtocol, TType};

use crate::wire::{self, Bytes, Input, Output, Result, Wire, codes, records};

codes! {
    TypeId {
        BOOLEAN = 0, TINYINT = 1, SMALLINT = 2, INT = 3, BIGINT = 4, FLOAT = 5, DOUBLE = 6, STRING = 7, TIMESTAMP = 8,
        BINARY = 9, ARRAY = 10, MAP = 11, STRUCT = 12, UNION = 13, USER_DEFINED = 14, DECIMAL = 15, VOID = 16, DATE = 17,
        VARCHAR = 18, CHAR = 19, INTERVAL_YEAR_MONTH = 20, INTERVAL_DAY_TIME = 21, TIMESTAMP_LOCAL = 22,
    }
}

records! {
    Schema { 1 columns: Vec<Description> }
    Description {
        1 name: String,
        2 ty: TypeEntries,
        /// From 1.
        3 position: i32,
        4 comment: Option<String>,
    }
    /// Hive sends one entry, and calls it primitive even for an array, whose items it leaves undescribed.
    TypeEntries { 1 entries: Vec<TypeEntry> }
    TypeEntry { 1 primitive: Option<Primitive> }
    Primitive { 1 id: TypeId, 2 qualifiers: Option<Qualifiers> }
    Qualifiers { 1 by_name: BTreeMap<String, Qualifier> }
    Qualifier { 1 number: Option<i32> }

    RowSet {
        1 offset: i64,
        /// The row-wise form of protocols before V6. It must be there, and is empty.
        2 old_rows: Vec<OldRow>,
        3 columns: Option<Vec<Column>>,
    }
    OldRow { 1 cells: Vec<Bytes> }
    /// Under a NULL there is a value that means nothing.
    Cells<T> { 1 values: T, 2 nulls: Bytes }
}

pub const LENGTH: &str = "characterMaximumLength";
pub const PRECISION: &str = "precision";
pub const SCALE: &str = "scale";

impl TypeEntries {
    pub fn new(id: TypeId, qualifiers: &[(&str, i32)]) -> Self {
        let entry = |&(name, number): &(&str, i32)| (name.to_owned(), Qualifier { number: Some(number) });
        let by_name: BTreeMap<_, _> = qualifiers.iter().map(entry).collect();
        let qualifiers = (!by_name.is_empty()).then_some(Qualifiers { by_name });
        Self { entries: vec![TypeEntry { primitive: Some(Primitive { id, qualifiers }) }] }
    }

    fn primitive(&self) -> Option<&Primitive> {
        self.entries.first()?.primitive.as_ref()
    }

    pub fn id(&self) -> Option<TypeId> {
        self.primitive().map(|primitive| primitive.id)
    }

    /// `name` is [`LENGTH`], [`PRECISION`] or [`SCALE`].
    pub fn qualifier(&self, name: &str) -> Option<i32> {
        self.primitive()?.qualifiers.as_ref()?.by_name.get(name)?.number
    }
}

impl RowSet {
    pub fn row_count(&self) -> usize {
        self.columns.iter().flatten().map(Column::len).min().unwrap_or(0)
    }
}

impl<T> Cells<T> {
    pub fn is_null(&self, row: usize) -> bool {
        self.nulls.0.get(row / 8).is_some_and(|byte| byte >> (row % 8) & 1 == 1)
    }

    fn set_null(&mut self, row: usize) {
        let bits = &mut self.nulls.0;
        bits.resize(bits.len().max(row / 8 + 1), 0);
        bits[row / 8] |= 1 << (row % 8);
    }
}

/// A list of strings in one buffer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Texts {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Texts {
    /// Adds the string that `write` appends.
    pub fn push(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.bytes);
        self.ends.push(self.bytes.len());
    }

    pub fn get(&self, row: usize) -> &[u8] {
        &self.bytes[row.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[row]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len()).map(|row| self.get(row))
    }

    fn len(&self) -> usize {
        self.ends.len()
    }
}

impl Wire for Texts {
    const TYPE: TType = TType::List;

    fn read(input: &mut Input) -> Result<Self> {
        let mut texts = Self::default();
        for _ in 0..wire::read_length::<Bytes>(input)? {
            let Bytes(text) = Bytes::read(input)?;
            texts.push(|bytes| bytes.extend(text));
        }
        Ok(texts)
    }

    fn write(&self, output: &mut Output) -> Result<()> {
        wire::write_length::<Bytes>(self.len(), output)?;
        self.iter().try_for_each(|text| output.write_bytes(text))
    }
}

macro_rules! column {
    ($($id:literal $variant:ident($values:ty)),*) => {
        /// A float travels as a double, and each type that has no variant as its text.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Column {
            $($variant(Cells<$values>)),*
        }

        impl Column {
            pub fn len(&self) -> usize {
                match self {
                    $(Self::$variant(cells) => cells.values.len()),*
                }
            }

            pub fn is_empty(&self) -> bool {
                self.len() == 0
            }

            pub fn is_null(&self, row: usize) -> bool {
                match self {
                    $(Self::$variant(cells) => cells.is_null(row)),*
                }
            }

            pub fn set_null(&mut self, row: usize) {
                match self {
                    $(Self::$variant(cells) => cells.set_null(row)),*
                }
            }
        }

        impl Wire for Column {
            const TYPE: TType = TType::Struct;

            fn read(input: &mut Input) -> Result<Self> {
                let mut column = None;
                wire::read_fields(input, |id, ty, input| {
                    match id {
                        $($id if ty == TType::Struct => column = Some(Self::$variant(Cells::read(input)?)),)*
                        _ => return Ok(false),
                    }
                    Ok(true)
                })?;
                column.ok_or_else(|| wire::invalid("a column has no values"))
            }

            fn write(&self, output: &mut Output) -> Result<()> {
                match self {
                    $(Self::$variant(cells) => cells.write_field($id, output)?),*
                }
                output.write_field_stop()
            }
        }
    };
}
column!(
    1 Boolean(Vec<bool>), 2 TinyInt(Vec<i8>), 3 SmallInt(Vec<i16>), 4 Int(Vec<i32>), 5 BigInt(Vec<i64>),
    6 Double(Vec<f64>), 7 Text(Texts), 8 Binary(Texts)
);

impl Column {
    /// The size of its strings, if it has any.
    pub fn text_bytes(&self) -> usize {
        if let Self::Text(cells) | Self::Binary(cells) = self { cells.values.bytes.len() } else { 0 }
    }
}
