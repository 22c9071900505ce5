//! One command's run: its flags, its output and how its failures are worded.

use skep_error::{Error, Result, Text, did_you_mean};
use skep_hdfs::{FileSystems, FsError};
use skep_types::temporal::{Zone, write_timestamp};

use crate::catalog::{self, DEPRECATED, SUBCOMMANDS, Subcommand, UNSUPPORTED};
use crate::{MISUSE, Report};

const USAGE: &str = "Usage: hadoop fs [generic options]";

pub(crate) enum Failure {
    /// About one path, or the files at large: exit status 1.
    Path(String),
    /// The command line is wrong.
    Usage(String),
    Storage(Error),
}

pub(crate) type Step<T = ()> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Storage(error)
    }
}

impl From<FsError> for Failure {
    fn from(error: FsError) -> Self {
        match error {
            FsError::Other(error) => Self::Storage(error),
            FsError::NotADirectory(file) => Self::Path(format!("{} (is not a directory)", file.path())),
            other => Self::Path(other.to_string()),
        }
    }
}

pub(crate) struct Run<'a> {
    pub files: &'a mut FileSystems,
    pub stdin: &'a [u8],
    pub report: Report,
    zone: &'a Zone,
    /// As typed, with its dash.
    name: &'a str,
    flags: Vec<&'a str>,
}

impl<'a> Run<'a> {
    pub fn new(files: &'a mut FileSystems, stdin: &'a [u8], zone: &'a Zone) -> Self {
        Self { files, stdin, report: Report::default(), zone, name: "", flags: Vec::new() }
    }

    pub async fn dispatch(mut self, arguments: &'a [String]) -> Result<Report> {
        let Some((name, rest)) = arguments.split_first() else {
            return Ok(Report { stderr: overview(), status: MISUSE, ..self.report });
        };
        self.name = name;
        let mut modern = self.name;
        if let Some((_, [replacement, flag], advice)) = DEPRECATED.iter().find(|(old, ..)| old == name) {
            self.report.stderr.push(format!("{}: DEPRECATED: Please use '{advice}' instead.", &name[1..]));
            self.flags.push(flag);
            modern = replacement;
        }
        let Some(subcommand) = catalog::find(modern) else { return Ok(self.unknown()) };
        match self.execute(subcommand, rest).await {
            Err(Failure::Storage(error)) => return Err(error),
            Err(Failure::Usage(message)) => {
                self.report.stderr.extend([format!("{name}: {message}"), format!("{USAGE} {}", subcommand.synopsis())]);
                self.report.status = MISUSE;
            }
            step => _ = self.note(step),
        }
        Ok(self.report)
    }

    fn unknown(mut self) -> Report {
        let name = self.name;
        if UNSUPPORTED.contains(&name) {
            self.report.stderr.push(format!("{name}: Skep does not support this command"));
            return Report { status: 1, ..self.report };
        }
        self.report.stderr.push(format!("{name}: Unknown command"));
        match catalog::find(&format!("-{name}")) {
            Some(_) => self.report.stderr.push(format!("Did you mean -{name}?  This command begins with a dash.")),
            None => self.report.hint = did_you_mean(name, catalog::subcommands()),
        }
        self.report.stderr.extend(overview());
        Report { status: MISUSE, ..self.report }
    }

    async fn execute(&mut self, subcommand: &Subcommand, arguments: &'a [String]) -> Step {
        let operands = &self.take_flags(subcommand, arguments)?[..];
        match subcommand.name {
            "-appendToFile" => self.append(operands).await,
            "-cat" | "-text" | "-head" | "-tail" => self.print_files(subcommand.name, operands).await,
            "-chgrp" => self.chown(&format!(":{}", operands[0]), &operands[1..]),
            "-chmod" => self.chmod(operands[0], &operands[1..]),
            "-chown" => self.chown(operands[0], &operands[1..]),
            "-copyFromLocal" | "-put" => self.put(operands, false).await,
            "-moveFromLocal" => self.put(operands, true).await,
            "-copyToLocal" | "-get" => self.get(operands),
            "-count" => self.count(operands),
            "-cp" => self.cp(operands),
            "-du" => self.du(operands),
            "-find" => self.find(operands),
            "-getfacl" => self.getfacl(operands),
            "-getmerge" => self.getmerge(operands).await,
            "-help" | "-usage" => self.help(operands),
            "-ls" => self.ls(operands),
            "-mkdir" => self.mkdir(operands),
            "-mv" => self.mv(operands),
            "-rm" => self.rm(operands),
            "-rmdir" => self.rmdir(operands),
            "-setrep" => self.setrep(operands[0], &operands[1..]),
            "-stat" => self.stat(operands),
            "-test" => self.test(operands[0]),
            "-touchz" => self.touchz(operands),
            "-truncate" => self.truncate(operands[0], &operands[1..]).await,
            // With the trash off, Hadoop's -expunge has nothing to do either.
            _ => Ok(()),
        }
    }

    /// Flags come first. Gives the rest.
    fn take_flags(&mut self, subcommand: &Subcommand, arguments: &'a [String]) -> Step<Vec<&'a str>> {
        let mut rest = arguments.iter().map(String::as_str).peekable();
        let has_dashed_operands = matches!(subcommand.name, "-find" | "-chmod" | "-help" | "-usage");
        while let Some(flag) =
            rest.next_if(|word| word.len() > 1 && word.starts_with('-') && (!has_dashed_operands || *word == "-R"))
        {
            match flag {
                "--" => break,
                _ if subcommand.accepts(flag) => self.flags.push(flag),
                _ => return Err(Failure::Usage(format!("Illegal option {flag}"))),
            }
        }
        let (operands, (fewest, most)): (Vec<_>, _) = (rest.collect(), subcommand.operands);
        match operands.len() {
            got if got < fewest => {
                Err(Failure::Usage(format!("Not enough arguments: expected {fewest} but got {got}")))
            }
            got if got > most => Err(Failure::Usage(format!("Too many arguments: expected {most} but got {got}"))),
            _ => Ok(operands),
        }
    }

    fn help(&mut self, names: &[&str]) -> Step {
        if names.is_empty() {
            overview().iter().for_each(|line| self.print(line));
        }
        let named = names.iter().map(|name| {
            let found = catalog::find(&format!("-{}", name.trim_start_matches('-')));
            found.ok_or_else(|| Failure::Usage(format!("`{name}': Unknown command")))
        });
        let is_brief = self.name == "-usage";
        let all = SUBCOMMANDS.iter().filter(|_| names.is_empty() && !is_brief).map(Ok);
        for subcommand in named.chain(all) {
            let (subcommand, synopsis) = subcommand.map(|found| (found, found.synopsis()))?;
            self.print(&if is_brief {
                format!("{USAGE} {synopsis}")
            } else {
                format!("{synopsis} :\n  {}", subcommand.help)
            });
        }
        Ok(())
    }

    pub fn has(&self, flag: &str) -> bool {
        self.flags.contains(&flag)
    }

    pub fn flags(&self) -> &[&'a str] {
        &self.flags
    }

    pub fn print(&mut self, line: &str) {
        self.report.stdout.extend_from_slice(line.as_bytes());
        self.report.stdout.push(b'\n');
    }

    /// Reports a failure about one path, so that the command can go on to the next.
    pub fn note<T>(&mut self, step: Step<T>) -> Step<Option<T>> {
        match step {
            Err(Failure::Path(message)) => {
                self.report.stderr.push(format!("{}: {message}", &self.name[1..]));
                self.report.status = 1;
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    pub fn hint(&mut self, hint: Text) {
        self.report.hint.get_or_insert(hint);
    }

    /// `2024-06-01 09:30:00`, in the user's zone or in UTC.
    pub fn time(&self, millis: i64, is_local: bool) -> String {
        let (instant, mut text) = (i128::from(millis / 1000) * 1_000_000_000, Vec::new());
        write_timestamp(if is_local { self.zone.to_local(instant) } else { instant }, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }
}

fn overview() -> Vec<String> {
    [USAGE.into()].into_iter().chain(SUBCOMMANDS.iter().map(|entry| format!("\t[{}]", entry.synopsis()))).collect()
}
