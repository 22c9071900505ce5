//! The page's state, the actions that change it, and the reducer, which never touches the DOM.

mod saved;
mod statement;

use std::rc::Rc;

use skep_protocol::{Event, Failure, Language, Location, TableName};
use web_sys::AbortController;
use yew::{AttrValue, Reducible};

pub use saved::{Saved, Script, Theme, WELCOME};
pub use statement::{Source, Statement};

use crate::env::Shared;

/// Older statements leave the Log and the statement list.
const KEPT_STATEMENTS: usize = 200;

#[derive(Clone, Default)]
pub struct State {
    pub saved: Shared<Saved>,
    pub engine: EngineStatus,
    pub are_scripts_unsaved: bool,
    pub revision: u32,
    pub work: Option<Work>,
    /// Oldest first.
    pub statements: Vec<Shared<Statement>>,
    /// The statement that the panels are about.
    pub selected: u32,
    pub panel: Panel,
    pub pane: Pane,
    pub subject: Option<Subject>,
    pub dialog: Option<Dialog>,
    pub notice: Option<Shared<Notice>>,
}

#[derive(Clone, Default, PartialEq)]
pub enum EngineStatus {
    #[default]
    Starting,
    Saving,
    /// The last write failed.
    Refused {
        is_full: bool,
    },
    /// It works, but its warehouse is in memory only.
    NotSaving(Failure),
    Failed(Failure),
}

/// What the progress bar is about.
#[derive(Clone, PartialEq)]
pub struct Work {
    pub cancel: Option<AbortController>,
    pub kind: WorkKind,
}

#[derive(Clone, PartialEq)]
pub enum WorkKind {
    Script { source: Option<Source>, first_statement: u32 },
    Upload { name: AttrValue, bytes_done: f64, bytes: f64 },
    Transfer(AttrValue),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Panel {
    #[default]
    Results,
    Plan,
    Changes,
    Log,
    Terminal,
    /// The tree, in a cell, which has no pane for it.
    Files,
    /// Likewise, the partitions of the table that was read.
    Partitions,
    /// The table or file that was last opened.
    Subject,
}

/// The one part of the workbench that a phone shows.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Pane {
    Warehouse,
    #[default]
    Editor,
    Output,
}

#[derive(Clone, PartialEq)]
pub enum Subject {
    Table(TableName),
    File(Location),
}

#[derive(Clone, PartialEq)]
pub enum Dialog {
    Name(Naming),
    Delete(Location),
    EditFile {
        file: Location,
        is_new: bool,
    },
    /// The wizard that makes a table from a file, which it first asks for if there is none.
    Import(Option<Location>),
    Library,
    Share,
    /// A link has brought this script.
    Shared(AttrValue),
    Embed,
    ImportWorkspace,
    ExportForCluster,
    Reset,
    /// Whether work is being saved, and whether the browser has agreed to keep it.
    Saving {
        is_kept: bool,
    },
}

#[derive(Clone, PartialEq)]
pub enum Naming {
    NewFile(Location),
    NewDirectory(Location),
    File(Location),
    Script(u32, String),
}

#[derive(PartialEq)]
pub enum Notice {
    Done(AttrValue),
    Failed(Failure),
}

#[derive(Clone)]
pub enum Action {
    EngineIs(EngineStatus),
    ScriptsUnsaved(bool),
    /// Another tab of the browser saved this.
    Adopt(Shared<Saved>),
    /// The workspace was imported, with these scripts, or reset, to these.
    ReplaceWorkspace {
        scripts: Vec<Script>,
        reset: bool,
    },
    SetLanguage(Language),
    SetTheme(Theme),
    ResizeSidebar(i32),
    ResizeEditor(i32),

    NewScript {
        name: AttrValue,
        text: AttrValue,
    },
    EditScript {
        id: u32,
        text: AttrValue,
    },
    RenameScript {
        id: u32,
        name: String,
    },
    ShowScript(u32),
    CloseScript(u32),
    DeleteScript(u32),

    BeginScript {
        source: Option<Source>,
        cancel: Option<AbortController>,
    },
    Record {
        text: String,
        at: f64,
    },
    Heard(Event),
    ForgetStatements,
    SetWork(Work),
    EndWork,
    WarehouseChanged,
    /// This commit and all later ones were taken back.
    Undone(u64),

    Select(u32),
    ShowPanel(Panel),
    ShowPane(Pane),
    Inspect(Option<Subject>),
    ShowDialog(Option<Dialog>),
    Notify(Option<Shared<Notice>>),
}

impl State {
    pub fn statement(&self) -> Option<&Shared<Statement>> {
        self.statements.iter().rfind(|statement| statement.id == self.selected)
    }

    fn next_statement(&self) -> u32 {
        self.statements.last().map_or(1, |last| last.id + 1)
    }

    fn apply(&mut self, action: Action) {
        match action {
            Action::EngineIs(status) => self.engine = status,
            Action::ScriptsUnsaved(are_unsaved) => self.are_scripts_unsaved = are_unsaved,
            Action::Adopt(saved) => (self.saved, self.revision) = (saved, self.revision + 1),
            Action::ReplaceWorkspace { scripts, reset } => {
                self.saved.edit().take_in(scripts, reset);
                self.statements.clear();
                (self.subject, self.dialog, self.panel) = (None, None, Panel::Results);
                self.revision += 1;
            }
            Action::SetLanguage(language) => self.saved.edit().language = Some(language),
            Action::SetTheme(theme) => self.saved.edit().theme = Some(theme),
            Action::ResizeSidebar(width) => self.saved.edit().sidebar_width = width,
            Action::ResizeEditor(height) => self.saved.edit().editor_height = height,

            Action::NewScript { name, text } => {
                self.saved.edit().add_script(&name, &text);
                (self.pane, self.dialog) = (Pane::Editor, None);
            }
            Action::EditScript { id, text } => self.saved.edit().change(id, |script| script.text = text.to_string()),
            Action::RenameScript { id, name } => self.saved.edit().change(id, |script| script.name = name),
            Action::ShowScript(id) => {
                self.saved.edit().show(id);
                (self.pane, self.dialog) = (Pane::Editor, None);
            }
            Action::CloseScript(id) => self.saved.edit().close(id, true),
            Action::DeleteScript(id) => self.saved.edit().close(id, false),

            Action::BeginScript { source, cancel } => {
                if source.is_some() {
                    self.pane = Pane::Output;
                    if matches!(self.panel, Panel::Subject | Panel::Terminal) {
                        self.panel = Panel::Results;
                    }
                }
                let kind = WorkKind::Script { source, first_statement: self.next_statement() };
                self.work = Some(Work { cancel, kind });
            }
            Action::Record { text, at } => self.saved.edit().record(text, at),
            Action::Heard(event) => self.hear(event),
            Action::ForgetStatements => self.statements.clear(),
            Action::SetWork(work) => self.work = Some(work),
            Action::EndWork => self.end_work(),
            Action::WarehouseChanged => self.revision += 1,
            Action::Undone(commit) => {
                let later = |statement: &&mut Shared<Statement>| {
                    statement.changes.as_ref().is_some_and(|changes| changes.commit >= commit)
                };
                self.statements.iter_mut().filter(later).for_each(|statement| statement.edit().undone = true);
                self.revision += 1;
            }

            Action::Select(id) => self.selected = id,
            Action::ShowPanel(panel) => (self.panel, self.pane) = (panel, Pane::Output),
            Action::ShowPane(pane) => self.pane = pane,
            Action::Inspect(subject) => {
                if subject.is_some() {
                    (self.panel, self.pane) = (Panel::Subject, Pane::Output);
                } else if self.panel == Panel::Subject {
                    self.panel = Panel::Results;
                }
                self.subject = subject;
            }
            Action::ShowDialog(dialog) => {
                self.notice.take_if(|notice| matches!(**notice, Notice::Failed(_)));
                self.dialog = dialog;
            }
            Action::Notify(notice) => self.notice = notice,
        }
    }

    fn hear(&mut self, event: Event) {
        if let Event::Started { statement, range } = event {
            let id = self.next_statement();
            let (source, run) = match &self.work {
                Some(Work { kind: WorkKind::Script { source, first_statement }, .. }) => {
                    (range.and(source.clone()), *first_statement)
                }
                _ => (None, id),
            };
            self.selected = id;
            self.statements.push(Shared::new(Statement {
                id,
                text: statement.into(),
                run,
                source,
                ..Statement::default()
            }));
            if self.statements.len() > KEPT_STATEMENTS {
                self.statements.remove(0);
            }
        } else if let Some(statement) = self.statements.last_mut() {
            statement.edit().hear(event);
        }
    }

    /// Leaves the panels on what the script's author most wants to see: its failure, or else its last rows.
    fn end_work(&mut self) {
        self.revision += 1;
        let Some(Work { kind: WorkKind::Script { source, first_statement }, .. }) = self.work.take() else { return };
        if let Some(last) = self.statements.last_mut().filter(|last| last.is_running()) {
            last.edit().abandon();
        }
        let mut ran = self.statements.iter().rev().take_while(|statement| statement.id >= first_statement);
        if let Some(telling) = ran.find(|statement| statement.failure.is_some() || statement.result.is_some()) {
            self.selected = telling.id;
            if telling.failure.is_some() && source.is_some() && self.panel != Panel::Log {
                self.panel = Panel::Results;
            }
        }
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut state = Rc::unwrap_or_clone(self);
        state.apply(action);
        Rc::new(state)
    }
}

#[cfg(test)]
mod tests {
    use skep_protocol::{Outcome, ResultId, ResultSummary};

    use super::*;

    fn run(state: &mut State, outcomes: impl IntoIterator<Item = Option<Outcome>>) {
        state.apply(Action::BeginScript { source: None, cancel: None });
        for outcome in outcomes {
            state.hear(Event::Started { statement: "x".into(), range: None });
            outcome.into_iter().for_each(|outcome| state.hear(Event::Finished(Box::new(outcome))));
        }
        state.apply(Action::EndWork);
    }

    fn with_rows() -> Option<Outcome> {
        let result = ResultSummary { id: ResultId(1), columns: vec![], widths: vec![], rows: 1, preformatted: false };
        Some(Outcome { result: Some(result), ..Outcome::default() })
    }

    #[test]
    fn a_script_ends_on_its_own_last_rows() {
        let mut state = State::default();
        run(&mut state, [with_rows(), Some(Outcome::default())]);
        assert_eq!(state.selected, 1);
        run(&mut state, [Some(Outcome::default())]);
        assert_eq!(state.selected, 3);
    }

    #[test]
    fn a_statement_that_never_finished_is_shown_as_failed() {
        let mut state = State::default();
        run(&mut state, [with_rows(), None]);
        assert!(state.statement().is_some_and(|last| last.id == 2 && !last.is_running() && last.failure.is_some()));
    }

    #[test]
    fn a_long_script_keeps_only_its_latest_statements() {
        let mut state = State::default();
        run(&mut state, (0..500).map(|_| Some(Outcome::default())));
        assert_eq!((state.statements.len(), state.selected), (KEPT_STATEMENTS, 500));
    }
}
