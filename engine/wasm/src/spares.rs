//! Buffers whose bytes have been read, kept for the next parcels. A new buffer takes several times as long to fill as one
//! whose pages are mapped, and its collection takes a core from the workers.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

use js_sys::ArrayBuffer;

/// The browser's own allocator reuses smaller ones well.
const WORTH_KEEPING: RangeInclusive<u32> = 16 << 10..=8 << 20;
const MOST_BYTES: u32 = 32 << 20;
const MOST_BUFFERS: usize = 64;

thread_local! {
    /// With their lengths, the oldest first.
    static SPARES: RefCell<VecDeque<(u32, ArrayBuffer)>> = RefCell::default();
}

/// A buffer of `length` bytes or up to twice as many. It may hold anything that passed through here before.
pub fn take(length: u32) -> ArrayBuffer {
    let spare = SPARES.with_borrow_mut(|spares| {
        let fitting = spares.iter().enumerate().filter(|(_, (room, _))| (*room / 2..=*room).contains(&length));
        let (at, _) = fitting.min_by_key(|(_, (room, _))| *room)?;
        spares.remove(at)
    });
    spare.map_or_else(|| ArrayBuffer::new(length), |(_, buffer)| buffer)
}

/// Nothing may read `buffer` afterwards.
pub fn keep(buffer: ArrayBuffer) {
    let length = buffer.byte_length();
    if WORTH_KEEPING.contains(&length) {
        SPARES.with_borrow_mut(|spares| spares.push_back((length, buffer)));
        take_beyond(MOST_BYTES);
    }
}

/// Takes the oldest, until no more than `most_bytes` are left.
pub fn take_beyond(most_bytes: u32) -> Vec<ArrayBuffer> {
    SPARES.with_borrow_mut(|spares| {
        let mut total = 0;
        let fits = |(length, _): &&(u32, ArrayBuffer)| {
            total += length;
            total <= most_bytes
        };
        let kept = spares.iter().rev().take(MOST_BUFFERS).take_while(fits).count();
        spares.drain(..spares.len() - kept).map(|(_, buffer)| buffer).collect()
    })
}

/// A buffer that becomes a spare when this is dropped.
pub struct InUse(pub ArrayBuffer);

impl Drop for InUse {
    fn drop(&mut self) {
        keep(self.0.clone());
    }
}
