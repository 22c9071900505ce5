//! Compiling a query only to find its mistakes.

use skep_compiler::Environment;
use skep_error::Result;
use skep_parser::ast::Statement;
use skep_settings::Settings;

use super::function_context;
use crate::Session;

impl Session {
    /// Finds a query's wrong names and types as if `database` were current and `settings` applied. It runs nothing,
    /// reads no file, and passes any other kind of statement.
    pub fn check(&self, statement: &Statement, database: &str, settings: &Settings) -> Result<()> {
        let catalog = &self.client.catalog;
        let mut context = function_context(catalog, self.files(), settings);
        context.database = database.into();
        let environment = Environment {
            metastore: self.metastore(),
            settings,
            context: &context,
            macros: &catalog.macros,
            is_draft: true,
        };
        match statement {
            Statement::Query(query) => skep_compiler::compile_query(query, false, environment).map(drop),
            Statement::Insert(insert) => skep_compiler::compile_insert(insert, environment).map(drop),
            Statement::CreateTableAs { query, .. } => skep_compiler::compile_query(query, true, environment).map(drop),
            Statement::CreateView(view) => skep_compiler::compile_query(&view.query, true, environment).map(drop),
            Statement::Explain(explain) => self.check(&explain.statement, database, settings),
            _ => Ok(()),
        }
    }
}
