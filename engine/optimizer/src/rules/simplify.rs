//! Folds constants and tidies boolean logic, so that later rules see plain conjuncts.

use std::collections::BTreeSet;

use skep_error::Result;
use skep_functions::Context;
use skep_plan::logical::{Query, Rel};
use skep_plan::{ColumnId, Expr, Op};
use skep_types::{Comparison, Value};

use super::{bottom_up, trees};
use crate::Environment;

pub fn apply(query: &mut Query, environment: &Environment) -> Result<()> {
    for tree in trees(query) {
        bottom_up(tree, &mut |rel| {
            rel.expressions_mut().into_iter().for_each(|expr| simplify(expr, environment.context));
            match rel {
                Rel::Filter { input, predicate } if is_boolean(predicate, true) => *rel = input.take(),
                Rel::Join(join) => join.conditions.retain(|condition| !is_boolean(condition, true)),
                _ => {}
            }
        });
    }
    Ok(())
}

fn is_boolean(expr: &Expr, value: bool) -> bool {
    expr.as_literal() == Some(&Value::Boolean(value))
}

fn simplify(expr: &mut Expr, context: &Context) {
    expr.arguments.iter_mut().for_each(|argument| simplify(argument, context));
    if matches!(expr.op, Op::And | Op::Or) {
        let terms = std::mem::take(&mut expr.arguments);
        *expr = if expr.op == Op::And { connect(Op::And, terms) } else { factor(connect(Op::Or, terms)) };
    }
    // A constant that fails is left to fail if a row ever reaches it.
    if expr.arguments.iter().all(|argument| argument.as_literal().is_some())
        && let Ok(folded) = skep_evaluator::fold(expr.clone(), context)
    {
        *expr = folded;
    }
}

/// A flat AND or OR, without the constants that do not matter.
pub fn connect(op: Op, terms: Vec<Expr>) -> Expr {
    let deciding = op == Op::Or;
    let flat = terms.into_iter().flat_map(|term| if term.op == op { term.arguments } else { vec![term] });
    let mut terms: Vec<Expr> = flat.filter(|term| !is_boolean(term, !deciding)).collect();
    if terms.iter().any(|term| is_boolean(term, deciding)) {
        return Expr::boolean(deciding);
    }
    match terms.len() {
        0 => Expr::boolean(!deciding),
        1 => terms.remove(0),
        _ => Expr::test(op, terms),
    }
}

pub fn is_decided_by(condition: &Expr, columns: &BTreeSet<ColumnId>) -> bool {
    condition.reads_only(columns) && !condition.is_volatile()
}

/// The strongest test on `columns` that `predicate` plainly implies.
pub fn implied_on(predicate: &Expr, columns: &BTreeSet<ColumnId>) -> Expr {
    match predicate.op {
        _ if is_decided_by(predicate, columns) => predicate.clone(),
        Op::And | Op::Or => {
            connect(predicate.op.clone(), predicate.arguments.iter().map(|term| implied_on(term, columns)).collect())
        }
        _ => Expr::boolean(true),
    }
}

/// `a = 1 OR a = 2` becomes `a IN (1, 2)`, and `(p AND q) OR (p AND r)` becomes `p AND (q OR r)`.
fn factor(or: Expr) -> Expr {
    if or.op != Op::Or || or.is_volatile() {
        return or;
    }
    if let Some(list) = as_list(&or.arguments) {
        return list;
    }
    let mut branches: Vec<Vec<Expr>> = or.arguments.into_iter().map(Expr::into_conjuncts).collect();
    let in_all = |term: &&Expr| branches.iter().all(|branch| branch.contains(term));
    let mut common: Vec<Expr> = branches[0].iter().filter(in_all).cloned().collect();
    branches.iter_mut().for_each(|branch| branch.retain(|term| !common.contains(term)));
    common.push(connect(Op::Or, branches.into_iter().map(|branch| connect(Op::And, branch)).collect()));
    connect(Op::And, common)
}

fn as_list(terms: &[Expr]) -> Option<Expr> {
    let value = terms[0].arguments.first()?;
    // IN tells 0.0 from -0.0, and `=` does not.
    let is_zero = |constant: &Value| constant.as_double() == Some(0.0);
    let mut arguments = vec![value.clone()];
    for term in terms {
        let [left, right] = &term.arguments[..] else { return None };
        if term.op != Op::Compare(Comparison::Equal)
            || left != value
            || right.ty != value.ty
            || is_zero(right.as_literal()?)
        {
            return None;
        }
        arguments.push(right.clone());
    }
    Some(Expr::test(Op::In, arguments))
}
