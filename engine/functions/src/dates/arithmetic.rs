//! Moving dates, and the distances between them.

use skep_error::{Result, text};
use skep_java::calendar::{civil_from_days, days_from_hybrid, days_in_month, hybrid_from_days, weekday};
use skep_java::{DateFormat, Figures, WEEKDAYS};
use skep_types::HiveType::{Boolean, Date, Double, Int, String, Timestamp, TimestampLocal};
use skep_types::Value;
use skep_types::temporal::{NANOS_PER_DAY, NANOS_PER_SECOND, SECONDS_PER_DAY, split_timestamp, write_date};

use super::{DATES, DATES_OR_NULL, expect_date, millis, with_strict_date};
use crate::check::{Group, category, fits_int};
use crate::{Binder, Call, Function, Scalar};

pub const FUNCTIONS: &[Function] = &[
    Function {
        names: &["date_add"],
        usage: "date_add(date, days)",
        help: ["The date that many days later.", "若干天之后的日期。"],
        examples: &[("date_add('2024-02-28', 2)", "2024-03-01")],
        binder: Binder::Scalar(|call| add_days(call, 1)),
    },
    Function {
        names: &["date_sub"],
        usage: "date_sub(date, days)",
        help: ["The date that many days earlier.", "若干天之前的日期。"],
        examples: &[("date_sub('2024-03-01', 1)", "2024-02-29")],
        binder: Binder::Scalar(|call| add_days(call, -1)),
    },
    Function {
        names: &["datediff"],
        usage: "datediff(end, start)",
        help: [
            "The number of days from start to end. Times of day do not count.",
            "end 减 start 相差的天数，不考虑时分秒。",
        ],
        examples: &[("datediff('2024-03-01', '2024-02-01')", "29")],
        binder: Binder::Scalar(datediff),
    },
    Function {
        names: &["add_months"],
        usage: "add_months(date, months[, pattern])",
        help: [
            "The date that many months later. The last day of a month stays the last day.",
            "若干个月之后的日期；月末仍然对应月末。",
        ],
        examples: &[("add_months('2024-02-29', 1)", "2024-03-31")],
        binder: Binder::Scalar(add_months),
    },
    Function {
        names: &["months_between"],
        usage: "months_between(end, start[, round])",
        help: [
            "The number of months from start to end. A fraction counts 31 days to the month.",
            "end 减 start 相差的月数；不足一月的部分按每月 31 天折算。",
        ],
        examples: &[("months_between('2024-03-20', '2024-01-15')", "2.16129032")],
        binder: Binder::Scalar(months_between),
    },
    Function {
        names: &["last_day"],
        usage: "last_day(date)",
        help: ["The last day of the date's month.", "所在月份的最后一天。"],
        examples: &[("last_day('2024-02-10')", "2024-02-29")],
        binder: Binder::Scalar(last_day),
    },
    Function {
        names: &["next_day"],
        usage: "next_day(date, weekday)",
        help: [
            "The first later date on this weekday, given as 'MO', 'MON' or 'MONDAY'.",
            "之后的第一个指定星期几；可写成 'MO'、'MON' 或 'MONDAY'。",
        ],
        examples: &[("next_day('2024-03-15', 'MO')", "2024-03-18")],
        binder: Binder::Scalar(next_day),
    },
];

fn expect_two_primitives(call: &Call) -> Result<()> {
    call.expect_count_or(2..=2, format!("{}() requires 2 argument, got {}", call.name, call.count()))?;
    let Some(index) = (0..2).find(|&index| !call.ty(index).is_primitive()) else { return Ok(()) };
    let (ty, nth) = (call.ty(index), ["first", "second"][index]);
    Err(call.wrong_type(
        index,
        format!("Only primitive type arguments are accepted but {ty} is passed. as {nth} arguments"),
    ))
}

fn add_days(call: &Call, sign: i32) -> Result<Scalar> {
    expect_two_primitives(call)?;
    let expected = " DATE_ADD() only takes STRING/TIMESTAMP/DATEWRITABLE types as first argument";
    expect_date(call, 0, expected)?;
    if let TimestampLocal(_) = call.ty(0) {
        return Err(call.wrong_arguments(format!("{expected}, got TIMESTAMPLOCALTZ")));
    }
    if !fits_int(call.ty(1)) {
        let found = category(call.ty(1));
        let message = format!(" DATE_ADD() only takes TINYINT/SMALLINT/INT types as second argument, got {found}");
        return Err(call.wrong_arguments(message).with_hint(text!(
            "Give the days as a plain int, as in date_add(d, 1) or date_add(d, CAST(n AS int)).",
            "天数必须是 int，例如 date_add(d, 1) 或 date_add(d, CAST(n AS int))。"
        )));
    }
    let moved = Scalar::by_row([Date, Int], Date, move |row| {
        Some(i64::from((row.long(0) as i32).wrapping_add((row.long(1) as i32).wrapping_mul(sign))))
    });
    Ok(with_strict_date(call, moved))
}

fn datediff(call: &Call) -> Result<Scalar> {
    expect_two_primitives(call)?;
    for index in 0..2 {
        let types = "STRING/TIMESTAMP/DATEWRITABLE/TIMESTAMPLOCALTZ";
        expect_date(call, index, &format!(" DATEDIFF() only takes {types} types as {}-th argument", index + 1))?;
    }
    Ok(Scalar::by_row([Date, Date], Int, |row| Some(i64::from((row.long(0) - row.long(1)) as i32))))
}

fn end_of_month(days: i64) -> i64 {
    let (year, month, day) = civil_from_days(days);
    days - day + days_in_month(year, month)
}

/// The month counted from year 0, the day, and whether it is the month's last, as `java.util.Calendar` has them.
fn month_and_day(days: i64) -> (i64, i64, bool) {
    let (year, month, day) = hybrid_from_days(days);
    (year * 12 + month, day, hybrid_from_days(days + 1).2 == 1)
}

fn add_months(call: &Call) -> Result<Scalar> {
    call.expect_count(2..=3)?;
    let mut pattern = None;
    if call.count() == 3 {
        call.expect_group(2, &[Group::Text])?;
        pattern = call.constant(2)?.as_bytes();
    }
    let format = DateFormat::new(pattern.unwrap_or(b"yyyy-MM-dd"))?;
    call.expect_group(0, DATES_OR_NULL)?;
    call.expect_group(1, &[Group::Numeric, Group::Void])?;
    call.expect_int(1)?;
    Ok(Scalar::writing([Timestamp, Int, String][..call.count()].to_vec(), String, move |row, out| {
        let (start, _) = split_timestamp(row.wide(0));
        let (month, day, is_last) = month_and_day(start);
        let last = days_from_hybrid(0, month + row.long(1) + 1, 1) - 1;
        let end = if is_last { last } else { last.min(days_from_hybrid(0, month + row.long(1), day)) };
        format.format(millis(row.wide(0) + i128::from(end - start) * NANOS_PER_DAY), out);
        Some(())
    }))
}

fn months_between(call: &Call) -> Result<Scalar> {
    const PLACES: i32 = 8;
    call.expect_count(2..=3)?;
    (0..2).try_for_each(|index| call.expect_group(index, DATES))?;
    let rounds = call.arguments.get(2).is_none_or(|argument| argument.constant != Some(Value::Boolean(false)));
    Ok(Scalar::by_row([Timestamp, Timestamp, Boolean][..call.count()].to_vec(), Double, move |row| {
        let [(month, day, is_last), (start_month, start_day, start_is_last)] =
            [0, 1].map(|at| month_and_day(split_timestamp(row.wide(at)).0));
        let time = |at| (row.wide(at).rem_euclid(NANOS_PER_DAY) / NANOS_PER_SECOND) as i64;
        let seconds = (day - start_day) * SECONDS_PER_DAY + time(0) - time(1);
        let is_whole = day == start_day || (is_last && start_is_last);
        let fraction = if is_whole { 0.0 } else { seconds as f64 / (31 * SECONDS_PER_DAY) as f64 };
        let months = (month - start_month) as f64 + fraction;
        let figures = Figures::of_double(months);
        Some(if rounds { figures.rounded_half_up(figures.point + PLACES).to_double().copysign(months) } else { months })
    }))
}

/// These functions give a date as a string.
pub(super) fn date_as_text(call: &Call, date: fn(i64, &[u8]) -> Option<i64>) -> Scalar {
    let scalar = Scalar::writing([Date, String][..call.count()].to_vec(), String, move |row, out| {
        date(row.long(0), if row.has(1) { row.bytes(1) } else { b"" }).map(|days| write_date(days, out))
    });
    with_strict_date(call, scalar)
}

fn last_day(call: &Call) -> Result<Scalar> {
    call.expect_count(1..=1)?;
    call.expect_group(0, DATES_OR_NULL)?;
    Ok(date_as_text(call, |days, _| Some(end_of_month(days))))
}

fn next_day(call: &Call) -> Result<Scalar> {
    call.expect_count(2..=2)?;
    call.expect_group(0, DATES_OR_NULL)?;
    call.expect_group(1, &[Group::Text, Group::Void])?;
    Ok(date_as_text(call, |days, name| {
        let is_named =
            |full: &&str| [&full[..2], &full[..3], full].iter().any(|it| it.as_bytes().eq_ignore_ascii_case(name));
        Some(days + 1 + (WEEKDAYS.iter().position(is_named)? as i64 - weekday(days)).rem_euclid(7))
    }))
}
