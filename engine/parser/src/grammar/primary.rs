//! The operands of expressions: names, calls, CASE, CAST and parentheses.

use skep_error::Result;

use super::Parser;
use super::expr::{EXPRESSION, call};
use crate::ast::{Call, Expr, ExprKind, Ident, TableName};
use crate::tokens::Kind;

/// Reserved words that may name a function.
const RESERVED_FUNCTIONS: &[&str] = &[
    "array",
    "bigint",
    "binary",
    "boolean",
    "current_date",
    "current_timestamp",
    "date",
    "double",
    "float",
    "grouping",
    "if",
    "int",
    "integer",
    "map",
    "smallint",
    "timestamp",
];

impl Parser<'_> {
    pub(super) fn primary(&mut self) -> Result<Expr> {
        if let Some(expr) = self.interval()? {
            return Ok(expr);
        }
        if let Some(expr) = self.literal()? {
            return Ok(expr);
        }
        let start = self.span();
        let kind = match self.word() {
            "(" if self.word_at(1) == "select" => ExprKind::Subquery(self.subquery()?),
            "(" if !self.at_expr_ahead(1) => return Err(self.unrecognized_at(1, EXPRESSION)),
            "(" => match <[Expr; 1]>::try_from(self.parenthesized_list(Self::expr)?) {
                Ok([inner]) => inner.kind,
                Err(members) => call("struct", start, members),
            },
            "case" => self.within("case expression", Self::case)?,
            "cast" => self.within("cast expression", Self::cast)?,
            "extract" => self.extract()?,
            "floor" => self.floor()?,
            _ if self.at_call() => ExprKind::Call(Box::new(self.call()?)),
            _ if self.at_name() => ExprKind::Name(self.any_word()),
            word if RESERVED_FUNCTIONS.contains(&word) => {
                // Hive stops at the token that is not `(`, though the reserved word is the cause.
                let (at, error) = (self.at, self.unrecognized_at(1, EXPRESSION));
                self.at = at;
                return Err(error);
            }
            _ => return Err(self.unrecognized(EXPRESSION)),
        };
        Ok(Expr { kind, span: self.since(start) })
    }

    /// Whether an expression can begin here.
    pub(super) fn at_expr(&self) -> bool {
        self.at_expr_ahead(0)
    }

    pub(super) fn at_expr_ahead(&self, ahead: usize) -> bool {
        match self.token(ahead).kind {
            Kind::Name | Kind::Number | Kind::String | Kind::Charset => true,
            _ => {
                const OPENERS: &str =
                    "( + - ~ ! not exists null true false case cast extract floor interval timestamplocaltz";
                RESERVED_FUNCTIONS.iter().copied().chain(OPENERS.split(' ')).any(|opener| opener == self.word_at(ahead))
            }
        }
    }

    pub(super) fn at_call(&self) -> bool {
        match self.word_at(1) {
            "(" => self.at_name() || RESERVED_FUNCTIONS.contains(&self.word()),
            "." => self.at_name() && self.token(2).kind == Kind::Name && self.word_at(3) == "(",
            _ => false,
        }
    }

    pub(super) fn call(&mut self) -> Result<Call> {
        if !self.at_call() {
            return Err(self.unrecognized("function specification"));
        }
        self.within("function specification", |parser| {
            let mut name = parser.any_word();
            if parser.eat(".") {
                let last = parser.any_word();
                name = Ident::new(format!("{}.{}", name.written, last.written), name.span.to(last.span));
            }
            parser.advance();
            let distinct = !parser.eat("all") && parser.eat("distinct");
            let arguments = match parser.word() {
                ")" => Vec::new(),
                _ if parser.is("*") || parser.at_expr() => parser.list(Self::expr_or_star)?,
                _ => return Err(parser.unrecognized("function specification")),
            };
            parser.expect(")")?;
            Ok(Call { name, distinct, arguments, over: parser.after("over", Self::window_spec)? })
        })
    }

    /// `*`, `table.*` or `database.table.*`, if one is next.
    pub(super) fn star(&mut self) -> Option<Expr> {
        let start = self.span();
        let qualifies = |ahead| self.token(ahead).kind == Kind::Name && self.word_at(ahead + 1) == ".";
        let names = (0..2).take_while(|index| qualifies(index * 2)).count();
        if self.word_at(names * 2) != "*" {
            return None;
        }
        let mut qualifier = || {
            let name = self.any_word();
            self.taken(name)
        };
        let database = (names == 2).then(&mut qualifier);
        let table = (names > 0).then(|| Box::new(TableName { database, name: qualifier() }));
        self.advance();
        Some(Expr { kind: ExprKind::Star(table), span: self.since(start) })
    }

    pub(super) fn expr_or_star(&mut self) -> Result<Expr> {
        self.star().map_or_else(|| self.expr(), Ok)
    }

    fn case(&mut self) -> Result<ExprKind> {
        self.advance();
        let operand = if self.is("when") { None } else { Some(Box::new(self.expr()?)) };
        let mut branches = Vec::new();
        while self.eat("when") {
            let condition = self.expr()?;
            self.expect("then")?;
            branches.push((condition, self.expr()?));
        }
        if branches.is_empty() {
            return Err(self.none_matched());
        }
        let otherwise = self.after("else", Self::expr)?.map(Box::new);
        self.expect("end")?;
        Ok(ExprKind::Case { operand, branches, otherwise })
    }

    fn cast(&mut self) -> Result<ExprKind> {
        self.expect("cast (")?;
        let operand = Box::new(self.expr()?);
        self.expect("as")?;
        let ty = self.primitive_type("primitive type specification")?;
        self.expect(")")?;
        Ok(ExprKind::Cast { operand, ty })
    }

    fn extract(&mut self) -> Result<ExprKind> {
        let start = self.span();
        self.expect("extract (")?;
        let unit = if self.eat("dayofweek") { "dayofweek" } else { self.time_unit()? };
        self.expect("from")?;
        let operand = self.expr()?;
        self.expect(")")?;
        Ok(call(if unit == "week" { "weekofyear" } else { unit }, start, vec![operand]))
    }

    fn floor(&mut self) -> Result<ExprKind> {
        let start = self.span();
        self.expect("floor (")?;
        let operand = self.expr()?;
        let name = self.after("to", Self::time_unit)?.map_or("floor".into(), |unit| format!("floor_{unit}"));
        self.expect(")")?;
        Ok(call(&name, start, vec![operand]))
    }

    fn time_unit(&mut self) -> Result<&'static str> {
        let word = self.word().strip_suffix('s').unwrap_or(self.word());
        match ["year", "quarter", "month", "week", "day", "hour", "minute", "second"].iter().find(|unit| **unit == word)
        {
            Some(unit) => Ok(self.taken(unit)),
            None => Err(self.unrecognized(EXPRESSION)),
        }
    }
}
