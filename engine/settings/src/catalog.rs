//! The keys of Hive 3.1.3, the Hadoop keys that courses use, and Skep's own.
//!
//! `catalog.tsv` is sorted by name. A line is the name, the kind of value and, if there is one, the default.
//! The kind `alias` marks a deprecated name, whose third field is the current one.

use std::sync::LazyLock;

use crate::keys::HONOURED;

pub(crate) struct Entry {
    pub name: &'static str,
    pub kind: &'static str,
    pub default: Option<&'static str>,
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let entry = |line: &'static str| {
        let mut fields = line.splitn(3, '\t');
        Some(Entry { name: fields.next()?, kind: fields.next()?, default: fields.next() })
    };
    include_str!("catalog.tsv").lines().filter_map(entry).collect()
});

pub(crate) fn find(name: &str) -> Option<&'static Entry> {
    ENTRIES.binary_search_by_key(&name, |entry| entry.name).ok().map(|at| &ENTRIES[at])
}

/// The current name of a key that may be deprecated.
pub(crate) fn canonical(name: &str) -> &str {
    find(name).filter(|entry| entry.kind == "alias").and_then(|entry| entry.default).unwrap_or(name)
}

pub(crate) fn default_of(name: &str) -> Option<&'static str> {
    find(name)?.default
}

/// A key's default, and its type as SHOW CONF names it.
pub fn declaration(name: &str) -> Option<(Option<&'static str>, &'static str)> {
    let entry = find(name).filter(|entry| !matches!(entry.kind, "alias" | "removed"))?;
    let ty = match entry.kind {
        "bool" => "BOOLEAN",
        "int" => "INT",
        "long" => "LONG",
        "float" => "FLOAT",
        _ => "STRING",
    };
    Some((entry.default, ty))
}

/// Every current key with its default, in order.
pub fn known_keys() -> impl Iterator<Item = (&'static str, Option<&'static str>)> {
    ENTRIES.iter().filter(|entry| !matches!(entry.kind, "alias" | "removed")).map(|entry| (entry.name, entry.default))
}

/// What setting a key does here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    Honoured,
    /// A real key that has no effect in Skep.
    Accepted,
    /// A key of earlier versions, which Hive 3.1.3 accepts and ignores.
    Removed,
    /// Not a known key: it only defines `${hiveconf:..}`.
    UserDefined,
}

pub fn support(name: &str) -> Support {
    let name = canonical(name.strip_prefix("hiveconf:").unwrap_or(name));
    match find(name) {
        _ if HONOURED.contains(&name) => Support::Honoured,
        Some(entry) if entry.kind == "removed" => Support::Removed,
        Some(_) => Support::Accepted,
        None => Support::UserDefined,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_catalog_is_sorted_and_holds_every_honoured_key() {
        assert!(ENTRIES.is_sorted_by(|a, b| a.name < b.name));
        for name in HONOURED {
            assert!(find(name).is_some_and(|entry| entry.kind != "alias"), "{name} is not in catalog.tsv");
        }
    }
}
