//! The local disk of a server that shares no folder: it is empty, and stays so.

use async_trait::async_trait;
use skep_error::{Error, Result, Text, text};
use skep_hdfs::{Attributes, HostChanges, HostDisk, Node};
use skep_store::{Block, BlockId, Store};

pub struct NoDisk;

impl NoDisk {
    /// For a client that has named a local file which the server does not have.
    pub fn hint(shares_folder: bool) -> Text {
        if shares_folder {
            return text!(
                "LOCAL means the server's disk, where / is the folder given as --local-root.",
                "LOCAL 指服务器的磁盘，其中的 / 就是 --local-root 指定的目录。"
            );
        }
        text!(
            "LOCAL means the server's disk. To share a folder of it, start skep hiveserver2 with --local-root DIR.",
            "LOCAL 指服务器的磁盘。如需共享其中的目录，请在启动 skep hiveserver2 时加上 --local-root DIR。"
        )
    }
}

fn refusal() -> Error {
    Error::system("This server shares no local files").with_hint(NoDisk::hint(false))
}

#[async_trait(?Send)]
impl HostDisk for NoDisk {
    fn status(&self, path: &str) -> Option<Node> {
        let root = || Attributes {
            owner: "root".into(),
            group: "root".into(),
            permission: 0o555,
            replication: 0,
            modified: 0,
        };
        (path == "/").then(|| Node::directory(root()))
    }

    fn list(&self, _: &str) -> Result<Vec<(String, Node)>> {
        Ok(Vec::new())
    }

    fn lend(&self, _: &str) -> Result<Vec<Block>> {
        Err(refusal())
    }

    fn is_lent(&self, _: BlockId) -> bool {
        false
    }

    fn check_removable(&self, _: &str) -> Result<()> {
        Err(refusal())
    }

    async fn stage(&self, changes: HostChanges, _: &dyn Store) -> Result<()> {
        if changes.removed.is_empty() && changes.written.is_empty() { Ok(()) } else { Err(refusal()) }
    }

    fn publish(&self) -> Result<()> {
        Ok(())
    }

    fn discard(&self) {}
}
