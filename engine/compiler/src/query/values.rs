//! VALUES, whose rows are computed while compiling.

use skep_error::{Error, Result, Span, text};
use skep_parser::ast;
use skep_plan::Expr;
use skep_plan::logical::Rel;
use skep_types::coercion::common_type;
use skep_types::{Batch, Field, HiveType, Value};

use crate::compiler::Compiler;
use crate::expression::token;
use crate::scope::{Named, Relation, Scope};

impl Compiler<'_> {
    pub(super) fn values(&mut self, rows: &[Vec<ast::Expr>]) -> Result<Relation> {
        self.values_with(rows, &mut |this, _, expr| this.scalar(expr, &Scope::default()))
    }

    /// `cell` binds the expression in a column.
    pub fn values_with(
        &mut self,
        rows: &[Vec<ast::Expr>],
        cell: &mut dyn FnMut(&mut Self, usize, &ast::Expr) -> Result<Expr>,
    ) -> Result<Relation> {
        let mut types = vec![HiveType::Void; rows.first().map_or(0, Vec::len)];
        let mut bound = Vec::with_capacity(rows.len());
        for row in rows {
            let cells: Vec<_> = row.iter().enumerate().map(|(at, expr)| cell(self, at, expr)).collect::<Result<_>>()?;
            let common =
                types.iter().zip(&cells).map(|(ty, cell)| common_type(ty, &cell.ty)).collect::<Option<Vec<_>>>();
            types = common.filter(|_| cells.len() == types.len()).ok_or_else(|| unlike_rows(row, &cells, &types))?;
            bound.push(cells);
        }
        let row =
            |cells: Vec<Expr>| cells.into_iter().zip(&types).map(|(cell, ty)| self.evaluate(cell.cast(ty))).collect();
        let rows = bound.into_iter().map(row).collect::<Result<_>>()?;
        let (mut columns, mut scope) = (Vec::new(), Scope::default());
        for (at, ty) in types.into_iter().enumerate() {
            let name = format!("col{}", at + 1);
            let (id, read) = self.new_column(&name, ty);
            columns.push(id);
            scope.0.push(Named::new(None, &name, read));
        }
        Ok(Relation { rel: Rel::Values { columns, rows }, scope })
    }

    /// `TABLE (VALUES ..) AS alias (names)`
    pub(super) fn values_source(
        &mut self,
        rows: &[Vec<ast::Expr>],
        names: &[ast::Ident],
        alias: &str,
        span: Span,
    ) -> Result<Relation> {
        let mut relation = self.values(rows)?;
        if !names.is_empty() && names.len() != relation.scope.0.len() {
            let message =
                format!("VALUES has {} columns, but {} names were given", relation.scope.0.len(), names.len());
            return Err(Error::coded(10083, message).about(span));
        }
        relation.scope.0.iter_mut().zip(names).for_each(|(column, name)| column.name.clone_from(&name.name));
        self.aliased(relation, alias)
    }

    fn evaluate(&self, expr: Expr) -> Result<Value> {
        if let skep_plan::Op::Literal(value) = expr.op {
            return Ok(value);
        }
        // Each `rand()` needs a seed of its own.
        let mut context = self.env.context.clone();
        context.seed = context.seed.wrapping_add(self.evaluations.replace(self.evaluations.get() + 1) << 16);
        let mut evaluator = skep_evaluator::Evaluator::new([&expr], &[], &context)?;
        Ok(evaluator.evaluate_one(&Batch::new(Vec::new(), 1))?.value(0))
    }
}

fn unlike_rows(row: &[ast::Expr], cells: &[Expr], earlier: &[HiveType]) -> Error {
    let as_struct = |types: &mut dyn Iterator<Item = &HiveType>| {
        HiveType::Struct(types.enumerate().map(|(at, ty)| Field::new(format!("col{}", at + 1), ty.clone())).collect())
    };
    let (this, previous) = (as_struct(&mut cells.iter().map(|cell| &cell.ty)), as_struct(&mut earlier.iter()));
    let (near, span) = row.last().map(|last| (token(last), row[0].span.to(last.span))).unwrap_or_default();
    let message = format!(
        "Argument type mismatch '{near}': Argument type \"{this}\" is different from preceding arguments. Previous type was \
         \"{previous}\""
    );
    Error::semantic(message).at(span).with_hint(text!(
        "Every row of VALUES needs the same number of values, of matching types.",
        "VALUES 的每一行必须有同样多的值，且类型一致。"
    ))
}
