//! ORDER BY, SORT BY, DISTRIBUTE BY, CLUSTER BY and LIMIT.

use skep_error::{Error, Result, text};
use skep_parser::ast::{self, ExprKind, Literal};
use skep_plan::logical::{Distribution, Rel};
use skep_plan::{Expr, SortKey};
use skep_settings::keys;
use skep_types::Direction;

use super::Nesting;
use crate::compiler::{Compiler, disabled_for_safety};
use crate::expression::{Clause, Needs, Surroundings};
use crate::scope::{Relation, Scope};

/// The number, if a key is nothing but one.
pub(super) fn position(key: &ast::Expr) -> Option<usize> {
    if let ExprKind::Literal(Literal::Number { digits, suffix: None }) = &key.kind { digits.parse().ok() } else { None }
}

fn direction(key: &ast::SortKey) -> Direction {
    Direction { descending: key.descending, nulls_first: key.nulls_first }
}

impl Compiler<'_> {
    /// Applies clauses that see only the relation's own columns.
    pub(super) fn order_output(
        &mut self,
        mut relation: Relation,
        ordering: &ast::Ordering,
        nesting: Nesting,
    ) -> Result<Relation> {
        check_combination(ordering)?;
        let scope = &relation.scope;
        // A view's text keeps these names as they were written.
        let rewrites = self.rewrites.take();
        let around = Surroundings::new(Clause::Plain, scope);
        let order_by = self.order_keys(ordering, scope, around, &mut Needs::default())?;
        let mut bind_all =
            |keys: &[ast::Expr]| keys.iter().map(|key| self.scalar(key, scope)).collect::<Result<Vec<_>>>();
        let (distribute_by, cluster_by) = (bind_all(&ordering.distribute_by)?, bind_all(&ordering.cluster_by)?);
        let sort_key =
            |key: &ast::SortKey| Ok(SortKey { expr: self.scalar(&key.expr, scope)?, direction: direction(key) });
        let mut sort_by = ordering.sort_by.iter().map(sort_key).collect::<Result<Vec<_>>>()?;
        self.rewrites = rewrites;

        sort_by.extend(cluster_by.iter().map(|key| SortKey { expr: key.clone(), direction: Direction::ASCENDING }));
        let keys: Vec<Expr> = distribute_by.into_iter().chain(cluster_by).collect();
        if order_by.is_empty() && !(keys.is_empty() && sort_by.is_empty()) {
            self.planner.decline();
            let distribution = if keys.is_empty() { Distribution::Any } else { Distribution::Hash(keys) };
            relation.rel = Rel::Shuffle { input: Box::new(relation.rel), distribution, sort_by };
        }
        self.order_by(relation, order_by, ordering, nesting)
    }

    /// Binds ORDER BY, in which a number is a position among the `outputs`.
    pub(super) fn order_keys(
        &mut self,
        ordering: &ast::Ordering,
        outputs: &Scope,
        around: Surroundings,
        needs: &mut Needs,
    ) -> Result<Vec<SortKey>> {
        check_combination(ordering)?;
        let by_position = self.enabled(keys::ORDER_BY_POSITION) || self.enabled(keys::GROUP_AND_ORDER_BY_POSITION);
        let mut bind = |key: &ast::SortKey| {
            let output = position(&key.expr)
                .filter(|_| by_position)
                .and_then(|number| outputs.visible().nth(number.checked_sub(1)?));
            let expr = match output {
                Some(output) => self.copy(&output.value)?,
                None => self.binder(around, needs).bind(&key.expr)?,
            };
            Ok(SortKey { expr, direction: direction(key) })
        };
        ordering.order_by.iter().map(&mut bind).collect()
    }

    /// Applies ORDER BY, already bound, and LIMIT.
    pub(super) fn order_by(
        &mut self,
        mut relation: Relation,
        keys: Vec<SortKey>,
        ordering: &ast::Ordering,
        nesting: Nesting,
    ) -> Result<Relation> {
        if let Some(last) = ordering.order_by.last() {
            match nesting {
                Nesting::Source(alias)
                    if ordering.limit.is_none()
                        && self.enabled(keys::REMOVE_ORDER_BY_IN_SUBQUERY)
                        && self.planner.is_cost_based() =>
                {
                    self.warnings.push(format!(
                        "WARNING: Order/Sort by without limit in sub query or view [{alias}] is removed, as it's pointless \
                         and bad for performance."
                    ));
                }
                _ if ordering.limit.is_none() && self.env.settings.strict(keys::STRICT_ORDER_BY_NO_LIMIT) => {
                    let message = disabled_for_safety("Order by-s without limit", keys::STRICT_ORDER_BY_NO_LIMIT);
                    return Err(Error::semantic(message).near(last.expr.span).with_hint(text!(
                        "ORDER BY sends every row to one reducer, so strict mode asks for a LIMIT.",
                        "ORDER BY 会把所有行交给一个 reducer，所以严格模式要求加上 LIMIT。"
                    )));
                }
                _ => {
                    relation.rel = Rel::Shuffle {
                        input: Box::new(relation.rel),
                        distribution: Distribution::Single,
                        sort_by: keys,
                    }
                }
            }
        }
        if let Some(ast::Limit { offset, count, .. }) = ordering.limit {
            relation.rel = Rel::Limit { input: Box::new(relation.rel), offset, count };
        }
        Ok(relation)
    }
}

fn check_combination(ordering: &ast::Ordering) -> Result<()> {
    let order = ("ORDER BY", ordering.order_by.last().map(|key| &key.expr));
    let sort = ("SORT BY", ordering.sort_by.last().map(|key| &key.expr));
    let cluster = ("CLUSTER BY", ordering.cluster_by.last());
    let distribute = ("DISTRIBUTE BY", ordering.distribute_by.last());
    for pair in [(cluster, distribute), (order, distribute), (cluster, sort), (order, sort), (cluster, order)] {
        if let ((first, Some(_)), (second, Some(key))) = pair {
            return Err(Error::semantic(format!("Cannot have both {first} and {second} clauses"))
                .near(key.span)
                .with_hint(text!(
                    "Use ORDER BY alone, CLUSTER BY alone, or DISTRIBUTE BY with SORT BY.",
                    "请单独使用 ORDER BY 或 CLUSTER BY，或者把 DISTRIBUTE BY 与 SORT BY 搭配使用。"
                )));
        }
    }
    Ok(())
}
