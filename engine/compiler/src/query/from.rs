//! The FROM clause: joins, subqueries and lateral views.

use std::collections::BTreeSet;

use skep_error::{Error, Result, text};
use skep_parser::ast::{self, JoinConstraint, SourceKind};
use skep_plan::logical::{Join, JoinKind, Rel};

use skep_plan::{ColumnId, Expr, Op};
use skep_types::Comparison;

use super::{Nesting, ambiguous_alias};
use crate::compiler::{Compiler, id_set};
use crate::expression::{Clause, Needs, Outer, Surroundings};
use crate::scope::{Named, Relation, Scope, Visibility};

/// What the SELECT around a FROM clause means to its joins.
#[derive(Clone, Copy, Default)]
pub(crate) struct Around<'a> {
    pub hints: &'a [ast::Hint],
    pub outer: Option<Outer<'a>>,
}

impl Compiler<'_> {
    pub fn from(&mut self, from: &ast::FromClause, around: Around) -> Result<Relation> {
        let mut sources = std::iter::once(&from.first).chain(from.joins.iter().map(|join| &join.source));
        let with_view = sources.find_map(|source| Some((source, source.lateral_views.first()?)));
        if let Some((source, view)) = with_view.filter(|_| !from.joins.is_empty()) {
            let near = match &source.kind {
                SourceKind::Table { name, .. } => &name.name.written,
                _ => &alias_of(source).unwrap_or(&view.alias).written,
            };
            return Err(Error::coded(10085, format!("JOIN with a LATERAL VIEW is not supported '{near}'"))
                .at(view.call.name.span)
                .with_hint(text!(
                    "Put the table and its LATERAL VIEW in a subquery, and join that.",
                    "请把表和它的 LATERAL VIEW 放进子查询，再与其他表连接。"
                )));
        }
        let mut left = self.source(&from.first, around)?;
        for join in &from.joins {
            self.count_join()?;
            let right = self.source(&join.source, around)?;
            if let Some(alias) = alias_of(&join.source).filter(|alias| left.scope.has_table(&alias.name)) {
                return Err(ambiguous_alias(alias));
            }
            left = self.join(left, right, join, around)?;
        }
        left.scope.0.retain(|column| column.visibility != Visibility::SemiJoinKey);
        if !from.joins.is_empty() {
            self.check_map_tables(around.hints, &left)?;
        }
        Ok(left)
    }

    fn join(&mut self, left: Relation, mut right: Relation, join: &ast::Join, around: Around) -> Result<Relation> {
        let kind = match join.kind {
            ast::JoinKind::Inner | ast::JoinKind::Cross => JoinKind::Inner,
            ast::JoinKind::Left => JoinKind::Left,
            ast::JoinKind::Right => JoinKind::Right,
            ast::JoinKind::Full => JoinKind::Full,
            ast::JoinKind::LeftSemi => JoinKind::Semi,
        };
        let hint = self.join_hint(around.hints, kind, &left, &right)?;
        let mut scope = left.scope;
        let left_width = scope.0.len();
        scope.0.append(&mut right.scope.0);
        let mut needs = Needs::default();
        let mut binder =
            self.binder(Surroundings { outer: around.outer, ..Surroundings::new(Clause::On, &scope) }, &mut needs);
        let conditions = match &join.constraint {
            JoinConstraint::None => Vec::new(),
            JoinConstraint::On(condition) => binder.condition(condition)?,
            JoinConstraint::Using(names) => {
                let conditions = names.iter().map(|name| binder.using(name, left_width)).collect::<Result<_>>()?;
                let merged =
                    scope.0[left_width..].iter_mut().filter(|column| names.iter().any(|name| name.name == column.name));
                merged.for_each(|column| column.visibility = Visibility::Merged);
                conditions
            }
        };
        if kind == JoinKind::Semi {
            let right = scope.0.split_off(left_width);
            let left_columns = id_set(left.rel.output());
            scope.0.extend(right.into_iter().filter_map(|column| semi_join_key(column, &conditions, &left_columns)));
        }
        let join = Join { left: left.rel, right: right.rel, kind, conditions, hint };
        self.check_hinted(&join)?;
        Ok(Relation { rel: Rel::Join(Box::new(join)), scope })
    }

    pub(super) fn source(&mut self, source: &ast::Source, around: Around) -> Result<Relation> {
        source.alias.iter().for_each(|alias| self.rewrite_name(alias));
        let alias = alias_of(source).map_or("", |alias| &alias.name);
        let mut relation = match &source.kind {
            SourceKind::Table { name, sample, .. } => self.table(name, alias, sample.as_ref())?,
            SourceKind::Subquery(query) => self.subquery_source(query, alias)?,
            SourceKind::Nested(from) => self.from(from, around)?,
            SourceKind::Values { rows, columns } => self.values_source(rows, columns, alias, source.span)?,
            SourceKind::Function(function) => {
                return Err(Error::unsupported(format!("the partitioned table function {}", function.name.name))
                    .about(source.span));
            }
            SourceKind::UniqueJoin(inputs) => self.unique_join(inputs, source.span)?,
        };
        for view in &source.lateral_views {
            relation = self.lateral_view(relation, view)?;
        }
        Ok(relation)
    }

    pub(super) fn subquery_source(&mut self, query: &ast::Query, alias: &str) -> Result<Relation> {
        let relation = self.query(query, Nesting::Source(alias))?;
        self.aliased(relation, alias)
    }

    /// Puts a query's columns under one alias, settling repeated names as Hive does.
    pub(super) fn aliased(&mut self, relation: Relation, alias: &str) -> Result<Relation> {
        let originals: Vec<_> = relation.scope.visible().collect();
        let mut columns: Vec<Named> = Vec::new();
        for (position, original) in originals.iter().enumerate() {
            let mut column = Named::new(Some(alias), &original.name, original.value.clone());
            let Some(first) = columns.iter_mut().find(|known| known.name == original.name) else {
                columns.push(column);
                continue;
            };
            let is_same = first.value == original.value;
            if !is_same && !self.planner.is_cost_based() {
                return Err(column.ambiguous());
            }
            if originals[..position]
                .iter()
                .any(|known| known.name == original.name && (original.table.is_none() || known.table == original.table))
            {
                first.visibility = if is_same { first.visibility } else { Visibility::Ambiguous };
                column.name = format!("_col{position}");
                columns.push(column);
            } else {
                *first = column;
            }
        }
        Ok(Relation { rel: relation.rel, scope: Scope(columns) })
    }

    pub(super) fn lateral_view(&mut self, input: Relation, view: &ast::LateralView) -> Result<Relation> {
        self.count_join()?;
        self.planner.decline();
        self.rewrite_name(&view.alias);
        let Relation { rel, mut scope } = input;
        let mut needs = Needs::default();
        let mut binder = self.binder(Surroundings::new(Clause::Plain, &scope), &mut needs);
        let mut call = binder.table_call(&view.call, &view.columns, view.span)?;
        call.outer = view.outer;
        let named = |&id| Named::new(Some(&view.alias.name), self.columns.name(id), self.columns.read(id));
        scope.0.extend(call.columns.iter().map(named));
        Ok(Relation { rel: Rel::Generate { input: Box::new(rel), call, lateral: true }, scope })
    }
}

/// Later joins can still name a semi join's right key, which equals the left one.
fn semi_join_key(column: Named, conditions: &[Expr], left: &BTreeSet<ColumnId>) -> Option<Named> {
    let equalities = conditions.iter().filter(|condition| condition.op == Op::Compare(Comparison::Equal));
    let mut pairs =
        equalities.flat_map(|equality| [0, 1].map(|side| (&equality.arguments[side], &equality.arguments[1 - side])));
    let (_, value) = pairs.find(|(key, other)| **key == column.value && other.reads_only(left))?;
    Some(Named { value: value.clone(), visibility: Visibility::SemiJoinKey, ..column })
}

fn alias_of(source: &ast::Source) -> Option<&ast::Ident> {
    match &source.kind {
        SourceKind::Table { name, .. } => source.alias.as_ref().or(Some(&name.name)),
        _ => source.alias.as_ref(),
    }
}
