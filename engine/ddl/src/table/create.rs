//! CREATE TABLE: with columns, LIKE another, or for the rows of a query.

use std::rc::Rc;

use skep_error::{Error, Result, text};
use skep_hdfs::{Disk, Uri};
use skep_metastore::{Column, Storage, Table, TableKind, statistics};
use skep_parser::ast::{ColumnDef, CreateTable, RowFormat, TableName};
use skep_settings::keys;
use skep_types::{Field, HiveType};

use super::{check_columns, columns, constraints, format, is_valid_name, layout, name_hint, serde, settle_kind};
use crate::context::LAST_DDL_TIME;
use crate::directories::{self, in_metastore, stored};
use crate::{Context, access, database, failure, refusal};

pub fn create(cx: &mut Context, statement: &CreateTable) -> Result<()> {
    if statement.if_not_exists && is_taken(cx, statement) {
        return Ok(());
    }
    let mut table = match &statement.like {
        Some(model) => define_like(cx, statement, &*cx.table(model)?)?,
        None => define(cx, statement, columns(&statement.columns))?,
    };
    complete(cx, statement, &mut table)?;
    constraints::check_definitions(cx, &table, &statement.constraints)?;

    // Hive takes a table for empty unless it is told where its files are.
    let files = cx.files.data_files(&directories::uri(&table.location)?).map_err(in_metastore)?;
    let taken_for_empty = statement.storage.location.is_none() || (files.is_empty() && !statement.external);
    if taken_for_empty
        && !table.is_partitioned()
        && !table.is_transactional()
        && cx.settings.get(keys::STATS_AUTOGATHER)
    {
        statistics::mark_empty(&mut table.parameters, &table.storage.columns);
    }
    let mut table = (*register_table(cx, table)?).clone();
    constraints::add(cx, &mut table, &statement.constraints)?;
    cx.metastore.put_table(table);
    Ok(())
}

/// The table that `CREATE TABLE .. AS` makes for a query with these columns, to be given to [`register_table`]. There
/// is none if IF NOT EXISTS finds the name taken.
pub fn table_for_query(cx: &Context, statement: &CreateTable, fields: &[Field]) -> Result<Option<Table>> {
    let refused = if !statement.columns.is_empty() {
        Some((10065, "CREATE TABLE AS SELECT command cannot specify the list of columns for the target table"))
    } else if !statement.partitioned_by.is_empty() || statement.buckets.is_some() {
        Some((10068, "CREATE-TABLE-AS-SELECT does not support partitioning in the target table"))
    } else {
        statement.external.then_some((10070, "CREATE-TABLE-AS-SELECT cannot create external table"))
    };
    if let Some((code, message)) = refused {
        return Err(Error::coded(code, message).about(statement.name.span()).with_hint(text!(
            "Create the table first, then fill it with INSERT .. SELECT.",
            "请先建表，再用 INSERT .. SELECT 写入数据。"
        )));
    }
    if is_taken(cx, statement) {
        let (database, name) = cx.qualify(&statement.name);
        let message =
            format!("org.apache.hadoop.hive.ql.parse.SemanticException: Table already exists: {database}.{name}");
        let error = Error::semantic(message).about(statement.name.span()).with_hint(taken_hint(&name));
        return if statement.if_not_exists { Ok(None) } else { Err(error) };
    }
    if let Some(field) = fields.iter().find(|field| field.ty == HiveType::Void) {
        let message = "CREATE-TABLE-AS-SELECT creates a VOID type, please use CAST to specify the type, near field: ";
        return Err(Error::coded(10305, format!("{message} {}", field.name)));
    }
    let mut table = define(cx, statement, super::query_columns(fields))?;
    access::authorize_creation(cx, "CREATETABLE_AS_SELECT", &table.database)?;
    complete(cx, statement, &mut table)?;
    Ok(Some(table))
}

/// Adds a new table or view to the metastore, makes its directory, and gives its owner every privilege on it.
pub fn register_table(cx: &mut Context, mut table: Table) -> Result<Rc<Table>> {
    if !table.is_view() {
        let is_new = cx.make_directory(&table.location)?;
        let uncounted = !table.is_partitioned() && !table.parameters.contains_key(statistics::NUM_FILES);
        if !is_new && uncounted && cx.settings.get(keys::STATS_AUTOGATHER) {
            cx.count_files(&table.location, &mut table.parameters)?;
        }
    }
    if !table.temporary {
        table.parameters.entry(LAST_DDL_TIME.into()).or_insert_with(|| cx.now().to_string());
    }
    let table = cx.metastore.put_table(table);
    access::grant_to_owner(cx, &table);
    Ok(table)
}

/// A temporary table may hide a permanent one.
fn is_taken(cx: &Context, statement: &CreateTable) -> bool {
    let (database, name) = cx.qualify(&statement.name);
    if statement.temporary {
        cx.metastore.table(&database, &name).is_some_and(|table| table.temporary || statement.if_not_exists)
    } else {
        cx.metastore.permanent_table(&database, &name).is_some()
    }
}

fn taken_hint(name: &str) -> skep_error::Text {
    text!(
        "To start again, run DROP TABLE {name} first. To keep the table, write CREATE TABLE IF NOT EXISTS.",
        "若要重建，请先执行 DROP TABLE {name}；若要保留原表，请使用 CREATE TABLE IF NOT EXISTS。"
    )
}

/// A table or view of the current user's, with nothing but its name and storage.
pub fn blank(cx: &Context, name: &TableName, storage: Storage) -> Result<Table> {
    let (database, table) = cx.qualify(name);
    cx.database(&database).map_err(|error| error.about(name.span()))?;
    if !is_valid_name(cx, &table) {
        let message = format!("org.apache.hadoop.hive.ql.metadata.HiveException: [{table}]: is not a valid table name");
        return Err(failure(message).about(name.span()).with_hint(name_hint()));
    }
    Ok(Table::new(&database, &table, storage, cx.principal(), cx.now()))
}

fn define(cx: &Context, statement: &CreateTable, data_columns: Vec<Column>) -> Result<Table> {
    let format = format::of_new_table(cx.settings, &statement.storage, statement.external)?;
    if data_columns.is_empty() && serde::has_metastore_schema(&format.serde) {
        let error = Error::coded(10043, "Either list of columns or a custom serializer should be specified");
        return Err(error.about(statement.name.span()));
    }
    check_columns(&data_columns, &|name| {
        let error = super::duplicate_column(name);
        statement
            .columns
            .iter()
            .rfind(|def| def.name.name == name)
            .map_or(error.clone(), |def| error.about(def.name.span))
    })?;
    let bucketing = statement.buckets.as_ref().map(|buckets| layout::bucketing(buckets, &data_columns)).transpose()?;
    let skew = statement.skew.as_ref().map(|skew| layout::skew(skew, &data_columns)).transpose()?;
    let partition_columns = partition_columns(&statement.partitioned_by, &data_columns)?;

    let storage = Storage { columns: data_columns, format, bucketing: bucketing.flatten(), skew };
    let mut table = Table { partition_columns, ..blank(cx, &statement.name, storage)? };
    table.parameters.insert("bucketing_version".into(), "2".into());
    table.parameters.extend(statement.comment.clone().map(|comment| ("comment".into(), comment)));
    if let Some(bucketing) = &table.storage.bucketing
        && let Some(leading) = bucketing.sorted_by.get(..bucketing.columns.len())
        && bucketing.columns.iter().all(|name| leading.iter().any(|sort| sort.name == *name))
    {
        table.parameters.insert("SORTBUCKETCOLSPREFIX".into(), "TRUE".into());
    }
    Ok(table)
}

fn partition_columns(definitions: &[ColumnDef], data_columns: &[Column]) -> Result<Vec<Column>> {
    for ColumnDef { name, ty, .. } in definitions {
        if !ty.is_primitive() {
            let message = format!("Partition column must be of primitive type. Found {} of type: {ty}", name.name);
            return Err(Error::coded(10126, message).about(name.span));
        }
        if data_columns.iter().any(|column| column.name == name.name) {
            return Err(Error::coded(10035, "Column repeated in partitioning columns").about(name.span).with_hint(
                text!(
                    "A partition column lives in directory names, not in the files. Declare {} only in PARTITIONED BY.",
                    "分区列保存在目录名里，不在数据文件中。{} 只需写在 PARTITIONED BY 里。",
                    name.name
                ),
            ));
        }
    }
    let columns = columns(definitions);
    check_columns(&columns, &|name| refusal("MetaException", format!("Duplicate partition column name: {name}")))?;
    Ok(columns)
}

/// LIKE copies the columns and how they are stored, but none of the table's properties.
fn define_like(cx: &Context, statement: &CreateTable, model: &Table) -> Result<Table> {
    let given = format::of_new_table(cx.settings, &statement.storage, statement.external)?;
    let mut table = blank(cx, &statement.name, model.storage.clone())?;
    table.partition_columns = model.partition_columns.clone();
    let format = &mut table.storage.format;
    if model.view.is_some() {
        *format = given;
        table.parameters.insert("bucketing_version".into(), "2".into());
    } else if statement.storage.file_format.is_some() {
        let inherited = std::mem::replace(format, given).properties;
        if !matches!(statement.storage.row_format, Some(RowFormat::Serde { .. })) {
            format.properties = inherited;
        }
    }
    Ok(table)
}

/// Adds the properties and the location, and makes the checks that Hive leaves to its metastore.
fn complete(cx: &Context, statement: &CreateTable, table: &mut Table) -> Result<()> {
    let span = statement.name.span();
    table.temporary = statement.temporary;
    if table.temporary && table.is_partitioned() {
        return Err(Error::semantic("Partition columns are not supported on temporary tables").about(span));
    }
    table.parameters.extend(statement.properties.iter().cloned());
    crate::check_manager(cx, table).map_err(|error| error.about(span))?;
    if statement.external {
        table.kind = TableKind::External;
        table.parameters.insert("EXTERNAL".into(), "TRUE".into());
    }
    let location = match &statement.storage.location {
        Some(path) => directories::resolve(path, &cx.files.base(Disk::Hdfs))?,
        None => default_location(cx, table)?,
    };
    table.location = stored(&location);

    let mut storage = table.storage.clone();
    serde::initialize(table, &mut storage)?;
    table.storage = storage;
    if is_taken(cx, statement) {
        let error = match table.full_name() {
            name if table.temporary => refusal("MetaException", format!("Temporary table {name} already exists")),
            name => refusal("AlreadyExistsException", format!("Table hive.{name} already exists")),
        };
        return Err(error.about(span).with_hint(taken_hint(&table.name)));
    }
    settle_kind(cx, table).map_err(|message| refusal("MetaException", message).about(span))
}

pub fn default_location(cx: &Context, table: &Table) -> Result<Uri> {
    if table.temporary {
        let space = Uri::hdfs("/tmp/hive").join(cx.user()).join("_tmp_space.db");
        return Ok(space.join(&format!("{:016x}", cx.files.writers().next())));
    }
    Ok(database::directory(cx, &*cx.database(&table.database)?)?.join(&table.name))
}
