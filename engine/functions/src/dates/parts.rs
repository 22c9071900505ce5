//! One field of a date, a timestamp or an interval. Hive gets most through `java.util.Calendar`, which is Julian
//! before October 1582.

use skep_error::{Result, text};
use skep_java::calendar::{civil_from_days, days_from_hybrid, hybrid_from_days, weekday};
use skep_types::HiveType::{self, Date, Int, IntervalDayTime, IntervalYearMonth, String, Timestamp, Void};
use skep_types::temporal::{NANOS_PER_DAY, NANOS_PER_SECOND};
use skep_types::{Column, Value};

use super::{DATES_OR_NULL, expect_date, with_strict_date};
use crate::check::category;
use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["to_date"],
        usage: "to_date(timestamp)",
        help: [
            "The date without the time. Text must begin with yyyy-MM-dd.",
            "取日期部分；字符串必须以 yyyy-MM-dd 开头。",
        ],
        examples: &[("to_date('2024-03-15 08:30:00')", "2024-03-15"), ("to_date('20240315')", "NULL")],
        binder: Binder::Scalar(to_date),
    },
    Function {
        names: &["year"],
        usage: "year(date)",
        help: ["The year.", "年份。"],
        examples: &[("year('2024-03-15')", "2024")],
        binder: Binder::Scalar(year),
    },
    Function {
        names: &["quarter"],
        usage: "quarter(date)",
        help: ["The quarter, from 1 to 4.", "季度，1 到 4。"],
        examples: &[("quarter('2024-05-01')", "2")],
        binder: Binder::Scalar(quarter),
    },
    Function {
        names: &["month"],
        usage: "month(date)",
        help: ["The month, from 1 to 12.", "月份，1 到 12。"],
        examples: &[("month('2024-03-15')", "3")],
        binder: Binder::Scalar(month),
    },
    Function {
        names: &["day", "dayofmonth"],
        usage: "day(date)",
        help: ["The day of the month.", "当月的第几天。"],
        examples: &[("day('2024-03-15')", "15")],
        binder: Binder::Scalar(day),
    },
    Function {
        names: &["dayofweek"],
        usage: "dayofweek(date)",
        help: ["The day of the week, from 1 for Sunday to 7 for Saturday.", "星期几：周日是 1，周六是 7。"],
        examples: &[("dayofweek('2024-03-15')", "6")],
        binder: Binder::Scalar(dayofweek),
    },
    Function {
        names: &["weekofyear"],
        usage: "weekofyear(date)",
        help: [
            "The ISO week number. Weeks start on Monday, and week 1 has the year's first Thursday.",
            "ISO 周数：每周从周一开始，含当年第一个周四的那周是第 1 周。",
        ],
        examples: &[("weekofyear('2024-12-30')", "1")],
        binder: Binder::Scalar(|call| week_part(call, "UDFWeekOfYear", iso_week)),
    },
    Function {
        names: &["hour"],
        usage: "hour(timestamp)",
        help: ["The hour, from 0 to 23.", "小时，0 到 23。"],
        examples: &[("hour('2024-03-15 08:30:45')", "8")],
        binder: Binder::Scalar(|call| clock_part(call, 3600, 24)),
    },
    Function {
        names: &["minute"],
        usage: "minute(timestamp)",
        help: ["The minute.", "分钟。"],
        examples: &[("minute('2024-03-15 08:30:45')", "30")],
        binder: Binder::Scalar(|call| clock_part(call, 60, 60)),
    },
    Function {
        names: &["second"],
        usage: "second(timestamp)",
        help: ["The second.", "秒。"],
        examples: &[("second('2024-03-15 08:30:45')", "45")],
        binder: Binder::Scalar(|call| clock_part(call, 1, 60)),
    },
];

fn to_date(call: &Call) -> Result<Scalar> {
    call.expect_count_or(1..=1, format!("to_date() requires 1 argument, got {}", call.count()))?;
    if *call.ty(0) != Void {
        expect_date(call, 0, "TO_DATE() only takes STRING/TIMESTAMP/DATEWRITABLE types")?;
    }
    Ok(with_strict_date(call, Scalar::identity(Date)))
}

/// Whether the argument is of the `interval` type, rather than a date.
fn takes_interval(call: &Call, interval: &HiveType) -> Result<bool> {
    call.expect_count(1..=1)?;
    call.expect_primitive(0)?;
    match call.ty(0) {
        ty if ty == interval || ty.is_text() || ty.is_temporal() || *ty == Void => Ok(ty == interval),
        ty => Err(call.wrong_type(0, format!("{} does not take {} type", call.name, category(ty))).with_hint(text!(
            "It takes a date, a timestamp or text such as '2024-03-15 08:30:00'. For seconds since 1970, use from_unixtime first.",
            "它接受日期、时间戳或 '2024-03-15 08:30:00' 这样的字符串。如果是 Unix 秒数，请先用 from_unixtime 转换。"
        ))),
    }
}

/// A tight loop over days or months, which are safe to read under a NULL.
fn over_longs(parameter: HiveType, part: impl Fn(i64) -> i64 + 'static) -> Scalar {
    Scalar::new([parameter], Int, move |columns, _| {
        let parts: Vec<i64> = columns[0].longs().iter().map(|&value| part(i64::from(value as i32))).collect();
        Ok(Column::from(parts).with_nulls(columns[0].nulls.as_ref()))
    })
}

fn year(call: &Call) -> Result<Scalar> {
    if takes_interval(call, &IntervalYearMonth)? {
        return Ok(over_longs(IntervalYearMonth, |months| months / 12));
    }
    let of_era = |year: i64| if year > 0 { year } else { 1 - year };
    Ok(over_longs(Date, move |days| of_era(hybrid_from_days(days).0)))
}

fn month(call: &Call) -> Result<Scalar> {
    if takes_interval(call, &IntervalYearMonth)? {
        return Ok(over_longs(IntervalYearMonth, |months| months % 12));
    }
    Ok(over_longs(Date, |days| hybrid_from_days(days).1))
}

fn day(call: &Call) -> Result<Scalar> {
    if takes_interval(call, &IntervalDayTime)? {
        return Ok(Scalar::by_row([IntervalDayTime], Int, |row| Some((row.wide(0) / NANOS_PER_DAY) as i64)));
    }
    Ok(over_longs(Date, |days| hybrid_from_days(days).2))
}

fn quarter(call: &Call) -> Result<Scalar> {
    call.expect_count(1..=1)?;
    call.expect_group(0, DATES_OR_NULL)?;
    Ok(over_longs(Date, |days| (civil_from_days(days).1 + 2) / 3))
}

/// The week functions also take a number, which is never a date.
fn week_part(call: &Call, class: &str, part: fn(i64) -> i64) -> Result<Scalar> {
    call.overload(class, &[&[String], &[Date], &[Timestamp]])?;
    Ok(if call.ty(0).is_numeric() { Scalar::constant(call.types(), Int, Value::Null) } else { over_longs(Date, part) })
}

fn dayofweek(call: &Call) -> Result<Scalar> {
    Ok(with_strict_date(call, week_part(call, "UDFDayOfWeek", |days| weekday(days) % 7 + 1)?))
}

fn iso_week(days: i64) -> i64 {
    let thursday = days - weekday(days) + 4;
    (thursday - days_from_hybrid(hybrid_from_days(thursday).0, 1, 1)) / 7 + 1
}

/// Units of `seconds` seconds, of which `cycle` make the next larger unit.
fn clock_part(call: &Call, seconds: i64, cycle: i64) -> Result<Scalar> {
    let is_interval = takes_interval(call, &IntervalDayTime)?;
    Ok(Scalar::by_row([if is_interval { IntervalDayTime } else { Timestamp }], Int, move |row| {
        let nanos = if is_interval { row.wide(0) % NANOS_PER_DAY } else { row.wide(0).rem_euclid(NANOS_PER_DAY) };
        Some(nanos as i64 / NANOS_PER_SECOND as i64 / seconds % cycle)
    }))
}
