//! The command of a TRANSFORM, which Hive starts without a shell.

use skep_error::{Error, Result, text};

use crate::{Filter, Input, names};

/// One utility, or the several of `sh -c 'a | b'`.
pub struct Pipeline {
    stages: Vec<(String, Filter)>,
    is_line_by_line: bool,
}

/// Cuts a command at spaces, as Hive does: quotes group, and nothing escapes. `None` if a quote is left open.
pub fn split_words(command: &str) -> Option<Vec<String>> {
    split_stages(command, "")?.pop()
}

/// Also cuts into commands, at any of `dividers`.
fn split_stages(text: &str, dividers: &str) -> Option<Vec<Vec<String>>> {
    let (mut stages, mut words, mut word, mut quote) = (Vec::new(), Vec::new(), None::<String>, None);
    for letter in text.chars() {
        match quote {
            Some(open) if open == letter => quote = None,
            None if matches!(letter, '\'' | '"') => {
                word.get_or_insert_default();
                quote = Some(letter);
            }
            None if letter.is_ascii_whitespace() => words.extend(word.take()),
            None if dividers.contains(letter) => {
                words.extend(word.take());
                stages.push(std::mem::take(&mut words));
            }
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    stages.push(words);
    quote.is_none().then_some(stages)
}

fn program(words: &[String]) -> &str {
    words.first().and_then(|path| path.rsplit('/').next()).unwrap_or_default()
}

/// The file and its arguments, if the command is `node FILE ..` or `FILE.js ..`.
pub fn javascript_command(command: &str) -> Option<(String, Vec<String>)> {
    let words = split_words(command)?;
    let is_node = matches!(program(&words), "node" | "nodejs");
    let (file, arguments) = words.get(usize::from(is_node)..)?.split_first()?;
    let is_script = if is_node { !file.starts_with('-') } else { file.ends_with(".js") };
    is_script.then(|| (file.clone(), arguments.to_vec()))
}

impl Pipeline {
    pub fn new(command: &str) -> Result<Self> {
        let unclosed = || Error::runtime("A quote in the command is never closed");
        let words = split_words(command).ok_or_else(unclosed)?;
        let commands = match (program(&words), words.get(1..).unwrap_or_default()) {
            ("sh" | "bash", [flag, script]) if flag == "-c" => {
                let commands = split_stages(script, "|").ok_or_else(unclosed)?;
                if split_stages(script, "|;&<>$`\\").is_none_or(|all| all.len() > commands.len()) {
                    return Err(Error::unsupported("more than pipes and quotes in a TRANSFORM's sh -c"));
                }
                commands
            }
            _ => vec![words],
        };
        let is_line_by_line =
            commands.iter().all(|words| matches!((program(words), words.len()), ("cat", 1) | ("cut", _)));
        Ok(Self { stages: commands.iter().map(|words| stage(words)).collect::<Result<_>>()?, is_line_by_line })
    }

    /// Whether running it on parts of the input gives the same lines as running it on all.
    pub fn is_line_by_line(&self) -> bool {
        self.is_line_by_line
    }

    /// Fails unless the last utility exits with 0.
    pub fn run(&mut self, mut bytes: Vec<u8>) -> Result<Vec<u8>> {
        let mut failure = None;
        for (name, filter) in &mut self.stages {
            let mut out = Vec::new();
            let status =
                filter.apply(&[Input { name: None, bytes: &bytes }], &mut out).map_err(|error| failed(name, &error))?;
            (bytes, failure) = (out, (status != 0).then(|| format!("The script {name} exited with status {status}.")));
        }
        let hint = || {
            text!(
                "grep exits with 1 when no line matches, which fails the job.",
                "grep 没有匹配到任何行时以 1 退出，作业因此失败。"
            )
        };
        failure.map_or(Ok(bytes), |message| Err(Error::runtime(message).with_code(20003).with_hint(hint())))
    }
}

fn failed(name: &str, error: &Error) -> Error {
    Error::runtime(format!("{name}: {error}"))
}

fn stage(words: &[String]) -> Result<(String, Filter)> {
    let name = program(words);
    let Some(filter) = Filter::named(name, words.get(1..).unwrap_or_default()) else {
        let known = names().collect::<Vec<_>>().join(", ");
        return Err(Error::unsupported(format!("running the program '{name}'")).with_hint(text!(
            "TRANSFORM can use: {known}. For your own code, ADD FILE f.js and make 'node f.js' the whole command.",
            "TRANSFORM 可以使用：{known}。要运行自己的代码，请先 ADD FILE f.js，再用 'node f.js' 作为整条命令。"
        )));
    };
    let filter = filter.map_err(|error| failed(name, &error))?;
    match filter.files.iter().find(|file| *file != "-") {
        None => Ok((name.into(), filter)),
        Some(file) => Err(Error::runtime(format!("{name}: {file}: No such file or directory")).with_hint(text!(
            "The command reads only the rows, and no shell reads the command. For a pipe, write sh -c \"a | b\".",
            "命令只能读取传入的行，而且不经过 shell。要用管道，请写成 sh -c \"a | b\"。"
        ))),
    }
}
