//! Day numbers and calendar dates. Day 0 is 1970-01-01, and the year before 1 is 0.

/// 1582-10-15, from which `java.util.GregorianCalendar` is Gregorian. Before it, that calendar is Julian.
const FIRST_GREGORIAN_DAY: i64 = -141_427;
/// Days from 0000-03-01 to day 0. Counting years from March puts the leap day last.
const EPOCH: i64 = 719_468;

/// The day number of a proleptic Gregorian date. A month or day out of range carries over.
pub fn days_from_civil(year: i64, month: i64, day: i64) -> i64 {
    let (year, days) = march_based(year, month, day);
    days + year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400) - EPOCH
}

/// The proleptic Gregorian year, month and day.
pub fn civil_from_days(days: i64) -> (i64, i64, i64) {
    let quarter_days = 4 * (days + EPOCH) + 3;
    let (century, rest) = (quarter_days.div_euclid(146_097), quarter_days.rem_euclid(146_097) | 3);
    january_based(century * 100 + rest / 1461, rest % 1461 / 4)
}

pub fn days_in_month(year: i64, month: i64) -> i64 {
    days_from_civil(year, month + 1, 1) - days_from_civil(year, month, 1)
}

/// Monday is 1 and Sunday is 7.
pub fn weekday(days: i64) -> i64 {
    (days + 3).rem_euclid(7) + 1
}

/// As [`days_from_civil`], in the calendar of `java.util`.
pub fn days_from_hybrid(year: i64, month: i64, day: i64) -> i64 {
    let gregorian = days_from_civil(year, month, day);
    if gregorian >= FIRST_GREGORIAN_DAY {
        return gregorian;
    }
    let (year, days) = march_based(year, month, day);
    days + year.div_euclid(4) - 2 - EPOCH
}

/// As [`civil_from_days`], in the calendar of `java.util`.
pub fn hybrid_from_days(days: i64) -> (i64, i64, i64) {
    if days >= FIRST_GREGORIAN_DAY {
        return civil_from_days(days);
    }
    let quarter_days = 4 * (days + EPOCH + 2) + 3;
    january_based(quarter_days.div_euclid(1461), quarter_days.rem_euclid(1461) / 4)
}

/// The year counted from March, and the days since 0000-03-01 without leap days.
fn march_based(year: i64, month: i64, day: i64) -> (i64, i64) {
    let (year, month) = (year + (month - 3).div_euclid(12), (month - 3).rem_euclid(12));
    (year, year * 365 + (153 * month + 2) / 5 + day - 1)
}

fn january_based(year: i64, day_of_year: i64) -> (i64, i64, i64) {
    let month = (5 * day_of_year + 2) / 153;
    let day = day_of_year - (153 * month + 2) / 5 + 1;
    if month < 10 { (year, month + 3, day) } else { (year + 1, month - 9, day) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_and_day_numbers_correspond() {
        assert_eq!(civil_from_days(19_782), (2024, 2, 29));
        assert_eq!(hybrid_from_days(FIRST_GREGORIAN_DAY - 1), (1582, 10, 4));
        for days in (-900_000..3_000_000).step_by(7) {
            let (year, month, day) = civil_from_days(days);
            assert!(day <= days_in_month(year, month));
            assert_eq!(days_from_civil(year, month, day), days);
            let (year, month, day) = hybrid_from_days(days);
            assert_eq!(days_from_hybrid(year, month, day), days);
        }
    }
}
