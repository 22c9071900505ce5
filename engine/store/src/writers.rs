//! Hands out the `writer` halves of block ids.

use std::cell::Cell;

use crate::BlockId;

const SERIAL_BITS: u32 = 44;
const SERIAL_MASK: u64 = (1 << SERIAL_BITS) - 1;
const HOUR_MILLIS: i64 = 3_600_000;

/// An id is the hour, then a serial number that starts at random. The hour tells a block that a crash left behind from
/// one that another tab is about to commit.
#[derive(Debug)]
pub struct Writers {
    hour: Cell<u64>,
    serial: Cell<u64>,
    /// The serial number when the running statement began.
    first: Cell<u64>,
}

impl Writers {
    pub fn new(random: u64, now_millis: i64) -> Self {
        Self { hour: Cell::new(hour(now_millis)), serial: Cell::new(random), first: Cell::new(random) }
    }

    pub fn begin_statement(&self, now_millis: i64) {
        self.first.set(self.serial.get());
        self.hour.set(hour(now_millis));
    }

    /// An id that no other upload or task has.
    pub fn next(&self) -> u64 {
        self.serial.set(self.serial.get().wrapping_add(1));
        self.hour.get() << SERIAL_BITS | self.serial.get() & SERIAL_MASK
    }

    /// How many ids the running statement has taken.
    pub fn issued(&self) -> u64 {
        self.serial.get().wrapping_sub(self.first.get())
    }

    /// Whether the running statement wrote `block`.
    pub fn is_current(&self, block: BlockId) -> bool {
        (1..=self.issued()).contains(&(block.writer.wrapping_sub(self.first.get()) & SERIAL_MASK))
    }

    /// Whether `block` may belong to a statement that is still running somewhere.
    pub fn is_recent(&self, block: BlockId) -> bool {
        (block.writer >> SERIAL_BITS).abs_diff(self.hour.get()) <= 1
    }
}

fn hour(millis: i64) -> u64 {
    (millis / HOUR_MILLIS).unsigned_abs() % (1 << (u64::BITS - SERIAL_BITS))
}
