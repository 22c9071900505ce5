//! Statements about partitions.

mod add;
mod drop;
mod moves;
mod repair;
mod spec;

pub use add::{add, check_values};
pub use drop::drop;
pub use moves::{exchange, rename, touch};
pub use repair::{Repairs, check, unknown_partitions};
pub use spec::{find, partition_spec, resolve, select, typed_value};
