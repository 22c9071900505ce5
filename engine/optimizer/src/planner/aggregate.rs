//! GROUP BY: partial aggregation in the mappers, a shuffle by key, and the final one in the reducers.

use skep_error::Result;
use skep_plan::jobs::ReduceOrder;
use skep_plan::logical::Rel;
use skep_plan::operator::{GroupBy, GroupMode, OperatorKind};
use skep_plan::{AggregateCall, ColumnId, Expr, GroupingSets};
use skep_settings::keys;

use super::builder::{Exchange, Stream};
use super::distinct::is_worth_spreading;
use super::{Demand, Planner, ascending};

/// An aggregation between two of its stages.
pub struct Stage {
    /// The grouping id is the last, once the sets have been expanded.
    keys: Vec<(ColumnId, Expr)>,
    /// Each with its result's column, and the column of its partial results once there are any.
    pub calls: Vec<(ColumnId, AggregateCall, Option<ColumnId>)>,
}

impl Stage {
    fn key_exprs(&self) -> Vec<Expr> {
        self.keys.iter().map(|(_, key)| key.clone()).collect()
    }

    /// The arguments of DISTINCT calls that have not been aggregated yet.
    fn distinct_arguments(&mut self) -> impl Iterator<Item = &mut Expr> {
        let pending = self.calls.iter_mut().filter(|(_, call, partial)| call.distinct && partial.is_none());
        pending.flat_map(|(_, call, _)| &mut call.arguments).filter(|argument| argument.as_literal().is_none())
    }
}

impl Planner<'_> {
    pub(super) fn aggregate(
        &mut self,
        input: Rel,
        keys: Vec<(ColumnId, Expr)>,
        grouping: Option<GroupingSets>,
        calls: Vec<(ColumnId, AggregateCall)>,
        demand: Demand,
    ) -> Result<Stream> {
        let sees_order = |name: &str| name.starts_with("collect_") || self.context.scripts.get(name).is_some();
        let keeps_order = calls.iter().any(|(_, call)| sees_order(&call.name));
        let starts_in_mappers = grouping.is_some() || self.settings.get(keys::MAP_AGGREGATION);
        let spreads_distinct = starts_in_mappers
            && grouping.is_none()
            && keys.is_empty()
            && !keeps_order
            && self.settings.get(keys::SPREAD_DISTINCT)
            && is_worth_spreading(&calls, self.sizes.of(&input));
        let mut stream = self.stream(input, if keeps_order { Demand::IN_ORDER } else { Demand::ANY_ORDER })?;
        let mut stage = Stage { keys, calls: calls.into_iter().map(|(id, call)| (id, call, None)).collect() };
        stream = if spreads_distinct {
            self.spread_distinct(stream, &mut stage)?
        } else if starts_in_mappers {
            self.in_mappers(stream, &mut stage, grouping)?
        } else {
            self.compute_inputs(stream, &mut stage)
        };

        let distinct: Vec<Expr> = stage.distinct_arguments().map(|argument| argument.clone()).collect();
        let mut sort_by = [stage.key_exprs(), distinct.clone()].concat();
        if self.settings.get(keys::GROUP_BY_SKEW) && !sort_by.is_empty() {
            // A first job spreads each key over all reducers. Equal DISTINCT values must still meet.
            let spread = (!distinct.is_empty()).then(|| sort_by.clone());
            stream = self.builder.shuffle(stream, Exchange::by(spread, ascending(&sort_by), ReduceOrder::Unobserved)).0;
            stream = self.partially(stream, &mut stage, GroupMode::Partials, Vec::new(), None)?;
            sort_by = stage.key_exprs();
        }
        let is_one_row = stage.keys.is_empty() && !keeps_order;
        let order = if is_one_row { Demand::ANY_ORDER } else { demand }.order_or(ReduceOrder::Unobserved);
        let exchange = Exchange::by(Some(stage.key_exprs()), ascending(&sort_by), order);
        let stream = self.builder.shuffle(stream, exchange).0;

        let output: Vec<ColumnId> =
            stage.keys.iter().map(|(id, _)| *id).chain(stage.calls.iter().map(|(id, ..)| *id)).collect();
        let keys = stage.key_exprs();
        let calls = stage.calls.into_iter().map(|(_, call, partial)| (call, partial)).collect();
        let group_by = GroupBy { keys, grouping: None, calls, mode: GroupMode::Final, total_set: None };
        Ok(self.builder.add(stream, OperatorKind::GroupBy(group_by), &output))
    }

    /// DISTINCT calls cannot be merged from parts, so their arguments become extra keys.
    fn in_mappers(&mut self, stream: Stream, stage: &mut Stage, grouping: Option<GroupingSets>) -> Result<Stream> {
        let mut extra_keys = Vec::new();
        stage.distinct_arguments().for_each(|argument| self.move_to_column(argument, &mut extra_keys));
        self.partially(stream, stage, GroupMode::Hash, extra_keys, grouping)
    }

    /// With `hive.map.aggr=false`, the mappers only compute the keys and arguments.
    fn compute_inputs(&mut self, stream: Stream, stage: &mut Stage) -> Stream {
        let mut columns = Vec::new();
        let arguments = stage.calls.iter_mut().flat_map(|(_, call, _)| &mut call.arguments);
        let inputs = stage
            .keys
            .iter_mut()
            .map(|(_, key)| key)
            .chain(arguments.filter(|argument| argument.as_literal().is_none()));
        inputs.for_each(|expr| self.move_to_column(expr, &mut columns));
        self.builder.select(stream, columns)
    }

    pub(super) fn move_to_column(&mut self, expr: &mut Expr, columns: &mut Vec<(ColumnId, Expr)>) {
        let id =
            columns.iter().find(|(_, known)| known == expr && !expr.is_volatile()).map(|(id, _)| *id).unwrap_or_else(
                || {
                    let id = self.builder.columns.add("", expr.ty.clone());
                    columns.push((id, expr.clone()));
                    id
                },
            );
        *expr = self.builder.columns.read(id);
    }

    /// Adds a GroupBy that emits partial results, and updates `stage` to read them.
    pub(super) fn partially(
        &mut self,
        stream: Stream,
        stage: &mut Stage,
        mode: GroupMode,
        extra_keys: Vec<(ColumnId, Expr)>,
        grouping: Option<GroupingSets>,
    ) -> Result<Stream> {
        let all_keys_out = u64::MAX.checked_shr(64 - stage.keys.len().min(64) as u32).unwrap_or(0);
        let total_set =
            grouping.as_ref().filter(|grouping| grouping.sets.contains(&all_keys_out)).map(|_| all_keys_out);
        // The extra keys come first, where no grouping set reaches.
        let (mut output, keys): (Vec<ColumnId>, Vec<Expr>) = extra_keys.into_iter().chain(stage.keys.clone()).unzip();
        output.extend(grouping.iter().map(|grouping| grouping.id));
        let ids = stage.keys.iter().map(|(id, _)| *id).chain(grouping.iter().map(|grouping| grouping.id));
        stage.keys = ids.map(|id| (id, self.builder.columns.read(id))).collect();

        let mut calls = Vec::new();
        for (_, call, partial) in
            stage.calls.iter_mut().filter(|(_, call, _)| !call.distinct || mode != GroupMode::Hash)
        {
            calls.push((call.clone(), *partial));
            let state = skep_evaluator::bind_aggregate(&call.name, &call.arguments, self.context)?.state;
            output.push(*partial.insert(self.builder.columns.add("", state)));
        }
        Ok(self.builder.add(stream, OperatorKind::GroupBy(GroupBy { keys, grouping, calls, mode, total_set }), &output))
    }
}
