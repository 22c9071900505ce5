//! `OVER` clauses and named windows.

use skep_error::Span;

use super::{Expr, Ident, SortKey};

/// `OVER name`, or `OVER ([name] [PARTITION BY ..] [ORDER BY ..] [frame])`.
///
/// DISTRIBUTE BY and SORT BY are synonyms here, and CLUSTER BY fills both lists.
#[derive(Clone, Debug, PartialEq)]
pub struct WindowSpec {
    pub base: Option<Ident>,
    pub partition_by: Vec<Expr>,
    pub order_by: Vec<SortKey>,
    pub frame: Option<Frame>,
    pub span: Span,
}

/// `WINDOW name AS spec`
#[derive(Clone, Debug, PartialEq)]
pub struct NamedWindow {
    pub name: Ident,
    pub spec: WindowSpec,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub units: FrameUnits,
    pub start: FrameBound,
    /// Absent without BETWEEN.
    pub end: Option<FrameBound>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameUnits {
    Rows,
    Range,
}

/// An amount of `None` is UNBOUNDED.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameBound {
    Preceding(Option<u32>),
    CurrentRow,
    Following(Option<u32>),
}
