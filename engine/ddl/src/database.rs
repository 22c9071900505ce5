//! CREATE, ALTER, DROP and USE of a database.

use skep_error::{Result, text};
use skep_hdfs::{Disk, Uri};
use skep_metastore::{DEFAULT_DATABASE, Database};
use skep_parser::ast::{AlterDatabase, CreateDatabase, Ident};
use skep_settings::keys;

use crate::directories::{self, in_metastore, stored};
use crate::{Context, access, failure, java_text, refusal, table};

pub fn create(cx: &mut Context, statement: &CreateDatabase) -> Result<()> {
    let Ident { name, written, span, .. } = &statement.name;
    if cx.metastore.database(name).is_some() {
        if statement.if_not_exists {
            return Ok(());
        }
        return Err(failure(format!("Database {written} already exists")).about(*span).with_hint(text!(
            "CREATE DATABASE IF NOT EXISTS leaves it as it is.",
            "使用 CREATE DATABASE IF NOT EXISTS 可在已存在时跳过。"
        )));
    }
    if !table::is_valid_name(cx, name) {
        let error = refusal("InvalidObjectException", format!("{written} is not a valid database name"));
        return Err(error.about(*span).with_hint(table::name_hint()));
    }
    let location = match &statement.location {
        Some(path) => directories::resolve(path, &cx.files.base(Disk::Hdfs))?,
        None => warehouse(cx)?.join(&format!("{name}.db")),
    };
    cx.make_directory(&stored(&location))?;
    cx.metastore.put_database(Database {
        id: 0,
        name: name.clone(),
        comment: statement.comment.clone(),
        location: stored(&location),
        owner: cx.principal(),
        parameters: statement.properties.iter().cloned().collect(),
    });
    Ok(())
}

fn warehouse(cx: &Context) -> Result<Uri> {
    cx.files.resolve(&cx.settings.get(keys::WAREHOUSE_DIR), Disk::Hdfs).map_err(in_metastore)
}

/// Where a database's new tables go. For the default database, that follows the warehouse setting.
pub fn directory(cx: &Context, database: &Database) -> Result<Uri> {
    if database.name == DEFAULT_DATABASE { warehouse(cx) } else { directories::uri(&database.location) }
}

pub fn alter(cx: &mut Context, name: &Ident, change: &AlterDatabase) -> Result<()> {
    let mut database = (*cx.database_or_current(Some(name))?).clone();
    match change {
        AlterDatabase::SetProperties(properties) => database.parameters.extend(properties.iter().cloned()),
        AlterDatabase::SetOwner(owner) => database.owner = access::principal(owner),
        AlterDatabase::SetLocation(path) => database.location = stored(&directories::resolve_absolute(path, true)?),
    }
    cx.metastore.put_database(database);
    Ok(())
}

pub fn drop(cx: &mut Context, name: &Ident, if_exists: bool, cascade: bool) -> Result<()> {
    let database = match cx.database_or_current(Some(name)) {
        Err(_) if if_exists => return Ok(()),
        found => found?,
    };
    if database.name == DEFAULT_DATABASE {
        return Err(refusal("MetaException", "Can not drop default database in catalog hive").about(name.span));
    }
    let every_table = cx.metastore.permanent_tables().chain(cx.metastore.temporary_tables());
    let tables: Vec<_> = every_table.filter(|table| table.database == database.name).cloned().collect();
    if !cascade && tables.iter().any(|table| !table.temporary) {
        let message = format!("Database {} is not empty. One or more tables exist.", database.name);
        let some = java_text::join(tables.iter().take(3).map(|table| &table.name), ", ");
        return Err(refusal("InvalidOperationException", message).about(name.span).with_hint(text!(
            "Drop its tables first (such as {some}), or add CASCADE to drop them with it.",
            "请先删除其中的表（如 {some}），或加上 CASCADE 连表一起删除。"
        )));
    }
    for table in &tables {
        table::remove(cx, table)?;
    }
    cx.metastore.remove_database(&database);
    cx.delete_directory(&database.location)
}

pub fn use_database(cx: &mut Context, name: &Ident) -> Result<()> {
    cx.session.database = cx.database_or_current(Some(name))?.name.clone();
    Ok(())
}
