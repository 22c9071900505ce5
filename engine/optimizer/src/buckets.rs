//! What the marks on a scan's files prove about where its rows are.

use skep_plan::logical::{Join, Rel, Side};
use skep_plan::operator::{BucketJoin, JoinKey};
use skep_plan::{ColumnId, Columns, Expr, Partition, Scan, ScanColumn};
use skep_settings::{Settings, keys};
use skep_store::BucketMark;

use crate::join_keys::split_conditions;

/// The scan's columns that a file was bucketed by, if it reads them all and as the types that were hashed.
pub fn key_columns(scan: &Scan, partition: &Partition, mark: &BucketMark, columns: &Columns) -> Option<Vec<ColumnId>> {
    let column = |(position, ty): &(usize, String)| {
        let (id, _) = scan.columns.iter().find(|(_, column)| *column == ScanColumn::Stored(*position))?;
        let stored = &partition.fields.get(*position)?.ty;
        // Equal doubles need not hash alike.
        (stored == columns.ty(*id) && stored.to_string() == *ty && stored.is_primitive() && !stored.is_floating())
            .then_some(*id)
    };
    mark.keys.iter().map(column).collect()
}

/// How all the files of a scan are bucketed.
#[derive(PartialEq)]
struct Bucketing {
    keys: Vec<ColumnId>,
    count: u32,
    murmur: bool,
    sorted: bool,
}

/// The scan under a chain of filters and projections, with `keys` rewritten to read its columns.
fn scan_below<'a>(rel: &'a Rel, keys: &mut [&mut Expr]) -> Option<&'a Scan> {
    match rel {
        Rel::Scan(scan) => Some(scan),
        Rel::Filter { input, .. } => scan_below(input, keys),
        Rel::Project { input, columns } => {
            keys.iter_mut().for_each(|key| key.define(columns));
            scan_below(input, keys)
        }
        _ => None,
    }
}

fn bucketing(scan: &Scan, columns: &Columns) -> Option<Bucketing> {
    let files = scan
        .partitions
        .iter()
        .flatten()
        .flat_map(|partition| partition.files.iter().map(move |file| (partition, file)));
    let mut each = files.filter(|(_, file)| file.length() > 0).map(|(partition, file)| {
        let mark = file.bucket.as_ref()?;
        Some(Bucketing {
            keys: key_columns(scan, partition, mark, columns)?,
            count: mark.count,
            murmur: mark.murmur,
            sorted: mark.sorted,
        })
    });
    let first = each.next()??;
    (scan.sample.is_none() && each.all(|other| other.as_ref() == Some(&first))).then_some(first)
}

/// A join in which each bucket of one side need only meet its own of the other, if the settings ask for one.
/// Also gives the number of buckets on the held side.
pub fn bucket_join(join: &Join, held: Side, columns: &Columns, settings: &Settings) -> Option<(BucketJoin, u32)> {
    let (streamed, held) = (join.side(held.other()), join.side(held));
    let (mut keys, _) = split_conditions(&join.conditions, streamed, held);
    let ours = bucketing(
        scan_below(streamed, &mut keys.iter_mut().map(|key| &mut key.streamed).collect::<Vec<_>>())?,
        columns,
    )?;
    let theirs =
        bucketing(scan_below(held, &mut keys.iter_mut().map(|key| &mut key.held).collect::<Vec<_>>())?, columns)?;
    let is_pair = |key: &JoinKey, (a, b): (&ColumnId, &ColumnId)| {
        key.streamed.as_column() == Some(*a) && key.held.as_column() == Some(*b) && key.streamed.ty == key.held.ty
    };
    let pairs = || ours.keys.iter().zip(&theirs.keys);
    let modulus = ours.count.min(theirs.count);
    let is_aligned = ours.murmur == theirs.murmur
        && ours.count.max(theirs.count).is_multiple_of(modulus)
        && ours.keys.len() == theirs.keys.len()
        && pairs().all(|pair| keys.iter().any(|key| is_pair(key, pair)));
    let by_bucket = settings.get(keys::BUCKET_MAP_JOIN);
    let merges = (settings.get(keys::AUTO_SORT_MERGE_JOIN) || by_bucket && settings.get(keys::SORT_MERGE_JOIN))
        && ours.sorted
        && theirs.sorted
        && keys.len() == ours.keys.len()
        && keys.iter().zip(pairs()).all(|(key, pair)| is_pair(key, pair));
    (is_aligned && (by_bucket || merges)).then_some((BucketJoin { modulus, merges }, theirs.count))
}
