//! The `hive` command.

use serde::{Deserialize, Serialize};
use skep_driver::{Outcome, Reader};
use skep_error::{Class, text};
use skep_hdfs::Uri;
use skep_jdbc::GENERIC_ERROR;
use skep_settings::keys;

use super::connection::{Connection, Showing};
use super::flags::{self, Flag};
use super::{Console, Front};
use crate::interpreter::{Flow, Interpreter};

pub const HIVE_USAGE: &str = "\
usage: hive
 -d,--define <key=value>          Set a variable, used as ${key}
    --database <databasename>     Start in this database
 -e <quoted-query-string>         Run these statements
 -f <filename>                    Run the statements in a file
 -H,--help                        Print this help
    --hiveconf <property=value>   Set a property
    --hivevar <key=value>         The same as --define
 -i <filename>                    Run a file first, in place of .hiverc
 -S,--silent                      Print only results and errors
 -v,--verbose                     Print each statement before it runs";

const FLAGS: &[Flag] = &[
    (&["hivevar", "d", "define"], true),
    (&["database"], true),
    (&["e"], true),
    (&["f"], true),
    (&["help", "H", "h"], false),
    (&["hiveconf"], true),
    (&["i"], true),
    (&["silent", "S"], false),
    (&["verbose", "v"], false),
    (&["version"], false),
];

const HISTORY_FILE: &str = ".hivehistory";

// Hive's own exit statuses.
const MISUSED: u8 = 2;
const UNREADABLE: u8 = 3;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Hive {
    is_silent: bool,
    is_verbose: bool,
}

impl Hive {
    pub async fn run(
        &self,
        shell: &mut Interpreter<'_, '_>,
        connection: &mut Connection,
        statement: &str,
    ) -> Flow<Outcome> {
        if self.is_verbose {
            shell.print_line(statement)?;
        }
        let is_silent = self.is_silent || connection.client.settings.get(keys::SESSION_SILENT);
        let outcome =
            connection.execute(shell, statement, if is_silent { Showing::ROWS } else { Showing::ALL }).await?;
        if let Some(report) = outcome.error_report(connection.client.language()) {
            shell.warn(&report);
        }
        Ok(outcome)
    }
}

/// Hive exits with the error's code, of which a process keeps the low byte.
pub(super) fn exit_status(outcome: &Outcome) -> u8 {
    let Some(error) = &outcome.error else { return 0 };
    let status = match error.class() {
        Class::Parse | Class::Semantic | Class::Exception(_) => error.code().unwrap_or(GENERIC_ERROR) as u8,
        Class::Execution { return_code, .. } => *return_code as u8,
        _ => 1,
    };
    status.max(1)
}

pub(super) fn prompt(connection: Option<&Connection>, continues: bool) -> String {
    let name = connection.map_or_else(String::new, |Connection { client, .. }| {
        let name = client.settings.get(keys::CLI_PROMPT);
        let name = client.settings.substitute(&name).unwrap_or(name);
        if client.settings.get(keys::PRINT_CURRENT_DB) { format!("{name} ({})", client.catalog.database) } else { name }
    });
    if continues { format!("{}> ", " ".repeat(name.chars().count())) } else { name + "> " }
}

impl Interpreter<'_, '_> {
    pub async fn hive(&mut self, arguments: &[String]) -> Flow {
        match arguments {
            [flag, service, rest @ ..] if flag == "--service" => match service.as_str() {
                "cli" => self.hive_console(rest).await,
                "beeline" => self.beeline(rest).await,
                "version" => self.version("Hive 3.1.3"),
                "metastore" | "hiveserver2" | "hiveserver" | "hwi" | "schemaTool" | "schematool" => {
                    self.nothing_to_start()
                }
                _ => self.print_line(&format!("Service {service} not found")).map(|()| 7),
            },
            _ => self.hive_console(arguments).await,
        }
    }

    async fn hive_console(&mut self, arguments: &[String]) -> Flow {
        let parsed = flags::parse(FLAGS, arguments).and_then(|options| {
            let has = |wanted| options.iter().any(|(name, _)| *name == wanted);
            if has("e") && has("f") {
                Err("The '-e' and '-f' options cannot be specified simultaneously".into())
            } else {
                Ok(options)
            }
        });
        let options = match parsed {
            Ok(options) => options,
            Err(problem) => {
                self.warn(&format!("{problem}\n{HIVE_USAGE}"));
                return Ok(MISUSED);
            }
        };
        let values =
            |wanted: &'static str| options.iter().filter(move |(name, _)| *name == wanted).map(|(_, value)| value);
        let has = |name| values(name).next().is_some();
        if has("help") {
            return self.print_line(HIVE_USAGE).map(|()| 0);
        }
        if has("version") {
            return self.version("Hive 3.1.3");
        }

        let mut connection = Connection::new(self, self.state.hadoop_user(), &options);
        connection.configure(self).await?;
        let mut first_files: Vec<_> = values("i").cloned().collect();
        if first_files.is_empty() {
            first_files = self.hiverc_files(&connection);
        }
        let mut console = Console::new(Front::Hive(Hive { is_silent: true, is_verbose: false }), Some(connection));
        let flow = async {
            if let Some(database) = values("database").next() {
                console.script(self, &format!("use `{}`", database.replace('`', "``"))).await?;
            }
            for path in first_files.iter() {
                if console.status == 0 {
                    console.file(self, path).await?;
                }
            }
            console.front = Front::Hive(Hive { is_silent: has("silent"), is_verbose: has("verbose") });
            match (values("e").next(), values("f").next()) {
                _ if console.status != 0 || console.has_quit => {}
                (Some(script), _) => console.script(self, script).await?,
                (_, Some(path)) => console.file(self, path).await?,
                _ => return Ok(true),
            }
            Ok(false)
        };
        match flow.await {
            Ok(true) => console.read_input(self).await,
            flow => console.close(self, flow.map(drop)).await,
        }
    }

    fn hiverc_files(&self, connection: &Connection) -> Vec<String> {
        let installed = self.state.get("HIVE_HOME").map(|home| Uri::local(home).join("bin"));
        let folders = [installed, connection.client.configuration_directory(), Some(self.state.home())];
        let files = folders.into_iter().flatten().map(|folder| folder.join(".hiverc"));
        files.filter(|file| self.session.files().exists(file)).map(|file| file.path().into()).collect()
    }

    pub(super) async fn hive_history(&self) -> Vec<String> {
        let text = self.read_text(self.state.home().join(HISTORY_FILE).path()).await.unwrap_or_default();
        text.lines().map(String::from).collect()
    }

    /// History that cannot be written, as on a full disk, must not stop the work.
    pub(super) async fn save_hive_history(&mut self, history: &[String]) {
        let place = self.place(self.state.home().join(HISTORY_FILE).path());
        self.write_file(&place, (history.join("\n") + "\n").as_bytes(), false).await.ok();
    }
}

impl Console {
    /// The text of a script on the local disk or, by its URI, in HDFS. Says why if there is none.
    pub(super) async fn read_script(&mut self, shell: &mut Interpreter<'_, '_>, path: &str) -> Flow<Option<String>> {
        let files = shell.session.files();
        let uri = Uri::resolve(path, &shell.state.directory).unwrap_or_else(|_| shell.place(path).uri);
        if files.status(&uri).is_some_and(|status| status.is_file()) {
            return Ok(Some(Reader::Hive.decode(path, &files.read(&uri).await?)?));
        }
        shell.warn(&format!("Could not open input file for reading. (File {uri} does not exist)"));
        if path.contains(' ') {
            shell.notice(&text!("-f takes a file. For statements, use -e.", "-f 后面跟文件名；直接执行语句请用 -e。"));
        }
        self.status = UNREADABLE;
        Ok(None)
    }

    async fn file(&mut self, shell: &mut Interpreter<'_, '_>, path: &str) -> Flow<()> {
        match self.read_script(shell, path).await? {
            Some(script) => self.script(shell, &script).await,
            None => Ok(()),
        }
    }
}
