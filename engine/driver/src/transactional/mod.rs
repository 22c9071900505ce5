//! Transactional tables. A write never touches a file: it adds a directory, and a read works out which ones count.

mod compaction;
mod directories;
mod write;

pub(crate) use compaction::{read_deleted, read_live_rows, whole_file};
pub(crate) use directories::{Directory, Snapshot, file_number};
pub(crate) use write::number_loaded_files;
