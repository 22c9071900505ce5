//! The DDL that needs the compiler: views, materialized views, and the expressions of macros and constraints.

use skep_compiler::{Compiled, Destination, Environment, TableWrite};
use skep_ddl::{Examined, ViewQuery};
use skep_error::{Error, Result, text};
use skep_metastore::{Table, TableKind};
use skep_parser::ast::{AlterTable, CreateView, Expr, PartitionValue, Statement, TableChange, TableName};
use skep_parser::quote::{identifier, literal};
use skep_settings::keys;
use skep_types::Field;

use super::function_context;
use crate::Output;
use crate::execution::Execution;
use crate::sql_text::table_name;

/// What the `ddl` crate is lent of the compiler.
pub fn examine(cx: &skep_ddl::Context, expr: &Expr, columns: &[Field]) -> Result<Examined> {
    let context = &function_context(cx.session, cx.files, cx.settings);
    let environment = Environment {
        metastore: cx.metastore,
        settings: cx.settings,
        context,
        macros: &cx.session.macros,
        is_draft: false,
    };
    skep_compiler::describe_expression(expr, columns, environment)
}

impl Execution<'_, '_> {
    pub async fn create_view(&mut self, view: &CreateView) -> Result<()> {
        let context = self.function_context();
        let described =
            skep_compiler::describe_view(view, &self.outcome.statement, self.compiler_environment(&context))?;
        let direct = described.reads.iter().filter(|read| read.direct);
        let reads: Vec<_> = direct.map(|read| read.table.clone()).collect();
        let query = ViewQuery { fields: &described.fields, expanded_text: &described.expanded_text, reads: &reads };
        match &view.materialized {
            None => self.with_ddl(|cx| skep_ddl::create_view(cx, view, &query))?,
            Some(how) => {
                if self.with_ddl(|cx| skep_ddl::create_materialized_view(cx, view, how, &query))? {
                    self.run_query(&Statement::RebuildView(view.name.clone())).await?;
                }
            }
        }
        self.outcome.output = Output::rows(described.fields, Vec::new());
        Ok(())
    }

    /// Hive plans a query of each partition that is added to a view, so strict mode can refuse it.
    pub fn check_view_partitions(&mut self, alter: &AlterTable) -> Result<()> {
        let TableChange::AddPartitions { partitions, .. } = &alter.change else { return Ok(()) };
        let view = self.with_ddl(|cx| cx.table(&alter.table))?;
        if !view.is_view() || !self.settings().strict(keys::STRICT_NO_PARTITION_FILTER) {
            return Ok(());
        }
        for (spec, _) in partitions {
            let equalities = spec.values.iter().filter_map(|PartitionValue { column, value }| {
                Some(format!("{} = {}", identifier(&column.name), literal(&value.as_ref()?.text)))
            });
            let sql = format!("SELECT * FROM {} WHERE {}", table_name(&view), Vec::from_iter(equalities).join(" AND "));
            self.prepare(&skep_parser::parse(&sql)?, false)?;
        }
        self.outcome.planned = None;
        Ok(())
    }

    /// The query of a materialized view, as an INSERT OVERWRITE of it.
    pub(super) fn compile_rebuild(&mut self, name: &TableName) -> Result<Compiled> {
        let table = self.with_ddl(|cx| cx.table(name))?;
        let Table { kind: TableKind::MaterializedView, view: Some(view), .. } = &*table else {
            return Err(Error::coded(10403, format!("The table {name} is not a materialized view")).about(name.span()));
        };
        let context = self.function_context();
        // The spans of an error in the stored text mean nothing in this statement.
        let mut compiled = skep_parser::parse_query(&view.expanded_text)
            .and_then(|query| skep_compiler::compile_query(&query, true, self.compiler_environment(&context)))
            .map_err(|error| error.at(name.span()))?;
        let sink = &mut compiled.query.sinks[0];
        let types = sink.columns.iter().map(|&id| compiled.query.columns.ty(id));
        if !types.eq(table.storage.columns.iter().map(|column| &column.ty)) {
            return Err(Error::semantic(format!("The query of {name} no longer gives the types of its columns"))
                .with_hint(text!("Drop the materialized view and create it again.", "请删除该物化视图后重新创建。")));
        }
        sink.files = Some(skep_compiler::table_layout(&table, 0, false, self.settings()));

        compiled.destinations = vec![Destination::Table(TableWrite::new(table, true))];
        Ok(compiled)
    }
}
