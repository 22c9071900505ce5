//! A statement's syntax tree down to its clauses, under the names that Hive's parser gives them.

use skep_error::Span;
use skep_parser::ast::{
    Cte, Destination, Expr, FromClause, Insert, JoinConstraint, JoinKind, LateralView, Ordering, Query, QueryBody,
    Select, SetOperator, Source, SourceKind, Statement,
};

/// Nobody reads the tree of a longer statement, and it would be parsed a second time.
const LONGEST_OUTLINED: usize = 50_000;
const LONGEST_LEAF: usize = 120;

/// An indented tree whose leaves are the expressions as written. `None` if `source` holds no query.
pub fn outline(source: &str) -> Option<String> {
    let statement = (source.len() <= LONGEST_OUTLINED).then(|| skep_parser::parse(source).ok())??;
    let mut outline = Outline { source, lines: Vec::new(), depth: 0 };
    outline.statement(&statement);
    (!outline.lines.is_empty()).then(|| outline.lines.join("\n"))
}

struct Outline<'a> {
    source: &'a str,
    lines: Vec<String>,
    depth: usize,
}

impl Outline<'_> {
    fn node(&mut self, label: &str, children: &dyn Fn(&mut Self)) {
        self.lines.push(format!("{}{}", "  ".repeat(self.depth), label.trim_end()));
        self.depth += 1;
        children(self);
        self.depth -= 1;
    }

    fn leaf(&mut self, token: &str, span: Span, after: &str) {
        let text = span.text(self.source).split_whitespace().collect::<Vec<_>>().join(" ");
        let more = if text.chars().count() > LONGEST_LEAF { "…" } else { "" };
        self.node(format!("{token} {text:.LONGEST_LEAF$}{more} {after}").trim_start(), &|_| {});
    }

    fn expressions(&mut self, token: &str, expressions: &[Expr]) {
        if !expressions.is_empty() {
            self.node(token, &|outline| expressions.iter().for_each(|expr| outline.leaf("", expr.span, "")));
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Query(query) => self.query(query),
            Statement::Insert(insert) => self.node("TOK_QUERY", &|outline| outline.insert(insert)),
            Statement::CreateTableAs { table, query } => {
                self.node(&format!("TOK_CREATETABLE {}", table.name), &|outline| outline.query(query));
            }
            Statement::Explain(explain) => self.statement(&explain.statement),
            _ => {}
        }
    }

    fn insert(&mut self, insert: &Insert) {
        self.ctes(&insert.with);
        insert.from.iter().for_each(|from| self.sources(from));
        for branch in &insert.branches {
            let label = match &branch.destination {
                Destination::Table { target, overwrite: false, .. } => format!("TOK_INSERT_INTO {}", target.table),
                Destination::Table { target, .. } => format!("TOK_DESTINATION {}", target.table),
                Destination::Directory { path, .. } => format!("TOK_DESTINATION '{}'", path.value),
                Destination::Console => "TOK_DESTINATION".into(),
            };
            self.node(&label, &|outline| outline.clauses(&branch.query));
        }
    }

    fn ctes(&mut self, ctes: &[Cte]) {
        for cte in ctes {
            self.node(&format!("TOK_CTE {}", cte.name.written), &|outline| outline.query(&cte.query));
        }
    }

    fn query(&mut self, query: &Query) {
        self.node("TOK_QUERY", &|outline| outline.clauses(query));
    }

    fn clauses(&mut self, query: &Query) {
        self.ctes(&query.with);
        match &query.body {
            QueryBody::Select(select) => self.select(select),
            QueryBody::Values(_) => self.leaf("", query.span, ""),
            QueryBody::Set { first, rest } => {
                self.query(first);
                for operand in rest {
                    let operator = match operand.operator {
                        SetOperator::Union => "UNION",
                        SetOperator::Intersect => "INTERSECT",
                        SetOperator::Except => "EXCEPT",
                    };
                    let token = format!("TOK_{operator}{}", if operand.all { "ALL" } else { "DISTINCT" });
                    self.node(&token, &|outline| outline.query(&operand.query));
                }
            }
        }
        self.ordering(&query.ordering);
    }

    fn select(&mut self, select: &Select) {
        select.from.iter().for_each(|from| self.sources(from));
        select.lateral_view.iter().for_each(|view| self.lateral_view(view));
        self.node(if select.distinct { "TOK_SELECTDI" } else { "TOK_SELECT" }, &|outline| {
            for item in &select.items {
                let aliases: Vec<_> = item.aliases.iter().map(|alias| alias.written.as_str()).collect();
                outline.leaf("TOK_SELEXPR", item.expr.span, &aliases.join(" "));
            }
            select.transform.iter().for_each(|transform| outline.leaf("TOK_TRANSFORM", transform.command.span, ""));
        });
        self.expressions("TOK_WHERE", select.filter.as_slice());
        select.group_by.iter().for_each(|group_by| self.expressions("TOK_GROUPBY", &group_by.keys));
        self.expressions("TOK_HAVING", select.having.as_slice());
    }

    fn ordering(&mut self, ordering: &Ordering) {
        self.expressions("TOK_CLUSTERBY", &ordering.cluster_by);
        self.expressions("TOK_DISTRIBUTEBY", &ordering.distribute_by);
        for (token, keys) in [("TOK_ORDERBY", &ordering.order_by), ("TOK_SORTBY", &ordering.sort_by)] {
            if !keys.is_empty() {
                self.node(token, &|outline| {
                    keys.iter()
                        .for_each(|key| outline.leaf("", key.expr.span, if key.descending { "DESC" } else { "" }));
                });
            }
        }
        if let Some(limit) = ordering.limit {
            let offset = if limit.offset > 0 { format!("{} ", limit.offset) } else { String::new() };
            self.node(&format!("TOK_LIMIT {offset}{}", limit.count), &|_| {});
        }
    }

    fn sources(&mut self, from: &FromClause) {
        self.node("TOK_FROM", &|outline| {
            outline.source(&from.first);
            for join in &from.joins {
                let token = match join.kind {
                    JoinKind::Inner => "TOK_JOIN",
                    JoinKind::Cross => "TOK_CROSSJOIN",
                    JoinKind::Left => "TOK_LEFTOUTERJOIN",
                    JoinKind::Right => "TOK_RIGHTOUTERJOIN",
                    JoinKind::Full => "TOK_FULLOUTERJOIN",
                    JoinKind::LeftSemi => "TOK_LEFTSEMIJOIN",
                };
                outline.node(token, &|outline| {
                    outline.source(&join.source);
                    match &join.constraint {
                        JoinConstraint::On(condition) => outline.leaf("", condition.span, ""),
                        JoinConstraint::Using(columns) => columns.iter().for_each(|it| outline.leaf("", it.span, "")),
                        JoinConstraint::None => {}
                    }
                });
            }
        });
    }

    fn source(&mut self, source: &Source) {
        let alias = source.alias.as_ref().map_or("", |alias| &alias.written);
        match &source.kind {
            SourceKind::Table { name, .. } => self.leaf("TOK_TABREF", name.span(), alias),
            SourceKind::Subquery(query) => self.node(&format!("TOK_SUBQUERY {alias}"), &|outline| outline.query(query)),
            SourceKind::Nested(from) => self.sources(from),
            _ => return self.leaf("", source.span, ""),
        }
        source.lateral_views.iter().for_each(|view| self.lateral_view(view));
    }

    fn lateral_view(&mut self, view: &LateralView) {
        self.leaf("TOK_LATERAL_VIEW", view.call.name.span.to(view.span), "");
    }
}

#[cfg(test)]
mod tests {
    use super::outline;

    #[test]
    fn from_comes_first_and_expressions_stay_as_written() {
        let source = "select t.name, count(*) n from tea t left join (select 1 id) s on t.id =\n s.id \
                      where price > 5 group by t.name order by n desc limit 3";
        let expected = "\
TOK_QUERY
  TOK_FROM
    TOK_TABREF tea t
    TOK_LEFTOUTERJOIN
      TOK_SUBQUERY s
        TOK_QUERY
          TOK_SELECT
            TOK_SELEXPR 1 id
      t.id = s.id
  TOK_SELECT
    TOK_SELEXPR t.name
    TOK_SELEXPR count(*) n
  TOK_WHERE
    price > 5
  TOK_GROUPBY
    t.name
  TOK_ORDERBY
    n DESC
  TOK_LIMIT 3";
        assert_eq!(outline(source).as_deref(), Some(expected));
    }
}
