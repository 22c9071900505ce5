//! Beeline's output formats.

use serde::{Deserialize, Serialize};
use skep_driver::Output;
use skep_types::print::cell_to_string;
use skep_types::{Column, HiveType};

use crate::interpreter::{Flow, Interpreter};

/// Beeline sizes a table's columns for this many rows at a time, and its rules and header for the first of them.
const BUFFERED_ROWS: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Table,
    Vertical,
    /// `csv2`, `tsv2`, and `dsv` with no separator of its own.
    Plain(Option<char>),
    /// The older `csv` and `tsv`, which put each value in single quotes.
    Quoted(char),
    XmlAttributes,
    XmlElements,
}

impl Format {
    pub const NAMES: &str = "[vertical, table, csv2, tsv2, dsv, csv, tsv, xmlattr, xmlelements]";

    pub fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "table" => Self::Table,
            "vertical" => Self::Vertical,
            "csv2" => Self::Plain(Some(',')),
            "tsv2" => Self::Plain(Some('\t')),
            "dsv" => Self::Plain(None),
            "csv" => Self::Quoted(','),
            "tsv" => Self::Quoted('\t'),
            "xmlattr" => Self::XmlAttributes,
            "xmlelements" => Self::XmlElements,
            _ => return None,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct Layout {
    pub format: Format,
    pub shows_header: bool,
    pub header_interval: usize,
    /// A longer value is shown whole, and pushes the rest of its row along.
    pub max_column_width: usize,
    pub delimiter: char,
    pub hides_null: bool,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            format: Format::Table,
            shows_header: true,
            header_interval: 100,
            max_column_width: 50,
            delimiter: '|',
            hides_null: false,
        }
    }
}

impl Layout {
    pub async fn print(&self, shell: &mut Interpreter<'_, '_>, output: &Output) -> Flow<()> {
        let names: Vec<_> = output.columns.iter().map(|field| field.name.clone()).collect();
        let mut rows = output.batches.iter().flat_map(|batch| (0..batch.rows).map(move |row| (batch, row)));
        let (mut header, mut footer, mut printed) = (String::new(), String::new(), 0_usize);
        loop {
            shell.checkpoint().await?;
            let mut page: Vec<Vec<String>> = Vec::new();
            for (batch, row) in rows.by_ref().take(BUFFERED_ROWS) {
                let cells = batch.columns.iter().zip(&output.columns);
                page.push(cells.map(|(column, field)| self.cell(column, &field.ty, row)).collect());
            }
            let widest = |at: usize| page.iter().chain([&names]).map(|row| length(&row[at]) + 1).max().unwrap_or(0);
            let widths: Vec<_> = (0..names.len()).map(|at| widest(at).min(self.max_column_width)).collect();
            let mut text = String::new();
            if printed == 0 {
                (header, footer) = self.frame(&names, &widths);
                text += &header;
            }
            for row in &page {
                let repeats_header = self.format == Format::Table && self.shows_header && printed > 0;
                if repeats_header && printed.is_multiple_of(self.header_interval) {
                    text += &header;
                }
                text += &self.row(&names, &widths, row);
                printed += 1;
            }
            if page.len() < BUFFERED_ROWS {
                return shell.print(text + &footer);
            }
            shell.print(text)?;
        }
    }

    /// As the JDBC driver's Java object prints itself.
    fn cell(&self, column: &Column, ty: &HiveType, row: usize) -> String {
        if column.is_null(row) {
            return if self.hides_null { "" } else { "NULL" }.into();
        }
        let text = cell_to_string(column, ty, row);
        match *ty {
            HiveType::Timestamp if !text.contains('.') => text + ".0",
            HiveType::Decimal { scale, .. } => scientific(column.wide_at(row), scale).unwrap_or(text),
            _ => text,
        }
    }

    /// What comes before the rows, and what after.
    fn frame(&self, names: &[String], widths: &[usize]) -> (String, String) {
        let rule = widths.iter().map(|width| format!("+{}", "-".repeat(width + 2))).collect::<String>() + "+\n";
        match self.format {
            Format::Table if self.shows_header => {
                let centred =
                    |(name, &width): (&String, &usize)| " ".repeat(width.saturating_sub(length(name)) / 2) + name;
                let names: Vec<_> = names.iter().zip(widths).map(centred).collect();
                (format!("{rule}{}{rule}", self.row(&names, widths, &names)), rule)
            }
            Format::Table => (rule.clone(), rule),
            Format::Plain(_) | Format::Quoted(_) if self.shows_header => {
                (self.row(names, widths, names), String::new())
            }
            Format::XmlAttributes | Format::XmlElements => ("<resultset>\n".into(), "</resultset>\n".into()),
            _ => Default::default(),
        }
    }

    fn row(&self, names: &[String], widths: &[usize], row: &[String]) -> String {
        let padded = |text: &str, width: usize| format!("{text}{}", " ".repeat(width.saturating_sub(length(text))));
        let each = |write: &dyn Fn(usize, &str) -> String| -> String {
            row.iter().enumerate().map(|(at, cell)| write(at, cell)).collect()
        };
        // Beeline leaves `&` as it is, so its XML is not always well formed.
        let escaped = |cell: &str| cell.replace('"', "&quot;").replace('<', "&lt;");
        let line = match self.format {
            Format::Table => each(&|at, cell| format!("| {} ", padded(cell, widths[at]))) + "|",
            Format::Vertical => {
                let width = names.iter().map(|name| length(name) + 2).max().unwrap_or(0);
                each(&|at, cell| format!("{}{cell}\n", padded(&names[at], width)))
            }
            Format::Plain(separator) => row.join(&separator.unwrap_or(self.delimiter).to_string()),
            Format::Quoted(separator) => format!("'{}'", row.join(&format!("'{separator}'"))),
            Format::XmlAttributes => {
                format!("  <result{}/>", each(&|at, cell| format!(" {}=\"{}\"", names[at], escaped(cell))))
            }
            Format::XmlElements => {
                let elements = each(&|at, cell| format!("    <{0}>{1}</{0}>\n", names[at], escaped(cell)));
                format!("  <result>\n{elements}  </result>")
            }
        };
        line + "\n"
    }
}

/// Java's, so a Chinese character counts as one and its row is too wide, as in Beeline.
fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// `BigDecimal` uses an exponent once the first digit is more than six places after the point.
fn scientific(unscaled: i128, scale: u8) -> Option<String> {
    let digits = unscaled.unsigned_abs().to_string();
    let exponent = digits.len() as i32 - 1 - i32::from(scale);
    let ((first, rest), sign) = (digits.split_at(1), if unscaled < 0 { "-" } else { "" });
    (exponent < -6).then(|| format!("{sign}{first}{}{rest}E{exponent}", if rest.is_empty() { "" } else { "." }))
}
