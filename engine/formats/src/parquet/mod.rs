//! Parquet. A file is row groups, then a footer with the schema and statistics. A row group has a chunk of pages for
//! each primitive column. Nesting is recorded beside every value as two levels: how much of its path is not NULL
//! (definition), and at which list in that path it repeats (repetition).

mod encodings;
mod file;
mod pages;
mod read;
mod schema;
mod thrift;
mod values;
mod write;

pub use self::file::describe;
pub use self::read::ParquetDecoder;
pub use self::write::ParquetEncoder;

pub const KIND: &str = "Parquet";
const MAGIC: &[u8] = b"PAR1";
/// The key of the zone in which Hive took its timestamps to be, when it wrote them as instants.
const WRITER_ZONE: &str = "writer.time.zone";
