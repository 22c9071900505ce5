//! The nodes of one disk, by path. Over a host's disk, the records hold only the running statement's changes.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use skep_error::Result;
use skep_store::{Journal, Records};

use crate::summaries::Summaries;
use crate::{HostChanges, HostDisk, Node, Status, Uri};

pub(crate) struct Tree {
    pub records: Records<Node>,
    pub summaries: Summaries,
    pub host: Option<Rc<dyn HostDisk>>,
    /// Paths of the host's disk that count as gone, with all below them.
    removed: BTreeSet<String>,
}

impl Tree {
    pub fn new(kind: &'static str, host: Option<Rc<dyn HostDisk>>) -> Self {
        Self { records: Records::new(kind), summaries: Summaries::default(), host, removed: BTreeSet::new() }
    }

    /// The host's disk, if it shows through at `path`.
    fn host_at(&self, path: &str) -> Option<&dyn HostDisk> {
        let ancestors = path.match_indices('/').map(|(at, _)| &path[..at]);
        self.host.as_deref().filter(|_| !ancestors.chain([path]).any(|path| self.removed.contains(path)))
    }

    pub fn get(&self, path: &str) -> Option<Rc<Node>> {
        self.records.get(path).cloned().or_else(|| self.host_at(path)?.status(path).map(Rc::new))
    }

    /// `status`'s node with its blocks, which a host's file gets only now.
    pub fn whole(&self, status: &Status) -> Result<Rc<Node>> {
        let path = status.uri.path();
        match &self.host {
            Some(host) if status.is_file() && !self.records.contains(path) => {
                Ok(Rc::new(Node::file(status.attributes.clone(), host.lend(path)?.into())))
            }
            _ => Ok(status.node.clone()),
        }
    }

    /// In the byte order of their names.
    pub fn children(&self, directory: &Uri) -> Result<Vec<Status>> {
        let status = |name: &str, node: &Rc<Node>| Status { uri: directory.join(name), node: node.clone() };
        let own = self.recorded_children(directory.path());
        let Some(host) = self.host_at(directory.path()).filter(|host| host.status(directory.path()).is_some()) else {
            return Ok(own.map(|(name, node)| status(name, node)).collect());
        };
        let mut children = BTreeMap::new();
        let listed = host.list(directory.path())?.into_iter().map(|(name, node)| (name, Rc::new(node)));
        children.extend(listed.filter(|(name, _)| !self.removed.contains(directory.join(name).path())));
        children.extend(own.map(|(name, node)| (name.to_owned(), node.clone())));
        Ok(children.iter().map(|(name, node)| status(name, node)).collect())
    }

    /// The names and nodes of the children that have records, in order.
    pub fn recorded_children<'a>(&'a self, directory: &str) -> impl Iterator<Item = (&'a str, &'a Rc<Node>)> + use<'a> {
        let prefix = below(directory);
        let mut entries = self.records.starting_at(&prefix);
        std::iter::from_fn(move || {
            loop {
                let (key, node) = entries.next()?;
                let name = key.strip_prefix(&prefix)?;
                match name.split_once('/') {
                    // `0` follows `/`, so this skips everything below the child.
                    Some((child, _)) => entries = self.records.starting_at(&format!("{prefix}{child}0")),
                    None if name.is_empty() => {}
                    None => return Some((name, node)),
                }
            }
        })
    }

    /// Removes `path` and everything below it.
    pub fn remove(&mut self, path: &str) -> Result<()> {
        if let Some(host) = self.host_at(path)
            && let Some(node) = host.status(path)
        {
            if node.is_directory() {
                host.check_removable(path)?;
            }
            self.removed.insert(path.to_owned());
        }
        self.records.remove(path);
        self.records.remove_prefix(&below(path));
        Ok(())
    }

    /// Notes that a directory's list of names changed. A host's disk sees to that itself.
    pub fn touch(&mut self, directory: &str, now: i64) {
        if let Some(node) = self.records.get_mut(directory) {
            node.attributes.modified = now;
        }
    }

    pub fn host_changes(&self) -> HostChanges {
        HostChanges {
            removed: self.removed.iter().cloned().collect(),
            written: self.records.iter().map(|(path, node)| (path.to_owned(), node.clone())).collect(),
        }
    }

    pub fn forget_host_changes(&mut self) {
        if self.host.is_some() {
            self.records.clear();
            self.removed.clear();
        }
    }
}

/// What the paths inside `directory` begin with.
pub(crate) fn below(directory: &str) -> String {
    format!("{}/", directory.trim_end_matches('/'))
}
