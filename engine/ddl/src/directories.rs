//! The directories behind databases, tables and partitions.

use skep_error::{Class, Error, Result, text};
use skep_hdfs::{Disk, FsError, Uri};
use skep_metastore::Parameters;
use skep_metastore::statistics::{self, NUM_FILES, TOTAL_SIZE};
use skep_parser::ast::Quoted;

use crate::{Context, failure, refusal};

/// A location as the metastore keeps it.
pub fn stored(uri: &Uri) -> String {
    if uri.disk() == Disk::Hdfs { uri.path().into() } else { uri.to_string() }
}

pub fn uri(location: &str) -> Result<Uri> {
    location.parse().map_err(in_metastore)
}

/// A stored location as Hive prints it.
pub fn shown(location: &str) -> String {
    uri(location).map_or_else(|_| "null".into(), String::from)
}

/// Reads the path of a LOCATION clause.
pub fn resolve(path: &Quoted, base: &Uri) -> Result<Uri> {
    Uri::resolve(&path.value, base).map_err(|cause| {
        let hint = matches!(cause, FsError::UnknownScheme(_))
            .then(|| text!("Skep has only hdfs:// and file:// paths.", "Skep 只支持 hdfs:// 和 file:// 路径。"));
        let class = if hint.is_some() { Class::Semantic } else { Class::Exception("IllegalArgumentException".into()) };
        Error::new(class, cause.to_string()).about(path.span).with_hint(hint)
    })
}

/// Reads the path of SET LOCATION, which must be absolute and may have to name its file system too.
pub fn resolve_absolute(path: &Quoted, needs_scheme: bool) -> Result<Uri> {
    let uri = resolve(path, &Uri::hdfs("/"))?;
    if Uri::split_scheme(&path.value).is_some() || (!needs_scheme && path.value.starts_with('/')) {
        return Ok(uri);
    }
    let message = format!("{{0}}  is not absolute.  Please specify a complete absolute uri. {}", path.value);
    Err(failure(message).about(path.span).with_hint(text!("Write it in full: '{uri}'.", "请写完整路径：'{uri}'。")))
}

/// A failure of the file system, as Hive's metastore passes it on.
pub fn in_metastore(cause: FsError) -> Error {
    match cause {
        FsError::Other(error) => error,
        _ => refusal("MetaException", format!("Got exception: {} {cause}", cause.java_class())),
    }
}

impl Context<'_> {
    /// Returns whether the directory is new.
    pub(crate) fn make_directory(&mut self, location: &str) -> Result<bool> {
        let directory = uri(location)?;
        let Some(status) = self.files.status(&directory) else {
            return self.files.mkdirs(&directory).map(|()| true).map_err(in_metastore);
        };
        if status.is_directory() {
            return Ok(false);
        }
        let exception = "org.apache.hadoop.fs.FileAlreadyExistsException";
        let message = format!("Got exception: {exception} Path is not a directory: {}", directory.path());
        Err(refusal("MetaException", message).with_hint(text!(
            "LOCATION names the directory that holds the files, not a file.",
            "LOCATION 应指向存放文件的目录，而不是文件本身。"
        )))
    }

    /// As in HDFS, the root is never deleted.
    pub(crate) fn delete_directory(&mut self, location: &str) -> Result<()> {
        let directory = uri(location)?;
        if !directory.is_root() {
            self.files.delete(&directory).map_err(in_metastore)?;
        }
        Ok(())
    }

    /// A directory that is missing stays so.
    pub(crate) fn move_directory(&mut self, from: &Uri, to: &Uri) -> Result<()> {
        if self.files.exists(from) { self.files.rename(from, to).map_err(in_metastore) } else { Ok(()) }
    }

    /// Sets the statistics that need no rows read.
    pub(crate) fn count_files(&self, location: &str, parameters: &mut Parameters) -> Result<()> {
        let files = self.files.data_files(&uri(location)?).map_err(in_metastore)?;
        statistics::set_figure(parameters, NUM_FILES, files.len() as u64);
        statistics::set_figure(parameters, TOTAL_SIZE, files.iter().map(|file| file.length).sum());
        Ok(())
    }
}
