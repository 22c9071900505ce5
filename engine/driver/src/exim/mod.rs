//! EXPORT and IMPORT: a table's files beside a description of it.

mod import;
mod metadata;
mod thrift;

use skep_error::{Error, Result};
use skep_hdfs::{Disk, FileSystems, FsError, FsResult, Uri};
use skep_metastore::{Privilege, Storage, Table};
use skep_parser::ast::{Export, Quoted};

use crate::execution::Execution;
use crate::transactional::{LiveRows, Snapshot};

/// Where an export keeps the files of a table without partitions.
const DATA_DIRECTORY: &str = "data";
/// Before the name of an insert-only table's base or delta, so that nothing takes it for one.
const OLD_WRITE_PREFIX: &str = "export_old_";

impl Execution<'_, '_> {
    pub async fn export(&mut self, export: &Export) -> Result<()> {
        let (table, spec) = self.target(&export.source)?;
        if let Some(written) =
            export.source.partition.as_ref().filter(|it| it.values.iter().any(|entry| entry.value.is_none()))
        {
            return Err(
                Error::coded(10006, "Partition not found  - Dynamic partitions not allowed").about(written.span)
            );
        }
        self.authorize("EXPORT", &table, &[Privilege::Select])?;
        let root = self.export_directory(&export.path)?;
        let partitions = self.session.metastore().matching_partitions(&table, &spec);
        let mut directories: Vec<_> =
            partitions.iter().map(|it| (&it.location, it.storage(&table), it.name(&table))).collect();
        if !table.is_partitioned() && !table.is_view() {
            directories.push((&table.location, &table.storage, DATA_DIRECTORY.into()));
        }
        let write = async {
            let description = metadata::write(&table, &partitions);
            self.files().write(&root.join(metadata::FILE_NAME), description.as_bytes()).await?;
            for (location, storage, name) in directories.iter().filter(|_| !table.is_view()) {
                self.export_files(&table, storage, &location.parse()?, &root.join(name)).await?;
            }
            Ok(())
        };
        write.await.map_err(|error: FsError| error.in_task("ExportTask").about(export.path.span))
    }

    /// Of a transactional table, only what a query would see.
    async fn export_files(&mut self, table: &Table, storage: &Storage, from: &Uri, to: &Uri) -> FsResult<()> {
        if !table.is_transactional() {
            return copy_over(self.files(), from, to);
        }
        let snapshot = Snapshot::of(self.files(), from)?;
        self.files().mkdirs(to)?;
        if table.has_row_ids() {
            let rows = LiveRows::new(table.effective_format(storage), table.storage.fields(), snapshot);
            for bucket in rows.buckets() {
                let bytes = Box::pin(rows.plain_file(self.session, bucket)).await?;
                self.files().write(&to.join(&format!("{bucket:06}_0")), &bytes).await?;
            }
            return Ok(());
        }
        for (directory, file) in &snapshot.data {
            let folder = directory.map_or(to.clone(), |directory| to.join(&format!("{OLD_WRITE_PREFIX}{directory}")));
            let target = folder.join(file.uri.name());
            self.files().mkdirs(&folder)?;
            replace(self.files(), &file.uri, &target)?;
        }
        Ok(())
    }

    fn export_directory(&self, path: &Quoted) -> Result<Uri> {
        let resolved = self.session.files().resolve(&path.value, Disk::Hdfs);
        resolved.map_err(|cause| {
            match cause {
                FsError::UnknownScheme(_) => {
                    Error::coded(10320, format!("Error while performing IO operation : {cause}"))
                }
                other => other.into(),
            }
            .about(path.span)
        })
    }
}

/// Copies what is not hidden in the directory `from` into `to`, replacing files of the same names.
fn copy_over(files: &mut FileSystems, from: &Uri, to: &Uri) -> FsResult<()> {
    let entries = if files.exists(from) { files.list(from)? } else { Vec::new() };
    files.mkdirs(to)?;
    let mut shown = entries.iter().filter(|entry| !entry.uri.is_hidden() && from != to);
    shown.try_for_each(|entry| replace(files, &entry.uri, &to.join(entry.uri.name())))
}

fn replace(files: &mut FileSystems, from: &Uri, target: &Uri) -> FsResult<()> {
    if files.is_directory(target) {
        return Err(FsError::IsADirectory(target.clone()));
    }
    files.delete(target)?;
    files.copy(from, target)
}
