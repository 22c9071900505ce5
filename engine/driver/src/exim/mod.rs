//! EXPORT and IMPORT: a table's files beside a description of it.

mod import;
mod metadata;
mod thrift;

use skep_error::{Error, Result};
use skep_hdfs::{Disk, FileSystems, FsError, FsResult, Uri};
use skep_metastore::Privilege;
use skep_parser::ast::{Export, Quoted};

use crate::execution::Execution;

/// Where an export keeps the files of a table without partitions.
const DATA_DIRECTORY: &str = "data";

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
        let mut directories: Vec<_> = partitions.iter().map(|it| (it.location.clone(), it.name(&table))).collect();
        if !table.is_partitioned() {
            directories.push((table.location.clone(), DATA_DIRECTORY.into()));
        }

        let files = self.files();
        let write = async {
            files.write(&root.join(metadata::FILE_NAME), metadata::write(&table, &partitions).as_bytes()).await?;
            let mut stored = directories.iter().filter(|_| !table.is_view());
            stored.try_for_each(|(location, name)| copy_over(files, &location.parse()?, &root.join(name)))
        };
        write.await.map_err(|error| error.in_task("ExportTask").about(export.path.span))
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
    for entry in entries.iter().filter(|entry| !entry.uri.is_hidden() && from != to) {
        let target = to.join(entry.uri.name());
        if files.is_directory(&target) {
            return Err(FsError::IsADirectory(target));
        }
        files.delete(&target)?;
        files.copy(&entry.uri, &target)?;
    }
    Ok(())
}
