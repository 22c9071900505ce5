//! The real disk, or one folder of it, as the local file system.

mod absent;
mod attributes;
mod ledger;
mod staging;

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use async_trait::async_trait;
use skep_error::{Error, Result, text};
use skep_hdfs::{HostChanges, HostDisk, Node};
use skep_store::{BLOCK_BYTES, Block, BlockId, Store, Writers};

use crate::store::{Blocks, Loan, io_error};
pub use absent::NoDisk;
use ledger::{Ledger, Stamp};
use staging::Step;

pub struct RealDisk {
    /// What `/` means, with no link in it.
    root: PathBuf,
    blocks: Arc<Blocks>,
    writers: Writers,
    /// The blocks of each file that has been lent, so that an unchanged one keeps its ids.
    lent: RefCell<HashMap<PathBuf, (Stamp, Vec<Block>)>>,
    ledger: RefCell<Ledger>,
    staged: RefCell<Vec<Step>>,
}

impl RealDisk {
    /// `home` is where the list of the files that Skep wrote is kept between runs.
    pub fn new(root: &Path, home: Option<&Path>, blocks: Arc<Blocks>, writers: Writers) -> Result<Self> {
        let root = root.canonicalize().map_err(|cause| io_error(root, &cause))?;
        Ok(Self {
            root,
            blocks,
            writers,
            lent: RefCell::default(),
            ledger: Ledger::new(home).into(),
            staged: RefCell::default(),
        })
    }

    /// Where `path` really is, or would be, with every link followed. Fails if that is outside the root.
    fn locate(&self, path: &str) -> Result<PathBuf> {
        let written = self.root.join(path.trim_start_matches('/'));
        let existing = written.ancestors().find(|ancestor| ancestor.symlink_metadata().is_ok()).unwrap_or(&self.root);
        let mut real = existing.canonicalize().map_err(|cause| io_error(Path::new(path), &cause))?;
        real.extend(written.components().skip(existing.components().count()));
        if real.starts_with(&self.root) {
            return Ok(real);
        }
        Err(Error::system(format!("{path} is a link that leads outside the local root")))
    }

    /// Cuts a file as an upload would be cut, reading only around the cuts.
    fn cut(&self, real: &Path, stamp: Stamp) -> io::Result<Vec<Block>> {
        let (mut file, writer) = (File::open(real)?, self.writers.next());
        let (mut blocks, mut offset) = (Vec::new(), 0);
        while offset < stamp.length {
            let limit = stamp.length.min(offset + BLOCK_BYTES as u64);
            let line_end = last_line_end(&mut file, offset, limit)?;
            let end = line_end.filter(|_| limit < stamp.length).unwrap_or(limit);
            let (id, length) = (BlockId { writer, number: blocks.len() as u32 }, (end - offset) as usize);
            self.blocks.lend(id, Loan { file: real.into(), modified: stamp.modified, offset, length });
            blocks.push(Block { id, length: length as u32, ends_line: line_end == Some(end) });
            offset = end;
        }
        Ok(blocks)
    }
}

/// The position after the last `\n` between `start` and `end`.
fn last_line_end(file: &mut File, start: u64, mut end: u64) -> io::Result<Option<u64>> {
    const WINDOW_BYTES: u64 = 64 << 10;
    while end > start {
        let from = start.max(end.saturating_sub(WINDOW_BYTES));
        let mut window = vec![0; (end - from) as usize];
        file.seek(SeekFrom::Start(from))?;
        file.read_exact(&mut window)?;
        if let Some(at) = window.iter().rposition(|&byte| byte == b'\n') {
            return Ok(Some(from + at as u64 + 1));
        }
        end = from;
    }
    Ok(None)
}

#[async_trait(?Send)]
impl HostDisk for RealDisk {
    fn status(&self, path: &str) -> Option<Node> {
        attributes::node(&self.locate(path).ok()?.metadata().ok()?)
    }

    fn list(&self, directory: &str) -> Result<Vec<(String, Node)>> {
        let real = self.locate(directory)?;
        let entries = fs::read_dir(&real).map_err(|cause| io_error(Path::new(directory), &cause))?;
        let listed = entries.filter_map(|entry| {
            let name = entry.ok()?.file_name().into_string().ok()?;
            // A link to a directory above would make the tree endless.
            let target = self.locate(&format!("{directory}/{name}")).ok().filter(|target| !real.starts_with(target))?;
            Some((name, attributes::node(&target.metadata().ok()?)?))
        });
        Ok(listed.collect())
    }

    fn lend(&self, path: &str) -> Result<Vec<Block>> {
        let real = self.locate(path)?;
        let failed = |cause| io_error(Path::new(path), &cause);
        let stamp = Stamp::of(&real).map_err(failed)?;
        if let Some((lent_as, blocks)) = self.lent.borrow().get(&real)
            && *lent_as == stamp
            && blocks.iter().all(|block| self.is_lent(block.id))
        {
            return Ok(blocks.clone());
        }
        let blocks = self.cut(&real, stamp).map_err(failed)?;
        self.lent.borrow_mut().insert(real, (stamp, blocks.clone()));
        Ok(blocks)
    }

    fn is_lent(&self, block: BlockId) -> bool {
        self.blocks.is_lent(block)
    }

    fn check_removable(&self, path: &str) -> Result<()> {
        let real = self.locate(path)?;
        let foreign = self.ledger.borrow_mut().find_foreign(&real);
        let Some(foreign) = foreign.map_err(|cause| io_error(Path::new(path), &cause))? else { return Ok(()) };
        let foreign = Path::new("/").join(foreign.strip_prefix(&self.root).unwrap_or(&foreign));
        let message = format!("Refusing to overwrite or delete {path}: Skep did not write {}", foreign.display());
        Err(Error::system(message).with_hint(text!(
            "This is your real disk, and Hive would delete all that is there. Choose a new or empty directory.",
            "这是你的真实磁盘，而 Hive 会删除其中的全部内容。请改用新目录或空目录。"
        )))
    }

    async fn stage(&self, changes: HostChanges, store: &dyn Store) -> Result<()> {
        self.stage_changes(changes, store).await
    }

    fn publish(&self) -> Result<()> {
        self.publish_staged()
    }

    fn discard(&self) {
        self.staged.borrow_mut().clear();
    }
}
