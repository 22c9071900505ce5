//! Adds views to an export, each after those that it reads.

use std::collections::HashMap;
use std::rc::Rc;

use skep_compiler::Environment;
use skep_error::{Error, Result, text};
use skep_metastore::{Column, Table, View};

use super::spelling::{code, list, name, table_name};
use super::tables::partition_clause;
use super::{Draft, about, create};
use crate::query::function_context;

impl Draft<'_> {
    pub fn add_views(&mut self) -> Result<()> {
        let mut visited = HashMap::new();
        self.session.metastore().permanent_tables().try_for_each(|table| self.visit(table, &mut visited).map(drop))
    }

    /// Returns whether the cluster will have `table`. `visited` has that answer for each view so far.
    fn visit(&mut self, table: &Table, visited: &mut HashMap<String, bool>) -> Result<bool> {
        let full_name = table.full_name();
        let Some(view) = &table.view else {
            // The tables of `sys` are in no database of the metastore's.
            return Ok(self.session.metastore().database(&table.database).is_some() && !table.temporary);
        };
        if let Some(is_exported) = visited.get(&full_name) {
            return Ok(*is_exported);
        }
        visited.insert(full_name.clone(), false);
        let mut sources = self.sources(view);
        for source in sources.clone().unwrap_or_default() {
            if !self.visit(&source, visited)? {
                sources = Err(Error::command(format!("{} is not exported", source.full_name())));
            }
        }
        if let Err(cause) = sources {
            let cause = cause.message();
            self.export.notes.push(text!(
                "The view {full_name} is left out, as Hive could not create it: {cause}",
                "未导出视图 {full_name}，因为 Hive 无法创建它：{cause}"
            ));
            return Ok(false);
        }
        self.add_view(table, view).map_err(about(full_name.clone()))?;
        self.export.views += 1;
        visited.insert(full_name, true);
        Ok(true)
    }

    /// Fails if the view no longer compiles, or needs what lasts only for a session.
    fn sources(&self, view: &View) -> Result<Vec<Rc<Table>>> {
        let (session, fresh) = (self.session, skep_ddl::Session::default());
        let settings = &session.client.settings;
        let context = &function_context(&fresh, session.files(), settings);
        let environment =
            Environment { metastore: session.metastore(), settings, context, macros: &fresh.macros, is_draft: false };
        let compiled =
            skep_compiler::compile_query(&skep_parser::parse_query(&view.expanded_text)?, true, environment)?;
        Ok(compiled.reads.into_iter().filter(|read| read.direct).map(|read| read.table).collect())
    }

    fn add_view(&mut self, table: &Table, view: &View) -> Result<()> {
        let (spelled, comment) = (table_name(table)?, create::comment("\n", table.parameter("comment")));
        let head = if table.is_view() {
            let described =
                |column: &Column| Ok(name(&column.name)? + &create::comment(" ", column.comment.as_deref()));
            let mut head = format!("VIEW {spelled} ({}){comment}", list(table.all_columns(), described)?);
            if table.is_partitioned() {
                head += &format!("\nPARTITIONED ON ({})", list(&table.partition_columns, |column| name(&column.name))?);
            }
            head
        } else {
            let rewrite = if view.rewrite_enabled { "" } else { " DISABLE REWRITE" };
            format!("MATERIALIZED VIEW {spelled}{rewrite}{comment}{}", create::format(&table.storage.format))
        };
        let properties = create::properties("\nTBLPROPERTIES", &table.parameters);
        self.views += &format!("\nCREATE {head}{properties}\nAS {};\n", code(&view.expanded_text)?);
        for partition in self.session.metastore().partitions(table) {
            self.views += &format!("ALTER VIEW {spelled} ADD {};\n", partition_clause(table, partition)?);
        }
        Ok(())
    }
}
