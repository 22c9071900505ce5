//! Finds the files that a LOAD names.

use std::collections::BTreeSet;

use skep_error::{Error, Result, Text, did_you_mean, text};
use skep_hdfs::{Disk, FileSystems, FsError, Status, Uri};
use skep_parser::ast::Load;

pub(super) struct Source {
    /// The one directory that the path matched, whose contents are the entries.
    pub directory: Option<Uri>,
    /// At least one, and none hidden.
    pub entries: Vec<Status>,
}

pub(super) fn resolve(files: &FileSystems, load: &Load) -> Result<Uri> {
    let (written, span) = (&load.path.value, load.path.span);
    let uri = files.resolve(written, if load.local { Disk::Local } else { Disk::Hdfs }).map_err(|cause| {
        let is_windows_path = matches!(written.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
        match Error::from(cause).about(span) {
            error if is_windows_path => error.with_hint(text!(
                "That is a Windows path. Upload the file, and then name it as /root/NAME.",
                "这是 Windows 路径。请先上传文件，再写成 /root/文件名。"
            )),
            error => error,
        }
    })?;
    if load.local && uri.disk() != Disk::Local {
        let rule = r#"Source file system should be "file" if "local" is specified"#;
        return Err(Error::coded(10028, format!("Path is not legal ''{written}'': {rule}"))
            .at(span)
            .with_hint(text!("To load from HDFS, leave out LOCAL.", "从 HDFS 加载时请去掉 LOCAL。")));
    }
    Ok(uri)
}

impl Source {
    pub fn find(files: &FileSystems, load: &Load, pattern: &Uri) -> Result<Self> {
        let invalid =
            |detail: &str| Error::semantic(format!("Invalid path ''{}''{detail}", load.path.value)).at(load.path.span);
        let mut entries = files.glob(pattern).map_err(|cause| match cause {
            FsError::Illegal(problem) => invalid("").with_hint(text!("{problem}", "通配符有误：{problem}")),
            other => other.into(),
        })?;
        entries.retain(|entry| !entry.uri.is_hidden());
        let directory = match &entries[..] {
            [only] if only.is_directory() => Some(only.uri.clone()),
            _ => None,
        };
        if let Some(directory) = &directory {
            entries = files.list(directory)?;
            entries.retain(|entry| !entry.uri.is_hidden());
        }
        if entries.is_empty() {
            let hint = why_nothing_matches(files, load, pattern);
            return Err(invalid(&format!(": No files matching path {pattern}")).with_hint(hint));
        }
        Ok(Self { directory, entries })
    }

    /// Whether each file is named for a different one of `count` buckets, as `000001_0` is.
    pub fn names_buckets(&self, count: u32) -> bool {
        let mut seen = BTreeSet::new();
        self.entries.iter().all(|entry| named_bucket(entry.uri.name(), count).is_some_and(|number| seen.insert(number)))
    }
}

/// The one of `count` buckets that LOAD takes a file of this name for.
pub fn named_bucket(name: &str, count: u32) -> Option<u32> {
    name.split_once('_')?.0.parse().ok().filter(|number| *number < count)
}

fn why_nothing_matches(files: &FileSystems, load: &Load, uri: &Uri) -> Option<Text> {
    let other_disk = if uri.disk() == Disk::Local { Disk::Hdfs } else { Disk::Local };
    let is_on_other_disk = files.resolve(&load.path.value, other_disk).is_ok_and(|it| it != *uri && files.exists(&it));
    if files.exists(uri) && uri.is_hidden() {
        Some(text!("Hive skips names that begin with _ or a dot.", "Hive 会跳过以 _ 或 . 开头的文件。"))
    } else if files.exists(uri) && skep_hdfs::has_wildcard(uri.path()) {
        Some(text!(
            "Hive reads brackets and braces in a path as a pattern. Rename the file, or write ? for each of them.",
            "Hive 会把路径中的方括号和花括号当作通配符。请给文件改名，或把每个括号写成 ?。"
        ))
    } else if files.exists(uri) {
        Some(text!("The directory is empty.", "该目录是空的。"))
    } else if is_on_other_disk && load.local {
        Some(text!("It is in HDFS: leave out LOCAL.", "它在 HDFS 上，请去掉 LOCAL。"))
    } else if is_on_other_disk {
        Some(text!(
            "It is on the local disk: write LOAD DATA LOCAL INPATH.",
            "它在本地磁盘上，请写 LOAD DATA LOCAL INPATH。"
        ))
    } else if load.path.value.starts_with('~') {
        Some(text!("Hive does not expand ~. Write the whole path.", "Hive 不会展开 ~，请写完整路径。"))
    } else {
        let neighbours = files.list(&uri.parent()?).unwrap_or_default();
        did_you_mean(uri.name(), neighbours.iter().map(|entry| entry.uri.name())).or_else(|| {
            Some(match load.local {
                true => text!("Upload or create the file first.", "请先上传或创建该文件。"),
                false => text!(
                    "LOAD without LOCAL moves its files, so an earlier LOAD may have taken them.",
                    "不带 LOCAL 的 LOAD 会移动文件，它可能已被之前的 LOAD 移走。"
                ),
            })
        })
    }
}
