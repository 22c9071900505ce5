//! What a JDBC client sees of the engine. `skep hiveserver2` and the shell's `beeline` both show it.

pub mod catalog;
mod failure;
mod statement;
mod types;

pub use failure::{Failure, GENERIC_ERROR, Phase};
pub use statement::{Nature, is_logged, log_line};
