//! The order in which a Hadoop mapper emits rows whose keys are equal.
//!
//! No query may rely on it, but it is repeatable, and it is what a course's printed output shows for ties in ORDER BY
//! and `row_number()`. It is the order left by Bentley and McIlroy's three-way quicksort, with a median-of-three pivot
//! and insertion sort below 13 rows, run on the rows last to first.

use skep_java::StableSort;

const INSERTION_SORT_BELOW: usize = 13;

/// Row numbers in order of their `ranks`.
pub fn rows_by_rank(ranks: &[u32]) -> Vec<u32> {
    let mut rows: Vec<(u32, u32)> = ranks.iter().enumerate().map(|(row, &rank)| (rank, row as u32)).rev().collect();
    let mut pending = vec![&mut rows[..]];
    while let Some(run) = pending.pop() {
        if run.len() < INSERTION_SORT_BELOW {
            run.stable_sort_by_key(|&(rank, _)| rank);
        } else {
            let (smaller, larger) = partition(run);
            let (head, tail) = run.split_at_mut(larger);
            pending.extend([&mut head[..smaller], tail]);
        }
    }
    rows.into_iter().map(|(_, row)| row).collect()
}

/// Returns where the rows equal to the pivot start and end.
fn partition(run: &mut [(u32, u32)]) -> (usize, usize) {
    let (middle, last) = (run.len() / 2, run.len() - 1);
    for (low, high) in [(middle, 0), (middle, last), (0, last)] {
        if run[low].0 > run[high].0 {
            run.swap(low, high);
        }
    }
    let pivot = run[0].0;
    // Rows equal to the pivot are parked at both ends, and brought to the middle afterwards.
    let (mut front, mut back) = (1, run.len());
    let (mut up, mut down) = (1, last);
    loop {
        while up <= down && run[up].0 <= pivot {
            if run[up].0 == pivot {
                run.swap(front, up);
                front += 1;
            }
            up += 1;
        }
        while down > up && run[down].0 >= pivot {
            if run[down].0 == pivot {
                back -= 1;
                run.swap(back, down);
            }
            down -= 1;
        }
        if up >= down {
            break;
        }
        run.swap(up, down);
        (up, down) = (up + 1, down - 1);
    }
    (0..front).for_each(|moved| run.swap(front - 1 - moved, up - 1 - moved));
    (back..=last).for_each(|parked| run.swap(parked, up + parked - back));
    (up - front, up + run.len() - back)
}
