//! Transactional tables. A write never touches a file: it adds a directory, and a read works out which ones count.

mod compaction;
mod directories;
mod write;

pub(crate) use directories::Snapshot;
pub(crate) use write::number_loaded_files;
