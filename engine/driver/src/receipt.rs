//! What a commit changed, in a user's terms.

use std::collections::{BTreeMap, HashMap};

use serde::Deserialize;
use skep_hdfs::{Disk, Node, Uri};
use skep_store::Write;

use crate::warehouse::Warehouse;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Receipt {
    /// What to give to [`Session::undo`](crate::Session::undo).
    pub id: u64,
    pub metastore: Vec<EntryChange>,
    /// In path order. A directory whose list of names changed is not itself among them.
    pub files: Vec<FileChange>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Added,
    Changed,
    /// From this name or URI.
    Moved(String),
    Deleted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntryKind {
    Database,
    /// Or a view.
    Table,
    Partition,
    Role,
    Grants,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryChange {
    pub kind: EntryKind,
    /// Such as `shop`, `shop.sales` or `shop.sales/year=2024`. Grants have the name of what they are on.
    pub name: String,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileChange {
    pub uri: Uri,
    pub action: Action,
    pub is_directory: bool,
    pub bytes: u64,
}

impl Receipt {
    /// `writes` are those of `warehouse`, whose journals have not been settled yet.
    pub(crate) fn new(id: u64, writes: &[Write], warehouse: &Warehouse) -> Self {
        Self { id, metastore: entry_changes(writes, warehouse), files: file_changes(warehouse) }
    }
}

fn action(existed: bool, exists: bool) -> Action {
    match (existed, exists) {
        (false, _) => Action::Added,
        (true, true) => Action::Changed,
        (true, false) => Action::Deleted,
    }
}

/// A record's id, which survives a rename.
fn record_id(write: &Write) -> u64 {
    #[derive(Deserialize)]
    struct Identified {
        id: u64,
    }
    let json = write.after.as_ref().or(write.before.as_ref());
    json.and_then(|json| serde_json::from_str::<Identified>(json).ok()).map_or(0, |record| record.id)
}

fn entry_changes(writes: &[Write], warehouse: &Warehouse) -> Vec<EntryChange> {
    let of_kind = |kind: &'static str| {
        writes.iter().filter_map(move |write| Some((write.key.strip_prefix(kind)?.strip_prefix(':')?, write)))
    };
    // Partitions and grants are filed under ids, some of which may just have gone.
    let mut names: HashMap<String, String> = HashMap::new();
    for kind in ["table", "database"] {
        names.extend(of_kind(kind).map(|(name, write)| (format!("{kind}/{}", record_id(write)), name.to_owned())));
    }
    let metastore = &warehouse.metastore;
    let look_up = |key: &str| match key.split_once('/').map(|(kind, id)| (kind, id.parse::<u64>().ok()))? {
        ("table", id) => metastore.permanent_tables().find(|it| Some(it.id) == id).map(|table| table.full_name()),
        (_, id) => metastore.databases().find(|it| Some(it.id) == id).map(|database| database.name.clone()),
    };
    let mut name_of = |key: &str| {
        names.entry(key.to_owned()).or_insert_with(|| look_up(key).unwrap_or_else(|| key.to_owned())).clone()
    };

    let mut changes = Vec::new();
    for (stored_kind, kind) in [
        ("database", EntryKind::Database),
        ("table", EntryKind::Table),
        ("temporary", EntryKind::Table),
        ("partition", EntryKind::Partition),
        ("role", EntryKind::Role),
        ("grant", EntryKind::Grants),
    ] {
        let found = of_kind(stored_kind).map(|(key, write)| {
            let name = match (kind, key.split_once('/')) {
                (EntryKind::Partition, Some((table, rest))) => format!("{}/{rest}", name_of(&format!("table/{table}"))),
                (EntryKind::Grants, _) => name_of(key),
                _ => key.to_owned(),
            };
            let identity = Some(record_id(write)).filter(|&id| id != 0);
            Found { name, identity, action: action(write.before.is_some(), write.after.is_some()), detail: () }
        });
        let paired = pair_moves(found.collect());
        changes.extend(paired.into_iter().map(|Found { name, action, .. }| EntryChange { kind, name, action }));
    }
    changes
}

fn file_changes(warehouse: &Warehouse) -> Vec<FileChange> {
    let files = &warehouse.files;
    let mut found = Vec::new();
    let mut add = |uri: Uri, node: Option<&Node>, action| {
        let identity = node.and_then(|node| node.held_blocks().first()).map(|block| block.id);
        let detail = (uri.clone(), node.is_some_and(Node::is_directory), node.map_or(0, |node| node.length));
        found.push(Found { name: uri.to_string(), identity, action, detail });
    };
    for disk in [Disk::Hdfs, Disk::Local] {
        for change in files.changes(disk) {
            if !change.before.zip(change.after).is_some_and(|(before, after)| before.is_same_but_for_time(after)) {
                let action = action(change.before.is_some(), change.after.is_some());
                add(Uri::new(disk, change.key), change.after.or(change.before), action);
            }
        }
    }
    for path in files.host_changes().removed {
        add(Uri::local(&path), None, Action::Deleted);
    }
    let changes = pair_moves(found).into_iter();
    changes
        .map(|Found { action, detail: (uri, is_directory, bytes), .. }| FileChange { uri, action, is_directory, bytes })
        .collect()
}

struct Found<Identity, Detail> {
    name: String,
    /// The same for a thing before and after a move.
    identity: Option<Identity>,
    action: Action,
    detail: Detail,
}

/// Joins each deletion with an addition of the same thing.
fn pair_moves<I: Copy + Ord, D>(mut found: Vec<Found<I, D>>) -> Vec<Found<I, D>> {
    let deleted = found.iter().enumerate().filter(|(_, entry)| entry.action == Action::Deleted);
    let mut sources: BTreeMap<I, usize> = deleted.filter_map(|(at, entry)| Some((entry.identity?, at))).collect();
    let mut is_source = vec![false; found.len()];
    for at in 0..found.len() {
        if found[at].action == Action::Added
            && let Some(source) = found[at].identity.and_then(|identity| sources.remove(&identity))
        {
            found[at].action = Action::Moved(found[source].name.clone());
            is_source[source] = true;
        }
    }
    found.into_iter().zip(is_source).filter(|(_, is_source)| !is_source).map(|(entry, _)| entry).collect()
}
