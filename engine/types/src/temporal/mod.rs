//! Dates as days since 1970, timestamps as nanoseconds since then, and intervals. The calendar is the proleptic
//! Gregorian, and a timestamp has no zone.

mod civil;
mod read;
mod write;
mod zone;

pub use civil::{CivilDate, TimeOfDay, add_months, join_timestamp, split_timestamp};
pub use read::{
    cast_date, cast_timestamp, parse_date, parse_day_time, parse_instant, parse_timestamp, parse_year_month,
};
pub use write::{write_date, write_day_time, write_instant, write_timestamp, write_year_month};
pub use zone::Zone;

pub const NANOS_PER_MILLI: i128 = 1_000_000;
pub const NANOS_PER_SECOND: i128 = 1_000_000_000;
pub const SECONDS_PER_DAY: i64 = 86_400;
pub const NANOS_PER_DAY: i128 = SECONDS_PER_DAY as i128 * NANOS_PER_SECOND;

/// The timestamp, if Java could hold its year. Arithmetic on those that pass cannot overflow.
pub fn valid_timestamp(nanos: i128) -> Option<i128> {
    const LIMIT: i128 = 365_000_000_000 * NANOS_PER_DAY;
    (-LIMIT..LIMIT).contains(&nanos).then_some(nanos)
}
