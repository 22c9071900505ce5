//! Uploads and downloads, a block at a time, so that a file's size costs no wasm memory.

use std::io::{self, Write};

use js_sys::{Array, ArrayBuffer, Reflect, Uint8Array};
use skep_driver::{Host, Session};
use skep_error::{Error, Result, text};
use skep_hdfs::{BlockWriter, FileSystems, Uri};
use skep_store::BLOCK_BYTES;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use crate::js::{field, scope};

const SMALL_BYTES: f64 = 65_536.0;

fn resolve(path: &str) -> Result<Uri> {
    Ok(Uri::resolve(path, &Uri::local("/root"))?)
}

/// `data` is a `Blob` or an `ArrayBuffer`.
pub async fn write(session: &mut Session, path: &str, data: &JsValue, report: &dyn Fn(f64)) -> Result<()> {
    let (uri, host) = (resolve(path)?, session.host().clone());
    session.refresh().await?;
    let upload = async |files: &mut FileSystems| {
        let mut writer = files.block_writer();
        copy(data, &mut writer, &host, report).await?;
        Ok(files.create(&uri, writer.finish().await?)?)
    };
    session.change_files(upload).await
}

/// Whether a file is so short that its commit takes longer than its bytes do.
pub fn is_small(data: &JsValue) -> bool {
    size_of(data) <= SMALL_BYTES
}

/// Writes small files, by path, in one commit.
pub async fn write_together(session: &mut Session, uploads: &[(&str, &JsValue)]) -> Result<()> {
    let reads: Vec<_> = uploads.iter().map(|(_, data)| read_piece(data, 0.0, size_of(data))).collect();
    let mut contents = Vec::new();
    for ((path, _), read) in uploads.iter().zip(reads) {
        contents.push((resolve(path)?, read.await.map_err(unreadable)?.to_vec()));
    }
    let write = async |files: &mut FileSystems| {
        for (uri, bytes) in &contents {
            files.write(uri, bytes).await?;
        }
        Ok(())
    };
    session.change_files(write).await
}

pub fn size_of(data: &JsValue) -> f64 {
    data.dyn_ref().map_or_else(|| data.unchecked_ref::<ArrayBuffer>().byte_length().into(), Blob::size)
}

async fn copy(data: &JsValue, writer: &mut BlockWriter, host: &Host, report: &dyn Fn(f64)) -> Result<()> {
    let size = size_of(data);
    let end_of = |start: f64| size.min(start + BLOCK_BYTES as f64);
    let mut start = 0.0;
    let mut next = read_piece(data, start, end_of(start));
    while start < size {
        host.checkpoint().await?;
        let piece = next.await.map_err(unreadable)?;
        start = end_of(start);
        // The browser reads the next piece while this one is stored.
        next = read_piece(data, start, end_of(start));
        writer.push(&piece.to_vec()).await?;
        report(start);
    }
    Ok(())
}

/// Starts at once, rather than when it is awaited.
fn read_piece(data: &JsValue, start: f64, end: f64) -> impl Future<Output = Result<Uint8Array, JsValue>> {
    let blob = data.dyn_ref::<Blob>().filter(|_| start < end);
    // A slice costs a call to the browser's process, as much as reading a small file.
    let piece = |blob: &Blob| {
        if end - start == blob.size() { Ok(blob.clone()) } else { blob.slice_with_f64_and_f64(start, end) }
    };
    let reading = blob.map(|blob| piece(blob).map(|piece| JsFuture::from(piece.array_buffer())));
    async move {
        match reading {
            Some(reading) => Ok(Uint8Array::new(&reading?.await?)),
            None => Ok(Uint8Array::new_with_byte_offset_and_length(data, start as u32, (end - start) as u32)),
        }
    }
}

fn unreadable(exception: JsValue) -> Error {
    let name = field(&exception, "name").as_string().unwrap_or_default();
    Error::system(format!("The browser could not read the file: {name}")).with_hint(text!(
        "It may be a folder, or have changed since it was chosen. Choose it again.",
        "它可能是文件夹，或在选中之后被改动过。请重新选择。"
    ))
}

pub async fn read(session: &mut Session, path: &str) -> Result<Uint8Array> {
    session.refresh().await?;
    let uri = resolve(path)?;
    let blocks = session.files().content(&uri)?.blocks;
    let length: u64 = blocks.iter().map(|block| u64::from(block.length)).sum();
    let bytes = allocate(length).ok_or_else(|| Error::system(format!("{uri} is too large to hold in memory")))?;
    let mut start = 0;
    for block in blocks {
        let piece = session.files().store().get_block(block.id).await?;
        bytes.subarray(start, start + block.length).copy_from(&piece);
        start += block.length;
    }
    Ok(bytes)
}

/// Gives a `Blob`, whose parts the browser may keep on disk.
pub async fn export_workspace(session: &mut Session, scripts: Option<String>) -> Result<JsValue> {
    let mut parts = Parts::default();
    session.export_workspace(scripts, &mut parts).await?;
    parts.hand_over();
    Ok(blob_of(&parts.blobs).into())
}

#[derive(Default)]
struct Parts {
    blobs: Array,
    pending: Vec<u8>,
}

impl Parts {
    fn hand_over(&mut self) {
        self.blobs.push(&blob_of(&Array::of1(&Uint8Array::from(self.pending.as_slice()))));
        self.pending.clear();
    }
}

impl Write for Parts {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.extend_from_slice(bytes);
        if self.pending.len() >= BLOCK_BYTES {
            self.hand_over();
        }
        Ok(bytes.len())
    }

    /// A zip flushes after every entry, and a blob for each would take longer than all the rest.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn blob_of(parts: &Array) -> Blob {
    Blob::new_with_blob_sequence(parts).expect("bytes and blobs make a blob")
}

pub async fn import_workspace(session: &mut Session, data: &JsValue) -> Result<JsValue> {
    let (size, mut zip) = (size_of(data), Vec::new());
    zip.try_reserve_exact(size as usize).map_err(|_| Error::system("This workspace is too large to hold in memory"))?;
    while (zip.len() as f64) < size {
        session.host().checkpoint().await?;
        let start = zip.len() as f64;
        zip.extend(read_piece(data, start, size.min(start + BLOCK_BYTES as f64)).await.map_err(unreadable)?.to_vec());
    }
    session.refresh().await?;
    Ok(session.import_workspace(&zip).await?.into())
}

/// `Uint8Array::new_with_length` would throw.
fn allocate(length: u64) -> Option<Uint8Array> {
    let arguments = Array::of1(&u32::try_from(length).ok()?.into());
    Some(
        Reflect::construct(field(&scope(), "Uint8Array").unchecked_ref::<js_sys::Function>(), &arguments)
            .ok()?
            .unchecked_into(),
    )
}
