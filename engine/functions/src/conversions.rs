//! The functions behind CAST and INTERVAL, which Hive lists and lets users call.

use skep_error::{Error, Result};
use skep_types::HiveType::{self, IntervalDayTime, IntervalYearMonth};
use skep_types::cast::can_cast;
use skep_types::temporal::{NANOS_PER_SECOND, parse_day_time, parse_year_month};
use skep_types::{Value, decimal, parse};

use crate::rows::Row;
use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["udftoboolean"],
        usage: "udftoboolean(value)",
        help: ["CAST(value AS boolean).", "即 CAST(value AS boolean)。"],
        examples: &[("udftoboolean(0)", "false")],
        binder: Binder::Scalar(|call| cast_to(call, HiveType::Boolean)),
    },
    Function {
        names: &["udftobyte"],
        usage: "udftobyte(value)",
        help: ["CAST(value AS tinyint).", "即 CAST(value AS tinyint)。"],
        examples: &[("udftobyte(200)", "-56")],
        binder: Binder::Scalar(|call| cast_to(call, HiveType::TinyInt)),
    },
    Function {
        names: &["udftoshort"],
        usage: "udftoshort(value)",
        help: ["CAST(value AS smallint).", "即 CAST(value AS smallint)。"],
        examples: &[("udftoshort('200')", "200")],
        binder: Binder::Scalar(|call| cast_to(call, HiveType::SmallInt)),
    },
    Function {
        names: &["udftointeger"],
        usage: "udftointeger(value)",
        help: ["CAST(value AS int).", "即 CAST(value AS int)。"],
        examples: &[("udftointeger(2.9)", "2")],
        binder: Binder::Scalar(|call| cast_to(call, HiveType::Int)),
    },
    Function {
        names: &["udftolong"],
        usage: "udftolong(value)",
        help: ["CAST(value AS bigint).", "即 CAST(value AS bigint)。"],
        examples: &[("udftolong('tea')", "NULL")],
        binder: Binder::Scalar(|call| cast_to(call, HiveType::BigInt)),
    },
    Function {
        names: &["udftofloat"],
        usage: "udftofloat(value)",
        help: ["CAST(value AS float).", "即 CAST(value AS float)。"],
        examples: &[("udftofloat(pi())", "3.1415927")],
        binder: Binder::Scalar(|call| cast_to(call, HiveType::Float)),
    },
    Function {
        names: &["udftodouble"],
        usage: "udftodouble(value)",
        help: ["CAST(value AS double).", "即 CAST(value AS double)。"],
        examples: &[("udftodouble(2)", "2.0")],
        binder: Binder::Scalar(|call| cast_to(call, HiveType::Double)),
    },
    Function {
        names: &["udftostring"],
        usage: "udftostring(value)",
        help: ["CAST(value AS string).", "即 CAST(value AS string)。"],
        examples: &[("udftostring(true)", "TRUE")],
        binder: Binder::Scalar(|call| cast_to(call, HiveType::String)),
    },
    Function {
        names: &["internal_interval"],
        usage: "INTERVAL amount unit",
        help: [
            "A span of time, in YEAR, MONTH, DAY, HOUR, MINUTE, SECOND, YEAR TO MONTH or DAY TO SECOND.",
            "时间间隔，单位可以是 YEAR、MONTH、DAY、HOUR、MINUTE、SECOND、YEAR TO MONTH 或 DAY TO SECOND。",
        ],
        examples: &[("INTERVAL 36 HOUR", "1 12:00:00.000000000")],
        binder: Binder::Scalar(interval),
    },
];

fn cast_to(call: &Call, ty: HiveType) -> Result<Scalar> {
    call.expect_count(1..=1)?;
    if !can_cast(call.ty(0), &ty) {
        return Err(call.wrong_arguments(format!("Cannot convert {} to {ty}", call.ty(0))));
    }
    Ok(Scalar::identity(ty))
}

/// From an amount to months or nanoseconds.
type Reader = fn(&[u8]) -> Option<i128>;

/// The first argument names the unit.
fn interval(call: &Call) -> Result<Scalar> {
    call.expect_count(2..=2)?;
    let amount = call.ty(1);
    if !(amount.is_text() || amount.is_integer() || amount.is_decimal()) {
        let expected = "from the string group or numeric group (except:float/double)";
        return Err(call.wrong_type(1, format!("The second argument to internalinterval must be {expected}")));
    }
    const SECOND: i128 = NANOS_PER_SECOND;
    let (returns, read): (_, Reader) = match call.arguments[0].constant.as_ref().and_then(Value::as_bytes) {
        Some(b"year") => (IntervalYearMonth, |text| Some(whole(text)? * 12)),
        Some(b"month") => (IntervalYearMonth, whole),
        Some(b"year_month") => (IntervalYearMonth, |text| parse_year_month(text).map(i128::from)),
        Some(b"day") => (IntervalDayTime, |text| Some(whole(text)? * 86_400 * SECOND)),
        Some(b"hour") => (IntervalDayTime, |text| Some(whole(text)? * 3600 * SECOND)),
        Some(b"minute") => (IntervalDayTime, |text| Some(whole(text)? * 60 * SECOND)),
        Some(b"second") => (IntervalDayTime, |text| decimal::parse(text, 19, 9)),
        Some(b"day_time") => (IntervalDayTime, parse_day_time),
        _ => {
            return Err(
                call.wrong_type(0, format!("internalinterval: unsupported operationMode: {}", call.arguments[0].token))
            );
        }
    };
    let read = move |row: Row| read(row.bytes(1)).ok_or_else(|| malformed(row.bytes(0), &row.text(1)));
    let parameters = [HiveType::String, HiveType::String];
    Ok(match returns {
        IntervalYearMonth => Scalar::by_row(parameters, returns, move |row| Ok(Some(i64::from(read(row)? as i32)))),
        _ => Scalar::by_row(parameters, returns, move |row| read(row).map(Some)),
    })
}

fn whole(text: &[u8]) -> Option<i128> {
    i32::try_from(parse::integer(text).filter(|_| !text.contains(&b'.'))?).ok().map(i128::from)
}

fn malformed(unit: &[u8], text: &str) -> Error {
    let layout = match unit {
        b"year_month" => "year-month format of 'y-m'",
        b"day_time" => "day-time format of 'd h:m:s.n'",
        _ => return Error::exception("NumberFormatException", format!("For input string: \"{text}\"")),
    };
    Error::exception("IllegalArgumentException", format!("Interval string does not match {layout}: {text}"))
}
