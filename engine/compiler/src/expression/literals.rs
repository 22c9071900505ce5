//! The types and values of literals, intervals among them.

use skep_error::{Error, Result, Span, text};
use skep_parser::ast::{self, IntervalUnit, Literal, NumberSuffix};
use skep_plan::Expr;
use skep_types::temporal::{self, Zone};
use skep_types::{HiveType, Value, decimal, parse};

use super::token::literal_token;
use super::{Binder, Typed};
use crate::compiler::null;

impl Binder<'_, '_> {
    pub(super) fn literal(&mut self, literal: &Literal, span: Span) -> Result<Expr> {
        let moment = |nanos: Option<i128>, ty, text: &str| {
            let error = || {
                let (kind, example) = if ty == HiveType::Date { ("date", "") } else { ("time", " 08:30:00") };
                Error::semantic(format!("Unable to convert {kind} literal '{text}' to {kind} value."))
                    .about(span)
                    .with_hint(text!("Write it like '2024-05-01{example}'.", "请写成 '2024-05-01{example}' 的形式。"))
            };
            Ok(Expr::literal(Value::Integer(nanos.ok_or_else(error)?), ty))
        };
        match literal {
            Literal::Null => Ok(null(&HiveType::Void)),
            Literal::Boolean(value) => Ok(Expr::boolean(*value)),
            Literal::Number { digits, suffix } => number(digits, *suffix).ok_or_else(|| {
                Error::coded(10029, format!("Invalid numerical constant '{}'", literal_token(literal))).at(span)
            }),
            Literal::String(text) => Ok(string(text)),
            Literal::Charset { charset, bytes } => {
                let bytes = Expr::literal(Value::Bytes(bytes.clone()), HiveType::Binary);
                self.function("decode", vec![Typed::implied(bytes, span), Typed::implied(string(charset), span)], span)
            }
            Literal::Date(text) => moment(temporal::parse_date(text.as_bytes()).map(i128::from), HiveType::Date, text),
            Literal::Timestamp(text) => moment(temporal::parse_timestamp(text.as_bytes()), HiveType::Timestamp, text),
            Literal::TimestampLocal(text) => {
                let zone = &self.compiler.env.context.time_zone;
                let instant = temporal::parse_instant(text.as_bytes(), &Zone::or_utc(zone));
                moment(instant, HiveType::TimestampLocal(zone.clone()), text)
            }
        }
    }

    pub(super) fn interval(&mut self, amount: &ast::Expr, unit: IntervalUnit) -> Result<Expr> {
        let span = amount.span;
        let amount = self.typed(amount)?;
        let name = match unit {
            IntervalUnit::YearToMonth => "year_month",
            IntervalUnit::DayToSecond => "day_time",
            IntervalUnit::Year => "year",
            IntervalUnit::Month => "month",
            IntervalUnit::Day => "day",
            IntervalUnit::Hour => "hour",
            IntervalUnit::Minute => "minute",
            IntervalUnit::Second => "second",
        };
        let unit = Typed::implied(string(name), span);
        self.function("internal_interval", vec![unit, amount], span)
    }
}

fn string(text: &str) -> Expr {
    Expr::literal(Value::text(text), HiveType::String)
}

/// Without a suffix, a number has the first of int, bigint, decimal and double that holds it. An exponent makes it a
/// double.
fn number(digits: &str, suffix: Option<NumberSuffix>) -> Option<Expr> {
    let integer = |ty: HiveType| {
        let value = digits.parse().ok().filter(|value| parse::integer_range(&ty).contains(value))?;
        Some(Expr::literal(Value::long(value), ty))
    };
    let double = || Some(Expr::literal(Value::Double(digits.parse().ok()?), HiveType::Double));
    let exact = || {
        let (value, scale) = decimal::parse_exact(digits.as_bytes())?;
        Some(Expr::literal(Value::Integer(value), HiveType::decimal(decimal::digits(value).max(scale), scale)))
    };
    match suffix {
        Some(NumberSuffix::TinyInt) => integer(HiveType::TinyInt),
        Some(NumberSuffix::SmallInt) => integer(HiveType::SmallInt),
        Some(NumberSuffix::BigInt) => integer(HiveType::BigInt),
        Some(NumberSuffix::Double) => double(),
        Some(NumberSuffix::Decimal) => exact(),
        None if digits.contains(['e', 'E']) => double(),
        None => integer(HiveType::Int).or_else(|| integer(HiveType::BigInt)).or_else(exact).or_else(double),
    }
}
