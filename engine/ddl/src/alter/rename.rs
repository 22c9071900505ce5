//! RENAME TO, which moves a managed table's directory too.

use skep_error::Result;
use skep_metastore::Table;
use skep_parser::ast::TableName;

use super::unable;
use crate::directories::{stored, uri};
use crate::{Context, failure, table};

pub fn rename(cx: &mut Context, old: &Table, name: &TableName) -> Result<()> {
    let mut table = old.clone();
    (table.database, table.name) = cx.qualify(name);
    check_new_name(cx, old, &table).map_err(|error| error.about(name.span()))?;

    // A table that was given a LOCATION of its own stays there.
    if old.owns_files() && !old.temporary && uri(&old.location)? == table::default_location(cx, old)? {
        let (from, to) = (uri(&old.location)?, table::default_location(cx, &table)?);
        if from != to {
            if cx.files.exists(&to) {
                return Err(unable(format!(
                    "New location for this table hive.{} already exists : {to}",
                    table.full_name()
                )));
            }
            cx.move_directory(&from, &to)?;
        }
        table.location = stored(&to);
        for partition in cx.metastore.partitions(old).cloned().collect::<Vec<_>>() {
            if let Some(below) = uri(&partition.location)?.relative_to(&from) {
                let mut moved = (*partition).clone();
                moved.location = stored(&to.join(below));
                cx.metastore.put_partition(old, moved);
            }
        }
    }
    cx.stamp(&mut table.parameters);
    cx.metastore.rename_table(old, table);
    Ok(())
}

fn check_new_name(cx: &Context, old: &Table, renamed: &Table) -> Result<()> {
    let Table { database, name, .. } = renamed;
    if !table::is_valid_name(cx, name) {
        return Err(failure(format!("[{name}]: is not a valid table name")).with_hint(table::name_hint()));
    }
    if let Err(missing) = cx.database(database) {
        let reason = format!("Unable to change partition or table. Database {database} does not exist");
        return Err(unable(reason).with_hint(missing.hint().cloned()));
    }
    if old.full_name() == renamed.full_name() {
        Ok(())
    } else if old.temporary && cx.metastore.table(database, name).is_some_and(|other| other.temporary) {
        Err(unable(format!(
            "Cannot rename temporary table to {name} - temporary table already exists with the same name"
        )))
    } else if !old.temporary && cx.metastore.permanent_table(database, name).is_some() {
        Err(unable(format!("new table {database}.{name} already exists")))
    } else {
        Ok(())
    }
}
