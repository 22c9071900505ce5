//! Works out, from the rows, how the file writes numbers and dates, and each column's name and type.

use std::collections::BTreeSet;

use skep_error::{Text, text};
use skep_protocol::{CellType, FileLayout, ImportChoices, ImportColumn};

use crate::rows::Row;
use crate::values::{Style, convert, is_null};
use crate::{dates, numbers};

const LARGEST_SCALE: usize = 18;

fn cells(rows: &[Row]) -> impl Iterator<Item = (u32, &str)> {
    rows.iter().flat_map(|row| (0..row.cells.len()).map(|column| (row.line, row.cell(column))))
}

/// Cells that can be read in only one way decide. If there are none and it matters, a note says what was assumed.
pub fn style(rows: &[Row], layout: FileLayout, choices: &ImportChoices, notes: &mut Vec<Text>) -> Style {
    let numeric = || cells(rows).filter(|(_, cell)| cell.contains([',', '.']));
    let as_number = |cell: &str, comma| numbers::parse(cell, comma).is_some();
    let decimal_comma = choices.decimal_comma.or_else(|| vote(numeric(), &as_number)).unwrap_or_else(|| {
        let assumed = layout == FileLayout::Delimited(b';');
        if let Some((line, cell)) = numeric().find(|(_, cell)| as_number(cell, true) && (assumed || cell.contains(',')))
        {
            let mut read = String::new();
            convert(cell, CellType::Double, 0, Style { decimal_comma: assumed, day_first: None }, &mut read);
            notes.push(text!(
                "'{cell}' on line {line} is read as {read}. If that is wrong, change the decimal mark.",
                "第 {line} 行的 '{cell}' 被读作 {read}。如果不对，请更改小数点符号。"
            ));
        }
        assumed
    });

    let as_date = |cell: &str, day_first| dates::parse(cell, Some(day_first)).is_some();
    let day_first = choices.day_first.or_else(|| vote(cells(rows), &as_date));
    if let Some((line, cell)) =
        cells(rows).find(|(_, cell)| day_first.is_none() && as_date(cell, true) && dates::parse(cell, None).is_none())
    {
        notes.push(text!(
            "'{cell}' on line {line} could have the day or the month first, so it stays a string. Choose the date order.",
            "无法确定第 {line} 行的 '{cell}' 是日在前还是月在前，因此保留为 string。请选择日期顺序。"
        ));
    }
    Style { decimal_comma, day_first }
}

/// The choice under which more cells can be read, if there is one.
fn vote<'a>(cells: impl Iterator<Item = (u32, &'a str)>, reads: &dyn Fn(&str, bool) -> bool) -> Option<bool> {
    let lead: i64 = cells.map(|(_, cell)| i64::from(reads(cell, true)) - i64::from(reads(cell, false))).sum();
    (lead != 0).then_some(lead > 0)
}

pub fn columns(
    headings: Vec<String>,
    rows: &[Row],
    style: Style,
    choices: &ImportChoices,
    notes: &mut Vec<Text>,
) -> Vec<ImportColumn> {
    let mut taken = BTreeSet::new();
    let column = |(index, heading): (usize, String)| {
        let chosen_name =
            choices.names.iter().rfind(|(at, _)| *at == index).map(|(_, name)| name.trim().to_lowercase());
        let name = chosen_name.unwrap_or_else(|| {
            let stem = plain_name(&heading).unwrap_or_else(|| format!("col{}", index + 1));
            unused(&stem, &|name| taken.contains(name))
        });
        taken.insert(name.clone());
        let values: Vec<_> = rows
            .iter()
            .map(|row| (row.line, row.cell(index)))
            .filter(|(_, cell)| !is_null(cell, CellType::Int))
            .collect();
        let scales = values.iter().filter_map(|(_, cell)| Some(numbers::parse(cell, style.decimal_comma)?.scale()));
        let scale = scales.max().unwrap_or(0).clamp(2, LARGEST_SCALE);
        let chosen_type = choices.types.iter().rfind(|(at, _)| *at == index).map(|(_, ty)| *ty);
        let cell_type = chosen_type.unwrap_or_else(|| infer(&name, &values, scale, style, notes));
        notes.extend((cell_type == CellType::Int).then(|| day_numbers(&heading, &name, &values)).flatten());
        ImportColumn { heading, name, cell_type, scale }
    };
    headings.into_iter().enumerate().map(column).collect()
}

/// A spreadsheet saves a date that has no date format as its count of days.
fn day_numbers(heading: &str, name: &str, values: &[(u32, &str)]) -> Option<Text> {
    const SINCE_1954: std::ops::Range<u32> = 20_000..60_000;
    let names_a_day = ["date", "day", "日期"].iter().any(|word| heading.to_lowercase().contains(word));
    (names_a_day && values.iter().all(|(_, cell)| cell.parse().is_ok_and(|days| SINCE_1954.contains(&days)))).then(
        || {
            text!(
                "{name} seems to hold a spreadsheet's day numbers. date_add('1899-12-30', {name}) gives the dates.",
                "{name} 似乎是电子表格的日期序列号，可用 date_add('1899-12-30', {name}) 得到日期。"
            )
        },
    )
}

/// The first type that every value fits. If only a few values stand in a type's way, a note names one.
fn infer(name: &str, values: &[(u32, &str)], scale: usize, style: Style, notes: &mut Vec<Text>) -> CellType {
    let is_code = |cell: &str| numbers::parse(cell, style.decimal_comma).is_some_and(|number| number.is_code());
    if values.is_empty() || values.iter().any(|(_, cell)| is_code(cell)) {
        return CellType::String;
    }
    let (mut scratch, mut nearest) = (String::new(), None);
    for ty in CellType::ALL.into_iter().filter(|&ty| ty != CellType::String) {
        let misfits = values.iter().filter(|(_, cell)| {
            scratch.clear();
            !convert(cell, ty, scale, style, &mut scratch)
        });
        let misfits: Vec<_> = misfits.take(values.len() / 2 + 1).collect();
        match misfits.first() {
            None => return ty,
            Some(&first)
                if 2 * misfits.len() <= values.len() && nearest.is_none_or(|(fewest, _, _)| misfits.len() < fewest) =>
            {
                nearest = Some((misfits.len(), ty.name(), first));
            }
            Some(_) => {}
        }
    }
    if let Some((_, ty, (line, cell))) = nearest {
        let cell = excerpt(cell);
        notes.push(text!(
            "{name} is string and not {ty}, because line {line} has '{cell}'.",
            "{name} 是 string 而不是 {ty}，因为第 {line} 行的值是 '{cell}'。"
        ));
    }
    CellType::String
}

pub fn excerpt(cell: &str) -> &str {
    &cell[..cell.floor_char_boundary(60)]
}

/// `text` as a name that can be typed without backticks, if it has ASCII letters to make one of.
pub fn plain_name(text: &str) -> Option<String> {
    let words: Vec<_> =
        text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut name = words.join("_").to_ascii_lowercase();
    name.truncate(100);
    match name.chars().next()? {
        _ if !name.contains(|letter: char| letter.is_ascii_alphabetic()) && !text.is_ascii() => None,
        '0'..='9' => Some(format!("n{name}")),
        _ => Some(name),
    }
}

/// `stem`, with a number after it if it is taken.
pub fn unused(stem: &str, is_taken: &dyn Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    std::iter::once(stem.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}
