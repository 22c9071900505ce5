//! A command with its arguments: a function, a built-in command or a script.

use skep_error::{Error, did_you_mean, text};

use super::{Flow, Interpreter, Stop};
use crate::commands;
use crate::syntax::{Command, Word};

const NOT_EXECUTABLE: u8 = 126;
const NOT_FOUND: u8 = 127;

impl Interpreter<'_, '_> {
    pub(super) async fn simple(&mut self, assignments: &[(String, Word)], words: &[Word]) -> Flow {
        let arguments = self.fields(words).await?;
        let (mut hidden, mut status) = (Vec::new(), 0);
        for (name, word) in assignments {
            let value = self.text(word).await?;
            self.trace(&format!("{name}={value}"));
            if arguments.is_empty() {
                self.state.set(name, &value);
                status = if word.iter().any(|part| part.is_substitution()) { self.state.status } else { status };
            } else {
                hidden.push((name.clone(), self.state.variables.get(name).cloned()));
                self.state.export(name, &value);
            }
        }
        if arguments.is_empty() {
            return Ok(status);
        }
        self.trace(&arguments.join(" "));
        let bytes: usize = arguments.iter().map(String::len).sum();
        self.word_bytes += bytes;
        let flow = self.invoke(&arguments).await;
        self.word_bytes -= bytes;
        self.state.restore(hidden);
        flow
    }

    fn trace(&mut self, line: &str) {
        if self.state.options.contains('x') {
            self.warn(&format!("+ {line}"));
        }
    }

    /// `arguments` begin with the command's name.
    pub async fn invoke(&mut self, arguments: &[String]) -> Flow {
        let Some((typed, rest)) = arguments.split_first() else { return Ok(0) };
        self.enter();
        if let Some(body) = self.state.functions.get(typed).map(|function| function.body.clone()) {
            return self.call(&body, rest).await;
        }
        let (folder, name) = typed.rsplit_once('/').unwrap_or(("bin", typed));
        let script = self.place(typed).status(self.session.files()).filter(|_| typed.contains('/'));
        // Wherever a course has installed a program, it is this one.
        let is_installed = folder.ends_with("bin") || script.is_none() && folder == ".";
        if is_installed && commands::names().any(|known| known == name) {
            let flow = self.run_named(name, rest).await;
            return self.reported(name, flow);
        }
        let (status, error) = match script {
            Some(file) if file.is_directory() => (NOT_EXECUTABLE, Error::command("Is a directory")),
            Some(file) if file.attributes.permission & 0o111 == 0 => {
                let hint = text!(
                    "Run chmod +x {typed} first, or use: sh {typed}",
                    "请先执行 chmod +x {typed}，或者改用：sh {typed}"
                );
                (NOT_EXECUTABLE, Error::command("Permission denied").with_hint(hint))
            }
            Some(_) => return self.run_file(arguments, "").await,
            None if typed.contains('/') => (NOT_FOUND, Error::command("No such file or directory")),
            None => (NOT_FOUND, self.not_found(name)),
        };
        self.reported(&format!("{}: {typed}", self.state.arguments[0]), Err(error.into()))?;
        Ok(status)
    }

    fn not_found(&self, name: &str) -> Error {
        let hint = match name.to_lowercase().as_str() {
            "select" | "show" | "create" | "use" | "insert" | "load" | "drop" | "desc" | "alter" | "dfs" => Some(
                text!("That is for Hive's prompt. Type hive first.", "这是 Hive 的语句，请先输入 hive 进入 Hive。"),
            ),
            "mysql" => Some(text!(
                "There is no MySQL here. The metastore is in Hive's sys database: SELECT * FROM sys.tbls;",
                "这里没有 MySQL。元数据在 Hive 的 sys 库里：SELECT * FROM sys.tbls;"
            )),
            _ if name.starts_with('[') => Some(text!(
                "A prompt was pasted, or [ lacks a space after it.",
                "可能把提示符一起粘贴了，或者 [ 后面少了空格。"
            )),
            _ if self.session.files().exists(&self.place(name).uri) => {
                Some(text!("To run that file, type: sh {name}", "要运行这个文件，请输入：sh {name}"))
            }
            _ => did_you_mean(name, commands::names()).filter(|_| name.len() > 3),
        };
        Error::command("command not found").with_hint(hint)
    }

    async fn call(&mut self, body: &Command, arguments: &[String]) -> Flow {
        let outer: Vec<_> = self.state.arguments.splice(1.., arguments.iter().cloned()).collect();
        self.state.hidden.push(Vec::new());
        let flow = self.run_command(body).await;
        let hidden = self.state.hidden.pop().unwrap_or_default();
        self.state.restore(hidden);
        self.state.arguments.splice(1.., outer);
        match flow {
            Err(Stop::Return(status)) => Ok(status),
            other => other,
        }
    }

    /// Runs the script `arguments[0]` in a new shell, with the `options` of `set`.
    pub async fn run_file(&mut self, arguments: &[String], options: &str) -> Flow {
        let source = self.read_shell_script(&arguments[0]).await?;
        let interpreter = source.strip_prefix("#!").and_then(|rest| rest.lines().next());
        if interpreter.is_some_and(|line| !line.contains("sh")) {
            return Err(super::failed(format!("{}: Skep runs only shell scripts", arguments[0])));
        }
        self.run_in_child(&source, arguments.to_vec(), options).await
    }

    pub async fn run_in_child(&mut self, source: &str, arguments: Vec<String>, options: &str) -> Flow {
        let outer = std::mem::replace(self.state, self.state.child(arguments));
        self.state.options = options.into();
        let flow = self.run_text(source).await;
        self.leave_subshell(outer, flow)
    }
}
