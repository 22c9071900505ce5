//! Adds databases, tables, partitions and their files to an export.

use std::collections::HashMap;
use std::rc::Rc;

use skep_error::{Error, Result, text};
use skep_hdfs::{Status, Uri};
use skep_metastore::{Column, ConstraintKind, DEFAULT_DATABASE, Database, Partition, Storage, Table};
use skep_types::cast::cast_value;
use skep_types::{HiveType, Value};

use super::places::{self, exported_path, in_cluster, location_clause, portable};
use super::spelling::{list, literal, name, names, table_name};
use super::{Draft, ExportedFile, Origin, about, create};
use crate::load::named_bucket;
use crate::transactional::LiveRows;
use crate::transactional::Snapshot;

const TRANSACTIONS: &str = "\
SET hive.support.concurrency=true;
SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
";
/// The files go in as they are: they are buckets already, and the tables have read them, whatever they hold. An old
/// partition may have fewer columns than its table.
const LOAD_AS_IS: &str = "\
SET hive.strict.checks.bucketing=false;
SET hive.fileformat.check=false;
SET hive.exec.schema.evolution=false;
";
const UNCHECKED: (&str, &str) = ("SET hive.typecheck.on.insert=false;\n", "SET hive.typecheck.on.insert=true;\n");
const NULL_PARTITION: &str = "__HIVE_DEFAULT_PARTITION__";

/// The files of one LOAD, by name.
type Load = Vec<(String, Origin)>;

impl Draft<'_> {
    pub fn add_tables(&mut self) -> Result<()> {
        let metastore = self.session.metastore();
        let tables: Vec<_> = metastore.permanent_tables().filter(|table| table.view.is_none()).collect();
        if tables.iter().any(|table| table.is_transactional()) {
            self.tables += TRANSACTIONS;
        }
        self.load += LOAD_AS_IS;
        for database in metastore.databases().filter(|database| database.name != DEFAULT_DATABASE) {
            self.add_database(database).map_err(about(database.name.clone()))?;
        }
        for table in &tables {
            self.add_table(table).map_err(about(table.full_name()))?;
        }
        // Last, when every parent exists.
        for table in &tables {
            self.add_foreign_keys(table, &tables).map_err(about(table.full_name()))?;
        }
        self.export.tables = tables.len();
        Ok(())
    }

    fn add_database(&mut self, database: &Database) -> Result<()> {
        self.tables += &format!("\nCREATE DATABASE IF NOT EXISTS {}", name(&database.name)?);
        self.tables += &create::comment("\n", database.comment.as_deref());
        if places::database_has_own_location(self.session.metastore(), database)? {
            self.tables += &location_clause("\n", &database.location.parse()?);
        }
        self.tables += &(create::properties("\nWITH DBPROPERTIES", &database.parameters) + ";\n");
        Ok(())
    }

    fn add_table(&mut self, table: &Table) -> Result<()> {
        let metastore = self.session.metastore();
        let (spelled, directory) = (table_name(table)?, table.location.parse()?);
        let partitions: Vec<_> = metastore.partitions(table).collect();
        let is_kept = match table.is_partitioned() {
            true => places::has_own_location(metastore, table)?,
            false => self.is_kept(table, &directory)?,
        };

        self.tables += &format!("\n{}", create::table(table)?);
        if is_kept {
            self.tables += &location_clause("\n", &directory);
        }
        self.tables += &(create::properties("\nTBLPROPERTIES", &table.parameters) + ";\n");
        // CREATE TABLE always sets version 2.
        let version = (table.bucketing_version() == 1).then(|| "SET TBLPROPERTIES ('bucketing_version'='1')".into());
        for change in create::further_constraints(table)?.into_iter().chain(version) {
            self.tables += &format!("ALTER TABLE {spelled} {change};\n");
        }

        self.load += "\n";
        if !table.is_partitioned() {
            return self.add_files(table, &table.storage, &directory, is_kept, (&spelled, 0));
        }
        // Hive refuses a value that holds the name of the partition for NULL, and converts none that is that name. Only
        // the second test ignores case.
        let has_null = partitions.iter().flat_map(|one| &one.values).any(|value| value.contains(NULL_PARTITION));
        if has_null {
            self.load += &format!("SET hive.exec.default.partition.name={};\n", NULL_PARTITION.to_ascii_lowercase());
        }
        for (number, partition) in partitions.iter().enumerate() {
            let (before, after) = if is_unconventional(table, partition)? { UNCHECKED } else { ("", "") };
            self.load += before;
            self.add_partition(table, partition, number)?;
            self.load += after;
        }
        if has_null {
            self.load += &format!("SET hive.exec.default.partition.name={NULL_PARTITION};\n");
        }
        Ok(())
    }

    /// LOAD would not move subdirectories, or files that are named for no bucket, so these stay where they are put.
    fn is_kept(&self, table: &Table, directory: &Uri) -> Result<bool> {
        let files = self.session.files().data_files(directory)?;
        let is_movable = |file: &Status| {
            let bucketing = table.storage.bucketing.as_ref();
            file.uri.parent().as_ref() == Some(directory)
                && bucketing.is_none_or(|bucketing| named_bucket(file.uri.name(), bucketing.count).is_some())
        };
        Ok(self.places.keeps(directory) || !(table.is_transactional() || files.iter().all(is_movable)))
    }

    fn add_partition(&mut self, table: &Table, partition: &Partition, number: usize) -> Result<()> {
        let (spelled, clause, directory) =
            (table_name(table)?, partition_clause(table, partition)?, partition.location.parse()?);
        let (target, storage) = (format!("{spelled} {clause}"), partition.storage(table));
        // Without a LOCATION Hive would record the partition as empty, and answer count(*) from that.
        let is_kept = self.is_kept(table, &directory)?;
        let files_before = self.export.files.len();
        if is_kept {
            self.load += &format!("ALTER TABLE {spelled} ADD {clause}{};\n", location_clause(" ", &directory));
        }
        self.add_files(table, storage, &directory, is_kept, (&target, number))?;
        if !is_kept && self.export.files.len() == files_before {
            self.load += &format!("ALTER TABLE {spelled} ADD {clause};\n");
        }
        // After LOAD, which gives a partition its table's format.
        self.add_own_storage(table, storage, &target)
    }

    /// `target` is what LOAD names, and `number` tells it from the table's other partitions.
    fn add_files(
        &mut self,
        table: &Table,
        storage: &Storage,
        directory: &Uri,
        is_kept: bool,
        (target, number): (&str, usize),
    ) -> Result<()> {
        let files = self.session.files();
        let stored = |file: Status| (portable(file.uri.name()), Origin::Stored(file));
        let mut loads: Vec<Load> = Vec::new();
        if table.has_row_ids() {
            let (format, fields) = (table.effective_format(storage), table.storage.fields());
            let rows = Rc::new(LiveRows::new(format, fields, Snapshot::of(files, directory)?));
            let file = |bucket| (format!("{bucket:06}_0"), Origin::LiveRows(rows.clone(), bucket));
            loads.push(rows.buckets().into_iter().map(file).collect());
        } else if table.is_transactional() {
            // Each write has files of the same names, so each gets a LOAD of its own.
            let Snapshot { data, .. } = Snapshot::of(files, directory)?;
            let writes = data.chunk_by(|one, next| one.1.uri.parent() == next.1.uri.parent());
            loads.extend(writes.map(|write| write.iter().map(|(_, file)| stored(file.clone())).collect()));
        } else if is_kept {
            for file in files.data_files(directory)? {
                let name = format!("data/{}", exported_path(&file.uri));
                if self.places.taken.insert(name.clone()) {
                    self.export.files.push(ExportedFile { name, origin: Origin::Stored(file) });
                }
            }
        } else {
            loads.push(files.data_files(directory)?.into_iter().map(stored).collect());
        }
        if let Some(bucketing) = &table.storage.bucketing {
            loads = loads.into_iter().flat_map(|load| one_file_a_bucket(load, bucketing.count)).collect();
        }
        for (index, load) in loads.into_iter().filter(|load| !load.is_empty()).enumerate() {
            // Numbered, since a laptop's disk may not tell `city=a` from `city=A`.
            let staged = format!("staging/{}/{number}.{index}", table.full_name().replace('/', "-"));
            self.load += &format!("LOAD DATA INPATH {} INTO TABLE {target};\n", in_cluster(&staged));
            let file = |(name, origin)| ExportedFile { name: format!("data/{staged}/{name}"), origin };
            self.export.files.extend(load.into_iter().map(file));
        }
        Ok(())
    }

    /// A partition keeps the format and the columns that its table had when it was written.
    fn add_own_storage(&mut self, table: &Table, own: &Storage, target: &str) -> Result<()> {
        let (format, usual) = (&own.format, &table.storage.format);
        let mut changes = Vec::new();
        let is_same = |one: &Column, other: &Column| one.field() == other.field();
        let has_usual_columns = own.columns.len() == table.storage.columns.len()
            && own.columns.iter().zip(&table.storage.columns).all(|(one, other)| is_same(one, other));
        // ORC is read by the table's columns in any case.
        let is_orc = format.serde == usual.serde && usual.serde.ends_with(".OrcSerde");
        if !has_usual_columns && !is_orc {
            if skep_ddl::can_replace_columns(&usual.serde) {
                changes.push(format!("REPLACE COLUMNS ({})", list(&own.columns, create::column)?));
            } else {
                self.export.notes.push(text!(
                    "{target} will have its table's columns, not the older ones that it has here.",
                    "{target} 将使用表现在的列，而不是它在这里保留的旧列。"
                ));
            }
        }
        if (&format.serde, &format.input_format) != (&usual.serde, &usual.input_format) {
            changes.push(format!("SET FILEFORMAT {} SERDE {}", create::file_format(format), literal(&format.serde)));
        }
        if format.properties != usual.properties {
            changes.push(create::properties("SET SERDEPROPERTIES", &format.properties));
        }
        if own.bucketing != table.storage.bucketing {
            changes.push(own.bucketing.as_ref().map_or(Ok("NOT CLUSTERED".into()), create::buckets)?);
        }
        for change in changes.iter().filter(|change| !change.is_empty()) {
            self.load += &format!("ALTER TABLE {target} {change};\n");
        }
        Ok(())
    }

    fn add_foreign_keys(&mut self, table: &Table, tables: &[&Rc<Table>]) -> Result<()> {
        for key in &table.constraints {
            if let ConstraintKind::ForeignKey { parent, parent_columns } = &key.kind
                && let Some(parent) = tables.iter().find(|other| other.id == *parent)
            {
                let (columns, parent_columns) = (names(&key.columns)?, names(parent_columns)?);
                let rule = format!("FOREIGN KEY ({columns}) REFERENCES {} ({parent_columns})", table_name(parent)?);
                self.load +=
                    &format!("\nALTER TABLE {} ADD {};\n", table_name(table)?, create::constraint(key, &rule)?);
            }
        }
        Ok(())
    }
}

/// Given two files of one bucket, Hive 3.1.3 runs the LOAD as a query, which renumbers the files and can lose rows.
fn one_file_a_bucket(files: Load, buckets: u32) -> Vec<Load> {
    let (mut loads, mut seen) = (Vec::<Load>::new(), HashMap::<_, usize>::new());
    for file in files {
        let earlier = seen.entry(named_bucket(&file.0, buckets)).or_default();
        loads.resize_with(loads.len().max(*earlier + 1), Vec::new);
        loads[*earlier].push(file);
        *earlier += 1;
    }
    loads
}

pub fn partition_clause(table: &Table, partition: &Partition) -> Result<String> {
    let values = table.partition_columns.iter().zip(&partition.values);
    let entries = list(values, |(column, value)| Ok(format!("{}={}", name(&column.name)?, literal(value))))?;
    Ok(format!("PARTITION ({entries})"))
}

/// Hive checks a PARTITION clause by converting its values, which would make `7` of `07` in an int column. Unchecked, it
/// takes them as written, escapes and all. Returns whether this partition has to go unchecked.
fn is_unconventional(table: &Table, partition: &Partition) -> Result<bool> {
    let survives = |(column, value): (&Column, &String)| {
        let (ty, text) = (&column.ty, Value::text(value));
        let back = cast_value(&text, &HiveType::String, ty).and_then(|typed| cast_value(&typed, ty, &HiveType::String));
        value == NULL_PARTITION || back.is_ok_and(|back| back == text)
    };
    if table.partition_columns.iter().zip(&partition.values).all(survives) {
        return Ok(false);
    }
    if partition.values.iter().all(|value| literal(value) == format!("'{value}'")) {
        return Ok(true);
    }
    let hint = text!(
        "One of its values is not in the usual form of its column's type. Rename the partition, or drop it.",
        "它有一个值不是所属列类型的规范写法。请重命名或删除该分区。"
    );
    Err(Error::command(format!("no statement can name its partition {}", partition.name(table))).with_hint(hint))
}
