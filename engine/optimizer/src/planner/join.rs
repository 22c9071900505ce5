//! Joins: a map join if one side is small, and a common join through reducers otherwise.

use skep_error::{Error, Result, text};
use skep_plan::Expr;
use skep_plan::jobs::{JobKind, ReduceOrder};
use skep_plan::logical::{self, JoinKind, Rel, Side};
use skep_plan::operator::{Destination, HeldSide, Join, OperatorKind};
use skep_settings::keys;

use super::builder::Exchange;
use super::{Demand, Planner, Stream, ascending};
use crate::join_keys::{Strategy, split_conditions, strategy};

impl Planner<'_> {
    pub(super) fn join(&mut self, join: logical::Join, demand: Demand) -> Result<Stream> {
        let Strategy { is_map_join, held: held_side, by_bucket } =
            strategy(&join, &self.sizes, &self.builder.columns, self.settings);
        let logical::Join { left, right, kind, conditions, .. } = join;
        let (streamed, held) = if held_side == Side::Right { (left, right) } else { (right, left) };
        let kind = if kind == JoinKind::Right { JoinKind::Left } else { kind };
        let (keys, residual) = split_conditions(&conditions, &streamed, &held);
        if keys.is_empty() && kind.emits_right() && self.settings.strict(keys::STRICT_CARTESIAN_PRODUCT) {
            return Err(cartesian_product());
        }

        let reads_source = streamed.contains(&|rel| matches!(rel, Rel::Source { .. }));
        let mut stream = self.stream(streamed, if is_map_join { demand } else { Demand::ANY_ORDER })?;
        stream.split_by_bucket(by_bucket.is_some());
        if reads_source {
            // Out of the job that all sinks share, which the held side may have to wait for.
            stream = self.builder.reopen(stream);
        }
        let stored = if let Rel::Stored { index, .. } = held { Some(self.stored[index]) } else { None };
        let (held, held_schema) = if is_map_join && let Some(scratch) = stored {
            (HeldSide::Broadcast(scratch), self.builder.typed(&held.output()))
        } else if is_map_join {
            let mut held = self.stream(held, Demand::ANY_ORDER)?;
            held.split_by_bucket(by_bucket.is_some());
            let schema = self.builder.schema(&held).clone();
            (HeldSide::Broadcast(self.builder.write_scratch(held, Destination::HashTable, JobKind::Local)), schema)
        } else {
            let held = self.stream(held, Demand::ANY_ORDER)?;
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
        Ok(self.builder.add(
            stream,
            OperatorKind::Join(Join { kind, held, held_schema, keys, residual, by_bucket }),
            &output,
        ))
    }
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
