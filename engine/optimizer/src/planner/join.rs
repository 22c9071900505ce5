//! Joins: a map join if one side is small, and a common join through reducers otherwise.

use skep_error::{Error, Result, text};
use skep_plan::jobs::{JobKind, ReduceOrder};
use skep_plan::logical::{self, JoinHint, JoinKind, Rel, Side};
use skep_plan::operator::{Destination, HeldSide, Join, JoinKey, OperatorKind};
use skep_plan::{Expr, Op};
use skep_settings::keys;
use skep_types::Comparison;

use super::builder::Exchange;
use super::{Demand, Planner, Stream, ascending};
use crate::rules::{as_join_key, output_set};
use crate::size::estimate_bytes;

enum Strategy {
    MapJoin,
    Common,
}

impl Planner<'_> {
    pub(super) fn join(&mut self, join: logical::Join, demand: Demand) -> Result<Stream> {
        let (strategy, held_side) = self.choose(&join);
        let logical::Join { left, right, kind, conditions, .. } = join;
        let (streamed, held) = if held_side == Side::Right { (left, right) } else { (right, left) };
        let kind = if kind == JoinKind::Right { JoinKind::Left } else { kind };
        let (keys, residual) = split_conditions(conditions, &streamed, &held);
        if keys.is_empty() && kind.emits_right() && self.settings.strict(keys::STRICT_CARTESIAN_PRODUCT) {
            return Err(cartesian_product());
        }

        let is_map_join = matches!(strategy, Strategy::MapJoin);
        let reads_source = reads_source(&streamed);
        let mut stream = self.stream(streamed, if is_map_join { demand } else { Demand::ANY_ORDER })?;
        if reads_source {
            // Out of the job that all sinks share, which the held side may have to wait for.
            stream = self.builder.reopen(stream);
        }
        let held = self.stream(held, Demand::ANY_ORDER)?;
        let (held, held_schema) = if is_map_join {
            let schema = self.builder.schema(&held).clone();
            (HeldSide::Broadcast(self.builder.write_scratch(held, Destination::HashTable, JobKind::Local)), schema)
        } else {
            let (ours, theirs): (Vec<Expr>, Vec<Expr>) =
                keys.iter().map(|key| (key.streamed.clone(), key.held.clone())).unzip();
            let exchange = |keys: &Vec<Expr>| {
                Exchange::by(Some(keys.clone()), ascending(keys), demand.order_or(ReduceOrder::Unobserved))
            };
            // Joins on the same key share one job.
            if !stream.clustered_by.contains(&ours) {
                stream = self.builder.shuffle(stream, exchange(&ours)).0;
            }
            let held = self.builder.shuffle_beside(&stream, held, exchange(&theirs));
            match kind {
                JoinKind::Full => stream.clustered_by.clear(),
                JoinKind::Inner => stream.clustered_by.extend([ours, theirs]),
                _ => stream.clustered_by.push(ours),
            }
            held
        };

        let mut output = self.builder.output(&stream);
        match kind {
            JoinKind::Mark(mark) => output.push(mark),
            _ => output.extend(held_schema.iter().map(|(id, _)| *id).filter(|_| kind.emits_right())),
        }
        Ok(self.builder.add(stream, OperatorKind::Join(Join { kind, held, held_schema, keys, residual }), &output))
    }

    /// Also gives the side to hold in memory.
    fn choose(&self, join: &logical::Join) -> (Strategy, Side) {
        let (left, right) = (estimate_bytes(&join.left), estimate_bytes(&join.right));
        let smaller = if left <= right { Side::Left } else { Side::Right };
        let hinted = match join.hint {
            Some(JoinHint::MapJoin(side)) if !self.settings.get(keys::IGNORE_MAP_JOIN_HINT) => Some(side),
            _ => None,
        };
        let held = match join.kind {
            JoinKind::Inner => hinted.unwrap_or(smaller),
            JoinKind::Right => Side::Left,
            _ => Side::Right,
        };
        let limit = self.settings.get(keys::SMALL_TABLE_FILE_SIZE).max(0) as u64;
        let is_small =
            self.settings.get(keys::AUTO_CONVERT_JOIN) && (if held == Side::Left { left } else { right }) <= limit;
        match (join.kind, join.hint) {
            (JoinKind::Full, _) => (Strategy::Common, held),
            _ if is_small || hinted == Some(held) => (Strategy::MapJoin, held),
            (JoinKind::Inner, Some(JoinHint::Stream(side))) => (Strategy::Common, side.other()),
            // Streaming the left side gives Hive's row order, and costs nothing while the right one is small.
            (JoinKind::Inner, _) if right <= limit => (Strategy::Common, Side::Right),
            _ => (Strategy::Common, held),
        }
    }
}

fn split_conditions(conditions: Vec<Expr>, streamed: &Rel, held: &Rel) -> (Vec<JoinKey>, Option<Expr>) {
    let (ours, theirs) = (output_set(streamed), output_set(held));
    let (mut keys, mut rest) = (Vec::new(), Vec::new());
    for condition in conditions.into_iter().flat_map(Expr::into_conjuncts) {
        match as_join_key(&condition, &ours, &theirs).filter(|_| !condition.is_volatile()) {
            Some([streamed, held]) => {
                let null_safe = condition.op == Op::Compare(Comparison::NullSafeEqual);
                keys.push(JoinKey { streamed: streamed.clone(), held: held.clone(), null_safe });
            }
            None => rest.push(condition),
        }
    }
    (keys, Expr::all(rest))
}

fn reads_source(rel: &Rel) -> bool {
    matches!(rel, Rel::Source { .. }) || rel.inputs().into_iter().any(reads_source)
}

fn cartesian_product() -> Error {
    Error::semantic(
        "Cartesian products are disabled for safety reasons. If you know what you are doing, please set \
         hive.strict.checks.cartesian.product to false and make sure that hive.mapred.mode is not set to 'strict' to \
         proceed. Note that you may get errors or incorrect results if you make a mistake while using some of the \
         unsafe features.",
    )
    .with_hint(text!("Give each join an equality between its two sides.", "请为每个 JOIN 加上两侧之间的等值条件。"))
}
