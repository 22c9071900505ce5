//! One terminal's shell, as its host drives it.

use serde::{Deserialize, Serialize};
use skep_driver::{Captured, Session};
use skep_error::Class;
use skep_hdfs::Disk;

use crate::Output;
use crate::consoles::Program;
use crate::interpreter::{Buffer, Flow, Interpreter, Io, Sink, Source, State, Stop};
use crate::syntax::{self, SyntaxError};

/// The status after Ctrl-C.
const INTERRUPTED: u8 = 130;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub text: String,
    /// Whether what is typed is a password, to be neither shown nor kept.
    pub secret: bool,
}

/// Serialised between commands, it lets a host that has lost its engine carry on.
#[derive(Serialize, Deserialize)]
pub struct Shell {
    pub(crate) state: State,
    pub(crate) programs: Vec<Program>,
    /// The lines of a command that is not yet whole.
    unfinished: String,
    /// The line that will end the open here-document.
    awaited: Option<String>,
    has_exited: bool,
}

/// What the host has for the shell.
enum Input<'a> {
    Script(&'a str),
    Command(&'a [String]),
    Line(&'a str),
    End,
}

impl Shell {
    /// A shell of the session's user, in its working directory.
    pub fn new(session: &Session) -> Self {
        Self {
            state: State::new(session),
            programs: Vec::new(),
            unfinished: String::new(),
            awaited: None,
            has_exited: false,
        }
    }

    /// For lines that come from a pipe rather than from a person.
    pub fn keep_no_history(&mut self) {
        self.state.history = None;
    }

    /// Runs a script with nothing on its standard input. Variables and the directory carry over to the next.
    pub async fn run(&mut self, session: &mut Session, script: &str) -> Captured {
        let (stdout, stderr) = (Buffer::default(), Buffer::default());
        let io = Io {
            stdin: Source::of(Vec::new()),
            stdout: Sink::Kept(stdout.clone()),
            stderr: Sink::Kept(stderr.clone()),
        };
        let status = self.take_with(session, Input::Script(script), io, &mut |_| {}).await;
        Captured { stdout: stdout.take(), stderr: stderr.take(), status }
    }

    /// Runs one command, such as `hive -S`, whose words are already cut. It may stay, and prompt for lines.
    pub async fn start(&mut self, session: &mut Session, command: &[String], output: &mut Output<'_>) -> u8 {
        self.take(session, Input::Command(command), output).await
    }

    /// Takes one typed line, or several pasted ones, each for whichever program is then at the prompt.
    pub async fn feed(&mut self, session: &mut Session, lines: &str, output: &mut Output<'_>) -> u8 {
        for line in lines.strip_suffix('\n').unwrap_or(lines).split('\n') {
            self.take(session, Input::Line(line.strip_suffix('\r').unwrap_or(line)), output).await;
            if session.host().cancel.is_requested() {
                break;
            }
        }
        self.state.status
    }

    /// Ctrl-D: ends the program at the prompt.
    pub async fn end_input(&mut self, session: &mut Session, output: &mut Output<'_>) -> u8 {
        self.take(session, Input::End, output).await
    }

    /// Ctrl-C at a prompt: forgets the unfinished command.
    pub fn interrupt(&mut self) {
        (self.unfinished, self.awaited) = (String::new(), None);
        self.programs.pop_if(|program| matches!(program, Program::Typing { .. }));
        if let Some(Program::Console(console)) = self.programs.last_mut() {
            console.interrupt();
        }
    }

    /// Whether `hive`, `beeline`, `su` or the like has yet to end.
    pub fn is_in_program(&self) -> bool {
        !self.programs.is_empty()
    }

    /// Whether the last input was the outermost shell's `exit`. A host with nowhere to go may carry on.
    pub fn has_exited(&self) -> bool {
        self.has_exited
    }

    pub fn prompt(&self) -> Prompt {
        let State { user, directory, .. } = &self.state;
        let text = match self.programs.last() {
            Some(Program::Console(console)) => return console.prompt(),
            Some(Program::Typing { .. }) => String::new(),
            _ if !self.unfinished.is_empty() => "> ".into(),
            _ => {
                let folder = if directory.is_root() {
                    "/"
                } else if *directory == self.state.home() {
                    "~"
                } else {
                    directory.name()
                };
                format!("[{user}@localhost {folder}]{} ", if user == "root" { '#' } else { '$' })
            }
        };
        Prompt { text, secret: false }
    }

    /// That of the program at the prompt, oldest first.
    pub fn history(&self) -> Vec<String> {
        match self.programs.last() {
            Some(Program::Console(console)) => console.history.clone(),
            _ => self.state.history.as_ref().map(|history| history.borrow().clone()).unwrap_or_default(),
        }
    }

    async fn take(&mut self, session: &mut Session, input: Input<'_>, output: &mut Output<'_>) -> u8 {
        let io = Io { stdin: Source::Terminal, stdout: Sink::Stdout, stderr: Sink::Stderr };
        self.take_with(session, input, io, output).await
    }

    /// Lends the session to the interpreter, and gives it back as it was.
    async fn take_with(&mut self, session: &mut Session, input: Input<'_>, io: Io, output: &mut Output<'_>) -> u8 {
        let (user, directory) = (session.client.user.clone(), session.files().base(Disk::Local));
        let Self { state, programs, unfinished, awaited, .. } = self;
        let depth = state.inherited_depth();
        let mut interpreter = Interpreter { session, state, programs, output, io, depth, word_bytes: 0 };
        interpreter.enter();
        let flow = interpreter.take(input, unfinished, awaited).await;
        self.has_exited = matches!(flow, Err(Stop::Exit(_))) && interpreter.programs.is_empty();
        interpreter.state.status = interpreter.conclude(flow);
        session.client.user = user;
        session.set_working_directory(directory.path());
        self.state.status
    }
}

impl Interpreter<'_, '_> {
    async fn take(&mut self, input: Input<'_>, unfinished: &mut String, awaited: &mut Option<String>) -> Flow {
        self.session.refresh().await?;
        let line = match input {
            Input::Script(script) => return self.run_text(script).await,
            Input::Command(command) => return self.invoke(command).await,
            Input::Line(line) => Some(line),
            Input::End => None,
        };
        if let Some(program) = self.programs.pop_if(|program| !matches!(program, Program::Login(_))) {
            return self.resume(program, line).await;
        }
        let Some(line) = line else {
            return match std::mem::take(unfinished) {
                text if text.is_empty() => Err(Stop::Exit(self.state.status)),
                text => self.run_text(&(text + &awaited.take().unwrap_or_default())).await,
            };
        };
        unfinished.extend([line, "\n"]);
        if awaited.as_ref().is_some_and(|awaited| awaited != line.trim_start_matches('\t')) {
            return Ok(self.state.status);
        }
        *awaited = None;
        let parsed = match syntax::parse(unfinished) {
            Err(SyntaxError::Incomplete) => return Ok(self.state.status),
            Err(SyntaxError::OpenDocument(delimiter)) => {
                *awaited = Some(delimiter);
                return Ok(self.state.status);
            }
            parsed => parsed,
        };
        let text = std::mem::take(unfinished);
        if let Some(history) = &self.state.history {
            crate::consoles::remember(&mut history.borrow_mut(), &text);
        }
        match parsed {
            Ok(script) if script.is_empty() => Ok(self.state.status),
            Ok(script) if syntax::copies_typed_lines(&script) => {
                self.programs.push(Program::Typing { command: text, text: String::new() });
                Ok(0)
            }
            Ok(script) => self.run_script(&script).await,
            Err(error) => Ok(self.syntax_error(error)),
        }
    }

    fn conclude(&mut self, flow: Flow) -> u8 {
        match flow {
            Ok(status) | Err(Stop::Return(status)) => status,
            Err(Stop::Exit(status)) => {
                if let Some(Program::Login(outer)) =
                    self.programs.pop_if(|program| matches!(program, Program::Login(_)))
                {
                    *self.state = *outer;
                }
                status
            }
            Err(Stop::Break(_) | Stop::Continue(_)) => 0,
            Err(Stop::Abort(error)) if *error.class() == Class::Cancelled => {
                self.warn("^C");
                INTERRUPTED
            }
            Err(Stop::Abort(error) | Stop::Failed(error)) => {
                self.reported("bash", Err(Stop::Failed(error))).unwrap_or(1)
            }
        }
    }
}
