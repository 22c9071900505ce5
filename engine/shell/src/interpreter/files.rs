//! The local disk, with a Unix command's words for what goes wrong.

use skep_driver::Reader;
use skep_error::{Error, Result, text};
use skep_hdfs::{Attributes, FileSystems, FsError, Status, Uri};

use super::{Flow, Interpreter, failed};

/// A local path, as typed and as resolved.
#[derive(Clone)]
pub(crate) struct Place {
    pub typed: String,
    pub uri: Uri,
}

impl Place {
    pub fn status(&self, files: &FileSystems) -> Option<Status> {
        files.status(&self.uri).filter(|_| !self.typed.is_empty())
    }

    /// `action` is such as "cannot remove".
    pub fn require(&self, files: &FileSystems, action: &str) -> Result<Status> {
        self.status(files).ok_or_else(|| {
            let path = self.uri.path();
            let in_hdfs = files.exists(&Uri::hdfs(path)).then(|| {
                text!(
                    "{path} is in HDFS, not on the local disk. Use hadoop fs, as in: hadoop fs -ls {path}",
                    "{path} 在 HDFS 里，不在本地磁盘上。请使用 hadoop fs，例如：hadoop fs -ls {path}"
                )
            });
            self.problem(action, "No such file or directory").with_hint(in_hdfs.filter(|_| !self.typed.is_empty()))
        })
    }

    pub fn problem(&self, action: &str, problem: &str) -> Error {
        Error::command(match action {
            "" => format!("{}: {problem}", self.typed),
            _ => format!("{action} '{}': {problem}", self.typed),
        })
    }

    pub fn require_parent(&self, files: &FileSystems, action: &str) -> Result<()> {
        match files.status(&self.uri.join("..")).filter(|_| !self.typed.is_empty()) {
            Some(parent) if parent.is_directory() => Ok(()),
            Some(_) => Err(self.problem(action, "Not a directory")),
            None => Err(self.problem(action, "No such file or directory")),
        }
    }

    pub fn check_writable(&self, files: &FileSystems) -> Result<()> {
        self.require_parent(files, "")?;
        if files.is_directory(&self.uri) { Err(self.problem("", "Is a directory")) } else { Ok(()) }
    }

    pub fn child(&self, name: &str) -> Self {
        Self { typed: format!("{}/{name}", self.typed.trim_end_matches('/')), uri: self.uri.join(name) }
    }
}

/// As `strerror` would put it.
pub(crate) fn describe(error: FsError) -> Error {
    match error {
        FsError::NotADirectory(file) => Error::command(format!("{}: Not a directory", file.path())),
        FsError::Other(error) => error,
        other => Error::command(other.to_string()),
    }
}

impl Interpreter<'_, '_> {
    pub fn place(&self, path: &str) -> Place {
        let uri = if path.starts_with('/') { Uri::local(path) } else { self.state.directory.join(path) };
        Place { typed: path.into(), uri }
    }

    pub async fn read_file(&self, path: &str) -> Flow<Vec<u8>> {
        let (place, files) = (self.place(path), self.session.files());
        if path == "/dev/null" {
            return Ok(Vec::new());
        }
        match place.require(files, "")? {
            status if status.is_directory() => Err(place.problem("", "Is a directory").into()),
            status if status.length > skep_filters::MAX_BYTES as u64 => {
                Err(failed(format!("{path}: larger than 512 MiB")))
            }
            _ => Ok(files.read(&place.uri).await.map_err(describe)?),
        }
    }

    pub async fn read_text(&self, path: &str) -> Flow<String> {
        Ok(String::from_utf8_lossy(&self.read_file(path).await?).into_owned())
    }

    pub async fn read_shell_script(&self, path: &str) -> Flow<String> {
        Ok(Reader::Shell.decode(path, &self.read_file(path).await?)?)
    }

    pub fn read_piped_script(&self, reader: Reader) -> Flow<String> {
        Ok(reader.decode("standard input", &self.io.stdin.read()?)?)
    }

    /// A file that is replaced keeps its mode, so that an edited script stays executable.
    pub async fn write_file(&mut self, place: &Place, bytes: &[u8], append: bool) -> Flow<()> {
        let uri = &place.uri;
        let write = async |files: &mut FileSystems| {
            if append {
                return files.append(uri, bytes).await;
            }
            let old = files.status(uri).map(|status| status.attributes.permission);
            files.write(uri, bytes).await?;
            let new = files.require(uri)?.attributes.clone();
            files.set_attributes(uri, Attributes { permission: old.unwrap_or(new.permission), ..new })
        };
        Ok(self.session.change_files(async |files| write(files).await.map_err(describe)).await?)
    }

    /// Makes one commit of a change that reads and writes no bytes.
    pub async fn change_files(&mut self, change: &dyn Fn(&mut FileSystems) -> Result<()>) -> Flow<()> {
        Ok(self.session.change_files(async |files| change(files)).await?)
    }
}
