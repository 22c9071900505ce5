//! The start of the year, month or other period that a moment is in.

use skep_error::Result;
use skep_java::calendar::{civil_from_days, days_from_civil, weekday};
use skep_types::HiveType::{Timestamp, TimestampLocal};
use skep_types::temporal::{NANOS_PER_DAY, NANOS_PER_SECOND, split_timestamp};

use super::arithmetic::date_as_text;
use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["floor_year"],
        usage: "floor(timestamp TO year)",
        help: ["The start of the year.", "所在年份的起点。"],
        examples: &[("floor(timestamp '2024-05-17 08:30:45' TO year)", "2024-01-01 00:00:00")],
        binder: Binder::Scalar(|call| floor(call, "Year", |time| floor_days(time, |days| first_day(days, 12)))),
    },
    Function {
        names: &["floor_quarter"],
        usage: "floor(timestamp TO quarter)",
        help: ["The start of the quarter.", "所在季度的起点。"],
        examples: &[("floor(timestamp '2024-05-17 08:30:45' TO quarter)", "2024-04-01 00:00:00")],
        binder: Binder::Scalar(|call| floor(call, "Quarter", |time| floor_days(time, |days| first_day(days, 3)))),
    },
    Function {
        names: &["floor_month"],
        usage: "floor(timestamp TO month)",
        help: ["The start of the month.", "所在月份的起点。"],
        examples: &[("floor(timestamp '2024-05-17 08:30:45' TO month)", "2024-05-01 00:00:00")],
        binder: Binder::Scalar(|call| floor(call, "Month", |time| floor_days(time, |days| first_day(days, 1)))),
    },
    Function {
        names: &["floor_week"],
        usage: "floor(timestamp TO week)",
        help: ["The start of the week, on Monday.", "所在周的起点（周一）。"],
        examples: &[("floor(timestamp '2024-05-17 08:30:45' TO week)", "2024-05-13 00:00:00")],
        binder: Binder::Scalar(|call| floor(call, "Week", |time| floor_days(time, |days| days + 1 - weekday(days)))),
    },
    Function {
        names: &["floor_day"],
        usage: "floor(timestamp TO day)",
        help: ["The start of the day.", "当天的零点。"],
        examples: &[("floor(timestamp '2024-05-17 08:30:45' TO day)", "2024-05-17 00:00:00")],
        binder: Binder::Scalar(|call| floor(call, "Day", |time| floor_days(time, |days| days))),
    },
    Function {
        names: &["floor_hour"],
        usage: "floor(timestamp TO hour)",
        help: ["The start of the hour.", "截断到整点。"],
        examples: &[("floor(timestamp '2024-05-17 08:30:45' TO hour)", "2024-05-17 08:00:00")],
        binder: Binder::Scalar(|call| floor(call, "Hour", |time| floor_seconds(time, 3600))),
    },
    Function {
        names: &["floor_minute"],
        usage: "floor(timestamp TO minute)",
        help: ["The start of the minute.", "截断到整分。"],
        examples: &[("floor(timestamp '2024-05-17 08:30:45' TO minute)", "2024-05-17 08:30:00")],
        binder: Binder::Scalar(|call| floor(call, "Minute", |time| floor_seconds(time, 60))),
    },
    Function {
        names: &["floor_second"],
        usage: "floor(timestamp TO second)",
        help: ["The timestamp without its fraction of a second.", "截断到整秒。"],
        examples: &[("floor(timestamp '2024-05-17 08:30:45.6' TO second)", "2024-05-17 08:30:45")],
        binder: Binder::Scalar(|call| floor(call, "Second", |time| floor_seconds(time, 1))),
    },
];

/// `trunc(date, unit)`, whose arguments have been checked.
pub fn trunc_date(call: &Call) -> Scalar {
    date_as_text(call, |days, unit| match unit {
        b"MONTH" | b"MON" | b"MM" => Some(first_day(days, 1)),
        b"QUARTER" | b"Q" => Some(first_day(days, 3)),
        b"YEAR" | b"YYYY" | b"YY" => Some(first_day(days, 12)),
        _ => None,
    })
}

/// The first day of a period of `months` months.
fn first_day(days: i64, months: i64) -> i64 {
    let (year, month, _) = civil_from_days(days);
    days_from_civil(year, month - (month - 1) % months, 1)
}

fn floor_days(time: i128, start: fn(i64) -> i64) -> i128 {
    i128::from(start(split_timestamp(time).0)) * NANOS_PER_DAY
}

fn floor_seconds(time: i128, seconds: i128) -> i128 {
    time - time.rem_euclid(seconds * NANOS_PER_SECOND)
}

fn floor(call: &Call, unit: &str, start: fn(i128) -> i128) -> Result<Scalar> {
    call.overload(&format!("UDFDateFloor{unit}"), &[&[Timestamp], &[TimestampLocal(String::new())]])?;
    let ty = if let TimestampLocal(_) = call.ty(0) { call.ty(0).clone() } else { Timestamp };
    // Hive cuts a zoned timestamp by the server's zone, which is UTC, and not by the session's.
    Ok(Scalar::by_row([ty.clone()], ty, move |row| Some(start(row.wide(0)))))
}
