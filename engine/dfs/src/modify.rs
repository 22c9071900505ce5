//! Making and removing: `-mkdir`, `-touchz`, `-rm`, `-rmdir` and `-truncate`.

use skep_error::text;
use skep_hdfs::{Content, Disk};

use crate::item::{Found, Item};
use crate::run::{Failure, Run, Step};

impl Run<'_> {
    /// Does `work` for what each path matches or, where that is nothing, for the path itself.
    fn each_new_or_old(&mut self, paths: &[&str], work: &dyn Fn(&mut Self, Item) -> Step) -> Step {
        self.each(paths.to_vec(), &mut |run, path| {
            let mut items: Vec<_> = run.matches(path, Disk::Hdfs)?.into_iter().map(|found| found.item).collect();
            if items.is_empty() {
                items.push(run.item(path, Disk::Hdfs)?);
            }
            run.each(items, &mut |run, item| work(run, item))
        })
    }

    pub fn has_parent(&self, item: &Item) -> bool {
        self.files.is_directory(&item.uri.join(".."))
    }

    pub fn suggest_parents(&mut self, item: &Item) {
        if item.uri.disk() == Disk::Hdfs {
            let parent =
                if item.shown.ends_with('/') || item.shown == "." { item.uri.clone() } else { item.uri.join("..") };
            let parent = parent.path();
            self.hint(text!("Make the directory first: -mkdir -p {parent}", "请先创建目录：-mkdir -p {parent}"));
        }
    }

    pub fn mkdir(&mut self, paths: &[&str]) -> Step {
        self.each_new_or_old(paths, &|run, item| match run.files.status(&item.uri) {
            Some(status) if status.is_file() => Err(item.failure("Is not a directory")),
            Some(_) if !run.has("-p") => Err(item.failure("File exists")),
            None if !run.has("-p") && !run.files.exists(&item.uri.join("..")) => {
                run.hint(text!(
                    "Add -p to make the missing parent directories too.",
                    "加上 -p 可以同时创建缺少的上级目录。"
                ));
                Err(item.not_found())
            }
            _ => Ok(run.files.mkdirs(&item.uri)?),
        })
    }

    pub fn touchz(&mut self, paths: &[&str]) -> Step {
        self.each_new_or_old(paths, &|run, item| match run.files.status(&item.uri) {
            Some(status) if status.is_directory() => Err(item.failure("Is a directory")),
            Some(status) if status.length > 0 => Err(item.failure("Not a zero-length file")),
            None if !run.has_parent(&item) => {
                run.suggest_parents(&item);
                Err(item.no_parent())
            }
            _ => Ok(run.files.create(&item.uri, Content::default())?),
        })
    }

    pub fn rm(&mut self, paths: &[&str]) -> Step {
        let is_wanted =
            |path: &&str| !self.has("-f") || !self.matches(path, Disk::Hdfs).is_ok_and(|found| found.is_empty());
        let paths: Vec<_> = paths.iter().copied().filter(is_wanted).collect();
        let found = if paths.is_empty() { Vec::new() } else { self.expand(&paths, Disk::Hdfs)? };
        self.each(found, &mut |run, found| {
            if found.status.is_directory() && !run.has("-r") && !run.has("-R") {
                run.hint(text!(
                    "Add -r to delete a directory and all in it.",
                    "加上 -r 才能删除目录及其中的全部内容。"
                ));
                return found.require_file();
            }
            if found.item.uri.is_root() || !run.files.delete(&found.item.uri)? {
                return Err(found.item.failure("Input/output error"));
            }
            run.print(&format!("Deleted {}", found.item.shown));
            Ok(())
        })
    }

    pub fn rmdir(&mut self, paths: &[&str]) -> Step {
        let found = self.expand(paths, Disk::Hdfs)?;
        self.each(found, &mut |run, Found { item, status }| match () {
            _ if status.is_file() => Err(item.failure("Is not a directory")),
            _ if run.files.list(&item.uri)?.is_empty() => Ok(run.files.delete(&item.uri).map(drop)?),
            _ if run.has("--ignore-fail-on-non-empty") => Ok(()),
            _ => Err(item.failure("Directory is not empty")),
        })
    }

    pub async fn truncate(&mut self, length: &str, paths: &[&str]) -> Step {
        let length: u64 = length.parse().map_err(|_| Failure::Usage(format!("For input string: \"{length}\"")))?;
        for found in self.expand(paths, Disk::Hdfs)? {
            let (Found { item, status }, is_file) = (&found, found.require_file());
            if self.note(is_file)?.is_none() {
                continue;
            }
            if length > status.length {
                return Err(Failure::Usage(format!(
                    "Cannot truncate to a larger file size. Current size: {}, truncate size: {length}.",
                    status.length
                )));
            }
            let kept = self.files.read_range(&item.uri, 0..length).await?;
            self.files.write(&item.uri, &kept).await?;
            self.print(&format!("Truncated {} to length: {length}", item.shown));
        }
        Ok(())
    }
}
