//! Arguments, with what Hive's errors say about them.

use skep_error::{Error, Result, Span};
use skep_functions::Argument;
use skep_parser::ast::{self, ExprKind, Literal, NumberSuffix};
use skep_plan::Expr;

use super::Binder;

pub(crate) struct Typed {
    pub value: Expr,
    pub token: String,
    pub span: Span,
}

impl Typed {
    /// A value that the compiler made, for the text at `span`.
    pub fn implied(value: Expr, span: Span) -> Self {
        Self { value, token: String::new(), span }
    }

    pub fn describe(&self) -> Argument {
        let constant = self.value.as_literal().cloned();
        Argument { ty: self.value.ty.clone(), constant, token: self.token.clone(), span: self.span }
    }

    pub fn mismatch(&self, message: impl AsRef<str>) -> Error {
        Error::coded(10016, format!("Argument type mismatch '{}': {}", self.token, message.as_ref())).at(self.span)
    }

    /// For a call at `span`, of which this is the last argument.
    pub fn wrong_arguments(&self, span: Span, message: impl AsRef<str>) -> Error {
        Error::coded(10014, format!("Wrong arguments '{}': {}", self.token, message.as_ref())).at(span)
    }
}

impl Binder<'_, '_> {
    pub(super) fn typed(&mut self, expr: &ast::Expr) -> Result<Typed> {
        Ok(Typed { value: self.bind(expr)?, token: token(expr), span: expr.span })
    }

    pub(super) fn all_typed<'x>(&mut self, exprs: impl IntoIterator<Item = &'x ast::Expr>) -> Result<Vec<Typed>> {
        exprs.into_iter().map(|expr| self.typed(expr)).collect()
    }
}

/// What Hive quotes for an expression: its last leaf.
pub(crate) fn token(expr: &ast::Expr) -> String {
    let last = |list: &[ast::Expr]| list.last().map(token).unwrap_or_default();
    match &expr.kind {
        ExprKind::Literal(literal) => literal_token(literal),
        ExprKind::Name(name) | ExprKind::Field { field: name, .. } => name.written.clone(),
        ExprKind::Index { index: inner, .. }
        | ExprKind::Unary { operand: inner, .. }
        | ExprKind::Binary { right: inner, .. }
        | ExprKind::Is { operand: inner, .. }
        | ExprKind::Between { high: inner, .. }
        | ExprKind::InSubquery { operand: inner, .. }
        | ExprKind::Case { otherwise: Some(inner), .. }
        | ExprKind::Cast { operand: inner, .. }
        | ExprKind::Interval { value: inner, .. } => token(inner),
        ExprKind::And(list) | ExprKind::Or(list) | ExprKind::InList { list, .. } => last(list),
        ExprKind::LikeMany { patterns, .. } => last(patterns),
        ExprKind::Case { branches, .. } => branches.last().map(|(_, result)| token(result)).unwrap_or_default(),
        ExprKind::Call(call) => call.arguments.last().map_or_else(|| call.name.written.clone(), token),
        ExprKind::Star(_) => "TOK_ALLCOLREF".into(),
        ExprKind::Exists(_) | ExprKind::Subquery(_) => "TOK_SUBQUERY_EXPR".into(),
    }
}

pub(super) fn literal_token(literal: &Literal) -> String {
    match literal {
        Literal::Null => "TOK_NULL".into(),
        Literal::Boolean(value) => value.to_string(),
        Literal::Number { digits, suffix } => {
            let suffix = suffix.map_or("", |suffix| match suffix {
                NumberSuffix::TinyInt => "Y",
                NumberSuffix::SmallInt => "S",
                NumberSuffix::BigInt => "L",
                NumberSuffix::Double => "D",
                NumberSuffix::Decimal => "BD",
            });
            format!("{digits}{suffix}")
        }
        Literal::String(text) | Literal::Date(text) | Literal::Timestamp(text) | Literal::TimestampLocal(text) => {
            format!("'{text}'")
        }
        Literal::Charset { charset, .. } => format!("_{charset}"),
    }
}
