//! What is said about a function, once.

use skep_error::Result;

use crate::{Aggregate, Call, Scalar, Table};

pub struct Function {
    /// Lower case. The first is the main one and the rest are synonyms.
    pub names: &'static [&'static str],
    /// Such as `lpad(text, length, pad)`.
    pub usage: &'static str,
    /// One line in English and one in Chinese.
    pub help: [&'static str; 2],
    /// A select list, and the lines that Hive prints for it.
    pub examples: &'static [(&'static str, &'static str)],
    pub binder: Binder,
}

#[derive(Clone, Copy)]
pub enum Binder {
    Scalar(fn(&Call) -> Result<Scalar>),
    Aggregate(fn(&Call) -> Result<Aggregate>),
    Table(fn(&Call) -> Result<Table>),
    /// Has its own node in the plan, as comparisons, conditionals and ranking functions do.
    Syntax,
}
