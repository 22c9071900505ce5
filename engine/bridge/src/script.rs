//! Runs a script on the server, and reports each statement as the events that the engine would send.

use std::sync::atomic::Ordering;
use std::time::Instant;

use skep_error::{Span, Text, text};
use skep_protocol::{Event, Failure, Outcome, Scope, StageProgress, TextRange};
use skep_views::{Positions, chosen_statements};

use crate::connection::{Cancel, Limit, Trouble};
use crate::session::{Renewal, Session};
use crate::{Bridge, lock};

const LONGEST_SHOWN: usize = 8000;

impl Bridge {
    pub(crate) fn run(&self, script: &str, scope: Scope, cancel: &Cancel, emit: &dyn Fn(Event)) -> Result<(), Trouble> {
        let (mut session, mut positions) = (self.wait_for_session(cancel)?, Positions::new(script));
        lock(&self.known).outdate();
        self.is_busy.store(true, Ordering::Relaxed);
        for statement in chosen_statements(script, scope) {
            let (text, range, began) = (&statement.text, positions.range(&statement.range), Instant::now());
            emit(Event::Started {
                statement: text[..text.floor_char_boundary(LONGEST_SHOWN)].into(),
                range: Some(range),
            });
            let mut outcome = Outcome::default();
            let failure = self.run_statement(&mut session, text, &mut outcome, cancel, emit).err();
            let failure = failure.map(|failure| located(*failure, text, range.from));
            let (milliseconds, has_failed) = (began.elapsed().as_secs_f64() * 1e3, failure.is_some());
            emit(Event::Finished(Box::new(Outcome { milliseconds, failure, ..outcome })));
            if has_failed {
                break;
            }
        }
        self.is_busy.store(false, Ordering::Relaxed);
        Ok(())
    }

    fn run_statement(
        &self,
        session: &mut Session,
        statement: &str,
        outcome: &mut Outcome,
        cancel: &Cancel,
        emit: &dyn Fn(Event),
    ) -> Result<(), Box<Failure>> {
        let failed = |trouble: Trouble| trouble.failure(&self.address);
        session.revive(cancel).map_err(failed)?;
        if cancel.load(Ordering::Relaxed) {
            return Err(Failure { hint: None, ..failed(Trouble::Cancelled) }.into());
        }
        match session.renewal.take() {
            None => {}
            Some(Renewal::Restored) => outcome.notices.push(text!(
                "The connection was lost, and has been made again with the same database and settings.",
                "连接曾经中断，现已重新连接，当前数据库和设置保持不变。"
            )),
            Some(Renewal::Incomplete(hint)) => {
                let line = format!("The statement was not run, because the session on {} was lost", self.address);
                return Err(Failure { hint: Some(hint), ..Failure::new(&line) }.into());
            }
        }
        let log = |line: &str| {
            progress(line).into_iter().for_each(|progress| emit(Event::Progress(progress)));
            emit(Event::Log(line.into()));
        };
        let rows = session.line().and_then(|line| line.run(statement, Limit::rows(self.max_rows), cancel, Some(&log)));
        if let Some(rows) = rows.map_err(failed)?.filter(|rows| rows.has_columns()) {
            outcome.notices.extend(rows.is_cut.then(|| cut_short(rows.count, self.max_rows)));
            outcome.result = Some(self.kept.keep(rows));
        }
        session.follow(statement, cancel);
        Ok(())
    }
}

fn cut_short(rows: usize, max_rows: usize) -> Text {
    let mut notice = text!(
        "Only the first {rows} rows were fetched. Sorting, filtering and downloads cover only these.",
        "只取回了前 {rows} 行，排序、筛选和下载都只针对这些行。"
    );
    if rows == max_rows {
        notice.en += " skep serve --max-rows raises the limit.";
        notice.zh += "可用 skep serve --max-rows 提高上限。";
    }
    notice
}

/// From a line such as `.. Stage-1 map = 100%,  reduce = 33%, ..`.
fn progress(line: &str) -> Option<StageProgress> {
    let (before, after) = line.split_once(" map = ")?;
    let percent = |text: &str| text.split_once('%')?.0.parse().ok();
    Some(StageProgress {
        stage: before.rsplit(' ').next().filter(|stage| stage.starts_with("Stage-"))?.into(),
        map_percent: percent(after)?,
        reduce_percent: percent(after.split_once("reduce = ")?.1)?,
        counters: Vec::new(),
    })
}

/// Adds the place that Hive's line names, and Skep's own hint where it finds the same mistake of syntax.
fn located(mut failure: Failure, statement: &str, origin: u32) -> Failure {
    if failure.line.starts_with("FAILED: ParseException") {
        failure.hint = skep_views::check(&format!("{statement}\n;"), None).pop().and_then(|mistake| mistake.hint);
    }
    // Variables move what follows them.
    let place = place(&failure.line, statement).filter(|_| !statement.contains("${"));
    Failure { range: place.map(|span| TextRange::of(span, statement, origin)), ..failure }
}

/// The word at `Line 2:14`, where lines count from 1 and characters from 0.
fn place(message: &str, statement: &str) -> Option<Span> {
    let (_, position) = message.split_once(" Line ").or_else(|| message.split_once(" line "))?;
    let (line, column) = position.split(' ').next()?.split_once(':')?;
    let lines_before = line.parse::<usize>().ok()?.checked_sub(1)?;
    let line_start: usize = statement.split_inclusive('\n').take(lines_before).map(str::len).sum();
    let start = line_start + statement[line_start..].char_indices().nth(column.parse().ok()?)?.0;
    let is_part = |letter: char| letter.is_alphanumeric() || "_.`".contains(letter);
    let end = statement[start..].find(|letter| !is_part(letter)).map_or(statement.len(), |length| start + length);
    Some(Span::new(start, end.max(statement.ceil_char_boundary(start + 1))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn progress_is_read_from_the_log() {
        let found =
            progress("INFO  : 2024-06-01 10:00:00,298 Stage-2 map = 100%,  reduce = 33%, Cumulative CPU 1.2 sec");
        assert_eq!(found.map(|it| (it.stage, it.map_percent, it.reduce_percent)), Some(("Stage-2".into(), 100, 33)));
        assert_eq!(progress("INFO  : Compiling command: select 'a map = 5%, reduce = 1%'"), None);
    }

    #[test]
    fn an_error_is_placed_at_the_word_that_it_names() {
        let statement = "select '茶',\n  '茶' from shop.teas t";
        let found =
            |position| place(&format!("FAILED: SemanticException [Error 10001]: Line {position} Table"), statement);
        assert_eq!(found("2:11").map(|span| span.text(statement)), Some("shop.teas"));
        assert_eq!((found("0:0"), found("9:0"), found("1:-1")), (None, None, None));
    }
}
