//! The accumulator for aggregates that keep one ordinary value for each group.

use skep_error::Result;
use skep_types::{Column, HiveType, Value};

use super::take_all;
use crate::{Accumulator, Aggregate};

/// What an aggregate knows about one group.
pub trait Summary: Clone + Default + 'static {
    /// Whether rows with a NULL argument are added too.
    const TAKES_NULLS: bool = false;

    fn add(&mut self, arguments: &[Column], row: usize) -> Result<()>;

    /// Adds what [`state`](Self::state) gave for later rows.
    fn merge(&mut self, state: &Value);

    fn state(&self) -> Value;

    fn state_type() -> HiveType;
}

pub fn aggregate<S: Summary>(
    parameters: Vec<HiveType>,
    returns: HiveType,
    result: impl Fn(S) -> Option<Value> + 'static,
) -> Aggregate {
    let accumulator = Box::new(PerGroup { summaries: Vec::new(), returns: returns.clone(), result: Box::new(result) });
    Aggregate { parameters, returns, state: S::state_type(), accumulator }
}

pub fn list_of_doubles(values: impl IntoIterator<Item = f64>) -> Value {
    Value::List(values.into_iter().map(Value::Double).collect())
}

pub fn doubles_of(list: &Value) -> Vec<f64> {
    list.children().iter().filter_map(Value::as_double).collect()
}

struct PerGroup<S> {
    summaries: Vec<S>,
    returns: HiveType,
    result: Box<dyn Fn(S) -> Option<Value>>,
}

impl<S: Summary> Accumulator for PerGroup<S> {
    fn update(&mut self, groups: &[u32], group_count: usize, arguments: &[Column]) -> Result<()> {
        self.summaries.resize(group_count, S::default());
        let nulls = Column::any_null(arguments).filter(|_| !S::TAKES_NULLS);
        (0..groups.len())
            .filter(|&row| nulls.as_ref().is_none_or(|nulls| nulls.is_valid(row)))
            .try_for_each(|row| self.summaries[groups[row] as usize].add(arguments, row))
    }

    fn merge(&mut self, groups: &[u32], group_count: usize, states: &Column) -> Result<()> {
        self.summaries.resize(group_count, S::default());
        for row in (0..groups.len()).filter(|&row| !states.is_null(row)) {
            self.summaries[groups[row] as usize].merge(&states.value(row));
        }
        Ok(())
    }

    fn take_states(&mut self, group_count: usize) -> Result<Column> {
        let states: Vec<Value> = take_all(&mut self.summaries, group_count).iter().map(S::state).collect();
        Ok(Column::from_values(&S::state_type(), &states))
    }

    fn take_results(&mut self, group_count: usize) -> Result<Column> {
        let results = take_all(&mut self.summaries, group_count).into_iter().map(&self.result);
        Ok(Column::from_values(&self.returns, &results.map(|result| result.unwrap_or(Value::Null)).collect::<Vec<_>>()))
    }
}
