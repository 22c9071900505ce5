//! Opens a piece of a file on the blocks that a worker has, and works out which others it will need.

use std::rc::Rc;

use arrow_buffer::Buffer;
use skep_error::{Error, Result};
use skep_formats::acid::{self, Deleted, Reading};
use skep_formats::{Decoder, FileBytes, Source};
use skep_plan::task::{Piece, Program};
use skep_plan::{ScanColumn, Versioned};
use skep_store::BlockId;

use super::bounds::filter_bounds;
use super::piece::{cache_keys, fingerprint, scan_columns, wanted_fields};
use crate::Worker;
use crate::cache::{Cache, Item, Key};

/// Why reading cannot go on.
pub enum Stop {
    NeedBlock(BlockId),
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

fn memo_key(piece: &Piece) -> Key {
    Key::Memo(fingerprint(piece.block_ids()))
}

pub fn bytes_at_hand(piece: &Piece, cache: &Cache) -> FileBytes {
    let memo = if let Some(Item::Memo(memo)) = cache.peek(memo_key(piece)) { Some(memo.clone()) } else { None };
    FileBytes::new(piece.blocks.iter().map(|block| (block.length.into(), cache.block(block.id))).collect(), memo)
}

/// Keeps the file's footer for the tasks that read its other parts.
pub fn remember(piece: &Piece, bytes: &FileBytes, cache: &mut Cache) {
    if let Some(memo) = bytes.memo().filter(|_| piece.starts.is_some() && !cache.contains(memo_key(piece))) {
        cache.put(memo_key(piece), Item::Memo(memo));
    }
}

/// Repeats `attempt` for as long as it fails for want of a block that the worker has since been given.
pub fn with_blocks<T>(
    piece: &Piece,
    bytes: &FileBytes,
    cache: &Cache,
    mut attempt: impl FnMut() -> Result<T>,
) -> Result<T, Stop> {
    loop {
        let outcome = attempt();
        let Some(missing) = bytes.take_missing() else { return Ok(outcome?) };
        let id = piece.blocks[missing].id;
        bytes.provide(missing, cache.block(id).ok_or(Stop::NeedBlock(id))?);
    }
}

pub fn decoder(piece: &Piece, bytes: &FileBytes, program: &Program, reading: &Reading) -> Result<Box<dyn Decoder>> {
    let Piece { uri, format, fields, offset, starts, .. } = piece;
    let (wanted, bounds) = (wanted_fields(piece, program), &filter_bounds(piece, program));
    let source = Source { name: uri, bytes: bytes.clone(), offset: *offset, starts: starts.clone(), bounds };
    if piece.versioned.is_none() {
        return skep_formats::decoder(format, fields, &wanted, source);
    }
    let gives_ids = scan_columns(program).contains(&ScanColumn::RowId);
    acid::decoder(format, fields, &wanted, source, Reading { gives_ids, ..reading.clone() })
}

/// Sets the deletes that apply to `piece` and its first row's id. `gathered` holds the blocks so far of the other files
/// that those come from.
pub fn read_versions(
    piece: &Piece,
    worker: &mut Worker,
    gathered: &mut Vec<Buffer>,
    reading: &mut Reading,
) -> Result<(), Stop> {
    let Piece { versioned: Some(versioned), format, uri, .. } = piece else { return Ok(()) };
    let ids: Vec<BlockId> = versioned.other_files().flatten().copied().collect();
    let mut blocks = worker.gather(&ids, gathered).map_err(Stop::NeedBlock)?.into_iter();
    let name = format!("a file that is read with {uri}");
    let mut source = |file: &Vec<BlockId>| {
        let blocks = blocks.by_ref().take(file.len()).map(|block| (block.len() as u64, Some(block)));
        Source { bytes: FileBytes::new(blocks.collect(), None), ..Source::whole(&name, Buffer::default()) }
    };
    let Versioned { deletes, numbering } = versioned;
    if let Some(files) = deletes {
        // Blocks never change, so the same ones hold the same deletes.
        let key = Key::Deleted(fingerprint(files));
        let sources = files.iter().map(&mut source).collect();
        reading.deleted = match worker.cache.peek(key) {
            Some(Item::Deleted(deleted)) => deleted.clone(),
            _ => Rc::new(Deleted::read(format, sources)?),
        };
        worker.cache.put(key, Item::Deleted(reading.deleted.clone()));
    }
    reading.implied = None;
    if let Some(numbering) = numbering {
        let first = reading.implied.insert(numbering.first);
        for file in &numbering.earlier {
            first.row += acid::count_rows(format, source(file))?;
        }
    }
    Ok(())
}

/// The blocks that reading the piece is known to take, in about that order. It may come to need others.
pub fn blocks_ahead(piece: &Piece, program: &Program, cache: &Cache) -> Vec<BlockId> {
    if cache_keys(piece, program).is_some_and(|keys| keys.into_iter().all(|key| cache.contains(key))) {
        return Vec::new();
    }
    let (bytes, all) = (bytes_at_hand(piece, cache), 0..piece.blocks.len());
    let mut positions = Vec::new();
    if all.len() > 1 && skep_formats::has_stripes(&piece.format) {
        let implied = piece.versioned.as_ref().and_then(|versioned| Some(versioned.numbering.as_ref()?.first));
        match decoder(piece, &bytes, program, &Reading { implied, ..Reading::default() }) {
            Ok(decoder) => positions.extend(decoder.reads_ahead().iter().flat_map(|range| bytes.blocks_under(range))),
            Err(_) => positions.extend(bytes.take_missing()),
        }
    } else if skep_formats::has_parts(&piece.format) {
        positions.extend(all.take(1).chain(piece.owned_blocks()));
    } else if bytes.memo().is_none() {
        positions.extend(all);
    }
    positions.dedup();
    let other_files = piece.versioned.iter().flat_map(Versioned::other_files).flatten().copied();
    other_files.chain(positions.into_iter().map(|at| piece.blocks[at].id)).collect()
}
