//! The latest results, kept so that the page can scroll, sort, filter and export them.

mod export;
mod nulls;

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use memchr::memmem::Finder;
use skep_driver::{Outcome, Planned};
use skep_error::{Error, Result, text};
use skep_protocol::{Arrangement, ColumnView, ResultId, ResultSummary, Rows, Window};
use skep_types::{Batch, Column, Direction, Field, print, sorted_rows};
use unicode_width::UnicodeWidthStr;

/// Past either, the oldest results go. The newest always stays.
const MOST_RESULTS: usize = 200;
const MOST_BYTES: usize = 256 << 20;
/// Column widths are judged from this many rows.
const ROWS_MEASURED: u32 = 200;

#[derive(Default)]
pub struct Results {
    /// The least recently used first.
    kept: VecDeque<Kept>,
    last_id: u32,
}

pub struct Kept {
    id: ResultId,
    planned: Option<Rc<Planned>>,
    fields: Vec<Field>,
    batches: Vec<Batch>,
    /// The number of each batch's first row, and then the number of rows.
    starts: Vec<u32>,
    bytes: usize,
    arrangement: Arrangement,
    /// The rows that `arrangement` shows, unless that is all of them as they are.
    order: Option<Vec<u32>>,
}

impl Results {
    /// An engine that replaces one which crashed must not give new rows the ids that the page still holds.
    pub fn number_from(&mut self, seed: u64) {
        if self.kept.is_empty() {
            self.last_id = (seed % (1 << 30)) as u32;
        }
    }

    pub fn keep(&mut self, Outcome { output, planned, .. }: &Outcome) -> ResultSummary {
        self.last_id += 1;
        let mut starts = vec![0];
        output.batches.iter().for_each(|batch| starts.push(starts[starts.len() - 1] + batch.rows as u32));
        let kept = Kept {
            id: ResultId(self.last_id),
            planned: planned.clone(),
            fields: output.columns.clone(),
            batches: output.batches.clone(),
            starts,
            bytes: output.batches.iter().map(Batch::byte_size).sum(),
            arrangement: Arrangement::default(),
            order: None,
        };
        let summary = kept.summary(output.text.is_some());
        let mut bytes = kept.bytes + self.kept.iter().map(|older| older.bytes).sum::<usize>();
        while (bytes > MOST_BYTES || self.kept.len() >= MOST_RESULTS)
            && let Some(oldest) = self.kept.pop_front()
        {
            bytes -= oldest.bytes;
        }
        self.kept.push_back(kept);
        summary
    }

    pub fn arranged(&mut self, id: ResultId, arrangement: &Arrangement) -> Result<&Kept> {
        let Some(mut kept) = self.kept.iter().rposition(|kept| kept.id == id).and_then(|at| self.kept.remove(at))
        else {
            let hint = text!(
                "Newer results took their place. Run the statement again.",
                "它们已被更新的结果替换，请重新运行该语句。"
            );
            return Err(Error::command("These rows are no longer kept").with_hint(hint));
        };
        if kept.arrangement != *arrangement {
            (kept.order, kept.arrangement) = (kept.order_for(arrangement), arrangement.clone());
        }
        Ok(self.kept.push_back_mut(kept))
    }
}

impl Kept {
    fn summary(&self, preformatted: bool) -> ResultSummary {
        let measured = self.window(&Window { rows: 0..ROWS_MEASURED, columns: 0..self.fields.len() as u32 });
        let width = |column: usize| {
            let widths = measured.cells.iter().filter_map(|row| row[column].as_deref()).map(UnicodeWidthStr::width);
            widths.max().unwrap_or(0) as u32
        };
        let view =
            |field: &Field| ColumnView { name: field.name.clone(), hive_type: field.ty.to_string(), comment: None };
        let widths = (0..self.fields.len()).map(width).collect();
        ResultSummary {
            id: self.id,
            columns: self.fields.iter().map(view).collect(),
            widths,
            rows: measured.total,
            preformatted,
        }
    }

    fn order_for(&self, Arrangement { filter, sort }: &Arrangement) -> Option<Vec<u32>> {
        let rows = self.starts[self.batches.len()];
        let sort = sort.filter(|sort| rows > 0 && (sort.column as usize) < self.fields.len());
        let sorted = sort.map(|sort| {
            let key = Column::concat(
                &self.batches.iter().map(|batch| &batch.columns[sort.column as usize]).collect::<Vec<_>>(),
            );
            sorted_rows(
                &[(&key, if sort.descending { Direction::DESCENDING } else { Direction::ASCENDING })],
                rows as usize,
            )
        });
        if filter.is_empty() {
            return sorted;
        }
        let matches = self.matches(filter);
        let mut order = sorted.unwrap_or_else(|| (0..rows).collect());
        order.retain(|row| matches[*row as usize]);
        Some(order)
    }

    fn matches(&self, filter: &str) -> Vec<bool> {
        let wanted = filter.to_ascii_lowercase();
        let (finder, mut text) = (Finder::new(&wanted), Vec::new());
        let rows = self.batches.iter().flat_map(|batch| (0..batch.rows).map(move |row| (batch, row)));
        let matches = rows.map(|(batch, row)| {
            text.clear();
            for (column, field) in batch.columns.iter().zip(&self.fields) {
                print::write_cell(column, &field.ty, row, &mut text);
                text.push(0);
            }
            text.make_ascii_lowercase();
            finder.find(&text).is_some()
        });
        matches.collect()
    }

    fn len(&self) -> u32 {
        self.order.as_ref().map_or(self.starts[self.batches.len()], |order| order.len() as u32)
    }

    /// The batch, and the row in it, of each of these rows as arranged.
    fn rows(&self, rows: Range<u32>) -> impl Iterator<Item = (&Batch, usize)> {
        (rows.start..rows.end.min(self.len())).map(|shown| {
            let row = self.order.as_ref().map_or(shown, |order| order[shown as usize]);
            let batch = self.starts.partition_point(|start| *start <= row) - 1;
            (&self.batches[batch], (row - self.starts[batch]) as usize)
        })
    }

    pub fn window(&self, Window { rows, columns }: &Window) -> Rows {
        let cells = self.rows(rows.clone()).map(|(batch, row)| {
            let wanted = batch.columns.iter().zip(&self.fields).skip(columns.start as usize).take(columns.len());
            wanted
                .map(|(column, field)| (!column.is_null(row)).then(|| print::cell_to_string(column, &field.ty, row)))
                .collect()
        });
        Rows { total: self.len(), cells: cells.collect() }
    }
}
