//! The value of an XPath expression. `None` means that something other than nodes was used as nodes.

use roxmltree::Document;

use super::syntax::{Axis, Expr, Step, Test};
use skep_java::StableSort;

/// A node of the tree, or one attribute of it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node<'a> {
    tree: roxmltree::Node<'a, 'a>,
    attribute: Option<usize>,
}

pub enum Value<'a> {
    /// In document order.
    Nodes(Vec<Node<'a>>),
    Boolean(bool),
    Number(f64),
    Text(String),
}

/// The node that an expression is about, and its place among its peers.
#[derive(Clone, Copy)]
pub struct Focus<'a> {
    pub node: Node<'a>,
    pub position: usize,
    pub last: usize,
}

impl<'a> Node<'a> {
    pub fn name(self) -> &'a str {
        let attribute = self.attribute.and_then(|at| self.tree.attributes().nth(at));
        attribute.map_or_else(|| self.tree.tag_name().name(), |attribute| attribute.name())
    }

    /// An element has none.
    pub fn own_text(self) -> Option<&'a str> {
        match self.attribute {
            Some(at) => self.tree.attributes().nth(at).map(|attribute| attribute.value()),
            None => self.tree.pi().map_or(self.tree.text(), |it| it.value).filter(|_| !self.tree.is_element()),
        }
    }

    pub fn text(self) -> String {
        let inner = || self.tree.descendants().filter(|it| it.is_text()).filter_map(|it| it.text()).collect();
        self.own_text().map_or_else(inner, String::from)
    }

    /// The nodes on an axis, nearest first.
    fn along(self, axis: Axis) -> Vec<Self> {
        let (tree, is_attribute) = (self.tree, self.attribute.is_some());
        let whole = |tree| Self { tree, attribute: None };
        let everything = || tree.document().descendants();
        let others: &mut dyn Iterator<Item = roxmltree::Node> = match axis {
            Axis::Parent => &mut tree.ancestors().skip((!is_attribute).into()).take(1),
            Axis::Ancestor { .. } => &mut tree.ancestors().skip((!is_attribute).into()),
            Axis::Following => &mut everything().filter(|it| *it > tree && !it.ancestors().any(|above| above == tree)),
            Axis::Preceding => {
                &mut everything().rev().filter(|it| *it < tree && !tree.ancestors().any(|above| above == *it))
            }
            _ if is_attribute || axis == Axis::Itself => &mut std::iter::empty(),
            Axis::Attribute => {
                return (0..tree.attributes().len()).map(|at| Self { tree, attribute: Some(at) }).collect();
            }
            Axis::Descendant { .. } => &mut tree.descendants().skip(1),
            Axis::FollowingSibling => &mut tree.next_siblings().skip(1),
            Axis::PrecedingSibling => &mut tree.prev_siblings().skip(1),
            _ => &mut tree.children(),
        };
        let has_self =
            matches!(axis, Axis::Itself | Axis::Ancestor { or_self: true } | Axis::Descendant { or_self: true });
        has_self.then_some(self).into_iter().chain(others.map(whole)).collect()
    }

    fn passes(self, test: &Test) -> bool {
        match test {
            Test::Named(name) => self.tree.is_element() && name.as_ref().is_none_or(|name| name == self.name()),
            Test::Node => true,
            Test::Text => self.tree.is_text(),
            Test::Comment => self.tree.is_comment(),
            Test::Instruction => self.tree.is_pi(),
        }
    }
}

impl<'a> Value<'a> {
    pub fn into_nodes(self) -> Option<Vec<Node<'a>>> {
        if let Self::Nodes(nodes) = self { Some(nodes) } else { None }
    }

    pub fn boolean(&self) -> bool {
        match self {
            Self::Nodes(nodes) => !nodes.is_empty(),
            Self::Boolean(value) => *value,
            Self::Number(number) => number.abs() > 0.0,
            Self::Text(text) => !text.is_empty(),
        }
    }

    pub fn number(&self) -> f64 {
        match self {
            Self::Boolean(value) => f64::from(*value),
            Self::Number(number) => *number,
            _ => {
                let text = self.text();
                let is_plain = text.trim().bytes().all(|byte| byte.is_ascii_digit() || byte == b'-' || byte == b'.');
                text.trim().parse().ok().filter(|_| is_plain).unwrap_or(f64::NAN)
            }
        }
    }

    pub fn text(&self) -> String {
        match self {
            Self::Nodes(nodes) => nodes.first().map(|node| node.text()).unwrap_or_default(),
            Self::Boolean(value) => value.to_string(),
            Self::Number(number) => (number + 0.0).to_string().replace("inf", "Infinity"),
            Self::Text(text) => text.clone(),
        }
    }

    /// What is compared with `other`: of nodes, any one's text will do.
    fn operands(&self, other: &Self) -> Vec<Self> {
        match (self, other) {
            (Self::Nodes(_), Self::Boolean(_)) | (Self::Boolean(_), _) => vec![Self::Boolean(self.boolean())],
            (Self::Nodes(nodes), _) => nodes.iter().map(|node| Self::Text(node.text())).collect(),
            (Self::Number(number), _) => vec![Self::Number(*number)],
            (Self::Text(text), _) => vec![Self::Text(text.clone())],
        }
    }

    fn satisfies(&self, operator: &str, other: &Self) -> bool {
        let equals = || match (self, other) {
            (Self::Boolean(_), _) | (_, Self::Boolean(_)) => self.boolean() == other.boolean(),
            (Self::Text(a), Self::Text(b)) => a == b,
            _ => self.number() == other.number(),
        };
        match operator {
            "=" => equals(),
            "!=" => !equals(),
            "<" => self.number() < other.number(),
            "<=" => self.number() <= other.number(),
            ">" => self.number() > other.number(),
            _ => self.number() >= other.number(),
        }
    }

    fn combine(self, operator: &str, other: Self) -> Option<Self> {
        Some(match operator {
            "|" => Self::Nodes(in_document_order([self.into_nodes()?, other.into_nodes()?].concat())),
            "or" => Self::Boolean(self.boolean() || other.boolean()),
            "and" => Self::Boolean(self.boolean() && other.boolean()),
            "+" => Self::Number(self.number() + other.number()),
            "-" => Self::Number(self.number() - other.number()),
            "*" => Self::Number(self.number() * other.number()),
            "div" => Self::Number(self.number() / other.number()),
            "mod" => Self::Number(self.number() % other.number()),
            _ => {
                let (left, right) = (self.operands(&other), other.operands(&self));
                Self::Boolean(left.iter().any(|a| right.iter().any(|b| a.satisfies(operator, b))))
            }
        })
    }
}

fn in_document_order(mut nodes: Vec<Node>) -> Vec<Node> {
    nodes.stable_sort();
    nodes.dedup();
    nodes
}

impl<'a> Focus<'a> {
    pub fn root(document: &'a Document<'a>) -> Self {
        Self { node: Node { tree: document.root(), attribute: None }, position: 1, last: 1 }
    }

    pub fn evaluate(self, expr: &Expr) -> Option<Value<'a>> {
        match expr {
            Expr::Number(number) => Some(Value::Number(*number)),
            Expr::Text(text) => Some(Value::Text(text.clone())),
            Expr::Root => Some(Value::Nodes(vec![Self::root(self.node.tree.document()).node])),
            Expr::Here => Some(Value::Nodes(vec![self.node])),
            Expr::Call(builtin, arguments) => {
                // A function that is given nothing is about the node in focus.
                let arguments = if arguments.is_empty() { &[Expr::Here][..] } else { arguments };
                builtin(self, &arguments.iter().map(|argument| self.evaluate(argument)).collect::<Option<Vec<_>>>()?)
            }
            Expr::Chain(first, others) => (others.iter()).try_fold(self.evaluate(first)?, |left, (operator, right)| {
                left.combine(operator, self.evaluate(right)?)
            }),
            Expr::Path { start, predicates, steps } => {
                let nodes = filter(self.evaluate(start)?.into_nodes()?, predicates)?;
                steps.iter().try_fold(nodes, take_step).map(Value::Nodes)
            }
        }
    }
}

fn take_step<'a>(from: Vec<Node<'a>>, step: &Step) -> Option<Vec<Node<'a>>> {
    let (mut reached, mut distinct) = (Vec::new(), 0);
    for node in from {
        skep_java::interrupt::check().ok()?;
        // Nested nodes reach the same ones again and again.
        if reached.len() > 2 * distinct + 1024 {
            reached = in_document_order(reached);
            distinct = reached.len();
        }
        let mut candidates = node.along(step.axis);
        candidates.retain(|candidate| candidate.passes(&step.test));
        reached.extend(filter(candidates, &step.predicates)?);
    }
    Some(in_document_order(reached))
}

fn filter<'a>(nodes: Vec<Node<'a>>, predicates: &[Expr]) -> Option<Vec<Node<'a>>> {
    predicates.iter().try_fold(nodes, |nodes, predicate| {
        let mut kept = Vec::new();
        for (&node, position) in nodes.iter().zip(1..) {
            let holds = match (Focus { node, position, last: nodes.len() }).evaluate(predicate)? {
                Value::Number(wanted) => wanted == position as f64,
                value => value.boolean(),
            };
            kept.extend(holds.then_some(node));
        }
        Some(kept)
    })
}
