//! Views and CTEs, which are compiled afresh wherever they are named.

use skep_error::{Class, Error, Result};
use skep_metastore::Table;
use skep_parser::ast;

use super::Nesting;
use crate::compiler::Compiler;
use crate::scope::{Named, Relation, Scope};

impl Compiler<'_> {
    pub(super) fn cte(&mut self, cte: &ast::Cte, alias: &str) -> Result<Relation> {
        let name = &cte.name.name;
        check_cycle("cte", &self.open_ctes, name).map_err(|error| error.about(cte.name.span))?;
        self.open_ctes.push(name.clone());
        let relation = self.subquery_source(&cte.query, alias);
        self.open_ctes.pop();
        relation
    }

    pub(super) fn view(&mut self, view: &Table, written: &ast::TableName, alias: &str) -> Result<Relation> {
        let name = view.full_name();
        let open: Vec<_> = self.defined_view.iter().chain(&self.open_views).cloned().collect();
        check_cycle("view", &open, &name).map_err(|error| error.about(written.span()))?;
        let text = view.view.as_ref().map_or("", |view| &view.expanded_text);

        // Its text is apart from the statement's, and sees none of the statement's CTEs.
        let outside = (self.rewrites.take(), std::mem::take(&mut self.ctes), std::mem::take(&mut self.open_ctes));
        self.open_views.push(name);
        let compiled = skep_parser::parse_query(text).and_then(|query| self.query(&query, Nesting::Source(alias)));
        self.open_views.pop();
        (self.rewrites, self.ctes, self.open_ctes) = outside;

        let Relation { rel, scope } =
            compiled.map_err(|error| inside_view(&error, view, text, alias).about(written.span()))?;
        let named = view.all_columns().zip(scope.visible());
        let columns = named.map(|(declared, column)| Named::new(Some(alias), &declared.name, column.value.clone()));
        Ok(Relation { rel, scope: Scope(columns.collect()) })
    }
}

fn check_cycle(kind: &str, open: &[String], name: &String) -> Result<()> {
    let Some(start) = open.iter().position(|known| known == name) else { return Ok(()) };
    let cycle = open[start..].join(" -> ");
    Err(Error::semantic(format!("Recursive {kind} {name} detected (cycle: {cycle} -> {name}).")))
}

/// Restates an error whose position is in the view's text.
fn inside_view(error: &Error, view: &Table, text: &str, alias: &str) -> Error {
    let message = error.message();
    if *error.class() == Class::Unsupported
        || message.starts_with("Recursive")
        || message.contains("in definition of VIEW")
    {
        return Error::new(error.class().clone(), message).with_hint(error.hint().cloned());
    }
    let position = error.span().map(|span| span.position(text));
    let line = position.map(|at| format!("Line {}:{} ", at.line, at.column)).unwrap_or_default();
    let name = &view.name;
    Error::semantic(format!("{line}{message} in definition of VIEW {name} [\n{text}\n] used as {alias}")).with_hint(
        skep_error::text!(
            "A view keeps only its query. Something that {name} reads has been dropped or changed since it was made.",
            "视图只保存查询语句。{name} 所依赖的表或列在建视图之后被删除或修改了。"
        ),
    )
}
