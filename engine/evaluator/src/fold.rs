//! Computing constant expressions before any row is read.

use skep_error::{Class, Result};
use skep_functions::Context;
use skep_plan::{Expr, Op};
use skep_types::Batch;

use crate::Evaluator;

/// A larger constant is left to a task. The session must stay quick to answer, and copies plans freely.
const MAX_BYTES: usize = 4 << 20;

/// A literal, if the arguments of `expr` are all literals and it meets no limit; otherwise `expr` itself.
pub fn fold(expr: Expr, context: &Context) -> Result<Expr> {
    let is_foldable = !matches!(expr.op, Op::Column(_) | Op::Literal(_) | Op::Call { volatile: true, .. });
    if !is_foldable
        || expr.arguments.iter().any(|argument| argument.as_literal().is_none())
        || expr.calls_script(context)
    {
        return Ok(expr);
    }
    let compute = || Evaluator::new([&expr], &[], context)?.evaluate_one(&Batch::new(Vec::new(), 1));
    match skep_functions::with_results_up_to(MAX_BYTES, compute) {
        Ok(column) => Ok(Expr::literal(column.value(0), expr.ty)),
        Err(error) if *error.class() == Class::System => Ok(expr),
        Err(error) => Err(error),
    }
}
