//! Decides which worker runs which task: if possible, the one that already holds its blocks.

use std::collections::{HashSet, VecDeque};

use skep_store::BlockId;

/// A worker's second task has its blocks fetched while the first one runs.
const TASKS_PER_WORKER: usize = 2;

pub struct Queue<Task> {
    seats: Vec<Seat<Task>>,
    /// Tasks that would suit any worker equally.
    shared: VecDeque<Task>,
}

struct Seat<Task> {
    preferring: VecDeque<Task>,
    running: usize,
    /// A guess, since the worker evicts blocks without saying so. A wrong one costs only a copy.
    holds: HashSet<BlockId>,
}

impl<Task> Queue<Task> {
    pub fn new(workers: usize) -> Self {
        let seat = |_| Seat { preferring: VecDeque::new(), running: 0, holds: HashSet::new() };
        Self { seats: (0..workers).map(seat).collect(), shared: VecDeque::new() }
    }

    pub fn push(&mut self, task: Task, blocks: &[BlockId]) {
        let held = |seat: &Seat<Task>| blocks.iter().filter(|block| seat.holds.contains(block)).count();
        let counts: Vec<usize> = self.seats.iter().map(held).collect();
        let most = counts.iter().copied().max().unwrap_or_default();
        let best = (0..counts.len()).filter(|seat| counts[*seat] == most);
        match best.min_by_key(|seat| self.seats[*seat].preferring.len()) {
            Some(seat) if counts.iter().any(|count| *count < most) => self.seats[seat].preferring.push_back(task),
            _ => self.shared.push_back(task),
        }
    }

    /// The next task to start, and its worker. Lower numbers come first, so a small query starts only one worker.
    pub fn assign(&mut self) -> Option<(usize, Task)> {
        let waiting = self.shared.len() + self.seats.iter().map(|seat| seat.preferring.len()).sum::<usize>();
        // The last tasks wait for an idle worker, rather than behind a task that may be long.
        let limit = if waiting > self.seats.len() { TASKS_PER_WORKER } else { 1 };
        let open = self.seats.iter().enumerate().filter(|(_, seat)| seat.running < limit);
        let (worker, _) = open.min_by_key(|(_, seat)| (seat.running, seat.preferring.is_empty()))?;
        let task = self.seats[worker]
            .preferring
            .pop_front()
            .or_else(|| self.shared.pop_front())
            .or_else(|| self.seats.iter_mut().max_by_key(|seat| seat.preferring.len())?.preferring.pop_back())?;
        self.seats[worker].running += 1;
        Some((worker, task))
    }

    pub fn finished(&mut self, worker: usize) {
        self.seats[worker].running -= 1;
    }

    pub fn clear(&mut self) {
        self.shared.clear();
        self.seats.iter_mut().for_each(|seat| seat.preferring.clear());
    }

    pub fn blocks_held_by(&mut self, worker: usize) -> &mut HashSet<BlockId> {
        &mut self.seats[worker].holds
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn block(number: u32) -> BlockId {
        BlockId { writer: 1, number }
    }

    /// Task `n` reads block `n`.
    fn push_all(queue: &mut Queue<u32>, tasks: std::ops::Range<u32>) {
        tasks.for_each(|task| queue.push(task, &[block(task)]));
    }

    fn assign_all(queue: &mut Queue<u32>) -> Vec<(usize, u32)> {
        std::iter::from_fn(|| queue.assign()).collect()
    }

    #[test]
    fn small_queries_stay_on_the_first_worker() {
        let mut queue = Queue::new(4);
        for task in 0..3 {
            push_all(&mut queue, task..task + 1);
            assert_eq!(assign_all(&mut queue), [(0, task)]);
            queue.finished(0);
        }
    }

    #[test]
    fn a_task_goes_where_its_block_is() {
        let mut queue = Queue::new(3);
        queue.blocks_held_by(2).insert(block(0));
        queue.blocks_held_by(1).insert(block(2));
        push_all(&mut queue, 0..3);
        assert_eq!(assign_all(&mut queue), [(1, 2), (2, 0), (0, 1)]);
    }

    #[test]
    fn an_idle_worker_takes_what_another_would_run_last() {
        let mut queue = Queue::new(2);
        queue.blocks_held_by(0).extend((0..3).map(block));
        push_all(&mut queue, 0..3);
        assert_eq!(assign_all(&mut queue), [(0, 0), (1, 2)]);
    }

    #[test]
    fn workers_get_a_second_task_only_while_many_wait() {
        let mut queue = Queue::new(2);
        push_all(&mut queue, 0..7);
        assert_eq!(assign_all(&mut queue), [(0, 0), (1, 1), (0, 2), (1, 3)]);
        queue.finished(1);
        assert_eq!(assign_all(&mut queue), [(1, 4)]);
        queue.finished(0);
        assert_eq!(assign_all(&mut queue), []);
        queue.finished(0);
        assert_eq!(assign_all(&mut queue), [(0, 5)]);
    }
}
