//! Keys, NOT NULL, DEFAULT and CHECK.

use std::collections::BTreeSet;

use skep_error::{Error, Result, text};
use skep_java::hash::string_hash;
use skep_metastore::{Constraint, ConstraintKind, Table, TableKind};
use skep_parser::ast::{self, Expr, ExprKind, Ident, TableName};
use skep_types::HiveType;

use crate::{Context, java_text, refusal};

/// The width of the metastore's columns for a name, a default value or a check.
const MAX_LENGTH: usize = 255;

pub fn invalid(message: impl std::fmt::Display) -> Error {
    Error::coded(10326, format!("Invalid Constraint syntax {message}"))
}

fn is_enabled(definition: &ast::Constraint) -> bool {
    definition.enable.unwrap_or(true)
}

/// The checks that Hive makes while it compiles.
pub fn check_definitions(cx: &Context, table: &Table, definitions: &[ast::Constraint]) -> Result<()> {
    let mut primary_keys = definitions.iter().filter(|definition| definition.kind == ast::ConstraintKind::PrimaryKey);
    if let Some(second) = primary_keys.nth(1) {
        let message =
            "Invalid constraint definition Cannot exist more than one primary key definition for the same table";
        return Err(Error::coded(10332, message).about(second.span));
    }
    definitions
        .iter()
        .try_for_each(|definition| check(cx, table, definition).map_err(|error| error.about(definition.span)))
}

fn check(cx: &Context, table: &Table, definition: &ast::Constraint) -> Result<()> {
    use ast::ConstraintKind::{Check, Default, ForeignKey, NotNull, PrimaryKey, Unique};
    if let Some(Ident { name, .. }) = definition.name.as_ref().filter(|name| name.name.chars().count() > MAX_LENGTH) {
        return Err(invalid(format!("Constraint name: {name} exceeded maximum allowed length:{MAX_LENGTH}")));
    }
    let unenforced = || {
        Some(text!(
            "Hive records keys but never enforces them. Write DISABLE NOVALIDATE after this one.",
            "Hive 只记录键约束，并不强制检查。请在约束后加上 DISABLE NOVALIDATE。"
        ))
    };
    let unvalidated = "VALIDATE feature not supported yet. Please use NOVALIDATE instead.";
    let foreign = |message: &str| Error::coded(10325, format!("Invalid Foreign Key syntax {message}"));
    match (&definition.kind, is_enabled(definition), definition.validate == Some(true)) {
        (ForeignKey { .. }, true, _) => {
            return Err(
                foreign("ENABLE feature not supported yet. Please use DISABLE instead.").with_hint(unenforced())
            );
        }
        (ForeignKey { .. }, _, true) => return Err(foreign(unvalidated)),
        (ForeignKey { columns, .. }, ..) if columns.len() != definition.columns.len() => {
            return Err(foreign("The number of foreign key columns should be same as number of parent key columns "));
        }
        (PrimaryKey | Unique, true, _) => {
            let message = "ENABLE/ENFORCED feature not supported yet. Please use DISABLE/NOT ENFORCED instead.";
            return Err(invalid(message).with_hint(unenforced()));
        }
        (_, _, true) => return Err(invalid(unvalidated)),
        (PrimaryKey | Unique | ForeignKey { .. }, ..) => return Ok(()),
        (NotNull | Default(_) | Check(_), ..) => {}
    }
    let is_partition_column = |ident: &Ident| table.partition_columns.iter().any(|column| column.name == ident.name);
    if definition.columns.iter().any(is_partition_column) {
        return Err(invalid("NOT NULL,DEFAULT and CHECK Constraints are not allowed with partition columns. "));
    }
    if table.kind == TableKind::External && (is_enabled(definition) || definition.kind != NotNull) {
        return Err(invalid("Constraints are disallowed with External tables. Only RELY is allowed."));
    }
    let (Default(expression) | Check(expression)) = &definition.kind else { return Ok(()) };
    let written = expression.span.text(cx.source);
    if written.chars().count() > MAX_LENGTH {
        return Err(invalid(format!("Constraint value: {written} exceeded maximum allowed length:{MAX_LENGTH}")));
    }
    let column = definition.columns.first().and_then(|ident| table.storage.column_index(&ident.name));
    match (&definition.kind, column) {
        (Default(_), Some(index)) => check_default(cx, expression, &table.storage.columns[index].ty),
        _ => check_condition(cx, expression, table),
    }
}

fn check_default(cx: &Context, value: &Expr, wanted: &HiveType) -> Result<()> {
    fn is_allowed(value: &Expr) -> bool {
        match &value.kind {
            ExprKind::Literal(_) => true,
            ExprKind::Cast { operand, .. } => is_allowed(operand),
            ExprKind::Call(call) => {
                ["current_date", "current_timestamp", "current_user"].contains(&call.name.name.as_str())
            }
            _ => false,
        }
    }
    let written = value.span.text(cx.source);
    if !is_allowed(value) {
        return Err(invalid(format!(
            "Invalid Default value: {written}. DEFAULT only allows constant or function expressions"
        )));
    }
    let ty = (cx.examine)(cx, value, &[])?.ty;
    if ty != *wanted {
        return Err(invalid(format!(
            "Invalid type: {ty} for default value: {written}. Please make sure that the type is compatible with column \
             type: {wanted}"
        ))
        .with_hint(text!(
            "Write DEFAULT CAST({written} AS {wanted}).",
            "请写成 DEFAULT CAST({written} AS {wanted})。"
        )));
    }
    Ok(())
}

fn check_condition(cx: &Context, condition: &Expr, table: &Table) -> Result<()> {
    let written = condition.span.text(cx.source);
    let unfit =
        |cause: &dyn std::fmt::Display| invalid(format!("Invalid CHECK constraint expression: {written}. {cause}"));
    match (cx.examine)(cx, condition, &table.storage.fields()).map(|examined| examined.ty) {
        Ok(HiveType::Boolean) => Ok(()),
        Ok(ty) => {
            Err(unfit(&invalid(format!("Only boolean type is supported for CHECK constraint: {written}. Found: {ty}"))))
        }
        // An aggregate keeps its own code.
        Err(cause) if cause.code() == Some(10128) => Err(unfit(&cause).with_code(10128)),
        Err(cause) => {
            Err(unfit(&invalid(format!("Invalid type for CHECK constraint: {written}")))
                .with_hint(cause.hint().cloned()))
        }
    }
}

/// Adds checked definitions to `table`, which has its id. Foreign keys come last, as they may refer to the others.
pub fn add(cx: &Context, table: &mut Table, definitions: &[ast::Constraint]) -> Result<()> {
    let is_foreign = |definition: &&ast::Constraint| matches!(definition.kind, ast::ConstraintKind::ForeignKey { .. });
    for definition in
        definitions.iter().filter(|definition| !is_foreign(definition)).chain(definitions.iter().filter(is_foreign))
    {
        let constraint = resolve(cx, table, definition).map_err(|error| error.about(definition.span))?;
        table.constraints.push(constraint);
    }
    Ok(())
}

fn resolve(cx: &Context, table: &Table, definition: &ast::Constraint) -> Result<Constraint> {
    let is_foreign = matches!(definition.kind, ast::ConstraintKind::ForeignKey { .. });
    let columns = column_names(table, &definition.columns, if is_foreign { "Child" } else { "Parent" })?;
    let (prefix, kind) = match &definition.kind {
        ast::ConstraintKind::PrimaryKey
            if table.constraints.iter().any(|old| old.kind == ConstraintKind::PrimaryKey) =>
        {
            return Err(refusal(
                "MetaException",
                format!(" Primary key already exists for: hive.{}", table.full_name()),
            ));
        }
        ast::ConstraintKind::PrimaryKey => ("pk", ConstraintKind::PrimaryKey),
        ast::ConstraintKind::Unique => ("uk", ConstraintKind::Unique),
        ast::ConstraintKind::NotNull => ("nn", ConstraintKind::NotNull),
        ast::ConstraintKind::Default(value) => ("dc", ConstraintKind::Default(value.span.text(cx.source).into())),
        ast::ConstraintKind::Check(condition) => ("dc", ConstraintKind::Check(condition.span.text(cx.source).into())),
        ast::ConstraintKind::ForeignKey { table: parent, columns: referenced } => {
            ("fk", foreign_key(cx, table, &columns, parent, referenced)?)
        }
    };
    let name = match &definition.name {
        Some(name) => name.name.clone(),
        None => {
            let hash = string_hash(&format!("{}{columns:?}", table.full_name())).unsigned_abs();
            format!("{prefix}_{hash}_{}_{}", cx.files.actor().now_millis, table.constraints.len())
        }
    };
    let others = cx.metastore.permanent_tables().flat_map(|other| &other.constraints);
    if others.chain(&table.constraints).any(|other| other.name == name) {
        return Err(refusal("InvalidObjectException", format!("Constraint name already exists: {name}")).with_hint(
            text!(
                "Constraint names are shared by all tables of all databases.",
                "约束名在所有数据库的所有表中都不能重复。"
            ),
        ));
    }
    Ok(Constraint { name, kind, columns, enabled: is_enabled(definition), rely: definition.rely.unwrap_or(false) })
}

fn column_names(table: &Table, idents: &[Ident], side: &str) -> Result<Vec<String>> {
    match idents.iter().find(|ident| !table.all_columns().any(|column| column.name == ident.name)) {
        Some(Ident { name, span, .. }) => {
            Err(refusal("InvalidObjectException", format!("{side} column not found: {name}"))
                .about(*span)
                .with_hint(super::unknown_column_hint(name, &table.storage.columns)))
        }
        None => Ok(idents.iter().map(|ident| ident.name.clone()).collect()),
    }
}

fn foreign_key(
    cx: &Context,
    child: &Table,
    columns: &[String],
    parent_name: &TableName,
    referenced: &[Ident],
) -> Result<ConstraintKind> {
    let found = cx.find_table(parent_name).filter(|parent| !parent.temporary).ok_or_else(|| {
        refusal("InvalidObjectException", format!("Parent table not found: {}", parent_name.name.name))
    })?;
    let parent = if found.id == child.id { child } else { &found };
    let parent_columns = column_names(parent, referenced, "Parent")?;

    // A foreign key must match one of the parent's keys, in its columns and in their types.
    let signature = |names: &[String], typed: &Table, typed_names: &[String]| {
        let types = typed_names.iter().flat_map(|name| typed.all_columns().find(|column| column.name == *name));
        java_text::join(names.iter().zip(types).map(|(name, column)| format!("{name}:{};", column.ty)), "")
    };
    let wanted = signature(&parent_columns, child, columns);
    let keys =
        parent.constraints.iter().filter(|key| matches!(key.kind, ConstraintKind::PrimaryKey | ConstraintKind::Unique));
    let keys: BTreeSet<String> = keys.map(|key| signature(&key.columns, parent, &key.columns)).collect();
    let message = if !keys.contains(&wanted) {
        let possible = java_text::list(keys);
        format!(
            "Foreign key references {wanted} but no corresponding primary key or unique key exists. Possible keys: {possible}"
        )
    } else if parent.id == child.id && parent_columns == columns {
        format!("Cannot be both foreign key and primary/unique key on same table: {wanted}")
    } else {
        return Ok(ConstraintKind::ForeignKey { parent: parent.id, parent_columns });
    };
    Err(refusal("MetaException", message))
}

/// Removes the foreign keys that refer to a table that has been dropped.
pub fn forget_parent(cx: &mut Context, dropped: &Table) {
    let refers =
        |key: &Constraint| matches!(key.kind, ConstraintKind::ForeignKey { parent, .. } if parent == dropped.id);
    let children = cx.metastore.permanent_tables().filter(|table| table.constraints.iter().any(refers));
    for mut child in children.map(|child| (**child).clone()).collect::<Vec<_>>() {
        child.constraints.retain(|key| !refers(key));
        cx.metastore.put_table(child);
    }
}
