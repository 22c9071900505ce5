//! The rows of a transactional table, as plain ORC for an export. Its own files will not do: they are named for write
//! ids that the other metastore has not given out, so Hive would not see them.

use std::cell::OnceCell;
use std::rc::Rc;

use skep_error::Result;
use skep_formats::acid::Deleted;
use skep_hdfs::Status;
use skep_java::StableSort;
use skep_types::{Field, StorageFormat};

use super::compaction::{read_deleted, read_live_rows, whole_file};
use super::{Directory, Snapshot, file_number};
use crate::Session;

/// Of one table or partition.
pub struct LiveRows {
    format: StorageFormat,
    fields: Vec<Field>,
    snapshot: Snapshot,
    deleted: OnceCell<Rc<Deleted>>,
}

impl LiveRows {
    pub fn new(format: StorageFormat, fields: Vec<Field>, snapshot: Snapshot) -> Self {
        Self { format, fields, snapshot, deleted: OnceCell::new() }
    }

    pub fn buckets(&self) -> Vec<u32> {
        let mut buckets: Vec<_> = self.snapshot.data.iter().map(|(_, file)| file_number(file)).collect();
        buckets.stable_sort();
        buckets.dedup();
        buckets
    }

    fn files(&self, bucket: u32) -> Vec<(Option<Directory>, &Status)> {
        let files = self.snapshot.data.iter().filter(|(_, file)| file_number(file) == bucket);
        files.map(|(directory, file)| (*directory, file)).collect()
    }

    pub fn stored_bytes(&self, bucket: u32) -> u64 {
        self.files(bucket).iter().map(|(_, file)| file.length).sum()
    }

    pub async fn plain_file(&self, session: &Session, bucket: u32) -> Result<Vec<u8>> {
        let Self { format, fields, snapshot, .. } = self;
        let deleted = match self.deleted.get() {
            Some(deleted) => deleted,
            None => {
                let deleted = read_deleted(session, format, &snapshot.deletes).await?;
                self.deleted.get_or_init(|| Rc::new(deleted))
            }
        };
        let (mut encoder, mut bytes) = (skep_formats::encoder(format, fields)?, Vec::new());
        let mut rows = read_live_rows(format, fields, deleted);
        for (directory, file) in self.files(bucket).into_iter().filter(|(_, file)| file.length > 0) {
            let mut decoder = rows(directory, file, whole_file(session, file).await?)?;
            while let Some(mut batch) = decoder.next_batch()? {
                // The last column is ROW__ID.
                batch.columns.truncate(fields.len());
                encoder.write(&batch, &mut bytes)?;
                session.host.checkpoint().await?;
            }
        }
        encoder.finish(&mut bytes).map(|()| bytes)
    }
}
