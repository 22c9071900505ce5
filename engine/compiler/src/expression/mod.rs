//! From an expression's syntax to a typed [`Expr`].

mod aggregates;
mod calls;
mod comparisons;
mod conditionals;
mod literals;
mod members;
mod names;
mod token;
mod windows;

use skep_error::{Class, Error, Result, Span, text};
use skep_parser::ast::{self, BinaryOp, ExprKind, IsTest, UnaryOp};
use skep_plan::{AggregateCall, ColumnId, Expr, Op};
use skep_settings::keys;
use skep_types::coercion::decimal_shape;
use skep_types::{Comparison, HiveType};

pub(crate) use calls::{is_table_function, misplaced_table_function};
pub(crate) use names::{not_a_key, unknown_column};
use token::Typed;
pub(crate) use token::token;
use windows::WindowGroup;

use crate::compiler::Compiler;
use crate::query::{Grouping, Nesting};
use crate::scope::Scope;
use crate::subquery::{Attachment, Test};

/// Where an expression stands, which decides what it may contain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clause {
    Select,
    Where,
    On,
    Having,
    OrderBy,
    /// Inside an aggregate's parentheses.
    Aggregate,
    /// One that holds nothing but scalar expressions, such as GROUP BY or VALUES.
    Plain,
}

/// What expressions need computed below them. In the expression, each is just a column.
#[derive(Default)]
pub(crate) struct Needs {
    pub aggregates: Vec<(ColumnId, AggregateCall)>,
    pub windows: Vec<WindowGroup>,
    pub attachments: Vec<Attachment>,
    /// Where input columns were named outside any aggregate.
    pub mentions: Vec<Mention>,
}

pub(crate) struct Mention {
    pub column: ColumnId,
    pub name: ast::Ident,
    pub table: Option<ast::Ident>,
    pub clause: Clause,
    /// The place and the last word of the whole select item or condition.
    pub root: (Span, String),
}

/// What a subquery can see of the query that it is in.
#[derive(Clone, Copy)]
pub(crate) struct Outer<'a> {
    pub scope: &'a Scope,
    pub aggregates: &'a [(ColumnId, AggregateCall)],
}

/// All that an expression can see.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub clause: Clause,
    pub scope: &'a Scope,
    pub outer: Option<Outer<'a>>,
    /// The select list, for HAVING and ORDER BY.
    pub aliases: Option<&'a Scope>,
    pub grouping: Option<&'a Grouping>,
    pub select: Option<&'a ast::Select>,
    /// The window whose function's arguments these are.
    pub window: Option<&'a windows::Window>,
    /// The whole select item or HAVING condition, at which Hive reports a column that is not grouped.
    pub root: Option<&'a ast::Expr>,
}

impl<'a> Surroundings<'a> {
    pub fn new(clause: Clause, scope: &'a Scope) -> Self {
        Self { clause, scope, outer: None, aliases: None, grouping: None, select: None, window: None, root: None }
    }
}

pub(crate) struct Binder<'a, 'e> {
    compiler: &'a mut Compiler<'e>,
    around: Surroundings<'a>,
    needs: &'a mut Needs,
}

impl<'e> Compiler<'e> {
    pub fn binder<'a>(&'a mut self, around: Surroundings<'a>, needs: &'a mut Needs) -> Binder<'a, 'e> {
        Binder { compiler: self, around, needs }
    }

    /// Binds an expression that can need nothing computed below it.
    pub fn scalar(&mut self, expr: &ast::Expr, scope: &Scope) -> Result<Expr> {
        self.binder(Surroundings::new(Clause::Plain, scope), &mut Needs::default()).bind(expr)
    }

    /// A call that the text at `span` implies.
    pub fn call(&mut self, name: &str, arguments: Vec<Expr>, span: Span) -> Result<Expr> {
        let arguments = arguments.into_iter().map(|value| Typed::implied(value, span)).collect();
        self.binder(Surroundings::new(Clause::Plain, &Scope::default()), &mut Needs::default())
            .function(name, arguments, span)
    }
}

impl<'e> Binder<'_, 'e> {
    pub fn bind(&mut self, expr: &ast::Expr) -> Result<Expr> {
        self.compiler.count_expansion(1)?;
        self.compiler.descend(1)?;
        let bound = self.bind_kind(expr);
        self.compiler.ascend(1);
        bound
    }

    fn bind_kind(&mut self, expr: &ast::Expr) -> Result<Expr> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Literal(literal) => self.literal(literal, span),
            ExprKind::Name(name) => self.name(name),
            ExprKind::Field { base, field } => self.field(base, field),
            ExprKind::Index { base, index } => self.index(base, index),
            ExprKind::Star(_) => Err(Error::semantic("TOK_ALLCOLREF is not supported in current context").about(span)),
            ExprKind::Unary { op, operand } => self.unary(*op, operand, span),
            ExprKind::Binary { op, left, right, .. } => self.binary(*op, left, right, span),
            ExprKind::And(operands) => self.connective(Op::And, operands),
            ExprKind::Or(operands) => self.connective(Op::Or, operands),
            ExprKind::Is { operand, negated, test } => self.negating(*negated, |this| this.is(operand, *test)),
            ExprKind::Between { operand, negated, low, high } => {
                self.negating(*negated, |this| this.between(operand, low, high, *negated))
            }
            ExprKind::InList { operand, negated, list } => self.negating(*negated, |this| this.in_list(operand, list)),
            ExprKind::InSubquery { operand, negated, query } => {
                self.negating(*negated, |this| this.in_subquery(operand, query))
            }
            ExprKind::LikeMany { operand, negated, all, patterns } => self.negating(*negated, |this| {
                let arguments = this.all_typed(std::iter::once(&**operand).chain(patterns))?;
                this.function(if *all { "likeall" } else { "likeany" }, arguments, span)
            }),
            ExprKind::Exists(query) => self.subquery(query, |_, _| Ok(Test::Exists)),
            ExprKind::Subquery(query) => self.subquery(query, |_, values| Ok(Test::Scalar(only(values, query)?))),
            ExprKind::Case { operand, branches, otherwise } => {
                self.case(operand.as_deref(), branches, otherwise.as_deref())
            }
            ExprKind::Cast { operand, ty } => self.explicit_cast(operand, ty),
            ExprKind::Interval { value, unit } => self.interval(value, *unit),
            ExprKind::Call(call) => self.call(call, span),
        }
    }

    /// Binds the condition of WHERE, ON or HAVING.
    pub fn condition(&mut self, expr: &ast::Expr) -> Result<Vec<Expr>> {
        let condition = self.bind(expr)?;
        if !matches!(condition.ty, HiveType::Boolean | HiveType::Void) {
            let error = not_boolean(&condition.ty, expr.span);
            if !skep_types::cast::can_cast(&condition.ty, &HiveType::Boolean) {
                return Err(error);
            }
            self.compiler.fails_in_fetch = Some(error);
        }
        Ok(self.compiler.cast(condition, &HiveType::Boolean).into_conjuncts())
    }

    /// The same binder in other surroundings.
    fn within<'b>(&'b mut self, around: Surroundings<'b>) -> Binder<'b, 'e> {
        Binder { compiler: self.compiler, around, needs: self.needs }
    }

    fn negating(&mut self, negated: bool, bind: impl FnOnce(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let test = bind(self)?;
        Ok(if negated { self.compiler.test(Op::Not, vec![test]) } else { test })
    }

    fn boolean(&mut self, expr: &ast::Expr) -> Result<Expr> {
        let operand = self.bind(expr)?;
        match operand.ty {
            HiveType::Boolean | HiveType::Void => Ok(self.compiler.cast(operand, &HiveType::Boolean)),
            _ => Err(not_boolean(&operand.ty, expr.span)),
        }
    }

    fn connective(&mut self, op: Op, operands: &[ast::Expr]) -> Result<Expr> {
        let operands = operands.iter().map(|operand| self.boolean(operand)).collect::<Result<_>>()?;
        Ok(self.compiler.test(op, operands))
    }

    fn unary(&mut self, op: UnaryOp, operand: &ast::Expr, span: Span) -> Result<Expr> {
        let name = match op {
            UnaryOp::Not => return self.negating(true, |this| this.boolean(operand)),
            UnaryOp::Plus => "positive",
            UnaryOp::Minus => "negative",
            UnaryOp::BitNot => "~",
        };
        let operand = self.typed(operand)?;
        self.function(name, vec![operand], span)
    }

    fn binary(&mut self, op: BinaryOp, left: &ast::Expr, right: &ast::Expr, span: Span) -> Result<Expr> {
        let (mut left, right) = (self.typed(left)?, self.typed(right)?);
        let is_ansi =
            || ["latest", "0.13"].iter().any(|level| self.compiler.env.settings.is(keys::COMPATIBILITY, level));
        if op == BinaryOp::Divide && left.value.ty.is_integer() && right.value.ty.is_integer() && is_ansi() {
            let (precision, scale) = decimal_shape(&left.value.ty);
            left.value = self.compiler.cast(left.value, &HiveType::decimal(precision, scale));
        }
        match comparisons::comparison(op.symbol()) {
            Some(comparison) => self.comparison(comparison, left, right),
            None => self.function(op.symbol(), vec![left, right], span),
        }
    }

    fn is(&mut self, operand: &ast::Expr, test: IsTest) -> Result<Expr> {
        if test == IsTest::Null {
            let operand = self.bind(operand)?;
            return Ok(self.compiler.test(Op::IsNull, vec![operand]));
        }
        let arguments = vec![self.explicit_cast(operand, &HiveType::Boolean)?, Expr::boolean(test == IsTest::True)];
        Ok(self.compiler.test(Op::Compare(Comparison::NullSafeEqual), arguments))
    }

    fn in_subquery(&mut self, operand: &ast::Expr, query: &ast::Query) -> Result<Expr> {
        if matches!(operand.kind, ExprKind::Subquery(_) | ExprKind::InSubquery { .. }) {
            return Err(Error::semantic(
                "Unsupported SubQuery Expression: IN/NOT IN subqueries are not allowed in LHS",
            )
            .at(operand.span));
        }
        let operand = self.typed(operand)?;
        self.subquery(query, |this, values| {
            let candidate = Typed { value: only(values, query)?, token: operand.token.clone(), span: query.span };
            let [value, candidate] = this.join_keys(operand, candidate)?;
            Ok(Test::In { value, candidate })
        })
    }

    /// `test` is given the subquery's columns.
    fn subquery(
        &mut self,
        query: &ast::Query,
        test: impl FnOnce(&mut Self, Vec<Expr>) -> Result<Test>,
    ) -> Result<Expr> {
        let refusal = match self.around.clause {
            Clause::Select if self.around.select.is_some_and(|select| select.distinct) => {
                Some("Invalid subquery. Subquery with DISTINCT clause is not supported!")
            }
            Clause::Select if self.around.window.is_some() => {
                Some("Invalid subquery. Subquery in UDAF is not allowed.")
            }
            Clause::Select if self.compiler.planner.is_cost_based() => None,
            Clause::Where | Clause::Having => None,
            Clause::Aggregate => Some("Invalid subquery. Subquery in UDAF is not allowed."),
            _ => Some("Currently SubQuery expressions are only allowed as Where and Having Clause predicates"),
        };
        if let Some(refusal) = refusal {
            return Err(Error::coded(10249, format!("Unsupported SubQuery Expression {refusal}")).about(query.span));
        }
        let outer = Outer { scope: self.around.scope, aggregates: &self.needs.aggregates };
        let relation = self.compiler.query(query, Nesting::Expression(outer))?;
        let test = test(self, relation.values())?;
        if matches!(test, Test::Scalar(_)) && !self.compiler.planner.is_cost_based() {
            let message =
                "Unsupported SubQuery Expression: Only SubQuery expressions that are top level conjuncts are allowed";
            return Err(Error::semantic(message).about(query.span).with_hint(text!(
"Hive allows only IN and EXISTS in a statement with SORT BY, LATERAL VIEW, TABLESAMPLE, <=> or an alias in HAVING. Use a join.",
"语句中有 SORT BY、LATERAL VIEW、TABLESAMPLE、<=> 或 HAVING 中的别名时，Hive 只允许 IN 和 EXISTS 子查询。请改用连接。"
)));
        }
        let ty = if let Test::Scalar(value) = &test { value.ty.clone() } else { HiveType::Boolean };
        let (result, read) = self.compiler.new_column("subquery", ty);
        self.needs.attachments.push(Attachment::Subquery {
            result,
            test,
            rel: Box::new(relation.rel),
            span: query.span,
        });
        Ok(read)
    }

    /// Makes `expr` safe to copy: a call such as `rand()` is computed once, below.
    fn shared(&mut self, expr: Expr) -> Expr {
        if !expr.is_volatile() || !matches!(self.around.clause, Clause::Where | Clause::Having) {
            return expr;
        }
        let (id, read) = self.compiler.new_column("shared", expr.ty.clone());
        self.needs.attachments.push(Attachment::Compute(id, expr));
        read
    }
}

fn only(mut values: Vec<Expr>, query: &ast::Query) -> Result<Expr> {
    let error = || Error::semantic("Invalid SubQuery expression: SubQuery can contain only 1 item in Select List.");
    values.pop().filter(|_| values.is_empty()).ok_or_else(|| error().at(query.span))
}

fn not_boolean(ty: &HiveType, span: Span) -> Error {
    let class = Class::Exception("ClassCastException".into());
    Error::new(class, format!("{ty} cannot be cast to boolean")).about(span).with_hint(text!(
        "A condition is needed here, such as x = 1, but this is {ty}.",
        "这里需要一个条件（如 x = 1），而它的类型是 {ty}。"
    ))
}
