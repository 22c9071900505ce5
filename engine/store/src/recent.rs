//! The latest commits of other sessions, so that catching up with them costs their size, not the warehouse's.

use std::collections::VecDeque;

/// Of all the commits that are kept, together.
const MOST_UPDATES: usize = 10_000;

/// A record's stored key and its new JSON, or none if it was deleted.
pub type Update = (String, Option<String>);

#[derive(Debug, Default)]
pub struct Recent {
    /// The generation that the last of `commits` led to. There are no gaps before it.
    generation: u64,
    commits: VecDeque<Vec<Update>>,
    updates: usize,
}

impl Recent {
    /// Whether a commit of so many records would be kept.
    pub fn has_room_for(updates: usize) -> bool {
        updates < MOST_UPDATES
    }

    /// Notes the commit that led to `generation`.
    pub fn push(&mut self, generation: u64, updates: Vec<Update>) {
        if generation != self.generation + 1 {
            *self = Self::default();
        }
        self.generation = generation;
        // An empty commit counts too, or there would be no limit to them.
        self.updates += updates.len() + 1;
        self.commits.push_back(updates);
        while self.updates > MOST_UPDATES {
            self.updates -= self.commits.pop_front().map_or(0, |oldest| oldest.len() + 1);
        }
    }

    /// For [`Store::updates`](crate::Store::updates).
    pub fn between(&self, from: u64, to: u64) -> Option<Vec<Update>> {
        let first = from.checked_sub(self.generation - self.commits.len() as u64)? as usize;
        let count = to.checked_sub(from).filter(|_| to <= self.generation)? as usize;
        Some(self.commits.iter().skip(first).take(count).flatten().cloned().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(recent: &Recent, from: u64, to: u64) -> Option<String> {
        Some(recent.between(from, to)?.into_iter().map(|(key, _)| key).collect())
    }

    #[test]
    fn only_an_unbroken_run_of_commits_is_given() {
        let mut recent = Recent::default();
        for generation in [2, 4, 5, 6] {
            recent.push(generation, vec![(generation.to_string(), None)]);
        }
        assert_eq!(keys(&recent, 3, 6).unwrap(), "456");
        assert_eq!(keys(&recent, 4, 5).unwrap(), "5");
        assert_eq!([(2, 6), (5, 7), (6, 5)].map(|(from, to)| keys(&recent, from, to)), [None, None, None]);
        recent.push(7, vec![(String::new(), None); MOST_UPDATES]);
        assert_eq!(keys(&recent, 6, 7), None);
    }
}
