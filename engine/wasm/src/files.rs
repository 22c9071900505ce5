//! Uploads and downloads, a block at a time, so that a file's size costs no wasm memory.

use js_sys::{ArrayBuffer, Reflect, Uint8Array};
use skep_driver::{Host, Session};
use skep_error::{Error, Result, text};
use skep_hdfs::{BlockWriter, Uri};
use skep_store::{BLOCK_BYTES, is_storage_full};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use crate::js::{field, scope};

fn resolve(path: &str) -> Result<Uri> {
    Ok(Uri::resolve(path, &Uri::local("/root"))?)
}

/// `data` is a `Blob` or an `ArrayBuffer`.
pub async fn write(session: &mut Session, path: &str, data: &JsValue, report: &dyn Fn(f64)) -> Result<()> {
    let uri = resolve(path)?;
    match upload(session, &uri, data, report).await {
        Err(error) if is_storage_full(&error) && session.make_room().await => upload(session, &uri, data, report).await,
        ended => ended,
    }
}

async fn upload(session: &mut Session, uri: &Uri, data: &JsValue, report: &dyn Fn(f64)) -> Result<()> {
    let mut writer = session.files().block_writer();
    if let Err(error) = copy(data, &mut writer, session.host(), report).await {
        writer.abandon().await;
        return Err(error);
    }
    session.create_file(uri, writer.finish().await?).await
}

async fn copy(data: &JsValue, writer: &mut BlockWriter, host: &Host, report: &dyn Fn(f64)) -> Result<()> {
    let size = data.dyn_ref().map_or_else(|| data.unchecked_ref::<ArrayBuffer>().byte_length().into(), Blob::size);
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
    let reading =
        blob.map(|blob| blob.slice_with_f64_and_f64(start, end).map(|piece| JsFuture::from(piece.array_buffer())));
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

/// `Uint8Array::new_with_length` would throw.
fn allocate(length: u64) -> Option<Uint8Array> {
    let arguments = js_sys::Array::of1(&u32::try_from(length).ok()?.into());
    Some(
        Reflect::construct(field(&scope(), "Uint8Array").unchecked_ref::<js_sys::Function>(), &arguments)
            .ok()?
            .unchecked_into(),
    )
}
