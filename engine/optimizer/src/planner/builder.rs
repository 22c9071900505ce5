//! Grows the operator DAG one operator at a time, and keeps track of which job each is in.

use std::collections::BTreeSet;

use skep_plan::jobs::{Fetch, Job, JobKind, MapInput, Plan, Reduce, ReduceOrder, Source};
use skep_plan::operator::{
    Destination, HeldSide, Operator, OperatorId, OperatorKind, Partitioning, ReduceOutput, Schema, ScratchId,
};
use skep_plan::{ColumnId, Columns, Expr, ScanColumn, SortKey};
use skep_types::Direction;

pub struct Builder {
    pub columns: Columns,
    operators: Vec<Operator>,
    jobs: Vec<Job>,
    /// The job that writes each scratch.
    writers: Vec<usize>,
}

/// The open end of some operators.
#[derive(Clone)]
pub struct Stream {
    tail: Tail,
    place: Place,
    /// Lists of expressions whose equal values are all on one reducer, and in order there.
    pub clustered_by: Vec<Vec<Expr>>,
}

#[derive(Clone, Copy)]
enum Tail {
    Operator(OperatorId),
    /// The rows of this `ReduceOutput` as they enter the reducer.
    Shuffle(OperatorId),
}

#[derive(Clone)]
enum Place {
    /// In the mappers of a job that is not made yet.
    Open(Vec<MapInput>),
    /// In the mappers of a job that all the sinks of a multi-insert share.
    SharedMap(usize),
    Reduce(usize),
}

/// How rows get to reducers.
pub struct Exchange {
    /// `None` scatters the rows.
    pub keys: Option<Vec<Expr>>,
    pub murmur: bool,
    pub sort_by: Vec<SortKey>,
    pub reducers: Option<u32>,
    pub order: ReduceOrder,
    pub top: Option<u64>,
}

impl Exchange {
    pub fn by(keys: Option<Vec<Expr>>, sort_by: Vec<SortKey>, order: ReduceOrder) -> Self {
        let reducers = keys.as_ref().is_some_and(Vec::is_empty).then_some(1);
        Self { keys, murmur: false, sort_by, reducers, order, top: None }
    }

    pub fn single(sort_by: Vec<SortKey>) -> Self {
        Self::by(Some(Vec::new()), sort_by, ReduceOrder::Observed)
    }
}

type Sort = Vec<(ColumnId, Direction)>;

impl Builder {
    pub fn new(columns: Columns) -> Self {
        Self { columns, operators: Vec::new(), jobs: Vec::new(), writers: Vec::new() }
    }

    pub fn typed(&self, ids: &[ColumnId]) -> Schema {
        ids.iter().map(|&id| (id, self.columns.ty(id).clone())).collect()
    }

    pub fn schema(&self, stream: &Stream) -> &Schema {
        let (Tail::Operator(id) | Tail::Shuffle(id)) = stream.tail;
        &self.operators[id].output
    }

    pub fn output(&self, stream: &Stream) -> Vec<ColumnId> {
        self.schema(stream).iter().map(|(id, _)| *id).collect()
    }

    /// Whether all its rows pass through one task.
    pub fn is_one_task(&self, stream: &Stream) -> bool {
        match &stream.place {
            Place::Open(inputs) => matches!(inputs[..], [MapInput { source: Source::Values(_), .. }]),
            Place::SharedMap(_) => false,
            Place::Reduce(job) => self.jobs[*job].reduce.as_ref().is_some_and(|reduce| reduce.reducers == Some(1)),
        }
    }

    pub fn scan(&mut self, source: Source, columns: Vec<ScanColumn>, output: &[ColumnId]) -> Stream {
        let root = self.operator(OperatorKind::TableScan { columns }, output);
        Stream {
            tail: Tail::Operator(root),
            place: Place::Open(vec![MapInput { source, root, by_bucket: false }]),
            clustered_by: Vec::new(),
        }
    }

    pub fn add(&mut self, stream: Stream, kind: OperatorKind, output: &[ColumnId]) -> Stream {
        let id = self.operator(kind, output);
        self.link(&stream, id);
        Stream { tail: Tail::Operator(id), ..stream }
    }

    /// Adds an operator that emits the columns that it gets.
    pub fn pass(&mut self, stream: Stream, kind: OperatorKind) -> Stream {
        let output = self.output(&stream);
        self.add(stream, kind, &output)
    }

    pub fn select(&mut self, stream: Stream, columns: Vec<(ColumnId, Expr)>) -> Stream {
        let (ids, expressions): (Vec<ColumnId>, Vec<Expr>) = columns.into_iter().unzip();
        let input = self.output(&stream);
        if ids == input && expressions.iter().map(Expr::as_column).eq(input.into_iter().map(Some)) {
            return stream;
        }
        // An operator that copies rows need not copy the columns that stop here.
        if let Tail::Operator(tail) = stream.tail
            && let Operator {
                kind: OperatorKind::Filter { .. } | OperatorKind::Join(_) | OperatorKind::Generate { .. },
                output,
                ..
            } = &mut self.operators[tail]
        {
            let mut read = BTreeSet::new();
            expressions.iter().for_each(|expr| expr.add_columns_to(&mut read));
            output.retain(|(id, _)| read.contains(id));
        }
        self.add(stream, OperatorKind::Select { expressions }, &ids)
    }

    /// Just these columns, in this order.
    pub fn arrange(&mut self, stream: Stream, ids: &[ColumnId]) -> Stream {
        let columns = ids.iter().map(|&id| (id, self.columns.read(id))).collect();
        self.select(stream, columns)
    }

    pub fn union(&mut self, streams: Vec<Stream>, output: &[ColumnId]) -> Stream {
        let streams: Vec<Stream> = streams.into_iter().map(|stream| self.reopen(stream)).collect();
        let union = self.operator(OperatorKind::Union, output);
        streams.iter().for_each(|stream| self.link(stream, union));
        let inputs = streams.into_iter().flat_map(Stream::into_inputs).collect();
        Stream { tail: Tail::Operator(union), place: Place::Open(inputs), clustered_by: Vec::new() }
    }

    /// Brings together, in the same task, streams that went different ways from one.
    pub fn rejoin(&mut self, mut branches: Vec<Stream>, output: &[ColumnId]) -> Stream {
        if let [_, _, ..] = branches[..] {
            let union = self.operator(OperatorKind::Union, output);
            branches.iter().for_each(|branch| self.link(branch, union));
            branches[0].tail = Tail::Operator(union);
        }
        branches.swap_remove(0)
    }

    /// Lets several sinks continue from one stream.
    pub fn share(&mut self, stream: Stream) -> Stream {
        let mut stream = match stream.place {
            Place::Open(inputs) => Stream { place: Place::SharedMap(self.job(JobKind::MapReduce, inputs)), ..stream },
            _ => stream,
        };
        stream.clustered_by.clear();
        // Each sink would narrow a filter or a join to its own columns.
        if matches!(stream.tail, Tail::Operator(tail) if !matches!(self.operators[tail].kind, OperatorKind::TableScan { .. } | OperatorKind::Select { .. }))
        {
            let expressions = self.output(&stream).into_iter().map(|id| self.columns.read(id)).collect();
            stream = self.pass(stream, OperatorKind::Select { expressions });
        }
        stream
    }

    /// Ends the map phase of a job. Also gives the columns that hold the sort keys.
    pub fn shuffle(&mut self, stream: Stream, exchange: Exchange) -> (Stream, Sort) {
        let (stream, job) = match stream.place {
            Place::SharedMap(job) if self.jobs[job].reduce.is_none() => (stream, job),
            _ => (self.reopen(stream), self.job(JobKind::MapReduce, Vec::new())),
        };
        let (reducers, order) = (exchange.reducers, exchange.order);
        self.jobs[job].reduce = Some(Reduce { inputs: Vec::new(), roots: Vec::new(), reducers, order });
        let (_, id, sort) = self.feed(job, stream, exchange);
        (Stream { tail: Tail::Shuffle(id), place: Place::Reduce(job), clustered_by: Vec::new() }, sort)
    }

    /// Sends `held` to the reducers that `streamed` is in.
    pub fn shuffle_beside(&mut self, streamed: &Stream, held: Stream, exchange: Exchange) -> (HeldSide, Schema) {
        let Place::Reduce(job) = streamed.place else { unreachable!("a common join streams in a reducer") };
        let held = self.reopen(held);
        if let Some(reduce) = self.jobs[job].reduce.as_mut().filter(|_| exchange.order == ReduceOrder::Observed) {
            reduce.order = ReduceOrder::Observed;
        }
        let (tag, id, _) = self.feed(job, held, exchange);
        (HeldSide::Shuffled(tag), self.operators[id].output.clone())
    }

    /// Ends the stream in scratch. A job that is made for it is of this `kind`.
    pub fn write_scratch(
        &mut self,
        stream: Stream,
        destination: fn(ScratchId) -> Destination,
        kind: JobKind,
    ) -> ScratchId {
        let id = self.writers.len();
        let job = self.write(stream, destination(id), kind);
        self.writers.push(job);
        id
    }

    pub fn write(&mut self, stream: Stream, destination: Destination, kind: JobKind) -> usize {
        match self.pass(stream, OperatorKind::FileOutput(destination)).place {
            Place::Open(inputs) => self.job(kind, inputs),
            Place::SharedMap(job) | Place::Reduce(job) => job,
        }
    }

    /// The same rows at the start of a job of their own, through scratch if they are in another.
    pub fn reopen(&mut self, stream: Stream) -> Stream {
        if matches!(stream.place, Place::Open(_)) {
            return stream;
        }
        let output = self.output(&stream);
        let scratch = self.write_scratch(stream, Destination::Scratch, JobKind::MapReduce);
        self.scan(Source::Scratch(scratch), Vec::new(), &output)
    }

    /// Orders the jobs so that each follows those whose scratch it reads.
    pub fn finish(self, fetch: Option<Fetch>, overlaps_jobs: bool) -> Plan {
        let mut plan = Plan { columns: self.columns, operators: self.operators, jobs: self.jobs, fetch, overlaps_jobs };
        let needs: Vec<BTreeSet<usize>> = plan
            .jobs
            .iter()
            .map(|job| plan.scratch_read_by(job).into_iter().map(|id| self.writers[id]).collect())
            .collect();
        let mut positions: Vec<Option<usize>> = vec![None; needs.len()];
        let mut unplaced: Vec<(usize, Job)> = std::mem::take(&mut plan.jobs).into_iter().enumerate().collect();
        while !unplaced.is_empty() {
            let ready = unplaced.iter().position(|(job, _)| needs[*job].iter().all(|&need| positions[need].is_some()));
            let (index, job) = unplaced.remove(ready.expect("jobs do not depend on each other in a circle"));
            positions[index] = Some(plan.jobs.len());
            plan.jobs
                .push(Job { depends_on: needs[index].iter().filter_map(|&need| positions[need]).collect(), ..job });
        }
        plan
    }

    fn feed(&mut self, job: usize, stream: Stream, exchange: Exchange) -> (usize, OperatorId, Sort) {
        let mut columns: Vec<(ColumnId, Expr)> =
            self.output(&stream).into_iter().map(|id| (id, self.columns.read(id))).collect();
        let mut column_of = |key: Expr| match columns.iter().find(|(_, expr)| *expr == key) {
            Some((id, _)) => *id,
            None => {
                let id = self.columns.add("", key.ty.clone());
                columns.push((id, key));
                id
            }
        };
        let sort: Sort = exchange.sort_by.into_iter().map(|key| (column_of(key.expr), key.direction)).collect();
        let partitioning = exchange.keys.map_or(Partitioning::Random, |keys| Partitioning::Hash {
            columns: keys.into_iter().map(column_of).collect(),
            murmur: exchange.murmur,
        });
        let (output, expressions): (Vec<ColumnId>, _) = columns.into_iter().unzip();
        let reduce = self.jobs[job].reduce.as_mut().expect("the job has reducers");
        let (tag, id) = (reduce.inputs.len(), self.operators.len());
        reduce.inputs.push(id);
        let operator = ReduceOutput { tag, expressions, partitioning, sort: sort.clone(), top: exchange.top };
        let stream = self.add(stream, OperatorKind::ReduceOutput(operator), &output);
        self.jobs[job].inputs.extend(stream.into_inputs());
        (tag, id, sort)
    }

    fn operator(&mut self, kind: OperatorKind, output: &[ColumnId]) -> OperatorId {
        let output = self.typed(output);
        self.operators.push(Operator { id: self.operators.len(), kind, output, children: Vec::new() });
        self.operators.len() - 1
    }

    fn link(&mut self, stream: &Stream, child: OperatorId) {
        match (stream.tail, &stream.place) {
            (Tail::Shuffle(_), Place::Reduce(job)) => {
                self.jobs[*job].reduce.iter_mut().for_each(|reduce| reduce.roots.push(child))
            }
            (Tail::Operator(tail) | Tail::Shuffle(tail), _) => self.operators[tail].children.push(child),
        }
    }

    fn job(&mut self, kind: JobKind, inputs: Vec<MapInput>) -> usize {
        self.jobs.push(Job { kind, depends_on: Vec::new(), inputs, reduce: None });
        self.jobs.len() - 1
    }
}

impl Stream {
    pub fn split_by_bucket(&mut self, is_wanted: bool) {
        if let Place::Open(inputs) = &mut self.place {
            inputs.iter_mut().for_each(|input| input.by_bucket |= is_wanted);
        }
    }

    fn into_inputs(self) -> Vec<MapInput> {
        if let Place::Open(inputs) = self.place { inputs } else { Vec::new() }
    }
}
