//! Lists, pipelines, conditions and loops.

use std::pin::Pin;

use skep_error::Error;

use super::{Flow, Interpreter, MAX_DEPTH, Source, State, Stop};
use crate::syntax::{self, Command, Kind, Script, Step, SyntaxError, Word};

impl Interpreter<'_, '_> {
    /// Nothing runs if any of it is malformed.
    pub async fn run_text(&mut self, source: &str) -> Flow {
        // A script saved on Windows would otherwise fail on invisible characters.
        let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n") + "\n";
        match syntax::parse(&source) {
            Ok(script) => self.run_script(&script).await,
            Err(error) => Ok(self.syntax_error(error)),
        }
    }

    pub fn syntax_error(&mut self, error: SyntaxError) -> u8 {
        let message = match error {
            SyntaxError::Incomplete => "syntax error: unexpected end of file".into(),
            SyntaxError::OpenDocument(delimiter) => {
                format!("here-document is never closed (wanted `{delimiter}' alone on a line)")
            }
            SyntaxError::Invalid(message) => message,
        };
        self.warn(&format!("{}: {message}", self.state.arguments[0]));
        2
    }

    pub async fn run_script(&mut self, script: &[Step]) -> Flow {
        let mut status = 0;
        for (index, step) in script.iter().enumerate() {
            if step.needs.is_some_and(|success| success != (status == 0)) {
                continue;
            }
            let is_condition = step.negated || script.get(index + 1).is_some_and(|next| next.needs.is_some());
            self.state.conditions += usize::from(is_condition);
            let flow = self.pipeline(&step.commands).await;
            self.state.conditions -= usize::from(is_condition);
            status = if step.negated { u8::from(flow? == 0) } else { flow? };
            self.state.status = status;
            if status != 0 && !is_condition && self.state.conditions == 0 && self.state.options.contains('e') {
                return Err(Stop::Exit(status));
            }
        }
        Ok(status)
    }

    async fn pipeline(&mut self, commands: &[Command]) -> Flow {
        if let [only] = commands {
            return self.run_command(only).await;
        }
        let (stdin, mut status) = (self.io.stdin.clone(), Ok(0));
        for (index, command) in commands.iter().enumerate() {
            let capture = (index + 1 < commands.len()).then(|| self.begin_capture());
            let outer = self.state.clone();
            let flow = self.run_command(command).await;
            let flow = self.leave_subshell(outer, flow);
            if let Some(capture) = capture {
                self.io.stdin = Source::of(self.end_capture(capture));
            }
            if !matches!(flow, Ok(0)) || !self.state.options.contains('p') {
                status = flow;
            }
            if status.is_err() {
                break;
            }
        }
        self.io.stdin = stdin;
        status
    }

    /// Goes back to the `outer` shell, for which an `exit` inside is only a status.
    pub fn leave_subshell(&mut self, outer: State, flow: Flow) -> Flow {
        *self.state = outer;
        self.enter();
        match flow {
            Err(Stop::Exit(status) | Stop::Return(status)) => Ok(status),
            Err(Stop::Break(_) | Stop::Continue(_)) => Ok(0),
            other => other,
        }
    }

    /// Has the session act as this shell's user, in its directory.
    pub fn enter(&mut self) {
        self.session.set_working_directory(self.state.directory.path());
        self.state.hadoop_user().clone_into(&mut self.session.client.user);
    }

    pub fn run_command<'s>(&'s mut self, command: &'s Command) -> Pin<Box<dyn Future<Output = Flow> + 's>> {
        Box::pin(async move {
            self.checkpoint().await?;
            self.state.check_size()?;
            if self.depth >= MAX_DEPTH {
                return Err(Stop::Abort(Error::command(format!("commands are nested more than {MAX_DEPTH} deep"))));
            }
            self.depth += 1;
            let (outer, mut pending, mut flow) = (self.io.clone(), Vec::new(), Ok(0));
            for redirect in &command.redirects {
                if flow.is_ok() {
                    flow = self.redirect(redirect, &mut pending).await.map(|()| 0);
                }
            }
            if flow.is_ok() {
                flow = self.run_kind(&command.kind).await;
            }
            let shell = self.state.arguments[0].clone();
            let flow = self.reported(&shell, flow);
            self.io = outer;
            self.depth -= 1;
            let written = self.flush(pending).await;
            self.reported(&shell, written.and(flow))
        })
    }

    async fn run_kind(&mut self, kind: &Kind) -> Flow {
        match kind {
            Kind::Simple { assignments, words } => self.simple(assignments, words).await,
            Kind::Group(script) => self.run_script(script).await,
            Kind::Subshell(script) => self.subshell(script).await,
            Kind::If { branches, otherwise } => {
                for (condition, body) in branches {
                    if self.holds(condition).await? {
                        return self.run_script(body).await;
                    }
                }
                self.run_script(otherwise).await
            }
            Kind::For { name, words, body } => {
                let mut status = 0;
                for value in self.fields(words).await? {
                    self.state.set(name, &value);
                    if !self.turn(body, &mut status).await? {
                        break;
                    }
                }
                Ok(status)
            }
            Kind::Counted { parts: [start, condition, step], body } => {
                let mut status = 0;
                self.number(start).await?;
                while (condition.is_empty() || self.number(condition).await? != 0)
                    && self.turn(body, &mut status).await?
                {
                    self.number(step).await?;
                }
                Ok(status)
            }
            Kind::While { until, condition, body } => {
                let mut status = 0;
                while self.holds(condition).await? != *until && self.turn(body, &mut status).await? {}
                Ok(status)
            }
            Kind::Case { subject, arms } => self.case(subject, arms).await,
            Kind::Function { name, function } => {
                self.state.functions.insert(name.clone(), function.clone());
                Ok(0)
            }
            Kind::Arithmetic(expression) => Ok(u8::from(self.number(expression).await? == 0)),
            Kind::Conditional(words) => self.conditional(words).await,
        }
    }

    pub(super) async fn subshell(&mut self, script: &[Step]) -> Flow {
        let outer = self.state.clone();
        let flow = self.run_script(script).await;
        self.leave_subshell(outer, flow)
    }

    async fn holds(&mut self, condition: &[Step]) -> Flow<bool> {
        self.state.conditions += 1;
        let flow = self.run_script(condition).await;
        self.state.conditions -= 1;
        Ok(flow? == 0)
    }

    /// Runs a loop's body once, and tells whether the loop goes on.
    async fn turn(&mut self, body: &[Step], status: &mut u8) -> Flow<bool> {
        *status = 0;
        match self.run_script(body).await {
            Ok(last) => *status = last,
            Err(Stop::Continue(..=1)) => {}
            Err(Stop::Break(..=1)) => return Ok(false),
            Err(Stop::Continue(loops)) => return Err(Stop::Continue(loops - 1)),
            Err(Stop::Break(loops)) => return Err(Stop::Break(loops - 1)),
            Err(stop) => return Err(stop),
        }
        Ok(true)
    }

    async fn case(&mut self, subject: &Word, arms: &[(Vec<Word>, Script)]) -> Flow {
        let subject = self.text(subject).await?;
        for (patterns, body) in arms {
            for pattern in patterns {
                if self.joined(pattern).await?.matcher()(&subject) {
                    return self.run_script(body).await;
                }
            }
        }
        Ok(0)
    }
}
