//! What is asked of statements about transactional tables, and of those that merge files.

use std::rc::Rc;

use skep_error::{Error, Result, Text, text};
use skep_java::StableSort;
use skep_metastore::{Compaction, Partition, Table, TableKind};
use skep_parser::ast::{AlterTable, TableChange};
use skep_settings::{Settings, keys};

use crate::table::format;
use crate::{Context, access, failure, partition};

const MANAGER: &str = "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager";

pub fn has_transactions(settings: &Settings) -> bool {
    settings.get(keys::TRANSACTION_MANAGER).trim() == MANAGER
}

pub fn transactions_hint() -> Text {
    text!(
        "For a transactional table, first SET hive.support.concurrency=true and SET hive.txn.manager={MANAGER}.",
        "使用事务表前，请先执行 SET hive.support.concurrency=true 和 SET hive.txn.manager={MANAGER}。"
    )
}

/// The rows of a transactional table can be read or written only under the manager that has transactions.
pub fn check_manager(cx: &Context, table: &Table) -> Result<()> {
    if !table.is_transactional() || has_transactions(cx.settings) {
        return Ok(());
    }
    let (name, source) = (table.full_name(), cx.source);
    let message = format!(
        "This command is not allowed on an ACID table {name} with a non-ACID transaction manager. Failed command: {source}"
    );
    Err(Error::coded(10265, message).with_hint(transactions_hint()))
}

/// Checks a COMPACT or a CONCATENATE, and finds what it rewrites. The driver does the rewriting.
pub fn files_to_merge(cx: &Context, statement: &AlterTable) -> Result<(Rc<Table>, Option<Rc<Partition>>)> {
    let table = cx.qualified_table(&statement.table)?;
    access::authorize_owner(cx, "ALTERTABLE_COMPACT", &table)?;
    check_manager(cx, &table)?;
    let partition = statement.partition.as_ref().map(|spec| partition::find(cx, &table, spec)).transpose()?;
    let lacks_partition = table.is_partitioned() && partition.is_none();
    match &statement.change {
        TableChange::Compact { kind, .. } if !["major", "minor"].contains(&kind.value.to_lowercase().as_str()) => {
            Err(Error::coded(10282, "Invalid compaction type, supported values are 'major' and 'minor'")
                .about(kind.span))
        }
        TableChange::Compact { .. } if !table.is_transactional() => {
            Err(failure(format!("Compaction is not allowed on non-ACID table {}", table.full_name())))
        }
        _ if table.is_transactional() && lacks_partition => {
            Err(failure("You must specify a partition to compact for partitioned tables"))
        }
        _ if table.is_transactional() => Ok((table, partition)),
        _ => {
            let storage = partition.as_ref().map_or(&table.storage, |partition| partition.storage(&table));
            let reason = if lacks_partition {
                format!("source table {} is partitioned but no partition desc found.", table.full_name())
            } else if !format::is_columnar(&storage.format) {
                "Concatenate/Merge only supported for RCFile and ORCFile formats".into()
            } else if storage.bucketing.is_some() {
                "Concatenate/Merge can not be performed on bucketed tables".into()
            } else if table.kind != TableKind::Managed {
                "Concatenate/Merge can only be performed on managed tables".into()
            } else {
                return Ok((table, partition));
            };
            Err(Error::semantic(format!("org.apache.hadoop.hive.ql.parse.SemanticException: {reason}")).with_hint(
                text!(
                    "INSERT OVERWRITE from the table into itself merges small files of any kind.",
                    "对任何表，都可以用 INSERT OVERWRITE 把数据写回自身来合并小文件。"
                ),
            ))
        }
    }
}

/// The rows of SHOW COMPACTIONS below its headings.
pub(crate) fn compactions(cx: &Context) -> Vec<String> {
    const NONE: &str = " --- ";
    let tables = cx.metastore.permanent_tables();
    let mut all: Vec<_> =
        tables.flat_map(|table| table.compactions.iter().map(move |compaction| (table, compaction))).collect();
    all.stable_sort_by_key(|(_, compaction)| compaction.id);
    let line = |(table, Compaction { id, partition, major, started, milliseconds }): (&Rc<Table>, &Compaction)| {
        let (partition, kind) = (partition.as_deref().unwrap_or(NONE), if *major { "MAJOR" } else { "MINOR" });
        let (database, name) = (&table.database, &table.name);
        format!("{id}\t{database}\t{name}\t{partition}\t{kind}\tsucceeded\t{NONE}\t{started}\t{milliseconds}\t{NONE}")
    };
    all.into_iter().map(line).collect()
}
