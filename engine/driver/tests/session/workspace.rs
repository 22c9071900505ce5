//! Workspace files, and reset.

use std::collections::BTreeSet;

use futures::executor::block_on;

use crate::bench::Bench;
use crate::workload::{prepared, script};

#[test]
fn a_workspace_survives_the_round_trip_and_reset_leaves_a_new_one() {
    let mut source = prepared(false);
    source.write("/root/odd \\..\\ 名:100%", "");
    script(0).into_iter().for_each(|statement| drop(source.run(statement)));
    let zip = source.exported();

    let mut target = Bench::new(true);
    target.ok("create database replaced");
    block_on(target.session.import_workspace(&zip)).unwrap();
    assert_eq!(target.picture(), source.picture());
    block_on(target.session.reset_workspace()).unwrap();
    assert_eq!((target.picture(), target.orphans()), (Bench::new(false).picture(), BTreeSet::new()));
}

#[test]
fn a_damaged_workspace_is_refused_or_reads_the_same() {
    let mut bench = prepared(false);
    let (zip, before) = (bench.exported(), bench.picture());
    let mut random = fastrand::Rng::with_seed(0);
    let mut refused = 0;
    for _ in 0..300 {
        let mut damaged = zip.clone();
        damaged[random.usize(..zip.len())] ^= random.u8(1..);
        refused += usize::from(block_on(bench.session.import_workspace(&damaged)).is_err());
        assert_eq!((bench.picture(), bench.orphans()), (before.clone(), BTreeSet::new()));
    }
    assert!(refused > 150, "{refused}");
}

/// The fixture never changes: every later version must read it.
#[test]
fn a_workspace_of_the_first_format_still_opens() {
    let mut bench = Bench::new(false);
    block_on(bench.session.import_workspace(include_bytes!("../../../../tests/fixtures/workspace-1.zip"))).unwrap();
    assert_eq!(bench.ok("select id, name from p order by id").output.stdout(), "1\tgreen\n2\tblack\n3\tgreen\n");
    assert_eq!(bench.ok("select sum(id) from b").output.stdout(), "6\n");
    assert_eq!(bench.ok("dfs -cat file:///root/teas.txt").output.row_count(), 3);
}
