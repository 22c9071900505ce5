//! Commands with a destination: `-put`, `-get`, `-cp` and `-mv`.

use skep_error::text;
use skep_hdfs::{Attributes, Disk};

use crate::item::{Found, Item};
use crate::run::{Failure, Run, Step};

impl Run<'_> {
    pub async fn put(&mut self, operands: &[&str], removes_source: bool) -> Step {
        if let ["-", path] = operands {
            let target = self.item(path, Disk::Hdfs)?;
            if self.files.exists(&target.uri) && !self.has("-f") {
                return Err(target.failure("File exists"));
            }
            return Ok(self.files.write(&target.uri, self.stdin).await?);
        }
        self.transfer(operands, (Disk::Local, Disk::Hdfs), &|run, source, target| {
            run.copy_tree(source, target)?;
            if removes_source && run.report.status == 0 {
                run.files.delete(&source.item.uri)?;
            }
            Ok(())
        })
    }

    pub fn get(&mut self, operands: &[&str]) -> Step {
        self.transfer(operands, (Disk::Hdfs, Disk::Local), &Self::copy_tree)
    }

    pub fn cp(&mut self, operands: &[&str]) -> Step {
        self.transfer(operands, (Disk::Hdfs, Disk::Hdfs), &Self::copy_tree)
    }

    pub fn mv(&mut self, operands: &[&str]) -> Step {
        self.transfer(operands, (Disk::Hdfs, Disk::Hdfs), &|run, Found { item: source, .. }, target| match () {
            _ if source.uri.disk() != target.uri.disk() => Err(source.failure("Does not match target filesystem")),
            _ if run.files.exists(&target.uri) => Err(target.failure("File exists")),
            _ => Ok(run.files.rename(&source.uri, &target.uri)?),
        })
    }

    /// Pairs each source with its target: the destination itself, or its own name inside a directory.
    fn transfer(
        &mut self,
        operands: &[&str],
        (from, to): (Disk, Disk),
        work: &dyn Fn(&mut Self, &Found, &Item) -> Step,
    ) -> Step {
        let (sources, written) = match operands {
            [sources @ .., last] if !sources.is_empty() => (sources, *last),
            _ => (operands, "."),
        };
        let destination = match self.matches(written, to)?.as_slice() {
            [] => self.item(written, to)?,
            [only] => only.item.clone(),
            _ => return Err(self.item(written, to)?.failure("Too many matches")),
        };
        let sources = self.expand(sources, from)?;
        let is_directory = self.files.is_directory(&destination.uri);
        match self.files.exists(&destination.uri) {
            true if sources.len() > 1 && !is_directory => return Err(destination.failure("Is not a directory")),
            false if sources.len() > 1 => return Err(destination.not_found()),
            false if names_directory(written) || !self.has_parent(&destination) => {
                self.suggest_parents(&destination);
                return Err(destination.no_parent());
            }
            _ => {}
        }
        self.each(sources, &mut |run, source| {
            let target = if is_directory { destination.child(source.item.uri.name()) } else { destination.clone() };
            if source.status.is_directory() && target.uri.is_within(&source.item.uri) {
                let problem =
                    if target.uri == source.item.uri { "are identical" } else { "is a subdirectory of itself" };
                return Err(Failure::Path(format!("`{}' to `{}': {problem}", source.item.shown, target.shown)));
            }
            work(run, &source, &target)
        })
    }

    /// Copies into directories that are already there, and over files only with `-f`.
    fn copy_tree(&mut self, source: &Found, target: &Item) -> Step {
        let statuses = self.files.walk_to_copy(&source.item.uri)?;
        self.each(statuses, &mut |run, status| {
            let relative = status.uri.relative_to(&source.item.uri).filter(|relative| !relative.is_empty());
            let target = relative.map_or_else(|| target.clone(), |relative| target.child(relative));
            match run.files.status(&target.uri) {
                Some(old) if old.is_file() && status.is_directory() => return Err(target.failure("Is not a directory")),
                _ if status.is_directory() => run.files.mkdirs(&target.uri)?,
                Some(old) if old.is_directory() => return Err(target.failure("Is a directory")),
                Some(_) if !run.has("-f") => {
                    run.hint(text!("Add -f to overwrite it.", "加上 -f 可以覆盖。"));
                    return Err(target.failure("File exists"));
                }
                _ => run.files.create(&target.uri, run.files.content(&status.uri)?)?,
            }
            if run.has("-p") || run.has("-l") {
                let new = run.files.require(&target.uri)?.attributes.clone();
                let replication = if run.has("-l") { new.replication.min(1) } else { new.replication };
                let kept = if run.has("-p") { status.attributes.clone() } else { new };
                run.files.set_attributes(&target.uri, Attributes { replication, ..kept })?;
            }
            Ok(())
        })
    }
}

fn names_directory(path: &str) -> bool {
    matches!(path.rsplit('/').next(), Some("" | "." | ".."))
}
