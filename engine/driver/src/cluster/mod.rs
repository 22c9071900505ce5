//! "Export for a cluster": the scripts and data files that rebuild the warehouse's tables on real Hive.
//!
//! `load.sh` is the same for every warehouse, so no name or value ever reaches a shell. It uploads `data/` to one new
//! HDFS directory, and gives Beeline the three scripts.

mod create;
mod places;
mod spelling;
mod tables;
mod views;

use std::collections::VecDeque;
use std::io::Write;
use std::rc::Rc;

use rawzip::ZipArchiveWriter;
use skep_error::{Error, Result, Text, text};
use skep_hdfs::Status;
use skep_store::{Block, Buffer};

use self::places::Places;
use crate::Session;
use crate::transactional::LiveRows;
use crate::workspace::{ReadAhead, check_size, failed};

/// What an export will hold. It is good until the session's next statement.
#[derive(Default)]
pub struct ClusterExport {
    pub files: Vec<ExportedFile>,
    /// What was left out, and why.
    pub notes: Vec<Text>,
    pub tables: usize,
    pub views: usize,
}

pub struct ExportedFile {
    /// Relative, and free of `..` and of what a file system might take for a separator.
    pub name: String,
    origin: Origin,
}

enum Origin {
    Script(String),
    Stored(Status),
    /// The rows that one bucket of a transactional table has now.
    LiveRows(Rc<LiveRows>, u32),
}

/// An export that is being put together.
struct Draft<'a> {
    session: &'a Session,
    places: Places,
    export: ClusterExport,
    /// The text of `tables.hql`, `load.hql` and `views.hql`.
    tables: String,
    load: String,
    views: String,
}

impl Session {
    /// Changes nothing, and reads no data yet.
    pub async fn plan_cluster_export(&mut self) -> Result<ClusterExport> {
        self.refresh().await?;
        let mut draft = Draft {
            session: self,
            places: Places::of(self.metastore())?,
            export: ClusterExport::default(),
            tables: "-- Databases and tables. load.sh runs this, and sets skep_dir to where it put data/ in HDFS.\n"
                .into(),
            load: "\n-- Partitions and files.\n".into(),
            views: "\n-- Views.\n".into(),
        };
        draft.add_tables()?;
        draft.add_views()?;
        let Draft { mut export, tables, load, views, .. } = draft;
        for table in self.metastore().temporary_tables() {
            let name = table.full_name();
            export.notes.push(text!("{name} is left out: it is temporary.", "未导出 {name}：它是临时表。"));
        }
        let scripts = [
            ("load.sh", include_str!("load.sh").into()),
            ("tables.hql", tables),
            ("load.hql", load),
            ("views.hql", views),
        ];
        export
            .files
            .extend(scripts.map(|(name, text)| ExportedFile { name: name.into(), origin: Origin::Script(text) }));
        Ok(export)
    }

    /// Writes one file of an export.
    pub async fn write_exported(&self, file: &ExportedFile, output: &mut dyn Write) -> Result<()> {
        for block in file.held_blocks() {
            output.write_all(&self.host.store.get_block(block.id).await?).map_err(failed)?;
        }
        output.write_all(&self.unheld_bytes(file).await?.unwrap_or_default()).map_err(failed)
    }

    /// The export as a zip with one folder in it.
    pub async fn zip_cluster_export(&self, export: &ClusterExport) -> Result<Vec<u8>> {
        check_size(export.files.iter().map(ExportedFile::rough_length))?;
        let mut bytes = Vec::new();
        let mut zip = ZipArchiveWriter::new(&mut bytes as &mut dyn Write);
        let unread = export.files.iter().flat_map(ExportedFile::held_blocks).copied().collect();
        let mut blocks = ReadAhead { unread, read: VecDeque::new() };
        for file in &export.files {
            let made = self.unheld_bytes(file).await?;
            let (name, count) =
                (format!("skep-export/{}", file.name), file.held_blocks().len() + usize::from(made.is_some()));
            made.into_iter().for_each(|made| blocks.read.push_front(Buffer::from_vec(made)));
            self.add_to_zip(&mut zip, &name, file.rough_length(), count, &mut blocks).await?;
        }
        zip.finish().map_err(failed)?;
        Ok(bytes)
    }

    /// Of a file that is not in the store as it stands.
    async fn unheld_bytes(&self, file: &ExportedFile) -> Result<Option<Vec<u8>>> {
        Ok(match &file.origin {
            Origin::Script(text) => Some(text.clone().into_bytes()),
            Origin::Stored(status) if self.files().is_on_host(&status.uri) => {
                Some(self.files().read(&status.uri).await?)
            }
            Origin::Stored(_) => None,
            Origin::LiveRows(rows, bucket) => Some(rows.plain_file(self, *bucket).await?),
        })
    }
}

impl ExportedFile {
    fn held_blocks(&self) -> &[Block] {
        if let Origin::Stored(status) = &self.origin { status.held_blocks() } else { &[] }
    }

    fn rough_length(&self) -> u64 {
        match &self.origin {
            Origin::Script(text) => text.len() as u64,
            Origin::Stored(status) => status.length,
            Origin::LiveRows(rows, bucket) => rows.stored_bytes(*bucket),
        }
    }
}

/// Says which table or view an error is about.
fn about(name: String) -> impl FnOnce(Error) -> Error {
    move |error| Error::command(format!("Cannot export {name}: {}", error.message())).with_hint(error.hint().cloned())
}
