//! Lifts the conditions that read the outer row out of a subquery, so that they can be those of a join.

use std::collections::BTreeSet;
use std::ops::Range;

use skep_error::{Error, Result};
use skep_plan::logical::{JoinKind, Rel};
use skep_plan::{ColumnId, Expr, Frame, FrameUnit, Op, WindowCall, WindowFunction};
use skep_types::{Comparison, HiveType, Value};

use super::compare;
use crate::compiler::{Compiler, case, id_set};

pub(super) struct Decorrelator<'a, 'e> {
    pub compiler: &'a mut Compiler<'e>,
    outer: &'a Rel,
    outer_columns: BTreeSet<ColumnId>,
}

/// A subquery that totals its input, to be left-joined on `conditions`. An outer row with no match has the totals of
/// no rows, so what the subquery computes from its totals is computed after the join.
pub(super) struct OneRow {
    pub rel: Rel,
    pub conditions: Vec<Expr>,
    values: Vec<(ColumnId, Expr)>,
    /// From HAVING.
    present: Vec<Expr>,
}

impl OneRow {
    /// Restates an expression over the subquery's columns as one over the joined row.
    pub fn resolved(&self, mut expr: Expr) -> Expr {
        expr.substitute(&|id| self.values.iter().find(|(known, _)| *known == id).map(|(_, value)| value.clone()));
        expr
    }

    pub fn if_present(&self, value: Expr, otherwise: Expr) -> Expr {
        match Expr::all(self.present.clone()) {
            Some(present) => case(vec![(present, self.resolved(value))], otherwise),
            None => self.resolved(value),
        }
    }
}

/// Whether `rel` is an aggregate without GROUP BY, under nothing that adds rows.
pub(super) fn is_total(rel: &Rel) -> bool {
    match rel {
        Rel::Aggregate { keys, grouping, .. } => keys.is_empty() && grouping.is_none(),
        Rel::Project { input, .. } | Rel::Filter { input, .. } | Rel::Shuffle { input, .. } => is_total(input),
        Rel::Limit { input, offset, count } => *offset == 0 && *count > 0 && is_total(input),
        _ => false,
    }
}

impl<'a, 'e> Decorrelator<'a, 'e> {
    pub fn new(compiler: &'a mut Compiler<'e>, outer: &'a Rel) -> Self {
        Self { compiler, outer, outer_columns: id_set(outer.output()) }
    }

    /// For a tree that [`is_total`].
    pub fn one_row(&mut self, rel: Rel) -> Result<OneRow> {
        let mut rel = rel;
        let Rel::Aggregate { calls, .. } = &rel else {
            let mut row = self.one_row(rel.inputs_mut()[0].take())?;
            match rel {
                Rel::Filter { predicate, .. } => row.present.push(row.resolved(predicate)),
                Rel::Project { columns, .. } => {
                    row.values = columns.into_iter().map(|(id, expr)| (id, row.resolved(expr))).collect()
                }
                _ => {}
            }
            return Ok(row);
        };
        let mut values = Vec::new();
        for (id, call) in calls {
            let mut bound = skep_evaluator::bind_aggregate(&call.name, &call.arguments, self.compiler.env.context)?;
            let of_no_rows = bound.accumulator.take_results(1)?.value(0);
            if !of_no_rows.is_null() {
                let alternatives =
                    vec![self.compiler.columns.read(*id), Expr::literal(of_no_rows, bound.returns.clone())];
                values.push((*id, Expr::new(Op::Coalesce, bound.returns, alternatives)));
            }
        }
        let conditions = self.lift_through_aggregate(&mut rel)?;
        Ok(OneRow { rel, conditions, values, present: Vec::new() })
    }

    /// The subquery without its correlated conditions, and those conditions.
    pub fn rows(&mut self, mut rel: Rel) -> Result<(Rel, Vec<Expr>)> {
        let conditions = self.lift(&mut rel)?;
        Ok((rel, conditions))
    }

    /// Like [`rows`](Self::rows), where it matters only whether there are any.
    pub fn any_row(&mut self, rel: Rel) -> Result<(Rel, Vec<Expr>)> {
        let (rel, conditions) = match rel {
            Rel::Limit { input, offset: 0, count: 1.. } => self.rows(*input)?,
            other => self.rows(other)?,
        };
        let rel = if conditions.is_empty() { Rel::Limit { input: Box::new(rel), offset: 0, count: 1 } } else { rel };
        Ok((rel, conditions))
    }

    fn is_correlated(&self, expr: &Expr) -> bool {
        expr.contains(&|part| part.as_column().is_some_and(|id| self.outer_columns.contains(&id)))
    }

    fn lift(&mut self, rel: &mut Rel) -> Result<Vec<Expr>> {
        if let Rel::Aggregate { keys, grouping, .. } = rel {
            let is_plain = !keys.is_empty() && grouping.is_none();
            let lifted = self.lift_through_aggregate(rel)?;
            return if is_plain { Ok(lifted) } else { refuse(lifted, "under grouping sets or an inner total") };
        }
        let from_inputs: Vec<_> = rel.inputs_mut().into_iter().map(|input| self.lift(input)).collect::<Result<_>>()?;
        let mut lifted = from_inputs.concat();
        match rel {
            Rel::Filter { input, predicate } if self.is_correlated(predicate) => {
                let (correlated, own): (Vec<_>, _) =
                    predicate.clone().into_conjuncts().into_iter().partition(|it| self.is_correlated(it));
                lifted.extend(correlated);
                *rel = input.take().filter(own);
            }
            Rel::Project { columns, .. } if columns.iter().any(|(_, expr)| self.is_correlated(expr)) => {
                return Err(unsupported("in the operand of a nested subquery"));
            }
            Rel::Project { columns, .. } => {
                let mut needed = self.inner_columns(&lifted);
                columns.iter().for_each(|(id, _)| _ = needed.remove(id));
                columns.extend(needed.into_iter().map(|id| (id, self.compiler.columns.read(id))));
            }
            Rel::Join(join) => {
                let (correlated, own): (Vec<_>, _) = join.conditions.drain(..).partition(|it| self.is_correlated(it));
                join.conditions = own;
                let keeps_left = !matches!(join.kind, JoinKind::Right | JoinKind::Full);
                if join.kind != JoinKind::Inner && !(keeps_left && correlated.is_empty() && from_inputs[1].is_empty()) {
                    refuse([&lifted[..], &correlated].concat(), "in an outer or semi join")?;
                }
                lifted.extend(correlated);
            }
            Rel::Window { .. } if !lifted.is_empty() => {
                let message =
                    "Unsupported SubQuery Expression: Correlated Sub Queries cannot contain Windowing clauses.";
                return Err(Error::coded(10249, message));
            }
            Rel::Limit { input, offset, count } if !lifted.is_empty() => {
                let (mut input, rows) = (input.take(), *offset..offset.saturating_add(*count));
                lifted = self.as_equalities(&mut input, lifted)?;
                *rel = self.limit_for_each(input, rows, &lifted);
            }
            Rel::Union { .. } | Rel::Script { .. } => {
                return refuse(lifted, "under UNION or TRANSFORM");
            }
            _ => {}
        }
        Ok(lifted)
    }

    /// Groups also by whatever the conditions compare with the outer row, so that they can be tested afterwards.
    fn lift_through_aggregate(&mut self, rel: &mut Rel) -> Result<Vec<Expr>> {
        let Rel::Aggregate { input, keys, .. } = rel else { return Ok(Vec::new()) };
        let lifted = self.lift(input)?;
        let mut conditions = self.as_equalities(input, lifted)?;
        for condition in &mut conditions {
            if let Some(side) = self.inner_side(condition) {
                let key = self.compiler.column_for("key", &condition.arguments[side]);
                keys.push((key, std::mem::replace(&mut condition.arguments[side], self.compiler.columns.read(key))));
            }
        }
        Ok(conditions)
    }

    /// LIMIT for each outer row: the `rows` of each group that the conditions pick out.
    fn limit_for_each(&mut self, input: Rel, rows: Range<u64>, conditions: &[Expr]) -> Rel {
        let sorted = if let Rel::Join(join) = &input { &join.left } else { &input };
        let order_by = if let Rel::Shuffle { sort_by, .. } = sorted { sort_by.clone() } else { Vec::new() };
        let partition_by =
            conditions.iter().filter_map(|it| Some(it.arguments[self.inner_side(it)?].clone())).collect();
        let (id, number) = self.compiler.new_column("row_number", HiveType::Int);
        let frame = Frame { unit: FrameUnit::Rows, start: None, end: None };
        let calls = vec![(id, WindowCall { function: WindowFunction::RowNumber, arguments: Vec::new(), frame })];
        let int = |bound: u64| Expr::literal(Value::Integer(bound.min(i32::MAX as u64).into()), HiveType::Int);
        let within = vec![
            compare(Comparison::Greater, &number, &int(rows.start)),
            compare(Comparison::LessOrEqual, &number, &int(rows.end)),
        ];
        Rel::Window { input: Box::new(input), partition_by, order_by, calls }.filter(within)
    }

    /// For an equality between the subquery's row and the outer row, which operand is the subquery's.
    fn inner_side(&self, condition: &Expr) -> Option<usize> {
        let is_equality = matches!(condition.op, Op::Compare(Comparison::Equal | Comparison::NullSafeEqual));
        let sides = &condition.arguments;
        (0..2).find(|&side| {
            is_equality && !self.is_correlated(&sides[side]) && sides[1 - side].reads_only(&self.outer_columns)
        })
    }

    /// Makes the conditions equalities, if need be by joining `input` to the distinct outer values that they read.
    fn as_equalities(&mut self, input: &mut Rel, mut conditions: Vec<Expr>) -> Result<Vec<Expr>> {
        if conditions.iter().all(|it| self.inner_side(it).is_some() || it.reads_only(&self.outer_columns)) {
            return Ok(conditions);
        }
        let mut read = BTreeSet::new();
        conditions.iter().for_each(|condition| condition.add_columns_to(&mut read));
        let originals: Vec<_> =
            read.intersection(&self.outer_columns).map(|&id| self.compiler.columns.read(id)).collect();
        let mut copies = originals.clone();
        let outer = self.compiler.duplicate(self.outer, &mut copies)?;
        let keys: Vec<_> = copies.into_iter().map(|copy| (self.compiler.column_for("key", &copy), copy)).collect();
        let values: Vec<_> = keys.iter().map(|(id, _)| self.compiler.columns.read(*id)).collect();
        let value_of =
            |id| Some(values[originals.iter().position(|original| original.as_column() == Some(id))?].clone());
        conditions.iter_mut().for_each(|condition| condition.substitute(&value_of));
        let distinct = Rel::Aggregate { input: Box::new(outer), keys, grouping: None, calls: Vec::new() };
        *input = input.take().join(JoinKind::Inner, distinct, conditions);
        Ok(originals
            .iter()
            .zip(&values)
            .map(|(original, value)| compare(Comparison::NullSafeEqual, original, value))
            .collect())
    }

    fn inner_columns(&self, conditions: &[Expr]) -> BTreeSet<ColumnId> {
        let mut read = BTreeSet::new();
        conditions.iter().for_each(|condition| condition.add_columns_to(&mut read));
        read.retain(|id| !self.outer_columns.contains(id));
        read
    }
}

fn unsupported(place: &str) -> Error {
    Error::unsupported(format!("a subquery that reads the outer query's columns {place}"))
}

fn refuse(lifted: Vec<Expr>, place: &str) -> Result<Vec<Expr>> {
    if lifted.is_empty() { Ok(lifted) } else { Err(unsupported(place)) }
}
