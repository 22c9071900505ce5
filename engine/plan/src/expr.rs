//! Typed scalar expressions.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use skep_functions::Context;
use skep_types::{Comparison, HiveType, Value};

use crate::ColumnId;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Expr {
    pub op: Op,
    pub ty: HiveType,
    pub arguments: Vec<Expr>,
}

/// Except under `Call`, the compiler has already cast the arguments to the types that the operation needs.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Op {
    Column(ColumnId),
    Literal(Value),
    /// To the expression's own type.
    Cast,
    /// A scalar function or arithmetic operator. Its arguments are as written, not cast: whoever runs it binds it
    /// again, with the literal arguments as constants, and casts them to its parameters.
    Call {
        name: String,
        volatile: bool,
    },
    /// Two arguments of one type.
    Compare(Comparison),
    /// Two or more booleans.
    And,
    Or,
    Not,
    IsNull,
    /// A value, then the list. All have one type.
    In,
    /// Conditions and results in turn, then the ELSE result. A result is computed only for the rows that choose it.
    Case,
    Coalesce,
    /// One member of a struct, or of each struct in an array.
    Member(usize),
}

impl Expr {
    pub fn new(op: Op, ty: HiveType, arguments: Vec<Expr>) -> Self {
        Self { op, ty, arguments }
    }

    pub fn literal(value: Value, ty: HiveType) -> Self {
        Self::new(Op::Literal(value), ty, Vec::new())
    }

    pub fn boolean(value: bool) -> Self {
        Self::literal(Value::Boolean(value), HiveType::Boolean)
    }

    /// An operation whose result is a boolean.
    pub fn test(op: Op, arguments: Vec<Expr>) -> Self {
        Self::new(op, HiveType::Boolean, arguments)
    }

    /// Itself, if it has that type already.
    pub fn cast(self, ty: &HiveType) -> Self {
        if self.ty == *ty { self } else { Self::new(Op::Cast, ty.clone(), vec![self]) }
    }

    /// The AND of `conditions`, or `None` if there are none.
    pub fn all(mut conditions: Vec<Expr>) -> Option<Self> {
        if conditions.len() > 1 { Some(Self::test(Op::And, conditions)) } else { conditions.pop() }
    }

    /// The inverse of [`all`](Self::all).
    pub fn into_conjuncts(self) -> Vec<Expr> {
        if self.op == Op::And {
            self.arguments.into_iter().flat_map(Self::into_conjuncts).collect()
        } else {
            vec![self]
        }
    }

    pub fn as_column(&self) -> Option<ColumnId> {
        if let Op::Column(id) = self.op { Some(id) } else { None }
    }

    pub fn as_literal(&self) -> Option<&Value> {
        if let Op::Literal(value) = &self.op { Some(value) } else { None }
    }

    /// Whether it, or any expression inside it, passes `test`.
    pub fn contains(&self, test: &dyn Fn(&Expr) -> bool) -> bool {
        test(self) || self.arguments.iter().any(|argument| argument.contains(test))
    }

    pub fn is_volatile(&self) -> bool {
        self.contains(&|expr| matches!(expr.op, Op::Call { volatile: true, .. }))
    }

    /// Whether it calls one of the user's functions, which only a task can do.
    pub fn calls_script(&self, context: &Context) -> bool {
        self.contains(&|expr| matches!(&expr.op, Op::Call { name, .. } if context.scripts.get(name).is_some()))
    }

    pub fn add_columns_to(&self, columns: &mut BTreeSet<ColumnId>) {
        columns.extend(self.as_column());
        self.arguments.iter().for_each(|argument| argument.add_columns_to(columns));
    }

    /// Whether every column that it reads is one of `columns`.
    pub fn reads_only(&self, columns: &BTreeSet<ColumnId>) -> bool {
        !self.contains(&|expr| expr.as_column().is_some_and(|id| !columns.contains(&id)))
    }

    /// Replaces each of `columns` with its definition.
    pub fn define(&mut self, columns: &[(ColumnId, Expr)]) {
        self.substitute(&|id| columns.iter().find(|(defined, _)| *defined == id).map(|(_, expr)| expr.clone()));
    }

    /// Replaces each column for which `replacement` has an expression.
    pub fn substitute(&mut self, replacement: &dyn Fn(ColumnId) -> Option<Expr>) {
        match self.as_column().and_then(replacement) {
            Some(expr) => *self = expr,
            None => self.arguments.iter_mut().for_each(|argument| argument.substitute(replacement)),
        }
    }
}
