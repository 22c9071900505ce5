//! SHOW.

mod create;
mod status;

use skep_error::{Error, Result, text};
use skep_hdfs::{FsResult, Pattern};
use skep_java::StableSort;
use skep_metastore::{Table, TableKind, unescape_path_name};
use skep_parser::ast::{Ident, Show, TableName, TableOrPartition};

pub use create::create_table_statement;

use crate::listing::padded;
use crate::{Context, Listing, failure, function, partition, transactions};

/// `*` is any text, `.` is any character, and `|` parts choices. Case does not matter.
pub struct NamePattern(Vec<Pattern>);

impl NamePattern {
    pub fn new(pattern: Option<&str>) -> FsResult<Self> {
        let glob = |choice: &str| {
            let piece = |character| match character {
                '*' => "*".into(),
                '.' => "?".into(),
                _ => format!("\\{character}"),
            };
            Pattern::new(&choice.trim().to_lowercase().chars().map(piece).collect::<String>())
        };
        pattern.unwrap_or("*").split('|').map(glob).collect::<FsResult<_>>().map(Self)
    }

    pub fn matches(&self, name: &str) -> bool {
        self.0.iter().any(|choice| choice.matches(name))
    }
}

pub fn show(cx: &mut Context, statement: &Show) -> Result<Listing> {
    match statement {
        Show::Databases { pattern } => {
            let names = cx.metastore.databases().map(|database| database.name.clone()).collect();
            Ok(Listing::new(&["database_name"], matching(cx, names, pattern)?))
        }
        Show::Tables { database, pattern } => tables(cx, database, pattern, None),
        Show::Views { database, pattern } => tables(cx, database, pattern, Some(TableKind::View)),
        Show::MaterializedViews { database, pattern } => {
            tables(cx, database, pattern, Some(TableKind::MaterializedView))
        }
        Show::Columns { table, database, pattern } => columns(cx, table, database, pattern),
        Show::Functions { pattern, like } => function::show(cx, pattern.as_deref(), *like),
        Show::Partitions(target) => partitions(cx, target),
        Show::CreateDatabase(name) => {
            Ok(Listing::new(&["createdb_stmt"], vec![create::database(&*cx.database_or_current(Some(name))?)]))
        }
        Show::CreateTable(name) => {
            Ok(Listing::new(&["createtab_stmt"], vec![create::table(&*cx.table(name)?, &name.to_string())]))
        }
        Show::TableExtended { database, pattern, partition } => {
            status::show(cx, database.as_ref(), pattern, partition.as_ref())
        }
        Show::Properties { table, key } => Ok(properties(&*cx.qualified_table(table)?, key.as_deref())),
        Show::Locks { .. } if !transactions::has_transactions(cx.settings) => {
            Err(failure("show Locks LockManager not specified"))
        }
        // Each statement commits before the next begins, so no lock or transaction is ever open.
        Show::Locks { .. } => Ok(under_headings(
            "lockid database table partition lock_state blocked_by lock_type transaction_id last_heartbeat acquired_at \
             user hostname agent_info",
            "Lock ID\tDatabase\tTable\tPartition\tState\tBlocked By\tType\tTransaction ID\tLast Heartbeat\tAcquired At\t\
             User\tHostname\tAgent Info",
            Vec::new(),
        )),
        Show::Compactions => Ok(under_headings(
            "compactionid dbname tabname partname type state workerid starttime duration hadoopjobid",
            "CompactionId\tDatabase\tTable\tPartition\tType\tState\tWorker\tStart Time\tDuration(ms)\tHadoopJobId",
            transactions::compactions(cx),
        )),
        Show::Transactions => Ok(under_headings(
            "txnid state startedtime lastheartbeattime user host",
            "Transaction ID\tTransaction State\tStarted Time\tLast Heartbeat Time\tUser\tHostname",
            Vec::new(),
        )),
        Show::Conf(name) => {
            let (default, kind) = skep_settings::declaration(name)
                .ok_or_else(|| failure(format!("invalid configuration name {name}")))?;
            Ok(Listing::new(&["default", "type", "desc"], vec![format!("{}\t{kind}\t", default.unwrap_or_default())]))
        }
    }
}

fn under_headings(columns: &'static str, line: &str, rows: Vec<String>) -> Listing {
    Listing::new(&columns.split(' ').collect::<Vec<_>>(), [vec![line.into()], rows].concat())
}

fn matching(cx: &mut Context, mut names: Vec<String>, written: &Option<String>) -> Result<Vec<String>> {
    let pattern = NamePattern::new(written.as_deref())?;
    names.retain(|name| pattern.matches(name));
    if written.as_ref().is_some_and(|written| written.contains('%')) {
        cx.notices.push(text!("In SHOW, the wildcard is * and not %.", "SHOW 语句中的通配符是 *，而不是 %。"));
    }
    Ok(names)
}

fn tables(
    cx: &mut Context,
    database: &Option<Ident>,
    pattern: &Option<String>,
    kind: Option<TableKind>,
) -> Result<Listing> {
    let tables = cx.tables(&*cx.database_or_current(database.as_ref())?);
    let names =
        tables.iter().filter(|table| kind.is_none_or(|kind| table.kind == kind)).map(|table| table.name.clone());
    Ok(Listing::new(&["tab_name"], matching(cx, names.collect(), pattern)?))
}

/// The table of SHOW COLUMNS, whose database may come after it.
pub fn columns_target(table: &TableName, database: &Option<Ident>) -> Result<TableName> {
    match (&table.database, database) {
        (Some(_), Some(again)) => Err(Error::semantic("Duplicates declaration for database name").about(again.span)),
        (first, second) => Ok(TableName { database: first.clone().or(second.clone()), name: table.name.clone() }),
    }
}

fn columns(cx: &mut Context, table: &TableName, database: &Option<Ident>, pattern: &Option<String>) -> Result<Listing> {
    let table = cx.table(&columns_target(table, database)?)?;
    let mut names = matching(cx, table.all_columns().map(|column| column.name.clone()).collect(), pattern)?;
    names.stable_sort();
    Ok(Listing::new(&["field"], names.iter().map(|name| padded(&[name])).collect()))
}

fn partitions(cx: &Context, target: &TableOrPartition) -> Result<Listing> {
    let table = cx.table(&target.table)?;
    let spec = target.partition.as_ref().map(|spec| partition::resolve(cx, &table, spec, false)).transpose()?;
    if !table.is_partitioned() {
        return Err(failure(format!("Table {} is not a partitioned table", target.table)).about(target.table.span()));
    }
    let mut partitions = cx.metastore.matching_partitions(&table, &spec.unwrap_or_default());
    // Hive sorts only the full list.
    if target.partition.is_some() {
        partitions.stable_sort_by_key(|partition| partition.id);
    }
    let decodes = cx.settings.get(skep_settings::keys::DECODE_PARTITION_NAME);
    let names = partitions.iter().map(|partition| partition.name(&table));
    Ok(Listing::new(&["partition"], names.map(|name| if decodes { unescape_path_name(&name) } else { name }).collect()))
}

fn properties(table: &Table, key: Option<&str>) -> Listing {
    let lines = match key {
        None => table.parameters.iter().map(|(key, value)| format!("{key}\t{value}")).collect(),
        Some(key) => {
            let missing = || format!("Table {} does not have property: {key}", table.full_name());
            vec![table.parameters.get(key).cloned().unwrap_or_else(missing)]
        }
    };
    Listing::new(&["prpt_name", "prpt_value"], lines)
}
