//! One statement's run, from its text to its commit, with the console's log.

use skep_error::{Result, Text, text};
use skep_hdfs::FileSystems;
use skep_metastore::Metastore;
use skep_parser::Command;
use skep_settings::{Settings, keys};

use crate::warehouse::{Ending, Kind};
use crate::{Event, Observer, Outcome, Session};

/// What each kind of statement works through. Its methods are spread over the modules of those kinds.
pub(crate) struct Execution<'a, 'o> {
    pub session: &'a mut Session,
    pub outcome: Outcome,
    pub observer: &'a mut Observer<'o>,
    /// How many SOURCE commands this one is inside.
    pub depth: usize,
}

impl<'a, 'o> Execution<'a, 'o> {
    pub fn new(session: &'a mut Session, observer: &'a mut Observer<'o>, depth: usize) -> Self {
        Self { session, outcome: Outcome::default(), observer, depth }
    }

    pub fn settings(&self) -> &Settings {
        &self.session.client.settings
    }

    pub fn metastore(&mut self) -> &mut Metastore {
        &mut self.session.warehouse.metastore
    }

    pub fn files(&mut self) -> &mut FileSystems {
        &mut self.session.warehouse.files
    }

    /// When the statement began, in seconds since 1970.
    pub fn now(&self) -> i64 {
        self.session.files().actor().now_millis / 1000
    }

    pub fn log(&mut self, line: impl Into<String>) {
        let line = line.into();
        (self.observer)(Event::Log(&line));
        self.outcome.log.push(line);
    }

    pub fn complain(&mut self, line: &str) {
        (self.observer)(Event::Complaint(line));
        self.outcome.log.push(line.into());
    }

    pub fn notice(&mut self, notice: Text) {
        if !self.outcome.notices.contains(&notice) {
            (self.observer)(Event::Notice(&notice));
            self.outcome.notices.push(notice);
        }
    }

    pub fn show_output(&mut self) {
        (self.observer)(Event::Output(&self.outcome.output));
    }

    pub async fn run(mut self, text: &str) -> Outcome {
        let started = self.session.host.clock.now_millis();
        self.outcome.statement = text.to_owned();
        let watcher = self.session.watcher.clone();
        watcher.iter().for_each(|watcher| watcher.started(text));
        let result = self.dispatch(started).await;
        let milliseconds = self.session.host.clock.now_millis() - started;
        self.session.call_keeper();
        let outcome = Outcome { error: result.err(), milliseconds, ..self.outcome };
        watcher.iter().for_each(|watcher| watcher.finished(&outcome, self.session.metastore()));
        outcome
    }

    async fn dispatch(&mut self, started: f64) -> Result<()> {
        self.session.host.checkpoint().await?;
        self.session.refresh().await?;
        if let Err(error) = self.session.read_site_file().await {
            self.notice(text!("hive-site.xml was not read: {error}", "未能读取 hive-site.xml：{error}"));
        }
        let mut stripped = skep_parser::strip_comments(&self.outcome.statement);
        // SET substitutes in its value only.
        if stripped.contains("${") && !matches!(Command::recognize(&stripped), Command::Set(_)) {
            self.outcome.statement = self.settings().substitute(&self.outcome.statement)?;
            stripped = skep_parser::strip_comments(&self.outcome.statement);
        }
        match Command::recognize(&stripped) {
            Command::Sql => self.run_sql(started).await,
            // These belong to the console. HiveServer2 hands them to the parser.
            Command::Quit if self.session.client.catalog.is_remote => {
                let hint = text!("To leave Beeline, type !quit.", "退出 Beeline 请输入 !quit。");
                self.run_sql(started).await.map_err(|error| error.with_hint(hint))
            }
            Command::Source(_) | Command::Shell(_) | Command::Empty if self.session.client.catalog.is_remote => {
                self.run_sql(started).await
            }
            command => self.run_command(command).await,
        }
    }

    async fn run_sql(&mut self, started: f64) -> Result<()> {
        let statement = skep_parser::parse(&self.outcome.statement)?;
        self.atomically(async |execution| execution.run_statement(&statement).await).await?;
        self.log("OK");
        self.outcome.output.header = self.settings().get(keys::PRINT_HEADER);
        self.outcome.output.escapes_line_ends = self.settings().get(keys::PRINT_ESCAPED_LINE_ENDS);
        self.show_output();
        let seconds =
            skep_java::float::double_to_string((self.session.host.clock.now_millis() - started).round() / 1e3);
        match self.outcome.output.row_count() {
            0 => self.log(format!("Time taken: {seconds} seconds")),
            rows => self.log(format!("Time taken: {seconds} seconds, Fetched: {rows} row(s)")),
        }
        Ok(())
    }

    /// Runs `work` and commits its changes, starting again if another tab or process commits first.
    pub async fn atomically<T>(&mut self, mut work: impl AsyncFnMut(&mut Self) -> Result<T>) -> Result<T> {
        let mut attempts = self.session.warehouse.attempts();
        loop {
            attempts.begin_next()?;
            self.session.begin().await?;
            let value = work(self).await;
            let go_on = self.session.host.checkpoint().await;
            // Work that was interrupted may have failed in its own words, or stopped short.
            let value = go_on.clone().and(value);
            let ending = self.session.warehouse.end(value.as_ref().and(go_on.as_ref()).map(|()| Kind::Change)).await;
            match ending {
                Ok(Ending::Done(receipt)) => {
                    self.outcome.receipt = receipt;
                    return value;
                }
                Ok(Ending::Overtaken) => self.log("Another session changed the warehouse first. Running again."),
                Ok(Ending::MadeRoom) => self.log("Storage was full, so deleted data is no longer kept. Running again."),
                Err(error) => {
                    self.outcome.output = Default::default();
                    return Err(error);
                }
            }
        }
    }
}
