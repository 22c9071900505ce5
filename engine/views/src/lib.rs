//! The engine as the page sees it: answers each [`Request`] from a [`Session`], in the protocol's plain types.

mod catalog;
mod changes;
mod decode;
mod editor;
mod files;
mod journeys;
mod outline;
mod plans;
mod results;
mod run;
mod terminal;
mod wizard;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use skep_driver::{Outcome, Output, Reader, Session};
use skep_error::{Language, Result};
use skep_lesson::Lesson;
use skep_protocol::{Answer, Event, Reply, Request, ResultSummary};
use skep_shell::Shell;

pub use crate::catalog::format_name;
pub use crate::editor::{Names, Positions, check, complete};
use crate::results::Results;
use crate::run::Reporter;
pub use crate::run::chosen_statements;

#[derive(Default)]
pub struct Views {
    results: Rc<RefCell<Results>>,
    /// The terminal's, once it has been opened.
    shell: Cell<Option<Shell>>,
}

impl Views {
    /// Empty until the terminal has been opened, and while it runs a command.
    pub fn terminal(&self) -> &Cell<Option<Shell>> {
        &self.shell
    }

    /// Keeps rows that came from elsewhere than a session. Their ids start from `seed`.
    pub fn keep(&self, output: Output, seed: u64) -> ResultSummary {
        let mut results = self.results.borrow_mut();
        results.number_from(seed);
        results.keep(&Outcome { output, ..Outcome::default() })
    }

    /// Answers a request that needs no session, so that rows still scroll while a statement runs.
    pub fn answer_alone(&self, request: &Request) -> Option<Answer> {
        let mut results = self.results.borrow_mut();
        let reply = match request {
            Request::Keywords => Ok(Reply::Keywords(editor::keywords().map(str::to_owned).collect())),
            Request::Rows { result, arrangement, window } => {
                results.arranged(*result, arrangement).map(|rows| Reply::Rows(rows.window(window)))
            }
            Request::Export { result, arrangement, format } => {
                results.arranged(*result, arrangement).map(|rows| Reply::Bytes(rows.export(*format)))
            }
            Request::Copy { result, arrangement, window } => {
                results.arranged(*result, arrangement).map(|rows| Reply::Text(rows.copy(window)))
            }
            Request::ReadText { name, bytes } => Reader::Person.decode(name, bytes).map(Reply::Text),
            _ => return None,
        };
        Some(reply.map_err(Into::into))
    }

    pub async fn answer(&self, session: &mut Session, request: Request, emit: Rc<dyn Fn(Event)>) -> Answer {
        if let Some(answer) = self.answer_alone(&request) {
            return answer;
        }
        session.refresh().await?;
        self.results.borrow_mut().number_from(session.host().seed);
        let reporter = Rc::new(Reporter::new(self.results.clone(), session.host().clock.clone(), emit));
        Ok(self.answer_in(session, request, &reporter).await?)
    }

    async fn answer_in(&self, session: &mut Session, request: Request, reporter: &Rc<Reporter>) -> Result<Reply> {
        Ok(match request {
            Request::Run { script, scope } => {
                run::run(session, &script, scope, reporter).await;
                Reply::Done
            }
            Request::Terminal { typed, language } => {
                let mut shell = self.shell.take().unwrap_or_else(|| Shell::new(session));
                let prompt = terminal::take(&mut shell, session, &typed, language, reporter).await;
                self.shell.set(Some(shell));
                Reply::Prompt(prompt)
            }
            Request::CompleteCommand { line } => {
                let shell = self.shell.take().unwrap_or_else(|| Shell::new(session));
                let completions = terminal::complete(&shell, session, &line);
                self.shell.set(Some(shell));
                Reply::Completions(completions)
            }
            Request::Check { script } => Reply::Problems(editor::check(&script, Some(session))),
            Request::Complete { script, cursor, language } => {
                Reply::Completions(editor::complete(Names::of(session), &script, cursor, language))
            }
            Request::List { directories } => Reply::Listings(files::list(session, directories)),
            Request::Preview { file, limit } => Reply::Preview(files::preview(session, &file, limit).await?),
            Request::Decode { file, limit } => Reply::Decoded(
                decode::decode(session, &file, limit, &|outcome| self.results.borrow_mut().keep(outcome)).await?,
            ),
            Request::Edit(edit) => files::edit(session, &edit).await.map(|()| Reply::Done)?,
            Request::WhyNull { result, arrangement, row, column } => {
                let cell = self.results.borrow_mut().arranged(result, &arrangement)?.null_cell(row, column);
                Reply::NullCause(if let Some(cell) = cell { Some(cell.trace(session).await?) } else { None })
            }
            Request::DraftImport { file, choices } => {
                Reply::ImportDraft(wizard::draft(session, &file, &choices).await?.view.into())
            }
            Request::PrepareImport { file, choices } => wizard::prepare(session, &file, &choices).await?,
            Request::Undoable => Reply::Undoable(session.undoable().collect()),
            Request::Undo { commit } => session.undo(commit).await.map(|_| Reply::Done)?,
            Request::ResetWorkspace => session.reset_workspace().await.map(|()| Reply::Done)?,
            Request::ExportForCluster => {
                let export = session.plan_cluster_export().await?;
                Reply::ClusterExport { zip: session.zip_cluster_export(&export).await?, notes: export.notes }
            }
            Request::ReadLesson { markdown, language } => Reply::Lesson(Lesson::parse(&markdown, language)?.view),
            Request::PrepareLesson { markdown } => {
                let lesson = Lesson::parse(&markdown, Language::En)?;
                session.reset_workspace().await?;
                skep_lesson::prepare(session, &lesson).await.map(|()| Reply::Done)?
            }
            Request::SetUp { script, is_resumed } => {
                let script = if is_resumed { skep_lesson::session_part(&script) } else { script };
                match skep_lesson::set_up(session, &script).await {
                    // The student may since have dropped the database that it uses.
                    Err(error) if !is_resumed => return Err(error),
                    _ => Reply::Done,
                }
            }
            Request::CheckAnswer { markdown, exercise, answer } => {
                let lesson = Lesson::parse(&markdown, Language::En)?;
                Reply::Mistake(skep_lesson::check_answer(session, &lesson, lesson.exercise(&exercise)?, &answer).await?)
            }
            Request::Catalog { .. } => Reply::Catalog(catalog::catalog(session)),
            Request::Table { table } => Reply::Table(Box::new(catalog::detail(session, &table)?)),
            Request::Sample { table } => {
                let outcome = catalog::sample(session, &table).await?;
                Reply::Sample(self.results.borrow_mut().keep(&outcome))
            }
            Request::Partitions { table, filter, start, count } => {
                Reply::Partitions(catalog::partitions(session, &table, &filter, start, count)?)
            }
            Request::Keywords
            | Request::Rows { .. }
            | Request::Export { .. }
            | Request::Copy { .. }
            | Request::ReadText { .. } => unreachable!("answered alone"),
        })
    }
}
