//! The blocks that a task writes, on their way to the host.

use std::collections::VecDeque;

use skep_plan::task::{Channel, Output};
use skep_store::{BLOCK_BYTES, Block, BlockId, block_end};
use skep_types::Batch;

use crate::Step;

pub struct Outbox {
    writer: u64,
    written: u32,
    /// What the rows in scratch blocks will take once they are decoded.
    pub scratch_bytes: u64,
    ready: VecDeque<Step>,
    outputs: Vec<Output>,
}

impl Outbox {
    pub fn new(writer: u64) -> Self {
        Self { writer, written: 0, scratch_bytes: 0, ready: VecDeque::new(), outputs: Vec::new() }
    }

    pub fn next_step(&mut self) -> Option<Step> {
        self.ready.pop_front()
    }

    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }

    fn send(&mut self, output: &mut Output, bytes: Vec<u8>) {
        let block = BlockId { writer: self.writer, number: self.written };
        self.written += 1;
        output.blocks.push(Block::describing(block, &bytes));
        let durable = matches!(output.channel, Channel::File { .. });
        self.ready.push_back(Step::Output { block, bytes, durable });
    }
}

/// One channel's bytes, cut into blocks as they come.
pub struct Stream {
    pub output: Output,
    pub bytes: Vec<u8>,
}

impl Stream {
    pub fn new(channel: Channel) -> Self {
        Self { output: Output { channel, blocks: Vec::new(), rows: 0, raw_bytes: 0 }, bytes: Vec::new() }
    }

    /// For scratch, whose blocks hold whole batches.
    pub fn write_batch(&mut self, batch: &Batch, outbox: &mut Outbox) {
        let size = batch.byte_size() as u64;
        outbox.scratch_bytes += size;
        batch.encode(&mut self.bytes);
        self.output.rows += batch.rows as u64;
        self.output.raw_bytes += size;
        if self.output.raw_bytes > (self.output.blocks.len() as u64 + 1) * BLOCK_BYTES as u64 {
            outbox.send(&mut self.output, std::mem::take(&mut self.bytes));
        }
    }

    /// For files: sends the full blocks among `bytes`.
    pub fn cut(&mut self, outbox: &mut Outbox) {
        let mut start = 0;
        while self.bytes.len() - start > BLOCK_BYTES {
            let end = start + block_end(&self.bytes[start..]);
            outbox.send(&mut self.output, self.bytes[start..end].to_vec());
            start = end;
        }
        self.bytes.drain(..start);
    }

    pub fn close(mut self, outbox: &mut Outbox) {
        if !self.bytes.is_empty() {
            outbox.send(&mut self.output, self.bytes);
        }
        outbox.outputs.push(self.output);
    }
}
