//! Skep's own options. All others are left for `hive`, or for the command that is named first.

use std::path::PathBuf;

use skep_error::{Error, Result};

/// Commands of Skep's shell that may follow `skep`.
const COMMANDS: [&str; 5] = ["hive", "beeline", "hadoop", "hdfs", "sh"];
/// Their options whose value may be any text, even one of Skep's options.
const TAKE_TEXT: [&str; 2] = ["-e", "-c"];

const OWN_USAGE: &str = "
    --batch                       Answer each line of JSON on standard input
    --home <dir>                  Where the warehouse is saved (default ~/.skep)
    --local-root <dir>            Make this the local /, which no path can leave
    --memory                      Use an empty warehouse that is not saved
    --version                     Print the version

Over the same warehouse:
  skep beeline [options]          Beeline
  skep hadoop fs [options]        The file system shell
  skep hiveserver2 [options]      A server for JDBC, Beeline and Python
  skep sh [-c command | file]     Skep's own shell";

pub struct Arguments {
    pub mode: Mode,
    pub place: Place,
}

#[derive(PartialEq, Eq)]
pub enum Mode {
    Help,
    Batch,
    Command(Vec<String>),
    Lesson(Vec<String>),
    HiveServer2(Vec<String>),
    Serve(Vec<String>),
    Export(Vec<String>),
    /// `sh` alone. With `-i` it `echoes` the prompts and lines of a pipe, as a terminal would show them.
    Shell {
        echoes: bool,
    },
}

/// Where the warehouse and the local disk are.
#[derive(Default)]
pub struct Place {
    pub memory: bool,
    pub home: Option<PathBuf>,
    pub local_root: Option<PathBuf>,
}

pub fn usage() -> String {
    let own = [OWN_USAGE, crate::export::USAGE, "\n", crate::serve::USAGE, "\n", crate::lesson::USAGE];
    skep_shell::HIVE_USAGE.replacen("hive", "skep", 1) + &own.concat()
}

impl Arguments {
    pub fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Self> {
        let (mut place, mut is_batch, mut rest) = (Place::default(), false, Vec::<String>::new());
        while let Some(argument) = arguments.next() {
            let (name, joined) =
                argument.split_once('=').map_or((&*argument, None), |(name, value)| (name, Some(value)));
            let mut directory = || {
                let value = joined.map(String::from).or_else(|| arguments.next());
                value.map(|value| Some(value.into())).ok_or_else(|| Error::command(format!("{name} needs a directory")))
            };
            match name {
                _ if rest.last().is_some_and(|last| TAKE_TEXT.contains(&last.as_str())) => {
                    rest.push(argument);
                }
                "--memory" => place.memory = true,
                "--batch" => is_batch = true,
                "--home" => place.home = directory()?,
                "--local-root" => place.local_root = directory()?,
                _ => rest.push(argument),
            }
        }
        if place.memory && place.home.is_some() {
            return Err(Error::command("--memory saves nothing, so it cannot go with --home"));
        }
        let mode = match rest.iter().map(String::as_str).collect::<Vec<_>>().as_slice() {
            [] | ["-S" | "--silent"] if is_batch => Mode::Batch,
            [other, ..] if is_batch => return Err(Error::command(format!("--batch cannot go with {other}"))),
            ["-H" | "-h" | "-help" | "--help"] => Mode::Help,
            ["lesson", ..] => Mode::Lesson(rest.split_off(1)),
            ["hiveserver2", after @ ..]
            | ["--service", "hiveserver2", after @ ..]
            | ["hive", "--service", "hiveserver2", after @ ..] => {
                Mode::HiveServer2(after.iter().map(|&argument| argument.into()).collect())
            }
            ["serve", ..] => Mode::Serve(rest.split_off(1)),
            ["export", ..] => Mode::Export(rest.split_off(1)),
            ["sh"] | ["sh", "-i"] => Mode::Shell { echoes: rest.len() > 1 },
            [first, ..] if COMMANDS.contains(first) => Mode::Command(rest),
            _ => Mode::Command([vec!["hive".into()], rest].concat()),
        };
        Ok(Self { mode, place })
    }
}
