//! Computing constant expressions before any row is read.

use skep_error::Result;
use skep_functions::Context;
use skep_plan::{Expr, Op};
use skep_types::Batch;

use crate::Evaluator;

/// A literal, if the arguments of `expr` are all literals; otherwise `expr` itself.
pub fn fold(expr: Expr, context: &Context) -> Result<Expr> {
    let is_foldable = !matches!(expr.op, Op::Column(_) | Op::Literal(_) | Op::Call { volatile: true, .. });
    if !is_foldable
        || expr.arguments.iter().any(|argument| argument.as_literal().is_none())
        || expr.calls_script(context)
    {
        return Ok(expr);
    }
    let column = Evaluator::new([&expr], &[], context)?.evaluate_one(&Batch::new(Vec::new(), 1))?;
    Ok(Expr::literal(column.value(0), expr.ty))
}
