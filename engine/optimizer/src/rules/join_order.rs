//! Reorders inner joins so that none is a cross product if the conditions allow it. Otherwise the written order
//! stays, since it decides the order of the rows.

use std::collections::BTreeSet;

use skep_error::Result;
use skep_plan::logical::{JoinKind, Query, Rel};
use skep_plan::{ColumnId, Expr, Op};
use skep_types::Comparison;

use super::{output_set, trees};
use crate::Environment;

pub fn apply(query: &mut Query, _: &Environment) -> Result<()> {
    trees(query).for_each(visit);
    Ok(())
}

fn visit(rel: &mut Rel) {
    if !is_free_join(rel) {
        return rel.inputs_mut().into_iter().for_each(visit);
    }
    let (mut inputs, mut conditions) = (Vec::new(), Vec::new());
    flatten(rel.take(), &mut inputs, &mut conditions);
    inputs.iter_mut().for_each(visit);
    let mut inputs: Vec<(BTreeSet<ColumnId>, Rel)> =
        inputs.into_iter().map(|input| (output_set(&input), input)).collect();
    let (mut columns, mut joined) = inputs.remove(0);
    while !inputs.is_empty() {
        let is_linked =
            |(next, _): &(BTreeSet<ColumnId>, Rel)| conditions.iter().any(|condition| links(condition, &columns, next));
        let (more_columns, next) = inputs.remove(inputs.iter().position(is_linked).unwrap_or(0));
        columns.extend(more_columns);
        joined = joined.join(
            JoinKind::Inner,
            next,
            conditions.extract_if(.., |condition| condition.reads_only(&columns)).collect(),
        );
    }
    *rel = joined;
}

fn is_free_join(rel: &Rel) -> bool {
    matches!(rel, Rel::Join(join) if join.kind == JoinKind::Inner && join.hint.is_none() && !join.conditions.iter().any(Expr::is_volatile))
}

/// Down the left side only: a join on the right was put in brackets.
fn flatten(rel: Rel, inputs: &mut Vec<Rel>, conditions: &mut Vec<Expr>) {
    let is_free = is_free_join(&rel);
    match rel {
        Rel::Join(join) if is_free => {
            flatten(join.left, inputs, conditions);
            inputs.push(join.right);
            conditions.extend(join.conditions);
        }
        other => inputs.push(other),
    }
}

fn links(condition: &Expr, ours: &BTreeSet<ColumnId>, theirs: &BTreeSet<ColumnId>) -> bool {
    as_join_key(condition, ours, theirs).is_some()
}

/// The two sides of an equality between `ours` and `theirs`, in that order.
pub fn as_join_key<'a>(
    condition: &'a Expr,
    ours: &BTreeSet<ColumnId>,
    theirs: &BTreeSet<ColumnId>,
) -> Option<[&'a Expr; 2]> {
    let (Op::Compare(Comparison::Equal | Comparison::NullSafeEqual), [a, b]) =
        (&condition.op, &condition.arguments[..])
    else {
        return None;
    };
    let is_from = |expr: &Expr, side| expr.reads_only(side) && expr.contains(&|inner| inner.as_column().is_some());
    [[a, b], [b, a]].into_iter().find(|[first, second]| is_from(first, ours) && is_from(second, theirs))
}
