//! Filters a join's large side by the keys of its small side, before the large one is aggregated or held in memory.
//! The small side then runs first, and is read twice.

use skep_error::Result;
use skep_plan::logical::{Join, JoinKind, Query, Rel, Side};
use skep_plan::operator::JoinKey;
use skep_plan::{ColumnId, Expr};

use super::rewrite::{Rewriter, rewrite_joins};
use crate::Environment;
use crate::join_keys::{equalities, map_join_limit, output_set, split_conditions};

/// What is filtered must have this many times the rows of the small side.
const MIN_RATIO: f64 = 2.0;
/// A table that keeps more than this share of its rows is taken to match nearly every key.
const MAX_SHARE: f64 = 0.5;

pub fn apply(query: &mut Query, environment: &Environment) -> Result<()> {
    if let Some(limit) = map_join_limit(environment.settings) {
        rewrite_joins(query, &mut |rewriter, rel| {
            if let Rel::Join(join) = rel {
                filter_large_side(rewriter, join, limit);
            }
        });
    }
    Ok(())
}

fn filter_large_side(rewriter: &mut Rewriter, join: &mut Join, limit: u64) {
    let sizes = &rewriter.sizes;
    let small_side = match join.kind {
        JoinKind::Full => return,
        JoinKind::Right => Side::Right,
        JoinKind::Inner if sizes.of(&join.right).rows < sizes.of(&join.left).rows => Side::Right,
        _ => Side::Left,
    };
    let is_inner = join.kind == JoinKind::Inner;
    let (small, large) =
        if small_side == Side::Left { (&mut join.left, &mut join.right) } else { (&mut join.right, &mut join.left) };
    let (mut keys, _) = split_conditions(&join.conditions, large, small);
    let (large_size, small_size) = (sizes.of(large), sizes.of(small));
    if keys.is_empty()
        || !large_size.is_large()
        || small_size.is_large() && small_size.selectivity() > MAX_SHARE
        || sizes.memory_bytes(small, rewriter.columns) > limit
        || matches!(large, Rel::Stored { .. })
    {
        return;
    }
    // An inner join streams its large side, which filters it just as well unless it is aggregated first.
    let (target, is_below_aggregate) = deepest(large, &mut keys);
    if (is_below_aggregate || !is_inner) && sizes.of(target).rows >= MIN_RATIO * small_size.rows {
        *target = target.take().join(JoinKind::Semi, rewriter.store(small), equalities(&keys));
    }
}

/// The lowest tree that can be filtered by `keys`, which are rewritten for it, and whether an aggregate is above it.
fn deepest<'a>(rel: &'a mut Rel, keys: &mut Vec<JoinKey>) -> (&'a mut Rel, bool) {
    let comes_from = |input: &Rel, keys: &[JoinKey]| keys.iter().all(|key| key.streamed.reads_only(&output_set(input)));
    let below = match &*rel {
        Rel::Project { columns, .. } => define(keys, columns).then_some(0),
        Rel::Aggregate { keys: columns, grouping: None, .. } => define(keys, columns).then_some(0),
        Rel::Filter { input, predicate } => (!matches!(**input, Rel::Scan(_)) && !predicate.is_volatile()).then_some(0),
        Rel::Join(join) if join.kind == JoinKind::Inner => {
            [&join.left, &join.right].iter().position(|side| comes_from(side, keys))
        }
        _ => None,
    };
    let Some(input) = below else { return (rel, false) };
    let is_aggregate = matches!(rel, Rel::Aggregate { .. });
    let (target, is_below_aggregate) = deepest(rel.inputs_mut().swap_remove(input), keys);
    (target, is_aggregate || is_below_aggregate)
}

/// Rewrites the keys by the definitions of `columns`, and drops those that read others. False if none would be left.
fn define(keys: &mut Vec<JoinKey>, columns: &[(ColumnId, Expr)]) -> bool {
    let ids = columns.iter().map(|(id, _)| *id).collect();
    let is_defined = |key: &JoinKey| key.streamed.reads_only(&ids);
    let can_define = keys.iter().any(is_defined) && !columns.iter().any(|(_, expr)| expr.is_volatile());
    if can_define {
        keys.retain(is_defined);
        keys.iter_mut().for_each(|key| key.streamed.define(columns));
    }
    can_define
}
