//! Cuts a table's files into splits, one for each of Hive's mappers, and each split into pieces for tasks.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use skep_plan::task::Piece;
use skep_plan::{DataFile, Partition, Sample, Scan};

/// HDFS's default block, which no part of a split crosses.
const HDFS_BLOCK_BYTES: u64 = 128 << 20;

/// Each piece with its size.
pub type Split = Vec<(Piece, u64)>;

/// As `CombineHiveInputFormat` does on one node: small files share a split, and large ones are cut. There is always at
/// least one.
pub fn splits(scan: &Scan, max_bytes: u64) -> Vec<Split> {
    let partitions = || scan.partitions.iter().flatten();
    let files = || partitions().flat_map(|partition| partition.files.iter().map(move |file| (partition, file)));
    let mut wanted = match scan.sample {
        Some(Sample::Percent(percent)) => {
            (files().map(|(_, file)| file.length()).sum::<u64>() as f64 * percent / 100.0) as u64
        }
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

/// One for each run of blocks that holds whole lines, or just one if the file cannot be cut. A part owns the lines that
/// start after its first byte, up to and including the byte after its last.
fn pieces(partition: &Partition, file: &DataFile, part: Range<u64>) -> Split {
    if !skep_formats::is_splittable(&partition.format, &file.uri) {
        return vec![(piece(partition, file, 0..file.blocks.len(), 0), file.length())];
    }
    let owned = if part.start == 0 { 0 } else { part.start + 1 }..part.end + 1;
    let (mut pieces, mut first_block, mut offset) = (Split::new(), 0, 0);
    for run in file.blocks.split_inclusive(|block| block.ends_line) {
        let length: u64 = run.iter().map(|block| u64::from(block.length)).sum();
        let starts = owned.start.saturating_sub(offset)..owned.end.saturating_sub(offset).min(length);
        if !starts.is_empty() {
            let mut piece = piece(partition, file, first_block..first_block + run.len(), offset);
            piece.starts = (starts != (0..length)).then_some(starts.start as usize..starts.end as usize);
            pieces.push((piece, starts.end - starts.start));
        }
        (first_block, offset) = (first_block + run.len(), offset + length);
    }
    pieces
}

fn piece(partition: &Partition, file: &DataFile, blocks: Range<usize>, offset: u64) -> Piece {
    Piece {
        uri: file.uri.clone(),
        format: partition.format.clone(),
        fields: partition.fields.clone(),
        partition_values: partition.values.clone(),
        blocks: file.blocks[blocks].iter().map(|block| block.id).collect(),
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
