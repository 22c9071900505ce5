//! Commands that change the shell itself.

use skep_driver::Reader;
use skep_error::text;
use skep_filters::Options;
use skep_hdfs::Uri;

use crate::consoles::Program;
use crate::interpreter::{Flow, Interpreter, Source, Stop, describe, failed};
use crate::syntax::is_name;

impl Interpreter<'_, '_> {
    pub(super) fn cd(&mut self, arguments: &[String]) -> Flow {
        let place = match arguments {
            [] => self.place(self.state.home().path()),
            [back] if back == "-" => self.place(self.state.get("OLDPWD").ok_or_else(|| failed("OLDPWD not set"))?),
            [path] => self.place(path),
            _ => return Err(failed("too many arguments")),
        };
        let status = place.require(self.session.files(), "").map_err(|error| {
            let home = self.state.get("HIVE_HOME").filter(|_| error.hint().is_none() && place.typed.contains("hive"));
            match home {
                Some(home) => error.with_hint(text!(
                    "Here, Hive is in {home} ($HIVE_HOME).",
                    "这里的 Hive 位于 {home}（$HIVE_HOME）。"
                )),
                None => error,
            }
        })?;
        if status.is_file() {
            return Err(place.problem("", "Not a directory").into());
        }
        let previous = self.state.directory.clone();
        self.state.export("OLDPWD", previous.path());
        self.state.change_directory(status.uri);
        self.enter();
        if arguments == ["-"] { self.say(place.uri.path()) } else { Ok(0) }
    }

    /// `export`, `local`, `unset` and `env`.
    pub(super) fn declare(&mut self, command: &str, arguments: &[String]) -> Flow {
        match (command, arguments) {
            ("export" | "env", []) => {
                return self
                    .print(
                        self.state.environment().map(|(name, value)| format!("{name}={value}\n")).collect::<String>(),
                    )
                    .map(|()| 0);
            }
            ("env", _) => return Err(failed("to set a variable for one command, write NAME=value before it")),
            _ => {}
        }
        for argument in arguments {
            let (name, value) =
                argument.split_once('=').map_or((argument.as_str(), None), |(name, value)| (name, Some(value)));
            if !is_name(name) {
                return Err(failed(format!("`{argument}': not a valid identifier")));
            }
            let old = self.state.variables.remove(name);
            match command {
                "export" => self.state.export(name, value.or(old.as_ref().map(|old| &*old.value)).unwrap_or_default()),
                "local" => {
                    self.state.set(name, value.unwrap_or_default());
                    let hidden =
                        self.state.hidden.last_mut().ok_or_else(|| failed("can only be used in a function"))?;
                    hidden.push((name.into(), old));
                }
                _ => {}
            }
        }
        Ok(0)
    }

    pub(super) fn set(&mut self, arguments: &[String]) -> Flow {
        if arguments.is_empty() {
            let lines = self.state.variables.iter().map(|(name, variable)| format!("{name}={}\n", variable.value));
            return self.print(lines.collect::<String>()).map(|()| 0);
        }
        let mut rest = arguments.iter().peekable();
        while let Some(flags) = rest.next_if(|word| word.starts_with(['-', '+']) && *word != "--") {
            for letter in flags[1..].chars() {
                let option = match (letter, (letter == 'o').then(|| rest.next()).flatten().map(String::as_str)) {
                    ('e', _) | (_, Some("errexit")) => 'e',
                    ('u', _) | (_, Some("nounset")) => 'u',
                    ('x', _) | (_, Some("xtrace")) => 'x',
                    (_, Some("pipefail")) => 'p',
                    _ => return Err(failed(format!("{flags}: invalid option"))),
                };
                self.state.options.retain(|set| set != option);
                self.state.options.extend(flags.starts_with('-').then_some(option));
            }
        }
        if rest.next_if(|word| *word == "--").is_some() || rest.peek().is_some() {
            self.state.arguments.splice(1.., rest.cloned());
        }
        Ok(0)
    }

    /// The commands that take one number.
    pub(super) fn counted(&mut self, command: &str, arguments: &[String]) -> Flow {
        let parse =
            |text: &String| text.parse::<i64>().map_err(|_| failed(format!("{text}: numeric argument required")));
        let number = arguments.first().map(parse).transpose()?;
        let (status, count) =
            (number.map_or(self.state.status, |number| number as u8), number.unwrap_or(1).unsigned_abs() as usize);
        match command {
            "exit" => Err(Stop::Exit(status)),
            "return" => Err(Stop::Return(status)),
            "break" => Err(Stop::Break(count)),
            "continue" => Err(Stop::Continue(count)),
            _ if count >= self.state.arguments.len() => Ok(1),
            _ => {
                self.state.arguments.drain(1..=count);
                Ok(0)
            }
        }
    }

    pub(super) fn read(&mut self, arguments: &[String]) -> Flow {
        let options = Options::parse("r p:", arguments)?;
        let bytes = self.io.stdin.read_line()?;
        let mut line = String::from_utf8_lossy(&bytes).trim_end_matches('\n').to_owned();
        if !options.has("r") {
            line = line.split("\\\\").map(|part| part.replace('\\', "")).collect::<Vec<_>>().join("\\");
        }
        let separators = self.state.get("IFS").unwrap_or(" \t\n").to_owned();
        let is_blank = |letter: char| letter.is_ascii_whitespace() && separators.contains(letter);
        let names = if options.operands.is_empty() { vec!["REPLY".into()] } else { options.operands };
        let mut rest = line.trim_matches(is_blank);
        for (index, name) in names.iter().enumerate() {
            let parts = rest.split_once(|letter| separators.contains(letter)).filter(|_| index + 1 < names.len());
            let (value, after) = parts.unwrap_or((rest, ""));
            self.state.set(name, value);
            rest = after.trim_start_matches(is_blank);
        }
        Ok(u8::from(!bytes.ends_with(b"\n")))
    }

    pub(super) async fn sh(&mut self, name: &str, arguments: &[String]) -> Flow {
        let (flags, operands) = arguments.split_at(arguments.iter().take_while(|word| word.starts_with('-')).count());
        let options = flags.concat().replace('-', "");
        if let Some(unknown) = options.chars().find(|option| !"ceux".contains(*option)) {
            return Err(failed(format!("-{unknown}: invalid option")));
        }
        match operands {
            [source] if options.contains('c') => self.run_in_child(source, vec![name.into()], &options).await,
            [source, rest @ ..] if options.contains('c') => self.run_in_child(source, rest.to_vec(), &options).await,
            [_, ..] => self.run_file(operands, &options).await,
            [] if matches!(self.io.stdin, Source::Terminal) => {
                self.programs.push(Program::Login(Box::new(self.state.clone())));
                Ok(0)
            }
            [] => self.run_in_child(&self.read_piped_script(Reader::Shell)?, vec![name.into()], &options).await,
        }
    }

    pub(super) async fn source(&mut self, arguments: &[String]) -> Flow {
        let (path, given) = arguments.split_first().ok_or_else(|| failed("filename argument required"))?;
        // Scripts for cron begin by reading these, to find Hive.
        let is_profile = ["/etc/profile", ".bashrc", ".bash_profile"].iter().any(|name| path.ends_with(name));
        if is_profile && !self.session.files().exists(&self.place(path).uri) {
            return Ok(0);
        }
        let source = self.read_shell_script(path).await?;
        let outer =
            (!given.is_empty()).then(|| self.state.arguments.splice(1.., given.iter().cloned()).collect::<Vec<_>>());
        let flow = self.run_text(&source).await;
        if let Some(outer) = outer {
            self.state.arguments.splice(1.., outer);
        }
        if let Err(Stop::Return(status)) = flow { Ok(status) } else { flow }
    }

    /// Any name will do, with no password: users exist only to try out grants.
    pub(super) async fn su(&mut self, arguments: &[String]) -> Flow {
        let mut options = Options::parse("l,login c,command:", arguments)?;
        let logs_in = options.has("l") || options.operands.first().is_some_and(|first| first == "-");
        let user = options.operands.pop().filter(|user| user != "-").unwrap_or("root".into());
        if !is_name(&user.replace(['-', '.'], "_")) || user.starts_with('.') {
            return Err(failed(format!("user {user} does not exist")));
        }
        let outer = self.state.clone();
        self.state.export("USER", &user);
        let home = Uri::local(&if user == "root" { "/root".into() } else { format!("/home/{user}") });
        self.state.user = user;
        self.enter();
        if !self.session.files().is_on_host(&home) {
            self.state.export("HOME", home.path());
            if let Err(stop) = self.change_files(&|files| files.mkdirs(&home).map_err(describe)).await {
                return self.leave_subshell(outer, Err(stop));
            }
        }
        if logs_in {
            self.state.change_directory(self.state.home());
        }
        let piped = || Some(String::from_utf8_lossy(&self.io.stdin.read().ok()?).into_owned());
        let Some(command) = options.value("c").or_else(piped).filter(|command| !command.is_empty()) else {
            if self.depth > self.state.inherited_depth() + 1 {
                return self
                    .leave_subshell(outer, Err(failed("in a script, give the commands with -c or a here-document")));
            }
            self.programs.push(Program::Login(Box::new(outer)));
            return Ok(0);
        };
        let flow = self.run_text(&command).await;
        self.leave_subshell(outer, flow)
    }

    pub(super) fn history(&mut self) -> Flow {
        let entries = self.state.history.as_ref().map(|history| history.borrow().clone()).unwrap_or_default();
        (1..).zip(entries).try_for_each(|(number, entry)| self.print_line(&format!("{number:5}  {entry}"))).map(|()| 0)
    }
}
