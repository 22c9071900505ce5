//! `=`, `<`, BETWEEN and IN: the type in which their operands meet.

use skep_error::{Error, Result, text};
use skep_parser::ast;
use skep_plan::{Expr, Op};
use skep_settings::keys;
use skep_types::cast::{can_cast, cast_value};
use skep_types::coercion::comparison_type;
use skep_types::{Comparison, Field, HiveType, Value, parse};

use super::{Binder, Clause, Typed};
use crate::compiler::{case, disabled_for_safety, null};

pub(super) fn comparison(symbol: &str) -> Option<Comparison> {
    Some(match symbol {
        "=" | "==" => Comparison::Equal,
        "<>" | "!=" => Comparison::NotEqual,
        "<=>" => Comparison::NullSafeEqual,
        "<" => Comparison::Less,
        "<=" => Comparison::LessOrEqual,
        ">" => Comparison::Greater,
        ">=" => Comparison::GreaterOrEqual,
        _ => return None,
    })
}

impl Binder<'_, '_> {
    pub(super) fn comparison(&mut self, comparison: Comparison, mut left: Typed, mut right: Typed) -> Result<Expr> {
        if comparison == Comparison::NullSafeEqual {
            self.compiler.planner.decline();
        }
        let never_equal = !narrow_text(&left.value, &mut right.value) | !narrow_text(&right.value, &mut left.value);
        if never_equal && comparison == Comparison::Equal {
            return Ok(Expr::boolean(false));
        }
        let unsafe_pair = |a: &Typed, b: &Typed| a.value.ty == HiveType::BigInt && b.value.ty == HiveType::String;
        if self.around.clause != Clause::On && (unsafe_pair(&left, &right) || unsafe_pair(&right, &left)) {
            if self.compiler.env.settings.strict(keys::STRICT_TYPE_SAFETY) {
                let why = disabled_for_safety("Unsafe compares between different types", keys::STRICT_TYPE_SAFETY);
                return Err(right.wrong_arguments(left.span.to(right.span), why).with_hint(text!(
                    "One side is bigint and the other string. CAST one of them to the other's type.",
                    "一边是 bigint，另一边是 string。请用 CAST 把它们转成同一类型。"
                )));
            }
            self.compiler
                .warnings
                .push("WARNING: Comparing a bigint and a string may result in a loss of precision.".into());
        }
        if [(&left, &right), (&right, &left)]
            .iter()
            .any(|(a, b)| a.value.ty == HiveType::BigInt && b.value.ty == HiveType::Double)
        {
            self.compiler
                .warnings
                .push("WARNING: Comparing a bigint and a double may result in a loss of precision.".into());
        }
        let is_key =
            self.around.clause == Clause::On && matches!(comparison, Comparison::Equal | Comparison::NullSafeEqual);
        let operands = if is_key { self.join_keys(left, right)? } else { self.comparable(comparison, left, right)? };
        Ok(self.compiler.test(Op::Compare(comparison), operands.into()))
    }

    /// Unlike `=` elsewhere, a join can compare nested values.
    pub(super) fn join_keys(&mut self, left: Typed, right: Typed) -> Result<[Expr; 2]> {
        if left.value.ty == right.value.ty {
            Ok([left.value, right.value])
        } else {
            self.comparable(Comparison::Equal, left, right)
        }
    }

    /// The two operands, cast to one type.
    pub(super) fn comparable(&mut self, comparison: Comparison, left: Typed, right: Typed) -> Result<[Expr; 2]> {
        for (ordinal, operand) in [("1st", &left), ("2nd", &right)] {
            if let Some(category) = category(&operand.value.ty) {
                let name = operator_name(comparison);
                let why = format!(
                    "The {ordinal} argument of {name}  is expected to a primitive type, but {category} is found"
                );
                return Err(operand.mismatch(why));
            }
        }
        let ty = meeting_type(&[&left, &right]).unwrap_or(HiveType::Double);
        if let Some(Typed { value, span, .. }) = [&left, &right].into_iter().find(|side| !can_cast(&side.value.ty, &ty))
        {
            let message = format!("Hive 2 Internal error: unsupported conversion from type: {}", value.ty);
            let (left, right) = (&left.value.ty, &right.value.ty);
            let hint = text!("{left} cannot be compared with {right}.", "{left} 和 {right} 无法比较。");
            return Err(Error::exception("RuntimeException", message).about(*span).with_hint(hint));
        }
        Ok([left, right].map(|side| self.compiler.cast(side.value, &ty)))
    }

    pub(super) fn between(
        &mut self,
        operand: &ast::Expr,
        low: &ast::Expr,
        high: &ast::Expr,
        negated: bool,
    ) -> Result<Expr> {
        let operands = [self.typed(operand)?, self.typed(low)?, self.typed(high)?];
        let Some(ty) = meeting_type(&operands.each_ref()).filter(HiveType::is_primitive) else {
            let [a, b, c] = operands.each_ref().map(|operand| &operand.value.ty);
            let why =
                format!("The arguments for BETWEEN should be the same type! Types are: {{{a} BETWEEN {b} AND {c}}}");
            return Err(operands[2].wrong_arguments(operand.span, why));
        };
        let [value, low, high] = operands.map(|operand| self.compiler.cast(operand.value, &ty));
        // A NULL bound makes it NULL whatever the other says, which a filter cannot tell from FALSE.
        let is_filter = !negated && matches!(self.around.clause, Clause::Where | Clause::On | Clause::Having);
        let mut unknown = Vec::new();
        for bound in
            [&low, &high].into_iter().filter(|bound| !is_filter && bound.as_literal().is_none_or(Value::is_null))
        {
            let bound = self.compiler.copy(bound)?;
            unknown.push((self.compiler.test(Op::IsNull, vec![bound]), null(&HiveType::Boolean)));
        }
        let value = self.shared(value);
        let again = self.compiler.copy(&value)?;
        let above = self.compiler.test(Op::Compare(Comparison::GreaterOrEqual), vec![again, low]);
        let below = self.compiler.test(Op::Compare(Comparison::LessOrEqual), vec![value, high]);
        let within = self.compiler.test(Op::And, vec![above, below]);
        Ok(self.compiler.fold(case(unknown, within)))
    }

    pub(super) fn in_list(&mut self, operand: &ast::Expr, list: &[ast::Expr]) -> Result<Expr> {
        let (value, list) = (self.typed(operand)?, self.all_typed(list)?);
        // Text meets the text in a list as text, even if it meets the rest as numbers.
        let (alike, others): (Vec<_>, Vec<_>) =
            list.into_iter().partition(|item| value.value.ty.is_text() && item.value.ty.is_text());
        if alike.is_empty() || others.is_empty() {
            return self.one_of(value, alike.into_iter().chain(others));
        }
        let value = Typed { value: self.shared(value.value), ..value };
        let again = Typed::implied(self.compiler.copy(&value.value)?, value.span);
        let tests = vec![self.one_of(again, alike)?, self.one_of(value, others)?];
        Ok(self.compiler.test(Op::Or, tests))
    }

    fn one_of(&mut self, value: Typed, list: impl IntoIterator<Item = Typed>) -> Result<Expr> {
        let span = value.span;
        let operands: Vec<_> = std::iter::once(value).chain(list).collect();
        let Some(ty) = meeting_type(&operands.iter().collect::<Vec<_>>()) else {
            let types: Vec<_> = operands.iter().map(|operand| operand.value.ty.to_string()).collect();
            let (value, list) = (&types[0], types[1..].join(", "));
            let why = format!("The arguments for IN should be the same type! Types are: {{{value} IN ({list})}}");
            return Err(
                Error::semantic(format!("Wrong arguments '{}': {why}", operands[operands.len() - 1].token)).at(span)
            );
        };
        let arguments = operands.into_iter().map(|operand| self.compiler.cast(operand.value, &ty)).collect();
        let test = self.compiler.test(Op::In, arguments);
        self.compiler.count_expansion(crate::compiler::terms(&test).saturating_sub(test.arguments.len()))?;
        Ok(test)
    }
}

/// The type in which all of `operands` are compared. Where the constants among them fit the type of the one that is
/// not constant, it is that type: the answers are the same, and no column has to be converted.
pub(super) fn meeting_type(operands: &[&Typed]) -> Option<HiveType> {
    let types = operands.iter().map(|operand| &operand.value.ty);
    let general = types.clone().try_fold(HiveType::Void, |common, ty| meet(&common, ty))?;
    let Some(variable) = operands.iter().map(|operand| &operand.value).find(|value| value.as_literal().is_none())
    else {
        return Some(general);
    };
    let fits = |value: &Expr| {
        let there_and_back = |constant: &Value| {
            let there = cast_value(constant, &value.ty, &variable.ty).ok()?;
            cast_value(&there, &variable.ty, &value.ty).ok()
        };
        value.ty == variable.ty
            || value.as_literal().is_some_and(|constant| there_and_back(constant).as_ref() == Some(constant))
    };
    let is_exact = |ty: &HiveType| ty.is_integer() || ty.is_decimal();
    let narrows =
        general != variable.ty && types.clone().all(is_exact) && operands.iter().all(|operand| fits(&operand.value));
    Some(if narrows { variable.ty.clone() } else { general })
}

fn meet(left: &HiveType, right: &HiveType) -> Option<HiveType> {
    match (left, right) {
        (HiveType::Struct(left), HiveType::Struct(right)) if left.len() == right.len() => {
            let member = |(a, b): (&Field, &Field)| Some(Field::new(&a.name, meet(&a.ty, &b.ty)?));
            left.iter().zip(right).map(member).collect::<Option<_>>().map(HiveType::Struct)
        }
        _ => comparison_type(left, right),
    }
}

/// Hive reads a string constant that is compared with a column as the column's type, if it can.
/// False if the column is a number and the constant is no number at all.
fn narrow_text(column: &Expr, constant: &mut Expr) -> bool {
    let text = constant.as_literal().and_then(Value::as_text).filter(|_| constant.ty == HiveType::String);
    let Some(text) = text.filter(|_| column.as_column().is_some()) else { return true };
    let ty = &column.ty;
    let narrowed = match ty {
        _ if ty.is_integer() => {
            text.parse().ok().filter(|value| parse::integer_range(ty).contains(value)).map(Value::long)
        }
        HiveType::Float | HiveType::Double | HiveType::Char(_) => {
            cast_value(&Value::text(&*text), &HiveType::String, ty).ok().filter(|value| !value.is_null())
        }
        _ => return true,
    };
    match narrowed {
        Some(value) => *constant = Expr::literal(value, ty.clone()),
        None => return text.parse::<f64>().is_ok(),
    }
    true
}

fn category(ty: &HiveType) -> Option<&'static str> {
    match ty {
        HiveType::Array(_) => Some("list"),
        HiveType::Map(..) => Some("map"),
        HiveType::Struct(_) => Some("struct"),
        HiveType::Union(_) => Some("union"),
        _ => None,
    }
}

fn operator_name(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal | Comparison::NullSafeEqual => "EQUAL",
        Comparison::NotEqual => "NOT EQUAL",
        Comparison::Less => "LESS THAN",
        Comparison::LessOrEqual => "EQUAL OR LESS THAN",
        Comparison::Greater => "GREATER THAN",
        Comparison::GreaterOrEqual => "EQUAL OR GREATER THAN",
    }
}
