//! Operators, by precedence climbing.

use skep_error::{Result, Span};

use super::Parser;
use crate::ast::{BinaryOp, Call, Expr, ExprKind, Ident, IsTest, UnaryOp};

pub(super) const EXPRESSION: &str = "expression specification";

/// From the loosest to the tightest. In Hive 3.1 `IS NULL` binds tighter than all of these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Or,
    And,
    Not,
    Equality,
    /// `<`, LIKE, IN and BETWEEN, which do not chain.
    Comparison,
    BitOr,
    BitAnd,
    Concat,
    Sum,
    Product,
    BitXor,
    Unary,
}

impl Parser<'_> {
    pub(super) fn expr(&mut self) -> Result<Expr> {
        self.within(EXPRESSION, |parser| parser.operand(Level::Or))
    }

    /// The right side of an assignment, where Hive allows no comparison.
    pub(super) fn arithmetic(&mut self) -> Result<Expr> {
        self.operand(Level::Sum)
    }

    /// An expression whose operators all bind at least as tightly as `floor`.
    fn operand(&mut self, floor: Level) -> Result<Expr> {
        let outer_peak = std::mem::take(&mut self.peak);
        let expr = self.nested(1, |parser| {
            let (mut left, mut ceiling) = parser.prefixed(floor)?;
            while let Some((level, op)) = parser.infix().filter(|(level, _)| (floor..=ceiling).contains(level)) {
                parser.reach(parser.peak + 1)?;
                left = parser.applied(left, level, op)?;
                ceiling = if level == Level::Comparison { Level::Equality } else { level };
            }
            Ok(left)
        })?;
        self.peak = self.peak.max(outer_peak);
        Ok(expr)
    }

    /// The first operand, and the tightest operator that may follow it.
    fn prefixed(&mut self, floor: Level) -> Result<(Expr, Level)> {
        let start = self.span();
        let (kind, ceiling) = match self.word() {
            "not" | "!" if floor <= Level::Not => {
                self.advance();
                (ExprKind::Unary { op: UnaryOp::Not, operand: Box::new(self.operand(Level::Not)?) }, Level::And)
            }
            "exists" if floor <= Level::Comparison => {
                self.advance();
                (ExprKind::Exists(self.subquery()?), Level::Equality)
            }
            _ => return Ok((self.tested()?, Level::Unary)),
        };
        Ok((Expr { kind, span: self.since(start) }, ceiling))
    }

    fn infix(&self) -> Option<(Level, Option<BinaryOp>)> {
        let (level, op) = match self.word() {
            "or" => return Some((Level::Or, None)),
            "and" => return Some((Level::And, None)),
            "is" if self.word_at(1) == "distinct" || self.word_at(2) == "distinct" => {
                return Some((Level::Equality, None));
            }
            "not" | "!" | "in" | "between" | "like" | "rlike" | "regexp" => return Some((Level::Comparison, None)),
            "||" => return Some((Level::Concat, None)),
            "=" | "==" => (Level::Equality, BinaryOp::Equal),
            "<=>" => (Level::Equality, BinaryOp::NullSafeEqual),
            "<>" | "!=" => (Level::Equality, BinaryOp::NotEqual),
            "<" => (Level::Comparison, BinaryOp::Less),
            "<=" => (Level::Comparison, BinaryOp::LessOrEqual),
            ">" => (Level::Comparison, BinaryOp::Greater),
            ">=" => (Level::Comparison, BinaryOp::GreaterOrEqual),
            "|" => (Level::BitOr, BinaryOp::BitOr),
            "&" => (Level::BitAnd, BinaryOp::BitAnd),
            "+" => (Level::Sum, BinaryOp::Add),
            "-" => (Level::Sum, BinaryOp::Subtract),
            "*" => (Level::Product, BinaryOp::Multiply),
            "/" => (Level::Product, BinaryOp::Divide),
            "%" => (Level::Product, BinaryOp::Modulo),
            "div" => (Level::Product, BinaryOp::IntegerDivide),
            "^" => (Level::BitXor, BinaryOp::BitXor),
            _ => return None,
        };
        Some((level, Some(op)))
    }

    /// The comparison that is next, as DROP PARTITION allows them.
    pub(super) fn comparison(&mut self) -> Result<BinaryOp> {
        match self.infix() {
            Some((Level::Equality | Level::Comparison, Some(op))) if op != BinaryOp::NullSafeEqual => {
                Ok(self.taken(op))
            }
            _ => Err(self.expected("=")),
        }
    }

    fn applied(&mut self, left: Expr, level: Level, op: Option<BinaryOp>) -> Result<Expr> {
        let (start, op_span) = (left.span, self.span());
        let kind = match (op, level) {
            (Some(op), _) => {
                self.advance();
                self.binary(op, op_span, left, level)?
            }
            (_, Level::Or) => ExprKind::Or(self.chain(left, "or", level)?),
            (_, Level::And) => ExprKind::And(self.chain(left, "and", level)?),
            (_, Level::Concat) => call("concat", op_span, self.chain(left, "||", level)?),
            (_, Level::Equality) => {
                self.advance();
                let is_same = self.eat("not");
                self.expect("distinct from")?;
                let same = self.binary(BinaryOp::NullSafeEqual, op_span, left, level)?;
                self.negated_if(!is_same, same, start)
            }
            _ => self.predicate(left)?,
        };
        Ok(Expr { kind, span: self.since(start) })
    }

    fn binary(&mut self, op: BinaryOp, op_span: Span, left: Expr, level: Level) -> Result<ExprKind> {
        Ok(ExprKind::Binary { op, op_span, left: Box::new(left), right: Box::new(self.operand(level.tighter())?) })
    }

    fn chain(&mut self, first: Expr, operator: &str, level: Level) -> Result<Vec<Expr>> {
        let mut operands = vec![first];
        while self.eat(operator) {
            operands.push(self.operand(level.tighter())?);
        }
        Ok(operands)
    }

    fn negated_if(&self, negated: bool, kind: ExprKind, start: Span) -> ExprKind {
        if !negated {
            return kind;
        }
        ExprKind::Unary { op: UnaryOp::Not, operand: Box::new(Expr { kind, span: self.since(start) }) }
    }

    /// `[NOT] IN | BETWEEN | LIKE | RLIKE ..`
    fn predicate(&mut self, left: Expr) -> Result<ExprKind> {
        let negated = self.eat("not") || self.eat("!");
        let (start, word) = (left.span, self.word());
        if !matches!(word, "in" | "between" | "like" | "rlike" | "regexp") {
            return Err(self.unrecognized(EXPRESSION));
        }
        let op_span = self.advance();
        Ok(match word {
            "in" if self.at_subquery() => {
                ExprKind::InSubquery { operand: Box::new(left), negated, query: self.subquery()? }
            }
            "in" if !self.is("(") => return Err(self.unrecognized(EXPRESSION)),
            "in" => ExprKind::InList { operand: Box::new(left), negated, list: self.parenthesized_list(Self::expr)? },
            "between" => {
                let low = Box::new(self.operand(Level::BitOr)?);
                self.expect("and")?;
                ExprKind::Between { operand: Box::new(left), negated, low, high: Box::new(self.operand(Level::BitOr)?) }
            }
            "like" if matches!(self.word(), "any" | "all") => {
                let all = self.taken(self.is("all"));
                let patterns = self.parenthesized_list(Self::expr)?;
                ExprKind::LikeMany { operand: Box::new(left), negated, all, patterns }
            }
            _ => {
                let op = if word == "like" { BinaryOp::Like } else { BinaryOp::Rlike };
                let matches = self.binary(op, op_span, left, Level::Comparison)?;
                self.negated_if(negated, matches, start)
            }
        })
    }

    /// `operand [IS [NOT] NULL | TRUE | FALSE]`
    fn tested(&mut self) -> Result<Expr> {
        let operand = self.signed()?;
        if !self.is("is") || self.infix().is_some() {
            return Ok(operand);
        }
        let negated = self.word_at(1) == "not";
        let test = match self.word_at(1 + usize::from(negated)) {
            "null" => IsTest::Null,
            "true" => IsTest::True,
            "false" => IsTest::False,
            _ => return Err(self.unrecognized_at(1 + usize::from(negated), EXPRESSION)),
        };
        self.at += 2 + usize::from(negated);
        Ok(Expr { span: self.since(operand.span), kind: ExprKind::Is { operand: Box::new(operand), negated, test } })
    }

    fn signed(&mut self) -> Result<Expr> {
        let op = match self.word() {
            "+" => UnaryOp::Plus,
            "-" => UnaryOp::Minus,
            "~" => UnaryOp::BitNot,
            _ => return self.selected(),
        };
        let start = self.advance();
        let operand = Box::new(self.nested(1, Self::signed)?);
        Ok(Expr { kind: ExprKind::Unary { op, operand }, span: self.since(start) })
    }

    /// `primary`, then any `.field` and `[index]`.
    fn selected(&mut self) -> Result<Expr> {
        let mut base = self.primary()?;
        while matches!(self.word(), "." | "[") {
            self.reach(self.peak + 1)?;
            let start = base.span;
            let kind = if self.eat(".") {
                ExprKind::Field { base: Box::new(base), field: self.ident()? }
            } else {
                self.advance();
                let index = Box::new(self.expr()?);
                self.expect("]")?;
                ExprKind::Index { base: Box::new(base), index }
            };
            base = Expr { kind, span: self.since(start) };
        }
        Ok(base)
    }
}

impl Level {
    fn tighter(self) -> Self {
        use Level::*;
        [And, Not, Equality, Comparison, BitOr, BitAnd, Concat, Sum, Product, BitXor, Unary, Unary][self as usize]
    }
}

/// A call that the text spells in another way.
pub(super) fn call(name: &str, span: Span, arguments: Vec<Expr>) -> ExprKind {
    ExprKind::Call(Box::new(Call { name: Ident::new(name, span), distinct: false, arguments, over: None }))
}
