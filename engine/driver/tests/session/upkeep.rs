//! What crashes leave behind, a store with no room at all, and the totals that are kept for large directories.

use std::collections::BTreeSet;

use futures::executor::block_on;
use skep_hdfs::Uri;
use skep_store::{BlockId, Buffer, Commit, Committed, Store, Write, storage_full};

use crate::bench::Bench;
use crate::workload::prepared;

const TEMPORARY_SPACE: &str = "dfs -ls -C /tmp/hive/root/_tmp_space.db";

#[test]
fn what_another_session_may_be_using_stays_until_none_is_open() {
    let mut first = prepared(false);
    first.ok("create temporary table draft as select * from t");
    let unfinished = BlockId { writer: first.session.files().writers().next(), number: 0 };
    block_on(first.store.put_block(unfinished, Buffer::from_vec(vec![0_u8]))).unwrap();

    let mut second = Bench::open(first.store.clone(), 1, false);
    assert_eq!((second.ok(TEMPORARY_SPACE).output.row_count(), second.orphans().len()), (1, 1));
    assert_eq!(block_on(second.session.audit()).unwrap().orphans, 1);
    first.store.is_alone.set(true);
    let mut last = Bench::open(first.store.clone(), 1, false);
    assert_eq!((last.ok(TEMPORARY_SPACE).output.row_count(), last.orphans().len()), (0, 0));
}

#[test]
fn where_others_cannot_be_counted_a_temporary_table_goes_after_a_week() {
    let mut first = prepared(false);
    first.ok("create temporary table draft as select * from t");
    let left_after =
        |days: u32| Bench::open(first.store.clone(), days * 24, false).ok(TEMPORARY_SPACE).output.row_count();
    assert_eq!([6, 8].map(left_after), [1, 0]);
    assert_eq!(first.run("select * from draft").error.and_then(|error| error.code()), Some(10001));
}

#[test]
fn an_empty_temporary_table_outlasts_the_commits_of_others() {
    let mut first = prepared(false);
    first.ok("create temporary table draft (id int)");
    first.reopened().ok("drop table t");
    first.ok("select * from draft");
}

#[test]
fn a_warehouse_whose_site_file_is_malformed_still_opens() {
    let mut bench = prepared(false);
    bench.write("/opt/hive/conf/hive-site.xml", "<configuration>");
    assert_eq!(bench.reopened().ok("select * from t").notices.len(), 1);
}

#[test]
fn a_temporary_table_is_still_temporary_after_undo() {
    let mut bench = prepared(true);
    bench.ok("create temporary table draft (id int)");
    let dropped = bench.ok("drop table draft").receipt.unwrap().id;
    block_on(bench.session.undo(dropped)).unwrap();
    bench.ok("insert into draft values (1)");
    assert!(bench.session.metastore().permanent_table("default", "draft").is_none());
}

#[test]
fn a_store_with_no_room_at_all_still_takes_deletions() {
    let mut earlier = prepared(false);
    earlier.ok("insert overwrite table p partition (name) select * from t");
    earlier.ok("create database old");
    earlier.ok("create table old.t as select * from t");
    // At another time, so that each deletion also changes the time of a directory.
    let mut bench = Bench::open(earlier.store.clone(), 1, true);
    bench.session.client.settings = earlier.session.client.settings.clone();
    bench.ok("insert overwrite table b select * from t");
    bench.ok("truncate table b");
    bench.store.is_brimful.set(true);
    for statement in [
        "alter table p drop partition (name = 'green')",
        "drop table p",
        "drop table a",
        "drop database old cascade",
        "dfs -rm -r /user/hive/warehouse/t",
    ] {
        bench.ok(statement);
        assert_eq!(bench.orphans(), BTreeSet::new(), "{statement}");
    }
    assert_eq!(bench.run("create table extra (id int)").error, Some(storage_full()));
    assert_eq!(bench.reopened().ok("show tables").output.stdout(), "b\nt\n");
}

#[test]
fn an_audit_names_the_records_that_have_lost_their_parent() {
    let mut bench = prepared(false);
    bench.ok("insert into p partition (name = 'x') values (1)");
    let writes = ["table:default.p", "hdfs:/user/hive/warehouse/t"].map(|key| Write {
        key: key.into(),
        before: None,
        after: None,
    });
    let base = block_on(bench.store.generation()).unwrap();
    assert_eq!(block_on(bench.store.commit(Commit { base, writes: &writes, dead_blocks: &[] })), Ok(Committed::Done));
    assert_eq!(
        block_on(bench.session.audit()).unwrap().stray_records,
        ["partition:2/name=x", "grant:table/2", "hdfs:/user/hive/warehouse/t/teas.txt"]
    );
}

#[test]
fn the_kept_totals_of_a_directory_match_its_files() {
    let (mut first, mut random) = (prepared(true), fastrand::Rng::with_seed(0));
    (0..100).for_each(|number| first.write(&format!("/root/many/{}/{number}", number % 2), "ab"));
    let mut pair = [first.reopened(), first];
    for _ in 0..300 {
        let [from, to] = [(); 2].map(|()| {
            let directory = ["0", "1", "_hidden", "0/deep"][random.usize(..4)];
            format!("file:///root/many/{directory}/{}", random.usize(..100))
        });
        let command = match random.usize(..20) {
            0 => "-mv file:///root/many/0 file:///root/many/1/0".into(),
            1 => "-mkdir -p file:///root/many/0/deep file:///root/many/_hidden".into(),
            2..6 => format!("-rm {from}"),
            6..12 => format!("-mv {from} {to}"),
            _ => format!("-appendToFile /root/teas.txt {to}"),
        };
        let bench = &mut pair[random.usize(..2)];
        let receipt = bench.run(&format!("dfs {command}")).receipt.filter(|_| random.bool());
        receipt.inspect(|receipt| _ = block_on(bench.session.undo(receipt.id)));
        for directory in ["/root", "/root/many", "/root/many/0", "/root/many/1"].map(Uri::local) {
            let listed = bench.session.files().data_files(&directory).unwrap();
            let expected = (listed.len() as u64, listed.iter().map(|file| file.length).sum());
            assert_eq!(bench.session.files().data_summary(&directory).unwrap(), expected, "{command}");
        }
    }
}
