//! Converting a column to another type. A value that does not fit becomes NULL, except that integers wrap.

use skep_error::{Error, Result, text};

use crate::reshape::{Mismatch, Rules};
use crate::temporal::{self, NANOS_PER_DAY, NANOS_PER_MILLI, NANOS_PER_SECOND, Zone};
use crate::{Column, Data, Field, HiveType, Layout, Strings, StringsBuilder, Value, chars, decimal, parse, print};

/// Whether Hive accepts `CAST(from AS to)`. [`cast`] also converts nested types of one shape, and intervals to text.
pub fn can_cast(from: &HiveType, to: &HiveType) -> bool {
    let is_number = |ty: &HiveType| ty.is_numeric() || *ty == HiveType::Boolean;
    match (from, to) {
        _ if from == to || *from == HiveType::Void => true,
        _ if from.is_text() => to.is_primitive() && *to != HiveType::Void,
        (HiveType::IntervalYearMonth | HiveType::IntervalDayTime, HiveType::String) => false,
        _ if to.is_text() => from.is_primitive(),
        (HiveType::Date | HiveType::TimestampLocal(_), HiveType::Decimal { .. }) => false,
        _ if is_number(to) || *to == HiveType::Timestamp => is_number(from) || from.is_temporal(),
        _ => from.is_temporal() && to.is_temporal(),
    }
}

/// Hive's refusal of a cast that it does not accept. `token` is what it quotes of the operand.
pub fn check(from: &HiveType, to: &HiveType, token: &str) -> Result<()> {
    let wrong_argument = |message: &str| Error::semantic(format!("Line 0:-1 Wrong arguments '{token}': {message}"));
    let refusal = match to {
        _ if can_cast(from, to) => return Ok(()),
        _ if !from.is_primitive() => {
            let hint = text!(
                "CAST takes one primitive value. Pick an item first, or join an array of strings with concat_ws.",
                "CAST 只能转换基本类型的值。请先取出其中的元素，或用 concat_ws 拼接字符串数组。"
            );
            Error::exception("ClassCastException", format!("{from} cannot be cast to {to}")).with_hint(hint)
        }
        HiveType::Date => wrong_argument("CAST as DATE only allows date,string, or timestamp types"),
        HiveType::Binary => {
            wrong_argument("Only string, char, varchar or binary data can be cast into binary data types.")
        }
        HiveType::Decimal { .. } | HiveType::Timestamp => Error::exception(
            "RuntimeException",
            format!("Hive 2 Internal error: unsupported conversion from type: {from}"),
        ),
        _ => wrong_argument(&format!("No matching method for CAST as {to} with ({from})")),
    };
    Err(refusal)
}

pub fn cast_value(value: &Value, from: &HiveType, to: &HiveType) -> Result<Value> {
    Ok(cast(&Column::from_values(from, [value]), from, to)?.value(0))
}

/// Fails only for a pair of types that never convert.
pub fn cast(column: &Column, from: &HiveType, to: &HiveType) -> Result<Column> {
    let members = |old: &[Field], new: &[Field]| by_position(old, new).filter(|_| old.len() == new.len());
    Rules { members, primitive: cast_primitive }.convert(column, from, to).map_err(inconvertible)
}

fn inconvertible(Mismatch { from, to }: Mismatch) -> Error {
    Error::semantic(format!("Cannot convert {from} to {to}"))
}

fn by_position(old: &[Field], new: &[Field]) -> Option<Vec<Option<usize>>> {
    Some((0..new.len()).map(|at| (at < old.len()).then_some(at)).collect())
}

fn cast_primitive(column: &Column, from: &HiveType, to: &HiveType) -> Option<Column> {
    let converted = match from {
        _ if to.is_text() => Some(to_text(column, from, to)),
        _ if !can_cast(from, to) => None,
        _ if from.is_text() => Some(from_text(column.strings(), to)),
        HiveType::Boolean => Some(from_integers(&column.booleans().iter().map(i64::from).collect::<Vec<_>>(), to)),
        _ if from.is_integer()
            && to.is_integer()
            && parse::integer_range(from).end() <= parse::integer_range(to).end() =>
        {
            Some(column.clone())
        }
        _ if from.is_integer() && to.is_decimal() => {
            Some(between_decimals(column, crate::coercion::decimal_shape(from), to))
        }
        _ if from.is_integer() => Some(from_integers(column.longs(), to)),
        _ if from.is_floating() => Some(from_doubles(column.doubles(), from, to)),
        HiveType::Decimal { precision, scale } if to.is_decimal() => {
            Some(between_decimals(column, (*precision, *scale), to))
        }
        HiveType::Decimal { scale, .. } => Some(from_decimals(column, *scale, to)),
        _ => Some(from_temporal(column, from, to)),
    };
    Some(converted?.with_nulls(column.nulls.as_ref()))
}

/// Reads what a partition holds as `from` by the type that its table has since been given. Unlike in a cast, a struct
/// may have gained members, a timestamp wraps into a small integer, and a year past 9999 is NULL.
pub fn evolve(column: &Column, from: &HiveType, to: &HiveType) -> Result<Column> {
    Rules { members: by_position, primitive: evolve_primitive }.convert(column, from, to).map_err(inconvertible)
}

fn evolve_primitive(column: &Column, from: &HiveType, to: &HiveType) -> Option<Column> {
    match (from, to) {
        (HiveType::Timestamp, _) if to.is_integer() => {
            cast_primitive(&cast_primitive(column, from, &HiveType::BigInt)?, &HiveType::BigInt, to)
        }
        (_, HiveType::Timestamp) if from.is_numeric() => {
            // The days of the years 0000 to 9999.
            let is_storable = |nanos: &i128| (-719_528..2_932_897).contains(&nanos.div_euclid(NANOS_PER_DAY));
            let timestamps = cast_primitive(column, from, to)?;
            let storable = timestamps.wides().iter().map(is_storable).collect();
            Some(timestamps.with_nulls(Some(&storable)))
        }
        _ => cast_primitive(column, from, to),
    }
}

/// A column of unscaled decimals, in the narrow layout if they all fit it.
pub fn decimal_column(values: impl Iterator<Item = Option<i128>>) -> Column {
    narrowed(values.collect())
}

/// Decimals as `Long`, if all fit.
pub fn narrowed(decimals: Column) -> Column {
    let values = decimals.wides();
    if values.iter().any(|&value| i64::try_from(value).is_err()) {
        return decimals;
    }
    Column::new(Data::Long(values.iter().map(|&value| value as i64).collect::<Vec<_>>().into()), decimals.nulls)
}

/// Keeps the low bits that an integer type has, as a Java cast does.
#[inline]
pub fn wrap_integer(value: i64, unused_bits: u32) -> i64 {
    value << unused_bits >> unused_bits
}

/// How many of an `i64`'s high bits an integer type lacks.
pub fn unused_bits(ty: &HiveType) -> u32 {
    parse::integer_range(ty).end().leading_zeros() - 1
}

/// Rows are converted through `dyn` functions where speed matters less than the size of the download.
fn by_row<T>(rows: usize, convert: &dyn Fn(usize) -> Option<T>) -> Column
where
    Column: FromIterator<Option<T>>,
{
    (0..rows).map(convert).collect()
}

fn decimals_by_row(rows: usize, convert: &dyn Fn(usize) -> Option<i128>) -> Column {
    decimal_column((0..rows).map(convert))
}

/// Cuts each string to what the type `to` keeps of it.
pub fn truncate_text(column: &Column, to: &HiveType) -> Column {
    let Strings { ranges, bytes } = column.strings();
    let kept = |range: std::ops::Range<usize>| range.start..range.start + chars::kept_length(&bytes[range], to);
    let ranges = if *to == HiveType::String { ranges.clone() } else { ranges.iter().map(kept).collect() };
    Column::new(Data::Bytes(Strings { ranges, bytes: bytes.clone() }), column.nulls.clone())
}

fn to_text(column: &Column, from: &HiveType, to: &HiveType) -> Column {
    if from.layout() == Layout::Bytes {
        return truncate_text(column, to);
    }
    let mut builder = StringsBuilder::with_capacity(column.len(), column.len() * 8);
    for row in 0..column.len() {
        let out = &mut builder.bytes;
        let start = out.len();
        match from {
            _ if column.is_null(row) => {}
            HiveType::Boolean => out.extend_from_slice(if column.booleans().value(row) { b"TRUE" } else { b"FALSE" }),
            HiveType::Decimal { scale, .. } => decimal::write_trimmed(column.wide_at(row), *scale, out),
            _ => print::write_primitive(column, from, row, out),
        }
        out.truncate(start + chars::kept_length(&out[start..], to));
        builder.end_row();
    }
    builder.finish()
}

fn from_text(strings: &Strings, to: &HiveType) -> Column {
    let (rows, text) = (strings.ranges.len(), |row| strings.get(row));
    match to {
        HiveType::Boolean => {
            const FALSE_WORDS: [&[u8]; 5] = [b"", b"0", b"no", b"off", b"false"];
            by_row(rows, &|row| Some(!FALSE_WORDS.iter().any(|word| word.eq_ignore_ascii_case(text(row)))))
        }
        HiveType::Float => by_row(rows, &|row| skep_java::float::parse_float(text(row)).map(f64::from)),
        HiveType::Double => by_row(rows, &|row| parse::double(text(row))),
        HiveType::Decimal { precision, scale } => {
            decimals_by_row(rows, &|row| decimal::parse(parse::trim(text(row)), *precision, *scale))
        }
        HiveType::Binary => Column::new(Data::Bytes(strings.clone()), None),
        HiveType::Date => by_row(rows, &|row| temporal::cast_date(text(row))),
        HiveType::Timestamp => by_row(rows, &|row| temporal::cast_timestamp(text(row))),
        HiveType::TimestampLocal(zone) => {
            let zone = Zone::or_utc(zone);
            by_row(rows, &|row| temporal::parse_instant(parse::trim(text(row)), &zone))
        }
        HiveType::IntervalYearMonth => by_row(rows, &|row| temporal::parse_year_month(text(row))),
        HiveType::IntervalDayTime => by_row(rows, &|row| temporal::parse_day_time(text(row))),
        _ => {
            let range = parse::integer_range(to);
            by_row(rows, &|row| parse::integer(parse::trim(text(row))).filter(|value| range.contains(value)))
        }
    }
}

fn from_integers(values: &[i64], to: &HiveType) -> Column {
    let rows = values.len();
    match to {
        HiveType::Boolean => by_row(rows, &|row| Some(values[row] != 0)),
        HiveType::Float => by_row(rows, &|row| Some(f64::from(values[row] as f32))),
        HiveType::Double => values.iter().map(|&value| value as f64).collect::<Vec<_>>().into(),
        HiveType::Decimal { precision, scale } => {
            decimals_by_row(rows, &|row| decimal::rescale(values[row].into(), 0, *precision, *scale))
        }
        HiveType::Timestamp => by_row(rows, &|row| Some(i128::from(values[row]) * NANOS_PER_MILLI)),
        _ => {
            let unused = unused_bits(to);
            values.iter().map(|&value| wrap_integer(value, unused)).collect::<Vec<_>>().into()
        }
    }
}

/// Past the range of a long, Java's whole seconds saturate and wrap on becoming milliseconds, and what is left over
/// wraps as an int of nanoseconds.
fn overflowed_timestamp(seconds: f64) -> Option<i128> {
    let text = skep_java::float::double_to_string(seconds.abs()).replace('.', "");
    let (digits, exponent) = text.split_once('E')?;
    let zeros = exponent.parse::<u32>().ok()? + 10 - digits.len() as u32;
    let magnitude = (digits.parse::<u64>().ok()? as i32).wrapping_mul(10_i32.wrapping_pow(zeros));
    let whole = seconds as i64;
    let nanos =
        magnitude.wrapping_mul(seconds.signum() as i32).wrapping_sub((whole as i32).wrapping_mul(1_000_000_000));
    let nanos = Some(i128::from(nanos)).filter(|nanos| nanos.abs() < NANOS_PER_SECOND)?;
    Some(i128::from(whole.wrapping_mul(1000)) * NANOS_PER_MILLI + nanos)
}

fn from_doubles(values: &[f64], from: &HiveType, to: &HiveType) -> Column {
    let rows = values.len();
    match to {
        HiveType::Boolean => by_row(rows, &|row| Some(values[row] != 0.0)),
        HiveType::Float => by_row(rows, &|row| Some(f64::from(values[row] as f32))),
        HiveType::Double => values.to_vec().into(),
        HiveType::Decimal { precision, scale } => decimals_by_row(rows, &|row| match from {
            HiveType::Float => decimal::from_float(values[row] as f32, *precision, *scale),
            _ => decimal::from_double(values[row], *precision, *scale),
        }),
        HiveType::Timestamp => by_row(rows, &|row| match values[row] {
            seconds if seconds.abs() >= i64::MAX as f64 => overflowed_timestamp(seconds),
            seconds => seconds_to_timestamp(decimal::from_double(seconds, 38, 18)?, 18),
        }),
        HiveType::BigInt => by_row(rows, &|row| Some(values[row] as i64)),
        // Java saturates at the limits of int, and only then drops bits.
        _ => by_row(rows, &|row| Some(wrap_integer((values[row] as i32).into(), unused_bits(to)))),
    }
}

fn seconds_to_timestamp(seconds: i128, scale: u8) -> Option<i128> {
    let nanos =
        if scale > 9 { seconds / decimal::pow10(scale - 9) } else { decimal::shift(seconds, (9 - scale).into())? };
    temporal::valid_timestamp(nanos)
}

fn between_decimals(column: &Column, (from_precision, from_scale): (u8, u8), to: &HiveType) -> Column {
    let (precision, scale) = crate::coercion::decimal_shape(to);
    let loses_nothing = scale >= from_scale && precision - scale >= from_precision - from_scale;
    match &column.data {
        Data::Long(_) if loses_nothing && scale == from_scale => column.clone(),
        Data::Long(values) if loses_nothing && precision <= 18 => {
            let factor = decimal::pow10(scale - from_scale) as i64;
            values.iter().map(|value| value.wrapping_mul(factor)).collect::<Vec<_>>().into()
        }
        _ => decimals_by_row(column.len(), &|row| decimal::rescale(column.wide_at(row), from_scale, precision, scale)),
    }
}

fn from_decimals(column: &Column, scale: u8, to: &HiveType) -> Column {
    let (rows, value) = (column.len(), |row| column.wide_at(row));
    match to {
        HiveType::Boolean => by_row(rows, &|row| Some(value(row) != 0)),
        HiveType::Float => by_row(rows, &|row| Some(f64::from(decimal::to_float(value(row), scale)))),
        HiveType::Double => (0..rows).map(|row| decimal::to_double(value(row), scale)).collect::<Vec<_>>().into(),
        HiveType::Timestamp => by_row(rows, &|row| seconds_to_timestamp(value(row), scale)),
        _ => by_row(rows, &|row| checked_integer(value(row) / decimal::pow10(scale), to)),
    }
}

fn checked_integer(value: i128, ty: &HiveType) -> Option<i64> {
    i64::try_from(value).ok().filter(|value| parse::integer_range(ty).contains(value))
}

/// A timestamp as seconds since 1970.
pub fn timestamp_to_double(nanos: i128) -> f64 {
    nanos.div_euclid(NANOS_PER_SECOND) as f64 + nanos.rem_euclid(NANOS_PER_SECOND) as f64 / 1e9
}

fn from_temporal(column: &Column, from: &HiveType, to: &HiveType) -> Column {
    let zone_of = |ty: &HiveType| if let HiveType::TimestampLocal(zone) = ty { Some(Zone::or_utc(zone)) } else { None };
    let (rows, from_zone, to_zone) = (column.len(), zone_of(from), zone_of(to));
    let local = |row| match &from_zone {
        Some(zone) => zone.to_local(column.wide_at(row)),
        None => column.wide_at(row).saturating_mul(if *from == HiveType::Date { NANOS_PER_DAY } else { 1 }),
    };
    match (to, &to_zone) {
        (_, Some(_)) if from_zone.is_some() => column.clone(),
        (_, Some(zone)) => by_row(rows, &|row| Some(zone.to_instant(local(row)))),
        (HiveType::Timestamp, _) => by_row(rows, &|row| Some(local(row))),
        (HiveType::Date, _) => by_row(rows, &|row| Some(local(row).div_euclid(NANOS_PER_DAY) as i64)),
        _ if *from != HiveType::Timestamp => Column::all_null(to, rows),
        (HiveType::Boolean, _) => by_row(rows, &|row| Some(local(row) != 0)),
        _ if to.is_integer() => by_row(rows, &|row| checked_integer(local(row).div_euclid(NANOS_PER_SECOND), to)),
        _ => {
            let seconds: Vec<f64> = (0..rows).map(|row| timestamp_to_double(local(row))).collect();
            from_doubles(&seconds, &HiveType::Double, to)
        }
    }
}
