//! Why a file operation failed. Callers word it as the Hive task or `dfs` command at hand would.

use std::fmt;

use skep_error::{Error, text};

use crate::{Disk, Uri};

pub type FsResult<T> = Result<T, FsError>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FsError {
    NotFound(Uri),
    AlreadyExists(Uri),
    /// Names the file that stands where a directory is needed.
    NotADirectory(Uri),
    IsADirectory(Uri),
    /// Names the directory that was to be moved or copied into itself.
    InsideItself(Uri),
    EmptyPath,
    UnknownScheme(String),
    /// A path or pattern that Hadoop refuses, with its message.
    Illegal(String),
    /// The store or the host's disk failed or refused.
    Other(Error),
}

impl FsError {
    /// The class of the exception that Hadoop throws.
    pub fn java_class(&self) -> &'static str {
        match self {
            Self::NotFound(_) => "java.io.FileNotFoundException",
            Self::AlreadyExists(_) | Self::NotADirectory(_) | Self::IsADirectory(_) => {
                "org.apache.hadoop.fs.FileAlreadyExistsException"
            }
            Self::EmptyPath | Self::Illegal(_) => "java.lang.IllegalArgumentException",
            Self::UnknownScheme(_) => "org.apache.hadoop.fs.UnsupportedFileSystemException",
            Self::InsideItself(_) | Self::Other(_) => "java.io.IOException",
        }
    }

    /// As the failure of one of Hive's tasks, such as `DDLTask` or `MoveTask`.
    pub fn in_task(self, task: &str) -> Error {
        match self {
            Self::Other(_) | Self::EmptyPath => self.into(),
            _ => Error::execution(task, 1, format!("{}: {self}", self.java_class())).with_hint(self.hint()),
        }
    }

    fn hint(&self) -> Option<skep_error::Text> {
        matches!(self, Self::UnknownScheme(_))
            .then(|| text!("Skep has two file systems: hdfs: and file:.", "Skep 只有两个文件系统：hdfs: 和 file:。"))
    }
}

impl fmt::Display for FsError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFound(uri) if uri.disk() == Disk::Local => write!(out, "File {uri} does not exist"),
            Self::NotFound(uri) => write!(out, "File does not exist: {}", uri.path()),
            Self::AlreadyExists(uri) => write!(out, "{} already exists", uri.path()),
            Self::NotADirectory(uri) => write!(out, "Path is not a directory: {}", uri.path()),
            Self::IsADirectory(uri) => write!(out, "Path is not a file: {}", uri.path()),
            Self::InsideItself(uri) => write!(out, "Cannot move or copy {} into itself", uri.path()),
            Self::EmptyPath => out.write_str("Can not create a Path from an empty string"),
            Self::UnknownScheme(scheme) => write!(out, "No FileSystem for scheme \"{scheme}\""),
            Self::Illegal(message) => out.write_str(message),
            Self::Other(error) => error.fmt(out),
        }
    }
}

impl From<Error> for FsError {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl From<FsError> for Error {
    fn from(error: FsError) -> Self {
        match error {
            FsError::Other(error) => error,
            FsError::EmptyPath | FsError::Illegal(_) => Error::exception("IllegalArgumentException", error.to_string()),
            _ => Error::semantic(format!("{}: {error}", error.java_class())).with_hint(error.hint()),
        }
    }
}
