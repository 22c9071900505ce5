//! The printed forms of dates, timestamps and intervals.

use super::{CivilDate, TimeOfDay, Zone, split_timestamp};

fn write_padded(number: i64, width: usize, out: &mut Vec<u8>) {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(number).as_bytes();
    (digits.len()..width).for_each(|_| out.push(b'0'));
    crate::bytes::append(out, digits);
}

fn write_pair(separator: u8, number: i64, out: &mut Vec<u8>) {
    out.extend_from_slice(&[separator, b'0' + (number / 10) as u8, b'0' + (number % 10) as u8]);
}

/// A space, the time, and at least `min_fraction` digits of its fraction.
fn write_time(time: TimeOfDay, min_fraction: usize, out: &mut Vec<u8>) {
    write_pair(b' ', time.hour, out);
    write_pair(b':', time.minute, out);
    write_pair(b':', time.second, out);
    if time.nano > 0 || min_fraction > 0 {
        out.push(b'.');
        let shortest = out.len() + min_fraction;
        write_padded(time.nano, 9, out);
        while out.len() > shortest && out.ends_with(b"0") {
            out.pop();
        }
    }
}

/// `yyyy-mm-dd`. The year is that of its era, so 1 BC prints as 0001.
pub fn write_date(days: i64, out: &mut Vec<u8>) {
    let CivilDate { year, month, day } = CivilDate::from_days(days);
    let year = if year > 0 { year } else { 1 - year };
    if year > 9999 {
        out.push(b'+');
    }
    write_padded(year, 4, out);
    write_pair(b'-', month, out);
    write_pair(b'-', day, out);
}

/// `yyyy-mm-dd hh:mm:ss`, and the fraction if there is one.
pub fn write_timestamp(nanos: i128, out: &mut Vec<u8>) {
    let (days, time) = split_timestamp(nanos);
    write_date(days, out);
    write_time(time, 0, out);
}

/// `yyyy-mm-dd hh:mm:ss.f Zone`.
pub fn write_instant(instant: i128, zone: &Zone, out: &mut Vec<u8>) {
    let (days, time) = split_timestamp(zone.to_local(instant));
    write_date(days, out);
    write_time(time, 1, out);
    out.push(b' ');
    out.extend_from_slice(zone.name().as_bytes());
}

/// `years-months`.
pub fn write_year_month(months: i64, out: &mut Vec<u8>) {
    if months < 0 {
        out.push(b'-');
    }
    write_padded(months.abs() / 12, 1, out);
    out.push(b'-');
    write_padded(months.abs() % 12, 1, out);
}

/// `days hh:mm:ss.fffffffff`.
pub fn write_day_time(nanos: i128, out: &mut Vec<u8>) {
    if nanos < 0 {
        out.push(b'-');
    }
    let (days, time) = split_timestamp(nanos.abs());
    write_padded(days, 1, out);
    write_time(time, 9, out);
}
