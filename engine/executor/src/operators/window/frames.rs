//! Which rows are in each row's frame.

use std::ops::Range;

use skep_plan::{Frame, FrameUnit};
use skep_types::{Column, Data, Direction, HiveType};

use crate::operators::grouping::first_where;

/// How sorted rows fall into partitions and peers. Both lists have one entry for each row.
pub struct Layout<'a> {
    pub partitions: Vec<Range<u32>>,
    pub peers: Vec<Range<u32>>,
    /// The first ORDER BY key, which a RANGE measures.
    pub key: Option<(&'a Column, &'a HiveType, Direction)>,
}

impl Layout<'_> {
    pub fn frames(&self, frame: Frame) -> Vec<Range<u32>> {
        let of_row = |row| {
            let start = self.edge(row, frame.unit, frame.start, false);
            start..self.edge(row, frame.unit, frame.end, true).max(start)
        };
        (0..self.partitions.len()).map(of_row).collect()
    }

    /// The first row of the frame, or if `is_end` the first after it.
    fn edge(&self, row: usize, unit: FrameUnit, bound: Option<i64>, is_end: bool) -> u32 {
        let side = |range: &Range<u32>| if is_end { range.end } else { range.start };
        let partition = &self.partitions[row];
        match (bound, unit) {
            (None, _) => side(partition),
            (Some(by), FrameUnit::Rows) => (row as i64 + i64::from(is_end))
                .saturating_add(by)
                .clamp(partition.start.into(), partition.end.into()) as u32,
            (Some(0), FrameUnit::Range) => side(&self.peers[row]),
            (Some(by), FrameUnit::Range) => {
                let past_peers = if by < 0 { self.peers[row].start } else { self.peers[row].end };
                self.edge_by_value(row, by).unwrap_or(past_peers)
            }
        }
    }

    /// As in Hive, a row at exactly that distance is on the near side of the edge: inside a frame that reaches out to
    /// it, and outside one that begins there. `None` if the row's key is NULL, or of a type without distances.
    fn edge_by_value(&self, row: usize, by: i64) -> Option<u32> {
        let (key, ty, direction) = self.key?;
        if key.is_null(row) || !(ty.is_numeric() || ty.is_temporal()) {
            return None;
        }
        let unit = match ty {
            HiveType::Decimal { scale, .. } => 10_i128.pow((*scale).into()),
            HiveType::Timestamp | HiveType::TimestampLocal(_) => 1_000_000_000,
            _ => 1,
        };
        let distance = if direction.descending { -by } else { by };
        let is_before_edge = |other: usize| {
            if key.is_null(other) {
                return direction.nulls_first;
            }
            let order = match &key.data {
                Data::Double(values) => (values[other] - values[row]).total_cmp(&(distance as f64)),
                _ => {
                    let apart = key.wide_at(other).saturating_sub(key.wide_at(row));
                    // Hive drops the fraction of a distance between decimals.
                    if ty.is_decimal() {
                        (apart / unit).cmp(&distance.into())
                    } else {
                        apart.cmp(&unit.saturating_mul(distance.into()))
                    }
                }
            };
            let order = if direction.descending { order.reverse() } else { order };
            if by > 0 { order.is_le() } else { order.is_lt() }
        };
        let Range { start, end } = self.partitions[row];
        Some(first_where(start as usize..end as usize, |other| !is_before_edge(other)) as u32)
    }
}
