//! The commands that Hive's console handles itself: SET, RESET, SOURCE, ADD and their like.

use skep_error::{Error, Result, text};
use skep_hdfs::Disk;
use skep_parser::Command;
use skep_settings::Support;

use crate::execution::Execution;
use crate::{Output, Reader};

const MAX_SOURCE_DEPTH: usize = 16;

impl Execution<'_, '_> {
    pub async fn run_command(&mut self, command: Command<'_>) -> Result<()> {
        match command {
            Command::Sql | Command::Empty | Command::Reload => {}
            Command::Quit => self.outcome.quits = true,
            Command::Set(argument) => self.set(argument.trim())?,
            Command::Reset(arguments) => self.reset(arguments),
            Command::Source(path) => return self.source(path.trim()).await,
            Command::Dfs(arguments) => return self.dfs(arguments).await,
            Command::Add(arguments) => self.add(arguments)?,
            Command::List(arguments) => self.list(arguments)?,
            Command::Delete(arguments) => self.delete(arguments)?,
            Command::Compile(arguments) => Box::pin(self.compile_script(arguments)).await?,
            Command::Shell(command) => return self.shell_command(command).await,
        }
        self.show_output();
        Ok(())
    }

    fn print(&mut self, column: &str, lines: &[String]) {
        self.outcome.output = Output::lines(column, lines.iter().map(String::as_bytes));
    }

    fn set(&mut self, argument: &str) -> Result<()> {
        if let [time, zone, name] = argument.split_whitespace().collect::<Vec<_>>()[..]
            && time.eq_ignore_ascii_case("time")
            && zone.eq_ignore_ascii_case("zone")
        {
            return self.session.client.settings.set("hive.local.time.zone", name);
        }
        match argument.split_once('=') {
            None if matches!(argument, "" | "-v") => self.print("set", &self.settings().list(argument == "-v")),
            None => self.print("set", &[self.settings().show(argument)?]),
            Some((name, value)) => {
                let name = name.trim();
                self.session.client.settings.set(name, value.trim())?;
                match skep_settings::support(name.strip_prefix("hiveconf:").unwrap_or(name)) {
                    Support::Accepted => {
                        self.notice(text!(
                            "{name} is accepted, but has no effect here.",
                            "{name} 可以设置，但在这里不起作用。"
                        ));
                    }
                    Support::Removed => {
                        self.notice(text!(
                            "Hive 3 no longer has {name}, and ignores it.",
                            "Hive 3 已移除 {name}，设置后会被忽略。"
                        ));
                    }
                    Support::Honoured | Support::UserDefined => {}
                }
            }
        }
        Ok(())
    }

    fn reset(&mut self, arguments: &str) {
        let (flags, names): (Vec<_>, Vec<_>) = arguments.split_whitespace().partition(|word| *word == "-d");
        let settings = &mut self.session.client.settings;
        if names.is_empty() && flags.is_empty() {
            settings.reset(None);
        } else if flags.is_empty() {
            names.iter().for_each(|name| settings.reset(Some(name)));
        } else {
            names.iter().for_each(|name| settings.reset_to_default(name));
            self.log(format!("Resetting {} to default values", names.join(", ")));
        }
    }

    /// Each statement of the file commits by itself, as in Hive.
    async fn source(&mut self, path: &str) -> Result<()> {
        if self.depth >= MAX_SOURCE_DEPTH {
            return Err(Error::command(format!("SOURCE is nested more than {MAX_SOURCE_DEPTH} deep, at {path}")));
        }
        let files = self.session.files();
        let status = files.resolve(path, Disk::Local).ok().and_then(|uri| files.status(&uri));
        let Some(file) = status.filter(|status| status.is_file()) else {
            let quoted = text!("SOURCE takes its path without quotes.", "SOURCE 的路径不要加引号。");
            let error = Error::command(format!("File: {path} is not a file."));
            return Err(error.with_hint(path.starts_with(['\'', '"']).then_some(quoted)));
        };
        let script = Reader::Hive.decode(path, &files.read(&file.uri).await?)?;
        let (mut printed, mut result) = (Vec::new(), Ok(()));
        for statement in skep_parser::split_script(&script) {
            let inner =
                Box::pin(Execution::new(self.session, self.observer, self.depth + 1).run(&statement.text)).await;
            let is_last = self.session.ends_script(&inner);
            printed.extend(inner.output.chunks().flatten());
            self.outcome.log.extend(inner.log.iter().cloned());
            self.outcome.notices.extend(inner.notices.iter().cloned());
            if is_last {
                (self.outcome.statement, self.outcome.quits) = (inner.statement, inner.quits);
                result = inner.error.map_or(Ok(()), Err);
                break;
            }
            self.outcome.log.extend(inner.error_report(self.session.client.language()).inspect(|report| {
                (self.observer)(crate::Event::Complaint(report));
            }));
        }
        if !printed.is_empty() {
            self.outcome.output = Output::verbatim("source", printed);
        }
        result
    }

    fn add(&mut self, arguments: &str) -> Result<()> {
        let (kind, paths) = resources(arguments).filter(|(_, paths)| !paths.is_empty()).ok_or_else(|| usage("add"))?;
        match kind {
            Resource::File => {}
            Resource::Archive => return Err(Error::unsupported("ADD ARCHIVE")),
            Resource::Jar => {
                return Err(Error::unsupported("ADD JAR, as it has no Java virtual machine").with_hint(text!(
                    "The JSON, CSV and regex SerDes need no jar. Write a function in JavaScript instead: ADD FILE f.js, then \
                     CREATE TEMPORARY FUNCTION f AS 'ClassName'. The course's lesson \"Your own functions\" shows how.",
                    "JSON、CSV 和正则 SerDe 无需添加 jar。自定义函数请改用 JavaScript 编写：先 ADD FILE f.js，再 \
                     CREATE TEMPORARY FUNCTION f AS '类名'。写法见课程中的“自定义函数”一课。"
                )));
            }
        }
        for path in &paths {
            if !self.session.files().exists(&self.session.files().resolve(path, Disk::Local)?) {
                return Err(Error::command(format!("{path} does not exist")));
            }
        }
        self.log(format!("Added resources: [{}]", paths.join(", ")));
        self.session.client.files.extend(paths.into_iter().map(str::to_owned));
        Ok(())
    }

    fn list(&mut self, arguments: &str) -> Result<()> {
        let (kind, wanted) = resources(arguments).ok_or_else(|| usage("list"))?;
        let added = self.session.client.files.iter().filter(|path| selects(kind, &wanted, path));
        self.print("resource", &added.cloned().collect::<Vec<_>>());
        Ok(())
    }

    fn delete(&mut self, arguments: &str) -> Result<()> {
        let (kind, unwanted) = resources(arguments).ok_or_else(|| usage("delete"))?;
        self.session.client.files.retain(|path| !selects(kind, &unwanted, path));
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Resource {
    File,
    Jar,
    Archive,
}

fn resources(arguments: &str) -> Option<(Resource, Vec<&str>)> {
    let mut words = arguments.split_whitespace();
    let kind = match words.next()?.to_ascii_lowercase().as_str() {
        "file" | "files" => Resource::File,
        "jar" | "jars" => Resource::Jar,
        "archive" | "archives" => Resource::Archive,
        _ => return None,
    };
    Some((kind, words.collect()))
}

/// Whether a command about `paths`, or about every resource of its kind, means the added file `path`.
fn selects(kind: Resource, paths: &[&str], path: &str) -> bool {
    kind == Resource::File && (paths.is_empty() || paths.contains(&path))
}

fn usage(command: &str) -> Error {
    Error::command(format!("Usage: {command} [FILE|JAR|ARCHIVE] <value> [<value>]*"))
}
