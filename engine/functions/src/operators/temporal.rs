//! Adding and subtracting dates, timestamps and intervals.

use skep_error::{Result, text};
use skep_types::temporal::{add_months, join_timestamp, split_timestamp, valid_timestamp};
use skep_types::{Column, HiveType, Layout};

use super::{Operator, no_method};
use crate::{Call, Scalar};

pub fn is_interval(ty: &HiveType) -> bool {
    matches!(ty, HiveType::IntervalYearMonth | HiveType::IntervalDayTime)
}

/// From a point or an interval, and the interval to add to it.
type Addition = fn(i128, i128) -> Option<i128>;

const ADD_NANOS: Addition = |nanos, added| valid_timestamp(nanos.checked_add(added)?);
const ADD_MONTHS: Addition = |months, added| Some(i128::from((months + added) as i32));
const ADD_MONTHS_TO_DATE: Addition =
    |days, months| i32::try_from(add_months((days as i32).into(), months as i64)).ok().map(i128::from);
const ADD_MONTHS_TO_TIMESTAMP: Addition = |nanos, months| {
    let (days, time) = split_timestamp(valid_timestamp(nanos)?);
    valid_timestamp(join_timestamp(add_months(days, months as i64), time))
};

pub fn bind(call: &Call, operator: Operator) -> Result<Scalar> {
    use HiveType::{Date, IntervalDayTime, IntervalYearMonth, Timestamp};

    let subtracts = operator == Operator::Minus;
    let swapped = !subtracts && is_interval(&call.arguments[0].ty);
    let (base, added) = if swapped { (1, 0) } else { (0, 1) };
    let (mut parameters, returns, add) = match (&call.arguments[base].ty, &call.arguments[added].ty) {
        (IntervalYearMonth, IntervalYearMonth) => {
            ([IntervalYearMonth, IntervalYearMonth], IntervalYearMonth, ADD_MONTHS)
        }
        (IntervalDayTime, IntervalDayTime) => ([IntervalDayTime, IntervalDayTime], IntervalDayTime, ADD_NANOS),
        (Date, IntervalYearMonth) => ([Date, IntervalYearMonth], Date, ADD_MONTHS_TO_DATE),
        (Timestamp, IntervalYearMonth) => ([Timestamp, IntervalYearMonth], Timestamp, ADD_MONTHS_TO_TIMESTAMP),
        (Date | Timestamp, IntervalDayTime) => ([Timestamp, IntervalDayTime], Timestamp, ADD_NANOS),
        (Date | Timestamp, Date | Timestamp) if subtracts => ([Timestamp, Timestamp], IntervalDayTime, ADD_NANOS),
        _ => {
            let class = if subtracts { "generic.GenericUDFOPDTIMinus" } else { "generic.GenericUDFOPDTIPlus" };
            return Err(no_method(call, class).with_hint(text!(
                "To move a date, use date_add(d, 1) or d + interval 1 day. A string needs CAST(s AS date) first.",
                "日期加减请用 date_add(d, 1) 或 d + interval 1 day。字符串需先 CAST(s AS date)。"
            )));
        }
    };
    parameters.swap(0, base);
    let is_wide = returns.layout() == Layout::Wide;
    Ok(Scalar::new(parameters, returns, move |arguments, rows| {
        let nulls = Column::any_null(arguments);
        let results = (0..rows).map(|row| {
            let amount = Some(arguments[added].wide_at(row))
                .filter(|_| nulls.as_ref().is_none_or(|nulls| nulls.is_valid(row)))?;
            add(arguments[base].wide_at(row), if subtracts { -amount } else { amount })
        });
        Ok(if is_wide { results.collect() } else { results.map(|result| result.map(|value| value as i64)).collect() })
    }))
}
