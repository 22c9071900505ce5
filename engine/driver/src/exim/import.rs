//! IMPORT: makes a table or partitions from an export, or fills ones that match it.

use std::rc::Rc;

use skep_error::{Error, Result, Text, text};
use skep_hdfs::{Disk, FileSystems, FsResult, Uri};
use skep_metastore::{Column, Partition, PartitionSpec, Principal, Privilege, Storage, Table, TableKind, statistics};
use skep_parser::ast::{Ident, Import, TableName};

use super::{DATA_DIRECTORY, OLD_WRITE_PREFIX, copy_over, metadata};
use crate::execution::Execution;
use crate::transactional::number_loaded_files;
use crate::write::{Arrival, free_name};

/// An IMPORT with its paths resolved.
struct Request {
    export: Uri,
    location: Option<Uri>,
    external: bool,
}

impl Request {
    /// Whether the table is to read the export's own files, and not copies.
    fn is_in_place(&self) -> bool {
        self.external && self.location.is_none()
    }
}

impl Execution<'_, '_> {
    pub async fn import(&mut self, import: &Import) -> Result<()> {
        let location = import.location.as_ref().map(|path| self.session.files().resolve(&path.value, Disk::Hdfs));
        let request = Request {
            export: self.export_directory(&import.path)?,
            location: location.transpose()?,
            external: import.external,
        };
        let (exported, mut partitions) =
            self.read_export(&request.export).await.map_err(|error| error.about(import.path.span))?;
        if let Some(written) = import.target.as_ref().and_then(|target| target.partition.as_ref()) {
            let entries = written
                .values
                .iter()
                .map(|it| (it.column.name.clone(), it.value.as_ref().map(|value| value.text.clone())));
            let spec: PartitionSpec = entries.collect();
            let values = spec.values(&exported).filter(|values| values.len() == spec.entries().len());
            partitions.retain(|partition| Some(&partition.values) == values.as_ref());
            if partitions.is_empty() {
                let message = "Partition not found  - Specified partition not found in import directory";
                return Err(Error::coded(10006, message).about(written.span));
            }
        }

        let own_name = TableName { database: None, name: Ident::new(&exported.name, import.path.span) };
        let name = import.target.as_ref().map_or(&own_name, |target| &target.table);
        let table = match self.with_ddl(|cx| cx.find_table(name)) {
            Some(table) => {
                self.authorize("IMPORT", &table, &[Privilege::Insert])?;
                check_compatible(&table, &exported, &request).map_err(|error| error.about(name.span()))?;
                table
            }
            None => self.create_imported(name, exported, &request)?,
        };
        // Hive completes a bare path only in its test mode.
        let is_testing = self.settings().variable("hiveconf:hive.test.mode") == Some("true");
        if let Some(path) =
            import.location.as_ref().filter(|path| !is_testing && Uri::split_scheme(&path.value).is_none())
        {
            let whole = self.session.files().resolve(&path.value, Disk::Hdfs)?;
            return Err(analyzer_error(text!(
                "Write LOCATION in full: '{whole}'.",
                "LOCATION 要写完整路径：'{whole}'。"
            ))
            .about(path.span));
        }
        if table.is_partitioned() {
            partitions.into_iter().try_for_each(|partition| self.import_partition(&table, partition, &request))
        } else if request.is_in_place() {
            Ok(())
        } else {
            self.check_empty(&table.location)?;
            self.copy_in(&table, Vec::new(), &request.export.join(DATA_DIRECTORY))
        }
    }

    async fn read_export(&self, export: &Uri) -> Result<(Table, Vec<Partition>)> {
        let (files, file) = (self.session.files(), export.join(metadata::FILE_NAME));
        if !files.status(&file).is_some_and(|status| status.is_file()) {
            return Err(Error::coded(10027, "Invalid path").with_hint(text!(
                "{export} has no _metadata, so EXPORT did not write it. Plain files go in with LOAD DATA.",
                "{export} 中没有 _metadata，不是 EXPORT 生成的目录。普通文件请用 LOAD DATA 加载。"
            )));
        }
        match metadata::read(&files.read(&file).await?, Principal::User(self.session.client.user.clone()), self.now()) {
            Some((table, _)) if table.is_view() => Err(Error::unsupported("importing a view")),
            Some(export) => Ok(export),
            None => Err(analyzer_error(text!("{file} is damaged.", "{file} 已损坏。"))),
        }
    }

    fn create_imported(&mut self, name: &TableName, exported: Table, request: &Request) -> Result<Rc<Table>> {
        self.with_ddl(|cx| {
            let blank = skep_ddl::blank(cx, name, exported.storage).map_err(|error| match error.code() {
                Some(10072) => analyzer_error(text!("{error}", "数据库不存在。")),
                _ => error,
            })?;
            let mut table =
                Table { partition_columns: exported.partition_columns, parameters: exported.parameters, ..blank };
            table.parameters.remove("transient_lastDdlTime");
            if request.external {
                table.parameters.insert("EXTERNAL".into(), "TRUE".into());
            }
            if table.parameter("EXTERNAL").is_some_and(|flag| flag.eq_ignore_ascii_case("true")) {
                table.kind = TableKind::External;
            }
            let directory = match &request.location {
                Some(location) => location.clone(),
                None if request.external && !table.is_partitioned() => request.export.join(DATA_DIRECTORY),
                None => skep_ddl::default_location(cx, &table)?,
            };
            if !request.is_in_place() && !table.is_partitioned() {
                statistics::mark_empty(&mut table.parameters, &[]);
            }
            table.location = directory.location();
            skep_ddl::register_table(cx, table)
        })
    }

    fn import_partition(&mut self, table: &Table, mut partition: Partition, request: &Request) -> Result<()> {
        if self.session.metastore().partition(table, &partition.values).is_some() {
            let pairs = table.partition_columns.iter().zip(&partition.values);
            let spec: Vec<_> = pairs.map(|(column, value)| format!("{}={value}", column.name)).collect();
            return Err(Error::coded(10118, format!("Partition already exists {}", spec.join(","))));
        }
        let (name, values) = (partition.name(table), partition.values.clone());
        let source = request.export.join(&name);
        let directory = match &request.location {
            Some(location) => location.join(&name),
            None if request.external => source.clone(),
            None => table.location.parse::<Uri>()?.join(&name),
        };
        partition.location = directory.location();
        partition.set_storage(table, partition.storage(table).clone());
        statistics::set_accurate_columns(&mut partition.parameters, &[]);
        let parameters = partition.parameters.clone();
        self.metastore().put_partition(table, partition);
        if request.is_in_place() {
            return Ok(());
        }
        self.check_empty(&directory.location())?;
        self.copy_in(table, values.clone(), &source)?;
        // Unlike a table, a partition keeps the statistics that it was exported with.
        if let Some(loaded) = self.session.metastore().partition(table, &values).cloned() {
            self.metastore().put_partition(table, Partition { parameters, ..(*loaded).clone() });
        }
        Ok(())
    }

    fn check_empty(&self, location: &str) -> Result<()> {
        let entries = self.session.files().list(&location.parse()?).unwrap_or_default();
        if entries.iter().all(|entry| entry.uri.is_hidden()) {
            return Ok(());
        }
        Err(Error::coded(10119, "Table exists and contains data files").with_hint(text!(
            "IMPORT needs a new or empty table, and {location} has files. Import under another name.",
            "IMPORT 只能导入新表或空表，而 {location} 中已有文件。请换一个表名导入。"
        )))
    }

    fn copy_in(&mut self, table: &Table, values: Vec<String>, source: &Uri) -> Result<()> {
        self.log(format!("Copying data from {source}"));
        let entries = self.session.files().list(source).unwrap_or_default();
        for entry in &entries {
            self.log(format!("Copying file: {}", entry.uri));
        }
        let spec = table
            .partition_columns
            .iter()
            .zip(&values)
            .map(|(column, value)| (column.name.clone(), Some(value.clone())));
        self.log_loading(table, &spec.collect());
        let latest = self.session.metastore().table(&table.database, &table.name).cloned();
        let delta = self.begin_load(latest.as_deref().unwrap_or(table), false, &entries)?;
        self.fill(table, values, Arrival::Load { overwrite: false }, &mut |files, directory| {
            let directory = &directory.join(delta.as_deref().unwrap_or_default());
            copy_over(files, source, directory)?;
            flatten_old_writes(files, directory)?;
            if table.has_row_ids() { number_loaded_files(files, directory) } else { Ok(()) }
        })
    }
}

/// Hive leaves an insert-only table's files in the directories that they were exported in, and then cannot read them.
fn flatten_old_writes(files: &mut FileSystems, directory: &Uri) -> FsResult<()> {
    for old in
        files.list(directory)?.iter().filter(|it| it.is_directory() && it.uri.name().starts_with(OLD_WRITE_PREFIX))
    {
        for file in files.data_files(&old.uri)? {
            files.rename(&file.uri, &free_name(files, directory, file.uri.name()))?;
        }
        files.delete(&old.uri)?;
    }
    Ok(())
}

fn analyzer_error(hint: Text) -> Error {
    Error::coded(10324, "Import Semantic Analyzer Error").with_hint(hint)
}

fn check_compatible(table: &Table, exported: &Table, request: &Request) -> Result<()> {
    let same = |a: &[Column], b: &[Column]| a.iter().map(Column::field).eq(b.iter().map(Column::field));
    let (ours, theirs) = (&table.storage, &exported.storage);
    let separator =
        |storage: &Storage| storage.format.properties.get("serialization.format").filter(|it| *it != "1").cloned();
    let buckets =
        |storage: &Storage| storage.bucketing.clone().map(|it| (it.columns, it.sorted_by)).unwrap_or_default();
    let is_elsewhere = request.location.as_ref().is_some_and(|location| location.location() != table.location);

    let problem = if request.external && !(table.is_partitioned() && table.kind == TableKind::External) {
        "External table cannot overwrite existing table. Drop existing table first."
    } else if is_elsewhere && !table.is_partitioned() {
        "Location does not match"
    } else if !same(&ours.columns, &theirs.columns) {
        "Column Schema does not match"
    } else if !same(&table.partition_columns, &exported.partition_columns) {
        "Partition Schema does not match"
    } else if table.is_view()
        || (&ours.format.input_format, &ours.format.output_format)
            != (&theirs.format.input_format, &theirs.format.output_format)
    {
        "Table inputformat/outputformats do not match"
    } else if ours.format.serde != theirs.format.serde {
        "Table Serde class does not match"
    } else if separator(ours) != separator(theirs) {
        "Table Serde format does not match"
    } else if buckets(ours).0 != buckets(theirs).0 {
        "Table bucketing spec does not match"
    } else if buckets(ours).1 != buckets(theirs).1 {
        "Table sorting spec does not match"
    } else {
        return Ok(());
    };
    Err(Error::coded(10120, format!("The existing table is not compatible with the import spec.   {problem}")))
}
