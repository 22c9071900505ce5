//! The type of a column or an expression.

use std::fmt;

use serde::{Deserialize, Serialize};
use skep_error::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum HiveType {
    /// The type of a bare NULL.
    Void,
    Boolean,
    TinyInt,
    SmallInt,
    Int,
    BigInt,
    Float,
    Double,
    Decimal {
        precision: u8,
        scale: u8,
    },
    String,
    Varchar(u32),
    Char(u32),
    Binary,
    Date,
    Timestamp,
    /// `timestamp with local time zone`: an instant, shown in the named zone (empty until a session supplies it).
    TimestampLocal(String),
    IntervalYearMonth,
    IntervalDayTime,
    Array(Box<HiveType>),
    Map(Box<HiveType>, Box<HiveType>),
    Struct(Vec<Field>),
    Union(Vec<HiveType>),
}

/// A named member of a struct, a table or a result.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub ty: HiveType,
}

impl Field {
    pub fn new(name: impl Into<String>, ty: HiveType) -> Self {
        Self { name: name.into(), ty }
    }
}

impl HiveType {
    pub const MAX_PRECISION: u8 = 38;

    pub fn decimal(precision: u8, scale: u8) -> Self {
        Self::Decimal { precision, scale }
    }

    pub fn array(item: HiveType) -> Self {
        Self::Array(Box::new(item))
    }

    pub fn map(key: HiveType, value: HiveType) -> Self {
        Self::Map(Box::new(key), Box::new(value))
    }

    pub fn with_lower_case_names(&self) -> Self {
        let lower = |field: &Field| Field::new(field.name.to_lowercase(), field.ty.with_lower_case_names());
        match self {
            Self::Array(item) => Self::array(item.with_lower_case_names()),
            Self::Map(key, value) => Self::map(key.with_lower_case_names(), value.with_lower_case_names()),
            Self::Struct(fields) => Self::Struct(fields.iter().map(lower).collect()),
            Self::Union(options) => Self::Union(options.iter().map(Self::with_lower_case_names).collect()),
            primitive => primitive.clone(),
        }
    }

    /// Refuses a type that could not be stored, or that doubling has made huge.
    pub fn check_size(&self) -> Result<()> {
        const MAX_DEPTH: usize = 32;
        const MAX_PARTS: usize = 10_000;
        fn fits(ty: &HiveType, depth: usize, parts: &mut usize) -> bool {
            *parts += 1;
            let is_within = depth <= MAX_DEPTH && *parts <= MAX_PARTS;
            let mut inner = |part| fits(part, depth + 1, parts);
            is_within
                && match ty {
                    HiveType::Array(item) => inner(item),
                    HiveType::Map(key, value) => inner(key) && inner(value),
                    HiveType::Struct(fields) => fields.iter().all(|field| inner(&field.ty)),
                    HiveType::Union(options) => options.iter().all(inner),
                    _ => true,
                }
        }
        let refusal =
            || Error::unsupported(format!("a type nested over {MAX_DEPTH} deep, or with over {MAX_PARTS} parts"));
        if fits(self, 0, &mut 0) { Ok(()) } else { Err(refusal()) }
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Self::TinyInt | Self::SmallInt | Self::Int | Self::BigInt)
    }

    pub fn is_floating(&self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }

    pub fn is_decimal(&self) -> bool {
        matches!(self, Self::Decimal { .. })
    }

    pub fn is_numeric(&self) -> bool {
        self.is_integer() || self.is_floating() || self.is_decimal()
    }

    /// String, varchar or char.
    pub fn is_text(&self) -> bool {
        matches!(self, Self::String | Self::Varchar(_) | Self::Char(_))
    }

    /// Date or either timestamp.
    pub fn is_temporal(&self) -> bool {
        matches!(self, Self::Date | Self::Timestamp | Self::TimestampLocal(_))
    }

    pub fn is_primitive(&self) -> bool {
        !matches!(self, Self::Array(_) | Self::Map(..) | Self::Struct(_) | Self::Union(_))
    }
}

/// As DESCRIBE prints it.
impl fmt::Display for HiveType {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |parts: &mut dyn Iterator<Item = String>| parts.collect::<Vec<_>>().join(",");
        let name = match self {
            Self::Void => "void",
            Self::Boolean => "boolean",
            Self::TinyInt => "tinyint",
            Self::SmallInt => "smallint",
            Self::Int => "int",
            Self::BigInt => "bigint",
            Self::Float => "float",
            Self::Double => "double",
            Self::String => "string",
            Self::Binary => "binary",
            Self::Date => "date",
            Self::Timestamp => "timestamp",
            Self::TimestampLocal(_) => "timestamp with local time zone",
            Self::IntervalYearMonth => "interval_year_month",
            Self::IntervalDayTime => "interval_day_time",
            Self::Decimal { precision, scale } => &format!("decimal({precision},{scale})"),
            Self::Varchar(length) => &format!("varchar({length})"),
            Self::Char(length) => &format!("char({length})"),
            Self::Array(item) => &format!("array<{item}>"),
            Self::Map(key, value) => &format!("map<{key},{value}>"),
            Self::Struct(fields) => {
                &format!("struct<{}>", joined(&mut fields.iter().map(|field| format!("{}:{}", field.name, field.ty))))
            }
            Self::Union(options) => &format!("uniontype<{}>", joined(&mut options.iter().map(Self::to_string))),
        };
        out.pad(name)
    }
}
