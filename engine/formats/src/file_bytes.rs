//! A file of which only some blocks may be at hand, so that a task fetches no more of a large one than it reads.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use arrow_buffer::Buffer;

use crate::columnar::Damage;

/// When a decoder fails and [`take_missing`](Self::take_missing) names a block, [`provide`](Self::provide) that block
/// and repeat the call. Clones share their blocks.
#[derive(Clone)]
pub struct FileBytes(Rc<Shared>);

struct Shared {
    /// Where each block begins, and then where the last ends.
    edges: Vec<u64>,
    blocks: RefCell<Vec<Option<Buffer>>>,
    missing: Cell<Option<usize>>,
    memo: RefCell<Option<Memo>>,
}

/// What all the readers of a file would work out alike, such as its footer.
#[derive(Clone)]
pub struct Memo {
    value: Rc<dyn Any>,
    /// Roughly the memory that it takes.
    pub bytes: usize,
}

impl From<Buffer> for FileBytes {
    fn from(whole: Buffer) -> Self {
        Self::new(vec![(whole.len() as u64, Some(whole))], None)
    }
}

impl FileBytes {
    /// From the length of each block and the bytes of some, and what an earlier reader left.
    pub fn new(blocks: Vec<(u64, Option<Buffer>)>, memo: Option<Memo>) -> Self {
        let mut edges = vec![0];
        blocks.iter().for_each(|(length, _)| edges.push(edges[edges.len() - 1] + length));
        let blocks = RefCell::new(blocks.into_iter().map(|(_, bytes)| bytes).collect());
        Self(Rc::new(Shared { edges, blocks, missing: Cell::new(None), memo: RefCell::new(memo) }))
    }

    pub fn length(&self) -> u64 {
        self.0.edges[self.0.edges.len() - 1]
    }

    /// The positions of the blocks that hold a range.
    pub fn blocks_under(&self, range: &Range<u64>) -> Range<usize> {
        let (starts, ends) = (&self.0.edges[..self.0.edges.len() - 1], &self.0.edges[1..]);
        ends.partition_point(|&end| end <= range.start)..starts.partition_point(|&start| start < range.end)
    }

    pub fn take_missing(&self) -> Option<usize> {
        self.0.missing.take()
    }

    pub fn provide(&self, block: usize, bytes: Buffer) {
        self.0.blocks.borrow_mut()[block] = Some(bytes);
    }

    pub fn memo(&self) -> Option<Memo> {
        self.0.memo.borrow().clone()
    }

    /// The memo, if it is a `T`. Otherwise `make` gives the new one and its size.
    pub(crate) fn remembered<T: Any>(&self, make: fn(&Self) -> Result<(T, usize), Damage>) -> Result<Rc<T>, Damage> {
        if let Some(known) = self.memo().and_then(|memo| memo.value.downcast().ok()) {
            return Ok(known);
        }
        let (value, bytes) = make(self)?;
        let value = Rc::new(value);
        self.0.memo.replace(Some(Memo { value: value.clone(), bytes }));
        Ok(value)
    }

    /// Copies the bytes only if they are in several blocks.
    pub(crate) fn slice(&self, start: u64, length: u64) -> Result<Buffer, Damage> {
        const CUT_SHORT: &str = "it is cut short";
        let end = start.checked_add(length).filter(|&end| end <= self.length()).ok_or(CUT_SHORT)?;
        let (Shared { edges, blocks, missing, .. }, mut parts) = (&*self.0, Vec::new());
        for at in self.blocks_under(&(start..end)).filter(|_| length > 0) {
            let Some(block) = &blocks.borrow()[at] else {
                missing.set(Some(at));
                return Err("a block has not been fetched".into());
            };
            let [from, to] = [start.max(edges[at]), end.min(edges[at + 1])].map(|place| (place - edges[at]) as usize);
            parts.push((to <= block.len()).then(|| block.slice_with_length(from, to - from)).ok_or(CUT_SHORT)?);
        }
        Ok(match &parts[..] {
            [only] => only.clone(),
            _ => parts.iter().map(Buffer::as_slice).collect::<Vec<_>>().concat().into(),
        })
    }

    /// The `length` bytes before `end`, which moves back to their start.
    pub(crate) fn slice_before(&self, end: &mut u64, length: u64) -> Result<Buffer, Damage> {
        *end = end.checked_sub(length).ok_or("it is cut short")?;
        self.slice(*end, length)
    }

    /// At most `length` bytes from `start` on.
    pub(crate) fn up_to(&self, start: u64, length: u64) -> Result<Buffer, Damage> {
        self.slice(start, length.min(self.length().saturating_sub(start)))
    }

    pub(crate) fn all(&self) -> Result<Buffer, Damage> {
        if self.0.edges.len() <= 2 {
            return self.slice(0, self.length());
        }
        let joined = self.remembered(|file| Ok((file.slice(0, file.length())?, file.length() as usize)))?;
        Ok(Buffer::clone(&joined))
    }
}
