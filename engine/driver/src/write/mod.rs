//! Hive's MoveTask: puts finished files into a table, its partitions or a directory.

mod statistics;

use std::collections::BTreeMap;

use skep_error::{Error, Result, text};
use skep_hdfs::{Content, Disk, FileSystems, FsError, FsResult, Uri};
use skep_metastore::{Partition, PartitionSpec, Storage, Table};
use skep_settings::keys;

use crate::execution::Execution;
use crate::warehouse::Warehouse;
pub(crate) use statistics::{Arrival, Counted};

/// A file whose blocks are stored, and which has no place yet.
pub(crate) struct WrittenFile {
    /// Such as `000000_0`.
    pub name: String,
    /// The value of each dynamic partition column, or `None` for NULL.
    pub partition: Vec<Option<String>>,
    pub content: Content,
    pub rows: u64,
    pub raw_bytes: u64,
}

impl Execution<'_, '_> {
    /// INSERT. `spec` has the static values. A partition or table gets exactly the files given: for a query with no
    /// rows and no dynamic partitions, Hive writes an empty one.
    pub fn move_into_table(
        &mut self,
        table: &Table,
        spec: &PartitionSpec,
        overwrite: bool,
        files: Vec<WrittenFile>,
    ) -> Result<()> {
        self.check_file_count(files.len())?;
        self.log_loading(table, spec);
        let mut groups = BTreeMap::from_iter(spec.values(table).map(|values| (values, Vec::new())));
        let default_name = self.settings().get(keys::DEFAULT_PARTITION_NAME);
        for mut file in files {
            let mut dynamic = std::mem::take(&mut file.partition).into_iter();
            let values = table.partition_columns.iter().map(|column| match spec.value(&column.name) {
                Some(value) => value.to_owned(),
                None => dynamic.next().flatten().filter(|it| !it.is_empty()).unwrap_or_else(|| default_name.clone()),
            });
            groups.entry(values.collect()).or_default().push(file);
        }
        if spec.values(table).is_none() {
            self.check_partition_count(groups.len())?;
        }
        for (values, files) in groups {
            let counted = Counted::of(&files);
            self.fill(table, values, Arrival::Insert { overwrite, counted }, &mut |disks, directory| {
                if overwrite {
                    clear_data(disks, directory, &[])?;
                }
                files
                    .iter()
                    .try_for_each(|file| disks.create(&free_name(disks, directory, &file.name), file.content.clone()))
            })?;
        }
        Ok(())
    }

    /// CREATE TABLE AS, once `table` has been put in the metastore.
    pub fn move_into_new_table(&mut self, table: &Table, files: Vec<WrittenFile>) -> Result<()> {
        self.log(format!("Moving data to directory {}", table.location.parse::<Uri>()?));
        let arrival = Arrival::NewTable(Counted::of(&files));
        self.fill(table, Vec::new(), arrival, &mut |disks, directory| replace_directory(disks, directory, &files))
    }

    /// INSERT OVERWRITE DIRECTORY.
    pub fn move_into_directory(&mut self, directory: &Uri, files: Vec<WrittenFile>) -> Result<()> {
        let local = if directory.disk() == Disk::Local { "local " } else { "" };
        self.log(format!("Moving data to {local}directory {}", directory.path()));
        if directory.disk() == Disk::Local {
            // Hive stages even a local result under the same path in HDFS, and leaves that directory behind.
            self.files().mkdirs(&Uri::hdfs(directory.path())).ok();
        }
        replace_directory(self.files(), directory, &files).map_err(|error| match error {
            FsError::NotADirectory(file) => {
                let (path, file) = (directory.path(), file.path());
                match directory.disk() {
                    Disk::Hdfs => Error::semantic(format!("Error creating temporary folder on: {path}")),
                    Disk::Local => {
                        Error::execution("MoveTask", 1, format!("Unable to move source to destination {path}"))
                    }
                }
                .with_hint(text!(
                    "{file} is a file. The path must name a directory, which gets files such as 000000_0.",
                    "{file} 是文件。这里的路径必须是目录，结果会写成其中的 000000_0 等文件。"
                ))
            }
            other => other.in_task("MoveTask"),
        })
    }

    pub fn log_loading(&mut self, table: &Table, spec: &PartitionSpec) {
        let values = table.partition_columns.iter();
        let values = values.map(|column| format!("{}={}", column.name, spec.value(&column.name).unwrap_or("null")));
        let partition = match values.collect::<Vec<_>>().join(", ") {
            list if list.is_empty() => list,
            list => format!(" partition ({list})"),
        };
        self.log(format!("Loading data to table {}{partition}", table.full_name()));
    }

    fn check_file_count(&self, count: usize) -> Result<()> {
        let (limit, key) = (self.settings().get(keys::MAX_CREATED_FILES), keys::MAX_CREATED_FILES.name());
        if count as i64 <= limit {
            return Ok(());
        }
        Err(Error::runtime(format!("total number of created files now is {count}, which exceeds {limit}")).with_hint(
            text!(
                "DISTRIBUTE BY the partition columns gives one file for each partition. The limit is {key}.",
                "按分区列 DISTRIBUTE BY 可使每个分区只有一个文件。上限由 {key} 决定。"
            ),
        ))
    }

    fn check_partition_count(&self, count: usize) -> Result<()> {
        let (limit, key) = (self.settings().get(keys::MAX_DYNAMIC_PARTITIONS), keys::MAX_DYNAMIC_PARTITIONS.name());
        if count as i64 <= limit {
            return Ok(());
        }
        let message = format!(
            "Number of dynamic partitions created is {count}, which is more than {limit}. To solve this try to set {key} to at least {count}."
        );
        Err(Error::execution("MoveTask", 1, message).with_hint(text!(
            "Dynamic partitions take their values from the last columns of the SELECT. Check that those are the right ones.",
            "动态分区的值取自 SELECT 的最后几列，请确认列的顺序。"
        )))
    }

    /// Has `put_files` fill the directory of a table, or of its partition with these values, which is added if it is
    /// new. Then brings the statistics up to date.
    pub fn fill(
        &mut self,
        table: &Table,
        values: Vec<String>,
        arrival: Arrival,
        put_files: &mut dyn FnMut(&mut FileSystems, &Uri) -> FsResult<()>,
    ) -> Result<()> {
        let (now, gather) = (self.now(), self.settings().get(keys::STATS_AUTOGATHER) && !table.is_transactional());
        skep_ddl::check_partition_values(self.settings(), &values)
            .map_err(|message| Error::execution("MoveTask", 1, format!("MetaException(message:{message})")))?;
        let Warehouse { metastore, files, .. } = &mut self.session.warehouse;
        let mut fill_directory = |location: &str| {
            let mut filled = || {
                let directory = location.parse()?;
                files.mkdirs(&directory)?;
                put_files(files, &directory)?;
                files.data_summary(&directory)
            };
            filled().map_err(|error| error.in_task("MoveTask"))
        };
        // An earlier INSERT of the same statement may have changed the record.
        let mut table = metastore.table(&table.database, &table.name).map_or(table, |latest| latest).clone();
        if !table.is_partitioned() {
            let summary = fill_directory(&table.location)?;
            let record = statistics::Record {
                parameters: &mut table.parameters,
                columns: &table.storage.columns,
                column_statistics: &mut table.column_statistics,
                is_new: false,
            };
            record.update(arrival, summary, gather, now);
            metastore.put_table(table);
            return Ok(());
        }
        let existing = metastore.partition(&table, &values).map(|partition| (**partition).clone());
        let is_new = existing.is_none();
        let mut partition = existing.unwrap_or_else(|| Partition::new(&table, values, now));
        let summary = fill_directory(&partition.location)?;
        if matches!(arrival, Arrival::Insert { .. } | Arrival::Load { overwrite: true }) {
            // It takes the table's format and buckets, but keeps its own columns.
            let columns = partition.storage(&table).columns.clone();
            partition.set_storage(&table, Storage { columns, ..table.storage.clone() });
        }
        let record = statistics::Record {
            parameters: &mut partition.parameters,
            columns: &table.storage.columns,
            column_statistics: &mut partition.column_statistics,
            is_new,
        };
        record.update(arrival, summary, gather, now);
        metastore.put_partition(&table, partition);
        Ok(())
    }
}

fn replace_directory(disks: &mut FileSystems, directory: &Uri, files: &[WrittenFile]) -> FsResult<()> {
    disks.clear_directory(directory)?;
    files.iter().try_for_each(|file| disks.create(&directory.join(&file.name), file.content.clone()))
}

/// What OVERWRITE does to a table's directory: hidden files stay, and so does whatever holds one of `spared`.
pub(crate) fn clear_data(disks: &mut FileSystems, directory: &Uri, spared: &[Uri]) -> FsResult<()> {
    disks.check_removable(directory)?;
    for child in disks.list(directory)? {
        if !child.uri.is_hidden() && !spared.iter().any(|uri| uri.is_within(&child.uri)) {
            disks.delete(&child.uri)?;
        }
    }
    Ok(())
}

/// `name` in `directory`, with `_copy_N` before its extension if it is taken.
pub(crate) fn free_name(disks: &FileSystems, directory: &Uri, name: &str) -> Uri {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let copy = |number: u64| match number {
        0 => directory.join(name),
        _ => directory.join(&format!("{stem}_copy_{number}{extension}")),
    };
    // Hive counts up from 1. Past the first few, doubling and halving finds the same number unless there are gaps.
    const COUNTED: u64 = 64;
    if let Some(free) = (0..=COUNTED).map(copy).find(|uri| !disks.exists(uri)) {
        return free;
    }
    let (mut taken, mut free) = (COUNTED, 2 * COUNTED);
    while disks.exists(&copy(free)) {
        (taken, free) = (free, 2 * free);
    }
    while free - taken > 1 {
        let middle = taken.midpoint(free);
        if disks.exists(&copy(middle)) { taken = middle } else { free = middle }
    }
    copy(free)
}
