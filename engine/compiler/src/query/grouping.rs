//! GROUP BY with its grouping sets, and the rewriting of what is computed from the groups.

use std::collections::BTreeSet;

use skep_error::{Error, Result, text};
use skep_java::StableSort;
use skep_parser::ast;
use skep_plan::logical::Rel;
use skep_plan::{AggregateCall, ColumnId, Expr, GroupingSets, Op};
use skep_settings::keys;
use skep_types::HiveType;

use super::ordering::position;
use crate::compiler::{Compiler, bigint};
use crate::expression::{Clause, Mention, Needs, Surroundings, not_a_key, unknown_column};
use crate::scope::Scope;

const MAX_CUBE_KEYS: usize = 12;

#[derive(Default)]
pub(crate) struct Grouping {
    pub keys: Vec<(ColumnId, Expr)>,
    pub sets: Option<GroupingSets>,
}

impl Grouping {
    pub fn position(&self, value: &Expr) -> Option<usize> {
        self.keys.iter().position(|(_, key)| key == value)
    }

    pub fn sets(&self) -> &[u64] {
        self.sets.as_ref().map_or(&[], |sets| &sets.sets)
    }

    /// The bit of the key at `position` in a set.
    pub fn bit(&self, position: usize) -> u64 {
        1 << (self.keys.len() - 1 - position)
    }

    /// `GROUPING__ID`
    pub fn id_column(&self) -> Expr {
        self.sets.as_ref().map_or(bigint(0), |sets| Expr::new(Op::Column(sets.id), HiveType::BigInt, Vec::new()))
    }

    /// Makes `expr` read the keys' columns wherever it would compute a key. Constants stay constants.
    pub fn replace_keys(&self, expr: &mut Expr) {
        match self.position(expr).filter(|_| expr.as_literal().is_none()) {
            Some(at) => *expr = Expr::new(Op::Column(self.keys[at].0), expr.ty.clone(), Vec::new()),
            None => expr.arguments.iter_mut().for_each(|argument| self.replace_keys(argument)),
        }
    }
}

/// The first of `columns` that `expr` reads.
pub(super) fn first_read(expr: &Expr, columns: &BTreeSet<ColumnId>) -> Option<ColumnId> {
    let own = expr.as_column().filter(|id| columns.contains(id));
    own.or_else(|| expr.arguments.iter().find_map(|argument| first_read(argument, columns)))
}

impl Compiler<'_> {
    pub(super) fn grouping(
        &mut self,
        group_by: &ast::GroupBy,
        select: &ast::Select,
        scope: &Scope,
    ) -> Result<Grouping> {
        let mut grouping = Grouping::default();
        let mut written = Vec::new();
        for key in &group_by.keys {
            let key = self.group_key(key, select, scope)?;
            written.push(grouping.position(&key).unwrap_or_else(|| {
                grouping.keys.push((self.column_for("key", &key), key));
                grouping.keys.len() - 1
            }));
        }
        if group_by.grouping == ast::Grouping::Plain {
            return Ok(grouping);
        }
        if written.len() > 64 {
            return Err(Error::coded(10411, "Grouping sets size cannot be greater than 64").about(group_by.span));
        }
        let members: Vec<Vec<usize>> = match &group_by.grouping {
            ast::Grouping::Sets(sets) => self.written_sets(sets, &grouping, select, scope)?,
            ast::Grouping::Cube if written.len() > MAX_CUBE_KEYS => {
                return Err(
                    Error::unsupported(format!("a CUBE of more than {MAX_CUBE_KEYS} keys")).about(group_by.span)
                );
            }
            ast::Grouping::Cube => {
                let subset = |mask: usize| {
                    written.iter().enumerate().filter(|(at, _)| mask >> at & 1 == 0).map(|(_, key)| *key).collect()
                };
                (0..1 << written.len()).map(subset).collect()
            }
            _ => (0..=written.len()).rev().map(|length| written[..length].to_vec()).collect(),
        };
        let all = (0..grouping.keys.len()).fold(0, |bits, at| bits | grouping.bit(at));
        let mut sets: Vec<u64> =
            members.iter().map(|set| set.iter().fold(all, |bits, &at| bits & !grouping.bit(at))).collect();
        sets.stable_sort();
        sets.dedup();
        grouping.sets = Some(GroupingSets { sets, id: self.columns.add("grouping__id", HiveType::BigInt) });
        Ok(grouping)
    }

    fn written_sets(
        &mut self,
        sets: &[Vec<ast::Expr>],
        grouping: &Grouping,
        select: &ast::Select,
        scope: &Scope,
    ) -> Result<Vec<Vec<usize>>> {
        if sets.iter().all(Vec::is_empty) {
            return Err(Error::coded(10211, "Empty grouping sets not allowed"));
        }
        let mut position = |key: &ast::Expr| {
            grouping.position(&self.group_key(key, select, scope)?).ok_or_else(|| {
                let hint = text!("List it after GROUP BY as well.", "请把它也写在 GROUP BY 之后。");
                Error::coded(10213, "Grouping sets expression is not in GROUP BY key").near(key.span).with_hint(hint)
            })
        };
        sets.iter().map(|set| set.iter().map(&mut position).collect()).collect()
    }

    fn group_key(&mut self, key: &ast::Expr, select: &ast::Select, scope: &Scope) -> Result<Expr> {
        let by_position = self.enabled(keys::GROUP_BY_POSITION) || self.enabled(keys::GROUP_AND_ORDER_BY_POSITION);
        let key = match position(key).filter(|_| by_position) {
            Some(number) => number.checked_sub(1).and_then(|at| select.items.get(at)).map(|item| &item.expr).ok_or_else(|| {
                let count = select.items.len();
                let message = format!(
                    "Invalid position alias in Group By\nPosition alias: {number} does not exist\nThe Select List is indexed \
                     from 1 to {count}"
                );
                Error::coded(10220, message).about(key.span)
            })?,
            None => key,
        };
        let around = Surroundings { select: Some(select), ..Surroundings::new(Clause::Plain, scope) };
        self.binder(around, &mut Needs::default()).bind(key)
    }

    /// The groups of `input`, with the aggregates that `needs` has collected.
    pub(super) fn aggregate(&mut self, input: Rel, grouping: &Grouping, needs: &mut Needs) -> Result<Rel> {
        let calls = std::mem::take(&mut needs.aggregates);
        self.check_aggregates(grouping, &calls)?;
        Ok(Rel::Aggregate {
            input: Box::new(input),
            keys: grouping.keys.clone(),
            grouping: grouping.sets.clone(),
            calls,
        })
    }

    /// What Hive's own GROUP BY jobs cannot do.
    fn check_aggregates(&self, grouping: &Grouping, calls: &[(ColumnId, AggregateCall)]) -> Result<()> {
        let distinct = calls.iter().filter(|(_, call)| call.distinct).count();
        let (skew, sets) = (self.enabled(keys::GROUP_BY_SKEW), grouping.sets().len());
        let needs_extra_job = sets > 0 && sets as i64 > self.env.settings.get(keys::GROUPING_SETS_PER_JOB);
        let reads_key =
            calls.iter().flat_map(|(_, call)| &call.arguments).any(|argument| grouping.position(argument).is_some());
        let not_allowed = "Grouping sets aggregations (with rollups or cubes) are not allowed if";
        Err(if skew && distinct > 1 {
            Error::coded(10022, "DISTINCT on different columns not supported with skew in data")
        } else if sets > 0 && !self.enabled(keys::MAP_AGGREGATION) {
            let message =
                "map-side  aggregation is turned off. Set hive.map.aggr=true if you want to use grouping sets";
            Error::coded(10209, format!("{not_allowed} {message}"))
        } else if sets > 1 && reads_key {
            let message = "aggregation function parameters overlap with the aggregation functions columns";
            Error::coded(10210, format!("{not_allowed} {message}")).with_hint(text!(
            "A key cannot also be an aggregate's argument here. Use count(*), or give it a second name in a subquery.",
            "这里分组键不能同时作为聚合函数的参数。请用 count(*)，或在子查询中给它另起一个名字。"
        ))
        } else if needs_extra_job && distinct > 0 {
            let message = "An additional MR job is introduced since the cardinality of grouping sets is more than \
                           hive.new.job.grouping.set.cardinality. This functionality is not supported with distincts.";
            Error::coded(10226, message)
        } else if needs_extra_job && skew {
            let message = "An additional MR job is introduced since the number of rows created per input row due to \
                           grouping sets is more than hive.new.job.grouping.set.cardinality. There is no need to handle \
                           skew separately. set hive.groupby.skewindata to false.";
            Error::coded(10225, message)
        } else {
            return Ok(());
        })
    }

    /// For an input column that is read above the groups, but is not one of their keys.
    pub(super) fn not_grouped(&self, column: ColumnId, mentions: &[Mention], around: Surroundings) -> Error {
        let name = self.columns.name(column);
        let by_number = around
            .select
            .and_then(|select| select.group_by.as_ref())
            .is_some_and(|by| by.keys.iter().any(|key| position(key).is_some()));
        let hint = match by_number {
            true => text!(
                "A number in GROUP BY is a constant unless hive.groupby.position.alias=true. Write the column's name.",
                "除非设置 hive.groupby.position.alias=true，GROUP BY 中的数字只是常量。请写列名。"
            ),
            false => text!(
                "A group has many values of {name}. Add it to GROUP BY, or use an aggregate such as max({name}) or collect_set({name}).",
                "一个分组里有多个 {name} 值。请把它加入 GROUP BY，或使用 max({name})、collect_set({name}) 等聚合函数。"
            ),
        };
        let of_column = || mentions.iter().filter(|mention| mention.column == column);
        let error = match of_column().find(|mention| mention.clause == around.clause).or_else(|| of_column().next()) {
            None => Error::coded(10025, format!("Expression not in GROUP BY key {name}")),
            Some(Mention { name, table: Some(_), clause: Clause::OrderBy, .. }) => {
                Error::coded(10002, format!("Invalid column reference '{}'", name.written)).at(name.span)
            }
            Some(Mention { name, clause: Clause::OrderBy, .. }) => {
                unknown_column(name, around.aliases.unwrap_or(around.scope))
            }
            Some(mention) => not_a_key(&mention.root),
        };
        error.with_hint(hint)
    }
}
