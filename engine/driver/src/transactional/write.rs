//! Write ids, and where a write's files go.

use std::collections::BTreeSet;

use skep_error::{Error, Result, text};
use skep_hdfs::{Content, FileSystems, FsResult, Status, Uri};
use skep_metastore::Table;
use skep_plan::logical::Sink;
use skep_plan::{Effect, Transaction};

use super::directories::{Directory, EVENT_FILE_PREFIX, Kind};
use crate::execution::Execution;
use crate::write::WrittenFile;

/// Each directory of events has this file, which holds the version of their layout.
pub const VERSION_FILE: &str = "_orc_acid_version";

impl Execution<'_, '_> {
    /// Directories may have been copied in from elsewhere, so they have a say as well as the metastore.
    pub fn next_write_id(&self, table: &Table) -> Result<i64> {
        let (metastore, files) = (self.session.metastore(), self.session.files());
        let locations = metastore.partitions(table).map(|partition| &partition.location).chain([&table.location]);
        let mut last = table.last_write_id;
        for location in locations {
            let children = files.list(&location.parse()?).unwrap_or_default();
            let directories = children.iter().filter_map(|child| Directory::parse(child.uri.name()));
            last = directories.fold(last, |last, directory| last.max(directory.last));
        }
        Ok(last + 1)
    }

    pub fn record_write(&mut self, table: &Table, write_id: i64) {
        if let Some(latest) = self.metastore().table(&table.database, &table.name) {
            let table = Table { last_write_id: write_id, ..(**latest).clone() };
            self.metastore().put_table(table);
        }
    }

    /// Numbers the write of `sink`, if it is transactional. The sinks of one table share an id.
    pub fn number_write(&self, sink: &mut Sink, table: &Table, earlier: &[Sink]) -> Result<()> {
        let Some(layout) = &mut sink.files else { return Ok(()) };
        let Some(transaction) = &mut layout.transaction else { return Ok(()) };
        let siblings = earlier.iter().flat_map(|sink| &sink.files).filter(|other| other.name == layout.name);
        let siblings = siblings.flat_map(|other| &other.transaction);
        transaction.statement = siblings.filter(|other| other.effect == transaction.effect).count() as u32;
        transaction.write_id = self.next_write_id(table)?;
        Ok(())
    }

    /// Renames a query's files to their paths in a new directory of the table or its partitions.
    pub async fn place_in_transaction(
        &mut self,
        transaction: &Transaction,
        overwrite: bool,
        files: Vec<WrittenFile>,
    ) -> Result<Vec<WrittenFile>> {
        let kind = match transaction.effect {
            Effect::Deletes(_) => Kind::DeleteDelta,
            _ if overwrite => Kind::Base,
            _ => Kind::Delta,
        };
        let directory = Directory::of_write(kind, transaction.write_id, transaction.statement);
        let (mut placed, mut partitions) = (Vec::new(), BTreeSet::new());
        for mut file in files {
            // An overwrite with no rows still needs its base, to hide what was there.
            if file.rows == 0 && (kind != Kind::Base || transaction.effect != Effect::PlainRows) {
                self.files().discard(&file.content);
                partitions.extend((kind == Kind::Base).then_some(file.partition));
                continue;
            }
            let number = match kind {
                Kind::DeleteDelta => file.partition.pop().flatten().unwrap_or_default(),
                _ => file.name.split('_').next().unwrap_or_default().to_owned(),
            };
            if transaction.effect != Effect::PlainRows {
                file.name = event_file_name(number.parse().unwrap_or(0));
                partitions.insert(file.partition.clone());
            }
            placed.push(WrittenFile { name: format!("{directory}/{}", file.name), ..file });
        }
        if !partitions.is_empty() {
            let (name, content) = (format!("{directory}/{VERSION_FILE}"), self.version_content().await?);
            let marker = |partition| WrittenFile {
                name: name.clone(),
                partition,
                content: content.clone(),
                rows: 0,
                raw_bytes: 0,
            };
            placed.extend(partitions.into_iter().map(marker));
        }
        Ok(placed)
    }

    pub(super) async fn version_content(&mut self) -> Result<Content> {
        let mut writer = self.files().block_writer();
        writer.push(b"2").await?;
        writer.finish().await
    }

    /// The name of the directory that LOAD fills, if `table` is transactional.
    pub fn begin_load(&mut self, table: &Table, overwrite: bool, sources: &[Status]) -> Result<Option<String>> {
        if !table.is_transactional() {
            return Ok(None);
        }
        if let Some(file) =
            sources.iter().find(|file| table.has_row_ids() && file.uri.name().starts_with(EVENT_FILE_PREFIX))
        {
            let message =
                format!("{} was created by Acid write - it cannot be loaded into anther Acid table", file.uri);
            return Err(Error::coded(10413, message)
                .with_hint(text!("Copy its rows with INSERT .. SELECT.", "请用 INSERT .. SELECT 复制这些行。")));
        }
        let write_id = self.next_write_id(table)?;
        self.record_write(table, write_id);
        Ok(Some(Directory::of_write(if overwrite { Kind::Base } else { Kind::Delta }, write_id, 0).to_string()))
    }
}

pub fn event_file_name(number: u32) -> String {
    format!("{EVENT_FILE_PREFIX}{number:05}")
}

/// A row's id comes from its file's number, so loaded files are named as a job's would be.
pub fn number_loaded_files(disks: &mut FileSystems, directory: &Uri) -> FsResult<()> {
    let files = disks.data_files(directory)?;
    let is_numbered =
        |file: &Status| file.uri.name().split_once('_').is_some_and(|(digits, _)| digits.parse::<u32>().is_ok());
    if files.iter().all(is_numbered) {
        return Ok(());
    }
    for (number, file) in files.iter().filter(|file| !is_numbered(file)).enumerate() {
        disks.rename(&file.uri, &crate::write::free_name(disks, directory, &format!("{number:06}_0")))?;
    }
    Ok(())
}
