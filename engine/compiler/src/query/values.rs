//! VALUES, whose rows are computed while compiling.

use skep_error::{Error, Result, Span, text};
use skep_parser::ast;
use skep_plan::logical::Rel;
use skep_plan::{ColumnId, Expr, Op};
use skep_types::coercion::common_type;
use skep_types::{Batch, Comparison, Field, HiveType, Value};

use crate::compiler::{Compiler, bigint, case, null};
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
        skep_ddl::check_width(types.len())?;
        let mut bound = Vec::with_capacity(rows.len());
        for row in rows {
            let cells: Vec<_> = row.iter().enumerate().map(|(at, expr)| cell(self, at, expr)).collect::<Result<_>>()?;
            let common =
                types.iter().zip(&cells).map(|(ty, cell)| common_type(ty, &cell.ty)).collect::<Option<Vec<_>>>();
            types = common.filter(|_| cells.len() == types.len()).ok_or_else(|| unlike_rows(row, &cells, &types))?;
            bound.push(cells);
        }
        let scripted = self.take_scripted_cells(&mut bound, &types);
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
        let rel = self.with_scripted_cells(columns, rows, scripted);
        Ok(Relation { rel, scope })
    }

    /// Only a task can call the user's functions, so such cells are set aside, by column and with their row's number.
    fn take_scripted_cells(&self, rows: &mut [Vec<Expr>], types: &[HiveType]) -> Vec<Vec<(i64, Expr)>> {
        let mut scripted = vec![Vec::new(); types.len()];
        for (number, cells) in (0..).zip(rows) {
            for (at, cell) in cells.iter_mut().enumerate().filter(|(_, cell)| cell.calls_script(self.env.context)) {
                scripted[at].push((number, std::mem::replace(cell, null(&types[at])).cast(&types[at])));
            }
        }
        scripted
    }

    /// The rows, numbered if a CASE on that number has to fill in some of their cells.
    fn with_scripted_cells(
        &mut self,
        columns: Vec<ColumnId>,
        mut rows: Vec<Vec<Value>>,
        scripted: Vec<Vec<(i64, Expr)>>,
    ) -> Rel {
        if scripted.iter().all(Vec::is_empty) {
            return Rel::Values { columns, rows };
        }
        (0..).zip(&mut rows).for_each(|(number, row)| row.push(Value::long(number)));
        let (numbers, number) = self.new_column("row", HiveType::BigInt);
        let (mut literal, mut filled) = (Vec::new(), Vec::new());
        for (id, cells) in columns.into_iter().zip(scripted) {
            let (plain, read) = self.new_column("", self.columns.ty(id).clone());
            let is_row = |row| Expr::test(Op::Compare(Comparison::Equal), vec![number.clone(), bigint(row)]);
            filled.push((id, case(cells.into_iter().map(|(row, cell)| (is_row(row), cell)).collect(), read)));
            literal.push(plain);
        }
        literal.push(numbers);
        Rel::Values { columns: literal, rows }.project(filled)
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
        if let Op::Literal(value) = expr.op {
            return Ok(value);
        }
        if self.env.is_draft {
            return Ok(Value::Null);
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
