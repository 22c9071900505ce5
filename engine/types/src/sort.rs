//! Sorting rows by several columns.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use skep_java::StableSort;

use crate::bytes::first_word;
use crate::value::double_key;
use crate::{Column, Data};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Direction {
    pub descending: bool,
    pub nulls_first: bool,
}

impl Direction {
    pub const ASCENDING: Self = Self { descending: false, nulls_first: true };
    pub const DESCENDING: Self = Self { descending: true, nulls_first: false };
}

/// How many bytes of a string one pass looks at; the eighth byte of its word says how many there were.
const STRING_STEP: usize = 7;

/// The order of `rows` rows by `keys`. Equal rows keep their order.
///
/// It sorts by one machine word of one key at a time, and goes on to the next word only within runs of ties.
pub fn sorted_rows(keys: &[(&Column, Direction)], rows: usize) -> Vec<u32> {
    let mut entries: Vec<(u64, u32)> = (0..rows as u32).map(|row| (0, row)).collect();
    let mut pending = vec![(0..rows, 0, Pass::Nulls)];
    while let Some((range, key, pass)) = pending.pop() {
        let Some(&(column, direction)) = keys.get(key) else { continue };
        let pass = if pass == Pass::Nulls && column.nulls.is_none() { Pass::Word(0) } else { pass };
        let run = &mut entries[range.clone()];
        let flip = if direction.descending { u64::MAX } else { 0 };
        match pass {
            Pass::Nulls => assign(run, |row| u64::from(column.is_null(row) != direction.nulls_first)),
            Pass::Word(depth) => assign_words(run, column, depth, flip),
        }
        run.sort_unstable();

        let mut start = range.start;
        for ties in run.chunk_by(|a, b| a.0 == b.0) {
            let (word, row) = ties[0];
            let next = match (pass, &column.data) {
                (Pass::Nulls, _) if !column.is_null(row as usize) => (key, Pass::Word(0)),
                (Pass::Word(0), Data::Wide(_)) => (key, Pass::Word(1)),
                (Pass::Word(depth), Data::Bytes(_)) if (word ^ flip) as u8 == 8 => (key, Pass::Word(depth + 1)),
                _ => (key + 1, Pass::Nulls),
            };
            if ties.len() > 1 && next.0 < keys.len() {
                pending.push((start..start + ties.len(), next.0, next.1));
            }
            start += ties.len();
        }
    }
    entries.into_iter().map(|(_, row)| row).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Nulls,
    Word(usize),
}

#[inline]
fn assign(run: &mut [(u64, u32)], word: impl Fn(usize) -> u64) {
    run.iter_mut().for_each(|entry| entry.0 = word(entry.1 as usize));
}

fn assign_words(run: &mut [(u64, u32)], column: &Column, depth: usize, flip: u64) {
    const SIGN: u64 = 1 << 63;
    match &column.data {
        Data::Boolean(bits) => assign(run, |row| u64::from(bits.value(row)) ^ flip),
        Data::Long(values) => assign(run, |row| values[row] as u64 ^ SIGN ^ flip),
        Data::Wide(values) if depth == 0 => assign(run, |row| (values[row] >> 64) as u64 ^ SIGN ^ flip),
        Data::Wide(values) => assign(run, |row| values[row] as u64 ^ flip),
        Data::Double(values) => assign(run, |row| double_key(values[row]) ^ flip),
        Data::Bytes(strings) => assign(run, |row| {
            let Range { start, end } = strings.ranges.get(row);
            let rest = start + depth * STRING_STEP..end;
            (first_word(&strings.bytes, rest.clone()).swap_bytes() & !0xFF | rest.len().min(8) as u64) ^ flip
        }),
        Data::List(_) | Data::Struct(_) => {
            let order = |a: u32, b: u32| column.compare_rows(a as usize, column, b as usize);
            run.stable_sort_by(|a, b| order(a.1, b.1));
            for (rank, equals) in run.chunk_by_mut(|a, b| order(a.1, b.1).is_eq()).enumerate() {
                assign(equals, |_| rank as u64 ^ flip);
            }
        }
    }
}
