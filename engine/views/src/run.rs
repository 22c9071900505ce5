//! Runs a script, and reports each statement that the session runs as events.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use skep_driver::{Clock, Planned, Progress, Session, Watcher};
use skep_metastore::Metastore;
use skep_parser::{ScriptStatement, split_script};
use skep_plan::jobs::stage_name;
use skep_protocol::{Event, Outcome, Scope, StageProgress, TextRange, byte_offset};

use crate::editor::{self, Positions};
use crate::results::Results;
use crate::{changes, plans};

pub async fn run(session: &mut Session, script: &str, scope: Scope, reporter: &Rc<Reporter>) {
    session.watcher = Some(reporter.clone());
    let mut positions = Positions::new(script);
    for statement in chosen_statements(script, scope) {
        reporter.next_range.set(Some(positions.range(&statement.range)));
        let outcome = session.execute(&statement.text, &mut |_| {}).await;
        if session.ends_script(&outcome) {
            break;
        }
    }
    session.watcher = None;
}

pub fn chosen_statements(script: &str, scope: Scope) -> Vec<ScriptStatement> {
    match scope {
        Scope::All => split_script(script),
        Scope::Selection(range) => {
            let span = range.span(script);
            let shift = |statement: ScriptStatement| ScriptStatement {
                range: statement.range.start + span.start..statement.range.end + span.start,
                ..statement
            };
            split_script(span.text(script)).into_iter().map(shift).collect()
        }
        Scope::StatementAt(cursor) => {
            // Between statements, it is the one on the cursor's line, or else the one before.
            let cursor = byte_offset(script, cursor);
            let mut statements = split_script(script);
            let begun = statements.partition_point(|statement| statement.range.start <= cursor);
            let line_end = script[cursor..].find('\n').map_or(script.len(), |length| cursor + length);
            let on_this_line = |statement: &ScriptStatement| {
                statement.range.end >= cursor || !script[statement.range.end..cursor].contains('\n')
            };
            let takes_next = statements.get(begun).is_some_and(|next| next.range.start <= line_end)
                && !statements[..begun].last().is_some_and(on_this_line);
            let index = if takes_next { begun } else { begun.saturating_sub(1) };
            statements.drain(..).skip(index).take(1).collect()
        }
    }
}

/// Flattens what it watches: a statement that runs others, as SOURCE does, ends where the first of them begins.
pub struct Reporter {
    results: Rc<RefCell<Results>>,
    clock: Rc<dyn Clock>,
    emit: Rc<dyn Fn(Event)>,
    /// The place in the script of the next statement to start.
    next_range: Cell<Option<TextRange>>,
    running: RefCell<Option<(String, Option<TextRange>)>>,
    planned: RefCell<Option<Rc<Planned>>>,
}

impl Reporter {
    pub fn new(results: Rc<RefCell<Results>>, clock: Rc<dyn Clock>, emit: Rc<dyn Fn(Event)>) -> Self {
        Self {
            results,
            clock,
            emit,
            next_range: Cell::default(),
            running: RefCell::default(),
            planned: RefCell::default(),
        }
    }

    pub fn emit(&self, event: Event) {
        (self.emit)(event);
    }
}

impl Watcher for Reporter {
    fn started(&self, statement: &str) {
        const LONGEST_SHOWN: usize = 8000;
        let range = self.next_range.take();
        if self.running.replace(Some((statement.to_owned(), range))).is_some() {
            self.emit(Event::Finished(Box::default()));
        }
        self.emit(Event::Started {
            statement: statement[..statement.floor_char_boundary(LONGEST_SHOWN)].to_owned(),
            range,
        });
    }

    fn heard(&self, event: skep_driver::Event<'_>) {
        match event {
            skep_driver::Event::Log(line) | skep_driver::Event::Complaint(line) => {
                self.emit(Event::Log(line.to_owned()))
            }
            skep_driver::Event::Planned(planned) => {
                self.planned.replace(Some(planned.clone()));
                self.emit(Event::Planned(plans::view(planned, None, None, "")));
            }
            skep_driver::Event::Progress(Progress { job, map_percent, reduce_percent, profile }) => {
                let counters =
                    (0..).map_while(|id| plans::counters(&self.planned.borrow().as_ref()?.plan, profile, id)).collect();
                self.emit(Event::Progress(StageProgress {
                    stage: stage_name(job),
                    map_percent,
                    reduce_percent,
                    counters,
                }));
            }
            skep_driver::Event::Notice(_) | skep_driver::Event::Output(_) => {}
        }
    }

    fn finished(&self, outcome: &skep_driver::Outcome, metastore: &Metastore) {
        let Some((written, range)) = self.running.take() else { return };
        let output = &outcome.output;
        let writes = outcome.planned.as_ref().is_some_and(|planned| planned.plan.fetch.is_none());
        let began = (self.clock.now_millis() - outcome.milliseconds) as i64;
        let has_rows = !output.columns.is_empty() && outcome.error.is_none() && (output.row_count() > 0 || !writes);
        // A position means nothing in the script once variables have changed the text.
        let origin = range.filter(|_| written == outcome.statement).map(|range| range.from);
        self.emit(Event::Finished(Box::new(Outcome {
            milliseconds: outcome.milliseconds,
            result: has_rows.then(|| self.results.borrow_mut().keep(outcome)),
            plan: outcome.planned.as_deref().map(|planned| {
                plans::view(planned, outcome.profile.as_ref(), outcome.receipt.as_deref(), &outcome.statement)
            }),
            reads: outcome
                .planned
                .as_deref()
                .map(|planned| plans::reads(planned, metastore, began))
                .unwrap_or_default(),
            changes: outcome.receipt.as_deref().and_then(changes::changes),
            notices: outcome.notices.clone(),
            failure: outcome.error.as_ref().map(|error| editor::failure(error, &outcome.statement, origin)),
        })));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_statement_at_the_cursor_is_the_one_on_its_line_or_before() {
        for (marked, expected) in [
            ("|-- c\na; b;", "a"),
            ("a;| b;", "a"),
            ("a; |b;", "b"),
            ("a;\n|\nb;", "a"),
            ("茶;\n|  b;", "b"),
            ("a;b;\n|", "b"),
        ] {
            let cursor = marked.chars().position(|character| character == '|').unwrap() as u32;
            let chosen = chosen_statements(&marked.replace('|', ""), Scope::StatementAt(cursor));
            assert_eq!(chosen.iter().map(|statement| &*statement.text).collect::<Vec<_>>(), [expected], "{marked}");
        }
    }
}
