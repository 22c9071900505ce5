//! What the namespace knows about one file or directory.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use skep_store::{Block, BucketMark};

use crate::Uri;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attributes {
    pub owner: String,
    pub group: String,
    /// The mode bits, such as `0o755`. They are stored and shown, not enforced.
    pub permission: u16,
    /// 0 for a directory.
    pub replication: u16,
    /// Milliseconds since 1970.
    pub modified: i64,
}

/// A file's bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Content {
    pub blocks: Vec<Block>,
    /// If Skep wrote it as a bucket.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bucket: Option<BucketMark>,
}

impl Content {
    pub fn length(&self) -> u64 {
        self.blocks.iter().map(|block| u64::from(block.length)).sum()
    }
}

impl From<Vec<Block>> for Content {
    fn from(blocks: Vec<Block>) -> Self {
        Self { blocks, bucket: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Node {
    pub attributes: Attributes,
    pub length: u64,
    /// A directory has none. A file of the host's disk is cut into blocks only when its content is asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) content: Option<Content>,
}

impl Node {
    pub fn directory(attributes: Attributes) -> Self {
        Self { attributes, length: 0, content: None }
    }

    pub fn file(attributes: Attributes, content: Content) -> Self {
        Self { attributes, length: content.length(), content: Some(content) }
    }

    pub fn host_file(attributes: Attributes, length: u64) -> Self {
        Self { attributes, length, content: Some(Content::default()) }
    }

    pub fn is_directory(&self) -> bool {
        self.content.is_none()
    }

    pub fn is_file(&self) -> bool {
        self.content.is_some()
    }

    pub fn is_same_but_for_time(&self, other: &Self) -> bool {
        let attributes = Attributes { modified: other.attributes.modified, ..self.attributes.clone() };
        attributes == other.attributes && self.content == other.content
    }

    /// The blocks that this record holds on to. To read a file, ask [`FileSystems::content`](crate::FileSystems::content).
    pub fn held_blocks(&self) -> &[Block] {
        self.content.as_ref().map_or(&[], |content| &content.blocks)
    }
}

/// A node and where it is.
#[derive(Clone, Debug)]
pub struct Status {
    pub uri: Uri,
    pub node: Rc<Node>,
}

impl std::ops::Deref for Status {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.node
    }
}
