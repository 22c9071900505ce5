//! Transactional tables. A write never touches a file: it adds a directory, and a read works out which ones count.

mod compaction;
mod directories;
mod live_rows;
mod write;

pub(crate) use directories::{Directory, Snapshot, file_number};
pub(crate) use live_rows::LiveRows;
pub(crate) use write::number_loaded_files;
