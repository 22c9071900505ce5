//! From the start of a file and the user's choices to a table.

use skep_error::{Text, text};
use skep_java::StableSort;
use skep_protocol::{Disk, FileLayout, ImportChoices, ImportDraft, Location};
use skep_types::Field;

use crate::columns::{self, plain_name, unused};
use crate::rows::{Row, Rows};
use crate::values::Style;
use crate::{script, shape};

/// How much of a file decides its table.
pub const SAMPLE_BYTES: usize = 256 << 10;
const ROWS_SHOWN: usize = 20;

pub struct Draft {
    pub view: ImportDraft,
    pub(crate) header: Option<Row>,
    pub(crate) escapes: bool,
}

impl Draft {
    /// `head` is the file `name`, or more than its first [`SAMPLE_BYTES`]. `is_taken` tells the names of tables.
    pub fn new(name: &str, head: &[u8], choices: &ImportChoices, is_taken: &dyn Fn(&str) -> bool) -> Self {
        let is_whole = head.len() <= SAMPLE_BYTES;
        let text = crate::decode(&head[..head.len().min(SAMPLE_BYTES)], choices);
        let layout = choices.layout.unwrap_or_else(|| shape::layout(&text));
        let Sample { mut rows, keys, problem } = Sample::read(&text, layout, is_whole);

        let mut notes = Vec::new();
        let (skipped_lines, header) = take_header(&mut rows, layout, choices, &mut notes);
        let width = header.as_ref().map_or(0, Row::width).max(keys.len()).max(usual_width(&rows, header.is_some()));
        let heading = |column| keys.get(column).map(String::as_str).or(header.as_ref().map(|row| row.cell(column)));
        let headings = (0..width).map(|column| heading(column).unwrap_or_default().to_owned()).collect();
        if let Some(line) =
            rows.iter().find(|row| row.cells.len() < width && layout != FileLayout::Json).map(|row| row.line)
        {
            notes.push(text!(
                "Line {line} has fewer than {width} cells. The rest are NULL.",
                "第 {line} 行不足 {width} 列，缺少的值为 NULL。"
            ));
        }
        let style = columns::style(&rows, layout, choices, &mut notes);
        let columns = columns::columns(headings, &rows, style, choices, &mut notes);

        let view = blank_view(name, "tsv", layout, choices, is_taken);
        let escapes = !is_whole
            || rows
                .iter()
                .any(|row| row.cells.iter().any(|cell| cell != "\\N" && cell.contains(['\t', '\n', '\r', '\\'])));
        let script = script::for_text(&view, &columns, escapes);

        let (Style { decimal_comma, day_first }, has_header) = (style, header.is_some());
        let view = ImportDraft { skipped_lines, has_header, decimal_comma, day_first, columns, notes, script, ..view };
        let mut draft = Self { view, header, escapes };
        let empty = (width == 0).then(|| text!("There are no rows in this file.", "这个文件中没有数据。"));
        let misfit = draft.try_rows(&rows).err();
        draft.view.problem =
            not_text(head).or(problem).or(empty).or_else(|| check_names(&draft.view, is_taken)).or(misfit);
        draft
    }

    /// For a file that says what `fields` it has. `format` is the word after STORED AS.
    pub fn self_describing(
        name: &str,
        format: &str,
        fields: &[Field],
        choices: &ImportChoices,
        is_taken: &dyn Fn(&str) -> bool,
    ) -> Self {
        let mut view = blank_view(name, &format.to_ascii_lowercase(), FileLayout::SelfDescribing, choices, is_taken);
        (view.script, view.problem) = (script::for_format(&view, fields, format), check_names(&view, is_taken));
        // Backticks do not protect a name from variable substitution or the splitting of scripts.
        if let Some(Field { name, .. }) =
            fields.iter().find(|it| format!("{} {}", it.name, it.ty).contains(['$', ';', '\n', '\r']))
        {
            view.problem = Some(text!(
                "The column {name} has a name that HiveQL cannot spell.",
                "列 {name} 的名称无法用 HiveQL 表示。"
            ));
        }
        Self { view, header: None, escapes: false }
    }

    /// Fills in the rows to show, and finds the first value that does not fit.
    fn try_rows(&mut self, rows: &[Row]) -> Result<(), Text> {
        for row in rows {
            let mut cells = Vec::new();
            self.convert_row(row, &mut String::new(), &mut |cell| cells.push(cell.map(str::to_owned)))?;
            if self.view.rows.len() < ROWS_SHOWN {
                self.view.rows.push(cells);
            }
        }
        Ok(())
    }
}

/// With the table's name and the place of the copy, and nothing else yet.
fn blank_view(
    file: &str,
    extension: &str,
    layout: FileLayout,
    choices: &ImportChoices,
    is_taken: &dyn Fn(&str) -> bool,
) -> ImportDraft {
    let stem = plain_name(file.rsplit_once('.').map_or(file, |(stem, _)| stem)).unwrap_or_else(|| "imported".into());
    let table = choices.table.as_ref().map_or_else(|| unused(&stem, is_taken), |table| table.trim().to_lowercase());
    ImportDraft {
        clean_copy: Location::new(
            Disk::Local,
            format!("/tmp/import/{}.{extension}", plain_name(&table).unwrap_or(stem)),
        ),
        table,
        layout,
        skipped_lines: 0,
        has_header: false,
        decimal_comma: false,
        day_first: None,
        columns: Vec::new(),
        rows: Vec::new(),
        notes: Vec::new(),
        problem: None,
        script: String::new(),
    }
}

struct Sample {
    rows: Vec<Row>,
    keys: Vec<String>,
    /// What stopped the reading.
    problem: Option<Text>,
}

impl Sample {
    fn read(text: &str, layout: FileLayout, is_whole: bool) -> Self {
        let text = if is_whole { text } else { text.trim_end_matches('\u{fffd}') };
        let (mut reader, mut row, mut rows) = (Rows::new(text, layout), Row::default(), Vec::new());
        let mut problem = loop {
            match reader.next(&mut row) {
                Ok(true) => rows.push(row.clone()),
                other => break other.err(),
            }
        };
        // The cut may fall inside the last row. If that row is really damaged, the import itself will say so.
        if !is_whole && problem.is_none() {
            rows.pop();
        } else if !is_whole && !rows.is_empty() && !text.contains('\u{fffd}') {
            problem = None;
        }
        Self { rows, keys: reader.keys, problem }
    }
}

/// Removes the title and the header from `rows`. Returns how many lines the title took, and the header.
fn take_header(
    rows: &mut Vec<Row>,
    layout: FileLayout,
    choices: &ImportChoices,
    notes: &mut Vec<Text>,
) -> (u32, Option<Row>) {
    if layout == FileLayout::Json {
        return (0, None);
    }
    let skipped = choices.skipped_lines.unwrap_or_else(|| shape::title_lines(rows));
    if skipped > 0 && choices.skipped_lines.is_none() {
        let first = skipped + 1;
        notes.push(text!(
            "The table seems to begin on line {first}. What is above it is left out.",
            "表格似乎从第 {first} 行开始，之前的内容已略去。"
        ));
    }
    rows.retain(|row| row.line > skipped);
    let has_header = rows.first().is_some_and(|first| choices.has_header.unwrap_or_else(|| shape::is_header(first)));
    let header = has_header.then(|| rows.remove(0));
    if let Some(line) =
        rows.iter().find(|row| header.as_ref().is_some_and(|header| row.repeats(header))).map(|row| row.line)
    {
        notes.push(text!("Line {line} repeats the header, and is left out.", "第 {line} 行与表头重复，已略去。"));
        rows.retain(|row| header.as_ref().is_none_or(|header| !row.repeats(header)));
    }
    (skipped, header)
}

/// A column without a heading counts only if most rows have a cell for it, so that one damaged row is reported.
fn usual_width(rows: &[Row], has_header: bool) -> usize {
    let widest = rows.iter().map(Row::width).max().unwrap_or(0);
    let mut lengths: Vec<_> = rows.iter().map(|row| row.cells.len()).collect();
    lengths.stable_sort();
    if has_header {
        lengths.get(lengths.len().saturating_sub(1) / 2).map_or(0, |&usual| usual.min(widest))
    } else {
        widest
    }
}

fn not_text(head: &[u8]) -> Option<Text> {
    (head.starts_with(b"PK\x03\x04") || head.starts_with(b"\xd0\xcf\x11\xe0") || head.starts_with(b"\x1f\x8b")).then(
        || {
            text!(
                "This is a workbook or an archive. Save or unpack it as CSV first.",
                "这是工作簿或压缩包，请先另存或解压为 CSV。"
            )
        },
    )
}

fn check_names(ImportDraft { table, columns, .. }: &ImportDraft, is_taken: &dyn Fn(&str) -> bool) -> Option<Text> {
    let is_bad = |name: &str| {
        !(1..=128).contains(&name.len()) || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    let mut seen = std::collections::BTreeSet::new();
    if let Some(name) = columns.iter().map(|column| &column.name).chain([table]).find(|name| is_bad(name)) {
        Some(text!(
            "'{name}' will not do as a name. Use letters, digits and _.",
            "'{name}' 不能用作名称。请使用英文字母、数字和 _。"
        ))
    } else if let Some(name) = columns.iter().map(|column| &column.name).find(|name| !seen.insert(*name)) {
        Some(text!("Two columns are named {name}.", "有两列都叫 {name}。"))
    } else {
        is_taken(table).then(|| text!("There is a table named {table} already.", "已经有一张名为 {table} 的表。"))
    }
}
