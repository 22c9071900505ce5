//! `!command`. The shell is built on the session, so the session only holds a way to call it.

use std::pin::Pin;

use skep_error::{Error, Result};

use crate::execution::Execution;
use crate::{Output, Session};

/// What a shell command printed, and its exit status.
#[derive(Default)]
pub struct Captured {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub status: u8,
}

pub type ShellEscape = for<'a> fn(&'a mut Session, &'a str) -> Pin<Box<dyn Future<Output = Captured> + 'a>>;

impl Execution<'_, '_> {
    pub async fn shell_command(&mut self, command: &str) -> Result<()> {
        let shell = self.session.shell.ok_or_else(|| Error::unsupported("shell commands here"))?;
        let Captured { stdout, stderr, status } = shell(self.session, command).await;
        self.outcome.output = Output::verbatim("output", stdout);
        self.show_output();
        self.session.host.checkpoint().await?;
        let stderr = String::from_utf8_lossy(&stderr);
        if status != 0 {
            return Err(Error::command(format!("{stderr}Command failed with exit code = {status}")));
        }
        stderr.lines().for_each(|line| self.complain(line));
        Ok(())
    }
}
