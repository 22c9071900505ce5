//! Makes one projection of two, where that computes nothing twice.

use std::collections::BTreeMap;

use skep_error::Result;
use skep_plan::logical::{Query, Rel};
use skep_plan::{ColumnId, Expr};

use super::{bottom_up, is_small, trees};
use crate::Environment;

pub fn apply(query: &mut Query, _: &Environment) -> Result<()> {
    trees(query).for_each(|tree| bottom_up(tree, &mut merge));
    Ok(())
}

fn merge(rel: &mut Rel) {
    let Rel::Project { input, columns: outer } = rel else { return };
    let Rel::Project { input: below, columns: inner } = &mut **input else { return };
    let mut reads = BTreeMap::new();
    outer.iter().for_each(|(_, expr)| count_reads(expr, &mut reads));
    let can_inline = |(id, expr): &(ColumnId, Expr)| {
        !expr.is_volatile()
            && is_small(expr)
            && (expr.arguments.is_empty() || reads.get(id).is_none_or(|&count| count == 1))
    };
    if inner.iter().all(can_inline) {
        let definitions: BTreeMap<ColumnId, Expr> = std::mem::take(inner).into_iter().collect();
        outer.iter_mut().for_each(|(_, expr)| expr.substitute(&|id| definitions.get(&id).cloned()));
        **input = below.take();
    }
}

fn count_reads(expr: &Expr, reads: &mut BTreeMap<ColumnId, usize>) {
    if let Some(id) = expr.as_column() {
        *reads.entry(id).or_default() += 1;
    }
    expr.arguments.iter().for_each(|argument| count_reads(argument, reads));
}
