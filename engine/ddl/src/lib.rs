//! Statements that only read or change metadata: the metastore, and the names in HDFS.
//!
//! Nothing here undoes its own work. After an error, the driver rolls back the metastore and the file systems.

mod access;
mod alter;
mod context;
mod database;
mod describe;
mod directories;
mod function;
mod java_text;
mod listing;
mod partition;
mod show;
pub mod sys;
mod table;
mod transactions;
mod view;

use skep_error::{Error, Result};
use skep_parser::ast::Ddl;

pub use access::{Access, authorization, authorize};
pub use context::{Context, Examined, Session};
pub use listing::Listing;
pub use partition::{check_values as check_partition_values, partition_spec, unknown_partitions};
pub use show::{NamePattern, create_table_statement};
pub use table::format::storage_format;
pub use table::layout::MAX_BUCKETS;
pub use table::serde::{bad_avro_schema, can_replace_columns};
pub use table::{
    blank, check_width, columns_to_truncate, default_location, drop_temporary_tables, register_table, table_for_query,
};
pub use transactions::{check_manager, files_to_merge, has_transactions, transactions_hint};
pub use view::{ViewQuery, create_materialized_view, create_view};

/// Runs `statement`, and returns its rows if it is one that has any.
pub fn execute(cx: &mut Context, statement: &Ddl) -> Result<Option<Listing>> {
    access::authorize_ddl(cx, statement)?;
    match statement {
        Ddl::Show(show) => return show::show(cx, show).map(Some),
        Ddl::Describe(describe) => return describe::describe(cx, describe).map(Some),
        Ddl::Msck { repair, table, add, drop } => {
            let repairs = partition::Repairs { add: *repair && *add, drop: *repair && *drop };
            return partition::check(cx, table.as_ref(), repairs).map(Some);
        }
        Ddl::CreateDatabase(create) => database::create(cx, create),
        Ddl::AlterDatabase { name, change } => database::alter(cx, name, change),
        Ddl::DropDatabase { name, if_exists, cascade } => database::drop(cx, name, *if_exists, *cascade),
        Ddl::Use(name) => database::use_database(cx, name),
        Ddl::CreateTable(create) => table::create(cx, create),
        Ddl::AlterTable(alter) => alter::alter(cx, alter),
        Ddl::Drop { kind, name, if_exists, purge: _ } => table::drop(cx, *kind, name, *if_exists),
        Ddl::Truncate { target, columns } => table::truncate(cx, target, columns),
        // Only the driver can run the script that declares it.
        Ddl::CreateFunction(_) => Ok(()),
        Ddl::DropFunction { name, temporary, if_exists } => function::drop(cx, name, *temporary, *if_exists),
        // The metastore holds no functions to reload.
        Ddl::ReloadFunctions => Ok(()),
        Ddl::CreateMacro(create) => function::create_macro(cx, create),
        Ddl::DropMacro { name, if_exists } => function::drop_macro(cx, name, *if_exists),
    }?;
    Ok(None)
}

/// A failure that Hive finds only once it is carrying the statement out.
fn failure(message: impl Into<String>) -> Error {
    Error::execution("DDLTask", 1, message)
}

/// A [`failure`] that comes from Hive's metastore, as one of its Thrift exceptions.
fn refusal(exception: &str, message: impl std::fmt::Display) -> Error {
    failure(format!("{exception}(message:{message})"))
}
