//! From a query's clauses to a relational tree.

mod from;
mod grouping;
mod hints;
mod ordering;
mod select;
mod select_list;
mod set_operations;
mod tables;
mod transform;
mod unique_join;
mod values;
mod views;

use std::rc::Rc;

use skep_error::{Error, Result};
use skep_parser::ast::{self, QueryBody};

pub(crate) use from::Around;
pub(crate) use grouping::Grouping;

use crate::compiler::Compiler;
use crate::expression::Outer;
use crate::scope::Relation;

/// Where a query stands.
#[derive(Clone, Copy)]
pub(crate) enum Nesting<'a> {
    Top,
    /// In FROM, or the body of a view or CTE, under this alias.
    Source(&'a str),
    /// One side of UNION or its like.
    Operand,
    /// In an expression, whose scope its WHERE and HAVING may refer to.
    Expression(Outer<'a>),
}

impl Compiler<'_> {
    pub fn query(&mut self, query: &ast::Query, nesting: Nesting) -> Result<Relation> {
        self.nested(|this| {
            this.with_ctes(&query.with, |this| {
                let relation = match &query.body {
                    QueryBody::Select(select) => return this.select(select, &query.ordering, None, nesting),
                    QueryBody::Set { first, rest } => this.set_operations(first, rest, !query.ordering.is_empty())?,
                    QueryBody::Values(rows) => this.values(rows)?,
                };
                this.order_output(relation, &query.ordering, nesting)
            })
        })
    }

    pub fn with_ctes<T>(&mut self, ctes: &[ast::Cte], compile: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.ctes.len();
        for cte in ctes {
            if self.ctes[outer..].iter().any(|known| known.name.name == cte.name.name) {
                return Err(ambiguous_alias(&cte.name));
            }
            self.ctes.push(Rc::new(cte.clone()));
        }
        let result = compile(self);
        self.ctes.truncate(outer);
        result
    }
}

fn ambiguous_alias(alias: &ast::Ident) -> Error {
    let name = &alias.written;
    Error::coded(10008, format!("Ambiguous table alias '{name}'")).at(alias.span).with_hint(skep_error::text!(
        "Two tables here are called {name}. Give each its own alias.",
        "这里有两张表都叫 {name}，请给它们起不同的别名。"
    ))
}
