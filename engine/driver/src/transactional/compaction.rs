//! COMPACT, CONCATENATE and TRUNCATE .. COLUMNS, which rewrite files without a job.
//! Unlike Hive's, a compaction is done when its statement is.

use std::collections::BTreeMap;
use std::rc::Rc;

use skep_error::{Error, Result, text};
use skep_formats::acid::{self, Deleted, Events, Reading};
use skep_formats::{Decoder, Encoder, Source};
use skep_hdfs::{BlockWriter, Content, Status, Uri};
use skep_java::StableSort;
use skep_metastore::{Compaction, Partition, Storage, Table};
use skep_parser::ast::{AlterTable, Ident, TableChange, TableOrPartition};
use skep_types::{BATCH_ROWS, Batch, Column, Field, RowId, StorageFormat, Value};

use super::Snapshot;
use super::directories::{Directory, Kind, file_number, implied_id};
use super::write::{VERSION_FILE, event_file_name};
use crate::Session;
use crate::execution::Execution;
use crate::write::Arrival;

/// As many as Hive's history keeps of those that succeeded.
const REMEMBERED: usize = 3;

/// The table or partition that is rewritten.
struct Subject {
    location: Uri,
    format: StorageFormat,
    fields: Vec<Field>,
}

impl Subject {
    fn of(table: &Table, partition: Option<&Partition>) -> Result<Self> {
        let storage: &Storage = partition.map_or(&table.storage, |partition| partition.storage(table));
        let location = partition.map_or(&table.location, |partition| &partition.location).parse()?;
        // ORC is read by the table's columns, so a partition's files may hold more than the partition lists.
        let by_name = storage.format.serde.ends_with(".OrcSerde") && storage.format.serde == table.storage.format.serde;
        let fields = if by_name { table.storage.fields() } else { storage.fields() };
        Ok(Self { location, format: table.effective_format(storage), fields })
    }
}

/// One new file.
struct Rewritten {
    encoder: Box<dyn Encoder>,
    blocks: BlockWriter,
}

impl Rewritten {
    async fn write(&mut self, batch: &Batch) -> Result<()> {
        let mut bytes = Vec::new();
        self.encoder.write(batch, &mut bytes)?;
        self.blocks.push(&bytes).await
    }

    async fn finish(mut self) -> Result<Content> {
        let mut bytes = Vec::new();
        self.encoder.finish(&mut bytes)?;
        self.blocks.push(&bytes).await?;
        self.blocks.finish().await
    }
}

pub async fn whole_file<'a>(session: &Session, file: &'a Status) -> Result<Source<'a>> {
    Ok(Source::whole(file.uri.path(), session.files().read(&file.uri).await?.into()))
}

pub async fn read_deleted(session: &Session, format: &StorageFormat, files: &[(Directory, Status)]) -> Result<Deleted> {
    let mut sources = Vec::new();
    for (_, file) in files {
        sources.push(whole_file(session, file).await?);
    }
    Deleted::read(format, sources)
}

/// Opens the files of one bucket, which must come oldest first. Each gives the rows that are left, and their ROW__IDs.
pub fn read_live_rows(
    format: &StorageFormat,
    fields: &[Field],
    deleted: &Rc<Deleted>,
) -> impl FnMut(Option<Directory>, &Status, Source) -> Result<Box<dyn Decoder>> {
    let (all, mut numbered) = (Vec::from_iter(0..fields.len()), BTreeMap::<RowId, i64>::new());
    move |directory, file, source| {
        let mut implied = implied_id(directory, file);
        if let Some(first) = &mut implied {
            let so_far = numbered.entry(*first).or_default();
            first.row = *so_far;
            *so_far += acid::count_rows(format, source.clone())?;
        }
        acid::decoder(format, fields, &all, source, Reading { implied, deleted: deleted.clone(), gives_ids: true })
    }
}

impl Execution<'_, '_> {
    /// For an ALTER TABLE that [`skep_ddl::files_to_merge`] has checked.
    pub async fn merge_files(&mut self, statement: &AlterTable) -> Result<()> {
        let (table, partition) = self.with_ddl(|cx| skep_ddl::files_to_merge(cx, statement))?;
        let subject = Subject::of(&table, partition.as_deref())?;
        let values = partition.as_ref().map(|partition| partition.values.clone()).unwrap_or_default();

        if table.is_transactional() {
            let major = !matches!(&statement.change, TableChange::Compact { kind, .. } if kind.value.eq_ignore_ascii_case("minor"));
            let started = self.session.host.clock.now_millis() as i64;
            self.compact(&table, &subject, major).await?;
            let milliseconds = self.session.host.clock.now_millis() as i64 - started;
            let partition = partition.map(|partition| partition.name(&table));
            self.record_compaction(&table, Compaction { id: 0, partition, major, started, milliseconds });
        } else {
            self.concatenate(&subject).await?;
        }
        self.fill(&table, values, Arrival::Merge, &mut |_, _| Ok(()))
    }

    pub async fn truncate_columns(&mut self, target: &TableOrPartition, columns: &[Ident]) -> Result<()> {
        let table = self.with_ddl(|cx| cx.table(&target.table))?;
        let (partition, emptied) = self.with_ddl(|cx| skep_ddl::columns_to_truncate(cx, &table, target, columns))?;
        let Subject { location, format, fields } = Subject::of(&table, partition.as_deref())?;
        let all = Vec::from_iter(0..fields.len());
        for file in self.files().data_files(&location)? {
            let mut from = skep_formats::decoder(&format, &fields, &all, whole_file(self.session, &file).await?)?;
            let mut to = self.new_file(skep_formats::encoder(&format, &fields)?);
            while let Some(mut batch) = from.next_batch()? {
                emptied.iter().for_each(|&at| batch.columns[at] = Column::all_null(&fields[at].ty, batch.rows));
                to.write(&batch).await?;
                self.session.host.checkpoint().await?;
            }
            let content = to.finish().await?;
            self.files().delete(&file.uri)?;
            self.files().create(&file.uri, content)?;
        }
        let values = partition.map(|partition| partition.values.clone()).unwrap_or_default();
        self.fill(&table, values, Arrival::Merge, &mut |_, _| Ok(()))
    }

    fn record_compaction(&mut self, table: &Table, compaction: Compaction) {
        let earlier = self.metastore().permanent_tables().flat_map(|table| &table.compactions);
        let id = earlier.map(|earlier| earlier.id).max().unwrap_or(0) + 1;
        let mut table = table.clone();
        table.compactions.drain(..table.compactions.len().saturating_sub(REMEMBERED - 1));
        table.compactions.push(Compaction { id, ..compaction });
        self.metastore().put_table(table);
    }

    async fn concatenate(&mut self, subject: &Subject) -> Result<()> {
        let old = self.files().data_files(&subject.location)?;
        if old.len() > 1 {
            let content = self.join_plain_files(subject, &old.iter().collect::<Vec<_>>()).await?;
            crate::write::clear_data(self.files(), &subject.location, &[])?;
            self.files().create(&subject.location.join("000000_0"), content)?;
        }
        Ok(())
    }

    /// A major compaction leaves one base. A minor one leaves the base alone, and one directory of each kind of delta.
    async fn compact(&mut self, table: &Table, subject: &Subject, major: bool) -> Result<()> {
        let Snapshot { mut data, deletes, last_write_id: last } = Snapshot::of(self.files(), &subject.location)?;
        data.retain(|(directory, _)| major || directory.is_some_and(|directory| directory.kind == Kind::Delta));
        let directories =
            data.iter().flat_map(|(directory, _)| directory).chain(deletes.iter().map(|(directory, _)| directory));
        let first = directories.map(|directory| directory.first).min().unwrap_or(last);
        if !major && !table.has_row_ids() {
            return Err(Error::unsupported("minor compaction of an insert-only table")
                .with_hint(text!("Write COMPACT 'major'.", "请使用 COMPACT 'major'。")));
        }
        let merged = |kind| Directory { kind, first, last, statement: None };
        let (rows, gone) = (merged(if major { Kind::Base } else { Kind::Delta }), merged(Kind::DeleteDelta));

        let (mut deleted, mut written) = (read_deleted(self.session, &subject.format, &deletes).await?, Vec::new());
        if !major {
            let ids = std::mem::take(&mut deleted);
            written.extend(self.write_deletes(subject, ids, last).await?.into_iter().map(|file| (gone, file)));
        }
        let deleted = Rc::new(deleted);
        let mut by_number = BTreeMap::<u32, Vec<_>>::new();
        for (directory, file) in &data {
            let is_numbered = table.has_row_ids() || table.storage.bucketing.is_some();
            by_number.entry(if is_numbered { file_number(file) } else { 0 }).or_default().push((*directory, file));
        }
        for (number, files) in by_number {
            let file = if table.has_row_ids() {
                (event_file_name(number), self.join_events(subject, &files, &deleted).await?)
            } else {
                let name = format!("{number:06}_0{}", skep_formats::extension(&subject.format));
                (name, self.join_plain_files(subject, &files.iter().map(|(_, file)| *file).collect::<Vec<_>>()).await?)
            };
            written.push((rows, file));
        }

        // This is the work of Hive's cleaner, which need not wait here for readers to finish.
        for child in self.files().list(&subject.location).unwrap_or_default() {
            let is_delta = Directory::parse(child.uri.name()).is_some_and(|directory| directory.kind != Kind::Base);
            if !child.uri.is_hidden() && (major || is_delta) {
                self.files().delete(&child.uri)?;
            }
        }
        let version = self.version_content().await?;
        self.files().discard(&version);
        for (directory, (name, content)) in written {
            let directory = subject.location.join(&directory.to_string());
            self.files().create(&directory.join(&name), content)?;
            if table.has_row_ids() {
                self.files().create(&directory.join(VERSION_FILE), version.clone())?;
            }
        }
        Ok(())
    }

    fn new_file(&mut self, encoder: Box<dyn Encoder>) -> Rewritten {
        Rewritten { encoder, blocks: self.files().block_writer() }
    }

    async fn copy_rows(&self, mut from: Box<dyn Decoder>, to: &mut Rewritten) -> Result<()> {
        while let Some(batch) = from.next_batch()? {
            to.write(&batch).await?;
            self.session.host.checkpoint().await?;
        }
        Ok(())
    }

    async fn join_plain_files(
        &mut self,
        Subject { format, fields, .. }: &Subject,
        files: &[&Status],
    ) -> Result<Content> {
        let (mut joined, all) =
            (self.new_file(skep_formats::encoder(format, fields)?), Vec::from_iter(0..fields.len()));
        for file in files.iter().filter(|file| file.length > 0) {
            self.copy_rows(
                skep_formats::decoder(format, fields, &all, whole_file(self.session, file).await?)?,
                &mut joined,
            )
            .await?;
        }
        joined.finish().await
    }

    /// The files come oldest first, which is the order of their ids.
    async fn join_events(
        &mut self,
        Subject { format, fields, .. }: &Subject,
        files: &[(Option<Directory>, &Status)],
        deleted: &Rc<Deleted>,
    ) -> Result<Content> {
        let mut joined = self.new_file(acid::encoder(format, fields, Events::Moves)?);
        let mut rows = read_live_rows(format, fields, deleted);
        for &(directory, file) in files.iter().filter(|(_, file)| file.length > 0) {
            self.copy_rows(rows(directory, file, whole_file(self.session, file).await?)?, &mut joined).await?;
        }
        joined.finish().await
    }

    async fn write_deletes(
        &mut self,
        subject: &Subject,
        deleted: Deleted,
        write_id: i64,
    ) -> Result<Vec<(String, Content)>> {
        let mut ids = deleted.ids().to_vec();
        ids.stable_sort_by_key(|id| (id.file(), *id));
        let mut files = Vec::new();
        for of_file in ids.chunk_by(|a, b| a.file() == b.file()) {
            let mut file = self.new_file(acid::encoder(&subject.format, &subject.fields, Events::Deletes(write_id))?);
            for ids in of_file.chunks(BATCH_ROWS) {
                let value = |id: &RowId| Value::Struct([id.write_id, id.bucket, id.row].map(Value::long).into());
                let column = Column::from_values(&RowId::hive_type(), &ids.iter().map(value).collect::<Vec<_>>());
                file.write(&Batch::new(vec![column], ids.len())).await?;
            }
            files.push((event_file_name(of_file[0].file()), file.finish().await?));
        }
        Ok(files)
    }
}
