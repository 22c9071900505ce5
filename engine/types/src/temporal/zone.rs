//! Time zones, which turn instants into wall-clock times and back.

use jiff::Timestamp;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};

use super::NANOS_PER_SECOND;

#[derive(Clone, Debug)]
pub struct Zone {
    name: String,
    rules: TimeZone,
}

impl Zone {
    pub fn utc() -> Self {
        Self { name: "UTC".into(), rules: TimeZone::UTC }
    }

    /// The zone of a `timestamp with local time zone` type; UTC if it has none yet.
    pub fn or_utc(name: &str) -> Self {
        Self::named(name).unwrap_or_else(Self::utc)
    }

    /// A region such as `Asia/Shanghai`, `Z`, or `+08:00` after an optional `GMT`, `UTC` or `UT`.
    pub fn named(name: &str) -> Option<Self> {
        let offset = ["GMT", "UTC", "UT"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
        let rules = match *offset.as_bytes() {
            [] | [b'Z'] if !name.is_empty() => TimeZone::UTC,
            [sign @ (b'+' | b'-'), _, _, b':', _, _, ref rest @ ..] if matches!(rest, [] | [b':', _, _]) => {
                let mut parts = offset[1..].split(':').chain(["0"]).take(3).zip([19, 60, 60]);
                let seconds = parts.try_fold(0, |sum, (part, limit)| {
                    Some(sum * 60 + i32::from(part.parse::<u8>().ok().filter(|&part| part < limit)?))
                })?;
                TimeZone::fixed(Offset::from_seconds(if sign == b'-' { -seconds } else { seconds }).ok()?)
            }
            _ => TimeZone::get(name).ok().filter(|rules| rules.iana_name() == Some(name))?,
        };
        Some(Self { name: name.into(), rules })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn rules(&self) -> &TimeZone {
        &self.rules
    }

    /// Seconds east of UTC at an instant.
    pub fn offset_at(&self, instant: i128) -> i32 {
        self.rules.to_offset(nearest_known(instant)).seconds()
    }

    /// What clocks in this zone show at an instant.
    pub fn to_local(&self, instant: i128) -> i128 {
        instant + i128::from(self.offset_at(instant)) * NANOS_PER_SECOND
    }

    /// When clocks in this zone show `local`. Around a change of offset, the earlier offset applies.
    pub fn to_instant(&self, local: i128) -> i128 {
        let offset = match self.rules.to_ambiguous_timestamp(Offset::UTC.to_datetime(nearest_known(local))).offset() {
            AmbiguousOffset::Unambiguous { offset } => offset,
            AmbiguousOffset::Gap { before, .. } | AmbiguousOffset::Fold { before, .. } => before,
        };
        local - i128::from(offset.seconds()) * NANOS_PER_SECOND
    }
}

fn nearest_known(nanos: i128) -> Timestamp {
    let seconds = i64::try_from(nanos.div_euclid(NANOS_PER_SECOND)).ok();
    let known = seconds.and_then(|seconds| Timestamp::from_second(seconds).ok());
    known.unwrap_or(if nanos < 0 { Timestamp::MIN } else { Timestamp::MAX })
}
