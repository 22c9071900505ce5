//! The HiveQL that makes the table and loads the clean copy.

use skep_parser::quote::{identifier, literal};
use skep_protocol::{CellType, ImportColumn};

use crate::values::DECIMAL_PRECISION;

/// `escapes` says whether a value may hold a tab, a line end or a backslash.
pub fn script(table: &str, columns: &[ImportColumn], clean_copy: &str, escapes: bool) -> String {
    let (table, columns) = (identifier(table), columns.iter().map(definition).collect::<Vec<_>>().join(",\n"));
    let escaping = if escapes { " ESCAPED BY '\\\\'\nTBLPROPERTIES ('serialization.escape.crlf'='true')" } else { "" };
    format!(
        "CREATE TABLE {table} (\n{columns}\n)\nROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t'{escaping};\n\n\
         LOAD DATA LOCAL INPATH {} INTO TABLE {table};\n",
        literal(clean_copy)
    )
}

/// A heading that the name does not spell is kept as the comment.
fn definition(ImportColumn { heading, name, cell_type, scale }: &ImportColumn) -> String {
    let mut text = format!("  {} {}", identifier(name), cell_type.name());
    if *cell_type == CellType::Decimal {
        text += &format!("({DECIMAL_PRECISION},{scale})");
    }
    if !heading.is_empty() && !heading.eq_ignore_ascii_case(name) {
        let words = heading.split_whitespace().collect::<Vec<_>>().join(" ");
        text += &format!(" COMMENT {}", literal(&words[..words.floor_char_boundary(255)]));
    }
    text
}
