//! One SELECT. Its clauses are bound over the columns of FROM, and then stacked in the order in which they run.

use std::collections::BTreeSet;

use skep_error::{Error, Result, text};
use skep_parser::ast;
use skep_plan::logical::Rel;
use skep_plan::{ColumnId, Expr, Op};

use super::grouping::first_read;
use super::{Around, Grouping, Nesting};
use crate::compiler::{Compiler, id_set};
use crate::expression::{Clause, Needs, Outer, Surroundings};
use crate::scope::{Named, Relation, Scope};

impl Compiler<'_> {
    /// `shared` is the FROM of a multi-insert.
    pub fn select(
        &mut self,
        select: &ast::Select,
        ordering: &ast::Ordering,
        shared: Option<Relation>,
        nesting: Nesting,
    ) -> Result<Relation> {
        let outer = if let Nesting::Expression(outer) = nesting { Some(outer) } else { None };
        let Relation { rel, scope } = self.filtered_input(select, shared, outer)?;
        check_window_names(select)?;
        let grouping = select.group_by.as_ref().map(|group_by| self.grouping(group_by, select, &scope)).transpose()?;
        let around = Surroundings {
            grouping: grouping.as_ref(),
            select: Some(select),
            ..Surroundings::new(Clause::Select, &scope)
        };

        let mut needs = Needs::default();
        let mut table_call = self.select_table_call(select, ordering, around, &mut needs)?;
        let mut items = match table_call {
            Some(_) => Scope::default(),
            None => self.select_list(select, &rel, nesting, around, &mut needs)?,
        };
        let mut item_attachments = std::mem::take(&mut needs.attachments);
        let mut having = self.having(select, &items, Surroundings { outer, ..around }, &mut needs)?;

        // The cost-based analyzer lets ORDER BY see the input. All other sorting sees only the output.
        let sees_input = !ordering.order_by.is_empty()
            && table_call.is_none()
            && select.transform.is_none()
            && self.planner.is_cost_based();
        let in_order_by = Surroundings { clause: Clause::OrderBy, aliases: Some(&items.clone()), ..around };
        let mut order =
            if sees_input { Some(self.order_keys(ordering, &items, in_order_by, &mut needs)?) } else { None };

        let keys = selected_keys(&items, &scope, select);
        let no_keys = Grouping::default();
        let rel = match grouping.as_ref().or((!needs.aggregates.is_empty()).then_some(&no_keys)) {
            None => rel,
            Some(grouping) => {
                let ungrouped = id_set(rel.output());
                let rel = self.aggregate(rel, grouping, &mut needs)?;
                keep_constant_keys(grouping, &mut items);
                let mut above: Vec<(Surroundings, &mut Expr)> =
                    items.0.iter_mut().map(|item| (around, &mut item.value)).collect();
                above.extend(table_call.iter_mut().flat_map(|call| &mut call.arguments).map(|expr| (around, expr)));
                above.extend(
                    needs.windows.iter_mut().flat_map(|group| group.expressions_mut()).map(|expr| (around, expr)),
                );
                above
                    .extend(item_attachments.iter_mut().flat_map(|it| it.expressions_mut()).map(|expr| (around, expr)));
                let in_having =
                    having.iter_mut().chain(needs.attachments.iter_mut().flat_map(|it| it.expressions_mut()));
                above.extend(in_having.map(|expr| (Surroundings { clause: Clause::Having, ..around }, expr)));
                above.extend(order.iter_mut().flatten().map(|key| (in_order_by, &mut key.expr)));
                for (around, expr) in above {
                    grouping.replace_keys(expr);
                    if let Some(column) = first_read(expr, &ungrouped) {
                        return Err(self.not_grouped(column, &needs.mentions, around));
                    }
                }
                rel
            }
        };
        let rel = self.filter_with(rel, having, std::mem::take(&mut needs.attachments))?;
        let mut rel = self.filter_with(rel, Vec::new(), item_attachments)?;
        for group in std::mem::take(&mut needs.windows) {
            let (partition_by, order_by) = (group.window.partition_by, group.window.order_by);
            rel = Rel::Window { input: Box::new(rel), partition_by, order_by, calls: group.calls };
        }

        if let Some(call) = table_call {
            let scope = self.scope_of(&call.columns);
            let generated = Relation { rel: Rel::Generate { input: Box::new(rel), call, lateral: false }, scope };
            return self.order_output(generated, ordering, nesting);
        }
        let outputs = self.outputs(&mut items, select.distinct);
        let mut also_read = BTreeSet::new();
        for key in order.iter_mut().flatten() {
            outputs.replace_keys(&mut key.expr);
            key.expr.add_columns_to(&mut also_read);
        }
        outputs.keys.iter().for_each(|(id, _)| _ = also_read.remove(id));
        let rel = match also_read.first() {
            Some(&column) if select.distinct => return Err(self.not_distinct(column, &needs, in_order_by)),
            _ if select.distinct => {
                Rel::Aggregate { input: Box::new(rel), keys: outputs.keys, grouping: None, calls: Vec::new() }
            }
            _ => rel.project(
                outputs.keys.into_iter().chain(also_read.iter().map(|&id| (id, self.columns.read(id)))).collect(),
            ),
        };
        let mut relation = Relation { rel, scope: items };
        if let Some(transform) = &select.transform {
            relation = self.transform(relation, transform)?;
        }
        match order {
            Some(keys) => self.order_by(relation, keys, ordering, nesting),
            None => {
                for (at, column) in keys.into_iter().filter(|_| select.transform.is_none()) {
                    let value = relation.scope.0[at].value.clone();
                    relation.scope.0.push(Named { value, ..column.clone() }.hidden());
                }
                self.order_output(relation, ordering, nesting)
            }
        }
    }

    /// FROM and WHERE.
    fn filtered_input(
        &mut self,
        select: &ast::Select,
        shared: Option<Relation>,
        outer: Option<Outer>,
    ) -> Result<Relation> {
        if let (true, Some(group_by)) = (select.distinct, &select.group_by) {
            let near = group_by.keys.last().map_or(group_by.span, |key| key.span);
            return Err(Error::semantic("SELECT DISTINCT and GROUP BY can not be in the same query").near(near));
        }
        let mut input = match &select.from {
            Some(from) => self.from(from, Around { hints: &select.hints, outer })?,
            None => shared.unwrap_or_else(Relation::one_row),
        };
        if let Some(view) = &select.lateral_view {
            input = self.lateral_view(input, view)?;
        }
        if let Some(filter) = &select.filter {
            let around = Surroundings { outer, select: Some(select), ..Surroundings::new(Clause::Where, &input.scope) };
            let mut needs = Needs::default();
            let conditions = self.binder(around, &mut needs).condition(filter)?;
            input.rel = self.filter_with(input.rel, conditions, needs.attachments)?;
        }
        Ok(input)
    }

    fn having(
        &mut self,
        select: &ast::Select,
        items: &Scope,
        around: Surroundings,
        needs: &mut Needs,
    ) -> Result<Vec<Expr>> {
        let Some(having) = &select.having else { return Ok(Vec::new()) };
        let is_grouped = select.group_by.is_some() || select.distinct;
        // An alias counts only if it names a key or an aggregate, with nothing computed from it.
        let is_aggregate = |value: &Expr| {
            needs.aggregates.iter().any(|(id, _)| {
                value.as_column() == Some(*id) || (value.op == Op::Cast && value.arguments[0].as_column() == Some(*id))
            })
        };
        let is_key = |value: &Expr| {
            select.distinct || around.grouping.is_some_and(|grouping| grouping.position(value).is_some())
        };
        let usable = items.0.iter().filter(|item| is_grouped && (is_key(&item.value) || is_aggregate(&item.value)));
        let aliases = Scope(usable.cloned().collect());
        let has_groups = is_grouped || !needs.aggregates.is_empty();
        let conditions = self
            .binder(
                Surroundings { clause: Clause::Having, aliases: Some(&aliases), root: Some(having), ..around },
                needs,
            )
            .condition(having);
        if !has_groups || (!is_grouped && conditions.is_err()) {
            let hint = text!("To filter rows that are not grouped, use WHERE.", "没有分组时，请用 WHERE 过滤。");
            return Err(Error::semantic("HAVING specified without GROUP BY").about(having.span).with_hint(hint));
        }
        conditions
    }

    /// Gives each item a column, and leaves the item reading it.
    fn outputs(&mut self, items: &mut Scope, distinct: bool) -> Grouping {
        let mut outputs = Grouping::default();
        let mut passed = BTreeSet::<ColumnId>::new();
        for item in &mut items.0 {
            let id = match item.value.as_column() {
                Some(id) if !distinct && !passed.insert(id) => continue,
                Some(id) if !distinct => id,
                _ => self.columns.add(&item.name, item.value.ty.clone()),
            };
            outputs.keys.push((id, std::mem::replace(&mut item.value, self.columns.read(id))));
        }
        outputs
    }

    fn not_distinct(&self, column: ColumnId, needs: &Needs, around: Surroundings) -> Error {
        self.not_grouped(column, &needs.mentions, around).with_hint(text!(
            "After SELECT DISTINCT, ORDER BY can use only what is selected.",
            "SELECT DISTINCT 之后，ORDER BY 只能使用已选出的列。"
        ))
    }
}

/// Under grouping sets, a constant key is NULL in the rows that total over it.
fn keep_constant_keys(grouping: &Grouping, items: &mut Scope) {
    for item in items.0.iter_mut().filter(|item| grouping.sets.is_some() && item.value.as_literal().is_some()) {
        if let Some(at) = grouping.position(&item.value) {
            item.value.op = Op::Column(grouping.keys[at].0);
        }
    }
}

/// After GROUP BY, sorting can name a selected key as the input did. Gives each such item's position, and that column.
fn selected_keys<'a>(items: &Scope, input: &'a Scope, select: &ast::Select) -> Vec<(usize, &'a Named)> {
    let items = items.0.iter().enumerate().filter(|_| select.group_by.is_some() || select.distinct);
    items.filter_map(|(at, item)| Some((at, input.0.iter().find(|column| column.value == item.value)?))).collect()
}

fn check_window_names(select: &ast::Select) -> Result<()> {
    let names = select.windows.iter().map(|window| &window.name);
    let is_repeat =
        |&(at, name): &(usize, &ast::Ident)| names.clone().take(at).any(|earlier| earlier.name == name.name);
    match names.clone().enumerate().find(is_repeat).map(|(_, name)| name) {
        Some(name) => {
            Err(Error::semantic(format!("Duplicate definition of window {} is not allowed", name.name)).near(name.span))
        }
        None => Ok(()),
    }
}
