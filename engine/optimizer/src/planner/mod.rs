//! Turns the relational tree into Hive's operators, cut into a job at each shuffle.

mod aggregate;
mod builder;
mod distinct;
mod join;
mod sink;

use skep_error::Result;
use skep_functions::Context;
use skep_plan::jobs::{JobKind, Plan, ReduceOrder, Source};
use skep_plan::logical::{Distribution, Query, Rel};
use skep_plan::operator::{Destination, OperatorKind, ScratchId};
use skep_plan::{ColumnId, Expr, SortKey, WindowCall};
use skep_settings::{Settings, keys};
use skep_types::Direction;

use crate::Environment;
use crate::size::Sizes;
use builder::{Builder, Exchange, Stream};

pub fn plan(query: Query, &Environment { settings, context, .. }: &Environment) -> Result<Plan> {
    let sizes = Sizes::new(&query);
    let is_large = |rel: &Rel| rel.contains(&|rel| matches!(rel, Rel::Scan(_)) && sizes.of(rel).is_large());
    let mut trees = query.stored.iter().chain(&query.source).chain(query.sinks.iter().map(|sink| &sink.input));
    let overlaps_jobs = settings.get(keys::PARALLEL_JOBS) || trees.any(is_large);
    let mut planner =
        Planner { builder: Builder::new(query.columns), settings, context, sizes, source: None, stored: Vec::new() };
    for rel in query.stored {
        let columns = rel.output();
        let stream = planner.stream(rel, Demand::ANY_ORDER)?;
        let stream = planner.builder.arrange(stream, &columns);
        planner.stored.push(planner.builder.write_scratch(stream, Destination::Scratch, JobKind::MapReduce));
    }
    if let Some(source) = query.source {
        let stream = planner.stream(source, Demand::IN_ORDER)?;
        planner.source = Some(planner.builder.share(stream));
    }
    let mut fetch = None;
    for (index, sink) in query.sinks.into_iter().enumerate() {
        fetch = planner.sink(index, sink)?;
    }
    Ok(planner.builder.finish(fetch, overlaps_jobs))
}

struct Planner<'a> {
    builder: Builder,
    settings: &'a Settings,
    context: &'a Context,
    /// The FROM clause of a multi-insert.
    source: Option<Stream>,
    stored: Vec<ScratchId>,
    sizes: Sizes,
}

/// What a node's consumer can tell about its rows.
#[derive(Clone, Copy)]
struct Demand {
    /// Their order, or the files that they land in.
    is_observed: bool,
    /// Only this many of the first ones.
    first: Option<u64>,
}

impl Demand {
    const IN_ORDER: Self = Self { is_observed: true, first: None };
    const ANY_ORDER: Self = Self { is_observed: false, first: None };

    fn all(self) -> Self {
        Self { first: None, ..self }
    }

    fn order_or(self, otherwise: ReduceOrder) -> ReduceOrder {
        if self.is_observed { ReduceOrder::Observed } else { otherwise }
    }
}

impl Planner<'_> {
    fn stream(&mut self, rel: Rel, demand: Demand) -> Result<Stream> {
        Ok(match rel {
            Rel::Scan(scan) => {
                let (ids, columns): (Vec<ColumnId>, _) = scan.columns.iter().copied().unzip();
                self.builder.scan(Source::Table(scan), columns, &ids)
            }
            Rel::Values { columns, rows } => self.builder.scan(Source::Values(rows), Vec::new(), &columns),
            Rel::Source { .. } => self.source.clone().expect("a multi-insert has a source"),
            Rel::Stored { index, columns } => {
                self.builder.scan(Source::Scratch(self.stored[index]), Vec::new(), &columns)
            }
            Rel::Filter { input, predicate } => {
                let stream = self.stream(*input, demand.all())?;
                self.builder.pass(stream, OperatorKind::Filter { predicate })
            }
            Rel::Project { input, columns } => {
                let stream = self.stream(*input, demand)?;
                self.builder.select(stream, columns)
            }
            Rel::Join(join) => self.join(*join, demand.all())?,
            Rel::Aggregate { input, keys, grouping, calls } => self.aggregate(*input, keys, grouping, calls, demand)?,
            Rel::Window { input, partition_by, order_by, calls } => {
                self.window(*input, partition_by, order_by, calls, demand)?
            }
            Rel::Generate { input, call, lateral } => {
                let stream = self.stream(*input, demand.all())?;
                let output = [self.builder.output(&stream), call.columns.clone()].concat();
                self.builder.add(stream, OperatorKind::Generate { call, lateral }, &output)
            }
            Rel::Script { input, call } => {
                let stream = self.stream(*input, Demand::IN_ORDER)?;
                let output: Vec<_> = call.columns.iter().map(|(id, _)| *id).collect();
                self.builder.add(stream, OperatorKind::Script(call), &output)
            }
            Rel::Shuffle { input, distribution, sort_by } => self.shuffle(*input, distribution, sort_by, demand)?,
            Rel::Limit { input, offset, count } => {
                let mut stream = self.first_rows(*input, offset.saturating_add(count))?;
                if !self.builder.is_one_task(&stream) {
                    stream = self
                        .builder
                        .pass(stream, OperatorKind::Limit { offset: 0, count: offset.saturating_add(count) });
                    stream = self.builder.shuffle(stream, Exchange::single(Vec::new())).0;
                }
                self.builder.pass(stream, OperatorKind::Limit { offset, count })
            }
            Rel::Union { inputs, columns } => {
                let mut streams = Vec::new();
                for (input, sources) in inputs {
                    let stream = self.stream(input, demand.all())?;
                    let renamed =
                        columns.iter().zip(sources).map(|(&id, source)| (id, self.builder.columns.read(source)));
                    streams.push(self.builder.select(stream, renamed.collect()));
                }
                self.builder.union(streams, &columns)
            }
        })
    }

    fn first_rows(&mut self, input: Rel, count: u64) -> Result<Stream> {
        self.stream(input, Demand { is_observed: true, first: Some(count) })
    }

    fn shuffle(
        &mut self,
        input: Rel,
        distribution: Distribution,
        sort_by: Vec<SortKey>,
        demand: Demand,
    ) -> Result<Stream> {
        // Under the job that merges a SORT BY's first rows, each reducer of the SORT BY needs only its own first.
        let repeats_sort = matches!(&input, Rel::Shuffle { sort_by: below, .. } if *below == sort_by);
        let below = if sort_by.is_empty() { demand.all() } else { Demand::ANY_ORDER };
        let stream = match demand.first.filter(|_| repeats_sort) {
            Some(count) => {
                let stream = self.first_rows(input, count)?;
                self.builder.pass(stream, OperatorKind::Limit { offset: 0, count })
            }
            None => self.stream(input, below)?,
        };
        let top = demand.first.filter(|_| !sort_by.is_empty());
        let exchange = match distribution {
            Distribution::Single => Exchange::single(sort_by),
            Distribution::Hash(keys) => Exchange::by(Some(keys), sort_by, ReduceOrder::Observed),
            Distribution::Any => Exchange::by(None, sort_by, ReduceOrder::Observed),
        };
        Ok(self.builder.shuffle(stream, Exchange { top, ..exchange }).0)
    }

    fn window(
        &mut self,
        input: Rel,
        partition_by: Vec<Expr>,
        order_by: Vec<SortKey>,
        calls: Vec<(ColumnId, WindowCall)>,
        demand: Demand,
    ) -> Result<Stream> {
        let stream = self.stream(input, Demand::ANY_ORDER)?;
        let partition_count = partition_by.len();
        let sort_by = [ascending(&partition_by), order_by].concat();
        let (stream, mut sort) = self
            .builder
            .shuffle(stream, Exchange::by(Some(partition_by), sort_by, demand.order_or(ReduceOrder::Needed)));
        let order_by = sort.split_off(partition_count);
        let (ids, calls): (Vec<ColumnId>, _) = calls.into_iter().unzip();
        let output = [self.builder.output(&stream), ids].concat();
        let partition_by = sort.into_iter().map(|(id, _)| id).collect();
        Ok(self.builder.add(stream, OperatorKind::Window { partition_by, order_by, calls }, &output))
    }
}

fn ascending(keys: &[Expr]) -> Vec<SortKey> {
    keys.iter().map(|key| SortKey { expr: key.clone(), direction: Direction::ASCENDING }).collect()
}
