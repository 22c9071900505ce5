//! The user's session, which outlives any one connection: a new one is given the settings and the database of the last.

use skep_error::{Text, text};
use skep_protocol::quote_name;

use crate::Target;
use crate::connection::{Cancel, Connection, Limit, Trouble};

pub struct Session {
    target: Target,
    connection: Option<Connection>,
    pub database: String,
    /// The SET, RESET, ADD and DELETE commands that have succeeded, in order.
    commands: Vec<String>,
    has_temporaries: bool,
    /// For the next statement that the user runs.
    pub renewal: Option<Renewal>,
}

/// How a new connection differs from the one that was lost.
pub enum Renewal {
    Restored,
    /// A statement might now mean something else: a temporary table's name, for one, may be a real table's too.
    Incomplete(Text),
}

impl Session {
    pub fn open(target: Target) -> Result<Self, Trouble> {
        let (mut connection, cancel) = (Connection::open(&target)?, Cancel::default());
        let database = current_database(&mut connection, &cancel)?;
        let connection = Some(connection);
        Ok(Self { target, connection, database, commands: Vec::new(), has_temporaries: false, renewal: None })
    }

    pub fn close(&mut self) {
        self.connection.take().into_iter().for_each(Connection::close);
    }

    /// Call [`revive`](Self::revive) first.
    pub fn line(&mut self) -> Result<&mut Connection, Trouble> {
        self.connection.as_mut().ok_or_else(|| Trouble::Lost("the session has ended".into()))
    }

    /// Makes sure of the connection before anything is sent that could not safely be sent twice.
    pub fn revive(&mut self, cancel: &Cancel) -> Result<(), Trouble> {
        if self.connection.as_mut().is_some_and(|connection| connection.is_alive(cancel)) {
            return Ok(());
        }
        if let Some(dead) = self.connection.take() {
            std::thread::spawn(move || dead.close());
        }
        let mut connection = Connection::open(&self.target)?;
        let (mut restored, mut refusal) = (Vec::new(), None);
        for command in self.commands.iter().chain([&format!("USE {}", quote_name(&self.database))]) {
            match connection.run(command, Limit::NONE, cancel, None) {
                Ok(_) => restored.push(command.clone()),
                Err(Trouble::Refused(message)) => refusal = Some(message),
                Err(trouble) => return Err(trouble),
            }
        }
        self.database = current_database(&mut connection, cancel)?;
        self.commands.retain(|command| restored.contains(command));
        self.connection = Some(connection);

        let database = &self.database;
        let renewal = match (std::mem::take(&mut self.has_temporaries), refusal) {
            (false, None) => Renewal::Restored,
            (true, None) => Renewal::Incomplete(text!(
                "Its temporary tables and functions are gone. Create them again, then run this again.",
                "原会话的临时表和临时函数已不存在。请重新创建，然后再次运行。"
            )),
            (_, Some(refusal)) => Renewal::Incomplete(text!(
                "The new one is in the database {database}, has no temporary tables, and refused a setting of the old one: {refusal}",
                "新会话位于数据库 {database}，没有临时表，并且拒绝了原会话的一项设置：{refusal}"
            )),
        };
        if !matches!(self.renewal, Some(Renewal::Incomplete(_))) {
            self.renewal = Some(renewal);
        }
        Ok(())
    }

    /// Notes what a statement that succeeded did to the session.
    pub fn follow(&mut self, statement: &str, cancel: &Cancel) {
        let statement = skep_parser::strip_comments(statement);
        let words: Vec<_> = statement.split_whitespace().take(2).map(str::to_ascii_lowercase).collect();
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["use", written] => {
                // The server is asked because the name may be a variable.
                let asked = self.line().and_then(|line| current_database(line, cancel));
                self.database = asked.unwrap_or_else(|_| written.trim_matches('`').into());
            }
            ["create", "temporary"] => self.has_temporaries = true,
            ["set", next] if next == "role" || statement.contains('=') => self.commands.push(statement.to_string()),
            ["reset" | "add", ..] | ["delete", "jar" | "jars" | "file" | "files" | "archive" | "archives"] => {
                self.commands.push(statement.to_string());
            }
            _ => {}
        }
    }
}

fn current_database(connection: &mut Connection, cancel: &Cancel) -> Result<String, Trouble> {
    Ok(connection.ask("SELECT current_database()", cancel)?.concat().concat())
}
