//! Literals and intervals.

use skep_error::{Error, Result, text};

use super::Parser;
use crate::ast::{Call, Constant, Expr, ExprKind, IntervalUnit, Literal, NumberSuffix};
use crate::tokens::{Kind, number_length};

impl Parser<'_> {
    /// A literal, if one is next.
    pub(super) fn literal(&mut self) -> Result<Option<Expr>> {
        let start = self.span();
        let before_string = self.token(1).kind == Kind::String;
        let literal = match (self.kind(), self.word()) {
            (Kind::Number, _) => self.number_literal()?,
            (Kind::String, _) => {
                let mut value = self.string()?;
                while self.kind() == Kind::String {
                    value += &self.string()?;
                }
                Literal::String(value)
            }
            (Kind::Charset, _) => self.charset_literal()?,
            (_, "null") => self.taken(Literal::Null),
            (_, word @ ("true" | "false")) => self.taken(Literal::Boolean(word == "true")),
            (_, word @ ("date" | "timestamp" | "timestamplocaltz")) if before_string => {
                self.advance();
                let text = self.string()?;
                match word {
                    "date" => Literal::Date(text),
                    "timestamp" => Literal::Timestamp(text),
                    _ => Literal::TimestampLocal(text),
                }
            }
            (_, "current_date" | "current_timestamp") if self.word_at(1) != "(" => {
                let call = Call { name: self.any_word(), distinct: false, arguments: Vec::new(), over: None };
                return Ok(Some(Expr { kind: ExprKind::Call(Box::new(call)), span: start }));
            }
            _ => return Ok(None),
        };
        Ok(Some(Expr { kind: ExprKind::Literal(literal), span: self.since(start) }))
    }

    pub(super) fn constant(&mut self) -> Result<Constant> {
        let Some(expr) = self.literal()? else { return Err(self.unrecognized("constant")) };
        let text = match &expr.kind {
            ExprKind::Literal(
                Literal::String(text) | Literal::Date(text) | Literal::Timestamp(text) | Literal::TimestampLocal(text),
            ) => text,
            _ => expr.span.text(self.source),
        };
        Ok(Constant { text: text.to_owned(), expr })
    }

    fn number_literal(&mut self) -> Result<Literal> {
        let length = number_length(self.word());
        let suffix = match &self.word()[length..] {
            "y" => Some(NumberSuffix::TinyInt),
            "s" => Some(NumberSuffix::SmallInt),
            "l" => Some(NumberSuffix::BigInt),
            "d" => Some(NumberSuffix::Double),
            "bd" => Some(NumberSuffix::Decimal),
            _ => None,
        };
        let span = self.advance();
        let written = span.text(self.source);
        if suffix != Some(NumberSuffix::Double) && written[length..].contains(char::is_lowercase) {
            let hint = text!("Write {}.", "请写成 {}。", written.to_uppercase());
            return Err(Error::coded(10029, format!("Invalid numerical constant '{written}'"))
                .at(span)
                .with_hint(hint));
        }
        Ok(Literal::Number { digits: written[..length].to_owned(), suffix })
    }

    fn charset_literal(&mut self) -> Result<Literal> {
        let mut name = self.advance();
        let continues = |parser: &Self| parser.is("-") || matches!(parser.kind(), Kind::Number | Kind::Name);
        while self.span().start == name.end && continues(self) {
            name = name.to(self.advance());
        }
        let written = name.text(self.source);
        let bytes = match self.kind() {
            Kind::String => self.string()?.into_bytes(),
            Kind::Hex => {
                let digits = self.advance().text(self.source).as_bytes()[2..].chunks_exact(2);
                let value = |digit: u8| char::from(digit).to_digit(16).unwrap_or(0) as u8;
                digits.map(|pair| value(pair[0]) << 4 | value(pair[1])).collect()
            }
            _ => {
                let found = if self.kind() == Kind::End { "<EOF>" } else { self.span().text(self.source) };
                let message = format!("missing \\' at '{found}' near '{written}' in character string literal");
                return Err(Error::parse(self.span(), message).with_hint(text!(
                    "A name that begins with an underscore needs backticks: `{written}`.",
                    "以下划线开头的名字必须加反引号：`{written}`。"
                )));
            }
        };
        Ok(Literal::Charset { charset: written[1..].to_owned(), bytes })
    }

    /// `[INTERVAL] value unit`, `[INTERVAL] (value) unit` or `INTERVAL (expression) unit`, if one is next.
    pub(super) fn interval(&mut self) -> Result<Option<Expr>> {
        let start = self.span();
        let is_value = |ahead| matches!(self.token(ahead).kind, Kind::Number | Kind::String);
        let is_unit = |ahead| interval_unit(self.word_at(ahead)).is_some();
        let is_bare = is_value(0) && is_unit(1) || self.is("(") && is_value(1) && self.word_at(2) == ")" && is_unit(3);
        if !is_bare && !self.is("interval") {
            return Ok(None);
        }
        if !is_bare && !is_value(1) && self.word_at(1) != "(" {
            return Err(self.unrecognized("expression specification"));
        }
        self.eat("interval");
        let value = Box::new(if self.is("(") { self.parenthesized(Self::expr)? } else { self.constant()?.expr });
        let Some(first) = interval_unit(self.word()) else { return Err(self.unrecognized("expression specification")) };
        self.advance();
        let last = interval_unit(self.word_at(1)).filter(|_| self.is("to"));
        let unit = match (first, last) {
            (IntervalUnit::Year, Some(IntervalUnit::Month)) => IntervalUnit::YearToMonth,
            (IntervalUnit::Day, Some(IntervalUnit::Second)) => IntervalUnit::DayToSecond,
            _ => first,
        };
        if unit != first {
            self.at += 2;
        }
        Ok(Some(Expr { kind: ExprKind::Interval { value, unit }, span: self.since(start) }))
    }
}

fn interval_unit(word: &str) -> Option<IntervalUnit> {
    Some(match word.strip_suffix('s').unwrap_or(word) {
        "year" => IntervalUnit::Year,
        "month" => IntervalUnit::Month,
        "day" => IntervalUnit::Day,
        "hour" => IntervalUnit::Hour,
        "minute" => IntervalUnit::Minute,
        "second" => IntervalUnit::Second,
        _ => return None,
    })
}
