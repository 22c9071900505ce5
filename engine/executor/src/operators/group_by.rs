//! Hash aggregation, for each of Hive's modes. Groups come out in the order that they first came in.

use std::ops::Range;

use skep_error::Result;
use skep_evaluator::{Evaluator, bind_aggregate, cast_arguments};
use skep_functions::{Accumulator, Aggregate};
use skep_plan::operator::{self as plan, GroupMode};
use skep_plan::{Expr, Op};
use skep_types::{Batch, Column, HiveType, KeyTable, Layout, set_rows};

use super::{Operator, Setup};
use crate::outbox::Outbox;

/// A mapper emits what it has and starts again when that takes this much memory.
const FLUSH_BYTES: usize = 64 << 20;
/// If this many rows made nearly as many groups, a mapper stops looking for equal keys and leaves that to the reducers.
const TRIAL_ROWS: usize = 1 << 14;
/// What a call is taken to keep for a group, if it does not keep the values themselves.
const STATE_BYTES: usize = 32;

pub struct GroupBy {
    /// The keys, then each call's inputs.
    inputs: Evaluator,
    /// With the grouping id, if there are sets.
    key_types: Vec<HiveType>,
    sets: Option<Vec<u64>>,
    total_set: Option<u64>,
    mode: GroupMode,
    table: KeyTable,
    /// The keys of the groups, in the order of their ids.
    keys: Vec<Batch>,
    calls: Vec<Call>,
    rows_seen: usize,
    /// Each row is now a group of its own.
    has_given_up: bool,
    /// Of `keys`, and of the values that calls such as `collect_list` keep.
    kept_bytes: usize,
}

struct Call {
    accumulator: Box<dyn Accumulator>,
    inputs: Range<usize>,
    merges: bool,
    keeps_values: bool,
    /// Its rows come mixed with those for other calls, in which its inputs are NULL.
    skips_nulls: bool,
    distinct: Option<Distinct>,
}

impl GroupBy {
    pub fn new(plan: &plan::GroupBy, setup: &Setup) -> Result<Self> {
        let mut inputs = plan.keys.clone();
        let mut calls = Vec::new();
        for (call, partial) in &plan.calls {
            let Aggregate { parameters, state, accumulator, .. } =
                bind_aggregate(&call.name, &call.arguments, setup.context)?;
            let (start, keeps_values) = (inputs.len(), has_list(&state));
            match partial {
                Some(id) => inputs.push(Expr::new(Op::Column(*id), state, Vec::new())),
                None => inputs.extend(cast_arguments(&call.arguments, &parameters, setup.context)?),
            }
            let distinct =
                (call.distinct && partial.is_none()).then(|| Distinct::new(&parameters, !plan.keys.is_empty()));
            calls.push(Call {
                accumulator,
                inputs: start..inputs.len(),
                merges: partial.is_some(),
                keeps_values,
                skips_nulls: plan.mode == GroupMode::Partials && setup.context.scripts.get(&call.name).is_none(),
                distinct,
            });
        }
        let key_types: Vec<HiveType> =
            setup.output[..setup.output.len() - calls.len()].iter().map(|(_, ty)| ty.clone()).collect();
        Ok(Self {
            inputs: setup.evaluator(&inputs)?,
            table: KeyTable::new(&key_types),
            key_types,
            sets: plan.grouping.as_ref().map(|grouping| grouping.sets.clone()),
            total_set: plan.total_set,
            mode: plan.mode,
            keys: Vec::new(),
            calls,
            rows_seen: 0,
            has_given_up: false,
            kept_bytes: 0,
        })
    }

    fn group_count(&self) -> usize {
        match &self.keys[..] {
            [keys] if self.has_given_up => keys.rows,
            _ if self.key_types.is_empty() => 1,
            _ => self.table.len(),
        }
    }

    fn number(&mut self, keys: Batch) -> Vec<u32> {
        if keys.columns.is_empty() {
            return vec![0; keys.rows];
        }
        if self.has_given_up {
            let groups = (0..keys.rows as u32).collect();
            self.keys.push(keys);
            return groups;
        }
        let (groups, new_rows) = self.table.insert(&keys.columns, keys.rows);
        if !new_rows.is_empty() {
            // Copied, or a few keys would pin the whole block that they were read from.
            let new = Batch::concat(&[keys.gather(&new_rows)]);
            self.kept_bytes += new.byte_size();
            self.keys.push(new);
        }
        groups
    }

    fn add(&mut self, keys: Batch, inputs: &[Column]) -> Result<()> {
        let groups = self.number(keys);
        let count = self.group_count();
        for Call { accumulator, inputs: range, merges, keeps_values, skips_nulls, distinct } in &mut self.calls {
            let (mut groups, mut inputs) = (&groups[..], &inputs[range.clone()]);
            let own: (Vec<u32>, Vec<Column>);
            if *skips_nulls && let Some(nulls) = Column::any_null(inputs) {
                own = pick(groups, inputs, &set_rows(nulls.inner()));
                (groups, inputs) = (&own.0, &own.1);
            }
            self.kept_bytes += inputs.iter().filter(|_| *keeps_values).map(Column::byte_size).sum::<usize>();
            match distinct {
                Some(distinct) => distinct.update(accumulator.as_mut(), groups, count, inputs)?,
                None if *merges => accumulator.merge(groups, count, &inputs[0])?,
                None => accumulator.update(groups, count, inputs)?,
            }
        }
        Ok(())
    }

    /// The keys as one grouping set sees them, followed by its id.
    fn keys_in_set(&self, set: u64, keys: &[Column], rows: usize) -> Batch {
        let key = |(at, key): (usize, &Column)| {
            let is_left_out = set.checked_shr((keys.len() - 1 - at) as u32).is_some_and(|bits| bits & 1 == 1);
            if is_left_out { Column::all_null(&self.key_types[at], rows) } else { key.clone() }
        };
        Batch::new(keys.iter().enumerate().map(key).chain([vec![set as i64; rows].into()]).collect(), rows)
    }

    fn take_groups(&mut self) -> Result<Option<Batch>> {
        let count = self.group_count();
        if count == 0 {
            return Ok(None);
        }
        (self.table, self.kept_bytes, self.rows_seen) = (KeyTable::new(&self.key_types), 0, 0);
        let mut keys = std::mem::take(&mut self.keys);
        let keys = if keys.len() > 1 { Some(Batch::concat(&keys)) } else { keys.pop() };
        let mut columns = keys.map_or(Vec::new(), |keys| keys.columns);
        for Call { accumulator, .. } in &mut self.calls {
            let is_final = self.mode == GroupMode::Final;
            columns.push(if is_final { accumulator.take_results(count)? } else { accumulator.take_states(count)? });
        }
        Ok(Some(Batch::new(columns, count)))
    }
}

impl Operator for GroupBy {
    fn push(&mut self, batch: Batch, _: &mut Outbox) -> Result<Option<Batch>> {
        let inputs = self.inputs.evaluate(&batch)?;
        match self.sets.clone() {
            None => self.add(Batch::new(inputs[..self.key_types.len()].to_vec(), batch.rows), &inputs)?,
            Some(sets) => {
                for set in sets {
                    self.add(self.keys_in_set(set, &inputs[..self.key_types.len() - 1], batch.rows), &inputs)?;
                }
            }
        }
        if self.mode != GroupMode::Hash {
            return Ok(None);
        }
        let is_on_trial = self.sets.is_none() && self.rows_seen < TRIAL_ROWS;
        self.rows_seen += batch.rows;
        let gives_up = is_on_trial && self.rows_seen >= TRIAL_ROWS && self.table.len() > self.rows_seen / 10 * 9;
        if !(gives_up || self.has_given_up || self.held_bytes() > FLUSH_BYTES) {
            return Ok(None);
        }
        let groups = self.take_groups();
        self.has_given_up |= gives_up;
        groups
    }

    fn held_bytes(&self) -> usize {
        let distinct =
            self.calls.iter().filter_map(|call| call.distinct.as_ref()).map(|distinct| distinct.seen.byte_size());
        let states = self.table.len() * self.calls.len() * STATE_BYTES;
        (self.kept_bytes + states).saturating_mul(2).saturating_add(self.table.byte_size() + distinct.sum::<usize>())
    }

    fn finish(&mut self, _: &mut Outbox) -> Result<Option<Batch>> {
        if let Some(set) = self.total_set {
            let nulls = Batch::all_null(&self.key_types[..self.key_types.len() - 1], 1);
            self.number(self.keys_in_set(set, &nulls.columns, 1));
        }
        self.take_groups()
    }
}

fn has_list(ty: &HiveType) -> bool {
    ty.layout() == Layout::List || ty.child_types().iter().any(has_list)
}

fn pick(groups: &[u32], inputs: &[Column], rows: &[u32]) -> (Vec<u32>, Vec<Column>) {
    (rows.iter().map(|&row| groups[row as usize]).collect(), inputs.iter().map(|column| column.gather(rows)).collect())
}

/// Lets each group's accumulator see each value once.
pub struct Distinct {
    seen: KeyTable,
    has_groups: bool,
}

impl Distinct {
    pub fn new(parameters: &[HiveType], has_groups: bool) -> Self {
        Self { seen: KeyTable::new(has_groups.then_some(&HiveType::Int).into_iter().chain(parameters)), has_groups }
    }

    pub fn update(
        &mut self,
        accumulator: &mut dyn Accumulator,
        groups: &[u32],
        count: usize,
        arguments: &[Column],
    ) -> Result<()> {
        let group_column = || Column::from(groups.iter().map(|&group| i64::from(group)).collect::<Vec<_>>());
        let key = [self.has_groups.then(group_column).as_slice(), arguments].concat();
        let (groups, arguments) = pick(groups, arguments, &self.seen.insert(&key, groups.len()).1);
        accumulator.update(&groups, count, &arguments)
    }
}
