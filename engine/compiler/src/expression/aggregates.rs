//! Calls of aggregates, and `grouping()`.

use skep_error::{Error, Result, Span, text};
use skep_functions::{Averaging, Binder as Kind};
use skep_parser::ast::{self, ExprKind};
use skep_plan::{AggregateCall, Expr, Op};
use skep_types::HiveType;

use super::calls::{callee, unknown_function, values};
use super::{Binder, Clause, Surroundings};
use crate::compiler::{bigint, case};

impl Binder<'_, '_> {
    pub(super) fn aggregate(&mut self, call: &ast::Call, span: Span) -> Result<Expr> {
        if let Some(outer) = self.outer_aggregate(call, span) {
            return Ok(outer);
        }
        let is_distinct_list = self.around.select.is_some_and(|select| select.distinct);
        let name = &call.name.written;
        let hint = match self.around.clause {
            Clause::Select if is_distinct_list => {
                Some(text!("Use GROUP BY instead of SELECT DISTINCT.", "请用 GROUP BY 代替 SELECT DISTINCT。"))
            }
            Clause::Select | Clause::Having | Clause::OrderBy => None,
            Clause::Where => Some(text!(
                "WHERE runs before rows are grouped. Put a condition on {name}() in HAVING.",
                "WHERE 在分组之前执行。对 {name}() 的条件请写在 HAVING 中。"
            )),
            _ => Some(text!("Compute {name}() in a subquery first.", "请先在子查询中算出 {name}()。")),
        };
        if hint.is_some() {
            return Err(Error::coded(10128, format!("Not yet supported place for UDAF '{name}'"))
                .at(span)
                .with_hint(hint));
        }
        let inside = Surroundings { clause: Clause::Aggregate, aliases: None, window: None, ..self.around };
        let (aggregate, ty) = self.within(inside).aggregate_call(call, span)?;
        let is_its_sum = |(_, sum): &(_, AggregateCall)| {
            sum.name == "sum" && sum.distinct == aggregate.distinct && sum.arguments == aggregate.arguments
        };
        let averaging = if self.compiler.defined_view.is_some() || !self.compiler.planner.is_cost_based() {
            Averaging::Declared
        } else if self.needs.aggregates.iter().any(is_its_sum) {
            Averaging::AfterSum
        } else {
            Averaging::Rewritten
        };
        let declared = average_type(&aggregate.name, &aggregate.arguments, averaging);
        let known = self.needs.aggregates.iter().find(|(_, known)| *known == aggregate).map(|(id, _)| *id);
        let id = known.unwrap_or_else(|| {
            let id = self.compiler.columns.add(&aggregate.name, ty.clone());
            self.needs.aggregates.push((id, aggregate));
            id
        });
        Ok(self.compiler.columns.read(id).cast(&declared.unwrap_or(ty)))
    }

    /// The WHERE of a subquery in HAVING can read an aggregate that the outer query computes.
    fn outer_aggregate(&mut self, call: &ast::Call, span: Span) -> Option<Expr> {
        let outer = self.around.outer.filter(|_| self.around.clause == Clause::Where)?;
        let (aggregate, _) =
            self.within(Surroundings::new(Clause::Aggregate, outer.scope)).aggregate_call(call, span).ok()?;
        outer.aggregates.iter().find(|(_, known)| *known == aggregate).map(|(id, _)| self.compiler.columns.read(*id))
    }

    /// The call, and the type of its result.
    pub(super) fn aggregate_call(&mut self, call: &ast::Call, span: Span) -> Result<(AggregateCall, HiveType)> {
        let context = self.compiler.env.context;
        let (name, Some(Kind::Aggregate(bind))) = callee(call, context) else {
            return Err(unknown_function(&call.name, context));
        };
        let is_star = matches!(call.arguments[..], [ast::Expr { kind: ExprKind::Star(None), .. }]) && !call.distinct;
        let arguments = if is_star { Vec::new() } else { self.all_typed(&call.arguments)? };
        let miscounted = match arguments.len() {
            0 if !is_star => Some("Argument expected"),
            2.. if !call.distinct => Some("DISTINCT keyword must be specified"),
            _ => None,
        };
        if let Some(message) = miscounted.filter(|_| name == "count") {
            return Err(Error::exception("UDFArgumentException", message).about(span));
        }
        let ty = self.bound(bind, name, &arguments, span)?.returns;
        let mut arguments = values(arguments);
        // Text that is no number counts as zero in a sum over a count, but Hive's own `avg` leaves it out.
        if name == "avg"
            && arguments[0].ty.is_text()
            && (self.around.window.is_some() || !self.compiler.planner.is_cost_based())
        {
            arguments[0] = arguments[0].clone().cast(&HiveType::Double);
        }
        Ok((AggregateCall { name: name.into(), arguments, distinct: call.distinct }, ty))
    }

    /// `grouping(a, b)`: a bit for each of those keys, set in the rows that total over it.
    pub(super) fn grouping_bits(&mut self, keys: &[ast::Expr], span: Span) -> Result<Expr> {
        let not_a_key = |span| {
            let message = "Expression in GROUPING function not present in GROUP BY";
            Error::exception("RuntimeException", message).with_code(10409).about(span)
        };
        let grouping =
            self.around.grouping.filter(|_| (1..=64).contains(&keys.len())).ok_or_else(|| not_a_key(span))?;
        let position = |key: &ast::Expr| {
            let value = self.within(Surroundings { aliases: None, ..self.around }).bind(key)?;
            grouping.position(&value).ok_or_else(|| not_a_key(key.span))
        };
        let positions: Vec<_> = keys.iter().map(position).collect::<Result<_>>()?;
        let is_set = |at: usize| grouping.sets().iter().filter(move |&&set| set & grouping.bit(at) != 0);
        let mut total = bigint(0);
        for (place, &at) in positions.iter().rev().enumerate().filter(|&(_, &at)| is_set(at).next().is_some()) {
            let sets = is_set(at).map(|set| bigint(set.cast_signed()));
            let totals_over_key = Expr::test(Op::In, std::iter::once(grouping.id_column()).chain(sets).collect());
            self.compiler.count_expansion(totals_over_key.arguments.len())?;
            let bit = case(vec![(totals_over_key, bigint(1 << place))], bigint(0));
            total = if total.as_literal().is_some() { bit } else { self.compiler.call("+", vec![total, bit], span)? };
        }
        Ok(total)
    }
}

/// The type that Hive gives `avg` of a decimal. `None` for any other call.
pub(super) fn average_type(name: &str, arguments: &[Expr], averaging: Averaging) -> Option<HiveType> {
    let argument = arguments.first().filter(|argument| name == "avg" && argument.ty.is_decimal())?;
    Some(averaging.result_type(&argument.ty))
}
