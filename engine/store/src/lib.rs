//! What a warehouse is kept in: immutable blocks of bytes, and keyed records that are committed atomically.

mod block;
mod bucket;
mod memory;
mod recent;
mod records;
mod store;
mod writers;

pub use arrow_buffer::Buffer;
pub use block::{BLOCK_BYTES, Block, BlockId, block_end};
pub use bucket::BucketMark;
pub use memory::MemoryStore;
pub use recent::{Recent, Update};
pub use records::{Change, Journal, Records, Write};
pub use store::{
    Commit, Committed, FORMAT_VERSION, Snapshot, Store, is_missing_block, is_storage_full, missing_block, storage_full,
};
pub use writers::Writers;
