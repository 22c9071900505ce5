//! Calls of scalar functions, table functions and macros.

use skep_error::{Class, Error, Result, Span, Text, did_you_mean, text};
use skep_functions::{Binder as Kind, Call, Context};
use skep_parser::ast::{self, ExprKind, IsTest};
use skep_plan::{Expr, Op, TableCall};
use skep_types::{Field, HiveType};

use super::comparisons::comparison;
use super::{Binder, Clause, Needs, Surroundings, Typed, token, windows};
use crate::scope::{Named, Scope};

/// The name that the plan calls the function by, and its kind if there is such a function.
pub(super) fn callee<'a>(call: &'a ast::Call, context: &'a Context) -> (&'a str, Option<Kind>) {
    let name = context.callee(&call.name.name);
    (name, context.binder(name))
}

pub(super) fn is_aggregate(call: &ast::Call, context: &Context) -> bool {
    call.over.is_none() && matches!(callee(call, context).1, Some(Kind::Aggregate(_)))
}

pub(crate) fn is_table_function(call: &ast::Call, context: &Context) -> bool {
    call.over.is_none() && matches!(callee(call, context).1, Some(Kind::Table(_)))
}

pub(crate) fn misplaced_table_function(span: Span) -> Error {
    let message = "UDTF's are not supported outside the SELECT clause, nor nested in expressions";
    Error::coded(10081, message).about(span).with_hint(lateral_view_hint())
}

fn lateral_view_hint() -> Text {
    text!(
        "To use it beside other columns, write FROM t LATERAL VIEW explode(..) v AS item.",
        "要和其他列一起使用，请写成 FROM t LATERAL VIEW explode(..) v AS item。"
    )
}

impl Binder<'_, '_> {
    pub(super) fn call(&mut self, call: &ast::Call, span: Span) -> Result<Expr> {
        let (name, kind) = callee(call, self.compiler.env.context);
        if call.over.is_some() || windows::needs_window(name) {
            return self.window_call(call, span);
        }
        match kind {
            Some(Kind::Aggregate(_)) => return self.aggregate(call, span),
            Some(Kind::Table(_)) => return Err(misplaced_table_function(span)),
            _ if call.distinct => {
                return Err(Error::semantic("Distinct keyword is not support in current context").near(span));
            }
            _ => {}
        }
        if let Some(definition) = self.compiler.env.macros.get(name) {
            return self.expand_macro(definition, call, span);
        }
        if let Some(expr) = self.syntax_call(name, call, span)? {
            return Ok(expr);
        }
        let arguments = self.arguments(call)?;
        if kind.is_none() {
            return Err(unknown_function(&call.name, self.compiler.env.context));
        }
        self.function(name, arguments, span)
    }

    /// A call's arguments, with `*` spelled out.
    pub(super) fn arguments(&mut self, call: &ast::Call) -> Result<Vec<Typed>> {
        let mut arguments = Vec::new();
        for argument in &call.arguments {
            match &argument.kind {
                ExprKind::Star(table) => {
                    let typed = |column: Named| Typed {
                        value: column.value,
                        token: call.name.written.clone(),
                        span: argument.span,
                    };
                    arguments.extend(self.star(table.as_deref(), argument.span)?.into_iter().map(typed));
                }
                _ => arguments.push(self.typed(argument)?),
            }
        }
        Ok(arguments)
    }

    /// Gives the arguments to one of the functions' binders.
    pub(super) fn bound<T>(
        &self,
        bind: fn(&Call) -> Result<T>,
        name: &str,
        arguments: &[Typed],
        span: Span,
    ) -> Result<T> {
        let arguments: Vec<_> = arguments.iter().map(Typed::describe).collect();
        bind(&Call { name, arguments: &arguments, span, context: self.compiler.env.context })
            .map_err(|error| error.about(span))
    }

    /// Calls a scalar function.
    pub fn function(&mut self, name: &str, arguments: Vec<Typed>, span: Span) -> Result<Expr> {
        let Some(Kind::Scalar(bind)) = self.compiler.env.context.binder(name) else {
            return Err(Error::unsupported(format!("calling {name} as a function")).about(span));
        };
        let scalar = self.bound(bind, name, &arguments, span)?;
        scalar.returns.check_size().map_err(|error| error.about(span))?;
        let op = Op::Call { name: name.to_owned(), volatile: scalar.volatile };
        let token = arguments.last().map_or(name, |last| &last.token).to_owned();
        let call = Expr::new(op, scalar.returns, values(arguments));
        // Even a catastrophic regular expression is quick on so little text.
        let is_long =
            |argument: &Expr| argument.as_literal().and_then(|it| it.as_bytes()).is_some_and(|it| it.len() > 16);
        if self.compiler.env.is_draft && call.arguments.iter().any(is_long) {
            return Ok(call);
        }
        skep_evaluator::fold(call, self.compiler.env.context).map_err(|error| {
            if !matches!(error.class(), Class::Execution { .. }) {
                return error.about(span);
            }
            const HIVE_EXCEPTION: &str = "org.apache.hadoop.hive.ql.metadata.HiveException";
            Error::coded(10014, format!("Wrong arguments '{token}': {HIVE_EXCEPTION}: {error}"))
                .at(span)
                .with_hint(error.hint().cloned())
        })
    }

    /// The call, whose columns are named by `aliases` or else by the function.
    pub fn table_call(&mut self, call: &ast::Call, aliases: &[ast::Ident], span: Span) -> Result<TableCall> {
        let (name, kind) = callee(call, self.compiler.env.context);
        let bind = match kind {
            Some(Kind::Table(bind)) => bind,
            Some(_) => return Err(Error::semantic(format!("{name} is not a table function")).about(call.name.span)),
            None => return Err(unknown_function(&call.name, self.compiler.env.context)),
        };
        let arguments = self.arguments(call)?;
        let fields = self.bound(bind, name, &arguments, span)?.returns;
        if !aliases.is_empty() && aliases.len() != fields.len() {
            let message = format!(
                "The number of aliases supplied in the AS clause does not match the number of columns output by the UDTF \
                 expected {} aliases but got {}",
                fields.len(),
                aliases.len()
            );
            return Err(Error::coded(10083, message).about(span));
        }
        aliases.iter().for_each(|alias| self.compiler.rewrite_name(alias));
        let column = |(at, field): (usize, Field)| {
            self.compiler
                .columns
                .add(aliases.get(at).map_or(field.name.to_lowercase(), |alias| alias.name.clone()), field.ty)
        };
        let columns = fields.into_iter().enumerate().map(column).collect();
        Ok(TableCall { name: name.into(), arguments: values(arguments), columns, outer: false })
    }

    /// The functions that have their own node in the plan, called by name.
    fn syntax_call(&mut self, name: &str, call: &ast::Call, span: Span) -> Result<Option<Expr>> {
        let wrong_count = |rule: String| {
            let token = call.arguments.last().map_or_else(|| call.name.written.clone(), token);
            Error::coded(10015, format!("Arguments length mismatch '{token}': {rule}")).at(span)
        };
        let requires =
            |count: usize| wrong_count(format!("{name} requires {count} argument(s), got {}", call.arguments.len()));
        let single = || if let [argument] = &call.arguments[..] { Ok(argument) } else { Err(requires(1)) };
        let expr = match (name, &call.arguments[..]) {
            ("if", _) => {
                let rule = || wrong_count("The function IF(expr1,expr2,expr3) accepts exactly 3 arguments.".into());
                let arguments = self.arguments(call)?.try_into().map_err(|_| rule())?;
                self.if_else(arguments)
            }
            ("coalesce", _) | ("nvl", [_, _]) => {
                self.arguments(call).and_then(|arguments| self.coalesce(name, arguments))
            }
            ("nvl", _) => Err(wrong_count("The operator 'NVL'  accepts 2 arguments.".into())),
            ("nullif", _) => {
                let arguments = self.arguments(call)?.try_into().map_err(|_| requires(2))?;
                self.null_if(arguments)
            }
            ("grouping", keys) => self.grouping_bits(keys, span),
            ("and", [_, _, ..]) => self.connective(Op::And, &call.arguments),
            ("or", [_, _, ..]) => self.connective(Op::Or, &call.arguments),
            ("not" | "!", _) => self.unary(ast::UnaryOp::Not, single()?, span),
            ("in", [operand, list @ ..]) if !list.is_empty() => self.in_list(operand, list),
            ("index", [base, index]) => self.index(base, index),
            (_, [left, right]) if let Some(comparison) = comparison(name) => {
                let (left, right) = (self.typed(left)?, self.typed(right)?);
                self.comparison(comparison, left, right)
            }
            _ if let Some((negated, test)) = is_test(name) => self.negating(negated, |this| this.is(single()?, test)),
            _ if self.compiler.env.context.scripts.get(name).is_some() => return Ok(None),
            _ if let Some(ty) = cast_target(name) => self.explicit_cast(single()?, &ty),
            _ => return Ok(None),
        };
        expr.map(Some)
    }

    fn expand_macro(&mut self, definition: &ast::CreateMacro, call: &ast::Call, span: Span) -> Result<Expr> {
        let (name, parameters) = (&definition.name.name, &definition.parameters);
        let arguments = self.arguments(call)?;
        if arguments.len() != parameters.len() {
            let token = arguments.last().map_or(name, |argument| &argument.token);
            let rule = format!("The macro {name} accepts exactly {} arguments.", parameters.len());
            return Err(Error::coded(10015, format!("Arguments length mismatch '{token}': {rule}")).at(span));
        }
        let mut scope = Scope::default();
        for (parameter, argument) in parameters.iter().zip(arguments) {
            let (from, to) = (&argument.value.ty, &parameter.ty);
            if !crate::insert::is_assignable(from, to) && *from != HiveType::Void {
                return Err(argument.mismatch(format!("The macro {name} takes {to}, but {from} is found")));
            }
            let value = self.shared(argument.value);
            scope.0.push(Named::new(None, &parameter.name.name, self.compiler.cast(value, to)));
        }
        // The body's spans are in the statement that created the macro.
        let rewrites = self.compiler.rewrites.take();
        let body = self.compiler.nested(|compiler| {
            compiler.binder(Surroundings::new(Clause::Plain, &scope), &mut Needs::default()).bind(&definition.body)
        });
        self.compiler.rewrites = rewrites;
        body.map_err(|error| error.at(span))
    }
}

pub(super) fn values(arguments: Vec<Typed>) -> Vec<Expr> {
    arguments.into_iter().map(|argument| argument.value).collect()
}

/// `isnull`, `isnottrue` and their like: whether the test is negated, and the test.
fn is_test(name: &str) -> Option<(bool, IsTest)> {
    let rest = name.strip_prefix("is")?;
    let test = match rest.strip_prefix("not").unwrap_or(rest) {
        "null" => IsTest::Null,
        "true" => IsTest::True,
        "false" => IsTest::False,
        _ => return None,
    };
    Some((rest.starts_with("not"), test))
}

/// `int(x)` is `CAST(x AS int)`.
fn cast_target(name: &str) -> Option<HiveType> {
    use HiveType::*;
    let decimal = HiveType::decimal(10, 0);
    let types = [Boolean, TinyInt, SmallInt, Int, BigInt, Float, Double, String, Binary, Date, Timestamp];
    let mut types = types.into_iter().chain([IntervalYearMonth, IntervalDayTime]);
    if name == "decimal" { Some(decimal) } else { types.find(|ty| ty.to_string() == name) }
}

pub(super) fn unknown_function(name: &ast::Ident, context: &Context) -> Error {
    let instead = match name.name.as_str() {
        "group_concat" | "string_agg" | "listagg" | "wm_concat" => Some("concat_ws(',', collect_list(x))"),
        "ifnull" => Some("nvl(x, y)"),
        "to_char" => Some("date_format(d, 'yyyy-MM-dd')"),
        "now" | "getdate" | "sysdate" => Some("current_timestamp"),
        "curdate" => Some("current_date"),
        "len" => Some("length(text)"),
        "dateadd" => Some("date_add(d, days)"),
        "str_to_date" => Some("to_date(from_unixtime(unix_timestamp(text, pattern)))"),
        "array_agg" => Some("collect_list(x)"),
        "median" => Some("percentile(x, 0.5)"),
        _ => None,
    };
    let hint = instead.map(|instead| text!("In Hive, write {instead}.", "在 Hive 中请写 {instead}。")).or_else(|| {
        let built_in = skep_functions::all().flat_map(|function| function.names.iter().copied());
        did_you_mean(&name.name, built_in.chain(context.scripts.names()))
    });
    Error::coded(10011, format!("Invalid function {}", name.written)).about(name.span).with_hint(hint)
}
