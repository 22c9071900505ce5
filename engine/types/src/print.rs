//! One cell as the command line prints it. Nested values look like JSON, but map keys need not be strings.

use skep_java::float::{write_double, write_float};

use crate::bytes::append;
use crate::temporal::{self, Zone};
use crate::{Column, Field, HiveType, Value, decimal};

/// Appends the cell at `row`. The bytes are those of the data, so they need not be UTF-8.
pub fn write_cell(column: &Column, ty: &HiveType, row: usize, out: &mut Vec<u8>) {
    if column.is_null(row) {
        out.extend_from_slice(b"NULL");
    } else if ty.is_primitive() {
        write_primitive(column, ty, row, out);
    } else {
        write_json(column, ty, row, out);
    }
}

pub fn cell_to_string(column: &Column, ty: &HiveType, row: usize) -> String {
    let mut out = Vec::new();
    write_cell(column, ty, row, &mut out);
    String::from_utf8_lossy(&out).into_owned()
}

pub fn value_to_string(value: &Value, ty: &HiveType) -> String {
    cell_to_string(&Column::from_values(ty, [value]), ty, 0)
}

/// Appends a primitive cell that is not NULL. A decimal has its full scale and a char its full length.
pub fn write_primitive(column: &Column, ty: &HiveType, row: usize, out: &mut Vec<u8>) {
    match ty {
        HiveType::Void | HiveType::Boolean => {
            out.extend_from_slice(if column.booleans().value(row) { b"true" } else { b"false" });
        }
        HiveType::TinyInt | HiveType::SmallInt | HiveType::Int | HiveType::BigInt => {
            append(out, itoa::Buffer::new().format(column.longs()[row]).as_bytes());
        }
        HiveType::Float => write_float(column.doubles()[row] as f32, out),
        HiveType::Double => write_double(column.doubles()[row], out),
        HiveType::Decimal { scale, .. } => decimal::write(column.wide_at(row), *scale, out),
        HiveType::String | HiveType::Varchar(_) | HiveType::Binary => append(out, column.strings().get(row)),
        HiveType::Char(length) => {
            let text = column.strings().get(row);
            out.extend_from_slice(text);
            out.resize(out.len() + crate::chars::padding(text, *length), b' ');
        }
        HiveType::Date => temporal::write_date(column.longs()[row], out),
        HiveType::Timestamp => temporal::write_timestamp(column.wide_at(row), out),
        HiveType::TimestampLocal(zone) => temporal::write_instant(column.wide_at(row), &Zone::or_utc(zone), out),
        HiveType::IntervalYearMonth => temporal::write_year_month(column.longs()[row], out),
        HiveType::IntervalDayTime => temporal::write_day_time(column.wide_at(row), out),
        HiveType::Array(_) | HiveType::Map(..) | HiveType::Struct(_) | HiveType::Union(_) => {
            write_json(column, ty, row, out);
        }
    }
}

/// Appends a cell as it appears inside a nested value.
pub fn write_json(column: &Column, ty: &HiveType, row: usize, out: &mut Vec<u8>) {
    Json::Printed.write(column, ty, row, out);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Json {
    /// What the command line prints.
    Printed,
    /// What JsonSerDe writes: map keys and binary are strings too.
    Strict,
}

impl Json {
    pub fn write_object(self, members: &[Column], fields: &[Field], row: usize, out: &mut Vec<u8>) {
        write_joined(*b"{}", 0..fields.len(), out, |at, out| {
            write_json_string(fields[at].name.as_bytes(), 0, out);
            out.push(b':');
            self.write(&members[at], &fields[at].ty, row, out);
        });
    }

    fn write(self, column: &Column, ty: &HiveType, row: usize, out: &mut Vec<u8>) {
        match ty {
            _ if column.is_null(row) => out.extend_from_slice(b"null"),
            HiveType::Array(item_type) => {
                let lists = column.lists();
                write_joined(*b"[]", lists.ranges.get(row), out, |item, out| {
                    self.write(&lists.items, item_type, item, out)
                });
            }
            HiveType::Map(key, value) => {
                let (lists, pair) = (column.lists(), column.lists().items.members());
                write_joined(*b"{}", lists.ranges.get(row), out, |item, out| {
                    let start = out.len();
                    self.write(&pair[0], key, item, out);
                    if self == Self::Strict && out.get(start) != Some(&b'"') {
                        write_json_string(&out.split_off(start), 0, out);
                    }
                    out.push(b':');
                    self.write(&pair[1], value, item, out);
                });
            }
            HiveType::Struct(fields) => self.write_object(column.members(), fields, row, out),
            HiveType::Union(options) => {
                let tag = column.members()[0].longs()[row] as usize;
                out.extend_from_slice(format!("{{{tag}:").as_bytes());
                self.write(&column.members()[tag + 1], &options[tag], row, out);
                out.push(b'}');
            }
            HiveType::Binary if self == Self::Printed => write_primitive(column, ty, row, out),
            HiveType::String | HiveType::Varchar(_) | HiveType::Binary => {
                write_json_string(column.strings().get(row), 0, out)
            }
            HiveType::Char(length) => {
                let text = column.strings().get(row);
                write_json_string(text, crate::chars::padding(text, *length), out);
            }
            HiveType::Decimal { scale, .. } => decimal::write_trimmed(column.wide_at(row), *scale, out),
            _ if ty.is_temporal() => {
                out.push(b'"');
                write_primitive(column, ty, row, out);
                out.push(b'"');
            }
            _ => write_primitive(column, ty, row, out),
        }
    }
}

/// Appends what `write` makes of each position, with commas between and brackets around.
pub fn write_joined(
    [open, close]: [u8; 2],
    positions: std::ops::Range<usize>,
    out: &mut Vec<u8>,
    mut write: impl FnMut(usize, &mut Vec<u8>),
) {
    out.push(open);
    for at in positions.clone() {
        if at > positions.start {
            out.push(b',');
        }
        write(at, out);
    }
    out.push(close);
}

/// Appends `text` and `padding` spaces, quoted and escaped.
pub fn write_json_string(text: &[u8], padding: usize, out: &mut Vec<u8>) {
    out.push(b'"');
    let plain = text.iter().take_while(|&&byte| byte >= b' ' && byte != b'"' && byte != b'\\').count();
    append(out, &text[..plain]);
    for &byte in &text[plain..] {
        match byte {
            b'"' | b'\\' => out.extend_from_slice(&[b'\\', byte]),
            8..=10 | 12 | 13 => out.extend_from_slice(&[b'\\', b"btn fr"[usize::from(byte - 8)]]),
            ..b' ' => out.extend_from_slice(format!("\\u{byte:04x}").as_bytes()),
            _ => out.push(byte),
        }
    }
    (0..padding).for_each(|_| out.push(b' '));
    out.push(b'"');
}

/// Appends a field of a CSV or TSV file. Text that a spreadsheet would run as a formula gets an apostrophe first.
pub fn write_spreadsheet_field(text: &[u8], out: &mut Vec<u8>) {
    // Spreadsheets set up for Chinese or Japanese take the full-width signs too.
    let start = text.trim_ascii_start();
    let is_formula = ["=", "+", "-", "@", "＝", "＋", "－", "＠"].iter().any(|sign| start.starts_with(sign.as_bytes()))
        || matches!(text.first(), Some(b'\t' | b'\r'));
    // Whichever separator the spreadsheet assumes, no formula may begin inside the field.
    let quoted = text.is_empty() || text.iter().any(|byte| b"\",;\t\r\n".contains(byte));
    out.extend(quoted.then_some(b'"'));
    out.extend(is_formula.then_some(b'\''));
    for &byte in text {
        out.extend((byte == b'"').then_some(byte));
        out.push(byte);
    }
    out.extend(quoted.then_some(b'"'));
}
