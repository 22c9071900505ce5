//! The state of one statement's compilation, and the limits on it.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;

use skep_error::{Error, Result};
use skep_parser::ast::Cte;
use skep_plan::logical::Rel;
use skep_plan::{ColumnId, Columns, Expr, Op};
use skep_settings::{Key, keys};
use skep_types::{HiveType, Value};

use crate::view_text::Rewrites;
use crate::{Environment, Read};

/// Views, CTEs and macros can multiply a short statement without bound. These keep the tree small and shallow.
const MAX_NESTING: usize = 600;
const MAX_JOINS: usize = 200;
const MAX_EXPANSION: usize = 4_000_000;

pub(crate) struct Compiler<'e> {
    pub env: Environment<'e>,
    pub columns: Columns,
    pub reads: Vec<Read>,
    pub warnings: Vec<String>,
    pub planner: Planner,
    pub ctes: Vec<Rc<Cte>>,
    /// The CTEs and views whose bodies are being compiled, outermost first.
    pub open_ctes: Vec<String>,
    pub open_views: Vec<String>,
    /// The view that CREATE VIEW defines, which its own query may not read.
    pub defined_view: Option<String>,
    /// Present while the text of a new view is being compiled.
    pub rewrites: Option<Rewrites>,
    /// How many `_uN` aliases Hive's parser would have made so far.
    pub union_aliases: usize,
    /// Hive converts a condition that is not boolean in a job, but fails on it in a fetch.
    pub fails_in_fetch: Option<Error>,
    /// How many cells of VALUES have been computed.
    pub evaluations: Cell<u64>,
    /// How many are stacked on one another.
    pub joins: usize,
    nesting: usize,
    expansion: usize,
}

/// Hive has two analyzers. The cost-based one accepts more, but hands a statement to the older one if it has SORT BY,
/// a lateral view or the like.
#[derive(Clone, Copy, Default)]
pub(crate) struct Planner {
    cost_based: bool,
    relied_on: bool,
    declined: bool,
}

impl Planner {
    /// Asks before doing something that only the cost-based analyzer does.
    pub fn is_cost_based(&mut self) -> bool {
        self.relied_on |= self.cost_based;
        self.cost_based
    }

    pub fn decline(&mut self) {
        self.declined = true;
    }
}

impl<'e> Compiler<'e> {
    /// Runs `compile`, and runs it again as the older analyzer if that would make a difference.
    pub fn run<T>(env: Environment<'e>, compile: impl Fn(&mut Self) -> Result<T>) -> Result<(Self, T)> {
        let mut compiler = Self::new(env, env.settings.get(keys::CBO_ENABLE));
        let mut result = compile(&mut compiler)?;
        if compiler.planner.declined && compiler.planner.relied_on {
            compiler = Self::new(env, false);
            result = compile(&mut compiler)?;
        }
        Ok((compiler, result))
    }

    fn new(env: Environment<'e>, cost_based: bool) -> Self {
        Self {
            env,
            columns: Columns::default(),
            reads: Vec::new(),
            warnings: Vec::new(),
            planner: Planner { cost_based, ..Planner::default() },
            ctes: Vec::new(),
            open_ctes: Vec::new(),
            open_views: Vec::new(),
            defined_view: None,
            rewrites: None,
            union_aliases: 0,
            fails_in_fetch: None,
            evaluations: Cell::new(0),
            nesting: 0,
            joins: 0,
            expansion: 0,
        }
    }

    pub fn enabled(&self, key: Key<bool>) -> bool {
        self.env.settings.get(key)
    }

    /// Compiles a query or a macro's body.
    pub fn nested<T>(&mut self, compile: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        const LEVELS: usize = 6;
        self.count_expansion(100)?;
        self.descend(LEVELS)?;
        let result = compile(self);
        self.ascend(LEVELS);
        result
    }

    pub fn descend(&mut self, levels: usize) -> Result<()> {
        if self.nesting + levels > MAX_NESTING {
            return Err(Error::unsupported("expressions, queries, views and macros nested this deep"));
        }
        self.nesting += levels;
        Ok(())
    }

    pub fn ascend(&mut self, levels: usize) {
        self.nesting -= levels;
    }

    /// Counts a join, or another operator that a flat list in the text stacks on those before it.
    pub fn count_join(&mut self) -> Result<()> {
        self.joins += 1;
        if self.joins > MAX_JOINS {
            let what = format!(
                "more than {MAX_JOINS} joins, subqueries, windows, lateral views and inserts on one side of a UNION, or \
                 in a statement without one"
            );
            return Err(Error::unsupported(what));
        }
        self.count_expansion(100)
    }

    pub fn count_expansion(&mut self, nodes: usize) -> Result<()> {
        self.expansion = self.expansion.saturating_add(nodes);
        if self.expansion > MAX_EXPANSION {
            return Err(Error::unsupported(format!("a statement that expands to over {MAX_EXPANSION} terms")));
        }
        skep_java::interrupt::check()
    }

    pub fn copy(&mut self, expr: &Expr) -> Result<Expr> {
        self.count_expansion(terms(expr))?;
        Ok(expr.clone())
    }

    /// A new column, and the expression that reads it.
    pub fn new_column(&mut self, name: &str, ty: HiveType) -> (ColumnId, Expr) {
        let id = self.columns.add(name, ty);
        (id, self.columns.read(id))
    }

    /// A new column to hold `expr`, named as the column that `expr` reads if that is all it does.
    pub fn column_for(&mut self, name: &str, expr: &Expr) -> ColumnId {
        let name = expr.as_column().map_or(name, |id| self.columns.name(id)).to_owned();
        self.columns.add(name, expr.ty.clone())
    }

    /// The projection that changes nothing.
    pub fn passed_through(&self, rel: &Rel) -> Vec<(ColumnId, Expr)> {
        rel.output().into_iter().map(|id| (id, self.columns.read(id))).collect()
    }

    /// A constant that fails is left to fail if a row ever reaches it.
    pub fn fold(&self, expr: Expr) -> Expr {
        if expr.arguments.iter().any(|argument| argument.as_literal().is_none()) {
            return expr;
        }
        skep_evaluator::fold(expr.clone(), self.env.context).unwrap_or(expr)
    }

    pub fn cast(&self, expr: Expr, ty: &HiveType) -> Expr {
        if expr.ty == *ty { expr } else { self.fold(expr.cast(ty)) }
    }

    pub fn test(&self, op: Op, arguments: Vec<Expr>) -> Expr {
        self.fold(Expr::test(op, arguments))
    }

    /// Gives `timestamp with local time zone` the session's zone.
    pub fn zoned(&self, ty: &HiveType) -> HiveType {
        match ty {
            HiveType::TimestampLocal(_) => HiveType::TimestampLocal(self.env.context.time_zone.clone()),
            other => other.clone(),
        }
    }
}

/// How many the evaluator makes of `expr`. It compares a value anew with each item of an IN that is not constant.
pub(crate) fn terms(expr: &Expr) -> usize {
    let Some((first, rest)) = expr.arguments.split_first() else { return 1 };
    let repeats = expr.op == Op::In && rest.iter().any(|item| item.as_literal().is_none());
    let copies = terms(first).saturating_mul(if repeats { rest.len() } else { 1 });
    rest.iter().map(terms).chain([copies]).fold(1, usize::saturating_add)
}

pub(crate) fn id_set(ids: Vec<ColumnId>) -> BTreeSet<ColumnId> {
    let mut set = BTreeSet::new();
    set.extend(ids);
    set
}

pub(crate) fn null(ty: &HiveType) -> Expr {
    Expr::literal(Value::Null, ty.clone())
}

pub(crate) fn bigint(value: i64) -> Expr {
    Expr::literal(Value::long(value), HiveType::BigInt)
}

/// `CASE WHEN .. THEN .. ELSE otherwise END`, whose results already have one type.
pub(crate) fn case(branches: Vec<(Expr, Expr)>, otherwise: Expr) -> Expr {
    if branches.is_empty() {
        return otherwise;
    }
    let ty = otherwise.ty.clone();
    Expr::new(Op::Case, ty, branches.into_iter().flat_map(<[Expr; 2]>::from).chain([otherwise]).collect())
}

/// How Hive's strict checks all end.
pub(crate) fn disabled_for_safety(what: &str, check: Key<bool>) -> String {
    format!(
        "{what} are disabled for safety reasons. If you know what you are doing, please set {} to false and make sure \
         that hive.mapred.mode is not set to 'strict' to proceed. Note that you may get errors or incorrect results if \
         you make a mistake while using some of the unsafe features.",
        check.name()
    )
}
