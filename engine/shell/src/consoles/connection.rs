//! A Hive session of a console's own, with its log file.

use serde::{Deserialize, Serialize};
use skep_driver::{Client, Event, Outcome, notice_line};
use skep_error::{Class, Language};
use skep_hdfs::Uri;
use skep_settings::{Layer, keys};

use crate::interpreter::{Flow, Interpreter, Place, Stop, describe};

/// A longer log is moved to `hive.log.1`.
const MAX_LOG_BYTES: u64 = 256 << 10;
const MAX_LOGGED_STATEMENT_BYTES: usize = 4096;
/// A shell inside `hive` takes the stack of this many nested commands.
const NESTED_SHELL_LEVELS: usize = 10;

#[derive(Serialize, Deserialize)]
pub(super) struct Connection {
    pub client: Client,
    /// `--hiveconf hive.log.dir`
    log_directory: Option<String>,
    unsaved_log: String,
}

/// What to show while a statement runs.
pub(super) struct Showing {
    pub rows: bool,
    /// Gives the line to show for a line of the log or a notice, if any.
    pub line: fn(Event, Language) -> Option<String>,
}

impl Showing {
    pub const NOTHING: Self = Self { rows: false, line: |_, _| None };
    pub const OPERATION_LOG: Self = Self { rows: false, line: skep_jdbc::log_line };
    pub const ROWS: Self =
        Self { rows: true, line: |event, _| if let Event::Complaint(line) = event { Some(line.into()) } else { None } };
    pub const ALL: Self = Self {
        rows: true,
        line: |event, language| match event {
            Event::Log(line) | Event::Complaint(line) => Some(line.into()),
            Event::Notice(notice) => Some(notice_line(notice, language)),
            _ => None,
        },
    };
}

impl Connection {
    /// `options` are those of the command line, of which it reads `hiveconf` and `hivevar`.
    pub fn new(shell: &Interpreter, user: &str, options: &[(&str, String)]) -> Self {
        let (mut client, outer) = (Client::new(user), &shell.session.client.settings);
        let settings = &mut client.settings;
        settings.environment = shell.state.environment().collect();
        settings.environment.insert("SHLVL".into(), (shell.depth + NESTED_SHELL_LEVELS).to_string());
        settings.system = outer.system.clone();
        let (home, directory) = (shell.state.home(), &shell.state.directory);
        let own = [("user.name", user), ("user.home", home.path()), ("user.dir", directory.path())];
        settings.system.extend(own.map(|(name, value)| (name.into(), value.into())));
        for key in [keys::LANGUAGE, keys::LOCAL_TIME_ZONE] {
            if outer.layer(key.name()).is_some_and(|layer| layer != Layer::Default) {
                settings.set_from_command_line(key.name(), &outer.get(key));
            }
        }
        let mut log_directory = None;
        for (option, assignment) in options {
            match (*option, assignment.split_once('=').unwrap_or((assignment, "true"))) {
                ("hiveconf", (name, value)) => {
                    settings.set_from_command_line(name, value);
                    log_directory = log_directory.or((name == "hive.log.dir").then(|| value.into()));
                }
                ("hivevar", (name, value)) => drop(settings.variables.insert(name.into(), value.into())),
                _ => {}
            }
        }
        Self { client, log_directory, unsaved_log: String::new() }
    }

    pub fn ignores_errors(&self) -> bool {
        self.client.settings.get(keys::CLI_ERRORS_IGNORE)
    }

    /// Lends this connection's client to the session, or takes it back.
    async fn swap(&mut self, shell: &mut Interpreter<'_, '_>) {
        let client = std::mem::replace(&mut self.client, Client::new(""));
        self.client = shell.session.switch_client(client).await;
    }

    /// Reads `hive-site.xml`, which decides the first prompt.
    pub async fn configure(&mut self, shell: &mut Interpreter<'_, '_>) -> Flow<()> {
        self.execute(shell, "", Showing { rows: false, ..Showing::ALL }).await.map(drop)
    }

    /// A statement's failure is left in the outcome, unless the user cancelled it.
    pub async fn execute(
        &mut self,
        shell: &mut Interpreter<'_, '_>,
        statement: &str,
        showing: Showing,
    ) -> Flow<Outcome> {
        let (started, language, mut written) = (shell.timestamp(), self.client.language(), Ok(()));
        self.swap(shell).await;
        let Interpreter { session, io, output, .. } = shell;
        let mut observer = |event: Event| {
            let line = match event {
                Event::Output(rows) if showing.rows && written.is_ok() => {
                    written = rows.chunks().try_for_each(|chunk| io.stdout.write(&chunk, output));
                    None
                }
                _ => (showing.line)(event, language),
            };
            if let Some(line) = line {
                io.stderr.write((line + "\n").as_bytes(), output).ok();
            }
        };
        let outcome = Box::pin(session.execute(statement, &mut observer)).await;
        self.swap(shell).await;
        self.record(&started, &outcome);
        match &outcome.error {
            Some(error) if *error.class() == Class::Cancelled => Err(Stop::Abort(error.clone())),
            _ => written.map(|()| outcome),
        }
    }

    fn record(&mut self, time: &str, outcome: &Outcome) {
        let statement = &outcome.statement[..outcome.statement.floor_char_boundary(MAX_LOGGED_STATEMENT_BYTES)];
        if statement.is_empty() || self.unsaved_log.len() as u64 > MAX_LOG_BYTES {
            return;
        }
        let lines = [format!("Executing command: {statement}")].into_iter().chain(outcome.log.iter().cloned());
        let failure = outcome.error.iter().map(|error| ("ERROR", error.hive_line(&outcome.statement)));
        for (level, line) in lines.map(|line| (" INFO", line)).chain(failure) {
            self.unsaved_log += &format!("{time} {level} [main] ql.Driver: {line}\n");
        }
    }

    /// Where `hive.log` goes. On a real disk there is none unless the user names a directory.
    async fn log_file(&self, shell: &Interpreter<'_, '_>) -> Option<Uri> {
        let mut directory = self.log_directory.clone();
        for name in ["hive-log4j2.properties", "hive-log4j.properties"] {
            let Some(file) = self.client.configuration_directory().map(|folder| folder.join(name)) else { break };
            let text = shell.read_text(file.path()).await.unwrap_or_default();
            let mut properties = text.lines().filter_map(|line| line.split_once('='));
            let set = properties.rfind(|(key, _)| key.trim().trim_start_matches("property.") == "hive.log.dir");
            directory = directory.or(set.map(|(_, value)| value.trim().replace("${sys:", "${system:")));
        }
        let default =
            Some(format!("/tmp/{}", shell.state.user)).filter(|_| !shell.session.files().is_on_host(&Uri::local("/")));
        let directory = self.client.settings.substitute(&directory.or(default)?).ok()?;
        Some(shell.place(&directory).uri.join("hive.log"))
    }

    /// A log that cannot be written, as on a full disk, must not stop the work.
    pub async fn save_log(&mut self, shell: &mut Interpreter<'_, '_>) {
        let text = std::mem::take(&mut self.unsaved_log);
        let Some(uri) = self.log_file(shell).await.filter(|_| !text.is_empty()) else { return };
        if shell.session.files().status(&uri).is_some_and(|status| status.length > MAX_LOG_BYTES) {
            let older = uri.join("../hive.log.1");
            shell
                .change_files(&|files| files.delete(&older).and_then(|_| files.rename(&uri, &older)).map_err(describe))
                .await
                .ok();
        }
        shell.write_file(&Place { typed: uri.path().into(), uri }, text.as_bytes(), true).await.ok();
    }

    pub async fn close(mut self, shell: &mut Interpreter<'_, '_>) -> Flow<()> {
        self.save_log(shell).await;
        self.swap(shell).await;
        let ended = shell.session.end_client().await;
        self.swap(shell).await;
        Ok(ended?)
    }
}
