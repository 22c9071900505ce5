//! Which column a name means.

use skep_error::{Error, Result, Span, Text, did_you_mean, text};
use skep_parser::ast::{self, ExprKind, Ident};
use skep_plan::Expr;
use skep_types::Comparison;

use super::calls::is_aggregate;
use super::{Binder, Clause, Mention, Surroundings, Typed, token};
use crate::scope::{Named, Scope, Visibility};

impl<'a> Binder<'a, '_> {
    pub(super) fn name(&mut self, name: &Ident) -> Result<Expr> {
        let around = self.around;
        if let Some(grouping) = around.grouping.filter(|it| {
            it.sets.is_some() && name.name == "grouping__id" && around.scope.named(&name.name).next().is_none()
        }) {
            return Ok(grouping.id_column());
        }
        let alias = around.aliases.and_then(|aliases| aliases.named(&name.name).next());
        let is_key =
            |column: &Named| around.grouping.is_some_and(|grouping| grouping.position(&column.value).is_some());
        if let Some(alias) =
            alias.filter(|_| around.clause != Clause::Having || !around.scope.named(&name.name).any(is_key))
        {
            if around.clause == Clause::OrderBy {
                self.unique(around.aliases.unwrap_or(around.scope), name)?;
            } else {
                self.compiler.planner.decline();
            }
            if alias.table.is_some() {
                self.compiler.rewrite_columns(name.span, &[alias]);
            }
            return self.compiler.copy(&alias.value);
        }
        if let Some(aggregate) = self.aggregate_alias(name) {
            return self.within(Surroundings { window: None, ..around }).bind(aggregate);
        }
        for scope in [Some(around.scope), around.outer.map(|outer| outer.scope)].into_iter().flatten() {
            if let Some(column) = self.unique(scope, name)? {
                return self.read(column, None, name);
            }
        }
        Err(self.unknown(name))
    }

    /// HAVING leaves the aliases of aggregates behind it, where a window can use them.
    fn aggregate_alias(&self, name: &Ident) -> Option<&'a ast::Expr> {
        let select = self.around.select.filter(|select| select.having.is_some() && self.around.window.is_some())?;
        let item = select.items.iter().find(|item| item.aliases.iter().any(|alias| alias.name == name.name))?;
        matches!(&item.expr.kind, ExprKind::Call(call) if is_aggregate(call, self.compiler.env.context))
            .then_some(&item.expr)
    }

    /// `base.field` is a table's column if `base` names a table, and otherwise a struct's member.
    pub(super) fn field(&mut self, base: &ast::Expr, field: &Ident) -> Result<Expr> {
        if let ExprKind::Name(table) = &base.kind {
            let scopes = [Some(self.around.scope), self.around.outer.map(|outer| outer.scope)].into_iter().flatten();
            if let Some(column) = scopes.clone().find_map(|scope| scope.find(&table.name, &field.name)) {
                return self.read(column, Some(table), field);
            }
            let is_struct = self.around.scope.named(&table.name).any(|column| !column.value.ty.is_primitive());
            if let Some(scope) = scopes.clone().find(|scope| scope.has_table(&table.name) && !is_struct) {
                let columns = scope.star(Some(&table.name)).map(|column| column.name.as_str());
                let error = Error::coded(10002, format!("Invalid column reference '{}'", field.written));
                return Err(error.at(field.span).with_hint(did_you_mean(&field.name, columns)));
            }
        }
        let value = self.bind(base)?;
        self.compiler.rewrite_name(field);
        self.member(value, field, base.span)
    }

    /// The columns of `*` or `table.*`.
    pub fn star(&mut self, table: Option<&ast::TableName>, span: Span) -> Result<Vec<Named>> {
        let scope = self.around.scope;
        let columns: Vec<_> = scope.star(table.map(|table| table.name.name.as_str())).collect();
        match table {
            Some(table) if columns.is_empty() => {
                let error = Error::coded(10009, format!("Invalid table alias '{}'", table.name.written));
                return Err(error.at(span).with_hint(did_you_mean(&table.name.name, table_aliases(scope))));
            }
            None if columns.is_empty() => {
                let hint = text!("SELECT * needs a FROM clause.", "SELECT * 需要 FROM 子句。");
                return Err(Error::semantic("Invalid column reference 'TOK_ALLCOLREF'").at(span).with_hint(hint));
            }
            _ => {}
        }
        self.compiler.count_expansion(columns.len())?;
        self.compiler.rewrite_columns(span, &columns);
        Ok(columns.into_iter().map(|column| Named { visibility: Visibility::Normal, ..column.clone() }).collect())
    }

    /// The equality that `USING (name)` stands for. The scope's first `left_width` columns are the left side's.
    pub fn using(&mut self, name: &Ident, left_width: usize) -> Result<Expr> {
        let (left, right) = self.around.scope.0.split_at(left_width);
        let side = |columns: &[Named]| {
            let column = columns.iter().find(|column| column.name == name.name).ok_or_else(|| self.unknown(name))?;
            Ok::<_, Error>(Typed { value: column.value.clone(), token: name.written.clone(), span: name.span })
        };
        let (left, right) = (side(left)?, side(right)?);
        self.comparison(Comparison::Equal, left, right)
    }

    fn read(&mut self, column: &Named, table: Option<&Ident>, name: &Ident) -> Result<Expr> {
        if column.visibility == Visibility::Ambiguous {
            return Err(column.ambiguous().about(name.span));
        }
        let clause = self.around.clause;
        self.compiler.rewrite_columns(table.unwrap_or(name).span.to(name.span), &[column]);
        if let (Clause::Select | Clause::Having | Clause::OrderBy, Some(column)) = (clause, column.value.as_column()) {
            self.needs.mentions.push(Mention {
                column,
                name: name.clone(),
                table: table.cloned(),
                clause,
                root: self.root(name),
            });
        }
        self.compiler.copy(&column.value)
    }

    /// The only column of that name, if there is any.
    fn unique<'s>(&self, scope: &'s Scope, name: &'s Ident) -> Result<Option<&'s Named>> {
        let mut matches = scope.named(&name.name);
        let Some(first) = matches.next() else { return Ok(None) };
        let Some(second) = matches.find(|other| other.table != first.table && other.value != first.value) else {
            return Ok(Some(first));
        };
        // After GROUP BY, only the keys are left.
        let is_key =
            |column: &&Named| self.around.grouping.is_some_and(|grouping| grouping.position(&column.value).is_some());
        if let [key] = scope.named(&name.name).filter(is_key).collect::<Vec<_>>()[..]
            && self.around.clause != Clause::Aggregate
        {
            return Ok(Some(key));
        }
        // An output alias hides a qualified output column of the same name.
        if let Some(alias) = [first, second].into_iter().find(|column| column.table.is_none()) {
            return Ok(Some(alias));
        }
        let error = match self.around.clause {
            Clause::On => Error::coded(10008, format!("Ambiguous table alias '{}'", name.written)).at(name.span),
            _ => Error::semantic(format!("Column {} Found in more than One Tables/Subqueries", name.written)),
        };
        let (first, second) = (first.qualified_name(), second.qualified_name());
        Err(error
            .about(name.span)
            .with_hint(text!("Say which: {first} or {second}.", "请指明是 {first} 还是 {second}。")))
    }

    fn root(&self, name: &Ident) -> (Span, String) {
        self.around.root.map_or_else(|| (name.span, name.written.clone()), |root| (root.span, token(root)))
    }

    fn unknown(&self, name: &Ident) -> Error {
        let around = self.around;
        let aliases = around.select.iter().flat_map(|select| &select.items).flat_map(|item| &item.aliases);
        let hint = match aliases.clone().any(|alias| alias.name == name.name) {
            true => Some(alias_hint(&name.written)),
            false => near_miss(around.scope, name),
        };
        let grouped = around.select.is_some_and(|select| select.group_by.is_some());
        let error = match around.clause {
            Clause::On => Error::coded(10009, format!("Invalid table alias '{}'", name.written)).at(name.span),
            Clause::Where if around.scope.has_table(&name.name) => {
                invalid_reference(&name.written, name.span, around.scope)
            }
            Clause::Select | Clause::Having if grouped => not_a_key(&self.root(name)),
            _ => unknown_column(
                name,
                around.aliases.filter(|_| around.clause == Clause::OrderBy).unwrap_or(around.scope),
            ),
        };
        error.with_hint(hint)
    }
}

pub(crate) fn not_a_key((span, token): &(Span, String)) -> Error {
    Error::coded(10025, format!("Expression not in GROUP BY key '{token}'")).at(*span)
}

pub(super) fn invalid_reference(token: &str, span: Span, scope: &Scope) -> Error {
    let possible = scope.possible_names();
    Error::coded(10002, format!("Invalid column reference '{token}': (possible column names are: {possible})")).at(span)
}

pub(crate) fn unknown_column(name: &Ident, scope: &Scope) -> Error {
    let (written, possible) = (&name.written, scope.possible_names());
    let message =
        format!("Invalid table alias or column reference '{written}': (possible column names are: {possible})");
    Error::coded(10004, message).at(name.span)
}

fn table_aliases(scope: &Scope) -> impl Iterator<Item = &str> {
    scope.0.iter().filter_map(|column| column.table.as_deref())
}

fn near_miss(scope: &Scope, name: &Ident) -> Option<Text> {
    if scope.has_table(&name.name) {
        let table = &name.written;
        return Some(text!(
            "{table} is a table. For all its columns, write {table}.*",
            "{table} 是表。要取它的所有列，请写 {table}.*"
        ));
    }
    did_you_mean(&name.name, scope.visible().map(|column| column.name.as_str()).chain(table_aliases(scope)))
}

fn alias_hint(alias: &str) -> Text {
    text!(
        "{alias} is an alias from the select list, which is computed later. Repeat its expression here, or put the \
         query in a subquery.",
        "{alias} 是 SELECT 列表中的别名，此时还没有算出。请在这里重复写出它的表达式，或把查询放进子查询。"
    )
}

impl Named {
    /// For a subquery that has two columns of this name.
    pub fn ambiguous(&self) -> Error {
        let (name, table) = (&self.name, self.table.as_deref().unwrap_or_default());
        Error::coded(10007, format!("Ambiguous column reference {name} in {table}")).with_hint(text!(
            "{table} has two columns called {name}. Give one of them an alias.",
            "{table} 中有两列都叫 {name}，请给其中一列起别名。"
        ))
    }
}
