//! Skips the bucket files that cannot hold the values that a filter asks for.

use skep_error::Result;
use skep_plan::logical::{Query, Rel};
use skep_plan::{ColumnId, Columns, DataFile, Expr, Op, Partition, Scan};
use skep_types::hash::{RowHash, bucket_of};
use skep_types::{Column, Comparison, Value};

use super::{bottom_up, trees};
use crate::Environment;
use crate::buckets::key_columns;

/// With more combinations of key values than this, hardly a bucket would be left out.
const MAX_COMBINATIONS: usize = 1000;

pub fn apply(query: &mut Query, _: &Environment) -> Result<()> {
    let columns = std::mem::take(&mut query.columns);
    for tree in trees(query) {
        bottom_up(tree, &mut |rel| {
            if let Rel::Filter { input, predicate } = rel
                && let Rel::Scan(scan) = &mut **input
            {
                let conditions = predicate.clone().into_conjuncts();
                let mut partitions = scan.partitions.take().unwrap_or_default();
                for partition in &mut partitions {
                    let mut files = std::mem::take(&mut partition.files);
                    files.retain(|file| may_match(file, partition, scan, &conditions, &columns).unwrap_or(true));
                    partition.files = files;
                }
                scan.partitions = Some(partitions);
            }
        });
    }
    query.columns = columns;
    Ok(())
}

/// `None` if there is no telling.
fn may_match(
    file: &DataFile,
    partition: &Partition,
    scan: &Scan,
    conditions: &[Expr],
    columns: &Columns,
) -> Option<bool> {
    let mark = file.bucket.as_ref()?;
    let keys = key_columns(scan, partition, mark, columns)?;
    let choices: Vec<Vec<&Value>> =
        keys.iter().map(|&key| conditions.iter().find_map(|it| wanted_values(it, key))).collect::<Option<_>>()?;
    let rows = choices
        .iter()
        .try_fold(1, |rows: usize, values| rows.checked_mul(values.len()).filter(|&rows| rows <= MAX_COMBINATIONS))?;
    let mut run = rows;
    let combine = |(&key, values): (&ColumnId, &Vec<&Value>)| {
        run /= values.len();
        Column::from_values(columns.ty(key), (0..rows).map(|row| values[row / run % values.len()]))
    };
    let combinations: Vec<Column> = keys.iter().zip(&choices).map(combine).collect();
    let hash = if mark.murmur { RowHash::Murmur3 } else { RowHash::HashCode };
    let hashes = hash.rows(&combinations, keys.iter().map(|&key| columns.ty(key)), rows);
    Some(hashes.into_iter().any(|hash| bucket_of(hash, mark.count) == mark.number))
}

/// The constants of `key = constant` or `key IN (constants)`.
fn wanted_values(condition: &Expr, key: ColumnId) -> Option<Vec<&Value>> {
    let (value, list) = match (&condition.op, &condition.arguments[..]) {
        (Op::Compare(Comparison::Equal), [list @ .., value]) if value.as_column().is_some() => (value, list),
        (Op::Compare(Comparison::Equal) | Op::In, [value, list @ ..]) => (value, list),
        _ => return None,
    };
    let constant =
        |item| Some(item).filter(|item: &&Expr| item.ty == value.ty && value.as_column() == Some(key))?.as_literal();
    list.iter().map(constant).collect()
}
