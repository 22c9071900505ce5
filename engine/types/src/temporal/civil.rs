//! Years, months, days and clock times. Hive's years go far past 9999, where `jiff` stops.

use skep_java::calendar::{civil_from_days, days_from_civil, days_in_month};

use super::{NANOS_PER_DAY, NANOS_PER_SECOND};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CivilDate {
    pub year: i64,
    /// From 1.
    pub month: i64,
    /// From 1.
    pub day: i64,
}

impl CivilDate {
    pub fn from_days(days: i64) -> Self {
        let (year, month, day) = civil_from_days(days);
        Self { year, month, day }
    }

    /// A month or day out of range carries over, so that 30 February is in March.
    pub fn to_days(self) -> i64 {
        days_from_civil(self.year, self.month, self.day)
    }
}

/// The same day of another month, or that month's last.
pub fn add_months(days: i64, months: i64) -> i64 {
    let CivilDate { year, month, day } = CivilDate::from_days(days);
    CivilDate { year, month: month + months, day: day.min(days_in_month(year, month + months)) }.to_days()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeOfDay {
    pub hour: i64,
    pub minute: i64,
    pub second: i64,
    pub nano: i64,
}

/// The day that a timestamp falls on, and its time in that day.
pub fn split_timestamp(nanos: i128) -> (i64, TimeOfDay) {
    let days = nanos.div_euclid(NANOS_PER_DAY);
    let rest = (nanos - days * NANOS_PER_DAY) as i64;
    let (seconds, nano) = (rest / NANOS_PER_SECOND as i64, rest % NANOS_PER_SECOND as i64);
    (days as i64, TimeOfDay { hour: seconds / 3600, minute: seconds / 60 % 60, second: seconds % 60, nano })
}

/// Parts out of range carry over.
pub fn join_timestamp(days: i64, time: TimeOfDay) -> i128 {
    let seconds = (time.hour * 60 + time.minute) * 60 + time.second;
    i128::from(days) * NANOS_PER_DAY + i128::from(seconds) * NANOS_PER_SECOND + i128::from(time.nano)
}
