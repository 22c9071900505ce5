//! A function bound to one call's arguments, ready to run.
//!
//! In each kind, `parameters` has one type for each argument. The caller casts the arguments to them, and hands
//! constants over as full columns like any other.

use skep_error::Result;
use skep_types::{Column, Field, HiveType};

/// From the arguments and the number of rows.
type Kernel<T> = Box<dyn FnMut(&[Column], usize) -> Result<T>>;

pub struct Scalar {
    pub parameters: Vec<HiveType>,
    pub returns: HiveType,
    /// Equal arguments may give different results, so the call is never folded, copied or moved.
    pub volatile: bool,
    pub kernel: Kernel<Column>,
}

impl Scalar {
    pub fn new(
        parameters: impl Into<Vec<HiveType>>,
        returns: HiveType,
        kernel: impl FnMut(&[Column], usize) -> Result<Column> + 'static,
    ) -> Self {
        Self { parameters: parameters.into(), returns, volatile: false, kernel: Box::new(kernel) }
    }
}

pub struct Aggregate {
    pub parameters: Vec<HiveType>,
    pub returns: HiveType,
    /// The type of the partial results that mappers send to reducers.
    pub state: HiveType,
    pub accumulator: Box<dyn Accumulator>,
}

/// The running values of one aggregate for groups `0..group_count`, a number that only grows until they are taken.
/// A group may get no rows at all. `groups` has the group of each row.
pub trait Accumulator {
    fn update(&mut self, groups: &[u32], group_count: usize, arguments: &[Column]) -> Result<()>;

    /// Adds partial results from [`take_states`](Self::take_states), which arrive in the order of their rows.
    fn merge(&mut self, groups: &[u32], group_count: usize, states: &Column) -> Result<()>;

    /// One partial result for each group. The accumulator is empty again afterwards.
    fn take_states(&mut self, group_count: usize) -> Result<Column>;

    /// One final result for each group. The accumulator is empty again afterwards.
    fn take_results(&mut self, group_count: usize) -> Result<Column>;
}

pub struct Table {
    pub parameters: Vec<HiveType>,
    pub returns: Vec<Field>,
    pub kernel: Kernel<Generated>,
    /// Makes some last rows, once the input has ended.
    pub close: Option<Box<dyn FnOnce() -> Result<Generated>>>,
}

impl Table {
    pub fn new(
        parameters: Vec<HiveType>,
        returns: Vec<Field>,
        kernel: impl FnMut(&[Column], usize) -> Result<Generated> + 'static,
    ) -> Self {
        Self { parameters, returns, kernel: Box::new(kernel), close: None }
    }
}

/// The rows that a table function made from one batch.
pub struct Generated {
    /// For each, the input row that it came from, in ascending order.
    pub sources: Vec<u32>,
    pub columns: Vec<Column>,
}
