//! A commit's receipt, cut to a length that a page can show.

use skep_driver::{Action, EntryKind, Receipt};
use skep_hdfs::HDFS_PREFIX;
use skep_protocol::{Change, Changes, Thing, Verb};

/// Of metastore entries, and again of files.
const MOST_LISTED: usize = 40;

pub fn changes(receipt: &Receipt) -> Option<Changes> {
    let entries = receipt.metastore.iter().take(MOST_LISTED).map(|entry| {
        let thing = match entry.kind {
            EntryKind::Database => Thing::Database,
            EntryKind::Table => Thing::Table,
            EntryKind::Partition => Thing::Partition,
            EntryKind::Role => Thing::Role,
            EntryKind::Grants => Thing::Grants,
        };
        Change { thing, name: entry.name.clone(), verb: verb(&entry.action) }
    });
    let files = receipt.files.iter().take(MOST_LISTED).map(|file| {
        let thing = if file.is_directory { Thing::Directory } else { Thing::File { bytes: file.bytes } };
        Change { thing, name: file.uri.location(), verb: verb(&file.action) }
    });
    let total = (receipt.metastore.len() + receipt.files.len()) as u32;
    (total > 0).then(|| Changes { commit: receipt.id, listed: entries.chain(files).collect(), total })
}

fn verb(action: &Action) -> Verb {
    match action {
        Action::Added => Verb::Added,
        Action::Changed => Verb::Changed,
        Action::Moved(from) => Verb::Moved { from: from.trim_start_matches(HDFS_PREFIX).to_owned() },
        Action::Deleted => Verb::Deleted,
    }
}
