//! LOAD DATA: moves or copies files into a table unread, or has a query read them where that is not enough.

mod file_format;
mod rewrite;
mod source;

use skep_error::{Error, Result, text};
use skep_hdfs::{FileSystems, FsResult, Status, Uri};
use skep_metastore::{PartitionSpec, Privilege, Storage, Table};
use skep_parser::ast::Load;
use skep_settings::keys;

use crate::execution::Execution;
use crate::misread::{self, Reading};
use crate::transactional::number_loaded_files;
use crate::write::{Arrival, clear_data, free_name};
use source::Source;
pub use source::named_bucket;

impl Execution<'_, '_> {
    pub async fn load(&mut self, load: &Load) -> Result<()> {
        let pattern = source::resolve(self.session.files(), load)?;
        let (table, spec) = self.target(&load.target)?;
        self.check_load_target(load, &table, &spec)?;
        self.authorize("LOAD", &table, &[Privilege::Insert, Privilege::Delete])?;
        self.with_ddl(|cx| skep_ddl::check_manager(cx, &table))?;
        let source = Source::find(self.session.files(), load, &pattern)?;

        let is_bucketed = table.storage.bucketing.as_ref().is_some_and(|bucketing| {
            self.settings().strict(keys::STRICT_BUCKETING) || !source.names_buckets(bucketing.count)
        });
        let is_nested = source.entries.iter().any(|entry| entry.is_directory());
        if is_bucketed || is_nested || (table.is_partitioned() && load.target.partition.is_none()) {
            return self.load_by_query(load, &table, &spec, &source).await;
        }
        let values = spec.values(&table).ok_or_else(|| {
            Error::exception("NullPointerException", "null").with_hint(text!(
                "LOAD needs a value for every partition column, or no PARTITION clause at all.",
                "LOAD 要么为每个分区列指定值，要么完全不写 PARTITION 子句。"
            ))
        })?;

        let existing = self.session.metastore().partition(&table, &values).filter(|_| !load.overwrite).cloned();
        let storage = existing.as_ref().map_or(&table.storage, |partition| partition.storage(&table));
        if self.settings().get(keys::FILE_FORMAT_CHECK) {
            file_format::check(self.session.files(), &source.entries, &storage.format).await?;
        }
        self.warn_if_misread(&table, storage, &source.entries).await?;
        self.log_loading(&table, &spec);
        let arrival = Arrival::Load { overwrite: load.overwrite };
        let delta = self.begin_load(&table, load.overwrite, &source.entries)?;
        self.fill(&table, values, arrival, &mut |disks, directory| {
            let directory = &directory.join(delta.as_deref().unwrap_or_default());
            disks.mkdirs(directory)?;
            transfer(disks, load, &source, directory)?;
            if table.has_row_ids() { number_loaded_files(disks, directory) } else { Ok(()) }
        })
    }

    fn check_load_target(&self, load: &Load, table: &Table, spec: &PartitionSpec) -> Result<()> {
        let about = load.target.table.span();
        if table.view.is_some() {
            return Err(Error::coded(10090, "A view cannot be used as target table for LOAD or INSERT").about(about));
        }
        if table.storage.skew.as_ref().is_some_and(|skew| skew.stored_as_directories) {
            let message = "A stored-as-directories table cannot be used as target for LOAD";
            return Err(Error::coded(10195, message).about(about));
        }
        load.target.partition.iter().try_for_each(|written| self.check_partition_clause(table, written, spec, true))
    }

    async fn warn_if_misread(&mut self, table: &Table, storage: &Storage, files: &[Status]) -> Result<()> {
        const MOST_CHECKED: usize = 8;
        let (format, fields) = (table.effective_format(storage), storage.fields());
        for file in files.iter().filter(|file| file.length > 0).take(MOST_CHECKED) {
            let head = self.session.files().read_range(&file.uri, 0..misread::SAMPLE_BYTES).await?;
            let findings =
                Reading { table, format: &format, fields: &fields, file: file.uri.name() }.check_start(&head);
            // The other files are most likely the same.
            if !findings.is_empty() {
                findings.into_iter().for_each(|finding| self.notice(finding.into_notice()));
                break;
            }
        }
        Ok(())
    }
}

/// LOCAL copies, and takes a directory's hidden files along. Otherwise the files are moved.
fn transfer(disks: &mut FileSystems, load: &Load, source: &Source, directory: &Uri) -> FsResult<()> {
    let whole = source.directory.as_ref().filter(|_| load.local || load.overwrite);
    let mut entries = match whole {
        Some(whole) => disks.list(whole)?,
        None => source.entries.clone(),
    };
    // Hadoop's local file system hides its checksum files.
    entries.retain(|entry| !(entry.uri.is_hidden() && entry.uri.name().ends_with(".crc")));
    let uris: Vec<Uri> = entries.into_iter().map(|entry| entry.uri).collect();
    if load.overwrite {
        // Hive would delete a source that is already in the table, and then fail to find it.
        let inside: Vec<Uri> = uris.iter().filter(|uri| uri.is_within(directory)).cloned().collect();
        clear_data(disks, directory, &inside)?;
    }
    for uri in &uris {
        if load.overwrite && *uri == directory.join(uri.name()) {
            continue;
        }
        let target = free_name(disks, directory, uri.name());
        if load.local { disks.copy(uri, &target) } else { disks.rename(uri, &target) }?;
    }
    match whole {
        Some(whole) if !load.local && !directory.is_within(whole) => disks.delete(whole).map(drop),
        _ => Ok(()),
    }
}
