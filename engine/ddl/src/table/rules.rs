//! What holds for every table, however it was made or altered.

use std::collections::BTreeSet;

use skep_error::{Error, Result, Text, did_you_mean, text};
use skep_metastore::{Column, Table, TableKind};
use skep_parser::ast::ColumnDef;
use skep_settings::keys;
use skep_types::Field;

use super::format;
use crate::{Context, java_text};

/// Of a database or a table.
pub fn is_valid_name(cx: &Context, name: &str) -> bool {
    let slashes = cx.settings.get(keys::SPECIAL_CHARACTERS_IN_NAMES);
    let allowed =
        |character: char| character.is_ascii_alphanumeric() || character == '_' || (slashes && character == '/');
    !name.is_empty() && name.len() <= 256 && name.chars().all(allowed) && !name.starts_with('/')
}

pub fn name_hint() -> Text {
    text!(
        "Use only ASCII letters, digits and underscores. Other text can go in a COMMENT.",
        "名称只能包含英文字母、数字和下划线，中文可以写在 COMMENT 里。"
    )
}

pub fn columns(definitions: &[ColumnDef]) -> Vec<Column> {
    let column =
        |def: &ColumnDef| Column { name: def.name.name.clone(), ty: def.ty.clone(), comment: def.comment.clone() };
    definitions.iter().map(column).collect()
}

pub fn query_columns(fields: &[Field]) -> Vec<Column> {
    fields.iter().map(|field| Column::new(field.name.to_lowercase(), field.ty.clone())).collect()
}

pub fn duplicate_column(name: &str) -> Error {
    Error::coded(10036, format!("Duplicate column name: {name}")).with_hint(text!(
        "Each column needs a name of its own. In a query, give one with AS.",
        "列名不能重复。在查询中可用 AS 起别名。"
    ))
}

/// For a table or a select list. Work on columns takes time that grows with the square of their number.
pub fn check_width(columns: usize) -> Result<()> {
    const MAX_COLUMNS: usize = 5000;
    if columns > MAX_COLUMNS { Err(Error::unsupported(format!("more than {MAX_COLUMNS} columns"))) } else { Ok(()) }
}

/// Fails past the limits on columns, and with `duplicate` of the first name that comes twice.
pub fn check_columns(columns: &[Column], duplicate: &dyn Fn(&str) -> Error) -> Result<()> {
    check_width(columns.len())?;
    columns.iter().try_for_each(|column| column.ty.check_size())?;
    let mut seen = BTreeSet::new();
    columns.iter().find(|column| !seen.insert(&column.name)).map_or(Ok(()), |column| Err(duplicate(&column.name)))
}

pub fn unknown_column_hint(name: &str, columns: &[Column]) -> Text {
    let names = || columns.iter().map(|column| column.name.as_str());
    did_you_mean(name, names())
        .unwrap_or_else(|| text!("The columns are: {}.", "可用的列有：{}。", java_text::join(names(), ", ")))
}

/// Makes a table managed or external as its properties say, and checks that it can be transactional if they ask for
/// that. The error is the metastore's message.
pub fn settle_kind(cx: &Context, table: &mut Table) -> Result<(), String> {
    if !matches!(table.kind, TableKind::Managed | TableKind::External) {
        return Ok(());
    }
    let external = table.parameter("EXTERNAL").is_some_and(|value| value.eq_ignore_ascii_case("true"));
    table.kind = if external { TableKind::External } else { TableKind::Managed };

    let name = table.full_name();
    if !table.is_transactional() {
        if !external && !table.temporary && cx.settings.get(keys::STRICT_MANAGED_TABLES) {
            return Err(format!(
                "Table {name} failed strict managed table checks due to the following reason: \
                 Table is marked as a managed table but is not transactional."
            ));
        }
        return Ok(());
    }
    let properties = table.parameters.entry("transactional_properties".into()).or_insert_with(|| "default".into());
    if !matches!(properties.to_lowercase().as_str(), "default" | "insert_only") {
        return Err(format!(
            "Invalid transactional properties specified for the table with the error unknown value {properties} for \
             transactional_properties"
        ));
    }
    if !table.is_insert_only() && !format::is_orc(&table.storage.format) {
        return Err(format!("The table must be stored using an ACID compliant format (such as ORC): {name}"));
    }
    if external {
        return Err(format!("{name} cannot be declared transactional because it's an external table"));
    }
    Ok(())
}
