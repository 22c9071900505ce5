//! Reading and writing a file's bytes, through the store.

use std::ops::Range;
use std::rc::Rc;

use skep_error::Result;
use skep_store::{BLOCK_BYTES, Block, BlockId, Buffer, Store, Writers, block_end};

use crate::{Attributes, Content, FileSystems, FsResult, Uri};

/// Cuts a stream of bytes into blocks and stores them, holding at most one block back.
pub struct BlockWriter {
    store: Rc<dyn Store>,
    writer: u64,
    pending: Vec<u8>,
    blocks: Vec<Block>,
}

impl BlockWriter {
    pub async fn push(&mut self, bytes: &[u8]) -> Result<()> {
        for piece in bytes.chunks(BLOCK_BYTES) {
            self.pending.extend_from_slice(piece);
            while self.pending.len() > BLOCK_BYTES {
                self.store_block().await?;
            }
        }
        Ok(())
    }

    /// What to give to [`FileSystems::create`].
    pub async fn finish(mut self) -> Result<Content> {
        if !self.pending.is_empty() {
            self.store_block().await?;
        }
        Ok(self.blocks.into())
    }

    async fn store_block(&mut self) -> Result<()> {
        let rest = self.pending.split_off(block_end(&self.pending));
        let mut bytes = std::mem::replace(&mut self.pending, rest);
        bytes.shrink_to_fit();
        let id = BlockId { writer: self.writer, number: self.blocks.len() as u32 };
        self.blocks.push(Block::describing(id, &bytes));
        self.store.put_block(id, Buffer::from_vec(bytes)).await
    }
}

impl FileSystems {
    /// Serves every block of [`content`](Self::content).
    pub fn store(&self) -> &Rc<dyn Store> {
        &self.store
    }

    /// Where tasks get the ids of the blocks that they write.
    pub fn writers(&self) -> &Rc<Writers> {
        &self.writers
    }

    pub fn block_writer(&self) -> BlockWriter {
        BlockWriter { store: self.store.clone(), writer: self.writers.next(), pending: Vec::new(), blocks: Vec::new() }
    }

    /// Makes or replaces a file, and any missing parents.
    pub async fn write(&mut self, uri: &Uri, bytes: &[u8]) -> FsResult<()> {
        let mut writer = self.block_writer();
        writer.push(bytes).await?;
        self.create(uri, writer.finish().await?)
    }

    /// Adds to the end of a file, which is made if it is missing.
    pub async fn append(&mut self, uri: &Uri, bytes: &[u8]) -> FsResult<()> {
        let Some(status) = self.status(uri) else { return self.write(uri, bytes).await };
        let mut blocks = self.content(uri)?.blocks;
        // The last block is written again, so that many small appends do not leave many small blocks.
        let mut writer = self.block_writer();
        if let Some(last) = blocks.pop() {
            writer.push(&self.store.get_block(last.id).await?).await?;
        }
        writer.push(bytes).await?;
        blocks.extend(writer.finish().await?.blocks);
        self.create(uri, blocks)?;
        self.set_attributes(uri, Attributes { modified: self.actor.now_millis, ..status.attributes.clone() })
    }

    pub async fn read(&self, uri: &Uri) -> FsResult<Vec<u8>> {
        self.read_range(uri, 0..u64::MAX).await
    }

    /// As much of `range` as the file has. Only the blocks that it touches are fetched.
    pub async fn read_range(&self, uri: &Uri, range: Range<u64>) -> FsResult<Vec<u8>> {
        let (mut bytes, mut start) = (Vec::new(), 0);
        for block in self.content(uri)?.blocks {
            let end = start + u64::from(block.length);
            let (from, to) = (range.start.max(start), range.end.min(end));
            if from < to {
                let data = self.store.get_block(block.id).await?;
                let part = data.get((from - start) as usize..(to - start) as usize);
                let part = part.ok_or_else(|| skep_store::missing_block(block.id))?;
                bytes.try_reserve(part.len()).map_err(|_| too_large(uri))?;
                bytes.extend_from_slice(part);
            }
            start = end;
        }
        Ok(bytes)
    }
}

fn too_large(uri: &Uri) -> skep_error::Error {
    skep_error::Error::system(format!("{uri} is too large to hold in memory"))
}
