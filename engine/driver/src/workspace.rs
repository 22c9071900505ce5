//! The whole workspace as one zip file, and starting afresh.
//!
//! The files are ordinary entries under `hdfs/` and `local/`, so any zip tool can get at them. A manifest holds the
//! metastore and the files' attributes.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fmt::Display;
use std::io::{Read, Write};

use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipArchiveWriter, ZipSliceArchive};
use serde::{Deserialize, Serialize};
use skep_error::{Error, Result, text};
use skep_hdfs::{Attributes, Content, Disk, Uri};
use skep_store::{Block, Buffer, FORMAT_VERSION, Snapshot, Store, is_storage_full};

use crate::Session;
use crate::warehouse::Kind;
use crate::workspace_check::unsound_table;

const MANIFEST: &str = "skep-workspace.json";
/// Of all the files, unpacked.
const MAX_BYTES: u64 = 2 << 30;
const MAX_MANIFEST_BYTES: u64 = 256 << 20;
const CHUNK_BYTES: u64 = 1 << 20;
/// Where the scripts are in a file whose manifest has none.
const SCRIPTS_FILE: &str = "/opt/skep/scripts.json";
/// Deflating a shorter file saves less than the zip's own headers take, and setting it up takes longer than the rest.
const LEAST_DEFLATED_BYTES: u64 = 512;
const READ_AHEAD_BYTES: u32 = 8 << 20;
const READ_AHEAD_BLOCKS: usize = 500;

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    /// Stored keys and their JSON text.
    metastore: BTreeMap<String, String>,
    /// Parents come before their children.
    files: Vec<Entry>,
    /// The page's, as it gave them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scripts: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    uri: Uri,
    attributes: Attributes,
    is_directory: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bucket: Option<skep_store::BucketMark>,
}

impl Session {
    /// Writes the metastore, HDFS and the local disk, unless that is the host's own. It changes nothing, so it works
    /// on a full store.
    pub async fn export_workspace(&mut self, scripts: Option<String>, output: &mut dyn Write) -> Result<()> {
        self.refresh().await?;
        let mut statuses = Vec::new();
        for root in self.stored_roots() {
            statuses.extend(self.files().walk(&root)?);
        }
        check_size(statuses.iter().map(|status| status.length))?;

        let mut zip = ZipArchiveWriter::new(output);
        let unread = statuses.iter().flat_map(|status| status.held_blocks()).copied().collect();
        let mut blocks = ReadAhead { unread, read: VecDeque::new() };
        let mut files = Vec::new();
        for status in statuses {
            let content = status.is_file().then(|| self.files().content(&status.uri)).transpose()?;
            if let Some(content) = &content {
                let name = entry_name(&status.uri);
                self.add_to_zip(&mut zip, &name, status.length, content.blocks.len(), &mut blocks).await?;
            }
            let (is_directory, bucket) = (content.is_none(), content.and_then(|content| content.bucket));
            files.push(Entry { attributes: status.attributes.clone(), uri: status.uri, is_directory, bucket });
        }
        let metastore = self.warehouse.metastore.journals().into_iter().flat_map(|journal| journal.stored()).collect();
        let manifest = Manifest { format: FORMAT_VERSION, metastore, files, scripts };
        let manifest = serde_json::to_vec(&manifest).map_err(failed)?;
        let length = manifest.len() as u64;
        blocks.read.push_back(Buffer::from_vec(manifest));
        self.add_to_zip(&mut zip, MANIFEST, length, 1, &mut blocks).await?;
        zip.finish().map_err(failed)?.flush().map_err(failed)
    }

    /// Adds an entry that holds the next `count` of `blocks`.
    pub(crate) async fn add_to_zip(
        &self,
        zip: &mut ZipArchiveWriter<&mut dyn Write>,
        name: &str,
        length: u64,
        count: usize,
        blocks: &mut ReadAhead,
    ) -> Result<()> {
        let deflates = length >= LEAST_DEFLATED_BYTES;
        let method = if deflates { CompressionMethod::DEFLATE } else { CompressionMethod::STORE };
        let (mut entry, config) = zip.new_file(name).compression_method(method).start().map_err(failed)?;
        let mut writer = config.wrap(match deflates {
            true => Box::new(DeflateEncoder::new(&mut entry, flate2::Compression::fast())) as Box<dyn Write>,
            false => Box::new(&mut entry),
        });
        for _ in 0..count {
            self.host.checkpoint().await?;
            writer.write_all(&blocks.next(&*self.host.store).await?).map_err(failed)?;
        }
        let (encoder, descriptor) = writer.finish().map_err(failed)?;
        // This ends its stream. An output that has failed fails again below.
        drop(encoder);
        entry.finish(descriptor).map(drop).map_err(failed)
    }

    /// Replaces everything by what [`export_workspace`](Self::export_workspace) wrote, in one commit. Returns the scripts.
    pub async fn import_workspace(&mut self, zip: &[u8]) -> Result<Option<String>> {
        let archive = Archive::open(zip)?;
        let mut json = Vec::new();
        if archive.entries.get(MANIFEST).is_some_and(|(entry, _)| entry.uncompressed_size_hint() > MAX_MANIFEST_BYTES) {
            return Err(damaged(format!(
                "its list of tables and files is larger than {} MiB",
                MAX_MANIFEST_BYTES >> 20
            )));
        }
        archive.reader(MANIFEST)?.read_to_end(&mut json).map_err(damaged)?;
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let Versioned { format } = serde_json::from_slice(&json).map_err(damaged)?;
        Snapshot { format, ..Snapshot::default() }.check_format()?;
        let manifest: Manifest = serde_json::from_slice(&json).map_err(damaged)?;
        let files = manifest.files.iter().filter(|entry| !entry.is_directory);
        check_size(
            files.filter_map(|entry| Some(archive.entries.get(&entry_name(&entry.uri))?.0.uncompressed_size_hint())),
        )?;

        let replace = async |session: &mut Self| {
            session.erase();
            session.warehouse.files.format();
            for (key, json) in &manifest.metastore {
                for journal in session.warehouse.metastore.journals() {
                    journal.restore(key, Some(json))?;
                }
            }
            if let Some(table) = unsound_table(session.metastore()) {
                return Err(damaged(format!("the record of {table} is wrong")));
            }
            session.unpack(&archive, &manifest.files).await?;
            session.furnish().await
        };
        self.transact(Kind::Change, replace).await?;
        self.client.catalog = Default::default();
        let in_file = self.files().read(&Uri::local(SCRIPTS_FILE)).await.ok();
        Ok(manifest.scripts.or_else(|| String::from_utf8(in_file?).ok()))
    }

    async fn unpack(&mut self, archive: &Archive<'_>, entries: &[Entry]) -> Result<()> {
        let entries: Vec<_> = entries.iter().filter(|entry| !self.files().is_on_host(&entry.uri)).collect();
        let files = &mut self.warehouse.files;
        for Entry { uri, is_directory, bucket, .. } in &entries {
            if *is_directory {
                files.mkdirs(uri)?;
                continue;
            }
            let (mut reader, mut writer, mut chunk) =
                (archive.reader(&entry_name(uri))?, files.block_writer(), Vec::new());
            while reader.by_ref().take(CHUNK_BYTES).read_to_end(&mut chunk).map_err(damaged)? > 0 {
                self.host.checkpoint().await?;
                writer.push(&chunk).await?;
                chunk.clear();
            }
            files.create(
                uri,
                Content { bucket: bucket.clone().filter(|mark| mark.number < mark.count), ..writer.finish().await? },
            )?;
        }
        entries.iter().try_for_each(|entry| Ok(files.set_attributes(&entry.uri, entry.attributes.clone())?))
    }

    /// Deletes every table and file for good, and leaves a new installation. The host's own disk is not touched.
    pub async fn reset_workspace(&mut self) -> Result<()> {
        let start_afresh = async |session: &mut Self| {
            session.erase();
            session.furnish().await
        };
        let mut reset = self.transact(Kind::Final, start_afresh).await;
        if reset.as_ref().is_err_and(is_storage_full) {
            let erase = async |session: &mut Self| {
                session.erase();
                Ok(())
            };
            reset = self.transact(Kind::Final, erase).await;
        }
        reset?;
        self.client.catalog = Default::default();
        self.refresh().await
    }

    fn erase(&mut self) {
        self.warehouse.stored_journals().into_iter().for_each(|journal| journal.remove_all());
        self.warehouse.metastore.session_journal().remove_all();
    }

    fn stored_roots(&self) -> Vec<Uri> {
        [Uri::hdfs("/"), Uri::local("/")].into_iter().filter(|root| !self.files().is_on_host(root)).collect()
    }
}

/// Blocks in order. A browser's store reads many at once in little more time than one.
pub(crate) struct ReadAhead {
    pub unread: VecDeque<Block>,
    pub read: VecDeque<Buffer>,
}

impl ReadAhead {
    async fn next(&mut self, store: &dyn Store) -> Result<Buffer> {
        if self.read.is_empty() {
            let (mut reads, mut bytes) = (Vec::new(), 0);
            while bytes < READ_AHEAD_BYTES
                && reads.len() < READ_AHEAD_BLOCKS
                && let Some(block) = self.unread.pop_front()
            {
                bytes += block.length;
                reads.push(store.get_block(block.id));
            }
            self.read = futures::future::join_all(reads).await.into_iter().collect::<Result<_>>()?;
        }
        Ok(self.read.pop_front().expect("no more are taken than were listed"))
    }
}

/// Backslashes and colons are escaped, as unzipping on Windows would take them for parts of a path.
fn entry_name(uri: &Uri) -> String {
    let path = uri.path().replace('%', "%25").replace('\\', "%5C").replace(':', "%3A");
    format!("{}{path}", if uri.disk() == Disk::Hdfs { "hdfs" } else { "local" })
}

struct Archive<'a> {
    zip: ZipSliceArchive<&'a [u8]>,
    entries: HashMap<String, (ZipArchiveEntryWayfinder, CompressionMethod)>,
}

impl<'a> Archive<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self> {
        let zip = ZipArchive::from_slice(bytes).map_err(damaged)?;
        let (mut records, mut entries) = (zip.entries(), HashMap::new());
        while let Some(record) = records.next_entry().map_err(damaged)? {
            let name = String::from_utf8_lossy(record.file_path().as_ref()).into_owned();
            entries.insert(name, (record.wayfinder(), record.compression_method()));
        }
        Ok(Self { zip, entries })
    }

    /// Fails on bytes that differ from the entry's checksum, or go past its stated size.
    fn reader(&self, name: &str) -> Result<impl Read + use<'_, 'a>> {
        let &(place, method) = self.entries.get(name).ok_or_else(|| damaged(format!("it has no {name}")))?;
        let entry = self.zip.get_entry(place).map_err(damaged)?;
        let unpacked: Box<dyn Read> = match method {
            CompressionMethod::STORE => Box::new(entry.data()),
            _ => Box::new(flate2::bufread::DeflateDecoder::new(entry.data())),
        };
        Ok(entry.verifying_reader(unpacked.take(place.uncompressed_size_hint())))
    }
}

pub(crate) fn check_size(lengths: impl Iterator<Item = u64>) -> Result<()> {
    if lengths.fold(0, u64::saturating_add) <= MAX_BYTES {
        return Ok(());
    }
    Err(Error::system(format!("A workspace file can hold up to {} GiB of data", MAX_BYTES >> 30)))
}

pub(crate) fn failed(cause: impl Display) -> Error {
    Error::system(format!("The workspace could not be exported: {cause}"))
}

fn damaged(cause: impl Display) -> Error {
    Error::system(format!("This is not a whole Skep workspace: {cause}"))
        .with_hint(text!("Nothing was changed.", "现有数据没有任何改动。"))
}
