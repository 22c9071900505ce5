//! Strikes at each store operation of each statement in turn.

use std::collections::BTreeSet;

use futures::executor::block_on;
use skep_hdfs::Uri;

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
fn two_sessions_see_each_other() {
    let mut first = prepared(false);
    let mut second = first.reopened();
    second.ok("insert into t values (4, 'white')");
    first.ok("insert into t values (5, 'yellow')");
    assert_eq!(second.ok("select sum(id) from t").output.stdout(), "15\n");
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

#[test]
fn an_upload_whose_blocks_were_swept_makes_no_file() {
    let mut bench = prepared(false);
    let mut writer = bench.session.files().block_writer();
    block_on(writer.push(b"slow")).unwrap();
    let (content, uri) = (block_on(writer.finish()).unwrap(), Uri::local("/root/slow"));
    bench.reopened();
    assert!(block_on(bench.session.create_file(&uri, content)).is_err());
    assert!(!bench.session.files().exists(&uri));
}
