//! The nodes that the rewrite is built from.

use skep_parser::ast::{self, BinaryOp, Expr, ExprKind, FromClause, Ident, Literal, Source, SourceKind};

use super::Rewrite;

impl Rewrite<'_> {
    pub fn whole_table(&self) -> SourceKind {
        SourceKind::Table { name: self.name.clone(), properties: Vec::new(), sample: None }
    }

    pub fn from(&self, kind: SourceKind) -> FromClause {
        let first = Source { kind, alias: Some(self.alias.clone()), lateral_views: Vec::new(), span: self.span };
        FromClause { first, joins: Vec::new(), span: self.span }
    }

    pub fn query(&self, select: ast::Select) -> ast::Query {
        let body = ast::QueryBody::Select(Box::new(select));
        ast::Query { with: Vec::new(), body, ordering: ast::Ordering::default(), span: self.span }
    }

    pub fn select(&self, values: Vec<Expr>, filter: Option<Expr>) -> ast::Select {
        ast::Select {
            hints: Vec::new(),
            distinct: false,
            items: values.into_iter().map(|expr| ast::SelectItem { expr, aliases: Vec::new() }).collect(),
            transform: None,
            from: None,
            lateral_view: None,
            filter,
            group_by: None,
            having: None,
            windows: Vec::new(),
            span: self.span,
        }
    }

    pub fn node(&self, kind: ExprKind) -> Expr {
        Expr { kind, span: self.span }
    }

    pub fn column(&self, name: &str) -> Expr {
        self.member(self.node(ExprKind::Name(self.alias.clone())), name)
    }

    pub fn member(&self, base: Expr, name: &str) -> Expr {
        self.node(ExprKind::Field { base: Box::new(base), field: Ident::new(name, self.span) })
    }

    pub fn call(&self, name: &str, arguments: Vec<Expr>) -> Expr {
        let name = Ident::new(name, self.span);
        self.node(ExprKind::Call(Box::new(ast::Call { name, distinct: false, arguments, over: None })))
    }

    pub fn binary(&self, op: BinaryOp, left: Expr, right: Expr) -> Expr {
        self.node(ExprKind::Binary { op, op_span: self.span, left: Box::new(left), right: Box::new(right) })
    }

    pub fn all(&self, mut tests: Vec<Expr>) -> Expr {
        if tests.len() == 1 { tests.remove(0) } else { self.node(ExprKind::And(tests)) }
    }

    pub fn number(&self, value: u32) -> Expr {
        self.node(ExprKind::Literal(Literal::Number { digits: value.to_string(), suffix: None }))
    }
}
