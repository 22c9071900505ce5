//! The end of a query: rows for the user, or files.

use skep_error::Result;
use skep_plan::jobs::{Fetch, JobKind, ReduceOrder};
use skep_plan::logical::{Rel, Sink};
use skep_plan::operator::{Destination, OperatorKind};
use skep_plan::{Buckets, ColumnId, SortKey};
use skep_settings::keys;

use super::builder::{Exchange, Stream};
use super::{Demand, Planner};

impl Planner<'_> {
    pub(super) fn sink(&mut self, index: usize, sink: Sink) -> Result<Option<Fetch>> {
        let Some(layout) = sink.files else { return self.fetch(sink.input, &sink.columns).map(Some) };
        let mut stream = self.stream(sink.input, Demand::IN_ORDER)?;
        stream = self.builder.arrange(stream, &sink.columns);
        if let Some(buckets) = &layout.buckets {
            stream = self.bucketed(stream, buckets, &sink.columns);
        }
        self.builder.write(stream, Destination::Files { sink: index, layout: Box::new(layout) }, JobKind::MapReduce);
        Ok(None)
    }

    /// One reducer for each bucket.
    fn bucketed(&mut self, stream: Stream, buckets: &Buckets, columns: &[ColumnId]) -> Stream {
        let read = |at: usize| self.builder.columns.read(columns[at]);
        let keys: Vec<_> = buckets.columns.iter().map(|&at| read(at)).collect();
        let sort_by = buckets.sorted_by.iter().map(|&(at, direction)| SortKey { expr: read(at), direction }).collect();
        let exchange = Exchange::by(Some(keys), sort_by, ReduceOrder::Observed);
        self.builder.shuffle(stream, Exchange { murmur: buckets.murmur, reducers: Some(buckets.count), ..exchange }).0
    }

    /// The outermost LIMIT needs no job of its own: each task applies it, and so does the fetch.
    fn fetch(&mut self, mut input: Rel, columns: &[ColumnId]) -> Result<Fetch> {
        let kind = if self.needs_no_job(&input) { JobKind::Fetch } else { JobKind::MapReduce };
        let limit = take_limit(&mut input);
        let end = limit.map(|(offset, count)| offset.saturating_add(count));
        let mut stream = self.stream(input, Demand { is_observed: true, first: end })?;
        stream = self.builder.arrange(stream, columns);
        if let Some(count) = end {
            stream = self.builder.pass(stream, OperatorKind::Limit { offset: 0, count });
        }
        let scratch = self.builder.write_scratch(stream, Destination::Scratch, kind);
        Ok(Fetch { scratch, offset: limit.map_or(0, |(offset, _)| offset), limit: limit.map(|(_, count)| count) })
    }

    fn needs_no_job(&self, rel: &Rel) -> bool {
        let conversion = |word| self.settings.is(keys::FETCH_TASK_CONVERSION, word);
        let is_simple = match rel {
            Rel::Scan(_) | Rel::Values { .. } => !conversion("none"),
            Rel::Limit { input, .. } => !contains_limit(input),
            Rel::Project { columns, .. } => {
                conversion("more") || columns.iter().all(|(_, expr)| expr.as_column().is_some())
            }
            Rel::Filter { input, .. } | Rel::Generate { input, .. } => conversion("more") && !contains_limit(input),
            _ => false,
        };
        is_simple && rel.inputs().into_iter().all(|input| self.needs_no_job(input))
    }
}

/// Removes a limit that only projections stand above.
fn take_limit(rel: &mut Rel) -> Option<(u64, u64)> {
    match rel {
        Rel::Project { input, .. } => take_limit(input),
        &mut Rel::Limit { ref mut input, offset, count } => {
            *rel = input.take();
            Some((offset, count))
        }
        _ => None,
    }
}

fn contains_limit(rel: &Rel) -> bool {
    rel.contains(&|rel| matches!(rel, Rel::Limit { .. }))
}
