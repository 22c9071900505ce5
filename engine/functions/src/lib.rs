//! Hive's built-in functions. Each is declared once, and that declaration feeds the compiler, the executor, SHOW and
//! DESCRIBE FUNCTION, completion and the manual.
//!
//! Binding is a pure function of the name, the arguments' types and constants, and the [`Context`]. The compiler binds
//! to learn a call's type, and each task binds again to get its kernel.

mod aggregates;
mod assertions;
mod binary;
mod bound;
mod call;
mod check;
mod collections;
mod conversions;
mod dates;
mod declaration;
mod extremes;
mod help;
mod json;
mod maths;
mod operators;
mod refused;
mod registry;
mod rows;
pub mod scripts;
mod session;
mod strings;
mod syntax;
mod tables;
mod url;
mod xml;

pub use aggregates::Averaging;
pub use bound::{Accumulator, Aggregate, Generated, Scalar, Table};
pub use call::{Argument, Call, Context};
pub use declaration::{Binder, Function};
pub use help::describe;
pub use registry::{FAMILIES, Family, all, find};
pub use rows::{check_size, with_results_up_to};
