//! Stable sorting, as `Collections.sort` does it. The standard library's would be in the download once for each caller.

use std::cmp::Ordering;

/// `order` compares two positions.
pub fn sort_positions(positions: &mut [u32], order: &dyn Fn(u32, u32) -> Ordering) {
    positions.sort_by(|&a, &b| order(a, b));
}

pub trait StableSort<T> {
    fn stable_sort_by(&mut self, order: impl Fn(&T, &T) -> Ordering);

    fn stable_sort_by_key<Key: Ord>(&mut self, key: impl Fn(&T) -> Key) {
        self.stable_sort_by(|a, b| key(a).cmp(&key(b)));
    }

    fn stable_sort(&mut self)
    where
        T: Ord,
    {
        self.stable_sort_by(T::cmp);
    }
}

impl<T> StableSort<T> for [T] {
    fn stable_sort_by(&mut self, order: impl Fn(&T, &T) -> Ordering) {
        let sources = sorted_positions(self.len(), &|a, b| order(&self[a as usize], &self[b as usize]));
        permute(sources, &mut |a, b| self.swap(a, b));
    }
}

pub(crate) fn sorted_positions(count: usize, order: &dyn Fn(u32, u32) -> Ordering) -> Vec<u32> {
    let mut positions: Vec<u32> = (0..count as u32).collect();
    sort_positions(&mut positions, order);
    positions
}

/// Brings to each position what was at its source, one cycle at a time.
pub(crate) fn permute(mut sources: Vec<u32>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut at = start;
        loop {
            let source = std::mem::replace(&mut sources[at], at as u32) as usize;
            if source == start {
                break;
            }
            swap(at, source);
            at = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn it_sorts_as_the_standard_library_does() {
        let mut random = Random::new(3);
        for length in 0..80 {
            let mut ours: Vec<_> = (0..length).map(|at| (random.next_bits(3), at)).collect();
            let mut theirs = ours.clone();
            ours.stable_sort_by_key(|&(key, _)| key);
            theirs.sort_by_key(|&(key, _)| key);
            assert_eq!(ours, theirs);
        }
    }
}
