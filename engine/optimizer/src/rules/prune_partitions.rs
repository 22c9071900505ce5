//! Decides which partitions each scan reads, by running its filter on their keys, and lists their files.

use std::collections::BTreeSet;

use skep_error::{Error, Result, text};
use skep_evaluator::Evaluator;
use skep_plan::logical::{Query, Rel};
use skep_plan::{ColumnId, Columns, Expr, Op, Partition, Scan, ScanColumn};
use skep_settings::keys;
use skep_types::{Batch, Column};

use super::simplify::{connect, implied_on, is_decided_by};
use super::{bottom_up, trees};
use crate::Environment;

pub fn apply(query: &mut Query, environment: &Environment) -> Result<()> {
    let columns = std::mem::take(&mut query.columns);
    let wanted_by_sinks = wanted_by_sinks(query);
    let pruner = Pruner { columns: &columns, environment };
    if let Some(source) = &mut query.source {
        pruner.visit(source, wanted_by_sinks)?;
    }
    trees(query).try_for_each(|tree| pruner.visit(tree, None))?;
    query.columns = columns;
    Ok(())
}

/// In a multi-insert, a condition that each row wanted by some sink meets.
fn wanted_by_sinks(query: &mut Query) -> Option<Expr> {
    let (mut reads, mut filters) = (0, Vec::new());
    for sink in &mut query.sinks {
        bottom_up(&mut sink.input, &mut |rel| match rel {
            Rel::Source { .. } => reads += 1,
            Rel::Filter { input, predicate } if matches!(**input, Rel::Source { .. }) => {
                filters.push(predicate.clone())
            }
            _ => {}
        });
    }
    (reads == filters.len()).then(|| connect(Op::Or, filters))
}

struct Pruner<'a> {
    columns: &'a Columns,
    environment: &'a Environment<'a>,
}

impl Pruner<'_> {
    /// Rows that do not meet `wanted` are dropped further up.
    fn visit(&self, rel: &mut Rel, wanted: Option<Expr>) -> Result<()> {
        match rel {
            Rel::Scan(scan) => self.prune(scan, wanted.as_ref()),
            Rel::Filter { input, predicate } => {
                let Rel::Scan(scan) = &mut **input else { return self.visit(input, None) };
                if scan.partitions.is_some() {
                    return Ok(());
                }
                self.prune(scan, Some(&connect(Op::And, wanted.into_iter().chain([predicate.clone()]).collect())))?;
                let keys = partition_keys(scan).map(|(id, _)| id).collect();
                let mut rest = predicate.clone().into_conjuncts();
                rest.retain(|condition| {
                    !is_decided_by(condition, &keys) || condition.calls_script(self.environment.context)
                });
                *rel = input.take().filter(rest);
                Ok(())
            }
            _ => rel.inputs_mut().into_iter().try_for_each(|input| self.visit(input, None)),
        }
    }

    fn prune(&self, scan: &mut Scan, predicate: Option<&Expr>) -> Result<()> {
        if scan.partitions.is_some() {
            return Ok(());
        }
        let Environment { catalog, settings, .. } = self.environment;
        let mut partitions = catalog.partitions(&scan.database, &scan.table)?;
        let keys: BTreeSet<ColumnId> = partition_keys(scan).map(|(id, _)| id).collect();
        match predicate.map(|predicate| implied_on(predicate, &keys)).filter(|test| *test != Expr::boolean(true)) {
            Some(test) => {
                let mut conditions = test.into_conjuncts();
                conditions.retain(|condition| !condition.calls_script(self.environment.context));
                partitions = self.matching(partitions, scan, &connect(Op::And, conditions))?;
            }
            None if !keys.is_empty() && settings.strict(keys::STRICT_NO_PARTITION_FILTER) => {
                return Err(unfiltered(scan));
            }
            None => {}
        }
        for partition in &mut partitions {
            partition.files = catalog.files(scan, &partition.location)?;
        }
        scan.partitions = Some(partitions);
        Ok(())
    }

    fn matching(&self, partitions: Vec<Partition>, scan: &Scan, test: &Expr) -> Result<Vec<Partition>> {
        let column = |(id, key): (ColumnId, usize)| {
            (id, Column::from_values(self.columns.ty(id), partitions.iter().map(|partition| &partition.values[key])))
        };
        let (ids, columns): (Vec<ColumnId>, Vec<Column>) = partition_keys(scan).map(column).unzip();
        let keys = Batch::new(columns, partitions.len());
        let passes = Evaluator::new([test], &ids, self.environment.context)?.evaluate_one(&keys)?.trues();
        Ok(partitions.into_iter().zip(&passes).filter_map(|(partition, passes)| passes.then_some(partition)).collect())
    }
}

fn partition_keys(scan: &Scan) -> impl Iterator<Item = (ColumnId, usize)> {
    scan.columns
        .iter()
        .filter_map(|&(id, column)| if let ScanColumn::Partition(key) = column { Some((id, key)) } else { None })
}

fn unfiltered(Scan { alias, table, .. }: &Scan) -> Error {
    let message = format!(
        "Queries against partitioned tables without a partition filter are disabled for safety reasons. If you know \
         what you are doing, please set hive.strict.checks.no.partition.filter to false and make sure that \
         hive.mapred.mode is not set to 'strict' to proceed. Note that you may get errors or incorrect results if you \
         make a mistake while using some of the unsafe features. No partition predicate for Alias \"{alias}\" Table \
         \"{table}\""
    );
    Error::coded(10056, message).with_hint(text!(
        "Add a WHERE condition on a partition column of {table}.",
        "请在 WHERE 中加上 {table} 的分区列条件。"
    ))
}
