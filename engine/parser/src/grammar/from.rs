//! FROM: tables, subqueries, joins, lateral views and samples.

use skep_error::{Error, Result, Span, text};

use super::Parser;
use super::expr::call;
use super::query::QUERY_LEVELS;
use crate::ast::{
    Call, Expr, FromClause, Ident, Join, JoinConstraint, JoinKind, LateralView, Sample, SampleKind, Source, SourceKind,
    TableFunction, UniqueJoinInput,
};
use crate::tokens::Kind;

impl Parser<'_> {
    pub(super) fn source_clause(&mut self) -> Result<FromClause> {
        let start = self.span();
        self.expect("from")?;
        let from = if self.eat("uniquejoin") { self.unique_join()? } else { self.joined_sources()? };
        Ok(FromClause { span: self.since(start), ..from })
    }

    fn joined_sources(&mut self) -> Result<FromClause> {
        let first = self.source(true)?;
        let mut joins = Vec::new();
        loop {
            let (start, is_comma) = (self.span(), self.is(","));
            let Some(kind) = self.within("join type specifier", Self::join_kind)? else { break };
            let source = self.source(false)?;
            let constraint = match self.word() {
                _ if self.eat("on") => JoinConstraint::On(self.expr()?),
                _ if self.eat("using") => JoinConstraint::Using(self.column_names()?),
                _ => JoinConstraint::None,
            };
            if is_comma && constraint != JoinConstraint::None {
                return Err(self.comma_with_condition());
            }
            joins.push(Join { kind, source, constraint, span: self.since(start) });
        }
        Ok(FromClause { span: self.since(first.span), first, joins })
    }

    fn comma_with_condition(&self) -> Error {
        let message =
            format!("Failed to recognize predicate {}. Failed rule: 'joinSource' in join source", self.quoted(0));
        Error::parse(self.span(), message).with_hint(text!(
            "ON goes with JOIN. After a comma, put the condition in WHERE.",
            "ON 只能和 JOIN 一起用。用逗号连接表时，条件要写在 WHERE 里。"
        ))
    }

    fn join_kind(&mut self) -> Result<Option<JoinKind>> {
        let kind = match self.word() {
            "," | "join" => return Ok(Some(self.taken(JoinKind::Inner))),
            "inner" => JoinKind::Inner,
            "cross" => JoinKind::Cross,
            "left" if self.word_at(1) == "semi" => self.taken(JoinKind::LeftSemi),
            "left" if !matches!(self.word_at(1), "outer" | "join") => return Err(self.unrecognized_at(1, self.rule)),
            "left" => JoinKind::Left,
            "right" => JoinKind::Right,
            "full" => JoinKind::Full,
            _ => return Ok(None),
        };
        self.advance();
        if matches!(kind, JoinKind::Left | JoinKind::Right | JoinKind::Full) {
            self.eat("outer");
        }
        self.expect("join")?;
        Ok(Some(kind))
    }

    /// Only the first source of a FROM may be joins in parentheses.
    pub(super) fn source(&mut self, may_nest: bool) -> Result<Source> {
        let start = self.span();
        let (kind, alias) = match self.word() {
            "(" if may_nest && self.at_nested_joins() => {
                let joins = self.nested(QUERY_LEVELS, |parser| parser.parenthesized(Self::joined_sources))?;
                (SourceKind::Nested(Box::new(joins)), None)
            }
            "(" if may_nest && !matches!(self.word_at(1), "(" | "select" | "from" | "with" | "map" | "reduce") => {
                return Err(self.unrecognized_at(1, "joinSource"));
            }
            "(" => self.within("subquery source", |parser| {
                let query = parser.parenthesized(Self::query)?;
                parser.eat("as");
                Ok((SourceKind::Subquery(Box::new(query)), Some(parser.ident()?)))
            })?,
            _ if self.eat("table") => {
                let (rows, alias, columns) = self.virtual_table()?;
                (SourceKind::Values { rows, columns }, Some(alias))
            }
            _ if !self.at_name() => {
                return Err(self.unrecognized(if may_nest { "join source" } else { "joinSourcePart" }));
            }
            _ if self.word_at(1) == "(" && self.word_at(2) == "on" => {
                let function = self.nested(QUERY_LEVELS, Self::table_function)?;
                (SourceKind::Function(Box::new(function)), self.at_alias(0).then(|| self.any_word()))
            }
            _ => (self.table_source()?, self.source_alias()?),
        };
        let mut lateral_views = Vec::new();
        while self.is("lateral") || self.is(", lateral") {
            self.eat(",");
            lateral_views.push(self.lateral_view()?);
            self.reach(self.depth + lateral_views.len())?;
        }
        Ok(Source { kind, alias, lateral_views, span: self.since(start) })
    }

    fn source_alias(&mut self) -> Result<Option<Ident>> {
        if self.is("as") && self.token(1).kind != Kind::Name {
            return Err(self.unrecognized_at(1, "table source"));
        }
        self.alias()
    }

    /// Tells `((SELECT ..) a JOIN b)` from `((SELECT ..) UNION (SELECT ..)) a`: only a subquery has an alias.
    fn at_nested_joins(&self) -> bool {
        if self.word_at(1) != "(" {
            return self.token(1).kind == Kind::Name || self.word_at(1) == "table";
        }
        let mut open = 0;
        let closing = (0..self.tokens.len() - self.at).find(|&ahead| {
            open += i32::from(self.word_at(ahead) == "(") - i32::from(self.word_at(ahead) == ")");
            open == 0
        });
        closing.is_some_and(|ahead| self.word_at(ahead + 1) != "as" && !self.at_alias(ahead + 1))
    }

    fn table_source(&mut self) -> Result<SourceKind> {
        let name = self.table_name()?;
        let has_properties = self.is("(") && self.token(1).kind == Kind::String;
        let properties = if has_properties { self.properties()? } else { Vec::new() };
        let sample = self.is("tablesample").then(|| self.within("table sample specification", Self::sample));
        Ok(SourceKind::Table { name, properties, sample: sample.transpose()? })
    }

    fn sample(&mut self) -> Result<Sample> {
        let start = self.span();
        self.expect("tablesample (")?;
        let kind = if self.eat("bucket") {
            let bucket = self.count()?;
            self.expect("out of")?;
            let out_of = self.count()?;
            let on = self.after("on", |parser| parser.list(Self::expr))?.unwrap_or_default();
            SampleKind::Bucket { bucket, out_of, on }
        } else if self.kind() == Kind::ByteLength {
            let (digits, unit) = self.taken(self.word().split_at(self.word().len() - 1));
            let shift = "bkmg".find(unit).unwrap_or(0) * 10;
            SampleKind::Bytes(digits.parse().unwrap_or(u64::MAX).saturating_mul(1 << shift))
        } else if self.word_at(1) == "percent" {
            let percent = self.number()?;
            self.taken(SampleKind::Percent(percent))
        } else {
            let rows = self.count()?;
            self.expect("rows")?;
            SampleKind::Rows(rows.into())
        };
        self.expect(")")?;
        Ok(Sample { kind, span: self.since(start) })
    }

    pub(super) fn lateral_view(&mut self) -> Result<LateralView> {
        self.within("lateral view", |parser| {
            let start = parser.span();
            if parser.eat("lateral table") {
                return parser.lateral_values(start);
            }
            parser.expect("lateral view")?;
            let outer = parser.eat("outer");
            let call = parser.call()?;
            let alias = parser.within("table alias", Self::ident)?;
            let mut columns = Vec::from_iter(parser.after("as", Self::ident)?);
            while !columns.is_empty() && parser.token(1).kind == Kind::Name && parser.eat(",") {
                columns.push(parser.any_word());
            }
            Ok(LateralView { outer, call, alias, columns, span: parser.since(start) })
        })
    }

    /// `LATERAL TABLE (VALUES ..)` is `inline(array(struct(..), ..))`.
    fn lateral_values(&mut self, start: Span) -> Result<LateralView> {
        let (rows, alias, columns) = self.virtual_table()?;
        let span = self.since(start);
        let rows = rows.into_iter().map(|row| Expr { kind: call("struct", span, row), span }).collect();
        let arguments = vec![Expr { kind: call("array", span, rows), span }];
        let call = Call { name: Ident::new("inline", span), distinct: false, arguments, over: None };
        Ok(LateralView { outer: false, call, alias, columns, span })
    }

    /// `(VALUES rows) [AS] alias [(columns)]`
    fn virtual_table(&mut self) -> Result<(Vec<Vec<Expr>>, Ident, Vec<Ident>)> {
        self.within("virtual table source", |parser| {
            parser.expect("( values")?;
            let rows = parser.rows()?;
            parser.expect(")")?;
            parser.eat("as");
            Ok((rows, parser.ident()?, if parser.is("(") { parser.column_names()? } else { Vec::new() }))
        })
    }

    /// The rows after VALUES.
    pub(super) fn rows(&mut self) -> Result<Vec<Vec<Expr>>> {
        self.within("value row constructor", |parser| parser.list(|parser| parser.parenthesized_list(Self::expr)))
    }

    fn table_function(&mut self) -> Result<TableFunction> {
        let name = self.any_word();
        self.expect("( on")?;
        let input = self.source(false)?;
        let (partition_by, order_by) = self.partitioning()?;
        let argument = |parser: &mut Self| {
            parser.ident()?;
            parser.parenthesized(Self::expr)
        };
        let arguments = if self.at_name() { self.list(argument)? } else { Vec::new() };
        self.expect(")")?;
        Ok(TableFunction { name, input, partition_by, order_by, arguments })
    }

    fn unique_join(&mut self) -> Result<FromClause> {
        let start = self.span();
        let inputs = self.list(|parser| {
            let preserve = parser.eat("preserve");
            let start = parser.span();
            let (kind, alias) = (parser.table_source()?, parser.alias()?);
            let source = Source { kind, alias, lateral_views: Vec::new(), span: parser.since(start) };
            Ok(UniqueJoinInput { preserve, source, keys: parser.parenthesized_list(Self::expr)? })
        })?;
        if inputs.len() < 2 {
            return Err(self.none_matched());
        }
        let span = self.since(start);
        let first = Source { kind: SourceKind::UniqueJoin(inputs), alias: None, lateral_views: Vec::new(), span };
        Ok(FromClause { first, joins: Vec::new(), span })
    }
}
