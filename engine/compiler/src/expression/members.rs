//! Reaching into structs, arrays and maps, and explicit casts.

use skep_error::{Error, Result, Span, did_you_mean, text};
use skep_parser::ast::{self, Ident};
use skep_plan::{Expr, Op};
use skep_types::HiveType;
use skep_types::cast;
use skep_types::coercion::converts_implicitly;

use super::{Binder, Typed};

impl Binder<'_, '_> {
    pub(super) fn member(&mut self, base: Expr, field: &Ident, span: Span) -> Result<Expr> {
        let (element, in_array) = match &base.ty {
            HiveType::Array(element) => (&**element, true),
            other => (other, false),
        };
        let HiveType::Struct(fields) = element else {
            let name = &field.written;
            let message = format!(". Operator is only supported on struct or list of struct types '{name}'");
            let hint = matches!(element, HiveType::Map(..))
                .then(|| text!("For a map, write ['{name}'].", "map 请写成 ['{name}']。"));
            return Err(Error::coded(10042, message).at(span).with_hint(hint));
        };
        let Some(at) = fields.iter().position(|member| member.name.eq_ignore_ascii_case(&field.name)) else {
            let names: Vec<_> = fields.iter().map(|member| member.name.as_str()).collect();
            let message = format!(
                "cannot find field {}(lowercase form: {}) in [{}]",
                field.written,
                field.name,
                names.join(", ")
            );
            return Err(Error::exception("RuntimeException", message)
                .about(field.span)
                .with_hint(did_you_mean(&field.name, names)));
        };
        let ty = if in_array { HiveType::array(fields[at].ty.clone()) } else { fields[at].ty.clone() };
        Ok(self.compiler.fold(Expr::new(Op::Member(at), ty, vec![base])))
    }

    pub(super) fn index(&mut self, base: &ast::Expr, index: &ast::Expr) -> Result<Expr> {
        let (base, mut index) = (self.typed(base)?, self.typed(index)?);
        let (span, token) = (base.span, &index.token);
        let key = match &base.value.ty {
            HiveType::Array(_) if converts_implicitly(&index.value.ty, &HiveType::Int) => &HiveType::Int,
            HiveType::Array(_) => {
                let message = "Not proper type for index of ARRAY. Currently, only integer type is supported";
                return Err(Error::semantic(message).near(index.span));
            }
            HiveType::Map(key, _) if converts_implicitly(&index.value.ty, key) => key,
            HiveType::Map(key, _) => {
                let error = Error::coded(10032, format!("MAP key type does not match index expression type '{token}'"));
                return Err(error
                    .at(span)
                    .with_hint(text!("This map's keys are {key}.", "这个 map 的键是 {key} 类型。")));
            }
            other => {
                let hint = matches!(other, HiveType::Struct(_)).then(|| {
                    text!("A struct's member is written with a dot: s.name", "struct 的成员用点号访问：s.name")
                });
                let message = format!("[] not valid on non-collection types '{token}': {other}");
                return Err(Error::coded(10033, message).at(span).with_hint(hint));
            }
        };
        index.value = self.compiler.cast(index.value, key);
        self.function("index", vec![base, index], span)
    }

    pub(super) fn explicit_cast(&mut self, operand: &ast::Expr, ty: &HiveType) -> Result<Expr> {
        let (Typed { value, token, .. }, to) = (self.typed(operand)?, self.compiler.zoned(ty));
        cast::check(&value.ty, &to, &token).map_err(|error| error.about(operand.span))?;
        let is_count = (value.ty.is_integer() || value.ty == HiveType::Boolean) && to == HiveType::Timestamp;
        // An integer counts milliseconds, and a decimal seconds.
        let in_seconds = is_count && self.compiler.enabled(skep_settings::keys::INTEGER_TIMESTAMP_IN_SECONDS);
        let value = if in_seconds { self.compiler.cast(value, &HiveType::decimal(19, 0)) } else { value };
        Ok(self.compiler.cast(value, &to))
    }
}
