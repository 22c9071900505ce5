//! Views, plain and materialized. The compiler says what their queries give.

use std::rc::Rc;

use skep_error::{Error, Result, text};
use skep_hdfs::Disk;
use skep_metastore::{Column, Privilege, Storage, Table, TableKind, View};
use skep_parser::ast::{CreateView, Materialization, ViewMode};
use skep_settings::keys;
use skep_types::{Field, StorageFormat};

use crate::access::{self, Access};
use crate::directories::{self, stored};
use crate::table::{self, format, serde};
use crate::{Context, failure};

const VIEW_EXCEPTION: &str = "org.apache.hadoop.hive.ql.optimizer.calcite.CalciteViewSemanticException";

/// What the compiler finds out about a view's query.
pub struct ViewQuery<'a> {
    /// Under the names that the query gives them.
    pub fields: &'a [Field],
    pub expanded_text: &'a str,
    /// The tables and views that the query names.
    pub reads: &'a [Rc<Table>],
}

/// Creates or replaces a plain view.
pub fn create_view(cx: &mut Context, statement: &CreateView, query: &ViewQuery) -> Result<()> {
    let view = define(cx, statement, query)?;
    let Some(old) = existing(cx, statement, &view)? else { return table::register_table(cx, view).map(drop) };

    let span = statement.name.span();
    match old.kind {
        TableKind::View => access::authorize_owner(cx, "ALTERVIEW_AS", &old)?,
        TableKind::MaterializedView => {
            let message = format!("Attempt to replace materialized view {} with view", old.name);
            return Err(Error::coded(10401, message).about(span));
        }
        _ => {
            let message = format!(
                "Existing table is not a view\n The following is an existing table, not a view: {}",
                old.full_name()
            );
            return Err(Error::coded(10218, message).about(span));
        }
    }
    if cx.metastore.partitions(&old).next().is_some() {
        let message =
            "Cannot replace a view with CREATE VIEW or REPLACE VIEW or ALTER VIEW AS SELECT if the view has partitions";
        return Err(Error::coded(10217, message).about(span));
    }
    let mut parameters = old.parameters.clone();
    parameters.extend(view.parameters.clone());
    cx.metastore.put_table(Table { id: old.id, owner: old.owner.clone(), created: old.created, parameters, ..view });
    Ok(())
}

/// Creates a materialized view with no rows yet. Returns false if IF NOT EXISTS finds the name taken.
pub fn create_materialized_view(
    cx: &mut Context,
    statement: &CreateView,
    how: &Materialization,
    query: &ViewQuery,
) -> Result<bool> {
    let mut table = define(cx, statement, query)?;
    table.kind = TableKind::MaterializedView;
    if existing(cx, statement, &table)?.is_some() {
        return Ok(false);
    }
    let default = cx.settings.get(keys::MATERIALIZED_VIEW_FORMAT);
    let format = format::storage_format(
        cx.settings,
        how.storage.row_format.as_ref(),
        how.storage.file_format.as_ref(),
        &default,
    )?;
    let mut storage = Storage { format, ..table.storage.clone() };
    serde::initialize(&table, &mut storage)?;
    table.storage = storage;
    table.location = stored(&match &how.storage.location {
        Some(path) => directories::resolve(path, &cx.files.base(Disk::Hdfs))?,
        None => table::default_location(cx, &table)?,
    });
    if let Some(view) = &mut table.view {
        view.sources = query.reads.iter().filter(|source| !source.is_view()).map(|source| source.id).collect();
    }
    set_rewrite(cx, &mut table, how.rewrite).map_err(|error| error.about(statement.name.span()))?;
    table::register_table(cx, table).map(|_| true)
}

pub(crate) fn set_rewrite(cx: &Context, table: &mut Table, enabled: bool) -> Result<()> {
    let Some(view) = table.view.as_mut().filter(|_| table.kind == TableKind::MaterializedView) else {
        return Err(Error::semantic(format!("{} is not a materialized view", table.full_name())));
    };
    if enabled
        && cx.metastore.permanent_tables().any(|source| view.sources.contains(&source.id) && !source.is_transactional())
    {
        let message = "Automatic rewriting for materialized view cannot be enabled if the materialized view uses \
                       non-transactional tables";
        return Err(Error::semantic(message)
            .with_hint(text!("Write DISABLE REWRITE after the view's name.", "请在视图名之后加上 DISABLE REWRITE。")));
    }
    view.rewrite_enabled = enabled;
    Ok(())
}

/// What already has the view's name, where the statement allows for that.
fn existing(cx: &Context, statement: &CreateView, view: &Table) -> Result<Option<Rc<Table>>> {
    let span = statement.name.span();
    match (cx.metastore.permanent_table(&view.database, &view.name), statement.mode) {
        (None, ViewMode::Alter) => {
            let message = "Cannot ALTER VIEW AS SELECT if view currently does not exist";
            Err(Error::coded(10216, format!("{message}\n The following view does not exist: {}", view.full_name()))
                .about(span))
        }
        // Hive 3.1.3 overlooks IF NOT EXISTS on a plain view.
        (Some(old), ViewMode::Create) if !statement.if_not_exists || view.is_view() || old.kind != view.kind => {
            let hint = (old.is_view() && view.is_view())
                .then(|| text!("CREATE OR REPLACE VIEW redefines it.", "可用 CREATE OR REPLACE VIEW 重新定义它。"));
            Err(failure(format!("Table already exists: {}", view.full_name())).about(span).with_hint(hint))
        }
        (old, _) => Ok(old.cloned()),
    }
}

fn define(cx: &Context, statement: &CreateView, query: &ViewQuery) -> Result<Table> {
    if statement.if_not_exists && statement.mode != ViewMode::Create {
        return Err(Error::semantic("Can't combine IF NOT EXISTS and OR REPLACE."));
    }
    let mut columns = columns(statement, query.fields)?;
    let partition_columns = partition_columns(statement, &mut columns)?;
    let format = StorageFormat { serde: String::new(), properties: Default::default(), ..StorageFormat::text() };
    let mut view = table::blank(cx, &statement.name, Storage::new(columns, format))?;
    view.kind = TableKind::View;
    view.partition_columns = partition_columns;
    view.parameters.insert("bucketing_version".into(), "2".into());
    view.parameters.extend(statement.comment.clone().map(|comment| ("comment".into(), comment)));
    view.parameters.extend(statement.properties.iter().cloned());
    view.view = Some(View {
        original_text: statement.query.span.text(cx.source).into(),
        expanded_text: query.expanded_text.into(),
        rewrite_enabled: false,
        sources: Vec::new(),
    });

    // A view lends what it reads to others, so its owner must be free to grant that.
    let lent = query.reads.iter().map(|table| Access { table, privilege: Privilege::Select, with_grant: true });
    access::authorize(cx, "CREATEVIEW", &lent.collect::<Vec<_>>())?;
    access::authorize_creation(cx, "CREATEVIEW", &view.database)?;
    Ok(view)
}

fn columns(statement: &CreateView, fields: &[Field]) -> Result<Vec<Column>> {
    let mut columns = table::query_columns(fields);
    table::check_columns(&columns, &table::duplicate_column)?;
    if statement.columns.is_empty() {
        return Ok(columns);
    }
    if statement.columns.len() != columns.len() {
        let message = "The number of columns produced by the SELECT clause does not match the number of column names \
                       specified by CREATE VIEW";
        return Err(Error::semantic(format!("{VIEW_EXCEPTION}: {message}")).about(statement.name.span()));
    }
    for (column, (name, comment)) in columns.iter_mut().zip(&statement.columns) {
        (column.name, column.comment) = (name.name.clone(), comment.clone());
    }
    table::check_columns(&columns, &|name| {
        failure(format!(
            "org.apache.hadoop.hive.ql.metadata.HiveException: Duplicate column name {name} in the table definition."
        ))
    })?;
    Ok(columns)
}

/// Takes the columns of PARTITIONED ON off the end of `columns`.
fn partition_columns(statement: &CreateView, columns: &mut Vec<Column>) -> Result<Vec<Column>> {
    let names = &statement.partitioned_on;
    let taken = columns.split_off(columns.len().saturating_sub(names.len()));
    let message = if !taken.iter().map(|column| &column.name).eq(names.iter().map(|ident| &ident.name)) {
        "Rightmost columns in view output do not match PARTITIONED ON clause"
    } else if columns.is_empty() {
        "At least one non-partitioning column must be present in view"
    } else {
        return Ok(taken);
    };
    Err(Error::semantic(format!("{VIEW_EXCEPTION}: {message}")))
}
