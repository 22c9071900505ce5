//! How many data files lie below a directory, and their bytes, without counting them all again for each statement.

use std::cell::RefCell;
use std::collections::HashMap;

use skep_store::Records;

use crate::Node;

/// A directory with fewer names below it is quicker to count than to remember.
const WORTH_KEEPING: usize = 64;

/// Files and bytes. A difference between two wraps around.
type Summary = (u64, u64);

/// As of the last commit, by the directory's path with its closing slash.
#[derive(Default)]
pub(crate) struct Summaries(RefCell<HashMap<String, Summary>>);

impl Summaries {
    /// With the running statement's changes.
    pub fn of(&self, records: &Records<Node>, prefix: &str) -> Summary {
        let changed = || {
            let steps = records.changes_with_prefix(prefix).map(|change| {
                let relative = &change.key[prefix.len()..];
                minus(share(relative, change.after), share(relative, change.before))
            });
            steps.fold((0, 0), plus)
        };
        if let Some(&committed) = self.0.borrow().get(prefix) {
            return plus(committed, changed());
        }
        let (mut names, mut summary) = (0, (0, 0));
        for (path, node) in records.with_prefix(prefix) {
            (names, summary) = (names + 1, plus(summary, share(&path[prefix.len()..], Some(node))));
        }
        if names >= WORTH_KEEPING {
            self.0.borrow_mut().insert(prefix.to_owned(), minus(summary, changed()));
        }
        summary
    }

    /// To be called when the changes in `records` have been committed, before they are settled.
    pub fn commit(&mut self, records: &Records<Node>) {
        let kept = self.0.get_mut();
        if kept.is_empty() {
            return;
        }
        for change in records.changes() {
            for (at, _) in change.key.match_indices('/') {
                let (prefix, relative) = change.key.split_at(at + 1);
                if let Some(summary) = kept.get_mut(prefix) {
                    *summary = minus(plus(*summary, share(relative, change.after)), share(relative, change.before));
                }
            }
            if change.after.is_none() && change.before.is_some_and(Node::is_directory) {
                kept.remove(&format!("{}/", change.key));
            }
        }
    }
}

/// What a node adds to the summary of the directory that its path is relative to.
fn share(relative: &str, node: Option<&Node>) -> Summary {
    let is_data = |node: &&Node| node.is_file() && !relative.split('/').any(|name| name.starts_with(['_', '.']));
    node.filter(is_data).map_or((0, 0), |file| (1, file.length))
}

fn plus(a: Summary, b: Summary) -> Summary {
    (a.0.wrapping_add(b.0), a.1.wrapping_add(b.1))
}

fn minus(a: Summary, b: Summary) -> Summary {
    (a.0.wrapping_sub(b.0), a.1.wrapping_sub(b.1))
}
