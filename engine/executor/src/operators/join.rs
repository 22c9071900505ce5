//! The hash join behind both map joins and common joins. Rows come out in the order of the streamed side.

use std::collections::BTreeSet;
use std::rc::Rc;

use skep_error::{Error, Result, text};
use skep_evaluator::Evaluator;
use skep_plan::ColumnId;
use skep_plan::logical::JoinKind;
use skep_plan::operator as plan;
use skep_plan::task::TaskInput;
use skep_types::{BATCH_ROWS, Batch, Column, Direction, NULL_ROW, set_rows, sorted_rows};

use super::key_index::Hits;
use super::{HeldTable, Operator, Setup, position};
use crate::outbox::Outbox;

pub struct Join {
    kind: JoinKind,
    held: Rc<HeldTable>,
    /// A large table need not be read for it. A small one is, so that its rows can be seen to reach the join.
    emits_nothing: bool,
    keys: Evaluator,
    residual: Option<(Evaluator, Vec<Origin>)>,
    output: Vec<Origin>,
    /// Empty unless the held rows that match nothing are emitted too.
    held_matched: Vec<bool>,
    /// No rows of the streamed side, to take NULLs from.
    no_rows: Batch,
    probe: Option<Probe>,
    /// A full join whose order is seen holds back its output and the keys of it, to put the unmatched rows in place.
    backlog: Option<(Vec<Batch>, Vec<Batch>)>,
    backlog_bytes: usize,
}

#[derive(Clone, Copy)]
enum Origin {
    Streamed(usize),
    Held(usize),
    Mark,
}

/// One streamed batch, partly matched.
struct Probe {
    batch: Batch,
    keys: Batch,
    hits: Hits,
    /// For each row, whether it has had a match. Empty in an inner join, which need not know.
    matched: Vec<bool>,
    /// The hit that is being paired, and how many of its matches it has had.
    hit: usize,
    taken: usize,
    /// The rows before this have had all their matches.
    settled: u32,
}

/// Row numbers of both sides.
#[derive(Default)]
struct Pairs {
    streamed: Vec<u32>,
    held: Vec<u32>,
}

impl Join {
    pub fn new(plan: &plan::Join, held: Rc<HeldTable>, setup: &Setup) -> Result<Self> {
        let origin = |id: ColumnId| match plan.held_schema.iter().position(|(column, _)| *column == id) {
            Some(at) => Origin::Held(at),
            None if plan.kind == JoinKind::Mark(id) => Origin::Mark,
            None => Origin::Streamed(position(setup.input, id)),
        };
        let mut residual = None;
        if let Some(predicate) = &plan.residual {
            let mut reads = BTreeSet::new();
            predicate.add_columns_to(&mut reads);
            let reads: Vec<ColumnId> = reads.into_iter().collect();
            residual =
                Some((Evaluator::new([predicate], &reads, setup.context)?, reads.into_iter().map(origin).collect()));
        }
        let is_full = plan.kind == JoinKind::Full;
        let is_sorted = matches!(&setup.spec.input, TaskInput::Scratch { sort, .. } if !sort.is_empty());
        Ok(Self {
            kind: plan.kind,
            emits_nothing: setup.spec.is_partial && plan.kind.needs_a_match() && held.batch.rows == 0,
            keys: setup.evaluator(plan.keys.iter().map(|key| &key.streamed))?,
            residual,
            output: setup.output.iter().map(|(id, _)| origin(*id)).collect(),
            held_matched: vec![false; if is_full { held.batch.rows } else { 0 }],
            no_rows: super::concat(&[], setup.input),
            probe: None,
            backlog: (is_full && is_sorted).then(Default::default),
            backlog_bytes: 0,
            held,
        })
    }

    /// About a batch of the next pairs whose keys are equal.
    fn next_candidates(&self, probe: &mut Probe) -> Pairs {
        if self.held.is_unique {
            let Hits { rows, classes } = std::mem::take(&mut probe.hits);
            return Pairs { streamed: rows, held: self.held.first_matches(classes) };
        }
        let mut pairs = Pairs { streamed: Vec::with_capacity(BATCH_ROWS), held: Vec::with_capacity(BATCH_ROWS) };
        let one_is_enough = !self.kind.emits_right();
        while let Some(&row) = probe.hits.rows.get(probe.hit) {
            let mut matches = &self.held.matches(probe.hits.classes[probe.hit])[probe.taken..];
            if one_is_enough && probe.matched[row as usize] {
                matches = &[];
            }
            let room = BATCH_ROWS - pairs.held.len();
            matches.iter().take(room).for_each(|&held| pairs.push(row, held));
            if matches.len() > room {
                probe.taken += room;
                break;
            }
            (probe.hit, probe.taken) = (probe.hit + 1, 0);
        }
        pairs
    }

    fn next_matches(&mut self, probe: &mut Probe) -> Result<Pairs> {
        let mut pairs = self.next_candidates(probe);
        if let Some((predicate, reads)) = &mut self.residual {
            let passes = predicate.evaluate_one(&pairs.assemble(reads, &probe.batch, &self.held.batch))?.trues();
            let passes = set_rows(&passes);
            let keep = |rows: &[u32]| passes.iter().map(|&at| rows[at as usize]).collect();
            pairs = Pairs { streamed: keep(&pairs.streamed), held: keep(&pairs.held) };
        }
        if self.kind == JoinKind::Inner {
            return Ok(pairs);
        }
        for &row in &pairs.streamed {
            if std::mem::replace(&mut probe.matched[row as usize], true) && self.kind == JoinKind::Single {
                return Err(Error::runtime("Scalar subquery expression returns more than one row.").with_hint(text!(
                    "Aggregate in the subquery, or compare with IN.",
                    "请在子查询中使用聚合函数，或改用 IN。"
                )));
            }
        }
        if !self.held_matched.is_empty() {
            pairs.held.iter().for_each(|&row| self.held_matched[row as usize] = true);
        }
        Ok(pairs)
    }

    fn emit(&mut self, batch: Batch, keys: impl FnOnce() -> Batch) -> Batch {
        let Some((batches, batch_keys)) = &mut self.backlog else { return batch };
        self.backlog_bytes += batch.byte_size();
        batches.push(batch.clone());
        batch_keys.push(keys());
        batch.slice(0, 0)
    }
}

impl Operator for Join {
    fn push(&mut self, batch: Batch, _: &mut Outbox) -> Result<Option<Batch>> {
        let keys = Batch::new(self.keys.evaluate(&batch)?, batch.rows);
        let (hits, matched) =
            (self.held.find(&keys), vec![false; if self.kind == JoinKind::Inner { 0 } else { batch.rows }]);
        self.probe = Some(Probe { matched, batch, keys, hits, hit: 0, taken: 0, settled: 0 });
        self.more()
    }

    fn more(&mut self) -> Result<Option<Batch>> {
        let Some(mut probe) = self.probe.take() else { return Ok(None) };
        let matches = self.next_matches(&mut probe)?;
        let settled = probe.settled..probe.hits.rows.get(probe.hit).copied().unwrap_or(probe.batch.rows as u32);
        probe.settled = settled.end;
        let is_matched = |row: &u32| probe.matched[*row as usize];
        let alone = |streamed| Pairs { streamed, held: Vec::new() };
        let pairs = match self.kind {
            JoinKind::Inner => matches,
            JoinKind::Semi if self.held.is_unique => alone(matches.streamed),
            JoinKind::Semi => alone(settled.filter(is_matched).collect()),
            JoinKind::Anti => alone(settled.filter(|row| !is_matched(row)).collect()),
            JoinKind::Mark(_) => {
                let marks = settled.clone().map(|row| if is_matched(&row) { 0 } else { NULL_ROW }).collect();
                Pairs { streamed: settled.collect(), held: marks }
            }
            JoinKind::Left | JoinKind::Single | JoinKind::Full => {
                matches.with_unmatched(settled.filter(|row| !is_matched(row)))
            }
            JoinKind::Right => unreachable!("the planner streams the right side of a right join"),
        };
        let batch = pairs.assemble(&self.output, &probe.batch, &self.held.batch);
        let batch = self.emit(batch, || probe.keys.gather(&pairs.streamed));
        self.probe = ((probe.settled as usize) < probe.batch.rows).then_some(probe);
        Ok(Some(batch))
    }

    fn finish(&mut self, _: &mut Outbox) -> Result<Option<Batch>> {
        let table = self.held.clone();
        let held: Vec<u32> =
            (0..).zip(&self.held_matched).filter(|(_, matched)| !**matched).map(|(row, _)| row).collect();
        let pairs = Pairs { streamed: vec![NULL_ROW; held.len()], held };
        let unmatched = pairs.assemble(&self.output, &self.no_rows, &table.batch);
        let unmatched = self.emit(unmatched, || table.keys.gather(&pairs.held));
        let Some((batches, keys)) = self.backlog.take() else { return Ok(Some(unmatched)) };
        let keys = Batch::concat(&keys);
        let ascending: Vec<_> = keys.columns.iter().map(|key| (key, Direction::ASCENDING)).collect();
        Ok(Some(Batch::concat(&batches).gather(&sorted_rows(&ascending, keys.rows))))
    }

    fn is_satisfied(&self) -> bool {
        self.emits_nothing
    }

    fn held_bytes(&self) -> usize {
        self.held.byte_size.saturating_add(self.backlog_bytes.saturating_mul(3))
    }
}

impl Pairs {
    #[inline]
    fn push(&mut self, streamed: u32, held: u32) {
        self.streamed.push(streamed);
        self.held.push(held);
    }

    /// Merges in `rows`, which ascend, each paired with NULLs.
    fn with_unmatched(self, rows: impl Iterator<Item = u32>) -> Self {
        let mut rows = rows.peekable();
        let mut merged = Self::default();
        for (streamed, held) in self.streamed.into_iter().zip(self.held) {
            while let Some(row) = rows.next_if(|row| *row < streamed) {
                merged.push(row, NULL_ROW);
            }
            merged.push(streamed, held);
        }
        rows.for_each(|row| merged.push(row, NULL_ROW));
        merged
    }

    fn assemble(&self, origins: &[Origin], streamed: &Batch, held: &Batch) -> Batch {
        let keeps_each_row = self.streamed.iter().copied().eq(0..streamed.rows as u32);
        let column = |origin: &Origin| match *origin {
            Origin::Streamed(at) if keeps_each_row => streamed.columns[at].clone(),
            Origin::Streamed(at) => streamed.columns[at].gather(&self.streamed),
            Origin::Held(at) => held.columns[at].gather(&self.held),
            Origin::Mark => Column::from(self.held.iter().map(|&row| row != NULL_ROW).collect::<Vec<_>>()),
        };
        Batch::new(origins.iter().map(column).collect(), self.streamed.len())
    }
}
