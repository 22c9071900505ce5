//! The `dfs` command.

use skep_error::{Error, Result};

use crate::Output;
use crate::execution::Execution;

impl Execution<'_, '_> {
    /// As in Hadoop, what it did to other paths stands even if one of them fails.
    pub async fn dfs(&mut self, text: &str) -> Result<()> {
        let arguments = skep_filters::split_words(text)
            .ok_or_else(|| Error::command(format!("Syntax error on hadoop options: dfs {text}")))?;
        let zone = self.session.client.zone();
        let report = self.atomically(async |run| skep_dfs::run(&arguments, &[], run.files(), &zone).await).await?;
        self.outcome.output = Output::verbatim("DFS Output", report.stdout);
        self.show_output();
        let mut lines = report.stderr;
        match report.status {
            0 => {
                lines.iter().for_each(|line| self.complain(line));
                return Ok(());
            }
            skep_dfs::MISUSE => {}
            status => lines.push(format!("Command {text} failed with exit code = {status}")),
        }
        Err(Error::command(lines.join("\n")).with_hint(report.hint))
    }
}
