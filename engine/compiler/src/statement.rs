//! The compiler's entry points.

use skep_ddl::Examined;
use skep_error::{Error, Result};
use skep_parser::ast;
use skep_plan::logical::{Query, Rel, Sink};
use skep_plan::{Expr, Op};
use skep_settings::keys;
use skep_types::{Field, HiveType, Value, decimal};

use crate::compiler::Compiler;
use crate::query::Nesting;
use crate::scope::{Named, Relation, Scope};
use crate::view_text::{Rewrites, quoted};
use crate::{Compiled, Destination, Environment, ResultColumn, ViewDescription};

/// Compiles a query whose rows go to the user or, if they are `stored`, into a table that does not exist yet. The
/// caller then gives the sink that table's [`table_layout`](crate::table_layout).
pub fn compile_query(query: &ast::Query, stored: bool, env: Environment) -> Result<Compiled> {
    let (mut compiler, mut relation) = Compiler::run(env, |compiler| compiler.query(query, Nesting::Top))?;
    let needs_no_job = !stored && is_fetch(&relation.rel) && !env.settings.is(keys::FETCH_TASK_CONVERSION, "none");
    if needs_no_job {
        if let Some(error) = compiler.fails_in_fetch.take() {
            return Err(error);
        }
        compiler.trim_decimal_constants(&mut relation);
    }
    let mut output = compiler.rows_sink(relation);
    // A job's result is read back as text, which has no capitals in the names of a struct's members.
    if !stored
        && !needs_no_job
        && let Destination::Rows(columns) = &mut output.1
    {
        columns.iter_mut().for_each(|column| column.field.ty = column.field.ty.clone().with_lower_case_names());
    }
    Ok(compiler.finish(None, vec![output]))
}

pub fn compile_insert(insert: &ast::Insert, env: Environment) -> Result<Compiled> {
    let (compiler, (source, outputs)) = Compiler::run(env, |compiler| compiler.insert(insert, false))?;
    Ok(compiler.finish(source, outputs))
}

/// Checks the query of a new view, which was parsed from `source`.
pub fn describe_view(view: &ast::CreateView, source: &str, env: Environment) -> Result<ViewDescription> {
    let database = view.name.database.as_ref().map_or(&env.context.database, |database| &database.name);
    let name = format!("{database}.{}", view.name.name.name);
    let (compiler, relation) = Compiler::run(env, |compiler| {
        compiler.rewrites = Some(Rewrites::default());
        compiler.defined_view = Some(name.clone());
        compiler.query(&view.query, Nesting::Top)
    })?;
    if let Some(read) = compiler.reads.iter().find(|read| read.table.temporary) {
        return Err(Error::semantic(format!("View definition references temporary table {}", read.table.name)));
    }
    let fields: Vec<_> =
        relation.scope.visible().map(|column| Field::new(&column.name, column.value.ty.clone())).collect();
    let mut expanded_text = compiler.rewrites.unwrap_or_default().apply(source, view.query.span);
    if !view.columns.is_empty() {
        let renamed = |(field, (column, _)): (&Field, &(ast::Ident, _))| {
            format!("{} AS {}", quoted(&field.name), quoted(&column.name))
        };
        let list = fields.iter().zip(&view.columns).map(renamed).collect::<Vec<_>>().join(", ");
        expanded_text = format!("SELECT {list} FROM ({expanded_text}) {}", quoted(&name));
    }
    Ok(ViewDescription { fields, expanded_text, reads: compiler.reads })
}

/// Checks the body of a macro or a constraint, which may read `columns`.
pub fn describe_expression(expr: &ast::Expr, columns: &[Field], env: Environment) -> Result<Examined> {
    let (_, examined) = Compiler::run(env, |compiler| {
        let named = |field: &Field| Named::new(None, &field.name, compiler.new_column(&field.name, field.ty.clone()).1);
        let scope = Scope(columns.iter().map(named).collect());
        let bound = compiler.scalar(expr, &scope)?;
        let columns_used =
            (0..columns.len()).filter(|&at| bound.contains(&|part| *part == scope.0[at].value)).collect();
        Ok(Examined { ty: bound.ty, columns_used })
    })?;
    Ok(examined)
}

/// Whether Hive would answer without a job.
fn is_fetch(rel: &Rel) -> bool {
    let streams = matches!(
        rel,
        Rel::Scan(_)
            | Rel::Values { .. }
            | Rel::Filter { .. }
            | Rel::Project { .. }
            | Rel::Limit { .. }
            | Rel::Generate { .. }
    );
    streams && rel.inputs().into_iter().all(is_fetch)
}

impl Compiler<'_> {
    pub(crate) fn rows_sink(&self, relation: Relation) -> (Sink, Destination) {
        let qualify = self.enabled(keys::UNIQUE_COLUMN_NAMES);
        let columns = relation.scope.visible().map(|column| ResultColumn {
            header: if qualify { column.qualified_name() } else { column.name.clone() },
            field: Field::new(&column.name, column.value.ty.clone()),
        });
        let destination = Destination::Rows(columns.collect());
        (Sink { columns: relation.ids(), input: relation.rel, files: None }, destination)
    }

    pub(crate) fn finish(self, source: Option<Rel>, outputs: Vec<(Sink, Destination)>) -> Compiled {
        let (sinks, destinations) = outputs.into_iter().unzip();
        let query = Query { columns: self.columns, source, stored: Vec::new(), sinks };
        Compiled { query, destinations, reads: self.reads, warnings: self.warnings }
    }

    /// A fetch prints a constant decimal without the zeros that pad a column to its scale.
    fn trim_decimal_constants(&mut self, relation: &mut Relation) {
        let mut rel = &mut relation.rel;
        while let Rel::Limit { input, .. } = rel {
            rel = input;
        }
        let Rel::Project { columns, .. } = rel else { return };
        for (id, expr) in columns {
            let (Op::Literal(Value::Integer(value)), &HiveType::Decimal { precision, scale }) = (&expr.op, &expr.ty)
            else {
                continue;
            };
            let (value, trimmed) = decimal::normalize(*value, scale);
            *expr = Expr::literal(Value::Integer(value), HiveType::decimal(precision, trimmed));
            let name = self.columns.name(*id).to_owned();
            let old = std::mem::replace(id, self.columns.add(name, expr.ty.clone()));
            for column in relation.scope.0.iter_mut().filter(|column| column.value.as_column() == Some(old)) {
                column.value = self.columns.read(*id);
            }
        }
    }
}
