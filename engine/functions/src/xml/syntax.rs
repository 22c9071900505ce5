//! The grammar of XPath 1.0, without variables.

use super::library::{self, Builtin};

const MAX_DEPTH: usize = 32;

/// From the loosest binding to the tightest. Longer spellings come before their prefixes.
const OPERATORS: [&[&str]; 6] =
    [&["or"], &["and"], &["=", "!="], &["<=", ">=", "<", ">"], &["+", "-"], &["*", "div", "mod"]];

const AXES: [(&str, Axis); 12] = [
    ("child", Axis::Child),
    ("attribute", Axis::Attribute),
    ("self", Axis::Itself),
    ("parent", Axis::Parent),
    ("ancestor", Axis::Ancestor { or_self: false }),
    ("ancestor-or-self", Axis::Ancestor { or_self: true }),
    ("descendant", Axis::Descendant { or_self: false }),
    ("descendant-or-self", Axis::Descendant { or_self: true }),
    ("following-sibling", Axis::FollowingSibling),
    ("preceding-sibling", Axis::PrecedingSibling),
    ("following", Axis::Following),
    ("preceding", Axis::Preceding),
];

pub enum Expr {
    Number(f64),
    Text(String),
    /// The document.
    Root,
    /// The node in focus.
    Here,
    Call(Builtin, Vec<Expr>),
    /// Operators of one precedence, from left to right.
    Chain(Box<Expr>, Vec<(&'static str, Expr)>),
    Path {
        start: Box<Expr>,
        predicates: Vec<Expr>,
        steps: Vec<Step>,
    },
}

pub struct Step {
    pub axis: Axis,
    pub test: Test,
    pub predicates: Vec<Expr>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Child,
    Attribute,
    Itself,
    Parent,
    Ancestor { or_self: bool },
    Descendant { or_self: bool },
    FollowingSibling,
    PrecedingSibling,
    Following,
    Preceding,
}

pub enum Test {
    /// An element or an attribute, by name unless it is `*`.
    Named(Option<String>),
    Node,
    Text,
    Comment,
    Instruction,
}

pub fn parse(text: &str) -> Option<Expr> {
    let mut parser = Parser { rest: text, depth: 0 };
    parser.expression().filter(|_| parser.rest.trim().is_empty())
}

fn any_node(axis: Axis) -> Step {
    Step { axis, test: Test::Node, predicates: Vec::new() }
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len()));
        taken
    }

    fn name(&mut self) -> Option<&'a str> {
        self.rest = self.rest.trim_start();
        let starts = self.rest.starts_with(|c: char| c.is_alphabetic() || c == '_');
        starts.then(|| self.take_while(|c| c.is_alphanumeric() || "_-.".contains(c)))
    }

    fn expression(&mut self) -> Option<Expr> {
        self.depth += 1;
        let expr = (self.depth <= MAX_DEPTH).then(|| self.chain(0))?;
        self.depth -= 1;
        expr
    }

    fn chain(&mut self, level: usize) -> Option<Expr> {
        let Some(operators) = OPERATORS.get(level) else { return self.negation() };
        let (first, mut others) = (self.chain(level + 1)?, Vec::new());
        while let Some(&operator) = operators.iter().find(|operator| self.eat(operator)) {
            others.push((operator, self.chain(level + 1)?));
        }
        Some(if others.is_empty() { first } else { Expr::Chain(Box::new(first), others) })
    }

    fn negation(&mut self) -> Option<Expr> {
        let minuses = std::iter::from_fn(|| self.eat("-").then_some(())).count();
        let (first, mut others) = (self.path()?, Vec::new());
        while self.eat("|") {
            others.push(("|", self.path()?));
        }
        others.extend((0..minuses).map(|_| ("*", Expr::Number(-1.0))));
        Some(if others.is_empty() { first } else { Expr::Chain(Box::new(first), others) })
    }

    fn path(&mut self) -> Option<Expr> {
        self.rest = self.rest.trim_start();
        let (before, mut predicates, mut steps) = (self.rest, Vec::new(), Vec::new());
        let start = if let Some(after) = before.strip_prefix('/') {
            if !after.trim_start().starts_with(|c: char| c.is_alphabetic() || "_*@./".contains(c)) {
                self.rest = after;
            }
            Expr::Root
        } else if let Some(primary) = self.primary()? {
            predicates = self.predicates()?;
            primary
        } else {
            self.rest = before;
            steps.push(self.step()?);
            Expr::Here
        };
        while self.eat("/") {
            steps.extend(self.eat("/").then(|| any_node(Axis::Descendant { or_self: true })));
            steps.push(self.step()?);
        }
        let is_bare = predicates.is_empty() && steps.is_empty();
        Some(if is_bare { start } else { Expr::Path { start: Box::new(start), predicates, steps } })
    }

    /// The inner `None` means that a step comes next instead.
    fn primary(&mut self) -> Option<Option<Expr>> {
        if self.eat("(") {
            return self.expression().filter(|_| self.eat(")")).map(Some);
        }
        if let Some(quote) = ["'", "\""].into_iter().find(|quote| self.eat(quote)) {
            let text = self.take_while(|c| !quote.starts_with(c));
            return self.eat(quote).then(|| Some(Expr::Text(text.into())));
        }
        if self.rest.strip_prefix('.').unwrap_or(self.rest).starts_with(|c: char| c.is_ascii_digit()) {
            return Some(Some(Expr::Number(self.take_while(|c| c.is_ascii_digit() || c == '.').parse().ok()?)));
        }
        let Some((builtin, counts)) = self.name().and_then(library::find).filter(|_| self.eat("(")) else {
            return Some(None);
        };
        let mut arguments = Vec::new();
        while !self.eat(")") {
            arguments.push((arguments.is_empty() || self.eat(",")).then(|| self.expression())??);
        }
        counts.contains(&arguments.len()).then_some(Some(Expr::Call(builtin, arguments)))
    }

    fn step(&mut self) -> Option<Step> {
        if self.eat(".") {
            return Some(any_node(if self.eat(".") { Axis::Parent } else { Axis::Itself }));
        }
        let before = self.rest;
        let axis = match self.name().filter(|_| self.eat("::")) {
            Some(name) => AXES.iter().find(|(known, _)| *known == name)?.1,
            None => {
                self.rest = before;
                if self.eat("@") { Axis::Attribute } else { Axis::Child }
            }
        };
        Some(Step { axis, test: self.test()?, predicates: self.predicates()? })
    }

    fn test(&mut self) -> Option<Test> {
        if self.eat("*") {
            return Some(Test::Named(None));
        }
        let name = self.name()?;
        if self.eat(":") {
            // No prefix is bound, so the name matches nothing.
            return Some(Test::Named(Some(format!("{name}:{}", self.name()?))));
        }
        if !self.eat("(") {
            return Some(Test::Named(Some(name.into())));
        }
        self.eat(")").then_some(match name {
            "node" => Test::Node,
            "text" => Test::Text,
            "comment" => Test::Comment,
            "processing-instruction" => Test::Instruction,
            _ => return None,
        })
    }

    fn predicates(&mut self) -> Option<Vec<Expr>> {
        let mut predicates = Vec::new();
        while self.eat("[") {
            predicates.push(self.expression().filter(|_| self.eat("]"))?);
        }
        Some(predicates)
    }
}
