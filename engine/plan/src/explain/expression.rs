//! Expressions as EXPLAIN writes them.

use skep_types::print::value_to_string;
use skep_types::{HiveType, Value};

use crate::{AggregateCall, ColumnId, Columns, Expr, Op};

/// A list longer than this ends in "...".
const MAX_ITEMS: usize = 100;

#[derive(Clone, Copy)]
pub struct Names<'a>(pub &'a Columns);

impl Names<'_> {
    pub fn column(self, id: ColumnId) -> String {
        Some(self.0.name(id)).filter(|name| !name.is_empty()).map_or_else(|| format!("_col{}", id.0), str::to_owned)
    }

    pub fn columns(self, ids: impl IntoIterator<Item = ColumnId>) -> String {
        list(ids.into_iter().map(|id| self.column(id)), ", ")
    }

    pub fn exprs<'e>(self, exprs: impl IntoIterator<Item = &'e Expr>) -> String {
        list(exprs.into_iter().map(|expr| self.expr(expr)), ", ")
    }

    /// Each followed by its type.
    pub fn typed<'e>(self, exprs: impl IntoIterator<Item = &'e Expr>) -> String {
        list(exprs.into_iter().map(|expr| format!("{} (type: {})", self.expr(expr), expr.ty)), ", ")
    }

    pub fn aggregate(self, call: &AggregateCall) -> String {
        format!("{}({}{})", call.name, if call.distinct { "DISTINCT " } else { "" }, self.exprs(&call.arguments))
    }

    pub fn expr(self, expr: &Expr) -> String {
        let arguments = &expr.arguments[..];
        let argument = |at: usize| self.expr(&arguments[at]);
        let infix =
            |symbol: &str| format!("({})", list(arguments.iter().map(|term| self.expr(term)), &format!(" {symbol} ")));
        match &expr.op {
            Op::Column(id) => self.column(*id),
            Op::Literal(value) => literal(value, &expr.ty),
            Op::Cast => match cast_function(&expr.ty) {
                Some(name) => format!("UDFTo{name}({})", argument(0)),
                None => format!("CAST( {} AS {})", argument(0), expr.ty),
            },
            Op::Call { name, .. } => match name.as_str() {
                "index" => format!("{}[{}]", argument(0), argument(1)),
                "negative" => format!("(- {})", argument(0)),
                "+" | "-" | "*" | "/" | "%" | "div" | "&" | "|" | "^" | "like" | "rlike" => infix(name),
                _ => format!("{name}({})", self.exprs(arguments)),
            },
            Op::Compare(comparison) => infix(comparison.symbol()),
            Op::And => infix("and"),
            Op::Or => infix("or"),
            Op::Not if arguments[0].op == Op::IsNull => {
                format!("{} is not null", self.expr(&arguments[0].arguments[0]))
            }
            Op::Not => format!("(not {})", argument(0)),
            Op::IsNull => format!("{} is null", argument(0)),
            Op::In => format!("({}) IN ({})", argument(0), self.exprs(&arguments[1..])),
            Op::Case => {
                let branch = |branch: &[Expr]| match branch {
                    [condition, result] => format!("WHEN ({}) THEN ({})", self.expr(condition), self.expr(result)),
                    otherwise => format!("ELSE ({})", self.exprs(otherwise)),
                };
                format!("CASE {} END", list(arguments.chunks(2).map(branch), " "))
            }
            Op::Coalesce => format!("COALESCE({})", self.exprs(arguments)),
            Op::Member(at) => format!("{}.{}", argument(0), member_name(&arguments[0].ty, *at)),
        }
    }
}

pub fn list(items: impl Iterator<Item = String>, separator: &str) -> String {
    let mut shown: Vec<String> = items.take(MAX_ITEMS + 1).collect();
    if let Some(last) = shown.get_mut(MAX_ITEMS) {
        *last = "...".into();
    }
    shown.join(separator)
}

fn literal(value: &Value, ty: &HiveType) -> String {
    let text = value_to_string(value, ty).replace('\n', "\\n").replace('\t', "\\t");
    match ty {
        _ if value.is_null() => "null".into(),
        HiveType::BigInt => text + "L",
        HiveType::Double => text + "D",
        HiveType::Date => format!("DATE'{text}'"),
        HiveType::Timestamp => format!("TIMESTAMP'{text}'"),
        _ if ty.is_text() => format!("'{text}'"),
        _ => text,
    }
}

fn cast_function(ty: &HiveType) -> Option<&'static str> {
    Some(match ty {
        HiveType::Boolean => "Boolean",
        HiveType::TinyInt => "Byte",
        HiveType::SmallInt => "Short",
        HiveType::Int => "Integer",
        HiveType::BigInt => "Long",
        HiveType::Float => "Float",
        HiveType::Double => "Double",
        HiveType::String => "String",
        _ => return None,
    })
}

fn member_name(ty: &HiveType, at: usize) -> String {
    match ty {
        HiveType::Struct(fields) => fields[at].name.clone(),
        HiveType::Array(item) => member_name(item, at),
        _ => format!("_{at}"),
    }
}
