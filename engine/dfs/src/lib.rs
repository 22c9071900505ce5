//! Hadoop 3.1's file system shell, behind `dfs`, `hadoop fs` and `hdfs dfs`.
//!
//! As in Hadoop, a path that fails is reported and the command goes on to the next.

mod attributes;
mod catalog;
mod copy;
mod item;
mod list;
mod mode;
mod modify;
mod read;
mod run;
mod summary;

use skep_error::{Result, Text};
use skep_hdfs::FileSystems;
use skep_types::temporal::Zone;

pub use catalog::subcommands;
pub use mode::{changed_mode, mode_text};
pub use summary::human_size;

/// The exit status of a command that was misused.
pub const MISUSE: u8 = 255;

#[derive(Debug, Default)]
pub struct Report {
    pub stdout: Vec<u8>,
    /// Lines.
    pub stderr: Vec<String>,
    pub status: u8,
    /// The cause of a failure, where Hadoop's words leave it unclear.
    pub hint: Option<Text>,
}

/// `arguments` begin with the subcommand, such as `-ls`. An `Err` is a failure of the storage beneath.
///
/// Boxed, so that the driver and the shell share one compiled copy.
pub fn run<'a>(
    arguments: &'a [String],
    stdin: &'a [u8],
    files: &'a mut FileSystems,
    zone: &'a Zone,
) -> std::pin::Pin<Box<dyn Future<Output = Result<Report>> + 'a>> {
    Box::pin(async move { run::Run::new(files, stdin, zone).dispatch(arguments).await })
}
