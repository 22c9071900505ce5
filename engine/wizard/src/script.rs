//! The HiveQL that makes the table and loads the clean copy.

use skep_parser::quote::{identifier, literal};
use skep_protocol::{CellType, ImportColumn, ImportDraft};
use skep_types::{Field, HiveType};

use crate::values::DECIMAL_PRECISION;

/// `escapes` says whether a value may hold a tab, a line end or a backslash.
pub fn for_text(draft: &ImportDraft, columns: &[ImportColumn], escapes: bool) -> String {
    let escaping = if escapes { " ESCAPED BY '\\\\'\nTBLPROPERTIES ('serialization.escape.crlf'='true')" } else { "" };
    let storage = format!("ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t'{escaping}");
    script(draft, &columns.iter().map(definition).collect::<Vec<_>>(), &storage)
}

pub fn for_format(draft: &ImportDraft, fields: &[Field], format: &str) -> String {
    let definitions: Vec<_> =
        fields.iter().map(|field| format!("  {} {}", identifier(&field.name), type_text(&field.ty))).collect();
    script(draft, &definitions, &format!("STORED AS {format}"))
}

fn script(draft: &ImportDraft, definitions: &[String], storage: &str) -> String {
    let (table, columns, path) = (identifier(&draft.table), definitions.join(",\n"), literal(&draft.clean_copy.path));
    format!("CREATE TABLE {table} (\n{columns}\n)\n{storage};\n\nLOAD DATA LOCAL INPATH {path} INTO TABLE {table};\n")
}

/// With the members of structs quoted, as their names come from the file.
fn type_text(ty: &HiveType) -> String {
    let list = |items: Vec<String>| items.join(",");
    match ty {
        HiveType::Struct(members) => {
            format!(
                "struct<{}>",
                list(members.iter().map(|it| format!("{}:{}", identifier(&it.name), type_text(&it.ty))).collect())
            )
        }
        HiveType::Map(key, value) => format!("map<{},{}>", type_text(key), type_text(value)),
        HiveType::Array(item) => format!("array<{}>", type_text(item)),
        HiveType::Union(options) => format!("uniontype<{}>", list(options.iter().map(type_text).collect())),
        _ => ty.to_string(),
    }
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
