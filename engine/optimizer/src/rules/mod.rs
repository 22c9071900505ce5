//! The rewrite rules. None changes a result, and `skep.optimizer.disabled.rules` turns the optional ones off.

mod join_order;
mod key_filters;
mod merge_projections;
mod prune_buckets;
mod prune_columns;
mod prune_partitions;
mod push_down;
mod rewrite;
mod share_aggregates;
mod simplify;
mod skew_join;
mod sorted_limit;

use skep_error::Result;
use skep_plan::logical::{Query, Rel};

use crate::Environment;

pub struct Rule {
    pub name: &'static str,
    pub is_optional: bool,
    pub apply: fn(&mut Query, &Environment) -> Result<()>,
}

/// In running order.
pub const RULES: &[Rule] = &[
    Rule { name: "simplify-expressions", is_optional: true, apply: simplify::apply },
    Rule { name: "push-down-predicates", is_optional: true, apply: push_down::apply },
    Rule { name: "fold-constants", is_optional: true, apply: simplify::apply },
    Rule { name: "prune-partitions", is_optional: false, apply: prune_partitions::apply },
    Rule { name: "prune-buckets", is_optional: true, apply: prune_buckets::apply },
    Rule { name: "order-joins", is_optional: true, apply: join_order::apply },
    Rule { name: "merge-sorted-limits", is_optional: false, apply: sorted_limit::apply },
    Rule { name: "prune-columns", is_optional: true, apply: prune_columns::apply },
    Rule { name: "merge-projections", is_optional: true, apply: merge_projections::apply },
    Rule { name: "share-aggregates", is_optional: true, apply: share_aggregates::apply },
    Rule { name: "filter-by-join-keys", is_optional: true, apply: key_filters::apply },
    Rule { name: "split-skewed-joins", is_optional: true, apply: skew_join::apply },
];

/// All but the stored ones, which only the last rules make.
fn trees(query: &mut Query) -> impl Iterator<Item = &mut Rel> {
    query.source.iter_mut().chain(query.sinks.iter_mut().map(|sink| &mut sink.input))
}

/// Visits each node after its inputs.
fn bottom_up(rel: &mut Rel, visit: &mut dyn FnMut(&mut Rel)) {
    rel.inputs_mut().into_iter().for_each(|input| bottom_up(input, visit));
    visit(rel);
}

/// Whether `expr` is small enough to be written into another. Repeated substitution would otherwise make expressions of
/// any depth and size.
fn is_small(expr: &skep_plan::Expr) -> bool {
    let budget = std::cell::Cell::new(200);
    !expr.contains(&|_| budget.replace(budget.get() - 1) == 0)
}
