//! The rows of SHOW, DESCRIBE and their like.

/// Every column is a string.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    /// MSCK names none, and prints no header above its one column.
    pub columns: Vec<&'static str>,

    pub rows: Vec<Vec<Option<String>>>,
}

impl Listing {
    /// How the `hive` command prints a missing value of a listing.
    pub const NULL: &str = " ";

    /// Hive writes a listing as text and reads it back as a table, so each line is a row and tabs part its columns.
    pub(crate) fn new(columns: &[&'static str], lines: Vec<String>) -> Self {
        let width = columns.len().max(1);
        let row = |line: &str| {
            let mut fields = line.splitn(width, '\t').map(str::to_owned);
            (0..width).map(|_| fields.next()).collect()
        };
        Self { columns: columns.to_vec(), rows: lines.iter().flat_map(|text| text.split('\n')).map(row).collect() }
    }
}

/// One line of fields, each padded as in DESCRIBE.
pub(crate) fn padded(fields: &[&str]) -> String {
    fields.iter().map(|field| format!("{field:<20}")).collect::<Vec<_>>().join("\t")
}

/// As [`padded`], where further lines of `last` go on below it.
pub(crate) fn padded_block(leading: &[&str], last: &str) -> String {
    let blanks: Vec<String> = leading.iter().map(|field| " ".repeat(field.chars().count())).collect();
    let blanks: Vec<&str> = blanks.iter().map(String::as_str).collect();
    let mut lines = last.lines();
    let first = format!("{}\t{:<20}", padded(leading), lines.next().unwrap_or_default());
    lines.fold(first, |block, line| format!("{block}\n{}\t{line:<20}", padded(&blanks)))
}
