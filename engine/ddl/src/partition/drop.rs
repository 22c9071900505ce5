//! DROP PARTITION, whose spec is a filter.

use std::cmp::Ordering;
use std::rc::Rc;

use skep_error::{Error, Result, text};
use skep_metastore::{Partition, PartitionSpec, Table};
use skep_parser::ast::{BinaryOp, Constant, Ident, PartitionFilter};
use skep_settings::keys;
use skep_types::{HiveType, Value};

use super::spec::{convert, literal, not_found, typed_value};
use crate::directories::{in_metastore, uri};
use crate::{Context, java_text};

/// One comparison of a filter, in the type of its column.
struct Test<'a> {
    column: usize,
    ty: &'a HiveType,
    op: BinaryOp,
    /// `None` stands for the default partition.
    value: Option<Value>,
}

pub fn drop(cx: &mut Context, table: &Table, filters: &[PartitionFilter], if_exists: bool) -> Result<()> {
    let mut doomed = Vec::new();
    for filter in filters {
        let matching = matching(cx, table, filter)?;
        if matching.is_empty() && !cx.tolerates_missing(if_exists) {
            return Err(not_found(table, &condition(filter)).about(filter.span));
        }
        if matching.is_empty() && !if_exists {
            let condition = condition(filter);
            cx.notices.push(text!(
                "No partition has {condition}, so none was dropped for it.",
                "没有满足 {condition} 的分区，因此未删除任何分区。"
            ));
        }
        doomed.extend(matching);
    }
    for partition in doomed {
        if cx.metastore.partition(table, &partition.values).is_some() {
            remove(cx, table, &partition)?;
            cx.log.push(format!("Dropped the partition {}", partition.name(table)));
        }
    }
    Ok(())
}

fn condition(filter: &PartitionFilter) -> String {
    let comparison = |(column, op, value): &(Ident, BinaryOp, Constant)| {
        format!("({} {} '{}')", column.name, op.symbol(), value.text)
    };
    let all = java_text::join(filter.comparisons.iter().map(comparison), " and ");
    if filter.comparisons.len() > 1 { format!("({all})") } else { all }
}

fn matching(cx: &Context, table: &Table, filter: &PartitionFilter) -> Result<Vec<Rc<Partition>>> {
    let named: PartitionSpec =
        filter.comparisons.iter().map(|(column, _, value)| (column.name.clone(), Some(value.text.clone()))).collect();
    named.validate(table, false).map_err(|error| error.about(filter.span))?;

    let default_name = cx.settings.get(keys::DEFAULT_PARTITION_NAME);
    let mut tests = Vec::new();
    for (name, op, constant) in &filter.comparisons {
        let column = table.partition_columns.iter().position(|column| column.name == name.name).unwrap_or_default();
        let ty = &table.partition_columns[column].ty;
        let value = if constant.text != default_name {
            let (value, from) = literal(constant, cx.files.actor().now_millis)?;
            let unknown =
                || Error::semantic(format!("Unexpected unknown partitions for ({} {} null)", name.name, op.symbol()));
            Some(convert(&value, &from, ty).ok_or_else(|| unknown().about(constant.expr.span))?)
        } else if matches!(op, BinaryOp::Equal | BinaryOp::NotEqual) {
            None
        } else {
            let message =
                format!("Cannot use {} in a default partition spec; only '=' and '!=' are allowed.", op.symbol());
            return Err(Error::semantic(message).about(filter.span));
        };
        tests.push(Test { column, ty, op: *op, value });
    }

    // Equal strings are spelled alike, so the metastore can find those by name.
    let by_name =
        tests.iter().filter(|test| test.op == BinaryOp::Equal && *test.ty == HiveType::String).filter_map(|test| {
            Some((
                table.partition_columns[test.column].name.clone(),
                Some(test.value.as_ref()?.as_text()?.into_owned()),
            ))
        });
    let mut partitions = cx.metastore.matching_partitions(table, &by_name.collect());
    partitions.retain(|partition| tests.iter().all(|test| test.passes(&partition.values[test.column], &default_name)));
    Ok(partitions)
}

impl Test<'_> {
    fn passes(&self, stored: &str, default_name: &str) -> bool {
        let Some(wanted) = &self.value else { return (stored == default_name) == (self.op == BinaryOp::Equal) };
        let Some(value) = typed_value(stored, self.ty) else { return false };
        let order = value.cmp(wanted);
        match self.op {
            BinaryOp::Less => order.is_lt(),
            BinaryOp::LessOrEqual => order.is_le(),
            BinaryOp::Greater => order.is_gt(),
            BinaryOp::GreaterOrEqual => order.is_ge(),
            BinaryOp::NotEqual => order.is_ne(),
            _ => order == Ordering::Equal,
        }
    }
}

/// A managed partition's directory goes with it, and so do the levels above that it leaves empty.
fn remove(cx: &mut Context, table: &Table, partition: &Partition) -> Result<()> {
    cx.metastore.remove_partition(table, &partition.values);
    if !table.owns_files() {
        return Ok(());
    }
    cx.delete_directory(&partition.location)?;
    let root = uri(&table.location)?;
    let mut parent = uri(&partition.location)?.parent();
    while let Some(directory) =
        parent.filter(|directory| directory.relative_to(&root).is_some_and(|path| !path.is_empty()))
    {
        if !cx.files.list(&directory).is_ok_and(|children| children.is_empty()) {
            break;
        }
        cx.files.delete(&directory).map_err(in_metastore)?;
        parent = directory.parent();
    }
    Ok(())
}
