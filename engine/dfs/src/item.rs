//! Paths as a command names them: expanded from globs, and shown the way that they were typed.

use skep_error::text;
use skep_hdfs::{Disk, Status, Uri};

use crate::run::{Failure, Run, Step};

#[derive(Clone)]
pub(crate) struct Item {
    pub shown: String,
    pub uri: Uri,
}

/// An item that exists.
#[derive(Clone)]
pub(crate) struct Found {
    pub item: Item,
    pub status: Status,
}

impl Item {
    pub fn child(&self, name: &str) -> Self {
        let shown = match self.shown.as_str() {
            "." => name.to_owned(),
            parent => format!("{}/{name}", parent.strip_suffix('/').unwrap_or(parent)),
        };
        Self { shown, uri: self.uri.join(name) }
    }

    pub fn failure(&self, problem: &str) -> Failure {
        Failure::Path(format!("`{}': {problem}", self.shown))
    }

    pub fn not_found(&self) -> Failure {
        self.failure("No such file or directory")
    }

    /// For what was to be made in a directory that is not there.
    pub fn no_parent(&self) -> Failure {
        let scheme =
            if self.uri.disk() == Disk::Local { format!("file://{}", self.uri.path()) } else { self.uri.to_string() };
        self.failure(&format!("No such file or directory: `{scheme}'"))
    }
}

impl Found {
    pub fn require_file(&self) -> Step {
        if self.status.is_file() { Ok(()) } else { Err(self.item.failure("Is a directory")) }
    }
}

impl Run<'_> {
    pub fn item(&self, argument: &str, disk: Disk) -> Step<Item> {
        Ok(Item { shown: argument.into(), uri: self.files.resolve(argument, disk)? })
    }

    /// What a pattern matches, which may be nothing.
    pub fn matches(&self, argument: &str, disk: Disk) -> Step<Vec<Found>> {
        let matches = self.files.glob(&self.files.resolve(argument, disk)?)?;
        let found = |status: Status| {
            let shown = self.shown_like(argument, &status.uri);
            Found { item: Item { shown, uri: status.uri.clone() }, status }
        };
        Ok(matches.into_iter().map(found).collect())
    }

    fn shown_like(&self, argument: &str, uri: &Uri) -> String {
        if let Some((scheme, rest)) = Uri::split_scheme(argument) {
            let authority = rest.strip_prefix("//").and_then(|rest| rest.split('/').next()).unwrap_or_default();
            return format!("{scheme}://{authority}{}", uri.path());
        }
        if argument.starts_with('/') {
            return uri.path().into();
        }
        let (mut base, mut up) = (self.files.base(uri.disk()), String::new());
        while !uri.is_within(&base) {
            (base, up) = (base.join(".."), up + "../");
        }
        match (up + uri.relative_to(&base).unwrap_or_default()).trim_end_matches('/') {
            "" => ".".into(),
            relative => relative.into(),
        }
    }

    /// All that the arguments match. One that matches nothing is reported.
    pub fn expand(&mut self, arguments: &[&str], disk: Disk) -> Step<Vec<Found>> {
        let mut all = Vec::new();
        for argument in if arguments.is_empty() { &["."] } else { arguments } {
            let found = self.matches(argument, disk).and_then(|found| match found.is_empty() {
                true => Err(self.missing(&self.item(argument, disk)?)),
                false => Ok(found),
            });
            all.extend(self.note(found)?.into_iter().flatten());
        }
        Ok(all)
    }

    /// Says so if the path is on the other disk, or in a home directory that was never made.
    pub fn missing(&mut self, item: &Item) -> Failure {
        let (path, home) = (item.uri.path(), self.files.base(Disk::Hdfs));
        match item.uri.disk() {
            Disk::Hdfs if !item.shown.contains(':') && !item.shown.starts_with('/') && !self.files.exists(&home) => {
                self.hint(text!(
                    "A relative path starts at {0} in HDFS, which does not exist yet. Begin the path with /, or use -mkdir -p {0}.",
                    "HDFS 的相对路径从 {0} 开始，而这个目录还不存在。请使用以 / 开头的路径，或先执行 -mkdir -p {0}。",
                    home.path()
                ));
            }
            Disk::Hdfs if self.files.exists(&Uri::local(path)) => self.hint(text!(
                "{path} is on the local disk, not in HDFS. Copy it there with -put.",
                "{path} 在本地磁盘上，不在 HDFS 里。可以用 -put 上传。"
            )),
            Disk::Local if self.files.exists(&Uri::hdfs(path)) => self.hint(text!(
                "{path} is in HDFS, not on the local disk. Within HDFS, copy with -cp.",
                "{path} 在 HDFS 里，不在本地磁盘上。在 HDFS 内部复制请用 -cp。"
            )),
            _ => {}
        }
        item.not_found()
    }

    pub fn children(&self, directory: &Found) -> Step<Vec<Found>> {
        let children = self.files.list(&directory.item.uri)?.into_iter();
        Ok(children.map(|status| Found { item: directory.item.child(status.uri.name()), status }).collect())
    }

    /// Each item and, if `recursive`, all below it.
    pub fn expand_below(&mut self, arguments: &[&str], recursive: bool) -> Step<Vec<Found>> {
        let tops = self.expand(arguments, Disk::Hdfs)?;
        if !recursive {
            return Ok(tops);
        }
        let mut all = Vec::new();
        for Found { item: top, .. } in tops {
            all.extend(self.files.walk(&top.uri)?.into_iter().map(|status| {
                let relative = status.uri.relative_to(&top.uri).filter(|relative| !relative.is_empty());
                Found { item: relative.map_or_else(|| top.clone(), |relative| top.child(relative)), status }
            }));
        }
        Ok(all)
    }

    /// Does `work` for each, reporting failures on the way.
    pub fn each<T>(&mut self, items: Vec<T>, work: &mut dyn FnMut(&mut Self, T) -> Step) -> Step {
        items.into_iter().try_for_each(|item| {
            let step = work(self, item);
            self.note(step).map(drop)
        })
    }
}
