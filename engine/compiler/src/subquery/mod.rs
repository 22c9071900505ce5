//! Subqueries in expressions, which become joins below the expression.

mod decorrelate;
mod duplicate;

use skep_error::{Error, Result, Span};
use skep_plan::logical::{JoinKind, Rel};
use skep_plan::{AggregateCall, ColumnId, Expr, Op};
use skep_types::{Comparison, HiveType};

use crate::compiler::{Compiler, bigint, case, null};
use decorrelate::{Decorrelator, OneRow};

/// Something to compute before an expression, which reads it as a column.
pub(crate) enum Attachment {
    Compute(ColumnId, Expr),
    /// The filters in `rel` may read the columns of the rows that it is attached to.
    Subquery {
        result: ColumnId,
        test: Test,
        rel: Box<Rel>,
        span: Span,
    },
}

pub(crate) enum Test {
    Exists,
    /// `value` is of the outer row and `candidate` of the subquery's. They have one type.
    In {
        value: Expr,
        candidate: Expr,
    },
    Scalar(Expr),
}

impl Attachment {
    /// All that may read the outer row.
    pub fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        fn conditions<'a>(rel: &'a mut Rel, found: &mut Vec<&'a mut Expr>) {
            match rel {
                Rel::Filter { input, predicate } => {
                    found.push(predicate);
                    conditions(input, found);
                }
                Rel::Join(join) => {
                    found.extend(&mut join.conditions);
                    conditions(&mut join.left, found);
                    conditions(&mut join.right, found);
                }
                other => other.inputs_mut().into_iter().for_each(|input| conditions(input, found)),
            }
        }
        match self {
            Self::Compute(_, expr) => vec![expr],
            Self::Subquery { test, rel, .. } => {
                let mut found = if let Test::In { value, .. } = test { vec![value] } else { Vec::new() };
                conditions(rel, &mut found);
                found
            }
        }
    }

    fn result(&self) -> ColumnId {
        let (Self::Compute(result, _) | Self::Subquery { result, .. }) = self;
        *result
    }
}

fn not(test: Expr) -> Expr {
    Expr::test(Op::Not, vec![test])
}

fn compare(comparison: Comparison, left: &Expr, right: &Expr) -> Expr {
    Expr::test(Op::Compare(comparison), vec![left.clone(), right.clone()])
}

impl Compiler<'_> {
    /// Adds the attachments' columns to `rel`, and keeps the rows that meet the conditions.
    pub fn filter_with(&mut self, rel: Rel, conditions: Vec<Expr>, attachments: Vec<Attachment>) -> Result<Rel> {
        let results: Vec<_> = attachments.iter().map(Attachment::result).collect();
        let waits =
            |condition: &Expr| condition.contains(&|expr| expr.as_column().is_some_and(|id| results.contains(&id)));
        let (mut waiting, ready): (Vec<_>, Vec<_>) = conditions.into_iter().partition(waits);
        let mut rel = rel.filter(ready);
        for attachment in attachments {
            self.count_join()?;
            let result = attachment.result();
            let (joined, value) = match attachment {
                Attachment::Compute(_, expr) => (rel, Some(expr)),
                Attachment::Subquery { test, rel: inner, span, .. } => {
                    self.attach(rel, *inner, test, result, &mut waiting).map_err(|error| error.about(span))?
                }
            };
            rel = joined;
            if let Some(value) = value {
                let mut columns = self.passed_through(&rel);
                columns.push((result, value));
                rel = rel.project(columns);
            }
        }
        Ok(rel.filter(waiting))
    }

    /// The joined rows, and how to compute `result` from them. Where the subquery is a whole condition, the join
    /// filters the rows instead, and that condition is removed.
    fn attach(
        &mut self,
        outer: Rel,
        inner: Rel,
        test: Test,
        result: ColumnId,
        conditions: &mut Vec<Expr>,
    ) -> Result<(Rel, Option<Expr>)> {
        let mut decorrelator = Decorrelator::new(self, &outer);
        if decorrelate::is_total(&inner) {
            let row = decorrelator.one_row(inner)?;
            let value = match &test {
                Test::Exists if !row.conditions.is_empty() => {
                    let message = "Invalid SubQuery expression: A predicate on EXISTS/NOT EXISTS SubQuery with implicit \
                                   Aggregation(no Group By clause) cannot be rewritten.";
                    return Err(Error::coded(10250, message));
                }
                Test::Exists => row.if_present(Expr::boolean(true), Expr::boolean(false)),
                Test::In { value, candidate } => {
                    row.if_present(compare(Comparison::Equal, value, candidate), Expr::boolean(false))
                }
                Test::Scalar(value) => row.if_present(value.clone(), null(&value.ty)),
            };
            return Ok((outer.join(JoinKind::Left, row.rel, row.conditions), Some(value)));
        }

        let read = decorrelator.compiler.columns.read(result);
        let mut take = |condition: Expr| {
            conditions.iter().position(|known| *known == condition).map(|at| conditions.remove(at)).is_some()
        };
        let kind = match test {
            Test::Scalar(_) => JoinKind::Single,
            _ if take(read.clone()) => JoinKind::Semi,
            Test::Exists if take(not(read)) => JoinKind::Anti,
            Test::Exists => JoinKind::Mark(result),
            Test::In { .. } => JoinKind::Mark(decorrelator.compiler.columns.add("found", HiveType::Boolean)),
        };
        let census = match (&test, kind) {
            (Test::In { candidate, .. }, JoinKind::Mark(_)) => Some(census(&mut decorrelator, &inner, candidate)?),
            _ => None,
        };
        let (inner, mut on) = match test {
            Test::Exists => decorrelator.any_row(inner)?,
            _ => decorrelator.rows(inner)?,
        };
        if let Test::In { value, candidate } = &test {
            on.push(compare(Comparison::Equal, value, candidate));
        }
        let joined = outer.join(kind, inner, on);
        Ok(match (test, kind, census) {
            (Test::Scalar(value), ..) => (joined, Some(value)),
            (Test::In { value, .. }, JoinKind::Mark(found), Some((row, [rows, known]))) => {
                let unsure = vec![Expr::test(Op::IsNull, vec![value]), compare(Comparison::Less, &known, &rows)];
                let branches = vec![
                    (self.columns.read(found), Expr::boolean(true)),
                    (compare(Comparison::Equal, &rows, &bigint(0)), Expr::boolean(false)),
                    (Expr::test(Op::Or, unsure), null(&HiveType::Boolean)),
                ];
                (joined.join(JoinKind::Left, row.rel, row.conditions), Some(case(branches, Expr::boolean(false))))
            }
            _ => (joined, None),
        })
    }
}

/// Counts a subquery's rows, and its candidates that are not NULL. They decide whether IN without a match is FALSE or
/// NULL, and leave the join that looks for a match with a plain equality.
fn census(decorrelator: &mut Decorrelator, inner: &Rel, candidate: &Expr) -> Result<(OneRow, [Expr; 2])> {
    let compiler = &mut *decorrelator.compiler;
    // Hive looks for NULLs before it converts the candidates.
    let mut candidate = [candidate.arguments.first().unwrap_or(candidate).clone()];
    let copy = compiler.duplicate(inner, &mut candidate)?;
    let count = |(name, arguments)| {
        (
            compiler.columns.add(name, HiveType::BigInt),
            AggregateCall { name: "count".into(), arguments, distinct: false },
        )
    };
    let calls = [("rows", Vec::new()), ("not_null", candidate.into())].map(count);
    let counts = calls.each_ref().map(|(id, _)| compiler.columns.read(*id));
    let row = decorrelator.one_row(Rel::Aggregate {
        input: Box::new(copy),
        keys: Vec::new(),
        grouping: None,
        calls: calls.into(),
    })?;
    let counts = counts.map(|count| row.resolved(count));
    Ok((row, counts))
}
