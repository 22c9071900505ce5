//! Listing, previewing and changing files.

use std::collections::BTreeMap;

use skep_driver::Session;
use skep_error::{Error, Result};
use skep_hdfs::{FsError, Status, Uri};
use skep_protocol::{Disk, Entry, FileEdit, Listing, Location, Preview, TableName};
use skep_settings::keys;

use crate::catalog;

const MOST_SPLITS: u64 = 1 << 20;

pub fn uri(location: &Location) -> Uri {
    if location.disk == Disk::Hdfs { Uri::hdfs(&location.path) } else { Uri::local(&location.path) }
}

pub fn location(uri: &Uri) -> Location {
    Location::new(if uri.disk() == skep_hdfs::Disk::Hdfs { Disk::Hdfs } else { Disk::Local }, uri.path())
}

/// Without the Java class that a statement's error would name.
fn plainly(error: FsError) -> Error {
    if let FsError::Other(error) = error { error } else { Error::command(error.to_string()) }
}

pub fn list(session: &Session, directories: Vec<(Location, u32)>) -> Vec<Listing> {
    let files = session.files();
    let uris: Vec<Uri> = directories.iter().map(|(directory, _)| uri(directory)).collect();
    let unregistered = unregistered_below(session, &uris);
    let entry = |status: &Status| {
        let bytes = if status.is_file() {
            status.length
        } else {
            files.data_summary(&status.uri).map_or(0, |(_, bytes)| bytes)
        };
        let unregistered_in = unregistered.get(&status.uri).cloned();
        Entry {
            name: status.uri.name().to_owned(),
            is_directory: status.is_directory(),
            bytes,
            modified: status.attributes.modified,
            unregistered_in,
        }
    };
    let listing = |((directory, limit), uri): ((Location, u32), &Uri)| {
        let (first, total) = files.list_first(uri, limit as usize).ok().filter(|_| files.is_directory(uri))?;
        Some(Listing { directory, entries: first.iter().map(entry).collect(), total: total as u32 })
    };
    directories.into_iter().zip(&uris).filter_map(listing).collect()
}

/// In the tables whose directories are open: each unregistered partition, and the directories that lead to it.
fn unregistered_below(session: &Session, open: &[Uri]) -> BTreeMap<Uri, TableName> {
    let mut found = BTreeMap::new();
    for table in session.metastore().permanent_tables().filter(|table| table.is_partitioned()) {
        let Some(root) = table.location.parse::<Uri>().ok().filter(|root| open.contains(root)) else { continue };
        for directory in catalog::unregistered(session, table) {
            let upwards = std::iter::successors(Some(directory), Uri::parent).take_while(|above| *above != root);
            found.extend(upwards.map(|directory| (directory, catalog::name(table))));
        }
    }
    found
}

pub async fn preview(session: &Session, file: &Location, limit: u32) -> Result<Preview> {
    let (files, uri) = (session.files(), uri(file));
    let content = files.content(&uri).map_err(plainly)?;
    let bytes = content.length();
    let split = session.client.settings.get(keys::SPLIT_MAX_SIZE).max(1) as u64;
    let is_whole = skep_formats::Codec::of_file(uri.name()).is_some();
    let splits = skep_scheduler::file_splits(bytes, split.max(bytes / MOST_SPLITS));
    let head = files.read_range(&uri, 0..bytes.min(limit.into())).await.map_err(plainly)?;
    Ok(Preview {
        bytes,
        is_packed: crate::decode::is_packed(uri.name(), &head),
        head,
        block_sizes: content.blocks.iter().map(|block| block.length as u64).collect(),
        split_sizes: if is_whole { vec![bytes] } else { splits.iter().map(|part| part.end - part.start).collect() },
    })
}

pub async fn edit(session: &mut Session, edit: &FileEdit) -> Result<()> {
    let changed = session.change_files(async |files| {
        let result = match edit {
            FileEdit::Create(new) | FileEdit::MakeDirectory(new) if files.exists(&uri(new)) => {
                Err(FsError::AlreadyExists(uri(new)))
            }
            FileEdit::Create(file) => files.write(&uri(file), b"").await,
            FileEdit::Write { file, text } => files.write(&uri(file), text.as_bytes()).await,
            FileEdit::MakeDirectory(directory) => files.mkdirs(&uri(directory)),
            FileEdit::Rename { from, name } if from.name() == name => Ok(()),
            FileEdit::Rename { from, name } => files.rename(&uri(from), &uri(from).join("..").join(name)),
            FileEdit::Delete(target) => files.delete(&uri(target)).map(drop),
        };
        result.map_err(plainly)
    });
    changed.await
}
