//! Receipts, and taking commits back.

use std::collections::BTreeSet;

use futures::executor::block_on;
use skep_driver::{Action, Outcome};
use skep_store::{Store, storage_full};

use crate::workload::{prepared, script};

fn receipt_lines(outcome: &Outcome) -> Vec<String> {
    let line = |action: &Action, name: String| match action {
        Action::Moved(from) => format!("{from} -> {name}"),
        other => format!("{other:?} {name}"),
    };
    let receipt = outcome.receipt.as_ref().unwrap();
    let entries = receipt.metastore.iter().map(|it| line(&it.action, format!("{:?} {}", it.kind, it.name)));
    let files = receipt.files.iter().map(|it| line(&it.action, it.uri.to_string()));
    entries
        .chain(files)
        .map(|line| line.replace("hdfs://localhost:9000", "").replace("/user/hive/warehouse", "~"))
        .collect()
}

#[test]
fn a_receipt_names_what_changed_and_pairs_moves() {
    let mut bench = prepared(true);
    bench.ok("dfs -put /root/teas.txt /in.txt");
    assert_eq!(
        receipt_lines(&bench.ok("load data inpath '/in.txt' into table p partition (name='x')")),
        ["Added Partition default.p/name=x", "Added ~/p/name=x", "/in.txt -> ~/p/name=x/in.txt"]
    );
    assert_eq!(receipt_lines(&bench.ok("alter table t rename to u"))[0], "default.t -> Table default.u");
    assert!(receipt_lines(&bench.ok("drop table p")).contains(&"Deleted Partition default.p/name=x".to_owned()));
    assert_eq!(bench.ok("select * from u").receipt, None);
}

#[test]
fn undo_returns_to_any_earlier_point() {
    for seed in 0..4 {
        let (mut bench, mut random) = (prepared(true), fastrand::Rng::with_seed(seed));
        let mut points = Vec::new();
        for statement in script(seed) {
            let before = bench.picture();
            points.extend(bench.run(statement).receipt.map(|receipt| (receipt.id, before)));
        }
        while !points.is_empty() {
            let (id, before) = points.split_off(points.len().saturating_sub(random.usize(1..4))).swap_remove(0);
            block_on(bench.session.undo(id)).unwrap();
            assert_eq!(bench.picture(), before, "seed {seed}");
            assert!(bench.session.undoable().all(|earlier| earlier < id));
        }
        assert_eq!(bench.orphans(), BTreeSet::new(), "seed {seed}");
    }
}

#[test]
fn another_tab_s_commit_ends_the_history_and_frees_its_blocks() {
    let mut bench = prepared(true);
    bench.ok("insert into t values (4, 'white')");
    let mut other = bench.reopened();
    let id = bench.ok("drop table t").receipt.unwrap().id;
    assert_eq!(bench.orphans().len(), 1);
    other.ok("create table t (other int)");
    assert!(block_on(bench.session.undo(id)).is_err());
    assert_eq!(bench.orphans(), BTreeSet::new());
}

#[test]
fn a_full_store_gives_up_undo_before_it_fails_a_statement() {
    let mut bench = prepared(true);
    bench.ok("create table first as select * from t");
    let dropped = bench.ok("drop table first").receipt.unwrap().id;
    bench.store.quota.set(Some(block_on(bench.store.list_blocks()).unwrap().len()));
    bench.ok("create table second as select * from t");
    assert!(block_on(bench.session.undo(dropped)).is_err());

    assert_eq!(bench.run("insert into t values (4, 'white')").error, Some(storage_full()));
    bench.ok("drop table second");
    assert_eq!(bench.orphans(), BTreeSet::new());
    bench.ok("insert into t values (4, 'white')");
}
