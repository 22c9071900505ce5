//! SELECT lists, set operators and CTEs.

use skep_error::{Result, Span};
use skep_types::HiveType;

use super::Parser;
use crate::ast::{
    ColumnDef, Cte, FromClause, Hint, Ordering, Query, QueryBody, Quoted, Select, SelectItem, SetOperand, SetOperator,
    Transform,
};
use crate::tokens::{Kind, tokenize};

/// A query's parser and consumers use more stack than an operator's.
pub(super) const QUERY_LEVELS: usize = 4;

impl Parser<'_> {
    /// `[WITH ..] SELECT ..` or `[WITH ..] FROM .. SELECT ..`
    pub(super) fn query(&mut self) -> Result<Query> {
        self.nested(QUERY_LEVELS, |parser| {
            let start = parser.span();
            let with = parser.ctes()?;
            let query = if parser.is("from") { parser.query_from_first()? } else { parser.select_statement()? };
            Ok(parser.with_ctes(with, query, start))
        })
    }

    pub(super) fn with_ctes(&self, mut with: Vec<Cte>, mut query: Query, start: Span) -> Query {
        with.append(&mut query.with);
        Query { with, span: self.since(start), ..query }
    }

    pub(super) fn ctes(&mut self) -> Result<Vec<Cte>> {
        let cte = |parser: &mut Self| {
            let name = parser.ident()?;
            parser.expect("as")?;
            Ok(Cte { name, query: parser.parenthesized(Self::query)? })
        };
        if self.eat("with") { self.list(cte) } else { Ok(Vec::new()) }
    }

    pub(super) fn at_subquery(&self) -> bool {
        self.is("( select")
    }

    /// A query in parentheses, within an expression.
    pub(super) fn subquery(&mut self) -> Result<Box<Query>> {
        self.nested(QUERY_LEVELS, |parser| parser.parenthesized(Self::select_statement).map(Box::new))
    }

    pub(super) fn at_select(&self) -> bool {
        matches!(self.word(), "select" | "map" | "reduce")
    }

    pub(super) fn select_statement(&mut self) -> Result<Query> {
        let start = self.span();
        let first = self.select_term()?;
        let rest = self.set_operands(Self::select_term)?;
        let ordering = self.ordering()?;
        let span = self.since(start);
        if rest.is_empty() && ordering.is_empty() {
            return Ok(Query { span, ..first });
        }
        if rest.is_empty() && first.ordering.is_empty() {
            return Ok(Query { ordering, span, ..first });
        }
        Ok(Query { with: Vec::new(), body: QueryBody::Set { first: Box::new(first), rest }, ordering, span })
    }

    fn select_term(&mut self) -> Result<Query> {
        if self.is("(") {
            return self.nested(QUERY_LEVELS, |parser| parser.parenthesized(Self::select_statement));
        }
        let mut select = self.select_clause()?;
        select.from = self.is("from").then(|| self.source_clause()).transpose()?;
        self.filters(&mut select)?;
        Ok(Query {
            with: Vec::new(),
            span: select.span,
            body: QueryBody::Select(select),
            ordering: Ordering::default(),
        })
    }

    fn set_operands(&mut self, term: fn(&mut Self) -> Result<Query>) -> Result<Vec<SetOperand>> {
        let mut operands = Vec::new();
        loop {
            let operator = match self.word() {
                "union" => SetOperator::Union,
                "intersect" => SetOperator::Intersect,
                "except" | "minus" => SetOperator::Except,
                _ => return Ok(operands),
            };
            self.advance();
            let all = !self.eat("distinct") && self.eat("all");
            operands.push(SetOperand { operator, all, query: term(self)? });
        }
    }

    fn query_from_first(&mut self) -> Result<Query> {
        let first = self.term_from_first()?;
        self.unions_from_first(first)
    }

    fn term_from_first(&mut self) -> Result<Query> {
        let from = self.source_clause()?;
        if !self.at_select() {
            return Err(self.none_matched());
        }
        Ok(attach(from, self.branch_query()?))
    }

    /// `first`, then any `UNION FROM .. SELECT ..`.
    pub(super) fn unions_from_first(&mut self, first: Query) -> Result<Query> {
        let rest = self.set_operands(Self::term_from_first)?;
        if rest.is_empty() {
            return Ok(first);
        }
        let span = self.since(first.span);
        let body = QueryBody::Set { first: Box::new(first), rest };
        Ok(Query { with: Vec::new(), body, ordering: Ordering::default(), span })
    }

    /// A SELECT whose FROM came before it.
    pub(super) fn branch_query(&mut self) -> Result<Query> {
        let mut select = self.select_clause()?;
        select.lateral_view = self.is("lateral").then(|| self.lateral_view()).transpose()?;
        self.filters(&mut select)?;
        let ordering = self.ordering()?;
        Ok(Query { with: Vec::new(), span: self.since(select.span), body: QueryBody::Select(select), ordering })
    }

    fn select_clause(&mut self) -> Result<Box<Select>> {
        if !self.at_select() {
            return Err(self.unrecognized(if self.rule == "subquery source" { self.rule } else { "select clause" }));
        }
        let is_script = !self.is("select");
        let span = self.advance();
        let hints = if self.kind() == Kind::Hint { self.hints() } else { Vec::new() };
        let distinct = !self.eat("all") && self.eat("distinct");
        let input = |parser: &mut Self| Ok(SelectItem { expr: parser.expr_or_star()?, aliases: Vec::new() });
        let is_transform = !is_script && !distinct && self.eat("transform");
        let items = match () {
            _ if is_script => self.list(input)?,
            _ if is_transform => self.parenthesized_list(input)?,
            _ if distinct || self.is("*") || self.at_expr() => self.select_items()?,
            _ => return Err(self.unrecognized("select clause")),
        };
        let transform = (is_script || is_transform).then(|| self.within("transform clause", Self::transform));
        Ok(Box::new(Select {
            hints,
            distinct,
            items,
            transform: transform.transpose()?.map(Box::new),
            from: None,
            lateral_view: None,
            filter: None,
            group_by: None,
            having: None,
            windows: Vec::new(),
            span,
        }))
    }

    /// Hive ignores what it cannot read of a hint.
    fn hints(&mut self) -> Vec<Hint> {
        let comment = self.advance();
        let start = comment.start + "/*+".len();
        let mut tokens = tokenize(&self.source[start..start.max(comment.end - "*/".len())]).list;
        for token in &mut tokens {
            token.span = Span::new(start + token.span.start, start + token.span.end);
        }
        let mut inner = Parser { tokens: &tokens, at: 0, ..*self };
        let mut hints = Vec::new();
        while inner.at_name() {
            let name = inner.any_word();
            let Ok(arguments) = (if inner.is("(") { inner.column_names() } else { Ok(Vec::new()) }) else { break };
            hints.push(Hint { name, arguments });
            inner.eat(",");
        }
        hints
    }

    /// Like Hive's, it stops before a comma that no item follows.
    fn select_items(&mut self) -> Result<Vec<SelectItem>> {
        let mut items = vec![self.select_item()?];
        while (self.at_expr_ahead(1) || self.word_at(1) == "*") && self.eat(",") {
            items.push(self.select_item()?);
        }
        Ok(items)
    }

    fn select_item(&mut self) -> Result<SelectItem> {
        const RULE: &str = "selection target";
        if let Some(expr) = self.star() {
            return Ok(SelectItem { expr, aliases: Vec::new() });
        }
        if !self.at_expr() {
            return Err(self.unrecognized(RULE));
        }
        if self.at_name() && matches!(self.token(1).kind, Kind::String | Kind::Number | Kind::Hint) {
            return Err(self.unrecognized_at(1, RULE));
        }
        if self.at_name() && self.word_at(1) == "." && self.token(2).kind != Kind::Name {
            return Err(self.unrecognized_at(2, RULE));
        }
        let expr = self.expr()?;
        let aliases = match self.word_at(1) {
            "(" if self.eat("as") => self.column_names()?,
            _ if self.is("as") && self.token(1).kind != Kind::Name => return Err(self.unrecognized_at(1, RULE)),
            _ => self.alias()?.into_iter().collect(),
        };
        Ok(SelectItem { expr, aliases })
    }

    fn transform(&mut self) -> Result<Transform> {
        let input_format = self.row_format()?;
        let record_writer = self.after("recordwriter", Self::string)?;
        self.expect("using")?;
        // Hive leaves the command's backslashes as they are.
        let span = self.quoted_string()?.span;
        let command = Quoted { value: self.source[span.start + 1..span.end - 1].into(), span };
        let column = |parser: &mut Self| {
            let name = parser.column_name()?;
            let ty = if parser.at_type() { parser.column_type()? } else { HiveType::String };
            Ok(ColumnDef { name, ty, comment: parser.comment()? })
        };
        let columns = match self.eat("as") {
            true if self.is("(") => self.parenthesized_list(column)?,
            true => self.list(column)?,
            false => Vec::new(),
        };
        let output_format = self.row_format()?;
        let record_reader = self.after("recordreader", Self::string)?;
        Ok(Transform { input_format, record_writer, command, columns, output_format, record_reader })
    }

    fn at_type(&self) -> bool {
        const TYPES: &str = "tinyint smallint int integer bigint boolean float double string binary date datetime \
                             timestamp timestamplocaltz decimal dec numeric varchar char array struct uniontype";
        self.is("map <") || TYPES.split(' ').any(|name| name == self.word())
    }
}

/// Gives a FROM-first branch its source.
pub(super) fn attach(from: FromClause, mut query: Query) -> Query {
    query.span = from.span.to(query.span);
    if let QueryBody::Select(select) = &mut query.body {
        select.span = from.span.to(select.span);
        select.from = Some(from);
    }
    query
}
