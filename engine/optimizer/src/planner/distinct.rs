//! `count(DISTINCT ..)` of a whole large table. Hive sends it all to one reducer; here a first job spreads the values.

use skep_error::Result;
use skep_plan::jobs::ReduceOrder;
use skep_plan::operator::{GroupBy, GroupMode, OperatorKind};
use skep_plan::{AggregateCall, ColumnId, Expr};
use skep_types::Value;

use super::aggregate::Stage;
use super::builder::{Exchange, Stream};
use super::{Planner, ascending};
use crate::size::Size;

/// Each call adds a column to the rows of all the others.
const MOST_DISTINCT_CALLS: usize = 8;

/// Below this, one set of values costs a reducer little, and the plan stays the one job that courses describe.
const MOST_ROWS_FOR_ONE_REDUCER: f64 = 2e6;

/// Whether there are a few DISTINCT calls, each takes a row of NULLs for no row, and one reducer would be slow.
pub fn is_worth_spreading(calls: &[(ColumnId, AggregateCall)], input: Size) -> bool {
    let distinct: Vec<&AggregateCall> = calls.iter().map(|(_, call)| call).filter(|call| call.distinct).collect();
    let skips_nulls = |call: &AggregateCall| ["count", "sum", "avg", "min", "max"].contains(&call.name.as_str());
    (1..=MOST_DISTINCT_CALLS).contains(&distinct.len())
        && distinct.iter().all(|call| skips_nulls(call) && !call.arguments.is_empty())
        && input.is_large()
        && (input.rows > MOST_ROWS_FOR_ONE_REDUCER || distinct.iter().any(|it| it.arguments != distinct[0].arguments))
}

impl Planner<'_> {
    /// Each list of DISTINCT arguments is grouped in a branch of its own, and the other calls in one more. A row has NULLs
    /// for the columns of the other branches, so equal values meet in one reducer. Leaves `stage` with partial results.
    pub(super) fn spread_distinct(&mut self, stream: Stream, stage: &mut Stage) -> Result<Stream> {
        let mut lists: Vec<(Vec<Expr>, Vec<_>)> = Vec::new();
        for (_, call, _) in stage.calls.iter_mut().filter(|(_, call, _)| call.distinct) {
            let at = lists.iter().position(|(arguments, _)| *arguments == call.arguments).unwrap_or(lists.len());
            lists.extend((at == lists.len()).then(|| (call.arguments.clone(), Vec::new())));
            call.arguments.iter_mut().for_each(|argument| self.move_to_column(argument, &mut lists[at].1));
        }
        let (mut branches, mut spread) = (Vec::new(), Vec::new());
        for (_, columns) in lists {
            let (ids, keys): (Vec<ColumnId>, _) = columns.into_iter().unzip();
            let group_by = GroupBy { keys, grouping: None, calls: Vec::new(), mode: GroupMode::Hash, total_set: None };
            branches.push(self.builder.add(stream.clone(), OperatorKind::GroupBy(group_by), &ids));
            spread.extend(ids.into_iter().map(|id| self.builder.columns.read(id)));
        }
        if stage.calls.iter().any(|(_, call, _)| !call.distinct) {
            branches.push(self.partially(stream, stage, GroupMode::Hash, Vec::new(), None)?);
        }

        let output: Vec<ColumnId> = branches.iter().flat_map(|branch| self.builder.output(branch)).collect();
        let branches = branches.into_iter().map(|branch| self.padded(branch, &output)).collect();
        let stream = self.builder.rejoin(branches, &output);
        let exchange = Exchange::by(Some(spread.clone()), ascending(&spread), ReduceOrder::Unobserved);
        let stream = self.builder.shuffle(stream, exchange).0;
        self.partially(stream, stage, GroupMode::Partials, Vec::new(), None)
    }

    fn padded(&mut self, branch: Stream, output: &[ColumnId]) -> Stream {
        let (own, columns) = (self.builder.output(&branch), &self.builder.columns);
        let value =
            |id| if own.contains(&id) { columns.read(id) } else { Expr::literal(Value::Null, columns.ty(id).clone()) };
        self.builder.select(branch, output.iter().map(|&id| (id, value(id))).collect())
    }
}
