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
pub async fn run(arguments: &[String], stdin: &[u8], files: &mut FileSystems, zone: &Zone) -> Result<Report> {
    run::Run::new(files, stdin, zone).dispatch(arguments).await
}

/// Cuts the text after Hive's `dfs` into arguments. `None` if a quote is left open.
pub fn split_arguments(text: &str) -> Option<Vec<String>> {
    let (mut arguments, mut current, mut quote) = (Vec::new(), None::<String>, None);
    for character in text.chars() {
        match quote {
            Some(open) if open == character => quote = None,
            None if matches!(character, '\'' | '"') => quote = Some(character),
            None if character.is_ascii_whitespace() => arguments.extend(current.take()),
            _ => current.get_or_insert_default().push(character),
        }
    }
    arguments.extend(current);
    quote.is_none().then_some(arguments)
}
