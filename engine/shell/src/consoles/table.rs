//! Beeline's output formats.

use serde::{Deserialize, Serialize};
use skep_driver::Output;
use skep_metastore::Metastore;
use skep_types::print::cell_to_string;

use crate::interpreter::{Flow, Interpreter};

/// Beeline sizes a table's columns for this many rows at a time.
const BUFFERED_ROWS: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Format {
    Table,
    Vertical,
    /// `csv2`, `tsv2`, and `dsv` with no separator of its own.
    Plain(Option<char>),
    /// The older `csv` and `tsv`, which put each value in single quotes.
    Quoted(char),
}

impl Format {
    pub const NAMES: &str = "table, vertical, csv2, tsv2, dsv, csv, tsv";

    pub fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "table" => Self::Table,
            "vertical" => Self::Vertical,
            "csv2" => Self::Plain(Some(',')),
            "tsv2" => Self::Plain(Some('\t')),
            "dsv" => Self::Plain(None),
            "csv" => Self::Quoted(','),
            "tsv" => Self::Quoted('\t'),
            _ => return None,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Layout {
    pub format: Format,
    pub shows_header: bool,
    pub header_interval: usize,
    pub delimiter: char,
    pub hides_null: bool,
}

impl Default for Layout {
    fn default() -> Self {
        Self { format: Format::Table, shows_header: true, header_interval: 100, delimiter: '|', hides_null: false }
    }
}

type Row = Vec<Option<String>>;

pub(super) struct Rows<'a> {
    names: Vec<String>,
    rows: Box<dyn Iterator<Item = Row> + 'a>,
}

impl<'a> Rows<'a> {
    pub fn of(output: &'a Output) -> Self {
        // Only the hive command pads the columns of DESCRIBE.
        let is_padded = output.text.is_some() && output.columns.len() > 1;
        let rows = output.batches.iter().flat_map(move |batch| {
            (0..batch.rows).map(move |row| {
                let cells = batch.columns.iter().zip(&output.columns);
                let texts =
                    cells.map(|(column, field)| (!column.is_null(row)).then(|| cell_to_string(column, &field.ty, row)));
                texts.map(|text| text.map(|text| if is_padded { text.trim_end().into() } else { text })).collect()
            })
        });
        Self { names: output.columns.iter().map(|field| field.name.clone()).collect(), rows: Box::new(rows) }
    }

    /// For `!tables`.
    pub fn tables(metastore: &Metastore) -> Self {
        let rows = metastore.permanent_tables().map(|table| {
            let kind = if table.view.is_some() { "VIEW" } else { "TABLE" };
            let cells = [
                Some(""),
                Some(&table.database),
                Some(&table.name),
                Some(kind),
                table.parameters.get("comment").map(String::as_str),
            ];
            cells.map(|cell| cell.map(String::from)).to_vec()
        });
        let names = ["TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME", "TABLE_TYPE", "REMARKS"].map(String::from).to_vec();
        Self { names, rows: Box::new(rows.collect::<Vec<_>>().into_iter()) }
    }
}

impl Layout {
    pub async fn print(&self, shell: &mut Interpreter<'_, '_>, Rows { names, mut rows }: Rows<'_>) -> Flow<()> {
        // As in Beeline, a column is one wider than its longest value, counted in characters.
        let width = |text: &String| text.encode_utf16().count() + 1;
        let (mut widths, mut printed): (Vec<_>, usize) = (names.iter().map(width).collect(), 0);
        loop {
            shell.checkpoint().await?;
            let filled = |row: Row| {
                row.into_iter().map(|cell| cell.unwrap_or(if self.hides_null { "" } else { "NULL" }.into())).collect()
            };
            let page: Vec<Vec<String>> = rows.by_ref().take(BUFFERED_ROWS).map(filled).collect();
            for row in &page {
                widths.iter_mut().zip(row).for_each(|(widest, cell)| *widest = width(cell).max(*widest));
            }
            let mut text = if printed == 0 { self.header(&names, &widths) } else { String::new() };
            for row in &page {
                printed += 1;
                if self.format == Format::Table && self.shows_header && printed.is_multiple_of(self.header_interval) {
                    text += &self.header(&names, &widths);
                }
                text += &self.row(&names, &widths, row);
            }
            if page.len() < BUFFERED_ROWS {
                return shell.print(if self.format == Format::Table { text + &rule(&widths) } else { text });
            }
            shell.print(text)?;
        }
    }

    fn header(&self, names: &[String], widths: &[usize]) -> String {
        match self.format {
            Format::Table if self.shows_header => {
                let centred = |(name, &width): (&String, &usize)| {
                    " ".repeat(width.saturating_sub(name.chars().count()) / 2) + name
                };
                let names: Vec<_> = names.iter().zip(widths).map(centred).collect();
                format!("{0}{1}{0}", rule(widths), self.row(&names, widths, &names))
            }
            Format::Table => rule(widths),
            Format::Plain(_) | Format::Quoted(_) if self.shows_header => self.row(names, widths, names),
            _ => String::new(),
        }
    }

    fn row(&self, names: &[String], widths: &[usize], row: &[String]) -> String {
        let padded =
            |text: &str, width: usize| format!("{text}{}", " ".repeat(width.saturating_sub(text.chars().count())));
        let line = match self.format {
            Format::Table => {
                row.iter().zip(widths).map(|(cell, &width)| format!("| {} ", padded(cell, width))).collect::<String>()
                    + "|"
            }
            Format::Vertical => {
                let width = names.iter().map(|name| name.chars().count() + 2).max().unwrap_or(0);
                names.iter().zip(row).map(|(name, cell)| format!("{}{cell}\n", padded(name, width))).collect()
            }
            Format::Plain(separator) => row.join(&separator.unwrap_or(self.delimiter).to_string()),
            Format::Quoted(separator) => format!("'{}'", row.join(&format!("'{separator}'"))),
        };
        line + "\n"
    }
}

fn rule(widths: &[usize]) -> String {
    widths.iter().map(|width| format!("+{}", "-".repeat(width + 2))).collect::<String>() + "+\n"
}
