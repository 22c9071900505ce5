//! What a warehouse is kept in: immutable blocks of bytes, and keyed records that are committed atomically.

mod block;

pub use block::{BLOCK_BYTES, Block, BlockId, block_end};
