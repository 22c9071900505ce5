//! Looking up and changing names, on either disk.

use std::collections::HashMap;
use std::rc::Rc;

use skep_store::{BlockId, Store, Writers};

use crate::tree::{Tree, below};
use crate::{Attributes, Content, Disk, FsError, FsResult, HostDisk, Node, Status, Uri};

const HDFS_GROUP: &str = "supergroup";
const DIRECTORY_MODE: u16 = 0o755;
const FILE_MODE: u16 = 0o644;

/// Who is making changes, and when.
#[derive(Clone, Debug)]
pub struct Actor {
    pub user: String,
    pub now_millis: i64,
    /// `dfs.replication`
    pub replication: u16,
}

pub struct FileSystems {
    pub(crate) hdfs: Tree,
    pub(crate) local: Tree,
    pub(crate) store: Rc<dyn Store>,
    pub(crate) writers: Rc<Writers>,
    /// How many committed files hold each block. Copies share blocks.
    pub(crate) references: HashMap<BlockId, u32>,
    /// New blocks of the running statement, some of which no file may hold by its end.
    pub(crate) fresh: Vec<BlockId>,
    pub(crate) actor: Actor,
    working_directory: Uri,
}

impl FileSystems {
    /// Two disks with nothing in them, not even a root: restore their records, or [`format`](Self::format) them.
    pub fn new(store: Rc<dyn Store>, writers: Rc<Writers>, host: Option<Rc<dyn HostDisk>>, actor: Actor) -> Self {
        Self {
            hdfs: Tree::new("hdfs", None),
            local: Tree::new("file", host),
            store,
            writers,
            references: HashMap::new(),
            fresh: Vec::new(),
            actor,
            working_directory: Uri::local("/root"),
        }
    }

    /// Makes whatever is missing of the directories that a new cluster has.
    pub fn format(&mut self) {
        let hdfs = [("/", DIRECTORY_MODE), ("/tmp", 0o733), ("/tmp/hive", 0o733)].map(|entry| (Disk::Hdfs, entry));
        let local = [("/", DIRECTORY_MODE), ("/root", 0o700), ("/tmp", 0o1777)].map(|entry| (Disk::Local, entry));
        for (disk, (path, permission)) in hdfs.into_iter().chain(local) {
            if self.tree(disk).host.is_none() && self.tree(disk).get(path).is_none() {
                let attributes = Attributes { permission, ..self.new_attributes(&Uri::new(disk, path), false) };
                self.tree_mut(disk).records.insert(path, Node::directory(attributes));
            }
        }
    }

    pub fn actor(&self) -> &Actor {
        &self.actor
    }

    /// Where relative paths start: `/user/NAME` in HDFS, and the working directory on the local disk.
    pub fn base(&self, disk: Disk) -> Uri {
        match disk {
            Disk::Hdfs => Uri::hdfs("/user").join(&self.actor.user),
            Disk::Local => self.working_directory.clone(),
        }
    }

    pub fn set_working_directory(&mut self, path: &str) {
        self.working_directory = Uri::local(path);
    }

    /// Reads a path as a user writes it. One with no scheme is on `disk`.
    pub fn resolve(&self, text: &str, disk: Disk) -> FsResult<Uri> {
        Uri::resolve(text, &self.base(disk))
    }

    /// Whether `uri` is on the real disk of the native program, where a change cannot be undone.
    pub fn is_on_host(&self, uri: &Uri) -> bool {
        self.tree(uri.disk()).host.is_some()
    }

    pub fn status(&self, uri: &Uri) -> Option<Status> {
        self.tree(uri.disk()).get(uri.path()).map(|node| Status { uri: uri.clone(), node })
    }

    pub fn exists(&self, uri: &Uri) -> bool {
        self.status(uri).is_some()
    }

    pub fn is_directory(&self, uri: &Uri) -> bool {
        self.status(uri).is_some_and(|status| status.is_directory())
    }

    /// The status of what must exist.
    pub fn require(&self, uri: &Uri) -> FsResult<Status> {
        self.status(uri).ok_or_else(|| FsError::NotFound(uri.clone()))
    }

    /// A directory's children in name order; a file lists itself.
    pub fn list(&self, uri: &Uri) -> FsResult<Vec<Status>> {
        let status = self.require(uri)?;
        Ok(if status.is_file() { vec![status] } else { self.tree(uri.disk()).children(uri)? })
    }

    /// The first `limit` of a directory's children, and how many it has. Much quicker than listing them all.
    pub fn list_first(&self, directory: &Uri, limit: usize) -> FsResult<(Vec<Status>, usize)> {
        if self.is_on_host(directory) {
            let children = self.list(directory)?;
            return Ok((children.iter().take(limit).cloned().collect(), children.len()));
        }
        let mut children = self.tree(directory.disk()).recorded_children(directory.path());
        let first = children.by_ref().take(limit);
        let first: Vec<_> =
            first.map(|(name, node)| Status { uri: directory.join(name), node: node.clone() }).collect();
        let total = first.len() + children.count();
        Ok((first, total))
    }

    /// `uri` and all below it, each directory followed by its contents.
    pub fn walk(&self, uri: &Uri) -> FsResult<Vec<Status>> {
        self.walk_where(uri, &|_| true)
    }

    /// The same, with a limit. A copy takes no storage, so a loop that doubles a tree would soon fill the memory.
    pub fn walk_to_copy(&self, uri: &Uri) -> FsResult<Vec<Status>> {
        const MAX_COPIED: usize = 100_000;
        let found = self.walk(uri)?;
        let refusal = || FsError::Illegal(format!("Skep copies at most {MAX_COPIED} files and directories at once"));
        if found.len() > MAX_COPIED { Err(refusal()) } else { Ok(found) }
    }

    /// The files that a table or partition at `uri` holds, at any depth, less hidden ones. None if it is missing.
    pub fn data_files(&self, uri: &Uri) -> FsResult<Vec<Status>> {
        let mut found = if self.exists(uri) { self.walk_where(uri, &|uri| !uri.is_hidden())? } else { Vec::new() };
        found.retain(|status| status.is_file());
        Ok(found)
    }

    /// How many [`data_files`](Self::data_files) there are, and their bytes. Much quicker than listing them.
    pub fn data_summary(&self, uri: &Uri) -> FsResult<(u64, u64)> {
        let add = |(files, bytes), length| (files + 1, bytes + length);
        if self.is_on_host(uri) || !self.is_directory(uri) {
            return Ok(self.data_files(uri)?.iter().map(|file| file.length).fold((0, 0), add));
        }
        let tree = self.tree(uri.disk());
        Ok(tree.summaries.of(&tree.records, &below(uri.path())))
    }

    fn walk_where(&self, uri: &Uri, wanted: &dyn Fn(&Uri) -> bool) -> FsResult<Vec<Status>> {
        let (mut found, mut pending) = (Vec::new(), vec![self.require(uri)?]);
        while let Some(status) = pending.pop() {
            if status.is_directory() {
                let children = self.tree(uri.disk()).children(&status.uri)?;
                pending.extend(children.into_iter().rev().filter(|child| wanted(&child.uri)));
            }
            found.push(status);
        }
        Ok(found)
    }

    /// A file's blocks. The store serves them, whichever disk the file is on.
    pub fn content(&self, uri: &Uri) -> FsResult<Content> {
        let node = self.tree(uri.disk()).whole(&self.require(uri)?)?;
        node.content.clone().ok_or_else(|| FsError::IsADirectory(uri.clone()))
    }

    /// Makes a directory and any missing parents.
    pub fn mkdirs(&mut self, uri: &Uri) -> FsResult<()> {
        let (mut missing, mut nearest) = (Vec::new(), uri.clone());
        loop {
            match self.status(&nearest) {
                Some(status) if status.is_file() => return Err(FsError::NotADirectory(nearest)),
                Some(_) => break,
                None if missing.is_empty() => uri.check()?,
                None => {}
            }
            let parent = nearest.parent().ok_or_else(|| FsError::NotFound(nearest.clone()))?;
            missing.push(std::mem::replace(&mut nearest, parent));
        }
        for directory in missing.iter().rev() {
            self.add(directory, Rc::new(Node::directory(self.new_attributes(directory, false))));
        }
        Ok(())
    }

    /// Makes or replaces a file, and any missing parents, from blocks that are already stored.
    pub fn create(&mut self, uri: &Uri, content: impl Into<Content>) -> FsResult<()> {
        let content = content.into();
        self.discard(&content);
        if self.is_directory(uri) {
            return Err(FsError::IsADirectory(uri.clone()));
        }
        self.make_room(uri)?;
        self.add(uri, Rc::new(Node::file(self.new_attributes(uri, true), content)));
        Ok(())
    }

    /// Has the blocks that this statement stored for `content` deleted at its end, unless a file holds them then.
    pub fn discard(&mut self, content: &Content) {
        self.fresh.extend(content.blocks.iter().map(|block| block.id).filter(|&id| self.writers.is_current(id)));
    }

    /// Removes a file, or a directory with all in it. Returns whether it was there.
    pub fn delete(&mut self, uri: &Uri) -> FsResult<bool> {
        let parent = uri.parent().ok_or_else(|| FsError::Illegal("The root directory cannot be deleted".into()))?;
        if !self.exists(uri) {
            return Ok(false);
        }
        let now = self.actor.now_millis;
        let tree = self.tree_mut(uri.disk());
        tree.remove(uri.path())?;
        tree.touch(parent.path(), now);
        Ok(true)
    }

    /// Refuses a directory of the host's disk that holds files which Skep did not write.
    pub fn check_removable(&self, uri: &Uri) -> FsResult<()> {
        Ok(self.tree(uri.disk()).host.as_ref().map_or(Ok(()), |host| host.check_removable(uri.path()))?)
    }

    /// Empties a directory, which is made if it is missing.
    pub fn clear_directory(&mut self, uri: &Uri) -> FsResult<()> {
        self.mkdirs(uri)?;
        self.check_removable(uri)?;
        self.list(uri)?.iter().try_for_each(|child| self.delete(&child.uri).map(drop))
    }

    /// Moves a file or directory to `to`, which must not exist and may be on the other disk. Makes missing parents.
    pub fn rename(&mut self, from: &Uri, to: &Uri) -> FsResult<()> {
        let nodes = self.plan_copy(from, to)?;
        self.delete(from)?;
        self.place(nodes, from.disk() == to.disk());
        Ok(())
    }

    /// Copies a file or directory to `to`, which must not exist. Makes missing parents. The copy shares its blocks.
    pub fn copy(&mut self, from: &Uri, to: &Uri) -> FsResult<()> {
        let nodes = self.plan_copy(from, to)?;
        self.place(nodes, false);
        Ok(())
    }

    /// The nodes of `from`, each with its place under `to`.
    fn plan_copy(&mut self, from: &Uri, to: &Uri) -> FsResult<Vec<Status>> {
        let sources = self.walk(from)?;
        if self.exists(to) {
            return Err(FsError::AlreadyExists(to.clone()));
        }
        if to.is_within(from) && sources[0].is_directory() {
            return Err(FsError::InsideItself(from.clone()));
        }
        let planned = sources.iter().map(|source| {
            let uri = to.join(source.uri.relative_to(from).unwrap_or_default());
            uri.check()?;
            Ok(Status { uri, node: self.tree(from.disk()).whole(source)? })
        });
        let planned = planned.collect::<FsResult<_>>()?;
        self.make_room(to)?;
        Ok(planned)
    }

    fn place(&mut self, nodes: Vec<Status>, keep_attributes: bool) {
        for (index, Status { uri, mut node }) in nodes.into_iter().enumerate() {
            if !keep_attributes {
                Rc::make_mut(&mut node).attributes = self.new_attributes(&uri, node.is_file());
            }
            match index {
                0 => self.add(&uri, node),
                _ => self.tree_mut(uri.disk()).records.insert(uri.path(), node),
            }
        }
    }

    /// For `chmod`, `chown`, `setrep` and `touch`.
    pub fn set_attributes(&mut self, uri: &Uri, attributes: Attributes) -> FsResult<()> {
        let mut node = self.tree(uri.disk()).whole(&self.require(uri)?)?;
        Rc::make_mut(&mut node).attributes = attributes;
        self.tree_mut(uri.disk()).records.insert(uri.path(), node);
        Ok(())
    }

    fn make_room(&mut self, uri: &Uri) -> FsResult<()> {
        uri.check()?;
        self.mkdirs(&uri.join(".."))
    }

    fn add(&mut self, uri: &Uri, node: Rc<Node>) {
        let now = self.actor.now_millis;
        let tree = self.tree_mut(uri.disk());
        tree.records.insert(uri.path(), node);
        tree.touch(uri.join("..").path(), now);
    }

    fn new_attributes(&self, uri: &Uri, is_file: bool) -> Attributes {
        let Actor { user, now_millis, replication } = &self.actor;
        let (group, replication) = match uri.disk() {
            Disk::Hdfs => {
                let parent = self.status(&uri.join(".."));
                (parent.map_or(HDFS_GROUP.into(), |parent| parent.attributes.group.clone()), *replication)
            }
            Disk::Local => (user.clone(), 1),
        };
        let (permission, replication) = if is_file { (FILE_MODE, replication) } else { (DIRECTORY_MODE, 0) };
        Attributes { owner: user.clone(), group, permission, replication, modified: *now_millis }
    }

    pub(crate) fn tree(&self, disk: Disk) -> &Tree {
        match disk {
            Disk::Hdfs => &self.hdfs,
            Disk::Local => &self.local,
        }
    }

    fn tree_mut(&mut self, disk: Disk) -> &mut Tree {
        match disk {
            Disk::Hdfs => &mut self.hdfs,
            Disk::Local => &mut self.local,
        }
    }
}
