//! How many bytes a tree may emit. As in Hive, a filter counts for nothing: only the files' sizes are known.

use skep_plan::DataFile;
use skep_plan::logical::Rel;

/// What one row is taken to weigh where there is no file to tell.
const ROW_BYTES: u64 = 64;

pub fn estimate_bytes(rel: &Rel) -> u64 {
    let inputs = || rel.inputs().into_iter().map(estimate_bytes).fold(0, u64::saturating_add);
    match rel {
        Rel::Scan(scan) => {
            scan.partitions.iter().flatten().flat_map(|partition| &partition.files).map(DataFile::length).sum()
        }
        Rel::Values { rows, .. } => rows.len() as u64,
        Rel::Source { .. } => u64::MAX,
        Rel::Aggregate { keys, .. } if keys.is_empty() => 1,
        Rel::Limit { count, .. } => inputs().min(count.saturating_mul(ROW_BYTES)),
        Rel::Join(join) if !join.kind.emits_right() => estimate_bytes(&join.left),
        _ => inputs(),
    }
}
