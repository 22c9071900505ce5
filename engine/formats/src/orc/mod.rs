//! ORC, version 0.12 of the format. A file is stripes, then a footer with the schema and statistics. In a stripe each
//! column has a few streams, which are run-length encoded and then compressed in chunks.

mod compression;
mod file;
mod proto;
mod read;
mod read_column;
mod read_decimals;
mod read_runs;
mod schema;
mod statistics;
mod write;
mod write_column;
mod write_runs;

pub use self::file::describe;
pub use self::read::{Envelope, OrcDecoder};
pub use self::write::{Annotations, OrcEncoder};

pub const MAGIC: &str = "ORC";

/// Timestamps count seconds from 2015-01-01 00:00:00 in the writer's zone.
const TIMESTAMP_EPOCH: i64 = 1_420_070_400;

/// The widths that a run can pack its values to, by their five-bit code.
const BIT_WIDTHS: [u32; 32] = [
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 26, 28, 30, 32, 40, 48, 56,
    64,
];

/// The code of the narrowest width that has at least `bits`.
fn width_code(bits: u32) -> usize {
    BIT_WIDTHS.partition_point(|&width| width < bits)
}
