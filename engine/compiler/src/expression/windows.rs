//! Calls with OVER: their windows, frames and defaults.

use skep_error::{Error, Result, Span, text};
use skep_functions::{Averaging, Binder as Kind};
use skep_parser::ast::{self, FrameBound, FrameUnits};
use skep_plan::{ColumnId, Expr, Frame, FrameUnit, SortKey, WindowCall, WindowFunction};
use skep_types::{Direction, HiveType, Value};

use super::aggregates::average_type;
use super::calls::{callee, values};
use super::names::invalid_reference;
use super::{Binder, Clause, Surroundings, Typed, token};
use crate::compiler::null;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Window {
    pub partition_by: Vec<Expr>,
    pub order_by: Vec<SortKey>,
}

/// The calls that one sort can serve.
pub(crate) struct WindowGroup {
    pub window: Window,
    pub calls: Vec<(ColumnId, WindowCall)>,
}

impl WindowGroup {
    pub fn expressions_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        let order = self.window.order_by.iter_mut().map(|key| &mut key.expr);
        let arguments = self.calls.iter_mut().flat_map(|(_, call)| &mut call.arguments);
        self.window.partition_by.iter_mut().chain(order).chain(arguments)
    }
}

const RANKING: [&str; 6] = ["row_number", "rank", "dense_rank", "percent_rank", "cume_dist", "ntile"];

pub(super) fn needs_window(name: &str) -> bool {
    RANKING.contains(&name) || matches!(name, "lag" | "lead" | "first_value" | "last_value")
}

/// Hive wraps most complaints about a window in this one.
fn invalid(span: Span, cause: impl AsRef<str>) -> Error {
    let message = format!(
        "Failed to breakup Windowing invocations into Groups. At least 1 group must only depend on input columns. Also \
         check for circular dependencies.\nUnderlying error: {}",
        cause.as_ref()
    );
    Error::semantic(message).about(span)
}

impl Binder<'_, '_> {
    pub(super) fn window_call(&mut self, call: &ast::Call, span: Span) -> Result<Expr> {
        let name = self.compiler.env.context.callee(&call.name.name);
        let (window, written_frame) = match (&call.over, self.around.window) {
            (Some(spec), _) if !matches!(self.around.clause, Clause::Select | Clause::OrderBy) => {
                return Err(self.misplaced_window(call, spec));
            }
            (Some(spec), _) => self.window(spec)?,
            // As in `sum(x - lag(x)) OVER (..)`.
            (None, Some(enclosing)) if matches!(name, "lag" | "lead") => (enclosing.clone(), None),
            (None, _) => {
                let hint = text!(
                    "Write {name}(..) OVER (PARTITION BY .. ORDER BY ..).",
                    "请写成 {name}(..) OVER (PARTITION BY .. ORDER BY ..)。"
                );
                return Err(Error::coded(10247, format!("Missing over clause for function :  {name}"))
                    .about(span)
                    .with_hint(hint));
            }
        };
        let frame = frame(written_frame.as_ref(), &window)?;
        let takes_frame = !RANKING.contains(&name) && !matches!(name, "lag" | "lead");
        if let Some(written) = written_frame.filter(|_| !takes_frame && (frame.start, frame.end) != (None, None)) {
            let hint = text!("{name} takes no ROWS or RANGE.", "{name} 不能带 ROWS 或 RANGE。");
            return Err(invalid(written.span, "Expecting left window frame boundary to be unbounded.").with_hint(hint));
        }
        let inside = Surroundings { window: Some(&window), aliases: None, ..self.around };
        let (function, arguments, ty) = self.within(inside).window_function(call, span)?;
        let declared = average_type(name, &arguments, Averaging::Declared).unwrap_or_else(|| ty.clone());
        Ok(self.register(window, WindowCall { function, arguments, frame }, name, ty)?.cast(&declared))
    }

    fn window_function(&mut self, call: &ast::Call, span: Span) -> Result<(WindowFunction, Vec<Expr>, HiveType)> {
        let (name, kind) = callee(call, self.compiler.env.context);
        if matches!(kind, Some(Kind::Aggregate(_))) {
            let (aggregate, ty) = self.aggregate_call(call, span)?;
            return Ok((
                WindowFunction::Aggregate { name: aggregate.name, distinct: aggregate.distinct },
                aggregate.arguments,
                ty,
            ));
        }
        if !needs_window(name) {
            return Err(invalid(span, format!("Invalid function {name}")));
        }
        let arguments = self.arguments(call)?;
        let count = |argument: &Typed, least: i64| {
            let value = argument.value.as_literal().and_then(Value::as_long).filter(|_| argument.value.ty.is_integer());
            value
                .filter(|&value| (least..=i32::MAX.into()).contains(&value))
                .ok_or_else(|| invalid(argument.span, format!("{name} needs a constant int of {least} or more")))
        };
        let ranking = |function, ty| Ok((function, Vec::new(), ty));
        match (name, &arguments[..]) {
            ("row_number", []) => ranking(WindowFunction::RowNumber, HiveType::Int),
            ("rank", []) => ranking(WindowFunction::Rank, HiveType::Int),
            ("dense_rank", []) => ranking(WindowFunction::DenseRank, HiveType::Int),
            ("percent_rank", []) => ranking(WindowFunction::PercentRank, HiveType::Double),
            ("cume_dist", []) => ranking(WindowFunction::CumeDist, HiveType::Double),
            ("ntile", [tiles]) => ranking(WindowFunction::Ntile(count(tiles, 1)? as u32), HiveType::Int),
            ("lag" | "lead", [value, rest @ ..]) if rest.len() <= 2 => {
                let rows = rest.first().map_or(Ok(1), |rows| count(rows, 0))?;
                let ty = value.value.ty.clone();
                let default = match rest.get(1) {
                    Some(default) if !skep_types::cast::can_cast(&default.value.ty, &ty) => {
                        return Err(invalid(
                            default.span,
                            format!("The default of {name} cannot be converted to {ty}"),
                        ));
                    }
                    Some(default) => self.compiler.cast(default.value.clone(), &ty),
                    None => null(&ty),
                };
                Ok((
                    WindowFunction::Shift(if name == "lag" { -rows } else { rows }),
                    vec![value.value.clone(), default],
                    ty,
                ))
            }
            ("first_value" | "last_value", [value, rest @ ..]) if rest.len() <= 1 => {
                let flag = rest.first().map_or(Some(false), |flag| flag.value.as_literal()?.as_boolean());
                let skip_nulls = flag.ok_or_else(|| invalid(span, "second argument must be a boolean constant"))?;
                let function = match name {
                    "first_value" => WindowFunction::FirstValue { skip_nulls },
                    _ => WindowFunction::LastValue { skip_nulls },
                };
                let ty = value.value.ty.clone();
                Ok((function, values(arguments).into_iter().take(1).collect(), ty))
            }
            _ => Err(invalid(span, format!("{name} cannot take {} argument(s)", arguments.len()))),
        }
    }

    /// Binds a window, filling in what it leaves out from the named windows that it is based on.
    fn window(&mut self, spec: &ast::WindowSpec) -> Result<(Window, Option<ast::Frame>)> {
        let named = self.around.select.map_or(&[][..], |select| &select.windows);
        let mut chain = vec![spec];
        while let Some(base) = &chain[chain.len() - 1].base {
            let Some(definition) = named.iter().find(|window| window.name.name == base.name) else {
                return Err(Error::semantic(format!("Window Spec=[Name='{}'] refers to an unknown source", base.name))
                    .about(base.span));
            };
            if chain.len() > named.len() {
                return Err(
                    Error::semantic(format!("Cycle in Window references [{0}, {0}]", base.name)).about(base.span)
                );
            }
            chain.push(&definition.spec);
        }
        let partition_by =
            chain.iter().map(|spec| &spec.partition_by[..]).find(|keys| !keys.is_empty()).unwrap_or_default();
        let order_by = chain.iter().map(|spec| &spec.order_by[..]).find(|keys| !keys.is_empty()).unwrap_or_default();
        let unbound = Window { partition_by: Vec::new(), order_by: Vec::new() };
        let mut inside = self.within(Surroundings { aliases: None, window: Some(&unbound), ..self.around });
        let mut key = |expr: &ast::Expr| match inside.bind(expr)? {
            key if is_comparable(&key.ty) => Ok(key),
            key => Err(invalid(expr.span, format!("A window cannot be partitioned or ordered by {}", key.ty))),
        };
        let partition_by = partition_by.iter().map(&mut key).collect::<Result<_>>()?;
        let sort_key = |ast::SortKey { expr, descending, nulls_first }: &ast::SortKey| {
            Ok(SortKey {
                expr: key(expr)?,
                direction: Direction { descending: *descending, nulls_first: *nulls_first },
            })
        };
        let order_by = order_by.iter().map(sort_key).collect::<Result<_>>()?;
        Ok((Window { partition_by, order_by }, chain.iter().find_map(|spec| spec.frame.clone())))
    }

    /// Adds the call to a group with its window that comes after all the calls that it reads.
    fn register(&mut self, window: Window, call: WindowCall, name: &str, ty: HiveType) -> Result<Expr> {
        let groups = &mut self.needs.windows;
        let reads = |(id, _): &(ColumnId, WindowCall)| {
            call.arguments.iter().any(|argument| argument.contains(&|expr| expr.as_column() == Some(*id)))
        };
        let first_allowed = groups.iter().rposition(|group| group.calls.iter().any(reads)).map_or(0, |at| at + 1);
        let at = (first_allowed..groups.len()).find(|&at| groups[at].window == window).unwrap_or(groups.len());
        if at == groups.len() {
            self.compiler.count_join()?;
            groups.push(WindowGroup { window, calls: Vec::new() });
        }
        if let Some((id, _)) = groups[at].calls.iter().find(|(_, known)| *known == call) {
            return Ok(self.compiler.columns.read(*id));
        }
        let number: usize = groups.iter().map(|group| group.calls.len()).sum();
        let (id, read) = self.compiler.new_column(&format!("{name}_window_{number}"), ty);
        groups[at].calls.push((id, call));
        Ok(read)
    }

    fn misplaced_window(&self, call: &ast::Call, spec: &ast::WindowSpec) -> Error {
        let last_key = spec.order_by.last().map(|key| &key.expr).or(spec.partition_by.last());
        let (near, span) = last_key.map_or((call.name.written.clone(), spec.span), |key| (token(key), key.span));
        invalid_reference(&near, span, self.around.scope).with_hint(text!(
            "A window function is computed after WHERE, GROUP BY and HAVING. Give it an alias in a subquery, and use that outside.",
            "窗口函数在 WHERE、GROUP BY 和 HAVING 之后才计算。请在子查询中给它起别名，再在外层使用。"
        ))
    }
}

fn is_comparable(ty: &HiveType) -> bool {
    !matches!(ty, HiveType::Map(..) | HiveType::Union(_)) && ty.child_types().iter().all(is_comparable)
}

fn frame(written: Option<&ast::Frame>, window: &Window) -> Result<Frame> {
    let Some(written) = written else {
        return Ok(match window.order_by.is_empty() {
            true => Frame { unit: FrameUnit::Rows, start: None, end: None },
            false => Frame { unit: FrameUnit::Range, start: None, end: Some(0) },
        });
    };
    let refuse = |message: &str| Err(Error::semantic(message).about(written.span));
    let offset = |bound| match bound {
        FrameBound::Preceding(amount) => amount.map(|amount| -i64::from(amount)),
        FrameBound::CurrentRow => Some(0),
        FrameBound::Following(amount) => amount.map(i64::from),
    };
    let (start, end) = match (written.start, written.end.unwrap_or(FrameBound::CurrentRow)) {
        (FrameBound::Preceding(Some(0)) | FrameBound::Following(Some(0)), _)
        | (_, FrameBound::Preceding(Some(0)) | FrameBound::Following(Some(0))) => {
            return refuse("Window Frame Boundary Amount must be a positive integer, provided amount is: 0");
        }
        (FrameBound::Following(None), _) => return refuse("Start of a WindowFrame cannot be UNBOUNDED FOLLOWING"),
        (_, FrameBound::Preceding(None)) => return refuse("End of a WindowFrame cannot be UNBOUNDED PRECEDING"),
        (start, end) => (offset(start), offset(end)),
    };
    if start.zip(end).is_some_and(|(start, end)| start > end) {
        return Err(invalid(written.span, "Window range invalid, start boundary is greater than end boundary"));
    }
    if written.units == FrameUnits::Rows {
        return Ok(Frame { unit: FrameUnit::Rows, start, end });
    }
    let has_amount = [start, end].iter().any(|bound| bound.is_some_and(|amount| amount != 0));
    match &window.order_by[..] {
        [] => Ok(Frame { unit: FrameUnit::Rows, start: None, end: None }),
        [_, _, ..] if has_amount => refuse("Range value based Window Frame can have only 1 Sort Key"),
        // Text has no distances, so Hive takes any amount to mean the equal rows.
        [key] if !key.expr.ty.is_numeric() && !key.expr.ty.is_temporal() => {
            Ok(Frame { unit: FrameUnit::Range, start: start.map(|_| 0), end: end.map(|_| 0) })
        }
        _ => Ok(Frame { unit: FrameUnit::Range, start, end }),
    }
}
