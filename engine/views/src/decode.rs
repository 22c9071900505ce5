//! Looks inside files that are not plain text: compressed ones, and those of the binary formats.

use arrow_buffer::Buffer;
use skep_driver::{Outcome, Output, Session};
use skep_error::{Error, Result};
use skep_formats::{Codec, Description, Source};
use skep_hdfs::Uri;
use skep_protocol::{Decoded, FilePart, Location, PackedTable, ResultSummary};

use crate::files::uri;

/// The whole file is read, in the worker that also answers the page.
const LARGEST_DECODED: u64 = 128 << 20;
const FIRST_ROWS: usize = 100;

/// `head` is the start of the file.
pub fn is_packed(name: &str, head: &[u8]) -> bool {
    Codec::of_file(name).is_some() || !matches!(skep_formats::describe(name, Buffer::from(head)), Ok(None))
}

/// From the table of that format whose directory the file is in, if there is one.
fn borrow_schema(session: &Session, file: &Uri, description: &mut Description) {
    let above: Vec<String> = std::iter::successors(file.parent(), Uri::parent).map(|uri| uri.location()).collect();
    let mut tables = session.metastore().permanent_tables();
    let format = &description.format.input_format;
    if let Some(table) = tables.find(|it| it.storage.format.input_format == *format && above.contains(&it.location)) {
        (description.format, description.fields) = (table.effective_format(&table.storage), table.storage.fields());
    }
}

/// Of compressed text, it gives the first `limit` bytes. `keep` stores a table's first rows.
pub async fn decode(
    session: &Session,
    file: &Location,
    limit: u32,
    keep: &dyn Fn(&Outcome) -> ResultSummary,
) -> Result<Decoded> {
    let (name, uri) = (file.name(), uri(file));
    if session.files().require(&uri)?.length > LARGEST_DECODED {
        return Err(Error::command(format!(
            "{name} is too large to decode here: the limit is {} MB",
            LARGEST_DECODED >> 20
        )));
    }
    let bytes = Buffer::from_vec(session.files().read(&uri).await?);
    let Some(mut description) = skep_formats::describe(name, bytes.clone())? else {
        let text = Codec::of_file(name).map_or_else(|| Ok(bytes.to_vec()), |codec| codec.decompress(&bytes));
        let text = text.map_err(|cause| Error::command(format!("{name} cannot be decompressed: {cause}")))?;
        return Ok(Decoded::Text { bytes: text.len() as u64, head: text[..text.len().min(limit as usize)].to_vec() });
    };
    if !description.has_schema {
        borrow_schema(session, &uri, &mut description);
    }
    let all: Vec<usize> = (0..description.fields.len()).collect();
    let first = skep_formats::decoder(&description.format, &description.fields, &all, Source::whole(name, bytes))?
        .next_batch()?;
    let batches = first.map(|batch| batch.slice(0, batch.rows.min(FIRST_ROWS))).into_iter().collect();
    let parts = &description.parts;
    Ok(Decoded::Table(PackedTable {
        format: crate::catalog::format_name(&description.format),
        compression: description.compression,
        column_bytes: all
            .iter()
            .map(|&column| parts.iter().filter_map(|part| part.field_bytes.get(column)).sum())
            .collect(),
        parts: parts.iter().map(|part| FilePart { offset: part.offset, rows: part.rows, bytes: part.bytes }).collect(),
        first_rows: keep(&Outcome { output: Output::rows(description.fields, batches), ..Outcome::default() }),
    }))
}
