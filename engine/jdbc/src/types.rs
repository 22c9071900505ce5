//! Hive's types as `java.sql.Types` and `DatabaseMetaData` describe them.

use skep_types::HiveType;

/// A name, its number in `java.sql.Types`, and the most digits of a number.
#[derive(Clone, Copy)]
pub struct JdbcType(pub &'static str, pub i32, pub Option<i32>);

const OTHER: i32 = 1111;

/// In Hive's order.
pub const TYPES: [JdbcType; 23] = [
    JdbcType("VOID", 0, None),
    JdbcType("BOOLEAN", 16, None),
    JdbcType("TINYINT", -6, Some(3)),
    JdbcType("SMALLINT", 5, Some(5)),
    JdbcType("INT", 4, Some(10)),
    JdbcType("BIGINT", -5, Some(19)),
    JdbcType("FLOAT", 6, Some(7)),
    JdbcType("DOUBLE", 8, Some(15)),
    JdbcType("STRING", 12, None),
    JdbcType("CHAR", 1, None),
    JdbcType("VARCHAR", 12, None),
    JdbcType("DATE", 91, None),
    JdbcType("TIMESTAMP", 93, None),
    JdbcType("TIMESTAMP WITH LOCAL TIME ZONE", OTHER, None),
    JdbcType("INTERVAL_YEAR_MONTH", OTHER, None),
    JdbcType("INTERVAL_DAY_TIME", OTHER, None),
    JdbcType("BINARY", -2, None),
    JdbcType("DECIMAL", 3, Some(38)),
    JdbcType("ARRAY", 2003, None),
    JdbcType("MAP", 2000, None),
    JdbcType("STRUCT", 2002, None),
    JdbcType("UNIONTYPE", OTHER, None),
    JdbcType("USER_DEFINED", OTHER, None),
];

impl JdbcType {
    pub fn of(ty: &HiveType) -> Self {
        let written = ty.to_string();
        let name = written.split(['(', '<']).next().unwrap_or_default();
        TYPES.into_iter().find(|known| known.0.eq_ignore_ascii_case(name)).unwrap_or(TYPES[TYPES.len() - 1])
    }
}

/// COLUMN_SIZE and DECIMAL_DIGITS.
pub fn size_and_scale(ty: &HiveType) -> (Option<i32>, Option<i32>) {
    let digits = JdbcType::of(ty).2;
    match *ty {
        HiveType::Boolean | HiveType::TinyInt | HiveType::SmallInt | HiveType::Int | HiveType::BigInt => {
            (digits, Some(0))
        }
        HiveType::Float | HiveType::Double => (digits, digits),
        HiveType::Decimal { precision, scale } => (Some(precision.into()), Some(scale.into())),
        HiveType::String | HiveType::Binary => (Some(i32::MAX), None),
        HiveType::Char(length) | HiveType::Varchar(length) => (Some(length as i32), None),
        HiveType::Date => (Some(10), None),
        HiveType::Timestamp => (Some(29), Some(9)),
        HiveType::TimestampLocal(_) => (Some(31), None),
        _ => (None, None),
    }
}
