//! The lines of a buffer. As in Hadoop, LF, CR and CRLF each end one.

use std::ops::Range;

use arrow_buffer::Buffer;
use skep_types::BATCH_ROWS;

/// Iterates over the ranges, without their line ends, of the lines that start in `position..end`.
#[derive(Clone)]
pub struct Lines {
    pub bytes: Buffer,
    pub position: usize,
    pub end: usize,
    /// They were made by [`Records`]: each follows its length, and may hold any bytes.
    pub are_records: bool,
}

/// Rows that a file keeps apart by other means than line ends.
#[derive(Default)]
pub struct Records(Vec<u8>);

impl Records {
    pub fn push(&mut self, record: &[u8]) {
        self.0.extend((record.len() as u32).to_le_bytes());
        self.0.extend_from_slice(record);
    }

    pub fn byte_size(&self) -> usize {
        self.0.len()
    }

    pub fn into_lines(self) -> Lines {
        Lines { are_records: true, ..Lines::new(self.0.into()) }
    }
}

impl Lines {
    pub fn new(bytes: Buffer) -> Self {
        Self { position: 0, end: bytes.len(), bytes, are_records: false }
    }

    pub fn is_empty(&self) -> bool {
        self.position >= self.end
    }

    /// Where the next line starts, if one ends at `line_end`.
    #[inline]
    pub fn after(bytes: &[u8], line_end: usize) -> usize {
        match bytes[line_end..] {
            [b'\r', b'\n', ..] => line_end + 2,
            [] => line_end,
            _ => line_end + 1,
        }
    }

    pub fn skip_prefix(&mut self, prefix: &[u8]) {
        if self.bytes[self.position..].starts_with(prefix) {
            self.position += prefix.len();
        }
    }

    pub fn drop_last(&mut self, count: usize) {
        for _ in 0..count {
            let rest = &self.bytes[self.position..self.end];
            let rest = rest.strip_suffix(b"\n").unwrap_or(rest);
            let rest = rest.strip_suffix(b"\r").unwrap_or(rest);
            let Some(line_end) = memchr::memrchr2(b'\n', b'\r', rest) else { return self.end = self.position };
            self.end = self.position + line_end + 1;
        }
    }

    pub fn keep_starting_in(&mut self, starts: Range<usize>) {
        if starts.start > self.position {
            self.position = starts.start - 1;
            self.next();
        }
        self.end = self.end.min(starts.end);
    }

    /// The bytes of the next batch of lines.
    pub fn take_batch(&mut self) -> &[u8] {
        let start = self.position;
        self.by_ref().take(BATCH_ROWS).for_each(drop);
        &self.bytes[start..self.position]
    }
}

impl Iterator for Lines {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        if self.is_empty() {
            return None;
        }
        let (start, rest) = (self.position, &self.bytes[self.position..]);
        if self.are_records {
            self.position += 4 + u32::from_le_bytes(*rest.first_chunk()?) as usize;
            return Some(start + 4..self.position);
        }
        let end = start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        self.position = Self::after(&self.bytes, end);
        Some(start..end)
    }
}
