//! Moves batches through a task's operators, one move at a time, so that any operator can be paused.

use std::rc::Rc;

use skep_error::Result;
use skep_functions::Context;
use skep_plan::operator::OperatorId;
use skep_plan::operator::OperatorKind::{FileOutput, GroupBy, ReduceOutput, Script, Window};
use skep_plan::task::{Counters, TaskSpec};
use skep_types::{BATCH_ROWS, Batch};

use crate::operators::{self, HeldTable, Operator, Setup};
use crate::outbox::Outbox;

/// Rows can share one long value, and be far larger once each has its own copy.
const MAX_COPIED_BYTES: usize = 16 << 20;

pub struct Pipeline {
    /// Each before its children.
    nodes: Vec<Node>,
    roots: Vec<usize>,
    /// A stack, so that a batch goes all the way down before the next one starts.
    moves: Vec<Move>,
    is_closed: bool,
    /// By all operators together.
    held_bytes: u64,
}

struct Node {
    id: OperatorId,
    operator: Box<dyn Operator>,
    children: Vec<usize>,
    counters: Counters,
    held_bytes: u64,
    copies_values: bool,
    /// No more rows are wanted here, because of a LIMIT here or on every path below.
    is_satisfied: bool,
}

enum Move {
    Push(usize, Batch),
    More(usize),
    Finish(usize),
}

impl Pipeline {
    pub fn new(spec: &TaskSpec, context: &Context, held: &[Rc<HeldTable>]) -> Result<Self> {
        let program = &spec.program;
        let position = |id: &OperatorId| program.operators.partition_point(|operator| operator.id < *id);
        let mut inputs = vec![&program.schema; program.operators.len()];
        let mut held = held.iter();
        let mut nodes = Vec::new();
        for (at, planned) in program.operators.iter().enumerate() {
            let children: Vec<usize> = planned.children.iter().map(position).collect();
            children.iter().for_each(|&child| inputs[child] = &planned.output);
            let context = &Context { seed: context.seed.wrapping_add((at as u64) << 16), ..context.clone() };
            let setup = Setup { spec, context, input: inputs[at], output: &planned.output };
            let operator = operators::build(&planned.kind, &setup, &mut held)?;
            let copies_values =
                matches!(planned.kind, GroupBy(_) | ReduceOutput(_) | Window { .. } | Script(_) | FileOutput(_));
            nodes.push(Node {
                id: planned.id,
                operator,
                copies_values,
                children,
                counters: Counters::default(),
                held_bytes: 0,
                is_satisfied: false,
            });
        }
        let roots = program.roots.iter().map(position).collect();
        let mut pipeline = Self { nodes, roots, moves: Vec::new(), is_closed: false, held_bytes: 0 };
        pipeline.mark_satisfied();
        Ok(pipeline)
    }

    pub fn feed(&mut self, batch: Batch) {
        self.moves.extend(self.roots.iter().rev().map(|&root| Move::Push(root, batch.clone())));
    }

    /// Ends the input.
    pub fn close(&mut self) {
        self.is_closed = true;
        self.moves.extend((0..self.nodes.len()).rev().map(Move::Finish));
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub fn is_satisfied(&self) -> bool {
        self.roots.iter().all(|&root| self.nodes[root].is_satisfied)
    }

    pub fn held_bytes(&self) -> u64 {
        self.held_bytes
    }

    /// Rows that only the cache allowed to skip count as scanned, since Hive would scan them.
    pub fn counters(&self, skipped_rows: u64) -> Vec<(OperatorId, Counters)> {
        let mut counters: Vec<_> = self.nodes.iter().map(|node| (node.id, node.counters)).collect();
        if let Some((_, scan)) = counters.first_mut() {
            scan.rows_in += skipped_rows;
            scan.rows_out += skipped_rows;
        }
        counters
    }

    /// Makes one move. False if there is none to make.
    pub fn advance(&mut self, outbox: &mut Outbox) -> Result<bool> {
        let (at, emitted) = match self.moves.pop() {
            None => return Ok(false),
            Some(Move::Push(at, _) | Move::More(at) | Move::Finish(at)) if self.nodes[at].is_satisfied => (at, None),
            Some(Move::Push(_, batch)) if batch.rows == 0 => return Ok(true),
            Some(Move::Push(at, batch)) if self.nodes[at].finds_too_large(&batch) => {
                let (head, tail) = split(&batch);
                self.moves.extend([Move::Push(at, tail), Move::Push(at, head)]);
                return Ok(true);
            }
            Some(Move::Push(at, batch)) => {
                self.nodes[at].counters.rows_in += batch.rows as u64;
                (at, self.nodes[at].operator.push(batch, outbox)?)
            }
            Some(Move::More(at)) => (at, self.nodes[at].operator.more()?),
            Some(Move::Finish(at)) => (at, self.nodes[at].operator.finish(outbox)?),
        };
        let node = &mut self.nodes[at];
        self.held_bytes -= node.held_bytes;
        node.held_bytes = node.operator.held_bytes() as u64;
        self.held_bytes += node.held_bytes;
        if let Some(batch) = emitted {
            node.counters.rows_out += batch.rows as u64;
            self.moves.push(Move::More(at));
            self.moves.extend(node.children.iter().rev().map(|&child| Move::Push(child, batch.clone())));
        }
        if !node.is_satisfied && node.operator.is_satisfied() {
            self.mark_satisfied();
        }
        Ok(true)
    }

    fn mark_satisfied(&mut self) {
        for at in (0..self.nodes.len()).rev() {
            let Node { operator, children, .. } = &self.nodes[at];
            let all_below = !children.is_empty() && children.iter().all(|&child| self.nodes[child].is_satisfied);
            self.nodes[at].is_satisfied = all_below || operator.is_satisfied();
        }
    }
}

impl Node {
    fn finds_too_large(&self, batch: &Batch) -> bool {
        batch.rows > BATCH_ROWS || self.copies_values && batch.rows > 1 && batch.byte_size() > MAX_COPIED_BYTES
    }
}

/// In two, at a whole number of batches if there are several. Halving, as slicing counts the NULLs of what is left.
fn split(batch: &Batch) -> (Batch, Batch) {
    let head = (batch.rows / 2).next_multiple_of(if batch.rows > BATCH_ROWS { BATCH_ROWS } else { 1 });
    (batch.slice(0, head), batch.slice(head, batch.rows - head))
}
