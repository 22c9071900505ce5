//! The present moment, and moving between time zones and calendars.

use skep_error::Result;
use skep_java::calendar::{days_from_civil, hybrid_from_days};
use skep_types::HiveType::{self, BigInt, Date, Timestamp, TimestampLocal};
use skep_types::Value;
use skep_types::temporal::{NANOS_PER_DAY, NANOS_PER_MILLI, Zone, split_timestamp};

use super::millis;
use crate::rows::Compiled;
use crate::{Binder, Call, Function, Scalar};

/// The three-letter names of `java.util.TimeZone` that the zone database lacks. CST is Chicago's; China's is CTT.
const SHORT_NAMES: [(&str, &str); 25] = [
    ("ACT", "Australia/Darwin"),
    ("AET", "Australia/Sydney"),
    ("AGT", "America/Argentina/Buenos_Aires"),
    ("ART", "Africa/Cairo"),
    ("AST", "America/Anchorage"),
    ("BET", "America/Sao_Paulo"),
    ("BST", "Asia/Dhaka"),
    ("CAT", "Africa/Harare"),
    ("CNT", "America/St_Johns"),
    ("CST", "America/Chicago"),
    ("CTT", "Asia/Shanghai"),
    ("EAT", "Africa/Addis_Ababa"),
    ("ECT", "Europe/Paris"),
    ("IET", "America/Indiana/Indianapolis"),
    ("IST", "Asia/Kolkata"),
    ("JST", "Asia/Tokyo"),
    ("MIT", "Pacific/Apia"),
    ("NET", "Asia/Yerevan"),
    ("NST", "Pacific/Auckland"),
    ("PLT", "Asia/Karachi"),
    ("PNT", "America/Phoenix"),
    ("PRT", "America/Puerto_Rico"),
    ("PST", "America/Los_Angeles"),
    ("SST", "Pacific/Guadalcanal"),
    ("VST", "Asia/Ho_Chi_Minh"),
];

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["current_date"],
        usage: "current_date",
        help: ["Today's date in the session's time zone.", "会话时区的当前日期。"],
        examples: &[("current_date > date '2020-01-01'", "true")],
        binder: Binder::Scalar(|call| Ok(Scalar::constant([], Date, Value::long(split_timestamp(now(call)?).0)))),
    },
    Function {
        names: &["current_timestamp"],
        usage: "current_timestamp",
        help: [
            "The time at which the statement began, in the session's time zone.",
            "语句开始执行的时间，按会话时区显示。",
        ],
        examples: &[("to_date(current_timestamp) = current_date", "true")],
        binder: Binder::Scalar(|call| Ok(Scalar::constant([], Timestamp, Value::Integer(now(call)?)))),
    },
    Function {
        names: &["from_utc_timestamp"],
        usage: "from_utc_timestamp(timestamp, zone)",
        help: [
            "A time in UTC as clocks in the zone show it. A whole number counts milliseconds.",
            "把 UTC 时间换算成指定时区的时间；整数参数按毫秒计。",
        ],
        examples: &[("from_utc_timestamp('2024-03-15 20:00:00', 'Asia/Shanghai')", "2024-03-16 04:00:00")],
        binder: Binder::Scalar(|call| change_zone(call, Zone::to_local)),
    },
    Function {
        names: &["to_utc_timestamp"],
        usage: "to_utc_timestamp(timestamp, zone)",
        help: ["A time in the zone as UTC.", "把指定时区的时间换算成 UTC 时间。"],
        examples: &[("to_utc_timestamp('2024-03-15 08:00:00', 'GMT+8')", "2024-03-15 00:00:00")],
        binder: Binder::Scalar(|call| change_zone(call, Zone::to_instant)),
    },
    Function {
        names: &["to_epoch_milli"],
        usage: "to_epoch_milli(zoned_timestamp)",
        help: [
            "Milliseconds since 1970 for a timestamp with local time zone.",
            "把 timestamp with local time zone 转成 Unix 毫秒数。",
        ],
        examples: &[("to_epoch_milli(CAST('1970-01-01 00:00:02 UTC' AS timestamp with local time zone))", "2000")],
        binder: Binder::Scalar(to_epoch_milli),
    },
    Function {
        names: &["datetime_legacy_hybrid_calendar"],
        usage: "datetime_legacy_hybrid_calendar(date)",
        help: [
            "The same day in the Julian calendar, if it is before October 1582.",
            "把 1582 年 10 月之前的日期换算成儒略历的同一天。",
        ],
        examples: &[("datetime_legacy_hybrid_calendar(date '1500-01-15')", "1500-01-06")],
        binder: Binder::Scalar(hybrid_calendar),
    },
];

fn now(call: &Call) -> Result<i128> {
    call.expect_no_arguments()?;
    Ok(Zone::or_utc(&call.context.time_zone).to_local(i128::from(call.context.now_millis) * NANOS_PER_MILLI))
}

fn change_zone(call: &Call, convert: fn(&Zone, i128) -> i128) -> Result<Scalar> {
    call.expect_count_or(2..=2, format!("The function {} requires two argument, got {}", call.name, call.count()))?;
    if !call.types().iter().all(HiveType::is_primitive) {
        return Err(call.wrong_arguments(format!("The function {} takes only primitive types", call.name)));
    }
    let mut zone = Compiled::new();
    Ok(Scalar::by_row([Timestamp, HiveType::String], Timestamp, move |row| {
        let zone = zone.get(row.bytes(1), || Ok(legacy_zone(&row.text(1)).unwrap_or_else(Zone::utc)))?;
        Ok(Some(convert(zone, row.wide(0))))
    }))
}

/// The zone that `java.util.TimeZone` knows by this name. It takes `GMT+8`, but not `UTC+8` or `+08:00`.
fn legacy_zone(name: &str) -> Option<Zone> {
    let Some(sign) = name.find(['+', '-']).filter(|&at| matches!(&name[..at], "" | "GMT" | "UTC" | "UT")) else {
        return Zone::named(SHORT_NAMES.iter().find(|(short, _)| *short == name).map_or(name, |(_, region)| region));
    };
    let digits = name.strip_prefix("GMT")?.get(1..)?;
    let minutes_at = if digits.len() > 2 { digits.len() - 2 } else { digits.len() };
    let (hours, minutes) = digits.split_once(':').or_else(|| digits.split_at_checked(minutes_at))?;
    Zone::named(&format!("{}{hours:0>2}:{minutes:0>2}", &name[sign..=sign]))
}

fn to_epoch_milli(call: &Call) -> Result<Scalar> {
    call.expect_count(1..=1)?;
    let TimestampLocal(_) = call.ty(0) else { return Err(call.must_be(0, &["timestamp with local time zone"])) };
    Ok(Scalar::by_row(call.types(), BigInt, |row| Some(millis(row.wide(0)))))
}

fn hybrid_calendar(call: &Call) -> Result<Scalar> {
    call.expect_count(1..=1)?;
    let shift = |days: i64| {
        let (year, month, day) = hybrid_from_days(days);
        days_from_civil(year, month, day) - days
    };
    match call.ty(0) {
        Date => Ok(Scalar::by_row([Date], Date, move |row| Some(row.long(0) + shift(row.long(0))))),
        Timestamp => Ok(Scalar::by_row([Timestamp], Timestamp, move |row| {
            Some(row.wide(0) + i128::from(shift(split_timestamp(row.wide(0)).0)) * NANOS_PER_DAY)
        })),
        _ => Err(call.wrong_arguments("datetime_legacy_hybrid_calendar only allows date or timestamp types")),
    }
}
