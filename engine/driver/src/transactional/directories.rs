//! The `base_`, `delta_` and `delete_delta_` directories of a table or a partition.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use skep_error::Result;
use skep_hdfs::{Content, FileSystems, Status, Uri};
use skep_java::StableSort;
use skep_plan::{DataFile, Numbering, Versioned};
use skep_store::BlockId;
use skep_types::RowId;

/// The files of events have this before their number. Any other file holds plain rows.
pub const EVENT_FILE_PREFIX: &str = "bucket_";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Replaces all that came before.
    Base,
    Delta,
    DeleteDelta,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Directory {
    pub kind: Kind,
    /// The write ids that it covers. Only compaction makes them differ.
    pub first: i64,
    pub last: i64,
    /// Which of a statement's inserts it is from. Compaction's have none.
    pub statement: Option<u32>,
}

impl Directory {
    pub fn of_write(kind: Kind, write_id: i64, statement: u32) -> Self {
        Self { kind, first: write_id, last: write_id, statement: Some(statement) }
    }

    pub fn parse(name: &str) -> Option<Self> {
        let (kind, rest) = [(Kind::Base, "base_"), (Kind::Delta, "delta_"), (Kind::DeleteDelta, "delete_delta_")]
            .into_iter()
            .find_map(|(kind, prefix)| Some((kind, name.strip_prefix(prefix)?)))?;
        let numbers = rest.split('_').map(|digits| digits.parse::<u32>().ok()).collect::<Option<Vec<_>>>()?;
        let (first, last, statement) = match (kind, &numbers[..]) {
            (Kind::Base, &[id]) => (id, id, None),
            (Kind::Delta | Kind::DeleteDelta, &[first, last]) => (first, last, None),
            (Kind::Delta | Kind::DeleteDelta, &[first, last, statement]) => (first, last, Some(statement)),
            _ => return None,
        };
        Some(Self { kind, first: first.into(), last: last.into(), statement })
    }
}

impl fmt::Display for Directory {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, first, last, statement } = *self;
        match kind {
            Kind::Base => return write!(out, "base_{last:07}"),
            Kind::Delta => write!(out, "delta_{first:07}_{last:07}"),
            Kind::DeleteDelta => write!(out, "delete_delta_{first:07}_{last:07}"),
        }?;
        statement.map_or(Ok(()), |statement| write!(out, "_{statement:04}"))
    }
}

/// What a read of one location sees.
#[derive(Default)]
pub struct Snapshot {
    /// Oldest first. The files from before the table was transactional have no directory.
    pub data: Vec<(Option<Directory>, Status)>,
    pub deletes: Vec<(Directory, Status)>,
    /// The highest write id of any directory.
    pub last_write_id: i64,
}

impl Snapshot {
    pub fn of(files: &FileSystems, location: &Uri) -> Result<Self> {
        let mut snapshot = Self::default();
        let (mut directories, mut originals) = (Vec::new(), Vec::new());
        let children = if files.exists(location) { files.list(location)? } else { Vec::new() };
        for child in children.into_iter().filter(|child| !child.uri.is_hidden()) {
            match Directory::parse(child.uri.name()).filter(|_| child.is_directory()) {
                Some(directory) => directories.push((directory, child.uri)),
                None => originals.push(child.uri),
            }
        }
        snapshot.last_write_id = directories.iter().map(|(directory, _)| directory.last).max().unwrap_or(0);

        let base = directories.iter().filter(|(it, _)| it.kind == Kind::Base).map(|(it, _)| it.last).max();
        for original in originals.iter().filter(|_| base.is_none()) {
            snapshot.data.extend(files.data_files(original)?.into_iter().map(|file| (None, file)));
        }
        // A directory that covers more writes comes first, and hides those within it.
        directories.stable_sort_by_key(|(it, _)| (it.first, Reverse(it.last), it.statement));
        let mut covered: Option<Directory> = None;
        for (directory, uri) in directories {
            let is_sibling = |other: Directory| {
                (other.first, other.last, other.statement.is_some())
                    == (directory.first, directory.last, directory.statement.is_some())
            };
            let counts = match directory.kind {
                Kind::Base => Some(directory.last) == base,
                _ => {
                    Some(directory.last) > base
                        && covered.is_none_or(|other| directory.last > other.last || is_sibling(other))
                }
            };
            if !counts {
                continue;
            }
            covered = (directory.kind != Kind::Base).then_some(directory).or(covered);
            for file in files.data_files(&uri)? {
                match directory.kind {
                    Kind::DeleteDelta => snapshot.deletes.push((directory, file)),
                    _ => snapshot.data.push((Some(directory), file)),
                }
            }
        }
        Ok(snapshot)
    }

    /// The files for a plan. Those of an insert-only table have no `ROW__ID`s, and so nothing to delete.
    pub fn data_files(&self, files: &FileSystems, has_row_ids: bool) -> Result<Vec<DataFile>> {
        let block_ids = |file: &Status| -> Result<Vec<BlockId>> {
            Ok(files.content(&file.uri)?.blocks.iter().map(|block| block.id).collect())
        };
        let deletes = Arc::new(self.deletes.iter().map(|(_, file)| block_ids(file)).collect::<Result<Vec<_>>>()?);
        let mut plain_files = BTreeMap::<RowId, Vec<Vec<BlockId>>>::new();
        let mut planned = Vec::new();
        for (directory, file) in &self.data {
            let mut versioned = None;
            if has_row_ids {
                let numbering = implied_id(*directory, file).map(|first| {
                    let earlier = plain_files.entry(first).or_default();
                    let numbering = Numbering { first, earlier: earlier.clone() };
                    block_ids(file).map(|blocks| earlier.push(blocks)).map(|()| numbering)
                });
                versioned = Some(Versioned { numbering: numbering.transpose()?, deletes: Some(deletes.clone()) });
            }
            let Content { blocks, bucket } = files.content(&file.uri)?;
            planned.push(DataFile { uri: file.uri.to_string(), blocks, bucket, versioned });
        }
        Ok(planned)
    }
}

/// The number in `bucket_00002` or `000002_0`, or else 0.
pub fn file_number(file: &Status) -> u32 {
    let name = file.uri.name();
    let digits = name.strip_prefix(EVENT_FILE_PREFIX).unwrap_or(name).split('_').next().unwrap_or_default();
    digits.parse().unwrap_or(0)
}

/// For a file of plain rows, the id that the first such file of its number and directory starts from.
pub fn implied_id(directory: Option<Directory>, file: &Status) -> Option<RowId> {
    let (write_id, statement) =
        directory.map_or((0, 0), |directory| (directory.last, directory.statement.unwrap_or(0)));
    let holds_events = directory.is_some() && file.uri.name().starts_with(EVENT_FILE_PREFIX);
    (!holds_events).then(|| RowId::first(write_id, file_number(file), statement))
}
