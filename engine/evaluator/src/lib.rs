//! Computes the plan's expressions: over batches for the executor, and over constants for the compiler and optimizer.

mod binding;
mod conditional;
mod evaluator;
mod fold;
mod remembered;

pub use binding::{bind_aggregate, bind_table, cast_arguments};
pub use evaluator::Evaluator;
pub use fold::fold;
