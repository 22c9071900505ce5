//! Beeline's own `!commands`, and connecting.

use skep_jdbc::catalog;

use super::{FAILED, Login, USAGE};
use crate::consoles::connection::Connection;
use crate::consoles::{Console, Front};
use crate::interpreter::{Flow, Interpreter, failed};

const SCHEME: &str = "jdbc:hive2://";
const MAX_RUN_DEPTH: usize = 16;

impl Console {
    /// Takes a line that is Beeline's own: a `!command`, or an answer to `!connect`. Tells whether it was one.
    pub async fn beeline_line(&mut self, shell: &mut Interpreter<'_, '_>, line: &str) -> Flow<bool> {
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
            ["set", option, value] | [option @ "outputformat", value] => beeline.set(shell, option, value)?,
            ["sh", _, ..] => {
                self.status = shell.run_in_child(&command.trim_start()[2..], vec!["sh".into()], "").await?
            }
            ["run", path] => self.beeline_file(shell, path).await?,
            ["tables" | "table", ref name @ ..] | ["describe" | "desc" | "columns", ref name @ ..]
                if name.len() < 2 =>
            {
                self.connection.as_ref().ok_or_else(|| failed("No current connection"))?;
                let (metastore, name) = (shell.session.metastore(), name.first().copied());
                let listed = match words[0].starts_with('t') {
                    true => catalog::tables(metastore, None, name, &[]),
                    false => catalog::columns(metastore, None, name, None),
                };
                beeline.layout.print(shell, &listed).await?
            }
            _ => return Err(failed(format!("Unknown command, or wrong arguments: !{command}. Try !help"))),
        }
        Ok(())
    }

    pub async fn beeline_file(&mut self, shell: &mut Interpreter<'_, '_>, path: &str) -> Flow<()> {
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
    pub(super) async fn connect(&mut self, shell: &mut Interpreter<'_, '_>, url: &str, user: &str) -> Flow<()> {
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
        connection.client.catalog.is_remote = true;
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
