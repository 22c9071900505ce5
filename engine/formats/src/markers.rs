//! Sharing out a SequenceFile, an RCFile or an Avro file. Its header gives a marker, which recurs between its records.

use std::io;

use skep_types::Batch;

use crate::columnar::Damage;
use crate::cursor::{Cursor, Unread};
use crate::{FileBytes, Source};

pub type Marker = [u8; 16];

/// The header of a file that is being written, which ends in its marker.
pub struct Preamble {
    /// Empty once it has been written.
    header: Vec<u8>,
    pub marker: Marker,
}

impl Preamble {
    pub fn new(header: Vec<u8>) -> Self {
        Self { header, marker: *b"\x9d\x1f\xc4\x52\xe8\x07\xb3\x6a\xf1\x2c\x85\xde\x49\xa0\x7b\x96" }
    }

    /// Appends the header the first time, and gives how many bytes it appended.
    ///
    /// Hadoop draws a marker at random. Here it depends on the first of the `rows`, so that files are reproducible, and
    /// yet a file that is stored in a cell of another is not taken for records of that.
    pub fn write(&mut self, rows: Option<&Batch>, out: &mut Vec<u8>) -> usize {
        let (start, mut first_row) = (out.len(), Vec::new());
        if !self.header.is_empty() {
            rows.inspect(|rows| rows.slice(0, rows.rows.min(1)).encode(&mut first_row));
            self.marker[12..].copy_from_slice(&crate::codec::crc32(&first_row));
            out.append(&mut self.header);
            out.extend(self.marker);
        }
        out.len() - start
    }
}

/// Where a task's records begin and end.
#[derive(Clone, Copy)]
pub enum Cut {
    /// So many bytes before a marker.
    Before(u64),
    After,
}

/// Reads the header, and gives the records between the first marker in `source.starts` and the first after it.
pub fn open<Header>(
    source: &Source,
    cut: Cut,
    read_header: fn(&mut Cursor) -> io::Result<(Header, Marker)>,
) -> Result<(Header, Unread), Damage> {
    const USUAL_HEADER_BYTES: u64 = 1 << 16;
    const MAX_HEADER_BYTES: u64 = 16 << 20;
    let mut head = Unread::new(source.bytes.up_to(0, USUAL_HEADER_BYTES)?);
    let mut outcome = head.read(read_header);
    if outcome.as_ref().is_err_and(|cause| cause.kind() == io::ErrorKind::UnexpectedEof) {
        head = Unread::new(source.bytes.up_to(0, MAX_HEADER_BYTES)?);
        outcome = head.read(read_header);
    }
    let (header, marker) = outcome.map_err(|cause| cause.to_string())?;
    Ok((header, records(source, head.position as u64, &marker, cut)?))
}

fn records(source: &Source, header_end: u64, marker: &Marker, cut: Cut) -> Result<Unread, Damage> {
    let (file, starts) = (&source.bytes, source.owned());
    let edge = |within: std::ops::Range<u64>| {
        let found = find(file, marker, within.start.max(header_end)..within.end)?;
        Ok::<_, Damage>(found.map(|at| match cut {
            Cut::Before(length) => at.saturating_sub(length).max(header_end),
            Cut::After => at + marker.len() as u64,
        }))
    };
    let Some(start) = (if starts.start == 0 { Some(header_end) } else { edge(starts.clone())? }) else {
        return Ok(Unread::default());
    };
    let end = edge(starts.end..file.length())?.unwrap_or(file.length());
    Ok(Unread { origin: start, ..Unread::new(file.slice(start, end.saturating_sub(start))?) })
}

/// The first marker that begins `within`.
fn find(file: &FileBytes, marker: &Marker, within: std::ops::Range<u64>) -> Result<Option<u64>, Damage> {
    const WINDOW: u64 = 1 << 16;
    for start in within.clone().step_by(WINDOW as usize) {
        let window = file.up_to(start, WINDOW.min(within.end - start) + marker.len() as u64 - 1)?;
        if let Some(at) = memchr::memmem::find(&window, marker) {
            return Ok(Some(start + at as u64));
        }
    }
    Ok(None)
}
