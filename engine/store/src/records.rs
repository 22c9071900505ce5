//! An ordered map that remembers what it held at the last commit.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use skep_error::{Error, Result};

/// Records of one kind, in the byte order of their keys. In the store, each is JSON under the key `kind:key`.
#[derive(Clone, Debug)]
pub struct Records<T> {
    kind: &'static str,
    entries: BTreeMap<String, Rc<T>>,
    /// The committed value of each key that has been touched since.
    journal: BTreeMap<String, Option<Rc<T>>>,
}

/// How one record differs from the last commit.
#[derive(Debug)]
pub struct Change<'a, T> {
    pub key: &'a str,
    pub before: Option<&'a T>,
    pub after: Option<&'a T>,
}

/// A [`Change`] as it is stored: the key with its kind, and JSON values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Write {
    pub key: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

impl Write {
    pub fn apply_to(&self, records: &mut BTreeMap<String, String>) {
        match &self.after {
            Some(value) => records.insert(self.key.clone(), value.clone()),
            None => records.remove(&self.key),
        };
    }
}

impl<T> Records<T> {
    /// `kind` is a short word that no other `Records` in the store uses.
    pub fn new(kind: &'static str) -> Self {
        Self { kind, entries: BTreeMap::new(), journal: BTreeMap::new() }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn contains(&self, key: &str) -> bool {
        self.entries.contains_key(key)
    }

    /// Clone the `Rc` to keep the record while changing the map.
    pub fn get(&self, key: &str) -> Option<&Rc<T>> {
        self.entries.get(key)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Rc<T>)> {
        self.starting_at("")
    }

    /// The records whose keys are `first` or later.
    pub fn starting_at<'a>(&'a self, first: &str) -> impl Iterator<Item = (&'a str, &'a Rc<T>)> + use<'a, T> {
        self.entries.range::<str, _>((Bound::Included(first), Bound::Unbounded)).map(|(key, value)| (&**key, value))
    }

    pub fn with_prefix<'a>(&'a self, prefix: &str) -> impl Iterator<Item = (&'a str, &'a Rc<T>)> + use<'a, T> {
        let owned = prefix.to_owned();
        self.starting_at(prefix).take_while(move |(key, _)| key.starts_with(&owned))
    }

    /// Adds or replaces a record.
    pub fn insert(&mut self, key: impl Into<String>, value: impl Into<Rc<T>>) {
        let key = key.into();
        let before = self.entries.insert(key.clone(), value.into());
        self.journal.entry(key).or_insert(before);
    }

    pub fn remove(&mut self, key: &str) -> Option<Rc<T>> {
        let (key, before) = self.entries.remove_entry(key)?;
        self.journal.entry(key).or_insert_with(|| Some(before.clone()));
        Some(before)
    }

    /// Removes the records whose keys begin with `prefix`, and returns them in order.
    pub fn remove_prefix(&mut self, prefix: &str) -> Vec<(String, Rc<T>)> {
        let removed: Vec<_> = self.with_prefix(prefix).map(|(key, value)| (key.to_owned(), value.clone())).collect();
        for (key, _) in &removed {
            self.remove(key);
        }
        removed
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut T>
    where
        T: Clone,
    {
        let value = self.entries.get_mut(key)?;
        if !self.journal.contains_key(key) {
            self.journal.insert(key.to_owned(), Some(value.clone()));
        }
        Some(Rc::make_mut(value))
    }

    /// The records touched since the last commit, in key order. One may have been put back as it was.
    pub fn changes(&self) -> impl Iterator<Item = Change<'_, T>> {
        self.changes_with_prefix("")
    }

    pub fn changes_with_prefix<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = Change<'a, T>> {
        self.journal
            .range::<str, _>((Bound::Included(prefix), Bound::Unbounded))
            .take_while(move |(key, _)| key.starts_with(prefix))
            .map(|(key, before)| Change { key, before: before.as_deref(), after: self.get(key).map(|after| &**after) })
            .filter(|change| change.before.is_some() || change.after.is_some())
    }
}

/// [`Records`] of any type, as the driver loads, commits and rolls them back.
pub trait Journal {
    /// Forgets every record and every change.
    fn clear(&mut self);

    /// If `stored_key` is of this kind, sets or removes that record and returns true. This is a change like any other.
    fn restore(&mut self, stored_key: &str, json: Option<&str>) -> Result<bool>;

    /// Replaces every record, as if committed, by those of `stored` that are of this kind.
    fn load(&mut self, stored: &[(String, String)]) -> Result<()>;

    /// Removes every record, as a change like any other.
    fn remove_all(&mut self);

    /// Every record's stored key and JSON.
    fn stored(&self) -> Vec<(String, String)>;

    /// What differs from the last commit.
    fn writes(&self) -> Vec<Write>;

    /// Makes the present state the one to roll back to.
    fn settle(&mut self);

    fn rollback(&mut self);
}

impl<T: Serialize + DeserializeOwned> Journal for Records<T> {
    fn clear(&mut self) {
        *self = Self::new(self.kind);
    }

    fn restore(&mut self, stored_key: &str, json: Option<&str>) -> Result<bool> {
        let Some(key) = own_key(self.kind, stored_key) else { return Ok(false) };
        match json {
            Some(json) => self.insert(key, parse::<T>(stored_key, json)?),
            None => drop(self.remove(key)),
        }
        Ok(true)
    }

    fn load(&mut self, stored: &[(String, String)]) -> Result<()> {
        self.clear();
        for (stored_key, json) in stored {
            if let Some(key) = own_key(self.kind, stored_key) {
                self.entries.insert(key.to_owned(), parse(stored_key, json)?);
            }
        }
        Ok(())
    }

    fn remove_all(&mut self) {
        self.remove_prefix("");
    }

    fn stored(&self) -> Vec<(String, String)> {
        self.iter().map(|(key, value)| (format!("{}:{key}", self.kind), json(&**value))).collect()
    }

    fn writes(&self) -> Vec<Write> {
        self.changes()
            .map(|Change { key, before, after }| Write {
                key: format!("{}:{key}", self.kind),
                before: before.map(json),
                after: after.map(json),
            })
            .filter(|write| write.before != write.after)
            .collect()
    }

    fn settle(&mut self) {
        self.journal.clear();
    }

    fn rollback(&mut self) {
        for (key, before) in std::mem::take(&mut self.journal) {
            match before {
                Some(value) => self.entries.insert(key, value),
                None => self.entries.remove(&key),
            };
        }
    }
}

fn own_key<'a>(kind: &str, stored_key: &'a str) -> Option<&'a str> {
    stored_key.strip_prefix(kind)?.strip_prefix(':')
}

fn parse<T: DeserializeOwned>(stored_key: &str, json: &str) -> Result<Rc<T>> {
    let damaged = |cause| Error::system(format!("The record {stored_key} is damaged: {cause}"));
    serde_json::from_str(json).map(Rc::new).map_err(damaged)
}

fn json<T: Serialize>(value: &T) -> String {
    serde_json::to_string(value).expect("records have only strings as map keys")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contents(records: &Records<u32>) -> Vec<(&str, u32)> {
        records.iter().map(|(key, value)| (key, **value)).collect()
    }

    fn edited() -> Records<u32> {
        let mut records = Records::new("n");
        for (key, value) in [("a/1", 1), ("a/2", 2), ("b", 3), ("c", 4)] {
            records.insert(key, value);
        }
        records.settle();
        records.remove_prefix("a/");
        records.insert("a/2", 2);
        *records.get_mut("b").unwrap() += 10;
        records.insert("d", 5);
        records.insert("e", 6);
        records.remove("e");
        records
    }

    #[test]
    fn the_write_set_holds_only_real_differences() {
        let writes = edited().writes();
        let seen: Vec<_> = writes.iter().map(|w| (&*w.key, w.before.as_deref(), w.after.as_deref())).collect();
        assert_eq!(seen, [("n:a/1", Some("1"), None), ("n:b", Some("3"), Some("13")), ("n:d", None, Some("5"))]);
    }

    #[test]
    fn restoring_the_before_values_is_a_rollback() {
        let (mut undone, mut rolled_back) = (edited(), edited());
        for write in undone.writes() {
            assert!(undone.restore(&write.key, write.before.as_deref()).unwrap());
        }
        rolled_back.rollback();
        assert_eq!(contents(&rolled_back), [("a/1", 1), ("a/2", 2), ("b", 3), ("c", 4)]);
        assert_eq!(contents(&undone), contents(&rolled_back));
    }
}
