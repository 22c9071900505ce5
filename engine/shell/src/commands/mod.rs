//! Every command that the shell has. There are no others: it runs no program of the host's.

mod builtins;
mod cluster;
mod date;
mod files;
mod fsck;
mod listing;
mod printing;
mod test;
mod text;

use crate::interpreter::{CLEAR_SCREEN, Flow, Interpreter};

/// By topic, as `help` lists them. The text filters are the `filters` crate's.
const COMMANDS: [(&str, &str); 6] = [
    ("Hive", "hive beeline hadoop hdfs"),
    ("Files", "cd pwd ls ll mkdir rmdir rm cp mv touch chmod tee vi vim nano"),
    ("Values", "echo printf date seq expr basename dirname test [ true false :"),
    ("Scripts", "sh bash source . export local unset set shift read eval exit return break continue nohup"),
    ("Session", "su whoami hostname env which history clear help"),
    (
        "Nothing to start",
        "start-all.sh start-dfs.sh start-yarn.sh stop-all.sh stop-dfs.sh stop-yarn.sh hadoop-daemon.sh yarn-daemon.sh \
         mr-jobhistory-daemon.sh hiveserver2 schematool jps",
    ),
];

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().flat_map(|(_, names)| names.split(' ')).chain(skep_filters::names())
}

impl Interpreter<'_, '_> {
    /// `name` is one of [`names`].
    pub async fn run_named(&mut self, name: &str, arguments: &[String]) -> Flow {
        if let Some(filter) = skep_filters::Filter::named(name, arguments) {
            return self.filter(name, filter?).await;
        }
        match name {
            "hive" => Box::pin(self.hive(arguments)).await,
            "beeline" => Box::pin(self.beeline(arguments)).await,
            "hadoop" | "hdfs" => self.hadoop(name, arguments).await,
            "cd" => self.cd(arguments),
            "pwd" => self.print(format!("{}\n", self.state.directory.path())).map(|()| 0),
            "ls" | "ll" => self.ls(name == "ll", arguments),
            "mkdir" | "rmdir" | "rm" | "touch" | "chmod" => self.change_each(name, arguments).await,
            "cp" | "mv" => self.transfer(name, arguments).await,
            "tee" => self.tee(arguments).await,
            "vi" | "vim" | "nano" => self.edit(arguments),
            "echo" => self.print(printing::echo(arguments)).map(|()| 0),
            "printf" => self.print(printing::printf(arguments)?).map(|()| 0),
            "seq" => self.print(printing::seq(arguments)?).map(|()| 0),
            "basename" | "dirname" => self.say(&printing::path_part(name, arguments)?),
            "date" => self.date(arguments),
            "expr" => self.expr(arguments),
            "test" | "[" => self.test(name, arguments),
            "true" | ":" => Ok(0),
            "false" => Ok(1),
            "sh" | "bash" => self.sh(name, arguments).await,
            "source" | "." => self.source(arguments).await,
            "eval" => self.run_text(&arguments.join(" ")).await,
            "nohup" => {
                Box::pin(self.invoke(&arguments[arguments.iter().take_while(|word| *word == name).count()..])).await
            }
            "export" | "local" | "unset" | "env" => self.declare(name, arguments),
            "set" => self.set(arguments),
            "read" => self.read(arguments),
            "shift" | "exit" | "return" | "break" | "continue" => self.counted(name, arguments),
            "su" => self.su(arguments).await,
            "whoami" => self.say(&self.state.user.clone()),
            "hostname" => self.say("localhost"),
            "which" => self.which(arguments),
            "history" => self.history(),
            "clear" => self.print(CLEAR_SCREEN).map(|()| 0),
            "help" => self.help(),
            _ => self.nothing_to_start(),
        }
    }

    /// Prints a line, and succeeds.
    pub fn say(&mut self, line: &str) -> Flow {
        self.print_line(line).map(|()| 0)
    }

    fn help(&mut self) -> Flow {
        for (topic, names) in COMMANDS {
            self.print_line(&format!("{topic}: {names}"))?;
        }
        self.say(&format!("Text: {}", skep_filters::names().collect::<Vec<_>>().join(" ")))
    }

    fn which(&mut self, wanted: &[String]) -> Flow {
        let home = self.state.get("HIVE_HOME").unwrap_or("/usr").to_owned();
        let found: Vec<_> = wanted.iter().filter(|wanted| names().any(|name| name == *wanted)).collect();
        for name in &found {
            let prefix = if name.starts_with("hive") || *name == "beeline" { &home } else { "/usr" };
            self.print_line(&format!("{prefix}/bin/{name}"))?;
        }
        Ok(u8::from(found.len() < wanted.len()))
    }
}
