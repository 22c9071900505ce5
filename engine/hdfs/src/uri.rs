//! Absolute, normalised paths on one of the two disks.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{FsError, FsResult};

/// What this HDFS calls itself. It answers to any host and port.
pub const HDFS_PREFIX: &str = "hdfs://localhost:9000";

// The NameNode's defaults.
const MAX_NAME_BYTES: usize = 255;
const MAX_PATH_BYTES: usize = 8000;
const MAX_DEPTH: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Disk {
    Hdfs,
    Local,
}

/// Displayed and stored as Hadoop prints it: `hdfs://localhost:9000/a/b` or `file:/a/b`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Uri {
    disk: Disk,
    path: String,
}

impl Uri {
    pub fn new(disk: Disk, path: &str) -> Self {
        Self { disk, path: "/".into() }.join(path)
    }

    pub fn hdfs(path: &str) -> Self {
        Self::new(Disk::Hdfs, path)
    }

    pub fn local(path: &str) -> Self {
        Self::new(Disk::Local, path)
    }

    /// Reads a path as a user writes it. One with no scheme is on the disk of `base`, and may be relative to it.
    pub fn resolve(text: &str, base: &Uri) -> FsResult<Self> {
        if text.is_empty() {
            return Err(FsError::EmptyPath);
        }
        let Some((scheme, rest)) = Self::split_scheme(text) else {
            // Java reads `//name/path` as an authority and a path.
            let path = without_authority(text);
            return Ok(if text.starts_with('/') { Self::new(base.disk, path) } else { base.join(path) });
        };
        if !rest.starts_with('/') {
            return Err(FsError::Illegal(format!(
                "java.net.URISyntaxException: Relative path in absolute URI: {text}"
            )));
        }
        let path = without_authority(rest);
        match scheme.to_ascii_lowercase().as_str() {
            "hdfs" => Ok(Self::hdfs(path)),
            "file" if rest.starts_with("//") && rest.len() > path.len() + 2 => {
                Err(FsError::Illegal(format!("Wrong FS: {text}, expected: file:///")))
            }
            "file" => Ok(Self::local(path)),
            _ => Err(FsError::UnknownScheme(scheme.into())),
        }
    }

    /// The scheme of a written path and what follows its colon, if a colon comes before any slash.
    pub fn split_scheme(text: &str) -> Option<(&str, &str)> {
        text.split_once(':').filter(|(scheme, _)| !scheme.contains('/'))
    }

    pub fn disk(&self) -> Disk {
        self.disk
    }

    /// Begins with `/`, and ends with one only at the root.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// As the metastore keeps it: without the prefix, if it is in HDFS.
    pub fn location(&self) -> String {
        if self.disk == Disk::Hdfs { self.path.clone() } else { self.to_string() }
    }

    /// The last component; empty at the root.
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    pub fn is_root(&self) -> bool {
        self.path == "/"
    }

    /// Hive's readers skip names that begin with `_` or `.`.
    pub fn is_hidden(&self) -> bool {
        self.name().starts_with(['_', '.'])
    }

    /// Follows the components of `relative`. `..` stops at the root.
    pub fn join(&self, relative: &str) -> Self {
        let mut path = self.path.trim_end_matches('/').to_owned();
        for name in relative.split('/') {
            match name {
                "" | "." => {}
                ".." => path.truncate(path.rfind('/').unwrap_or(0)),
                _ => path.extend(["/", name]),
            }
        }
        if path.is_empty() {
            path.push('/');
        }
        Self { disk: self.disk, path }
    }

    pub fn parent(&self) -> Option<Self> {
        (!self.is_root()).then(|| self.join(".."))
    }

    /// The path from `ancestor` down to this, with no leading slash; empty if they are the same.
    pub fn relative_to(&self, ancestor: &Uri) -> Option<&str> {
        let rest =
            self.path.strip_prefix(ancestor.path.trim_end_matches('/')).filter(|_| self.disk == ancestor.disk)?;
        if rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
    }

    /// Whether this is `ancestor` or lies below it.
    pub fn is_within(&self, ancestor: &Uri) -> bool {
        self.relative_to(ancestor).is_some()
    }

    /// Refuses a path that could not be created.
    pub(crate) fn check(&self) -> FsResult<()> {
        let path = &self.path;
        let message = if path.len() > MAX_PATH_BYTES || path.matches('/').count() > MAX_DEPTH {
            format!("Pathname too long.  Limit {MAX_PATH_BYTES} characters, {MAX_DEPTH} levels.")
        } else if path.contains('\0') || (self.disk == Disk::Hdfs && path.contains(':')) {
            format!("Pathname {path} from {self} is not a valid DFS filename.")
        } else if let Some(name) = path.split('/').find(|name| name.len() > MAX_NAME_BYTES) {
            let length = name.len();
            format!(
                "The maximum path component name limit of {name} is exceeded: limit={MAX_NAME_BYTES} length={length}"
            )
        } else {
            return Ok(());
        };
        Err(FsError::Illegal(message))
    }
}

fn without_authority(text: &str) -> &str {
    text.strip_prefix("//").map_or(text, |rest| rest.find('/').map_or("", |at| &rest[at..]))
}

impl fmt::Display for Uri {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", if self.disk == Disk::Hdfs { HDFS_PREFIX } else { "file:" }, self.path)
    }
}

impl From<Uri> for String {
    fn from(uri: Uri) -> Self {
        uri.to_string()
    }
}

impl TryFrom<String> for Uri {
    type Error = FsError;

    fn try_from(text: String) -> FsResult<Self> {
        text.parse()
    }
}

/// For a path that is already absolute, such as a stored location.
impl std::str::FromStr for Uri {
    type Err = FsError;

    fn from_str(text: &str) -> FsResult<Self> {
        Self::resolve(text, &Self::hdfs("/"))
    }
}
