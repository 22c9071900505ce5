//! HDFS and the local disk, behind one interface.
//!
//! Names and attributes are in memory, so everything but a file's bytes is synchronous. No change reaches the store
//! or a real disk before the driver commits it.

mod bytes;
mod commit;
mod error;
mod file_systems;
mod glob;
mod host_disk;
mod node;
mod summaries;
mod tree;
mod uri;

pub use bytes::BlockWriter;
pub use commit::Prepared;
pub use error::{FsError, FsResult};
pub use file_systems::{Actor, FileSystems};
pub use glob::{Pattern, has_wildcard};
pub use host_disk::{HostChanges, HostDisk};
pub use node::{Attributes, Content, Node, Status};
pub use uri::{Disk, HDFS_PREFIX, Uri};
