//! The `beeline` command. Whatever server a URL names, it is this warehouse.

mod commands;
mod layout;

use serde::{Deserialize, Serialize};
use skep_jdbc::{Failure, Nature};

use super::connection::{Connection, Showing};
use super::flags::{self, Flag};
use super::{Console, Front};
use crate::Prompt;
use crate::interpreter::{Flow, Interpreter, failed};
use layout::{Format, Layout};

/// Beeline's exit status for a failed command.
pub(super) const FAILED: u8 = 2;

pub(crate) const BEELINE_COMMANDS: &str =
    "close columns connect describe exit help history outputformat quit run set sh tables";

const USAGE: &str = "\
Usage: beeline [options]
   -u <database url>            Connect, as in -u jdbc:hive2://localhost:10000/default
   -n <username>                The user to connect as
   -p <password>                Accepted, and not checked
   -e <query>                   Run these statements
   -f <exec file>               Run the statements in a file
   -i <init file>               Run a file first
   --hiveconf property=value    Set a property
   --hivevar name=value         Set a variable, used as ${name}
   --outputformat=FORMAT        table, vertical, csv2, tsv2, dsv, csv, tsv, xmlattr or xmlelements
   --showHeader=[true/false]    Show the columns' names
   --headerInterval=ROWS        Repeat them this often in a table
   --maxColumnWidth=WIDTH       Pad a table's columns no wider than this (default 50)
   --delimiterForDSV=DELIMITER  The separator of dsv (default |)
   --nullemptystring=[true/false]  Print NULL as nothing
   --silent=[true/false]        Print only results and errors
   --force=[true/false]         Go on after an error in a script
At the prompt: !connect URL [USER [PASSWORD]], !close, !tables, !columns TABLE, !set OPTION VALUE,
!outputformat FORMAT, !run FILE, !sh COMMAND, !history, !quit
Every URL reaches this warehouse. For real Beeline or JDBC, the native skep has `skep hiveserver2`.";

const FLAGS: &[Flag] = &[
    (&["u"], true),
    (&["n"], true),
    (&["p"], true),
    (&["d"], true),
    (&["e"], true),
    (&["f"], true),
    (&["i"], true),
    (&["hiveconf"], true),
    (&["hivevar"], true),
    (&["help", "h"], false),
    (&["outputformat"], true),
    (&["delimiterfordsv"], true),
    (&["headerinterval"], true),
    (&["maxcolumnwidth"], true),
    (&["showheader"], false),
    (&["nullemptystring"], false),
    (&["silent"], false),
    (&["force"], false),
    // These only change how a terminal is drawn, or how much is fetched at once.
    (&["color", "verbose", "incremental", "maxWidth", "fastConnect"], false),
];

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Beeline {
    /// Of the connection, if there is one.
    url: Option<String>,
    login: Option<Login>,
    /// `--hiveconf` and `--hivevar`, for each connection.
    assignments: Vec<(String, String)>,
    layout: Layout,
    is_silent: bool,
    pub forces: bool,
    run_depth: usize,
}

/// A `!connect` that is asking its questions.
#[derive(Serialize, Deserialize)]
struct Login {
    url: String,
    user: Option<String>,
}

impl Beeline {
    pub fn prompt(&self, continues: bool) -> Prompt {
        let text = match (&self.login, &self.url) {
            (Some(Login { url, user: None }), _) => format!("Enter username for {url}: "),
            (Some(Login { url, .. }), _) => {
                return Prompt { text: format!("Enter password for {url}: "), secret: true };
            }
            (None, Some(url)) => format!("0: {:.42}> ", url.split([';', '?', '#']).next().unwrap_or(url)),
            (None, None) => "beeline> ".into(),
        };
        let dots = || ". ".chars().cycle().take(text.chars().count() - 2).chain("> ".chars()).collect();
        Prompt { text: if continues { dots() } else { text }, secret: false }
    }

    pub fn abandon_login(&mut self) {
        self.login = None;
    }

    pub fn disconnected(&mut self, shell: &mut Interpreter) {
        let url = self.url.take().unwrap_or_default();
        self.inform(shell, &format!("Closing: 0: {url}"));
    }

    fn inform(&self, shell: &mut Interpreter, line: &str) {
        if !self.is_silent {
            shell.warn(line);
        }
    }

    fn set(&mut self, shell: &mut Interpreter, option: &str, value: &str) -> Flow<()> {
        let is_on = !value.eq_ignore_ascii_case("false");
        let number = || value.parse().map_err(|_| failed(format!("Not a number: {value}")));
        match option.to_ascii_lowercase().as_str() {
            "outputformat" => {
                let format = Format::named(value);
                match format {
                    None => {
                        shell.warn(&format!("Unknown output format \"{value}\". Possible values: {}", Format::NAMES))
                    }
                    Some(Format::Quoted(_)) => {
                        self.inform(shell, &format!("Format {value} is deprecated, please use {value}2"))
                    }
                    Some(_) => {}
                }
                self.layout.format = format.unwrap_or(Format::Table);
            }
            "delimiterfordsv" => self.layout.delimiter = value.chars().next().unwrap_or('|'),
            "headerinterval" => self.layout.header_interval = number()?,
            "maxcolumnwidth" => self.layout.max_column_width = number()?,
            "showheader" => self.layout.shows_header = is_on,
            "nullemptystring" => self.layout.hides_null = is_on,
            "silent" => self.is_silent = is_on,
            "force" => self.forces = is_on,
            "color" | "verbose" | "incremental" | "maxwidth" => {}
            _ => return Err(failed(format!("Error setting configuration: {option}"))),
        }
        Ok(())
    }

    /// Runs a statement, and gives the exit status.
    pub async fn run(&self, shell: &mut Interpreter<'_, '_>, connection: &mut Connection, statement: &str) -> Flow {
        let nature = Nature::of(statement, &connection.client.settings);
        let is_logged = !self.is_silent && skep_jdbc::is_logged(&connection.client.settings);
        let showing = if is_logged { Showing::OPERATION_LOG } else { Showing::NOTHING };
        let outcome = connection.execute(shell, statement, showing).await?;
        if let Some(Failure { state, code, message, .. }) = Failure::of(&outcome, connection.client.language()) {
            let (first, rest) = message.split_at(message.find('\n').unwrap_or(message.len()));
            shell.warn(&format!("Error: {first} (state={},code={code}){rest}", state.unwrap_or_default()));
            return Ok(FAILED);
        }
        let result = nature.result(outcome.output);
        let count = match result.as_ref().map(|result| result.row_count()) {
            None => "No rows affected".into(),
            Some(0) => "No rows selected".into(),
            Some(1) => "1 row selected".into(),
            Some(rows) => format!("{rows} rows selected"),
        };
        if let Some(result) = &result {
            self.layout.print(shell, result).await?;
        }
        self.inform(shell, &format!("{count} ({} seconds)", outcome.milliseconds.round() / 1e3));
        Ok(0)
    }
}

impl Interpreter<'_, '_> {
    pub async fn beeline(&mut self, arguments: &[String]) -> Flow {
        let options = flags::parse(FLAGS, arguments).map_err(|problem| failed(format!("{problem}\n{USAGE}")))?;
        let mut beeline = Beeline::default();
        for (name, value) in &options {
            match *name {
                "help" => return self.print_line(USAGE).map(|()| 0),
                "hiveconf" | "hivevar" => beeline.assignments.push((name.to_string(), value.clone())),
                _ if name.len() > 1 => beeline.set(self, name, value)?,
                _ => {}
            }
        }
        let values =
            |wanted: &'static str| options.iter().filter(move |(name, _)| *name == wanted).map(|(_, value)| value);
        let (url, forces) = (values("u").next(), beeline.forces);
        if let Some(url) = url {
            beeline.inform(self, &format!("Connecting to {url}"));
        }
        let mut console = Console::new(Front::Beeline(beeline), None);
        let flow = async {
            if let Some(url) = url {
                let connected = console.connect(self, url, values("n").next().map_or("", String::as_str)).await;
                self.reported("Error", connected.map(|()| 0))?;
            }
            for path in values("i") {
                console.beeline_file(self, path).await?;
            }
            if console.connection.is_none() && values("e").next().is_some() {
                self.warn("Cannot run commands specified using -e. No current connection");
                console.status = 1;
                return Ok(false);
            }
            // The status is the number of -e that failed, each of which runs whatever came of the last.
            let mut failures = 0_u8;
            for script in values("e") {
                console.status = 0;
                console.lines(self, script, !forces).await?;
                failures = failures.saturating_add((console.status != 0).into());
            }
            for path in values("f") {
                console.status = 0;
                console.beeline_file(self, path).await?;
                failures = failures.max(if console.status != 0 && !forces { FAILED } else { 0 });
            }
            console.status = failures;
            Ok(values("e").chain(values("f")).next().is_none() && !console.has_quit)
        };
        match flow.await {
            Ok(true) => console.read_input(self).await,
            flow => console.close(self, flow.map(drop)).await,
        }
    }
}
