//! One cell, from the file's spelling to Hive's.

use skep_protocol::CellType;

use crate::{dates, numbers};

pub const DECIMAL_PRECISION: usize = 38;

/// How a file writes what can be read in two ways.
#[derive(Clone, Copy)]
pub struct Style {
    pub decimal_comma: bool,
    pub day_first: Option<bool>,
}

/// In a column of text only an empty cell and Hive's own mark are NULL, as `NA` may be a country.
pub fn is_null(cell: &str, ty: CellType) -> bool {
    const MARKS: [&str; 9] = ["null", "na", "n/a", "#n/a", "nan", "none", "-", "--", "—"];
    matches!(cell, "" | "\\N") || (ty != CellType::String && MARKS.iter().any(|mark| cell.eq_ignore_ascii_case(mark)))
}

/// Appends the cell as a `ty` is stored, if it is one and loses nothing by that. `scale` is a decimal's.
pub fn convert(cell: &str, ty: CellType, scale: usize, style: Style, out: &mut String) -> bool {
    match ty {
        CellType::String => out.push_str(cell),
        CellType::Boolean => match ["true", "false"].into_iter().find(|word| cell.eq_ignore_ascii_case(word)) {
            Some(word) => out.push_str(word),
            None => return false,
        },
        CellType::Date | CellType::Timestamp => match dates::parse(cell, style.day_first) {
            Some(moment) if ty == CellType::Timestamp || !moment.has_time() => {
                moment.write(ty == CellType::Timestamp, out)
            }
            _ => return false,
        },
        CellType::Int | CellType::Bigint | CellType::Double | CellType::Decimal => {
            let Some(number) = numbers::parse(cell, style.decimal_comma) else { return false };
            let start = out.len();
            number.write(out);
            return match ty {
                CellType::Int => out[start..].parse::<i32>().is_ok(),
                CellType::Bigint => out[start..].parse::<i64>().is_ok(),
                CellType::Double => number.digits() <= 17 || number.whole.trim_start_matches('0').is_empty(),
                _ => {
                    number.exponent.is_none()
                        && number.scale() <= scale
                        && number.whole.len() + scale <= DECIMAL_PRECISION
                }
            };
        }
    }
    true
}
