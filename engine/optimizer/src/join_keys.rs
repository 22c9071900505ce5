//! The equalities in a join's conditions, and which side of it to hold in memory.

use std::collections::BTreeSet;

use skep_plan::logical::{Join, JoinHint, JoinKind, Rel, Side};
use skep_plan::operator::{BucketJoin, JoinKey};
use skep_plan::{ColumnId, Columns, Expr, Op};
use skep_settings::{Settings, keys};
use skep_types::Comparison;

use crate::buckets::bucket_join;
use crate::size::Sizes;

pub fn output_set(rel: &Rel) -> BTreeSet<ColumnId> {
    rel.output().into_iter().collect()
}

/// `condition` as an equality between the columns of two sides, if it is one.
pub fn as_key(condition: &Expr, streamed: &BTreeSet<ColumnId>, held: &BTreeSet<ColumnId>) -> Option<JoinKey> {
    let (Op::Compare(comparison @ (Comparison::Equal | Comparison::NullSafeEqual)), [a, b]) =
        (&condition.op, &condition.arguments[..])
    else {
        return None;
    };
    let is_from = |expr: &Expr, side| expr.reads_only(side) && expr.contains(&|inner| inner.as_column().is_some());
    let [ours, theirs] =
        [[a, b], [b, a]].into_iter().find(|[first, second]| is_from(first, streamed) && is_from(second, held))?;
    let null_safe = *comparison == Comparison::NullSafeEqual;
    (!condition.is_volatile()).then(|| JoinKey { streamed: ours.clone(), held: theirs.clone(), null_safe })
}

/// The keys among `conditions`, and the AND of the others.
pub fn split_conditions(conditions: &[Expr], streamed: &Rel, held: &Rel) -> (Vec<JoinKey>, Option<Expr>) {
    let (ours, theirs) = (output_set(streamed), output_set(held));
    let (mut keys, mut rest) = (Vec::new(), Vec::new());
    for condition in conditions.iter().cloned().flat_map(Expr::into_conjuncts) {
        match as_key(&condition, &ours, &theirs) {
            Some(key) => keys.push(key),
            None => rest.push(condition),
        }
    }
    (keys, Expr::all(rest))
}

/// The inverse of [`as_key`].
pub fn equalities(keys: &[JoinKey]) -> Vec<Expr> {
    let equality = |key: &JoinKey| {
        let comparison = if key.null_safe { Comparison::NullSafeEqual } else { Comparison::Equal };
        Expr::test(Op::Compare(comparison), vec![key.streamed.clone(), key.held.clone()])
    };
    keys.iter().map(equality).collect()
}

#[derive(Clone, Copy)]
pub struct Strategy {
    /// Otherwise a common join, through reducers.
    pub is_map_join: bool,
    pub held: Side,
    pub by_bucket: Option<BucketJoin>,
}

/// The most that a map join may hold.
pub fn map_join_limit(settings: &Settings) -> Option<u64> {
    u64::try_from(settings.get(keys::SMALL_TABLE_FILE_SIZE)).ok().filter(|_| settings.get(keys::AUTO_CONVERT_JOIN))
}

pub fn strategy(join: &Join, sizes: &Sizes, columns: &Columns, settings: &Settings) -> Strategy {
    let is_large = sizes.of(&join.left).is_large() || sizes.of(&join.right).is_large();
    let bytes = |side| {
        if is_large { sizes.memory_bytes(join.side(side), columns) } else { sizes.of(join.side(side)).file_bytes }
    };
    let hinted = match join.hint {
        Some(JoinHint::MapJoin(side)) if !settings.get(keys::IGNORE_MAP_JOIN_HINT) => Some(side),
        Some(JoinHint::Hold(side)) => Some(side),
        _ => None,
    };
    let held = match join.kind {
        JoinKind::Inner => {
            let cost = |side| if is_large { sizes.holding_cost(join.side(side), columns) } else { bytes(side) };
            hinted.unwrap_or(if cost(Side::Left) <= cost(Side::Right) { Side::Left } else { Side::Right })
        }
        JoinKind::Right => Side::Left,
        _ => Side::Right,
    };
    let held_bytes = bytes(held).min(sizes.of(join.side(held)).file_bytes);
    let fits = |parts: u32| map_join_limit(settings).is_some_and(|limit| held_bytes / u64::from(parts) <= limit);
    if let Some((by_bucket, buckets)) =
        bucket_join(join, held, columns, settings).filter(|_| join.kind != JoinKind::Full)
        && (fits(buckets) || hinted == Some(held) || by_bucket.merges)
    {
        return Strategy { is_map_join: true, held, by_bucket: Some(by_bucket) };
    }
    let (is_map_join, held) = match (join.kind, join.hint) {
        (JoinKind::Full, _) => (false, held),
        _ if fits(1) || hinted == Some(held) => (true, held),
        (JoinKind::Inner, Some(JoinHint::Stream(side))) => (false, side.other()),
        // Streaming the left side gives Hive's row order.
        (JoinKind::Inner, _) if !is_large => (false, Side::Right),
        _ => (false, held),
    };
    Strategy { is_map_join, held, by_bucket: None }
}
