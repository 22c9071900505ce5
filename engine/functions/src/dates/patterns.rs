//! Between moments and text, by Java's date patterns. Hive 3.1 does all of this in UTC, whatever the session's zone.

use skep_error::Result;
use skep_java::DateFormat;
use skep_java::calendar::civil_from_days;
use skep_types::HiveType::{BigInt, Int, String, Timestamp, TimestampLocal};
use skep_types::Value;
use skep_types::temporal::SECONDS_PER_DAY;

use super::{DATES, millis};
use crate::check::{Group, category};
use crate::rows::{Compiled, Parameters, Row, thrown_in};
use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["date_format"],
        usage: "date_format(timestamp, pattern)",
        help: [
            "A date or timestamp as text. In the pattern, MM is the month, mm the minute and HH the hour.",
            "按格式输出日期或时间；格式中 MM 是月，mm 是分钟，HH 是 24 小时制的小时。",
        ],
        examples: &[("date_format('2024-03-15 08:30:00', 'yyyy年M月d日 EEE HH:mm')", "2024年3月15日 Fri 08:30")],
        binder: Binder::Scalar(date_format),
    },
    Function {
        names: &["from_unixtime"],
        usage: "from_unixtime(seconds[, pattern])",
        help: [
            "Seconds since 1970 as text in UTC, by default 'yyyy-MM-dd HH:mm:ss'.",
            "把 Unix 秒数转成 UTC 时间字符串，默认格式是 'yyyy-MM-dd HH:mm:ss'。",
        ],
        examples: &[
            ("from_unixtime(1710491400)", "2024-03-15 08:30:00"),
            ("from_unixtime(1710491400, 'yyyyMMdd')", "20240315"),
        ],
        binder: Binder::Scalar(from_unixtime),
    },
    Function {
        names: &["unix_timestamp"],
        usage: "unix_timestamp([time[, pattern]])",
        help: [
            "Seconds since 1970 for a time in UTC, or for now. NULL if the text does not fit the pattern.",
            "把 UTC 时间转成 Unix 秒数，不带参数时取当前时间；字符串不符合格式时返回 NULL。",
        ],
        examples: &[
            ("unix_timestamp('2024-03-15 08:30:00')", "1710491400"),
            ("unix_timestamp('15/03/2024', 'dd/MM/yyyy')", "1710460800"),
        ],
        binder: Binder::Scalar(unix_timestamp),
    },
    Function {
        names: &["to_unix_timestamp"],
        usage: "to_unix_timestamp(time[, pattern])",
        help: ["Like unix_timestamp, but the time must be given.", "与 unix_timestamp 相同，但必须给出时间。"],
        examples: &[("to_unix_timestamp(date '1970-01-02')", "86400")],
        binder: Binder::Scalar(to_unix_timestamp),
    },
];

/// The format in the optional second argument.
fn format_of<'a>(row: Row, compiled: &'a mut Compiled<DateFormat>) -> Result<&'a mut DateFormat> {
    let pattern = if row.has(1) { row.bytes(1) } else { b"yyyy-MM-dd HH:mm:ss" };
    compiled.get(pattern, || DateFormat::new(pattern))
}

fn date_format(call: &Call) -> Result<Scalar> {
    call.expect_count(2..=2)?;
    call.expect_group(0, DATES)?;
    call.expect_group(1, &[Group::Text])?;
    let format = call.constant(1)?.as_bytes().and_then(|pattern| DateFormat::new(pattern).ok());
    Ok(Scalar::writing([Timestamp, String], String, move |row, out| {
        format.as_ref().map(|format| format.format(millis(row.wide(0)), out))
    }))
}

fn from_unixtime(call: &Call) -> Result<Scalar> {
    let parameters = call.overload("UDFFromUnixTime", &[&[Int], &[BigInt], &[Int, String], &[BigInt, String]])?;
    let mut compiled = Compiled::new();
    Ok(Scalar::writing(parameters, String, move |row, out| {
        let format = format_of(row, &mut compiled).map_err(|error| thrown_in("from_unixtime", error))?;
        format.format(row.long(0).wrapping_mul(1000), out);
        Ok(Some(()))
    }))
}

fn unix_timestamp(call: &Call) -> Result<Scalar> {
    if call.count() > 0 {
        return to_unix_timestamp(call);
    }
    Ok(Scalar::constant([], BigInt, Value::long(call.context.now_millis / 1000)))
}

fn to_unix_timestamp(call: &Call) -> Result<Scalar> {
    let name = call.name.to_uppercase();
    call.expect_count_or(1..=usize::MAX, format!("The function {name} requires at least one argument"))?;
    let mut parameters = call.types();
    if let Some(ty) = parameters.iter().find(|ty| !ty.is_primitive()) {
        return Err(call.wrong_arguments(format!("{name} only takes string/date/timestamp types, got {ty}")));
    }
    if parameters[0].is_temporal() {
        if !matches!(parameters[0], TimestampLocal(_)) {
            parameters[0] = Timestamp;
        }
        let parameters = Parameters::strict_in_first(1, parameters);
        return Ok(Scalar::by_row(parameters, BigInt, |row| Some(millis(row.wide(0)).div_euclid(1000))));
    }
    if !parameters[0].is_text() {
        let found = category(&parameters[0]);
        let message =
            format!("The function {name} takes only string/date/timestamp/timestampwltz types. Got Type:{found}");
        return Err(call.wrong_arguments(message));
    }
    if parameters.get(1).is_some_and(|pattern| !pattern.is_text()) {
        return Err(call.wrong_arguments(format!("The time pattern for {name} should be string type")));
    }
    let (this_year, ..) = civil_from_days(call.context.now_millis / 1000 / SECONDS_PER_DAY);
    let mut compiled = Compiled::new();
    Ok(Scalar::by_row(parameters, BigInt, move |row| {
        Ok(format_of(row, &mut compiled)?.parse(row.bytes(0), this_year).map(|millis| millis / 1000))
    }))
}
