//! Numbers the distinct keys of a join's held side, and finds the number, or class, of a streamed key.

use arrow_buffer::NullBuffer;
use skep_plan::operator::Join;
use skep_types::{Batch, Column, Data, Direction, KeyTable, Layout, NULL_ROW, sorted_rows};

use super::grouping::{first_where, run_starts};

/// Integer keys get a bitmap if it has no more than this many bits for each row, or these few in all.
const MAX_BITS_PER_ROW: u64 = 512;
const FEW_BITS: u64 = 1 << 23;
const MAX_BITS: u64 = 1 << 28;

pub enum KeyIndex {
    Hash(KeyTable),
    Bitmap(Bitmap),
    /// The distinct keys in order, as structs.
    Sorted(Column),
}

/// The rows whose keys were found, in order, and the class of each.
#[derive(Default)]
pub struct Hits {
    pub rows: Vec<u32>,
    pub classes: Vec<u32>,
}

impl KeyIndex {
    /// Also gives the [`classes`](Self::classes) of `keys`, where they come free.
    pub fn new(join: &Join, keys: &Batch, key_ends: &[Option<(i64, i64)>]) -> (Self, Option<Vec<u32>>) {
        if join.by_bucket.is_some_and(|by_bucket| by_bucket.merges) {
            // The bucket may be several sorted files.
            let ascending: Vec<_> = keys.columns.iter().map(|key| (key, Direction::ASCENDING)).collect();
            let sorted = keys.gather(&sorted_rows(&ascending, keys.rows));
            return (Self::Sorted(as_struct(&sorted.filter(&run_starts(&sorted.columns, sorted.rows)))), None);
        }
        if let [key] = &join.keys[..]
            && !key.null_safe
            && key.held.ty.layout() == Layout::Long
            && let Some(ends) = key_ends[0]
            && let Some(bitmap) = Bitmap::new(keys.filter(&keys.columns[0].validity()).columns[0].longs(), ends)
        {
            return (Self::Bitmap(bitmap), None);
        }
        let mut table = KeyTable::new(join.keys.iter().map(|key| &key.held.ty));
        let (classes, _) = table.insert(&keys.columns, keys.rows);
        (Self::Hash(table), Some(classes))
    }

    pub fn class_count(&self) -> usize {
        match self {
            Self::Hash(table) => table.len(),
            Self::Bitmap(bitmap) => bitmap.count,
            Self::Sorted(distinct) => distinct.len(),
        }
    }

    pub fn byte_size(&self) -> usize {
        match self {
            Self::Hash(table) => table.byte_size(),
            Self::Bitmap(bitmap) => bitmap.words.len() * 12,
            Self::Sorted(distinct) => distinct.byte_size(),
        }
    }

    /// For each row, its class or `NULL_ROW`.
    pub fn classes(&self, keys: &Batch) -> Vec<u32> {
        match self {
            Self::Hash(table) => table.find(&keys.columns, keys.rows),
            Self::Bitmap(bitmap) => {
                let class = |&key| if bitmap.contains(key) { bitmap.rank(key) } else { NULL_ROW };
                keys.columns[0].longs().iter().map(class).collect()
            }
            Self::Sorted(distinct) => merge(distinct, &as_struct(keys)),
        }
    }

    /// Rows that are NULL in `nulls` are not found.
    pub fn find(&self, keys: &Batch, nulls: Option<NullBuffer>) -> Hits {
        let found = |is_found: Vec<u32>| match &nulls {
            Some(nulls) => is_found.into_iter().filter(|&row| nulls.is_valid(row as usize)).collect(),
            None => is_found,
        };
        if let Self::Bitmap(bitmap) = self {
            let keys = keys.columns[0].longs();
            let rows = found(positions(keys, |&key| bitmap.contains(key)));
            return Hits { classes: rows.iter().map(|&row| bitmap.rank(keys[row as usize])).collect(), rows };
        }
        let classes = self.classes(keys);
        let rows = found(positions(&classes, |&class| class != NULL_ROW));
        Hits { classes: rows.iter().map(|&row| classes[row as usize]).collect(), rows }
    }
}

/// With no branch on the test, whose outcome the CPU could not predict.
#[inline(always)]
fn positions<T>(items: &[T], test: impl Fn(&T) -> bool) -> Vec<u32> {
    let (mut positions, mut count) = (vec![0; items.len()], 0);
    for (at, item) in items.iter().enumerate() {
        positions[count] = at as u32;
        count += usize::from(test(item));
    }
    positions.truncate(count);
    positions
}

/// A bit for each integer from the smallest key to the largest. It is small enough for the CPU's cache where a hash table
/// would not be, and a key's class is the number of keys below it.
pub struct Bitmap {
    first: i64,
    /// The last is zero, and stands for all that is out of range.
    words: Vec<u64>,
    bits_before: Vec<u32>,
    count: usize,
}

impl Bitmap {
    fn new(keys: &[i64], (first, last): (i64, i64)) -> Option<Self> {
        let span = last.abs_diff(first);
        // Clearing a large bitmap would take longer than joining a classroom's tables.
        let limit = if keys.len() < 32 { 1 << 16 } else { FEW_BITS };
        if span >= (keys.len() as u64 * MAX_BITS_PER_ROW).clamp(limit, MAX_BITS) {
            return None;
        }
        let mut words = vec![0_u64; span as usize / 64 + 2];
        keys.iter().map(|key| key.wrapping_sub(first) as usize).for_each(|bit| words[bit / 64] |= 1 << (bit % 64));
        let mut count = 0;
        let before = |word: &u64| {
            count += word.count_ones();
            count - word.count_ones()
        };
        Some(Self { first, bits_before: words.iter().map(before).collect(), words, count: count as usize })
    }

    #[inline(always)]
    fn contains(&self, key: i64) -> bool {
        let bit = key.wrapping_sub(self.first) as u64;
        self.words[(bit / 64).min(self.words.len() as u64 - 1) as usize] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    fn rank(&self, key: i64) -> u32 {
        let bit = key.wrapping_sub(self.first) as usize;
        self.bits_before[bit / 64] + (self.words[bit / 64] & !(u64::MAX << (bit % 64))).count_ones()
    }
}

fn as_struct(keys: &Batch) -> Column {
    Column::new(Data::Struct(keys.columns.clone()), None)
}

/// Walks both lists together. It searches only where `keys` steps back, as it does at the start of another file.
fn merge(distinct: &Column, keys: &Column) -> Vec<u32> {
    let mut at = 0;
    let find = |row| {
        let order = |at| distinct.compare_rows(at, keys, row);
        if row == 0 || keys.compare_rows(row, keys, row - 1).is_lt() {
            at = first_where(0..distinct.len(), |at| order(at).is_ge());
        }
        at = (at..distinct.len()).find(|&at| order(at).is_ge()).unwrap_or(distinct.len());
        if at < distinct.len() && order(at).is_eq() { at as u32 } else { NULL_ROW }
    };
    (0..keys.len()).map(find).collect()
}

pub fn clear_nulls(key: &Column, classes: &mut [u32]) {
    if let Some(nulls) = &key.nulls {
        (!nulls.inner()).set_indices().for_each(|row| classes[row] = NULL_ROW);
    }
}
