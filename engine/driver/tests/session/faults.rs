//! Strikes at each store operation of each statement in turn.

use std::collections::BTreeSet;

use futures::FutureExt;
use futures::executor::block_on;

use crate::bench::Bench;
use crate::faulty::Fault;
use crate::workload::{prepared, script};

const SEEDS: std::ops::Range<u64> = 0..3;

/// Each statement is tried again and again, with the fault one operation later, until it gets through.
fn survives(fault: Fault) {
    for seed in SEEDS {
        let (mut struck, mut calm) = (prepared(false), prepared(false));
        for statement in script(seed) {
            let before = calm.picture();
            let expected = calm.run(statement).error;
            assert_eq!(calm.orphans(), BTreeSet::new(), "{statement}");
            for operations in 0.. {
                struck.store.strike_after(operations, fault);
                let error = struck.run(statement).error;
                let was_reached = struck.store.heal();
                let place = format!("seed {seed}, operation {operations} of: {statement}");
                if error == expected {
                    assert_eq!(struck.picture(), calm.picture(), "{place}");
                    break;
                }
                assert!(was_reached, "{place}: {error:?}");
                assert_eq!(struck.picture(), before, "{place}");
            }
        }
        let reopened = struck.reopened();
        assert_eq!((reopened.picture(), reopened.orphans()), (calm.picture(), BTreeSet::new()), "seed {seed}");
        assert_eq!(block_on(struck.session.audit()).unwrap().stray_records, [""; 0]);
    }
}

#[test]
fn a_statement_is_whole_or_absent_when_one_operation_fails() {
    survives(Fault::Once);
}

#[test]
fn a_statement_is_whole_or_absent_after_a_crash() {
    survives(Fault::Crash);
}

#[test]
fn a_statement_that_is_overtaken_runs_again() {
    for seed in SEEDS {
        let (mut raced, mut calm) = (prepared(false), prepared(false));
        let mut random = fastrand::Rng::with_seed(seed);
        for statement in script(seed) {
            raced.store.strike_after(random.usize(1..6), Fault::Rival);
            assert_eq!(raced.run(statement).error, calm.run(statement).error, "{statement}");
            raced.store.heal();
            assert_eq!((raced.picture(), raced.orphans()), (calm.picture(), BTreeSet::new()), "{statement}");
        }
    }
}

#[test]
fn two_sessions_that_take_turns_end_as_one_does() {
    for seed in SEEDS {
        let (first, mut alone) = (prepared(false), prepared(false));
        let mut second = Bench::open(first.store.clone(), 0, false);
        // The same hour gives the same times, and these ids are ones that the first never reaches.
        (0..100_000).for_each(|_| _ = second.session.files().writers().next());
        second.session.client = first.session.client.clone();
        let (mut pair, mut random) = ([first, second], fastrand::Rng::with_seed(seed));
        for statement in script(seed) {
            let bench = &mut pair[random.usize(..2)];
            assert_eq!(bench.run(statement).error, alone.run(statement).error, "{statement}");
            assert_eq!((bench.picture(), bench.orphans()), (alone.picture(), BTreeSet::new()), "{statement}");
        }
    }
}

#[test]
fn a_query_whose_file_another_session_deletes_runs_again() {
    let mut reader = prepared(false);
    reader.ok("insert overwrite table t values (4, 'white')");
    let mut writer = Some(reader.reopened());
    let mut overwrite_meanwhile = |event: skep_driver::Event| {
        if let Some(mut writer) = writer.take_if(|_| matches!(event, skep_driver::Event::Planned(_))) {
            let overwritten =
                writer.session.execute("insert overwrite table t values (5, 'yellow')", &mut |_| {}).now_or_never();
            assert_eq!(overwritten.unwrap().error, None);
        }
    };
    let outcome = block_on(reader.session.execute("select sum(id) from t", &mut overwrite_meanwhile));
    assert_eq!((outcome.error, outcome.output.stdout().as_str()), (None, "5\n"));
}

#[test]
fn a_cancelled_statement_changes_nothing() {
    let mut bench = prepared(false);
    let (before, cancel) = (bench.picture(), bench.session.host().cancel.clone());
    let mut cancel_late = |event: skep_driver::Event| {
        if matches!(event, skep_driver::Event::Log(line) if line.starts_with("Loading data")) {
            cancel.request();
        }
    };
    let outcome = block_on(bench.session.execute("insert overwrite table t values (9, 'x')", &mut cancel_late));
    assert_eq!(outcome.error, Some(skep_error::Error::cancelled()));
    assert_eq!((bench.picture(), bench.orphans()), (before, BTreeSet::new()));
}
