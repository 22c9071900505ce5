//! Cuts a table's files into splits, one for each of Hive's mappers, and each split into pieces for tasks.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use skep_plan::task::Piece;
use skep_plan::{DataFile, Partition, Sample, Scan};
use skep_store::BLOCK_BYTES;
use skep_types::StorageFormat;

/// HDFS's default block, which no part of a split crosses.
const HDFS_BLOCK_BYTES: u64 = 128 << 20;
/// A byte of a binary file stands for about this many of text.
const BINARY_WEIGHT: u64 = 3;

/// A smaller split size is raised to give about this many.
const MAX_SPLITS: u64 = 20_000;

pub type Split = Vec<Piece>;

/// As `CombineHiveInputFormat` does on one node: small files share a split, and large ones are cut. There is always at
/// least one.
pub fn splits(scan: &Scan, max_bytes: u64) -> Vec<Split> {
    let partitions = || scan.partitions.iter().flatten();
    let files = || partitions().flat_map(|partition| partition.files.iter().map(move |file| (partition, file)));
    let total: u64 = files().map(|(_, file)| file.length()).sum();
    let max_bytes = max_bytes.max(total.div_ceil(MAX_SPLITS));
    let mut wanted = match scan.sample {
        Some(Sample::Percent(percent)) => (total as f64 * percent / 100.0) as u64,
        Some(Sample::Bytes(bytes)) => bytes,
        Some(Sample::Rows(_) | Sample::Bucket { .. }) | None => u64::MAX,
    };
    let (mut splits, mut length) = (vec![Split::new()], 0);
    for (partition, file) in files() {
        let can_cut = skep_formats::is_splittable(&partition.format, &file.uri);
        let parts = if can_cut { parts(file.length(), max_bytes) } else { std::iter::once(0..file.length()).collect() };
        for part in parts.into_iter().filter(|part| !part.is_empty()) {
            if wanted == 0 {
                return splits;
            }
            if length >= max_bytes {
                splits.push(Split::new());
                length = 0;
            }
            let part = part.start..part.end.min(part.start.saturating_add(wanted));
            wanted -= part.end - part.start;
            length += part.end - part.start;
            let last = splits.len() - 1;
            splits[last].extend(pieces(partition, file, part));
        }
    }
    splits
}

/// One for each bucket that has rows, with its number.
pub fn bucket_splits(scan: &Scan) -> BTreeMap<u32, Split> {
    let mut splits = BTreeMap::<u32, Split>::new();
    for partition in scan.partitions.iter().flatten() {
        for (file, mark) in partition
            .files
            .iter()
            .filter(|file| file.length() > 0)
            .filter_map(|file| Some((file, file.bucket.as_ref()?)))
        {
            splits.entry(mark.number).or_default().extend(pieces(partition, file, 0..file.length()));
        }
    }
    splits
}

/// The last two parts of a block are made equal, so that neither is tiny.
pub fn parts(length: u64, max_bytes: u64) -> Vec<Range<u64>> {
    let mut parts = Vec::new();
    let mut start = 0;
    while start < length {
        let left = length.min((start + 1).next_multiple_of(HDFS_BLOCK_BYTES)) - start;
        let size = if left > max_bytes && left / 2 < max_bytes { left / 2 } else { left.min(max_bytes) };
        parts.push(start..start + size);
        start += size;
    }
    parts
}

/// One for each run of blocks that holds whole lines. A part owns the lines that start after its first byte, up to and
/// including the byte after its last.
fn pieces(partition: &Partition, file: &DataFile, part: Range<u64>) -> Split {
    if !skep_formats::is_splittable(&partition.format, &file.uri) {
        return whole_file(partition, file);
    }
    let owned = if part.start == 0 { 0 } else { part.start + 1 }..part.end + 1;
    let (mut pieces, mut first_block, mut offset) = (Split::new(), 0, 0);
    for run in file.blocks.split_inclusive(|block| block.ends_line) {
        let length: u64 = run.iter().map(|block| u64::from(block.length)).sum();
        let starts = owned.start.saturating_sub(offset)..owned.end.saturating_sub(offset).min(length);
        if !starts.is_empty() {
            let all = piece(partition, file, first_block..first_block + run.len(), offset);
            pieces.push(if starts == (0..length) { all } else { narrowed(all, starts) });
        }
        (first_block, offset) = (first_block + run.len(), offset + length);
    }
    pieces
}

/// A large file of a binary format is shared out by where its stripes or records start.
fn whole_file(partition: &Partition, file: &DataFile) -> Split {
    const LEAST_BYTES: u64 = 1 << 20;
    /// Enough for the workers to finish together, though stripes fall unevenly among them.
    const PIECES: u64 = 8;
    let all = piece(partition, file, 0..file.blocks.len(), 0);
    // Each piece would count the rows of the earlier files again.
    let numbering = file.versioned.as_ref().and_then(|versioned| versioned.numbering.as_ref());
    let follows_others = numbering.is_some_and(|numbering| !numbering.earlier.is_empty());
    if all.length <= LEAST_BYTES || follows_others || !skep_formats::has_parts(&partition.format) {
        return vec![all];
    }
    cut(&all, all.length.div_ceil(PIECES).clamp(LEAST_BYTES, BLOCK_BYTES as u64))
}

fn cut(piece: &Piece, bytes: u64) -> Split {
    let first = piece.starts.as_ref().map_or(0, |starts| starts.start as u64);
    let end = first + piece.length;
    (first..end).step_by(bytes as usize).map(|start| narrowed(piece.clone(), start..end.min(start + bytes))).collect()
}

fn narrowed(piece: Piece, starts: Range<u64>) -> Piece {
    Piece { length: starts.end - starts.start, starts: Some(starts.start as usize..starts.end as usize), ..piece }
}

fn piece(partition: &Partition, file: &DataFile, blocks: Range<usize>, offset: u64) -> Piece {
    Piece {
        uri: file.uri.clone(),
        format: partition.format.clone(),
        fields: partition.fields.clone(),
        partition_values: partition.values.clone(),
        length: file.blocks[blocks.clone()].iter().map(|block| u64::from(block.length)).sum(),
        blocks: file.blocks[blocks].into(),
        offset,
        starts: None,
        versioned: file.versioned.clone(),
    }
}

/// Has a task read a partition's delete events once, rather than for each of its files.
pub fn share_deletes(mut pieces: Vec<Piece>) -> Vec<Piece> {
    let mut loaded = None;
    for versioned in pieces.iter_mut().filter_map(|piece| piece.versioned.as_mut()) {
        let previous = std::mem::replace(&mut loaded, versioned.deletes.clone());
        versioned.deletes.take_if(|deletes| previous.is_some_and(|previous| Arc::ptr_eq(&previous, deletes)));
    }
    pieces
}

/// Consecutive items in groups of at least `bytes`, but for the last. There is always at least one group.
pub fn pack<T>(items: impl IntoIterator<Item = (T, u64)>, bytes: u64) -> Vec<Vec<T>> {
    let (mut groups, mut length) = (vec![Vec::new()], 0);
    for (item, size) in items {
        if length >= bytes {
            groups.push(Vec::new());
            length = 0;
        }
        length += size;
        let last = groups.len() - 1;
        groups[last].push(item);
    }
    groups
}

/// The pieces, none of text much longer than `task_bytes`, each with how much work it is in bytes of text.
pub fn weighed(split: Split, task_bytes: u64) -> impl Iterator<Item = (Piece, u64)> {
    let shorten = move |piece: Piece| {
        let is_long = piece.length / 2 > task_bytes && skep_formats::is_splittable(&piece.format, &piece.uri);
        if is_long { cut(&piece, task_bytes) } else { vec![piece] }
    };
    split.into_iter().flat_map(shorten).map(|piece| {
        let weight = piece.length * weight_per_byte(&piece.format);
        (piece, weight)
    })
}

/// How much work all its files are, in bytes of text.
pub fn weight_of(partition: &Partition) -> u64 {
    partition.files.iter().map(DataFile::length).sum::<u64>() * weight_per_byte(&partition.format)
}

fn weight_per_byte(format: &StorageFormat) -> u64 {
    if skep_formats::has_parts(format) { BINARY_WEIGHT } else { 1 }
}
