//! The select list: its columns, and the names that Hive gives them.

use skep_error::{Error, Result};
use skep_java::Pattern;
use skep_parser::ast::{self, ExprKind, UnaryOp};
use skep_plan::logical::Rel;
use skep_plan::{ColumnId, Expr, TableCall};
use skep_settings::keys;

use super::Nesting;
use crate::compiler::Compiler;
use crate::expression::{Needs, Surroundings, is_table_function, misplaced_table_function};
use crate::scope::{Named, Scope};

impl Compiler<'_> {
    /// Each column's value is still the expression that computes it.
    pub(super) fn select_list(
        &mut self,
        select: &ast::Select,
        input: &Rel,
        nesting: Nesting,
        around: Surroundings,
        needs: &mut Needs,
    ) -> Result<Scope> {
        let mut columns: Vec<Named> = Vec::new();
        let mut unnamed = Vec::new();
        for (position, item) in select.items.iter().enumerate() {
            skep_ddl::check_width(columns.len() + 1).map_err(|error| error.about(item.expr.span))?;
            let expr = &item.expr;
            if let ExprKind::Star(table) = &expr.kind {
                columns.extend(self.binder(around, needs).star(table.as_deref(), expr.span)?);
                continue;
            }
            if let Some(matching) = self.regex_columns(expr, around.scope)? {
                columns.extend(matching);
                continue;
            }
            let value = self.binder(Surroundings { root: Some(expr), ..around }, needs).bind(expr)?;
            columns.push(match (&item.aliases[..], &expr.kind) {
                ([alias], _) => {
                    self.rewrite_name(alias);
                    Named::new(None, &alias.name, value)
                }
                ([.., last], _) => {
                    return Err(Error::semantic("AS clause has an invalid number of aliases").near(last.span));
                }
                (_, ExprKind::Name(name)) => Named::new(None, &name.name, value),
                (_, ExprKind::Field { base, field }) => Named::new(table_of(base, around.scope), &field.name, value),
                _ => {
                    unnamed.push((columns.len(), expr));
                    let name = format!("_c{position}");
                    let is_taken = columns.iter().any(|earlier| earlier.name == name);
                    Named::new(None, &if is_taken { format!("_col{position}") } else { name }, value)
                }
            });
        }
        skep_ddl::check_width(columns.len())?;
        let is_plain = around.grouping.is_none() && needs.aggregates.is_empty() && needs.windows.is_empty();
        let is_result = matches!(nesting, Nesting::Top) && self.defined_view.is_none();
        let last_windows = needs.windows.last().filter(|_| is_result || !self.planner.is_cost_based());
        for (at, expr) in unnamed.into_iter().filter(|_| !select.distinct) {
            let is_last_window =
                |id: &ColumnId| last_windows.is_some_and(|group| group.calls.iter().any(|(call, _)| call == id));
            let value = &columns[at].value;
            let source = value
                .as_column()
                .filter(is_last_window)
                .or_else(|| cast_column(expr, value).filter(|&id| is_plain && is_scanned(input, id)));
            let name = source.map(|id| self.columns.name(id));
            if let Some(name) = name.filter(|&name| !columns[..at].iter().any(|earlier| earlier.name == name)) {
                columns[at].name = name.to_owned();
            }
        }
        Ok(Scope(columns))
    }

    /// With `hive.support.quoted.identifiers=none`, a name in backticks can be a pattern.
    fn regex_columns(&mut self, expr: &ast::Expr, scope: &Scope) -> Result<Option<Vec<Named>>> {
        let (table, pattern) = match &expr.kind {
            ExprKind::Name(name) => (None, name),
            ExprKind::Field { base, field } if let Some(table) = table_of(base, scope) => (Some(table), field),
            _ => return Ok(None),
        };
        let is_word = pattern.written.chars().all(|c| c.is_alphanumeric() || c == '_');
        if is_word || !self.env.settings.is(keys::QUOTED_IDENTIFIERS, "none") {
            return Ok(None);
        }
        let message = format!("Invalid column reference '`{}`'", pattern.written);
        let invalid = |error: Error| Error::semantic(format!("{message}: {}", error.message())).at(pattern.span);
        let mut regex = Pattern::whole(&format!("(?i){}", pattern.written)).map_err(invalid)?;
        let mut matching = Vec::new();
        for column in scope.star(table) {
            if regex.is_match(&column.name)? {
                matching.push(column);
            }
        }
        if matching.is_empty() {
            return Err(Error::coded(10002, message).at(pattern.span));
        }
        self.rewrite_columns(expr.span, &matching);
        Ok(Some(matching.into_iter().cloned().collect()))
    }

    /// The table function that is the whole select list, if there is one.
    pub(super) fn select_table_call(
        &mut self,
        select: &ast::Select,
        ordering: &ast::Ordering,
        around: Surroundings,
        needs: &mut Needs,
    ) -> Result<Option<TableCall>> {
        let [item, others @ ..] = &select.items[..] else { return Ok(None) };
        let ExprKind::Call(call) = &item.expr.kind else { return Ok(None) };
        if !is_table_function(call, self.env.context) || select.transform.is_some() {
            return Ok(None);
        }
        let span = item.expr.span;
        if select.distinct {
            return Err(misplaced_table_function(span));
        }
        if let Some(other) = others.first() {
            let error = Error::semantic("Only a single expression in the SELECT clause is supported with UDTF's");
            return Err(error.near(other.expr.span).with_hint(misplaced_table_function(span).hint().cloned()));
        }
        let clauses = [
            (10077, "GROUP BY", select.group_by.is_some()),
            (10080, "DISTRUBTE BY", !ordering.distribute_by.is_empty()),
            (10078, "SORT BY", !ordering.sort_by.is_empty()),
            (10079, "CLUSTER BY", !ordering.cluster_by.is_empty()),
        ];
        if let Some((code, clause, _)) = clauses.into_iter().find(|&(.., present)| present) {
            return Err(
                Error::coded(code, format!("{clause} is not supported with a UDTF in the SELECT clause")).about(span)
            );
        }
        self.binder(around, needs).table_call(call, &item.aliases, span).map(Some)
    }
}

fn table_of<'a>(base: &'a ast::Expr, scope: &Scope) -> Option<&'a str> {
    if let ExprKind::Name(table) = &base.kind { scope.has_table(&table.name).then_some(&table.name) } else { None }
}

/// The column in `CAST(column AS ..)` or `+column`, whose name Hive keeps.
fn cast_column(expr: &ast::Expr, value: &Expr) -> Option<ColumnId> {
    let (ExprKind::Cast { operand, .. } | ExprKind::Unary { op: UnaryOp::Plus, operand }) = &expr.kind else {
        return None;
    };
    let is_name = matches!(operand.kind, ExprKind::Name(_) | ExprKind::Field { .. });
    value.arguments.first().unwrap_or(value).as_column().filter(|_| is_name)
}

/// Whether `rel` has the column straight from a table.
fn is_scanned(rel: &Rel, column: ColumnId) -> bool {
    match rel {
        Rel::Scan(scan) => scan.columns.iter().any(|(id, _)| *id == column),
        Rel::Filter { input, .. } | Rel::Project { input, .. } => is_scanned(input, column),
        _ => false,
    }
}
