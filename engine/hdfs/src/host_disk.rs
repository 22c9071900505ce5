//! The seam through which the native program offers its real disk as the local one.

use std::rc::Rc;

use async_trait::async_trait;
use skep_error::Result;
use skep_store::{Block, BlockId, Store};

use crate::Node;

/// What a statement did to the local disk, in the order to apply it.
#[derive(Debug, Default)]
pub struct HostChanges {
    /// Files and whole directories.
    pub removed: Vec<String>,
    /// Parents come before their children.
    pub written: Vec<(String, Rc<Node>)>,
}

/// Paths are absolute and normalised.
#[async_trait(?Send)]
pub trait HostDisk {
    fn status(&self, path: &str) -> Option<Node>;

    /// Names and nodes, in any order.
    fn list(&self, directory: &str) -> Result<Vec<(String, Node)>>;

    /// Lends a file as blocks, which the host's [`Store::get_block`] serves for as long as the file is unchanged.
    fn lend(&self, path: &str) -> Result<Vec<Block>>;

    /// Whether `block` is only lent, so that the store must take a copy before a record may refer to it.
    fn is_lent(&self, block: BlockId) -> bool;

    /// Refuses a directory that holds files which Skep did not write.
    fn check_removable(&self, directory: &str) -> Result<()>;

    /// Does the part of `changes` that may well fail, out of sight.
    async fn stage(&self, changes: HostChanges, store: &dyn Store) -> Result<()>;

    /// Puts what was staged in place.
    fn publish(&self) -> Result<()>;

    /// Drops what was staged, if anything.
    fn discard(&self);
}
