//! The clauses after FROM: WHERE to LIMIT.

use skep_error::Result;

use super::Parser;
use crate::ast::{Expr, ExprKind, GroupBy, Grouping, Limit, Ordering, Select, SortKey};
use crate::tokens::Kind;

impl Parser<'_> {
    pub(super) fn filters(&mut self, select: &mut Select) -> Result<()> {
        select.filter = self.after("where", Self::expr)?;
        select.group_by = self.is("group").then(|| self.within("group by clause", Self::group_by)).transpose()?;
        select.having = self.after("having", Self::expr)?;
        select.windows = self.after("window", |parser| parser.list(Self::named_window))?.unwrap_or_default();
        select.span = self.since(select.span);
        Ok(())
    }

    fn group_by(&mut self) -> Result<GroupBy> {
        let start = self.span();
        self.expect("group by")?;
        let (keys, grouping) = if let Some(grouping) = self.rollup_or_cube() {
            (self.parenthesized_list(Self::expr)?, grouping)
        } else if self.eat("( )") {
            (Vec::new(), Grouping::Plain)
        } else {
            let keys = self.list(Self::expr)?;
            let with = self.after("with", |parser| parser.rollup_or_cube().ok_or_else(|| parser.expected("rollup")))?;
            let sets = self.after("grouping sets", |parser| parser.parenthesized_list(Self::grouping_set))?;
            (keys, sets.map(Grouping::Sets).or(with).unwrap_or(Grouping::Plain))
        };
        Ok(GroupBy { keys, grouping, span: self.since(start) })
    }

    fn rollup_or_cube(&mut self) -> Option<Grouping> {
        if self.eat("rollup") { Some(Grouping::Rollup) } else { self.eat("cube").then_some(Grouping::Cube) }
    }

    fn grouping_set(&mut self) -> Result<Vec<Expr>> {
        if self.eat("( )") { Ok(Vec::new()) } else { self.untupled(|parser| Ok(vec![parser.expr()?])) }
    }

    /// Reads `rule`; if that gives one `(a, b)`, gives its members.
    fn untupled(&mut self, rule: fn(&mut Self) -> Result<Vec<Expr>>) -> Result<Vec<Expr>> {
        let opening = self.span();
        let mut keys = rule(self)?;
        match keys.as_mut_slice() {
            [Expr { kind: ExprKind::Call(call), .. }]
                if call.name.span == opening && opening.text(self.source) == "(" =>
            {
                Ok(std::mem::take(&mut call.arguments))
            }
            _ => Ok(keys),
        }
    }

    /// `phrase a, b` or `phrase (a, b)`, or nothing.
    pub(super) fn keys_after(&mut self, phrase: &str) -> Result<Vec<Expr>> {
        if !self.begins(phrase)? {
            return Ok(Vec::new());
        }
        self.untupled(|parser| parser.list(Self::expr))
    }

    pub(super) fn sort_keys_after(&mut self, phrase: &str) -> Result<Vec<SortKey>> {
        let key = |parser: &mut Self| {
            let expr = parser.expr()?;
            let (descending, nulls_first) = parser.direction()?;
            Ok(SortKey { expr, descending, nulls_first })
        };
        if !self.begins(phrase)? {
            return Ok(Vec::new());
        }
        if !self.at_expr() {
            return Err(self.unrecognized(self.rule));
        }
        self.list(key)
    }

    /// `[ASC | DESC] [NULLS FIRST | LAST]`: whether descending, and whether NULLs come first.
    pub(super) fn direction(&mut self) -> Result<(bool, bool)> {
        let descending = !self.eat("asc") && self.eat("desc");
        let nulls_first = self.eat("nulls first") || !self.begins("nulls last")? && !descending;
        Ok((descending, nulls_first))
    }

    pub(super) fn ordering(&mut self) -> Result<Ordering> {
        let order_by = self.within("order by clause", |parser| parser.sort_keys_after("order by"))?;
        let cluster_by = self.within("cluster by clause", |parser| parser.keys_after("cluster by"))?;
        let distribute_by = self.within("distribute by clause", |parser| parser.keys_after("distribute by"))?;
        let sort_by = self.within("sort by clause", |parser| parser.sort_keys_after("sort by"))?;
        let limit = self.is("limit").then(|| self.within("limit clause", Self::limit)).transpose()?;
        Ok(Ordering { order_by, cluster_by, distribute_by, sort_by, limit })
    }

    fn limit(&mut self) -> Result<Limit> {
        if self.token(1).kind != Kind::Number {
            return Err(self.unrecognized_at(1, "limit clause"));
        }
        if matches!(self.word_at(2), "order" | "where" | "group") {
            return Err(self.unrecognized_at(2, "limit clause"));
        }
        let start = self.advance();
        let first = self.count()?;
        let (offset, count) = match self.after(",", Self::count)? {
            Some(count) => (first, count),
            None => (self.after("offset", Self::count)?.unwrap_or(0), first),
        };
        Ok(Limit { offset: offset.into(), count: count.into(), span: self.since(start) })
    }
}
