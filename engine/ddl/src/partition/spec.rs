//! From `PARTITION (..)` to values as the metastore keeps them, and to the partitions that have them.

use std::rc::Rc;

use skep_error::{Error, Result, text};
use skep_metastore::{Partition, PartitionSpec, Table};
use skep_parser::ast::{self, Constant, ExprKind, Literal, NumberSuffix};
use skep_settings::{Settings, keys};
use skep_types::cast::{can_cast, cast_value};
use skep_types::{HiveType, Value, decimal, temporal};

use crate::Context;

/// Gives each value the one spelling that its column's type has for it, so that `01` in an int column is `1`. `now`
/// is in milliseconds. The columns are not checked: [`PartitionSpec::validate`] does that.
pub fn partition_spec(
    settings: &Settings,
    now: i64,
    table: &Table,
    spec: &ast::PartitionSpec,
) -> Result<PartitionSpec> {
    let default_name = settings.get(keys::DEFAULT_PARTITION_NAME);
    let entry = |ast::PartitionValue { column, value }: &ast::PartitionValue| {
        let declared = table.partition_columns.iter().find(|declared| declared.name == column.name);
        let text = match (value, declared) {
            (Some(constant), Some(declared))
                if constant.text != default_name && settings.get(keys::TYPECHECK_ON_INSERT) =>
            {
                let (value, ty) = literal(constant, now)?;
                Some(spelled(&value, &ty, &declared.ty).ok_or_else(|| {
                    let (name, wanted) = (&column.name, &declared.ty);
                    let message = format!(
                        "Cannot add partition column {name} of type {ty} as it cannot be converted to type {wanted}"
                    );
                    Error::coded(10248, message).about(constant.expr.span)
                })?)
            }
            _ => value.as_ref().map(|constant| constant.text.clone()),
        };
        Ok((column.name.clone(), text))
    };
    spec.values.iter().map(entry).collect()
}

/// A constant's value and type.
pub(super) fn literal(constant: &Constant, now: i64) -> Result<(Value, HiveType)> {
    let text = constant.text.as_str();
    let unreadable =
        || Error::semantic(format!("Unable to convert time literal '{text}' to time value.")).about(constant.expr.span);
    Ok(match &constant.expr.kind {
        ExprKind::Literal(Literal::Null) => (Value::Null, HiveType::Void),
        ExprKind::Literal(Literal::Boolean(value)) => (Value::Boolean(*value), HiveType::Boolean),
        ExprKind::Literal(Literal::Number { digits, suffix }) => {
            let is_double = *suffix == Some(NumberSuffix::Double) || digits.contains(['e', 'E']);
            match decimal::parse_exact(digits.as_bytes()).filter(|_| !is_double) {
                Some((value, 0)) if i32::try_from(value).is_ok() => (Value::Integer(value), HiveType::Int),
                Some((value, scale)) => {
                    (Value::Integer(value), HiveType::decimal(decimal::digits(value).max(scale), scale))
                }
                None => (digits.parse().map_or(Value::Null, Value::Double), HiveType::Double),
            }
        }
        ExprKind::Literal(Literal::Date(date)) => {
            (Value::long(temporal::parse_date(date.as_bytes()).ok_or_else(unreadable)?), HiveType::Date)
        }
        ExprKind::Literal(Literal::Timestamp(time)) => {
            (Value::Integer(temporal::cast_timestamp(time.as_bytes()).ok_or_else(unreadable)?), HiveType::Timestamp)
        }
        ExprKind::Call(call) if call.name.name == "current_date" => {
            (Value::long(now.div_euclid(86_400_000)), HiveType::Date)
        }
        ExprKind::Call(_) => (Value::Integer(i128::from(now) * 1_000_000), HiveType::Timestamp),
        _ => (Value::text(text), HiveType::String),
    })
}

pub(super) fn convert(value: &Value, from: &HiveType, to: &HiveType) -> Option<Value> {
    can_cast(from, to).then(|| cast_value(value, from, to).ok()).flatten().filter(|value| !value.is_null())
}

/// The text of `value` once it has been converted to a column's type.
fn spelled(value: &Value, from: &HiveType, to: &HiveType) -> Option<String> {
    match convert(value, from, to)? {
        Value::Boolean(value) => Some(value.to_string()),
        value if matches!(to, HiveType::Char(_)) => Some(skep_types::print::value_to_string(&value, to)),
        value => Some(convert(&value, to, &HiveType::String)?.as_text()?.into_owned()),
    }
}

/// A stored value in its column's type, unless it is not one.
pub fn typed_value(text: &str, ty: &HiveType) -> Option<Value> {
    convert(&Value::text(text), &HiveType::String, ty)
}

/// Checks `spec` against `table`. It must name every partition column if it is to be `whole`.
pub fn resolve(cx: &Context, table: &Table, spec: &ast::PartitionSpec, whole: bool) -> Result<PartitionSpec> {
    let values = partition_spec(cx.settings, cx.files.actor().now_millis, table, spec)?;
    values.validate(table, whole).map_err(|error| error.about(spec.span))?;
    Ok(values)
}

/// The one partition that `spec` names.
pub fn find(cx: &Context, table: &Table, spec: &ast::PartitionSpec) -> Result<Rc<Partition>> {
    let values = resolve(cx, table, spec, false)?;
    let found = values.values(table).and_then(|values| cx.metastore.partition(table, &values));
    found.cloned().ok_or_else(|| not_found(table, &values).about(spec.span))
}

/// The partitions that match `spec`, or all. Only one that is named in full has to exist.
pub fn select(cx: &Context, table: &Table, spec: Option<&ast::PartitionSpec>) -> Result<Vec<Rc<Partition>>> {
    let Some(spec) = spec else { return Ok(cx.metastore.partitions(table).cloned().collect()) };
    let values = resolve(cx, table, spec, false)?;
    if values.values(table).is_some() {
        return Ok(vec![find(cx, table, spec)?]);
    }
    Ok(cx.metastore.matching_partitions(table, &values))
}

pub(super) fn not_found(table: &Table, what: &dyn std::fmt::Display) -> Error {
    Error::coded(10006, format!("Partition not found {what}")).with_hint(text!(
        "SHOW PARTITIONS {} lists those that exist. Values are case-sensitive.",
        "可用 SHOW PARTITIONS {} 查看现有分区。分区值区分大小写。",
        table.name
    ))
}
