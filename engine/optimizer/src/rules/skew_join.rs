//! `hive.optimize.skewjoin`: the keys with more than `hive.skewjoin.key` rows go to a map join, so that no one reducer
//! gets them all. The other keys go through the common join as before.

use skep_error::Result;
use skep_plan::logical::{Join, JoinHint, JoinKind, Query, Rel, Side};
use skep_plan::operator::JoinKey;
use skep_plan::{AggregateCall, Expr, Op};
use skep_settings::keys;
use skep_types::{Comparison, HiveType, Value};

use super::rewrite::{Rewriter, rewrite_joins};
use crate::Environment;
use crate::join_keys::{equalities, split_conditions, strategy};

pub fn apply(query: &mut Query, &Environment { settings, .. }: &Environment) -> Result<()> {
    if settings.get(keys::SKEW_JOIN) {
        rewrite_joins(query, &mut |rewriter, rel| {
            if let Rel::Join(join) = rel
                && join.kind == JoinKind::Inner
                && !strategy(join, &rewriter.sizes, rewriter.columns, settings).is_map_join
                && let Some(union) = split_by_skew(rewriter, join, settings.get(keys::SKEW_JOIN_KEY))
            {
                *rel = union;
            }
        });
    }
    Ok(())
}

fn split_by_skew(rewriter: &mut Rewriter, join: &mut Join, max_rows: i64) -> Option<Rel> {
    if rewriter.sizes.of(&join.left).rows < rewriter.sizes.of(&join.right).rows {
        std::mem::swap(&mut join.left, &mut join.right);
    }
    let (keys, _) = split_conditions(&join.conditions, &join.left, &join.right);
    if keys.is_empty() {
        return None;
    }
    let (large, small) = (rewriter.store(&mut join.left), rewriter.store(&mut join.right));

    let columns = &mut *rewriter.columns;
    let group_keys: Vec<_> =
        keys.iter().map(|key| (columns.add("skewed_key", key.streamed.ty.clone()), key.streamed.clone())).collect();
    let skewed_keys: Vec<Expr> = group_keys.iter().map(|(id, _)| columns.read(*id)).collect();
    let count = columns.add("key_rows", HiveType::BigInt);
    let is_skewed = Expr::test(
        Op::Compare(Comparison::Greater),
        vec![columns.read(count), Expr::literal(Value::long(max_rows), HiveType::BigInt)],
    );
    let calls = vec![(count, AggregateCall { name: "count".into(), arguments: Vec::new(), distinct: false })];
    let counted = Rel::Aggregate { input: Box::new(large.clone()), keys: group_keys, grouping: None, calls };
    let skewed = rewriter.store(&mut counted.filter(vec![is_skewed]));

    let holding_right = |left, kind, right, conditions| {
        Rel::Join(Box::new(Join { left, right, kind, conditions, hint: Some(JoinHint::Hold(Side::Right)) }))
    };
    let by_skew = |side: &Rel, kind, key_of: fn(&JoinKey) -> &Expr| {
        let against = |(key, held): (&JoinKey, &Expr)| JoinKey {
            streamed: key_of(key).clone(),
            held: held.clone(),
            ..key.clone()
        };
        holding_right(
            side.clone(),
            kind,
            skewed.clone(),
            equalities(&keys.iter().zip(&skewed_keys).map(against).collect::<Vec<_>>()),
        )
    };
    let even = by_skew(&large, JoinKind::Anti, |key| &key.streamed).join(
        JoinKind::Inner,
        small.clone(),
        join.conditions.clone(),
    );
    let uneven = holding_right(
        large,
        JoinKind::Inner,
        by_skew(&small, JoinKind::Semi, |key| &key.held),
        join.conditions.clone(),
    );
    let columns = even.output();
    Some(Rel::Union { inputs: vec![(even, columns.clone()), (uneven, columns.clone())], columns })
}
