//! `-chmod`, `-chown`, `-chgrp` and `-setrep`.

use skep_hdfs::{Attributes, Status};

use crate::changed_mode;
use crate::item::Found;
use crate::run::{Failure, Run, Step};

/// The NameNode's `dfs.replication.max`.
const MAX_REPLICATION: u16 = 512;

impl Run<'_> {
    fn change_attributes(&mut self, paths: &[&str], change: &dyn Fn(&Status, &mut Attributes)) -> Step {
        for Found { status, .. } in self.expand_below(paths, self.has("-R"))? {
            let mut attributes = status.attributes.clone();
            change(&status, &mut attributes);
            self.files.set_attributes(&status.uri, attributes)?;
        }
        Ok(())
    }

    pub fn chmod(&mut self, mode: &str, paths: &[&str]) -> Step {
        if changed_mode(mode, 0, false).is_none() {
            return Err(Failure::Usage(format!("chmod : mode '{mode}' does not match the expected pattern.")));
        }
        self.change_attributes(paths, &|status, attributes| {
            let old = attributes.permission;
            attributes.permission = changed_mode(mode, old, status.is_directory()).unwrap_or(old);
        })
    }

    pub fn chown(&mut self, names: &str, paths: &[&str]) -> Step {
        let (owner, group) = names.split_once(':').unwrap_or((names, ""));
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_./@".contains(letter);
        if !owner.chars().chain(group.chars()).all(is_allowed) {
            return Err(Failure::Usage(format!("'{names}' does not match expected pattern for [owner][:group].")));
        }
        self.change_attributes(paths, &|_, attributes| {
            for (name, field) in [(owner, &mut attributes.owner), (group, &mut attributes.group)] {
                if !name.is_empty() {
                    *field = name.into();
                }
            }
        })
    }

    pub fn setrep(&mut self, count: &str, paths: &[&str]) -> Step {
        let Some(replication) = count.parse().ok().filter(|count| (1..=MAX_REPLICATION).contains(count)) else {
            self.note::<()>(Err(Failure::Path("Illegal replication, a positive integer expected".into())))?;
            return Err(Failure::Usage(format!("For input string: \"{count}\"")));
        };
        let mut files = self.expand_below(paths, true)?;
        files.retain(|found| found.status.is_file());
        for Found { item, status } in &files {
            self.files.set_attributes(&item.uri, Attributes { replication, ..status.attributes.clone() })?;
            self.print(&format!("Replication {replication} set: {}", item.shown));
        }
        if self.has("-w") {
            files.iter().for_each(|found| self.print(&format!("Waiting for {} ... done", found.item.shown)));
        }
        Ok(())
    }
}
