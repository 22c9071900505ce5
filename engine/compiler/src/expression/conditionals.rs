//! CASE, IF, COALESCE, NVL and NULLIF.

use skep_error::{Result, text};
use skep_parser::ast;
use skep_plan::{Expr, Op};
use skep_types::coercion::common_type;
use skep_types::{Comparison, HiveType};

use super::comparisons::meeting_type;
use super::{Binder, Typed};
use crate::compiler::{case, null};

impl Binder<'_, '_> {
    pub(super) fn case(
        &mut self,
        operand: Option<&ast::Expr>,
        branches: &[(ast::Expr, ast::Expr)],
        otherwise: Option<&ast::Expr>,
    ) -> Result<Expr> {
        let operand = operand.map(|operand| self.typed(operand)).transpose()?;
        let operand = operand.map(|operand| Typed { value: self.shared(operand.value), ..operand });
        let (mut conditions, mut results) = (Vec::new(), Vec::new());
        for (when, then) in branches {
            let when = self.typed(when)?;
            conditions.push(match &operand {
                Some(operand) => self.matches(operand, when)?,
                None if when.value.ty == HiveType::Boolean => when.value,
                None => {
                    return Err(when
                        .mismatch(format!("\"boolean\" is expected after WHEN, but \"{}\" is found", when.value.ty)));
                }
            });
            results.push(self.typed(then)?);
        }
        results.extend(self.all_typed(otherwise)?);
        let (ty, mut results) = self.unify(results, |at, expected, found| {
            let rule = match at == branches.len() {
                true => "The expression after ELSE should have the same type as those after THEN",
                false => "The expressions after THEN should have the same type",
            };
            format!("{rule}: \"{expected}\" is expected but \"{found}\" is found")
        })?;
        let otherwise = otherwise.and_then(|_| results.pop()).unwrap_or_else(|| null(&ty));
        Ok(self.compiler.fold(case(conditions.into_iter().zip(results).collect(), otherwise)))
    }

    fn matches(&mut self, operand: &Typed, when: Typed) -> Result<Expr> {
        let Some(ty) = meeting_type(&[operand, &when]) else {
            let (expected, found) = (&operand.value.ty, &when.value.ty);
            return Err(when.mismatch(format!(
                "The expressions after WHEN should have the same type with that after CASE: \"{expected}\" is expected \
                 but \"{found}\" is found"
            )));
        };
        let sides = [self.compiler.copy(&operand.value)?, when.value].map(|side| self.compiler.cast(side, &ty));
        Ok(self.compiler.test(Op::Compare(Comparison::Equal), sides.into()))
    }

    pub(super) fn if_else(&mut self, [condition, then, otherwise]: [Typed; 3]) -> Result<Expr> {
        if !matches!(condition.value.ty, HiveType::Boolean | HiveType::Void) {
            let found = &condition.value.ty;
            return Err(condition.mismatch(format!(
                "The first argument of function IF should be \"boolean\", but \"{found}\" is found"
            )));
        }
        let (ty, mut arguments) = self.unify(vec![then, otherwise], |_, first, second| {
            format!(
                "The second and the third arguments of function IF should have the same type, but they are different: \
                 \"{first}\" and \"{second}\""
            )
        })?;
        arguments.insert(0, self.compiler.cast(condition.value, &HiveType::Boolean));
        Ok(self.compiler.fold(Expr::new(Op::Case, ty, arguments)))
    }

    pub(super) fn coalesce(&mut self, name: &str, arguments: Vec<Typed>) -> Result<Expr> {
        let (ty, mut values) = self.unify(arguments, |_, expected, found| match name {
            "nvl" => format!(
                "The first and seconds arguments of function NLV should have the same type, but they are different: \
                 \"{expected}\" and \"{found}\""
            ),
            _ => format!(
                "The expressions after COALESCE should all have the same type: \"{expected}\" is expected but \"{found}\" \
                 is found"
            ),
        })?;
        Ok(match values.len() {
            0 | 1 => values.pop().unwrap_or_else(|| null(&ty)),
            _ => self.compiler.fold(Expr::new(Op::Coalesce, ty, values)),
        })
    }

    pub(super) fn null_if(&mut self, [value, other]: [Typed; 2]) -> Result<Expr> {
        let [expected, found] = [&value, &other].map(|side| group(&side.value.ty));
        if expected != found && ![expected, found].contains(&"VOID") {
            return Err(other.mismatch(format!(
                "The expressions after NULLIF should belong to the same category: \"{expected}_GROUP\" is expected but \
                 \"{found}_GROUP\" is found"
            )));
        }
        let value = Typed { value: self.shared(value.value), ..value };
        let result = self.compiler.copy(&value.value)?;
        let sides = self.comparable(Comparison::Equal, value, other)?;
        let equal = self.compiler.test(Op::Compare(Comparison::Equal), sides.into());
        Ok(self.compiler.fold(case(vec![(equal, null(&result.ty))], result)))
    }

    /// Casts alternative results to one type. `complaint` is given the position and type of one that does not fit.
    fn unify(
        &mut self,
        results: Vec<Typed>,
        complaint: impl Fn(usize, &HiveType, &HiveType) -> String,
    ) -> Result<(HiveType, Vec<Expr>)> {
        let mut ty = HiveType::Void;
        for (at, result) in results.iter().enumerate() {
            ty = common_type(&ty, &result.value.ty).ok_or_else(|| {
                let hint = text!("CAST the results to one type.", "请用 CAST 把各个结果转成同一类型。");
                result.mismatch(complaint(at, &ty, &result.value.ty)).with_hint(hint)
            })?;
        }
        let values = results.into_iter().map(|result| self.compiler.cast(result.value, &ty)).collect();
        Ok((ty, values))
    }
}

fn group(ty: &HiveType) -> &'static str {
    match ty {
        _ if ty.is_numeric() => "NUMERIC",
        _ if ty.is_text() => "STRING",
        _ if ty.is_temporal() => "DATE",
        HiveType::Void => "VOID",
        HiveType::Boolean => "BOOLEAN",
        HiveType::Binary => "BINARY",
        HiveType::IntervalDayTime | HiveType::IntervalYearMonth => "INTERVAL",
        _ => "UNKNOWN",
    }
}
