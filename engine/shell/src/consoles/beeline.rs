//! The `beeline` command. Whatever server a URL names, it is this warehouse.

use serde::{Deserialize, Serialize};
use skep_driver::Outcome;
use skep_error::{Class, Error};
use skep_parser::ast::Statement;

use super::connection::{Connection, Showing};
use super::flags::{self, Flag};
use super::hive::GENERIC_ERROR;
use super::table::{Format, Layout, Rows};
use super::{Console, Front};
use crate::Prompt;
use crate::interpreter::{Flow, Interpreter, failed};

/// Beeline's exit status for a failed command.
pub(super) const FAILED: u8 = 2;
const SCHEME: &str = "jdbc:hive2://";
const MAX_RUN_DEPTH: usize = 16;

pub(crate) const BEELINE_COMMANDS: &str =
    "close connect describe exit help history outputformat quit run set sh tables";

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
   --outputformat=FORMAT        table, vertical, csv2, tsv2, dsv, csv or tsv
   --showHeader=[true/false]    Show the columns' names
   --headerInterval=ROWS        Repeat them this often in a table
   --delimiterForDSV=DELIMITER  The separator of dsv (default |)
   --nullemptystring=[true/false]  Print NULL as nothing
   --silent=[true/false]        Print only results and errors
   --force=[true/false]         Go on after an error in a script
At the prompt: !connect URL [USER [PASSWORD]], !close, !tables, !describe TABLE, !set OPTION VALUE,
!outputformat FORMAT, !run FILE, !sh COMMAND, !history, !quit";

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

    fn set(&mut self, option: &str, value: &str) -> Flow<()> {
        let is_on = !value.eq_ignore_ascii_case("false");
        match option.to_ascii_lowercase().as_str() {
            "outputformat" => {
                let unknown =
                    || failed(format!("Unknown output format \"{value}\". Possible values: {}", Format::NAMES));
                self.layout.format = Format::named(value).ok_or_else(unknown)?;
            }
            "delimiterfordsv" => self.layout.delimiter = value.chars().next().unwrap_or('|'),
            "headerinterval" => {
                self.layout.header_interval = value.parse().map_err(|_| failed(format!("Not a number: {value}")))?
            }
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
        let log: fn(&str) -> _ = match self.is_silent {
            true => |_| None,
            false => |line| (!line.starts_with("Time taken:")).then(|| format!("INFO  : {line}")),
        };
        let outcome =
            connection.execute(shell, statement, Showing { rows: false, log, notices: !self.is_silent }).await?;
        if let (Some(error), Some(report)) = (&outcome.error, outcome.error_report(connection.client.language())) {
            shell.warn(&failure(error, &report));
            return Ok(FAILED);
        }
        let count = match outcome.output.row_count() {
            _ if !has_result(&outcome) => "No rows affected".into(),
            0 => "No rows selected".into(),
            1 => "1 row selected".into(),
            rows => format!("{rows} rows selected"),
        };
        if has_result(&outcome) {
            self.layout.print(shell, Rows::of(&outcome.output)).await?;
        }
        self.inform(shell, &format!("{count} ({} seconds)", outcome.milliseconds.round() / 1e3));
        Ok(0)
    }
}

fn has_result(Outcome { output, statement, .. }: &Outcome) -> bool {
    let is_query = || matches!(skep_parser::parse(statement), Ok(Statement::Query(_)));
    output.row_count() > 0 || !output.columns.is_empty() && (output.text.is_some() || is_query())
}

/// Hive's line as the JDBC driver wraps it, then the rest of the `report`.
fn failure(error: &Error, report: &str) -> String {
    let (phase, state, code) = match (error.class(), error.code()) {
        (Class::Semantic, Some(10_001)) => ("compiling", "42S02", 10_001),
        (Class::Parse | Class::Semantic | Class::Exception(_), code) => {
            ("compiling", "42000", code.unwrap_or(GENERIC_ERROR).into())
        }
        (Class::Execution { return_code, .. }, _) => ("processing", "08S01", i64::from(*return_code)),
        _ => ("processing", "42000", 1),
    };
    let (first, rest) = report.split_at(report.find('\n').unwrap_or(report.len()));
    format!("Error: Error while {phase} statement: {first} (state={state},code={code}){rest}")
}

impl Console {
    /// Takes a line that is Beeline's own: a `!command`, or an answer to `!connect`. Tells whether it was one.
    pub(super) async fn beeline_line(&mut self, shell: &mut Interpreter<'_, '_>, line: &str) -> Flow<bool> {
        let Front::Beeline(beeline) = &mut self.front else { return Ok(false) };
        let flow = match (beeline.login.take(), line.strip_prefix('!')) {
            (Some(Login { url, user: None }), _) => {
                beeline.login = Some(Login { url, user: Some(line.into()) });
                Ok(())
            }
            (Some(Login { url, user: Some(user) }), _) => self.connect(shell, &url, &user).await,
            (None, Some(command)) => self.beeline_command(shell, command.trim_end_matches(';')).await,
            (None, None) => return Ok(false),
        };
        if shell.reported("Error", flow.map(|()| 0))? != 0 {
            self.status = FAILED;
        }
        Ok(true)
    }

    async fn beeline_command(&mut self, shell: &mut Interpreter<'_, '_>, command: &str) -> Flow<()> {
        let Front::Beeline(beeline) = &mut self.front else { return Ok(()) };
        let words: Vec<_> = command.split_whitespace().map(|word| word.trim_matches(['\'', '"'])).collect();
        self.status = 0;
        match *words.as_slice() {
            ["q" | "quit" | "exit"] => self.has_quit = true,
            ["help" | "?"] => shell.print_line(USAGE)?,
            ["history"] => (1..)
                .zip(&self.history)
                .try_for_each(|(number, line)| shell.print_line(&format!("{number:<6}: {line}")))?,
            ["close" | "closeall"] => self.disconnect(shell).await?,
            ["connect" | "open", url, ref credentials @ ..] => {
                beeline.inform(shell, &format!("Connecting to {url}"));
                check_url(url)?;
                match *credentials {
                    [user, _, ..] => self.connect(shell, url, user).await?,
                    _ => {
                        beeline.login =
                            Some(Login { url: url.into(), user: credentials.first().map(|&user| user.into()) })
                    }
                }
            }
            ["set", option, value] | [option @ "outputformat", value] => beeline.set(option, value)?,
            ["sh", _, ..] => {
                self.status = shell.run_in_child(&command.trim_start()[2..], vec!["sh".into()], "").await?
            }
            ["run", path] => self.beeline_file(shell, path).await?,
            ["describe" | "desc" | "columns", table] => self.script(shell, &format!("describe {table}")).await?,
            ["tables" | "table"] if self.connection.is_none() => return Err(failed("No current connection")),
            ["tables" | "table"] => beeline.layout.print(shell, Rows::tables(shell.session.metastore())).await?,
            _ => return Err(failed(format!("Unknown command, or wrong arguments: !{command}. Try !help"))),
        }
        Ok(())
    }

    async fn beeline_file(&mut self, shell: &mut Interpreter<'_, '_>, path: &str) -> Flow<()> {
        let Some(script) = self.read_script(shell, path).await? else { return Ok(()) };
        let Front::Beeline(beeline) = &mut self.front else { return Ok(()) };
        if beeline.run_depth >= MAX_RUN_DEPTH {
            return Err(failed(format!("!run is nested more than {MAX_RUN_DEPTH} deep")));
        }
        beeline.run_depth += 1;
        let stops = !beeline.forces;
        let flow = self.lines(shell, &script, stops).await;
        if let Front::Beeline(beeline) = &mut self.front {
            beeline.run_depth -= 1;
        }
        flow
    }

    /// `jdbc:hive2://host:port/database;user=name?property=value#variable=value`
    async fn connect(&mut self, shell: &mut Interpreter<'_, '_>, url: &str, user: &str) -> Flow<()> {
        self.disconnect(shell).await?;
        let Front::Beeline(beeline) = &mut self.front else { return Ok(()) };
        let (rest, variables) = split(check_url(url)?, '#');
        let (rest, properties) = split(rest, '?');
        let (rest, parameters) = split(rest, ';');
        let (server, database) = split(rest, '/');
        let user = match parameters.split(';').find_map(|parameter| parameter.strip_prefix("user=")) {
            _ if !user.is_empty() => user,
            Some(user) => user,
            None if server.is_empty() => shell.state.hadoop_user(),
            None => "anonymous",
        };
        let mut assignments: Vec<_> =
            beeline.assignments.iter().map(|(name, value)| (&**name, value.clone())).collect();
        for (option, list) in [("hiveconf", properties), ("hivevar", variables)] {
            assignments.extend(list.split(';').filter(|pair| !pair.is_empty()).map(|pair| (option, pair.into())));
        }
        let mut connection = Connection::new(shell, user, &assignments);
        if !database.is_empty() {
            let database = database.to_lowercase();
            if shell.session.metastore().database(&database).is_none() {
                let cause = format!("Failed to open new session: Database {database} does not exist");
                return Err(failed(format!(
                    "Could not open client transport with JDBC Uri: {url}: {cause} (state=08S01,code=0)"
                )));
            }
            connection.client.catalog.database = database;
        }
        beeline.inform(shell, "Connected to: Skep (Hive version 3.1.3)");
        (beeline.url, self.connection) = (Some(url.into()), Some(connection));
        Ok(())
    }
}

fn split(text: &str, mark: char) -> (&str, &str) {
    text.split_once(mark).unwrap_or((text, ""))
}

/// Gives what follows the scheme.
fn check_url(url: &str) -> Flow<&str> {
    url.strip_prefix(SCHEME)
        .ok_or_else(|| failed(format!("No known driver to handle \"{url}\". The URL begins with {SCHEME}")))
}

impl Interpreter<'_, '_> {
    pub async fn beeline(&mut self, arguments: &[String]) -> Flow {
        let options = flags::parse(FLAGS, arguments).map_err(|problem| failed(format!("{problem}\n{USAGE}")))?;
        let mut beeline = Beeline::default();
        for (name, value) in &options {
            match *name {
                "help" => return self.print_line(USAGE).map(|()| 0),
                "hiveconf" | "hivevar" => beeline.assignments.push((name.to_string(), value.clone())),
                _ if name.len() > 1 => beeline.set(name, value)?,
                _ => {}
            }
        }
        let values =
            |wanted: &'static str| options.iter().filter(move |(name, _)| *name == wanted).map(|(_, value)| value);
        let (url, stops) = (values("u").next(), !beeline.forces);
        if let Some(url) = url {
            beeline.inform(self, &format!("Connecting to {url}"));
        }
        let mut console = Console::new(Front::Beeline(beeline), None);
        let flow = async {
            if let Some(url) = url {
                console.connect(self, url, values("n").next().map_or("", String::as_str)).await?;
            }
            for (name, value) in
                ["i", "e", "f"].into_iter().flat_map(|name| values(name).map(move |value| (name, value)))
            {
                match name {
                    _ if console.status != 0 && stops => break,
                    "e" => console.lines(self, value, stops).await?,
                    _ => console.beeline_file(self, value).await?,
                }
            }
            Ok(values("e").chain(values("f")).next().is_none() && !console.has_quit)
        };
        match flow.await {
            Ok(true) => console.read_input(self).await,
            flow => console.close(self, flow.map(drop)).await,
        }
    }
}
