//! Decides which worker runs which task: if possible, one that has read the same part of a file before, and so may have
//! its blocks or its columns.

use std::collections::{HashMap, VecDeque};

/// A worker's second task has its blocks fetched while the first one runs.
const TASKS_PER_WORKER: usize = 2;
/// An idle worker takes another's task only if this many are waiting for that one. It will have to decode what the other
/// has cached, which can take ten times as long.
const BACKLOG_TO_SHARE: usize = 2;

/// What a task reads.
#[derive(Clone, Copy)]
pub struct Subject {
    pub key: u64,
    /// Its columns are cached. If not, another worker lacks only the blocks, and takes the task rather than be idle.
    pub is_decoded_once: bool,
}

pub struct Queue<Task> {
    seats: Vec<Seat<Task>>,
    /// Tasks that would suit any worker equally.
    shared: VecDeque<(Task, Option<Subject>)>,
    /// A bit for each worker that has had a task on the subject.
    readers: HashMap<u64, u64>,
}

struct Seat<Task> {
    preferring: VecDeque<(Task, Option<Subject>)>,
    running: usize,
}

impl<Task> Seat<Task> {
    /// How many of the waiting tasks an idle worker had better take.
    fn spare_tasks(&self) -> usize {
        let kept = match self.preferring.back() {
            Some((_, Some(Subject { is_decoded_once: false, .. }))) => 1,
            _ => TASKS_PER_WORKER + BACKLOG_TO_SHARE - 1,
        };
        (self.preferring.len() + self.running).saturating_sub(kept).min(self.preferring.len())
    }
}

impl<Task> Queue<Task> {
    /// For at most 64 workers.
    pub fn new(workers: usize) -> Self {
        let seats = (0..workers).map(|_| Seat { preferring: VecDeque::new(), running: 0 }).collect();
        Self { seats, shared: VecDeque::new(), readers: HashMap::new() }
    }

    pub fn push(&mut self, task: Task, subject: Option<Subject>) {
        let readers = subject.and_then(|subject| self.readers.get(&subject.key).copied()).unwrap_or(0);
        let suits_all = readers.count_ones() as usize == self.seats.len();
        let suited = self.seats.iter_mut().enumerate().filter(|(worker, _)| !suits_all && readers >> worker & 1 == 1);
        let least_busy = suited.map(|(_, seat)| &mut seat.preferring).min_by_key(|waiting| waiting.len());
        least_busy.unwrap_or(&mut self.shared).push_back((task, subject));
    }

    /// The next task to start, and its worker. Lower numbers come first, so a small query starts only one worker.
    pub fn assign(&mut self) -> Option<(usize, Task)> {
        let by_load =
            (0..TASKS_PER_WORKER).flat_map(|running| (0..self.seats.len()).map(move |worker| (running, worker)));
        for (running, worker) in by_load.collect::<Vec<_>>() {
            if self.seats[worker].running == running
                && let Some((task, subject)) = self.next_for(worker)
            {
                self.seats[worker].running += 1;
                subject.into_iter().for_each(|subject| *self.readers.entry(subject.key).or_default() |= 1 << worker);
                return Some((worker, task));
            }
        }
        None
    }

    fn next_for(&mut self, worker: usize) -> Option<(Task, Option<Subject>)> {
        let is_idle = self.seats[worker].running == 0;
        if let Some(own) = self.seats[worker].preferring.pop_front() {
            return Some(own);
        }
        // The last tasks wait for an idle worker, rather than behind a task that may be long.
        if let Some(any) = (is_idle || self.shared.len() > self.seats.len()).then(|| self.shared.pop_front()).flatten()
        {
            return Some(any);
        }
        let busiest = self.seats.iter_mut().max_by_key(|seat| seat.spare_tasks())?;
        (is_idle && busiest.spare_tasks() > 0).then(|| busiest.preferring.pop_back())?
    }

    pub fn finished(&mut self, worker: usize) {
        self.seats[worker].running -= 1;
    }

    pub fn clear(&mut self) {
        self.shared.clear();
        self.seats.iter_mut().for_each(|seat| seat.preferring.clear());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Task `n` is on subject `n`.
    fn push_all(queue: &mut Queue<u64>, tasks: std::ops::Range<u64>) {
        tasks.for_each(|task| queue.push(task, Some(Subject { key: task, is_decoded_once: true })));
    }

    fn assign_all(queue: &mut Queue<u64>) -> Vec<(usize, u64)> {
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
    fn a_task_goes_to_the_worker_that_had_it_before() {
        let mut queue = Queue::new(3);
        push_all(&mut queue, 0..3);
        assert_eq!(assign_all(&mut queue), [(0, 0), (1, 1), (2, 2)]);
        (0..3).for_each(|worker| queue.finished(worker));
        push_all(&mut queue, 1..4);
        assert_eq!(assign_all(&mut queue), [(0, 3), (1, 1), (2, 2)]);
    }

    #[test]
    fn an_idle_worker_takes_what_another_would_run_last_only_from_a_backlog() {
        for (tasks, expected) in [(3, vec![(0, 0), (0, 1)]), (4, vec![(0, 0), (1, 3), (0, 1)])] {
            let mut queue = Queue::new(2);
            queue.readers.extend((0..tasks).map(|subject| (subject, 1)));
            push_all(&mut queue, 0..tasks);
            assert_eq!(assign_all(&mut queue), expected);
        }
    }

    #[test]
    fn an_idle_worker_takes_a_task_that_caches_nothing_from_a_busy_one() {
        for (tasks, expected) in [(1, vec![(1, 0)]), (2, vec![(0, 1), (1, 0)])] {
            let mut queue = Queue::new(2);
            queue.readers.extend((0..tasks).map(|key| (key, 2)));
            (0..tasks).for_each(|key| queue.push(key, Some(Subject { key, is_decoded_once: false })));
            assert_eq!(assign_all(&mut queue), expected);
        }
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
