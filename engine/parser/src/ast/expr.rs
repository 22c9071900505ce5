//! Expressions.

use skep_error::Span;
use skep_types::HiveType;

use super::{Ident, Query, TableName, WindowSpec};

/// Parentheses leave no node, but the span takes them in.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Literal(Literal),
    /// A column, a table alias before a dot, or `default` in VALUES and SET.
    Name(Ident),
    /// `base.field`: a table's column or a struct's member.
    Field {
        base: Box<Expr>,
        field: Ident,
    },
    /// `base[index]`
    Index {
        base: Box<Expr>,
        index: Box<Expr>,
    },
    /// `*` or `table.*`, as a select item or an argument. `count(*)` is a call with one such argument.
    Star(Option<Box<TableName>>),
    Unary {
        op: UnaryOp,
        operand: Box<Expr>,
    },
    Binary {
        op: BinaryOp,
        op_span: Span,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// Two or more operands.
    And(Vec<Expr>),
    /// Two or more operands.
    Or(Vec<Expr>),
    /// `operand IS [NOT] NULL | TRUE | FALSE`
    Is {
        operand: Box<Expr>,
        negated: bool,
        test: IsTest,
    },
    Between {
        operand: Box<Expr>,
        negated: bool,
        low: Box<Expr>,
        high: Box<Expr>,
    },
    InList {
        operand: Box<Expr>,
        negated: bool,
        list: Vec<Expr>,
    },
    InSubquery {
        operand: Box<Expr>,
        negated: bool,
        query: Box<Query>,
    },
    /// `operand [NOT] LIKE ANY | ALL (patterns)`
    LikeMany {
        operand: Box<Expr>,
        negated: bool,
        all: bool,
        patterns: Vec<Expr>,
    },
    Exists(Box<Query>),
    /// A scalar subquery.
    Subquery(Box<Query>),
    Case {
        operand: Option<Box<Expr>>,
        branches: Vec<(Expr, Expr)>,
        otherwise: Option<Box<Expr>>,
    },
    Cast {
        operand: Box<Expr>,
        ty: HiveType,
    },
    /// `INTERVAL (value) unit`, `INTERVAL '1-2' YEAR TO MONTH`, or the bare `3 days`.
    Interval {
        value: Box<Expr>,
        unit: IntervalUnit,
    },
    /// As in Hive, these are calls too: `(a, b)` of `struct`, `a || b` of `concat`, `EXTRACT(year FROM d)` of `year`,
    /// `FLOOR(t TO day)` of `floor_day`, and the bare `current_date` and `current_timestamp`.
    Call(Box<Call>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// `database.function` is one name with a dot in it.
    pub name: Ident,
    pub distinct: bool,
    pub arguments: Vec<Expr>,
    pub over: Option<WindowSpec>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Null,
    Boolean(bool),
    /// `digits` has no sign and no suffix, and may have a point or an exponent. Its type depends on its size.
    Number {
        digits: String,
        suffix: Option<NumberSuffix>,
    },
    /// Adjacent strings are already joined.
    String(String),
    /// `_UTF-8 0xE88CB6` or `_UTF-8 'text'`; `charset` has no underscore.
    Charset {
        charset: String,
        bytes: Vec<u8>,
    },
    /// `DATE '..'`, not yet checked.
    Date(String),
    Timestamp(String),
    /// `TIMESTAMPLOCALTZ '..'`
    TimestampLocal(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberSuffix {
    /// `Y`
    TinyInt,
    /// `S`
    SmallInt,
    /// `L`
    BigInt,
    /// `D`
    Double,
    /// `BD`
    Decimal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IsTest {
    Null,
    True,
    False,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Minus,
    BitNot,
    /// `NOT` or `!`. Also wraps the operator of `NOT LIKE`, `NOT RLIKE` and `IS DISTINCT FROM`.
    Not,
}

impl UnaryOp {
    /// The name of the function that implements it.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Plus => "+",
            Self::Minus => "-",
            Self::BitNot => "~",
            Self::Not => "not",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// `DIV`
    IntegerDivide,
    Modulo,
    BitAnd,
    BitOr,
    BitXor,
    /// `=` or `==`
    Equal,
    /// `<=>` or `IS NOT DISTINCT FROM`
    NullSafeEqual,
    /// `<>` or `!=`
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Like,
    /// `RLIKE` or `REGEXP`
    Rlike,
}

impl BinaryOp {
    /// The name of the function that implements it.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::IntegerDivide => "div",
            Self::Modulo => "%",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::BitXor => "^",
            Self::Equal => "=",
            Self::NullSafeEqual => "<=>",
            Self::NotEqual => "<>",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::Like => "like",
            Self::Rlike => "rlike",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntervalUnit {
    YearToMonth,
    DayToSecond,
    Year,
    Month,
    Day,
    Hour,
    Minute,
    Second,
}
